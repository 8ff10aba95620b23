/* What a file's name says about it. */
#pragma once

#include "grader/assignment/assignment.h"

typedef enum {
    NAME_OTHER, /* pictures, films, programs: never taken for text */
    NAME_C,
    NAME_HEADER,
    NAME_XML,
    NAME_TEXT, /* .txt, .docx, .html or no ending: could be anything */
    NAME_SOURCE,
    NAME_ARCHIVE,
} NameType;

typedef struct {
    NameType type;
    char *stem;   /* "Flocker (2).c.txt" has the stem "flocker" */
    guint64 copy; /* ...and is copy 2; 0 for an original */
} Name;

Name names_parse(const char *path);
void names_clear(Name *name);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Name, names_clear)

/* Whether its stem is "flocker", or the name of a world that the assignment asks for. */
bool names_is_asked_for(const Assignment *assignment, const Name *name);

/* A relative path in composed UTF-8 with forward slashes, and no "." or ".." in it. Bytes that are
 * not UTF-8 are read in `encoding`. */
char *names_tidy(const char *raw, const char *encoding);

/* One line, with nothing in it that a terminal would obey. */
char *names_shown(const char *text);

/* The part after the last slash. */
const char *names_base(const char *path);
bool names_share_folder(const char *a, const char *b);

/* Whether the path is, or lies in, something that a tool left behind: __MACOSX, .git, ._x. */
bool names_is_litter(const char *path);
