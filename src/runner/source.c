#include "runner/source.h"

#include "base/error.h"
#include "base/paths.h"
#include "runner/own_header.h"
#include "text/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ADDITIONS "your-flocker.h"

enum { FILE_LIMIT = 1 << 20, MAX_FILES = 32 };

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

static char *replace_all(const char *text, const char *pattern, const char *with)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    char *replaced = g_regex_replace(regex, text, -1, 0, with, 0, NULL);
    return replaced != NULL ? replaced : g_strdup(text);
}

static SourceFile *find_file(const Source *source, const char *name)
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
    SourceFile *file = find_file(source, name);
    if (file == NULL) {
        file = g_new(SourceFile, 1);
        *file = (SourceFile){g_strdup(name), .is_unit = source->files->len == 0};
        g_ptr_array_add(source->files, file);
    }
    g_autofree char *code = text_straighten_code(text);
    g_free(file->text);
    /* Wherever the student keeps flocker.h, and however it is spelt, ours is the one meant. That
     * has always been read by then, so only what the student added to it is left to include. */
    file->text = replace_all(
        code, "^([ \\t]*#[ \\t]*include[ \\t]*)[\"<]([^\">\\n]*[/\\\\])?(?i:flocker\\.h)[\">]",
        source->has_additions ? "\\1<" ADDITIONS ">" : "\\1<" OUR_HEADER ">");
    return file;
}

/* The name to compile it under: its own, unless a compiler would take that for something else. */
static void add_main_file(Source *source, const char *path, const char *text)
{
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *name = g_strdelimit(text_clean(base, strlen(base), 200), "\n\t\"", '_');
    bool usable = strchr("-@./", name[0]) == NULL && strcmp(name, OUR_HEADER) != 0;
    source_put(source, usable ? name : "flocker.c", text);
}

static char *read_our_header(GError **error)
{
    g_autofree char *path = paths_data("student/" OUR_HEADER);
    return text_read(path, FILE_LIMIT, error);
}

bool source_put_our_header(Source *source, GError **error)
{
    g_autofree char *text = read_our_header(error);
    return text != NULL && source_put(source, OUR_HEADER, text) != NULL;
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
    put_all(source, base != NULL ? base->files : NULL);
    if (text != NULL) {
        source_put(source, base != NULL ? source_file(base, 0)->name : "flocker.c", text);
    }
    put_all(source, files);
    return source;
}

static bool read_file(Source *source, const char *path, const char *name, GError **error)
{
    struct stat about;
    if (stat(path, &about) != 0 || access(path, R_OK) != 0) {
        return fail(error, "%s: cannot read: %s", path, g_strerror(errno));
    }
    if (!S_ISREG(about.st_mode)) {
        return fail(error, "%s: this is %s; name a C file, such as flocker.c", path,
                    S_ISDIR(about.st_mode) ? "a folder" : "not an ordinary file");
    }
    g_autoptr(GError) cause = NULL;
    g_autofree char *text = text_read(path, FILE_LIMIT, &cause);
    if (text == NULL) {
        g_autofree char *base = g_path_get_basename(path);
        bool named = g_str_has_prefix(cause->message, path);
        return fail_as(error, ERROR_BRAIN, "%s%s", named ? base : "",
                       cause->message + (named ? strlen(path) : 0));
    }
    if (name == NULL) {
        add_main_file(source, path, text);
    } else {
        source_put(source, name, text);
    }
    g_ptr_array_add(source->paths, g_strdup(path));
    return true;
}

/* Whether `name` is the student's own: any file beside the C file, or a header in a folder below,
 * reached through no link. */
static bool is_own_file(const Source *source, const char *name)
{
    g_auto(GStrv) steps = g_strsplit(name, "/", -1);
    g_autoptr(GString) path = g_string_new(source->folder);
    struct stat about = {0};
    for (size_t i = 0; steps[i] != NULL; i++) {
        g_string_append_printf(path, "/%s", steps[i]);
        if (steps[i][0] == '.' || lstat(path->str, &about) != 0 || S_ISLNK(about.st_mode)) {
            return false;
        }
    }
    return S_ISREG(about.st_mode) && (steps[1] == NULL || g_str_has_suffix(name, ".h"));
}

/* What is not the student's own is left for the compiler to miss. */
static bool read_included(Source *source, const char *from, const char *included, GError **error)
{
    g_autofree char *top = g_build_filename("/top", from, "..", included, NULL);
    g_autofree char *resolved = g_canonicalize_filename(top, NULL);
    if (g_path_is_absolute(included) || !g_str_has_prefix(resolved, "/top/")) {
        return true;
    }
    const char *name = resolved + strlen("/top/");
    if (g_str_equal(name, OUR_HEADER) || find_file(source, name) != NULL ||
        !is_own_file(source, name)) {
        return true;
    }
    if (source->files->len == MAX_FILES) {
        return fail_as(error, ERROR_BRAIN, "%s: a brain may be made of at most %d files",
                       source_file(source, 0)->name, MAX_FILES);
    }
    g_autofree char *path = g_build_filename(source->folder, name, NULL);
    return read_file(source, path, name, error);
}

/* NULL unless there is a flocker.h beside the C file that adds something to ours. */
static char *read_additions(Source *source, const char *path)
{
    g_autofree char *ours = read_our_header(NULL);
    g_autofree char *theirs =
        is_own_file(source, OUR_HEADER) ? text_read(path, FILE_LIMIT, NULL) : NULL;
    source->has_other_header = ours != NULL && theirs != NULL && strcmp(ours, theirs) != 0;
    return source->has_other_header ? own_header_additions(theirs, ours) : NULL;
}

Source *source_read(const char *path, GError **error)
{
    g_autoptr(Source) source = source_new();
    g_autofree char *folder = g_path_get_dirname(path);
    source->folder =
        g_path_is_absolute(folder) ? g_strdup(folder) : g_canonicalize_filename(folder, NULL);
    g_autofree char *header = g_build_filename(source->folder, OUR_HEADER, NULL);
    g_autofree char *additions = read_additions(source, header);
    source->has_additions = additions != NULL;
    if (!read_file(source, path, NULL, error)) {
        return NULL;
    }
    if (additions != NULL) {
        source_put(source, ADDITIONS, additions);
        g_ptr_array_add(source->paths, g_steal_pointer(&header));
    }
    g_autoptr(GRegex) include = g_regex_new("^[ \\t]*#[ \\t]*include[ \\t]*\"([^\"\\n]+)\"",
                                            G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    for (size_t i = 0; i < source->files->len; i++) {
        const SourceFile *file = source_file(source, i);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(include, file->text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *included = g_match_info_fetch(match, 1);
            if (!read_included(source, file->name, included, error)) {
                return NULL;
            }
        }
    }
    g_ptr_array_add(source->paths, NULL);
    return g_steal_pointer(&source);
}
