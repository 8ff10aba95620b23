"""The page in Chromium, with no GPU: its download, an edit beside the window's, and its pace."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import bench_window


def verdict(met: bool) -> str:
    return "met" if met else "MISSED"


def window_edit_ms() -> float:
    desktop = bench_window.Desktop()
    try:
        with tempfile.TemporaryDirectory() as folder:
            return bench_window.reloading(desktop, Path(folder))
    finally:
        desktop.close()


def main() -> None:
    programs = ("node", "npm", "chromium", *bench_window.PROGRAMS)
    if not all(map(shutil.which, programs)) or not (bench_window.BUILD / "tests/window/probe.so").exists():
        print(f"Skipped: this needs the window, and {', '.join(programs)}.")
        return
    print("The window:")
    window = window_edit_ms()
    script = Path(__file__).with_name("page.mjs")
    page = json.loads(subprocess.run(["node", script], check=True, stdout=subprocess.PIPE).stdout)
    print("The page, at 1280 x 720:")
    for name, size in ("workbench", page["firstBytes"] / 1e6), ("lecture", page["lectureBytes"] / 1e6):
        print(f"{'first picture, ' + name:32}{size:6.2f} MB  target 2  {verdict(size < 2)}")
    print(f"{'the compiler':32}{page['compilerBytes'] / 1e6:6.1f} MB")
    print(f"{'opening to first compile':32}{page['firstCompile']:6.0f} ms")
    for name, time in page["edits"].items():
        ratio = time / window
        print(f"{'edit to arrows, ' + name:32}{time:6.0f} ms  {ratio:.1f} times the window's, target 3  {verdict(ratio <= 3)}")
    ratio = page["trace"] / page["compile"]
    print(f"{'opening a trace':32}{page['trace']:6.0f} ms  {ratio:.1f} times a compile, target 2  {verdict(ratio <= 2)}")
    print(f"{'Check':32}{page['check']:6.0f} ms")
    for name, (rate, offered) in page["paces"].items():
        target = f"  target 60  {verdict(round(rate) >= 59)}" if name.startswith("1,000") else ""
        print(f"{name:32}{rate:6.1f} frames/s, of the browser's {offered:.1f}{target}")
    steps = page["steps"]
    share = steps["page"] / steps["native"]
    print(f"{'1,000 that all see each other':32}{steps['page']:6.1f} steps/s, {share:.2f} of one native core's "
          f"{steps['native']:.1f}, target 0.6  {verdict(share >= 0.6)}")


if __name__ == "__main__":
    main()
