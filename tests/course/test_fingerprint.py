"""A kept grade is used by the same grader wherever it lies, and by no other."""

import json
import re
import shutil
import sys

import messy
from class_case import ClassCase
from shipping import install_this_build, run
from support import BUILD, ROOT


class Sources(ClassCase):
    def digest(self):
        run(sys.executable, ROOT / "grader/course/source_digest.py", "my tree", "out.h", "out.d",
            cwd=self.folder)
        return (self.folder / "out.h").read_text()

    def test_an_edit_counts_if_it_can_change_a_grade(self):
        tree = self.folder / "my tree"
        for folder in ("grader", "src", "student", "worlds"):
            shutil.copytree(ROOT / folder, tree / folder)
        (tree / "meson.build").write_bytes((ROOT / "meson.build").read_bytes().replace(b"\n", b"\r\n"))
        self.write("my tree/grader/.#grade.c", "an editor's")
        last = self.digest()
        self.assertEqual(last, (BUILD / "grader/course/source_digest.h").read_text())
        for name, counts in {
            "grader/check/force.c": True, "grader/assignments/flocking/solution/flocker.c": True, "src/sim/new.c": True,
            "grader/assignments/flocking/mistakes.txt": True, "worlds/demo/stuck.xml": True,
            "src/runner/brain.h": True, "student/flocker.h": True, "grader/course/store/store_grade.c": True,
            "src/generate/ways.c": True, "src/picture/gif.c": True, "src/platform/posix/files.c": True,
            "grader/course/pages/index.c": False, "src/session/new.c": False,
        }.items():
            with (tree / name).open("a") as file:
                file.write("\n")
            before, last = last, self.digest()
            self.assertEqual(last != before, counts, name)
            self.assertEqual(f"my\\ tree/{name}" in (self.folder / "out.d").read_text(), counts, name)

    def test_it_covers_every_source_that_is_linked_into_storing_a_grade_or_playing_a_match(self):
        source_of = {entry["output"]: (BUILD / entry["file"]).resolve()
                     for entry in json.loads((BUILD / "compile_commands.json").read_text())
                     if re.match(r"(src|grader)/(?!window).*\.a\.p/", entry["output"])
                     and (BUILD / entry["output"]).exists()}
        defines, needs = {}, {name: [] for name in source_of}
        for line in run("nm", "-APg", *source_of, cwd=BUILD).stdout.splitlines():
            name, symbol, kind = line.split()[:3]
            if kind == "U":
                needs[name[:-1]].append(symbol)
            else:
                defines[symbol] = name[:-1]
        linked, waiting = set(), ["store_grade", "grader_new", "match_play"]
        while waiting:
            name = defines.get(waiting.pop())
            if name is not None and name not in linked:
                linked.add(name)
                waiting += needs[name]
        sources = {str(source_of[name].relative_to(ROOT)) for name in linked}
        self.assertIn("src/generate/ways.c", sources)
        run(sys.executable, "grader/course/source_digest.py", ".", self.folder / "out.h", self.folder / "out.d", cwd=ROOT)
        self.assertEqual(sources - set((self.folder / "out.d").read_text().split()), set())


class Installed(ClassCase):
    has_hidden_probes = True

    def test_shards_merge_until_a_shipped_file_differs(self):
        other = install_this_build(self.folder / "elsewhere")
        self.files({"ann/story.xml": messy.story_world(1), "bo/story.xml": messy.story_world(2)})

        def grade_elsewhere(*options, **more):
            return run(other, "class", "export", *options, cwd=self.folder, **more)

        first = grade_elsewhere("-o", "first", "--shard", "1/2").stdout
        self.grade("export", "--shard", "2/2", out="second")
        self.grade("export", "--merge", "first", "second")
        self.assertEqual(self.column("total"), {"ann": "8", "bo": "8"})
        self.assertIn("0 graded now", grade_elsewhere("-o", "out").stdout)

        self.write("elsewhere/share/flockwork/worlds/scenes/lecture.xml", messy.story_world(1))
        refusal = grade_elsewhere("-o", "merged", "--merge", "first", "second", status=1).stderr
        self.assertNotEqual(*(re.search(r"grader [0-9a-f]{8}", text)[0] for text in (first, refusal)))
        self.assertIn("flockwork itself has changed", grade_elsewhere("-o", "out").stdout)
        self.assertEqual(self.column("total"), {"ann": "0", "bo": "8"})
