/* A command line as people type it, put into the form that GOption reads rightly. */
#pragma once

#include <glib.h>

/* `words` start with the command's name. `entries` holds a GOptionEntry pointer for each of its
 * options. Free with g_strfreev. */
GStrv words_tidy(char **words, const GPtrArray *entries, GError **error);
