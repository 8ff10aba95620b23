#include "draw/svg.h"

#include "base/number.h"

#include <string.h>

/* Stands for the picture's own prefix until that is known. No text holds a control character. */
#define ID "\1"

enum { MAX_SAVES = 16, MAX_BITMAP_SIDE = 96 };

typedef struct {
    Pen pen;
    GString *svg, *path;
    int ids;
    int groups;           /* open ones: each transform and each clip is one */
    int saved[MAX_SAVES]; /* `groups` at each save */
    int saves;
} SvgPen;

/* Like printf, but each % takes a double. Four digits or a hundredth are as fine as can be seen. */
static void put(GString *text, const char *format, ...)
{
    va_list numbers;
    va_start(numbers, format);
    for (; *format != '\0'; format++) {
        if (*format != '%') {
            g_string_append_c(text, *format);
            continue;
        }
        double value = within(va_arg(numbers, double), -1e8, 1e8);
        double steps = fabs(value) < 1 ? 1e4 : fabs(value) < 10 ? 1e3 : 100;
        g_string_append(text, number_text(round(value * steps) / steps).text);
    }
    va_end(numbers);
}

static void put_color(GString *text, const char *attribute, Rgb color)
{
    g_string_append_printf(text, " %s=\"#%06x\"", attribute, pixel_pack(color) & 0xffffff);
}

static void save(Pen *pen)
{
    SvgPen *self = (SvgPen *)pen;
    g_assert(self->saves < MAX_SAVES);
    self->saved[self->saves++] = self->groups;
}

static void restore(Pen *pen)
{
    SvgPen *self = (SvgPen *)pen;
    for (self->saves--; self->groups > self->saved[self->saves]; self->groups--) {
        put(self->svg, "</g>");
    }
}

static void transform(Pen *pen, double a, double b, double c, double d, double e, double f)
{
    put(((SvgPen *)pen)->svg, "<g transform=\"matrix(% % % % % %)\">", a, b, c, d, e, f);
    ((SvgPen *)pen)->groups++;
}

static void begin_path(Pen *pen)
{
    g_string_truncate(((SvgPen *)pen)->path, 0);
}

static void move_to(Pen *pen, double x, double y)
{
    put(((SvgPen *)pen)->path, "M% %", x, y);
}

static void line_to(Pen *pen, double x, double y)
{
    put(((SvgPen *)pen)->path, "L% %", x, y);
}

static void curve_to(Pen *pen, double x1, double y1, double x2, double y2, double x, double y)
{
    put(((SvgPen *)pen)->path, "C% % % % % %", x1, y1, x2, y2, x, y);
}

/* SVG finds an arc's centre from its ends, which is exact enough only well short of a half turn. */
static void arc(Pen *pen, double x, double y, double radius, double from, double to)
{
    int pieces = (int)ceil((to - from) / 2.2);
    for (int i = 0; i <= pieces; i++) {
        double angle = from + (to - from) * i / MAX(pieces, 1);
        put(((SvgPen *)pen)->path, i == 0 ? "L" : "A% % 0 0 1 ", radius, radius);
        put(((SvgPen *)pen)->path, "% %", x + radius * cos(angle), y + radius * sin(angle));
    }
}

static void close_path(Pen *pen)
{
    put(((SvgPen *)pen)->path, "Z");
}

static void put_gradient(SvgPen *self, const Gradient *gradient)
{
    const char *name = gradient->to_radius > 0 ? "radialGradient" : "linearGradient";
    g_string_append_printf(self->svg, "<%s id=\"" ID "%d\" gradientUnits=\"userSpaceOnUse\" ", name,
                           ++self->ids);
    put(self->svg,
        gradient->to_radius > 0 ? "fx=\"%\" fy=\"%\" cx=\"%\" cy=\"%\" fr=\"%\" r=\"%\">"
                                : "x1=\"%\" y1=\"%\" x2=\"%\" y2=\"%\">",
        gradient->from.x, gradient->from.y, gradient->to.x, gradient->to.y, gradient->from_radius,
        gradient->to_radius);
    for (size_t i = 0; i < gradient->count; i++) {
        put(self->svg, "<stop offset=\"%\"", gradient->stops[i].offset);
        put_color(self->svg, "stop-color", gradient->stops[i].color);
        put(self->svg, " stop-opacity=\"%\"/>", gradient->stops[i].alpha);
    }
    g_string_append_printf(self->svg, "</%s>", name);
}

static void fill_path(Pen *pen, const Fill *fill)
{
    SvgPen *self = (SvgPen *)pen;
    if (fill->gradient != NULL) {
        put_gradient(self, fill->gradient);
        g_string_append_printf(self->svg, "<path fill=\"url(#" ID "%d)\"", self->ids);
    } else {
        put(self->svg, fill->alpha < 1 ? "<path opacity=\"%\"" : "<path", fill->alpha);
        put_color(self->svg, "fill", fill->color);
    }
    g_string_append_printf(self->svg, "%s d=\"%s\"/>",
                           fill->even_odd ? " fill-rule=\"evenodd\"" : "", self->path->str);
}

static void stroke_path(Pen *pen, const Stroke *stroke)
{
    static const char *const caps[] = {[CAP_ROUND] = "",
                                       [CAP_BUTT] = " stroke-linecap=\"butt\"",
                                       [CAP_SQUARE] = " stroke-linecap=\"square\""};
    SvgPen *self = (SvgPen *)pen;
    put(self->svg, stroke->alpha < 1 ? "<path opacity=\"%\"" : "<path", stroke->alpha);
    put_color(self->svg, "stroke", stroke->color);
    put(self->svg, " stroke-width=\"%", stroke->width);
    for (int i = 0; i < stroke->dash_count; i++) {
        put(self->svg, i == 0 ? "\" stroke-dasharray=\"%" : " %", stroke->dashes[i]);
    }
    g_string_append_printf(self->svg, "\"%s d=\"%s\"/>", caps[stroke->cap], self->path->str);
}

static void clip(Pen *pen)
{
    SvgPen *self = (SvgPen *)pen;
    self->ids++;
    self->groups++;
    g_string_append_printf(self->svg,
                           "<clipPath id=\"" ID "%d\"><path d=\"%s\"/></clipPath>"
                           "<g clip-path=\"url(#" ID "%d)\">",
                           self->ids, self->path->str, self->ids);
}

/* What stands for a block of pixels when a bitmap shrinks: the most opaque, so that a thin trail of
 * scent is never left out. */
static uint32_t strongest_pixel(const Bitmap *bitmap, int left, int top, int right, int bottom)
{
    uint32_t strongest = bitmap->data[top * bitmap->width + left];
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            uint32_t pixel = bitmap->data[y * bitmap->width + x];
            strongest = pixel >> 24 > strongest >> 24 ? pixel : strongest;
        }
    }
    return strongest;
}

/* As a small BMP, which browsers read and which needs no compressor. */
static void stretch(Pen *pen, const Bitmap *bitmap, Box box)
{
    /* A BMP file with the header of version 4, whose masks give it an opacity. */
    enum { SIDE = MAX_BITMAP_SIDE, HEADERS = 14 + 108, SIZE = HEADERS + 4 * SIDE * SIDE };
    static const uint32_t fields[] = {SIZE,         0, HEADERS,         108,    SIDE, SIDE,
                                      1 | 32 << 16, 3, [13] = 0xff0000, 0xff00, 0xff, 0xff000000};
    g_autofree guchar *bytes = g_malloc0(SIZE);
    bytes[0] = 'B';
    bytes[1] = 'M';
    for (size_t i = 0; i < sizeof fields; i++) {
        bytes[2 + i] = (guchar)(fields[i / 4] >> i % 4 * 8);
    }
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE;
        int y = SIDE - 1 - i / SIDE;
        uint32_t pixel = GUINT32_TO_LE(
            strongest_pixel(bitmap, x * bitmap->width / SIDE, y * bitmap->height / SIDE,
                            (x + 1) * bitmap->width / SIDE, (y + 1) * bitmap->height / SIDE));
        memcpy(bytes + HEADERS + 4 * i, &pixel, sizeof pixel);
    }
    g_autofree char *encoded = g_base64_encode(bytes, SIZE);
    GString *svg = ((SvgPen *)pen)->svg;
    put(svg, "<image x=\"%\" y=\"%\" width=\"%\" height=\"%\" preserveAspectRatio=\"none\"",
        box.left, box.top, box.right - box.left, box.bottom - box.top);
    g_string_append_printf(svg, " href=\"data:image/bmp;base64,%s\"/>", encoded);
}

/* An estimate: whatever font shows the text is then made to fit it. */
static void measure(G_GNUC_UNUSED Pen *pen, Lettering *lettering)
{
    double ems = 0;
    for (const char *at = lettering->text; *at != '\0'; at = g_utf8_next_char(at)) {
        ems += strchr(" .,:;'!|()-fijlrtI", *at) != NULL                               ? 0.31
               : strchr("mwMW%", *at) != NULL || g_unichar_iswide(g_utf8_get_char(at)) ? 0.9
               : g_ascii_isupper(*at)                                                  ? 0.68
                                                                                       : 0.57;
    }
    lettering->width = ems * lettering->size * (lettering->bold ? 1.08 : 1);
    lettering->height = 1.17 * lettering->size;
    lettering->baseline = 0.93 * lettering->size;
}

static void write_text(Pen *pen, const Lettering *lettering, double x, double baseline, Rgb color)
{
    GString *svg = ((SvgPen *)pen)->svg;
    put(svg,
        "<text x=\"%\" y=\"%\" font-size=\"%\" textLength=\"%\" lengthAdjust=\"spacingAndGlyphs\"",
        x, baseline, lettering->size, lettering->width);
    put_color(svg, "fill", color);
    g_autofree char *text = g_markup_escape_text(lettering->text, -1);
    g_string_append_printf(svg, "%s>%s</text>", lettering->bold ? " font-weight=\"bold\"" : "",
                           text);
}

char *picture_to_svg(PaintFunc paint, const void *data, int width, int height)
{
    static const PenCalls calls = {save,     restore, transform,  begin_path,  move_to,     line_to,
                                   curve_to, arc,     close_path, fill_path,   stroke_path, clip,
                                   stretch,  measure, write_text, .free = NULL};
    g_autoptr(GString) path = g_string_new(NULL);
    SvgPen self = {.pen.calls = &calls, .svg = g_string_new(NULL), .path = path};
    g_string_printf(self.svg,
                    "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                    "viewBox=\"0 0 %d %d\" fill=\"none\" stroke-linecap=\"round\" "
                    "stroke-linejoin=\"round\" font-family=\"sans-serif\">",
                    width, height, width, height);
    save(&self.pen);
    paint(&self.pen, width, height, data);
    restore(&self.pen);
    put(self.svg, "</svg>\n");

    /* The prefix is a hash of the picture, so ids clash only where they mean the same. */
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, self.svg->str, -1);
    g_autofree char *prefix = g_strdup_printf("p%.8s-", hash);
    g_auto(GStrv) pieces = g_strsplit(self.svg->str, ID, -1);
    g_string_free(self.svg, TRUE);
    return g_strjoinv(prefix, pieces);
}
