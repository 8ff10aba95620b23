"""What confinement costs: compiling, starting a host, and one exchange a step."""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from support import FLOCKWORK, ROOT  # noqa: E402

PLAIN = ROOT / "tests/bench/plain.c"
STEPS, ROUNDS = 20_000, 7


def cpu_seconds(command: list[object], cache: Path | str) -> float:
    """The least of several runs, children included."""
    times = []
    for _ in range(ROUNDS):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(
            list(map(str, command)),
            env={**os.environ, "XDG_CACHE_HOME": str(cache)},
            check=True,
            capture_output=True,
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times)


def sim(steps: int, brain: object, *more: str) -> list[object]:
    return [FLOCKWORK, "sim", "fl1", "--steps", steps, "--brain", brain, *more]


def row(name: str, value: float, unit: str, baseline: float) -> None:
    print(f"  {name:34}{value:9.1f} {unit}  {value / baseline:5.2f} x")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        bare = ["cc", "-O1", "-shared", "-fPIC", "-I", ROOT / "student", PLAIN, "-o", f"{folder}/a.so"]
        baseline = cpu_seconds(bare, folder) * 1e3
        print("CPU time to the end of the first step (no target)")
        row("baseline: cc -O1 -shared alone", baseline, "ms", baseline)
        row("a C file, with no cache", cpu_seconds(sim(1, PLAIN), os.devnull) * 1e3, "ms", baseline)
        row("the same, from the cache", cpu_seconds(sim(1, PLAIN), folder) * 1e3, "ms", baseline)

        def step(*more: str) -> float:
            short, long = (cpu_seconds(sim(n, "reference", *more), folder) for n in (1, 1 + STEPS))
            return (long - short) / STEPS * 1e6

        unconfined = step("--in-process")
        print("CPU time for a step of three flockers (no target)")
        row("baseline: --in-process", unconfined, "us", unconfined)
        row("in a host", step(), "us", unconfined)


if __name__ == "__main__":
    main()
