/* What was handed in besides the files that are graded. */
#include "grader/submission/steps.h"

#include <string.h>

enum { MOST_EXTRAS = 100, MOST_EXTRA_WORLDS = 10 };

/* What a compiler or an editor made, and other versions of flocker.c and flocker.h. */
static bool is_by_product(Found *found)
{
    bool has_ending = strchr(names_base(found->name), '.') != NULL;
    if (found->bytes != NULL && g_bytes_get_size(found->bytes) == 0) {
        return true;
    }
    return g_regex_match_simple("(\\.(o|obj|a|so|exe|out|class|pyc|swp|bak)|~)$", found->name,
                                G_REGEX_CASELESS, 0) ||
           (found_text(found) == NULL ? !has_ending : strcmp(found->parsed.stem, "flocker") == 0);
}

static bool add_world(SubmissionFile *file, Submission *submission, GError **error)
{
    g_ptr_array_add(submission->extra_worlds, file);
    g_ptr_array_add(submission->notes,
                    g_strdup_printf("%s is an extra world, and is not graded.", file->name));
    g_autofree char *name = g_strdup_printf("extra.%u.xml", submission->extra_worlds->len);
    return stage_world(file, name, submission, error);
}

bool extras_take(const Gathering *gathering, Submission *submission, GError **error)
{
    const char *code = submission->code != NULL ? submission->code->name : "";
    g_autofree char *folder = g_strndup(code, (size_t)(names_base(code) - code));
    /* What may be text comes first, so that a folder of pictures cannot crowd out a program. */
    guint count = gathering->found->len;
    for (guint i = 0; i < 2 * count && submission->extras->len < MOST_EXTRAS; i++) {
        Found *found = gathering->found->pdata[i < count ? i : i - count];
        const char *role =
            found->name + (g_str_has_prefix(found->name, folder) ? strlen(folder) : 0);
        if ((found->parsed.type == NAME_OTHER) != (i >= count) || found->is_taken ||
            found->is_framework || is_by_product(found) || asked_is_untouched(found, role)) {
            continue;
        }
        SubmissionFile *file = stage_describe(found, role);
        g_ptr_array_add(submission->extras, file);
        if (submission->extra_worlds->len < MOST_EXTRA_WORLDS && choose_is_own_world(found) &&
            !add_world(file, submission, error)) {
            return false;
        }
    }
    return true;
}
