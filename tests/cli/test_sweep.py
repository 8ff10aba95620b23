import csv
import io
import subprocess

from support import FLOCKWORK, SOLUTION, Case

SWEEP = "sweep flock.xml --vary flocker.aw=0:0.3:0.1 --vary flocker.center=true,false --seeds 2 -n 30".split()


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def each_cell(rows, change):
    return [[change(cell) for cell in row] for row in rows]


def each_number(rows, form):
    return each_cell(rows, lambda cell: cell if cell.isalpha() else form.format(float(cell)))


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
        self.flockwork("sweep", "--merge", "3.csv", "1.csv", "2.csv", "-o", "merged")
        for ending in ["csv", "png"]:
            whole, merged = (self.folder / f"{name}.{ending}" for name in ["whole", "merged"])
            self.assertEqual(whole.read_bytes(), merged.read_bytes())
        self.assertIn("run 2 ", self.flockwork("sweep", "--merge", "1.csv", "3.csv", status=1).stderr)

    def shards(self):
        """Writes 1.csv, and returns the whole sweep's text and the second shard's rows."""
        self.flockwork(*SWEEP, "--shard", "1/2", "--csv", "1.csv")
        second = self.flockwork(*SWEEP, "--shard", "2/2").stdout
        return self.flockwork(*SWEEP).stdout, list(csv.reader(second.splitlines()))

    def merge(self, second, status=0):
        self.write("2.csv", second)
        return self.flockwork("sweep", "--merge", "2.csv", "1.csv", status=status)

    def test_a_shard_that_a_spreadsheet_saved_merges_to_the_same_bytes(self):
        whole, rows = self.shards()
        header, *runs = rows
        german = each_cell(runs, lambda c: {"true": "WAHR", "false": "FALSCH"}.get(c, c.replace(".", ",")))
        forms = {
            "Excel's ten digits": saved([header, *each_number(runs, "{:.10G}")]),
            "nine places": saved([header, *each_number(runs, "{:.9f}")]),
            "scientific": saved([header, *each_number(runs, "{:.9E}")]),
            "grouped digits": saved([header, *each_cell(each_number(runs, "{:_.10g}"), lambda c: c.replace("_", " "))]),
            "capitals": saved(each_cell(rows, lambda cell: cell.upper().replace("_", " "))),
            "columns reversed": saved(row[::-1] for row in rows),
            "rows reversed": saved([header, *runs[::-1]]),
            "an index and a margin": saved(["", i or "", *row] for i, row in enumerate(rows)),
            "German": ("sep=;\r\n" + saved([header, *german], delimiter=";") + ";;;").encode("utf-16"),
            "decimal commas in quotes": saved([header, *german], quoting=csv.QUOTE_ALL),
            "tabs and a title": saved([["Sweep, part 2; Monday"], [], *rows], delimiter="\t"),
            "joined by cat": saved(rows) + (self.folder / "1.csv").read_text(),
        }
        for form, text in forms.items():
            with self.subTest(form):
                done = self.merge(text)
                self.assertEqual((done.stdout, done.stderr), (whole, ""))

    def test_added_columns_and_rows_are_left_out_with_a_warning(self):
        whole, (header, *runs) = self.shards()
        done = self.merge(saved([["notes", *header], *(['a "b",\nc', *run] for run in runs), ["mean", "", 3]]))
        self.assertEqual(done.stdout, whole)
        self.assertIn('2.csv:1: warning: the column "notes"', done.stderr)
        self.assertIn('2.csv:18: warning: the row that starts with "mean"', done.stderr)

    def test_a_damaged_shard_is_refused(self):
        _, rows = self.shards()
        header, *runs = rows
        nearest = header.index("nearest")
        swapped = [{"seed": "step", "step": "seed"}.get(name, name) for name in header]
        for text, message in [
            (saved([header, *each_number(runs, "{:.2f}")]), "2.csv:2: this row's figures were rounded"),
            (saved([swapped, *runs]), "2.csv:2: this row's figures were rounded or changed"),
            (saved(rows)[:-4], "2.csv:9: this row's figures were rounded or changed"),
            (saved([header, runs[0][:nearest]]), "2.csv:2: this row has no nearest"),
            (saved(row[:nearest] + row[nearest + 1 :] for row in rows), "2.csv:1: the column nearest is missing"),
            (saved([*row, row[nearest]] for row in rows), "2.csv:1: two columns are called nearest"),
            (saved(runs), "2.csv:1: this has no header"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.merge(text, status=1).stderr)

    def test_shards_of_different_sweeps_are_refused(self):
        self.flockwork(*SWEEP, "--shard", "1/2", "--csv", "1.csv")
        brain = self.write("mine.c", SOLUTION.read_text().replace("1.0 / neighbors", "1"))
        for other in [["-n", 5], ["--seed", 8], ["--set", "flocker.cw=1"], ["--brain", brain]]:
            second = self.flockwork(*SWEEP, "--shard", "2/2", *other).stdout
            self.assertIn("1.csv:2: this row is from a different sweep than 2.csv:2", self.merge(second, 1).stderr)

    def test_merging_keeps_its_inputs(self):
        self.flockwork(*SWEEP, "--csv", "1.csv")
        self.assertIn("this is an input", self.flockwork("sweep", "--merge", "1.csv", "-o", "1", status=1).stderr)

    def values(self, vary, column):
        done = self.flockwork("sweep", "-", "-n", 0, "--vary", vary, input=(self.folder / "flock.xml").read_text())
        return [row[column] for row in csv.DictReader(done.stdout.splitlines())]

    def test_values_as_people_type_them(self):
        self.assertEqual(self.values("Flocker.MAXTURN=1.50,+2,1e1", "flocker.maxTurn"), ["1.5", "2", "10"])
        self.assertEqual(self.values("flocker.aw=\u22120,5:0,5:0,5", "flocker.aw"), ["-0.5", "0", "0.5"])
        self.assertEqual(self.values("flocker.align=Yes,off", "flocker.align"), ["true", "false"])
        self.assertEqual(self.values("world.seed=3:5:1", "seed"), ["3", "4", "5"])

    def test_the_output_names_the_plots_format(self):
        self.flockwork(*SWEEP, "-o", "out.svg")
        (self.folder / "in").mkdir()
        self.flockwork(*SWEEP, "-o", "in/")
        self.flockwork(*SWEEP, "--csv", "never.csv", "--plot", "nowhere/out.png", status=1)
        names = sorted(path.name for path in self.folder.rglob("*.*"))
        self.assertEqual(names, ["flock.xml", "out.csv", "out.svg", "sweep.csv", "sweep.png"])

    def test_bad_ranges(self):
        for vary in ["aw", "flocker.aw=", "flocker.aw=1:2", "flocker.aw=0:1:0", "flocker.aw=1:1:0", "flocker.aw=a:b:c"]:
            self.assertIn("--vary", self.flockwork("sweep", "flock.xml", "--vary", vary, status=2).stderr)
        done = self.flockwork("sweep", "flock.xml", "--vary", "flocker.sight=0:1,000:100", status=2)
        self.assertIn('"1,000" could mean two things', done.stderr)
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
