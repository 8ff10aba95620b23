"""Seeded slips have their lines named, and keep most of their points.

FLOCKWORK_SLIPS=N makes N single slips in every right answer of every shipped assignment, and N / 4 answers with three
slips. It prints each miss, and the totals. FLOCKWORK_SEED picks other slips, and FLOCKWORK_ONLY names the assignments.
"""

import json
import os
import random
import sys
from itertools import islice

import slip_maker
from grading import HERE, GradeCase
from support import ROOT

WANTED = int(os.environ.get("FLOCKWORK_SLIPS", 0))
SEED = os.environ.get("FLOCKWORK_SEED", "22")
ASSIGNMENTS = ROOT / "grader/assignments"


def declaration_of(assignment):
    return (ASSIGNMENTS / assignment / "assignment.xml").read_text()


def right_answers():
    """(assignment, file) for every style of every assignment. One that has only trials has no findings."""
    answers = [("flocking", HERE / f"answers/{name}.c") for name in ("plain", "shared_loop", "single")]
    answers += [(path.parents[1].name, path) for path in sorted(ASSIGNMENTS.glob("*/solution/flocker.c"))
                if path.parents[1].name != "flocking"]
    if WANTED:
        answers += [(path.parent.name, path) for path in sorted(ROOT.glob("tests/assignment/answers/*/*.c"))]
    only = os.environ.get("FLOCKWORK_ONLY", "" if WANTED else "flocking hunt").split()
    return [(name, path) for name, path in answers
            if (not only or name in only) and "<force" in declaration_of(name)]


class SeededSlips(GradeCase):
    def faulty_parts(self, assignment, source):
        """The parts of the code that lose points; none if it does not compile."""
        self.write("flocker.c", source)
        done = self.flockwork("grade", "flocker.c", "--assignment", assignment, "--json", "--no-failures")
        return [part for part in json.loads(done.stdout)["tests"]
                if part["score"] < part["max_score"] and part["extra_data"]["findings"]]

    def lines_of(self, parts):
        lists = [[line["line"] for line in finding["lines"]] for part in parts
                 for finding in part["extra_data"]["findings"]]
        self.assertLessEqual(max(map(len, lists)), 3)
        return lists

    def real_slips(self, assignment, source, chance):
        """Those that compile and cost something, each with the parts that it costs."""
        for slip in slip_maker.in_turn(source, chance):
            parts = self.faulty_parts(assignment, slip_maker.with_slips(source, [slip]))
            if parts:
                yield slip, parts

    def tell(self, path, slip, parts, what):
        said = [(part["name"], part["score"], [(finding["kind"], [line["line"] for line in finding["lines"]])
                                               for finding in part["extra_data"]["findings"]]) for part in parts]
        print(f"# {what}: {path.parent.name}/{path.name}:{slip.line} {slip.name}: {slip.text.strip()} {said}",
              file=sys.stderr, flush=True)

    def test_lines_and_credit(self):
        singles, fair, several = [], [], []
        for assignment, path in right_answers():
            source = slip_maker.without_comments(path.read_text())
            chance = random.Random(f"{SEED} {assignment} {path.name}")
            slips = []
            for slip, parts in islice(self.real_slips(assignment, source, chance), WANTED or 2):
                slips.append(slip)
                # All of the findings together must name three lines at most.
                lines = list(dict.fromkeys(line for each in self.lines_of(parts) for line in each))
                singles.append(slip.accepts(lines[:3]))
                share = parts[0]["score"] / parts[0]["max_score"]
                fair.append(len(self.lines_of(parts)) == 1 and 0.6 <= share <= 0.85)
                if not (singles[-1] and fair[-1]):
                    self.tell(path, slip, parts, "line missed" if not singles[-1] else "not one fair finding")
            for _ in range(max(WANTED // 4, 1)):
                on_own_lines = list({slip.line: slip for slip in slips}.values())
                chosen = chance.sample(on_own_lines, min(3, len(on_own_lines)))
                parts = self.faulty_parts(assignment, slip_maker.with_slips(source, chosen)) if chosen else []
                for slip in chosen:
                    several.append(bool(parts) and any(slip.accepts(lines) for lines in self.lines_of(parts)))
                    if not several[-1]:
                        self.tell(path, slip, parts, f"missed among {[each.line for each in chosen]}")
        print(f"# Of {len(singles)} single slips, {sum(singles)} have their line named, and {sum(fair)} are one "
              f"finding that keeps 60 to 85%. Of {len(several)} among several, {sum(several)} have their line named.",
              file=sys.stderr)
        self.assertGreaterEqual(sum(singles), 0.9 * len(singles))
        self.assertGreaterEqual(sum(fair), 0.8 * len(fair))
        self.assertGreaterEqual(sum(several), 0.7 * len(several))
