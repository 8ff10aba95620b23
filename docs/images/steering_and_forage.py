#!/usr/bin/env python3
"""Makes the pictures of the assignments `steering` and `forage`.

    docs/images/steering_and_forage.py build/src/cli/flockwork
"""

import math
import sys

from assignment import (ALIGNMENT, ASSIGNMENTS, CENTERING, CLEARANCE, FAINT, INK, MUTED, Diagram, Point,
                        frame, render)
from vehicles_and_hunt import PREDATOR, PREY, sample_runs

STEERING, FORAGE = ASSIGNMENTS / "steering/images", ASSIGNMENTS / "forage/images"


def arrow_between(d: Diagram, start: Point, end: Point, color: str, width: float = 2) -> None:
    dx, dy = end[0] - start[0], end[1] - start[1]
    d.arrow(math.hypot(dx, dy), math.degrees(math.atan2(dy, dx)), color, width, start)


def steer() -> None:
    d = Diagram((140, 220))
    present = d.arrow(220, 0, MUTED, 2)
    desired = d.arrow(240, -42, ALIGNMENT, 2)
    arrow_between(d, present, desired, CLEARANCE, 3)
    d.text((255, 242), "present velocity", MUTED, "middle")
    d.text((220, 128), "desired velocity", ALIGNMENT, "end")
    d.text((352, 134), "force =\ndesired − present", CLEARANCE)
    d.save(STEERING, "steer")


def arrive() -> None:
    d = Diagram((120, 240))
    d.arrow(380, 0, MUTED, 1)
    d.arrow(205, -90, MUTED, 1)
    solid = f'stroke="{CLEARANCE}" stroke-width="3"'
    d.line(d.origin, (290, 90), solid)
    d.line((290, 90), (485, 90), solid)
    d.line((290, 90), (290, 240))
    d.line((120, 90), (290, 90))
    d.text((290, 260), "slowing", INK, "middle")
    d.text((120, 260), "0", INK, "middle")
    d.text((112, 94), "max_speed", INK, "end")
    d.text((500, 260), "distance to the light", MUTED, "end")
    d.text((130, 44), "desired speed", MUTED)
    d.save(STEERING, "arrive", None)


def predict() -> None:
    d = Diagram((70, 225))
    now, later = (370.0, 225.0), (430.0, 70.0)
    d.boid(now, -69, PREY)
    d.boid(later, -69, FAINT)
    arrow_between(d, d.origin, now, ALIGNMENT)
    arrow_between(d, now, later, CENTERING)
    arrow_between(d, d.origin, later, INK, 3)
    d.text((220, 246), "d, along its angle", ALIGNMENT, "middle")
    d.text((412, 150), "T × its speed,\nalong its\norientation", CENTERING)
    d.text((370, 262), "where it is", PREY, "middle")
    d.text((430, 44), "where it will be", MUTED, "middle")
    d.text((240, 136), "their sum", INK, "end")
    d.save(STEERING, "predict")


def wander() -> None:
    d = Diagram((70, 160))
    middle = d.arrow(250, 0, ALIGNMENT, 2)
    d.disc(middle, 105, "none", MUTED)
    d.line(middle, d.at(105, 0, middle))
    spot = d.arrow(105, -55, CENTERING, 2, middle)
    arrow_between(d, d.origin, spot, CLEARANCE, 3)
    on_circle = Diagram(middle)
    on_circle.angle(36, -55, 0)
    on_circle.arc(116, -75, -35, f'fill="none" stroke="{INK}" stroke-width="2"')
    d.parts += on_circle.parts
    d.text((160, 180), "reach", ALIGNMENT, "middle")
    d.text((340, 124), "circle", CENTERING, "end")
    d.text((328, 178), "wander angle", MUTED)
    d.text((404, 44), "the spot moves\nby up to jitter", INK)
    d.text((180, 116), "force", CLEARANCE, "end")
    d.save(STEERING, "wander")


def states() -> None:
    d = Diagram()
    feeding, fleeing, resting = (100.0, 75.0), (440.0, 75.0), (270.0, 235.0)
    for place, name, color in [(feeding, "feeding", CENTERING), (fleeing, "fleeing", CLEARANCE),
                               (resting, "resting", ALIGNMENT)]:
        d.disc(place, 42, color + "14", color, False)
        d.text((place[0], place[1] + 4), name, color, "middle")
    for start, end in [((14, 75), (56, 75)), ((144, 75), (396, 75)), ((418, 113), (310, 215)),
                       ((292, 197), (400, 95)), ((238, 205), (132, 105))]:
        arrow_between(d, start, end, INK, 1.5)
    d.text((14, 64), "start", MUTED)
    d.text((270, 64), "a predator is nearer than alarm", INK, "middle")
    d.text((378, 178), "no predator is\nnearer than safe")
    d.text((338, 126), "a predator is\nnearer than alarm", INK, "end")
    d.text((168, 170), "it has rested\nfor rest steps", INK, "end")
    d.save(FORAGE, "states", None)


def zones() -> None:
    d = Diagram((160, 150))
    d.disc(d.origin, 138, MUTED + "14", MUTED)
    d.disc(d.origin, 57, CLEARANCE + "28", CLEARANCE)
    d.text((160, 112), "alarm", CLEARANCE, "middle")
    d.text((160, 32), "safe", MUTED, "middle")
    for place, y, words in [((196, 172), 236, "here, it starts fleeing"),
                            ((258, 128), 142, "here, it goes on as it was"),
                            ((306, 58), 62, "here, it stops fleeing")]:
        d.line(place, (344, y - 4))
        d.boid(place, 180, PREDATOR)
        d.text((350, y), words)
    d.save(FORAGE, "zones")


def main(flockwork: str) -> None:
    for draw in [steer, arrive, predict, wander, states, zones]:
        draw()
    for images in [STEERING, FORAGE]:
        frame(images)
        sample_runs(flockwork, images)
    for images, world, step in [(STEERING, "arrive", 12), (STEERING, "pursue", 6), (STEERING, "evade", 58),
                                (FORAGE, "picnic", 2), (FORAGE, "fright", 38)]:
        render(flockwork, world, images / f"{world}.png", step, f"--assignment={images.parent}", "--size=400")
    render(flockwork, "pasture", FORAGE / "pasture-run.png", 140, "--assignment=forage", "--size=400", "--paths",
           "--forces=none")


if __name__ == "__main__":
    main(sys.argv[1])
