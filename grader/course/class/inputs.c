/* Notices a file that is saved again after a run has read it. */
#include "grader/course/class/run.h"

#include "base/paths.h"

#include <string.h>
#include <sys/stat.h>

typedef struct {
    char *path;
    char *stamp; /* NULL if it is known by its bytes */
    GBytes *bytes;
} WatchedInput;

/* A download is too large to read twice. "" for what is not an ordinary file. */
static char *stamp_of(const char *path)
{
    struct stat about;
    return stat(path, &about) == 0 && S_ISREG(about.st_mode)
               ? g_strdup_printf("%jd %jd %ld", (intmax_t)about.st_size,
                                 (intmax_t)about.st_mtim.tv_sec, about.st_mtim.tv_nsec)
               : g_strdup("");
}

static void input_clear(void *data)
{
    WatchedInput *input = data;
    g_free(input->path);
    g_free(input->stamp);
    g_clear_pointer(&input->bytes, g_bytes_unref);
}

static void add_by_stamp(GArray *inputs, const char *path)
{
    if (path != NULL) {
        WatchedInput input = {g_strdup(path), stamp_of(path), NULL};
        g_array_append_val(inputs, input);
    }
}

GArray *inputs_of(const ClassOptions *options)
{
    GArray *inputs = g_array_new(FALSE, FALSE, sizeof(WatchedInput));
    g_array_set_clear_func(inputs, input_clear);
    g_autofree char *filled = g_build_filename(options->folder, GRADEBOOK_FILE, NULL);
    add_by_stamp(inputs, options->rubric->name);
    add_by_stamp(inputs, options->export_path);
    add_by_stamp(inputs, options->roster);
    add_by_stamp(inputs, paths_same_file(options->gradebook, filled) ? NULL : options->gradebook);
    for (char **path = options->added; path != NULL && *path != NULL; path++) {
        add_by_stamp(inputs, *path);
    }
    return inputs;
}

void inputs_add(GArray *inputs, const char *path, GBytes *bytes)
{
    WatchedInput input = {g_strdup(path), NULL, bytes != NULL ? g_bytes_ref(bytes) : NULL};
    g_array_append_val(inputs, input);
}

bool inputs_warn_of_changes(GArray *inputs, Roster *roster)
{
    guint before = inputs->len;
    for (guint i = before; i-- > 0;) {
        const WatchedInput *input = &g_array_index(inputs, WatchedInput, i);
        g_autofree char *stamp = stamp_of(input->path);
        if (input->stamp != NULL ? strcmp(stamp, input->stamp) != 0
                                 : !file_holds(input->path, input->bytes)) {
            roster_warn(roster,
                        "%s was saved while this run was under way, and these grades do not have "
                        "the change; run again",
                        input->path);
            /* First, as only the first few warnings are printed. */
            g_ptr_array_insert(
                roster->warnings, 0,
                g_ptr_array_steal_index(roster->warnings, roster->warnings->len - 1));
            g_array_remove_index(inputs, i);
        }
    }
    return inputs->len < before;
}
