/* Long work: a progress line on a terminal, and stopping cleanly on Ctrl-C. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

/* Shows nothing unless standard error is a terminal and the work has taken a moment. */
void progress_show(const char *what, size_t done, size_t total);
void progress_clear(void);

/* After this, SIGINT, SIGTERM and SIGHUP only raise a flag, which loops must poll. A second one
 * ends the process. */
void interrupt_catch(void);

/* False, with an error, once the user has asked to stop. */
bool interrupt_check(GError **error);

/* After tidying up: ends the process by the signal that was caught, if any, so that a shell's loop
 * stops too. */
void interrupt_resume(void);
