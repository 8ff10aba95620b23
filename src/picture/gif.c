/* Each frame holds only the pixels that have changed, in a palette chosen for those alone. */
#include "base/error.h"
#include "picture/encoder.h"

#ifdef HAVE_CGIF

#include "picture/pixels.h"

#include <cgif.h>
#include <stdlib.h>

enum { PALETTE_MAX = 255 }; /* a GIF has one more colour, which is transparent */
enum { BITS = 7 };          /* of each channel, that tell one bin from another */

typedef struct {
    uint32_t key;
    uint64_t count;
    uint64_t sums[3];
    double weight, mean[3];
} Bin;

/* The colours that were counted in one frame. A pixel is 0xRRGGBB, and its top byte is ignored. */
typedef struct {
    uint32_t *slots; /* by key: 0, or 1 more than the bin's index, then the chosen colour's index */
    GArray *bins;
} Palette;

typedef struct {
    size_t first, end; /* bins */
    double mean[3];
    double error, weight;
    int widest; /* channel */
} ColorGroup;

static void palette_clear(Palette *palette)
{
    for (guint i = 0; i < palette->bins->len; i++) {
        palette->slots[g_array_index(palette->bins, Bin, i).key] = 0;
    }
    g_array_set_size(palette->bins, 0);
}

static uint32_t key_of(uint32_t pixel)
{
    enum { LOST = 8 - BITS };
    return (pixel >> 16 & 255) >> LOST << 2 * BITS | (pixel >> 8 & 255) >> LOST << BITS |
           (pixel & 255) >> LOST;
}

static void palette_count(Palette *palette, uint32_t pixel, unsigned times)
{
    uint32_t *slot = &palette->slots[key_of(pixel)];
    if (*slot == 0) {
        Bin bin = {.key = key_of(pixel)};
        g_array_append_val(palette->bins, bin);
        *slot = palette->bins->len;
    }
    Bin *bin = &g_array_index(palette->bins, Bin, *slot - 1);
    bin->count += times;
    for (int c = 0; c < 3; c++) {
        bin->sums[c] += (uint64_t)times * (pixel >> (16 - 8 * c) & 255);
    }
}

static ColorGroup group_make(const Bin *bins, size_t first, size_t end)
{
    ColorGroup group = {.first = first, .end = end};
    double squares[3] = {0};
    for (size_t i = first; i < end; i++) {
        group.weight += bins[i].weight;
        for (int c = 0; c < 3; c++) {
            group.mean[c] += bins[i].weight * bins[i].mean[c];
            squares[c] += bins[i].weight * bins[i].mean[c] * bins[i].mean[c];
        }
    }
    for (int c = 0; c < 3; c++) {
        group.mean[c] /= group.weight;
        squares[c] -= group.weight * group.mean[c] * group.mean[c];
        group.error += squares[c];
        group.widest = squares[c] > squares[group.widest] ? c : group.widest;
    }
    return group;
}

/* Puts the bins below the mean of the widest channel first, and returns where the rest begin. */
static size_t cut(Bin *bins, const ColorGroup *group)
{
    size_t middle = group->first;
    for (size_t i = group->first; i < group->end; i++) {
        if (bins[i].mean[group->widest] < group->mean[group->widest]) {
            Bin below = bins[i];
            bins[i] = bins[middle];
            bins[middle++] = below;
        }
    }
    return middle;
}

/* Every extra colour costs bytes. An error shows as a band across a wide area, and not at all in
 * the few pixels along an edge. */
static bool is_too_coarse(const ColorGroup *group)
{
    double squared_error = group->error / group->weight;
    return squared_error > within(25000 / group->weight, 4, 150);
}

/* Its mean, unless one colour has much of it: that is a flat area, which must stay exact. */
static const double *color_of(const Bin *bins, const ColorGroup *group)
{
    const Bin *commonest = &bins[group->first];
    for (size_t i = group->first; i < group->end; i++) {
        commonest = bins[i].count > commonest->count ? &bins[i] : commonest;
    }
    return commonest->count > 100 && commonest->weight > group->weight / 4 ? commonest->mean
                                                                           : group->mean;
}

/* Writes red, green and blue for each of the few colours that best stand for those counted, and
 * returns how many. They start as one group, and the group with the largest error is cut in two at
 * its mean, until all are close enough or there are PALETTE_MAX. */
static size_t palette_choose(Palette *palette, uint8_t colors[3 * PALETTE_MAX])
{
    Bin *bins = (Bin *)(void *)palette->bins->data;
    for (guint i = 0; i < palette->bins->len; i++) {
        /* By count alone, a wide backdrop would take every colour from the small agents. */
        bins[i].weight = pow((double)bins[i].count, 0.75);
        for (int c = 0; c < 3; c++) {
            bins[i].mean[c] = (double)bins[i].sums[c] / (double)bins[i].count;
        }
    }
    ColorGroup groups[PALETTE_MAX];
    size_t count = 0;
    if (palette->bins->len > 0) {
        groups[count++] = group_make(bins, 0, palette->bins->len);
    }
    while (count < PALETTE_MAX) {
        ColorGroup *worst = NULL;
        for (size_t i = 0; i < count; i++) {
            if (is_too_coarse(&groups[i]) && (worst == NULL || groups[i].error > worst->error)) {
                worst = &groups[i];
            }
        }
        if (worst == NULL) {
            break;
        }
        size_t middle = cut(bins, worst);
        groups[count++] = group_make(bins, middle, worst->end);
        *worst = group_make(bins, worst->first, middle);
    }
    for (size_t i = 0; i < count; i++) {
        const double *color = color_of(bins, &groups[i]);
        for (size_t c = 0; c < 3; c++) {
            colors[3 * i + c] = (uint8_t)lround(color[c]);
        }
        for (size_t k = groups[i].first; k < groups[i].end; k++) {
            palette->slots[bins[k].key] = (uint32_t)i;
        }
    }
    return count;
}

typedef struct {
    Encoder encoder;
    CGIF *gif;
    int width, height;
    double hundredths; /* of a second, for each frame */
    size_t frames;
    Palette palette;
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
    palette_clear(&gif->palette);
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
                palette_count(&gif->palette, row[x],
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
    uint8_t clear = (uint8_t)palette_choose(&gif->palette, colors);
    for (size_t i = 0; i < (size_t)gif->width * (size_t)gif->height; i++) {
        gif->indexes[i] =
            gif->indexes[i] ? (uint8_t)gif->palette.slots[key_of(gif->previous[i])] : clear;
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
    g_free(gif->palette.slots);
    g_array_unref(gif->palette.bins);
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
    *gif =
        (Gif){.encoder = {gif_add, gif_finish, gif_free},
              .gif = opened,
              .width = width,
              .height = height,
              .hundredths = fmax(milliseconds / 10, 2), /* browsers slow down anything less */
              .palette = {g_new0(uint32_t, 1 << 3 * BITS), g_array_new(FALSE, FALSE, sizeof(Bin))},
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
