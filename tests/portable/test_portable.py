"""The portable part gives the same results natively and in wasm32, and asks nothing of a system."""

import re
import shutil
import subprocess

from support import BUILD, ROOT, Case

NATIVE = BUILD / "tests/portable/hashes"
WASM = ROOT / "build/wasm/tests/portable/hashes"
IN_NODE = ["node", "--no-warnings", ROOT / "tests/portable/wasi.mjs", WASM]


def output_of(command, given=b""):
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout.decode()


class Portable(Case):
    def same_in_both(self, files):
        given = b"".join(b"%s\n%d\n%s" % (n.encode(), len(b), b) for n, b in files.items())
        native = output_of([NATIVE], given)
        wasm = output_of(IN_NODE, given)
        for ours, theirs in zip(native.splitlines(), wasm.splitlines(), strict=True):
            self.assertEqual(ours, theirs)
        return native

    def test_shipped_worlds_run_and_look_the_same(self):
        paths = sorted(ROOT.glob("worlds/*/*.xml"))
        output = self.same_in_both({str(p.relative_to(ROOT)): p.read_bytes() for p in paths})
        for path in paths:
            hashes = re.findall(rf"^{path.name} \d+ (\w+)$", output, re.M)
            self.assertEqual(len(hashes), 200, path)
            self.assertGreater(len(set(hashes)), 50, path)

    def test_scents_signals_and_carrying_are_the_same(self):
        world = b"""<world width="303" height="201" scent-0="a" scent-1="b" spread-1="0.6"><nest x="40" y="40"/>
            <light x="200" y="120" size="40" portions="30"/>
            <flocker count="40" shape="ant" sight="30" carries="true" signals="1" maxTurn="30"/></world>"""
        output = self.same_in_both({"worlds/colony.xml": world})
        self.assertEqual(len(set(re.findall(r"^colony.xml \d+ (\w+)$", output, re.M))), 200)

    def test_odd_files_are_read_the_same(self):
        declared = "<?xml version='1.0' encoding='{}'?><world title='{}'><flocker/></world>"
        titles = {"utf-16": "Ünï", "windows-1252": "café", "koi8-r": "стая", "shift_jis": "群れ"}
        odd = {name: declared.format(name, title).encode(name) for name, title in titles.items()}
        odd |= {path.name: path.read_bytes() for path in ROOT.glob("tests/fuzz/inputs/world/*")}
        odd["empty"] = b""
        odd["misspelt"] = b"<world><flocker followe='true' colour='red'/></world>"
        odd["huge"] = b"<world seed='4294967297'><flocker count='4294967297'/></world>"
        output = self.same_in_both({f"worlds/{name}.xml": text for name, text in odd.items()})
        for words in [*titles.values(), 'did you mean "follow"', "empty.xml", "huge.xml:1:"]:
            self.assertIn(words, output)

    def test_work_gets_the_same_report(self):
        shutil.copytree(ROOT / "grader/assignments/flocking", self.folder / "copy")
        self.flockwork("start", "home", "--assignment", "copy")
        handout = self.folder / "home/.flockwork"
        paths = {f"handout/{p.relative_to(handout)}": p for p in handout.rglob("*") if p.is_file()}
        paths |= {f"work/{path.name}": path for path in ROOT.glob("worlds/demo/*.xml")}
        paths |= {name: ROOT / name for name in ("grader/report/report.xsl", "src/template/page.xsl",
                                                 "src/template/style.css")}
        output = self.same_in_both({name: path.read_bytes() for name, path in paths.items()})
        self.assertRegex(output, r"clearance +12/12")
        self.assertRegex(output, r"separation +\d/12")
        self.assertRegex(output, r"split +8/8")
        self.assertGreater(output.count("<svg"), 8)

    def test_it_needs_no_file_clock_or_randomness(self):
        streams = {"fd_close", "fd_fdstat_get", "fd_read", "fd_seek", "fd_write"}
        process = {"environ_get", "environ_sizes_get", "proc_exit"}
        process |= {"fd_prestat_get", "fd_prestat_dir_name"}  # Debian 13's C library asks these as it starts
        self.assertLessEqual(set(output_of([*IN_NODE, "--imports"]).split()), streams | process)
