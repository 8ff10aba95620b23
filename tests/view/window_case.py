"""What the tests of the real window share."""

import os
import shutil
import unittest

from desktop import PATIENCE, PROGRAMS, Desktop, Window
from support import Case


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
                self.desktop.click(window.widget("Discard").at())
        status = window.process.wait(PATIENCE)
        self.assertEqual((status, window.messages()), (0, ""))

    def save(self, name, text):
        """As most editors do it: a new file takes the old one's name."""
        os.replace(self.write(name + "~", text), self.folder / name)
