/* One compiled copy of a student's code, in which changes can be switched on. It is a Runner, so
 * whatever can be asked of their code can be asked of the changed code. */
#pragma once

#include "runner/calls/taps.h"
#include "source/copy.h"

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
