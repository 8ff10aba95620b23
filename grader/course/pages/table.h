/* A table that is written once, and gives both a CSV file and the data of a page. Each cell is
 * added with its heading, so the two cannot fall out of step. Every row must have the same columns.
 */
#pragma once

#include "template/data.h"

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

/* Ends the table, and gives the CSV. Free with g_free. */
char *table_finish(Table *table);
