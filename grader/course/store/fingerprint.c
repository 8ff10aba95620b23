#include "grader/course/store/store.h"

#include "runner/brain.h"
#include "source_digest.h"
#include "text/text.h"
#include "world/read.h"

#include <string.h>

static void add_text(GChecksum *sum, const char *text)
{
    g_checksum_update(sum, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* By its text, since a checkout on Windows has other line ends. */
static void add_file(GChecksum *sum, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *text = text_read(path, SUBMISSION_MAX_FILE_BYTES, NULL);
    add_text(sum, name);
    add_text(sum, text != NULL ? text : "");
}

char *fingerprint_of(const Grader *grader, const Rubric *seeded)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(sum, SOURCE_DIGEST);
    g_autofree char *assignment = assignment_digest(seeded->assignment);
    add_text(sum, assignment);
    g_autoptr(GBytes) key = grader_key(grader, true);
    g_checksum_update(sum, g_bytes_get_data(key, NULL), (gssize)g_bytes_get_size(key));
    g_autofree char *with_seed = rubric_to_text(seeded, true);
    add_text(sum, with_seed);
    /* A copy of one of these earns nothing. */
    g_autoptr(GPtrArray) worlds = world_list_shipped();
    for (guint i = 0; i < worlds->len; i++) {
        add_file(sum, worlds->pdata[i]);
    }
    return g_strdup(g_checksum_get_string(sum));
}

const char *fingerprint_of_sources(void)
{
    return SOURCE_DIGEST;
}

char *fingerprint_of_compiler(void)
{
    g_autofree char *identity = compiler_identity();
    return identity != NULL ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1) : NULL;
}
