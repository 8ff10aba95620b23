/* How a variable's bytes are laid out, worked out from the declarations of the student's files and
 * flocker.h. The code is always compiled for the processor that we run on. */
#pragma once

#include "source/code.h"

typedef enum {
    LAYOUT_UNKNOWN, /* a union, a struct with bit fields, or a type of the C library */
    LAYOUT_SIGNED,
    LAYOUT_UNSIGNED,
    LAYOUT_BOOL,
    LAYOUT_ENUM,
    LAYOUT_REAL,
    LAYOUT_POINTER,
    LAYOUT_ARRAY,
    LAYOUT_STRUCT,
} CLayoutKind;

typedef struct CLayout CLayout;
struct CLayout {
    CLayoutKind kind;
    size_t size, align;    /* an array whose length is not known has a size of 0 */
    const CLayout *inner;  /* what an array holds, or a pointer points at */
    const CLayout *member; /* the first of a struct or an enum */

    /* For a member, whose own layout is `inner`. */
    const CToken *name;
    gint64 at; /* its offset in a struct, or its value in an enum */
    const CLayout *next;
};

typedef struct CLayouts CLayouts;

/* It adds nodes to the code, so any copy is written first. The header's text must outlast it. */
CLayouts *layouts_new(Code *code, const char *header);
void layouts_free(CLayouts *layouts);

/* Of a variable, or of what a function returns. */
const CLayout *layout_of(CLayouts *layouts, const Node *declared);

/* Of the member of this name in any struct that has been asked about; or NULL. */
const CLayout *layout_of_member(const CLayouts *layouts, const CToken *name);
