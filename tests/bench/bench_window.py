"""How soon the real window answers a save and a key, and how fast it plays, under Xvfb."""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
sys.path[:0] = [str(TESTS / "support"), str(TESTS / "window")]
from desktop import PROGRAMS, Desktop, Window  # noqa: E402
from support import BUILD, ROOT, SOLUTION  # noqa: E402

TRIALS = 7
SLOW_BRAIN = """#include "flocker.h"
Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    for (volatile long i = 0; i < 100000000; i++) {}
    return (Decision){.speed = 1};
}
"""


def median_ms(trial: Callable[[int], object]) -> float:
    times = []
    for number in range(1, TRIALS + 1):
        start = time.monotonic()
        trial(number)
        times.append(time.monotonic() - start)
    return 1000 * statistics.median(times)


def report(name: str, figure: float, baseline: str, target: int) -> None:
    verdict = "met" if figure <= target else "MISSED"
    print(f"{name:32}{figure:6.0f} ms  target {target:4} ms  {verdict:6}  {baseline}", flush=True)


def reloading(desktop: Desktop, folder: Path) -> float:
    """Gives the milliseconds from saving the code to new arrows."""
    code, world = folder / "flocker.c", folder / "w.xml"
    solution = SOLUTION.read_text().replace("Decision deliberate(", "static Decision solved(")

    def write_code(number: int) -> None:
        code.write_text(
            f"{solution}\nDecision deliberate(Flocker *f, const Percept *p, size_t n)\n"
            f"{{ Decision d = solved(f, p, n); d.speed = {number}; return d; }}\n"
            f"/* {time.time()} */\n"
        )

    def save_code(number: int) -> None:
        write_code(number)
        window.expect_in("outcome", f"speed {number}.")

    def save_world(number: int) -> None:
        world.write_text(f'<world><flocker x="{number}" debug="true"/></world>')
        window.expect_in("facts", f"at {number}.0")

    write_code(0)
    world.write_text('<world><flocker debug="true"/></world>')
    compiler = ["cc", "-O2", "-shared", "-fPIC", "-I", ROOT / "student", code]
    plain = median_ms(lambda _: subprocess.run(compiler, cwd=folder, check=True))
    window = Window(desktop, folder, world, "--paused")
    try:
        window.settle(0)
        baseline = f"plain cc -O2: {plain:.0f} ms"
        arrows = median_ms(save_code)
        report("save flocker.c to new arrows", arrows, baseline, 1000)
        report("save the world to new picture", median_ms(save_world), "", 1000)
        return arrows
    finally:
        window.close()


def key_ms(desktop: Desktop, folder: Path, activity: str, *options: str) -> float:
    def press(number: int) -> None:
        desktop.do("key", "period" if number % 2 else "slash")
        window.expect("speed", "2×" if number % 2 else "1×")

    window = Window(desktop, folder, "story", *options)
    try:
        window.expect_active()
        window.expect("activity", activity)
        return median_ms(press)
    finally:
        window.close()


def pace(desktop: Desktop, folder: Path, scene: str, wanted: int) -> None:
    def step() -> int:
        return int(window.text("step").split()[1])

    window = Window(desktop, folder, scene, "--brain", "reference")
    try:
        window.expect("step", lambda text: int(text.split()[1]) > 30)
        first, start = step(), time.monotonic()
        time.sleep(3)
        rate = (step() - first) / (time.monotonic() - start)
    finally:
        window.close()
    print(f"{scene + ', playing':32}{rate:6.0f} steps/s; the world asks for {wanted}", flush=True)


def main() -> None:
    if not (BUILD / "tests/window/probe.so").exists() or not all(map(shutil.which, PROGRAMS)):
        print(f"Skipped: this needs the window, and {', '.join(PROGRAMS)}.")
        return
    print(f"Medians of {TRIALS}, including the time that it takes to read the screen.")
    desktop = Desktop()
    try:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            reloading(desktop, folder)
            (folder / "slow.c").write_text(SLOW_BRAIN)
            idle = key_ms(desktop, folder, "paused", "--paused", "--brain", "reference")
            busy = key_ms(desktop, folder, "thinking…", "--brain", "slow.c")
            report("a key while the brain thinks", busy, f"paused: {idle:.0f} ms", 200)
            for scene, wanted in (("nematodes", 30), ("stars", 60), ("fish", 60), ("birds", 60)):
                pace(desktop, folder, scene, wanted)
    finally:
        desktop.close()


if __name__ == "__main__":
    main()
