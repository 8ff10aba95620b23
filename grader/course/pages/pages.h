/* What `class` writes for people to read, in the order in which it writes it. */
#pragma once

#include "grader/course/term/term.h"
#include "template/data.h"

/* page.c: what the pages share. course.xsl has the markup for it. */

/* The root of a page's data. `up` leads from the page to the results folder: "" or "../". */
Data *page_new(const Assignment *assignment, const char *up);

/* Fills a template below grader/course, and writes the page to a path below the folder. */
bool page_write(Folder *folder, const char *path, const char *template, Data *page, GError **error);

/* Tells a node who the student is, what they handed in, and what the grader found. Returns it. */
Data *page_describe_student(Data *node, const Student *student);

/* Adds one of the films of a student's result. */
Data *page_add_film(Data *parent, const Student *student, guint index);

/* A table that is written once, and gives both a CSV file and the data of a page. Each cell is
 * added with its heading, so the two cannot fall out of step. Every row must have the same columns.
 */
typedef struct {
    Data *page; /* gets an element for each row */
    Data *row;
    GString *headings, *cells;
    guint row_count;
} Table;

Table table_start(Data *page);
Data *table_add_row(Table *table, const char *element);

/* NULL text is an empty cell. A cell that `is_shown` becomes a <cell> in the row's element, and is
 * returned, so that a template can show a column without knowing its name. Any other cell, and any
 * text, is an attribute of the row, unless it is empty. */
Data *table_text(Table *table, const char *heading, const char *text, bool is_shown);
Data *table_number(Table *table, const char *heading, const char *digits, bool is_shown);

/* Ends the table, and gives the CSV. */
GBytes *table_finish(Table *table);

/* handback.c: what each student gets back, and the copy of what they handed in. */

/* feedback/SLUG.html and sources/. */
bool handback_write(const Term *term, GError **error);

/* A copy of their record, without its figures, and with the marks, the penalty and the comment
 * applied. All that they are given is a view of it. */
Grade *handback_grade(const Term *term, const Student *student);

/* That as a page, with its figures. Call it after handback_write. */
GBytes *handback_page(const Term *term, const Student *student, const char *title, GError **error);

/* bulk.c: feedback for the whole class, in the form that the download's platform takes at once. */

/* Writes nothing for a platform that has no such form. Whoever it cannot reach is in a warning. */
bool bulk_write(const Term *term, GError **error);

/* A student's whole report, for a worksheet's cell. It is a GradebookComment, for a Term. */
char *bulk_comment(const void *term, const Student *student);

/* Says in the terminal how to upload it, if there is such a form. */
void bulk_print_advice(const Term *term);

/* stories.c: the students' worlds, for showing to the class. */

/* gallery/, playlist/NUMBER/ and shortlist/NUMBER/. It sets each film's number. A team's work is in
 * a playlist once. */
bool stories_write(const Term *term, bool anonymous, GError **error);

/* Where a student's film is below the folder. */
const char *stories_picture_path(const Student *student, guint film);

/* A film's bytes in base 64; NULL if they cannot be read. Free with g_free. */
char *stories_encode(const Grade *grade, const KeptFilm *film);

/* Those who handed in together, and alone each other student with work or marks: GPtrArrays of
 * Student, in the roster's order. */
GPtrArray *stories_authors(const Roster *roster);

/* "Ann Example", or "Ann Example and Bo Sample". */
const char *stories_name_authors(const GPtrArray *authors);

/* marking.c: each hand-in that a person should mark, with its films and boxes for the marks. */

#define MARKING_PAGE "marking.html"

/* After stories_write. Each marker also gets marking/NAME.html, which holds their share and its
 * films, and so can be sent to them. */
bool marking_write(const Term *term, GError **error);

/* Where that is below the folder. */
const char *marking_page_of(const Policy *policy, guint marker);

/* columns.c: the class's report, which is both grades.csv and the table in index.html. */

/* Writes grades.csv, and adds a <student> for each row to the data of index.html. */
bool columns_write(const Term *term, Data *index_page, GError **error);

/* similar.c: whose code and worlds are alike, for a person to look at. It never costs points. */

/* Writes similar.csv and a page for each pair of programs, and adds the pairs to index.html. */
bool similar_write(const Term *term, Data *index_page, GError **error);

/* index.c: index.html. */

/* After all of the above, since it shows their warnings. */
bool index_write(const Term *term, Data *page, GError **error);

/* A class in a few numbers. */
typedef struct {
    size_t count; /* of the students who have a total */
    double mean, median;
    size_t statuses[STATUS_COUNT];
    size_t late, penalised;
} Summary;

Summary summary_of(const Roster *roster);
