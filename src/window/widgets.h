/* The widgets of the .ui files, and short ways to make the others.
 *
 * In those files, an id is also the widget's name, for the style sheet, screen readers and the
 * tests. A button gets its tooltip from its action. They may use three classes of ours: a Column is
 * an upright GtkBox, and a Line and a Paragraph are as line_new and paragraph_new make them. */
#pragma once

#include "draw/pen.h"

#include <gtk/gtk.h>
#include <stdbool.h>

#define RESOURCES "/org/flockwork/Flockwork"

typedef GtkWidget *(*AttachFunc)(GtkWidget *button, const char *action);

/* Call it once, before the rest. `attach` is called for each button that has an action. */
void ui_load(AttachFunc attach);

/* The widget that has this id. */
GtkWidget *ui(const char *id);
void ui_show(const char *id, bool shown);

/* Leaves a label alone if it would not change, which saves a new layout of the window. */
void label_printf(GtkWidget *label, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Each that is given a widget returns it. */
GtkWidget *row_new(int spacing);
GtkWidget *column_new(int spacing);
GtkWidget *pack(GtkWidget *box, GtkWidget *child);
GtkWidget *pack_wide(GtkWidget *box, GtkWidget *child);
GtkWidget *styled(GtkWidget *widget, const char *style_class);
GtkWidget *named(GtkWidget *widget, const char *name);

void style_set(GtkWidget *widget, const char *style_class, bool on);

/* Gives it one of the styles "good", "caution" and "bad", or with "" none of them. */
void mood_set(GtkWidget *widget, const char *mood);

/* Left-aligned plain text that never makes its container wider: cut short, or wrapped. */
GtkWidget *line_new(const char *text);
GtkWidget *paragraph_new(const char *text);

/* Adds a page that scrolls up and down. The page is known by its widget's name. */
void stack_add(GtkWidget *stack, GtkWidget *page);

typedef void (*Sketch)(Pen *pen, double width, double height, void *data, int argument);

void sketch_in(GtkWidget *area, Sketch sketch, void *data, int argument);

/* A drawing of at least this size. */
GtkWidget *sketch_new(int width, int height, Sketch sketch, void *data, int argument);

void container_empty(GtkWidget *container);

void error_show(GtkWindow *parent, const char *what, const GError *error);
