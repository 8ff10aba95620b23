/* Prints the default assignment's solution with an #if for each second reading. The build compiles
 * the ready-made brain `reference-course` from that. */
#include "base/paths.h"
#include "grader/assignment/folder.h"

#include <stdio.h>

int main(G_GNUC_UNUSED int argc, char **argv)
{
    paths_init(argv[0]);
    g_autoptr(GError) error = NULL;
    g_autoptr(Assignment) assignment = assignment_of_homework(NULL, &error);
    if (assignment == NULL) {
        g_printerr("%s\n", error->message);
        return 1;
    }
    return fputs(assignment->solution_with_readings, stdout) < 0;
}
