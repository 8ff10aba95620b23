/* The text file that Blackboard adds to each attempt. */
#include "grader/course/import/piece.h"

#include "grader/submission/submission.h"
#include "text/text.h"

static char *find(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *found = text != NULL && g_regex_match(regex, text, 0, &match)
                                 ? g_strstrip(g_match_info_fetch(match, 1))
                                 : NULL;
    return found != NULL && *found != '\0' ? g_steal_pointer(&found) : NULL;
}

/* The first three lines are known by their places, as their labels are translated. */
Receipt *receipt_read(const char *path)
{
    g_autofree char *text = text_read(path, SUBMISSION_MAX_FILE_BYTES, NULL);
    Receipt *receipt = g_new0(Receipt, 1);
    receipt->name = find("\\A[^:\\n]+:(.*?)(?:\\([^()\\n]+\\))? *$", text);
    receipt->login = find("\\A[^:\\n]+:.*\\(([^()\\n]+)\\) *$", text);
    receipt->assignment = find("\\A.*\\n[^:\\n]+:(.*)$", text);
    receipt->date = find("\\A.*\\n.*\\n[^:\\n]+:(.*)$", text);
    receipt->typed = find("(?s)^Submission Field:\\s*+(?!There is no student submission text)"
                          "(.*?)(?:^Comments:|\\z)",
                          text);
    return receipt;
}

void receipt_free(Receipt *receipt)
{
    g_free(receipt->name);
    g_free(receipt->login);
    g_free(receipt->assignment);
    g_free(receipt->date);
    g_free(receipt->typed);
    g_free(receipt);
}
