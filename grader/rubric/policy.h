/* The lines of a rubric that are about a term and not about one submission: when work is due, what
 * lateness costs, and who marks. Only `class` applies them. A bundle has policy_describe's words,
 * which name nobody. */
#pragma once

#include "grader/rubric/rubric.h"

typedef struct {
    double amount; /* 0 if lateness costs nothing */
    double most;   /* INFINITY if there is no cap */
    bool is_percent;
    int hours; /* it is charged for each such period that has begun; 0 for once */
} Penalty;

typedef enum { GRANT_EXTENSION, GRANT_GRACE, GRANT_MARKER } GrantKind;

/* A line about one student, team or section. */
typedef struct {
    GrantKind kind;
    char *who;
    int line;
    GDateTime *due; /* of an extension */
    int grace_days;
    const char *marker;
} Grant;

typedef struct {
    const char *file; /* the rubric's name; so the rubric must outlive it */
    GDateTime *due;   /* the last second that is on time, in its zone; or NULL */
    Penalty penalty;
    int grace_days;
    int limit_hours;    /* work that is later than this earns nothing; 0 for no limit */
    GPtrArray *markers; /* their names */
    GArray *grants;     /* Grant */
} Policy;

/* `due` is the text of --due, or NULL. Errors read "file:line: message". */
Policy *policy_read(const Rubric *rubric, const char *due, GError **error);
void policy_free(Policy *policy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Policy, policy_free)

bool policy_costs_points(const Policy *policy);

/* As it was understood, in a sentence or two; NULL with no due time. Free with g_free. */
char *policy_describe(const Policy *policy);

/* Whole days go by the zone's calendar, so that a deadline keeps its hour when clocks change. */
GDateTime *time_add_hours(GDateTime *time, int hours);

/* "2031-03-14 23:59 EDT"; "" for NULL. Free with g_free. */
char *time_text(GDateTime *time);
