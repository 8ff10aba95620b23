"""A lecturer at work: scenes, playlists, presenting and exports."""

import shutil
import subprocess

from desktop import wait_for
from window_case import WindowCase, brain

LONER = '<world time="10"><flocker x="100" y="100" debug="true"/></world>'


def pixels(path):
    command = ["convert", path, "-alpha", "off", "-depth", "8", "rgb:-"]
    return subprocess.run(command, capture_output=True, check=True).stdout


class Pictures(WindowCase):
    def canvas(self, window):
        return pixels(window.screenshot(self.folder / "canvas.ppm", "canvas"))

    def export(self, window, name, key="ctrl+e"):
        window.key(key)
        window.choose_file(name)
        wait_for(name, (self.folder / name).exists)
        window.expect_active()
        return self.folder / name

    def assert_export_matches(self, window):
        exported = pixels(self.export(window, "picture.png"))
        self.assertGreater(len(set(exported)), 100)
        window.widgets()
        window.expect_gone("notice")
        shown = self.canvas(window)
        self.assertEqual(len(shown), len(exported))
        self.assertEqual(sum(a != b for a, b in zip(shown, exported)), 0)


class Showing(Pictures):
    def test_an_exported_picture_matches_the_canvas(self):
        window = self.view("fl2", "--step", 30, "--select", 3,
                           "--versus", "reference-course", "--theme", "dark")
        window.settle(30)
        window.key("t", "plus", "alt+Left", "3")
        self.assert_export_matches(window)

    def test_other_exports(self):
        window = self.view("fl1", "--step", 4)
        window.settle(4)
        self.assertIn(b"<svg", self.export(window, "p.svg").read_bytes())
        self.assertTrue(self.export(window, "p.pdf", "ctrl+p").read_bytes().startswith(b"%PDF"))
        film = self.export(window, "f.gif", "ctrl+shift+e")
        frames = subprocess.run(["identify", film], capture_output=True, check=True).stdout
        self.assertEqual(len(frames.splitlines()), 5)
        self.export(window, "log.xml", "ctrl+shift+e")
        played, run = (self.flockwork("sim", world, "--steps", 4, "--csv", "-").stdout
                       for world in ("log.xml", "fl1"))
        self.assertEqual(played, run)
        if shutil.which("ffmpeg"):
            self.assertIn(b"ftyp", self.export(window, "f.mp4", "ctrl+shift+e").read_bytes()[:16])
        window.settle(4)

    def test_a_missing_ffmpeg_is_explained(self):
        self.write("w.xml", "<world><runner/></world>")
        window = self.view("w.xml", "--paused", env={"PATH": str(self.folder)})
        window.key("ctrl+shift+e")
        window.choose_file("f.mp4")
        window.widget("Nothing was exported")
        self.assertTrue(any("ffmpeg" in widget.text for widget in window.widgets()))
        window.answer("Close")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["w.xml"])

    def test_each_view_option_changes_the_picture_and_back(self):
        window = self.view("fl1", "--step", 40, "--select", 1)
        window.settle(40)
        plain = self.canvas(window)
        for on, off in ("gg", "tt", "dd", "ff", "cc", "ii", ("shift+a", "shift+a"), ("plus", "0")):
            window.key(on)
            wait_for(f"{on} to show", lambda: self.canvas(window) != plain)
            window.key(off)
            wait_for(f"{off} to undo it", lambda: self.canvas(window) == plain)

    def test_it_fits_a_small_laptop_and_presents_in_full_screen(self):
        window = self.view("story", "--paused")
        for key in ("alt+1", "alt+2", "alt+3", "alt+4", "alt+5"):
            window.key(key)
            frame = window.widget("GtkApplicationWindow")
            self.assertTrue(frame.width <= 1366 and frame.height <= 730, frame)
        window.key("F1")
        window.expect_active("GtkShortcutsWindow")
        window.widget("Play or pause")
        self.assertLessEqual(window.widget("GtkShortcutsWindow").height, 730)
        window.key("Escape")
        window.expect_active()
        window.key("F11")
        wait_for("full height", lambda: window.widget("canvas").height == 768)
        self.assertEqual(window.widget("canvas").width, 1366)
        window.point((600, 765))
        window.widget("timeline")
        window.key("Escape")
        window.widget("add-rock")

    def test_a_playlist_runs_each_story_with_its_own_code(self):
        stories = {
            "1": (LONER, "return (Decision){.speed = 1};"),
            "2": ("<world>\n<flocker x='?'/></world>", "return (Decision){0};"),
            "3": (LONER.replace("<world", '<world logfile="log.xml"'),
                  'return (Decision){.speed = fopen("made.txt", "w") ? 2 : 3};'),
        }
        for name, (world, body) in stories.items():
            self.write(f"class/{name}/story.xml", world)
            self.write(f"class/{name}/flocker.c", brain(body))
        self.write("class/3/title.txt", "<b>Third</b> & last\n")
        window = self.view("class")
        window.expect_in("facts", "speed 1")
        window.key("Next")
        window.expect_in("headline", "story.xml:2:")
        window.key("Next")
        window.expect("place", "3 of 3")
        window.expect("GtkApplicationWindow", "<b>Third</b> & last")
        window.expect_in("facts", "speed 3")
        window.key("Next")
        window.expect_in("facts", "speed 1")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["class"])

        unconfined = self.view("class", "--in-process")
        unconfined.expect_in("messages", "only when it is confined")
        unconfined.expect("step", "step 0")

    def test_a_clicker_goes_on_past_moved_sliders_which_are_asked_about_at_the_end(self):
        self.write("talk/a.xml", '<world sliders="aw=0..4" versus="aw=0"><flocker aw="2"/></world>')
        self.write("talk/b.xml", '<world><runner/></world>')
        self.write("talk/playlist.txt", "# In this order\nb.xml\na.xml\n\nbirds\n")
        window = self.view("talk", "--present")
        window.key("Right")
        window.expect_in("GtkApplicationWindow", "a.xml")
        window.key("Up", "Next")
        window.expect_in("GtkApplicationWindow", "birds.xml")
        window.key("F9")
        window.click("cw slider")
        window.key("Next")
        window.expect("GtkApplicationWindow", "b.xml")
        window.key("ctrl+n")
        window.expect_active("GtkMessageDialog")
        window.click("Save")
        window.widget("Save the changes to “birds.xml”?")
        window.answer("Discard")
        window.expect("GtkApplicationWindow", "New world")
        self.assertIn('aw="2.2"', (self.folder / "talk/a.xml").read_text())

    def test_the_birds_controls(self):
        window = self.view("birds", "--step", 5)
        window.settle(5)
        for name in ("cw", "sw", "aw", "ww", "direction-x", "direction-y", "direction-z"):
            window.widget(f"{name} slider")
        window.drag(window.widget("count slider").at(0.25), window.widget("count slider").at(-0.1))
        window.expect("count", "0")
        window.enter("count", "12")
        window.enter("steps-per-frame", "7")
        window.enter("time", "25")
        window.settle(5)
        window.key("n")
        window.click("page-why")
        window.widget("It sees 11")

        before = self.canvas(window)
        window.drag(window.widget("canvas").at(0.1, 0.1), window.widget("canvas").at(0.3, 0.2))
        wait_for("the orbit", lambda: self.canvas(window) != before)
        window.key("space")
        step = window.expect("step", lambda text: text != "step 5")
        self.assertEqual(int(step.split()[1]) % 7, 5)
        window.key("ctrl+s")
        window.choose_file("few.xml")
        window.expect("GtkApplicationWindow", "few.xml")
        for part in ('time="40"', 'steps-per-frame="7"', '<bird count="12"/>'):
            self.assertIn(part, (self.folder / "few.xml").read_text())

    def test_a_click_in_the_dish_drops_an_obstacle_or_food(self):
        self.write("w.xml", '<world boundary="dish" click="rock">'
                            '<nematode x="250" y="60"/></world>')
        window = self.view("w.xml", "--step", 2, "--select", 1)
        window.settle(2)
        window.click("page-why")
        window.click(window.spot(200, 250))
        window.click(window.spot(300, 350), button=3)
        window.widget("rock 2\nlight 3")
        window.click(window.spot(5, 5))
        window.key("n")
        window.widget("It sees 2")
        self.assertEqual(window.text("GtkApplicationWindow"), "w.xml")

    def test_plots_show_the_metrics_of_the_world(self):
        window = self.view("stars", "--step", 20)
        window.click("page-plots")
        for title in ("Population", "Crowding", "Mean traits", "Polarisation", "Groups",
                      "Nearest neighbour", "Lights eaten", "Mean generation"):
            window.widget(title)
        window.click("World")
        window.click("Course")
        window.click("fl2")
        window.expect_gone("Crowding")
        window.widget("Polarisation")


class Sharpness(Pictures):
    screen = "2732x1536"

    def test_a_hidpi_canvas_has_every_pixel_of_its_export(self):
        window = self.view("fl1", "--step", 20, env={"GDK_SCALE": "2"})
        window.settle(20)
        self.assertGreater(window.widget("canvas").height, 1000)
        self.assert_export_matches(window)
