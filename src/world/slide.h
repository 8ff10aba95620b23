/* The settings that a world names for presenting, in its `sliders` and its `versus`. Both are lists
 * of NAME=VALUE (LABEL), where the label may be left out, and so may a slider's value. */
#pragma once

#include "world/attribute.h"
#include "world/read.h"

enum { MOST_SLIDE_SETTINGS = 6 };

typedef struct {
    const Attribute *attribute;
    Kind kind;      /* whose it is, unless it is the world's */
    char value[64]; /* in `versus` */
    Range range;    /* in `sliders`, from a value such as 0..2; or empty */
    char label[128];
} SlideSetting;

typedef struct {
    SlideSetting each[MOST_SLIDE_SETTINGS];
    size_t count;
} SlideSettings;

/* A name with no "KIND." before it is of the commonest mover, or else of the world. After an error,
 * the settings are those that came before it. */
bool slide_read_sliders(const World *world, const char *list, SlideSettings *sliders,
                        GError **error);
bool slide_read_versus(const World *world, SlideSettings *settings, GError **error);

/* "flocker.aw=VALUE", as --set takes it. Free with g_free. */
char *slide_setting_text(const SlideSetting *setting, const char *value);

/* The world that runs beside `world`, which came from this text with these overrides. It is NULL,
 * with no error, if there is no `versus`. */
World *slide_parse_versus(const World *world, const char *text, Overrides overrides,
                          GError **error);

/* The kind that has the most agents that can move, or else the kind that the code steers. */
Kind commonest_mover(const World *world, const State *state);
