/* Each frame holds only the pixels that have changed, in a palette chosen for those alone. */
#include "base/error.h"
#include "picture/encoder.h"
#include "picture/export.h"

#ifdef HAVE_CGIF

#include "picture/palette.h"
#include "picture/pixels.h"

#include <cgif.h>
#include <stdlib.h>

typedef struct {
    Encoder encoder;
    CGIF *gif;
    int width, height;
    double hundredths; /* of a second, for each frame */
    size_t frames;
    Palette *palette;
    uint32_t *shown;    /* what the film has on screen */
    uint32_t *previous; /* the last frame */
    uint8_t *still;     /* for how many frames each pixel has been the same */
    uint8_t *indexes;
} Gif;

static int write_bytes(void *stream, const uint8_t *data, const size_t size)
{
    /* The stream remembers a failure, and its owner says why. */
    (void)!fwrite(data, 1, size, stream);
    return 0;
}

static bool differs(uint32_t a, uint32_t b, int tolerance)
{
    for (int shift = 0; a != b && shift < 24; shift += 8) {
        if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > tolerance) {
            return true;
        }
    }
    return false;
}

/* Sets each index to whether its pixel is to be written, and counts the colours of those. A faint
 * change is put off until it has grown or stopped, which keeps slow scenery cheap. */
static void find_changes(Gif *gif, cairo_surface_t *image)
{
    enum { MOVING = 7, SETTLED = 2 };
    palette_clear(gif->palette);
    for (int y = 0; y < gif->height; y++) {
        const uint32_t *row = image_row(image, y);
        for (int x = 0; x < gif->width; x++) {
            size_t i = (size_t)y * (size_t)gif->width + (size_t)x;
            gif->still[i] = row[x] == gif->previous[i] ? (uint8_t)MIN(gif->still[i] + 1, 255) : 0;
            gif->previous[i] = row[x];
            /* One that has settled is put right just once, as the palette may do no better. */
            bool due = gif->still[i] == 0 || gif->still[i] == 3;
            gif->indexes[i] =
                gif->frames == 0 ||
                (due && differs(row[x], gif->shown[i], gif->still[i] == 0 ? MOVING : SETTLED));
            if (gif->indexes[i]) {
                /* What will stay on screen matters far more than what is passing. */
                palette_count(gif->palette, row[x],
                              gif->frames == 0 || gif->still[i] > 0 ? 10000 : 1);
            }
        }
    }
}

static bool gif_add(Encoder *encoder, cairo_surface_t *image, GError **error)
{
    Gif *gif = (Gif *)encoder;
    find_changes(gif, image);
    uint8_t colors[3 * (PALETTE_MAX + 1)] = {0};
    uint8_t clear = (uint8_t)palette_choose(gif->palette, colors);
    for (size_t i = 0; i < (size_t)gif->width * (size_t)gif->height; i++) {
        gif->indexes[i] = gif->indexes[i] ? palette_index(gif->palette, gif->previous[i]) : clear;
        if (gif->indexes[i] != clear) {
            const uint8_t *color = &colors[3 * gif->indexes[i]];
            gif->shown[i] = (uint32_t)(color[0] << 16 | color[1] << 8 | color[2]);
        }
    }
    /* Delays are whole hundredths, rounded so that the film keeps time. */
    double start = (double)gif->frames * gif->hundredths;
    CGIF_FrameConfig frame = {
        .pLocalPalette = colors,
        .numLocalPaletteEntries = (uint16_t)(clear + 1),
        .pImageData = gif->indexes,
        .attrFlags =
            CGIF_FRAME_ATTR_USE_LOCAL_TABLE | (gif->frames > 0 ? CGIF_FRAME_ATTR_HAS_SET_TRANS : 0),
        .transIndex = clear,
        .delay = (uint16_t)(lround(start + gif->hundredths) - lround(start)),
    };
    gif->frames++;
    return cgif_addframe(gif->gif, &frame) == CGIF_OK || fail(error, "cannot encode the GIF");
}

static bool gif_finish(Encoder *encoder, GError **error)
{
    Gif *gif = (Gif *)encoder;
    return cgif_close(g_steal_pointer(&gif->gif)) == CGIF_OK ||
           fail(error, "cannot encode the GIF");
}

static void gif_free(Encoder *encoder)
{
    Gif *gif = (Gif *)encoder;
    if (gif->gif != NULL) {
        cgif_close(gif->gif);
    }
    palette_free(gif->palette);
    g_free(gif->shown);
    g_free(gif->still);
    g_free(gif->previous);
    g_free(gif->indexes);
    g_free(gif);
}

Encoder *gif_encoder_new(FILE *stream, int width, int height, double milliseconds, GError **error)
{
    CGIF_Config config = {.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE,
                          .width = (uint16_t)width,
                          .height = (uint16_t)height,
                          .pWriteFn = write_bytes,
                          .pContext = stream};
    CGIF *opened = cgif_newgif(&config);
    if (opened == NULL) {
        fail(error, "cannot start the GIF");
        return NULL;
    }
    size_t pixels = (size_t)width * (size_t)height;
    Gif *gif = g_new(Gif, 1);
    *gif = (Gif){.encoder = {gif_add, gif_finish, gif_free},
                 .gif = opened,
                 .width = width,
                 .height = height,
                 .hundredths = fmax(milliseconds / 10, 2), /* browsers slow down anything less */
                 .palette = palette_new(),
                 .shown = g_new0(uint32_t, pixels),
                 .still = g_new0(uint8_t, pixels),
                 .previous = g_new0(uint32_t, pixels),
                 .indexes = g_new(uint8_t, pixels)};
    return &gif->encoder;
}

const bool can_write_gif = true;

#else

const bool can_write_gif = false;

Encoder *gif_encoder_new(G_GNUC_UNUSED FILE *stream, G_GNUC_UNUSED int width,
                         G_GNUC_UNUSED int height, G_GNUC_UNUSED double milliseconds,
                         GError **error)
{
    fail(error, "this flockwork was built without cgif, so it cannot write a GIF; install "
                "libcgif-dev and build it afresh, or write an .mp4");
    return NULL;
}

#endif
