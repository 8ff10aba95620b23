/* The views of a grade. Each gives text to free with g_free. */
#pragma once

#include "grader/record/result.h"

char *grade_to_text(const Grade *grade, bool color);

/* One part of that, without its heading: a platform's `output` for one test. */
char *grade_part_to_text(const Grade *grade, size_t part);

/* What belongs to no part: notes, the compiler's messages, printed output and extensions. */
char *grade_notes_to_text(const Grade *grade);

/* "88 / 100", or "No grade yet" while a part waits for its mark, or "No grade". */
char *grade_total_text(const Grade *grade);

/* One page that needs no other file. The title names the student or the file, and may be NULL. */
char *grade_to_html(const Grade *grade, const char *title, GError **error);

/* Gradescope's results.json. `extra_data` holds the findings and the extensions. */
char *grade_to_json(const Grade *grade);

/* Gradescope's results.json for a run that ended in a fault of ours. It has no score. */
char *grader_fault_to_json(const char *message);

/* The sentence about extensions, or NULL if there are none. */
char *report_extensions(const Grade *grade);

/* What the compiler's output is: "The compiler warns". It is constant. */
const char *report_compiler_heading(const Grade *grade);

/* The shipped files that grade_to_html reads, for paths_data. The list ends with NULL. */
extern const char *const report_files[];
