/* flockwork-key-maker OUTPUT
 * The build runs this, so that a first grade of the default assignment need not make its key. The
 * file is the assignment's digest and then the key. It is empty if none could be made here. */
#include "base/output.h"
#include "base/paths.h"
#include "grader/assignment/folder.h"
#include "grader/key/key.h"
#include "runner/confined.h"

int main(int argc, char **argv)
{
    paths_init(argv[0]);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) file = g_string_new(NULL);
    const Assignment *assignment = argc == 2 ? assignment_select(NULL, NULL, &error) : NULL;
    if (assignment != NULL) {
        g_autoptr(RunnerMaker) maker = confined_maker_new(0);
        g_autoptr(GBytes) key = answer_key_make(assignment, maker, NULL, &error);
        g_autofree char *digest = assignment_digest(assignment);
        if (key != NULL && runner_maker_is_sound(maker, &error)) {
            g_string_append_len(g_string_append(file, digest), g_bytes_get_data(key, NULL),
                                (gssize)g_bytes_get_size(key));
        }
    }
    if (error != NULL) {
        g_printerr("warning: %s\n", error->message);
    }
    return argc == 2 && output_write_file(argv[1], file->str, file->len, NULL) ? 0 : 1;
}
