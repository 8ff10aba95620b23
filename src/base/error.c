#include "base/error.h"

G_DEFINE_QUARK(flockwork, flockwork_error)

G_GNUC_PRINTF(3, 0)
static void set_error(GError **error, ErrorCode code, const char *format, va_list arguments)
{
    if (error != NULL) {
        g_propagate_error(error, g_error_new_valist(FLOCKWORK_ERROR, (int)code, format, arguments));
    }
}

bool fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, ERROR_FAILED, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_as(GError **error, ErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, code, format, arguments);
    va_end(arguments);
    return false;
}
