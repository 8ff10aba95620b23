"""What `class` stores: only whole grades, privately, with hidden probes, and under one phrase."""

import os
import re
import resource
import shutil
import signal
import stat

from class_case import ClassCase, small_story
from support import ROOT

RIGHT = (ROOT / "tests/grader/answers/plain.c").read_bytes()


def below(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


class Stored(ClassCase):
    has_hidden_probes = True

    def setUp(self):
        super().setUp()
        self.files(below("ann", small_story(1)))

    def stored(self):
        return sorted(path for path in self.folder.glob("out/flockwork-cache/results/**/*") if path.is_file())

    def test_a_file_that_is_cut_short_changed_or_gone_is_made_again(self):
        self.grade()
        whole = self.snapshot()
        self.assertEqual([path.stem for path in self.stored()], ["story", "film-1", "full", "grade"])
        for path in self.stored():
            size = path.stat().st_size
            for harm in (lambda: os.truncate(path, size // 2), lambda: path.write_bytes(bytes(size)), path.unlink):
                harm()
                self.assertIn("1 graded now", self.grade().stdout, path)
                self.assert_same_files(whole, self.snapshot())
        self.assertIn("0 graded now", self.grade().stdout)

    def test_a_page_is_left_only_while_it_is_up_to_date(self):
        self.grade()
        page = self.text("feedback/ann.html")
        os.truncate(self.folder / "out/feedback/ann.html", len(page) // 2)
        self.grade()
        self.assertEqual(self.text("feedback/ann.html"), page)
        self.write("out/marks.csv", "id,comment\nann,Lovely\n")
        self.write("roster.csv", "id,name\nann,Ann Example\n")
        for options, words in [([], "Lovely"), (["--roster", "roster.csv"], "Ann Example")]:
            self.grade("export", *options)
            self.assertIn(words, self.text("feedback/ann.html"))

    def test_a_record_of_another_version_is_graded_again(self):
        self.grade()
        record = self.stored()[-1]
        record.write_text(re.sub(r'<grade version="\d+"', '<grade version="999"', record.read_text()))
        self.assertIn("1 graded now", self.grade().stdout)

    def test_a_disk_that_fills_up_leaves_nothing_wrong_in_the_cache(self):
        self.grade()
        right, whole = self.rows(), {path: path.read_bytes() for path in self.stored()}
        for room in sorted({size for content in whole.values() for size in (len(content) // 2, len(content) - 1)}):
            def fill_up():
                signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
                resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

            with self.subTest(room):
                shutil.rmtree(self.folder / "out")
                self.grade(status=1, preexec_fn=fill_up)
                self.assertEqual(self.stored(), [])
                self.grade()
                self.assertEqual(self.rows(), right)
                self.assertEqual({path: path.read_bytes() for path in self.stored()}, whole)

    def test_results_are_private_and_a_mode_is_kept(self):
        out = self.folder / "out"
        self.grade(umask=0o022)
        self.assertEqual({mode_of(path) for path in [out, *out.rglob("*")]}, {0o600, 0o700})
        modes = {"grades.csv": 0o644, "index.html": 0o640, "feedback/ann.html": 0o604}
        for name, mode in modes.items():
            (out / name).chmod(mode)
        self.files({**below("ann", small_story(3)), **below("bo", small_story(2))})
        self.grade(umask=0o022)
        self.assertEqual({name: mode_of(out / name) for name in modes}, modes)
        self.assertEqual(mode_of(out / "feedback/bo.html"), 0o600)

    def test_a_folder_that_was_opened_to_its_group_stays_so(self):
        (self.folder / "out").mkdir()
        (self.folder / "out").chmod(0o770)
        self.grade(umask=0o022)
        self.assertEqual(mode_of(self.folder / "out/grades.csv"), 0o660)
        self.assertEqual(mode_of(self.folder / "out/flockwork-cache/seed.txt"), 0o660)

    def test_another_phrase_is_refused(self):
        self.grade("export", "--variant", "été 2031")
        before = self.snapshot()
        self.assertIn("0 graded now", self.grade("export", "--variant", " e\u0301te\u0301 2031 ").stdout)
        for options in (["été 2013"], ["été 2031", "--per-student", "id"]):
            self.assertIn("another phrase", self.grade("export", "--variant", *options, status=2).stderr)
        self.assert_same_files(before, self.snapshot())
        self.assertNotIn("2031", self.text("flockwork-cache/history.ini"))
        self.assertIn("1 graded now", self.grade("export", "--variant", "autumn 2031", "--drop-options").stdout)

    def test_a_marked_story_has_no_cross_and_waits_for_nobody(self):
        self.write("rubric.txt", "by hand = story\n")

        def story():
            self.grade("export", "--rubric", "rubric.txt")
            return re.search(r'<section id="story".*?</section>', self.text("feedback/ann.html"), re.DOTALL)[0]

        self.assertIn("A person will watch it", story())
        self.write("out/marks.csv", "id,story\nann,7\n")
        marked = story()
        self.assertIn("7 / 8", marked)
        self.assertNotRegex(marked, "✗|person")
        self.assertNotRegex(self.text("feedback/ann.html"), "brain|reference|Confinement|seccomp")


class HiddenProbes(ClassCase):
    has_hidden_probes = True

    def seed(self, out="out"):
        return (self.folder / out / "flockwork-cache/seed.txt").read_text()

    def test_they_are_used_unasked_and_shards_on_other_machines_merge(self):
        self.files({"ann/flocker.c": RIGHT, "bo/flocker.c": RIGHT + b"\n"})
        self.write("printed.txt", self.flockwork("grade", "--print-rubric").stdout)
        for shard in "12":
            home = str(self.folder / f"home-{shard}")
            self.grade("export", "--rubric", "printed.txt", "--shard", f"{shard}/2", out=shard,
                       env={"HOME": home, "XDG_DATA_HOME": home})
        self.grade("export", "--rubric", "printed.txt", "--merge", "1", "2")
        self.assertEqual(self.column("total"), {"ann": "76", "bo": "76"})
        self.grade("export", "--seed", "none", out="public")
        self.assertFalse((self.folder / "public/flockwork-cache/seed.txt").exists())
        pages = [(self.folder / out / "feedback/ann.html").read_text() for out in ("public", "out")]
        asked = [int(re.search(r"(\d+) (?:probes|situations)", page)[1]) for page in pages]
        self.assertLess(*asked)
        self.assertIn("with hidden probes", self.text("index.html"))
        self.assertIn("without hidden probes", (self.folder / "public/index.html").read_text())

    def test_the_seed_of_a_folder_does_not_follow_from_the_list_of_the_class(self):
        for out in ("a", "longer"):
            self.files({"ann/notes.txt": out.encode()})
            self.grade(out=out)
        self.assertNotEqual(self.seed("a"), self.seed("longer"))

    def test_the_seed_is_made_once_and_a_merge_takes_that_of_its_shards(self):
        self.files(below("ann", small_story(1)))
        self.grade()
        first = self.seed()
        self.files(below("bo", small_story(2)))
        self.assertIn("1 graded now, 1 unchanged", self.grade().stdout)
        self.assertEqual(self.seed(), first)
        self.grade("export", "--shard", "1/1", out="shard")
        self.assertNotEqual(self.seed("shard"), first)
        self.grade("export", "--merge", "shard")
        self.assertIn("0 graded now", self.grade().stdout)
        os.truncate(self.folder / "out/flockwork-cache/seed.txt", 20)
        self.assertIn("the seed of the hidden probes is damaged", self.grade(status=1).stderr)
