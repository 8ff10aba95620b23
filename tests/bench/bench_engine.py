"""The speed and the memory of `sim`, beside the baseline's."""

import csv
import math
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from memory import family_memory  # noqa: E402
from support import BUILD, FLOCKWORK, ROOT  # noqa: E402

COUNT, STEPS, ROUNDS = 10_000, 300, 3
HUGE, HUGE_STEPS = 1_000_000, 10
ANT_STEPS = 1000
Run = Callable[[], object]


def side_for(count: int) -> float:
    return math.sqrt(count * 392.7)


def write_flock(folder: Path, count: int) -> Path:
    path = folder / f"flock{count}.xml"
    path.write_text(
        f'<world width="{side_for(count)}" height="{side_for(count)}">'
        f'<flocker count="{count}" sight="50" detection="50" separation="15"/></world>'
    )
    return path


def sim_command(world: Path, steps: int, *more: str, brain: str = "reference") -> list[str]:
    return [str(FLOCKWORK), "sim", str(world), "--steps", str(steps), "--brain", brain, *more]


def output_of(command: list[str], given: str = "") -> str:
    return subprocess.run(command, input=given, text=True, check=True, stdout=subprocess.PIPE).stdout


def best_times(runs: dict[str, Run], rounds: int = 7) -> dict[str, float]:
    """They take turns, so that a change in the machine's load reaches them all."""
    best = dict.fromkeys(runs, math.inf)
    for _ in range(rounds):
        for name, run in runs.items():
            start = time.perf_counter()
            run()
            best[name] = min(best[name], time.perf_counter() - start)
    return best


def on_one_core(command: list[str]) -> list[str]:
    core = Path("/proc/self/status").read_text().split("Cpus_allowed_list:")[1].split()[0]
    return ["taskset", "-c", core.replace(",", "-").split("-")[0], *command]


def baseline_for(world: Path) -> Callable[[int], str]:
    """The baseline from the same start, once it is seen to follow the same rule."""
    rows = list(csv.DictReader(output_of(sim_command(world, 3, "--csv", "-")).splitlines()))
    start = "".join(f"{r['x']} {r['y']} {r['heading']}\n" for r in rows[:COUNT])

    def baseline(steps: int) -> str:
        program = str(BUILD / "tests/bench/baseline")
        return output_of(on_one_core([program, str(COUNT), str(side_for(COUNT)), str(steps)]), start)

    for line, row in zip(baseline(3).splitlines(), rows[-COUNT:], strict=True):
        if math.dist(map(float, line.split()), (float(row["x"]), float(row["y"]))) > 1e-6:
            sys.exit("the baseline and the engine do not follow the same rule")
    return baseline


def measure_speed(world: Path) -> None:
    baseline = baseline_for(world)
    plain = str(ROOT / "tests/bench/plain.c")

    def engine(*more: str, brain: str = "reference", simd: str = "on") -> Callable[[int], str]:
        def run(steps: int) -> str:
            command = ["env", f"FLOCKWORK_SIMD={simd}", *sim_command(world, steps, *more, brain=brain)]
            return output_of(command if "--jobs" in more else on_one_core(command))

        return run

    rows: list[tuple[str, Callable[[int], str], str]] = [
        ("baseline", baseline, "none"),
        ("reference, one core", engine(), "at least 7"),
        ("reference, --jobs 2", engine("--jobs", "2"), "at least 12"),
        ("plain solution, one core", engine(brain=plain), "at least 4.5"),
        ("reference, 128-bit vectors", engine(simd="128"), "none"),
    ]
    engine(brain=plain)(0)  # so that no timed run compiles it
    runs: dict[str, Run] = {
        f"{name} {steps}": partial(run, steps) for name, run, _ in rows for steps in (0, STEPS)
    }
    times = best_times(runs, ROUNDS)
    stepping = {name: times[f"{name} {STEPS}"] - times[f"{name} 0"] for name, _, _ in rows}
    print(f"Agent-steps a second, {COUNT:,} flockers, {STEPS} steps less 0 steps")
    for name, _, target in rows:
        rate, ratio = COUNT * STEPS / stepping[name], stepping["baseline"] / stepping[name]
        print(f"  {name:28}{rate:12,.0f}  {ratio:5.2f} x baseline  (target: {target})")


def peak_memory(command: list[str]) -> int:
    peak = 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, family_memory(process.pid))
            time.sleep(0.02)
    return peak


def step_cost(world: Path, count: int, rounds: int) -> float:
    """Seconds for each agent in each step, leaving out the start and the first step."""
    short, long = (on_one_core(sim_command(world, steps)) for steps in (1, 1 + HUGE_STEPS))
    times = best_times({"short": lambda: output_of(short), "long": lambda: output_of(long)}, rounds)
    return (times["long"] - times["short"]) / count / HUGE_STEPS


def measure_scale(small: Path, huge: Path) -> None:
    small_cost, huge_cost = step_cost(small, COUNT, 15), step_cost(huge, HUGE, 2)
    print(f"Cost for each agent in a step, over {HUGE_STEPS} steps")
    print(f"  {COUNT:<28,}{small_cost * 1e9:9.0f} ns")
    ratio = huge_cost / small_cost
    print(f"  {HUGE:<28,}{huge_cost * 1e9:9.0f} ns  {ratio:5.2f} x  (target: at most 1.2)")
    each = peak_memory(sim_command(huge, 3)) / HUGE
    print(f"  {'memory, all processes':28}{each:9.0f} bytes an agent  (target: at most 500)")


def measure_rocks(folder: Path) -> None:
    world = folder / "rocks.xml"
    world.write_text('<world width="1000" height="800"><rock count="364"/><flocker count="20"/></world>')
    command = on_one_core(sim_command(world, 1000))
    slow = ["env", "FLOCKWORK_SIMD=off", *command]
    times = best_times({"fast": lambda: output_of(command), "slow": lambda: output_of(slow)})
    print("Steps a second, 20 flockers among 364 rocks, unlimited sight")
    print(f"  {'no SIMD':28}{1000 / times['slow']:12,.0f}")
    print(f"  {'as shipped':28}{1000 / times['fast']:12,.0f}  {times['slow'] / times['fast']:5.2f} x")


def cpu_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    output_of(command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def ant_step(folder: Path, scent: str, ants: str) -> float:
    """Seconds of processor time for a step. Without the scent, what the ants lay is ignored."""
    world = folder / "ants.xml"
    world.write_text(
        f'<world width="800" height="800" {scent}><nest x="400" y="400"/>'
        '<light count="10" size="30" portions="100000"/>'
        f'<flocker count="1000" carries="true" sight="40" forwardMax="3" maxTurn="40" {ants}/></world>'
    )
    short, long = (on_one_core(sim_command(world, steps, "--assignment", "ants")) for steps in (1, 1 + ANT_STEPS))
    return (min(cpu_seconds(long) for _ in range(ROUNDS)) - min(cpu_seconds(short) for _ in range(ROUNDS))) / ANT_STEPS


def measure_scent(folder: Path) -> None:
    """Trails crowd ants together, so ants that see each other also pay for many more percepts."""
    print("A step of 1,000 ants, without and with 200 by 200 cells of scent")
    for name, ants, target in [
        ("as in the assignment", 'ignores-boids="true"', "at most 2"),
        ("seeing, on the same paths", 'tracks="false" leaves="false"', "at most 2"),
        ("seeing, crowded on trails", "", "none"),
    ]:
        plain, scented = (ant_step(folder, scent, ants) for scent in ("", 'scent-0="trail" scent-cell="4"'))
        print(f"  {name:28}{plain * 1e6:6.0f} and {scented * 1e6:4.0f} us"
              f"  {scented / plain:5.2f} x  (target: {target})")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small = write_flock(folder, COUNT)
        measure_speed(small)
        measure_scale(small, write_flock(folder, HUGE))
        measure_rocks(folder)
        measure_scent(folder)


if __name__ == "__main__":
    main()
