"""Reading each platform's download: whose each file is, and which attempt counts."""

import csv
import html
import io
import os
import random
import re

import downloads
import messy
from class_case import NOTES, ClassCase
from downloads import Person
from messy import below, zipped

STORY = {"story.xml": messy.story_world(1)}  # earns 8, with nothing to compile
CODE = {"flocker.c": b"x"}

# How many made-up classes are tried in every layout.
CLASSES = int(os.environ.get("FLOCKWORK_CLASSES", 4))


def person(number, name, *attempts, **more):
    first, last = name.split()
    return Person(number, first, last, first.lower(), list(attempts), **more)


class DownloadCase(ClassCase):
    def dry_run(self, files, *more, status=0):
        """Each person's line, and their files."""
        self.write("export.zip", zipped(files))
        self.done = self.flockwork("class", "export.zip", "--dry-run", *more, status=status, env={"TZ": "UTC"})
        return {line: files.split() for line, files in re.findall(r"^  (\S.*)\n((?:    .*\n)+)", self.done.stdout, re.M)}

    def refusal(self, files, *more, status=1):
        self.dry_run(files, *more, status=status)
        return self.done.stderr

    def fill(self, files, book, *more):
        """The rows of the gradebook that comes back."""
        self.write("export.zip", zipped(files))
        self.write("book.csv", book)
        self.done = self.grade("export.zip", "--gradebook", "book.csv", "--drop-students", "--drop-options", *more)
        return list(csv.DictReader(io.StringIO(self.text("gradebook.csv"))))

    def grades(self, files, book, *more):
        return [next(value for heading, value in row.items() if heading == "Grade" or heading.startswith("Flocking"))
                for row in self.fill(files, book, *more) if "Points Possible" not in row.get("Student", "")]


class EveryLayout(DownloadCase):
    FIRST = ["Ann", "Zoë", "José", "Bo_2", "Ngọc Anh", "Łucja", "小明", "Anon", "Late", "Ann 2", "Mar", "Jo_12_x"]
    LAST = ["One", "O'Sample", "Test-Case", "van_der_Demo", "Müster", "Lee 3", "Attempt", "王", "Lee"]
    LOGINS = ["ann", "ann_2", "ann_2_3", "lee", "a.b-c", "20310001", "007x", "x_attempt", "hw_3_b", "ann-2", "3"]

    def make_class(self, seed):
        """Two are twins, and one hands in nothing. Each attempt has a file that no other has."""
        chance = random.Random(seed)
        numbers = chance.sample([*range(1, 30), *range(7001, 7030)], 9)
        people = [Person(number, chance.choice(self.FIRST), chance.choice(self.LAST), login, section=f"Section {i % 3}")
                  for i, (number, login) in enumerate(zip(numbers, chance.sample(self.LOGINS, 9)))]
        people[1].first, people[1].last = people[0].first, people[0].last
        for each in people[:-1]:
            each.attempts = [{f"of-{each.number}-{attempt}.txt": b"x"} for attempt in range(chance.randint(1, 3))]
        chance.shuffle(people)
        return people

    def test_everyone_has_the_files_of_their_last_attempt(self):
        for seed in range(CLASSES):
            people = self.make_class(seed)
            for title, download, book in downloads.LAYOUTS:
                with self.subTest(title, seed=seed):
                    self.write("book.csv", book(people))
                    found = self.dry_run(download(people), "--gradebook", "book.csv")
                    self.assertRegex(self.done.stdout, f"^Layout: {title}. Found the work of 8 people.*\nNo work was found for 1:")
                    self.assertEqual(self.done.stderr, "")
                    owners = {files[0].split("/")[-1]: line for line, files in found.items() if len(files) == 1}
                    self.assertEqual(sorted(owners), sorted(name for p in people for name in (p.attempts or [{}])[-1]))
                    for each in filter(lambda p: p.attempts, people):
                        (name,) = each.attempts[-1]
                        self.assertRegex(owners[name], rf"(?:^|\(|-|\D){each.number}\)|(?:^|\(|-){re.escape(each.login)}(?:[@),]|$)")

    def test_everyone_gets_their_own_grade(self):
        for seed, (title, download, book) in enumerate(downloads.LAYOUTS * max(CLASSES // 10, 1)):
            with self.subTest(title, seed=seed):
                people = self.make_class(100 + seed)
                chance = random.Random(seed)
                earned = {p.number: chance.random() < 0.5 for p in people}
                for each in people:
                    each.attempts = [NOTES if earned[each.number] else STORY for _ in each.attempts]
                    each.attempts[-1:] = [STORY if earned[each.number] else NOTES] * bool(each.attempts)
                self.assertEqual(self.grades(download(people), book(people)),
                                 ["" if not p.attempts else "8" if earned[p.number] else "0" for p in people])

    def test_times_are_those_of_the_last_attempt_in_the_zone(self):
        ann = [person(1, "Ann One", NOTES, NOTES, NOTES)]
        self.write("book.csv", downloads.moodle_book(ann))
        self.write("rubric.txt", "due = 2031-03-14 12:00 Asia/Tokyo\n")
        blackboard = {name: content for name, content in downloads.blackboard(ann).items() if "notes" in name}
        for files, more, offset in [
            (downloads.brightspace(ann), ["--zone", "America/New_York"], "-04:00"),
            (blackboard, ["--rubric", "rubric.txt"], "+09:00"),
            ({**blackboard, **downloads.receipt(ann[0], downloads.time_of(2), zone="PDT")}, ["--zone", "+01:00"], "-07:00"),
            (downloads.moodle(ann), ["--gradebook", "book.csv", "--zone", "Europe/Berlin"], "+01:00"),
            (downloads.gradescope(ann), ["--zone", "Europe/Berlin"], "+00:00"),
        ]:
            self.assertIn(f"handed in 2031-03-14 15:05:00 {offset}", *self.dry_run(files, *more))

    def test_times_as_they_are_written(self):
        for text, time in [
            ("Mar 14, 2031 1205 AM", "03-14 00:05"), ("Dec 1, 2031 1259 PM", "12-01 12:59"), ("Sep 2, 2031 0741 PM", "09-02 19:41"),
            ("14 March, 2031 2105", "03-14 21:05"), ("14 mars 2031 905", "03-14 09:05"), ("4 de agosto de 2031 2105", "08-04 21:05"),
            ("14 juil. 2031 21h05", "07-14 21:05"), ("2031-03-14 2105", "03-14 21:05"), ("Mar 14, 2031 9_05 p.m.", "03-14 21:05"),
        ]:
            self.assertEqual(self.dry_run({f"5-9 - Ann - One - {text} - a - b.txt": b"x"}),
                             {f"Ann - One (5), handed in 2031-{time}:00 +00:00": ["a", "-", "b.txt"]})
        self.assertIn("not clear whether", self.refusal({f"5-9 - Ann - {day} Qqq 2031 2105/a.txt": b"x" for day in (1, 2)}))

    def test_a_time_is_read_rightly_or_not_at_all(self):
        times = {"mar. 4 nov. 2031, 00:05": "11-04 00:05", "Freitag, 17. Jänner 2031, 9:05 Uhr": "01-17 09:05",
                 "2031年03月14日 星期五 下午9:05": "03-14 21:05", "2031년 3월 14일 오전 12:05": "03-14 00:05",
                 "tiistai, 4. marraskuuta 2031, 21.05": None, "maanantai, 14. huhtikuuta 2031, 21:05": None,
                 "fredag, 14 mars 2031, 9:05 em": None, "Cuma, 14 Mart 2031, 9:05 ÖS": None}
        self.write("roster.csv", "id,submission time\n" + "".join(f's{n},"{text}"\n' for n, text in enumerate(times)))
        found = self.dry_run({f"s{n}/flocker.c": b"x" for n in range(len(times))}, "--roster", "roster.csv")
        self.assertEqual([line.partition("2031-")[2][:11] or None for line in found], list(times.values()))

    def test_a_receipts_letters_may_be_those_of_the_zone(self):
        files = downloads.receipt(person(1, "Ann One"), downloads.time_of(2), zone="PST", typed="x")
        self.assertIn("+08:00", *self.dry_run(files, "--zone", "Asia/Manila"))
        self.assertIn("-08:00", *self.dry_run(files, "--zone", "Asia/Tokyo"))

    def test_a_last_attempt_with_less_in_it_is_pointed_out(self):
        self.dry_run(downloads.brightspace([person(1, "Ann One", CODE, STORY), person(2, "Bo Two", STORY, STORY)]))
        self.assertRegex(self.done.stderr, r"^warning: only the last attempt of Ann One \(1\) counts.* had code.*\n$")


class Platforms(DownloadCase):
    def test_blackboard_is_not_canvas(self):
        self.files({f"HW_3_{login}_attempt_2031-03-14-21-05-33_work.tar.gz": messy.tarred(files)
                    for login, files in [(20310001, STORY), (20310002, NOTES)]})
        self.assertRegex(self.grade().stdout, "^Layout: Blackboard export. Found the work of 2 people.\n")
        self.assertEqual(self.column("total"), {"20310001": "8", "20310002": "0"})

    def test_blackboards_receipts(self):
        twins = [Person(n, "Ann", "One", f"ann_one_{n}", [NOTES]) for n in (1, 2)]
        self.assertEqual([line.split(",")[0] for line in self.dry_run(downloads.blackboard(twins))],
                         ["Ann One (ann_one_1)", "Ann One (ann_one_2)"])
        other = downloads.receipt(twins[0], downloads.time_of(0), title="HW_4")
        self.assertIn("two assignments", self.refusal({**downloads.blackboard(twins), **other}))

    def test_logins_that_start_alike_with_no_receipt(self):
        people = [Person(n, "Ann", "One", f"s_{n}", [files]) for n, files in [(100, STORY), (101, NOTES)]]
        files = {name: content for name, content in downloads.blackboard(people).items() if not content.startswith(b"Name:")}
        self.assertEqual(self.grades(files, downloads.login_book(people) + "Average,\n"), ["8", "0", ""])
        self.assertNotIn("Average", self.done.stdout)

    def test_a_changed_name_keeps_its_grade_in_moodle(self):
        people = [person(1, "Ann One", STORY), person(2, "Bo Two", NOTES), person(3, "Cy Three", NOTES)]
        self.assertEqual(self.grades(downloads.moodle(people), downloads.moodle_book(people).replace("Ann One", "Di Four")), ["8", "0", "0"])
        self.assertIn('Di Four has the number of the work called "Ann One"', self.done.stderr)

    def test_typed_code(self):
        code = f"<pre>{html.escape(messy.code(1).decode())}</pre>"
        page = ("<!DOCTYPE html>\n<html><head><title>Flocking: Ann One</title></head><body>\n"
                "<h1>Flocking: Ann One</h1>\n<div>%s</div></body></html>")
        lines = "".join(f"<p>{html.escape(line)}</p>" for line in messy.code(1).decode().splitlines())
        self.files({f"oneann_{n}_text.html": (page % body).encode()
                    for n, body in enumerate([code, f"<p>Here it is:</p>{code}<p>Thanks!</p>", lines])})
        self.files(downloads.receipt(person(1, "Bo Two"), downloads.time_of(0), typed=code), "more")
        self.grade("export", "--add", "more")
        self.assertEqual(self.column("total"), {"0": "76", "1": "76", "2": "76", "bo": "76"})

    def test_a_quiz_runs_a_names_digits_into_the_id(self):
        people = [Person(5, "Ann 2", "One", "a", [STORY]), Person(25, "Bo", "Two", "b"),
                  Person(6, "Cy 3", "Three", "c", [STORY]), Person(36, "Di", "Four", "d", [NOTES])]
        self.assertEqual(self.grades(downloads.canvas_quiz(people), downloads.canvas_book(people)), ["8", "", "8", "0"])

    def test_autolabs_other_names(self):
        for name in ["{}_{}_handin.zip", "{0}_{0}_{1}_handin.zip", "{1}_{0}_my_handin.zip"]:
            found = self.dry_run({name.format(who, n): b"x" for who in ["a_1@x.invalid", "b@x.invalid"] for n in (9, 10)})
            self.assertEqual(list(found), ["a_1@x.invalid, last of 2 attempts", "b@x.invalid, last of 2 attempts"])

    def test_prairielearns_other_names(self):
        people = [person(1, "Ann One", {"a.c": b"x"}, {"b.c": b"x"})]
        line = "ann@example.invalid, last of 2 attempts"
        self.assertEqual(self.dry_run(downloads.prairielearn(people, "agents/hw_3")), {line: ["b.c"]})
        other = downloads.prairielearn([person(1, "Ann One", STORY)], "worlds")
        self.assertEqual(self.dry_run({**downloads.prairielearn(people), **other}), {line: ["story.xml", "b.c"]})
        self.assertEqual(self.dry_run({f"HW3/{who}_flocking_77_a.c": b"x" for who in ["a@x.invalid_650001", "b@x.invalid_"]}),
                         {"a@x.invalid": ["a.c"], "b@x.invalid": ["a.c"]})

    def test_prairielearns_numbers_are_not_a_files(self):
        files = ["1_1_4500120_20310001_old.c", "1_2_4500121_new_2031_03_14_v2.c"]
        self.assertEqual(self.dry_run({f"HW3/a@x.invalid_1_hw_3_{name}": b"x" for name in files}),
                         {"a@x.invalid, last of 2 attempts": ["new_2031_03_14_v2.c"]})

    def test_prairielearns_files_for_manual_grading_by_group(self):
        name = "CS1_Fa31_HW3_files_for_manual_grading.zip"
        self.write("groups.csv", "groupName,UID\nwrens,a@x.invalid\nwrens,b@x.invalid\ngroup2,c@x.invalid\n")
        for task in ["flocking", "hw_3/flocking"]:
            self.write(name, zipped({f"HW3/wrens_{task}_99_story.xml": STORY["story.xml"], f"HW3/wrens_{task}_99_a.txt": b"x",
                                     f"HW3/group2_{task}_98_handin.zip": zipped(NOTES)}))
            self.grade(name, "--roster", "groups.csv")
            self.assertEqual(self.column("total"), {"a@x.invalid": "8", "b@x.invalid": "8", "c@x.invalid": "0"})
            self.assertEqual(re.findall(r"^\d+", self.text("feedback.csv"), re.M), ["99", "98"])

    def test_github_with_its_roster(self):
        people = [person(1, "Ann One", STORY), person(2, "Bo Two", NOTES), person(3, "Cy Three")]
        self.write("roster.csv", 'identifier,github_username,github_id,name\nS1,Octo-Cat,5,Zed\n"Two, Bo",octo-dog,6,\nS3,,,\n')
        files = {**below("flocking-octo-cat/student", STORY), **below("flocking-octo-dog/student", NOTES)}
        self.assertEqual(self.grades(below("flocking-submissions", files), downloads.canvas_book(people), "--roster", "roster.csv"),
                         ["8", "0", ""])


class Teams(DownloadCase):
    PEOPLE = [person(7, "Ann One"), person(8, "Bo Two"), person(9, "Cy Three"), person(10, "Di Four")]
    TEAMS = {7: "Wrens", 8: "Wrens", 9: "R&D_2", 10: "Default group"}
    MOODLE = {**below("Wrens_9_assignsubmission_file", STORY), **below("Ramp;D 2_7_assignsubmission_file", NOTES)}

    def test_moodle_goes_by_the_group_column(self):
        book = downloads.moodle_book(self.PEOPLE, self.TEAMS)
        for form in [book, book.replace("Group", "Xyz"), re.sub(r",[^,\n]*,[^,\n]*(?=,S[ut])", "", book)]:
            self.assertEqual(self.grades(self.MOODLE, form), ["8", "8", "0", ""])
            self.assertEqual(self.done.stderr, "")
        self.assertIn("3 people, in 2 teams", self.done.stdout)
        files = {**self.MOODLE, **below("Default group_assignsubmission_file", STORY)}
        self.assertEqual(self.grades(files, book), ["8", "8", "0", "8"])

    def test_a_teams_number_is_never_taken_for_a_participants(self):
        files = {**self.MOODLE, **below("Di Four_10_assignsubmission_file", NOTES)}
        self.assertEqual(self.grades(files, downloads.moodle_book(self.PEOPLE), "--zero-missing"), ["", "", "", "0"])
        self.assertIn('Cy Three has the number of the work called "Wrens"', self.done.stderr)
        book = downloads.moodle_book(self.PEOPLE, {**self.TEAMS, 7: "Robins", 8: "Robins"})
        self.assertEqual(self.grades(self.MOODLE, book, "--zero-missing"), ["", "", "0", ""])
        self.assertIn("Wrens (9) has no row", self.done.stderr)

    def test_a_teams_late_work_goes_to_its_members(self):
        self.files(below("Wrens_9_assignsubmission_file", STORY), "late")
        on_time = below("Ramp;D 2_7_assignsubmission_file", NOTES)
        self.assertEqual(self.grades(on_time, downloads.moodle_book(self.PEOPLE, self.TEAMS), "--add", "late"), ["8", "8", "0", ""])

    def test_an_older_moodle_has_a_folder_for_each_member(self):
        files = {f"Wrens-{p.name}_{p.number}_assignsubmission_file_/story.xml": STORY["story.xml"] for p in self.PEOPLE[:2]}
        self.assertEqual(self.grades(files, downloads.moodle_book(self.PEOPLE, self.TEAMS)), ["8", "8", "", ""])

    def test_a_roster_gives_the_members_elsewhere(self):
        rows = [(p, "Wrens" if p.number < 9 else "Owls") for p in self.PEOPLE]
        by_login = "Group name,Username\n" + "".join(f"{team},{p.login}\n" for p, team in rows)
        for roster, wrens, owls in [
            ("name,canvas_user_id,user_id,login_id,sections,group_name\n" +
             "".join(f"{p.name},{p.number},S{p.number},{p.login},A,{team}\n" for p, team in rows), "wrens_8_1_{}", "owls_9_2_{}"),
            ("groupName,UID\n" + "".join(f"{team},{p.email}\n" for p, team in rows), "HW/Wrens_1_q_1_1_5_{}", "HW/Owls_1_q_1_1_6_{}"),
            (by_login, "HW_Wrens_attempt_2031-03-14-21-05-33_{}", "HW_Owls_attempt_2031-03-14-21-05-33_{}"),
            (by_login, "9-4 - Wrens - Bo Two - Mar 14, 2031 905 PM/{}", "7-4 - Owls - Mar 14, 2031 905 PM/{}"),
            (by_login, "hw3-wrens/{}", "hw3-owls/{}"),
            (by_login, "bo/{}", "cy/{}"),
        ]:
            with self.subTest(wrens):
                self.write("roster.csv", roster)
                files = {wrens.format("story.xml"): STORY["story.xml"], owls.format("notes.txt"): b"x"}
                self.assertEqual(self.grades(files, downloads.canvas_book(self.PEOPLE), "--roster", "roster.csv"), ["8", "8", "0", "0"])
        self.assertEqual(list(self.dry_run(files, "--roster", "roster.csv", "--team", "owls")), ["cy, team Owls", "di, team Owls"])

    def test_canvas_without_the_members_gives_them_no_zero(self):
        files = {"wrens_8_1_story.xml": STORY["story.xml"]}
        self.assertEqual(self.grades(files, downloads.canvas_book(self.PEOPLE), "--zero-missing"), ["", "8", "", ""])
        self.assertIn("give its members with --roster", self.done.stderr)


class AddedWork(DownloadCase):
    PEOPLE = [person(1, "Ann One"), person(2, "Bo Two"), person(3, "Cy Three"), person(4, "Di Four")]

    def test_it_finds_its_row_in_another_platforms_gradebook(self):
        for ann, bo, cy in [
            ("Ann One_2_assignsubmission_file/", "Bo Two_9_assignsubmission_file/", "Cy Three_4_assignsubmission_file/"),
            (*(f"{who} - Mar 8, 2031 900 PM/" for who in ["11-5 - Ann One", "12-5 - Bo Two", "4-5 - Cy Three"]),),
            ("oneann_1_5_", "twobo_2_6_", "Cy Three_1_assignsubmission_file/"),
            ("oneann_1_5_", "twobo_2_6_", "S3/"),
            ("ann@x.invalid_1_", "bo@x.invalid_1_", "cy@x.invalid_1_"),
            ("hw3-ann/", "hw3-bo/", "hw3-cy/"),
        ]:
            with self.subTest(cy):
                self.write("late.zip", zipped({cy + "story.xml": STORY["story.xml"]}))
                self.assertEqual(self.grades({ann + "notes.txt": b"x", bo + "notes.txt": b"x"},
                                             downloads.canvas_book(self.PEOPLE), "--add", "late.zip"), ["0", "0", "8", ""])

    def test_an_unknown_teams_number_is_no_participants(self):
        self.files(below("Robins_3_assignsubmission_file", STORY), "late")
        book = downloads.moodle_book(self.PEOPLE, {1: "Wrens", 2: "Wrens", 3: "Owls", 4: "Owls"})
        self.assertEqual(self.grades(below("Wrens_9_assignsubmission_file", NOTES), book, "--add", "late"), ["0", "0", "", ""])
        self.assertIn("Robins (3#2) in late is nobody", self.done.stderr)


class Sections(DownloadCase):
    PEOPLE = [person(1, "Ann One", STORY, section="A"), person(2, "Bo Two", NOTES, section="A"),
              person(3, "Cy Three", STORY, section="B")]

    def test_a_student_for_each_student(self):
        self.files(downloads.sections(self.PEOPLE) | {"A/ann/notes.txt": b"x"})
        self.assertIn("3 people, in 2 sections", self.grade().stdout)
        self.assertEqual(self.column("total"), {"ann": "8", "bo": "0", "cy": "8"})

    def test_other_shapes(self):
        moodle = {s: downloads.moodle([p for p in self.PEOPLE if p.section == s]) for s in "AB"}
        for files, sections in [
            ({f"{s}.zip": zipped(files) for s, files in moodle.items()}, "A A B"),
            ({f"term/{s}/submissions.zip": zipped(files) for s, files in moodle.items()}, "A A B"),
            ({"smith/a.zip": b"x", "smith/b.zip": b"x", "jones/c.zip": b"x", "jones/d/flocker.c": b"x"}, "smith smith jones jones"),
            ({"lab1/a.c": b"x", "lab1/b.c": b"x", "lab2/c.c": b"x"}, "lab1 lab1 lab2"),
            ({"section-1/a/flocker.c": b"x", "section-2/b/flocker.c": b"x"}, "section-1 section-2"),
        ]:
            self.assertEqual([re.search(r"section (\S+)", line)[1] for line in self.dry_run(files)], sections.split())

    def test_one_name_in_two_sections_is_two_people(self):
        found = self.dry_run({f"{path}/flocker.c": b"x" for path in ["A/ann", "A/bo", "B/ann", "B/cy"]})
        self.assertEqual(list(found)[:2], ["ann (A/ann), section A", "ann (B/ann), section B"])

    def test_a_students_own_folders_are_no_section(self):
        for paths in [["ann/try1", "ann/try2", "bo/v1", "bo/final"], ["ann/hw3", "bo/bos-work"], ["ann/src", "ann/old"],
                      ["ann/mine", "ann/theirs", "bo"]]:
            found = self.dry_run({f"{path}/flocker.c": b"x" for path in paths})
            self.assertEqual(list(found), sorted({path.split("/")[0] for path in paths}))

    def test_only_the_chosen_section_is_graded(self):
        people = [*self.PEOPLE, person(4, "Di Four", NOTES, section="A and B")]
        self.write("out/marks.csv", "id,bonus\n1,1\n")
        self.assertEqual(self.grades(downloads.canvas(people), downloads.canvas_book(people), "--section", "b"), ["", "", "8", "0"])
        self.assertEqual((sorted(self.rows()), self.done.stderr), (["3", "4"], ""))
        self.assertIn("There are: A; B", self.refusal(downloads.sections(self.PEOPLE[:1] + self.PEOPLE[2:], downloads.moodle), "--section", "C"))


class Doubts(DownloadCase):
    def test_what_is_not_clear_is_refused_and_can_be_told(self):
        for names, seen, told, people in [
            (["hw_3_1001_work.zip", "hw_3_1002_work.zip"], "one person's files, or several", ["--pattern", "hw_3_{id}_{file}"], "1001 1002"),
            (["ann_1_hw.zip", "ann_2_hw.zip", "bo_1_hw.zip"], "one person's attempts", ["--pattern", "{id}_{attempt}_{file}"], "ann bo"),
            (["ann.zip", "ann (1).zip"], "one person's attempts", ["--layout", "plain"], "ann ann"),
            (["ann-v1/a.c", "ann-v2/a.c", "bo-v1/a.c"], "ann-v1 and ann-v2", ["--pattern", r"^(?<id>\w+)-v(?<attempt>\d)$"], "ann bo"),
            (["ann-flocker.c", "ann-split.xml", "bo-flocker.c"], "lie loose", ["--pattern", "{name}-{file}"], "ann bo"),
            (["ann_1_2_a.c", "Bo_3_assignsubmission_file/a.c"], "as from moodle: Bo_3", ["--layout", "moodle"], "Bo"),
            (["x/a/a.c", "x/b/a.c", "x/c/a.c", "d/flocker.c"], "x holds a/, b/, c/", ["--pattern", "{section}/{id}"], "a b c flocker"),
            (["ann/mon/a.c", "ann/tue/a.c", "bo/mon/a.c", "bo/tue/a.c"], "sections, or students", ["--layout", "plain"], "ann bo"),
        ]:
            with self.subTest(names):
                files = dict.fromkeys(names, b"x")
                self.assertIn(seen, self.refusal(files))
                self.assertIn("--pattern", self.done.stderr)
                self.assertEqual([re.match(r"\w+", line)[0] for line in self.dry_run(files, *told)], people.split())

    def test_a_pattern_has_times_and_lists_what_it_leaves_out(self):
        found = self.dry_run({"all/Ann One/2031-03-09 0900/a.c": b"x", "all/Ann One/2031-03-10 0800/b.c": b"x", "all/stray.c": b"x"},
                             "--pattern", "all/{name}/{time}")
        self.assertEqual(found, {"Ann One, handed in 2031-03-10 08:00:00 +00:00, last of 2 attempts": ["b.c"]})
        self.assertIn("all/stray.c in the export belongs to no student", self.done.stderr)

    def test_wrong_options(self):
        files = below("ann", NOTES)
        for more, status, words in [
            (["--pattern", "{who}"], 2, "expected {id}"), (["--pattern", "{file}"], 2, "whose"), (["--pattern", "(?<id>"], 2, "--pattern"),
            (["--pattern", "x{id}"], 1, "no name in it fits"), (["--layout", "sakai"], 2, "blackboard"),
            (["--layout", "moodle"], 1, "no name is as in a Moodle export: ann/"), (["--zone", "Mars"], 2, "expected a zone"),
        ]:
            self.assertIn(words, self.refusal(files, *more, status=status))
        self.assertEqual([path.name for path in self.folder.iterdir()], ["export.zip"])


class Gradebooks(DownloadCase):
    PEOPLE = [person(1, "Ann One", STORY), person(2, "Bo Two", NOTES), person(3, "Cy Three")]

    def test_canvas_is_given_no_other_column_and_no_empty_cell(self):
        book = downloads.canvas_book([Person(1, "Zoë", "One", "ann"), *self.PEOPLE[1:]])
        forms = [book, ("Grades\n\n" + book).encode("cp1252"), csv_with(book, "\t").encode("utf-16")]
        for form in forms:
            self.write("book.csv", form)
            self.files(downloads.canvas(self.PEOPLE))
            done = self.grade("export", "--gradebook", "book.csv", "--marks", self.write("marks.csv", "id,story\n1,7.5\n"))
            self.assertIn("Upload out/upload.csv", done.stdout)
            self.assertEqual((self.folder / "out/upload.csv").read_bytes().decode(),
                             'Student,ID,SIS User ID,SIS Login ID,Section,Flocking (12)\n'
                             '"One, Zoë",1,S1,ann,Section A,7.5\n"Two, Bo",2,S2,bo,Section A,0\n')

    def test_canvas_cells_and_columns_that_take_no_grade(self):
        book = ("Student,ID,SIS Login ID,Section,HW 3 (12),Current Score (2026),Flocking Final Points (2026),Xyz (2026)\n"
                "Points Possible,,,,100,,,(nur lesen)\nAnn One,1,ann,A,N/A,1,1,1\nBo Two,2,bo,A,,1,1,1\n")
        self.assertEqual([row["HW 3 (12)"] for row in self.fill(downloads.canvas(self.PEOPLE), book)], ["100", "N/A", "0"])
        self.assertIn("Ann One (1) has N/A", self.done.stderr)
        self.assertNotIn("Ann", self.text("upload.csv"))

    def test_blackboard_and_brightspace_are_given_what_they_ask_for(self):
        self.fill(downloads.blackboard(self.PEOPLE), downloads.blackboard_book(self.PEOPLE).replace("Pts: 100", "Pts: 50"))
        self.assertEqual(self.text("upload.csv"),
                         "Last Name,First Name,Username,Flocking [Total Pts: 50 Score] |303\nOne,Ann,ann,4\nTwo,Bo,bo,0\n")
        self.assertNotIn("changed", self.done.stderr)
        self.fill(downloads.brightspace(self.PEOPLE), downloads.brightspace_book(self.PEOPLE))
        self.assertEqual(self.text("upload.csv").splitlines()[1:], ["#1,#ann,8,#", "#2,#bo,0,#"])

    def test_moodles_box_is_named(self):
        self.fill(downloads.moodle(self.PEOPLE), downloads.moodle_book(self.PEOPLE))
        self.assertIn('tick "Allow updating records that have been modified more recently', self.done.stdout)

    def test_a_scale_is_refused(self):
        book = downloads.moodle_book(self.PEOPLE).replace("100.00", '"Fail\nPass"').replace("Maximum grade", "Scale")
        for form in [book, book.replace("Grade,Scale", "Abc,Xyz")]:
            self.write("book.csv", form)
            self.assertIn("graded on a scale (Fail, Pass)", self.refusal(downloads.moodle(self.PEOPLE), "--gradebook", "book.csv"))
        self.assertEqual(len(self.dry_run(downloads.moodle(self.PEOPLE), "--roster", "book.csv")), 3)

    def test_a_gradebook_of_logins_alone(self):
        logins = downloads.login_book(self.PEOPLE)
        for book in [logins, logins.replace("Username,Flocking", "SIS Login ID,Flocking (5)"),
                     "First name,Last name,Username,Assignment: Flocking (Real)\nA,B,ann,-\nC,D,bo,-\nE,F,cy,\n"]:
            for download in [downloads.gradescope, downloads.plain, downloads.autolab]:
                self.assertEqual([list(row.values())[-1] for row in self.fill(download(self.PEOPLE), book)], ["8", "0", ""])

    def test_twins_that_only_a_name_could_place_are_listed(self):
        twins = [person(1, "Ann One", STORY), Person(2, "Ann", "One", "ann2", [NOTES]), person(3, "Cy Three", STORY)]
        book = downloads.brightspace_book(twins).replace("#1,", "#901,").replace("#2,", "#902,").replace("#3,", "#903,")
        self.assertEqual(self.grades(downloads.brightspace(twins), book), ["", "", "8"])
        self.assertIn("No work was found for 2: Ann One (ann); Ann One (ann2)", self.done.stdout)
        self.assertEqual(self.done.stderr.count("has no row"), 2)


def csv_with(text, delimiter):
    return messy.csv_text(list(csv.reader(io.StringIO(text))), delimiter)
