#include "runner/source.h"

#include "base/paths.h"
#include "runner/rewrite.h"
#include "text/text.h"

#include <stdlib.h>
#include <string.h>

#define ADDITIONS "your-flocker.h"

enum { MAX_FILES = 32, MOST_NEIGHBOURS = 200 };

static void file_free(void *data)
{
    SourceFile *file = data;
    g_free(file->name);
    g_free(file->text);
    g_free(file);
}

void source_free(Source *source)
{
    g_ptr_array_unref(source->files);
    g_ptr_array_unref(source->paths);
    g_free(source->folder);
    g_free(source);
}

static Source *source_new(void)
{
    Source *source = g_new0(Source, 1);
    source->files = g_ptr_array_new_with_free_func(file_free);
    source->paths = g_ptr_array_new_with_free_func(g_free);
    return source;
}

bool has_match(const char *text, const char *pattern)
{
    return g_regex_match_simple(pattern, text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

char *replace_matches(const char *text, const char *pattern, const char *with)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    char *replaced = g_regex_replace(regex, text, -1, 0, with, 0, NULL);
    return replaced != NULL ? replaced : g_strdup(text);
}

SourceFile *source_find(const Source *source, const char *name)
{
    for (size_t i = 0; i < source->files->len; i++) {
        if (strcmp(source_file(source, i)->name, name) == 0) {
            return source_file(source, i);
        }
    }
    return NULL;
}

SourceFile *source_put(Source *source, const char *name, const char *text)
{
    SourceFile *file = source_find(source, name);
    if (file == NULL) {
        file = g_new(SourceFile, 1);
        *file = (SourceFile){g_strdup(name), .is_unit = source->files->len == 0};
        g_ptr_array_add(source->files, file);
    }
    g_autofree char *code = text_straighten_code(text);
    g_free(file->text);
    /* Wherever the student keeps flocker.h, and however it is spelt, ours is the one meant. That
     * has always been read by then, so only what the student added to it is left to include. */
    file->text = replace_matches(
        code, "^([ \\t]*#[ \\t]*include[ \\t]*)[\"<]([^\">\\n]*[/\\\\])?(?i:flocker\\.h)[\">]",
        source->has_additions ? "\\1<" ADDITIONS ">" : "\\1<" OUR_HEADER ">");
    return file;
}

char *source_our_header(GError **error)
{
    g_autofree char *path = paths_data("student/" OUR_HEADER);
    return text_read(path, SOURCE_FILE_LIMIT, error);
}

static void put_all(Source *source, const GPtrArray *files)
{
    for (size_t i = 0; files != NULL && i < files->len; i++) {
        const SourceFile *file = files->pdata[i];
        source_put(source, file->name, file->text)->is_unit |= file->is_unit;
    }
}

Source *source_with(const Source *base, const char *text, const GPtrArray *files)
{
    Source *source = source_new();
    g_ptr_array_add(source->paths, NULL);
    source->is_program = base != NULL && base->is_program;
    put_all(source, base != NULL ? base->files : NULL);
    if (text != NULL) {
        source_put(source, base != NULL ? source_file(base, 0)->name : "flocker.c", text);
    }
    put_all(source, files);
    return source;
}

/* Whether `name` is the student's own: any file beside the C file, or a header in a folder below.
 */
static bool is_own_file(const Source *source, const char *name)
{
    return name[0] != '.' && (strchr(name, '/') == NULL || g_str_has_suffix(name, ".h")) &&
           source->from->has(source->from->place, name);
}

static char *read_own(const Source *source, const char *name, GError **error)
{
    return source->from->read(source->from->place, name, error);
}

static bool add_own(Source *source, const char *name, bool is_unit, GError **error)
{
    if (source->files->len == MAX_FILES) {
        return fail_as(error, ERROR_BRAIN, "%s: a brain may be made of at most %d files",
                       source_file(source, 0)->name, MAX_FILES);
    }
    g_autofree char *text = read_own(source, name, error);
    if (text != NULL) {
        source_put(source, name, text)->is_unit = is_unit;
        g_ptr_array_add(source->paths, g_build_filename(source->folder, name, NULL));
    }
    return text != NULL;
}

/* The name of what the file `from` includes; NULL if it lies outside the student's folder. GLib's
 * own function for this would bring the disk into the portable part. */
static char *name_included(const char *from, const char *included)
{
    g_autofree char *path = g_build_filename(from, "..", included, NULL);
    g_auto(GStrv) steps = g_strsplit(path, "/", -1);
    g_autoptr(GArray) kept = g_array_new(true, false, sizeof(char *));
    for (char **step = steps; *step != NULL; step++) {
        if (g_str_equal(*step, "..")) {
            if (kept->len == 0) {
                return NULL;
            }
            g_array_set_size(kept, kept->len - 1);
        } else if (**step != '\0' && !g_str_equal(*step, ".")) {
            g_array_append_val(kept, *step);
        }
    }
    return included[0] != '/' && kept->len > 0 ? g_strjoinv("/", (char **)kept->data) : NULL;
}

/* What is not the student's own is left for the compiler to miss. */
static bool read_included(Source *source, const char *from, const char *included, GError **error)
{
    g_autofree char *name = name_included(from, included);
    return name == NULL || g_str_equal(name, OUR_HEADER) || source_find(source, name) != NULL ||
           !is_own_file(source, name) || add_own(source, name, false, error);
}

static bool read_includes(Source *source, const SourceFile *file, GError **error)
{
    g_autoptr(GRegex) include = g_regex_new("^[ \\t]*#[ \\t]*include[ \\t]*[\"<]([^\">\\n]+)[\">]",
                                            G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(include, file->text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *included = g_match_info_fetch(match, 1);
        if (!read_included(source, file->name, included, error) ||
            !read_included(source, "top", included, error)) {
            return false;
        }
    }
    return true;
}

/* ---- Other .c files ------------------------------------------------------------------------- */

/* The names that the files call, or declare and then use, and do not define. */
static GHashTable *names_needed(const Source *source, GHashTable *declared)
{
    GHashTable *needed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < source->files->len; i++) {
        g_autoptr(GArray) tokens =
            c_tokens_of(source_file(source, i)->text, C_TOKENS_IN_DIRECTIVES);
        for (const CToken *at = c_tokens_first(tokens); at->length > 0; at++) {
            NameUse use = c_token_is_name(at) ? names_use(declared, at) : NAME_CERTAIN;
            bool is_declaration = c_token_is_name(at - 1) && !c_token_is(at - 1, "return else do");
            bool is_needed = is_declaration ? at - 1 > c_tokens_first(tokens) && use == 0 &&
                                                  c_token_is(at - 2, "extern")
                                            : (use & NAME_PROMISED) != 0 || c_token_is(at + 1, "(");
            if (is_needed && (use & (NAME_CERTAIN | NAME_MACRO)) == 0 &&
                !c_token_is(at - 1, ". ->")) {
                g_hash_table_add(needed, g_strndup(at->start, at->length));
            }
        }
    }
    return needed;
}

static bool has_use(GHashTable *names, const char *name, NameUse use)
{
    return (GPOINTER_TO_UINT(g_hash_table_lookup(names, name)) & use) != 0;
}

bool source_name_is_plain(const char *name)
{
    return strchr("-@./", name[0]) == NULL && strpbrk(name, "\n\t\"") == NULL;
}

/* Adds the first .c file that has something which is needed, if there is one. Spare copies and
 * broken scraps are thus never compiled. */
static bool add_helper(Source *source, GError **error)
{
    char **neighbours = source->from->names;
    g_autoptr(GHashTable) declared = names_declared(source, source->files->len);
    g_autoptr(GHashTable) missing = names_needed(source, declared);
    g_autofree char **needed = (char **)g_hash_table_get_keys_as_array(missing, NULL);
    for (size_t i = 0, tried = 0; neighbours[i] != NULL && tried < MOST_NEIGHBOURS; i++) {
        const char *name = neighbours[i];
        if (!g_str_has_suffix(name, ".c") || !source_name_is_plain(name) ||
            source_find(source, name) != NULL || !is_own_file(source, name)) {
            continue;
        }
        tried++;
        g_autofree char *text = read_own(source, name, NULL);
        g_autoptr(GHashTable) theirs = names_declared_in(text != NULL ? text : "");
        bool is_program = has_use(theirs, "main", NAME_CERTAIN) ||
                          (has_use(theirs, "deliberate", NAME_DEFINED) &&
                           has_use(declared, "deliberate", NAME_DEFINED));
        for (guint n = 0; !is_program && needed[n] != NULL; n++) {
            if (has_use(theirs, needed[n], NAME_SHARED)) {
                return add_own(source, name, true, error);
            }
        }
    }
    return true;
}

/* ---- Gathering ------------------------------------------------------------------------------ */

/* NULL unless there is a flocker.h beside the C file that adds something to ours. */
static char *read_additions(Source *source)
{
    g_autofree char *ours = source_our_header(NULL);
    g_autofree char *theirs =
        is_own_file(source, OUR_HEADER) ? read_own(source, OUR_HEADER, NULL) : NULL;
    source->has_other_header = ours != NULL && theirs != NULL && strcmp(ours, theirs) != 0;
    return source->has_other_header ? own_header_additions(theirs, ours) : NULL;
}

Source *source_collect(const SourcePlace *from, const char *folder, const char *path,
                       const char *name, const char *text, GError **error)
{
    g_autoptr(Source) source = source_new();
    source->folder = g_strdup(folder);
    source->from = from;
    if (path != NULL) {
        g_ptr_array_add(source->paths, g_strdup(path));
    }
    g_autofree char *additions = read_additions(source);
    source->has_additions = additions != NULL;
    source_put(source, name, text);
    if (additions != NULL) {
        source_put(source, ADDITIONS, additions);
        g_ptr_array_add(source->paths, g_build_filename(source->folder, OUR_HEADER, NULL));
    }
    qsort(from->names, g_strv_length(from->names), sizeof *from->names, text_compare);
    for (size_t i = 0; i < source->files->len; i++) {
        if (!read_includes(source, source_file(source, i), error) ||
            (i + 1 == source->files->len && !add_helper(source, error))) {
            return NULL;
        }
    }
    g_ptr_array_add(source->paths, NULL);
    source->from = NULL;
    return g_steal_pointer(&source);
}

static bool table_has(void *texts, const char *name)
{
    return g_hash_table_contains(texts, name);
}

static char *table_read(void *texts, const char *name, G_GNUC_UNUSED GError **error)
{
    return g_strdup(g_hash_table_lookup(texts, name));
}

Source *source_gather(const char *name, GHashTable *texts, GError **error)
{
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(texts, NULL);
    const char *text = g_hash_table_lookup(texts, name);
    SourcePlace table = {table_has, table_read, texts, names};
    return source_collect(&table, ".", NULL, name, text != NULL ? text : "", error);
}
