"""A term's policy: due time, late penalty, grace days, extensions and markers."""

import zipfile
from collections import Counter

import messy
from class_case import NOTES, ClassCase, small_story
from messy import below

DUE = "due = 2031-03-08 23:59 America/New_York\n"  # the clocks go forward on the 9th


class PolicyCase(ClassCase):
    def hand_in(self, times, teams=(), work=NOTES):
        """A Gradescope download, in which everyone earns 50 by a bonus. Names map to UTC times."""
        metadata, files = "", {}
        for number, names in enumerate([*([name] for name in times if not any(name in t for t in teams)), *teams]):
            people = "".join(f"  - :name: {name} Example\n    :sid: {name}\n    :email: {name}@example.invalid\n"
                             for name in names)
            metadata += f"submission_{number}:\n  :submitters:\n{people}  :created_at: 2031-03-{times[names[0]]} Z\n"
            files.update(below(f"submission_{number}", work))
        self.files({"submission_metadata.yml": metadata.encode(), **files})
        self.write("out/marks.csv", "id,bonus\n" + "".join(f"{name},50\n" for name in times))

    def apply(self, rubric, *more, **options):
        self.write("rubric.txt", rubric)
        return self.grade("export", "--rubric", "rubric.txt", *more, **options)

    def totals(self):
        return [float(total) for total in self.column("total").values()]


class Lateness(PolicyCase):
    def setUp(self):
        super().setUp()
        # The last second on time; the first late; the last of day 1, which has 23 hours; day 2; day 7.
        self.hand_in({"a": "09 04:59:59.900000000", "b": "09 05:00:00.000000000", "c": "10 03:59:59.000000000",
                      "d": "10 04:00:00.000000000", "e": "15 12:00:00.000000000"})

    def test_each_penalty(self):
        for lines, totals in {
            "": [50, 50, 50, 50, 50],
            "late penalty = 10% a day": [50, 45, 45, 40, 15],
            "late penalty = 20 % per day, at most 50%": [50, 40, 40, 30, 25],
            "late penalty = 25%": [50, 37.5, 37.5, 37.5, 37.5],
            "Late penalty: 7,5 points/day": [50, 42.5, 42.5, 35, 0],
            "late penalty = 1 point an hour, up to 30 points": [50, 49, 27, 26, 20],
            "late penalty = 10% a day\ngrace days = 1": [50, 50, 50, 45, 20],
            "late penalty = 10% a day\ngrace days = 2\ngrace days for d = 0": [50, 50, 50, 40, 25],
            "late penalty = 10% a day\nlate limit = 2 days": [50, 45, 45, 40, 0],
            "late penalty = 10% a day\nextension b = 1 hour\nextension Example, C = 1 day\n"
            "extension d@example.invalid = 2031-03-09\nextension e = 2031-03-15 13:00 UTC": [50, 50, 50, 45, 50],
        }.items():
            with self.subTest(lines):
                done = self.apply(DUE + lines)
                self.assertEqual(self.totals(), totals)
                self.assertEqual(set(self.column("before_penalty").values()), {"50"})
                self.assertEqual(done.stderr, "")
        self.assertIn("0 graded now", done.stdout)
        self.assertEqual(list(self.column("late").values()), ["", "", "", "late", ""])

    def test_one_moment_however_it_is_written(self):
        for due in ["due = 2031-03-09 04:59 UTC", "due = 2031-03-08T23:59-05:00", "Due date:\t2031/3/8 11:59 pm (UTC−5)",
                    "deadline = 2031-03-09 05:59:59 Europe/Berlin", '"due","2031-03-09 10:29 GMT+5:30"']:
            with self.subTest(due):
                self.apply(f"late penalty = 10%  # the order is free\r\n{due}\r\n", env={"TZ": "Asia/Tokyo"})
                self.assertEqual(self.totals(), [50, 45, 45, 45, 45])

    def test_with_no_policy_grades_stay(self):
        self.grade("export", "--due", "2031-03-08T23:59-05:00")
        self.assertEqual(self.totals(), [50] * 5)
        self.assertEqual(list(self.column("late").values()), ["", *["late"] * 4])
        self.assertNotIn("penalty", self.text("index.html"))

    def test_every_report_has_the_grade_before_and_after(self):
        self.write("book.csv", "Student,ID,SIS Login ID,Flocking (12)\nPoints Possible,,,100\n"
                   + "".join(f"{name} Example,{n},{name},\n" for n, name in enumerate("abcde", 1)))
        self.grade("export", "--gradebook", "book.csv")
        self.write("out/marks.csv", "id,bonus,total\nd,50,\ne,50,44\n")
        done = self.apply(DUE + "late penalty = 10% a day\ngrace days = 1\nextension a = 3 days")
        self.assertIn("Late work loses 10% of what it earns for each day begun", done.stdout)
        self.assertIn("(d): 50 -> 45 (late penalty none to 5)", done.stdout)
        row = self.rows()["d"]
        self.assertEqual([row[key] for key in ("before_penalty", "late_penalty", "total", "days_late", "grace_days_used")],
                         ["50", "5", "45", "2", "1"])
        self.assertRegex(self.text("gradebook.csv"), r"d,45\r?\ne Example,5,e,44")
        page = self.text(row["feedback"])
        self.assertIn("at 2031-03-10 00:00 EDT", page)
        self.assertIn("It earned 50, and the late penalty takes off 5 (10%), which leaves 45.", page)
        self.assertNotIn("extension", page)
        self.assertIn("With your extension it was due 2031-03-11 23:59 EDT", self.text(self.rows()["a"]["feedback"]))
        self.assertRegex(self.text("index.html"), r'total">45</td><td class="number">50</td><td class="number partly">-5')

    def test_a_bad_line_stops_the_run_and_says_where(self):
        for lines, words in {
            "due = 2031-03-08 23:59": "1: due: add the time zone",
            "due = 2031-03-08 23:59 EST": '1: due: "EST" is not a time zone',
            "due = 2031-03-08 23:59 America/Gotham": "is not a time zone",
            "due = 2031-03-08 UTC": "1: due: expected a time",
            "due = 03/08/2031 23:59 UTC": "1: due: expected a time",
            "due = 2031-02-30 23:59 UTC": "no such time",
            "late penalty = 10%": "1: late penalty: this needs a due time",
            DUE + "late penalty = 10": "2: late penalty: expected",
            DUE + "late penalty = 110%": "more than all",
            DUE + "late penalty = 10% a day, at most 30 points": "both in points",
            DUE + "late penality = 10%": '2: expected a line such as "late penalty',
            DUE + "grace days = 1.5": "2: grace days: expected a whole number",
            DUE + DUE: "already set on line 1",
            DUE + "extension = 2 days": '2: expected a line such as "extension Ann',
            DUE + "extension a = 2031-03-01": "before the due time",
            DUE + "extension a = 1 day\nextension A Example = 2 days": "3: line 2 is for a Example (a) too",
        }.items():
            with self.subTest(lines):
                self.assertIn(words, self.apply(lines, status=1).stderr)
        self.assertIn("keep one", self.apply(DUE, "--due", "2031-03-08 23:59", status=1).stderr)
        self.assertFalse((self.folder / "out/grades.csv").exists())
        self.assertIn('rubric.txt:2: "zed" is no student', self.apply(DUE + "extension zed = 1 day").stderr)


class Unknown(PolicyCase):
    def test_a_policy_that_cannot_be_applied_is_not_silent(self):
        students = [messy.Student(1, "Ann Twin", NOTES), messy.Student(2, "Ann Twin", NOTES, late=True)]
        export, *book = messy.write_export(self.folder, students, "canvas")
        self.write("out/marks.csv", "id,bonus\n1,50\n2,50\n")

        def apply(lines, **options):
            self.write("rubric.txt", DUE + lines)
            return self.grade(export, *book, "--rubric", "rubric.txt", **options)

        done = apply("late penalty = 10% a day")
        self.assertEqual(self.totals(), [50, 50])
        self.assertIn("does not say when the work of 2 students came in", done.stderr)
        self.assertIn("Ann Twin (2): No late penalty was applied", done.stdout)
        self.assertIn("No late penalty was applied", self.text("index.html"))
        self.assertNotIn("Upload", done.stdout)
        self.assertIn("Upload", apply("late penalty = 20%").stdout)
        self.assertEqual(self.totals(), [50, 40])
        self.write("out/marks.csv", "id,bonus,Days late\n1,50,\n2,50,3\n")
        self.assertIn("Upload", apply("late penalty = 10% a day\nextension 2 = 1 day").stdout)
        self.assertEqual(self.totals(), [50, 40])
        self.assertIn("could be Ann Twin (1) or Ann Twin (2)", apply("extension Ann Twin = 1", status=1).stderr)
        apply("late penalty = 10% a day\nextension Ann Twin (2) = 3")
        self.assertEqual(self.totals(), [50, 50])
        students[1].files = {"notes.txt": b"Later still."}
        messy.write_export(self.folder, students, "canvas")
        self.assertIn("bonus and days late is older than the work", apply("late penalty = 10% a day").stdout)

    def test_a_download_that_cannot_show_lateness_is_not_ready_to_upload(self):
        for layout in ("plain", "canvas"):
            download = messy.write_export(self.folder, [messy.Student(n, f"Ann {n}", NOTES) for n in (1, 2)], layout)

            def advises_upload(lines):
                self.write("rubric.txt", DUE + lines)
                return "Upload" in self.grade(*download, "--rubric", "rubric.txt", out=f"{layout}-out").stdout

            self.assertTrue(advises_upload(""))
            self.assertFalse(advises_upload("late penalty = 10%"))
            self.write(f"{layout}-out/marks.csv", "id,days late\n1,0\n2,1\n")
            self.assertTrue(advises_upload("late penalty = 10%"))

    def test_a_line_for_each_of_thousands(self):
        self.hand_in(dict.fromkeys("ab", "10 00:00:00"))
        lines = "".join(f"grace days s{number} = 1\n" for number in range(5000))
        done = self.apply(DUE + "late penalty = 10%\n" + lines + "grace days b = 1\n")
        self.assertEqual(self.totals(), [45, 50])
        self.assertIn("and 4980 more", done.stderr)

    def test_control_characters_in_a_rubric_do_not_reach_the_terminal(self):
        self.hand_in(dict.fromkeys("ab", "10 00:00:00"), work=small_story(1))
        done = self.apply(DUE + "markers = K\x1b[2Jim, L\x9b1m\x07ee\u202e\nextension z\x1b[2Jed = 1\n")
        self.assertIn("Jim has 1 unmarked", done.stdout)
        self.assertNotRegex(done.stdout + done.stderr + self.text("grades.csv"), "[\x1b\x9b\x07\u202e]")

    def test_an_extension_for_one_of_a_team_is_pointed_out(self):
        self.hand_in(dict.fromkeys("ab", "10 00:00:00"), teams=["ab"])
        done = self.apply(DUE + "late penalty = 10%\nextension a = 2 days")
        self.assertEqual(self.totals(), [50, 45])
        self.assertIn("their late penalties differ", done.stderr)
        self.apply(DUE + f"late penalty = 10%\nextension {self.rows()['a']['team']} = 2 days")
        self.assertEqual(self.totals(), [50, 50])

    def test_someone_in_two_sections_has_the_extension_of_each(self):
        self.hand_in(dict.fromkeys("abc", "10 00:00:00"))
        self.write("roster.csv", "id,section\na,Lab 1\nb,Lab 2 and Lecture\nc,Lab 22\n")
        rubric = DUE + "late penalty = 10%\nextension Lab 2 = 2 days\n"
        self.apply(rubric, "--roster", "roster.csv")
        self.assertEqual(self.totals(), [45, 50, 45])
        rubric += "extension Lecture = 1 hour\n"
        self.assertIn("a line of their own", self.apply(rubric, "--roster", "roster.csv", status=1).stderr)
        self.apply(rubric + "extension b = 3 days", "--roster", "roster.csv")
        self.assertEqual(self.totals(), [45, 50, 45])

    def test_a_worksheets_extensions_and_missing_times(self):
        late = "Monday, 10 March 2031, 9:05 AM"
        rows = [("Submitted - 1 day late", late),
                ("Submitted - Extension granted until: Monday, 10 March 2031, 9:05 AM", late),
                ("Abgegeben - Erweiterung der Abgabe möglich bis: Sonntag, 9. März 2031, 23:00", late),
                ("No submission", "-")]
        self.files({f"Ann_{n}_assignsubmission_file/notes.txt": b"x" for n in range(1, 5)})
        self.write("book.csv", "Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission)\n" +
                   "".join(f'Participant {n},Ann,"{status}",,100,"{time}"\n' for n, (status, time) in enumerate(rows, 1)))
        self.write("out/marks.csv", "id,bonus\n1,50\n2,50\n3,50\n4,50\n")
        done = self.apply(DUE + "late penalty = 10% a day", "--gradebook", "book.csv")
        self.assertEqual(self.totals(), [40, 50, 45, 50])
        self.assertIn("Ann (4): No late penalty was applied", done.stdout)
        self.assertIn("not ready to go back", done.stdout)
        self.apply(DUE + "late penalty = 10% a day\nextension 3 = 5 days", "--gradebook", "book.csv")
        self.assertEqual(self.totals(), [40, 50, 50, 50])


class Markers(PolicyCase):
    def test_shares_are_even_and_stay(self):
        self.hand_in(dict.fromkeys("bcdefgh", "01 00:00:00"), teams=["cd"], work=small_story(1))
        self.apply("markers = Kim, Lee\nmarker Zoë = b, h")
        before = self.column("marker")
        self.assertEqual((before["b"], before["h"], before["c"]), ("Zoë", "Zoë", before["d"]))
        self.assertEqual(Counter(before[key] for key in "cefg"), {"Kim": 2, "Lee": 2})
        self.files({**below("a", small_story(1)), **below("idle", NOTES)}, "late")
        self.apply("markers = Kim, Lee\nmarker Zoë = b, h", "--add", "late")
        self.assertEqual(self.column("marker"), {"a": "Kim", "idle": "", **before})


class Secrets(ClassCase):
    def test_no_bundle_names_who_has_an_extension(self):
        self.write("rubric.txt", DUE + "late penalty = 10%\nextension Quillon Varga = 2 days\nmarkers = Oriel\n")
        self.assertIn("extension Quillon Varga = 2 days",
                      self.flockwork("grade", "--print-rubric", "--rubric", "rubric.txt").stdout)
        self.flockwork("release", "--for", "students", "--rubric", "rubric.txt", "-o", "out.zip")
        with zipfile.ZipFile(self.folder / "out.zip") as bundle:
            self.assertEqual([name for name in bundle.namelist() if b"Quillon" in bundle.read(name)], [])
            self.assertTrue(any(b"Due 2031-03-08 23:59 EST. Late work loses 10%" in bundle.read(name)
                                for name in bundle.namelist() if name.endswith("README.md")))
