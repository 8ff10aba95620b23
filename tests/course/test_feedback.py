"""Feedback in bulk reaches its own student, by the rule that each platform's importer follows."""

import csv
import html
import io
import re
import zipfile

import downloads
from class_case import NOTES, ClassCase
from downloads import Person
from messy import zipped


class Feedback(ClassCase):
    def setUp(self):
        super().setUp()
        self.people = [Person(9, "Ann_7_", "Müller", "ann_1", [NOTES, {"a.pdf": b"%PDF\0", "notes_2.txt": b"x"}]),
                       Person(12, "Bo", "Two-Part", "bo", [{"flocker.c": b"#error\n", "hw.zip": zipped(NOTES)}]),
                       Person(14, "Cy", "Absent", "cy")]

    def run_class(self, files, *more):
        """Each student's comment is their id."""
        self.write("export.zip", zipped(files))
        self.grade("export.zip", *more)
        self.write("out/marks.csv", "id,comment,story\n" + "".join(f"{key},To [{key}],2\n" for key in self.rows()))
        return self.grade("export.zip", *more)

    def packed(self):
        with zipfile.ZipFile(self.folder / "out/feedback.zip") as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def readers(self, content):
        return re.findall(r"To \[(.*?)\]", content if isinstance(content, str) else content.decode())

    def test_moodle_reads_the_second_word_of_a_folder_as_the_participant(self):
        def by_participant():
            self.assertTrue(all(name.split("_")[2:] == ["assignsubmission", "file", "/feedback.html"] for name in self.packed()))
            return {name.split("_")[1]: self.readers(page) for name, page in self.packed().items()}

        self.assertIn("Return out/feedback.zip with", self.run_class(downloads.moodle(self.people)).stdout)
        self.assertEqual(by_participant(), {"9": ["9"], "12": ["12"]})
        # The team's number is that of a participant who is not in it.
        self.write("book.csv", downloads.moodle_book(self.people, {9: "Owls", 12: "Wrens", 14: "Wrens"}))
        self.run_class({downloads.moodle_folder("Wrens", 9) + "/notes.txt": b"x"}, "--gradebook", "book.csv", "--drop-students")
        self.assertEqual({key: found for key, found in by_participant().items() if key != "9"}, {"12": ["12"], "14": ["14"]})
        self.assertEqual(by_participant().get("9", ["9"]), ["9"])

    def test_moodles_worksheet_takes_the_reports_as_comments(self):
        book = downloads.moodle_book(self.people).replace("Feedback comments", "Feedback als Kommentar")
        rows = list(csv.reader(io.StringIO(book)))
        rows[1][-1] = '<p>Well done</p><pre class="flockwork">An older report</pre>'
        self.write("book.csv", downloads.csv_text(rows))
        self.people[1].attempts[0]["flocker.c"] = b"#error <b>;=1\n"
        self.assertIn("comments.csv", self.run_class(downloads.moodle(self.people), "--gradebook", "book.csv").stdout)
        head, ann, bo = csv.reader(io.StringIO(self.text("comments.csv")))
        self.assertEqual(head, ["Identifier", "Grade", "Last modified (grade)", "Feedback als Kommentar"])
        self.assertEqual([[*row[:2], *self.readers(row[3])] for row in (ann, bo)],
                         [["Participant 9", "2", "9"], ["Participant 12", "2", "12"]])
        self.assertTrue(ann[3].startswith("<p>Well done</p><pre") and "older" not in ann[3])
        self.assertNotIn("<b>", bo[3])
        self.assertIn("<b>;=1", html.unescape(bo[3]))

    def test_canvas_needs_the_name_of_a_file_that_was_handed_in(self):
        sent = {**downloads.canvas(self.people), "dee_15_text.html": b"<p>See my e-mail.</p>"}
        self.assertIn("feedback.zip has nothing for dee (15)", self.run_class(sent).stderr)
        text, archive = sorted(self.packed(), key=lambda name: name.endswith(".zip"))
        self.assertLessEqual({text, archive}, set(sent))
        self.assertRegex(text, "_9_.*notes_2.txt")
        self.assertEqual(self.readers(self.packed()[text]), ["9"])
        self.assertIn(b"story: 2 / 8", self.packed()[text])
        page = zipfile.ZipFile(io.BytesIO(self.packed()[archive])).read("feedback.html")
        self.assertEqual(page.decode(), self.text(self.rows()["12"]["feedback"]))

    def test_brightspace_takes_the_folder_of_the_last_attempt(self):
        self.run_class(downloads.brightspace(self.people))
        self.assertEqual({name: self.readers(page) for name, page in self.packed().items()}, {
            "9-4410 - Ann_7_ Müller - Mar 14, 2031 1205 PM/feedback.html": ["9"],
            "12-4410 - Bo Two-Part - Mar 14, 2031 905 AM/feedback.html": ["12"]})
        self.run_class({name.replace("/", " - "): content for name, content in downloads.brightspace(self.people).items()})
        self.assertIn("12-4410 - Bo Two-Part - Mar 14, 2031 905 AM - feedback.html", self.packed())

    def test_a_team_shares_a_file_only_if_it_says_the_same_to_all(self):
        self.write("book.csv", downloads.brightspace_book(self.people))
        self.write("teams.csv", "Username,Team\nbo,Wrens\ncy,Wrens\n")
        files, more = {"7-4 - Wrens - Mar 14, 2031 905 PM/notes.txt": b"x"}, ["--roster", "teams.csv"]
        self.write("export.zip", zipped(files))
        self.grade("export.zip", *more)
        (page,) = self.packed().values()
        self.assertIn(b"bo and cy", page)
        self.assertIn("feedback.zip has nothing for bo, cy", self.run_class(files, *more).stderr)
        self.assertFalse((self.folder / "out/feedback.zip").exists())

    def test_autolab_takes_an_address_and_a_cell_for_each_problem(self):
        self.run_class(downloads.autolab(self.people))
        rows = list(csv.reader(io.StringIO(self.text("feedback.csv"))))
        self.assertEqual([(row[0], self.readers(row[1]), len(row), row[-1][:12]) for row in rows],
                         [(each.email, [each.email], 10, "story: 2 / 8") for each in self.people[:2]])

    def test_prairielearn_takes_the_id_of_the_last_submission(self):
        self.run_class(downloads.prairielearn(self.people))
        rows = list(csv.DictReader(io.StringIO(self.text("feedback.csv"))))
        self.assertEqual([(row["submission_id"], [row["uid"]]) for row in rows],
                         [("91", self.readers(rows[0]["feedback"])), ("120", self.readers(rows[1]["feedback"]))])
