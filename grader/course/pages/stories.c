#include "grader/course/pages/pages.h"

#include "grader/record/result.h"

#include <string.h>

/* What `view` looks for in each folder of a playlist. */
#define PLAYLIST_WORLD "story.xml"

char *stories_picture_path(const Student *student, guint film)
{
    const char *ending = strrchr(((KeptFilm *)student->grade->films->pdata[film])->picture, '.');
    return film == 0 ? g_strdup_printf("gallery/%s%s", student->slug, ending)
                     : g_strdup_printf("gallery/%s.%u%s", student->slug, film + 1, ending);
}

GPtrArray *stories_authors(const Roster *roster)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) teams = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        if (student->status == STATUS_MISSING && !student_has_marks(student)) {
            continue;
        }
        g_autofree char *key =
            student->team != NULL && student->status != STATUS_MISSING
                ? g_strconcat(student->grade != NULL ? student->grade->folder : "", student->team,
                              NULL)
                : NULL;
        GPtrArray *authors = key != NULL ? g_hash_table_lookup(teams, key) : NULL;
        if (authors == NULL) {
            g_ptr_array_add(all, authors = g_ptr_array_new());
        }
        if (key != NULL) {
            g_hash_table_insert(teams, g_steal_pointer(&key), authors);
        }
        g_ptr_array_add(authors, student);
    }
    return all;
}

char *stories_name_authors(const GPtrArray *authors)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < authors->len; i++) {
        const Student *student = authors->pdata[i];
        g_ptr_array_add(names, *student->name != '\0' ? student->name : student->id);
    }
    return words_join(names, "and");
}

static bool put_copy(Folder *folder, const Grade *grade, const char *name, const char *below,
                     const char *as, GError **error)
{
    g_autofree char *from = store_file_path(grade, name);
    g_autofree char *to = g_build_filename(below, as, NULL);
    return folder_put_copy(folder, to, from, error);
}

static bool write_entry(Folder *folder, const char *list, const Grade *grade, const KeptFilm *film,
                        const char *title, GError **error)
{
    g_autofree char *below = g_strdup_printf("%s/%03u", list, film->number);
    g_autofree char *title_path = g_build_filename(below, "title.txt", NULL);
    bool written = folder_put_text(folder, title_path, title, error) &&
                   put_copy(folder, grade, film->file, below, PLAYLIST_WORLD, error);
    for (guint i = 0; film->is_own && i < grade->code_files->len; i++) {
        const char *name = grade->code_files->pdata[i];
        written = written && put_copy(folder, grade, name, below, name, error);
    }
    return written;
}

/* A page that is opened from the disk may load a script, but cannot read a picture's bytes. It
 * needs them to pause a film, so each is also written as a script that hands them to films.js. */
static bool write_film_script(Folder *folder, const char *shown, const char *picture,
                              GError **error)
{
    g_autoptr(GBytes) bytes = g_str_has_suffix(picture, ".gif") ? file_bytes(picture) : NULL;
    if (bytes == NULL) {
        return true;
    }
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autofree char *script = g_strdup_printf("document.currentScript.film = \"%s\";\n", encoded);
    g_autofree char *path = g_strdup_printf("gallery/frames/%s.js", strrchr(shown, '/') + 1);
    return folder_put_text(folder, path, script, error);
}

static bool write_film(Folder *folder, const GPtrArray *authors, guint index, unsigned *count,
                       bool anonymous, GError **error)
{
    const Student *first = authors->pdata[0];
    const KeptFilm *film = first->grade->films->pdata[index];
    g_autofree char *picture = g_build_filename(first->grade->folder, film->picture, NULL);
    g_autofree char *shown = stories_picture_path(first, index);
    if (!folder_put_copy(folder, shown, picture, error) ||
        !write_film_script(folder, shown, picture, error)) {
        return false;
    }
    if (film->part >= 0 && !part_is_story(&first->grade->assignment->parts[film->part])) {
        return true;
    }
    ((KeptFilm *)first->grade->films->pdata[index])->number = ++*count;
    bool is_shortlisted = false;
    for (guint i = 0; i < authors->len; i++) {
        is_shortlisted |= ((const Student *)authors->pdata[i])->marks.is_shortlisted;
    }
    g_autofree char *who =
        anonymous ? g_strdup_printf("Story %u", film->number) : stories_name_authors(authors);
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

/* Orders stories by the digest of the work, since alphabetical order would give the authors away.
 */
static int compare_work(const void *a, const void *b)
{
    return strcmp(work_of(a), work_of(b));
}

bool stories_write(Folder *folder, Roster *roster, bool anonymous, GError **error)
{
    g_autoptr(GPtrArray) all = stories_authors(roster);
    if (anonymous) {
        g_ptr_array_sort(all, compare_work);
    }
    unsigned count = 0;
    for (guint i = 0; i < all->len; i++) {
        const GPtrArray *authors = all->pdata[i];
        const Grade *grade = ((const Student *)authors->pdata[0])->grade;
        for (guint film = 0; grade != NULL && film < grade->films->len; film++) {
            if (!write_film(folder, authors, film, &count, anonymous, error)) {
                return false;
            }
        }
    }
    return true;
}
