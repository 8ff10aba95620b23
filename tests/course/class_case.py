"""What the tests of `class` share."""

import messy
from support import Case

# Graded in a moment, as there is nothing to compile or run: it earns 0.
NOTES = {"notes.txt": b"I ran out of time.\n"}


def small_story(number, comment="Watch them meet."):
    """It earns 8, is quick to film, and is unlike that of any other number."""
    flock = (f'<flocker x="{40 * i + number}" y="{20 + number + 9 * i}" heading="{30 * i}"/>' for i in range(1, 5))
    return {"story.xml": messy.world(f"<!-- {comment} -->", *flock, width=300, height=100)}


class ClassCase(Case):
    # Each download would have a seed of its own, and making that key takes longer than most tests.
    has_hidden_probes = False

    def files(self, files, folder="export"):
        return messy.write_files(self.folder / folder, files)

    def grade(self, *arguments, out="out", **options):
        seed = [] if self.has_hidden_probes or "--seed" in arguments else ["--seed", "none"]
        return self.flockwork("class", *(arguments or ["export"]), "-o", out, *seed, **options)

    def rows(self, name="grades.csv", out="out"):
        return {row["id"]: row for row in messy.read_table(self.folder / out / name)}

    def column(self, name, out="out"):
        return {key: row[name] for key, row in self.rows(out=out).items()}

    def text(self, name):
        return (self.folder / "out" / name).read_text(encoding="utf-8")

    def snapshot(self, out="out"):
        root = self.folder / out
        return {str(path.relative_to(root)): path.is_file() and path.read_bytes()
                for path in root.rglob("*")}

    def assert_same_files(self, first, second):
        self.assertEqual(sorted(first), sorted(second))
        self.assertEqual([name for name in first if first[name] != second[name]], [])
