/* How each platform names the files of its download. */
#pragma once

#include "grader/course/store/intern.h"

/* What a name can say. Each is a named group in a layout's pattern. */
typedef enum {
    FIELD_ID, /* without it, the name is the id */
    FIELD_NAME,
    FIELD_EMAIL,
    FIELD_LOGIN,
    FIELD_SECTION,
    FIELD_TEAM,
    FIELD_TASK,    /* a part: each has a last attempt of its own */
    FIELD_TIME,    /* of the attempt */
    FIELD_ATTEMPT, /* a number that grows with each */
    FIELD_ORDER,   /* a number that grows with each file of one attempt */
    FIELD_LATE,
    FIELD_FILE,    /* what the student called it */
    FIELD_RECEIPT, /* it is the platform's record of an attempt */
    FIELD_COUNT,
} Field;

typedef enum {
    IDS_FOLDERS, /* whatever someone typed, so two sections may each have an "ann" */
    IDS_SCHOOL,  /* logins, addresses or student numbers, which any gradebook may have */
    IDS_OWN,     /* the platform's own numbers */
    IDS_JOINED,  /* the same, and digits at the end of the name run into them */
} IdKind;

typedef struct {
    const char *key;   /* for --layout */
    const char *title; /* follows "a" */
    const char *pattern;
    IdKind ids;
    const char *gradebook; /* the key of the gradebook that has the same ids; or NULL */
    const char *metadata;  /* a file that says whose each folder is; or NULL */
    const char *own_file;  /* one that the platform adds, and is nobody's; or NULL */
    const char *known_by;  /* only this in the download's own name shows it to be this; or NULL */
    char title_end;        /* each id starts with the assignment's title and this; or 0 */
    bool has_slashes;      /* a file's name may have them, so that it seems to lie in a folder */
    bool is_loose;         /* ordinary names can fit it by chance */
    bool is_last_resort;   /* any name fits it */
} Layout;

/* The more particular come first. It ends with a row that has no key. */
extern const Layout layouts[];

/* NULL if there is none. */
const Layout *layout_find(const char *key);

/* The one that a download's own name gives away; or NULL. */
const Layout *layout_known_by(const char *name);

/* "canvas, moodle, ...". */
const char *layout_keys(void);

/* It is kept for good. */
GRegex *layout_regex(const Layout *layout);

/* An instructor's pattern: "{name}_{id}_*_{file}", or a regular expression with named groups. */
GRegex *layout_compile(const char *pattern, GError **error);

/* Sets each field, to NULL if it is empty or absent. False if the name does not fit. */
bool layout_split(const GRegex *regex, const char *name, const char *fields[FIELD_COUNT]);

/* One field of a name in this layout; "" if it is empty or absent. */
const char *layout_field(const Layout *layout, const char *name, Field field);

/* Reads a time as a platform writes it for people: "2031-03-14-21-05-33", "Mar 14, 2031 905 PM",
 * "Freitag, 14. März 2031, 21:05". It is read in `zone`, unless it ends with an offset. NULL if it
 * is no time, or could be two, as 03/04/2031. */
GDateTime *written_time_read(const char *text, GTimeZone *zone);

/* The zone of "... 9:05:33 PM EDT". NULL if it names none, or one that several places use. */
GTimeZone *written_time_zone(const char *text);
