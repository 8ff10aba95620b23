import csv
import math
import resource
import signal
import subprocess
import time
import xml.etree.ElementTree as xml

from support import FLOCKWORK, RECORDINGS, ROOT, Case

FLOCK = """<world width="900" height="700">
  <flocker count="1500" sight="50" detection="50" separation="15"/>
  <rock count="30"/><light count="30"/><model-predator count="2"/>
</world>"""


class Sim(Case):
    def table(self, *arguments):
        return list(csv.DictReader(self.flockwork("sim", *arguments, "-").stdout.splitlines()))

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def test_csv_starts_at_step_0(self):
        self.assertEqual(
            self.flockwork("sim", "fo1", "--steps", 1, "--csv", "-").stdout,
            "step,id,kind,x,y,heading,speed\n"
            "0,1,flocker,100,250,0,0\n0,2,rock,300,250,0,0\n"
            "1,1,flocker,104,250,0,4\n1,2,rock,300,250,0,0\n",
        )

    def test_the_recordings_through_the_command(self):
        if not RECORDINGS.is_dir():
            self.skipTest("the recordings are not here")
        logs = sorted(RECORDINGS.glob("*/*o.xml"))
        self.assertEqual(len(logs), 12)
        for log in logs:
            states = xml.parse(log).findall("{*}state")
            expected = [(state.get("step"), agent) for state in states for agent in state]
            name = log.stem[:-1]
            start = log.with_stem(name) if log.parent.name == "mixed" else name
            rows = self.table(start, "--steps", len(states) - 1, "--brain", "reference-course", "--csv")
            self.assertEqual([(r["step"], r["id"]) for r in rows], [(s, a.get("id")) for s, a in expected])
            for row, (_, agent) in zip(rows, expected):
                off = math.hypot(*(float(row[axis]) - float(agent.get(axis)) for axis in "xy"))
                self.assertLess(off, 1e-6, (name, row))

    def test_a_log_plays_back_the_same(self):
        for world in ["fl2", "ff1", "fish", "stars"]:
            rows = self.table(world, "--steps", 140, "--log", "run.xml", "--csv")
            self.assertEqual(self.table("run.xml", "--csv"), rows, world)

    def test_options_that_cannot_steer_a_recording_are_pointed_out(self):
        self.flockwork("sim", "fl1", "--steps", 3, "--log", "run.xml")
        self.assertEqual(self.flockwork("sim", "run.xml").stderr, "")
        self.assertIn("--rerun", self.flockwork("sim", "run.xml", "--set", "flocker.aw=0").stderr)
        self.assertIn("--steps", self.flockwork("sim", "run.xml", "--rerun", status=2).stderr)

    def test_metrics(self):
        rows = self.table("ff1", "--steps", 245, "--brain", "reference-course", "--metrics")
        self.assertEqual(list(rows[0]), "step population polarisation groups nearest lights_eaten rotation".split())
        self.assertEqual([rows[0]["lights_eaten"], rows[-1]["lights_eaten"]], ["0", "2"])

    def test_the_same_state_whatever_the_jobs_or_instruction_set(self):
        self.write("flock.xml", FLOCK)
        for brain in ["reference", ROOT / "tests/bench/plain.c"]:
            command = ["sim", "flock.xml", "--steps", 40, "--brain", brain]
            summaries = {
                self.flockwork(*command, "--jobs", jobs, env={"FLOCKWORK_SIMD": simd}).stdout
                for jobs, simd in [(1, "on"), (2, "on"), (5, "on"), (1, "off"), (3, "off")]
            }
            self.assertEqual(len(summaries), 1, summaries)
            self.assertNotIn(self.flockwork(*command, "--seed", 2).stdout, summaries)

    def test_an_input_is_never_an_output(self):
        world = self.write("mine.xml", "<world><runner/></world>")
        (self.folder / "link.xml").symlink_to(world)
        for name in ["mine.xml", "./mine.xml", "link.xml"]:
            self.flockwork("sim", "mine.xml", "--steps", 1, "--log", name, status=1)
        self.assertEqual(world.read_text(), "<world><runner/></world>")

    def test_logfile_replaces_only_a_log(self):
        self.write("notes.txt", "mine")
        for name in ["notes.txt", "run.xml", "run.xml"]:
            self.write("world.xml", f'<world logfile="{name}"><runner/></world>')
            done = self.flockwork("sim", "world.xml", "--steps", 2)
            self.assertEqual(name in done.stderr, name == "notes.txt")
        self.assertEqual((self.folder / "notes.txt").read_text(), "mine")
        self.assertEqual(len(self.table("run.xml", "--csv")), 3)

    def test_a_full_disk_keeps_the_earlier_file(self):
        def limit_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        self.write("world.xml", "<world><runner/></world>")
        earlier = self.write("run.xml", "earlier")
        done = self.flockwork("sim", "world.xml", "-n", 999, "--log", earlier, status=1, preexec_fn=limit_files)
        self.assertIn("run.xml: cannot write", done.stderr)
        self.assertEqual(earlier.read_text(), "earlier")
        self.assertEqual(self.names(), ["run.xml", "world.xml"])
        done = self.flockwork("sim", "fo1", "-n", 1, "--csv", "/dev/full", status=1)
        self.assertIn("No space left", done.stderr)

    def endless(self, *arguments):
        command = [FLOCKWORK, "sim", "fl1", "--steps", "2000000000", "--log", "run.xml", *arguments]
        process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def test_a_closed_pipe_keeps_the_earlier_file(self):
        earlier = self.write("run.xml", "earlier")
        process = self.endless("--csv", "-")
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual((process.wait(), process.stderr.read()), (1, b""))
        self.assertEqual((earlier.read_text(), self.names()), ("earlier", ["run.xml"]))

    def test_ctrl_c_keeps_the_earlier_file(self):
        earlier = self.write("run.xml", "earlier")
        process = self.endless()
        while len(self.names()) < 2 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(), 1)
        self.assertEqual((earlier.read_text(), self.names()), ("earlier", ["run.xml"]))
