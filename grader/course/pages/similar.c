/* Code becomes tokens, with every name that a student chose made the same. Each run of RUN_LENGTH
 * tokens is a fingerprint. Those of the starter, and those that much of the class has, are left
 * out: right answers to this task resemble each other. */
#include "grader/course/pages/similar.h"

#include "base/c_tokens.h"
#include "text/text.h"

#include <string.h>

/* Begins the line that names each of a student's files. As a comment, it is not compared. */
#define FILE_START "//\f"

enum {
    RUN_LENGTH = 14,
    LEAST_SHARED = 40, /* fingerprints: about five lines */
    LEAST_PERCENT = 60,
    /* A fingerprint is common once most of the class has it, within these bounds. The upper one
     * also keeps the work in step with the size of the class. */
    LEAST_COMMON = 4,
    MOST_COMMON = 12,
    LONGEST_SOURCE = 1 << 16,
    MOST_PAIRS = 1000,
    PAIR_SHIFT = sizeof(gsize) * 4, /* two indexes share one key */
};

typedef struct {
    guint32 hash;
    guint32 start, end; /* in the text */
} HashedToken;

struct ComparedCode {
    const Student *student;
    char *text;
    GArray *tokens;
    guint uncommon;     /* how many of its fingerprints count */
    guint own;          /* how many are not the starter's */
    ComparedCode *twin; /* an earlier source with the same tokens, which stands for this one */
    guint twins;
};

typedef struct {
    guint64 print;
    guint source; /* 0 is the starter */
} PrintUse;

static void source_free(void *data)
{
    ComparedCode *source = data;
    g_array_unref(source->tokens);
    g_free(source->text);
    g_free(source);
}

void similar_free(Similarity *similarity)
{
    g_ptr_array_unref(similarity->sources);
    g_array_unref(similarity->pairs);
    g_free(similarity);
}

static guint32 hash_of(const CToken *word)
{
    static const char given[] = "if else for while do switch case return break continue double "
                                "float int size_t bool struct sin cos atan2 fabs sqrt hypot M_PI "
                                "BOID LIGHT PREDATOR OBSTACLE WeightedForce Percept Decision";
    g_autofree char *text = g_strndup(word->start, *word->start == '"' ? 1 : word->length);
    bool is_chosen = c_token_is_name(word) && !c_token_is(word - 1, ". ->") &&
                     !c_token_is(word, given) && !g_str_has_prefix(text, "force_");
    return g_str_hash(is_chosen ? "name" : text);
}

/* Comments, includes, braces and qualifiers are passed over. */
static ComparedCode *source_new(const Student *student, const char *text)
{
    ComparedCode *source = g_new0(ComparedCode, 1);
    source->student = student;
    source->text = g_utf8_make_valid(text, (gssize)MIN(strlen(text), LONGEST_SOURCE));
    source->tokens = g_array_new(FALSE, FALSE, sizeof(HashedToken));
    g_autoptr(GArray) words = c_tokens_of(source->text, C_TOKENS_IN_DIRECTIVES);
    int included = 0;
    for (const CToken *word = c_tokens_first(words); word->length > 0; word++) {
        included = c_token_is(word, "#") && c_token_is(word + 1, "include") ? word->line : included;
        if (word->line != included && !c_token_is(word, "{ } const static inline")) {
            guint32 start = (guint32)(word->start - source->text);
            HashedToken token = {hash_of(word), start, start + (guint32)word->length};
            g_array_append_val(source->tokens, token);
        }
    }
    return source;
}

static guint64 hash_tokens(const ComparedCode *source, guint start, guint count)
{
    guint64 hash = 0;
    for (guint i = start; i < start + count; i++) {
        hash = (hash ^ g_array_index(source->tokens, HashedToken, i).hash) * 0x9e3779b97f4a7c15ULL;
        hash ^= hash >> 29;
    }
    return hash;
}

static GPtrArray *read_sources(const Roster *roster)
{
    GPtrArray *sources = g_ptr_array_new_with_free_func(source_free);
    g_autofree char *starter = assignment_starter(roster->assignment, "flocker.c", NULL);
    g_ptr_array_add(sources, source_new(NULL, starter != NULL ? starter : ""));
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        g_autoptr(GString) all = g_string_new(NULL);
        for (size_t j = 0; student->grade != NULL && j < student->grade->code_files->len; j++) {
            g_autofree char *path =
                store_file_path(student->grade, student->grade->code_files->pdata[j]);
            g_autofree char *text = text_read(path, SUBMISSION_MAX_FILE_BYTES, NULL);
            if (text != NULL && all->len < LONGEST_SOURCE) {
                g_string_append_printf(all, FILE_START "%s\n%s%s",
                                       (char *)student->grade->code_files->pdata[j], text,
                                       g_str_has_suffix(text, "\n") ? "" : "\n");
            }
        }
        g_ptr_array_add(sources, source_new(student, all->str));
    }
    return sources;
}

static int compare_uses(const void *a, const void *b)
{
    const PrintUse *first = a;
    const PrintUse *second = b;
    return first->print != second->print ? (first->print < second->print ? -1 : 1)
                                         : (int)first->source - (int)second->source;
}

/* Lists every fingerprint of every program, sorted. A program with the same tokens as an earlier
 * one is noted as its twin, and left out. */
static GArray *list_uses(GPtrArray *sources)
{
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(PrintUse));
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (guint i = 0; i < sources->len; i++) {
        ComparedCode *source = sources->pdata[i];
        guint64 whole = hash_tokens(source, 0, source->tokens->len);
        source->twin = g_hash_table_lookup(firsts, &whole);
        if (source->twin != NULL) {
            source->twin->twins++;
            continue;
        }
        g_hash_table_insert(firsts, g_memdup2(&whole, sizeof whole), source);
        for (guint start = 0; start + RUN_LENGTH <= source->tokens->len; start++) {
            PrintUse use = {hash_tokens(source, start, RUN_LENGTH), i};
            g_array_append_val(uses, use);
        }
    }
    g_array_sort(uses, compare_uses);
    return uses;
}

/* How many uncommon fingerprints each pair shares, by first << PAIR_SHIFT | second. */
static GHashTable *count_shared(GPtrArray *sources)
{
    g_autoptr(GArray) uses = list_uses(sources);
    guint common_from = CLAMP(sources->len / 2, LEAST_COMMON, MOST_COMMON);
    GHashTable *shared = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) holders = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < uses->len; i++) {
        const PrintUse *use = &g_array_index(uses, PrintUse, i);
        if (holders->len == 0 || use[-1].source != use->source) {
            g_array_append_val(holders, use->source);
        }
        if (i + 1 < uses->len && use[1].print == use->print) {
            continue;
        }
        const guint *holder = &g_array_index(holders, guint, 0);
        for (guint a = 0; a < holders->len && holder[0] != 0; a++) {
            ComparedCode *source = sources->pdata[holder[a]];
            source->own++;
            source->uncommon += holders->len < common_from;
            for (guint b = a + 1; b < holders->len && holders->len < common_from; b++) {
                void *key = GSIZE_TO_POINTER((gsize)holder[a] << PAIR_SHIFT | holder[b]);
                gsize count = GPOINTER_TO_SIZE(g_hash_table_lookup(shared, key));
                g_hash_table_insert(shared, key, GSIZE_TO_POINTER(count + 1));
            }
        }
        g_array_set_size(holders, 0);
    }
    return shared;
}

static void add_pair(GArray *pairs, const ComparedCode *a, const ComparedCode *b, unsigned percent,
                     unsigned twins)
{
    if (a->student->team == NULL || g_strcmp0(a->student->team, b->student->team) != 0) {
        Pair pair = {a->student, b->student, percent, twins, {a, b}};
        g_array_append_val(pairs, pair);
    }
}

static int most_alike_first(const void *a, const void *b)
{
    const Pair *first = a;
    const Pair *second = b;
    int order = (int)second->percent - (int)first->percent;
    order = order != 0 ? order : (int)MAX(first->twins, 2) - (int)MAX(second->twins, 2);
    order = order != 0 ? order : strcmp(first->first->slug, second->first->slug);
    return order != 0 ? order : strcmp(first->second->slug, second->second->slug);
}

Similarity *similar_find(const Roster *roster)
{
    Similarity *similarity = g_new0(Similarity, 1);
    GPtrArray *sources = similarity->sources = read_sources(roster);
    GArray *pairs = similarity->pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    g_autoptr(GHashTable) shared = count_shared(sources);
    for (guint i = 1; i < sources->len; i++) {
        const ComparedCode *source = sources->pdata[i];
        if (source->twin != NULL && source->twin->own >= LEAST_SHARED) {
            add_pair(pairs, source->twin, source, 100, source->twin->twins + 1);
        }
    }
    GHashTableIter each;
    void *key = NULL;
    void *value = NULL;
    for (g_hash_table_iter_init(&each, shared); g_hash_table_iter_next(&each, &key, &value);) {
        const ComparedCode *a = sources->pdata[GPOINTER_TO_SIZE(key) >> PAIR_SHIFT];
        const ComparedCode *b = sources->pdata[GPOINTER_TO_SIZE(key) & (G_MAXSIZE >> PAIR_SHIFT)];
        unsigned percent = 100 * GPOINTER_TO_UINT(value) / MIN(a->uncommon, b->uncommon);
        if (GPOINTER_TO_UINT(value) >= LEAST_SHARED && percent >= LEAST_PERCENT) {
            add_pair(pairs, a, b, percent, 0);
        }
    }
    g_array_sort(pairs, most_alike_first);
    g_array_set_size(pairs, MIN(pairs->len, MOST_PAIRS));
    return similarity;
}

/* Adds the text from `*at` to `end` to a line. */
static void add_piece(Data *line, const char *element, const char **at, const char *end)
{
    size_t length = (size_t)(end - *at);
    g_autofree char *clean = text_clean(*at, length, length);
    data_add_text(line, element, length > 0 ? clean : NULL);
    *at = end;
}

/* `is_shared` has a flag for each token. Only those tokens are <shared>, with the spaces between
 * two of them. A line's key is the same for lines that differ only in names and comments. */
static void add_lines(Data *program, const ComparedCode *source, const bool *is_shared)
{
    const HashedToken *tokens = (const HashedToken *)(void *)source->tokens->data;
    guint next = 0;
    guint number = 0;
    for (const char *at = source->text, *end = NULL; *at != '\0'; at = end + (*end != '\0')) {
        end = at + strcspn(at, "\n");
        Data *line = data_add(program, "line");
        bool names_file = strncmp(at, FILE_START, strlen(FILE_START)) == 0;
        at += names_file ? strlen(FILE_START) : 0;
        data_set_number(line, "number", number = names_file ? 0 : number + 1);
        guint first = next;
        const char *run_end = at; /* of the shared tokens that start at `at` */
        for (; next < source->tokens->len && source->text + tokens[next].start < end; next++) {
            const char *start = source->text + tokens[next].start;
            if (is_shared[next] && (run_end == at || run_end + strspn(run_end, " \t") != start)) {
                add_piece(line, "shared", &at, run_end);
                add_piece(line, "own", &at, start);
            }
            run_end = is_shared[next] ? MIN(source->text + tokens[next].end, end) : run_end;
        }
        add_piece(line, "shared", &at, run_end);
        add_piece(line, "own", &at, end);
        if (next > first) {
            data_setf(line, "key", "%x", (unsigned)hash_tokens(source, first, next - first));
        }
    }
}

void similar_describe(Data *program, const Similarity *similarity, const Pair *pair, int side)
{
    const ComparedCode *source = pair->sources[side];
    const ComparedCode *others[] = {pair->sources[1 - side], similarity->sources->pdata[0]};
    g_autoptr(GHashTable) prints = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (guint start = 0; start + RUN_LENGTH <= others[0]->tokens->len; start++) {
        guint64 print = hash_tokens(others[0], start, RUN_LENGTH);
        g_hash_table_add(prints, g_memdup2(&print, sizeof print));
    }
    for (guint start = 0; start + RUN_LENGTH <= others[1]->tokens->len; start++) {
        g_hash_table_remove(prints, &(guint64){hash_tokens(others[1], start, RUN_LENGTH)});
    }
    g_autofree bool *is_shared = g_new0(bool, source->tokens->len + 1);
    for (guint start = 0; start + RUN_LENGTH <= source->tokens->len; start++) {
        if (g_hash_table_contains(prints, &(guint64){hash_tokens(source, start, RUN_LENGTH)})) {
            memset(is_shared + start, true, RUN_LENGTH);
        }
    }
    add_lines(program, source, is_shared);
}
