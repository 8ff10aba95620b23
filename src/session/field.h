/* One attribute as a person sees and types it, with no widgets. */
#pragma once

#include "world/attribute.h"

const char *field_label(const Attribute *attribute);

/* What a short name such as "ow" stands for, or NULL. */
const char *field_gloss(const Attribute *attribute);

/* Free with g_free. */
char *field_help(const Attribute *attribute);

typedef struct {
    double value;
    char text[32];
    Range slider;
    double notch; /* the slider's step; 0 if it is empty */
} FieldNumber;

/* For a number, an angle or an integer. */
FieldNumber field_number(const Attribute *attribute, const void *record, Range slider);

/* The value as a file gives it. Text that is no number is left for the reader to refuse. Free with
 * g_free. */
char *field_from_number(const Attribute *attribute, double value);
char *field_from_text(const Attribute *attribute, const char *typed);
