/* Pictures and films, with no display. A file appears whole or not at all. */
#pragma once

#include "draw/draw.h"
#include "draw/plot.h"

typedef enum { FORMAT_PNG, FORMAT_SVG, FORMAT_PDF, FORMAT_GIF, FORMAT_MP4 } Format;

/* By the ending of the name, in any letter case. */
bool format_of_path(const char *path, Format *format, GError **error);

static inline bool format_is_film(Format format)
{
    return format == FORMAT_GIF || format == FORMAT_MP4;
}

typedef struct {
    int width, height;
    double scale; /* pixels for each unit of those, as on a HiDPI screen; 0 means 1 */
} PictureSize;

enum { PICTURE_MAX_PIXELS = 16384 }; /* along either side */

/* Every export checks this; call it first to fail before a long run. */
bool picture_size_check(PictureSize size, GError **error);

/* PNG, SVG or PDF, by the name. */
bool export_frame(const char *path, const Frame *frame, PictureSize size, GError **error);
bool export_plots(const char *path, const Plot *plots, size_t count, PictureSize size,
                  GError **error);

/* The same for any drawing at all. */
bool export_picture(const char *path, PaintFunc paint, const void *data, PictureSize size,
                    GError **error);

/* Whether this build has cgif. */
extern const bool can_write_gif;

/* A GIF or an MP4, by the name. Without cgif or ffmpeg it fails at once, saying what to install. */
typedef struct Film Film;
Film *film_open(const char *path, PictureSize size, double milliseconds_a_frame, GError **error);
bool film_add(Film *film, const Frame *frame, GError **error);
bool film_add_picture(Film *film, PaintFunc paint, const void *data, GError **error);

/* Puts the file in place. Freeing without it leaves any earlier file as it was. */
bool film_commit(Film *film, GError **error);
void film_free(Film *film);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Film, film_free)
