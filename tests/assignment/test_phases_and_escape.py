"""Two shipped assignments that are graded by goals."""

import csv
import json
import math
import os
import random
import re
import statistics
import subprocess
import zipfile

from homework import Homework, Slip
from support import ROOT, Case

ERROR = 'flocker_setting(self, "noise") * (flocker_random(self) - 0.5)'
PHASES, ESCAPE = ROOT / "grader/assignments/phases", ROOT / "grader/assignments/escape"


class Phases(Homework, Case):
    NAME = "phases"
    SLIPS = [
        Slip("1.0 / boids", "1.0 * boids", "consensus",
             "weight: With one thing to act on, your weight is always 4 times"),
        Slip("1.0 / boids", "1", "consensus", "weight|combining"),
        Slip("(flocker_random(self) - 0.5)", "flocker_random(self)", "deliberate",
             "chance: .* is spread round 11. degrees, and should be spread round 0"),
        Slip("percepts[i].angle + M_PI", "percepts[i].angle", "repulsion", "direction: It points straight at the boid"),
        Slip('inner + flocker_setting(self, "attract")', 'flocker_setting(self, "attract")', "attraction", "when: "),
        Slip("force_weight(repulsion) > 0", "false", "deliberate", "direction: "),
        # Twice the noise really does bring the order down to the edge of its goal.
        Slip(ERROR, "2 * " + ERROR, "deliberate order", "chance: .* varies too much"),
    ]

    def means(self, world, steps, last, *more):
        """The mean polarisation and rotation over the last steps of a run of the solution."""
        self.flockwork("sim", world, "--assignment=phases", "--brain=reference", f"--steps={steps}",
                       "--metrics=run.csv", *more)
        with open(self.folder / "run.csv", encoding="utf-8-sig") as file:
            rows = list(csv.DictReader(file))[-last:]
        return [statistics.fmean(float(row[column]) for row in rows) for column in ["polarisation", "rotation"]]

    def test_order_against_noise_is_that_of_vicseks_equations(self):
        subprocess.run(["cc", "-O2", ROOT / "tests/assignment/vicsek.c", "-lm", "-o", self.folder / "vicsek"],
                       check=True)
        for eta in [1, 2, 3, 4, 5]:
            plain = float(subprocess.check_output([self.folder / "vicsek", str(eta), "3000", "300"]))
            ours, _ = self.means("box", 3000, 2700, f"--set=flocker.noise={math.degrees(eta)}")
            print(f"# noise {eta}: {ours:.3f}, and {plain:.3f} from the equations")
            self.assertAlmostEqual(ours, plain, delta=0.03)

    def test_the_mill_mills_on_eight_seeds_of_ten(self):
        runs = [self.means(PHASES / "solution/mill.xml", 500, 100, f"--seed={seed}") for seed in range(1, 11)]
        print("#", ", ".join(f"{rotation:.2f} and {polarisation:.2f}" for polarisation, rotation in runs))
        self.assertGreaterEqual(sum(rotation > 0.65 and polarisation < 0.35 for polarisation, rotation in runs), 8)

    def test_no_phase_passes_for_another(self):
        for name, other in [("swarm", "mill"), ("mill", "parallel"), ("parallel", "swarm")]:
            self.write(f"work/{name}.xml", (PHASES / f"solution/{other}.xml").read_text())
        done = self.flockwork("grade", "work", "--assignment=phases", "--json", "--no-failures")
        for part in json.loads(done.stdout)["tests"][-3:]:
            self.assertEqual(part["score"], 0)
            self.assertIn("the goal is at least", part["output"])


class Escape(Homework, Case):
    NAME = "escape"
    SLIPS = [
        Slip("self->memory[0] = met_at;", "", "stuck maze", "food_home is 0,"),
        # With no memory, the heading still tells whether it was following a wall.
        Slip("follows = met_at > 0;", "follows = is_blocked(self, rock) || (rock && fabs(self->nest_angle) > 0.35);",
             "stuck maze", "food_home is 0,"),
    ]

    # Any method that works is right, so a change to the solution need not be wrong. The last test has wrong ones.
    test_nine_in_ten_random_changes_lose_points = None

    def test_students_get_neither_a_hidden_world_nor_the_solution(self):
        self.flockwork("release", "--for", "students", "--assignment=escape", "-o", "students.zip")
        with zipfile.ZipFile(self.folder / "students.zip") as bundle:
            everything = b"".join(map(bundle.read, bundle.namelist())).decode(errors="replace")
        worlds = {path: re.findall(r"<rock x.*", path.read_text()) for path in ESCAPE.rglob("*.xml")}
        for path, rows in worlds.items():
            self.assertEqual(all(row in everything for row in rows), "hidden" not in path.parts, path)
        self.assertNotIn("met_at", everything)

    def test_a_memorised_route_passes_only_where_it_was_learnt(self):
        """It knows the places to fly to in `stuck`, as seen from the nest, but not which way it faces at first."""
        failed = self.failures("""#include "flocker.h"
            Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
            {
                static const WeightedForce route[] = {{-300, 0}, {-530, 0}, {-530, -240}, {-90, -240}, {0, 0}};
                double *leg = &self->memory[0], *heading = &self->memory[1];
                *heading = self->memory[2]++ == 0 ? -self->nest_angle : *heading;
                WeightedForce way = force_add(route[(int)*leg],
                                              force_make(self->nest_distance, *heading + self->nest_angle));
                *leg += force_weight(way) < 5 && *leg < 4;
                double turn = remainder(force_angle(way) - *heading, 2 * M_PI);
                *heading += turn;
                return (Decision){.turn = turn, .speed = self->max_speed};
            }""")
        self.assertEqual(set(failed), {"stuck", "maze"})
        self.assertIn("in layouts that you have not seen", failed["stuck"][0])

    def test_methods_that_remember_nothing_lose_points(self):
        """Seeded mixtures of a pull to the nest, a push from rocks, a slide along them, inertia and noise."""
        chance = random.Random(21)
        for _ in range(int(os.environ.get("HOMEWORK_MUTANTS", 1))):
            pull, push, slide, inertia, noise = (chance.uniform(0, 2) for _ in range(5))
            failed = self.failures(f"""#include "flocker.h"
                Decision deliberate(Flocker *self, const Percept *p, size_t count)
                {{
                    WeightedForce sum = force_add(force_make({pull}, self->nest_angle), force_make({inertia}, 0));
                    for (size_t i = 0; i < count; i++) {{
                        double near = p[i].category == OBSTACLE ? 400 / pow(p[i].distance, 2) : 0;
                        sum = force_add(sum, force_make(-{push} * near, p[i].angle));
                        sum = force_add(sum, force_make({slide} * near, p[i].angle - M_PI / 2));
                    }}
                    return (Decision){{.turn = force_angle(sum) + {noise} * (flocker_random(self) - 0.5), .speed = 4}};
                }}""")
            print("#", [output[0][:60] for output in failed.values()])
            self.assertNotEqual(failed, {})
