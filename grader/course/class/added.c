#include "grader/course/class/added.h"

#include "grader/course/roster/export.h"
#include "grader/course/roster/people.h"
#include "grader/course/store/folder.h"
#include "grader/course/term/term.h"

ExportOptions class_export_options(const ClassOptions *options)
{
    return (ExportOptions){options->assignment, options->layout, options->pattern, options->zone,
                           options->shard};
}

/* It may be in the download's layout, or in any that needs no telling. */
static Roster *read_added(const Roster *roster, ClassOptions options, const char *scratch,
                          GError **error)
{
    g_autoptr(Listing) listing = listing_read(options.export_path, options.folder, error);
    if (listing == NULL || !file_make_folder(scratch, error)) {
        return NULL;
    }
    bool is_told = options.layout != NULL || options.pattern != NULL;
    Roster *added =
        is_told ? export_read(listing, class_export_options(&options), scratch, NULL) : NULL;
    options.layout = options.pattern = NULL;
    added = added != NULL ? added
                          : export_read(listing, class_export_options(&options), scratch, error);
    if (added != NULL) {
        teams_share_added(roster, added);
    }
    return added;
}

/* Every shard takes all of it: that is little work, and it cannot tell whose share it falls in. */
bool added_read_all(Roster *roster, const ClassOptions *given, const char *scratch,
                    bool has_gradebook, GError **error)
{
    ClassOptions options = *given;
    options.shard = (Shard){1, 1};
    for (size_t i = 0; options.added != NULL && options.added[i] != NULL; i++) {
        options.export_path = options.added[i];
        g_autofree char *own = g_strdup_printf("%s/added-%zu", scratch, i);
        g_autoptr(Roster) added = read_added(roster, options, own, error);
        if (added == NULL ||
            !additions_merge(roster, added, options.export_path, own, has_gradebook, error)) {
            return false;
        }
    }
    return true;
}
