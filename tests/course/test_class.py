"""Grading a class: every layout, regrading, kills and shards."""

import html
import os
import re
import shutil
import signal
import subprocess
import time
import unittest

import messy
from class_case import NOTES, ClassCase
from messy import below, zipped
from support import FLOCKWORK


def story(seed):
    return {"story.xml": messy.story_world(seed)}


class Layouts(ClassCase):
    def test_a_messy_class_gets_its_grades_in_every_layout(self):
        students = messy.make_class(len(messy.KINDS))
        for layout in messy.LAYOUTS:
            with self.subTest(layout):
                # One folder for all, so that the same work is not graded four times.
                done = self.grade(*messy.write_export(self.folder, students, layout))
                self.assertIn(layout, done.stdout.lower())
                self.assertEqual(messy.wrong_grades(students, self.folder / "out", layout), [])
                self.assertNotIn("Marks that changed", done.stdout)
                self.assertEqual(len(os.listdir(self.folder / "out/feedback")), len(students))
        rows = self.rows()
        self.assertIn("Took Flocker.c.txt as flocker.c", rows["7003"]["notes"])
        self.assertIn("Flocker.java is not C source", rows["7006"]["notes"])
        self.assertIn("hw.zip: cannot unpack", self.text(rows["7009"]["feedback"]))

    def test_canvas_takes_the_later_upload_and_reads_anonymous_names(self):
        self.write("export.zip", zipped({
            "annexample_11_900_story-1.xml": messy.story_world(1), "annexample_11_800_story.xml": b"<world/>",
            "LATE_anon_x7Kq2_5_notes.txt": b"x", "anon_abcde_notes.txt": b"x", "bo_LATE_12_text.html": b"x",
            "stray.pdf": b"x"}))
        done = self.grade("export.zip")
        self.assertEqual(self.column("total"), {"11": "8", "x7Kq2": "0", "abcde": "0", "12": "0"})
        self.assertEqual(self.column("late"), {"11": "", "x7Kq2": "late", "abcde": "", "12": "late"})
        self.assertIn("Took story-1.xml, not story.xml, which was uploaded earlier", done.stdout)
        self.assertIn("stray.pdf in the export belongs to no student", done.stderr)

    def test_a_summary_that_cannot_be_printed_names_the_cause(self):
        self.files(below("ann", story(1)))
        with open("/dev/full", "w") as full:
            done = subprocess.run([FLOCKWORK, "class", "export", "-o", "out"], cwd=self.folder,
                                  stdout=full, stderr=subprocess.PIPE, text=True)
        self.assertEqual(done.returncode, 1)
        self.assertIn("standard output: cannot write: No space left", done.stderr)
        self.assertEqual(self.column("total"), {"ann": "8"})

    def test_no_silent_zero(self):
        typed = "".join(f"<p>{html.escape(line).replace(' ', '&nbsp;')}</p>"
                        for line in messy.code(1).decode().splitlines())
        sent = {
            1: {"onlinetext.html": f"<!DOCTYPE html><html><body>{typed}</body></html>".encode()},
            2: {"onlinetext.html": b"<p>See my e-mail.</p>", "scan.pdf": b"x"},
            3: {"MyBoid.java": b"class MyBoid { void deliberate(List<Percept> all) {} }"},
            4: {"flocker.c": messy.SKELETON},
            5: {"flocker_v1.c": messy.code(1, away="-p.angle"), "flocker_v2.c": messy.code(1)},
            6: {"flocker.c": b"oops", "make_world.c": b"int main(void) {}"},
        }
        for key, files in sent.items():
            self.files(below(f"Ann Example_{key}_assignsubmission_onlinetext_", files))
        done = self.grade()
        self.assertEqual(list(self.column("total").values()), ["76", "0", "0", "0", "76", "0"])
        self.assertEqual(list(self.column("extensions").values()), [""] * 5 + ["a program of its own"])
        listed = dict(re.findall(r"^  Ann Example \((\d)\): (.*)", done.stdout, re.M))
        on_page = re.findall(r"<li><a [^>]*><bdi>Ann Example \((\d)\)</bdi></a>: ", self.text("index.html"))
        self.assertEqual((list(listed), sorted(on_page)), (list("123456"), list("123456")))
        self.assertIn("Took onlinetext.html as flocker.c. It is not a C file", listed["1"])
        self.assertEqual(listed["2"], "No code was graded. Handed in: onlinetext.html, scan.pdf.")
        self.assertIn("flocker.c is the untouched starter file", listed["4"])

        self.write("out/marks.csv", "id,bonus\n1,-80\n5,-76\n")
        done = self.grade()
        self.assertIn("Ann Example (1): 76 -> 0", done.stdout)
        self.assertEqual(re.findall(r"\((\d)\) has more points taken off", done.stderr), ["1"])
        self.assertIn("a total stops at 0", self.text("feedback/ann-example-1.html"))

    def test_gradescope_teams_and_second_submissions(self):
        metadata = """---
submission_1:
  :submitters:
  - :name: !binary |-
      Wm/DqyBFeGFtcGxl
    :sid: &1 '007'
    :email: zoe@example.invalid
  - :name: "Bo: Sample"
    :sid:
    :email: bo@example.invalid
  :history:
  - :submitters:
    - :name: Nobody
submission_2:
  :submitters:
  - {":name": Cy Demo, ":sid": *1, ":email": cy@example.invalid}
submission_3:
  :submitters:
  - {":name": Cy Demo, ":sid": *1, ":email": cy@example.invalid}
"""
        self.files({"submission_metadata.yml": metadata.encode(), **below("submission_1", story(1)),
                    **below("submission_2", story(1)), **below("submission_3", NOTES),
                    **below("submission_4", NOTES)})
        self.grade()
        self.assertEqual({key: (row["name"], row["total"]) for key, row in self.rows().items()}, {
            "007": ("Zoë Example", "8"), "bo@example.invalid": ("Bo: Sample", "8"),
            "cy@example.invalid": ("Cy Demo", "0"), "submission_4": ("submission_4", "0")})

    def test_work_that_did_not_arrive_is_not_called_missing(self):
        metadata = "".join(f"submission_{n}:\n  :submitters:\n  - :sid: s{n}\n" for n in (1, 2, 3))
        self.files({"submission_metadata.yml": metadata.encode(), **below("submission_1", NOTES),
                    "submission_2/hw.zip": zipped({"hw/": b"", "hw/.DS_Store": b"x"})})
        done = self.grade("export", "--zero-missing", "--due", "2031-03-14 23:59")
        self.assertEqual(self.column("total"), {"s1": "0", "s2": "", "s3": ""})
        self.assertIn("s2: Passed over hw.zip: it has no files in it", done.stdout)
        self.assertIn("s3: submission_3 is listed in submission_metadata.yml, but", done.stdout)
        self.assertIn("does not say when the work of 2 students came in", done.stderr)

    def test_a_plain_folder(self):
        export = self.files(below("term/hw", {
            "ann_2031_01_work.zip": zipped(NOTES), "bo_2031_01_work.tar.gz": messy.tarred(NOTES),
            "Cy/notes.txt": b"x", "cy/notes.txt": b"x", "小明/notes.txt": b"x", "README.txt": b"x"}))
        (export / "term/hw/empty").mkdir()
        (export / "term/hw/linked").symlink_to("Cy")
        for _ in range(2):
            self.grade(out="export/out")
            self.assertEqual(self.column("status", "export/out"), {
                "ann_2031_01_work": "zero", "bo_2031_01_work": "zero", "Cy": "zero", "cy": "zero",
                "小明": "zero", "empty": "missing", "linked": "unreadable"})
        self.assertEqual(len({page.lower() for page in self.column("feedback", "export/out").values()}), 7)

    def test_a_bad_archive_fails_its_student_alone(self):
        packed = zipped(NOTES)
        for _ in range(4):
            packed = zipped({"in.zip": packed})
        content = os.urandom(300)
        export = zipped({"ann/in.zip": packed, "../bo/notes.txt": b"x", "cy/notes.txt": content})
        self.write("export.zip", export.replace(content[100:110], bytes(10)))
        self.grade("export.zip")
        self.assertEqual(self.column("status"), {"ann": "unreadable", "bo": "zero", "cy": "unreadable"})
        self.assertEqual(sorted(os.listdir(self.folder)), ["export.zip", "out"])

    def test_wrong_input(self):
        self.files({"flocker.c": b"x", **story(1)}, "one")
        self.files({"ann/notes.txt": b"x"})
        self.write("half.zip", zipped({"ann/notes.txt": os.urandom(4000)})[:2000])
        self.write("mine/feedback/letter.txt", "mine")
        for arguments, status, words in [
            (["absent", "-o", "out"], 1, "absent: cannot read"),
            (["one", "-o", "out"], 1, "there are no students"),
            (["one/flocker.c", "-o", "out"], 1, "not a folder or an archive"),
            (["half.zip", "-o", "out"], 1, "download it again"),
            (["export", "-o", "mine"], 1, "would be overwritten"),
            (["export"], 2, "needs -o"),
            (["export", "-o", "out", "--shard", "3/2"], 2, "expected I/N"),
            (["export", "-o", "out", "--jobs", "0"], 2, "--jobs"),
            (["export", "-o", "out", "--due", "Friday"], 2, "expected a time"),
        ]:
            self.assertIn(words, self.flockwork("class", *arguments, status=status).stderr)
        self.assertFalse((self.folder / "out/grades.csv").exists())

    def test_it_refuses_to_run_unconfined(self):
        self.files(below("ann", NOTES))
        without = {"FLOCKWORK_WITHOUT": "seccomp"}
        self.assertIn("--unconfined", self.grade(env=without, status=1).stderr)
        self.assertFalse((self.folder / "out").exists())
        self.assertIn("runs unconfined", self.grade("export", "--unconfined", env=without).stderr)


class Regrading(ClassCase):
    def test_only_what_changed_is_graded_again_and_listed(self):
        self.files({**below("ann", story(1)), **below("bo", NOTES), **below("cy", story(2))})
        self.assertIn("3 graded now", self.grade().stdout)
        self.write("out/feedback/letter.txt", "mine")
        self.files(below("bo", story(3)))
        shutil.rmtree(self.folder / "export/cy")
        done = self.grade()
        self.assertIn("1 graded now, 1 unchanged", done.stdout)
        self.assertIn("bo: 0 -> 8 (status zero to graded, story 0 to 8)", done.stdout)
        self.assertEqual({key: (row["before"], row["after"]) for key, row in self.rows("changes.csv").items()},
                         {"bo": ("0", "8"), "cy": ("8", "")})
        files = self.snapshot()
        self.assertEqual([name for name in files if "cy" in name], [])
        self.assertIn("feedback/letter.txt", files)
        self.assertIn("0 graded now", self.grade().stdout)
        self.assertIn("2 graded now", self.grade("export", "--regrade").stdout)
        self.assert_same_files(self.snapshot(), files)

        self.write("rubric.txt", "story = 20\n")
        self.assertIn("2 graded now", self.grade("export", "--rubric", "rubric.txt").stdout)
        self.assertEqual(self.column("total"), {"ann": "20", "bo": "20"})
        self.assertIn("2 graded now", self.grade("export", "--rubric", "rubric.txt", "--seed", "5").stdout)

    def test_an_option_is_not_dropped_by_accident(self):
        self.has_hidden_probes = True
        students = [messy.Student(1, "Ann Example", story(1))]
        arguments = messy.write_export(self.folder, students, "canvas")
        self.write("rubric.txt", "story = 20\n")
        options = [["--rubric", "rubric.txt"], ["--seed", "secret phrase"], ["--due", "2031-03-14 23:59"],
                   ["--zero-missing"], ["--anonymous"], ["--column", "Quiz (11)"], ["--no-scale"]]
        self.grade(*arguments, *sum(options, []))
        files = self.snapshot()
        self.assertNotIn("secret phrase", self.text("flockwork-cache/history.ini"))
        for option in options:
            rest = sum((other for other in options if other != option), [])
            self.assertRegex(self.grade(*arguments, *rest, status=2).stderr,
                             f"the last one had: {option[0]}.*\n.*--drop-options")
        self.assert_same_files(self.snapshot(), files)
        self.grade(arguments[0], *sum(options[:5], []))
        self.assertEqual(self.column("total"), {"1": "20"})
        self.grade(*arguments, "--drop-options")
        self.grade(*arguments)
        self.assertEqual(self.column("total"), {"1": "8"})

    def test_a_later_or_a_damaged_history_is_refused(self):
        self.files(below("ann", NOTES))
        self.grade()
        history = self.text("flockwork-cache/history.ini")
        for content, words in [(history.replace("version=1", "version=2"), "a later flockwork"),
                               (history + "\0\n?", "is damaged"), ("", "is damaged")]:
            self.write("out/flockwork-cache/history.ini", content)
            files = self.snapshot()
            for more in ([], ["--shard", "1/1"]):
                self.assertIn(words, self.grade("export", *more, status=1).stderr)
            self.assert_same_files(self.snapshot(), files)

    def test_a_merge_takes_the_shards_result_over_its_own(self):
        self.files(below("ann", story(1)))
        self.grade()
        (kept,) = (self.folder / "out").glob("flockwork-cache/results/*/grade.xml")
        kept.write_text(kept.read_text().replace('kind="world" points="8"', 'kind="world" points="3"'))
        self.grade()
        self.assertEqual(self.column("total"), {"ann": "3"})
        self.grade("export", "--shard", "1/1", out="part")
        self.grade("export", "--merge", "part")
        self.grade()
        self.assertEqual(self.column("total"), {"ann": "8"})

    def test_a_fault_of_ours_is_no_zero(self):
        students = [messy.Student(1, "Ann Example", {"flocker.c": messy.code(1)}),
                    messy.Student(2, "Bo Sample", NOTES)]
        arguments = [*messy.write_export(self.folder, students, "canvas"), "--zero-missing"]
        broken = {"FLOCKWORK_CC": str(self.folder / "absent"), "XDG_CACHE_HOME": str(self.folder / "cache")}
        self.files(below("cy", NOTES))
        self.grade(out="key made", env={"XDG_CACHE_HOME": broken["XDG_CACHE_HOME"]})
        self.assertIn("the grader failed on 1", self.grade(*arguments, env=broken, status=1).stderr)
        self.assertEqual(self.column("status"), {"1": "grader failed", "2": "zero"})
        self.assertEqual(self.column("total"), {"1": "", "2": "0"})
        self.assertIn("Ann Example,1,1,s1,A,9.50,\n", self.text("gradebook.csv"))
        self.assertIn("1 graded now", self.grade(*arguments).stdout)
        self.assertEqual(self.column("total"), {"1": "76", "2": "0"})


class SameFiles(ClassCase):
    def setUp(self):
        super().setUp()
        students = [messy.make_student(0, "mirrored"), messy.make_student(1, "damaged"),
                    messy.make_student(2, "missing"),
                    *(messy.Student(n, f"Sample {n}", story(n % 3)) for n in range(1, 6))]
        self.arguments = messy.write_export(self.folder, students, "canvas")
        self.grade(*self.arguments, "--jobs", "1", out="whole")
        self.expected = self.snapshot("whole")

    def stop_when(self, pattern, count, number):
        """Signals the run once that many such files are there, unless it ends first."""
        scratch = self.folder / "tmp"
        scratch.mkdir(exist_ok=True)
        with subprocess.Popen([FLOCKWORK, "class", *self.arguments, "--seed", "none", "-o", self.folder / "out"],
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True,
                              env={**os.environ, "TMPDIR": str(scratch)}) as run:
            while run.poll() is None:
                try:
                    if len(list((self.folder / "out").glob(pattern))) >= count:
                        os.killpg(run.pid, number)
                        break
                except FileNotFoundError:
                    pass
                time.sleep(0.002)

    def test_after_kills(self):
        for pattern, count, number in [
            ("flockwork-cache/scratch/*/*", 1, signal.SIGKILL), ("flockwork-cache/results/*", 1, signal.SIGINT),
            ("flockwork-cache/results/*", 3, signal.SIGKILL), ("feedback/*", 2, signal.SIGKILL),
            ("grades.csv", 1, signal.SIGKILL),
        ]:
            self.stop_when(pattern, count, number)
            for name, content in self.snapshot().items():
                if not name.startswith("flockwork-cache"):
                    self.assertTrue(content == self.expected[name], name)
        self.assertIn("0 graded now", self.grade(*self.arguments).stdout)
        self.assert_same_files(self.snapshot(), self.expected)

    def test_from_shards_in_their_own_folders(self):
        self.grade(self.arguments[0], "--shard", "1/2", out="first")
        self.assertIn("nothing was merged", self.grade(*self.arguments, "--merge", "first", status=1).stderr)
        self.assertFalse((self.folder / "out/grades.csv").exists())
        self.grade(self.arguments[0], "--shard", "2/2", out="second")
        self.grade(*self.arguments, "--merge", "first", "second")
        self.assert_same_files(self.snapshot(), self.expected)

    @unittest.skipUnless(shutil.which("parallel"), "GNU parallel is not installed")
    def test_from_gnu_parallel(self):
        subprocess.run(
            ["parallel", "-q", FLOCKWORK, "class", self.arguments[0], "-o", "out", "--jobs", "1",
             "--seed", "none", "--shard", "{}/3", ":::", "1", "2", "3"],
            cwd=self.folder, check=True, stdin=subprocess.DEVNULL, capture_output=True,
            env={**os.environ, "PARALLEL_HOME": str(self.folder)})
        self.grade(*self.arguments, "--merge")
        self.assert_same_files(self.snapshot(), self.expected)
