/* Code becomes tokens, with every name that a student chose made the same. Each run of RUN_LENGTH
 * tokens is a fingerprint. Those of the starter, and those that much of the class has, are left
 * out: right answers to this task resemble each other. */
#include "grader/course/pages/pages.h"

#include "base/c_tokens.h"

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
    MOST_PAIR_PAGES = 40,
    LEAST_WORLD_PERCENT = 75,
    PAIR_SHIFT = sizeof(gsize) * 4, /* two indexes share one key */
};

typedef struct {
    guint32 hash;
    guint32 start, end; /* in the text */
} HashedToken;

typedef struct ComparedCode {
    const Student *student;
    char *text;
    GArray *tokens;
    guint uncommon;            /* how many of its fingerprints count */
    guint own;                 /* how many are not the starter's */
    struct ComparedCode *twin; /* an earlier one with the same tokens, which stands for this one */
    guint twins;
} ComparedCode;

typedef struct {
    const Student *first, *second;
    unsigned percent; /* of the shorter one's uncommon code that the other also has */
    unsigned twins;   /* how many have this very code, names and comments aside; or 0 */
    const ComparedCode *sources[2];
} Pair;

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
            const char *name = student->grade->code_files->pdata[j];
            g_autofree char *text =
                text_read(store_file_path(student->grade, name), SUBMISSION_MAX_FILE_BYTES, NULL);
            if (text != NULL && all->len < LONGEST_SOURCE) {
                g_string_append_printf(all, FILE_START "%s\n%s%s", name, text,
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

static bool are_teammates(const Student *first, const Student *second)
{
    return first->team != NULL && g_strcmp0(first->team, second->team) == 0;
}

static void add_pair(GArray *pairs, const ComparedCode *a, const ComparedCode *b, unsigned percent,
                     unsigned twins)
{
    if (!are_teammates(a->student, b->student)) {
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

/* Pair, the most alike first. */
static GArray *find_pairs(GPtrArray *sources)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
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
    return g_array_set_size(pairs, MIN(pairs->len, MOST_PAIRS));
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

/* Adds one side of a pair, line by line. What the other has too, and the starter lacks, is shared.
 */
static void add_program(Data *pair, const ComparedCode *source, const ComparedCode *other,
                        const ComparedCode *starter)
{
    Data *program = data_add(pair, "program");
    data_set(program, "author", source->student->label);
    g_autoptr(GHashTable) prints = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (guint start = 0; start + RUN_LENGTH <= other->tokens->len; start++) {
        guint64 print = hash_tokens(other, start, RUN_LENGTH);
        g_hash_table_add(prints, g_memdup2(&print, sizeof print));
    }
    for (guint start = 0; start + RUN_LENGTH <= starter->tokens->len; start++) {
        g_hash_table_remove(prints, &(guint64){hash_tokens(starter, start, RUN_LENGTH)});
    }
    g_autofree bool *is_shared = g_new0(bool, source->tokens->len + 1);
    for (guint start = 0; start + RUN_LENGTH <= source->tokens->len; start++) {
        if (g_hash_table_contains(prints, &(guint64){hash_tokens(source, start, RUN_LENGTH)})) {
            memset(is_shared + start, true, RUN_LENGTH);
        }
    }
    add_lines(program, source, is_shared);
}

static void add_row(GString *csv, const Pair *pair, const char *file)
{
    csv_add_row(csv, pair->first->name, pair->first->id, pair->second->name, pair->second->id,
                points_text(pair->percent), pair->twins > 0 ? points_text(pair->twins) : "", file,
                NULL);
}

static Data *describe_pair(Data *page, const Pair *pair, const char *element)
{
    Data *node = data_add(page, element);
    data_set(node, "first", pair->first->slug);
    data_set(node, "second", pair->second->slug);
    data_set_number(node, "percent", pair->percent);
    data_set_number(node, "twins", pair->twins);
    return node;
}

static bool write_pair(Folder *folder, const char *path, const Pair *pair,
                       const ComparedCode *starter, GError **error)
{
    g_autoptr(Data) page = page_new(pair->first->assignment, "../");
    Data *node = describe_pair(page, pair, "pair");
    add_program(node, pair->sources[0], pair->sources[1], starter);
    add_program(node, pair->sources[1], pair->sources[0], starter);
    return page_write(folder, path, "pages/pair.xsl", page, error);
}

/* Of two worlds' sorted prints, the share of the longer list that both have, from 0 to 100. */
static unsigned percent_shared(GBytes *a, GBytes *b)
{
    const int *first = g_bytes_get_data(a, NULL);
    const int *second = g_bytes_get_data(b, NULL);
    size_t first_count = g_bytes_get_size(a) / sizeof(int);
    size_t second_count = g_bytes_get_size(b) / sizeof(int);
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < first_count && j < second_count;) {
        int order = first[i] - second[j];
        shared += order == 0;
        i += order <= 0;
        j += order >= 0;
    }
    return (unsigned)(100 * shared / MAX(MAX(first_count, second_count), 1));
}

/* Groups the students by their world for this part. Each is paired with the first of their group,
 * unless the two are in one team. */
static void add_alike_worlds(Data *page, GString *csv, const Roster *roster, size_t part)
{
    const GPtrArray *students = roster->students;
    const char *file = intern_printf("%s.xml", mark_name(roster->assignment, part));
    g_autofree GBytes **ungrouped = g_new0(GBytes *, students->len + 1);
    for (guint i = 0; i < students->len; i++) {
        const Grade *grade = ((const Student *)students->pdata[i])->grade;
        ungrouped[i] = grade != NULL ? grade->parts[part].prints : NULL;
    }
    for (guint i = 0; i < students->len; i++) {
        for (guint j = i + 1; ungrouped[i] != NULL && j < students->len; j++) {
            Pair pair = {students->pdata[i], students->pdata[j],
                         .percent =
                             ungrouped[j] != NULL ? percent_shared(ungrouped[i], ungrouped[j]) : 0};
            ungrouped[j] = pair.percent >= LEAST_WORLD_PERCENT ? NULL : ungrouped[j];
            if (pair.percent >= LEAST_WORLD_PERCENT && !are_teammates(pair.first, pair.second)) {
                data_set(describe_pair(page, &pair, "alike"), "file", file);
                add_row(csv, &pair, file);
            }
        }
    }
}

bool similar_write(const Term *term, Data *index_page, GError **error)
{
    g_autoptr(GPtrArray) sources = read_sources(term->roster);
    g_autoptr(GArray) pairs = find_pairs(sources);
    g_autoptr(GString) csv =
        g_string_new("name,id,other_name,other_id,percent,students_with_this_code,file\n");
    data_set_number(index_page, "pairs", pairs->len);
    for (guint i = 0; i < pairs->len; i++) {
        add_row(csv, &g_array_index(pairs, Pair, i), "flocker.c");
    }
    for (guint i = 0; i < MIN(pairs->len, MOST_PAIR_PAGES); i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);
        const char *path = intern_printf("similar/%u.html", i + 1);
        data_set(describe_pair(index_page, pair, "pair"), "page", path);
        if (!write_pair(term->folder, path, pair, sources->pdata[0], error)) {
            return false;
        }
    }
    for (size_t part = 0; part < term->roster->assignment->part_count; part++) {
        add_alike_worlds(index_page, csv, term->roster, part);
    }
    return folder_put_text(term->folder, "similar.csv", csv->str, error);
}
