import re

from support import Case


class Generate(Case):
    def agents(self, *arguments):
        return self.flockwork("generate", *arguments).stdout.split("-->")[1]

    def test_a_seed_names_one_world(self):
        for style in ["field", "forest", "maze", "hunt"]:
            first = self.agents("--style", style, "--seed", 1)
            self.assertEqual(first, self.agents("--style", style, "--seed", 1))
            self.assertNotEqual(first, self.agents("--style", style, "--seed", 2))

    def test_with_no_seed_it_picks_one_and_says_which(self):
        world = self.flockwork("generate").stdout
        seed = re.search(r"seed (\d+)", world)[1]
        self.assertEqual(world, self.flockwork("generate", "--seed", seed).stdout)

    def test_its_worlds_load_and_run(self):
        for style in ["Open field", "forest", "MAZE", "hunt"]:
            done = self.flockwork("generate", "--style", style, "--size", "400", "-o", "w.xml")
            self.assertEqual(done.stdout, "")
            self.assertNotIn("warning", self.flockwork("validate", "w.xml").stderr)
            self.flockwork("sim", "w.xml", "--steps", 20)

    def test_size_and_counts(self):
        world = self.agents("--size=640x480", "--flockers=7", "--rocks=0", "--predators=3")
        self.assertIn('width="640" height="480"', world)
        counts = [world.count(name) for name in ["<flocker ", "<rock ", "-predator "]]
        self.assertEqual(counts, [7, 0, 3])

    def test_wrong_usage(self):
        for option, words in [
            ("--style=jungle", "field, forest, maze or hunt"),
            ("--size=", "800x600"),
            ("--size=3x4x5", "800x600"),
            ("--size=50x500", "width must be from 100"),
            ("--rocks=-1", "--rocks needs a whole number"),
            ("--rocks=99999", "from 0 to 2500"),
            ("--seed=1.5", "--seed needs a whole number"),
        ]:
            done = self.flockwork("generate", option, status=2)
            self.assertIn(words, done.stderr)
            self.assertEqual(done.stdout, "")

    def test_no_room_leaves_the_old_file(self):
        old = self.write("w.xml", "old")
        for style in ["forest", "maze"]:
            arguments = ["--style", style, "--size=100", "--rocks=2000", "-o", old]
            self.assertIn("no room", self.flockwork("generate", *arguments, status=1).stderr)
        self.assertEqual(old.read_text(), "old")
