"""Counts the single cases in meson's log of a test run: tally.py testlog.json."""

import json
import sys
from pathlib import Path

passed = failed = skipped = 0
for entry in map(json.loads, Path(sys.argv[1]).read_text().splitlines()):
    lines = entry.get("stdout", "").splitlines()
    oks = [line for line in lines if line.startswith("ok ")]
    skips = sum("# SKIP" in line for line in oks)
    passed += len(oks) - skips
    skipped += skips
    # A program that crashed or ran out of time has failed, though it never said so.
    broke = entry["result"] not in ("OK", "SKIP")
    failed += max(sum(line.startswith("not ok") for line in lines), broke)

print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
sys.exit(1 if failed or not passed else 0)
