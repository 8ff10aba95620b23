#include "base/error.h"

G_DEFINE_QUARK(flockwork, flockwork_error)

bool fail_as(GError **error, ErrorCode code, const char *format, ...)
{
    if (error != NULL) {
        va_list arguments;
        va_start(arguments, format);
        g_propagate_error(error, g_error_new_valist(FLOCKWORK_ERROR, (int)code, format, arguments));
        va_end(arguments);
    }
    return false;
}
