/* What the class's pages share. */
#pragma once

#include "grader/course/roster/roster.h"

/* Every argument is escaped, so nothing of a student's can become markup. */
void html_put(GString *html, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A link to their feedback. `up` leads from the page to the results folder: "" or "../". */
void html_put_name(GString *html, const Student *student, const char *up);

/* Their section, team and marker, as tags. */
void html_put_groups(GString *html, const Student *student);

/* Links to what they handed in besides the files that are graded, if anything. */
void html_put_other_files(GString *html, const Student *student, const char *up);

/* Starts a page, whose title follows the assignment's, as in "Flocking: the class". */
bool html_put_head(GString *html, const char *title, GError **error);

/* A file of this folder, inside a <style> or a <script>. */
bool html_put_asset(GString *html, const char *element, const char *name, GError **error);

/* The same for any shipped file, by its path in the source tree. */
bool html_put_shipped(GString *html, const char *element, const char *relative, GError **error);
