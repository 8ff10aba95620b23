"""What the tests of bundles, installs and the manual share."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from support import BUILD, FLOCKWORK, ROOT

sys.path.append(str(ROOT / "tests/window"))
from desktop import Desktop  # noqa: E402

NOBODY = 65534
PATIENCE = 1500  # seconds; only a failing test waits this long

# An answer that was not made from the solution.
ANSWER = {
    "flocker.c": ROOT / "tests/grader/answers/plain.c",
    **{path.name: path for path in (ROOT / "tests/grader/worlds").glob("*.xml")},
}


def write_answer(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    for name, source in ANSWER.items():
        shutil.copyfile(source, folder / name)
    return folder


def open_folder() -> tempfile.TemporaryDirectory:
    """A temporary folder that another user can look into."""
    folder = tempfile.TemporaryDirectory(prefix="flockwork-test-")
    os.chmod(folder.name, 0o755)
    return folder


def put_program(path: Path, body: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def compiler_cache() -> dict[str, str]:
    """Lets a bundle's build skip each file that this build compiled from the very same text."""
    if "CCACHE_DIR" not in os.environ:
        return {}
    return {"CCACHE_DIR": os.environ["CCACHE_DIR"], "CCACHE_TEMPDIR": tempfile.gettempdir(),
            "CCACHE_NOHASHDIR": "1", "CCACHE_READONLY": "1", "CCACHE_NOSTATS": "1"}


def plain_environment(home: Path) -> dict[str, str]:
    """No display, none of this build's programs, and an apt-get that changes nothing on the machine."""
    for name in ("apt-get", "sudo"):
        put_program(home / "stand-ins" / name, "exit 1")
    sanitizers = {name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")}
    return {**sanitizers, **compiler_cache(),
            "HOME": str(home), "PATH": f"{home}/stand-ins:{os.environ['PATH']}", "LANG": "C.UTF-8"}


def as_ordinary_user(*folders: Path) -> dict[str, object]:
    """Options for subprocess that give up root. That user is given the folders."""
    if os.geteuid() != 0:
        return {}
    for folder in folders:
        for path in [folder, *folder.rglob("*")]:
            os.chown(path, NOBODY, NOBODY, follow_symlinks=False)
    return {"user": NOBODY, "group": NOBODY, "extra_groups": []}


def run(*command: object, status: int | None = 0, **options: object) -> subprocess.CompletedProcess:
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8",
                          errors="replace", stdin=subprocess.DEVNULL, **options)
    if status is not None and done.returncode != status:
        raise AssertionError(f"{command} gave {done.returncode}\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
    return done


def release(target: str, folder: Path, *options: object, program: Path = FLOCKWORK) -> Path:
    """Makes a bundle, and unpacks it in the folder."""
    folder.mkdir(parents=True)
    archive = folder.parent / f"{target}.zip"
    run(program, "release", "--for", target, "-o", archive, *options)
    run("unzip", "-q", archive, "-d", folder)
    return folder


def install_this_build(prefix: Path) -> Path:
    run("bash", ROOT / "src/package/package", "install", BUILD, prefix)
    return prefix / "bin/flockwork"


def open_desktop() -> Desktop | None:
    can = all(map(shutil.which, ("Xvfb", "openbox", "xdotool")))
    return Desktop() if can and (BUILD / "src/window/flockwork-view").exists() else None


def run_closing_windows(desktop: Desktop, *command: object, env: dict[str, str],
                        **options: object) -> tuple[str, list[str]]:
    """Runs it on the desktop, quitting each window that opens. Gives its output and their titles."""

    def ask(*words: str) -> str:
        return run("xdotool", *words, env=desktop.env, status=None).stdout.strip()

    shown = ("DISPLAY", "GDK_BACKEND", "DBUS_SESSION_BUS_ADDRESS", "GSETTINGS_BACKEND", "NO_AT_BRIDGE")
    env = {**env, **{name: desktop.env[name] for name in shown}}
    titles = {}
    deadline = time.monotonic() + PATIENCE
    with tempfile.TemporaryFile("w+", errors="replace") as output:
        process = subprocess.Popen(list(map(str, command)), env=env, stdin=subprocess.DEVNULL,
                                   stdout=output, stderr=output, start_new_session=True, **options)
        while process.poll() is None:
            if time.monotonic() > deadline:
                os.killpg(process.pid, 9)
            window = ask("getactivewindow")
            owner = window and ask("getwindowpid", window)
            title = owner and ask("getwindowname", window)
            if title:
                titles[owner] = title
                ask("key", "ctrl+q")
            time.sleep(0.25)
        output.seek(0)
        text = output.read()
    if process.returncode != 0:
        raise AssertionError(f"{command} gave {process.returncode}\n{text[-3000:]}")
    return text, list(titles.values())


def shell_blocks(page: Path) -> list[str]:
    return re.findall(r"^ *```sh\n(.*?)^ *```", page.read_text(), re.M | re.S)


def prose(page: Path) -> str:
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(), flags=re.M | re.S)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page: Path) -> list[str]:
    found = re.findall(r"\]\(([^()\s]+)\)|\b(?:src|href)=\"([^\"]+)\"", re.sub(r"`[^`\n]*`", "", prose(page)))
    return [link for pair in found for link in pair if link and not re.match(r"\w+:", link)]


def broken_links(pages: list[Path]) -> Iterator[str]:
    for page in pages:
        for link in links(page):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                yield f"{page}: {link}"
