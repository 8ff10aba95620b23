/* Numbers as text, the same in every locale. */
#pragma once

typedef struct {
    char text[32];
} NumberText;

/* Short, and reads back exactly: printf("%s", number_text(x).text). */
NumberText number_text(double value);

/* A measurement to nine digits and at most nine places, which a spreadsheet saves unchanged. */
NumberText number_figure(double value);

/* An angle in degrees, chosen to give the same radians back where any number of degrees does. */
double number_degrees(double in_radians);

/* For sorting doubles into rising order. */
int number_compare(const void *a, const void *b);
