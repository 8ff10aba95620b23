#include "sweep/design.h"

#include "base/error.h"
#include "sweep/columns.h"
#include "text/text.h"

#include <string.h>

static void varied_clear(gpointer data)
{
    Varied *varied = data;
    g_free(varied->name);
    g_strfreev(varied->values);
}

static bool parse_range(const char *vary, const char *text, double range[3], GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, ":", 0);
    if (g_strv_length(parts) != 3) {
        return fail_as(error, ERROR_USAGE,
                       "--vary %s: expected three numbers, FROM:TO:STEP, such as 0:10:0.5", vary);
    }
    DecimalMarks marks = text_marks(parts[0]) | text_marks(parts[1]) | text_marks(parts[2]);
    for (size_t i = 0; i < 3; i++) {
        g_autoptr(GError) cause = NULL;
        if (!text_number_among(parts[i], marks, &range[i], &cause)) {
            return fail_as(error, ERROR_USAGE, "--vary %s: %s", vary, cause->message);
        }
    }
    return true;
}

static GStrv values_in_range(const char *vary, const char *text, GError **error)
{
    double range[3] = {0};
    if (!parse_range(vary, text, range, error)) {
        return NULL;
    }
    double step = copysign(range[2], range[1] - range[0]);
    double steps = floor((range[1] - range[0]) / step + 1e-9); /* 0.3 / 0.1 is a hair under 3 */
    if (!(steps < SWEEP_MOST_RUNS)) {
        fail_as(error, ERROR_USAGE,
                "--vary %s: the step is too small; a sweep makes at most %d runs", vary,
                SWEEP_MOST_RUNS);
        return NULL;
    }
    GStrv values = g_new0(char *, (size_t)steps + 2);
    for (size_t i = 0; i <= (size_t)steps; i++) {
        double value = range[0] + (double)i * step;
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        values[i] = g_strdup(
            g_ascii_formatd(digits, sizeof digits, "%.12g", fabs(value / step) < 1e-9 ? 0 : value));
    }
    return values;
}

static bool is_plain_word(const char *text)
{
    const char *at = text;
    while (g_ascii_isalnum(*at) || (*at != '\0' && strchr("._+-", *at) != NULL)) {
        at++;
    }
    return at != text && *at == '\0';
}

static bool add_varied(Design *design, const char *vary, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(vary, "=", 2);
    if (g_strv_length(sides) != 2 || !is_plain_word(g_strstrip(sides[0])) || *sides[1] == '\0') {
        return fail_as(error, ERROR_USAGE,
                       "--vary %s: expected KIND.ATTR=FROM:TO:STEP, such as flocker.aw=0:10:1",
                       vary);
    }
    const char *name = NULL;
    column_find(sides[0], &name);
    if (design_varies(design, name)) {
        return fail_as(error, ERROR_USAGE, "%s is varied twice", name);
    }
    if (strcmp(name, "world.seed") == 0 && design->seeds > 1) {
        return fail_as(error, ERROR_USAGE, "give --seeds or --vary world.seed, not both");
    }
    GStrv values = strchr(sides[1], ':') != NULL ? values_in_range(vary, sides[1], error)
                                                 : g_strsplit(sides[1], ",", 0);
    if (values == NULL) {
        return false;
    }
    Varied varied = {g_strdup(name), values, g_strv_length(values)};
    g_array_append_val(design->varied, varied);
    for (char **value = values; *value != NULL; value++) {
        if (!is_plain_word(g_strstrip(*value))) {
            return fail_as(error, ERROR_USAGE, "--vary %s: \"%s\" is not a number or a word", vary,
                           *value);
        }
    }
    design->runs *= varied.count;
    return design->runs <= SWEEP_MOST_RUNS ||
           fail_as(error, ERROR_USAGE, "that is over %d runs; vary less, or take larger steps",
                   SWEEP_MOST_RUNS);
}

Design *design_new(char **varies, int first_seed, size_t seeds, GError **error)
{
    g_autoptr(Design) design = g_new0(Design, 1);
    *design = (Design){g_array_new(FALSE, FALSE, sizeof(Varied)), first_seed, seeds, seeds};
    g_array_set_clear_func(design->varied, varied_clear);
    for (char **vary = varies; *vary != NULL; vary++) {
        if (!add_varied(design, *vary, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&design);
}

void design_free(Design *design)
{
    g_array_unref(design->varied);
    g_free(design);
}

bool design_varies(const Design *design, const char *name)
{
    for (guint i = 0; i < design->varied->len; i++) {
        if (strcmp(g_array_index(design->varied, Varied, i).name, name) == 0) {
            return true;
        }
    }
    return false;
}

size_t design_stride(const Design *design, size_t varied)
{
    size_t stride = design->seeds;
    for (size_t later = varied + 1; later < design->varied->len; later++) {
        stride *= g_array_index(design->varied, Varied, later).count;
    }
    return stride;
}

const char *design_value(const Design *design, size_t run, size_t varied)
{
    const Varied *which = &g_array_index(design->varied, Varied, varied);
    return which->values[run / design_stride(design, varied) % which->count];
}

int design_seed(const Design *design, size_t run)
{
    return (int)(((size_t)design->first_seed + run % design->seeds) & INT32_MAX);
}

GStrv design_sets(const Design *design, size_t run, char **fixed)
{
    GPtrArray *sets = g_ptr_array_new();
    for (; fixed != NULL && *fixed != NULL; fixed++) {
        g_ptr_array_add(sets, g_strdup(*fixed));
    }
    for (guint i = 0; i < design->varied->len; i++) {
        const char *name = g_array_index(design->varied, Varied, i).name;
        g_ptr_array_add(sets, g_strconcat(name, "=", design_value(design, run, i), NULL));
    }
    g_ptr_array_add(sets, NULL);
    return (GStrv)g_ptr_array_free(sets, FALSE);
}
