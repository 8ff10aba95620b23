#!/usr/bin/env python3
"""Digests the sources that decide what `class` keeps of a submission.

    source_digest.py ROOT OUTPUT.h OUTPUT.d

It is the sources and not the programs, so that builds on different machines agree. It starts from
the code that stores a grade or plays a match, and takes in each folder that any of it includes a
header from. test_fingerprint.py checks that against the symbols that are really linked.
"""

import hashlib
import os
import re
import sys
from pathlib import Path

# No header leads to the platform's code, or to the data.
ROOTS = ["grader/course/store", "grader/native", "grader/arena", "src/platform/posix",
         "grader/assignments", "worlds"]
FILES = ["grader/course/term/variants.c", "grader/meson.build", "meson.build", "student/flocker.h"]
ENDINGS = {".build", ".c", ".h", ".inc", ".py", ".txt", ".xml"}


def walk(root: Path, name: str) -> list[str]:
    """The sources at or below `name`, and their folders, which change when a file is added."""
    path = root / name
    if path.name.startswith((".", "__")):
        return []
    if path.is_dir():
        return [name, *(found for inner in os.listdir(path) for found in walk(root, f"{name}/{inner}"))]
    return [name] if path.suffix in ENDINGS and path.is_file() else []


def folders_included(root: Path, name: str) -> list[str]:
    text = (root / name).read_text(errors="replace") if name.endswith((".c", ".h", ".inc")) else ""
    return [folder if folder.startswith("grader/") else f"src/{folder.split('/')[0]}"
            for folder in re.findall(r'^#include "([\w/]+)/[\w.]+"', text, re.MULTILINE)]


def sources(root: Path) -> list[str]:
    names = set(FILES)
    waiting = list(ROOTS)
    while waiting:
        folder = waiting.pop()
        found = [] if folder in names else walk(root, folder)
        names.update(found)
        waiting += [other for name in found for other in folders_included(root, name)]
    return sorted(names)


def for_make(path: Path) -> str:
    return str(path).replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ")


def main(root: Path, header: Path, depfile: Path) -> None:
    names = sources(root)
    digest = hashlib.sha256()
    for name in names:
        if (root / name).is_file():
            text = (root / name).read_bytes().replace(b"\r\n", b"\n")
            digest.update(os.fsencode(name) + b"\0" + hashlib.sha256(text).digest())
    depfile.write_bytes(os.fsencode(
        f"{for_make(header)}: {' '.join(for_make(root / name) for name in names)}\n"))
    line = f'#define SOURCE_DIGEST "{digest.hexdigest()}"\n'
    if not header.exists() or header.read_text() != line:
        header.write_text(line)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
