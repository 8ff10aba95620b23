/* A command line as people type it, put into the form that GOption reads rightly. */
#include "cli/command.h"

#include "base/number.h"
#include "text/text.h"

#include <math.h>
#include <string.h>

/* One word, taken apart. */
typedef struct {
    const GOptionEntry *entry; /* NULL if it is not a known option */
    const char *value;         /* from --steps=5 or -n5, or NULL */
} Option;

/* A word processor makes a dash of two hyphens. */
static const char *after_dashes(const char *word)
{
    if (g_utf8_validate(word, -1, NULL) && *word != '-' && text_is_dash(g_utf8_get_char(word))) {
        word = g_utf8_next_char(word);
    }
    return word + strspn(word, "-");
}

static bool is_number(const GOptionEntry *entry)
{
    return entry->arg == G_OPTION_ARG_INT || entry->arg == G_OPTION_ARG_DOUBLE;
}

static Option find_option(const char *word, const GOptionEntry *entries)
{
    const char *name = after_dashes(word);
    size_t length = strcspn(name, "=");
    const char *value = name[length] == '=' ? name + length + 1 : NULL;
    for (const GOptionEntry *entry = entries;
         name != word && length > 0 && entry->long_name != NULL; entry++) {
        bool is_short = *name == entry->short_name && !g_str_has_prefix(word, "--");
        if ((is_short && length == 1) ||
            (strlen(entry->long_name) == length && strncmp(entry->long_name, name, length) == 0)) {
            return (Option){entry, value};
        }
        if (is_short && is_number(entry) && g_ascii_isdigit(name[1])) {
            return (Option){entry, name + 1};
        }
    }
    return (Option){0};
}

static bool refuse_unknown(const char *word, const GOptionEntry *entries, GError **error)
{
    g_autoptr(GArray) names = g_array_new(true, false, sizeof(char *));
    for (; entries->long_name != NULL; entries++) {
        g_array_append_val(names, entries->long_name);
    }
    g_autofree char *name = g_strndup(after_dashes(word), strcspn(after_dashes(word), "="));
    const char *nearest = text_nearest(name, (const char *const *)names->data);
    return nearest != NULL ? fail_as(error, ERROR_USAGE,
                                     "there is no option %s; did you mean --%s?", word, nearest)
                           : fail_as(error, ERROR_USAGE, "there is no option %s", word);
}

/* GOption would read 010 as eight. */
static char *plain_number(const GOptionEntry *entry, const char *text, GError **error)
{
    double value = 0;
    g_autoptr(GError) cause = NULL;
    if (!text_number(text, &value, &cause)) {
        if (entry->arg == G_OPTION_ARG_DOUBLE) {
            return g_strdup(text); /* GOption refuses it, or for "inf" the command's own range */
        }
        fail_as(error, ERROR_USAGE, "--%s: %s", entry->long_name, cause->message);
        return NULL;
    }
    if (entry->arg == G_OPTION_ARG_INT && (value != floor(value) || fabs(value) > G_MAXINT)) {
        fail_as(error, ERROR_USAGE, "--%s: \"%s\" is %s", entry->long_name, text,
                value != floor(value) ? "not a whole number" : "too large");
        return NULL;
    }
    NumberText number = number_text(value);
    return g_strdup(number.text);
}

/* Adds --name or --name=value, and moves past a value that is a word of its own. */
static bool add_option(GStrvBuilder *tidy, Option option, char ***word, const GOptionEntry *entries,
                       GError **error)
{
    const char *name = option.entry->long_name;
    if (option.entry->arg == G_OPTION_ARG_NONE) {
        g_autofree char *flag = g_strconcat("--", name, NULL);
        g_strv_builder_add(tidy, flag);
        return option.value == NULL || fail_as(error, ERROR_USAGE, "%s takes no value", flag);
    }
    if (option.value == NULL) {
        option.value = *++*word;
        if (option.value == NULL || find_option(option.value, entries).entry != NULL) {
            return fail_as(error, ERROR_USAGE, "--%s needs a value, as in --%s %s", name, name,
                           option.entry->arg_description);
        }
    }
    g_autofree char *value = is_number(option.entry)
                                 ? plain_number(option.entry, option.value, error)
                                 : g_strdup(option.value);
    g_autofree char *whole = g_strconcat("--", name, "=", value, NULL);
    g_strv_builder_add(tidy, whole);
    return value != NULL;
}

GStrv words_tidy(char **words, const GOptionEntry *entries, GError **error)
{
    g_autoptr(GStrvBuilder) tidy = g_strv_builder_new();
    g_strv_builder_add(tidy, *words++);
    for (; *words != NULL && strcmp(*words, "--") != 0; words++) {
        Option option = find_option(*words, entries);
        if (option.entry != NULL) {
            if (!add_option(tidy, option, &words, entries, error)) {
                return NULL;
            }
        } else if (**words == '-' && (*words)[1] != '\0') {
            refuse_unknown(*words, entries, error);
            return NULL;
        } else {
            g_strv_builder_add(tidy, *words);
        }
    }
    g_strv_builder_addv(tidy, (const char **)words);
    return g_strv_builder_end(tidy);
}
