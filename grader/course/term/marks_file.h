/* Where a class's marks are kept, and the care that is taken of them. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"

typedef struct {
    char *path;
    GBytes *bytes;    /* as they were read, or written; NULL if there is no file yet */
    GArray *returned; /* ReturnedFile: what marking.html saved */
} MarksFile;

void marks_file_clear(MarksFile *file);

/* What the instructor asked for. */
typedef struct {
    const Rubric *rubric;
    const char *marks; /* --marks; or NULL */
    char **returned;   /* each --take-marks, and then NULL; or NULL */
} MarksOptions;

/* Gives the students their marks, and adds to the file those that marking.html saved. */
bool marks_file_read(MarksFile *file, const MarksOptions *options, Folder *folder, Roster *roster,
                     GKeyFile *history, GError **error);

/* Writes one to fill in, if there is none. */
bool marks_file_start(MarksFile *file, Folder *folder, const Roster *roster, const Rubric *rubric,
                      GError **error);

/* Once the history is written: sees that the returned files are not taken in again. */
bool marks_file_finish(const MarksFile *file, Folder *folder, GError **error);
