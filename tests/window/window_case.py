"""What the tests of the real window share."""

import os
import re
import shutil
import unittest

from desktop import PATIENCE, PROGRAMS, Desktop, Window
from support import Case

# GLib abandons its first table of quarks on purpose when GTK outgrows it. The stack has no name to
# suppress it by, so a sanitizer's report of this one block, and of nothing else, is let through.
QUARK_TABLE = re.compile(
    r"\s*=+\n==\d+==ERROR: LeakSanitizer.*\n\nDirect leak of 16384 byte.*\n(    #.*\n)+\n"
    r"SUMMARY: AddressSanitizer: 16384 byte\(s\) leaked in 1 allocation\(s\)\.\n"
)


def brain(body):
    """A flocker.c whose deliberate() has this body, from line 5."""
    return (
        '#include "flocker.h"\n#include <stdio.h>\n'
        "Decision deliberate(Flocker *self, const Percept *percepts, size_t count)\n"
        f"{{ (void)self; (void)percepts; (void)count;\n{body}\n}}\n"
    )


class WindowCase(Case):
    """Any line that a window prints fails the test, and GTK's warnings are among them."""

    desktop = None
    screen = "1366x768"

    def setUp(self):
        super().setUp()
        missing = [name for name in PROGRAMS if not shutil.which(name)]
        if missing:
            raise unittest.SkipTest(f"needs {', '.join(missing)}")
        if type(self).desktop is None:
            type(self).desktop = Desktop(self.screen)
            self.addClassCleanup(self.desktop.close)

    def view(self, *arguments, env=None):
        self.desktop.do("mousemove", 0, 0)  # where no tooltip can cover the canvas
        window = Window(self.desktop, self.folder, *arguments, env=env)
        self.addCleanup(window.close)
        self.addCleanup(self.leave, window)
        window.expect_active()
        return window

    def leave(self, window):
        if window.process.poll() is None:
            unsaved = window.text("GtkApplicationWindow").startswith("•")
            window.key("Escape")
            window.expect_active()
            self.desktop.do("key", "ctrl+q")
            if unsaved:
                window.expect_active("GtkMessageDialog")
                self.desktop.click(window.widget("Discard").at())
        status = window.process.wait(PATIENCE)
        if not QUARK_TABLE.fullmatch(window.messages()):
            self.assertEqual((status, window.messages()), (0, ""))

    def save(self, name, text):
        """As most editors do it: a new file takes the old one's name."""
        os.replace(self.write(name + "~", text), self.folder / name)
