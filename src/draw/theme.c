#include "draw/theme.h"

#define HEX(rgb)                                                                                   \
    {                                                                                              \
        ((rgb) >> 16) / 255.0, (((rgb) >> 8) & 255) / 255.0, ((rgb)&255) / 255.0                   \
    }

/* The forces' hues are Okabe and Ito's, which stay apart in the common kinds of colour blindness.
 * Their lightness is changed to suit each paper. */
static const Theme light_theme = {
    .margin = HEX(0xe9e8e4),
    .paper = HEX(0xfdfcf9),
    .grid = HEX(0xedebe5),
    .ink = HEX(0x1d2129),
    .muted = HEX(0x6b7079),
    .accent = HEX(0x2a6fdb),
    .roles = {[ROLE_INERTIA] = HEX(0x6b7079),
              [ROLE_CLEARANCE] = HEX(0xcc4a00),
              [ROLE_SEPARATION] = HEX(0xbd4f8f),
              [ROLE_ALIGNMENT] = HEX(0x0068ad),
              [ROLE_CENTERING] = HEX(0x008562),
              [ROLE_FOLLOWING] = HEX(0xad7800),
              [ROLE_SIXTH] = HEX(0x8a2be2),
              HEX(0xb3123f),
              HEX(0x5c7a00),
              HEX(0x007c89),
              HEX(0x7a4b1e),
              HEX(0x3d46c4),
              HEX(0xa8329e),
              [ROLE_FLOW] = HEX(0x2590bf),
              [ROLE_SHOWN] = HEX(0x6a45c9),
              [ROLE_SUM] = HEX(0x1d2129)},
};

static const Theme dark_theme = {
    .dark = true,
    .margin = HEX(0x111317),
    .paper = HEX(0x1c1f26),
    .grid = HEX(0x272b34),
    .ink = HEX(0xf1f2f4),
    .muted = HEX(0x9aa1ad),
    .accent = HEX(0x78b0ff),
    .roles = {[ROLE_INERTIA] = HEX(0xa6adb9),
              [ROLE_CLEARANCE] = HEX(0xff7d3d),
              [ROLE_SEPARATION] = HEX(0xf096c8),
              [ROLE_ALIGNMENT] = HEX(0x56b4e9),
              [ROLE_CENTERING] = HEX(0x2fd0a0),
              [ROLE_FOLLOWING] = HEX(0xf2cf3f),
              [ROLE_SIXTH] = HEX(0xd48cff),
              HEX(0xff6b8b),
              HEX(0xb5d944),
              HEX(0x4fd8e0),
              HEX(0xd9a878),
              HEX(0x8f9bff),
              HEX(0xf27de4),
              [ROLE_FLOW] = HEX(0xa8e4f5),
              [ROLE_SHOWN] = HEX(0xb69cff),
              [ROLE_SUM] = HEX(0xf1f2f4)},
};

const Theme *theme_get(bool dark)
{
    return dark ? &dark_theme : &light_theme;
}

Rgb theme_series(const Theme *theme, size_t index)
{
    static const Role order[] = {ROLE_ALIGNMENT, ROLE_CLEARANCE, ROLE_CENTERING, ROLE_SEPARATION,
                                 ROLE_FOLLOWING, ROLE_SHOWN,     ROLE_INERTIA};
    return theme->roles[order[index % G_N_ELEMENTS(order)]];
}

Rgb theme_scent(const Theme *theme, int scent)
{
    static const Rgb colors[2][MAX_SCENTS] = {
        {HEX(0x0b8fd6), HEX(0xe8590c), HEX(0x12a150), HEX(0xc23fb5)},
        {HEX(0x3fd0ff), HEX(0xff8a4d), HEX(0x5be38a), HEX(0xf58af0)}};
    return colors[theme->dark][scent];
}

static double linear_light(double channel)
{
    return channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4);
}

static double luminance(Rgb color)
{
    return 0.2126 * linear_light(color.r) + 0.7152 * linear_light(color.g) +
           0.0722 * linear_light(color.b);
}

double rgb_contrast(Rgb a, Rgb b)
{
    double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return ratio < 1 ? 1 / ratio : ratio;
}

Rgb theme_visible(const Theme *theme, Rgb color)
{
    enum { TRIES = 20 };
    const double enough = 3; /* what WCAG asks of graphics */
    Rgb extreme = theme->dark ? (Rgb){1, 1, 1} : (Rgb){0, 0, 0};
    for (int i = 0; i < TRIES; i++) {
        Rgb tried = rgb_mix(color, extreme, (double)i / TRIES);
        if (rgb_contrast(tried, theme->paper) >= enough) {
            return tried;
        }
    }
    return extreme;
}
