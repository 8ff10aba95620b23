"""Runs each ```sh block of the manual and each example of --help, and follows each link."""

import re
import shlex
import shutil

from shipping import (broken_links, links, open_desktop, plain_environment, put_program, run,
                      run_closing_windows, shell_blocks, write_answer)
from support import BUILD, FLOCKWORK, ROOT, Case

PAGES = [ROOT / "README.md", ROOT / "student/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
OPENS_WINDOW = re.compile(r"(?:flockwork|run) view\b")


class Links(Case):
    def test_every_link_and_picture_exists(self):
        self.assertEqual(list(broken_links(PAGES)), [])

    def test_a_broken_one_is_found(self):
        page = self.write("page.md", "# A `b`\n[x](#a-b) [y](#c) ![z](gone.png) `[w](code)`\n")
        self.assertEqual(list(broken_links([page])), [f"{page}: #c", f"{page}: gone.png"])

    def test_the_index_lists_every_page(self):
        index = ROOT / "docs/README.md"
        listed = {(index.parent / link.partition("#")[0]).resolve() for link in links(index)}
        self.assertEqual({page.resolve() for page in PAGES[1:] if page != index} - listed, set())


class Commands(Case):
    @classmethod
    def setUpClass(cls):
        cls.desktop = open_desktop()
        if cls.desktop is not None:
            cls.addClassCleanup(cls.desktop.close)

    def perform(self, script, folder):
        env = plain_environment(self.folder)
        env["PATH"] = f"{FLOCKWORK.parent}:{env['PATH']}"
        command = ["bash", "-e", "-o", "pipefail", "-c", script]
        windows = len(OPENS_WINDOW.findall(script))
        if windows == 0:
            run(*command, cwd=folder, env=env)
        elif self.desktop is None:
            self.skipTest("no window, or no Xvfb")
        else:
            _, titles = run_closing_windows(self.desktop, *command, cwd=folder, env=env)
            self.assertEqual(len(titles), windows)

    def like_a_checkout(self, folder):
        """Its ./run uses this build; tests/install has the real one."""
        shutil.copytree(ROOT / "student", folder / "student")
        for name in ["worlds", "grader"]:
            (folder / name).symlink_to(ROOT / name)
        package, build, program = (shlex.quote(str(path)) for path in (ROOT / "src/package/package", BUILD, FLOCKWORK))
        put_program(folder / "run", f'case $1 in install | deb) exec {package} "$1" {build} "$2" ;; esac\n'
                                    f'exec {program} "$@"')
        return folder

    def test_the_blocks_of_each_page_in_order(self):
        blocks = {page: shell_blocks(page) for page in PAGES}
        self.assertGreater(sum(map(len, blocks.values())), 10)
        for number, (page, scripts) in enumerate(blocks.items()):
            folder = self.like_a_checkout(self.folder / str(number))
            for script in scripts:
                with self.subTest(page=str(page.relative_to(ROOT)), block=script.splitlines()[0]):
                    self.perform(script, folder / "student" if page.parent.name == "student" else folder)

    def test_the_examples_of_each_command(self):
        work = write_answer(self.folder / "work")
        self.flockwork("handin", cwd=work)
        self.write("work/rubric.txt", self.flockwork("grade", "--print-rubric").stdout)
        self.write("work/grades.csv", "Student,ID,Flocking (7)\nPoints Possible,,100\nAnn Example,11,\n")
        write_answer(work / "stories/ann")
        write_answer(work / "late/11")
        run("zip", "-j", work / "submissions.zip", shutil.copy(work / "handin.zip", self.folder / "exampleann_11_1_handin.zip"))
        listing = self.flockwork("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        for name in re.findall(r"^  (\w+)", listing, re.M):
            folder = shutil.copytree(work, self.folder / name)
            if name == "release":
                shutil.copytree(work / "stories", folder / "results/playlist")
            examples = self.flockwork(name, "--help").stdout.split("Examples:\n")[1].splitlines()
            self.assertTrue(examples)
            for example in examples:
                with self.subTest(example.strip()):
                    self.perform(example, folder)
