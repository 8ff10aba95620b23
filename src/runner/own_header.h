/* What a student has added to their copy of flocker.h. */
#pragma once

/* Their text, line for line, with everything that our header declares blanked out: so our types and
 * helpers win, whatever was done to them. NULL if they added nothing. Free with g_free. */
char *own_header_additions(const char *theirs, const char *ours);
