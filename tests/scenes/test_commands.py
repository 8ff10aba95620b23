"""The scenes from the command line."""

import csv
import math
import subprocess
import sys

from support import ROOT, Case

SCENES = sorted(path.stem for path in (ROOT / "worlds/scenes").glob("*.xml"))


class Scenes(Case):
    def table(self, *arguments):
        return list(csv.DictReader(self.flockwork("sim", *arguments, "-").stdout.splitlines()))

    def test_every_scene_is_valid_and_renders(self):
        self.assertLessEqual({"nematodes", "stars", "fish", "birds", "dish"}, set(SCENES))
        for scene in SCENES:
            with self.subTest(scene):
                done = self.flockwork("validate", scene)
                self.assertNotIn("warning", done.stdout + done.stderr)
                self.flockwork("render", scene, "--steps", 20, "-o", "scene.png")
                self.assertEqual((self.folder / "scene.png").read_bytes()[1:4], b"PNG")

    def test_each_seed_gives_its_own_run(self):
        for scene in SCENES:
            with self.subTest(scene):
                runs = [self.table(scene, "--steps", 5, "--seed", n, "--csv") for n in (1, 1, 2)]
                self.assertEqual(runs[0], runs[1])
                self.assertNotEqual(runs[0], runs[2])

    def test_columns_follow_the_options(self):
        def extra(world):
            return list(self.table(world, "--steps", 0, "--csv")[0])[7:]

        self.assertEqual(extra("fo1"), [])
        self.assertEqual(extra("fish"), ["z", "pitch"])
        self.assertEqual(extra("stars"), ["health", "crowding", "fed", "generation"])

    def test_the_three_states_add_up_to_the_population(self):
        for row in self.table("stars", "--steps", 200, "--metrics"):
            states = [int(row[name]) for name in ("underpopulated", "stable", "overpopulated")]
            self.assertEqual(sum(states), int(row["population"]))
        self.assertNotEqual(float(row["trait_crowded_push"]), 1)

    def test_a_brain_that_ignores_food_starves_in_the_dish(self):
        brain = self.write(
            "idle.c",
            '#include "flocker.h"\n'
            "Decision deliberate(Flocker *self, const Percept *percepts, size_t count)\n"
            "{ (void)self; (void)percepts; (void)count; return (Decision){0}; }\n",
        )
        idle = self.table("dish", "--steps", 900, "--brain", brain, "--metrics")[-1]
        solved = self.table("dish", "--steps", 900, "--brain", "reference", "--metrics")[-1]
        self.assertEqual(int(idle["population"]), 0)
        self.assertGreater(int(solved["population"]), 20)

    def test_set_puts_a_course_world_in_a_windy_dish(self):
        sets = ["--set", "world.boundary=dish", "--set", "world.wind=2"]
        rows = self.table("fl1", "--steps", 300, *sets, "--csv")
        furthest = max(math.hypot(float(row["x"]) - 250, float(row["y"]) - 250) for row in rows)
        self.assertAlmostEqual(furthest, 250, places=3)

    def test_the_measure_of_learning_runs(self):
        script = ROOT / "tests/scenes/measure_learning.py"
        command = [sys.executable, script, "--seeds", "2", "--steps", "100"]
        self.assertRegex(subprocess.check_output(command, text=True), r"gain: .* of 2 seeds")
