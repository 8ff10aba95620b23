"""`contest` and `spar`, from end to end."""

import csv
import os
import re
import shutil
import signal
import subprocess
import time
import unittest
import zipfile

from support import FLOCKWORK, ROOT, SOLUTION, Case

STAFF = ["Staff expert", "Staff regular", "Staff novice"]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
STARTER = (ROOT / "student/flocker.c").read_text()


def brain(body="", speed="self->max_speed", prize="LIGHT"):
    """Heads for the closest prize."""
    return f"""#include "flocker.h"
#include <stdlib.h>
Decision deliberate(Flocker *self, const Percept *percepts, size_t count)
{{
    Decision made = {{.speed = {speed}}};
    double closest = INFINITY;
    for (size_t i = 0; i < count; i++) {{
        if (percepts[i].category == {prize} && percepts[i].distance < closest) {{
            closest = percepts[i].distance;
            made.turn = percepts[i].angle;
        }}
    }}
    {body}
    return made;
}}
"""


class ContestCase(Case):
    def enter(self, **entries):
        for name, code in entries.items():
            self.write(f"entries/{name}/flocker.c", code)

    def contest(self, *options, into="out", entries="entries", matches=1, **more):
        return self.flockwork("contest", entries, "-o", into, "--matches", matches, *options, **more)

    def table(self, name="out/standings.csv"):
        with open(self.folder / name, encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def standings(self):
        return {row["name"]: row for row in self.table()}

    def published(self, folder="out"):
        top = self.folder / folder
        return {str(path.relative_to(top)): path.read_bytes() for path in top.rglob("*") if path.is_file()}


class Playing(ContestCase):
    def test_skill_comes_first_and_a_fault_costs_only_its_own_matches(self):
        self.enter(right=SOLUTION.read_text(), slow=brain(speed="0.7"), starter=STARTER)
        self.enter(crash=brain("static int calls; if (++calls > 300) abort();"), broken="int x = ;",
                   loop=brain("for (volatile int i = 1; i;) {}"), nan=brain("made.turn = NAN;"))
        self.write("entries/essay/notes.txt", "I ran out of time.")
        self.contest(matches=7)
        rows = self.standings()
        self.assertEqual(list(rows)[:3], ["right", "slow", "starter"])
        self.assertEqual({name: (row["forfeited"], row["note"]) for name, row in rows.items()}, {
            "right": ("0", ""), "slow": ("0", ""), "starter": ("0", "took no lights"),
            "crash": ("7", "crashed"), "broken": ("7", "does not compile"), "essay": ("7", "has no flocker.c"),
            "loop": ("7", "ran out of time or memory"), "nan": ("7", "gave a turn or a speed that is no number"),
        })
        self.assertEqual([row["won"] for row in rows.values()], ["7", "6", "5"] + ["0"] * 5)

    def test_the_same_code_draws_exactly_even_with_statics_and_randomness(self):
        code = brain("static int calls; made.turn += (++calls % 3 - 1) * (rand() % 2 + flocker_random(self)) / 9;")
        self.enter(one=code, two=code + "/* a comment */\n")
        self.contest(matches=3)
        for row in self.table():
            self.assertEqual((row["rank"], row["drawn"], row["taken"]), ("1", "3", row["conceded"]))
            self.assertGreater(int(row["taken"]), 20)

    def test_a_flock_has_extensions_its_own_memory_and_a_colour_of_its_own(self):
        def checker(mark):
            return brain(f"""
                int mates = 0, rivals = 0;
                for (size_t i = 0; i < count; i++) {{
                    if (percepts[i].category == BOID) {{
                        percepts[i].color.r == self->color.r ? mates++ : rivals++;
                    }}
                }}
                bool is_new = self->memory[0] == 0;
                if (!self->with_extensions || (is_new ? mates != 4 || rivals != 5 : self->memory[0] != {mark})) {{
                    abort();
                }}
                self->memory[0] = {mark};""")
        self.enter(one=checker(1), two=checker(2))
        self.contest()
        self.assertEqual([row["forfeited"] for row in self.table()], ["0", "0"])

    def test_the_staff_rank_in_their_order(self):
        self.enter(starter=STARTER)
        self.contest("--staff", matches=6)
        self.assertEqual(list(self.standings()), [*STAFF, "starter"])

    def test_predators_compete_for_prey(self):
        self.enter(hunter=brain(prize="BOID"), idle=brain(speed="0"))
        self.contest("--assignment", "hunt")
        self.assertEqual([(row["name"], row["note"]) for row in self.table()],
                         [("hunter", ""), ("idle", "took no prey")])

    def test_an_assignment_s_own_switches_are_on_and_a_variant_changes_no_score(self):
        self.enter(car=(ROOT / "grader/assignments/vehicles/solution/flocker.c").read_text(), idle=brain(speed="0"))
        self.contest("--assignment", "vehicles")
        self.assertGreater(int(self.standings()["car"]["taken"]), 10)
        self.enter(car=brain())
        self.contest(into="public")
        self.contest("--variant", "a phrase for the term", into="varied")
        self.assertEqual(self.table("varied/standings.csv"), self.table("public/standings.csv"))


class Rerunning(ContestCase):
    def test_jobs_a_kill_and_a_changed_entry(self):
        self.enter(**{f"s{number}": brain(speed=1 + number / 2) for number in range(7)})
        first = self.contest("--jobs", 1, matches=4).stdout
        self.assertIn("7 entries, 17 matches: 17 played", first)  # with a play-off of three

        scores = self.folder / "killed/flockwork-cache/scores.txt"
        command = [FLOCKWORK, "contest", "entries", "-o", "killed", "--matches", "4", "--jobs", "3"]
        with subprocess.Popen(command, cwd=self.folder, start_new_session=True, stdout=subprocess.DEVNULL) as run:
            while run.poll() is None and not (scores.exists() and scores.read_text().count("\n") >= 3):
                time.sleep(0.005)
            os.killpg(run.pid, signal.SIGKILL)
        scores.write_text(scores.read_text()[:-9])
        again = self.contest("--jobs", 3, into="killed", matches=4).stdout
        self.assertRegex(again, r"[1-9]\d* played, [1-9]\d* kept")
        self.assertEqual(self.published("killed"), self.published())

        self.assertIn(" 0 played", self.contest(matches=4).stdout)
        self.enter(s0=STARTER)
        self.assertRegex(self.contest(matches=4).stdout, "17 matches: [4-7] played")
        self.assertEqual(self.table()[-1]["note"], "took no lights")

    def test_a_forfeit_that_the_machine_may_have_caused_is_not_kept(self):
        self.enter(one=brain(), two=brain(speed="2"))
        # This is what gcc says and does when its compiler proper is killed.
        killed = self.write("cc", '#!/bin/sh\ncase "$*" in *.c*)\n'
                            'echo "cc: fatal error: Killed signal terminated program cc1" >&2; exit 1;;\nesac\nexec cc "$@"\n')
        killed.chmod(0o755)
        self.contest(env={"FLOCKWORK_CC": str(killed)}, status=1)
        self.assertEqual(self.published()["flockwork-cache/scores.txt"], b"")

        self.enter(two=brain("for (volatile int i = 1; i;) {}"))
        for _ in range(2):
            self.assertIn("1 played, 0 kept", self.contest().stdout)


class Names(ContestCase):
    NAMES = {"4471": "=Zelda <script>Quux", "9902": "Yorick O'Hara, \"Jr\"", "5513": "Xiomara Wójcik"}

    def setUp(self):
        super().setUp()
        codes = [brain(), brain(speed="2"), brain('assert(!"Xiomara");').replace("stdlib", "assert")]
        with zipfile.ZipFile(self.folder / "download.zip", "w") as download:
            for (number, name), code in zip(self.NAMES.items(), codes):
                download.writestr(f"{name}_{number}_assignsubmission_file_/flocker.c", f"// by {name}\n{code}")

    def test_they_stay_text(self):
        self.contest(entries="download.zip")
        self.assertEqual([row["name"] for row in self.table()],
                         ["'=Zelda <script>Quux", *list(self.NAMES.values())[1:]])
        files = self.published()
        self.assertIn(b"Zelda &lt;script&gt;Quux", files["index.html"])
        self.assertNotIn(b"<script>Quux", files["index.html"])
        logs = [name for name in files if name.endswith(".xml")]
        self.assertEqual(sorted(logs), ["final/game-1.xml", "final/game-2.xml",
                                        "replays/1-game-1.xml", "replays/1-game-2.xml"])
        checked = self.flockwork("validate", *logs, cwd=self.folder / "out")
        self.assertEqual((checked.stdout.count("401 recorded states"), checked.stderr), (4, ""))

    def test_aliases_leave_none_behind_and_last(self):
        self.contest(entries="download.zip")
        named = self.table()
        self.contest("--aliases", "key.csv", entries="download.zip")
        for path, content in self.published().items():
            self.assertNotRegex(path.encode() + content, b"(?i)zelda|quux|yorick|xiomara", path)
        self.assertNotIn("id", self.table()[0])
        ids = {row["alias"]: row["id"] for row in self.table("key.csv")}
        self.assertEqual([(ids[row["name"]], row["rating"]) for row in self.table()],
                         [(row["id"], row["rating"]) for row in named])

        # As a spreadsheet saves it, with a column more, a chosen alias, and a row gone.
        key = "told;id;alias\r\nyes;04471;Les Zoiseaux\r\n;9902;Moa\r\n"
        self.write("key.csv", key.encode("utf-16"))
        self.contest("--aliases", "key.csv", entries="download.zip")
        rows = self.table("key.csv")
        self.assertEqual([(row["id"], row["told"]) for row in rows], [("04471", "yes"), ("9902", ""), ("5513", "")])
        self.assertEqual(list(self.standings()), ["Les Zoiseaux", "Moa", rows[2]["alias"]])

    def test_nothing_private_gets_into_a_folder_with_aliases(self):
        self.contest("--aliases", "key.csv", entries="download.zip")
        self.assertEqual((self.folder / "key.csv").stat().st_mode & 0o077, 0)
        before = self.published()
        self.assertIn("Give --aliases again", self.contest(entries="download.zip", status=2).stderr)
        for more in ([], ["--shard", "1/2"]):
            self.assertIn("holds a contest", self.flockwork("class", "download.zip", "-o", "out", *more, status=1).stderr)
        self.assertIn("holds a contest", self.flockwork("class", "download.zip", "-o", "out/a/b", status=1).stderr)
        self.assertEqual(self.published(), before)
        self.write("site/results/grades.csv", "")
        self.assertIn("a class's grades", self.flockwork("contest", "download.zip", "-o", "site", status=1).stderr)

        self.write("key.csv", "alias,id\nEs\x1b[2Jca\x9bpe\u202e,4471\n")
        done = self.contest("--aliases", "key.csv", entries="download.zip")
        self.assertIn("Es [2Jca pe\n", done.stdout)

    def test_a_gradebook_gives_canvas_s_names(self):
        self.write("canvas/annexample_71_1_flocker.c", brain())
        self.write("canvas/bosample_72_2_flocker.c", STARTER)
        self.write("book.csv", 'Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11)\n    Points Possible,,,,,10\n'
                   '"Example, Ann",71,,ann,A,\nBo Sample,72,,bo,A,\n"Student, Test",99,,x,A,\nCy Absent,73,,cy,A,\n')
        self.assertIn("give --gradebook", self.contest(entries="canvas").stderr)
        self.contest("--gradebook", "book.csv", entries="canvas")
        self.assertEqual([sorted(re.findall(r"\w+", name)) for name in self.standings()],
                         [["Ann", "Example"], ["Bo", "Sample"]])

    @unittest.skipUnless(CHROMIUM, "Chromium is not installed")
    def test_a_replay_on_the_page_ends_with_the_score_of_its_match(self):
        self.contest(entries="download.zip")
        to_the_end = """<script>const slider = document.querySelector("#replays input");
            slider.value = slider.max; slider.dispatchEvent(new Event("input"));</script>"""
        page = self.write("page.html", self.published()["index.html"].decode() + to_the_end)
        shown = subprocess.run(
            [CHROMIUM, "--headless", *["--no-sandbox"] * (os.geteuid() == 0), "--disable-gpu",
             "--disable-quic", "--disable-background-networking", "--disable-component-update",
             "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={self.folder}/profile", "--dump-dom",
             page.as_uri()], capture_output=True, text=True, timeout=600, check=True).stdout
        replay = shown.split('id="replays"')[1]
        match, = [row for row in self.table("out/matches.csv") if row["forfeit"] == row["rival_forfeit"] == ""]
        self.assertEqual(re.findall(r"<b>(\d+)</b>", replay), [match["taken"], match["rival_taken"]])
        self.assertIn('<p role="status">=Zelda &lt;script&gt;Quux wins</p>', replay)

    def test_a_team_is_one_entry(self):
        self.write("roster.csv", "name,id,team\nAda One,a1,red\nBo Two,b2,red\nCy Three,c3,\nDi Four,d4,\n")
        self.enter(a1=brain(), c3=STARTER)
        self.contest("--roster", "roster.csv")
        self.assertEqual(list(self.standings()), ["Ada One and Bo Two", "Cy Three"])


class Refusals(ContestCase):
    def test_each_says_what_to_do(self):
        self.enter(one=STARTER)
        self.assertIn("--staff adds three more", self.contest(status=1).stderr)
        self.assertIn("outside it", self.contest("--aliases", "out/../out/key.csv", status=2).stderr)
        self.write("graded/grades.csv", "kept")
        self.assertIn("holds a class's grades", self.contest(into="graded", status=1).stderr)
        self.write("own/standings.csv", "kept")
        self.assertIn("would be overwritten", self.contest(into="own", status=1).stderr)
        self.write("empty.xml", "<world><light/></world>")
        self.assertIn("has no <flocker>", self.contest("--arena", "empty.xml", status=1).stderr)
        self.write("bare.xml", "<world><flocker/></world>")
        self.assertIn("has no lights", self.contest("--arena", "bare.xml", status=1).stderr)
        self.write("tag/assignment.xml", '<assignment name="tag" steers="follower"><deliberate points="1"/></assignment>')
        self.write("tag/README.md", "# Tag\n")
        self.write("tag/solution/flocker.c", brain())
        self.assertIn("cannot be contested", self.contest("--assignment", "tag", status=1).stderr)


class Sparring(Case):
    def test_it_plays_each_staff_flock_and_keeps_replays(self):
        self.write("flocker.c", STARTER)
        lines = self.flockwork("spar", "--matches", 1, "-o", "replays").stdout.splitlines()
        for name, line in zip(reversed(STAFF), lines):
            self.assertRegex(line, name + r" +you won 0, drew 0, lost 1; 0 lights to [1-9]")
        self.assertEqual(len(list((self.folder / "replays").glob("*.xml"))), 6)

    def test_a_fault_is_located(self):
        self.write("flocker.c", brain("*(volatile int *)0 = 1;"))
        self.assertRegex(self.flockwork("spar", status=1).stderr, r"(?s)flocker.c:13: .*forfeits the match")
