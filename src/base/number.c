#include "base/number.h"

#include "base/angle.h"

#include <glib.h>
#include <stdint.h>
#include <string.h>

enum { FIGURE_DIGITS = 9 };

NumberText number_text(double value)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    NumberText number;
    if (fabs(value) < 1e9 && value == (int)value) {
        g_snprintf(number.text, sizeof number.text, "%d", (int)value);
        return number;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_ascii_formatd(number.text, sizeof number.text, formats[i], value);
        if (g_ascii_strtod(number.text, NULL) == value) {
            break;
        }
    }
    return number;
}

NumberText number_figure(double value)
{
    int places = FIGURE_DIGITS;
    for (uint32_t power = 1; places > 0 && fabs(value) >= power; power *= 10) {
        places--;
    }
    if (places == 0) {
        return number_text(round(value));
    }
    char format[] = {'%', '.', (char)('0' + places), 'f', '\0'};
    NumberText number;
    g_ascii_formatd(number.text, sizeof number.text, format, value);
    char *end = number.text + strlen(number.text);
    while (end[-1] == '0') {
        end--;
    }
    end[end[-1] == '.' ? -1 : 0] = '\0';
    return number;
}

double number_degrees(double in_radians)
{
    double plain = degrees(in_radians);
    double candidates[] = {round(plain * 1e6) / 1e6, plain, nextafter(plain, INFINITY),
                           nextafter(plain, -INFINITY)};
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        if (radians(candidates[i]) == in_radians) {
            return candidates[i];
        }
    }
    return plain;
}

int number_compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}
