#!/usr/bin/env bash
# install.sh PREFIX: installs the packages, builds the grader into PREFIX, and tries it. It then
# deletes the source beside this script, so that no submission can include the solution.
set -euo pipefail

source=$(dirname "$(realpath "${BASH_SOURCE[0]}")")/flockwork
prefix=${1:?name the folder to install into}

bash "$source/run" install "$prefix"
# A public image has no solution to try it on.
if compgen -G "$source/grader/assignments/*/solution" >/dev/null; then
    XDG_CACHE_HOME=$source/build/cache "$prefix/bin/flockwork" grade --self-check --no-failures
fi
find "$prefix" -name 'reference*.so' -exec strip {} +
rm -rf "$source" "$prefix/share/flockwork/worlds/demo"
find "$prefix/share/flockwork/grader/assignments" -type d -name solution -prune -exec rm -rf {} +
