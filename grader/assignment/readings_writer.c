/* flockwork-readings-writer FOLDER
 * Prints an assignment's solution with an #if for each second reading. The build compiles the
 * ready-made brain `reference-course` from that. */
#include "grader/assignment/assignment.h"
#include "grader/assignment/edits.h"

#include <stdio.h>

static char *read_text(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? text : g_strdup("");
}

int main(int argc, char **argv)
{
    g_assert(argc == 2);
    g_autofree char *solution = read_text(argv[1], SOLUTION_FILE);
    g_autofree char *edits = read_text(argv[1], EDITS_FILE);
    g_autoptr(GError) error = NULL;
    if (!edits_check(EDITS_FILE, edits, &error)) {
        g_printerr("%s\n", error->message);
        return 1;
    }
    g_autofree char *text = edits_add_readings(solution, edits);
    return fputs(text, stdout) < 0;
}
