#!/usr/bin/env python3
"""Makes the pictures of the assignments `phases` and `escape`.

    docs/images/phases_and_escape.py build/src/cli/flockwork
"""

import math
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from assignment import (ALIGNMENT, ASSIGNMENTS, CENTERING, CLEARANCE, FAINT, FOLLOWING, INK, MUTED, SEPARATION,
                        Diagram, frame, render)
from steering_and_forage import arrow_between
from vehicles_and_hunt import sample_runs

PHASES, ESCAPE = ASSIGNMENTS / "phases/images", ASSIGNMENTS / "escape/images"


def consensus() -> None:
    d = Diagram((165, 155))
    d.disc(d.origin, 130, ALIGNMENT + "14", ALIGNMENT)
    d.text((165, 44), "radius", ALIGNMENT, "middle")
    total = complex(*d.at(70, 0, (0.0, 0.0)))
    d.arrow(70, 0, ALIGNMENT, 1.2)
    for place, heading in [((95.0, 130.0), -70.0), ((160.0, 250.0), -35.0)]:
        d.arrow(70, heading, ALIGNMENT, 1.2, place)
        d.boid(place, heading)
        total += complex(*d.at(70, heading, (0.0, 0.0)))
    d.arrow(abs(total) / 3, math.degrees(math.atan2(total.imag, total.real)), INK)
    d.text((216, 114), "the mean")
    d.text((206, 176), "its own", ALIGNMENT)
    d.boid((350, 240), 150, FAINT)
    d.text((368, 244), "too far", MUTED)
    d.text((320, 110), "Three arrows of weight 1:\ntwo neighbours', and its own.\n"
           "The force is a third of their sum.", ALIGNMENT)
    d.save(PHASES, "consensus")


def zones() -> None:
    d = Diagram((160, 150))
    for radius, color in [(140, CENTERING), (92, ALIGNMENT), (44, SEPARATION)]:
        d.disc(d.origin, radius, "white", color)
        d.disc(d.origin, radius, color + "18", color)
    for distance, name, color in [(26, "repel", SEPARATION), (68, "orient", ALIGNMENT), (116, "attract", CENTERING)]:
        d.text((160, 154 + distance), name, color, "middle")
    for distance, angle, heading, way, color, y, words in [
        (116, -50, 20, -50, CENTERING, 60, "attraction:\ntowards it"),
        (74, 35, 5, 5, ALIGNMENT, 200, "orientation:\nthe way that it is heading"),
        (31, -12, -60, 168, SEPARATION, 130, "repulsion:\naway from it"),
    ]:
        d.line(d.at(distance, angle), (334, y - 4))
        d.boid(d.at(distance, angle), heading, color)
        d.arrow(40, way, color, 2, (490, y + 26) if way == -50 else (485, y + 30) if way == 5 else (525, y))
        d.text((340, y), words, color)
    d.save(PHASES, "zones")


def measures() -> None:
    d = Diagram()
    chance = random.Random(3)
    for x, name, figures in [(95.0, "swarm", "low\nlow"), (270.0, "mill", "low\nhigh"),
                             (445.0, "parallel", "high\nlow")]:
        for i in range(14):
            if name == "mill":
                d.boid(d.at(58, i * 360 / 14, (x, 115)), i * 360 / 14 + 90)
            else:
                place = d.at(19 * math.sqrt(i + 0.5), i * 137.5, (x, 115))
                d.boid(place, chance.uniform(0, 360) if name == "swarm" else chance.uniform(-32, -18))
        d.text((x, 222), name, INK, "middle")
        polarisation, rotation = figures.split()
        d.text((x, 246), f"polarisation: {polarisation}\nrotation: {rotation}", MUTED, "middle")
    d.save(PHASES, "measures", None)


def along() -> None:
    d = Diagram((200, 110))
    for x in range(47, 510, 17):
        d.rock((x, 240), INK if x == 200 else "#c4c7cc")
    d.line((40, 175), (500, 175))
    d.text((500, 168), "BERTH from the rocks", MUTED, "end")
    d.line(d.origin, (200, 232))
    d.text((200, 270), "the closest rock, on its right", INK, "middle")
    tip = d.arrow(150, 0, ALIGNMENT, 2)
    end = d.arrow(48, 90, CLEARANCE, 2, tip)
    arrow_between(d, d.origin, end, INK, 3)
    d.text((275, 98), "a quarter turn left of the rock", ALIGNMENT, "middle")
    d.text((360, 128), "too far out, so lean in", CLEARANCE)
    d.text((246, 158), "the turn")
    d.save(ESCAPE, "along")


def remember() -> None:
    d = Diagram((230, 150))
    nest = (385.0, 150.0)
    d.disc(nest, 92, CENTERING + "14", CENTERING)
    for angle in range(-140, 141, 8):
        d.rock(d.at(90, angle), "#8b8f96")
    d.disc(nest, 14, FOLLOWING, FOLLOWING, False)
    d.text((385, 182), "nest", FOLLOWING, "middle")
    path = "M190 150H293A63 63 0 0 0 182 109A27 27 0 0 1 140 75A117 117 0 0 1 317 72Q326 80 330 90L378 142"
    d.parts.append(f'<path d="{path}" fill="none" stroke="{CLEARANCE}" stroke-width="2"/>')
    d.boid((190, 150), 0)
    for place, label in [((293.0, 150.0), "1"), ((200.0, 94.0), "2"), ((326.0, 83.0), "3")]:
        d.disc(place, 9, "white", INK, False)
        d.text((place[0], place[1] + 4.5), label, INK, "middle")
    d.text((12, 274), "1: blocked, so it remembers this distance. 2: no nearer, so it holds on.\n"
           "3: nearer than it remembers, and clear, so it lets go.")
    d.save(ESCAPE, "remember", None)


def main(flockwork: str) -> None:
    for draw in [consensus, zones, measures, along, remember]:
        draw()
    frame(PHASES)
    frame(ESCAPE)
    sample_runs(flockwork, PHASES)
    plain = ["--assignment=phases", "--size=300", "--forces=none", "--bare"]
    for name, steps, noise in [("start", 0, 60), ("ordered", 250, 60), ("noisy", 250, 300)]:
        render(flockwork, "box", PHASES / f"box-{name}.png", steps, f"--set=flocker.noise={noise}", *plain)
    for name in ["swarm", "mill", "parallel"]:
        world = str(PHASES.parent / f"solution/{name}.xml")
        render(flockwork, world, PHASES / f"{name}.png", 500, "--zoom=2.2", "--follow=2", *plain)

    paths = ["--assignment=escape", "--size=400", "--paths", "--forces=none"]
    for name, steps in [("wall", 170), ("stuck", 400), ("maze", 820)]:
        render(flockwork, name, ESCAPE / f"{name}-run.png", steps, *paths)
    with tempfile.TemporaryDirectory() as folder:
        forgetful = Path(folder) / "flocker.c"
        solution = (ESCAPE.parent / "solution/flocker.c").read_text()
        forgetful.write_text(solution.replace("self->memory[0] = met_at;", ""))
        subprocess.run([flockwork, "render", "stuck", f"--brain={forgetful}", "--steps=400", *paths,
                        "-o", str(ESCAPE / "stuck-forgetful.png")], check=True)


if __name__ == "__main__":
    main(sys.argv[1])
