#!/usr/bin/env python3
"""Makes the pictures of the assignment `flocking` and of docs/lecturers/extensions.md.

    docs/images/assignment.py build/src/cli/flockwork
"""

import math
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ASSIGNMENTS = HERE.parents[1] / "grader/assignments"
FLOCKING = ASSIGNMENTS / "flocking/images"

Point = tuple[float, float]

INK, MUTED, BOID, FAINT = "#1c2128", "#6b7280", "#960096", "#c9b3c9"
CLEARANCE, SEPARATION, ALIGNMENT = "#c2490a", "#b0447f", "#0a65a8"
CENTERING, FOLLOWING = "#0a7d57", "#8f6a00"

# For each course world: a step where its force is at work, and the length of its sample run.
SAMPLE_RUNS = {
    "fo1": (20, 112),
    "fs1": (6, 152),
    "fa1": (2, 44),
    "fc1": (8, 99),
    "ff1": (14, 245),
    "fl1": (0, 111),
    "fl2": (0, 131),
}


class Diagram:
    """A flocker that faces right, and what it sees. Angles are degrees, positive to its right."""

    def __init__(self, origin: Point = (200, 150)) -> None:
        self.origin = origin
        self.parts: list[str] = []

    def at(self, distance: float, angle: float, start: Point | None = None) -> Point:
        x, y = start or self.origin
        turn = math.radians(angle)
        return round(x + distance * math.cos(turn), 1), round(y + distance * math.sin(turn), 1)

    def text(self, at: Point, words: str, color: str = INK, anchor: str = "start") -> None:
        for row, line in enumerate(words.split("\n")):
            place = f'x="{at[0]}" y="{at[1] + 16 * row}"'
            self.parts.append(f'<text {place} fill="{color}" text-anchor="{anchor}">{line}</text>')

    def line(self, start: Point, end: Point, style: str = "") -> None:
        style = style or f'stroke="{MUTED}" stroke-dasharray="2 3"'
        self.parts.append(f'<path d="M{start[0]} {start[1]}L{end[0]} {end[1]}" {style}/>')

    def shape(self, path: str, at: Point, angle: float, color: str) -> None:
        place = f"translate({at[0]} {at[1]}) rotate({angle:.1f})"
        self.parts.append(f'<path d="{path}" transform="{place}" fill="{color}"/>')

    def arrow(
        self, length: float, angle: float, color: str, width: float = 3, start: Point | None = None
    ) -> Point:
        start = start or self.origin
        shaft = self.at(length - 9, angle, start)
        self.line(start, shaft, f'stroke="{color}" stroke-width="{width}"')
        tip = self.at(length, angle, start)
        self.shape("M0 0L-12 5L-12-5Z", tip, angle, color)
        return tip

    def boid(self, at: Point, heading: float, color: str = BOID) -> None:
        self.shape("M12 0L-8 8L-4 0L-8-8Z", at, heading, color)

    def rock(self, at: Point, color: str = INK) -> None:
        self.shape("M-8-8H8V8H-8Z", at, 0, color)

    def disc(self, at: Point, radius: float, fill: str, edge: str, dashed: bool = True) -> None:
        dashes = ' stroke-dasharray="5 4"' if dashed else ""
        place = f'cx="{at[0]}" cy="{at[1]}" r="{radius}"'
        self.parts.append(f'<circle {place} fill="{fill}" stroke="{edge}"{dashes}/>')

    def arc(self, radius: float, first: float, last: float, style: str, pie: bool = False) -> None:
        (x0, y0), (x1, y1) = self.at(radius, first), self.at(radius, last)
        close = f"L{self.origin[0]} {self.origin[1]}Z" if pie else ""
        path = f"M{x0} {y0}A{radius} {radius} 0 0 1 {x1} {y1}{close}"
        self.parts.append(f'<path d="{path}" {style}/>')

    def angle(self, radius: float, first: float, last: float) -> None:
        self.arc(radius, first, last, f'fill="none" stroke="{MUTED}"')

    def band(self, color: str) -> None:
        self.disc(self.origin, 138, color + "14", color)
        self.disc(self.origin, 42, "white", color)
        self.text((self.origin[0], 32), "detection", color, "middle")
        self.text((self.origin[0] - 48, self.origin[1] + 4), "separation", color, "end")

    def save(self, folder: Path, name: str, body: str | None = BOID) -> None:
        if body is not None:
            self.boid(self.origin, 0, body)
        head = (
            '<svg xmlns="http://www.w3.org/2000/svg" width="540" height="300" viewBox="0 0 540 300"'
            ' font-family="Helvetica, Arial, sans-serif" font-size="13">\n'
            '<rect width="540" height="300" rx="8" fill="white"/>\n'
        )
        (folder / f"{name}.svg").write_text(head + "\n".join(self.parts) + "\n</svg>\n")


def frame(folder: Path = FLOCKING) -> None:
    d = Diagram((190, 150))
    for angle, words, place, anchor in [
        (0, "ahead: angle 0, +fx", (398, 154), "start"),
        (90, "right: angle π/2, +fy", (190, 285), "middle"),
        (-90, "left: angle −π/2", (190, 25), "middle"),
        (180, "behind: ±π", (82, 154), "end"),
    ]:
        d.arrow({0: 200, 180: 100}.get(angle, 118), angle, MUTED, 1)
        d.text(place, words, MUTED, anchor)
    other = d.at(160, 32)
    d.line(d.origin, other, f'stroke="{INK}"')
    d.text((252, 212), "distance", INK, "end")
    d.angle(62, 0, 32)
    d.text((257, 172), "angle (here positive)")
    d.line(other, d.at(70, 0, other))
    d.arrow(62, -38, INK, 1, other)
    d.text((384, 212), "orientation\n(here negative)")
    d.boid(other, -38)
    d.save(folder, "frame")


def clearance() -> None:
    d = Diagram((150, 150))
    d.arc(150, -60, 60, f'fill="{CLEARANCE}14" stroke="{CLEARANCE}" stroke-dasharray="5 4"', True)
    d.line(d.origin, d.at(150, 0))
    d.angle(38, -60, 0)
    d.text((190, 132), "cone", MUTED)
    d.text((306, 154), "clearance", CLEARANCE)
    rock = d.at(105, 26)
    d.line(d.origin, rock)
    d.rock(rock)
    d.text((300, 215), "in the way, on the right...")
    d.text((190, 188), "d")
    d.arrow(112, -60, CLEARANCE)
    d.text((192, 52), "...so push along the\ncone's left edge", CLEARANCE, "end")
    for place, words in [((390, 80), "too far"), ((95, 235), "outside the cone")]:
        d.rock(place, "#c4c7cc")
        d.text((place[0], place[1] + 25), words, MUTED, "middle")
    d.save(FLOCKING, "clearance")


def separation() -> None:
    d = Diagram((270, 150))
    d.disc(d.origin, 110, SEPARATION + "14", SEPARATION)
    d.text((270, 32), "separation", SEPARATION, "middle")
    total = 0j
    for distance, angle in [(50, -50), (95, 35)]:
        d.line(d.origin, d.at(distance, angle))
        d.boid(d.at(distance, angle), 10)
        tip = d.arrow(5200 / distance, angle + 180, SEPARATION, 1.2)
        total += complex(*tip) - complex(*d.origin)
    d.arrow(abs(total), math.degrees(math.atan2(total.imag, total.real)), SEPARATION)
    d.text((148, 200), "the sum", SEPARATION, "end")
    d.text((196, 250), "the closer boid\npushes harder", MUTED, "end")
    d.boid((450, 110), 0, FAINT)
    d.text((450, 138), "not too close", MUTED, "middle")
    d.save(FLOCKING, "separation")


def neighbours(d: Diagram) -> list[tuple[Point, float]]:
    d.boid(d.at(28, 115), 100, FAINT)
    d.boid((400, 250), 150, FAINT)
    d.text((418, 254), "too far", MUTED)
    d.text((d.origin[0] - 10, 208), "too close", MUTED, "middle")
    found = [(d.at(105, -58), -10.0), (d.at(112, -15), -75.0), (d.at(95, 35), -30.0)]
    for place, heading in found:
        d.boid(place, heading)
    return found


def alignment() -> None:
    d = Diagram()
    d.band(ALIGNMENT)
    total = 0j
    for place, heading in neighbours(d):
        d.arrow(62, heading, ALIGNMENT, 1.2, place)
        total += complex(*d.at(62 / 3, heading, (0.0, 0.0)))
    d.arrow(abs(total), math.degrees(math.atan2(total.imag, total.real)), ALIGNMENT)
    d.text((356, 110), "One arrow of weight aw for\neach neighbour's heading.\n"
           "The force is their mean.", ALIGNMENT)  # fmt: skip
    d.save(FLOCKING, "alignment")


def centering() -> None:
    d = Diagram()
    d.band(CENTERING)
    places = [place for place, _ in neighbours(d)]
    mean = sum(complex(*place) for place in places) / len(places)
    middle = (round(mean.real, 1), round(mean.imag, 1))
    for place in places:
        d.line(place, middle)
    d.disc(middle, 4, CENTERING, CENTERING, False)
    offset = mean - complex(*d.origin)
    d.arrow(66, math.degrees(math.atan2(offset.imag, offset.real)), CENTERING)
    d.text((356, 110), "The dot is the neighbours'\nmean position. The force\n"
           "points at it, with weight cw.", CENTERING)  # fmt: skip
    d.save(FLOCKING, "centering")


def following(folder: Path = FLOCKING, weight: str = "lw") -> None:
    d = Diagram((230, 150))
    for distance, angle, closest in [(125, 135, True), (215, -12, False), (170, -140, False)]:
        place = d.at(distance, angle)
        d.line(d.origin, place)
        d.disc(place, 8, "#ffe600" if closest else "#fbf5c4", FOLLOWING, False)
        words = "the closest, though it is behind" if closest else "further"
        d.text((place[0], place[1] + 26), words, INK if closest else MUTED, "middle")
    d.arrow(80, 135, FOLLOWING)
    d.text((204, 204), f"weight {weight}, however far it is", FOLLOWING)
    d.save(folder, "following")


def deliberation() -> None:
    d = Diagram((70, 190))
    d.line(d.origin, d.at(440, 0))
    tip = d.origin
    for length, angle, color, words, beside in [
        (60, 0, MUTED, "inertia 1", (-52, 26)),
        (140, -60, CLEARANCE, "clearance", (-100, 50)),
        (150, -8, ALIGNMENT, "alignment", (-110, -4)),
        (120, 25, FOLLOWING, "following", (-55, -38)),
    ]:
        tip = d.arrow(length, angle, color, 2, tip)
        d.text((tip[0] + beside[0], tip[1] + beside[1]), words, color)
    total = complex(*tip) - complex(*d.origin)
    turn = math.degrees(math.atan2(total.imag, total.real))
    d.arrow(abs(total), turn, INK)
    d.text((380, 136), "sum")
    d.angle(230, turn, 0)
    d.text((306, 170), "turn (here to the left: negative)")
    d.save(FLOCKING, "deliberate")


def render(flockwork: str, world: str, picture: Path, steps: int, *more: str) -> None:
    command = [flockwork, "render", world, "--brain", "reference", "--steps", str(steps)]
    subprocess.run([*command, "-o", str(picture), *more], check=True)


def main(flockwork: str) -> None:
    frame()
    following()
    for draw in [clearance, separation, alignment, centering, deliberation]:
        draw()
    for world, (moment, steps) in SAMPLE_RUNS.items():
        forces = "debug" if moment > 0 else "none"
        render(flockwork, world, FLOCKING / f"{world}.png", moment, "--size=380", "--forces", forces)
        paths = ["--size=380", "--paths", "--forces=none"]
        render(flockwork, world, FLOCKING / f"{world}-run.png", steps, *paths)

    plain = ["--size=400", "--forces=none", "--bare"]
    for name, flag in [("off", "false"), ("on", "true")]:
        setting = f"--set=flocker.with-extensions={flag}"
        near = ["--follow=66", "--zoom=1.3"]
        render(flockwork, "colors", HERE / f"colors-{name}.png", 500, setting, *near, *plain)
    with tempfile.TemporaryDirectory() as folder:
        for style in ["field", "forest", "maze", "hunt"]:
            world = f"{folder}/{style}.xml"
            command = [flockwork, "generate", "--seed=3", "--style", style, "-o", world]
            subprocess.run(command, check=True)
            render(flockwork, world, HERE / f"generate-{style}.png", 60, "--paths", *plain)


if __name__ == "__main__":
    main(sys.argv[1])
