#!/usr/bin/env python3
"""Digests the sources that decide what `class` keeps of a submission.

    source_digest.py ROOT OUTPUT.h OUTPUT.d

It is the sources and not the programs, so that builds on different machines agree.
"""

import hashlib
import os
import sys
from pathlib import Path

FOLDERS = ["grader", "src/base", "src/runner", "src/draw", "src/sim", "src/text", "src/world",
           "worlds"]
# These only use results.
LEFT_OUT = ["grader/course", "grader/course/contest", "grader/publish/autograder", "grader/publish/bundles"]
FILES = ["grader/course/store/store_grade.c", "grader/course/store/films.c", "grader/course/store/prints.c",
         "meson.build", "student/flocker.h"]
ENDINGS = {".build", ".c", ".h", ".inc", ".py", ".txt", ".xml"}


def walk(root: Path, name: str) -> list[str]:
    """The sources at or below `name`, and their folders, which change when a file is added."""
    path = root / name
    if name in LEFT_OUT or path.name.startswith((".", "__")):
        return []
    if path.is_dir():
        return [name, *(found for inner in os.listdir(path) for found in walk(root, f"{name}/{inner}"))]
    return [name] if path.suffix in ENDINGS and path.is_file() else []


def for_make(path: Path) -> str:
    return str(path).replace("$", "$$").replace("#", "\\#").replace(" ", "\\ ")


def main(root: Path, header: Path, depfile: Path) -> None:
    names = sorted([*FILES, *(found for folder in FOLDERS for found in walk(root, folder))])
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
