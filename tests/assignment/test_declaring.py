"""assignment.xml: what it adds to the engine, and what is said of a bad one."""

import csv
import subprocess

from authors import EXTENDING, AuthorCase
from support import ROOT

LIT = '<world><flocker x="100" y="100" debug="true" {}/><light x="130" y="140"/></world>'
ONLY_SHY = 'clear="no" evade="no" align="no" center="no" follow="no" maxTurn="180" '


class Engine(AuthorCase):
    def heading(self, *arguments, world=LIT.format(ONLY_SHY)):
        self.write("lit.xml", world)
        done = self.flockwork("sim", "lit.xml", "--steps", 1, "--csv", "-", *arguments)
        self.assertNotIn("warning", done.stderr)
        return round(float([row for row in csv.DictReader(done.stdout.split()) if row["id"] == "1"][-1]["heading"]), 1)

    def test_a_setting_comes_from_its_default_a_file_or_the_command_line(self):
        self.write_shy()
        shy = ["--assignment", "shy"]
        # The light is 50 px away, along (0.6, 0.8); the sum is (1, 0) - glare / 50 times that.
        self.assertEqual(self.heading(*shy), 266.8)
        self.assertEqual(self.heading(*shy, world=LIT.format(ONLY_SHY + 'glare="100px"')), 262.9)
        self.assertEqual(self.heading(*shy, "--set", "flocker.glare=40"), 0)
        self.assertEqual(self.heading(*shy, "--set", "flocker.shy=false"), 0)

    def test_a_setting_may_take_a_name_of_scent_or_signals(self):
        code = self.write_shy().read_text()
        for name in ["antenna", "signal", "carrying"]:
            self.write("shy/assignment.xml", EXTENDING.replace("glare", name))
            self.write("shy/solution/flocker.c", code.replace("glare", name))
            self.assertEqual(self.heading("--assignment", "shy", world=LIT.format(f'{ONLY_SHY}{name}="100"')), 262.9)

    def test_only_its_assignment_knows_it(self):
        self.write_shy()
        self.write("lit.xml", LIT.format('glare="100"'))
        self.assertIn('no attribute "glare"', self.flockwork("validate", "lit.xml", status=None).stderr)
        for topic in ["xsd", "attributes"]:
            self.assertIn("glare", self.flockwork("docs", topic, "--assignment", "shy").stdout)

    def test_another_kind_is_steered_and_an_angle_is_in_radians(self):
        self.write_guard()
        world = '<world><model-predator x="100" y="100" arc="{}"/><runner x="130" y="140"/></world>'
        self.assertEqual(self.heading("--assignment", "guard", world=world.format(54)), 53.1)
        self.assertEqual(self.heading("--assignment", "guard", world=world.format(53)), 0)

    def test_a_declared_force_is_drawn_and_can_be_hidden(self):
        self.write_shy()
        self.write("lit.xml", LIT.format(""))
        pictures = [self.flockwork("render", "lit.xml", "--assignment", "shy", "-o", f"{i}.svg", *more)
                    and (self.folder / f"{i}.svg").stat().st_size for i, more in enumerate([[], ["--hide", "shyness"]])]
        self.assertGreater(*pictures)

    def test_a_misspelt_setting_is_named(self):
        self.write("flocker.c", self.write_shy().read_text().replace('"glare"', '"glair"'))
        done = self.flockwork("sim", "ff1", "--assignment", "shy", "--steps", 1, status=1)
        self.assertRegex(done.stderr, 'the setting "glair", .*did you mean "glare"')


class Reading(AuthorCase):
    def read(self, text, status):
        self.write("a/assignment.xml", text)
        return self.flockwork("grade", "--print-rubric", "--assignment", "a", status=status)

    def test_however_it_was_saved(self):
        clean = self.read(EXTENDING, 0).stdout
        self.assertIn("following = 12\nshyness = 20\ndeliberate = 16\n", clean)
        commented = EXTENDING.replace("  <force", "  <!-- café -->\n  <force")
        for saved in [commented.replace("\n", "\r\n").encode("utf-8-sig"), commented.encode("utf-16"),
                      commented.encode("cp1252"), EXTENDING.replace('"20"', '" 20,0 "').replace("switch\" d", "Switch\" D")]:
            self.assertEqual(self.read(saved, 0).stdout, clean)

    def test_an_inherited_part_can_be_changed(self):
        text = EXTENDING.replace("</a", '<world name="stuck" points="0"/><force name="following" points="3"/></a')
        self.assertRegex(self.read(text, 0).stdout, r"(?s)following = 3\n.*stuck = 0\n.*following readings")

    def test_each_fault_has_its_line(self):
        for old, new, line, words in [
            ("<force", "<forse", 4, 'did you mean "force"'),
            ("points=", "point=", 4, 'did you mean "points"'),
            (' points="20"', "", 4, "needs points"),
            ('points="20"', 'points="-1"', 4, "needs points"),
            ('points="20"', 'points="many"', 4, "not a number"),
            ('switch="shy"', 'switch="glare"', 4, 'no switch "glare"'),
            ('"shyness"', '"split"', 4, "already means"),
            ('"shyness"', '"../shyness"', 4, "is not a name"),
            ('"shyness"', '"shyness" world="nowhere"', 4, 'no world "nowhere"'),
            ('"shyness"', '"shyness" field="following"', 4, "already reports"),
            ('"glare"', '"size"', 3, "already has an attribute"),
            ('"glare"', '"shy"', 3, "on line 2 too"),
            ('"glare"', '"cone" type="switch"', 3, "of another type"),
            ('default="90"', "", 3, "needs a default"),
            ('default="90"', 'default="900"', 3, "must be from 20 to 250"),
            ('from="20"', 'from="300"', 3, "less than"),
            ('type="switch"', 'type="bool"', 2, "choose from number"),
            ('type="switch" ', "", 2, 'needs type="switch"'),
            ('"flocking"', '"flockin"', 1, 'did you mean "flocking"'),
            ('"flocking"', '"."', 1, "circle"),
            (' extends="flocking"', "", 1, "which kind"),
            (' extends="flocking"', ' extends="flocking" steers="runner"', 1, "steers a flocker"),
            ('"250"/>', '"250">', 5, "not well-formed"),
            ("</a", "".join(f'<force name="f{i}" points="1"/>' for i in range(7)) + "</a", 5, "12 forces"),
            ("</a", "".join(f'<setting name="s{i}" default="1"/>' for i in range(15)) + "</a", 5, "16 settings"),
            ("</a", '<world name="maze" points="1"/></a', 5, "needs a judge"),
            ("</a", '<trial name="eat" points="1" world="ff1"/></a', 5, "a trial needs"),
            (EXTENDING, "", 1, "empty"),
        ]:
            with self.subTest(new[:40]):
                self.assertIn(old, EXTENDING)
                self.assertRegex(self.read(EXTENDING.replace(old, new), 1).stderr, f"^a/assignment.xml:{line}: .*{words}")

    def test_the_schema_fits_what_is_read(self):
        self.flockwork("docs", "assignment-xsd", "-o", "a.xsd")
        good = [*ROOT.glob("grader/assignments/*/assignment.xml"), self.write("good.xml", EXTENDING)]
        bad = self.write("bad.xml", EXTENDING.replace("points=", "point="))
        for paths, passes in [(good, True), ([bad], False)]:
            done = subprocess.run(["xmllint", "--noout", "--schema", self.folder / "a.xsd", *paths], capture_output=True)
            self.assertEqual(done.returncode == 0, passes, done.stderr)
