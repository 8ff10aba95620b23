"""A rubric, a results folder with marks, and a log that version 1.0 wrote open whole."""

import shutil
import tarfile
from pathlib import Path

import messy
from class_case import ClassCase, small_story

OLD = Path(__file__).parent / "written_by_1.0"


def settings(rubric):
    return {line for line in rubric.splitlines() if line and not line.startswith("#")}


class OldFiles(ClassCase):
    has_hidden_probes = True

    def unpack(self):
        with tarfile.open(OLD / "term.tar.xz") as archive:
            messy.write_files(self.folder, {entry.name.replace("results/", "out/", 1): archive.extractfile(entry).read()
                                            for entry in archive if entry.isfile()})
        shutil.copy(OLD / "rubric.txt", self.folder)

    def test_a_rubric(self):
        for name in ("rubric.txt", "rubric-with-seed.txt"):
            done = self.flockwork("grade", "--print-rubric", "--rubric", OLD / name)
            self.assertEqual(settings((OLD / name).read_text()) - settings(done.stdout), set())
            self.assertEqual(done.stderr, "")

    def test_a_log(self):
        done = self.flockwork("sim", OLD / "log.xml", "--csv", "log.csv")
        self.assertIn("state f8412726aded1ea8", done.stdout + done.stderr)
        self.assertEqual((self.folder / "log.csv").read_text(), (OLD / "log.csv").read_text())

    def test_a_results_folder_with_marks(self):
        self.unpack()
        before, marks, changes = self.rows(), self.text("marks.csv"), self.text("changes.csv")
        self.assertIn("--rubric rubric.txt", self.grade(status=2).stderr)
        self.assertIn('"flocking"', self.grade("export", "--assignment", "hunt", "--drop-options", status=1).stderr)
        done = self.grade("export", "--rubric", "rubric.txt")
        for key, row in self.rows().items():
            self.assertEqual(list(row)[:len(before[key])], list(before[key]))
            self.assertEqual({name: row[name] for name in before[key] if name != "notes"},
                             {name: value for name, value in before[key].items() if name != "notes"})
        self.assertEqual(self.column("total"), {"11": "93", "12": "20", "13": "50"})
        self.assertEqual([row["Flocking (12)"] for row in messy.read_table(self.folder / "out/gradebook.csv")],
                         ["100.00", "93", "20", "50"])
        self.assertEqual((self.text("marks.csv"), self.text("changes.csv")), (marks, changes))
        self.assertIn("très calme", self.text("feedback/annexample-11.html"))
        self.assertNotIn("older than the work", done.stdout)
        self.assertEqual(list(self.folder.glob("out/edited-*")), [])
        self.assertEqual(len(list(self.folder.glob("out/flockwork-cache/results/*"))), 2)

    def test_work_that_changed_since_is_noticed_and_keeps_its_page(self):
        self.unpack()
        self.files({"annexample_11_90001_story.xml": messy.story_world(1), "cydemo_13_5_story.xml": messy.story_world(2)})
        self.grade("export", "--rubric", "rubric.txt")
        rows = self.rows()
        self.assertIn("The mark for story and bonus is older than the work", rows["11"]["notes"])
        self.assertIn("The mark for total is older than the work", rows["13"]["notes"])
        self.assertEqual(rows["13"]["feedback"], "feedback/cy-demo-13.html")

    def test_a_results_folder_of_the_next_release_with_a_cache_of_ini_files(self):
        with tarfile.open(OLD.parent / "written_by_a9db6ca/term.tar.xz") as archive:
            messy.write_files(self.folder, {entry.name: archive.extractfile(entry).read()
                                            for entry in archive if entry.isfile()})
        self.assertEqual(len(list(self.folder.glob("out/flockwork-cache/results/*/result.ini"))), 3)
        kept = {name: self.text(name) for name in ("marks.csv", "changes.csv")}
        before = self.rows()
        done = self.grade("export", "--rubric", "rubric.txt")
        for key, row in self.rows().items():
            self.assertEqual({name: row[name] for name in before[key]}, before[key])
        self.assertEqual(self.column("total"), {"ann": "82.5", "bo": "", "cy": "10"})
        self.assertEqual({name: self.text(name) for name in kept}, kept)
        self.assertIn("Très calme", self.text("feedback/ann.html"))
        self.assertNotIn("older than the work", done.stdout)
        self.assertEqual(list(self.folder.glob("out/edited-*")), [])
        self.assertEqual(sorted(path.name for path in self.folder.glob("out/flockwork-cache/results/*/*.[ihx]*")),
                         ["full.xml"] * 3 + ["grade.xml"] * 3)

    def test_a_copy_of_a_term_that_kept_the_whole_path_of_its_marks_has_its_own(self):
        term = self.folder / "term"
        self.files({"export/ann/story.xml": small_story(1)["story.xml"], "marks.csv": b"id,story\nann,2\n",
                    "out/marks.csv": b"id,story\nann,2\n"}, "term")
        self.grade("term/export", "--marks", "term/marks.csv", out="term/out")
        history = term / "out/flockwork-cache/history.ini"
        history.write_text(history.read_text().replace("marks=../marks.csv", f"marks={term}/marks.csv"))
        self.assertIn(str(term), history.read_text())
        for name in ("copy", "next/year", "moved", "edited"):
            shutil.copytree(term, self.folder / name)
        for name, mark in [("copy", "5"), ("term", "6"), ("next/year", "7")]:
            self.write(f"{name}/out/marked.csv",
                       f"id,name,column,before,after,work,saved\nann,,story,2,{mark},w,2031\n")
            self.grade("term/export", out=f"{name}/out")
        self.assertEqual([messy.read_table(self.folder / name / "marks.csv")[0]["story"]
                          for name in ("copy", "term", "next/year")], ["5", "6", "7"])
        shutil.rmtree(term)
        self.grade("moved/export", out="moved/out")
        self.assertEqual(self.column("total", out="moved/out"), {"ann": "2"})
        self.write("edited/marks.csv", "id,story\nann,3\n")
        self.assertIn("give --marks", self.grade("edited/export", out="edited/out", status=1).stderr)

    def test_a_misspelt_phrase_is_refused_in_a_folder_that_has_no_digest_of_it(self):
        with tarfile.open(OLD.parent / "written_by_a9db6ca/variants.tar.xz") as archive:
            messy.write_files(self.folder, {entry.name: archive.extractfile(entry).read()
                                            for entry in archive if entry.isfile()})
        for out, more in [("all", []), ("each", ["--per-student", "id"])]:
            grades = self.rows(out=out)
            done = self.grade("export", "--variant", "autumn 2013", *more, out=out, status=2)
            self.assertIn("another phrase", done.stderr)
            self.assertEqual(self.rows(out=out), grades)
            self.grade("export", "--variant", "autumn 2031", *more, out=out)
