#include "grader/course/store/result.h"

#include "grader/assignment/judge_names.h"

#include <string.h>

#define GROUP RESULT_GROUP

char *result_key(const char *fingerprint, const Submission *submission)
{
    g_autofree char *all = g_strdup_printf("%d %s %s %d", RESULT_VERSION, fingerprint,
                                           submission->digest, submission->needs_look);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

char *result_file_path(const Result *result, const char *name)
{
    return g_build_filename(result->folder, RESULT_FILES, name, NULL);
}

const char *result_other_name(const char *name)
{
    const char *rest =
        g_str_has_prefix(name, RESULT_EXTRA) ? strchr(name + strlen(RESULT_EXTRA), '-') : NULL;
    return rest != NULL ? rest + 1 : name;
}

bool part_is_story(size_t part)
{
    const Part *question = &assignment_in_use()->parts[part];
    return question->kind == PART_WORLD &&
           strcmp(question->judge, world_judge_names[JUDGE_STORY]) == 0;
}

bool part_is_for_a_person(const Rubric *rubric, size_t part)
{
    return rubric->points[part] > 0 && (rubric->by_hand[part] || part_is_story(part));
}

/* Reads a record, and notes if anything is missing from it. */
typedef struct {
    GKeyFile *record;
    const char *folder;
    bool is_damaged;
} ResultLoader;

static bool has(ResultLoader *loader, const char *group, const char *key)
{
    loader->is_damaged |= !g_key_file_has_key(loader->record, group, key, NULL);
    return !loader->is_damaged;
}

static char *get_text(ResultLoader *loader, const char *group, const char *key)
{
    char *text = g_key_file_get_string(loader->record, group, key, NULL);
    loader->is_damaged |= text == NULL;
    return text;
}

static char **get_list(ResultLoader *loader, const char *key)
{
    char **list = g_key_file_get_string_list(loader->record, GROUP, key, NULL, NULL);
    loader->is_damaged |= list == NULL;
    return list;
}

static bool get_switch(ResultLoader *loader, const char *group, const char *key)
{
    return has(loader, group, key) && g_key_file_get_boolean(loader->record, group, key, NULL);
}

static int get_whole(ResultLoader *loader, const char *group, const char *key)
{
    return has(loader, group, key) ? g_key_file_get_integer(loader->record, group, key, NULL) : 0;
}

static void check_file(ResultLoader *loader, const char *below, const char *name)
{
    g_autofree char *path = g_build_filename(loader->folder, below, name, NULL);
    loader->is_damaged |=
        name == NULL || strchr(name, '/') != NULL || !g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static void load_part(ResultLoader *loader, const char *name, ResultPart *part)
{
    gsize count = 0;
    g_autofree int *prints =
        g_key_file_get_integer_list(loader->record, "prints", name, &count, NULL);
    *part = (ResultPart){
        .points = has(loader, "points", name)
                      ? g_key_file_get_double(loader->record, "points", name, NULL)
                      : 0,
        .passed = get_switch(loader, "passed", name),
        .for_a_person = get_switch(loader, "for a person", name),
        .summary = get_text(loader, "summary", name),
        .text = get_text(loader, "text", name),
        .prints = g_array_new(FALSE, FALSE, sizeof(int)),
    };
    g_array_append_vals(part->prints, prints, (guint)count);
}

static void film_clear(void *data)
{
    ResultFilm *film = data;
    g_free(film->file);
    g_free(film->picture);
    g_free(film->comment);
}

static GArray *load_films(ResultLoader *loader)
{
    GArray *films = g_array_new(FALSE, FALSE, sizeof(ResultFilm));
    g_array_set_clear_func(films, film_clear);
    for (int i = 0; i < get_whole(loader, GROUP, "films"); i++) {
        g_autofree char *group = g_strdup_printf(RESULT_FILM_GROUP, (unsigned)i);
        ResultFilm film = {
            .file = get_text(loader, group, "file"),
            .picture = get_text(loader, group, "picture"),
            .comment = get_text(loader, group, "comment"),
            .part = get_whole(loader, group, "part"),
            .is_own = get_switch(loader, group, "is-own"),
        };
        check_file(loader, "", film.picture);
        check_file(loader, RESULT_FILES, film.file);
        loader->is_damaged |= film.part >= (int)assignment_in_use()->part_count;
        g_array_append_val(films, film);
    }
    return films;
}

Result *result_load(const char *folder)
{
    g_autoptr(GKeyFile) record = g_key_file_new();
    g_autofree char *path = g_build_filename(folder, RESULT_RECORD, NULL);
    if (!g_key_file_load_from_file(record, path, G_KEY_FILE_NONE, NULL) ||
        g_key_file_get_integer(record, GROUP, "version", NULL) != RESULT_VERSION) {
        return NULL;
    }
    ResultLoader loader = {record, folder, false};
    g_autoptr(Result) result = g_new0(Result, 1);
    result->folder = g_strdup(folder);
    result->films = load_films(&loader);
    result->findings = get_list(&loader, "findings");
    result->notes = get_list(&loader, "notes");
    result->files = get_list(&loader, "files");
    result->code = get_list(&loader, "code");
    result->others = get_list(&loader, "others");
    result->text = get_text(&loader, GROUP, "text");
    result->work = get_text(&loader, GROUP, "work");
    result->compiler = get_text(&loader, GROUP, "compiler");
    result->code_status = (CodeStatus)get_whole(&loader, GROUP, "code-status");
    result->has_fault = get_switch(&loader, GROUP, "has-fault");
    result->needs_look = get_switch(&loader, GROUP, "needs-look");
    result->extensions = (unsigned)get_whole(&loader, GROUP, "extensions");
    const Assignment *assignment = assignment_in_use();
    for (size_t part = 0; part < assignment->part_count; part++) {
        load_part(&loader, assignment->parts[part].name, &result->parts[part]);
    }
    check_file(&loader, "", RESULT_PAGE);
    for (char **name = result->files; name != NULL && *name != NULL; name++) {
        check_file(&loader, RESULT_FILES, *name);
    }
    return loader.is_damaged ? NULL : g_steal_pointer(&result);
}

void result_free(Result *result)
{
    if (result == NULL) {
        return;
    }
    for (ResultPart *part = result->parts; part < result->parts + MAX_PARTS; part++) {
        g_free(part->summary);
        g_free(part->text);
        g_clear_pointer(&part->prints, g_array_unref);
    }
    g_array_unref(result->films);
    g_strfreev(result->findings);
    g_strfreev(result->notes);
    g_strfreev(result->files);
    g_strfreev(result->code);
    g_strfreev(result->others);
    g_free(result->text);
    g_free(result->work);
    g_free(result->compiler);
    g_free(result->folder);
    g_free(result);
}
