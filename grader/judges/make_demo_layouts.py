#!/usr/bin/env python3
"""Prints demo_layouts.inc: where the agents of each demo world stand, for the copy rule.

After changing a world in worlds/demo:
    grader/judges/make_demo_layouts.py build/src/cli/flockwork > grader/judges/demo_layouts.inc
"""

import csv
import subprocess
import sys
from pathlib import Path

DEMOS = Path(__file__).resolve().parents[2] / "worlds/demo"


def marks(flockwork: str, world: Path) -> list[str]:
    command = [flockwork, "sim", str(world), "--steps", "0", "--brain", "reference", "--csv", "-"]
    table = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return [
        "{KIND_%s, %.0f, %.0f, 0},"
        % (row["kind"].upper().replace("-", "_"), float(row["x"]), float(row["y"]))
        for row in csv.DictReader(table.splitlines())
    ]


def main(flockwork: str) -> None:
    print("/* Made by make_demo_layouts.py. */")
    worlds = sorted(DEMOS.glob("*.xml"))
    for world in worlds:
        print(f"static const Mark {world.stem}_marks[] = {{")
        cells = sorted(marks(flockwork, world))
        for first in range(0, len(cells), 3):
            print("    " + " ".join(cells[first : first + 3]))
        print("};")
    print("static const Layout demo_layouts[] = {")
    for world in worlds:
        array = f"{world.stem}_marks"
        print(f'    {{{{"{world.stem}", NULL, false}}, false, {array}, G_N_ELEMENTS({array})}},')
    print("};")


if __name__ == "__main__":
    main(sys.argv[1])
