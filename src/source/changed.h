/* One compiled copy of a student's code, in which changes can be switched on. It is a Runner, so
 * whatever can be asked of their code can be asked of the changed code. */
#pragma once

#include "runner/calls/taps.h"
#include "source/code.h"

/* Each level has the taps of those before it. */
typedef enum {
    COPY_GATES,     /* statements can be left out, and loops counted */
    COPY_VARIABLES, /* variables and the percept in hand can be watched; crashes can be kept off */
    COPY_STEPS,     /* calls, conditions and fields can be traced. No later level has these taps. */
    COPY_VALUES,    /* any value can be changed. Arguments are worked out from left to right. */
    COPY_FRACTIONS, /* whole numbers are doubles that the tap rounds, so that it can fail to */
} CopyLevel;

/* The text of a copy of a file, which calls the tap. It has the same line numbers. Odd code can be
 * misread, so that it does not compile: lines that the compiler's `errors` name are then left as
 * they are. Free with g_free. */
char *copy_text(const Code *code, const SourceFile *file, CopyLevel level, const char *errors);

/* Lines of the main file that a second try leaves out: statements there do nothing, what they would
 * declare or return is zero, and conditions are false. */
typedef struct {
    int first, last;
} LineRange;

typedef struct {
    LineRange lines;
    unsigned users; /* a bit for each force that needs them */
} Omission;

typedef struct {
    Runner runner;
    Code *code;
    Wire *wire;        /* its orders and its changes are the caller's to set */
    GArray *omissions; /* Omission: those are left out that the part in hand does not need */
    size_t part;       /* a force; or else deliberate(), which needs those that are switched on */
    bool loop_stopped; /* the last fault was a loop that went round too often */

    Runner *copy;
    Mind mind;
    Fault fault;
    double call_seconds;
} ChangedCode;

/* NULL if no copy compiles, with an error only for a fault of ours. Free it as a Runner. */
ChangedCode *changed_code_new(const Runner *original, CopyLevel level, GError **error);

static inline Operand operand_constant(double value)
{
    return (Operand){FROM_CONSTANT, .constant = value};
}

/* For example, {b->site, .operation = OP_LESS, operand_latest(b->child),
 * operand_latest(b->child->next)} makes the comparison `b` a "<". */
static inline Operand operand_latest(const Node *node)
{
    return (Operand){FROM_LATEST, .site = node_inner(node)->site};
}
