/* The Why pane: the selected agent's forces, how they add up to its turn, and what it sees. */
#include "session/explanation.h"
#include "window/view.h"
#include "world/declared.h"

enum { SEEN_ROWS = 24, FORCE_ROWS = MAX_FORCES + FLOCKWORK_MAX_SHOWN + 3 };

typedef struct {
    Role role;
    GtkWidget *check, *cells[FORCE_CELLS];
} WhyRow;

typedef struct {
    View *view;
    LabelPlaces *places;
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
    draw_role_swatch(pen, why->rows[row].role, why->view->stage->options.dark, width, height);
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
    ui_show("percepts", lines->len > 0);
    for (int cell = 0; cell < SEEN_CELLS; cell++) {
        g_autoptr(GString) column = g_string_new(NULL);
        for (guint i = 0; i < lines->len; i++) {
            g_string_append_printf(column, "%s%s", i > 0 ? "\n" : "",
                                   g_array_index(lines, SeenLine, i).cells[cell]);
        }
        label_printf(why->seen[cell], "%s", column->str);
    }
}

static void show_if_any(const char *label, const char *text)
{
    label_printf(ui(label), "%s", text);
    ui_show(label, *text != '\0');
}

static void update(void *data, G_GNUC_UNUSED Mask news)
{
    Why *why = data;
    if (why->view->page != PAGE_WHY || !why->view->shows_sidebar) {
        return;
    }
    g_auto(Explanation) explanation = explanation_make(why->view->session, SEEN_ROWS);
    show_if_any("subject", explanation.heading);
    show_if_any("facts", explanation.facts);
    show_if_any("outcome", explanation.outcome);
    show_if_any("memory", explanation.memory);
    show_if_any("percepts heading", explanation.seen_heading);
    show_forces(why, explanation.forces);
    show_seen(why, explanation.seen);
    ui_show("diagram card", explanation.has_arrows);
    gtk_widget_queue_draw(ui("diagram"));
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

static void build_forces(Why *why)
{
    static const char *const titles[FORCE_CELLS] = {"force", "weight", "angle", "in range"};
    static const int widths[FORCE_CELLS] = {0, 6, 10, 7};
    GtkWidget *grid = ui("forces");
    GtkWidget *title = NULL;
    for (int cell = 0; cell < FORCE_CELLS; cell++) {
        title = styled(add_cell(grid, cell + 1, 0, titles[cell], widths[cell]), "dim-label");
    }
    gtk_widget_set_tooltip_text(title, "How many others are in range of this force");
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
}

static void build_seen(Why *why)
{
    static const char *const titles[SEEN_CELLS] = {"what", "distance", "angle", "in range of"};
    static const int widths[SEEN_CELLS] = {0, 8, 11, 0};
    GtkWidget *title = NULL;
    for (int cell = 0; cell < SEEN_CELLS; cell++) {
        title = styled(add_cell(ui("percepts"), cell, 0, titles[cell], widths[cell]), "dim-label");
        why->seen[cell] = add_cell(ui("percepts"), cell, 1, "", widths[cell]);
        gtk_label_set_yalign(GTK_LABEL(why->seen[cell]), 0);
    }
    gtk_widget_set_margin_start(title, 6);
    gtk_widget_set_margin_start(why->seen[SEEN_CELLS - 1], 6);
}

static void why_free(gpointer data)
{
    label_places_free(((Why *)data)->places);
    g_free(data);
}

void why_set_up(View *view)
{
    Why *why = g_new0(Why, 1);
    why->places = label_places_new();
    why->view = view;
    sketch_in(ui("diagram"), sketch_diagram, why, 0);
    build_forces(why);
    build_seen(why);
    view_listen(view, MASK_ALL, update, why, why_free);
}
