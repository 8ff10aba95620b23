#include "grader/course/pages/table.h"

#include "sheet/sheet.h"

Table table_start(Data *page)
{
    return (Table){page, NULL, g_string_new(NULL), g_string_new(NULL), 0};
}

Data *table_add_row(Table *table, const char *element)
{
    g_string_append_c(table->cells, '\n');
    table->row_count++;
    return table->row = data_add(table->page, element);
}

static Data *add_cell(Table *table, const char *heading, const char *text, bool is_shown)
{
    if (table->row_count == 1) {
        csv_add_text(table->headings, heading);
    }
    Data *cell = is_shown ? data_add_text(table->row, "cell", text) : NULL;
    if (cell != NULL) {
        data_set(cell, "heading", heading);
    }
    return cell;
}

Data *table_text(Table *table, const char *heading, const char *text, bool is_shown)
{
    text = text != NULL ? text : "";
    csv_add_text(table->cells, text);
    data_set(table->row, heading, *text != '\0' ? text : NULL);
    return add_cell(table, heading, text, is_shown);
}

Data *table_number(Table *table, const char *heading, const char *digits, bool is_shown)
{
    csv_add_number(table->cells, digits);
    Data *cell = add_cell(table, heading, digits, is_shown);
    if (cell != NULL) {
        data_set_flag(cell, "number", true);
    } else if (*digits != '\0') {
        data_set(table->row, heading, digits);
    }
    return cell;
}

char *table_finish(Table *table)
{
    g_string_append_printf(table->headings, "%s\n", table->cells->str);
    g_string_free(table->cells, TRUE);
    return g_string_free(table->headings, FALSE);
}
