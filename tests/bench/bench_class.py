"""The time and the memory of `class` on 500 messy students, beside its time on 50."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS / "support"), str(TESTS / "course")]
import messy  # noqa: E402
from memory import family_memory  # noqa: E402
from support import FLOCKWORK  # noqa: E402


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    summary: str


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(folder: Path, students: list[messy.Student], layout: str) -> Cost:
    command = [str(FLOCKWORK), "class", *messy.write_export(folder, students, layout),
               "-o", str(folder / "out"), "--jobs", "2", "--seed", "1", "--drop-options"]
    start, cpu_start, peak = time.perf_counter(), children_cpu_seconds(), 0.0
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True,
                          env={**os.environ, "XDG_CACHE_HOME": str(folder / "cache")}) as run:
        while run.poll() is None:
            peak = max(peak, family_memory(run.pid) / 2**20)
            time.sleep(0.1)
        output = run.communicate()[0]
    cost = Cost(time.perf_counter() - start, children_cpu_seconds() - cpu_start, peak, output.split("\n")[0])
    wrong = messy.wrong_grades(students, folder / "out", layout)
    if run.returncode != 0 or wrong:
        sys.exit("\n".join([f"{layout}: the grades are not the expected ones", *wrong]))
    return cost


def main() -> None:
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    with tempfile.TemporaryDirectory(prefix="flockwork-bench-") as name:
        small = measure(Path(name, "small"), messy.make_class(size // 10), "canvas")
        students = messy.make_class(size)
        large = measure(Path(name, "large"), students, "canvas")
        print(f"class of {size // 10} (baseline): {small.seconds:.1f} s, {small.cpu_seconds:.1f} s of CPU, "
              f"{small.megabytes:.0f} MB")
        print(f"class of {size}, two jobs: {large.seconds:.1f} s (target: under 240), "
              f"{large.cpu_seconds:.1f} s of CPU")
        print(f"  memory of all its processes, sampled: {large.megabytes:.0f} MB (target: under 500)")
        print(f"  against the baseline: {large.seconds / small.seconds:.1f} times the time, "
              f"{large.cpu_seconds / small.cpu_seconds:.1f} times the CPU (target: at most 11)")
        for layout in ["moodle", "gradescope", "plain"]:
            again = measure(Path(name, "large"), students, layout)
            print(f"  again, into the same folder: {again.seconds:.1f} s for {again.summary}")
        print("  every grade was the expected one, in all four layouts")


if __name__ == "__main__":
    main()
