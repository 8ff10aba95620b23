import csv
import subprocess

from support import FLOCKWORK, Case

SWEEP = "sweep flock.xml --vary flocker.aw=0:0.3:0.1 --vary flocker.center=true,false --seeds 2 -n 30".split()


class Sweep(Case):
    def setUp(self):
        super().setUp()
        self.write("flock.xml", '<world seed="7"><flocker count="12"/><light count="3"/></world>')

    def test_each_row_is_what_sim_measures(self):
        rows = list(csv.DictReader(self.flockwork(*SWEEP).stdout.splitlines()))
        self.assertEqual(
            [(row["flocker.aw"], row["flocker.center"], row["seed"]) for row in rows],
            [(a, c, s) for a in ["0", "0.1", "0.2", "0.3"] for c in ["true", "false"] for s in "78"],
        )
        for row in rows[::5]:
            sets = [f"--set={name}={row[name]}" for name in ["flocker.aw", "flocker.center"]]
            done = self.flockwork("sim", "flock.xml", "-n", 30, "--seed", row["seed"], *sets, "--metrics", "-")
            last = list(csv.DictReader(done.stdout.splitlines()))[-1]
            self.assertEqual(last, {name: row[name] for name in last})

    def test_jobs_do_not_matter_even_with_static_variables(self):
        self.write(
            "flocker.c",
            '#include "flocker.h"\nDecision deliberate(Flocker *self, const Percept *p, size_t n)'
            "{ static int calls; return (Decision){.turn = ++calls % 7 * 0.01, .speed = 4}; }",
        )
        self.assertEqual(self.flockwork(*SWEEP, "-j", 1).stdout, self.flockwork(*SWEEP, "-j", 3).stdout)

    def test_shards_through_parallel_merge_to_the_same_files(self):
        self.flockwork(*SWEEP, "-o", "whole")
        recipe = ["parallel", "--will-cite", "-q", FLOCKWORK, *SWEEP, "--shard", "{}/3", "--csv", "{}.csv"]
        subprocess.run([*recipe, ":::", "1", "2", "3"], cwd=self.folder, check=True, stdin=subprocess.DEVNULL)
        resaved = (self.folder / "2.csv").read_text().replace(",", ";").replace("0.", "0,")
        self.write("2.csv", ("sep=;\r\n" + resaved.replace("\n", ";\r\n") + ";;;").encode("utf-16"))
        self.flockwork("sweep", "--merge", "3.csv", "1.csv", "2.csv", "-o", "merged")
        for ending in ["csv", "png"]:
            whole, merged = (self.folder / f"{name}.{ending}" for name in ["whole", "merged"])
            self.assertEqual(whole.read_bytes(), merged.read_bytes())
        self.assertIn("run 2 ", self.flockwork("sweep", "--merge", "1.csv", "3.csv", status=1).stderr)
        self.flockwork(*SWEEP, "-n", 5, "--csv", "other.csv")
        done = self.flockwork("sweep", "--merge", "1.csv", "other.csv", status=1)
        self.assertIn("other.csv:2: this row is from a different sweep", done.stderr)

    def test_bad_ranges(self):
        for vary in ["aw", "flocker.aw=", "flocker.aw=1:2", "flocker.aw=0:1:0", "flocker.aw=1:1:0", "flocker.aw=a:b:c"]:
            self.assertIn("--vary", self.flockwork("sweep", "flock.xml", "--vary", vary, status=2).stderr)
        done = self.flockwork("sweep", "flock.xml", "--vary", "flocker.r=250:260:5", "-o", "out", status=None)
        self.assertIn("260", done.stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["flock.xml"])

    def test_a_crash_names_its_run(self):
        self.write(
            "flocker.c",
            '#include "flocker.h"\n#include <stdlib.h>\nDecision deliberate(Flocker *self, const Percept *p, size_t n)'
            "{ if (self->flocking.alignment_weight == 2) abort(); return (Decision){0}; }",
        )
        done = self.flockwork("sweep", "flock.xml", "--vary", "flocker.aw=0:3:1", "-n", 2, status=1)
        self.assertIn("--set flocker.aw=2 --seed 7", done.stderr)
