/* What turns a series of images into the bytes of a film. */
#pragma once

#include "picture/export.h"

#include <cairo.h>
#include <stdio.h>

typedef struct Encoder Encoder;
struct Encoder {
    bool (*add)(Encoder *encoder, cairo_surface_t *image, GError **error);
    bool (*finish)(Encoder *encoder, GError **error);
    void (*free)(Encoder *encoder);
};

/* The size is in pixels. The caller checks the stream for errors. */
Encoder *gif_encoder_new(FILE *stream, int width, int height, double milliseconds, GError **error);
Encoder *mp4_encoder_new(FILE *stream, int width, int height, double milliseconds, GError **error);
