#!/usr/bin/env bash
# Gradescope runs this once, as root, to make the image.
set -euo pipefail

root=${AUTOGRADER_DIR:-/autograder}
bash "$root/source/install.sh" "$root/grader"
