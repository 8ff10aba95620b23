/* The Why pane: the selected agent's forces, how they add up to its turn, and what it sees. */
#include "session/explanation.h"
#include "window/actions.h"
#include "window/widgets.h"
#include "world/declared.h"

enum { SEEN_ROWS = 24, FORCE_ROWS = MAX_FORCES + FLOCKWORK_MAX_SHOWN + 3 };

typedef struct {
    Role role;
    GtkWidget *check, *cells[FORCE_CELLS];
} WhyRow;

typedef struct {
    View *view;
    LabelPlaces *places;
    GtkWidget *heading, *facts, *diagram, *outcome, *memory, *forces, *seen_heading, *seen_table;
    WhyRow rows[FORCE_ROWS];
    GtkWidget *seen[SEEN_CELLS]; /* a column each */
} Why;

static void sketch_diagram(Pen *pen, double width, double height, void *data,
                           G_GNUC_UNUSED int argument)
{
    const Why *why = data;
    explanation_draw(pen, why->view->stage, why->places, width, height);
}

static void sketch_swatch(Pen *pen, double width, double height, void *data, int row)
{
    const Why *why = data;
    draw_role_swatch(pen, why->rows[row].role, view_is_dark(why->view), width, height);
}

static void show_force_row(WhyRow *row, const ForceLine *line)
{
    if (row->role != line->role) {
        row->role = line->role;
        action_attach(row->check, role_action(line->role));
        gtk_widget_queue_draw(row->check);
    }
    for (int cell = 0; cell < FORCE_CELLS; cell++) {
        label_printf(row->cells[cell], "%s", line->cells[cell]);
    }
    style_set(row->cells[0], "strong", line->role == ROLE_SUM);
}

static void show_forces(Why *why, const GArray *lines)
{
    for (size_t i = 0; i < FORCE_ROWS; i++) {
        if (i < lines->len) {
            show_force_row(&why->rows[i], &g_array_index(lines, ForceLine, i));
        }
        gtk_widget_set_visible(why->rows[i].check, i < lines->len);
        for (int cell = 0; cell < FORCE_CELLS; cell++) {
            gtk_widget_set_visible(why->rows[i].cells[cell], i < lines->len);
        }
    }
}

static void show_seen(Why *why, const GArray *lines)
{
    gtk_widget_set_visible(why->seen_table, lines->len > 0);
    for (int cell = 0; cell < SEEN_CELLS; cell++) {
        g_autoptr(GString) column = g_string_new(NULL);
        for (guint i = 0; i < lines->len; i++) {
            g_string_append_printf(column, "%s%s", i > 0 ? "\n" : "",
                                   g_array_index(lines, SeenLine, i).cells[cell]);
        }
        label_printf(why->seen[cell], "%s", column->str);
    }
}

static void show_if_any(GtkWidget *label, const char *text)
{
    label_printf(label, "%s", text);
    gtk_widget_set_visible(label, *text != '\0');
}

static void update(void *data, G_GNUC_UNUSED Mask news)
{
    Why *why = data;
    if (why->view->page != PAGE_WHY || !why->view->shows_sidebar) {
        return;
    }
    g_auto(Explanation) explanation = explanation_make(why->view->session, SEEN_ROWS);
    show_if_any(why->heading, explanation.heading);
    show_if_any(why->facts, explanation.facts);
    show_if_any(why->outcome, explanation.outcome);
    show_if_any(why->memory, explanation.memory);
    show_if_any(why->seen_heading, explanation.seen_heading);
    show_forces(why, explanation.forces);
    show_seen(why, explanation.seen);
    gtk_widget_set_visible(why->diagram, explanation.has_arrows);
    gtk_widget_queue_draw(why->diagram);
}

static GtkWidget *add_cell(GtkWidget *grid, int column, int row, const char *text, int characters)
{
    GtkWidget *label = styled(line_new(text), "figures");
    bool is_number = characters > 0;
    gtk_label_set_xalign(GTK_LABEL(label), is_number ? 1 : 0);
    gtk_label_set_justify(GTK_LABEL(label), is_number ? GTK_JUSTIFY_RIGHT : GTK_JUSTIFY_LEFT);
    gtk_label_set_width_chars(GTK_LABEL(label), is_number ? characters : 8);
    gtk_widget_set_hexpand(label, !is_number);
    gtk_grid_attach(GTK_GRID(grid), label, column, row, 1, 1);
    return label;
}

static GtkWidget *table_new(const char *const *titles, const int *widths, int count, int first)
{
    GtkWidget *grid = styled(gtk_grid_new(), "small");
    gtk_grid_set_column_spacing(GTK_GRID(grid), 5);
    gtk_grid_set_row_spacing(GTK_GRID(grid), 1);
    for (int i = 0; i < count; i++) {
        styled(add_cell(grid, first + i, 0, titles[i], widths[i]), "dim-label");
    }
    return grid;
}

static GtkWidget *forces_new(Why *why)
{
    static const char *const titles[FORCE_CELLS] = {"force", "weight", "angle", "in range"};
    static const int widths[FORCE_CELLS] = {0, 6, 10, 7};
    GtkWidget *grid = table_new(titles, widths, FORCE_CELLS, 1);
    gtk_widget_set_tooltip_text(gtk_grid_get_child_at(GTK_GRID(grid), FORCE_CELLS, 0),
                                "How many others are in range of this force");
    for (int i = 0; i < FORCE_ROWS; i++) {
        WhyRow *row = &why->rows[i];
        row->role = ROLE_COUNT;
        row->check = gtk_check_button_new();
        GtkWidget *swatch = sketch_new(32, 14, sketch_swatch, why, i);
        gtk_widget_set_valign(swatch, GTK_ALIGN_CENTER);
        gtk_container_add(GTK_CONTAINER(row->check), swatch);
        gtk_grid_attach(GTK_GRID(grid), row->check, 0, i + 1, 1, 1);
        for (int cell = 0; cell < FORCE_CELLS; cell++) {
            row->cells[cell] = add_cell(grid, cell + 1, i + 1, "", widths[cell]);
        }
    }
    return named(grid, "forces");
}

static GtkWidget *seen_new(Why *why)
{
    static const char *const titles[SEEN_CELLS] = {"what", "distance", "angle", "in range of"};
    static const int widths[SEEN_CELLS] = {0, 8, 11, 0};
    GtkWidget *grid = table_new(titles, widths, SEEN_CELLS, 0);
    for (int cell = 0; cell < SEEN_CELLS; cell++) {
        why->seen[cell] = add_cell(grid, cell, 1, "", widths[cell]);
        gtk_label_set_yalign(GTK_LABEL(why->seen[cell]), 0);
    }
    gtk_widget_set_margin_start(why->seen[SEEN_CELLS - 1], 6);
    gtk_widget_set_margin_start(gtk_grid_get_child_at(GTK_GRID(grid), SEEN_CELLS - 1, 0), 6);
    return named(grid, "percepts");
}

static void why_free(gpointer data)
{
    label_places_free(((Why *)data)->places);
    g_free(data);
}

GtkWidget *why_new(View *view)
{
    Why *why = g_new0(Why, 1);
    why->places = label_places_new();
    why->view = view;
    GtkWidget *page = column_new(6);
    GtkWidget *top = pack(page, row_new(4));
    GtkWidget *names = pack_wide(top, column_new(0));
    why->heading = pack(names, named(styled(line_new(""), "heading"), "subject"));
    why->facts = pack(names, named(styled(styled(line_new(""), "dim-label"), "small"), "facts"));
    GtkWidget *follow = pack(top, action_toggle("follow", icon_new("find-location")));
    gtk_widget_set_valign(follow, GTK_ALIGN_CENTER);

    why->diagram = pack(page, styled(column_new(0), "card"));
    pack(why->diagram, sketch_new(200, 150, sketch_diagram, why, 0));
    gtk_widget_set_tooltip_text(why->diagram, "The forces laid tip to tail. Ahead is up.");
    why->forces = pack(page, forces_new(why));
    why->outcome = pack(page, named(paragraph_new(""), "outcome"));
    gtk_widget_set_size_request(why->outcome, -1, 36); /* two lines, so that nothing below jumps */
    gtk_label_set_yalign(GTK_LABEL(why->outcome), 0);
    why->memory = pack(page, named(styled(paragraph_new(""), "small"), "memory"));
    pack(page, action_button("trace-next", gtk_label_new("Trace this decision")));
    why->seen_heading = pack(page, styled(line_new(""), "section"));
    why->seen_table = pack(page, seen_new(why));
    view_listen(view, MASK_ALL, update, why, why_free);
    return page;
}
