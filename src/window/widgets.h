/* Short ways to make the widgets that every part uses. Each returns the widget. */
#pragma once

#include "draw/pen.h"

#include <gtk/gtk.h>
#include <stdbool.h>

GtkWidget *row_new(int spacing);
GtkWidget *column_new(int spacing);
GtkWidget *pack(GtkWidget *box, GtkWidget *child);
GtkWidget *pack_wide(GtkWidget *box, GtkWidget *child);

GtkWidget *styled(GtkWidget *widget, const char *style_class);
void style_set(GtkWidget *widget, const char *style_class, bool on);

/* For the style sheet, screen readers and the tests. */
GtkWidget *named(GtkWidget *widget, const char *name);

/* Left-aligned plain text that never makes its container wider: cut short, or wrapped. */
GtkWidget *line_new(const char *text);
GtkWidget *paragraph_new(const char *text);

/* Leaves a label alone if it would not change, which saves a new layout of the window. */
void label_printf(GtkWidget *label, const char *format, ...) G_GNUC_PRINTF(2, 3);

GtkWidget *icon_new(const char *name);

/* Scrolls up and down only. */
GtkWidget *scroller_new(GtkWidget *child);

typedef void (*Sketch)(Pen *pen, double width, double height, void *data, int argument);

/* A drawing of at least this size. */
GtkWidget *sketch_new(int width, int height, Sketch sketch, void *data, int argument);

void container_empty(GtkWidget *container);

void error_show(GtkWindow *parent, const char *what, const GError *error);
