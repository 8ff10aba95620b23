"""Running a class through a term: late work, marks by hand, and what an instructor is told."""

import json
import re
import shutil

import messy
from class_case import NOTES, ClassCase, small_story
from messy import below

STARTS = "id,name,column,before,after,work,saved\n"


class LateWork(ClassCase):
    def setUp(self):
        super().setUp()
        students = [messy.Student(1, "Ann Example", small_story(1)), messy.Student(2, "Bo Sample", NOTES),
                    messy.Student(3, "Cy Demo"), messy.Student(4, "Cy Demo"), messy.Student(5, "Dee Löw")]
        self.export, *book = messy.write_export(self.folder, students, "canvas")
        self.grade(self.export, *book)

    def test_a_run_that_would_lose_the_class_is_refused(self):
        before = self.snapshot()
        self.files({"deelow_LATE_5_7_story.xml": small_story(5)["story.xml"]}, "late")
        self.files({"annexample_1_7_notes.txt": b"x"}, "half")
        for download in ("late", "half"):
            self.assertIn(f"--add {download}", self.grade(download, status=1).stderr)
            self.assert_same_files(self.snapshot(), before)
        self.grade("late", "--drop-students")
        self.assertEqual(self.column("total"), {"1": "", "2": "", "3": "", "4": "", "5": "8"})

    def test_late_work_is_added_and_stays(self):
        pages = self.column("feedback")
        self.files(below("Löw, Dee", small_story(5)), "late")
        self.files({"cydemo_LATE_4_7_story.xml": small_story(4)["story.xml"]}, "later")
        self.assertIn("1 graded now, 2 unchanged", self.grade(self.export, "--add", "late").stdout)
        self.assertIn("the last one had: --add late", self.grade(self.export, "--add", "later", status=2).stderr)
        self.grade(self.export, "--add", "./late/", "--add", "later")
        self.assertEqual(self.column("total"), {"1": "8", "2": "0", "3": "", "4": "8", "5": "8"})
        self.assertEqual([row["Flocking (12)"] for row in messy.read_table(self.folder / "out/gradebook.csv")][1:],
                         ["8", "0", "", "8", "8"])
        self.assertEqual(len(list(self.folder.glob("out/playlist/*"))), 3)
        self.assertEqual(self.column("feedback"), pages)

    def test_a_term_s_folder_can_be_copied_and_moved(self):
        self.files({**below("export/ann", small_story(1)), **below("late/bo", NOTES), "marks.csv": b"id,story\nann,2\n"}, "term")
        self.grade("export", "--add", "late", "--marks", "marks.csv", cwd=self.folder / "term")
        shutil.copytree(self.folder / "term", self.folder / "copy")
        self.write("copy/out/marked.csv", STARTS + "ann,,story,2,5,w,2031\n")
        self.grade("copy/export", "--add", "copy/late", out="copy/out")
        (self.folder / "term").rename(self.folder / "moved")
        self.grade("export", "--add", "late", cwd=self.folder / "moved")
        self.assertEqual([self.column("total", out=f"{name}/out")["ann"] for name in ("moved", "copy")], ["2", "5"])
        self.assertIn("--add late", self.grade("export", cwd=self.folder / "moved", status=2).stderr)

    def test_added_work_is_never_given_to_a_guess(self):
        self.files(below("Cy Demo", NOTES), "twin")
        self.assertIn("fits more than one student", self.grade(self.export, "--add", "twin", status=1).stderr)
        self.files({**below("2", small_story(2)), **below("stranger", NOTES)}, "late")
        done = self.grade(self.export, "--add", "late")
        self.assertIn("Bo Sample (2) in late is graded in place of", done.stderr)
        self.assertIn("stranger in late is nobody in the download or the gradebook", done.stderr)
        self.assertEqual(self.column("total")["2"], "8")

    def test_a_mark_that_was_changed_twice_and_then_saved_over_is_pointed_out(self):
        self.files(below("ann", small_story(1)), "first")
        self.write("second.csv", STARTS + "ann,,story,3,5,w,2031\n")
        self.grade("first", "--take-marks", "second.csv", out="over")
        self.write("over/marks.csv", "id,story\nann,\n")
        self.assertIn("saved over them", self.grade("first", "--take-marks", "second.csv", out="over").stderr)

    def test_an_empty_added_file_replaces_nothing(self):
        self.files(below("ann", {"flocker.c": messy.code(1), **small_story(1)}), "first")
        self.files(below("ann", {"flocker.c": b"", "story.xml": b""}), "late")
        self.grade("first", "--add", "late", out="added")
        self.assertEqual(self.column("total", out="added"), {"ann": "84"})

    def test_added_work_keeps_what_it_does_not_replace(self):
        whole = {"flocker.c": b'#include "mine.h"\n' + messy.code(1), "mine.h": b"", "writeup.pdf": b"%PDF-1.4\n\0", **small_story(1)}
        names = ["story", "starter", "damaged", "code", "header"]
        self.files({f"{name}/hw.zip": messy.zipped(below("hw", whole)) for name in names}, "first")
        self.files({"mended/hw.zip": b"PK\3\4"}, "first")
        self.files({**below("story", small_story(2)), **below("starter", {"flocker.c": messy.SKELETON, **small_story(2)}),
                    "damaged/hw.zip": messy.zipped(whole)[:300], "code/Flocker (1).c": b"#error\n", "header/mine.h": b"#error\n",
                    **below("mended", small_story(2))}, "late")
        done = self.grade("first", "--add", "late", out="added")
        self.assertEqual(self.column("total", out="added"),
                         {"story": "84", "starter": "84", "damaged": "84", "code": "8", "header": "8", "mended": "8"})
        self.assertIn("damaged in late cannot be opened", done.stderr)
        kept = self.snapshot("added/sources/students/story").values()
        self.assertIn(small_story(2)["story.xml"], kept)
        self.assertIn(whole["writeup.pdf"], kept)

    def test_code_that_stays_is_still_known_to_be_for_another_assignment(self):
        for name in ("ann", "bo"):
            self.files(below(name, {"flocker.c": b"#error\n", "flockwork-handin.txt": b"assignment = hunt\n"}), "first")
        self.files({**below("ann", small_story(1)), "bo/flocker.c": b"#error again\n"}, "late")
        self.grade("first", "--add", "late", out="added")
        self.assertEqual({key: "assignment hunt" in notes for key, notes in self.column("notes", "added").items()},
                         {"ann": True, "bo": False})

    def test_shards_give_added_work_to_the_same_people(self):
        self.write("hw.zip", messy.zipped({f"{name}_1_notes.txt": name.encode() for name in ("ann_1", "bo_2", "cy_3")}))
        self.write("roster.csv", "id,name,login\n1,Ann,ae1\n2,Bo,bs2\n3,Cy,cd3\n4,Dee,dl4\n")
        self.files({f"{login}/story.xml": small_story(number)["story.xml"]
                    for number, login in enumerate(["ae1", "bs2", "dl4"])}, "late")
        options = ["hw.zip", "--roster", "roster.csv", "--add", "late"]
        graded = [self.grade(*options, "--shard", f"{shard}/2", out=shard).stdout for shard in "12"]
        self.assertEqual([re.search(r"(\d) graded now", said)[1] for said in graded], ["3", "2"])
        self.grade(*options, "--merge", "1", "2", out="merged")
        self.assertEqual(self.column("total", "merged"), {"1": "8", "2": "8", "3": "0", "4": "8"})
        self.grade(*options, out="whole")
        self.assert_same_files(self.snapshot("merged"), self.snapshot("whole"))

    def test_a_page_keeps_its_name_when_the_status_changes(self):
        pages = self.column("feedback")
        self.files({"annexample_1_7_hw.zip": b"PK\3\4", "bosample_2_7_notes.txt": b"x",
                    "deelow_5_7_notes.txt": b"x"}, "again")
        self.grade("again", "--drop-students")
        self.assertEqual((self.column("status")["1"], self.column("status")["5"]), ("unreadable", "zero"))
        self.assertEqual(self.column("feedback"), pages)
        self.files({**below("Dee Löw", NOTES), **below("Bo Sample", NOTES)}, "by name")
        self.grade("by name")
        self.assertEqual(sorted(self.column("feedback").values()), sorted(pages.values()))


class ByHand(ClassCase):
    def setUp(self):
        super().setUp()
        self.students = [messy.Student(1, "Ann Example", small_story(1)), messy.Student(2, "Bo Sample", small_story(2)),
                         messy.Student(3, "Cy Demo", NOTES), messy.Student(4, "Dee Test")]

    def run_class(self, *more, **options):
        return self.grade(*messy.write_export(self.folder, self.students, "canvas"), *more, **options)

    def stale(self):
        return {key: found[1] for key, notes in self.column("notes").items()
                if (found := re.search("The mark for (.*) is older than the work", notes))}

    def test_what_is_unmarked_is_counted_and_no_upload_is_advised(self):
        done = self.run_class()
        self.assertIn("2 unmarked for story", done.stdout)
        self.assertNotIn("Upload", done.stdout)
        self.assertIn("unmarked</a></dt><dd>2", self.text("index.html"))
        self.assertEqual(list(self.column("unmarked").values()), ["story", "story", "", ""])
        self.write("out/marks.csv", "id,story,total\n1,2,\n2,,5\n")
        done = self.run_class()
        self.assertNotIn("unmarked", done.stdout)
        self.assertIn("Upload", done.stdout)

    def test_a_mark_shows_everywhere(self):
        self.write("rubric.txt", "story = 20\n")
        self.write("out/marks.csv", "id,story,split\n1,2,8\n")
        self.run_class("--rubric", "rubric.txt")
        page = self.text(self.rows()["1"]["feedback"])
        shown = re.sub("<[^>]*>", "", page[page.index("<body"):])
        self.assertEqual(re.findall(r"story ?(\S+) / 20", shown), ["2"] * 3)
        self.assertEqual(re.findall(r"split ?(\S+) / 8", shown), ["8"] * 3)
        self.assertRegex(page, r'<section id="story" class="part')
        self.assertRegex(self.text("index.html"), r"<th>story</th><td>.*?<td>1 of 3")

    def test_the_rubric_can_leave_a_part_to_a_person(self):
        self.write("rubric.txt", "by hand = Story\n")
        self.write("out/marks.csv", "id,story\n1,5\n")
        self.assertIn("1 unmarked for story", self.run_class("--rubric", "rubric.txt", "--zero-missing").stdout)
        self.assertEqual(self.column("total"), {"1": "5", "2": "", "3": "0", "4": "0"})
        self.assertIn("median of 3 totals", self.text("index.html"))
        self.assertEqual([row["Flocking (12)"] for row in messy.read_table(self.folder / "out/gradebook.csv")][1:],
                         ["5", "", "0", "0"])
        self.assertIn("?<small> / 8", self.text(self.rows()["2"]["feedback"]))
        self.files(small_story(1), "one")
        results = json.loads(self.flockwork("grade", "one", "--rubric", "rubric.txt", "--json", status=None).stdout)
        (story,) = (test for test in results["tests"] if test["name"] == "story")
        self.assertEqual((results["score"], results["extra_data"]["max_score"], story["max_score"]), (0, 92, 0))
        self.assertIn("A person gives the 8 points", story["output"])

    def test_a_mark_that_is_older_than_the_work_is_flagged(self):
        self.write("out/marks.csv", "id,story,total\n1,2,\n")
        self.run_class()
        # Bo's and Dee's marks are first read by the very run that brings their new work.
        self.write("out/marks.csv", "id,story,total\n1,2,\n2,3,\n3,,7\n4,,0\n")
        for number in (0, 1, 3):
            self.students[number].files = small_story(10 + number)
        for _ in range(2):
            done = self.run_class()
            self.assertEqual(self.stale(), {"1": "story", "2": "story", "4": "total"})
            self.assertIn("Ann Example (1): The mark for story is older than the work", done.stdout)
            self.assertNotIn("Upload", done.stdout)
        self.assertIn("older than the work", self.text("index.html"))
        self.write("out/marks.csv", "id,story,total,comment\n1,4,,\n2,3,,Good\n3,,7,\n4,,0,\n")
        self.write("rubric.txt", "split = 9\n")
        self.run_class("--rubric", "rubric.txt")
        self.assertEqual(self.stale(), {"2": "story", "4": "total"})
        self.run_class("--rubric", "rubric.txt", "--confirm-marks")
        self.assertIn("Upload", self.run_class("--rubric", "rubric.txt").stdout)

    def test_returned_marks_join_the_file_and_nothing_in_it_is_lost(self):
        self.write("out/marks.csv", "id;name;bonus;my notes\n1;Ann Example;-1,5;=keep\n99;Gone;;\n")
        self.run_class()
        work = re.findall(r'data-work="(\w+)"', self.text("marking.html"))
        self.write("out/marked (1).csv", STARTS + f"1,,story,,7,{work[0]},2031-02\n2,,story,,3,older,2031-02\n")
        self.write("kim.csv", STARTS + f'1,,story,,6,{work[0]},2031-01\n1,,comment,,"A, ""b""\nc",{work[0]},2031-01\n'
                   f"2,,shortlist,,yes,{work[1]},2031-01\n")
        done = self.run_class("--take-marks", "kim.csv")
        self.assertIn('is now "7", in place of a "6"', done.stderr)
        self.assertEqual(self.stale(), {"2": "story"})
        expected = [["1", "Ann Example", "-1,5", "=keep", "7", 'A, "b"\nc', ""], ["99", "Gone", "", "", "", "", ""],
                    ["2", "Bo Sample", "", "", "3", "", "yes"]]
        self.assertEqual([[cell.lstrip("'") for cell in row.values()]
                          for row in messy.read_table(self.folder / "out/marks.csv")], expected)
        self.assertEqual(list(self.folder.glob("out/marked*")), [])
        self.assertEqual(self.snapshot("out/shortlist")["002/title.txt"], b"Bo Sample (reference code)\n")
        self.assertEqual(len(list(self.folder.glob("out/shortlist/*"))), 1)
        self.run_class("--take-marks", "kim.csv")
        self.assertEqual((self.column("total")["1"], self.column("comment")["1"]), ("5.5", 'A, "b"\nc'))

        marks = self.text("marks.csv")
        for row, words in [("1,,story,,9,w,2031", "marked.csv:3: 9 is not from 0 to 8"), ("7,,story,,1,w,2031", "is nobody"),
                           ("1,,chase,,1,w,2031", 'no part "chase"')]:
            self.write("out/marked.csv", STARTS + "2,,story,3,4,w,2031\n" + row)
            self.assertIn(words, self.run_class(status=1).stderr)
            self.assertEqual(self.text("marks.csv"), marks)

    def test_a_file_that_is_saved_during_a_run(self):
        self.write("rubric.txt", "story = 8\n")
        self.write("out/marks.csv", "id,story\n1,2\n2,2\n")
        self.run_class("--rubric", "rubric.txt")
        for name, line in [("out/marks.csv", "3,1"), ("rubric.txt", "split = 8")]:
            # The compiler is asked for its version once the marks have been read.
            saver = self.write("cc", f"#!/bin/sh\necho '{line}' >> '{self.folder / name}'\nrm \"$0\"\n")
            saver.chmod(0o755)
            done = self.run_class("--rubric", "rubric.txt", env={"FLOCKWORK_CC": str(saver)})
            self.assertRegex(done.stderr, f"{name} was saved while this run was under way.*run again")
            self.assertIn("run again", self.text("index.html"))
            self.assertNotIn("Upload", done.stdout)
        self.assertNotIn("run again", self.run_class("--rubric", "rubric.txt").stderr)


class Told(ClassCase):
    def test_code_that_loses_everything_to_one_slip_is_listed(self):
        self.files({"conio/flocker.c": b"#include <conio.h>\n" + messy.code(1),
                    "typo/flocker.c": messy.code(1).replace(b"return d;", b"return d"),
                    "crash/flocker.c": messy.code(1, start="*(volatile int *)0 = 1;"),
                    "world/flocker.c": messy.code(1), "world/story.xml": b"<world><flocker x='one'/></world>"})
        done = self.grade()
        for key, words in {"conio": "does not compile: .*conio.h", "typo": "does not compile: .*expected",
                           "crash": "The code fails: .*crashed", "world": "story.xml does not load"}.items():
            self.assertRegex(self.rows()[key]["notes"], words)
            self.assertRegex(done.stdout, f"\n  {key}: .*{words}")
            self.assertRegex(self.text("index.html"), f"<li><a [^>]*><bdi>{key}</bdi></a>: .*{words}")

    def test_the_class_is_grouped_by_finding(self):
        mirrored, fearless = dict(away="-p.angle"), dict(solid="p.category == OBSTACLE")
        self.files({"ann/flocker.c": messy.code(1, **mirrored), "bo/flocker.c": messy.code(2, **mirrored, **fearless),
                    "cy/flocker.c": messy.code(3)})
        self.grade()
        section = re.search('<section id="mistakes".*?</section>', self.text("index.html"), re.S)[0]
        self.assertEqual([(re.search('<b>(.*?)</b>.*?tag">(.*?)<.*?hint">· (.*?)<', group).groups(), re.findall("<bdi>(.*?)<", group))
                          for group in re.findall("<details>.*?</details>", section, re.S)],
                         [(("2", "separation", "direction"), ["ann", "bo"]), (("1", "clearance", "when"), ["bo"])])
        self.assertIn(re.search("<q>(.*?)</q>", section)[1], self.text("feedback/ann.html"))

    def test_one_crash_is_one_thing_to_teach_again(self):
        self.files({"ann/flocker.c": messy.code(1, start="*(volatile int *)0 = 1;")})
        self.assertIn("of the 1 with a total", self.grade().stdout)
        section = re.search('<section id="mistakes".*?</section>', self.text("index.html"), re.S)[0]
        self.assertEqual(re.findall('<summary>.*?</span> (.*?) ?<', section), ["crashes or is stopped"])

    def test_a_story_s_card_says_why_it_earns_nothing(self):
        self.files({"ann/story.xml": b"<world><flocker x='one'/></world>", "bo/story.xml": b"<world><rock/></world>"})
        self.write("rubric.txt", "by hand = story\n")
        self.grade("export", "--rubric", "rubric.txt")
        first, second = re.findall('<p class="reason">(.*?)</p>', self.text("marking.html"))
        self.assertIn('x="one" is not a number', first)
        self.assertIn("It has no flocker", second)

    def test_a_part_that_is_worth_nothing_is_gone(self):
        self.files({**below("ann", small_story(1)), "ann/stuck.xml": b"<world><oops"})
        self.write("rubric.txt", "stuck = 0\nstory = 0\n")
        done = self.grade("export", "--rubric", "rubric.txt")
        self.assertNotRegex(self.text("index.html"), ">(stuck|story)<|does not load")
        self.assertNotRegex(self.text("feedback/ann.html"), r"/ 0\b|#stuck")
        self.assertNotIn("unmarked", done.stdout)
        self.assertNotIn("story", self.text("marks.csv"))
        self.assertNotIn('name="story"', self.text("marking.html"))

    def test_worlds_that_are_alike(self):
        story = messy.story_world(1)
        lines = story.splitlines()
        reworked = b"\n".join([b"<!-- mine -->", lines[0], *reversed(lines[2:-1]), lines[-1]]).replace(b'"30"', b'"31"')
        starter = {"split.xml": (messy.ROOT / "student/split.xml").read_bytes()}
        self.files({"ann/story.xml": story, "bo/story.xml": story, "cy/Story (1).xml": reworked,
                    **below("dee", {**small_story(1), **starter}), **below("ed", {**small_story(2), **starter})})
        self.grade()
        self.assertEqual([(row["id"], row["other_id"], row["file"]) for row in messy.read_table(self.folder / "out/similar.csv")],
                         [("ann", "bo", "story.xml"), ("ann", "cy", "story.xml")])
        self.assertRegex(self.text("index.html"), "story.xml</span> is alike for .*ann.*bo.*cy")

    def test_other_files_are_listed_and_kept(self):
        files = {"writeup.pdf": b"%PDF-1.4\n\0\1", "plots/my run.png": b"\x89PNG\r\n\x1a\n\0"}
        self.files(below("ann", {"flocker.c": b"#error\n", **small_story(1), **files,
                                 "maze.xml": small_story(2)["story.xml"]}))
        self.grade()
        self.assertRegex(self.rows()["ann"]["notes"], "Also handed in: .*writeup.pdf")
        for name in (*files, "maze.xml"):
            self.assertIn(name, self.rows()["ann"]["notes"])
        links = re.findall(r'href="(sources/[^"]*(?:pdf|png))"', self.text("index.html"))
        self.assertEqual({(self.folder / "out" / link).read_bytes() for link in links}, set(files.values()))
        playlist = self.snapshot("out/playlist")
        self.assertEqual((playlist["002/title.txt"], playlist["002/story.xml"]),
                         (b"ann: maze.xml (reference code)\n", small_story(2)["story.xml"]))

    def test_other_files_come_out_of_a_zipped_download_too(self):
        self.write("export.zip", messy.zipped({"ann_1_5_flocker.c": b"#error\n", "ann_1_6_writeup.pdf": b"%PDF-1.4\n\0",
                                               "ann_1_7_film.mp4": bytes(9 << 20)}))
        self.grade("export.zip")
        self.assertIn("Also handed in: film.mp4 (too large to keep), writeup.pdf.", self.rows()["1"]["notes"])
        self.assertEqual([path.read_bytes() for path in self.folder.glob("out/sources/students/*/extra-*")], [b"%PDF-1.4\n\0"])

    def test_a_student_with_no_name_keeps_their_columns(self):
        self.files({**below("_12_assignsubmission_file", small_story(1)), **below("Bo_13_assignsubmission_file", NOTES)})
        self.grade()
        self.assertEqual(self.column("total"), {"12": "8", "13": "0"})
        self.write("out/marks.csv", "name,id\n,12\n")
        self.write("out/marked.csv", STARTS + "12,,story,,3,w,2031\n")
        self.grade()
        self.grade()
        self.assertEqual(self.column("total"), {"12": "3", "13": "0"})

    def test_the_same_files_twice_in_a_first_run_are_both_graded(self):
        self.files({**below("ann", NOTES), **below("bo", NOTES)})
        self.assertIn("2 graded now, 0 unchanged", self.grade("export", "--jobs", "1").stdout)
        self.assertIn("0 graded now, 2 unchanged", self.grade().stdout)

    def test_code_is_graded_afresh_when_the_compiler_has_changed(self):
        self.files({"ann/flocker.c": messy.code(1), **below("bo", NOTES)})
        self.grade()
        other = {"FLOCKWORK_CC": shutil.which("clang")}
        self.assertIn("1 graded now, 1 unchanged", self.grade(env=other).stdout)
        self.assertIn("0 graded now", self.grade(env=other).stdout)
        self.assertEqual(self.column("total"), {"ann": "76", "bo": "0"})


class OtherAssignments(ClassCase):
    def test_a_folder_is_for_one_assignment_whatever_its_parts(self):
        solution = (messy.ROOT / "grader/assignments/hunt/solution/flocker.c").read_bytes()
        self.files({"ann/flocker.c": solution, **below("bo", NOTES)})
        self.grade("export", "--assignment", "hunt")
        parts = re.findall(r"^(\S+) = [\d.]+$", self.flockwork("grade", "--print-rubric", "--assignment", "hunt").stdout, re.M)[1:]
        ann = self.rows()["ann"]
        self.assertEqual(list(ann)[3:3 + len(parts)], parts)
        self.assertEqual(ann["total"], ann["out_of"])
        self.write("out/marks.csv", f"id,{parts[0]}\nbo,1\n")
        self.grade("export", "--assignment", "hunt")
        self.assertEqual(self.column("total")["bo"], "1")
        self.assertNotRegex(self.text("index.html"), "Flocking|separation")
        before = self.snapshot()
        for more in ([], ["--shard", "1/1"]):
            self.assertIn('for the assignment "hunt"', self.grade("export", *more, status=1).stderr)
        self.assert_same_files(self.snapshot(), before)
