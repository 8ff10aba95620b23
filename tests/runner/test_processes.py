"""Brains as seen from outside flockwork: its streams, its children and its surroundings."""

import os
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support import FLOCKWORK, SOLUTION, Case

SPIN = "for (volatile long i = 0; i < 20000000000; i++) {}"


def brain(body, top=""):
    return (
        f'#include "flocker.h"\n#include <stdio.h>\n{top}\n'
        "Decision deliberate(Flocker *self, const Percept *percepts, size_t count)\n"
        f"{{\n    Decision d = {{0}};\n    {body}\n    return d;\n}}\n"
    )


def fields_of(process):
    """The name and the fields after it, or None once it has ended."""
    try:
        name, rest = Path(f"/proc/{process}/stat").read_text().split("(", 1)[1].rsplit(")", 1)
    except (OSError, IndexError):
        return None
    return None if rest.split()[0] in "ZX" else (name, rest.split())


def descendants(ancestor):
    everyone = {int(path.name): fields_of(path.name) for path in Path("/proc").glob("[0-9]*")}
    found = {ancestor: ""}
    for _ in range(3):
        found |= {pid: f[0] for pid, f in everyone.items() if f and int(f[1][1]) in found}
    return {pid: name for pid, name in found.items() if pid != ancestor}


def eventually(find):
    for _ in range(3000):
        if found := find():
            return found
        time.sleep(0.02)
    raise AssertionError("it never happened")


class Streams(Case):
    def test_printing_never_reaches_standard_output(self):
        self.write("flocker.c", brain('printf("fake,%zu\\n", count);'))
        for flags in [], ["--in-process"]:
            done = self.flockwork("sim", "fo1", "--steps", 2, "--csv", "-", *flags)
            self.assertNotIn("fake", done.stdout)
            self.assertEqual(len(done.stdout.splitlines()), 7)
            self.assertEqual(done.stderr.count("fake,1\n"), 2)

    def test_a_crash_names_line_step_and_flocker(self):
        self.write("flocker.c", brain("if (self->memory[0]++ > 1) d.turn = percepts[count].angle;"))
        done = self.flockwork("sim", "fo1", "--steps", 9, status=1)
        self.assertRegex(done.stderr, r"flocker\.c:7: in \S*fo1\S*, step 2, flocker \d: .* crashed")

    def test_closed_standard_input(self):
        command = 'exec "$0" sim fo1 --steps 2 --brain "$1" <&-'
        done = subprocess.run(["sh", "-c", command, FLOCKWORK, SOLUTION], capture_output=True)
        self.assertEqual(done.returncode, 0, done.stderr)


class Surroundings(Case):
    def rows(self, *flags, **environment):
        return self.flockwork("sim", "fl2", "--steps", 40, "--csv", "-", *flags, env=environment).stdout

    def test_every_way_of_running_the_solution_agrees(self):
        expected = self.rows("--brain", "reference")
        self.assertEqual(self.rows("--brain", SOLUTION), expected)
        self.assertEqual(self.rows("--brain", SOLUTION, "--in-process"), expected)
        self.assertEqual(self.rows("--brain", SOLUTION, FLOCKWORK_WITHOUT="seccomp,landlock"), expected)

    @unittest.skipUnless(shutil.which("clang"), "needs clang")
    def test_clang(self):
        expected = self.rows("--brain", "reference")
        self.assertEqual(self.rows("--brain", SOLUTION, FLOCKWORK_CC="clang"), expected)
        secret = self.write("elsewhere/secret.txt", "")
        self.write("flocker.c", brain("", f'__asm__(".incbin \\"{secret}\\"");'))
        settings = {"FLOCKWORK_CC": "clang", "FLOCKWORK_WITHOUT": "landlock"}
        done = self.flockwork("sim", "fo1", "--steps", 1, env=settings, status=1)
        self.assertIn("may read only", done.stderr)
        self.write("flocker.c", brain("double a[1] = {0}; d.turn = a[count];"))
        done = self.flockwork("sim", "fo1", "--steps", 1, env=settings, status=1)
        self.assertRegex(done.stderr, r"flocker\.c:7: .*array")

    def test_the_references_need_no_compiler(self):
        self.assertEqual(self.rows(PATH="/nowhere"), self.rows("--brain", SOLUTION))

    def test_no_cache_to_write_in_and_nothing_left_behind(self):
        temporary = self.folder / "odd: name"
        temporary.mkdir()
        cache = self.write("a-file", "") / "cache"
        rows = self.rows("--brain", SOLUTION, XDG_CACHE_HOME=str(cache), TMPDIR=str(temporary))
        self.assertEqual(rows, self.rows("--brain", "reference"))
        self.assertEqual(list(temporary.iterdir()), [])

    @unittest.skipUnless(shutil.which("gdb"), "needs gdb")
    def test_gdb_stops_in_deliberate(self):
        self.write("flocker.c", brain("d.turn = 0.125;"))
        script = ["set breakpoint pending on", "break flocker.c:8", "run", "print d.turn", "continue"]
        done = subprocess.run(
            ["gdb", "-nx", "-batch", *(f"-ex={line}" for line in script), "--args"]
            + [FLOCKWORK, "sim", "fo1", "--steps", "1", "--in-process"],
            cwd=self.folder,
            env={**os.environ, "ASAN_OPTIONS": "detect_leaks=0", "DEBUGINFOD_URLS": ""},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if "ptrace" in done.stderr:
            self.skipTest("this machine does not allow debugging")
        self.assertRegex(done.stdout, r"8\s+return d;\n\$1 = 0.125")


class Children(Case):
    def start(self, text, child_name):
        """A running flockwork, and its descendants once there is one of this name."""
        self.write("flocker.c", text)
        process = subprocess.Popen(
            [FLOCKWORK, "sim", "fo1", "--steps", "1"],
            cwd=self.folder,
            env={**os.environ, "TMPDIR": str(self.folder)},
            stdin=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)

        def busy_family():
            family = descendants(process.pid)
            busy = (fields_of(pid) for pid, name in family.items() if name.startswith(child_name))
            return family if any(f and int(f[1][11]) >= 5 for f in busy) else None

        return process, eventually(busy_family)

    def assert_dies_with_us(self, text, child_name):
        process, family = self.start(text, child_name)
        for pid in family:  # so that they cannot end by finishing
            os.kill(pid, signal.SIGSTOP)
        process.kill()
        try:
            eventually(lambda: not any(map(fields_of, family)))
        except AssertionError:
            for pid in filter(fields_of, family):
                os.kill(pid, signal.SIGKILL)
            raise

    def test_the_host_dies_with_us(self):
        self.assert_dies_with_us(brain(SPIN), "flockwork-host")

    def test_the_compiler_dies_with_us(self):
        slow = "#define A(x) x x x x x x x x x x"
        body = "volatile double v = 1; A(A(A(A(v = force_make(v, v).fx;))))"
        self.assert_dies_with_us(brain(body, slow), ("cc1", "cc", "clang"))

    def test_a_host_killed_from_outside_is_not_the_students_fault(self):
        process, family = self.start(brain(SPIN), "flockwork-host")
        os.kill(*family, signal.SIGKILL)
        self.assertIn("killed from outside", process.stderr.read())

    def test_time_without_a_processor_does_not_count(self):
        process, family = self.start(brain(SPIN), "flockwork-host")
        os.kill(*family, signal.SIGSTOP)
        time.sleep(2.5)
        self.assertIsNone(process.poll())
        os.kill(*family, signal.SIGCONT)
        self.assertIn("limit of 2 s of processor time", process.stderr.read())
