import re

from support import Case


class Usage(Case):
    def test_version(self):
        self.assertRegex(self.flockwork("--version").stdout, r"^flockwork \d+\.\d+\.\d+\n$")

    def test_every_command_has_help_with_examples(self):
        listing = self.flockwork("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        names = re.findall(r"^  (\w+)", listing, re.M)
        self.assertLessEqual({"view", "sim", "render", "validate", "grade", "sweep"}, set(names))
        for name in names:
            text = self.flockwork(name, "--help", env={"LC_ALL": "C"}).stdout
            self.assertIn(f"flockwork {name}", text.split("Examples:")[1])
            self.assertEqual(text, self.flockwork("help", name).stdout)

    def test_wrong_usage_is_status_2_on_standard_error(self):
        for line, hint in [
            ("", "Commands:"),
            ("grdae", 'did you mean "grade"'),
            ("sim", "needs WORLD"),
            ("sim fo1", "--steps"),
            ("sim fo1 fs1 --steps 1", "fs1"),
            ("sim fo1 --steps many", "many"),
            ("sim fo1 --steps -1", "negative"),
            ("sim fo1 --steps 1 --jobs 0", "--jobs"),
            ("sim fo1 --steps 1 --seed x", "--seed"),
            ("sim fo1 --steps 1 --fast", "--fast"),
            ("sim fo1 --steps 1 --csv - --log -", "both"),
            ("sim fo1 --step 1", "did you mean --steps?"),
            ("sim fo1 --steps 1.5", "not a whole number"),
            ("sim fo1 --steps 1,000", "could mean two things"),
            ("sim fo1 --steps 1 --csv --rerun", "--csv needs a value"),
            ("sim fo1 --steps 1 --rerun=no", "--rerun takes no value"),
            ("sweep fo1 --vary flocker.wa=1,2", "--vary flocker.wa"),
        ]:
            with self.subTest(line):
                done = self.flockwork(*line.split(), status=2)
                self.assertIn(hint, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_options_as_people_type_them(self):
        for steps in ["--steps 010", "--steps=1e1", "-n10", "-n=10", "-steps 10", "\u2013steps 10", "\u2014steps=10"]:
            with self.subTest(steps):
                self.assertIn("step 10:", self.flockwork("sim", "fo1", *steps.split()).stdout)
        self.write("-n1", "<world/>")
        self.assertIn("step 2:", self.flockwork("sim", "-n", 2, "--", "-n1").stdout)

    def test_a_world_from_a_pipe(self):
        self.assertIn("1 agent", self.flockwork("validate", "-", input="<world><rock/></world>").stdout)
        self.assertIn("pipe", self.flockwork("view", "-", input="<world/>", status=1).stderr)

    def test_a_missing_folder_is_found_before_the_run(self):
        self.write("flocker.c", "this is never compiled")
        for line in ["render fo1 -o", "sweep fo1 --vary flocker.aw=1,2 --plot"]:
            self.assertIn("nowhere/a.png: cannot write", self.flockwork(*line.split(), "nowhere/a.png", status=1).stderr)

    def test_validate_reports_on_every_file(self):
        self.write("bad.xml", '<world>\n<rock size="0"/></world>')
        self.write("odd.xml", '<world>\n\n<flocker followe="true"/></world>')
        done = self.flockwork("validate", "bad.xml", "gone.xml", "odd.xml", "fo1", status=1)
        self.assertRegex(done.stderr, r"bad.xml:2: .*size")
        self.assertIn("gone.xml", done.stderr)
        self.assertRegex(done.stderr, r'odd.xml:3: warning: .*"follow"')
        self.assertEqual(done.stdout.count(": ok"), 2)
        self.flockwork("validate", "odd.xml")
        self.flockwork("validate", "--strict", "odd.xml", status=1)
