"""What `release` packs, and what it refuses to. The refusals are provoked in a scratch install."""

import re
import tarfile
import zipfile
from pathlib import Path

from shipping import ANSWER, broken_links, install_this_build, open_folder, release, run
from support import FLOCKWORK, ROOT, Case

TARGETS = ["students", "gradescope", "autolab", "prairielearn"]
PHRASE = "a wet Tuesday"
FLOCKING = "grader/assignments/flocking"
SOLUTION = ROOT / FLOCKING / "solution/flocker.c"


def contents(archive):
    with zipfile.ZipFile(archive) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


class Bundles(Case):
    def make(self, target, *options, **more):
        self.flockwork("release", "--for", target, "-o", "made.zip", *options, **more)
        return self.folder / "made.zip"

    def test_students_get_no_secret(self):
        rubric = self.write("rubric.txt", f"story = 20\nseed = {PHRASE}\n")
        files = contents(self.make("students", "--rubric", rubric))
        for name in files:
            self.assertNotRegex(name, r"solution/|demo/|tests/|classroom|release|images/(split|stuck|story)")
        everything = b"\n".join(files.values())
        statements = [line.strip() for line in SOLUTION.read_bytes().splitlines() if b"_weight *" in line]
        rocks = re.findall(r'<rock x="(\d+)" y="(\d+)"', (ROOT / "worlds/demo/stuck.xml").read_text())
        self.assertTrue(statements and rocks)
        for secret in [PHRASE.encode(), *statements, *(f'<rock x="{x}" y="{y}"'.encode() for x, y in rocks)]:
            self.assertFalse(secret in everything, secret)
        self.assertRegex(files[f"flocking/{FLOCKING}/rubric.txt"].decode(), r"(?s)story = 20\n.*seed = none\n")
        rubric.write_text("story = 20\n")
        self.assertTrue(files == contents(self.make("students", "--rubric", rubric)), "the seed left a trace")

    def test_the_students_pages_have_no_broken_link(self):
        pages = [page for page in release("students", self.folder / "bundle").rglob("*.md") if "assignments" not in page.parts]
        self.assertGreater(len(pages), 5)
        self.assertEqual(list(broken_links(pages)), [])

    def test_a_new_seed_changes_only_the_hidden_probes(self):
        first, second = (contents(self.make("gradescope", "--seed", seed)) for seed in (1, PHRASE))
        self.assertEqual([name for name in first if first[name] != second[name]], ["term/answers.key"])

    def test_only_what_grades_officially_has_the_hidden_worlds(self):
        hidden = {path.read_bytes() for path in (ROOT / "grader/assignments/ants/hidden").rglob("*.xml")}
        self.assertTrue(hidden)
        for target, folder in ("students", None), ("gradescope", "flockwork/"), ("prairielearn", "question/tests/"):
            files = contents(self.make(target, "--assignment", "ants", "--seed", "none"))
            found = [name for name, data in files.items() if data in hidden]
            self.assertEqual([name.startswith(folder) for name in found], [True] * len(hidden) if folder else [])

    def test_a_tar_for_students(self):
        self.flockwork("release", "--for", "students", "-o", "made.tar.gz")
        with tarfile.open(self.folder / "made.tar.gz", "r:gz") as tar:
            self.assertEqual(tar.getnames(), list(contents(self.make("students"))))
            self.assertEqual(tar.getmember("flocking/run").mode, 0o755)

    def test_wrong_usage(self):
        for line in ["-o a.zip", "--for moodle -o a.zip", "--for students", "--for autolab -o a.tar"]:
            self.flockwork("release", *line.split(), status=2)
        rubric = self.write("rubric.txt", "story = 1\n")
        self.flockwork("release", "--for", "students", "--rubric", rubric, "-o", "rubric.txt", status=1)
        self.assertEqual([(path.name, path.read_text()) for path in self.folder.iterdir()],
                         [("rubric.txt", "story = 1\n")])


class Installed(Case):
    @classmethod
    def setUpClass(cls):
        folder = open_folder()
        cls.addClassCleanup(folder.cleanup)
        cls.program = install_this_build(Path(folder.name))
        cls.data = Path(folder.name) / "share/flockwork"

    def spoil(self, name, content):
        """Changes a file of the install until the test ends."""
        path = self.data / name
        self.addCleanup(*((path.write_bytes, path.read_bytes()) if path.exists() else (path.unlink,)))
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def refuses(self, words, *options, target="students"):
        earlier = self.write("made.zip", "earlier")
        done = run(self.program, "release", "--for", target, "-o", earlier, *options, status=1)
        self.assertRegex(done.stderr, "(?s)^Nothing was released: .*" + words)
        self.assertEqual(earlier.read_text(), "earlier")

    def test_an_install_gives_the_same_bytes_as_the_checkout_despite_litter(self):
        for name in ["student/notes.txt", "student/handin.zip", "src/cli/main.c~", "docs/exam.md"]:
            self.spoil(name, SOLUTION.read_text())
        for target in TARGETS:
            words = ["release", "--for", target, "--seed", PHRASE, "-o"]
            self.flockwork(*words, "first.zip", env={"TZ": "UTC0"})
            run(self.program, *words, self.folder / "second.zip", umask=0o77,
                env={"TZ": "FAR-13", "PATH": "/usr/bin:/bin", "HOME": str(self.folder)})
            first, second = self.folder / "first.zip", self.folder / "second.zip"
            self.assertEqual(list(contents(first)), list(contents(second)))
            self.assertTrue(first.read_bytes() == second.read_bytes(), target)

    def test_a_rubric_that_was_edited_where_version_1_kept_it(self):
        self.spoil("grader/rubric.txt", "story = 20\n")
        self.assertIn("story = 20\n", run(self.program, "grade", "--print-rubric").stdout)

    def change_solution(self, old, new):
        self.assertIn(old, SOLUTION.read_text())
        self.spoil(f"{FLOCKING}/solution/flocker.c", SOLUTION.read_text().replace(old, new, 1))

    def test_a_solution_short_of_full_marks(self):
        self.spoil(f"{FLOCKING}/solution/stuck.xml", (ROOT / "student/stuck.xml").read_text())
        self.refuses("the solution scores only", target="gradescope")

    def test_a_review_that_was_passed_does_not_cover_a_changed_readme(self):
        run(self.program, "release", "--for", "gradescope", "-o", self.folder / "first.zip")
        self.spoil(f"{FLOCKING}/README.md", (ROOT / FLOCKING / "README.md").read_text() + "![](images/gone.png)\n")
        self.refuses("images/gone.png, which is not there", target="gradescope")

    def test_a_starter_that_scores(self):
        self.spoil(f"{FLOCKING}/solution/flocker.c",
                   ANSWER["flocker.c"].read_text() + "/* BEGIN SOLUTION */\n/* END SOLUTION */\n")
        self.refuses("already earn points for clearance", target="autolab")

    def test_a_starter_that_does_not_compile(self):
        self.change_solution("    return decision;", "    (void)sum;\n    return decision;")
        self.refuses("does not compile")

    def test_a_demo_world_as_a_starter(self):
        self.spoil(f"{FLOCKING}/starter/stuck.xml", (ROOT / "worlds/demo/stuck.xml").read_text())
        self.refuses("already earn points for stuck")

    def test_secrets_under_other_names(self):
        force = re.search(r"WeightedForce following_force\(.*?\n}\n", SOLUTION.read_text(), re.S)[0]
        force = re.sub(r".*(BEGIN|END) SOLUTION.*\n", "", force)
        renamed = re.sub(r"\bp\b", "other", force).replace("closest", "best").replace("    ", "\t")
        commented = "".join(f"// {line}\n" for line in force.splitlines())
        solution = f".*{FLOCKING}/solution/flocker.c"
        log = run(FLOCKWORK, "sim", "stuck", "--brain", "reference", "--steps", 1, "--log", "-").stdout
        for name, content, secret in [
            ("src/sim/spare.c", renamed, solution),
            ("src/sim/wide.c", SOLUTION.read_text().encode("utf-16"), solution),
            ("src/sim/spare.h", commented, solution),
            (f"{FLOCKING}/README.md", f"A hint:\n```c\n{force}```\n", solution),
            ("src/sim/other.c", (ROOT / "grader/assignments/hunt/solution/flocker.c").read_text(), ".*hunt"),
            ("worlds/scenes/cup.xml", log, ".*stuck.xml"),
            ("docs/images/window.png", (ROOT / "docs/images/story.gif").read_bytes(), "docs/images/story.gif"),
            ("docs/students/worlds.md", f"This term's is {PHRASE}.", "the seed"),
        ]:
            with self.subTest(name):
                self.spoil(name, content)
                self.refuses(f"{name} would give away {secret}", "--seed", PHRASE)
            self.doCleanups()
            self.setUp()
