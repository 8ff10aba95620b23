/* Changes that are made to a student's text on its way to the compiler. Each keeps every line where
 * it was. They go by the words of the text, without expanding macros, so odd code can be misread.
 * The result then does not compile, and is not used. */
#pragma once

#include "base/c_tokens.h"
#include "runner/source.h"

/* Our header that comes before all else, and our folder that is searched before the system's. */
#define PRELUDE ".prelude.h"
#define LIBRARY_FOLDER ".library"

/* Appends the text from `*from` up to `to`, and moves `*from` there. */
static inline void copy_up_to(GString *copy, const char **from, const char *to)
{
    g_string_append_len(copy, *from, to - *from);
    *from = to;
}

/* In both, ^ is the start of any line. The replacement may name groups, as in \1. */
bool has_match(const char *text, const char *pattern);
char *replace_matches(const char *text, const char *pattern, const char *with);

/* ---- declared.c: the names that a file gives a meaning to, outside its functions ------------- */

typedef enum {
    NAME_PROMISED = 1 << 0, /* by a prototype, or with extern */
    NAME_DEFINED = 1 << 1,
    NAME_CERTAIN = 1 << 2, /* it is defined outside any #if */
    NAME_SHARED = 1 << 3,  /* it is defined so that other files can use it */
    NAME_MACRO = 1 << 4,
    NAME_QUOTING = 1 << 5, /* a macro that turns its argument into a string */
} NameUse;

/* From each name in the first `count` of the files to its NameUse bits. */
GHashTable *names_declared(const Source *source, size_t count);
GHashTable *names_declared_in(const char *text);
NameUse names_use(GHashTable *names, const CToken *name);

/* A student's copy of flocker.h, with everything that our header declares blanked out, so that our
 * types and helpers win. NULL if they added nothing. Free with g_free. */
char *own_header_additions(const char *theirs, const char *ours);

/* ---- mend.c: C that one compiler takes and another does not ---------------------------------- */

/* Rewrites what these errors point at into C that every compiler takes. The first `own` of the
 * files are the student's. False if it finds nothing more to try. */
bool mend(Source *files, size_t own, const char *errors);

/* ---- unset.c: local variables that are declared with no value -------------------------------- */

/* The text with each of them set to zero; NULL if it has none. */
char *unset_zeroed(const char *text);

/* No gcc warns of a sum that starts unset, which is the usual case. This adds a line in the
 * compiler's style for each, unless `warnings` has the compiler's own. */
void unset_warn(GString *warnings, const char *file, const char *text);
