#include "grader/course/import/download.h"

#include "base/error.h"
#include "text/text.h"

#include <string.h>

enum { MOST_WRAPPERS = 3, MOST_ZIPS = 40, DEEPEST = 3 };

/* The folders that one student makes. */
#define OWN_FOLDER                                                                                 \
    "^(?:my)?(?:src|sources?|code|student|worlds?|docs?|grader|build|tests?|lib|include|images?|"  \
    "old|new|backup|bak|copy|final|draft|first|second|extras?|extensions?|bonus|work|handin|"      \
    "starter|files|project|homework|hw|flock\\w*|boids?|part|try|attempt|version|v|submission|"    \
    "\\d{4}-\\d\\d-\\d\\d.*)(?:[-_ "                                                               \
    "]?(?:\\(?\\d\\d?\\)?|old|new|final|copy|backup))*(?:\\.[\\w.]+)?$"
#define SECTION_WORD                                                                               \
    "(?<!\\pL)(?:section|tutorial|recitation|period|morning|afternoon|evening|(?:mon|tues|wednes|" \
    "thurs|fri)day|(?:sect?|lab|tut|lecture|cohort|class)[-_ "                                     \
    "]*(?:\\pL?\\d*|\\d+\\pL)(?:\\.zip)?$)"
#define SECTION_MARK "^(?:\\pL?\\d{0,3}|\\d{1,3}\\pL|mon|tue|wed|thu|fri)(?:\\.zip)?$"
#define CLONE_TITLE "^[^-]*(?:flock|boid|hw|homework|assignment|project|lab|\\d)"

typedef enum {
    HOLDS_WORK,   /* one student's files, or nothing */
    HOLDS_ONE,    /* one folder, which could be a student or a student's own */
    HOLDS_PEOPLE, /* several students */
} Holding;

typedef struct {
    const Top *top;
    Holding holding;
    unsigned people;
    bool is_download;   /* a platform named them */
    GPtrArray *tops;    /* the students, unless it holds work */
    const char *folder; /* the one that those are in */
} Contents;

static void contents_clear(void *data)
{
    g_clear_pointer(&((Contents *)data)->tops, g_ptr_array_unref);
}

void download_clear(Download *download)
{
    for (guint i = 0; i < download->levels->len; i++) {
        g_ptr_array_unref(g_array_index(download->levels, Level, i).tops);
    }
    g_array_unref(download->levels);
    g_ptr_array_unref(download->listings);
    g_clear_pointer(&download->regex, g_regex_unref);
}

static bool refuse(const Download *download, const char *seen, GError **error)
{
    return fail(
        error,
        "%s: its layout is not clear, so nothing was graded: %s\n"
        "Say how its names are made, as in --pattern '{id}_{attempt}_{file}' or --pattern "
        "'{section}/{id}', or give --layout with one of: %s. Check the result with --dry-run",
        download->listing->path, seen, layout_keys());
}

/* NULL for a file, unless it is a zip that can be listed. What is wrong with one is its student's
 * affair, and comes out when it is graded. */
static GPtrArray *open_top(Download *download, const Top *top, bool opens_zips)
{
    if (top->is_folder) {
        return tops_inside(top);
    }
    if (!opens_zips || top->is_link || !text_matches("\\.zip$", top->name) ||
        !listing_unpack_item(top->listing, top->self, download->scratch, NULL)) {
        return NULL;
    }
    Listing *listing = listing_read(top->self->path, "", NULL);
    if (listing == NULL) {
        return NULL;
    }
    listing->assignment = top->listing->assignment;
    g_ptr_array_add(download->listings, listing);
    return tops_of_listing(listing);
}

static bool is_named_for_someone(const Top *top)
{
    return top_could_be_work(top) && !top->is_asked_for && !text_matches(OWN_FOLDER, top->name);
}

/* Counts one more holder of a kind of file, unless it is among the holder's `own` already. Returns
 * that count or `most`, whichever is larger. */
static unsigned count_holder(GHashTable *holders, GHashTable *own, const char *kind, unsigned most)
{
    unsigned count = map_add(own, kind) ? map_count(holders, kind) : 0;
    return MAX(most, count);
}

/* One student's folders hold different things. Several students' hold the same: code, or a file of
 * one name. `is_likely` counts every folder and C file. */
static unsigned count_people(const GPtrArray *tops, bool is_likely)
{
    g_autoptr(GHashTable) holders = map_new(); /* how many hold each kind of file; "" is code */
    unsigned most = 0;
    for (guint i = 0; i < tops->len; i++) {
        const Top *top = tops->pdata[i];
        if (!is_named_for_someone(top)) {
            continue;
        }
        g_autoptr(GHashTable) kinds = map_new();
        if (is_likely || top->type == NAME_ARCHIVE) {
            most = count_holder(holders, kinds, "", most);
        }
        for (guint j = 0; !is_likely && j < top->below->len; j++) {
            const ListedItem *item = top->below->pdata[j];
            g_auto(Name) name = names_parse(item->name);
            bool is_code = name.type == NAME_C || name.type == NAME_ARCHIVE;
            if (item->is_file) {
                most = count_holder(holders, kinds, is_code ? "" : names_base(item->name), most);
            }
        }
    }
    return most;
}

/* Returns how many could be work, and the last of them. */
static guint count_works(const GPtrArray *tops, const Top **last, bool *has_asked_for)
{
    guint works = 0;
    for (guint i = 0; i < tops->len; i++) {
        const Top *top = tops->pdata[i];
        *has_asked_for = *has_asked_for || top->is_asked_for;
        *last = top_could_be_work(top) ? top : *last;
        works += top_could_be_work(top);
    }
    return works;
}

static void hold(Contents *contents, Holding holding, GPtrArray *tops, const char *folder)
{
    contents_clear(contents);
    contents->holding = holding;
    contents->tops = g_ptr_array_ref(tops);
    contents->folder = folder;
}

/* Goes down through folders that only wrap another. */
static Contents look_inside(Download *download, const Top *top, bool is_alone, bool opens_zips)
{
    Contents contents = {.top = top};
    bool is_likely = is_alone || text_matches(SECTION_WORD, top->name);
    g_autoptr(GPtrArray) opened = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    GPtrArray *tops = NULL;
    while (opened->len < MOST_WRAPPERS && (tops = open_top(download, top, opens_zips)) != NULL) {
        g_ptr_array_add(opened, tops);
        const Top *only = NULL;
        bool is_inside_work = false;
        guint works = count_works(tops, &only, &is_inside_work);
        Recognition found = doubt_recognise(tops, download->given);
        if (found.layout != NULL && (!is_inside_work || found.people > 1)) {
            bool is_sure = is_likely || found.people > 1 || !found.layout->is_loose;
            hold(&contents, is_sure ? HOLDS_PEOPLE : HOLDS_ONE, tops, top->name);
            contents.is_download = true;
            break;
        }
        if (!is_inside_work && (contents.people = count_people(tops, is_likely)) > 1) {
            hold(&contents, HOLDS_PEOPLE, tops, top->name);
            break;
        }
        if (is_inside_work || works != 1 || only == NULL) {
            break;
        }
        if (contents.tops == NULL && is_named_for_someone(only) &&
            (is_likely || only->type != NAME_C)) {
            hold(&contents, HOLDS_ONE, tops, top->name);
        }
        top = only;
    }
    return contents;
}

/* ann/monday and bo/monday are not two students called monday. */
static bool names_repeat(const GArray *all)
{
    g_autoptr(GHashTable) names = map_new();
    guint count = 0;
    for (guint i = 0; i < all->len; i++) {
        const Contents *contents = &g_array_index(all, Contents, i);
        for (guint j = 0; contents->tops != NULL && j < contents->tops->len; j++) {
            Top *top = contents->tops->pdata[j];
            if (!contents->is_download && top_could_be_work(top)) {
                map_add(names, top->name);
                count++;
            }
        }
    }
    return count > 0 && 3 * g_hash_table_size(names) <= 2 * count;
}

typedef enum { ARE_STUDENTS, ARE_SECTIONS, ARE_EITHER } FolderKind;

static FolderKind judge_folders(const GArray *all)
{
    guint counts[HOLDS_PEOPLE + 1] = {0};
    guint worded = 0;
    guint marked = 0;
    bool has_sure_section = false;
    for (guint i = 0; i < all->len; i++) {
        const Contents *contents = &g_array_index(all, Contents, i);
        const Top *top = contents->top;
        if (top->is_folder && top->below->len == 0) {
            continue;
        }
        bool has_word = text_matches(SECTION_WORD, top->name);
        counts[contents->holding]++;
        worded += has_word;
        marked += has_word || text_matches(SECTION_MARK, top->name);
        has_sure_section |= contents->holding == HOLDS_PEOPLE &&
                            (has_word || contents->is_download || contents->people > 2);
    }
    guint many = counts[HOLDS_PEOPLE];
    guint one = counts[HOLDS_ONE];
    if (many == 0) {
        bool all_worded = one > 0 && worded == one && counts[HOLDS_WORK] == 0;
        return all_worded && !names_repeat(all) ? ARE_SECTIONS : ARE_STUDENTS;
    }
    if (counts[HOLDS_WORK] > 0) {
        return has_sure_section || many > counts[HOLDS_WORK] + one ? ARE_EITHER : ARE_STUDENTS;
    }
    if (worded == many + one || (!names_repeat(all) && (marked == many + one || many > one ||
                                                        (has_sure_section && many == one)))) {
        return ARE_SECTIONS;
    }
    return has_sure_section || 3 * many > one ? ARE_EITHER : ARE_STUDENTS;
}

/* Clones are named as flocking-ann and flocking-bo, often in a folder flocking-submissions. */
static bool are_clones(const GPtrArray *tops, const char *folder)
{
    const Top *first = NULL;
    bool has_sign = g_str_has_suffix(folder, "-submissions");
    guint count = 0;
    for (guint i = 0; i < tops->len; i++) {
        const Top *top = tops->pdata[i];
        if (!top_could_be_work(top)) {
            continue;
        }
        first = first != NULL ? first : top;
        size_t length = strcspn(first->name, "-");
        if (!top->is_folder || first->name[length] == '\0' ||
            strncmp(top->name, first->name, length + 1) != 0) {
            return false;
        }
        has_sign = has_sign || (!top->listing->is_archive && folder_has(top->self->path, ".git"));
        count++;
    }
    return count > 0 && (has_sign || (count > 1 && text_matches(CLONE_TITLE, first->name)));
}

static bool add_level(Download *download, const Layout *layout, GPtrArray *tops, const char *folder,
                      const char *section, GError **error)
{
    const Layout *before = download->layout;
    if (before != NULL && before != layout && !(before->is_last_resort && layout->is_last_resort)) {
        const char *seen = intern_printf("%s is a %s, and the section before it a %s", section,
                                         layout->title, before->title);
        return refuse(download, seen, error);
    }
    download->layout = before != NULL && before != layout ? layout_find("plain") : layout;
    Level level = {folder, section,
                   layout->has_slashes ? tops_recut(tops, TOP_EVERY_FILE) : g_ptr_array_ref(tops)};
    g_array_append_val(download->levels, level);
    return true;
}

static const char *say_held(const Contents *contents)
{
    const char *name = contents->top->name;
    return contents->tops != NULL ? intern_printf("%s holds %s", name, tops_sample(contents->tops))
                                  : intern_printf("%s looks like one student's work", name);
}

static bool add_students(Download *download, GPtrArray *tops, const GArray *all, const char *folder,
                         const char *section, GError **error)
{
    const Layout *given = download->given;
    const char *doubt = given == NULL ? doubt_of_plain(tops) : NULL;
    if (given != NULL && !given->is_last_resort) {
        doubt = intern_printf("no name is as in a %s: %s", given->title, tops_sample(tops));
    }
    if (doubt != NULL) {
        return refuse(download, doubt, error);
    }
    for (guint i = 0; given == NULL && i < all->len; i++) {
        const Contents *contents = &g_array_index(all, Contents, i);
        if (contents->holding == HOLDS_PEOPLE) {
            list_say(download->warnings, "%s, and is taken for one student's work",
                     say_held(contents));
        }
    }
    const Layout *usual = layout_find(are_clones(tops, folder) ? "github" : "plain");
    return add_level(download, given != NULL ? given : usual, tops, folder, section, error);
}

static bool refuse_folders(Download *download, const GArray *all, GError **error)
{
    g_autoptr(GString) seen = g_string_new("its folders could be sections, or students:");
    bool said[HOLDS_PEOPLE + 1] = {false};
    for (guint i = 0; i < all->len; i++) {
        const Contents *contents = &g_array_index(all, Contents, i);
        if (!said[contents->holding]) {
            g_string_append_printf(seen, "\n  %s", say_held(contents));
        }
        said[contents->holding] = true;
    }
    return refuse(download, seen->str, error);
}

static const char *section_within(const char *outer, const Top *top)
{
    const char *name =
        intern_printf("%.*s", (int)strlen(top->name) - (top->is_folder ? 0 : 4), top->name);
    return outer != NULL ? intern_printf("%s/%s", outer, name) : name;
}

static void warn_of_strays(Download *download, const GPtrArray *tops)
{
    for (guint i = 0; i < tops->len; i++) {
        const Top *top = tops->pdata[i];
        if (!top_could_be_work(top)) {
            list_say(download->warnings, DOWNLOAD_STRAY, top->name);
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion): sections may lie in sections, DEEPEST deep
static bool survey_level(Download *download, GPtrArray *tops, const char *folder,
                         const char *section, int depth, GError **error)
{
    Recognition found = doubt_recognise(tops, download->given);
    if (found.layout != NULL) {
        return found.doubt != NULL
                   ? refuse(download, found.doubt, error)
                   : add_level(download, found.layout, tops, folder, section, error);
    }
    const Top *last = NULL;
    bool is_inside_work = false;
    guint works = count_works(tops, &last, &is_inside_work);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(Contents));
    g_array_set_clear_func(all, contents_clear);
    bool is_told = download->given != NULL && download->given->is_last_resort && works > 1;
    for (guint i = 0; i < tops->len && depth < DEEPEST && !is_told; i++) {
        if (top_could_be_work(tops->pdata[i])) {
            Contents contents =
                look_inside(download, tops->pdata[i], works == 1 && depth == 0, works <= MOST_ZIPS);
            g_array_append_val(all, contents);
        }
    }
    bool is_wrapper = all->len == 1 && g_array_index(all, Contents, 0).holding == HOLDS_PEOPLE;
    FolderKind verdict = is_wrapper ? ARE_SECTIONS : judge_folders(all);
    if (verdict != ARE_SECTIONS) {
        return verdict == ARE_STUDENTS ? add_students(download, tops, all, folder, section, error)
                                       : refuse_folders(download, all, error);
    }
    if (!is_wrapper) {
        warn_of_strays(download, tops);
    }
    for (guint i = 0; i < all->len; i++) {
        const Contents *contents = &g_array_index(all, Contents, i);
        const char *inner = is_wrapper ? section : section_within(section, contents->top);
        if (contents->tops != NULL &&
            !survey_level(download, contents->tops, contents->folder, inner, depth + 1, error)) {
            return false;
        }
    }
    return true;
}

static bool any_fits(const GRegex *regex, const GPtrArray *tops)
{
    bool fits = false;
    for (guint i = 0; i < tops->len && !fits; i++) {
        fits = g_regex_match(regex, ((const Top *)tops->pdata[i])->name, 0, NULL);
    }
    return fits;
}

static bool survey_by_pattern(Download *download, GPtrArray *root, const char *pattern,
                              GError **error)
{
    if ((download->regex = layout_compile(pattern, error)) == NULL) {
        return false;
    }
    size_t depth = 1;
    for (const char *at = pattern; (at = strchr(at, '/')) != NULL; at++) {
        depth += at == pattern || at[-1] != '^';
    }
    g_autoptr(GPtrArray) tops = g_ptr_array_ref(root);
    for (int level = 0; tops->len > 0; level++) {
        g_autoptr(GPtrArray) cut = tops_recut(tops, depth);
        if (any_fits(download->regex, cut)) {
            return add_level(download, layout_find("pattern"), cut, "", NULL, error);
        }
        const Top *only = NULL;
        bool is_inside_work = false;
        if (level == MOST_WRAPPERS || count_works(tops, &only, &is_inside_work) != 1 ||
            only == NULL || !only->is_folder) {
            break;
        }
        GPtrArray *inner = tops_inside(only);
        g_ptr_array_unref(tops);
        tops = inner;
    }
    return fail(error, "%s: no name in it fits --pattern '%s'. It has: %s", download->listing->path,
                pattern, tops->len > 0 ? tops_sample(tops) : "nothing");
}

bool download_survey(Download *download, const char *layout, const char *pattern, GError **error)
{
    download->levels = g_array_new(FALSE, FALSE, sizeof(Level));
    download->listings = g_ptr_array_new_with_free_func((GDestroyNotify)listing_free);
    const char *folder = intern_take(g_filename_display_basename(download->listing->path));
    const Layout *given = download->given =
        layout != NULL ? layout_find(layout) : layout_known_by(folder);
    if (layout != NULL && (given == NULL || given->pattern == NULL || pattern != NULL)) {
        return fail_as(error, ERROR_USAGE,
                       "--layout takes the place of --pattern, and is one of: %s", layout_keys());
    }
    g_autoptr(GPtrArray) root = tops_of_listing(download->listing);
    if (pattern != NULL) {
        return survey_by_pattern(download, root, pattern, error);
    }
    bool is_clear = survey_level(download, root, folder, NULL, 0, error);
    download->layout = download->layout != NULL ? download->layout : layout_find("plain");
    download->regex = g_regex_ref(layout_regex(download->layout));
    return is_clear;
}
