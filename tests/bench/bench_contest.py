"""The time of `contest` on a messy class, beside the time of grading it; and the staff's order.

    bench_contest.py [ENTRIES [SEEDS]]
"""

import csv
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS / "support"), str(TESTS / "course")]
import messy  # noqa: E402
from support import FLOCKWORK, ROOT  # noqa: E402

STAFF = ["Staff expert", "Staff regular", "Staff novice"]


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(cache: Path, *arguments: object) -> tuple[float, float, str]:
    start, cpu_start = time.perf_counter(), cpu_seconds()
    done = subprocess.run([FLOCKWORK, *map(str, arguments), "--jobs", "2"], stdout=subprocess.PIPE, text=True,
                          check=True, env={**os.environ, "XDG_CACHE_HOME": str(cache)})
    return time.perf_counter() - start, cpu_seconds() - cpu_start, done.stdout.split("\n")[0]


def time_a_class(folder: Path, size: int) -> None:
    export = messy.write_export(folder, messy.make_class(size), "canvas")[0]
    grading, grading_cpu, _ = measure(folder / "cache-1", "class", export, "-o", folder / "grades", "--seed", 1)
    playing, playing_cpu, summary = measure(folder / "cache-2", "contest", export, "-o", folder / "contest")
    again, _, _ = measure(folder / "cache-2", "contest", export, "-o", folder / "contest")
    print(f"grading a class of {size} (baseline): {grading:.1f} s, {grading_cpu:.1f} s of CPU")
    print(f"its contest, two jobs: {playing:.1f} s, {playing_cpu:.1f} s of CPU; {summary}")
    print(f"  against the baseline: {playing / grading:.1f} times the time (target: at most 5), "
          f"{playing_cpu / grading_cpu:.1f} times the CPU")
    print(f"  again, with nothing to play: {again:.1f} s")


def rank_the_staff(folder: Path, assignment: str, seeds: int) -> None:
    entry = folder / "entries/solution/flocker.c"
    entry.parent.mkdir(parents=True)
    entry.write_bytes((ROOT / "grader/assignments" / assignment / "solution/flocker.c").read_bytes())
    ratings: dict[str, list[float]] = {}
    in_order = 0
    for seed in range(1, seeds + 1):
        measure(folder / "cache", "contest", folder / "entries", "-o", folder / "out", "--staff", "--seed", seed,
                "--assignment", assignment)
        with open(folder / "out/standings.csv", encoding="utf-8") as file:
            now = {row["name"]: float(row["rating"]) for row in csv.DictReader(file)}
        in_order += now[STAFF[0]] > now[STAFF[1]] > now[STAFF[2]]
        for name, rating in now.items():
            ratings.setdefault(name, []).append(rating)
    print(f"{assignment}: the staff rank in their order for {in_order} of {seeds} seeds (target: all)")
    for name, each in ratings.items():
        print(f"  {name}: rated {sum(each) / seeds:.1f} ({min(each)} to {max(each)})")


def main() -> None:
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    seeds = int(sys.argv[2]) if len(sys.argv) > 2 else 20
    with tempfile.TemporaryDirectory(prefix="flockwork-bench-") as name:
        if size > 0:
            time_a_class(Path(name, "class"), size)
        for assignment in ["flocking", "hunt"] if seeds > 0 else []:
            rank_the_staff(Path(name, assignment), assignment, seeds)


if __name__ == "__main__":
    main()
