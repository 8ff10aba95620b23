#include "judges/sketch.h"

GString *sketch(const char *attributes)
{
    GString *xml = g_string_new(NULL);
    add(xml, "<world %s>", attributes);
    return xml;
}

void add(GString *xml, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(xml, format, arguments);
    va_end(arguments);
}

void flock(GString *xml, double x, double y, int columns, int rows, const char *attributes)
{
    for (int column = 0; column < columns; column++) {
        for (int row = 0; row < rows; row++) {
            add(xml, "<flocker x='%g' y='%g' %s/>", x + 20 * (2 * column + 1 - columns),
                y + 20 * (2 * row + 1 - rows), attributes);
        }
    }
}

void wall(GString *xml, double x0, double y0, double x1, double y1, double size)
{
    int spans = (int)ceil(fmax(fabs(x1 - x0), fabs(y1 - y0)) / size);
    for (int i = 0; i <= spans; i++) {
        add(xml, "<rock x='%.17g' y='%.17g' size='%g'/>", x0 + (x1 - x0) * i / spans,
            y0 + (y1 - y0) * i / spans, size);
    }
}

World *sketch_end(GString *xml)
{
    g_autofree char *text = g_string_free(g_string_append(xml, "</world>"), false);
    return support_world(text);
}

JudgeOptions references(void)
{
    static NamedMind minds[2];
    minds[0] = (NamedMind){"reference", support_reference(), .trust = TRUST_REFERENCE};
    minds[1] =
        (NamedMind){"reference-course", support_reference_course(), .trust = TRUST_REFERENCE};
    return (JudgeOptions){.minds = minds, .count = 2};
}

Verdict *judge_with(WorldJudge judge, GString *xml, JudgeOptions options)
{
    g_autoptr(World) world = sketch_end(xml);
    g_autoptr(GError) error = NULL;
    Verdict *verdict = judge_world(judge, world, &options, &error);
    g_assert_no_error(error);
    return verdict;
}

void expect_at(WorldJudge judge, GString *xml, JudgeOptions options, VerdictKind kind, int line)
{
    g_autofree char *text = g_strndup(xml->str, 1500);
    g_autoptr(Verdict) verdict = judge_with(judge, xml, options);
    if (verdict->kind != kind) {
        g_test_fail_printf("line %d: kind %d, not %d: %s %s", line, verdict->kind, kind,
                           verdict->reason, text);
        return;
    }
    double credit = kind == VERDICT_SHOWN ? 1 : kind == VERDICT_WALLED_IN ? 0.5 : 0;
    g_assert_cmpfloat(verdict->credit, ==, credit);
}
