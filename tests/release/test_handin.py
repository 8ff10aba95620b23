"""`start` and `handin`."""

import json
import shutil
import zipfile

from shipping import ANSWER, write_answer
from support import ROOT, Case

PARTS = ["flocker.c", "flockwork-handin.txt", "split.xml", "story.xml", "stuck.xml"]


class Handin(Case):
    def packed(self, name="handin.zip"):
        with zipfile.ZipFile(self.folder / name) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def test_start_gives_the_kit_and_replaces_nothing(self):
        self.write("work/flocker.c", "mine")
        self.assertIn("flocker.c is already there", self.flockwork("start", "work").stderr)
        self.assertEqual((self.folder / "work/flocker.c").read_text(), "mine")
        for name in ["README.md", "flocker.h", "compile_flags.txt", "stuck.xml", "images/fo1.png"]:
            self.assertEqual((self.folder / "work" / name).read_bytes(), (ROOT / "student" / name).read_bytes())

    def test_it_packs_the_work_with_extensions_and_nothing_else(self):
        self.flockwork("start", ".")
        write_answer(self.folder)
        self.write("flocker.c", '#include "lib/mine.h"\n' + ANSWER["flocker.c"].read_text())
        self.write("lib/mine.h", "#define MINE 1\n")
        self.write("tools/générer.py", "print('<world/>')\n")
        self.write("colours.xml", '<world><flocker with-extensions="true"/></world>')
        for litter in [".git/config", "flockwork-failures/separation.xml", "picture.png", "a.out"]:
            self.write(litter, b"\0")
        self.flockwork("sim", "split.xml", "--steps", 2, "--log", "run.xml")
        done = self.flockwork("handin")
        self.assertEqual(sorted(self.packed()), sorted([*PARTS, "lib/mine.h", "tools/générer.py", "colours.xml"]))
        self.assertRegex(done.stdout, r"(?s)flocker.c +ok\n.*colours.xml +also packed.*100/100")
        self.assertEqual(json.loads(self.flockwork("grade", "handin.zip", "--json").stdout)["score"], 100)

    def test_a_part_that_is_not_assigned_is_not_called_wrong(self):
        self.write("flocker.c", (ROOT / "grader/assignments/escape/solution/flocker.c").read_text())
        self.assertRegex(self.flockwork("handin", "--assignment", "escape").stdout, "flocker.c +ok\n")

    def test_it_says_what_is_wrong_and_packs_the_rest(self):
        self.flockwork("start", ".")
        self.flockwork("handin")
        (self.folder / "stuck.xml").unlink()
        self.write("flocker.c", "int broken(")
        self.write("story.xml", "<world><rock size='0'/></world>")
        done = self.flockwork("handin")
        for words in [r"flocker.c:1:\d+: error", "flocker.c +DOES NOT COMPILE", "stuck.xml +MISSING",
                      "split.xml +this is still the starter", "story.xml does not load"]:
            self.assertRegex(done.stdout, words)
        self.assertEqual(sorted(self.packed()), PARTS[:4], "the earlier hand-in gave its stuck.xml")

    def test_misnamed_and_linked_files_go_in_under_the_right_names(self):
        code = ANSWER["flocker.c"].read_text().encode("utf-16")
        self.write("work/Flocker.c.txt", code)
        (self.folder / "work/split.xml").symlink_to(ANSWER["split.xml"])
        (self.folder / "work/again").symlink_to(".")
        done = self.flockwork("handin", "work", "-o", "mine.zip")
        self.assertIn("Took Flocker.c.txt as flocker.c", done.stdout)
        packed = self.packed("mine.zip")
        del packed["flockwork-handin.txt"]
        self.assertEqual(packed, {"flocker.c": code, "split.xml": ANSWER["split.xml"].read_bytes()})

    def test_a_folder_that_the_last_release_started(self):
        shutil.unpack_archive(ROOT / "tests/release/started_by_a9db6ca/homework.tar.xz", self.folder)
        for name, points in ("plain", 100), ("rubric", 112):
            work = write_answer(self.folder / name)
            self.assertIn(f"earn {points}/{points}", self.flockwork("handin", cwd=work).stdout)
            official = self.flockwork("grade", work / "handin.zip", "--json", "--assignment", "flocking")
            results = json.loads(official.stdout)
            self.assertEqual(results["score"], 100)
            self.assertNotRegex(results["output"], "made for|flocker.h")

    def test_a_machine_that_cannot_grade_still_packs(self):
        write_answer(self.folder)
        done = self.flockwork("handin", status=1, env={"FLOCKWORK_CC": str(self.folder / "no-compiler")})
        self.assertIn("handin.zip is packed, but could not be checked", done.stderr)
        self.assertEqual(sorted(self.packed()), PARTS)

    def test_refusals_lose_nothing(self):
        self.write("handin.zip", "earlier")
        self.assertIn("nothing to hand in", self.flockwork("handin", status=1).stderr)
        self.assertIn("not a folder", self.flockwork("handin", "gone", status=1).stderr)
        self.write("flocker.c", "mine")
        self.flockwork("handin", "-o", "flocker.c", status=2)
        self.assertEqual([(self.folder / name).read_text() for name in ("handin.zip", "flocker.c")], ["earlier", "mine"])
