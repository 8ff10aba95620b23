"""A clone is built once, installed in each of the three ways, and deleted."""

import json
import shutil
import unittest
import zipfile
from pathlib import Path

from shipping import (as_ordinary_user, broken_links, open_desktop, open_folder, plain_environment, run,
                      run_closing_windows, write_answer)
from support import ROOT

shared = open_folder()
TOP = Path(shared.name)


def setUpModule():
    unittest.addModuleCleanup(shared.cleanup)
    if not (ROOT / ".git").exists():
        raise unittest.SkipTest("this is not a git checkout")
    env = plain_environment(TOP)
    (TOP / ".gitconfig").write_text("[safe]\ndirectory = *\n")
    clone = TOP / "the clone"
    run("git", "clone", "--quiet", ROOT.as_uri(), clone, env=env)
    run(clone / "run", "install", cwd="/", env=env)
    run("meson", "install", "-C", clone / "build", env={**env, "DESTDIR": str(TOP / "staged")})
    if shutil.which("dpkg-shlibdeps"):
        run(clone / "run", "deb", cwd=TOP, env=env)
        run("dpkg-deb", "--extract", *TOP.glob("*.deb"), TOP / "deb")
    shutil.rmtree(clone)


class AnInstall:
    prefix: Path

    @classmethod
    def setUpClass(cls):
        """The folders with the solutions go to the user who runs these tests, as if they had installed it."""
        cls.secret = [cls.prefix / "share/flockwork", *cls.prefix.glob("lib*/**/flockwork")]
        as_ordinary_user(*cls.secret)

    def setUp(self):
        folder = open_folder()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)
        env = {"HOME": str(self.home), "PATH": f"{self.prefix}/bin:/usr/bin:/bin"}
        self.options = {"cwd": self.home, "env": env, **as_ordinary_user(self.home)}

    def flockwork(self, *arguments):
        return run("flockwork", *arguments, **self.options).stdout

    def test_no_other_user_can_read_the_solutions(self):
        self.assertEqual([folder.stat().st_mode & 0o777 for folder in self.secret], [0o700, 0o700])

    def test_it_simulates_and_draws(self):
        self.assertIn("step 20:", self.flockwork("sim", "story", "--steps", 20))
        self.flockwork("render", "fish", "--steps", 2, "-o", "fish.png")
        self.assertEqual((self.home / "fish.png").read_bytes()[:4], b"\x89PNG")

    def test_it_views(self):
        desktop = open_desktop()
        if desktop is None:
            self.skipTest("no window, or no Xvfb")
        self.addCleanup(desktop.close)
        _, (title,) = run_closing_windows(desktop, "flockwork", "view", "fl2", **self.options)
        self.assertIn("fl2", title)

    def test_it_starts_a_student_and_grades_a_class(self):
        self.flockwork("start", "class/ann")
        self.assertIn("Total: 0/100", self.flockwork("grade", "class/ann"))
        write_answer(self.home / "class/ann")
        self.assertEqual(json.loads(self.flockwork("grade", "class/ann", "--json", "--seed", 5))["score"], 100)
        self.flockwork("class", "class", "-o", "results")
        self.assertRegex((self.home / "results/grades.csv").read_text(), "ann.*,100,")

    def test_it_releases(self):
        for target, name in [("students", "flocking/src/window/resources.xml"), ("gradescope", "setup.sh")]:
            self.flockwork("release", "--for", target, "-o", "made.zip")
            with zipfile.ZipFile(self.home / "made.zip") as made:
                self.assertIn(name, made.namelist())

    def test_its_files_are_where_other_programs_look(self):
        for pattern in ["man/man1/flockwork.1*", "bash-completion/completions/flockwork*",
                        "applications/org.flockwork.Flockwork.desktop", "icons/hicolor/scalable/apps/flockwork.svg"]:
            (path,) = (self.prefix / "share").glob(pattern)
            self.assertEqual(path.stat().st_mode & 0o777, 0o644, path)
        manual = self.prefix / "share/flockwork"
        self.assertTrue((manual / "world.xsd").is_file())
        self.assertEqual(list(broken_links([manual / "README.md", *manual.glob("docs/**/*.md")])), [])


class Clone(AnInstall, unittest.TestCase):
    prefix = TOP / ".local"


class MesonInstall(AnInstall, unittest.TestCase):
    prefix = TOP / "staged/usr/local"


@unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "no dpkg-dev")
class Deb(AnInstall, unittest.TestCase):
    prefix = TOP / "deb/usr"

    def test_it_depends_on_the_compiler_and_the_libraries(self):
        (package,) = TOP.glob("flockwork_*.deb")
        needs = [need.split()[0] for need in run("dpkg-deb", "--field", package, "Depends").stdout.split(",")]
        for name in ["gcc", "libc6-dev", "binutils", "libseccomp2", "libxml2", "libcairo2", "libgtk-3-0"]:
            self.assertTrue(any(need.startswith(name) for need in needs), name)
        owners = {line.split()[1] for line in run("dpkg-deb", "--contents", package).stdout.splitlines()}
        self.assertEqual(owners, {"root/root"})
