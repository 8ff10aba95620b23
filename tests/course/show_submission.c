/* Prints what submission_open makes of a path and perhaps an assignment, for test_submission.py. */
#include "base/error.h"
#include "base/paths.h"
#include "grader/assignment/folder.h"
#include "grader/submission/submission.h"

#include <stdio.h>

static void show(const char *kind, const SubmissionFile *file)
{
    g_autofree char *copy = NULL;
    gsize size = 0;
    if (file == NULL) {
        return;
    }
    if (file->path != NULL) {
        g_assert_true(g_file_get_contents(file->path, &copy, &size, NULL));
    }
    const void *data =
        file->path == NULL && file->bytes != NULL ? g_bytes_get_data(file->bytes, &size) : copy;
    g_autofree char *encoded = g_base64_encode(data, size);
    printf("%s\t%s\t%s\t%s\n", kind, file->role, file->name, encoded);
    if (file->comment != NULL) {
        g_autofree char *line = g_strdelimit(g_strdup(file->comment), "\n", '|');
        printf("comment\t%s\n", line);
    }
}

int main(int argc, char **argv)
{
    g_assert_cmpint(argc, >=, 2);
    paths_init(argv[0]);
    const Assignment *assignment = assignment_select(argv[2], NULL, NULL);
    g_assert_nonnull(assignment);
    g_autoptr(GError) error = NULL;
    g_autoptr(Submission) submission = submission_open(assignment, argv[1], &error);
    if (submission == NULL) {
        printf("%s\t%s\n", error->code == ERROR_BRAIN ? "refused" : "failed", error->message);
        return 0;
    }
    show("file", submission->code);
    for (guint i = 0; i < submission->worlds->len; i++) {
        show("file", submission->worlds->pdata[i]);
    }
    for (guint i = 0; i < submission->headers->len; i++) {
        show("file", submission->headers->pdata[i]);
    }
    for (guint i = 0; i < submission->extras->len; i++) {
        show("extra", submission->extras->pdata[i]);
    }
    for (guint i = 0; i < submission->extra_worlds->len; i++) {
        show("world", submission->extra_worlds->pdata[i]);
    }
    for (guint i = 0; i < submission->notes->len; i++) {
        printf("note\t%s\n", (const char *)submission->notes->pdata[i]);
    }
    printf("needs_look\t%s\ndigest\t%s\n", submission->needs_look ? "yes" : "", submission->digest);
    return 0;
}
