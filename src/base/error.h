/* The one error domain. A message says where, what and what to do. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define FLOCKWORK_ERROR (flockwork_error_quark())
GQuark flockwork_error_quark(void);

typedef enum {
    ERROR_FAILED, /* bad input or a failed run: exit status 1 */
    ERROR_USAGE,  /* a wrong command line: exit status 2 */
    ERROR_BRAIN,  /* the student's code is at fault, and not we: exit status 1 */
} ErrorCode;

/* Each sets *error and returns false, so that a caller can write `return fail(error, ...)`. */
bool fail_as(GError **error, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
#define fail(error, ...) fail_as(error, ERROR_FAILED, __VA_ARGS__)
