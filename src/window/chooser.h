/* File choosers. */
#pragma once

#include "window/view.h"

/* `endings` is as in "png svg", or NULL for a folder. It starts in the world's folder, unless the
 * world is one of ours. */
GtkFileChooser *chooser_new(const View *view, const char *title, const char *accept,
                            GtkFileChooserAction action, const char *endings);

/* Suggests the world's name with another ending. */
void chooser_suggest(GtkFileChooser *chooser, const View *view, const char *suffix);

/* The path, or NULL if the user cancelled. Leaves the dialog hidden. Free with g_free. */
char *chooser_ask(GtkFileChooser *chooser);

/* The same, and destroys the dialog. */
char *chooser_run(GtkFileChooser *chooser);
