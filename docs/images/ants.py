#!/usr/bin/env python3
"""Makes the pictures of the assignment `ants`.

    docs/images/ants.py build/src/cli/flockwork
"""

import math
import sys

from assignment import (ALIGNMENT, ASSIGNMENTS, CENTERING, CLEARANCE, FOLLOWING, INK, MUTED, SEPARATION,
                        Diagram, Point, frame, render)
from vehicles_and_hunt import sample_runs

IMAGES = ASSIGNMENTS / "ants/images"
ANT, SCENT, EARTH, FOOD = "#46281a", "#0b8fd6", "#96693c", "#ffcd28"
BODY = ("M-24 0a9 6 0 1 1 18 0a9 6 0 1 1-18 0Z" "M-7 0a7 3 0 1 1 14 0a7 3 0 1 1-14 0Z"
        "M6 0a5 4.5 0 1 1 10 0a5 4.5 0 1 1-10 0Z")


def save(d: Diagram, name: str, carrying: bool = False) -> None:
    for side in (-1, 1):
        for angle in (50, 95, 135):
            d.line(d.origin, d.at(17, side * angle), f'stroke="{ANT}" stroke-width="1.5"')
    d.shape(BODY, d.origin, 0, ANT)
    if carrying:
        d.disc(d.at(20, 0), 6, FOOD, FOLLOWING, False)
    d.save(IMAGES, name, None)


def nest(d: Diagram, at: Point) -> None:
    d.disc(at, 24, EARTH + "88", EARTH, False)
    d.disc(at, 6, ANT, ANT, False)
    d.text((at[0], at[1] + 42), "nest", EARTH, "middle")


def scent(d: Diagram, start: Point, end: Point) -> None:
    for width in range(12, 100, 12):
        d.line(start, end, f'stroke="{SCENT}" stroke-opacity="0.07" stroke-width="{width}" stroke-linecap="round"')


def antennae(d: Diagram, words: tuple[str, str, str]) -> None:
    for angle, label in zip((-40, 0, 40), words):
        tip = d.at(92, angle)
        d.line(d.origin, tip, f'stroke="{MUTED}"')
        d.disc(tip, 4, INK, INK, False)
        d.text((tip[0] + 10, tip[1] + 4), label)


def senses() -> None:
    d = Diagram((290, 130))
    scent(d, (330, 235), (490, 175))
    d.text((450, 262), "a trail", SCENT, "middle")
    antennae(d, ("smell[0].left", "smell[0].ahead", "smell[0].right"))
    d.text((282, 98), "smell[0].here", INK, "middle")
    home = d.at(215, 155)
    d.line(d.origin, home)
    nest(d, home)
    d.angle(40, 0, 155)
    d.text((284, 190), "nest_angle", MUTED, "middle")
    d.text((184, 164), "nest_distance", MUTED, "end")
    save(d, "senses")


def wander() -> None:
    d = Diagram((170, 150))
    tip = d.arrow(170, 0, MUTED, 2)
    d.text((262, 142), "inertia", MUTED, "middle")
    d.line(d.at(105, -90, tip), d.at(105, 90, tip), f'stroke="{CLEARANCE}" stroke-opacity="0.2" stroke-width="14"')
    d.text((354, 52), "−wobble", CLEARANCE)
    d.text((354, 256), "+wobble", CLEARANCE)
    d.arrow(66, 90, CLEARANCE, 3, tip)
    d.text((354, 182), "this step's push: any\nin the range is as likely", CLEARANCE)
    d.arrow(math.hypot(170, 66), math.degrees(math.atan2(66, 170)), INK)
    d.text((252, 204), "their sum", INK, "end")
    save(d, "wander")


def food() -> None:
    d = Diagram((170, 160))
    closest = d.at(150, -32)
    d.line(d.origin, closest)
    d.disc(closest, 8, FOOD, FOLLOWING, False)
    d.text((312, 84), "the closest food")
    d.arrow(100, -32, SEPARATION)
    d.text((236, 142), "weight appetite", SEPARATION)
    d.disc(d.at(230, 18), 8, "#fbf5c4", FOLLOWING, False)
    d.text((389, 258), "further", MUTED, "middle")
    nest(d, (90, 90))
    d.text((90, 148), "is not food", EARTH, "middle")
    save(d, "food")


def home() -> None:
    d = Diagram((340, 90))
    place = d.at(260, 152)
    d.line(d.origin, place)
    nest(d, place)
    d.angle(44, 0, 152)
    d.text((356, 152), "nest_angle", MUTED)
    d.arrow(125, 152, ALIGNMENT)
    d.text((262, 96), "weight homing,\nhowever far it is", ALIGNMENT, "end")
    d.text((376, 80), "carrying", FOLLOWING)
    save(d, "home", True)


def trail() -> None:
    d = Diagram((170, 115))
    scent(d, (70, 235), (480, 160))
    antennae(d, ("left: 1", "", "right: 2.5"))
    d.arrow(100, 90, CENTERING)
    d.text((160, 168), "a push to the side\nthat smells stronger", CENTERING, "end")
    save(d, "trail")


def outward() -> None:
    d = Diagram((290, 150))
    place = d.at(215, 165)
    scent(d, place, d.at(200, -15))
    d.line(d.origin, place)
    nest(d, place)
    d.arrow(130, -15, FOLLOWING)
    d.text((400, 70), "weight urge,\naway from the nest", FOLLOWING, "middle")
    d.text((300, 222), "on a trail: here is above faint", SCENT, "middle")
    save(d, "outward")


def main(flockwork: str) -> None:
    for draw in [senses, wander, food, home, trail, outward]:
        draw()
    frame(IMAGES)
    sample_runs(flockwork, IMAGES)
    render(flockwork, "picnic", IMAGES / "picnic-run.png", 600, "--assignment=ants", "--size=400", "--forces=none")
    for name, dose in [("meadow", 2), ("meadow-without", 0)]:
        render(flockwork, "meadow", IMAGES / f"{name}.png", 1500, "--assignment=ants", "--size=520",
               f"--set=flocker.dose={dose}")


if __name__ == "__main__":
    main(sys.argv[1])
