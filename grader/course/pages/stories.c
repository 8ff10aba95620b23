#include "grader/course/pages/pages.h"

#include <string.h>

/* What `view` looks for in each folder of a playlist. */
#define PLAYLIST_WORLD "story.xml"

const char *stories_picture_path(const Student *student, guint film)
{
    const char *ending = strrchr(((KeptFilm *)student->grade->films->pdata[film])->picture, '.');
    return film == 0 ? intern_printf("gallery/%s%s", student->slug, ending)
                     : intern_printf("gallery/%s.%u%s", student->slug, film + 1, ending);
}

char *stories_encode(const Grade *grade, const KeptFilm *film)
{
    g_autoptr(GBytes) bytes = file_bytes(intern_path(grade->folder, film->picture));
    return bytes != NULL ? g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes))
                         : NULL;
}

GPtrArray *stories_authors(const Roster *roster)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) teams = map_new();
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        if (student->status == STATUS_MISSING && !student_has_marks(student)) {
            continue;
        }
        bool is_teams = student->team != NULL && student->status != STATUS_MISSING;
        const char *result = student->grade != NULL ? student->grade->folder : "";
        const char *key = is_teams ? intern_printf("%s %s", result, student->team) : student->slug;
        GPtrArray *authors = g_hash_table_lookup(teams, key);
        if (authors == NULL) {
            g_ptr_array_add(all, authors = g_ptr_array_new());
            map_put(teams, key, authors);
        }
        g_ptr_array_add(authors, student);
    }
    return all;
}

const char *stories_name_authors(const GPtrArray *authors)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < authors->len; i++) {
        const Student *student = authors->pdata[i];
        list_add(names, *student->name != '\0' ? student->name : student->id);
    }
    return intern_take(words_join(names, "and"));
}

static bool write_entry(Folder *folder, const char *list, const Grade *grade, const KeptFilm *film,
                        const char *title, GError **error)
{
    const char *below = intern_printf("%s/%03u", list, film->number);
    bool written = folder_put_text(folder, intern_path(below, "title.txt"), title, error) &&
                   folder_put_copy(folder, intern_path(below, PLAYLIST_WORLD),
                                   store_file_path(grade, film->file), error);
    for (guint i = 0; written && film->is_own && i < grade->code_files->len; i++) {
        const char *name = grade->code_files->pdata[i];
        written =
            folder_put_copy(folder, intern_path(below, name), store_file_path(grade, name), error);
    }
    return written;
}

/* A page that is opened from the disk may load a script, but cannot read a picture's bytes. It
 * needs them to pause a film, so each is also written as a script that hands them to films.js. */
static bool write_picture(Folder *folder, const Student *student, guint index, GError **error)
{
    const KeptFilm *film = student->grade->films->pdata[index];
    const char *shown = stories_picture_path(student, index);
    g_autofree char *encoded =
        g_str_has_suffix(shown, ".gif") ? stories_encode(student->grade, film) : NULL;
    g_autofree char *script =
        g_strconcat("document.currentScript.film = \"", encoded, "\";\n", NULL);
    const char *script_path = intern_printf("gallery/frames/%s.js", names_base(shown));
    return folder_put_copy(folder, shown, intern_path(student->grade->folder, film->picture),
                           error) &&
           (encoded == NULL || folder_put_text(folder, script_path, script, error));
}

static bool write_film(Folder *folder, const GPtrArray *authors, guint index, unsigned *count,
                       bool anonymous, GError **error)
{
    const Student *first = authors->pdata[0];
    KeptFilm *film = first->grade->films->pdata[index];
    if (!write_picture(folder, first, index, error)) {
        return false;
    }
    if (film->part >= 0 && !part_is_story(&first->grade->assignment->parts[film->part])) {
        return true;
    }
    film->number = ++*count;
    bool is_shortlisted = false;
    for (guint i = 0; i < authors->len; i++) {
        is_shortlisted |= ((const Student *)authors->pdata[i])->marks.is_shortlisted;
    }
    const char *who =
        anonymous ? intern_printf("Story %u", film->number) : stories_name_authors(authors);
    bool names_file = film->part < 0 && !anonymous;
    g_autofree char *title =
        g_strconcat(who, names_file ? ": " : "", names_file ? store_other_name(film->file) : "",
                    film->is_own ? "" : " (reference code)", "\n", NULL);
    return write_entry(folder, "playlist", first->grade, film, title, error) &&
           (!is_shortlisted || write_entry(folder, "shortlist", first->grade, film, title, error));
}

static const char *work_of(const void *authors)
{
    const Student *first = (*(GPtrArray *const *)authors)->pdata[0];
    return first->grade != NULL ? first->grade->work : "";
}

/* Orders stories by the digest of the work, as alphabetical order would give the authors away. */
static int compare_work(const void *a, const void *b)
{
    return strcmp(work_of(a), work_of(b));
}

bool stories_write(const Term *term, bool anonymous, GError **error)
{
    g_autoptr(GPtrArray) all = stories_authors(term->roster);
    if (anonymous) {
        g_ptr_array_sort(all, compare_work);
    }
    unsigned count = 0;
    for (guint i = 0; i < all->len; i++) {
        const GPtrArray *authors = all->pdata[i];
        const Grade *grade = ((const Student *)authors->pdata[0])->grade;
        for (guint film = 0; grade != NULL && film < grade->films->len; film++) {
            if (!write_film(term->folder, authors, film, &count, anonymous, error)) {
                return false;
            }
        }
    }
    return true;
}
