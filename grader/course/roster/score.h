/* A student's total: the grader's points, what a person decided, and what lateness costs. */
#pragma once

#include "grader/course/store/store.h"

typedef struct Student Student; /* roster.h */
typedef struct Roster Roster;

/* The numbers that a person can give: one for each part, and then these. */
enum { MARK_BONUS = MAX_PARTS, MARK_TOTAL, MARK_DAYS_LATE, MARK_COUNT };

/* NULL for a part that the assignment does not have. */
const char *mark_name(const Assignment *assignment, size_t mark);

/* What a person decided. A number that was not given is NAN. */
typedef struct {
    double numbers[MARK_COUNT];
    bool is_stale[MARK_COUNT]; /* it was given before the work last changed */
    bool is_shortlisted;
    char *comment;
    size_t row; /* theirs in the table of marks; 0 if they have none */
} Marks;

typedef struct {
    GDateTime *due; /* their own; NULL with no due time, or no work */
    bool is_extended;
    bool is_unknown;   /* it may cost points, but nothing says how late it is */
    bool is_unchecked; /* nothing in the download says whether anyone is late */
    int days;          /* that had begun since `due` */
    int grace_used;
    double percent, points; /* that it costs */
} Lateness;

void score_init(Student *student);
void score_clear(Student *student);

/* With the marks by hand. Each is NAN where there is no grade to give, or none yet. */
double student_part_points(const Student *student, size_t part);
double student_earned(const Roster *roster, const Student *student); /* before any late penalty */
double student_total(const Roster *roster, const Student *student);

/* 0 for a total that was set by hand. */
double student_penalty(const Student *student);

/* Whether their total waits for someone to say how late the work is. */
bool student_lacks_penalty(const Student *student);

/* Whether more was taken off by hand than there was, so that the total stopped at 0. */
bool student_is_floored(const Student *student);

/* Any that gives points. */
bool student_has_marks(const Student *student);

/* Whether a person should mark this part, and has not. */
bool student_is_unmarked(const Student *student, size_t part);

/* The names of such parts, and of the marks that are older than the work: "story and total". Each
 * is NULL if there are none. Free with g_free. */
char *student_unmarked(const Student *student);
char *student_stale_marks(const Student *student);

/* Whether they belong under "To look at". */
bool student_needs_look(const Student *student);

/* What an instructor should know of their work, on one line. Free with g_free. */
char *student_notes(const Student *student);

/* To two decimals at most; "" for NAN. */
typedef struct {
    char text[32];
} PointsText;
PointsText points_text(double points);
