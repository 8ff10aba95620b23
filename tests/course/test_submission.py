"""Which files are taken from a submission, and what is refused."""

import base64
import gzip
import io
import lzma
import os
import subprocess
import tarfile
import zipfile
from types import SimpleNamespace

from messy import SKELETON, below, tarred, write_files, zipped
from support import BUILD, ROOT, Case

MINE = b'#include "flocker.h"\nDecision deliberate(Flocker *s, const Percept *p, size_t n)\n{ mine }\n'
OTHER = MINE.replace(b"mine", b"other")
WORLD = b"<world/>"
FLOCKING = ROOT / "grader/assignments/flocking"
STARTERS = {path.name: path.read_bytes() for path in (FLOCKING / "starter").glob("*.xml")}


class Opening(Case):
    def open(self, path, *assignment):
        scratch = self.folder / "scratch"
        scratch.mkdir(exist_ok=True)
        output = subprocess.run(
            [BUILD / "tests/course/show-submission", path, *assignment], check=True, stdout=subprocess.PIPE,
            encoding="utf-8", env={**os.environ, "TMPDIR": str(scratch), "LC_ALL": "C"}).stdout
        self.assertEqual(list(scratch.iterdir()), [])
        got = SimpleNamespace(took={}, copies={}, extras=[], kept={}, worlds={}, comment="", notes="", refused="", failed="")
        for kind, *rest in (line.split("\t") for line in output.splitlines()):
            if kind == "file":
                got.took[rest[0]], got.copies[rest[0]] = rest[1], base64.b64decode(rest[2])
            elif kind == "extra":
                got.extras.append(rest[0])
                got.kept[rest[0]] = base64.b64decode(rest[2])
            elif kind == "world":
                got.worlds[rest[0]] = base64.b64decode(rest[2])
            elif kind == "note":
                got.notes += rest[0] + "\n"
            else:
                setattr(got, kind, rest[0])
        return got

    def open_files(self, files, *assignment):
        self.count = getattr(self, "count", 0) + 1
        return self.open(write_files(self.folder / f"work{self.count}", files), *assignment)


class Choosing(Opening):
    def test_a_tidy_folder_needs_no_note(self):
        files = {"flocker.c": MINE, "split.xml": WORLD, "stuck.xml": WORLD, "story.xml": WORLD}
        got = self.open_files(files)
        self.assertEqual((got.copies, got.notes, got.needs_look), (files, "", ""))

    def test_messy_names(self):
        for name in ["Flocker.c", "FLOCKER.C", "flocker.c.txt", "flocker (1).c", "flocker-1.c",
                     "flocker(2).c", "flocker.c.c", "flocker.c-1.txt", "flocker.txt", "flocker .c",
                     "flocker-3f2a9c1e-77aa-4b1c-9d00-0123456789ab.c", "ann_flocker.c", "hw3.c",
                     "flocker.cpp", "a/b/Flöcker.c"]:
            with self.subTest(name):
                got = self.open_files({name: MINE, "main.c": b"int main() { deliberate(0, 0, 0); }"})
                self.assertEqual(got.copies, {"flocker.c": MINE})
                self.assertEqual(got.notes, f"Took {name} as flocker.c.\n")

    def test_rivals(self):
        for name, rival, content, is_doubtful in [
            ("flocker (1).c", "flocker.c", SKELETON, False),
            ("mine/hw.c", "flocker.c", SKELETON.replace(b"\n", b"\r\n"), False),
            ("flocker-1.c", "flocker.c", b"", False),
            ("flocker.c", "flocker (1).c", OTHER, True),
            ("flocker-10.c", "flocker-9.c", OTHER, True),
            ("flocker_v2.c", "flocker_v1.c", OTHER, True),
            ("flocker_v10.c", "flocker_v9.c", OTHER, True),
            ("flocker_v1.10.c", "flocker_v1.9.c", OTHER, True),
            ("flocker2.c", "flocker1 (3).c", OTHER, True),
            ("try2/flocker.c", "try1/flocker.c", OTHER, True),
            ("hw.c", "a.txt", OTHER, True),
            ("onlinetext.html", "flocker.c", SKELETON, True),
            ("flocker.c", "flocker_old.c", OTHER, True),
            ("src/new/flocker.c", "backup/flocker.c", OTHER, True),
            ("flocker.c", "a/flocker.c", OTHER, True),
        ]:
            with self.subTest(name=name, rival=rival):
                got = self.open_files({name: MINE, rival: content})
                self.assertEqual(got.copies["flocker.c"], MINE)
                self.assertIn(f"Took {name}, not {rival}, wh", got.notes)
                self.assertEqual(bool(got.needs_look), is_doubtful)

    def test_work_beside_the_starter_is_taken(self):
        for starter in (SKELETON, b"// Ann One, section 2\n" + SKELETON, SKELETON[SKELETON.index(b"#include"):],
                        SKELETON.replace(b"    ", "\u00a0\t".encode())):
            for name in ("flocker_fixed.c", "final/hw3.c"):
                got = self.open_files({"flocker.c": starter, name: MINE})
                self.assertEqual(got.copies, {"flocker.c": MINE})
                self.assertIn(f"Took {name}, not flocker.c, which is empty or the untouched", got.notes)

    def test_work_beside_the_starter_is_named_where_it_is_not_taken(self):
        work = write_files(self.folder / "work", {"flocker.c": SKELETON, "flocker_fixed.c": MINE})
        nearly = SKELETON.replace(b"(void)count;", b"", 1)
        for got in (self.open(work / "flocker.c"),
                    self.open_files({"flocker.c": SKELETON, "flocker_fixed.c": b"int forces;"}),
                    self.open_files({"flocker.c": nearly, "flocker_fixed.c": MINE})):
            self.assertRegex(got.notes, r"Took flocker\.c, .*flocker_fixed\.c")
            self.assertEqual(got.needs_look, "yes")

    def test_a_world_of_another_name_is_the_story(self):
        pacman = b"<world><!-- Watch the ghosts. --></world>"
        for others in ({}, {"story.xml": STARTERS["story.xml"]}, {"story.xml": b""}):
            got = self.open_files({"split.xml": WORLD, "stuck.xml": WORLD, "pacman.xml": pacman, **others})
            self.assertEqual((got.copies["story.xml"], got.worlds), (pacman, {}))
            self.assertIn("Took pacman.xml as story.xml.", got.notes)

    def test_an_extra_world_is_listed(self):
        not_own = {"run.xml": b"<world><state/></world>", "fo1.xml": (ROOT / "worlds/course/fo1.xml").read_bytes()}
        got = self.open_files({**dict.fromkeys(STARTERS, WORLD), "pacman.xml": b"<world />", **not_own})
        self.assertEqual((got.worlds, got.copies["story.xml"]), ({"pacman.xml": b"<world />"}, WORLD))
        self.assertEqual((got.notes, got.needs_look), ("pacman.xml is an extra world, and is not graded.\n", ""))
        self.assertEqual(self.open_files(not_own).took, {})

    def test_the_authors_comment_leaves_out_the_starters(self):
        story = STARTERS["story.xml"].replace(b"<flocker", b"<!-- <rock/> --><rock")
        self.assertEqual(self.open_files({"story.xml": story}).comment, "")
        story = story.replace(b"-->", b"Two flocks meet.\n  One wins. -->", 1)
        self.assertEqual(self.open_files({"story.xml": story}).comment, "Two flocks meet.|One wins.")

    def test_a_write_up_is_listed_and_kept(self):
        own = {"writeup.pdf": b"%PDF-1.4 \0", "notes/Report.html": b"<p>x", "plot.png": b"\x89PNG"}
        files = {"flocker.c": MINE, **own, "film.mp4": bytes(9 << 20), "flocker.o": b"\x7fELF",
                 "images/fo1.png": (FLOCKING / "images/fo1.png").read_bytes(),
                 ".flockwork/starter/flocker.c": OTHER, ".flockwork/worlds/story.xml": WORLD}
        for got in (self.open_files(files), self.open(self.write("a.zip", zipped(files)))):
            self.assertEqual((got.kept, got.copies, got.notes), ({**own, "film.mp4": b""}, {"flocker.c": MINE}, ""))

    def test_the_hand_out_is_nobodys_work_until_it_is_changed(self):
        self.flockwork("start", "hw")
        self.assertEqual(self.open(self.folder / "hw").extras, [])
        with open(self.folder / "hw/README.md", "a") as readme:
            readme.write("My extension is in gen.py.\n")
        self.assertEqual(self.open(self.folder / "hw").extras, ["README.md"])

    def test_a_changed_flocker_h_is_brought_along(self):
        ours = (ROOT / "student/flocker.h").read_bytes()
        changed = ours + b"#define GAIN 2\n"
        for name, code in (("flocker.h", MINE), ("Flocker-1.h", MINE),
                           ("flocker.h", MINE.replace(b'"flocker.h"', b"<flocker.h>"))):
            self.assertEqual(self.open_files({"flocker.c": code, name: changed}).copies["flocker.h"], changed)
        got = self.open_files({"flocker.c": MINE, "flocker.h": ours.replace(b"\n", b"\r\n")})
        self.assertEqual((got.copies, got.extras), ({"flocker.c": MINE}, []))

    def test_the_assignment_says_which_worlds_are_wanted(self):
        solution = b'#include "flocker.h"\nDecision deliberate(Flocker *s, const Percept *p, size_t n) {\n'
        solution += b"  /* BEGIN SOLUTION */ return 1; /* END SOLUTION */\n}\n"
        starter = solution.replace(b"return 1;", b"")
        files = {"flocker.c": starter, "hw.c": MINE, "chase.xml": WORLD, "story.xml": WORLD}
        for worlds, took in (("", {}), ('<world name="chase" judge="split" points="1"/>', {"chase.xml": "chase.xml"})):
            folder = write_files(self.folder / f"own{len(took)}", {
                "assignment.xml": f'<assignment name="own" steers="flocker"><deliberate points="1"/>{worlds}</assignment>'.encode(),
                "README.md": b"# Own", "solution/flocker.c": solution})
            got = self.open_files(files, folder)
            self.assertEqual(got.took, {"flocker.c": "hw.c", **took})
            self.assertIn("story.xml", got.worlds)

    def test_a_page_gives_its_code_without_the_prose(self):
        page = b"<h1>Flocking: Ann One</h1><div><p>Here it is:</p><pre>" + MINE + b"</pre><p>Thanks</p></div>"
        self.assertEqual(self.open_files({"text.html": page}).copies, {"flocker.c": MINE})

    def test_worlds(self):
        got = self.open_files({
            "flocker.c": MINE, "Split.XML.txt": WORLD, "my stuck world.xml": WORLD,
            "stuck.xml": STARTERS["stuck.xml"], "history.xml": b"<dates/>",
            "story.txt": b"It is about a world.", "flockwork-failures/story.xml": WORLD})
        self.assertEqual(got.took, {"flocker.c": "flocker.c", "split.xml": "Split.XML.txt",
                                    "stuck.xml": "my stuck world.xml"})

    def test_one_world_may_serve_twice_and_a_log_comes_last(self):
        got = self.open_files({"split_and_stuck.xml": WORLD, "logs/story.xml": b"<world><state/></world>",
                               "worlds/story.xml": WORLD})
        self.assertEqual(got.took, {"split.xml": "split_and_stuck.xml", "stuck.xml": "split_and_stuck.xml",
                                    "story.xml": "worlds/story.xml"})

    def test_java_is_named_and_not_taken(self):
        got = self.open_files({"Flocker.java": MINE, "story.docx": zipped({"story.xml": WORLD})})
        self.assertEqual((got.took, got.extras), ({}, ["story.docx"]))
        self.assertIn("There is no flocker.c. Flocker.java is not C source.", got.notes)
        self.assertIn("story.docx is not a world: no text can be read from it.", got.notes)

    def test_what_may_be_a_missing_world_needs_a_look(self):
        starter = {"story.xml": STARTERS["story.xml"]}
        for files, note in [
            ({"My story.pdf": b"%PDF-"}, "There is no story.xml. My story.pdf is not a world.\n"),
            ({"story.odt": zipped({"a": b""})}, "story.odt is not a world: no text can be read"),
            ({**starter, "story.rtf": rb"{\rtf1 Once}"}, "story.rtf is not a world: its text has no <world>"),
            ({"story.xml": WORLD, "Teilung.xml": WORLD},
             "Passed over Teilung.xml: it is a world, but its name does not say whether it is split or stuck."),
            ({"story.xml": bytes((8 << 20) + 1)}, "Passed over story.xml: it is over the limit"),
            (STARTERS, ""),
            ({**starter, "story.png": b"x", "pom.xml": b"<project/>", "report.html": b"<p>x"}, ""),
        ]:
            got = self.open_files({"flocker.c": MINE, **files})
            self.assertIn(note, got.notes)
            self.assertEqual((bool(got.needs_look), bool(got.notes)), (bool(note), bool(note)), files)

    def test_a_world_from_a_word_processor(self):
        document = zipped({"[Content_Types].xml": b"<Types/>", "word/document.xml": (
            b'<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>'
            b"<w:p><w:r><w:t>&lt;world/&gt;</w:t></w:r></w:p></w:body></w:document>")})
        got = self.open(self.write("hw.zip", zipped({"split.xml": document, "story.xml.docx": document})))
        self.assertEqual(got.copies, {"split.xml": document, "story.xml": document})
        for name, content in [("story.docx", document), ("story.rtf", rb"{\rtf1 <world/>}"),
                              ("story.html", b"<p>&lt;world/&gt;</p>")]:
            self.assertEqual(self.open_files({name: content}).notes, f"Took {name} as story.xml.\n")

    def test_the_whole_bundle_is_not_the_students_work(self):
        files = {
            "b/student/flocker.c": SKELETON, "b/grader/submission/gather.h": b"x", "b/gen.py": b"x",
            "b/tests/flocker.c": OTHER, "b/worlds/demo/story.xml": WORLD, "b/.git/flocker.c": OTHER,
            "b/build/meson-private/x": b"", "b/build/flocker.c": OTHER, "b/prog": b"\x7fELF\0\0"}
        for got, start in [(self.open_files(files), ""), (self.open(self.write("a.zip", zipped(files))), "a.zip/")]:
            self.assertEqual((got.took, got.extras),
                             ({"flocker.c": start + "b/student/flocker.c"}, [start + "b/gen.py"]))

    def test_a_report_of_ours_is_not_the_students_work(self):
        work = write_files(self.folder / "work", {"flocker.c": b"Decision deliberate(oops) {\n"})
        self.flockwork("grade", work, "--html", work / "story.html", status=None)
        self.assertIn("deliberate(oops) {", (work / "story.html").read_text(encoding="utf-8"))
        self.assertEqual(self.open(work).notes, "")

    def test_code_pasted_into_a_page_keeps_its_includes(self):
        source = b"#include <math.h>\n" + MINE
        self.assertEqual(self.open_files({"a.html": b"<pre>" + source + b"</pre>"}).copies, {"flocker.c": source})
        source = b"#include\n" + source
        self.assertEqual(self.open_files({"flocker.c": source}).copies, {"flocker.c": source})

    def test_includes_are_brought_along(self):
        got = self.open_files({
            "src/flocker.c": b'#include "../x/Flocker.h"\n# include "..\\lib\\Vec.h" // v\n#include "math.h"\n',
            "lib/vec-1.h": '#include "more/vec.h"\r\n'.encode("utf-16"), "lib/more/vec.h": b"deep",
            "x/flocker.h": b"edited", "src/unused.h": b"x"})
        self.assertEqual(got.copies, {
            "flocker.c": b'#include "flocker.h"\n# include "Vec.h" // v\n#include "math.h"\n',
            "flocker.h": b"edited", "Vec.h": b'#include "vec.h-2.h"\n', "vec.h-2.h": b"deep"})
        self.assertEqual(got.extras, ["unused.h"])

    def test_a_c_file_brings_only_what_is_its_own(self):
        self.write("secret.h", "secret")
        source = b'#include "lib/a.h"\n#include "../secret.h"\n#include "link.h"\n'
        folder = write_files(self.folder / "work", {
            "try.c": source, "flocker.c": OTHER, "lib/a.h": b"a", "story.xml": WORLD, "b/split.xml": WORLD})
        (folder / "link.h").symlink_to(self.folder / "secret.h")
        self.assertEqual(self.open(folder / "try.c").took,
                         {"flocker.c": "try.c", "a.h": "lib/a.h", "story.xml": "story.xml"})

    def test_the_digest_follows_the_contents_and_not_the_place(self):
        files = {"flocker.c": b'#include "a.h"\n', "a.h": b"1", "story.xml": WORLD, "gen.py": b"1"}
        digest = self.open_files(files).digest
        self.assertEqual(self.open_files(files).digest, digest)
        for name, content in files.items():
            self.assertNotEqual(self.open_files({**files, name: content + b" "}).digest, digest, name)


class Archives(Opening):
    def test_nested_archives_and_litter(self):
        inner = tarred({"./é/flocker.c": MINE, "é/._flocker.c": OTHER})
        files = {"__MACOSX/flocker.c": OTHER, "dossier ü\\in.tgz": inner, "story.xml": WORLD}
        got = self.open(self.write("hw.zip", zipped(files)))
        self.assertEqual(got.took, {"flocker.c": "hw.zip/dossier ü/in.tgz/é/flocker.c",
                                    "story.xml": "hw.zip/story.xml"})
        self.assertEqual(got.notes, "")

    def test_a_file_that_was_compressed_alone(self):
        got = self.open_files({"flocker.c-1.gz": gzip.compress(MINE), "story.xml.xz": lzma.compress(WORLD),
                               "split.xml.tar.gz": tarred({"split.xml": WORLD})})
        self.assertEqual(got.copies, {"flocker.c": MINE, "story.xml": WORLD, "split.xml": WORLD})
        self.assertIn("cannot unpack", self.open_files({"flocker.c.gz": gzip.compress(MINE)[:40]}).refused)

    def test_an_archive_under_any_name(self):
        for name in ["handin", "handin.c", "handin.bin"]:
            got = self.open(self.write(name, zipped({"flocker.c": MINE})))
            self.assertEqual(got.copies, {"flocker.c": MINE}, name)

    def test_code_that_is_only_named_like_an_archive(self):
        self.assertEqual(self.open(self.write("handin.zip", MINE)).copies, {"flocker.c": MINE})

    def test_a_name_that_claims_to_be_utf8_and_is_not(self):
        files = {"hé/": b"", "hé/flocker.c": MINE, "hé/split.xml": WORLD}
        packed = zipped(files).replace("hé".encode(), b"h\x82\x81")
        for name, content in (("a.zip", packed), ("b.zip", zipped({"a.zip": packed}))):
            got = self.open(self.write(name, content))
            self.assertEqual((got.copies, got.notes), ({"flocker.c": MINE, "split.xml": WORLD}, ""))
            self.assertTrue(got.took["split.xml"].endswith("a.zip/héü/split.xml"))

    def test_names_from_windows_and_with_controls(self):
        packed = zipped({"X\x1b[2J/flocker.c": MINE}).replace(b"X\x1b", b"\x82\x1b")
        self.assertEqual(self.open(self.write("a.zip", packed)).took, {"flocker.c": "a.zip/é [2J/flocker.c"})

    def test_nothing_is_written_outside_or_read_through_a_link(self):
        outside = self.write("outside/flocker.c", OTHER).parent
        with tarfile.open(self.folder / "hw.tar", "w") as archive:
            for name, kind, target in [("door", tarfile.SYMTYPE, outside),
                                       ("flocker.c", tarfile.SYMTYPE, outside / "flocker.c"),
                                       ("Flocker.c", tarfile.LNKTYPE, outside / "flocker.c")]:
                entry = tarfile.TarInfo(name)
                entry.type, entry.linkname = kind, str(target)
                archive.addfile(entry)
            for name in ["door/split.xml", "../../outside/stuck.xml", f"{outside}/story.xml"]:
                entry = tarfile.TarInfo(name)
                entry.size = len(WORLD)
                archive.addfile(entry, io.BytesIO(WORLD))
        got = self.open(self.folder / "hw.tar")
        self.assertEqual(sorted(got.took), ["split.xml", "story.xml", "stuck.xml"])
        self.assertEqual(os.listdir(outside), ["flocker.c"])

        work = self.folder / "work"
        work.mkdir()
        (work / "flocker.c").symlink_to(outside / "flocker.c")
        (work / "folder").symlink_to(outside)
        os.mkfifo(work / "story.xml")
        got = self.open(work)
        self.assertEqual(got.took, {})
        self.assertEqual(got.notes.count("it is a link or a device"), 3)

    def test_damage(self):
        half = zipped({"flocker.c": OTHER, "story.xml": os.urandom(3000)})[:1500]
        self.assertEqual(self.open(self.write("hw.zip", half)).refused,
                         "hw.zip: cannot unpack it; it is damaged or cut short")
        locked = bytearray(zipped({"flocker.c": MINE}))
        locked[6] = locked[locked.index(b"PK\1\2") + 8] = 1
        self.assertIn("locked with a password", self.open(self.write("locked.zip", bytes(locked))).refused)
        self.assertIn("cannot unpack", self.open_files({"flocker.c": SKELETON, "hw.zip": half}).refused)
        got = self.open_files({"flocker.c": MINE, "old.zip": half})
        self.assertEqual((got.copies, got.needs_look), ({"flocker.c": MINE}, "yes"))
        self.assertIn("No such file", self.open(self.folder / "absent").failed)

    def test_limits(self):
        packed = zipped({"flocker.c": MINE})
        for _ in range(3):
            packed = zipped({"in.zip": packed})
        self.assertEqual(self.open(self.write("four.zip", packed)).copies, {"flocker.c": MINE})
        with zipfile.ZipFile(self.folder / "large.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            with archive.open("flocker.c", "w") as entry:
                for _ in range(257):
                    entry.write(bytes(1 << 20))
        for path, limit in [
            (self.write("five.zip", zipped({"in.zip": packed})), "4 archives"),
            (self.write("many.zip", zipped({f"{n}.png": b"" for n in range(20001)})), "20000 files"),
            (self.folder / "large.zip", "256 MB unpacked"),
            (self.write("wide.zip", zipped({f"{n}.c": bytes(8 << 20) for n in range(9)})), "64 MB"),
            (write_files(self.folder / "deep", below("a/" * 32 + "a", {"flocker.c": MINE})), "32 folders"),
        ]:
            self.assertIn(f"over the limit of {limit}", self.open(path).refused)
        got = self.open_files({"flocker.c": MINE, "story.xml": bytes((8 << 20) + 1)})
        self.assertEqual(got.notes, "Passed over story.xml: it is over the limit of 8 MB a file.\n")
