#!/usr/bin/env bash
# PrairieLearn runs this for each submission.
set -euo pipefail

root=${GRADE_DIR:-/grade}
results=$root/results/results.json

# This stands if the grader is killed. It has no score, and uses up no attempt.
mkdir -p "$root/results"
cat >"$results" <<'EOF'
{
  "gradable": false,
  "format_errors": ["The grader failed. This is not a grade, and not your fault: please tell your instructor."]
}
EOF

"${FLOCKWORK_PREFIX:-/opt/flockwork}/bin/flockwork" autograde prairielearn "$root/student" \
    --term "$root/tests" -o "$results" || true
