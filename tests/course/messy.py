"""A made-up class of any size, with the mess of a real one, in each platform's layout."""

import csv
import io
import math
import random
import tarfile
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from support import ROOT

Files = dict[str, bytes]

POINTS = dict(clearance=12, separation=12, alignment=12, centering=12, following=12, deliberate=16,
              split=8, stuck=8, story=8)
CODE_TAGS = list(POINTS)[:6]
WORLD_TAGS = list(POINTS)[6:]
LAYOUTS = ["plain", "canvas", "moodle", "gradescope"]
SKELETON = (ROOT / "student/flocker.c").read_bytes()

CODE = """#include "flocker.h"
%(helpers)s
static bool in_band(const FlockerAttributes *a, Percept p)
{
    return p.category == BOID && p.distance > a->separation && p.distance < a->detection;
}

Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{
    const FlockerAttributes *a = &self->flocking;
    Decision d = {0};
    WeightedForce heading = {0, 0}, middle = {0, 0};
    double nearest = INFINITY;
    int band = 0;
    %(start)s
    for (size_t i = 0; i < count; i++) {
        Percept p = percepts[i];
        bool solid = %(solid)s;
        if (a->avoids_obstacles && solid && p.distance < a->clearance && fabs(p.angle) < a->cone) {
            double weight = a->obstacle_weight * a->clearance / p.distance;
            d.clearance = force_add(d.clearance, force_make(weight, p.angle > 0 ? -a->cone : a->cone));
        }
        if (a->avoids_collisions && p.category == BOID && p.distance < a->separation) {
            double weight = a->separation_weight * a->separation / p.distance;
            d.separation = force_add(d.separation, force_make(weight, %(away)s));
        }
        if (in_band(a, p)) {
            heading = force_add(heading, force_make(a->alignment_weight, p.orientation));
            middle = force_add(middle, force_make(p.distance, p.angle));
            band++;
        }
        if (a->follows_light && p.category == LIGHT && p.distance < nearest) {
            nearest = p.distance;
            d.following = force_make(a->follow_weight, p.angle);
        }
    }
    if (a->aligns_with_neighbors && band > 0) {
        d.alignment = force_scale(heading, 1.0 / band);
    }
    if (a->does_centering && band > 0) {
        d.centering = force_make(a->centering_weight, force_angle(middle));
    }
    WeightedForce sum = force_add(force_add(force_make(1, 0), d.clearance), d.separation);
    sum = force_add(force_add(force_add(sum, d.alignment), d.centering), d.following);
    d.turn = force_angle(sum);
    d.speed = self->max_speed;
    return d;
}
"""


def own_helpers(seed: int) -> str:
    """Code that nobody else has, as every real student has some."""
    chance = random.Random(seed)
    lines = [
        f"    x = {chance.choice(['sin', 'cos', 'fabs', ''])}(x {chance.choice('+-*')} "
        f"{chance.randrange(1, 999)}) {chance.choice('+-*')} {chance.randrange(1, 999)};"
        for _ in range(14)
    ]
    return "\ndouble scratch_work(double x)\n{\n" + "\n".join(lines) + "\n    return x;\n}\n"


def code(seed: int, **changes: str) -> bytes:
    right = dict(helpers=own_helpers(seed), start="", away="p.angle + M_PI",
                 solid="p.category == OBSTACLE || p.category == PREDATOR")
    return (CODE % {**right, **changes}).encode()


def world(*agents: str, width: int = 700, height: int = 500) -> bytes:
    return "\n".join([f'<world width="{width}" height="{height}">', *agents, "</world>\n"]).encode()


def split_world() -> bytes:
    flock = [f'<flocker x="{x}" y="{y}" speed="4" separation="30" cw="2" detection="500"/>'
             for x in (130, 165) for y in (205, 235, 265, 295)]
    return world('<rock x="330" y="250" size="44"/>', '<light x="470" y="250"/>', *flock, width=900)


def stuck_world() -> bytes:
    bay = [f'<rock x="{380 + 150 * math.cos(turn / 8):.0f}" y="{250 + 150 * math.sin(turn / 8):.0f}"'
           ' size="34"/>' for turn in range(-17, 18)]
    flock = [f'<flocker x="{x}" y="{y}" separation="30" clearance="85" cone="130" ow="4" '
             'maxTurn="10" detection="450" aw="3" cw="2" lw="7"/>'
             for x in (310, 345) for y in (230, 270)]
    return world(*bay, '<light x="600" y="250"/>', *flock, width=900)


def story_world(seed: int) -> bytes:
    chance = random.Random(seed)

    def scatter(kind: str, count: int, more: str = "") -> list[str]:
        return [f'<{kind} x="{chance.randrange(600)}" y="{chance.randrange(500)}" '
                f'heading="{chance.randrange(360)}" {more}/>' for _ in range(count)]

    color = " ".join(f'{part}="{chance.randrange(220)}"' for part in "rgb")
    return world(*scatter("flocker", chance.randrange(8, 30), color + ' separation="30"'),
                 *scatter("rock", chance.randrange(2, 12), 'size="24"'),
                 *scatter("light", chance.randrange(1, 8)),
                 *scatter("reactive-predator", chance.randrange(2), 'forwardMax="3"'), width=600)


def zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def tarred(files: Files) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


def below(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def write_files(folder: Path, files: Files) -> Path:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


@dataclass
class Student:
    id: int
    name: str
    files: Files = field(default_factory=dict)  # with no folders, which Canvas cannot hold
    kind: str = ""
    status: str = "graded"
    late: bool = False
    lost: list[str] = field(default_factory=list)  # tags that earn nothing
    flawed: list[str] = field(default_factory=list)  # tags that earn less than all


def make_student(number: int, kind: str) -> Student:
    given = ["Ann", "Zoë", "José", "Søren", "Ngọc", "Bo", "Łucja"][number % 7]
    family = ["Example", "Müster", "O'Sample", "Démo", "Test-Case"][number % 5]
    student = Student(7000 + number, f"{given} {family} {number}", kind=kind, late=number % 8 == 3)
    worlds = {"split.xml": split_world(), "stuck.xml": stuck_world(), "story.xml": story_world(number)}
    right = {"flocker.c": code(number), **worlds}
    student.files = right
    if kind == "zip":
        student.files = {"hw.zip": zipped({**below("hw", right), "__MACOSX/hw/._flocker.c": b"\0\5"})}
    elif kind == "nested":
        student.files = {"all.zip": zipped({"src/work.tar.gz": tarred(right), "flocker.c": SKELETON})}
    elif kind == "misnamed":
        student.files = {"Flocker.c.txt": code(number).decode().replace("\n", "\r\n").encode("utf-16"),
                         "SPLIT.XML": worlds["split.xml"], "stuck (1).xml": worlds["stuck.xml"],
                         "story-2.xml": worlds["story.xml"]}
    elif kind == "resubmitted":
        student.files = {**worlds, "flocker.c": SKELETON,
                         "flocker-3f2a9c1e-77aa-4b1c-9d00-0123456789ab.c": code(number)}
    elif kind == "mirrored":
        right["flocker.c"], student.flawed = code(number, away="-p.angle"), ["separation"]
    elif kind == "fearless":
        right["flocker.c"] = code(number, solid="p.category == OBSTACLE")
        student.flawed = ["clearance"]
    elif kind == "no worlds":
        student.files, student.lost = {"flocker.c": code(number)}, WORLD_TAGS
    elif kind == "java":
        student.files, student.lost = {"Flocker.java": b"class Flocker {}\n", **worlds}, CODE_TAGS
    elif kind in ("broken", "crash", "loop"):
        start = dict(broken="oops", crash="*(volatile int *)0 = 1;", loop="for (volatile int n;;) n = 0;")
        right["flocker.c"], student.lost = code(number, start=start[kind]), CODE_TAGS
    elif kind == "skeleton":
        student.files, student.status, student.lost = {"flocker.c": SKELETON}, "zero", list(POINTS)
    elif kind == "damaged":
        student.files, student.status = {"hw.zip": zipped(right)[:900]}, "unreadable"
    elif kind == "missing":
        student.files, student.status, student.late = {}, "missing", False
    return student


KINDS = ["right", "zip", "nested", "misnamed", "resubmitted", "mirrored", "java", "crash", "skeleton",
         "damaged", "missing", "loop", "broken", "fearless", "no worlds"]
FIFTY = KINDS + ["right", "zip", "mirrored", "zip", "misnamed", "fearless", "right"] * 5


def make_class(size: int) -> list[Student]:
    """Each fifty has the same mix, and the first fifteen have one of every kind."""
    return [make_student(number, FIFTY[number % len(FIFTY)]) for number in range(size)]


def export_files(students: list[Student], layout: str) -> Files:
    files: Files = {}
    metadata = "---\n"
    for student in students:
        squashed = "".join(letter for letter in student.name.lower() if letter.isalpha())
        for order, (name, content) in enumerate(student.files.items()):
            files[{
                "plain": f"{student.id}/{name}",
                "canvas": f"{squashed}{'_LATE' * student.late}_{student.id}_{90000 + order}_{name}",
                "moodle": f"{student.name}_{student.id}_assignsubmission_file{'_' * (student.id % 2)}/{name}",
                "gradescope": f"assignment_1_export/submission_{student.id + 500000}/{name}",
            }[layout]] = content
        if student.files:
            metadata += (
                f"submission_{student.id + 500000}:\n  :submitters:\n  - :name: {student.name}\n"
                f"    :sid: '{student.id}'\n    :email: s{student.id}@example.invalid\n"
                f"  :created_at: 2031-03-{15 if student.late else 14} 10:00:00.000000000 Z\n"
                "  :results:\n    output: |+\n      done\n\n...\n  :history: []\n"
            )
    if layout == "gradescope":
        files["assignment_1_export/submission_metadata.yml"] = metadata.encode()
    return files


def csv_text(rows: list[list[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def canvas_gradebook(students: list[Student]) -> str:
    return csv_text([
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (11)", "Flocking (12)"],
        ["    Points Possible", "", "", "", "", "10.00", "100.00"],
        *([s.name, s.id, s.id, f"s{s.id}", "A", "9.50", ""] for s in students),
    ])


def moodle_worksheet(students: list[Student]) -> str:
    return csv_text([
        ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum Grade",
         "Grade can be changed"],
        *([f"Participant {s.id}", s.name, f"s{s.id}@example.invalid",
           "Submitted for grading" + " - 10 hours late" * s.late, "", "100.00", "Yes"] for s in students),
    ])


def write_export(folder: Path, students: list[Student], layout: str) -> list[str]:
    """Writes it with its gradebook, and returns the arguments that give both to `class`."""
    files = export_files(students, layout)
    book = moodle_worksheet(students) if layout == "moodle" else canvas_gradebook(students)
    write_files(folder, below(layout, files) if layout == "plain" else {f"{layout}.zip": zipped(files)})
    write_files(folder, {f"{layout}.csv": book.encode()})
    export = folder / (layout if layout == "plain" else f"{layout}.zip")
    due = ["--due", "2031-03-14T23:59Z"] if layout == "gradescope" else []
    return [str(export), "--gradebook", str(folder / f"{layout}.csv"), *due]


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def wrong_grades(students: list[Student], results: Path, layout: str) -> list[str]:
    """Everything in grades.csv that is not as the students' kinds say it should be."""
    rows = {row["id"]: row for row in read_table(results / "grades.csv")}
    wrong = [] if len(rows) == len(students) else [f"{len(rows)} rows for {len(students)} students"]
    for student in students:
        row = rows[str(student.id)]
        expected = dict(name=student.name, status=student.status,
                        late="late" * (student.late and layout != "plain"))
        if student.status in ("missing", "unreadable"):
            expected.update(dict.fromkeys(["total", *POINTS], ""))
        elif row["total"] != "":
            expected.update({tag: "0" if tag in student.lost else str(points)
                             for tag, points in POINTS.items() if tag not in student.flawed})
            expected.update({tag: "fewer" for tag in student.flawed if float(row[tag]) >= POINTS[tag]})
            expected["total"] = f"{sum(float(row[tag]) for tag in POINTS):g}"
        wrong += [f"{student.id} ({student.kind}): {key} is {row[key]!r}, not {value!r}"
                  for key, value in expected.items() if row[key] != value]
    return wrong
