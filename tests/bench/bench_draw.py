"""Frames a second at 1280 x 720, stepping and drawing in turn, beside plain Cairo triangles."""

import math
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from support import BUILD  # noqa: E402

COUNT, FRAMES = 10_000, 120


def measure(name: str, world: str, target: int, skip: int = 300, *sets: str) -> None:
    """Each figure is the median over the frames."""
    command = [str(BUILD / "tests/bench/frames"), world, str(skip), str(FRAMES), *sets]
    output = subprocess.run(command, text=True, check=True, stdout=subprocess.PIPE).stdout
    rows = [[float(word) for word in line.split()] for line in output.splitlines()]
    step, _, draw, moving, triangles = map(statistics.median, zip(*rows))
    rate = 1000 / statistics.median(row[0] + row[1] for row in rows)
    print(
        f"{name:18}{step:7.1f}{draw:7.1f}{moving:8.1f}{triangles:11.1f}{rate:10.0f}{target:8}"
        f"  {'met' if rate >= target else 'MISSED'}",
        flush=True,
    )


def main() -> None:
    print("Milliseconds a frame. Drawing is in CPU time: with the camera still, with it moving,")
    print("and for the baseline, one Cairo triangle for each agent. Frames/s is by the clock.")
    print(f"{'':18}{'step':>7}{'draw':>7}{'moving':>8}{'baseline':>11}{'frames/s':>10}{'target':>8}")
    with tempfile.TemporaryDirectory() as folder:
        side = math.sqrt(COUNT * 392.7)
        flock = Path(folder) / "flock.xml"
        flock.write_text(
            f'<world width="{side}" height="{side}">'
            f'<flocker count="{COUNT}" sight="50" detection="50" separation="15"/></world>'
        )
        measure(f"{COUNT:,} flockers", str(flock), 60, 0)
    measure("story", "story", 60, 100)
    measure("nematodes", "nematodes", 30)
    measure("dish", "dish", 30)
    measure("stars", "stars", 60)
    measure("fish", "fish", 60)
    for shape in ("wings", "lines", "ball"):
        measure(f"birds ({shape})", "birds", 60, 300, f"bird.shape={shape}")


if __name__ == "__main__":
    main()
