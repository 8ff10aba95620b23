"""`flockwork render`, as a user runs it."""

import json
import shutil
import signal
import struct
import subprocess
import time
import unittest
from xml.etree import ElementTree

from support import FLOCKWORK, Case

RUNNER = '<world width="200" height="100"><runner id="5" x="20" y="50"/><rock x="100" y="20"/></world>'
needs_ffmpeg = unittest.skipUnless(shutil.which("ffmpeg"), "ffmpeg is not installed")


class Render(Case):
    def setUp(self):
        super().setUp()
        self.write("w.xml", RUNNER)

    def render(self, name, *arguments, world="w.xml"):
        done = self.flockwork("render", world, "-o", name, *arguments, status=None)
        if "built without cgif" in done.stderr:
            self.skipTest("built without cgif")
        self.assertEqual((done.returncode, done.stdout), (0, ""), done.stderr)
        return (self.folder / name).read_bytes()

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def frames(self, name, width, height):
        command = ["ffmpeg", "-v", "error", "-i", self.folder / name, "-vsync", "0"]
        raw = subprocess.check_output(
            [*command, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"], stdin=subprocess.DEVNULL
        )
        size = 3 * width * height
        return [raw[at:at + size] for at in range(0, len(raw), size)]

    def seconds(self, name):
        command = ["ffprobe", "-v", "error", "-of", "json", "-show_entries", "packet=duration_time"]
        packets = json.loads(subprocess.check_output([*command, self.folder / name]))["packets"]
        return sum(float(packet["duration_time"]) for packet in packets)

    def test_sizes(self):
        for arguments, size in [
            ((), (1280, 640)),
            (("--size", "300x200"), (300, 200)),
            (("--size", "300"), (300, 150)),
            (("--size", "300x200", "--scale", "2"), (600, 400)),
        ]:
            self.assertEqual(struct.unpack(">II", self.render("a.PNG", *arguments)[16:24]), size)

    def test_vector_formats_hold_vectors(self):
        svg = ElementTree.fromstring(self.render("a.svg", "--size", "300x200"))
        self.assertEqual(svg.get("viewBox"), "0 0 300 200")
        self.assertEqual(svg.findall(".//{*}image"), [])
        self.assertGreater(len(svg.findall(".//{*}path")), 3)
        pdf = self.render("a.pdf")
        self.assertTrue(pdf.startswith(b"%PDF") and pdf.rstrip().endswith(b"%%EOF"))
        self.assertNotIn(b"/Subtype /Image", pdf)

    def test_each_flag_changes_the_picture(self):
        def picture(*flags):
            return self.render("a.png", "--size", "300", "-n", "20", *flags, world="fl1")

        changes = (
            "--theme=dark --present --forces=none --hide=sum,inertia --select=3 --diagram --trails=9"
            " --paths --caption=Hello --bare --zoom=2 --follow=2 --pan-x=40 --pan-y=40 --steps=21"
        ).split()
        self.assertEqual(picture(), picture())
        self.assertEqual(len({picture(), *map(picture, changes)}), len(changes) + 1)

    def test_the_camera_orbits(self):
        flags = ("--yaw=0", "--yaw=40", "--tilt=40")
        pictures = {self.render("a.png", "--size", "200", flag, world="birds") for flag in flags}
        self.assertEqual(len(pictures), 3)

    def test_a_log_looks_like_its_run(self):
        self.flockwork("sim", "fl2", "--steps", 60, "--log", "log.xml")
        flags = ("-n", "60", "--trails", "20", "--size", "300", "--forces", "none")
        self.assertEqual(
            self.render("a.png", *flags, world="fl2"), self.render("b.png", *flags, world="log.xml")
        )

    @needs_ffmpeg
    def test_films_show_each_step_at_the_worlds_pace(self):
        self.render("last.png", "-n", "20", "--size", "200x100")
        (last,) = self.frames("last.png", 200, 100)
        for name, mean_error in (("a.gif", 0.3), ("a.mp4", 3)):
            self.render(name, "-n", "20", "--size", "200x100")
            frames = self.frames(name, 200, 100)
            self.assertEqual(len(set(frames)), 21)
            self.assertLess(sum(abs(a - b) for a, b in zip(frames[-1], last)) / len(last), mean_error)
            self.assertAlmostEqual(self.seconds(name), 21 * 0.05, delta=0.02)

    @needs_ffmpeg
    def test_from_and_every(self):
        self.render("a.gif", "--from", "10", "-n", "30", "--every", "5", "--size", "200x100")
        self.assertEqual(len(self.frames("a.gif", 200, 100)), 5)
        self.assertAlmostEqual(self.seconds("a.gif"), 5 * 0.25, delta=0.02)

    @needs_ffmpeg
    def test_a_gif_follows_the_lamp(self):
        self.render("a.gif", "-n", "70", "--size", "120", world="nematodes")
        self.render("a.png", "-n", "70", "--size", "120", world="nematodes")
        pairs = list(zip(self.frames("a.gif", 120, 120)[-1], self.frames("a.png", 120, 120)[0]))
        self.assertLess(sum(abs(a - b) for a, b in pairs) / len(pairs), 2.5)

    def test_a_still_gif_costs_little(self):
        self.write("still.xml", "<world><rock/></world>")
        one = len(self.render("a.gif", "-n", "0", "--size", "200", world="still.xml"))
        many = len(self.render("a.gif", "-n", "50", "--size", "200", world="still.xml"))
        self.assertLess(many - one, 50 * 400)

    @needs_ffmpeg
    def test_an_mp4_takes_odd_sizes_and_names(self):
        self.render("./-a:b %d.mp4", "-n", "2", "--size", "201x101")
        shutil.move(self.folder / "-a:b %d.mp4", self.folder / "a.mp4")
        self.assertEqual(len(self.frames("a.mp4", 202, 102)), 3)

    def test_without_ffmpeg(self):
        done = self.flockwork("render", "w.xml", "-o", "a.mp4", status=1, env={"PATH": str(self.folder)})
        self.assertIn("a.mp4: an MP4 needs the program ffmpeg", done.stderr)
        self.assertEqual(self.files(), ["w.xml"])

    def test_when_ffmpeg_fails(self):
        self.write("bin/ffmpeg", "#!/bin/sh\necho 'no encoder' >&2\nexit 1\n").chmod(0o755)
        earlier = self.write("a.mp4", "earlier")
        env = {"PATH": str(self.folder / "bin"), "TMPDIR": str(self.folder)}
        done = self.flockwork("render", "w.xml", "-o", "a.mp4", status=1, env=env)
        self.assertIn("a.mp4: ffmpeg failed: no encoder", done.stderr)
        self.assertEqual(earlier.read_text(), "earlier")
        self.assertEqual(self.files(), ["a.mp4", "bin", "w.xml"])

    def test_an_interrupted_film_leaves_the_earlier_one(self):
        earlier = self.render("a.gif", "-n", "1", "--size", "100")
        command = [FLOCKWORK, "render", "w.xml", "-o", "a.gif", "-n", "1000000", "--size", "100"]
        with subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL) as process:
            while len(self.files()) < 3 and process.poll() is None:
                time.sleep(0.02)
            process.send_signal(signal.SIGTERM)
        self.assertNotEqual(process.returncode, 0)
        self.assertEqual((self.folder / "a.gif").read_bytes(), earlier)
        self.assertEqual(self.files(), ["a.gif", "w.xml"])

    def test_a_crashing_brain_leaves_no_file(self):
        self.write(
            "flocker.c",
            '#include "flocker.h"\nDecision deliberate(Flocker *s, const Percept *p, size_t n)\n'
            "{ return (Decision){.turn = ++s->memory[0] > 3 ? NAN : 0}; }\n",
        )
        done = self.flockwork("render", "fo1", "-o", "a.png", "-n", "9", status=1)
        self.assertIn("step 3", done.stderr)
        self.assertEqual(self.files(), ["flocker.c", "w.xml"])
        self.assertIn(b"PNG", self.render("a.png", "-n", "3", "--forces", "none", world="fo1"))

    def test_mistakes_are_explained(self):
        for arguments, status, words in [
            ("", 2, "-o picture.png"),
            ("-o a.jpg", 2, ".png, .svg, .pdf, .gif or .mp4"),
            ("-o a.png --size 0x5", 2, "--size must be like"),
            ("-o a.png --size 100x", 2, "--size must be like"),
            ("-o a.png --size=", 2, "--size must be like"),
            ("-o a.png --size 9000 --scale 2 -n 1000000000", 2, "from 1 to 16384"),
            ("-o a.png --steps -1", 2, "--steps must be from 0"),
            ("-o a.png --zoom nan", 2, "--zoom must be from"),
            ("-o a.png --theme pink", 2, "light, dark"),
            ("-o a.png --hide gravity", 2, "separation"),
            ("-o a.gif --from 9 -n 3", 2, "after the last step"),
            ("-o a.png --select 99", 1, "no agent has that id"),
            ("-o missing/a.png", 1, "missing/a.png: cannot write"),
        ]:
            with self.subTest(arguments):
                done = self.flockwork("render", "w.xml", *arguments.split(), status=status, timeout=120)
                self.assertIn(words, done.stderr)
                self.assertEqual(self.files(), ["w.xml"])
