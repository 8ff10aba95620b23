/* Which layout the names at one level are in, and why that may not be clear. */
#include "grader/course/import/download.h"

#include <string.h>

/* What tells one person's attempts apart. A bare number does so only inside a file's name, as
 * "ann_2" may be a login. */
#define ATTEMPT_WORD                                                                               \
    "[-_ .](?:attempt|try|v|version|resubmission|submission)[-_ ]?\\d+|[-_ ]?\\(\\d\\d?\\)"        \
    "|[-_ ]\\d{4}-\\d\\d-\\d\\d(?:[-_T ][-\\d:.]*\\d)?|[-_ ](?:late|resubmitted)\\b"
#define ATTEMPT_NUMBER "[-_ ]\\d\\d?(?=[-_ ])"

static bool fits(const Layout *layout, const Top *top)
{
    const char *name = top->name;
    for (guint i = 0; layout->has_slashes && i < top->below->len && name == top->name; i++) {
        const ListedItem *item = top->below->pdata[i];
        name = item->is_file ? item->name + top->path_length - strlen(top->name) : name;
    }
    return g_regex_match(layout_regex(layout), name, 0, NULL);
}

static GPtrArray *those_that_fit(const Layout *layout, const GPtrArray *tops)
{
    GPtrArray *fitting = g_ptr_array_new();
    bool has_metadata = layout->metadata == NULL;
    for (guint i = 0; i < tops->len; i++) {
        const Top *top = tops->pdata[i];
        bool is_metadata = g_strcmp0(top->name, layout->metadata) == 0;
        has_metadata = has_metadata || is_metadata;
        if (is_metadata || fits(layout, top)) {
            g_ptr_array_add(fitting, tops->pdata[i]);
        }
    }
    g_ptr_array_set_size(fitting, has_metadata ? (int)fitting->len : 0);
    return fitting;
}

/* In ann_2031_01_work.zip and bob_2031_01_work.zip, the number is nobody's id: that gives 0. */
static unsigned count_people(const Layout *layout, const GPtrArray *fitting)
{
    g_autoptr(GHashTable) names = map_new();
    for (guint i = 0; i < fitting->len; i++) {
        const Top *top = fitting->pdata[i];
        const char *id = layout_field(layout, top->name, FIELD_ID);
        const char *name = layout_field(layout, top->name, FIELD_NAME);
        const char *earlier = g_hash_table_lookup(names, id);
        if (layout->is_loose && earlier != NULL && strcmp(earlier, name) != 0) {
            return 0;
        }
        map_put(names, id, name);
    }
    return g_hash_table_size(names);
}

/* hw_3_1001_work.zip and hw_3_1002_work.zip would be two files of one student called "hw". */
static bool is_one_name_with_many_works(const Layout *layout, const GPtrArray *fitting)
{
    g_autoptr(GHashTable) works = map_new();
    const char *first = layout_field(layout, ((const Top *)fitting->pdata[0])->name, FIELD_NAME);
    bool has_two = false;
    for (guint i = 0; i < fitting->len; i++) {
        const Top *top = fitting->pdata[i];
        const char *name = layout_field(layout, top->name, FIELD_NAME);
        const char *id = layout_field(layout, top->name, FIELD_ID);
        const char *file = layout_field(layout, top->name, FIELD_FILE);
        if (strcmp(name, first) != 0 || strcmp(name, "anon") == 0) {
            return false;
        }
        /* Canvas numbers a student's second file of one name, so none has a name twice. */
        g_auto(Name) parsed = names_parse(file);
        bool is_whole = top_could_be_work(top) &&
                        !names_is_asked_for(top->listing->assignment, &parsed) && parsed.copy == 0;
        has_two |= !map_add(works, intern_printf("%s/%s", id, is_whole ? "" : file));
    }
    return has_two;
}

/* Each name counts for the first layout that it fits, unless most count for one that fits all. */
static const Layout *choose(const GPtrArray *tops, GString *seen, unsigned *rivals)
{
    g_autoptr(GHashTable) claimed = g_hash_table_new(NULL, NULL);
    const Layout *best = NULL;
    guint most = 0;
    guint fitted = 0;
    for (const Layout *layout = layouts; !layout->is_last_resort; layout++) {
        g_autoptr(GPtrArray) fitting = those_that_fit(layout, tops);
        g_autoptr(GPtrArray) own = g_ptr_array_new();
        bool is_possible =
            layout->known_by == NULL && (!layout->is_loose || count_people(layout, fitting) > 0);
        for (guint i = 0; is_possible && i < fitting->len; i++) {
            if (g_hash_table_add(claimed, fitting->pdata[i])) {
                g_ptr_array_add(own, fitting->pdata[i]);
            }
        }
        if (own->len > 0) {
            g_string_append_printf(seen, "\n  as from %s: %s", layout->key, tops_sample(own));
            (*rivals)++;
        }
        if (own->len > most) {
            best = layout;
            most = own->len;
            fitted = fitting->len;
        }
    }
    guint all = g_hash_table_size(claimed);
    *rivals = fitted == all && 2 * most > all ? 1 : *rivals;
    return best;
}

Recognition doubt_recognise(const GPtrArray *tops, const Layout *only)
{
    g_autoptr(GString) seen = g_string_new(NULL);
    unsigned rivals = 0;
    const Layout *layout = only == NULL           ? choose(tops, seen, &rivals)
                           : only->is_last_resort ? NULL
                                                  : only;
    g_autoptr(GPtrArray) fitting = layout != NULL ? those_that_fit(layout, tops) : NULL;
    if (fitting == NULL || fitting->len == 0) {
        return (Recognition){0};
    }
    Recognition found = {layout, count_people(layout, fitting), NULL};
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 0; only == NULL && layout->metadata == NULL && i < tops->len; i++) {
        if (top_could_be_work(tops->pdata[i]) && !fits(layout, tops->pdata[i])) {
            g_ptr_array_add(others, tops->pdata[i]);
        }
    }
    if (rivals > 1) {
        found.doubt = intern_printf("it mixes the names of several platforms:%s", seen->str);
    } else if (others->len > fitting->len && layout->is_loose) {
        found.layout = NULL;
    } else if (others->len > fitting->len) {
        found.doubt = intern_printf("only some of its names are a platform's:%s\n  the others: %s",
                                    seen->str, tops_sample(others));
    } else if (only == NULL && layout->is_loose && is_one_name_with_many_works(layout, fitting)) {
        found.doubt =
            intern_printf("these could be one person's files, or several people's:%s", seen->str);
    }
    return found;
}

static const char *doubt_of_attempts(const GPtrArray *tops)
{
    g_autoptr(GRegex) in_folder = g_regex_new(ATTEMPT_WORD, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GRegex) in_file =
        g_regex_new(ATTEMPT_WORD "|" ATTEMPT_NUMBER, G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GHashTable) first = map_new();
    const char *pair = NULL;
    bool is_worded = false;
    for (guint i = 0; i < tops->len; i++) {
        Top *top = tops->pdata[i];
        if (!top_could_be_work(top)) {
            continue;
        }
        g_autofree char *rest = g_regex_replace_literal(top->is_folder ? in_folder : in_file,
                                                        top->name, -1, 0, "", 0, NULL);
        const Top *earlier = g_hash_table_lookup(first, rest);
        if (earlier != NULL && pair == NULL) {
            pair = intern_printf("%s and %s could be two people, or one person's attempts",
                                 earlier->name, top->name);
            is_worded = g_regex_match(in_folder, top->name, 0, NULL) ||
                        g_regex_match(in_folder, earlier->name, 0, NULL);
        }
        map_put(first, rest, top);
    }
    /* team_1_work.zip, team_2_work.zip and no other are a class. */
    return g_hash_table_size(first) > 1 || is_worded ? pair : NULL;
}

static size_t first_word(const char *name)
{
    return strcspn(name, "-_ .");
}

/* ann_flocker.c and ann_split.xml are not a student and a stray file. */
static const char *doubt_of_loose_files(const GPtrArray *tops)
{
    g_autoptr(GPtrArray) loose = g_ptr_array_new();
    const Top *world = NULL;
    guint worlds = 0;
    for (guint i = 0; i < tops->len; i++) {
        Top *top = tops->pdata[i];
        if ((top->type == NAME_C || top->type == NAME_XML) && !top->is_asked_for) {
            g_ptr_array_add(loose, top);
            world = top->type == NAME_XML ? top : world;
            worlds += top->type == NAME_XML;
        }
    }
    bool is_doubtful = worlds > 1 && 2 * loose->len > tops->len;
    for (guint i = 0; world != NULL && i < loose->len; i++) {
        const Top *top = loose->pdata[i];
        is_doubtful |=
            top->type == NAME_C &&
            (worlds > 1 || strncmp(top->name, world->name, first_word(world->name) + 1) == 0);
    }
    return is_doubtful
               ? intern_printf("its files lie loose, named in no known way: %s", tops_sample(loose))
               : NULL;
}

const char *doubt_of_plain(const GPtrArray *tops)
{
    const char *doubt = doubt_of_loose_files(tops);
    return doubt != NULL ? doubt : doubt_of_attempts(tops);
}
