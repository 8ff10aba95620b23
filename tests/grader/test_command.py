"""`flockwork grade` as a whole: what it takes, prints and saves."""

import csv
import io
import re
import shlex
import shutil
import subprocess
from html.parser import HTMLParser

from grading import PLAIN, GradeCase, edited, starting, variant
from support import FLOCKWORK, ROOT

TAGS = ["clearance", "separation", "alignment", "centering", "following", "deliberate", "split",
        "stuck", "story"]
AT_START = ["--paused", "--select", "1"]


class Totals(GradeCase):
    def test_the_starter_files_score_nothing(self):
        results = self.grade(None, ROOT / "student")
        self.assertEqual([test["score"] for test in results["tests"]], [0] * 9)
        self.assertEqual(results["extra_data"]["extensions"], [])

    def test_self_check(self):
        self.assertIn("Total: 100/100", self.flockwork("grade", "--self-check").stdout)

    def test_self_check_fails_under_a_rubric_that_the_solution_misses(self):
        self.write("rubric.txt", "centering readings = fading")
        done = self.flockwork("grade", "--self-check", "--rubric", "rubric.txt", status=1)
        self.assertIn("fails centering", done.stderr)

    def test_a_right_answer_with_its_own_worlds_however_it_is_named(self):
        self.add_worlds()
        self.write("flocker.c", PLAIN)
        shutil.make_archive(self.folder / "../" / f"{self.folder.name}-packed", "zip", self.folder)
        archive = self.folder.parent / f"{self.folder.name}-packed.zip"
        self.addCleanup(archive.unlink)
        for path in ([], ["flocker.c"], [archive]):
            self.assertEqual(self.grade(None, *path)["score"], 100)
        self.assertFalse((self.folder / "flockwork-failures").exists())

    def test_worlds_are_judged_apart_from_the_code(self):
        self.add_worlds()
        results = self.grade(variant("clearance-towards"))
        self.assertEqual([results.score(tag) for tag in TAGS[6:]], [8, 8, 8])
        self.assertTrue(results.test("story")["extra_data"]["for_a_person"])

    def test_a_world_that_does_not_load_costs_only_itself(self):
        self.add_worlds()
        self.write("stuck.xml", '<world>\n<flocker x="left"/>\n</world>')
        self.write("story.xml", '<world><flocker count="2000000"/></world>')
        results = self.grade(PLAIN)
        self.assertEqual(results["score"], 84)
        self.assertIn("limit of 500000 agents", results.text("story"))
        self.assertIn("does not load stuck.xml:2:", results.text("stuck"))


class Results(GradeCase):
    def test_gradescope_format(self):
        results = self.grade(variant("separation-mirrored"))
        self.assertEqual((results["score"], results["output_format"]), (73, "text"))
        self.assertEqual([test["tags"] for test in results["tests"]], [[tag] for tag in TAGS])
        test = dict(results.test("separation"), output="", extra_data={})
        self.assertEqual(test, {
            "name": "separation", "number": "2", "score": 9, "max_score": 12, "status": "failed",
            "output": "", "output_format": "text", "tags": ["separation"], "visibility": "visible",
            "extra_data": {}})

    def test_the_same_bytes_every_time(self):
        source = starting("following_force", "if (count > 4) *(volatile int *)0 = 1;",
                          edited("f->centering_weight", "f->centering_weight + rand() % 3"))
        self.write("flocker.c", "#include <stdlib.h>\n" + source)
        self.add_worlds()
        runs = [subprocess.Popen([FLOCKWORK, "grade", "--json", "--seed", "7", "--html", f"{i}.html"],
                                 cwd=self.folder, stdout=subprocess.PIPE) for i in range(3)]
        outputs = {run.communicate()[0] for run in runs}
        self.assertEqual([run.returncode for run in runs], [0] * 3)
        self.assertEqual(len(outputs), 1)
        self.assertEqual(len({(self.folder / f"{i}.html").read_bytes() for i in range(3)}), 1)

    def test_a_fault_of_ours_is_no_zero(self):
        self.write("flocker.c", PLAIN + "/* never compiled before */")
        done = self.flockwork("grade", "--json", status=1,
                              env={"FLOCKWORK_CC": str(self.folder / "no-compiler")})
        self.assertEqual(done.stdout, "")
        self.assertIn("The grader failed", done.stderr)

    def test_wrong_usage(self):
        self.assertIn("nowhere", self.flockwork("grade", "nowhere", status=1).stderr)
        self.flockwork("grade", "--self-check", ".", status=2)
        self.flockwork("grade", "--seed", " ", status=2)


class Extensions(GradeCase):
    def found(self, source):
        results = self.grade(source)
        self.assertLoses(results)
        return results["extra_data"]["extensions"]

    def with_flag(self, statement):
        return edited("made.turn =", "for (size_t i = 0; self->with_extensions && i < count; i++) "
                                     f"{{ const Percept *p = &percepts[i]; {statement} }} made.turn =")

    def test_each_kind(self):
        flee = "total = force_add(total, arrow(-5, p->angle));"
        self.assertEqual(self.found(PLAIN), [])
        self.assertEqual(self.found(self.with_flag(f"if (p->category == PREDATOR) {flee}")),
                         ["predators"])
        self.assertEqual(self.found(self.with_flag(
            f"if (p->category == BOID && p->color.r != self->color.r) {flee}")), ["colors"])
        self.assertEqual(self.found(self.with_flag("total.fy += flocker_random(self);")), ["other"])

    def test_a_generator(self):
        self.write("make_world.py", "print('<world/>')")
        self.assertEqual(self.found(PLAIN), ["program"])

    def test_a_c_file_is_a_program_only_with_a_main(self):
        self.write("vectors.c", "double twice(double x) { return 2 * x; }")
        self.write("empty.c", "")
        self.assertEqual(self.found(PLAIN), [])
        self.write("make_world.c", "int main (void) { return 0; }")
        self.assertEqual(self.found(PLAIN), ["program"])

    def test_one_that_crashes_costs_nothing(self):
        results = self.grade(self.with_flag("*(volatile int *)0 = 1;"))
        self.assertLoses(results)
        self.assertIn("With with-extensions on, your code crashes", results["output"])


class Failures(GradeCase):
    def command(self, results, tag):
        return shlex.split(re.search(r"see it +(.*)", results.test(tag)["output"])[1])

    def first_heading(self, world, brain):
        done = self.flockwork("sim", world, "--steps", 1, "--brain", brain, "--csv", "-",
                              "--set", "flocker.maxTurn=180")
        rows = csv.DictReader(io.StringIO(done.stdout))
        return float(next(row for row in rows if row["step"] == "1")["heading"])

    def test_each_world_is_smallest_and_still_fails(self):
        sizes = {"clearance-one-only": 2, "separation-mirrored": 1, "alignment-raw-angles": 2,
                 "centering-pushes-alone": 0, "following-all-lights": 2}
        results = self.grade(variant(*sizes))
        for mistake, agents in sizes.items():
            tag = mistake.split("-")[0]
            world = f"flockwork-failures/{tag}.xml"
            self.assertEqual(self.command(results, tag), ["flockwork", "view", world, *AT_START])
            self.assertIn(f"ok, {agents + 1} agent", self.flockwork("validate", world).stdout)
            if agents > 0:
                self.assertNotAlmostEqual(self.first_heading(world, "flocker.c"),
                                          self.first_heading(world, "reference"), 0)

    def test_the_command_is_quoted(self):
        code = self.write("it's $(mine)/flocker.c", variant("separation-mirrored"))
        results = self.grade(None, code, "--failures", "a b")
        self.assertEqual(self.command(results, "separation"),
                         ["flockwork", "view", "a b/separation.xml", *AT_START, "--brain", str(code)])

    def test_only_our_own_untouched_file_is_replaced(self):
        saved = self.folder / "flockwork-failures/separation.xml"
        self.grade(variant("separation-mirrored"))
        self.grade(variant("separation-one-only"))
        self.assertEqual(list(saved.parent.iterdir()), [saved])
        mine = saved.read_text().replace("<world ", '<world time="20" ')
        saved.write_text(mine)
        results = self.grade(None)
        self.assertEqual(saved.read_text(), mine)
        self.assertEqual(self.command(results, "separation")[2], "flockwork-failures/separation-2.xml")

    def test_old_worlds_go_once_they_pass(self):
        self.grade(variant("separation-mirrored", "separation-one-only", "following-all-lights"))
        folder = self.folder / "flockwork-failures"
        self.assertEqual(len(list(folder.iterdir())), 3)
        mine = self.write("flockwork-failures/following.xml", "<world/>")
        self.grade(PLAIN)
        self.assertEqual(list(folder.iterdir()), [mine])
        mine.unlink()
        self.grade(variant("separation-mirrored"))
        self.grade(PLAIN)
        self.assertFalse(folder.exists())

    def test_with_nowhere_to_save_the_report_holds_the_world(self):
        self.write("flockwork-failures", "a file of the student's")
        for options in ([], ["--no-failures"]):
            results = self.grade(variant("separation-mirrored"), *options)
            self.assertIn("<world ", results.text("separation"))


class Hidden(GradeCase):
    def memorizing(self):
        """Right on the public probes of one agent, and wrong on any other."""
        spy = starting("following_force", 'if (count == 1 && seen->distance > 1000) '
                                          'printf("%g,", seen->distance);')
        known = self.grade("#include <stdio.h>\n" + spy)["output"].split("| ")[1].split("\n")[0]
        return "#include <stdio.h>\n" + starting(
            "following_force",
            f"static const double known[] = {{{known}}}; "
            "if (count == 1 && seen->distance > 1000 && seen->category == LIGHT) { bool met = false; "
            "for (size_t i = 0; i < sizeof known / 8; i++) met |= (float)known[i] == seen->distance; "
            'if (!met) { puts("SECRET"); return arrow(1, 1); } }')

    def test_a_crash_on_one_quotes_nothing(self):
        source = "#include <assert.h>\n" + self.memorizing()
        for crash, quoted in (('assert(!"SECRET");', "SECRET"),
                              ("volatile int few[2]; few[(int)seen->distance] = 1;", r"index \d+")):
            self.write("flocker.c", edited('puts("SECRET");', crash, source))
            results = self.grade(None, "--seed", "31337", "--html", "page.html")
            self.assertRegex(results.text("following"), r"flocker.c:\d+: following_force.. crashed")
            self.assertNotRegex(str(results) + (self.folder / "page.html").read_text(), quoted)
            shown = self.grade(None, "--seed", "31337", "--show-hidden")
            self.assertRegex(shown.text("following"), quoted)

    def test_a_class_lists_code_that_passes_only_the_public_ones(self):
        self.write("export/ann/flocker.c", self.memorizing())
        self.write("export/bo/flocker.c", variant("separation-mirrored"))
        said = self.flockwork("class", "export", "-o", "out").stdout
        self.assertIn("To look at:\n  ann: The code passes the public probes but fails hidden ones, in following.", said)
        self.assertNotIn("bo:", said)
        # Under this seed, it earns most by the reading that it does not follow.
        self.assertIn("ann: The code passes", self.flockwork("class", "export", "-o", "other", "--seed", "1").stdout)

    def test_they_count_but_are_not_shown(self):
        self.assertLoses(self.grade(self.memorizing(), "--no-failures"))
        results = self.grade(None, "--seed", "31337", "--html", "page.html")
        self.assertLoses(results, "following")
        self.assertIn("hidden situation, which is not shown", results.text("following"))
        for text in (str(results), (self.folder / "page.html").read_text()):
            self.assertNotRegex(text, "SECRET|px away|seed")
        self.assertFalse((self.folder / "flockwork-failures").exists())
        shown = self.grade(None, "--seed", "31337", "--show-hidden")
        self.assertRegex(shown.text("following"), r"hidden probe \d+: one light")
        other = self.grade(None, "--seed", "31338", "--show-hidden")
        self.assertNotEqual(shown.text("following"), other.text("following"))


class Page(GradeCase):
    def test_it_stands_alone_and_shows_the_evidence(self):
        self.add_worlds()
        self.grade(variant("separation-mirrored"), "--html", "page.html")
        tags = []
        parser = HTMLParser()
        parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
        page = (self.folder / "page.html").read_text()
        parser.feed(page)
        links = [value for _, attributes in tags for name, value in attributes.items()
                 if name in ("src", "href", "xlink:href")]
        self.assertEqual([link for link in links if not link.startswith(("#", "data:"))], [])
        names = [tag for tag, _ in tags]
        self.assertEqual((names.count("svg"), names.count("img")), (4 + 6 + 3, 0))
        self.assertIn("Your force mirrors the angle", page)
        self.assertIn("97 / 100", page)

    def test_it_never_replaces_what_is_graded(self):
        self.write("flocker.c", PLAIN)
        self.flockwork("grade", "--html", "flocker.c", status=1)
        self.assertEqual((self.folder / "flocker.c").read_text(), PLAIN)
