"""Manual marks and gradebooks, as people and spreadsheets save them."""

import messy
from class_case import NOTES, ClassCase

ENCODINGS = [("", "utf-8"), ("\ufeff", "utf-8"), ("", "cp1252"), ("", "mac-roman"), ("\ufeff", "utf-16-le"),
             ("\ufeff", "utf-16-be"), ("", "utf-16-le"), ("\ufeff", "utf-32-le")]
STUDENTS = [messy.Student(11, "Zoë Example", NOTES), messy.Student(12, "Bo Sample", NOTES)]


class Marks(ClassCase):
    def setUp(self):
        super().setUp()
        self.files(messy.export_files(STUDENTS, "moodle"))

    def mark(self, content, **options):
        path = self.write("out/marks.csv", content)
        before = path.read_bytes()
        done = self.grade(**options)
        self.assertEqual(path.read_bytes(), before)
        return done

    def test_marks_survive_and_reach_every_report(self):
        self.grade()
        filled = self.text("marks.csv").replace("Zoë Example,,,,", 'Zoë Example,6,2.5,,"<b>Nice</b>, Zoë"')
        done = self.mark(filled)
        self.assertIn("0 graded now", done.stdout)
        self.assertIn("Zoë Example (11): 0 -> 8.5 (story 0 to 6, bonus none to 2.5)", done.stdout)
        self.files(messy.export_files([messy.Student(11, "Zoë Example", {"more.txt": b"x"})], "moodle"))
        self.grade("export", "--regrade")
        row = self.rows()["11"]
        self.assertEqual([row[key] for key in ("total", "story", "bonus", "manual", "comment")],
                         ["8.5", "6", "2.5", "manual", "<b>Nice</b>, Zoë"])
        for words in ["8.5 / 100", "&lt;b&gt;Nice", "story 6 / 8"]:
            self.assertIn(words, self.text(row["feedback"]))

    def test_marks_are_not_lost_by_a_slip(self):
        self.mark("id,total\n11,50\n")
        (self.folder / "out/marks.csv").unlink()
        (copy,) = (self.folder / "out/flockwork-cache/marks").iterdir()
        self.assertIn(copy.name, self.grade(status=1).stderr)
        self.grade("export", "--marks", copy.rename(self.folder / "mine.csv"))
        self.grade()
        self.assertEqual(self.column("total"), {"11": "50", "12": "0"})

    def test_forms_of_the_file(self):
        plain = "id,name,story,bonus,total,comment\n11,Zoë Example,7.5,-1,,très bien\n12,,,,55,\n"
        forms = [(mark + plain).encode(encoding) for mark, encoding in ENCODINGS if encoding != "mac-roman"] + [
            plain.replace("\n", "\r\n"), plain.replace("\n", "\r"), plain.replace(",", "\t"), plain[:-1],
            "sep=;\n" + plain.replace(",", ";").replace(".", ","), plain.replace("7.5", '"7,5"'),
            "Marks for flocking\n\n" + plain.replace("\n", "\n,,,,,\n"), plain.replace(",", " , "),
            plain.replace("11,", "1.1E+01,"), plain.replace("\n", ",,\n"), plain.replace("-1", "\u22121").replace("12,", "12.0,"),
            ' Comment ,"NAME",Total,Story,Extensions\ntrès bien,"Example, Zoe",,7.5,-1\n,bo sample,55\n',
        ]
        for form in forms:
            with self.subTest(form):
                is_code_page = isinstance(form, bytes) and b"tr\xe8s" in form
                self.assertRegex(self.mark(form).stderr, "^warning: .*Windows-1252.*\n$" if is_code_page else "^$")
                self.assertEqual(self.column("total"), {"11": "6.5", "12": "55"})
                self.assertEqual(self.rows()["11"]["comment"], "très bien")

    def test_doubtful_files_stop_the_run(self):
        self.grade()
        grades = self.text("grades.csv")
        for content, words in [
            ("id,story\n11,good\n", 'marks.csv:2: story: "good" is not a number'),
            ("id,story\r\n\r\n11,80\r\n", "marks.csv:3: story: 80 is not from 0 to 8"),
            ("id,story,bonus,comment\n11,7,5,,\n", "marks.csv:2: the row has more cells"),
            ("id,comment\n11,good, but short\n", "marks.csv:2: the row has more cells"),
            ('id,bonus,comment\n11,1,"good\n12,2,"fine"\n', "marks.csv:2: a quote opens here"),
            ('id,bonus,comment\n11,1,"good\n12,2,\n', "marks.csv:2: a quote opens here"),
            ("id,stroy\n11,5\n", 'did you mean "story"?'),
            ("id,story,Story\n11,5,6\n", "repeats the column"),
            ("id,story\n11,5\n11,6\n", "marks.csv:3: Zoë Example already has marks on line 2"),
            ("id,name,story\n11,Bo Sample,5\n", "is Zoë Example's, and not Bo Sample's"),
            ("id,stroy,format 2\n11,5,\n", "a later flockwork"),
            ("id,name,story\n12,,\n11;Zoë Example;5\n", "marks.csv:3: the whole row is in one cell"),
            ('id,name,story\n"11,""Example, Zoë"",5"\n', "marks.csv:2: the whole row is in one cell"),
            ("name;bonus\nZoë Example, 5\n", "marks.csv:2: the whole row is in one cell"),
            ("11,5\n", "no row of headings"),
            (messy.zipped({"xl/workbook.xml": b"x"}), "save it as CSV"),
            (b"id,story\n" * (2 << 20), "limit of 16"),
        ]:
            with self.subTest(words):
                self.assertIn(words, self.mark(content, status=1).stderr)
                self.assertEqual(self.text("grades.csv"), grades)

    def test_marks_that_cannot_count_are_pointed_out(self):
        done = self.mark('name,story,code format\nCy,5,\n"Sample,Bo",,\n"Gone, Di"\nZoë Example,,3\n')
        for words in ["is not one student of this class", "is not counted; marks go under"]:
            self.assertIn(words, done.stderr)
            self.assertIn(words, self.text("index.html"))

    def test_marks_typed_into_the_wrong_file_are_kept(self):
        self.grade()
        grades = self.text("grades.csv")
        edited = self.write("out/grades.csv", grades.replace(",12,0,", ",12,77,")).read_bytes()
        done = self.grade()
        (aside,) = (self.folder / "out").glob("edited-*-grades.csv")
        self.assertIn(aside.name, done.stderr)
        self.assertEqual(self.grade().stderr, "")
        self.assertEqual((aside.read_bytes(), self.text("grades.csv")), (edited, grades))

    def test_formulas_are_defused_and_read_back(self):
        self.files({"=1+1/a.txt": b"x", "@x;-2/a.txt": b"x", 'a,"b"/a.txt': b"x"}, "odd")
        self.grade("odd")
        self.assertEqual(sorted(self.column("name").values()), ["'=1+1", "'@x;'-2", 'a,"b"'])
        self.write("out/marks.csv", self.text("marks.csv").replace(",,,,,\n", ",,,3,+1,\n"))
        self.assertEqual(self.grade("odd").stderr, "")
        self.assertEqual({(row["total"], row["comment"]) for row in self.rows().values()}, {("3", "'+1")})


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (4),Flocking (5),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,100.00,(read only)
"Example, Zoë",11,a1,zoe,"Mon
Tue",9.50,{},95.00
"Sample, ""Bo"" Jr",12,a2,bo, A ,,"{}",
"Démo, Cy",13,a3,cy,A,1.00,{},10.00
"Student, Test",14,,x,A,,,
"""

MOODLE = """ID;"Vollständiger Name";E-Mail-Adresse;Status;Bewertung;Bestwertung;"Bewertung änderbar"
Teilnehmer/in12;"Bo Sample";bo@example.invalid;Abgegeben;{};100,00;Ja
Teilnehmer/in11;"Zoë Example";zoe@example.invalid;"Abgegeben - 2 Stunden zu spät";{};100,00;Ja
"""


class Gradebooks(ClassCase):
    def fill(self, book, *more, layout="canvas", totals="11,87.5\n12,40\n", status=0):
        self.files(messy.export_files(STUDENTS, layout), layout)
        self.write("out/marks.csv", "id,total\n" + totals)
        self.write("book.csv", book)
        self.done = self.grade(layout, "--gradebook", "book.csv", *more, status=status)
        return (self.folder / "out/gradebook.csv").read_bytes() if status == 0 else self.done.stderr

    def test_only_the_grades_change(self):
        forms = [lambda text, mark=mark, encoding=encoding: (mark + text).encode(encoding)
                 for mark, encoding in ENCODINGS]
        forms += [lambda text, end=end: text.replace("\n", end).encode() for end in ("\r\n", "\r", "\n\n")]
        forms += [lambda text: text.replace(",", "\t").encode(), lambda text: text[:-1].encode(),
                  lambda text: ("sep=;\n" + text.replace(",", ";").replace(".", ",")).encode(),
                  lambda text: text.replace("Student,ID", "Étudiant,Identifiant").encode()]
        for number, form in enumerate(forms):
            with self.subTest(number):
                self.assertEqual(self.fill(form(CANVAS.format("", "3.00", ""))), form(CANVAS.format(87.5, 40, "")))
        self.assertEqual(self.column("status"), {"11": "zero", "12": "zero", "13": "missing"})
        self.assertEqual(self.rows()["11"]["name"], "Example, Zoë")

    def test_moodle_in_any_language(self):
        for book in [MOODLE, MOODLE.replace("Bewertung;Best", "Xyz;Best").replace("Teilnehmer/in", "参加者 ")]:
            self.assertEqual(self.fill(book.format("", "100,00"), layout="moodle").decode(), book.format(40, "87,5"))
            self.assertEqual(self.column("late"), {"11": "late", "12": ""})
        book = MOODLE.replace("100,00", '"100,00"').replace(";", ",")
        self.assertEqual(self.fill(book.format("", ""), layout="moodle").decode(), book.format(40, '"87,5"'))

    def test_a_rearranged_worksheet(self):
        book = ("Maximum Grade,Grade,Full name,Identifier,Status\n(points),,,\n"
                ",{},Zoë Example,Participant 11\n50,{},Bo Sample,Participant 12,Submitted – 1 day late\n")
        self.assertEqual(self.fill(book.format("", ""), layout="moodle").decode(), book.format(43.75, 20))
        self.assertEqual(self.column("late"), {"11": "", "12": "late"})

    def test_a_short_row_is_made_long_enough(self):
        book = "Student,ID,Section,Flocking (5)\nZoë,11{}\nBo,12,A,{}"
        self.assertEqual(self.fill(book.format("", "")).decode(), book.format(",,87.5", 40))

    def test_missing_and_excused(self):
        self.assertEqual(self.fill(CANVAS.format("EX", "", ""), "--zero-missing").decode(), CANVAS.format("EX", 40, 0))
        self.assertEqual(self.fill(CANVAS.format("", "", 70), "--zero-missing").decode(), CANVAS.format(87.5, 40, 70))
        self.assertIn('Démo, Cy (13) keeps the "70"', self.done.stderr)

    def test_a_grade_that_is_withdrawn_leaves_the_gradebook(self):
        self.fill(CANVAS.format("", "", 5), totals="11,1\n12,2\n13,60\n")
        self.assertIn("1 of the grades that were in the gradebook changed", self.done.stderr)
        self.assertIn("Démo, Cy (13) 5 -> 60", self.done.stderr)
        self.write("out/marks.csv", "id,total\n11,3\n12,2\n")
        self.assertNotIn("changed", self.grade("canvas").stderr)
        self.assertEqual(self.text("gradebook.csv"), CANVAS.format(3, 2, 5))

    def test_a_grade_typed_into_the_filled_gradebook_is_not_lost(self):
        self.fill(CANVAS.format("", "", ""))
        self.write("out/gradebook.csv", CANVAS.format(90, 40, 33))
        self.assertIn("Example, Zoë (11) 90 -> 87.5", self.grade("canvas").stderr)
        self.assertEqual(self.text("gradebook.csv"), CANVAS.format(87.5, 40, 33))
        self.write("out/gradebook.csv", CANVAS.format(87.5, 40, 34))
        self.fill(CANVAS.format("", "", ""))
        (aside,) = (self.folder / "out").glob("edited-*-gradebook.csv")
        self.assertEqual(aside.read_text(encoding="utf-8"), CANVAS.format(87.5, 40, 34))

    def test_a_maximum_that_is_not_given_is_pointed_out(self):
        self.fill(CANVAS.replace("100.00", "").format("", "", ""))
        self.assertIn('does not say what "Flocking (5)" is out of', self.done.stderr)

    def test_a_section_does_not_decide_the_decimal_mark(self):
        book = "Student;ID;Section;Flocking (5)\nPunkte;;;100,00\nZoë;11;1.5;{}\nBo;12;1.5;{}\n"
        self.assertEqual(self.fill(book.format("", "")).decode(), book.format("87,5", 40))

    def test_scaling(self):
        book = CANVAS.replace("100.00", "20.00")
        self.assertEqual(self.fill(book.format("", "", "")).decode(), book.format(17.5, 8, ""))
        self.assertIn("scaled", self.done.stderr)
        self.assertEqual(self.fill(book.format("", "", ""), "--no-scale").decode(), book.format(87.5, 40, ""))

    def test_the_column_is_never_guessed_and_a_rerun_keeps_it_current(self):
        book = CANVAS.replace("Flocking", "HW 3")
        self.assertIn("--column:\n  Quiz (4)\n  HW 3 (5)", self.fill(book.format("", "", ""), status=1))
        self.fill(book.format("", "", ""), "--column", "hw 3")
        self.write("out/marks.csv", "id,total\n11,1\n12,2\n")
        self.grade("canvas")
        self.assertEqual(self.text("gradebook.csv"), book.format(1, 2, ""))
        self.assertEqual((self.folder / "book.csv").read_text(), book.format("", "", ""))

    def test_students_from_elsewhere_are_found_by_login_address_or_name(self):
        self.files({"ZOE/a.txt": b"x", "cy_demo/a.txt": b"x", "nobody/a.txt": b"x"}, "plain")
        self.write("book.csv", CANVAS.format("", "", ""))
        self.write("out/marks.csv", "id,total\nZOE,1\ncy_demo,3\n")
        done = self.grade("plain", "--gradebook", "book.csv", "--zero-missing")
        self.assertEqual(self.text("gradebook.csv"), CANVAS.format(1, "", 3))
        self.assertIn("nobody has no row", done.stderr)
        book = ("First name,Last name,Email address,Assignment: Flocking (Real),Course total (Real)\n"
                "Z,E,s11@example.invalid,{},-\nB,S,s12@example.invalid,{},-\n")
        filled = self.fill(book.format("-", "-"), "--drop-options", "--drop-students", layout="gradescope")
        self.assertEqual(filled.decode(), book.format(87.5, 40))

    def test_what_several_rows_share_is_nobodys_id(self):
        self.files({"demo/a.txt": b"x", "sample/a.txt": b"x"})
        book = ("First name,Last name,Email address,Assignment: Flocking (Real)\n"
                "Ann,Demo,a@example.invalid,-\nBo,Demo,b@example.invalid,-\nCy,Sample,c@example.invalid,{}\n")
        self.write("book.csv", book.format("-"))
        self.write("out/marks.csv", "id,total\ndemo,1\nsample,3\n")
        done = self.grade("export", "--gradebook", "book.csv", "--zero-missing")
        self.assertEqual(self.text("gradebook.csv"), book.format(3))
        self.assertIn("demo has no row", done.stderr)

    def test_someone_elses_id_moves_no_grade(self):
        book = ("LastName,FirstName,ID,SIS User ID,Flocking (5)\n"
                "Example,Zoë,1,10,\nDemo,Cy,2,11,\nSample,Robert,3,0012,{}\n")
        self.assertEqual(self.fill(book.format(""), "--zero-missing", layout="gradescope").decode(), book.format(40))
        self.assertIn("book.csv:3: Zoë Example (11) has the id that belongs to Demo, Cy", self.done.stderr)

    def test_a_number_that_fits_by_chance_moves_no_grade(self):
        self.files({"12/a.txt": b"x", "98/a.txt": b"x", "99/a.txt": b"x"})
        self.write("book.csv", CANVAS)
        self.assertIn("none of the students", self.grade("export", "--gradebook", "book.csv", status=1).stderr)

    def test_wrong_gradebooks(self):
        self.assertIn("none of the students", self.fill(CANVAS.replace(",1", ",9"), status=1))
        self.assertIn("not a Canvas gradebook", self.fill("a,b\n1,2\n", status=1))
        self.assertIn("no assignment", self.fill("Student,ID,SIS User ID\nZoë,11,a\n", status=1))
