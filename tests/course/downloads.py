"""A class's download and gradebook, named as each platform's own code names them."""

import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from messy import Files, below, csv_text


@dataclass
class Person:
    number: int
    first: str
    last: str
    login: str
    attempts: list[Files] = field(default_factory=list)  # the last one counts
    section: str = "Section A"

    @property
    def name(self) -> str:
        return f"{self.first} {self.last}"

    @property
    def email(self) -> str:
        return f"{self.login}@example.invalid"


def time_of(attempt: int) -> datetime:
    """As text, Brightspace's times for these sort the wrong way: 905 AM, 1205 PM, 305 PM."""
    return datetime(2031, 3, 14, 9, 5) + timedelta(hours=3 * attempt)


def clock(time: datetime, between: str = "") -> str:
    return f"{(time.hour - 1) % 12 + 1}{between}{time:%M} {'AP'[time.hour // 12]}M"


def each_file(people: list[Person], last_only: bool = False):
    """The person, the attempt's number from 0, a number of the file's own, its name and content."""
    serial = 995
    for person in people:
        for attempt, files in enumerate(person.attempts):
            for name, content in files.items():
                serial += 1
                if not last_only or attempt == len(person.attempts) - 1:
                    yield person, attempt, serial, name, content


def canvas(people: list[Person]) -> Files:
    def squashed(person):
        return re.sub(r"\W", "", re.sub(r"_(\d+)_", r"\1", f"{person.last}, {person.first}").lower())
    return {f"{squashed(p)}_{p.number}_{serial}_{name}": content
            for p, _, serial, name, content in each_file(people, True)}


def canvas_quiz(people: list[Person]) -> Files:
    def joined(person):
        name = re.sub(r"_(\d+)_", r"-\1-", f"{person.last}, {person.first}") + str(person.number)
        return re.sub(r"[^-\w]", "", name.replace(" ", "_"), flags=re.ASCII).lower()
    return {f"{joined(p)}_question_41_{serial}_{name}": content
            for p, _, serial, name, content in each_file(people, True)}


def moodle_folder(name: str, number: int) -> str:
    return re.sub(r"[&<>\"`|':\\/]", "", name.replace("_", " ")) + f"_{number}_assignsubmission_file"


def moodle(people: list[Person]) -> Files:
    return {f"{moodle_folder(p.name, p.number)}/{name}": content
            for p, _, _, name, content in each_file(people, True)}


def gradescope(people: list[Person]) -> Files:
    files = {f"submission_{p.number + 50000}/{name}": content for p, _, _, name, content in each_file(people, True)}
    files["submission_metadata.yml"] = "".join(
        f'submission_{p.number + 50000}:\n  :submitters:\n  - :name: "{p.name}"\n    :email: {p.email}\n'
        f"  :created_at: {time_of(len(p.attempts) - 1)}.000000000 Z\n" for p in people if p.attempts).encode()
    return below("assignment_7_export", files)


def receipt(person: Person, time: datetime, typed: str = "", zone: str = "UTC", title: str = "HW_3") -> Files:
    return {f"{title}_{person.login}_attempt_{time:%Y-%m-%d-%H-%M-%S}.txt": (
        f"Name: {person.name} ({person.login})\nAssignment: {title}\n"
        f"Date Submitted: Friday, March 14, 2031 {clock(time, ':')} {zone}\nCurrent Grade: Needs Grading\n\n"
        f"Submission Field:\n{typed or 'There is no student submission text data for this assignment.'}\n\n"
        "Comments:\nThere are no student comments for this assignment.\n\nFiles:\n").encode()}


def blackboard(people: list[Person]) -> Files:
    files = {}
    for p, attempt, _, name, content in each_file(people):
        files[f"HW_3_{p.login}_attempt_{time_of(attempt):%Y-%m-%d-%H-%M-%S}_{name}"] = content
        files.update(receipt(p, time_of(attempt)))
    return files


def brightspace(people: list[Person]) -> Files:
    return {"index.html": b"<html></html>",
            **{f"{p.number}-4410 - {p.name} - Mar 14, 2031 {clock(time_of(attempt))}/{name}": content
               for p, attempt, _, name, content in each_file(people)}}


def autolab(people: list[Person]) -> Files:
    """Versions start at 9, so that 10 has to come after it."""
    return {f"{p.email}_{9 + attempt}_{name}": content for p, attempt, _, name, content in each_file(people)}


def prairielearn(people: list[Person], qid: str = "hw_3") -> Files:
    return {f"Homework3/{p.email}_1_{qid}_1_{attempt + 1}_{p.number * 10 + attempt}_{name}": content
            for p, attempt, _, name, content in each_file(people)}


def github(people: list[Person]) -> Files:
    return {f"hw-3-submissions/hw-3-{p.login}/student/{name}": content
            for p, _, _, name, content in each_file(people, True)}


def plain(people: list[Person]) -> Files:
    return {f"{p.login}/{name}": content for p, _, _, name, content in each_file(people, True)}


def sections(people: list[Person], layout=plain) -> Files:
    return {f"{section}/{name}": content for section in sorted({p.section for p in people})
            for name, content in layout([p for p in people if p.section == section]).items()}


def canvas_book(people: list[Person]) -> str:
    return csv_text([
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (11)", "Flocking (12)"],
        ["    Points Possible", "", "", "", "", "10.00", "100.00"],
        *([f"{p.last}, {p.first}", p.number, f"S{p.number}", p.login, p.section, "9.50", ""] for p in people)])


def moodle_book(people: list[Person], teams: dict[int, str] | None = None) -> str:
    def when(person):
        return f"Friday, 14 March 2031, {clock(time_of(len(person.attempts) - 1), ':')}" if person.attempts else "-"
    return csv_text([
        ["Identifier", "Full name", "Email address", "Status", *["Group"] * bool(teams), "Grade", "Maximum grade",
         "Grade can be changed", "Last modified (submission)", "Last modified (grade)", "Feedback comments"],
        *([f"Participant {p.number}", p.name, p.email, "Submitted for grading", *([teams[p.number]] if teams else []),
           "", "100.00", "Yes", when(p), "-", ""] for p in people)])


def blackboard_book(people: list[Person]) -> str:
    return csv_text([
        ["Last Name", "First Name", "Username", "Student ID", "Last Access", "Availability",
         "Total [Total Pts: up to 110 Score] |301", "Quiz [Total Pts: 10 Score] |302",
         "Flocking [Total Pts: 100 Score] |303"],
        *([p.last, p.first, p.login, "", "2031-03-14 21:05:33", "Yes", "9.5", "9.5",
           "Needs Grading" * bool(p.attempts)] for p in people)])


def brightspace_book(people: list[Person]) -> str:
    return csv_text([
        ["OrgDefinedId", "Username", "Last Name", "First Name", "Quiz Points Grade <Numeric MaxPoints:10>",
         "Flocking Points Grade <Numeric MaxPoints:100 Weight:10>", "End-of-Line Indicator"],
        *([f"#{p.number}", f"#{p.login}", p.last, p.first, "9.5", "", "#"] for p in people)])


def login_book(people: list[Person]) -> str:
    return csv_text([["Username", "Flocking"], *([p.login, ""] for p in people)])


# The first words that `class` prints, the download, and a gradebook that goes with it.
LAYOUTS = [
    ("Canvas export", canvas, canvas_book),
    ("Canvas quiz export", canvas_quiz, canvas_book),
    ("Moodle export", moodle, moodle_book),
    ("Gradescope export", gradescope, canvas_book),
    ("Blackboard export", blackboard, blackboard_book),
    ("Brightspace export", brightspace, brightspace_book),
    ("download from Autolab", autolab, login_book),
    ("PrairieLearn export", prairielearn, canvas_book),
    ("folder of clones", github, login_book),
    ("plain folder", plain, moodle_book),
    ("plain folder", sections, blackboard_book),
    ("Blackboard export", lambda people: sections(people, blackboard), login_book),
]
