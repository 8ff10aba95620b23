/* An assignment's README.md as a term's students read it. */
#include "base/error.h"
#include "base/number.h"
#include "grader/assignment/element.h"
#include "grader/publish/handout/handout.h"
#include "grader/rubric/policy.h"

#include <string.h>

enum { DEEPEST_IF = 30 };

/* The reading that a hand-out states: the first that earns full marks. */
static const ForceReading *stated_reading(const Rubric *rubric, const Part *part)
{
    size_t force = (size_t)(part - rubric->assignment->parts);
    return part->reading_count > 0 ? &part->readings[g_bit_nth_lsf(rubric->readings[force], -1)]
                                   : NULL;
}

static const Part *find_part(const Rubric *rubric, const char *name, GError **error)
{
    const Assignment *assignment = rubric->assignment;
    const Part *part = assignment_part(assignment, name);
    if (part == NULL) {
        const char *names[MAX_PARTS + 1] = {NULL};
        for (size_t i = 0; i < assignment->part_count; i++) {
            names[i] = assignment->parts[i].name;
        }
        g_autofree char *advice = element_advice(name, names);
        fail(error, "the assignment has no part \"%s\"; %s", name, advice);
    }
    return part;
}

static double points_of(const Rubric *rubric, const Part *part)
{
    return rubric->points[part - rubric->assignment->parts];
}

/* NAME is a part that earns points, and FORCE=READING the reading that is stated. */
static bool test_term(const Rubric *rubric, const char *term, bool *holds, GError **error)
{
    if (g_str_equal(term, "variant") || g_str_equal(term, "public")) {
        *holds = rubric->assignment->is_varied == g_str_equal(term, "variant");
        return true;
    }
    g_auto(GStrv) sides = g_strsplit(term, "=", 2);
    const Part *part = find_part(rubric, sides[0], error);
    if (part == NULL || sides[1] == NULL) {
        *holds = part != NULL && points_of(rubric, part) > 0;
        return part != NULL;
    }
    for (size_t i = 0; i < part->reading_count; i++) {
        if (g_ascii_strcasecmp(part->readings[i].name, sides[1]) == 0) {
            *holds = stated_reading(rubric, part) == &part->readings[i];
            return true;
        }
    }
    return fail(error, "%s has no reading \"%s\"", sides[0], sides[1]);
}

static bool put_points(GString *page, const Rubric *rubric, GError **error)
{
    const Assignment *assignment = rubric->assignment;
    g_string_append(page, "| Part | You write | Points |\n| --- | --- | --: |\n");
    for (size_t i = 0; i < assignment->part_count; i++) {
        const Part *part = &assignment->parts[i];
        g_autofree char *work =
            part->kind == PART_WORLD ? g_strdup_printf("the world `%s.xml`", part->name)
            : part->kind == PART_TRIAL
                ? g_strdup_printf("code that does well in worlds like `%s`", part->world)
                : g_strdup(part->kind == PART_FORCE ? "a force in `flocker.c`"
                                                    : "`deliberate()` in `flocker.c`");
        if (rubric->points[i] > 0) {
            g_string_append_printf(page, "| %s | %s%s | %s |\n", part->name, work,
                                   rubric->by_hand[i] ? ", marked by a person" : "",
                                   number_text(rubric->points[i]).text);
        }
    }
    g_string_append_printf(page, "| **In all** | | **%s** |",
                           number_text(rubric_total(rubric)).text);
    for (size_t i = 0; i < assignment->declared.force_count; i++) {
        const Part *force = &assignment->parts[i];
        const ForceReading *reading = stated_reading(rubric, force);
        if (rubric->points[i] > 0 && reading != NULL && reading != force->readings &&
            !assignment->is_varied) {
            g_string_append_printf(page, "\n\nIn this course, %s is right only if it %s.",
                                   force->name, reading->words);
        }
        if (rubric->points[i] > 0 && rubric->free_weight[i]) {
            g_string_append_printf(page, "\n\nIn this course, only the direction of %s is graded.",
                                   force->name);
        }
    }
    g_autoptr(Policy) policy = policy_read(rubric, NULL, error);
    g_autofree char *terms = policy != NULL ? policy_describe(policy) : NULL;
    if (terms != NULL) {
        g_string_append_printf(page, "\n\n%s", terms);
    }
    return policy != NULL;
}

typedef struct {
    const Rubric *rubric;
    Workplace workplace;
    GString *page;
    int depth;
    unsigned hidden; /* a bit for each depth whose text is left out */
    bool has_table;
    guint64 *stated;
} ReadmeWriter;

static bool open_section(ReadmeWriter *writer, bool is_hidden, GError **error)
{
    writer->hidden |= (unsigned)is_hidden << ++writer->depth;
    return writer->depth < DEEPEST_IF || fail(error, "too many of these lie inside one another");
}

static bool obey_if(ReadmeWriter *writer, const char *terms, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(terms, " \t\n", -1);
    bool any = false;
    for (char **word = words; *word != NULL; word++) {
        bool holds = false;
        bool is_page = g_str_equal(*word, "page");
        if (is_page || g_str_equal(*word, "terminal")) {
            holds = is_page == (writer->workplace == WORK_IN_PAGE);
        } else if (**word != '\0' && !test_term(writer->rubric, *word, &holds, error)) {
            return false;
        }
        any |= holds;
    }
    return open_section(writer, !any, error);
}

/* The text up to the end is the public rule, which a variant's words replace. */
static bool obey_choice(ReadmeWriter *writer, const char *name, GError **error)
{
    const Assignment *assignment = writer->rubric->assignment;
    const ChoiceOption *chosen = NULL; /* an author who has deleted the choices need not edit it */
    for (size_t i = 0; i < assignment->choice_count; i++) {
        if (g_str_equal(assignment->choices[i].name, name)) {
            chosen = assignment->choices[i].chosen;
            *writer->stated |= (guint64)1 << i;
        }
    }
    g_string_append(writer->page, chosen != NULL && writer->hidden == 0 ? chosen->words : "");
    return open_section(writer, chosen != NULL, error);
}

static bool obey(ReadmeWriter *writer, const char *verb, const char *rest, GError **error)
{
    if (g_str_equal(verb, "if")) {
        return obey_if(writer, rest, error);
    }
    if (g_str_equal(verb, "choice")) {
        return obey_choice(writer, rest, error);
    }
    if (!g_str_equal(verb, "points")) {
        unsigned bit = 1U << writer->depth;
        writer->hidden = g_str_equal(verb, "else") ? writer->hidden ^ bit : writer->hidden & ~bit;
        writer->depth -= g_str_equal(verb, "end");
        return bit > 1 || fail(error, "there is no <!-- if ... --> before this");
    }
    const Part *part = *rest != '\0' ? find_part(writer->rubric, rest, error) : NULL;
    if (writer->hidden == 0 && part != NULL) {
        g_string_append(writer->page, number_text(points_of(writer->rubric, part)).text);
    } else if (writer->hidden == 0 && *rest == '\0') {
        writer->has_table = true;
        return put_points(writer->page, writer->rubric, error);
    }
    return part != NULL || *rest == '\0';
}

static int line_at(const char *text, int offset)
{
    int line = 1;
    for (int i = 0; i < offset; i++) {
        line += text[i] == '\n';
    }
    return line;
}

static bool expand(ReadmeWriter *writer, const char *file, const char *text, GError **error)
{
    g_autoptr(GRegex) marker =
        g_regex_new("(?|<!--\\s*(if|choice)\\s+([^>]*?)\\s*-->|<!--\\s*(else|end)()"
                    "\\s*-->|\\{\\{(points)\\s*([\\w-]*)\\}\\})",
                    0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int done = 0;
    int opened = 0;
    for (g_regex_match(marker, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start = 0;
        int end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_string_append_len(writer->page, text + done, writer->hidden == 0 ? start - done : 0);
        g_autofree char *verb = g_match_info_fetch(match, 1);
        g_autofree char *rest = g_match_info_fetch(match, 2);
        opened = writer->depth == 0 ? start : opened;
        if (!obey(writer, verb, rest != NULL ? rest : "", error)) {
            g_prefix_error(error, "%s:%d: ", file, line_at(text, start));
            return false;
        }
        bool is_alone = (start == 0 || text[start - 1] == '\n') && text[end] == '\n';
        done = end + (is_alone && text[start] == '<');
    }
    g_string_append(writer->page, text + done);
    return writer->depth == 0 ||
           fail(error, "%s:%d: this has no <!-- end -->", file, line_at(text, opened));
}

/* The text of `source`, which is the rubric's assignment or one that it extends. It sets a bit of
 * `*stated` for each choice that the text has a place for. */
static char *own_readme(const Rubric *rubric, const Assignment *source, Workplace workplace,
                        guint64 *stated, GError **error)
{
    g_autofree char *text = assignment_text(source, README_FILE, error);
    if (text == NULL || rubric->assignment->solution == NULL) {
        return g_steal_pointer(&text); /* a hand-out's was written for its term */
    }
    g_autofree char *file = assignment_path(source, README_FILE);
    g_autoptr(GString) page = g_string_new(NULL);
    ReadmeWriter writer = {
        .rubric = rubric, .workplace = workplace, .page = page, .stated = stated};
    if (!expand(&writer, file, text, error)) {
        return NULL;
    }
    g_string_truncate(page, strlen(g_strchomp(page->str)));
    if (!writer.has_table && source == rubric->assignment) {
        g_string_append(page, "\n\n## Points\n\n");
        if (!put_points(page, rubric, error)) {
            return NULL;
        }
    }
    return g_strconcat(page->str, "\n", NULL);
}

/* One text, with that of each assignment that it extends after its own. A README that began as a
 * copy of its parent's, and so has the same sections, stands alone. */
static char *joined_readme(const Rubric *rubric, const Assignment *source, Workplace workplace,
                           guint64 *stated, GError **error)
{
    g_autofree char *own = own_readme(rubric, source, workplace, stated, error);
    if (own == NULL || source->parent == NULL || source->solution == NULL ||
        !g_hash_table_contains(source->files, README_FILE) ||
        assignment_file(source->parent, README_FILE) == NULL) {
        return g_steal_pointer(&own);
    }
    guint64 stated_above = 0;
    g_autofree char *inherited =
        joined_readme(rubric, source->parent, workplace, &stated_above, error);
    if (inherited == NULL) {
        return NULL;
    }
    g_auto(GStrv) own_lines = g_strsplit(own, "\n", -1);
    g_auto(GStrv) lines = g_strsplit(inherited, "\n", -1);
    int shared = 0;
    for (char **line = lines; *line != NULL; line++) {
        if (g_str_has_prefix(*line, "##")) {
            shared += g_strv_contains((const char *const *)own_lines, *line) ? 1 : -1;
        }
    }
    *stated |= shared > 0 ? 0 : stated_above;
    return shared > 0 ? g_steal_pointer(&own) : g_strconcat(own, "\n", inherited, NULL);
}

char *readme_for_rubric(const Rubric *rubric, Workplace workplace, GError **error)
{
    const Assignment *assignment = rubric->assignment;
    guint64 stated = 0;
    g_autofree char *text = joined_readme(rubric, assignment, workplace, &stated, error);
    for (size_t i = 0; text != NULL && i < assignment->choice_count; i++) {
        const Choice *choice = &assignment->choices[i];
        if (choice->chosen != NULL && (stated >> i & 1) == 0) {
            fail(error,
                 "%s: the README would not state this choice; put its public words between <!-- "
                 "choice %s --> and <!-- end -->",
                 choice->where, choice->name);
            return NULL;
        }
    }
    return g_steal_pointer(&text);
}

GPtrArray *readme_pictures(const char *markdown)
{
    g_autoptr(GRegex) picture = g_regex_new(
        "(?:!\\[[^]]*\\]\\(|<img\\s[^>]*src=\")(?:\\./)?([^\")\\s:]+)[\")\\s]", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (g_regex_match(picture, markdown, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_ptr_array_add(paths, g_match_info_fetch(match, 1));
    }
    return paths;
}
