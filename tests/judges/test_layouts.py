import subprocess
import sys

from support import FLOCKWORK, ROOT, Case


class Layouts(Case):
    def test_the_stored_layouts_are_those_of_the_demo_worlds(self):
        script = ROOT / "grader/judges/make_demo_layouts.py"
        made = subprocess.run(
            [sys.executable, script, FLOCKWORK], check=True, capture_output=True, text=True
        )
        stored = (ROOT / "grader/judges/demo_layouts.inc").read_text()
        self.assertTrue(made.stdout == stored, f"a demo world has changed; see {script}")
