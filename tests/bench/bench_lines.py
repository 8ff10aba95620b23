"""How often the report names the line of a slip that was written with no sight of the search.

slips.json has the slips, and the lines that count as right, which are model-labelled. Those that
cost nothing are passed over, until 40 are counted.
"""

import json
import subprocess
import tempfile
from pathlib import Path

from support import FLOCKWORK, ROOT

WANTED = 40


def named_lines(slip: dict, folder: str) -> list[int] | None:
    """The first three that the whole report names. None if the slip costs nothing, or does not compile."""
    source = (ROOT / slip["file"]).read_text()
    assert source.count(slip["old"]) == 1, slip["name"]
    Path(folder, "flocker.c").write_text(source.replace(slip["old"], slip["new"]))
    command = [FLOCKWORK, "grade", "flocker.c", "--assignment", slip["assignment"], "--json", "--no-failures"]
    grade = json.loads(subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout)
    worlds = {path.stem for path in (ROOT / "grader/assignments" / slip["assignment"]).glob("starter/*.xml")}
    faulty = [part for part in grade["tests"] if part["score"] < part["max_score"] and part["name"] not in worlds]
    if not faulty or grade["extra_data"]["code"] == "does-not-compile":
        return None
    lines = [line["line"] for part in faulty for finding in part["extra_data"]["findings"] for line in finding["lines"]]
    return list(dict.fromkeys(lines))[:3]


def main() -> None:
    found = []
    with tempfile.TemporaryDirectory() as folder:
        for slip in json.loads(Path(__file__).with_name("slips.json").read_text()):
            if len(found) == WANTED:
                break
            lines = named_lines(slip, folder)
            if lines is None:
                print(f"Passed over: {slip['assignment']}, {slip['name']}")
                continue
            found.append(not set(lines).isdisjoint(slip["lines"]))
            if not found[-1]:
                print(f"Missed: {slip['assignment']}, {slip['name']}: {lines} for {slip['lines']}")
    print(f"{sum(found)} of {len(found)} have their line among the first three (target: 9 in 10)")


if __name__ == "__main__":
    main()
