/* The few sliders that stand beside a world while it is presented. */
#pragma once

#include "session/session.h"
#include "world/slide.h"

/* Those that the world names, or else the weights of its forces. A recording has none. */
SlideSettings sliders_of(const Session *session);

typedef struct {
    const char *label;
    char text[64]; /* the value, to show */
    double value;
    Range range;
    double notch;
} SliderReading;

/* The label lasts as long as the slider. */
SliderReading slider_read(const SlideSetting *slider, const Side *side);

/* Rounds the value to a notch in the range. `continues` is as for form_set. */
void slider_set(Session *session, const SlideSetting *slider, double value, bool continues);

/* Runs the world a second time beside itself, held at the sliders' present values; or ends that. */
void sliders_compare(Session *session);

/* What tells a side from the other: its brain, its settings, or both. Free with g_free. */
char *side_label(const Side *side);
