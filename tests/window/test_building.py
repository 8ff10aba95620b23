"""Building worlds by hand."""

import json
import shutil
from xml.etree import ElementTree

from desktop import PATIENCE, wait_for
from support import ROOT, SOLUTION
from window_case import WindowCase

WORLD = """<?xml version="1.0" encoding="UTF-8"?>
<!-- Made up by Pat Example. -->
<world>
  <flocker x="100" y="100"/> <!-- the leader -->
  <rock x="300" y="300" size="30"/>
</world>
"""


class Building(WindowCase):
    def saved(self, window, name="w.xml"):
        """Clicks Save, and gives the file's agents as (kind, attributes)."""
        window.click("save")
        window.expect("GtkApplicationWindow", name)
        root = ElementTree.parse(self.folder / name).getroot()
        agents = [each for each in root.iter() if "x" in each.attrib]
        return [(each.tag.rpartition("}")[2], each.attrib) for each in agents]

    def assert_near(self, attributes, **wanted):
        for name, value in wanted.items():
            self.assertAlmostEqual(float(attributes[name]), value, delta=3, msg=name)

    def test_drag_turn_resize_duplicate_delete_undo_and_save(self):
        self.write("w.xml", WORLD)
        window = self.view("w.xml", "--paused")
        window.settle(0)
        spot = window.spot
        window.drag(spot(100, 100), spot(150, 200))
        x, y = spot(157.5, 200)
        window.drag((x + 26, y), spot(150, 400))
        window.click(spot(300, 300))
        x, y = spot(315, 315)
        window.drag((x + 5, y + 5), (spot(340, 340)[0] + 5, y))
        (_, flocker), (_, rock) = self.saved(window)
        self.assert_near(flocker, x=150, y=200, heading=90)
        self.assert_near(rock, x=300, y=300, size=80)

        window.click(spot(300, 300), button=3)
        window.click("Duplicate")
        window.click(spot(150, 200))
        window.key("Delete")
        copy = {**rock, "x": "320", "y": "320"}
        self.assertEqual(self.saved(window), [("rock", rock), ("rock", copy)])
        for comment in ("<!-- Made up by Pat Example. -->", "<!-- the leader -->"):
            self.assertIn(comment, (self.folder / "w.xml").read_text())

        window.key(*["ctrl+z"] * 4)
        window.click("undo")
        self.saved(window)
        self.assertEqual((self.folder / "w.xml").read_text(), WORLD)
        self.assertFalse(window.widget("undo").enabled)
        window.key("ctrl+shift+z")
        self.assertEqual(self.saved(window)[0][1], {"x": flocker["x"], "y": flocker["y"]})

    def test_sliders_and_fields_for_one_agent_or_a_kind(self):
        self.write("w.xml", WORLD.replace("<rock", '<flocker x="400" y="100"/><rock'))
        window = self.view("w.xml", "--step", 3)
        window.settle(3)
        window.click("page-edit")
        slider = window.widget("cw slider")
        window.drag(slider.at(), slider.at(1.1))
        window.expect("cw", "20")
        window.key("n")
        window.expect("edited", "flocker 1")
        window.enter("sw", "3,5")
        window.click("evade")
        window.enter("cone", "wide")
        window.expect("cone", "60")
        window.settle(3)
        agents = self.saved(window)
        self.assertEqual(agents[0][1], {"x": "100", "y": "100", "sw": "3.5", "evade": "false"})
        self.assertEqual(agents[1][1], {"x": "400", "y": "100"})
        self.assertIn('<defaults>\n    <flocker cw="20"/>', (self.folder / "w.xml").read_text())
        window.key("ctrl+z", "ctrl+z", "ctrl+z")
        self.assertFalse(window.widget("undo").enabled)

    def test_unsaved_work_is_never_lost_without_asking(self):
        path = self.write("w.xml", WORLD)
        window = self.view("w.xml", "--paused", "--select", 1)
        window.key("e")
        self.save("w.xml", WORLD.replace("300", "333"))
        window.expect_in("headline", "changed on disk")
        window.key("ctrl+s")
        window.answer("Cancel")
        self.assertIn("333", path.read_text())
        window.click("keep-edits")
        window.key("ctrl+q")
        window.answer("Cancel")
        window.key("ctrl+q")
        window.expect_active("GtkMessageDialog")
        self.desktop.do("key", "Return")
        window.process.wait(PATIENCE)
        self.assertEqual(path.read_text(), WORLD.replace('y="100"', 'y="100" heading="15"'))

    def test_a_shipped_world_is_saved_under_a_new_name(self):
        shipped = ROOT / "worlds/course/fo1.xml"
        before = shipped.read_text()
        window = self.view("fo1", "--paused")
        window.key("l", "Insert", "ctrl+Up", "ctrl+s")
        window.choose_file("mine")
        window.expect("GtkApplicationWindow", "mine.xml")
        self.assertIn('<light x="250" y="245"/>', (self.folder / "mine.xml").read_text())
        self.assertEqual(shipped.read_text(), before)

    def place(self, window, tool, *places):
        window.click(tool)
        for place in places:
            window.click(window.spot(*place))

    def check(self, window, task, outcome):
        window.click("check")
        window.expect("verdict", f"{outcome} as {task}")

    def test_split_and_stuck_worlds_built_with_the_mouse_alone_pass(self):
        for name in ("split.xml", "stuck.xml"):
            self.write(name, '<world xmlns="http://perceptualscience.rutgers.edu/flocking"/>')
        window = self.view("split.xml", "stuck.xml")
        self.place(window, "add-flocker", (60, 215), (60, 285), (100, 235), (100, 265))
        self.place(window, "add-light", (440, 250))
        self.check(window, "split", "✗ Does not pass")
        window.click("add-rock")
        window.drag(window.spot(250, 250), window.spot(265, 265))
        window.widget("stale")
        self.check(window, "split", "✓ Passes")
        self.saved(window, "split.xml")

        window.click("next-world")
        window.expect("GtkApplicationWindow", "stuck.xml")
        window.click("tool-wall")
        corners = [(110, 130), (290, 130), (290, 370), (110, 370)]
        for start, end in zip(corners, corners[1:]):
            window.drag(window.spot(*start), window.spot(*end))
        self.place(window, "add-flocker", (200, 220), (200, 280), (170, 250), (30, 30))
        self.place(window, "tool-erase", (30, 30))
        self.place(window, "add-light", (320, 250))
        self.check(window, "stuck", "✓ Passes")
        kinds = [kind for kind, _ in self.saved(window, "stuck.xml")]
        self.assertEqual(kinds.count("flocker"), 3)

        shutil.copy(SOLUTION, self.folder)
        tests = json.loads(self.flockwork("grade", "--json").stdout)["tests"]
        for task in ("split", "stuck"):
            self.assertEqual(sum(test["score"] for test in tests if task in test["tags"]), 8)

    def test_with_depth_a_drag_orbits_until_the_agent_is_selected(self):
        self.write("w.xml", '<world depth="500" boundary="bounce">'
                            '<light x="250" y="250" z="250" size="30"/></world>')
        window = self.view("w.xml", "--paused")
        x, y = window.widget("canvas").at()
        window.drag((x, y), (x + 100, y))
        self.assertFalse(window.widget("undo").enabled)
        window.click((x, y))
        window.drag((x, y), (x + 90, y - 70))
        ((_, light),) = self.saved(window)
        self.assertTrue(all(light[axis] != "250" for axis in "xyz"), light)
        window.key("Escape")
        window.expect_gone("edited")
        window.click((x + 90, y - 70))
        window.expect("edited", "light 1")

    def test_a_box_selects_a_group_to_move(self):
        self.write("w.xml", WORLD.replace("<rock", '<light x="140" y="90"/><rock'))
        window = self.view("w.xml", "--paused")
        corners = window.spot(60, 60), window.spot(180, 140)
        self.desktop.do("keydown", "shift")
        window.drag(*corners)
        self.desktop.do("keyup", "shift")
        window.drag(window.spot(100, 100), window.spot(100, 400))
        wait_for("the edit", lambda: window.widget("undo").enabled)
        (_, flocker), (_, light), (_, rock) = self.saved(window)
        self.assert_near(flocker, x=100, y=400)
        self.assert_near(light, x=140, y=390)
        self.assertEqual(rock["y"], "300")
