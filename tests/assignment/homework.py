"""What is asked of every shipped assignment: right answers in any style get full marks, and wrong ones lose points.

A test of one assignment derives from Homework and from support.Case, and sets NAME, SLIPS and perhaps MUTANTS.
Its right answers are two or more files in answers/NAME/, and the solution, which the self-check grades.
HOMEWORK_MUTANTS=200 makes a longer run, which prints what is said of each change.
"""

import json
import os
import random
import re
from pathlib import Path
from typing import NamedTuple

from support import ROOT

ANSWERS = Path(__file__).resolve().parent / "answers"
SWAPS = {"<": ">", ">": "<", ">=": "<", "<=": ">", "==": "!=", "+": "-", "-": "+", "*": "/", "/": "*", "&&": "||",
         "+=": "=", "fmin": "fmax", "fmax": "fmin", "angle": "orientation", "orientation": "angle"}


class Slip(NamedTuple):
    """One change to the solution, and what must be said of it."""

    old: str
    new: str
    parts: str  # exactly those that lose points, with spaces between; a slip in several may be charged to the first
    words: str  # a pattern that one of their findings must fit, as "ASPECT: TEXT"; for a trial, its output


def mutants(solution, count):
    """A seeded sample of the changes of one operator, name or number between the solution's markers."""
    code = re.sub(r"(?s)/\*.*?\*/", lambda comment: " " * len(comment[0]), solution)
    changes = []
    for cut in re.finditer(r"(?s)BEGIN SOLUTION.*?END SOLUTION", solution):
        words = re.compile(r"(?<= )(?:[<>=+]=|&&|[-+*/<>])(?= )|\bfm(?:in|ax)\b|(?<=->)(?:angle|orientation)\b"
                           r"|(?<![\w.\[])[1-9]\d*(?:\.\d+)?|(?<![\w.\[])0\.\d+")
        for word in words.finditer(code, cut.start(), cut.end()):
            changes.append((word, SWAPS.get(word[0]) or f"{float(word[0]) * 2:g}"))
    for word, new in random.Random(21).sample(changes, min(count, len(changes))):
        line = solution.count("\n", 0, word.start()) + 1
        yield f"line {line}: {word[0]} to {new}", solution[:word.start()] + new + solution[word.end():]


class Homework:
    NAME = ""
    SLIPS: list[Slip] = []
    MUTANTS = 0

    @property
    def solution(self):
        return (ROOT / "grader/assignments" / self.NAME / "solution/flocker.c").read_text()

    def failures(self, code):
        """Each part of the code that loses points, with its findings. A part without any has its output."""
        self.write("flocker.c", code)
        done = self.flockwork("grade", "flocker.c", "--assignment", self.NAME, "--json", "--no-failures")
        declared = (ROOT / "grader/assignments" / self.NAME / "assignment.xml").read_text()
        failed = {}
        for part in json.loads(done.stdout)["tests"]:
            name = part["tags"][0]
            if part["score"] < part["max_score"] and f'<world name="{name}"' not in declared:
                self.assertNotIn("does not compile", part["output"])
                findings = part.get("extra_data", {}).get("findings", [])
                failed[name] = [f"{each['aspect']}: {each['text']}" for each in findings] or [part["output"]]
        return failed

    def test_right_answers_get_full_marks(self):
        others = sorted((ANSWERS / self.NAME).glob("*.c"))
        self.assertGreaterEqual(len(others), 2)
        for path in others:
            with self.subTest(path.name):
                self.assertEqual(self.failures(path.read_text()), {})

    def test_each_slip_loses_points_with_a_true_finding(self):
        for slip in self.SLIPS:
            with self.subTest(slip.new):
                self.assertIn(slip.old, self.solution)
                failed = self.failures(self.solution.replace(slip.old, slip.new, 1))
                self.assertEqual(set(failed), set(slip.parts.split()), failed)
                self.assertRegex("\n".join(sum(failed.values(), [])), slip.words)

    def test_nine_in_ten_random_changes_lose_points(self):
        count = int(os.environ.get("HOMEWORK_MUTANTS", self.MUTANTS))
        if count == 0:
            self.skipTest("HOMEWORK_MUTANTS is not set")
        changed = list(mutants(self.solution, count))
        unnoticed = []
        for name, code in changed:
            failed = self.failures(code)
            print(f"# {name}: {failed}")
            unnoticed += [] if failed else [name]
        print(f"# {self.NAME}: {len(changed) - len(unnoticed)} of {len(changed)} lose points; not: {unnoticed}")
        self.assertLessEqual(len(unnoticed), len(changed) / 10, unnoticed)
