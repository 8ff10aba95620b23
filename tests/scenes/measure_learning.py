#!/usr/bin/env python3
"""Measures whether the stars learn, against a control without inheritance."""

import argparse
import csv
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from support import FLOCKWORK  # noqa: E402

TRAITS = ["trait_crowded_push", "trait_lonely_pull", "trait_lonely_reach"]


@dataclass
class Outcome:
    stable: float  # the percentage of star-steps, over the last quarter of the run
    fewest: int
    most: int
    traits: list[float]  # the means at the last step


def run(seed: int, steps: int, inherit: bool) -> Outcome:
    command = [str(FLOCKWORK), "sim", "stars", "--steps", str(steps), "--seed", str(seed)]
    command += ["--set", f"star.inherit={str(inherit).lower()}", "--metrics", "-"]
    done = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    rows = list(csv.DictReader(done.stdout.splitlines()))
    late = rows[-max(steps // 4, 1) :]
    populations = [int(row["population"]) for row in rows]
    star_steps = sum(populations[-len(late) :])
    stable = 100 * sum(int(row["stable"]) for row in late) / max(star_steps, 1)
    traits = [float(rows[-1][name]) for name in TRAITS]
    return Outcome(stable, min(populations), max(populations), traits)


def summary(name: str, outcomes: list[Outcome]) -> str:
    shares = [outcome.stable for outcome in outcomes]
    means = [statistics.mean(each) for each in zip(*(outcome.traits for outcome in outcomes))]
    return (
        f"{name}: stable {statistics.mean(shares):.1f}% (sd {statistics.stdev(shares):.1f}), "
        f"population {min(o.fewest for o in outcomes)} to {max(o.most for o in outcomes)}, "
        "traits " + ", ".join(f"{mean:.1f}" for mean in means)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=12, help="how many seeds, from 1")
    parser.add_argument("--steps", type=int, default=20000)
    options = parser.parse_args()
    if options.seeds < 2:
        parser.error("a spread needs at least 2 seeds")

    heirs: list[Outcome] = []
    controls: list[Outcome] = []
    print("seed  inherited  control")
    for seed in range(1, options.seeds + 1):
        heirs.append(run(seed, options.steps, True))
        controls.append(run(seed, options.steps, False))
        print(f"{seed:4}  {heirs[-1].stable:8.1f}%  {controls[-1].stable:6.1f}%", flush=True)
    gains = [heir.stable - control.stable for heir, control in zip(heirs, controls)]
    print(summary("inherited", heirs))
    print(summary("control", controls))
    print(
        f"gain: {statistics.mean(gains):.1f} points "
        f"(standard error {statistics.stdev(gains) / len(gains) ** 0.5:.1f}), "
        f"ahead on {sum(gain > 0 for gain in gains)} of {len(gains)} seeds"
    )


if __name__ == "__main__":
    main()
