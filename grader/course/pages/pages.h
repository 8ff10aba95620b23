/* What `class` writes for people to read, in the order in which it writes it. */
#pragma once

#include "grader/course/roster/roster.h"
#include "grader/course/store/folder.h"
#include "grader/rubric/policy.h"
#include "template/data.h"

/* handback.c: what each student gets back, and the copy of what they handed in. */

/* feedback/SLUG.html and sources/. */
bool handback_write(Folder *folder, const Roster *roster, const Rubric *rubric, GError **error);

/* A copy of their record, without its figures, and with the marks, the penalty and the comment
 * applied. All that they are given is a view of it. */
Grade *handback_grade(const Roster *roster, const Student *student, const Rubric *rubric);

/* That as a page, with its figures. Free with g_free. */
char *handback_page(const Roster *roster, const Student *student, const Rubric *rubric,
                    const char *title, GError **error);

/* bulk.c: feedback for the whole class, in the form that the download's platform takes at once. */

/* Writes nothing for a platform that has no such form. Whoever it cannot reach is in a warning. */
bool bulk_write(Folder *folder, Roster *roster, const Rubric *rubric, GError **error);

/* A student's whole report, for a worksheet's cell. Free with g_free. */
char *bulk_comment(const Roster *roster, const Student *student, const Rubric *rubric);

/* A sentence on how to upload it; NULL if there is no such form. Free with g_free. */
char *bulk_advice(const Roster *roster, const char *folder);

/* stories.c: the students' worlds, for showing to the class. */

/* gallery/, playlist/NUMBER/ and shortlist/NUMBER/. It sets each film's number. A team's work is in
 * a playlist once. */
bool stories_write(Folder *folder, Roster *roster, bool anonymous, GError **error);

/* Where a student's film is below the folder. Free with g_free. */
char *stories_picture_path(const Student *student, guint film);

/* Those who handed in together, and alone each other student with work or marks: GPtrArrays of
 * Student, in the roster's order. */
GPtrArray *stories_authors(const Roster *roster);

/* "Ann Example", or "Ann Example and Bo Sample". Free with g_free. */
char *stories_name_authors(const GPtrArray *authors);

/* marking.c: marking.html has each hand-in that a person should mark, with its films and boxes for
 * the marks. */

#define MARKING_PAGE "marking.html"

/* After stories_write. Each marker also gets marking/NAME.html, which holds their share and its
 * films, and so can be sent to them. */
bool marking_write(Folder *folder, const Roster *roster, const Rubric *rubric, const Policy *policy,
                   GKeyFile *history, GError **error);

/* Where that is below the folder. Free with g_free. */
char *marking_page_of(const Policy *policy, guint marker);

/* How many students have a part that is unmarked; of one marker's share, unless that is NULL. */
size_t marking_count_unmarked(const Roster *roster, const char *marker);

/* columns.c: the columns of the class's report, which is both grades.csv and the table in
 * index.html. */

/* Adds a <student> to a page's data for each row. */
void columns_describe(Data *page, const Roster *roster, const Rubric *rubric, bool has_penalty);

/* The text of grades.csv. Free with g_free. */
char *columns_csv(const Roster *roster, const Rubric *rubric);

/* pairs.c: shows whose code and worlds are alike. */

/* Writes similar.csv and a page for each pair of programs, and adds the pairs to index.html's data.
 */
bool pairs_write(Folder *folder, const Roster *roster, Data *index_page, GError **error);

/* index.c: index.html. */

/* After stories_write. */
bool index_write(Folder *folder, const Roster *roster, const Rubric *rubric, const Policy *policy,
                 GError **error);

/* A class in a few numbers. */
typedef struct {
    size_t count; /* of the students who have a total */
    double mean, median;
    size_t statuses[STATUS_COUNT];
    size_t late, penalised;
} Summary;

Summary summary_of(const Roster *roster);
