"""The cost of one grade: right and wrong answers beside compiling them, and the worst that code can do.

With the argument `answers`, it stops before the code that misbehaves. FLOCKWORK_RELEASED names the program of the last
release, to time a right answer beside.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from support import FLOCKWORK, ROOT  # noqa: E402

RUNS = 9
RATIO, SLIPS_RATIO, SECONDS, MEGABYTES = 6, 12, 20, 256
PLAIN = ROOT / "tests/grader/answers/plain.c"
HEADERS = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
SPIN = "for (volatile long i = 0; i < {}; i++) {{}}"
MACROS = "#define M0\n" + "".join(f"#define M{i + 1} M{i} M{i} M{i} M{i}\n" for i in range(14))

SLIPS = {"f->clearance": "140", "seen[i].angle + M_PI": "-seen[i].angle", "1 / band": "1",
         "f->separation < d && ": "", "f->follow_weight": "120", "total = {1, 0}": "total = {2, 0}"}

# What goes at the start of each of the five forces.
MISBEHAVIOUR = {
    "loops for ever": "for (volatile int i = 0; i < 1;) {}",
    "is slow in every call": SPIN.format(20_000_000),
    "is nearly too slow": SPIN.format(150_000),
    "naps in every call": "usleep(900000);",
    "crashes": "*(volatile int *)0 = 1;",
    "crashes now and then": "static int calls; if (++calls > 30) *(volatile int *)0 = 1;",
    "eats memory": "for (int i = 0; i < 400; i++) { volatile char *m = malloc(1 << 20);"
                   " for (int j = 0; j < 1 << 20; j += 4096) m[j] = 1; }",
    "floods": 'for (int i = 0; i < 1000000; i++) printf("flood %d\\n", i);',
    "stalls the compiler": f"\n{MACROS}M14\n",
}


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float


def resident_megabytes(process: int) -> float:
    """Of a process and all its descendants."""
    try:
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        children = [int(child) for task in Path(f"/proc/{process}/task").iterdir()
                    for child in (task / "children").read_text().split()]
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20 + sum(map(resident_megabytes, children))


def run(command: list[str], folder: Path, watch_memory: bool = False) -> Cost:
    """With no cache but the folder's own `.cache`, so that a grade includes compiling."""
    with tempfile.TemporaryDirectory() as cache:
        if (folder / ".cache").exists():
            shutil.copytree(folder / ".cache", cache, dirs_exist_ok=True)
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL,
                                   env={**os.environ, "XDG_CACHE_HOME": cache})
        peak = 0.0
        while True:
            ended, status, usage = os.wait4(process.pid, os.WNOHANG if watch_memory else 0)
            if ended:
                break
            peak = max(peak, resident_megabytes(process.pid))
            time.sleep(0.01)
        seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{' '.join(command)} failed")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, max(peak, usage.ru_maxrss / 1024))


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def measure_right(name: str, source: Path, options: list[str], folder: Path,
                  target: int = RATIO) -> None:
    compiler = ["cc", "-O1", "-shared", "-fPIC", f"-I{ROOT / 'student'}", str(source), "-o", "a.so"]
    pairs = [(run(compiler, folder), run([str(FLOCKWORK), "grade", *options], folder))
             for _ in range(RUNS)]
    compiling, grading = (statistics.median(cost.seconds for cost in side) for side in zip(*pairs))
    cpu_ratio = statistics.median(grade.cpu_seconds / cc.cpu_seconds for cc, grade in pairs)
    print(f"{name:34}{grading * 1000:8.0f}{compiling * 1000:8.0f}{grading / compiling:8.1f}"
          f"{cpu_ratio:8.1f}" + (f"{target:8}  {verdict(grading / compiling < target)}" if target else ""),
          flush=True)


def measure_beside_release(released: str, folder: Path) -> None:
    pairs = [(run([released, "grade"], folder), run([str(FLOCKWORK), "grade"], folder)) for _ in range(RUNS)]
    before, now = (statistics.median(cost.seconds for cost in side) for side in zip(*pairs))
    print(f"{'the same, beside the release':34}{now * 1000:8.0f}{before * 1000:8.0f}{now / before:8.2f}"
          f"{'':8}{1:8}  {verdict(now <= before)}", flush=True)


def measure_wrong(name: str, folder: Path) -> None:
    cost = run([str(FLOCKWORK), "grade", "--html", "page.html"], folder, watch_memory=True)
    met = cost.seconds < SECONDS and cost.megabytes < MEGABYTES
    print(f"{name:34}{cost.seconds:8.1f}{cost.cpu_seconds:8.1f}{cost.megabytes:8.0f}"
          f"  {verdict(met)}", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shutil.copytree(ROOT / "tests/grader/worlds", folder, dirs_exist_ok=True)
        shutil.copy(PLAIN, folder / "flocker.c")
        print(f"An answer with three worlds, beside cc -O1 -shared. Medians of {RUNS} runs.")
        print(f"{'':34}{'ms':>8}{'cc ms':>8}{'ratio':>8}{'in CPU':>8}{'target':>8}")
        measure_right("a plain answer", PLAIN, [], folder)
        if "FLOCKWORK_RELEASED" in os.environ:
            measure_beside_release(os.environ["FLOCKWORK_RELEASED"], folder)
        for title, count, target in (("three slips", 3, SLIPS_RATIO), ("slips in all six parts", len(SLIPS), 0)):
            wrong = PLAIN.read_text()
            for old, new in list(SLIPS.items())[:count]:
                wrong = wrong.replace(old, new)
            (folder / "flocker.c").write_text(wrong)
            measure_right(title, PLAIN, ["--no-failures"], folder, target)
        shutil.copy(PLAIN, folder / "flocker.c")
        measure_right("a seed's first grade, with its key", PLAIN, ["--seed", "1"], folder, target=0)
        subprocess.run([FLOCKWORK, "grade", ROOT / "student", "--seed", "1", "--no-failures"], check=True,
                       stdout=subprocess.DEVNULL, env={**os.environ, "XDG_CACHE_HOME": str(folder / ".cache")})
        measure_right("its later grades", PLAIN, ["--seed", "1"], folder)
        shutil.rmtree(folder / ".cache")
        if sys.argv[1:] == ["answers"]:
            return

        print(f"\nCode that misbehaves, with --html. Targets: {SECONDS} s, and {MEGABYTES} MB in all"
              " processes together.")
        print(f"{'':34}{'s':>8}{'CPU s':>8}{'MB':>8}")
        for what, statements in MISBEHAVIOUR.items():
            source = PLAIN.read_text().replace("*seen, size_t count)\n{",
                                               f"*seen, size_t count)\n{{ {statements}")
            (folder / "flocker.c").write_text(HEADERS + source)
            measure_wrong(what, folder)
        shutil.copy(PLAIN, folder / "flocker.c")
        for count in (2_400, 500_000, 2_000_000):
            for world in ("split", "stuck", "story"):
                (folder / f"{world}.xml").write_text(
                    f'<world><flocker count="{count - 2}"/><rock/><light x="9"/></world>')
            measure_wrong(f"has worlds of {count:,} agents", folder)


if __name__ == "__main__":
    main()
