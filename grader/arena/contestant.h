/* The code that steers one side: compiled once, and run in a new process for every game. */
#pragma once

#include "runner/runner.h"

/* Why a side gave up a match. The words hold nothing that a student wrote. */
typedef enum {
    FORFEIT_NONE,
    FORFEIT_UNREADABLE,
    FORFEIT_NO_CODE,
    FORFEIT_COMPILE,
    FORFEIT_CRASH,
    FORFEIT_LIMIT,
    FORFEIT_NOT_FINITE,
    FORFEIT_COUNT,
} Forfeit;

/* Follows a subject: "crashed". */
const char *forfeit_words(Forfeit forfeit);

typedef struct Contestant {
    char *path;    /* its C file */
    Forfeit unfit; /* why it can play no match at all, as far as is known */
    char *refusal; /* the compiler's words, if that is why */

    /* A match calls this first, unless it is NULL. */
    bool (*compile)(struct Contestant *contestant, GError **error);

    /* Once it is compiled. */
    RunnerMaker *maker;
    const char *text; /* or NULL, for the maker's own flocker.c */
} Contestant;

/* It takes the path. With none, `unfit` says why. */
Contestant *contestant_new(char *path, Forfeit unfit);
void contestant_free(Contestant *contestant);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contestant, contestant_free)

/* Does nothing the second time. Code that does not compile is no error: it sets `unfit`. */
bool contestant_compile(Contestant *contestant, GError **error);

/* ---- The staff flocks, weakest first -------------------------------------------------------- */

enum { STAFF_COUNT = 3 };
extern const char *const staff_names[STAFF_COUNT];
extern const char *const staff_paths[STAFF_COUNT]; /* for paths_data */

Contestant *contestant_of_staff(int index);
