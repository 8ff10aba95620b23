#include "grader/assignment/stamp.h"

#include "base/c_tokens.h"

static void add_solution(GString *rules, const Assignment *assignment)
{
    g_autofree char *text = assignment_text(assignment, SOLUTION_FILE, NULL);
    g_autoptr(GArray) tokens = c_tokens_of(text != NULL ? text : "", C_TOKENS_IN_DIRECTIVES);
    for (const CToken *token = c_tokens_first(tokens); token->length > 0; token++) {
        g_string_append_printf(rules, "%.*s ", (int)token->length, token->start);
    }
}

/* The rules are the solution's code, and the option that a variant took for each choice. Comments,
 * points and the hand-out's wording may change. The phrase plays no part, so the fingerprint says
 * no more about it than the hand-out does. */
static char *fingerprint(const Assignment *assignment)
{
    g_autoptr(GString) rules = g_string_new(NULL);
    for (const Assignment *each = assignment; each != NULL; each = each->parent) {
        add_solution(rules, each);
    }
    for (size_t i = 0; i < assignment->choice_count; i++) {
        const Choice *choice = &assignment->choices[i];
        if (choice->chosen != NULL) {
            g_string_append_printf(rules, "\n%s=%s", choice->name, choice->chosen->name);
        }
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, rules->str, -1);
}

char *stamp_text(const Assignment *assignment)
{
    /* A hand-out or a bundle lacks the solution or the choices, so it was given its stamp. */
    if (g_hash_table_contains(assignment->files, STAMP_FILE) && !assignment->is_varied) {
        char *given = assignment_text(assignment, STAMP_FILE, NULL);
        return given != NULL ? given : g_strdup("");
    }
    if (assignment->solution == NULL) {
        return g_strdup_printf("assignment = %s\n", assignment->name);
    }
    g_autofree char *rules = fingerprint(assignment);
    return g_strdup_printf("assignment = %s\nrules = %.16s\n", assignment->name, rules);
}

static char *field(const char *stamp, const char *name)
{
    g_autofree char *pattern = g_strdup_printf("(?m)^ *%s *= *([\\w-]{1,64})\\s*$", name);
    g_autoptr(GRegex) line = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return stamp != NULL && g_regex_match(line, stamp, 0, &match) ? g_match_info_fetch(match, 1)
                                                                  : NULL;
}

char *stamp_mismatch(const Assignment *assignment, const char *stamp)
{
    g_autofree char *name = field(stamp, "assignment");
    if (name != NULL && !g_str_equal(name, assignment->name)) {
        return g_strdup_printf("This work was made for the assignment %s, and not for %s.", name,
                               assignment->name);
    }
    g_autofree char *theirs = field(stamp, "rules");
    g_autofree char *own_stamp = theirs != NULL ? stamp_text(assignment) : NULL;
    g_autofree char *ours = field(own_stamp, "rules");
    return ours == NULL || g_str_equal(ours, theirs)
               ? NULL
               : g_strdup_printf("This work was made for other rules of %s than these: another "
                                 "variant, or another version of the assignment.",
                                 assignment->name);
}
