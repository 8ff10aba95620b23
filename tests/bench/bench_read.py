"""Reading is linear: a world or a log ten times as large costs at most eleven times as much."""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
from support import FLOCKWORK  # noqa: E402

SMALL, LARGE, ROUNDS, TARGET = 100_000, 1_000_000, 5, 11


def place(rng: random.Random) -> str:
    return " ".join(f'{name}="{rng.uniform(0, 360):.3f}"' for name in ("x", "y", "heading"))


def write_world(path: Path, agents: int) -> None:
    rng = random.Random(1)
    with path.open("w") as file:
        file.write("<world>\n")
        file.writelines(f"  <flocker {place(rng)}/>\n" for _ in range(agents))
        file.write("</world>\n")


def write_log(path: Path, updates: int) -> None:
    rng = random.Random(1)
    with path.open("w") as file:
        file.write('<world runnable="false">\n')
        for step in range(updates // 1000):
            tag = "update" if step else "flocker"
            file.write(f'  <state step="{step}">\n')
            file.writelines(f'    <{tag} id="{i}" {place(rng)}/>\n' for i in range(1000))
            file.write("  </state>\n")
        file.write("</world>\n")


def cost(path: Path) -> tuple[float, float]:
    """Processor seconds and peak megabytes of `flockwork validate`."""
    process = subprocess.Popen([FLOCKWORK, "validate", path], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"could not read {path}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def compare(what: str, write: Callable[[Path, int], None], folder: Path) -> None:
    paths = [folder / "small.xml", folder / "large.xml"]
    write(paths[0], SMALL)
    write(paths[1], LARGE)
    rounds = [[cost(path) for path in paths] for _ in range(ROUNDS)]
    for index, (measure, unit) in enumerate((("time", "s"), ("memory", "MB"))):
        small, large = (min(each[size][index] for each in rounds) for size in (0, 1))
        print(
            f"{what}, {measure}: {large:.3g} {unit} for {LARGE:,}, {small:.3g} {unit} for "
            f"{SMALL:,}: {large / small:.1f} times (target: at most {TARGET})"
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        compare("agents in a world", write_world, Path(folder))
        compare("updates in a log", write_log, Path(folder))


if __name__ == "__main__":
    main()
