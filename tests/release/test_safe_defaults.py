"""What a hand-in says of itself, and what bundles and installs keep secret without being asked."""

import io
import json
import stat
import tarfile
import uuid
import zipfile

from shipping import ANSWER, install_this_build, run
from support import FLOCKWORK, ROOT, Case

STAMP = "flockwork-handin.txt"
PHRASE = "a wet Tuesday"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


class Stamps(Case):
    def stamp(self, name, *options):
        """Hands in the starter of a new homework folder as export/NAME.zip."""
        self.flockwork("start", name, *options)
        (self.folder / "export").mkdir(exist_ok=True)
        self.flockwork("handin", name, "-o", f"export/{name}.zip", env={"FLOCKWORK_CC": "/none"}, status=1)
        with zipfile.ZipFile(self.folder / f"export/{name}.zip") as archive:
            return archive.read(STAMP).decode()

    def output(self, *words):
        return json.loads(self.flockwork(*words).stdout)["output"]

    def test_work_for_other_rules_is_named_everywhere(self):
        self.assertRegex(self.stamp("ann"), r"^assignment = flocking\nrules = [0-9a-f]{16}\n$")
        self.assertNotIn("wet", self.stamp("bo", "--variant", PHRASE))
        self.stamp("cy", "--assignment", "vehicles")
        grade = ["grade", "--json", "--no-failures"]
        self.assertNotIn("made for", self.output(*grade, "export/ann.zip"))
        self.assertNotIn("made for", self.output(*grade, "export/bo.zip", "--variant", PHRASE))
        self.assertIn("other rules of flocking", self.output(*grade, "export/bo.zip"))
        self.assertIn("assignment vehicles, and not", self.output("autograde", "gradescope", "export/cy.zip"))

        self.write("book.csv", "login,Grade\nann,\nbo,\ncy,\n")
        words = ["class", "export", "-o", "out", "--gradebook", "book.csv", "--seed", "none"]
        said = self.flockwork(*words).stdout
        self.assertRegex(said, r"(?s)bo: [^\n]*other rules of flocking.*cy: [^\n]*assignment vehicles")
        self.assertNotIn("Upload", said)
        self.assertNotIn("Upload", self.flockwork(*words).stdout, "the kept grades forgot it")
        self.write("out/marks.csv", "id,total\nbo,50\ncy,0\n")
        self.assertIn("Upload", self.flockwork(*words).stdout)

    def test_the_fingerprint_follows_the_solutions_code_and_nothing_else(self):
        self.flockwork("new", "own", "--from", "vehicles")
        solution = self.folder / "own/solution/flocker.c"
        self.assertEqual(mode(solution), 0o600)
        first = self.stamp("a", "--assignment", "own")
        solution.write_text("/* A remark. */\n" + solution.read_text())
        self.write("own/README.md", (self.folder / "own/README.md").read_text() + "\nGood luck.\n")
        self.assertEqual(self.stamp("b", "--assignment", "own"), first)
        solution.write_text(solution.read_text() + "\nenum { LIMIT = 2 };\n")
        self.assertNotEqual(self.stamp("c", "--assignment", "own"), first)


class Graders(Case):
    def release(self, target, *options):
        self.flockwork("release", "--for", target, "-o", "made.zip", *options, umask=0o22,
                       env={"XDG_DATA_HOME": str(self.folder / "data")})
        with zipfile.ZipFile(self.folder / "made.zip") as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def test_a_grader_is_private_and_has_hidden_probes_from_a_kept_seed(self):
        small = ["--assignment", "vehicles"]
        first = self.release("gradescope", *small)["term/answers.key"]
        self.assertEqual(mode(self.folder / "made.zip"), 0o600)
        (self.folder / "made.zip").chmod(0o640)
        self.assertEqual(self.release("prairielearn", *small)["question/tests/answers.key"], first)
        self.assertEqual(mode(self.folder / "made.zip"), 0o640)
        with tarfile.open(fileobj=io.BytesIO(self.release("autolab", *small)["autograde.tar"])) as tar:
            self.assertEqual(tar.extractfile("term/answers.key").read(), first)
        self.assertGreater(len(first), len(self.release("gradescope", *small, "--seed", "none")["term/answers.key"]))

    def test_each_prairielearn_question_is_its_own_and_takes_any_zip(self):
        bundles = [self.release("prairielearn", "--assignment", name) for name in ["vehicles", "hunt"]]
        first, second = (json.loads(bundle["question/info.json"]) for bundle in bundles)
        self.assertNotEqual(uuid.UUID(first["uuid"]), uuid.UUID(second["uuid"]))
        self.assertEqual(len({first["title"], second["title"], "Flocking"}), 3)
        self.assertIn(b'<pl-file-upload file-patterns="*.zip">', bundles[0]["question/question.html"])

    def test_there_is_no_score_without_seccomp_unless_that_was_chosen(self):
        self.flockwork("start", "work", "--assignment", "vehicles")
        words = ["autograde", "gradescope", "work", "--assignment", "vehicles"]
        env = {"FLOCKWORK_WITHOUT": "seccomp"}
        results = json.loads(self.flockwork(*words, env=env, status=1).stdout)
        self.assertNotIn("score", results)
        self.assertIn("cannot be confined", results["output"])
        for name, content in self.release("gradescope", "--assignment", "vehicles", "--unconfined").items():
            if name.startswith("term/"):
                self.write(name, content)
        self.assertEqual(json.loads(self.flockwork(*words, "--term", "term", env=env).stdout)["score"], 0)

    def test_a_part_that_is_worth_nothing_is_no_test_on_gradescope(self):
        self.write("rubric.txt", "story = 0\n")
        done = self.flockwork("grade", ANSWER["flocker.c"], "--json", "--no-failures", "--rubric", "rubric.txt")
        tests = json.loads(done.stdout)["tests"]
        self.assertEqual([test["name"] for test in tests][-2:], ["split", "stuck"])
        self.assertEqual({test["visibility"] for test in tests}, {"visible"})

    def test_an_instructors_install_is_private_and_stays_open_to_a_group(self):
        prefix = self.folder / "prefix"
        install_this_build(prefix)
        secrets = [*prefix.rglob("solution/flocker.c"), *prefix.rglob("reference*.so"), *prefix.rglob("demo/*.xml")]
        self.assertGreater(len(secrets), 5)
        self.assertEqual({mode(path) & 0o77 for path in secrets}, {0})
        self.assertEqual(mode(prefix / "share"), 0o755)
        (prefix / "share/flockwork").chmod(0o750)
        install_this_build(prefix)
        self.assertEqual({mode(path) & 0o47 for path in secrets}, {0o40})


class SeveralFiles(Case):
    HELPER = "double halve(double x) { return x / 2; }\n"

    def test_a_helper_is_linked_and_spare_copies_do_no_harm(self):
        right = ANSWER["flocker.c"].read_text()
        self.write("work/flocker.c", '#include "maths.h"\n' + right + "double use(void) { return halve(1); }\n")
        self.write("work/maths.h", "double halve(double x);\n")
        self.write("work/maths.c", '#include "maths.h"\n' + self.HELPER)
        for name in ["maths (1).c", "a_maths_old.c", "old/maths.c"]:
            self.write(f"work/{name}", self.HELPER.replace("x / 2", "broken"))
        for name in ["flocker_old.c", "flocker (1).c"]:
            self.write(f"work/{name}", right)
        self.write("work/generate.c", self.HELPER + "int main(void) { return 0; }\n")
        self.write("work/scrap.c", "this is no C")
        self.flockwork("handin", "work")
        for path in ["work", "work/flocker.c", "handin.zip"]:
            self.assertEqual(json.loads(run(FLOCKWORK, "grade", self.folder / path, "--json",
                                            "--no-failures").stdout)["score"], 76, path)


class Worlds(Case):
    def test_flockers_on_one_spot_are_warned_of(self):
        flocker = '<flocker x="50" y="50" heading="{}"/>\n'
        self.write("same.xml", "<world>\n" + flocker.format(0) * 3 + "</world>")
        self.write("apart.xml", "<world>\n" + "".join(map(flocker.format, [0, 1, 2])) + "</world>")
        self.assertRegex(self.flockwork("validate", "same.xml").stderr, "same.xml:3: .*may never part")
        self.flockwork("validate", "--strict", "apart.xml", *(ROOT / "worlds").glob("[cds]*/*.xml"))
