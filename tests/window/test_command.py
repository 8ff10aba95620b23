"""What `flockwork view` says before any window opens."""

from support import BUILD, Case

NO_DISPLAY = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "GDK_BACKEND": ""}


class Command(Case):
    def refused(self, *arguments, status=1):
        return self.flockwork("view", *arguments, status=status, env=NO_DISPLAY).stderr

    def test_a_bad_world_is_named_with_its_line(self):
        self.write("bad.xml", '<world>\n<flocker size="big"/>\n</world>')
        self.assertIn("bad.xml:2:", self.refused("fo1", "bad.xml"))

    def test_missing_files(self):
        self.assertIn("absent.xml", self.refused("absent.xml"))
        self.assertIn("absent.c", self.refused("fo1", "--brain", "absent.c"))
        self.assertIn("absent.c", self.refused("fo1", "--versus", "absent.c"))

    def test_wrong_usage(self):
        for option in ("--theme=blue", "--step=-1", "--history=0"):
            self.assertIn(option.split("=")[0], self.refused("fo1", option, status=2))

    def test_no_display_points_to_render(self):
        built = (BUILD / "src/window/flockwork-view").exists()
        message = self.refused("fo1")
        self.assertIn("no display" if built else "built without its window", message)
        self.assertIn("flockwork render", message)
