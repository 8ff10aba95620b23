#include "base/number.h"

#include "base/angle.h"

#include <glib.h>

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
