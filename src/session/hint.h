/* A line that says what the mouse does just now. */
#pragma once

#include "session/stage.h"

/* Free with g_free. */
char *hint_for(const Stage *stage);
