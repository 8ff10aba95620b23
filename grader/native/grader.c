/* Finding a rubric's answer key: in the assignment, the build or the cache, or by making it. */
#include "base/error.h"
#include "base/paths.h"
#include "grader/grade/work.h"
#include "runner/confined.h"

#include <glib/gstdio.h>
#include <string.h>

/* A key depends on the assignment, the seed, and the program that made it. */
static char *cache_name(const Assignment *assignment, const guint64 *seed)
{
    GStatBuf program = {0};
    g_stat("/proc/self/exe", &program);
    g_autofree char *digest = assignment_digest(assignment);
    g_autofree char *all = g_strdup_printf(
        "key %s %s %d %" G_GUINT64_FORMAT " %lld %lld", digest, flockwork_version(), seed != NULL,
        seed != NULL ? *seed : 0, (long long)program.st_size, (long long)program.st_mtime);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

static GBytes *read_key_file(const char *path, GError **error)
{
    char *contents = NULL;
    size_t size = 0;
    return g_file_get_contents(path, &contents, &size, error) ? g_bytes_new_take(contents, size)
                                                              : NULL;
}

/* The one that was made with this build, if it is of this assignment as it now stands. */
static GBytes *read_built_key(const Assignment *assignment)
{
    g_autofree char *path = paths_built("grader/assignments/default.key");
    g_autofree char *digest = assignment_digest(assignment);
    g_autoptr(GBytes) file = read_key_file(path, NULL);
    size_t length = strlen(digest);
    return file != NULL && g_bytes_get_size(file) > length &&
                   memcmp(g_bytes_get_data(file, NULL), digest, length) == 0
               ? g_bytes_new_from_bytes(file, length, g_bytes_get_size(file) - length)
               : NULL;
}

static AnswerKey *key_from_solution(const Assignment *assignment, const guint64 *seed,
                                    GError **error)
{
    g_autofree char *name = cache_name(assignment, seed);
    g_autoptr(GBytes) bytes = seed == NULL ? read_built_key(assignment) : NULL;
    bytes = bytes != NULL ? bytes : confined_cache_find(name);
    if (bytes == NULL) {
        g_autoptr(RunnerMaker) maker = confined_maker_new(0);
        bytes = answer_key_make(assignment, maker, seed, error);
        if (bytes == NULL || !runner_maker_is_sound(maker, error)) {
            return NULL;
        }
        confined_cache_keep(name, bytes);
    }
    return answer_key_unpack(assignment, bytes, error);
}

static AnswerKey *open_key(const Rubric *rubric, const char *key_file, GError **error)
{
    const Assignment *assignment = rubric->assignment;
    GBytes *own = g_hash_table_lookup(assignment->files, ANSWER_KEY_FILE);
    if (key_file == NULL && (own == NULL || assignment->solution != NULL)) {
        return key_from_solution(assignment, rubric->has_seed ? &rubric->seed : NULL, error);
    }
    g_autoptr(GBytes) bytes = key_file != NULL ? read_key_file(key_file, error) : g_bytes_ref(own);
    g_autoptr(AnswerKey) key = bytes != NULL ? answer_key_unpack(assignment, bytes, error) : NULL;
    if (key != NULL && rubric->has_seed && !(key->has_hidden && key->seed == rubric->seed)) {
        fail(error, "this copy of the assignment cannot make hidden probes from a seed; use the "
                    "instructor's copy, or leave the seed out");
        return NULL;
    }
    return g_steal_pointer(&key);
}

Grader *grader_new(const Rubric *rubric, GError **error)
{
    return grader_new_from(rubric, NULL, error);
}

Grader *grader_new_from(const Rubric *rubric, const char *key_file, GError **error)
{
    AnswerKey *key = open_key(rubric, key_file, error);
    return key != NULL ? g_memdup2(&(Grader){rubric, key}, sizeof(Grader)) : NULL;
}

void grader_free(Grader *grader)
{
    if (grader != NULL) {
        answer_key_free(grader->key);
        g_free(grader);
    }
}

const Assignment *grader_assignment(const Grader *grader)
{
    return grader->rubric->assignment;
}

GBytes *grader_key(const Grader *grader, bool with_hidden)
{
    return answer_key_pack(grader->key, with_hidden);
}
