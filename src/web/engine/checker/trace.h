#pragma once

#include "web/engine/checker/maker.h"

/* Records a TracedCall, which is given in base 64, and sends how many lines ran. */
void trace_send(OwnFiles *files, bool have_changed, const char *call);
