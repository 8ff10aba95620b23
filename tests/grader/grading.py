"""What the grader's tests share."""

import json
import sys
from pathlib import Path

from support import ROOT, Case

sys.path.insert(0, str(ROOT / "tests/grader/catalogue"))

import variants

HERE = Path(__file__).resolve().parent
PLAIN = (HERE / "answers/plain.c").read_text()
SINGLE = (HERE / "answers/single.c").read_text()
ENTRIES = {entry.id: entry for tag in variants.TAGS for entry in variants.entries(tag)}


def variant(*ids):
    """The solution with the first form of each reading or mistake."""
    return variants.whole_source(*((ENTRIES[each], 0) for each in ids))


def edited(old, new, source=PLAIN):
    assert old in source, old
    return source.replace(old, new)


def starting(function, statements, source=PLAIN):
    """With these statements first in that function, on a line that ends in /* here */."""
    text = variants.function(source, function)
    return source.replace(text, text.replace("{\n", f"{{\n{statements} /* here */\n", 1))


class Results(dict):
    """Gradescope's JSON."""

    def test(self, tag):
        return next(test for test in self["tests"] if test["tags"] == [tag])

    def text(self, tag):
        return " ".join(self.test(tag)["output"].split())

    def score(self, tag):
        return self.test(tag)["score"]

    def mistakes(self, tag):
        return self.test(tag)["extra_data"]["mistakes"]

    def findings(self, tag):
        return self.test(tag)["extra_data"]["findings"]

    def aspects(self, tag):
        return list(dict.fromkeys(finding["aspect"] for finding in self.findings(tag)))

    def lost(self):
        """The tags of the code that fall short of full marks."""
        return [tag for tag in variants.TAGS if self.score(tag) < self.test(tag)["max_score"]]


class GradeCase(Case):
    def grade(self, source, *options, **how):
        if source is not None:
            self.write("flocker.c", source)
        return Results(json.loads(self.flockwork("grade", "--json", *options, **how).stdout))

    def assertLoses(self, results, *tags):
        detail = "\n".join(results.test(tag)["output"] for tag in results.lost())
        self.assertEqual(results.lost(), list(tags), f"{results['output']}\n{detail}")

    def add_worlds(self):
        for name in ("split", "stuck", "story"):
            self.write(f"{name}.xml", (HERE / f"worlds/{name}.xml").read_bytes())
