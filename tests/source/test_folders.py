"""A folder of C uses only folders below it: no chain of includes comes back to where it began."""

import graphlib
import re
from pathlib import Path

from support import ROOT, Case


def folders_used(root):
    """For each folder, the others that it includes a file from, each with one file that does."""
    used = {}
    for path in sorted(file for top in ["src", "grader"] for file in (root / top).rglob("*.[ch]")):
        for name in re.findall(r'^\s*#\s*include "(.+)"', path.read_text(), re.M):
            places = [folder / name for folder in (path.parent, root, root / "src")]
            found = next((place.resolve() for place in places if place.is_file()), path)
            if found.parent != path.parent:
                used.setdefault(path.parent, {})[found.parent] = f"{path.relative_to(root)} includes {name}"
    return used


def circle_in(root):
    used = folders_used(Path(root).resolve())
    try:
        graphlib.TopologicalSorter(used).prepare()
    except graphlib.CycleError as error:
        folders = error.args[1]
        return sorted(used[user][below] for below, user in zip(folders, folders[1:]))
    return []


def html_in(root):
    """Strings of C that hold a tag of HTML. Tags of SVG, of worlds and of GTK's labels are not HTML."""
    tag = re.compile(r"</?(html|head|body|div|span|p|a|b|i|h[1-6]|ul|ol|li|table|t[rdh]|pre|code|img|br|script"
                     r"|section|details|summary|figure|figcaption|button|input|label|nav|main|footer|header)[ >/]")
    token = re.compile(r'/\*.*?\*/|\'(?:\\.|[^\'\\])*\'|"(?:\\.|[^"\\])*"', re.S)
    return [f"{path.relative_to(root)}: {text}"
            for top in ["src", "grader"] for path in sorted((root / top).rglob("*.[ch]"))
            for text in token.findall(path.read_text())
            if text[0] == '"' and tag.search(text) and "<span alpha" not in text]


class Folders(Case):
    def test_there_is_no_circle(self):
        self.assertEqual(circle_in(ROOT), [])

    def test_a_circle_through_a_subfolder_is_found(self):
        self.write("src/a/a.h", '#include "grader/b/b.h"\n')
        self.write("grader/b/b.h", '#include "a/inner/c.h"\n')
        self.write("src/a/inner/c.h", "")
        self.assertEqual(circle_in(self.folder), [])
        self.write("src/a/inner/c.h", '#include "../a.h"\n')
        self.assertEqual(circle_in(self.folder), ["grader/b/b.h includes a/inner/c.h",
                                                  "src/a/a.h includes grader/b/b.h", "src/a/inner/c.h includes ../a.h"])

    def test_no_string_of_c_holds_html(self):
        self.assertEqual(html_in(ROOT), [])

    def test_html_in_a_string_is_found(self):
        self.write("src/a.c", '/* "<p>" */ char q = \'"\', *s = "<rock/>", *t = "<td>%s";\n')
        self.assertEqual(html_in(self.folder), ['src/a.c: "<td>%s"'])
