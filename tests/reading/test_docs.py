"""What the docs command prints works in the programs that it is for."""

import re
import shutil
import subprocess

from support import ROOT, Case

REGENERATE = (
    "sed -i '/^## Reference/,$d' docs/students/worlds.md && ./run docs attributes >> docs/students/worlds.md"
)
NAMESPACE = 'xmlns="http://perceptualscience.rutgers.edu/flocking"'


class Docs(Case):
    def tool(self, name, *arguments):
        if not shutil.which(name):
            self.skipTest(f"no {name}")
        return subprocess.run([name, *arguments], cwd=self.folder, capture_output=True, text=True)

    def commands(self):
        overview = self.flockwork("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        return [line.split()[0] for line in overview.splitlines()]

    def options(self, command):
        listed = self.flockwork(command, "--help").stdout.split("Examples:")[0]
        return re.findall(r"^  (?:-\w, )?(--[\w-]+)", listed, re.M)

    def test_the_page_holds_the_present_reference(self):
        page = (ROOT / "docs/students/worlds.md").read_text()
        reference = self.flockwork("docs", "attributes").stdout
        self.assertTrue(page.endswith(reference), f"docs/students/worlds.md is out of date: {REGENERATE}")

    def test_the_page_has_only_sound_worlds(self):
        worlds = re.findall(r"```xml\n(.*?)```", (ROOT / "docs/students/worlds.md").read_text(), re.S)
        self.assertGreater(len(worlds), 1)
        for world in worlds:
            self.flockwork("validate", "--strict", self.write("w.xml", world))

    def test_the_xsd_takes_our_worlds_and_logs_and_no_mistakes(self):
        self.flockwork("docs", "xsd", "-o", "world.xsd")
        self.flockwork("sim", "stars", "--steps", 100, "--log", "log.xml")
        files = [self.folder / "log.xml"]
        for path in sorted(ROOT.glob("worlds/*/*.xml")):
            text = path.read_text()
            text = text if NAMESPACE in text else text.replace("<world", f"<world {NAMESPACE}", 1)
            files.append(self.write(path.name, text))
        done = self.tool("xmllint", "--noout", "--schema", "world.xsd", *files)
        self.assertEqual(done.returncode, 0, done.stderr)
        for mistake in ('<flocker followe="true"/>', '<rock ow="1"/>', '<rock r="300"/>', "<cat/>"):
            self.write("w.xml", f"<world {NAMESPACE}>{mistake}</world>")
            done = self.tool("xmllint", "--noout", "--schema", "world.xsd", "w.xml")
            self.assertIn("fails to validate", done.stderr)

    def test_the_man_page_has_every_option(self):
        page = self.flockwork("docs", "man").stdout.replace("\\-", "-")
        for command in self.commands():
            section = page.split(f".SS flockwork {command} ")[1].split("\n.S")[0]
            for option in self.options(command):
                self.assertIn(option, section + "--help")

    def test_the_man_page_is_sound_roff(self):
        self.flockwork("docs", "man", "-o", "flockwork.1")
        done = self.tool("groff", "-man", "-Tutf8", "-ww", "-z", "flockwork.1")
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def complete(self, *words):
        script = (
            'source ./completion; COMP_WORDS=(flockwork "$@"); COMP_CWORD=$#; _flockwork; '
            'printf "%s\\n" "${COMPREPLY[@]}"'
        )
        return self.tool("bash", "-c", script, "bash", *words).stdout.splitlines()

    def test_completion(self):
        self.flockwork("docs", "bash", "-o", "completion")
        self.write("flock (1).xml", "")
        self.assertEqual(self.complete("val"), ["validate"])
        self.assertEqual(self.complete("sim", "fl"), ["fl1", "fl2", "flock (1).xml"])
        self.assertEqual(self.complete("sim", "--log", "fl"), ["flock (1).xml"])
        self.assertEqual(self.complete("sim", "--set", "flocker.cw"), ["flocker.cw="])
        self.assertEqual(self.complete("sim", "--brain", "=", "reference-"), ["reference-course"])
        self.assertEqual(self.complete("docs", "x"), ["xsd"])
        for command in self.commands():
            self.assertCountEqual(self.complete(command, "--"), self.options(command))

    def test_an_unknown_topic(self):
        self.assertIn("choose attributes", self.flockwork("docs", "html", status=2).stderr)
