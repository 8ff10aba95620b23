/* The text of a copy of a student's file that calls the tap: see runner/calls/taps.h. */
#pragma once

#include "source/code.h"

/* Each level has the taps of those before it. */
typedef enum {
    COPY_GATES,     /* statements can be left out, and loops counted */
    COPY_VARIABLES, /* variables and the percept in hand can be watched; crashes can be kept off */
    COPY_STEPS,     /* calls, conditions and fields can be traced. No later level has these taps. */
    COPY_VALUES,    /* any value can be changed. Arguments are worked out from left to right. */
    COPY_FRACTIONS, /* whole numbers are doubles that the tap rounds, so that it can fail to */
} CopyLevel;

/* The copy has the same line numbers. Odd code can be misread, so that it does not compile: lines
 * that the compiler's `errors` name are then left as they are. Free with g_free. */
char *copy_text(const Code *code, const SourceFile *file, CopyLevel level, const char *errors);

/* The functions that a call can be turned to, its own first: those of the same shape. */
GPtrArray *copy_callees(const Code *code, const Node *call);
