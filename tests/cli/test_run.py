"""The set-up in ./run, on a machine made of stand-in programs."""

import shutil
import subprocess

from support import ROOT, Case

REAL = "bash cat chmod dirname env grep mkdir realpath rm true uname".split()


class Run(Case):
    def setUp(self):
        super().setUp()
        self.bin = self.folder / "bin"
        self.program("project/run", (ROOT / "run").read_text())
        self.program("project/build/src/cli/flockwork", '#!/bin/sh\necho "flockwork $*"\n')
        for name in ["cc", "ninja", "pkg-config"]:
            self.stand_in(name, "true")
        for name in REAL:
            (self.bin / name).symlink_to(shutil.which(name))

    def program(self, name, text):
        self.write(name, text).chmod(0o755)

    def stand_in(self, name, body):
        self.program(f"bin/{name}", f"#!/bin/sh\n{body}\n")

    def run_script(self, *arguments):
        command = [self.folder / "project/run", *arguments]
        return subprocess.run(command, env={"PATH": str(self.bin)}, capture_output=True, text=True)

    def test_without_apt_it_names_what_is_missing(self):
        done = self.run_script("--version")
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        self.assertRegex(done.stderr, r"Please install .*: meson\n")

    def test_an_ordinary_user_installs_through_sudo_once(self):
        log, meson = self.folder / "log", self.bin / "meson"
        self.stand_in("id", "echo 1000")
        self.stand_in("sudo", f'echo "$*" >>{log}; exec "$@"')
        self.stand_in("apt-get", f"echo noise; echo '#!/bin/sh' >{meson}; chmod +x {meson}")
        for _ in range(2):
            self.assertEqual(self.run_script("sim", "a b").stdout, "flockwork sim a b\n")
        self.assertEqual(log.read_text().count("install -y --no-install-recommends meson\n"), 1)

    def test_without_a_display_it_draws_and_grades(self):
        self.stand_in("meson", "true")
        done = self.run_script()
        self.assertRegex(done.stdout, r"render story .*story.png\nflockwork grade --self-check")
        self.assertIn("no display", done.stderr)
