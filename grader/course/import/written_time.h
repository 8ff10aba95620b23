/* A time as a platform writes it for people. */
#pragma once

#include <glib.h>

/* "2031-03-14-21-05-33", "Mar 14, 2031 905 PM", "Freitag, 14. März 2031, 21:05". It is read in
 * `zone`, unless it ends with an offset. NULL if it is no time, or could be two, as 03/04/2031. */
GDateTime *written_time_read(const char *text, GTimeZone *zone);

/* The zone of "... 9:05:33 PM EDT". NULL if it names none, or one that several places use. */
GTimeZone *written_time_zone(const char *text);
