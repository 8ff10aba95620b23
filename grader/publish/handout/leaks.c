#include "grader/publish/handout/leaks.h"

#include "base/c_tokens.h"

#include <string.h>

enum {
    RUN_TOKENS = 48,     /* so many in a row make a copy; the shortest force has twice that */
    FEWEST_PLACES = 5,   /* a world with fewer agents cannot be told by them */
    SHORTEST_PHRASE = 8, /* characters; a shorter one turns up by chance */
    SHORTEST_PIECE = 40, /* the same for code, without its spaces */
    LARGEST_PLACE = 1 << 20,
};

struct Secrets {
    char *solution;         /* its name */
    GHashTable *files;      /* GBytes to the name of the secret that has them */
    GHashTable *runs;       /* of the solution's tokens */
    GPtrArray *pieces;      /* each piece that is cut from it, without spaces */
    GPtrArray *layouts;     /* for each world, a table of the places where its agents stand */
    GPtrArray *world_names; /* in the same order */
    GPtrArray *seeds;       /* GRegex */
};

void secrets_free(Secrets *secrets)
{
    g_free(secrets->solution);
    g_hash_table_unref(secrets->files);
    g_hash_table_unref(secrets->runs);
    g_ptr_array_unref(secrets->pieces);
    g_ptr_array_unref(secrets->layouts);
    g_ptr_array_unref(secrets->world_names);
    g_ptr_array_unref(secrets->seeds);
    g_free(secrets);
}

static GHashTable *number_table_new(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

static void number_table_put(GHashTable *table, guint64 key)
{
    g_hash_table_add(table, g_memdup2(&key, sizeof key));
}

/* A hash for each token. Names that an author is free to change all hash alike, which leaves the
 * fields, the helpers of flocker.h and the shape of the code. */
static GArray *tokens_of(const char *text, bool skips_comments)
{
    g_autoptr(GArray) words = c_tokens_of(text, C_TOKENS_IN_DIRECTIVES | C_TOKENS_IN_LITERALS |
                                                    (skips_comments ? 0 : C_TOKENS_IN_COMMENTS));
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (const CToken *word = c_tokens_first(words); word->length > 0; word++) {
        bool is_free_name = g_ascii_islower(*word->start) && !c_token_is(word - 1, ". ->") &&
                            strncmp(word->start, "force_", 6) != 0;
        guint64 hash = 1;
        for (size_t i = 0; !is_free_name && i < word->length; i++) {
            hash = hash * 131 + (guchar)word->start[i];
        }
        /* Commenting out and restyling change these. */
        if (!c_token_is(word, "/ * { }")) {
            g_array_append_val(tokens, hash);
        }
    }
    return tokens;
}

/* A hash for each run of tokens. Each is rolled on from the one before, so the work is linear. */
static GArray *runs_of(const char *text, bool skips_comments)
{
    const guint64 base = 0x9e3779b97f4a7c15;
    g_autoptr(GArray) tokens = tokens_of(text, skips_comments);
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(guint64));
    guint64 hash = 0;
    guint64 oldest_weight = 1;
    for (guint i = 0; i < tokens->len; i++) {
        hash = hash * base + g_array_index(tokens, guint64, i);
        if (i < RUN_TOKENS) {
            oldest_weight *= base;
        } else {
            hash -= oldest_weight * g_array_index(tokens, guint64, i - RUN_TOKENS);
        }
        g_array_append_vals(runs, &hash, i + 1 >= RUN_TOKENS);
    }
    return runs;
}

static char *without_spaces(const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \t\n", -1);
    return g_strjoinv("", words);
}

static void learn_code(Secrets *secrets, const char *text)
{
    g_autoptr(GArray) runs = runs_of(text, true);
    for (guint i = 0; i < runs->len; i++) {
        number_table_put(secrets->runs, g_array_index(runs, guint64, i));
    }
    g_ptr_array_add(secrets->pieces, without_spaces(text));
}

static bool has_code(const Secrets *secrets, const char *text, bool skips_comments)
{
    g_autoptr(GArray) runs = runs_of(text, skips_comments);
    bool found = false;
    for (guint i = 0; !found && i < runs->len; i++) {
        found = g_hash_table_contains(secrets->runs, &g_array_index(runs, guint64, i));
    }
    return found;
}

static bool has_piece(const Secrets *secrets, const char *text)
{
    g_autofree char *packed = without_spaces(text);
    bool found = false;
    for (guint i = 0; i < secrets->pieces->len; i++) {
        const char *piece = secrets->pieces->pdata[i];
        found |= strlen(piece) >= SHORTEST_PIECE && strstr(packed, piece) != NULL;
    }
    return found;
}

static guint64 place_of(double x, double y)
{
    return (guint64)(llround(fmin(fabs(x), LARGEST_PLACE)) * (LARGEST_PLACE + 1) +
                     llround(fmin(fabs(y), LARGEST_PLACE)));
}

void secrets_add_file(Secrets *secrets, const char *name, GBytes *bytes)
{
    g_hash_table_replace(secrets->files, g_bytes_ref(bytes), g_strdup(name));
    g_autofree char *text = g_str_has_suffix(name, ".xml") ? bytes_as_text(bytes) : NULL;
    g_autoptr(World) world = text != NULL ? world_parse(name, text, NULL, NULL) : NULL;
    if (world == NULL) {
        return;
    }
    GHashTable *layout = number_table_new();
    const State *start = world_start(world);
    for (size_t i = 0; i < start->count; i++) {
        number_table_put(layout, place_of(start->agents[i].x, start->agents[i].y));
    }
    g_ptr_array_add(secrets->layouts, layout);
    g_ptr_array_add(secrets->world_names, g_strdup(name));
}

/* Any two numbers in a row may be a place, be the text a world, a log, a table or C. */
static const char *find_world(const Secrets *secrets, const char *text)
{
    g_autoptr(GHashTable) pairs = number_table_new();
    double last = 0;
    for (char *at = strpbrk(text, "0123456789"); at != NULL; at = strpbrk(at, "0123456789")) {
        double number = g_ascii_strtod(at, &at);
        number_table_put(pairs, place_of(last, number));
        last = number;
    }
    for (guint i = 0; i < secrets->layouts->len; i++) {
        GHashTable *layout = secrets->layouts->pdata[i];
        guint found = 0;
        GHashTableIter places;
        g_hash_table_iter_init(&places, layout);
        for (void *place = NULL; g_hash_table_iter_next(&places, &place, NULL);) {
            found += (guint)g_hash_table_contains(pairs, place);
        }
        if (found >= FEWEST_PLACES && 2 * found >= g_hash_table_size(layout)) {
            return secrets->world_names->pdata[i];
        }
    }
    return NULL;
}

void secrets_add_seed(Secrets *secrets, const char *phrase)
{
    if (phrase != NULL && strlen(phrase) >= SHORTEST_PHRASE) {
        g_autofree char *escaped = g_regex_escape_string(phrase, -1);
        g_autofree char *pattern = g_strconcat("(?<![\\w.])", escaped, "(?!\\w)", NULL);
        g_ptr_array_add(secrets->seeds, g_regex_new(pattern, G_REGEX_RAW, 0, NULL));
    }
}

Secrets *secrets_new(const Assignment *assignment, GError **error)
{
    g_autoptr(GArray) cuts = assignment_cuts(assignment, error);
    if (cuts == NULL) {
        return NULL;
    }
    Secrets *secrets = g_new(Secrets, 1);
    *secrets = (Secrets){
        assignment_path(assignment, SOLUTION_FILE),
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free),
        number_table_new(),
        g_ptr_array_new_with_free_func(g_free),
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref),
        g_ptr_array_new_with_free_func(g_free),
        g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref),
    };
    for (guint i = 0; i < cuts->len; i++) {
        const SolutionCut *cut = &g_array_index(cuts, SolutionCut, i);
        g_autofree char *text = g_strndup(cut->code, cut->code_size);
        if (!solution_cut_is_glue(assignment, cut)) {
            learn_code(secrets, text);
        }
    }
    g_autoptr(GPtrArray) paths = assignment_list(assignment, "solution/*");
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = assignment_path(assignment, paths->pdata[i]);
        secrets_add_file(secrets, name, assignment_file(assignment, paths->pdata[i]));
    }
    return secrets;
}

const char *secrets_find(const Secrets *secrets, const NamedBytes *file, bool closely)
{
    size_t size = 0;
    const char *data = g_bytes_get_data(file->bytes, &size);
    const char *same = size > 0 ? g_hash_table_lookup(secrets->files, file->bytes) : NULL;
    g_autofree char *text = bytes_as_text(file->bytes);
    text = text != NULL || size == 0 ? text : text_decode(file->path, data, size, NULL);
    if (same != NULL || text == NULL) {
        return same;
    }
    for (guint i = 0; i < secrets->seeds->len; i++) {
        if (g_regex_match(secrets->seeds->pdata[i], text, 0, NULL)) {
            return "the seed";
        }
    }
    bool has_solution = has_code(secrets, text, true) || has_code(secrets, text, false) ||
                        (closely && has_piece(secrets, text));
    return has_solution ? secrets->solution : find_world(secrets, text);
}
