"""Rules that come from a phrase."""

import csv
import json
import math
import re
import shutil
import zipfile
from xml.etree import ElementTree

from authors import FLOCKING, AuthorCase
from support import ROOT

PHRASE = "tern harbour lamp"
PUBLIC = ROOT / "tests/grader/answers/plain.c"
# The solution as version 2 shipped it, with every CHOICE and #ifdef written out.
WITH_CHOICES = ROOT / "tests/grader/answers/with_choices.c"
CHOICES = ElementTree.parse(FLOCKING / "assignment.xml").findall("choice")
FORCES = ["clearance", "separation", "alignment", "centering", "following"]


def contents(archive):
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


class VariantCase(AuthorCase):
    def hand_out(self, folder, *options, phrase=PHRASE):
        self.flockwork("start", folder, "--variant", phrase, *options)
        return (self.folder / folder / "README.md").read_text()

    def solve(self, readme):
        """The solution with the one option of each choice whose words are in that force's section."""
        lines = ["#define CHOICE(name, usual) CHOICE_##name((usual))"]
        for choice in CHOICES:
            force = choice.get("name").split("_")[0]
            section = readme.split(f"### {force.title()}")[1].split("\n##")[0]
            (stated,) = [option for option in choice if option.get("words") in section]
            lines.append(f"#define CHOICE_{choice.get('name')}(usual) ({stated.get('code')})")
        return "\n".join(lines) + "\n" + WITH_CHOICES.read_text()


class Term(VariantCase):
    def test_the_hand_out_alone_grades_what_its_readme_states(self):
        for phrase in [PHRASE, "2"]:
            readme = self.hand_out(phrase, phrase=phrase)
            self.write(f"{phrase}/flocker.c", self.solve(readme))
            self.assertEqual(sum(self.scores(phrase).values()), 76)
            self.assertEqual(sum(self.scores(phrase, "--variant", phrase).values()), 76)
            shutil.copy(PUBLIC, self.folder / phrase / "flocker.c")
            scores = self.scores(phrase)
            self.assertEqual([force for force in FORCES if scores[force] == 12], [])

    def test_a_bundle_holds_neither_the_phrase_nor_another_option(self):
        self.flockwork("release", "--for", "students", "--variant", PHRASE, "-o", "made.zip")
        files = contents(self.folder / "made.zip")
        readme = files["flocking/student/README.md"].decode()
        everything = b"\n".join(files.values())
        options = [option for choice in CHOICES for option in choice]
        others = [option.get("words") for option in options if option.get("words") not in readme]
        self.assertGreater(len(others), 40)
        for secret in [PHRASE, "<choice name=\"clear", *others, *(o.get("code") for o in options if len(o.get("code")) > 20)]:
            self.assertFalse(secret.encode() in everything, secret)
        self.assertNotIn("images/fo1", readme)
        self.assertEqual(files["flocking/student/flocker.c"], (ROOT / "student/flocker.c").read_bytes())

    def test_the_phrase_and_the_id_however_they_are_typed(self):
        first = self.hand_out("a", "--student", "Zoë", phrase="café")
        self.assertEqual(self.hand_out("b", "--student", " ZOE\u0308", phrase="cafe\u0301 "), first)
        self.assertNotEqual(self.hand_out("c", "--student", "Zoe", phrase="café"), first)
        self.assertGreater(math.prod(map(len, CHOICES)), 500 * 499 / 2 * 1e6)

    def test_what_is_refused(self):
        self.write_guard()
        self.write_shy()
        self.hand_out("hw")
        self.write("old/assignment.xml", '<assignment name="old" extends="flocking"/>')
        self.write("old/solution/flocker.c", PUBLIC.read_text())
        self.flockwork("new", "mute")
        self.edit("mute/README.md", "choice following_way", "if public")
        for line, status, words in [
            ("start x --assignment guard --variant p", 1, "declares no <choice>"),
            ("start x --assignment old --variant p", 1, r"assignment.xml:\d+: old/solution/flocker.c has no CHOICE"),
            ("start x --assignment mute --variant p", 1, "README would not state this choice"),
            ("start x --assignment hw/.flockwork --variant p", 1, "this is a hand-out"),
            ("start hw --variant other", 1, "started with other rules"),
            ("start hw", 1, "started with other rules"),
            ("start x --student ann", 2, "needs --variant"),
            ("start x --variant=", 2, "empty"),
            ("new x --variant p", 2, "--variant"),
            ("class hw -o x --per-student id", 2, "needs --variant"),
        ]:
            with self.subTest(line):
                self.assertRegex(self.flockwork(*line.split(), status=status).stderr, words)
                self.assertFalse((self.folder / "x").exists())

    def test_a_solution_that_spells_out_its_choices_gives_the_same_rules(self):
        self.write("old/assignment.xml", '<assignment name="old" extends="flocking"/>')
        self.write("old/solution/flocker.c", WITH_CHOICES.read_text())
        for options in [[], ["--variant", PHRASE], ["--brain", "reference-course"]]:
            logs = [self.flockwork("sim", "fl2", "--steps", 60, "--log", "-", "--assignment", name, *options).stdout
                    for name in ["old", "flocking"]]
            self.assertEqual(*logs)

    def test_a_line_of_edits_that_makes_no_sense(self):
        self.flockwork("new", "own")
        self.write("own/solution/edits.txt", "# A comment\nifdef LEFT in clearance_force: p->angle > 0\n")
        self.assertIn("edits.txt:2: write", self.flockwork("start", "x", "--assignment", "own", status=1).stderr)

    def test_an_assignment_that_extends_it_varies_too(self):
        self.write_shy()
        self.assertIn("Total: 120/120", self.flockwork("grade", "--self-check", "--assignment", "shy", "--variant", PHRASE).stdout)


class EachStudent(VariantCase):
    def grade_class(self, *options, status=0):
        done = self.flockwork("class", "all", "-o", "results", *options, status=status)
        with open(self.folder / "results/grades.csv", encoding="utf-8-sig") as table:
            return done, {row["id"]: row for row in csv.DictReader(table)}

    def test_a_class_is_told_whose_rules_each_follows(self):
        anns = self.solve(self.hand_out("ann", "--student", "ann"))
        self.write("all/ann/flocker.c", anns)
        self.write("all/bob/flocker.c", anns)
        self.write("all/cat/flocker.c", PUBLIC.read_text())
        options = ["--variant", PHRASE, "--per-student", "id", "--seed", "none"]  # as `grade` has none below
        _, rows = self.grade_class(*options)
        self.assertEqual(rows["ann"]["total"], "76")
        self.assertNotIn("follows", rows["ann"]["notes"])
        self.assertIn("follows the rules of ann, and not this student's, in: " + ", ".join(FORCES), rows["bob"]["notes"])
        self.assertIn("follows the public rules", rows["cat"]["notes"])
        alone = self.scores("all/bob", "--variant", PHRASE, "--student", "bob")
        self.assertEqual(float(rows["bob"]["total"]), sum(alone.values()))
        for path in filter(lambda path: path.is_file(), (self.folder / "results").rglob("*")):
            self.assertNotIn(PHRASE.encode(), path.read_bytes(), path)

        done, again = self.grade_class(*options)
        self.assertEqual(again, rows)
        self.assertIn("3 unchanged", done.stdout)
        self.assertIn("--variant PHRASE", self.grade_class(status=2)[0].stderr)
        mistyped = ["--variant", "mistyped", *options[2:]]
        self.assertIn("another phrase", self.grade_class(*mistyped, status=2)[0].stderr)
        done, _ = self.grade_class(*mistyped, "--drop-options")
        self.assertIn("nobody's code follows their own rules", done.stdout + done.stderr)
        done, rows = self.grade_class("--variant", PHRASE, "--per-student", "email", "--drop-options", status=1)
        self.assertEqual(rows["ann"]["total"], "")

    def test_gradescope_makes_each_students_rules(self):
        self.flockwork("release", "--for", "gradescope", "--variant", PHRASE, "--per-student", "email", "-o", "made.zip")
        with zipfile.ZipFile(self.folder / "made.zip") as bundle:
            bundle.extractall(self.folder, [name for name in bundle.namelist() if name.startswith("term/")])
        self.write("submission/flocker.c", self.solve(self.hand_out("ann", "--student", "ann@example.edu")))
        for emails, status, score in [(["Ann@example.edu"], 0, "76"), (["bob@example.edu"], 0, "[1-6]"), (["a", "b"], 1, "None")]:
            self.write("submission_metadata.json", json.dumps({"users": [{"email": email} for email in emails]}))
            done = self.flockwork("autograde", "gradescope", "submission", "--term", "term", status=status)
            self.assertTrue(re.match(score, str(json.loads(done.stdout).get("score"))), done.stdout[:300])
        self.flockwork("release", "--for", "autolab", "--variant", PHRASE, "--per-student", "id", "-o", "a.zip", status=2)
