#!/usr/bin/env python3
"""Makes window.png and story.gif in this folder, from the built program."""

import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parents[1] / "tests" / folder) for folder in ("support", "view")]
from desktop import Desktop, Window  # noqa: E402
from support import FLOCKWORK  # noqa: E402

# A course world, because the students' bundle has this picture and the demo worlds are answers.
WORLD, FLOCKER, STEP, LAST_STEP = "fl2", 3, 17, 87
FRAME = 4  # what a window manager without a compositor leaves round the window


def screenshot(desktop: Desktop, folder: Path) -> None:
    window = Window(desktop, folder, WORLD, "--step", LAST_STEP, "--select", FLOCKER)
    try:
        window.expect_active()
        window.settle(LAST_STEP)
        window.key(*["shift+Left"] * ((LAST_STEP - STEP) // 10))
        window.settle(STEP)
        window.key("t", "f", "shift+a")
        window.point((0, 0))
        shot = window.screenshot(folder / "shot.png", "GtkApplicationWindow")
    finally:
        window.close()
    subprocess.run(
        ["convert", shot, "-shave", f"{FRAME}x{FRAME}", "+dither", "-colors", "255", "-strip",
         HERE / "window.png"],
        check=True,
    )


def film() -> None:
    subprocess.run(
        [FLOCKWORK, "render", "story", "--brain", "reference", "--from", "66", "--steps", "234",
         "--every", "3", "--size", "520x320", "-o", HERE / "story.gif"],
        check=True,
    )


def main() -> None:
    desktop = Desktop()
    try:
        with tempfile.TemporaryDirectory() as folder:
            screenshot(desktop, Path(folder))
    finally:
        desktop.close()
    film()


if __name__ == "__main__":
    main()
