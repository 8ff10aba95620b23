#!/usr/bin/env bash
# Grades the hand-in in the current folder. If this fails, it prints no scores.
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
prefix=${FLOCKWORK_PREFIX:-/opt/flockwork}

if [ ! -x "$prefix/bin/flockwork" ]; then
    prefix=$here/built
    if ! bash "$here/grader/install.sh" "$prefix" >"$here/build.log" 2>&1; then
        tail -n 20 "$here/build.log"
        echo "The grader failed. This is not a grade, and not your fault: please tell your instructor."
        exit 1
    fi
fi
rm -rf "$here/grader"

# Autolab gives every hand-in the one name that the instructor chose, whatever is in it.
mkdir "$here/submission"
for file in *; do
    if [ ! -f "$file" ] || [[ $file == *Makefile || $file == settings.json ]]; then
        continue
    elif [[ $file != *.c ]] && grep -qI deliberate "./$file"; then
        cp "./$file" "$here/submission/flocker.c"
    else
        cp "./$file" "$here/submission"
    fi
done

exec "$prefix/bin/flockwork" autograde autolab "$here/submission" --term "$here/term"
