#!/usr/bin/env bash
# Grades the hand-in in the current folder. If this fails, it prints no scores.
set -euo pipefail

here=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
prefix=${FLOCKWORK_PREFIX:-/opt/flockwork}

give_up() {
    tail -n 20 "$1"
    echo "The grader failed. This is not a grade, and not your fault: please tell your instructor." \
        "Autolab shows 0 for it until they regrade it."
    exit 1
}

if [ ! -x "$prefix/bin/flockwork" ]; then
    prefix=$here/built
    bash "$here/grader/install.sh" "$prefix" >"$here/log" 2>&1 || give_up "$here/log"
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

"$prefix/bin/flockwork" autograde autolab "$here/submission" --term "$here/term" 2>"$here/log" ||
    give_up "$here/log"
