/* Grading a whole class: from an export, as it was downloaded, to a folder of reports. */
#pragma once

#include "grader/course/term/term.h"

typedef struct {
    const Assignment *assignment;
    const char *export_path;
    const char *folder;
    const Rubric *rubric;
    const char *rubric_path;      /* as given; or NULL */
    const char *variant;          /* the phrase; or NULL */
    const char *per_student;      /* one of variant_id_fields; or NULL */
    bool has_seed;                /* --seed was given */
    const char *marks;            /* NULL: as in the last run, at first marks.csv in the folder */
    const char *gradebook;        /* NULL: the one that was filled in before, if any */
    const char *column;           /* of the gradebook; NULL to work it out */
    const char *roster;           /* a list of the class that takes no grades; or NULL */
    const char *layout, *pattern; /* NULL to work it out */
    GTimeZone *zone;          /* of times that the platform writes without one; NULL for local */
    const char *zone_name;    /* --zone, if it was given */
    const char *encoding;     /* --encoding, likewise */
    char **sections, **teams; /* the only ones to grade; each ends with NULL, or is NULL */
    const Policy *policy;
    bool has_due;    /* --due was given */
    char **added;    /* more work, in downloads or folders; ends with NULL, or is NULL */
    char **returned; /* files that marking.html saved; likewise */
    unsigned jobs;
    bool is_shard; /* grade this share, and write no reports */
    Shard shard;
    bool merge;           /* write the reports from what the shards left, and grade nobody */
    char **shard_folders; /* other folders that shards wrote to; ends with NULL */
    bool regrade;         /* use no earlier result */
    bool anonymous;       /* the playlist names nobody */
    bool zero_missing;    /* those who handed in nothing get 0, not an empty cell */
    bool no_scale;        /* the gradebook gets points as they are, whatever its maximum */
    bool drop_students;   /* most of the last run's class is left out on purpose */
    bool confirm_marks;   /* every mark stands for the work as it now is */
    bool drop_options;    /* options of the last run are left out on purpose */
} ClassOptions;

/* Also false, after the reports are written, if the grader failed on anyone. */
bool classroom_run(const ClassOptions *options, GError **error);

/* Prints who has which files. It grades nobody, and leaves the folder alone. */
bool classroom_dry_run(const ClassOptions *options, GError **error);

/* The two steps of reading a class that a contest takes too. The first reads the download and any
 * --roster. The second merges the work that --add names, and sorts the class. */
Roster *classroom_read(const ClassOptions *options, Listing *download, const Folder *folder,
                       GError **error);
bool classroom_add(const ClassOptions *options, Roster *roster, const Folder *folder,
                   bool has_gradebook, GError **error);
