"""A private X display, and the real window on it, worked by mouse and keyboard."""

import json
import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from support import BUILD, FLOCKWORK

PROGRAMS = ("Xvfb", "openbox", "xdotool", "import")
PATIENCE = 120  # seconds; only a failing test waits this long
Point = tuple[float, float]
T = TypeVar("T")


def wait_for(what: str, condition: Callable[[], T]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return result


def stop(process: subprocess.Popen) -> None:
    if process.poll() is None:
        process.terminate()
    process.wait()


class Desktop:
    def __init__(self, size: str = "1366x768") -> None:
        self.home = tempfile.TemporaryDirectory(prefix="flockwork-desktop-")
        home = Path(self.home.name)
        (home / "gtk-3.0").mkdir()
        (home / "gtk-3.0/settings.ini").write_text(
            "[Settings]\ngtk-enable-animations=false\ngtk-cursor-blink=false\n"
            "gtk-font-name=Sans 10\n"
            # A busy machine must not turn a press on a slider into a long one, which fine-tunes.
            "gtk-long-press-time=600000\n"
        )
        read, write = os.pipe()
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(write), "-screen", "0", f"{size}x24", "-nolisten", "tcp",
             "-noreset", "-dpi", "96", "-r"],  # no key repeats, however late its release
            pass_fds=[write], stderr=subprocess.DEVNULL,
        )
        os.close(write)
        with os.fdopen(read) as announced:
            number = announced.readline().strip()
        self.env = {
            **{name: value for name, value in os.environ.items() if name != "GTK_THEME"},
            "DISPLAY": f":{number}",
            "GDK_BACKEND": "x11",
            "LC_ALL": "C.UTF-8",
            "XDG_CONFIG_HOME": str(home),
            "XDG_DATA_HOME": str(home),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "GSETTINGS_BACKEND": "memory",
            "GIO_USE_VFS": "local",
            "GIO_USE_VOLUME_MONITOR": "unix",
            "NO_AT_BRIDGE": "1",
        }
        ready = home / "ready"
        self.manager = subprocess.Popen(
            ["openbox", "--sm-disable", "--startup", f"touch {ready}"],
            env=self.env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
        )
        wait_for("the window manager", ready.exists)

    def close(self) -> None:
        stop(self.manager)
        stop(self.server)
        self.home.cleanup()

    def do(self, *words: object) -> None:
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True)

    def click(self, place: Point, button: int = 1) -> None:
        self.do("mousemove", round(place[0]), round(place[1]), "click", button)


@dataclass
class Widget:
    name: str
    text: str
    on: bool
    enabled: bool
    focused: bool
    x: int
    y: int
    width: int
    height: int

    def at(self, across: float = 0.5, down: float = 0.5) -> Point:
        return self.x + self.width * across, self.y + self.height * down


class Window:
    """`flockwork view ARGUMENTS`, started in `folder`."""

    def __init__(self, desktop: Desktop, folder: Path, *arguments: object,
                 env: dict[str, str] | None = None) -> None:
        self.desktop = desktop
        self.scratch = tempfile.TemporaryDirectory(prefix="flockwork-probe-")
        self.socket = Path(self.scratch.name) / "probe"
        self.log = Path(self.scratch.name) / "stderr"
        self.scale: tuple[Widget, Point, Point, float] | None = None
        probe = {
            "GTK3_MODULES": str(BUILD / "tests/window/probe.so"),
            "FLOCKWORK_PROBE": str(self.socket),
        }
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [FLOCKWORK, "view", *map(str, arguments)], cwd=folder, stdin=subprocess.DEVNULL,
                stdout=log, stderr=log, env={**desktop.env, **probe, **(env or {})},
            )

    def close(self) -> None:
        stop(self.process)
        self.scratch.cleanup()

    def messages(self) -> str:
        return self.log.read_text(errors="replace")

    def widgets(self) -> list[Widget]:
        if self.process.poll() is not None:
            raise AssertionError(f"exit status {self.process.returncode}: {self.messages()}")
        with socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(PATIENCE)
            try:
                probe.connect(str(self.socket))
                with probe.makefile(encoding="utf-8") as reply:
                    return [Widget(**each) for each in json.loads(reply.read() or "[]")]
            except (FileNotFoundError, ConnectionError):
                return []

    def find(self, name: str) -> Widget | None:
        """By its name or else its text, in the newest window."""
        widgets = self.widgets()[::-1]
        found = [each for each in widgets if each.name == name]
        return next(iter(found or [each for each in widgets if each.text == name]), None)

    def widget(self, name: str) -> Widget:
        return wait_for(name, lambda: self.find(name))

    def text(self, name: str) -> str:
        return self.widget(name).text

    def expect(self, name: str, wanted: str | Callable[[str], object]) -> str:
        """Waits for a widget to have this text, or text that passes this test."""
        test = wanted if callable(wanted) else wanted.__eq__
        seen: list[str | None] = [None]

        def matches() -> bool:
            widget = self.find(name)
            seen[0] = widget and widget.text
            return bool(widget and test(widget.text))

        try:
            wait_for(name, matches)
        except AssertionError as error:
            raise AssertionError(f"{error}: {name} shows {seen[0]!r}, not {wanted!r}") from None
        return seen[0] or ""

    def expect_in(self, name: str, part: str) -> str:
        return self.expect(name, lambda text: part in text)

    def expect_gone(self, name: str) -> None:
        wait_for(f"{name} to go", lambda: self.find(name) is None)

    def expect_active(self, name: str = "GtkApplicationWindow") -> None:
        wait_for(f"the focus on {name}", lambda: self.widget(name).on)

    def settle(self, step: int | None = None) -> None:
        if step is not None:
            self.expect("step", f"step {step}")
        self.expect("activity", "paused")

    def key(self, *keys: str) -> None:
        for key in keys:
            self.desktop.do("key", key)
            self.widgets()

    def type(self, text: str) -> None:
        self.desktop.do("type", text)

    def point(self, place: Point) -> None:
        # A jump into a widget reaches it only as an entry, so this arrives in two moves.
        x, y = round(place[0]), round(place[1])
        self.desktop.do("mousemove", x + 1, y, "mousemove", x, y)
        self.widgets()

    def click(self, target: str | Point, button: int = 1) -> None:
        if isinstance(target, str):
            wait_for(f"{target} to be enabled", lambda: self.widget(target).enabled)
        place = self.widget(target).at() if isinstance(target, str) else target
        self.point(place)  # A tooltip that has had time to appear would take the click.
        self.desktop.click(place, button)
        self.widgets()

    def drag(self, start: Point, end: Point) -> None:
        self.point(start)
        self.desktop.do("mousedown", 1)
        self.widgets()
        self.point(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))
        self.point(end)
        self.desktop.do("mouseup", 1)
        self.widgets()

    def enter(self, field: str, text: str) -> None:
        self.click(field)
        wait_for(f"the focus on {field}", lambda: self.widget(field).focused)
        self.key("ctrl+a")
        self.type(text)
        self.key("Return", "Escape")

    def answer(self, button: str) -> None:
        self.expect_active("GtkMessageDialog")
        self.click(button)
        self.expect_active()

    def choose_file(self, name: str) -> None:
        """Answers a dialog that asks for the name of a new file."""
        self.expect_active("GtkFileChooserDialog")
        self.key("ctrl+a")
        self.type(name)
        self.expect("GtkFileChooserEntry", name)
        self.key("Return")
        self.expect_gone("GtkFileChooserDialog")

    def read_position(self, place: Point) -> Point:
        self.point(place)
        x, y = self.expect_in("position", ",").split(",")
        return float(x), float(y)

    def spot(self, x: float, y: float) -> Point:
        """Where a point of a flat world is on screen, going by the pointer's read-out."""
        canvas = self.widget("canvas")
        canvas.focused = False
        if self.scale is None or self.scale[0] != canvas:
            middle = tuple(map(round, canvas.at()))
            reach = canvas.height // 3
            above = self.read_position((middle[0], middle[1] - reach))
            below = self.read_position((middle[0], middle[1] + reach))
            scale = 2 * reach / (below[1] - above[1])
            self.scale = canvas, middle, self.read_position(middle), scale
        _, middle, centre, scale = self.scale
        return middle[0] + (x - centre[0]) * scale, middle[1] + (y - centre[1]) * scale

    def screenshot(self, path: Path, name: str | None = None) -> Path:
        """Of one widget, or of the whole screen."""
        area = self.widget(name) if name else None
        crop = ["-crop", f"{area.width}x{area.height}+{area.x}+{area.y}", "+repage"] if area else []
        command = ["import", "-silent", "-window", "root", *crop, path]
        subprocess.run(command, env=self.desktop.env, check=True)
        return path
