/* What the files of this folder make for one another. The assignment must be in use. */
#pragma once

#include "grader/publish/bundles/release.h"
#include "grader/publish/handout/handout.h"

#include <json-glib/json-glib.h>

/* ---- sources.c: which of flockwork's own files go to whom ----------------------------------- */

typedef enum {
    FOR_NOBODY,
    FOR_STUDENTS = 1 << 0,
    FOR_PLATFORMS = 1 << 1,
    FOR_BOTH = FOR_STUDENTS | FOR_PLATFORMS,
} Audience;

/* A source tree that lacks only its assignment, the demo worlds and student/. */
FileSet *sources_gather(Audience audience, GError **error);

/* As file_set_read, from a folder of the checkout or the install. */
bool sources_add(FileSet *set, const char *folder, const char *from, const char *pattern,
                 GError **error);

/* Puts all of grader/publish/bundles/templates/NAME in `folder`. */
bool sources_add_template(FileSet *set, const char *folder, const char *name, GError **error);

/* ---- students.c ----------------------------------------------------------------------------- */

/* Gives a tree the students' README, and takes out links to pages that it does not have. */
bool students_adapt(FileSet *tree, const Assignment *assignment, GError **error);

/* Fails, naming the file, if one gives away a solution, a demo world or the seed. */
bool students_check_for_leaks(const FileSet *tree, const Release *release, GError **error);

/* ---- web.c and gallery.c: the page. src/web/shared/protocol.ts describes its site.json. ------ */

#define SITE_FILE "site.json"

typedef struct {
    const Rubric *rubric;
    FileSet *files;
    FileSet *checks;  /* what only the checker needs */
    JsonObject *json; /* SITE_FILE */
} SiteDraft;

FileSet *web_make(const Release *release, const FileSet *handout, const FileSet *homework,
                  GError **error);

/* The scenes as they are, and recordings of whatever needs the solution. */
bool gallery_add(SiteDraft *site, GError **error);

/* Builds what every site shares, or says what to install. Gives the folder that has the kits. */
char *web_build(GError **error);

/* Runs one of the scripts of src/web, which says itself what went wrong. */
bool web_run(char **command, GError **error);

/* Adds assignment.zip, which has those of a hand-out's files that the world pane needs. */
bool web_add_declarations(FileSet *site, const FileSet *handout, GError **error);

void web_add_json(FileSet *site, const char *path, JsonObject *object);
bool web_add_zip(FileSet *site, const char *path, const FileSet *files, GError **error);

/* Adds FOLDER/NAME.zip, with the one file NAME.xml, and puts its path in the entry as `member`. */
bool web_add_world(SiteDraft *site, JsonObject *entry, const char *member, const char *folder,
                   const char *name, GBytes *bytes, GError **error);

/* Each adds a member to a JSON object, or an object to a list. */
void put_text(JsonObject *object, const char *name, const char *text);
JsonObject *put_object(JsonObject *object, const char *name);
JsonArray *put_list(JsonObject *object, const char *name);
JsonObject *add_entry(JsonArray *list);
