"""index.html in a browser, the playlist, and similar code."""

import html
import json
import os
import re
import shutil
import subprocess
import unittest

import messy
from class_case import NOTES, ClassCase, small_story
from messy import below

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
TRAP = "<img src=x onerror=document.title='ran'>&amp;"


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class Browser(ClassCase):
    def ask(self, page, script):
        """Loads the page, and returns what the body of a function gives there."""
        copy = (self.folder / "out" / page).with_name("asked.html")
        unguarded = self.text(page).replace("Content-Security-Policy", "")
        copy.write_text(unguarded + f"""<script>addEventListener("load", () => {{
            const all = (selector) => [...document.querySelectorAll(selector)];
            const texts = (selector) => all(selector).map((each) => each.textContent.trim());
            const answer = JSON.stringify((() => {{ {script} }})());
            document.body.textContent = answer;
        }})</script>""", encoding="utf-8")
        done = subprocess.run(
            [CHROMIUM, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
             "--disable-background-networking", "--disable-component-update",
             f"--user-data-dir={self.folder / 'profile'}", *["--no-sandbox"] * (os.geteuid() == 0),
             "--dump-dom", copy.as_uri()],
            check=True, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
        return json.loads(html.unescape(re.search("<body[^>]*>(.*)</body>", done.stdout, re.S)[1]))

    def test_the_class_page(self):
        mirrored = {"flocker.c": messy.code(1, away="-p.angle")}
        self.files({**below("Zoë", mirrored), **below("ann", mirrored), "dee/hw.zip": b"PK\3\4",
                    f"{TRAP}/{TRAP} story.xml": messy.story_world(1), **below("bo", NOTES)})
        self.write("out/marks.csv", f"id,total,comment\nZoë,100,\nann,9,\n{TRAP},20,{TRAP}\n{TRAP}2,1,\n")
        self.grade()
        got = self.ask("index.html", """
            const got = {};
            const names = () => texts("#students tbody tr:not([hidden]) th");
            for (const [key, column] of [["up", 2], ["down", 2], ["names", 0]]) {
                all("#students button")[column].click();
                got[key] = names();
            }
            all("input")[0].value = "ZOE";
            all("input")[0].dispatchEvent(new Event("input"));
            return {...got, found: names(), title: document.title, bins: texts(".bins b"),
                    images: all("img").map((each) => each.getAttribute("src")),
                    links: all("a").map((each) => each.getAttribute("href").split("#")[0]),
                    mistakes: texts("#mistakes summary"), attention: texts("#attention li")};""")
        self.assertEqual(got["up"], ["bo", "ann", TRAP, "Zoë", "dee"])
        self.assertEqual(got["down"], ["Zoë", TRAP, "ann", "bo", "dee"])
        self.assertEqual(got["names"], [TRAP, "ann", "bo", "dee", "Zoë"])
        self.assertEqual((got["found"], got["title"]), (["Zoë"], "Flocking: the class"))
        self.assertEqual("".join(got["bins"]), "20100000001")
        self.assertRegex(got["mistakes"][0], "^2separation .*mirror")
        self.assertIn(TRAP, got["attention"][0])
        (picture,) = got["images"]
        self.assertGreater((self.folder / "out" / picture).read_bytes().count(b"\x21\xf9\x04"), 20)
        self.assertEqual([link for link in got["links"] if not (self.folder / "out" / link).exists()], [])

        got = self.ask(self.rows()[TRAP]["feedback"],
                       "return [all('img:not([src^=data])').length, texts('h1')[0], document.body.textContent];")
        self.assertEqual(got[0], 0)
        self.assertIn(TRAP, got[1])
        self.assertIn(f"Took {TRAP} story.xml", got[2])

    def test_marking_in_the_page_ends_up_in_the_marks(self):
        self.files({**below("ann", small_story(1, "Watch the <b>left</b> one.")), **below(TRAP, small_story(2)),
                    **below("cy", small_story(3)), **below("dee", NOTES)})
        self.write("rubric.txt", "marker Kim = ann, cy\nmarkers = Lee\n")
        self.write("out/marks.csv", "id,story\ncy,4\n")
        self.grade("export", "--rubric", "rubric.txt")
        self.files(below("cy", small_story(4)))
        self.grade("export", "--rubric", "rubric.txt")
        got = self.ask("marking.html", """
            const files = [];
            window.Blob = function (parts) { files.push(parts.join("")); };
            URL.createObjectURL = () => "#";
            HTMLAnchorElement.prototype.click = () => {};
            const counts = texts("#count");
            const enter = (name, field, value) => {
                const box = all("form").find((form) => form.textContent.startsWith(name)).elements[field];
                box[value === true ? "checked" : "value"] = value;
                box.dispatchEvent(new Event("input"));
            };
            enter("ann", "story", "9");
            all("#save")[0].click();
            enter("ann", "story", "6.5");
            enter("ann", "comment", '=1+1, "très"\\n- bien');
            enter("ann", "shortlist", true);
            enter("<img", "story", "0");
            enter("cy", "stands story", true);
            all("#save")[0].click();
            return {files, counts: [...counts, ...texts("#count")], comments: texts("blockquote"), title: document.title};""")
        self.assertEqual(got["counts"], ["2 of 3 unmarked · 1 older than the work · 0 shortlisted",
                                         "0 of 3 unmarked · 1 shortlisted"])
        self.assertIn("Watch the <b>left</b> one.", got["comments"])
        self.assertEqual(got["title"], "Flocking: marking")
        (saved,) = got["files"]
        self.write("out/marked.csv", saved)
        done = self.grade("export", "--rubric", "rubric.txt")
        self.assertEqual({key: row["story"] for key, row in self.rows("marks.csv").items()},
                         {"cy": "4", "ann": "6.5", TRAP: "0"})
        self.assertIn('=1+1, "très"\n- bien', html.unescape(self.text("feedback/ann.html")))
        self.assertNotRegex(done.stdout, "unmarked|older than")
        self.assertEqual(len(os.listdir(self.folder / "out/shortlist")), 1)
        share = self.text("marking/1-kim.html")
        self.assertEqual((re.findall('data-id="(.*?)"', share), share.count('src="data:image/gif')), (["ann", "cy"], 2))


class Teaching(ClassCase):
    def test_the_playlist(self):
        mine = b'#include "mine.h"\n' + messy.code(1)
        self.files({"ann/flocker.c": mine, "ann/mine.h": b"", "ann/story.xml": messy.story_world(1),
                    "bo/flocker.c": b"oops", "bo/story.xml": messy.story_world(2), "cy/story.xml": b"oops"})
        self.grade()
        self.assertEqual(self.snapshot("out/playlist"), {
            "001": False, "001/title.txt": b"ann\n", "001/flocker.c": mine, "001/mine.h": b"",
            "001/story.xml": messy.story_world(1),
            "002": False, "002/title.txt": b"bo (reference code)\n", "002/story.xml": messy.story_world(2)})
        self.grade("export", "--anonymous")
        files = self.snapshot("out/playlist")
        self.assertEqual([files[f"00{n}/title.txt"][:7] for n in (1, 2)], [b"Story 1", b"Story 2"])
        self.assertEqual(sum(name.endswith("flocker.c") for name in files), 1)

    def test_similar_code(self):
        # It does not compile, which is quick, and makes no difference to the comparison.
        def work(seed):
            return b"#error <b>\n" + messy.SKELETON + messy.code(seed)

        codes = {f"own{n}": work(n) for n in range(1, 5)}
        codes["renamed"] = re.sub(rb"\bx\b", b"y", work(1)).replace(b";\n", b"; // mine\n")
        codes["edited"] = work(2).replace(b"    return x;", b"    x = x * x;\n    return x;")
        codes["idle1"] = codes["idle2"] = b"#error <b>\n" + messy.SKELETON
        self.files({f"{name}/flocker.c": content for name, content in codes.items()})
        self.grade()
        pairs = messy.read_table(self.folder / "out/similar.csv")
        self.assertEqual([(pair["id"], pair["other_id"]) for pair in pairs], [("own1", "renamed"), ("edited", "own2")])
        page = self.text("similar/1.html")
        self.assertIn("#error &lt;b&gt;", page)
        marked = " ".join(re.findall("<mark>(.*?)</mark>", page, re.S))
        self.assertIn("scratch_work", marked)
        self.assertNotIn("alignment_force", marked)
        self.assertEqual(self.text("sources/students/own3/flocker.c").encode(), codes["own3"])
        self.assertEqual(self.text("sources/skeleton/flocker.c").encode(), messy.SKELETON)
