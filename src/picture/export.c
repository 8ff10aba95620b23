#include "picture/export.h"

#include "base/error.h"
#include "base/output.h"
#include "picture/encoder.h"
#include "picture/pen.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <string.h>

bool format_of_path(const char *path, Format *format, GError **error)
{
    static const char *const endings[] = {[FORMAT_PNG] = ".png",
                                          [FORMAT_SVG] = ".svg",
                                          [FORMAT_PDF] = ".pdf",
                                          [FORMAT_GIF] = ".gif",
                                          [FORMAT_MP4] = ".mp4"};
    const char *ending = strrchr(path, '.');
    for (Format each = 0; ending != NULL && each < G_N_ELEMENTS(endings); each++) {
        if (g_ascii_strcasecmp(ending, endings[each]) == 0) {
            *format = each;
            return true;
        }
    }
    g_autofree char *name = g_filename_display_name(path);
    return fail_as(error, ERROR_USAGE,
                   "%s: cannot tell the format; end the name with .png, .svg, .pdf, .gif or .mp4",
                   name);
}

static double scale_of(PictureSize size)
{
    return size.scale > 0 ? size.scale : 1;
}

bool picture_size_check(PictureSize size, GError **error)
{
    double width = round(size.width * scale_of(size));
    double height = round(size.height * scale_of(size));
    return (fmin(width, height) >= 1 && fmax(width, height) <= PICTURE_MAX_PIXELS) ||
           fail_as(error, ERROR_USAGE,
                   "a picture cannot be %.0f by %.0f pixels; each side must be from 1 to %d", width,
                   height, PICTURE_MAX_PIXELS);
}

static cairo_surface_t *image_of_size(PictureSize size, GError **error)
{
    if (!picture_size_check(size, error)) {
        return NULL;
    }
    double scale = scale_of(size);
    cairo_surface_t *image = cairo_image_surface_create(
        CAIRO_FORMAT_RGB24, (int)lround(size.width * scale), (int)lround(size.height * scale));
    cairo_surface_set_device_scale(image, scale, scale);
    return image;
}

static bool paint_surface(cairo_surface_t *surface, PaintFunc paint, const void *data,
                          PictureSize size, GError **error)
{
    cairo_t *cr = cairo_create(surface);
    if (cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE) {
        cairo_set_source_rgb(cr, 1, 1, 1);
        cairo_paint(cr);
    }
    Pen *pen = pen_on_cairo(cr);
    paint(pen, size.width, size.height, data);
    pen_free(pen);
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    cairo_surface_flush(surface);
    return status == CAIRO_STATUS_SUCCESS ||
           fail(error, "cannot draw the picture: %s", cairo_status_to_string(status));
}

static cairo_status_t append_bytes(void *text, const unsigned char *data, unsigned length)
{
    g_string_append_len(text, (const char *)data, length);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *surface_for(Format format, PictureSize size, GString *bytes, GError **error)
{
    if (format == FORMAT_PNG) {
        return image_of_size(size, error);
    }
    if (format == FORMAT_PDF) {
        return cairo_pdf_surface_create_for_stream(append_bytes, bytes, size.width, size.height);
    }
    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(append_bytes, bytes, size.width, size.height);
    cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    return surface;
}

bool export_picture(const char *path, PaintFunc paint, const void *data, PictureSize size,
                    GError **error)
{
    Format format = FORMAT_PNG;
    if (!format_of_path(path, &format, error)) {
        return false;
    }
    if (format_is_film(format)) {
        g_autofree char *name = g_filename_display_name(path);
        return fail_as(error, ERROR_USAGE,
                       "%s: this is a still picture; end the name with .png, .svg or .pdf", name);
    }
    g_autoptr(GString) bytes = g_string_new(NULL);
    cairo_surface_t *surface = surface_for(format, size, bytes, error);
    if (surface == NULL) {
        return false;
    }
    bool painted = paint_surface(surface, paint, data, size, error);
    cairo_status_t status = CAIRO_STATUS_SUCCESS;
    if (painted && format == FORMAT_PNG) {
        status = cairo_surface_write_to_png_stream(surface, append_bytes, bytes);
    }
    cairo_surface_finish(surface);
    status = status != CAIRO_STATUS_SUCCESS ? status : cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (painted && status != CAIRO_STATUS_SUCCESS) {
        return fail(error, "cannot encode the picture: %s", cairo_status_to_string(status));
    }
    return painted && output_write_file(path, bytes->str, bytes->len, error);
}

bool export_frame(const char *path, const Frame *frame, PictureSize size, GError **error)
{
    return export_picture(path, frame_paint, frame, size, error);
}

typedef struct {
    const Plot *plots;
    size_t count;
} Plots;

static void paint_plots(Pen *pen, double width, double height, const void *data)
{
    const Plots *plots = data;
    draw_plots(pen, plots->plots, plots->count, width, height);
}

bool export_plots(const char *path, const Plot *plots, size_t count, PictureSize size,
                  GError **error)
{
    return export_picture(path, paint_plots, &(Plots){plots, count}, size, error);
}

struct Film {
    char *name; /* for messages */
    PictureSize size;
    cairo_surface_t *image;
    Painter *painter;
    LabelPlaces *places;
    Output *output;
    Encoder *encoder;
    size_t frames;
};

/* Names the file in an encoder's error. */
static bool blame(const Film *film, GError **error)
{
    g_prefix_error(error, "%s: ", film->name);
    return false;
}

Film *film_open(const char *path, PictureSize size, double milliseconds_a_frame, GError **error)
{
    Format format = FORMAT_PNG;
    if (!format_of_path(path, &format, error)) {
        return NULL;
    }
    g_autoptr(Film) film = g_new0(Film, 1);
    film->name = g_filename_display_name(path);
    film->size = size;
    film->painter = painter_new();
    film->places = label_places_new();
    if (!format_is_film(format)) {
        fail_as(error, ERROR_USAGE, "%s: this is a film; end the name with .gif or .mp4",
                film->name);
        return NULL;
    }
    film->image = image_of_size(size, error);
    film->output = film->image != NULL ? output_open(path, error) : NULL;
    if (film->output == NULL) {
        return NULL;
    }
    /* No screen shows more than 60 frames a second for certain, and `time` may be 0. */
    double milliseconds = CLAMP(milliseconds_a_frame, 1000.0 / 60, 60000);
    film->encoder = (format == FORMAT_GIF ? gif_encoder_new : mp4_encoder_new)(
        output_stream(film->output), cairo_image_surface_get_width(film->image),
        cairo_image_surface_get_height(film->image), milliseconds, error);
    if (film->encoder == NULL) {
        blame(film, error);
        return NULL;
    }
    return g_steal_pointer(&film);
}

bool film_add_picture(Film *film, PaintFunc paint, const void *data, GError **error)
{
    if (!paint_surface(film->image, paint, data, film->size, error) ||
        !film->encoder->add(film->encoder, film->image, error)) {
        return blame(film, error);
    }
    film->frames++;
    return output_check(film->output, error);
}

typedef struct {
    Painter *painter;
    const Frame *frame;
} Shot;

static void paint_shot(Pen *pen, double width, double height, const void *data)
{
    const Shot *shot = data;
    draw_frame(shot->painter, pen, shot->frame, width, height);
}

bool film_add(Film *film, const Frame *frame, GError **error)
{
    Frame moving = *frame;
    moving.options.places = film->places;
    return film_add_picture(film, paint_shot, &(Shot){film->painter, &moving}, error);
}

bool film_commit(Film *film, GError **error)
{
    if (film->frames == 0) {
        return fail(error, "%s: the film has no frames", film->name);
    }
    return (film->encoder->finish(film->encoder, error) || blame(film, error)) &&
           output_commit(film->output, error);
}

void film_free(Film *film)
{
    if (film == NULL) {
        return;
    }
    if (film->encoder != NULL) {
        film->encoder->free(film->encoder);
    }
    output_free(film->output);
    painter_free(film->painter);
    label_places_free(film->places);
    g_clear_pointer(&film->image, cairo_surface_destroy);
    g_free(film->name);
    g_free(film);
}
