"""Exports and gradebooks that were packed, named or saved in an unusual way."""

import io
import subprocess
import tarfile

import messy
from class_case import ClassCase, small_story

STORY = small_story(1)["story.xml"]


def tar_with_link(target, link):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        for name, content in [("first.txt", b"x"), (target, STORY)]:
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
        entry = tarfile.TarInfo(link)
        entry.type, entry.linkname = tarfile.LNKTYPE, target
        tar.addfile(entry)
    return packed.getvalue()


class OddExports(ClassCase):
    def test_a_name_may_begin_with_a_dot(self):
        files = {f"{name}_assignsubmission_file/story.xml": STORY
                 for name in [". Singh_12", ".Kaur_13", "Ann One_14", "._Ann One_15"]}
        self.write("export.zip", messy.zipped({**files, ".DS_Store": b"x"}))
        self.files(files)
        for export in ["export.zip", "export"]:
            self.grade(export)
            self.assertEqual(self.column("total"), {"12": "8", "13": "8", "14": "8"})

    def test_a_hard_link_in_a_tar_is_the_file(self):
        self.files({"ann.tar.gz": tar_with_link(".backup/one", "story.xml"),
                    "bo.zip": messy.zipped({"inner.tgz": tar_with_link("./a.bak", "hw/story.xml")})})
        self.write("whole.tar.gz", tar_with_link("ann/story.xml", "bo/story.xml"))
        for export in ["export", "whole.tar.gz"]:
            self.grade(export)
            self.assertEqual(self.column("total"), {"ann": "8", "bo": "8"})

    def test_a_locked_or_deflate64_export_is_refused_with_its_cause(self):
        files = {"ann/story.xml": STORY, "bo/story.xml": STORY}
        subprocess.run(["zip", "-qr", "-P", "secret", "../locked.zip", "."], cwd=self.files(files), check=True)
        self.assertIn("locked with a password", self.grade("locked.zip", status=1).stderr)
        wide = bytearray(messy.zipped(files))
        for header, method in [(b"PK\3\4", 8), (b"PK\1\2", 10)]:
            at = -1
            while (at := wide.find(header, at + 1)) >= 0:
                wide[at + method] = 9
        self.write("wide.zip", wide)
        self.assertIn("Deflate64", self.grade("wide.zip", status=1).stderr)

    def test_marks_are_not_garbled_for_good_by_an_assumed_code_page(self):
        self.files({"ann/story.xml": STORY, "bo/story.xml": STORY})
        starts = "id,name,column,before,after,work,saved\n"
        self.write("out/marks.csv", "id,comment\nann,Молодец\n".encode("cp1251"))
        self.write("out/marked.csv", starts + "bo,,story,,4,w,2031\n")
        self.grade()
        self.write("out/marked.csv", starts + "bo,,comment,,Хорошо,w,2032\n")
        self.assertIn("could garble", self.grade(status=1).stderr)
        self.grade("export", "--encoding", "windows-1251")
        self.assertEqual(self.column("comment"), {"ann": "Молодец", "bo": "Хорошо"})
        self.assertEqual(self.column("total"), {"ann": "8", "bo": "4"})

    def test_a_code_page_is_named_and_can_be_given(self):
        self.files({"Иван Петров/story.xml": STORY, "Анна Смирнова/story.xml": STORY})
        book = "name;Grade\nИван Петров;{0}\nАнна Смирнова;{0}\n"
        self.write("book.csv", book.format("").encode("cp1251"))
        self.write("marks.csv", "id;comment\nИван Петров;Молодец\n".encode("cp1251"))
        words = ["export", "--gradebook", "book.csv", "--marks", "marks.csv"]
        self.assertRegex(self.grade(*words, status=1).stderr, "book.csv: .*Windows-1252.*--encoding windows-1251")
        self.grade(*words, "--encoding", "klingon", status=2)
        self.assertNotIn("1252", self.grade(*words, "--encoding", "windows-1251").stderr)
        self.assertEqual((self.folder / "out/gradebook.csv").read_bytes(), book.format(8).encode("cp1251"))
        self.assertIn("Молодец", "".join(page.read_text() for page in (self.folder / "out/feedback").iterdir()))
        self.assertIn("--encoding windows-1251", self.grade(*words, status=2).stderr)
