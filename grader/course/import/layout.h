/* How each platform names the files of its download. */
#pragma once

#include <glib.h>
#include <stdbool.h>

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

/* "canvas, moodle, ...". Free with g_free. */
char *layout_keys(void);

/* It is kept for good. */
GRegex *layout_regex(const Layout *layout);

/* An instructor's pattern: "{name}_{id}_*_{file}", or a regular expression with named groups. */
GRegex *layout_compile(const char *pattern, GError **error);

/* NULL for a field that is empty or absent. Free each with g_free. False if it does not fit. */
bool layout_split(const GRegex *regex, const char *name, char *fields[FIELD_COUNT]);

/* One of those. Free with g_free. */
char *layout_field(const GRegex *regex, const char *name, Field field);
