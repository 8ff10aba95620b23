/* Where a side's brains come from. native/script.c compiles a file in the background whenever it is
 * saved, and the page is handed each build by its compiler. */
#pragma once

#include "session/job.h"

typedef struct {
    char *name;                      /* as --brain takes it; NULL before script_open */
    Brain *brain;                    /* the last build that worked, or NULL */
    char *problem;                   /* why the last build did not, or NULL */
    struct _GCancellable *compiling; /* NULL when it is not */

    bool for_debugger;
    gint64 began; /* the last build, by g_get_real_time */
    struct FileWatch *watch;
    void (*changed)(void *data);
    void *data;
} Script;

Script *script_new(bool for_debugger, void (*changed)(void *data), void *data);
void script_free(Script *script);

/* Drops the present brain, unless it has this name. Does not call `changed` itself. */
void script_open(Script *script, const char *name);

/* Drops the present brain, and says why there will be none. */
void script_refuse(Script *script, const char *name, const char *problem);

/* The name without its folder, fit to show. Free with g_free. */
char *script_label(const Script *script);
