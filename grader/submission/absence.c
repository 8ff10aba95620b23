/* What to say when something was handed in, and yet a file is missing. */
#include "grader/submission/steps.h"

enum { MOST_LISTED = 8 };

static bool is_spare(const Found *found)
{
    return !found->is_framework && !found->is_taken && found->parsed.type != NAME_HEADER;
}

static const char *why_no_world(Found *found)
{
    return found->parsed.type != NAME_TEXT ? ""
           : found_text(found) == NULL     ? ": no text can be read from it"
                                           : ": its text has no <world>";
}

/* Points at a Flocker.java or a story.pdf. Beside a starter file only a document counts, as a
 * story.png there is a picture of it. */
static void explain_lookalike(const Gathering *gathering, const char *word, bool is_code,
                              const SubmissionFile *taken, Submission *submission)
{
    for (guint i = 0; i < gathering->found->len && (taken == NULL || taken->untouched); i++) {
        Found *found = gathering->found->pdata[i];
        if (!is_spare(found) || !choose_mentions(found, word) ||
            (taken != NULL && found->parsed.type != NAME_TEXT) ||
            (!is_code && choose_holds_world(found))) {
            continue;
        }
        g_autofree char *lack = g_strdup_printf("There is no %s.%s. ", word, is_code ? "c" : "xml");
        bool is_readable = found->parsed.type == NAME_C ||
                           (found->parsed.type == NAME_TEXT && found_text(found) != NULL);
        const char *verdict = !is_code      ? "is not a world"
                              : is_readable ? "does not define deliberate()"
                                            : "is not C source";
        submission_note(submission, true, "%s%s %s%s.", taken == NULL ? lack : "", found->name,
                        verdict, is_code ? "" : why_no_world(found));
        return;
    }
}

/* The starter was graded, and yet other C was handed in. */
static void explain_other_code(const Gathering *gathering, Submission *submission)
{
    for (guint i = 0; i < gathering->found->len; i++) {
        Found *found = gathering->found->pdata[i];
        if (is_spare(found) && found->parsed.type == NAME_C && asked_has_work(found, "flocker.c")) {
            submission_note(submission, true,
                            "Took %s, which is the untouched starter file; was %s meant?",
                            submission->code->name, found->name);
            return;
        }
    }
}

static void explain_unnamed_world(const Gathering *gathering, GPtrArray *lacking,
                                  Submission *submission)
{
    for (guint i = 0; i < gathering->found->len; i++) {
        Found *found = gathering->found->pdata[i];
        if (is_spare(found) && !choose_names_a_world(found) && choose_holds_world(found) &&
            !asked_is_untouched(found, names_base(found->name))) {
            g_ptr_array_add(lacking, NULL);
            g_autofree char *names = g_strjoinv(" or ", (char **)lacking->pdata);
            submission_note(
                submission, true,
                "Passed over %s: it is a world, but its name does not say whether it is %s.",
                found->name, names);
            return;
        }
    }
}

static char *describe_no_code(const Gathering *gathering, Found *code)
{
    GString *text = g_string_new(code == NULL ? "No code was graded" : code->name);
    if (code != NULL) {
        g_string_append(text, found_text(code) == NULL ? " is not text"
                              : asked_is_untouched(code, "flocker.c")
                                  ? " is the untouched starter file"
                                  : " is empty");
    }
    guint count = 0;
    for (guint i = 0; i < gathering->found->len; i++) {
        const Found *found = gathering->found->pdata[i];
        if (!found->is_framework && ++count <= MOST_LISTED) {
            g_string_append_printf(text, "%s %s", count == 1 ? ". Handed in:" : ",", found->name);
        }
    }
    if (count > MOST_LISTED) {
        g_string_append_printf(text, " and %u more", count - MOST_LISTED);
    }
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

void absence_explain(const Gathering *gathering, Found *code, Submission *submission)
{
    explain_lookalike(gathering, "flocker", true, submission->code, submission);
    if (code != NULL && submission->code->untouched) {
        explain_other_code(gathering, submission);
    }
    g_auto(GStrv) names = asked_worlds(gathering->assignment);
    g_autoptr(GPtrArray) lacking = g_ptr_array_new();
    for (char **name = names; *name != NULL; name++) {
        const SubmissionFile *world = submission_world(submission, *name);
        explain_lookalike(gathering, *name, false, world, submission);
        if (world == NULL || world->untouched || g_bytes_get_size(world->bytes) == 0) {
            g_ptr_array_add(lacking, *name);
        }
    }
    if (lacking->len > 0) {
        explain_unnamed_world(gathering, lacking, submission);
    }
    if (!submission->is_empty && (code == NULL || !asked_has_work(code, "flocker.c"))) {
        submission->no_code = describe_no_code(gathering, code);
    }
}
