#include "base/error.h"
#include "grader/judges/world_run.h"

static const double WALLED_IN_CREDIT = 0.5;

Verdict *verdict_new(VerdictKind kind, const char *format, ...)
{
    Verdict *verdict = g_new0(Verdict, 1);
    verdict->kind = kind;
    verdict->credit = kind == VERDICT_WALLED_IN ? WALLED_IN_CREDIT : kind == VERDICT_SHOWN;
    verdict->step = -1;
    va_list arguments;
    va_start(arguments, format);
    verdict->reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return verdict;
}

void verdict_add(Verdict *verdict, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *more = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *before = verdict->reason;
    verdict->reason = g_strjoin(" ", before, more, NULL);
}

Verdict *verdict_of_failure(const RunSet *runs, GError **error)
{
    const GError *failure = runs->error;
    if (runs->mind->trust == TRUST_REFERENCE ||
        !g_error_matches(failure, FLOCKWORK_ERROR, ERROR_BRAIN)) {
        g_propagate_error(error, g_error_copy(failure));
        return NULL;
    }
    g_autofree char *cause = g_strndup(failure->message, strcspn(failure->message, "\n"));
    bool is_ended = g_str_has_suffix(cause, "?") || g_str_has_suffix(cause, ".");
    return verdict_new(VERDICT_NO_BRAIN, "It could not be run to the end. %s%s", cause,
                       is_ended ? "" : ".");
}

void verdict_free(Verdict *verdict)
{
    if (verdict != NULL) {
        evidence_free(verdict->evidence);
        g_free(verdict->summary);
        g_free(verdict->reason);
        g_free(verdict->brain);
        g_free(verdict);
    }
}
