"""A failure of the machine gives the right grade or none, and is never kept.

FLOCKWORK_MOMENTS multiplies the number of kills and of disk sizes, and FLOCKWORK_SEED changes them."""

import csv
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from support import FLOCKWORK, ROOT, Case

MOMENTS = int(os.environ.get("FLOCKWORK_MOMENTS", 1))
SEED = int(os.environ.get("FLOCKWORK_SEED", 1))
PLAIN = (ROOT / "tests/grader/answers/plain.c").read_text()
HELPERS = ["cc1", "as", "ld", "collect2", "cc", "flockwork-host", "addr2line"]
SIGNALS = [signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGHUP, signal.SIGSEGV]


def starting(function, statements):
    opening = PLAIN.index("{\n", PLAIN.index(f" {function}(")) + 2
    return f"#include <stdlib.h>\n#include <string.h>\n{PLAIN[:opening]}{statements}\n{PLAIN[opening:]}"


# It needs every kind of compile, and addr2line, to earn its 64.
CRASH = starting("following_force", "if (f->follows_light) *(volatile int *)0 = 1;")
LEAK = starting("deliberate", "char *volatile lost = malloc(1 << 18); memset(lost, 1, 1 << 18);")


def children(pid):
    try:
        lists = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    except OSError:
        return []
    return [int(child) for text in lists for child in text.split()]


def family(pid):
    """Each descendant, with its parent."""
    return [pair for child in children(pid) for pair in [(child, pid), *family(child)]]


def name_of(pid):
    try:
        return Path(f"/proc/{pid}/comm").read_text().strip()
    except OSError:
        return ""


def kill_child(pid, parent, how):
    """The handle makes sure that the signal reaches no stranger which has been given the same id."""
    try:
        handle = os.pidfd_open(pid)
    except OSError:
        return False
    try:
        is_ours = pid in children(parent)
        if is_ours:
            signal.pidfd_send_signal(handle, how)
        return is_ours
    except ProcessLookupError:
        return False
    finally:
        os.close(handle)


class Trouble:
    """What is common to the commands. Each says how it is run, and what it concluded."""

    def setUp(self):
        super().setUp()
        self.random = random.Random(SEED)
        self.env = {**os.environ, "FLOCKWORK_CC": "cc"}
        self.hand_in()
        self.right = self.conclusion(self.run_it())
        self.check_right()

    def hand_in(self):
        """The comment is new each time, so nothing of it is in a cache."""
        self.write("work/ann/flocker.c", f"{self.text}/* {os.urandom(8).hex()} */\n")

    def run_it(self, before=(), **options):
        return subprocess.run([*before, FLOCKWORK, *self.command], cwd=self.folder, env=self.env, text=True,
                              stdin=subprocess.DEVNULL, capture_output=True, **options)

    def run_killing(self, name, passed_over, how):
        """Kills the helper of this name that comes after so many others. Says whether there was one."""
        seen, killed = set(), False
        with open(self.folder / "said", "w+") as said:
            process = subprocess.Popen([FLOCKWORK, *self.command], cwd=self.folder, env=self.env,
                                       stdin=subprocess.DEVNULL, stdout=said, stderr=subprocess.DEVNULL)
            while not killed and process.poll() is None:
                for pid, parent in family(process.pid):
                    if not killed and name_of(pid) == name:
                        seen.add(pid)
                        killed = len(seen) > passed_over and kill_child(pid, parent, how)
                time.sleep(0.003)
            process.wait()
            said.seek(0)
            return killed, subprocess.CompletedProcess([], process.returncode, said.read(), "")

    def assert_never_wrong(self, done, what):
        """True if it gave no grade. The next run, on a sound machine, must give the right one."""
        found = self.conclusion(done)
        self.assertIn(found, [self.right, None], f"{what}\n{done.stdout[-600:]}{done.stderr}")
        if found is None:
            self.assertEqual(self.conclusion(self.run_it()), self.right, f"after {what}")
        return found is None

    def kill_helpers(self):
        kills = 0
        for name in self.helpers * MOMENTS:
            self.hand_in()
            most = {"flockwork-host": 12, "addr2line": 1, "flockwork": 1}.get(name, 3) if self.text == CRASH else 1
            moment = name, self.random.randrange(most), self.random.choice(SIGNALS)
            killed, done = self.run_killing(*moment)
            kills += killed
            self.assert_never_wrong(done, moment)
        print(f"# {kills} kills", file=sys.stderr)
        self.assertGreater(kills, 0)

    def fill_disk(self):
        small = self.folder / "small"
        small.mkdir()

        def on_disk_of(kilobytes):
            script = f'mount -t tmpfs -o size={kilobytes}k none "$0" && TMPDIR="$0" exec "$@"'
            return ["unshare", "--map-root-user", "--mount", "sh", "-c", script, small]

        if not shutil.which("unshare") or subprocess.run([*on_disk_of(64), "true"], capture_output=True).returncode:
            self.skipTest("this machine does not let a test make a disk of its own")
        failures = 0
        for least, most in self.disks * MOMENTS:
            self.hand_in()
            kilobytes = self.random.randrange(least, most, 4)
            failures += self.assert_never_wrong(self.run_it(on_disk_of(kilobytes)), f"{kilobytes} KB")
        self.assertGreater(failures, 0)


class Grade(Trouble, Case):
    command = ["grade", "work/ann", "--json", "--no-failures"]
    text = CRASH
    helpers = HELPERS
    disks = [(16, 64), (64, 128), (128, 256)]

    def conclusion(self, done):
        return [each["score"] for each in json.loads(done.stdout)["tests"]] if done.returncode == 0 else None

    def check_right(self):
        self.assertEqual(sum(self.right), 64)

    def test_kills_and_full_disks(self):
        self.kill_helpers()
        self.fill_disk()

    def test_the_machines_own_limits_and_a_slow_machine(self):
        for limit, most in (resource.RLIMIT_FSIZE, 24 << 10), (resource.RLIMIT_DATA, 12 << 20):
            self.hand_in()
            done = self.run_it(preexec_fn=lambda: resource.setrlimit(limit, (most, most)))
            self.assert_never_wrong(done, (limit, most))
        library = self.folder / "slow.so"
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_name("slow_clock.c")], check=True)
        self.env.update(LD_PRELOAD=str(library), SLOWNESS="10", ASAN_OPTIONS="verify_asan_link_order=0")
        for self.text, score in (CRASH, 64), (LEAK, 76):
            self.hand_in()
            self.assertEqual(sum(self.conclusion(self.run_it())), score)


class Class(Trouble, Case):
    command = ["class", "work", "-o", "out", "-j", "1"]
    text = PLAIN
    helpers = ["ld", "flockwork-host", "flockwork"]
    disks = [(64, 96), (96, 160)]

    def conclusion(self, done):
        if done.returncode != 0 and not (self.folder / "out/grades.csv").exists():
            return None
        with open(self.folder / "out/grades.csv", encoding="utf-8-sig") as table:
            row = next(csv.DictReader(table))
        self.assertTrue(done.returncode != 0 or row["status"] != "grader failed")
        return None if row["status"] == "grader failed" else row["total"]

    def check_right(self):
        self.assertEqual(float(self.right), 76)

    def test_kills_and_full_disks(self):
        self.kill_helpers()
        self.fill_disk()


class Contest(Trouble, Case):
    command = ["contest", "work", "-o", "out", "-j", "1", "--matches", "1"]
    text = PLAIN
    helpers = ["ld", "flockwork-host", "flockwork"]
    disks = [(64, 96)]

    def hand_in(self):
        super().hand_in()
        self.write("work/bob/flocker.c", PLAIN.replace("self->max_speed", "1"))

    def conclusion(self, done):
        return (self.folder / "out/standings.csv").read_text() if done.returncode == 0 else None

    def check_right(self):
        self.assertNotIn("compile", self.right)
        self.assertIn("ann", self.right)

    def test_kills_and_full_disks(self):
        self.kill_helpers()
        self.fill_disk()
