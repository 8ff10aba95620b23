"""The assignment `ants`: its grading, and what its trails are worth."""

import csv
import io

from homework import Homework, Slip
from support import Case


class Ants(Homework, Case):
    NAME = "ants"
    SLIPS = [
        Slip("2 * flocker_random(self) - 1", "flocker_random(self)", "wander colony", "^chance:"),
        Slip("closest != NULL && !self->carrying", "closest != NULL", "food colony", "^when: It acts"),
        Slip("(right - left)", "(left - right)", "trail colony", "^direction: .*opposite"),
        Slip("    if (self->carrying) {\n        decision", "    {\n        decision", "deliberate colony", "scent"),
    ]

    def sim(self, *more, **options):
        return self.flockwork("sim", "meadow", "--assignment=ants", "--brain=reference", *more, **options).stdout

    def test_scent_at_least_doubles_the_food_that_comes_home(self):
        table = self.flockwork("sweep", "meadow", "--assignment=ants", "--brain=reference", "--steps=1500",
                               "--vary=flocker.dose=0,2", "--seeds=5", "--csv=-").stdout
        food = {"0": [], "2": []}
        for row in csv.DictReader(io.StringIO(table)):
            food[row["flocker.dose"]].append(int(row["food_home"]))
        self.assertEqual([len(each) for each in food.values()], [5, 5])
        print("#", food)
        self.assertGreater(min(food["0"]), 0)
        self.assertGreaterEqual(min(food["2"]), 2 * max(food["0"]), food)

    def test_a_colony_is_the_same_at_every_width_and_with_any_jobs(self):
        for blind in ("true", "false"):
            states = {self.sim("--steps=250", f"--jobs={jobs}", "--set=flocker.count=150",
                               f"--set=flocker.ignores-boids={blind}", env={"FLOCKWORK_SIMD": simd})
                      for jobs, simd in [(1, "on"), (2, "256"), (5, "128"), (3, "off")]}
            self.assertEqual(len(states), 1, states)
