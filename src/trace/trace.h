/* One call of deliberate(), recorded line by line, so that it can be gone through forwards and
 * back. The command, the window and the page only lay out what is here. */
#pragma once

#include "source/changed.h"
#include "source/layout.h"
#include "trace/marks.h"

/* All that a flocker is given at one step. It holds no pointer, so it can be sent as bytes. */
typedef struct {
    char where[64]; /* "flocker 2 at step 3" */
    int32_t agent, step;
    Flocker self;
    unsigned long long random_state;
    size_t count;
    Percept percepts[];
} TracedCall;

/* A TracedCall, or NULL unless the code steers this agent. A negative id is for the first one. */
GBytes *traced_call_new(const World *world, const State *state, int32_t id, GError **error);

/* One run of one line. What is shown with it is how things stand once it has run. */
typedef struct {
    const Node *node;
    guint call;  /* the run at which its function was called */
    int depth;   /* of that call; 1 in deliberate() */
    int in_hand; /* the index of the percept that the code is looking at, or -1 */
    guint first_value, end_value;
} LineRun;

/* A variable as one run left it, or the result of an expression. */
typedef struct TracedValue {
    Tap tap; /* that made it known */
    const Node *node;
    const CLayout *layout;
    const struct TracedValue *before; /* the same variable before this run, or NULL */
    guint run, call;
    uintptr_t address;
    size_t size;
    _Alignas(double) unsigned char bytes[];
} TracedValue;

typedef struct {
    GArray *runs;      /* LineRun; never empty after trace_record has succeeded */
    char *outcome;     /* sentences on how the call ended */
    bool returned;     /* if not, it crashed or was stopped */
    bool is_cut;       /* the call went on beyond the last run */
    Response response; /* if it returned */

    GPtrArray *values; /* TracedValue, in order */
    GBytes *bytes;
    const TracedCall *call;
    uintptr_t percepts; /* their address in the code's memory */
    ChangedCode *copy;
    guint site_count; /* of the copy, before the layouts added to its nodes */
    char *header;
    CLayouts *layouts;
} Trace;

/* Compiles a copy of these SourceFiles that can be traced. They and the maker must outlast it. */
Trace *trace_new(RunnerMaker *maker, const GPtrArray *files, GError **error);
void trace_free(Trace *trace);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trace, trace_free)

/* Makes the call, in place of any earlier one. A crash is part of a trace, and no error. */
bool trace_record(Trace *trace, GBytes *call, GError **error);

static inline const LineRun *trace_run(const Trace *trace, guint run)
{
    return &g_array_index(trace->runs, LineRun, run);
}

static inline int run_line(const LineRun *run)
{
    return run->node->first->line;
}

typedef enum { TRACE_BACK, TRACE_NEXT, TRACE_OVER, TRACE_OUT } TraceMove;

/* TRACE_OVER passes over the functions that a line calls, and TRACE_OUT the rest of this one. */
guint trace_move(const Trace *trace, guint run, TraceMove move);

/* The next run of a line after `run`, going round to the start; or -1 if it never runs. */
int trace_find_line(const Trace *trace, guint run, const char *file, int line);

/* ---- Words (facts.c) ------------------------------------------------------------------------ */

typedef enum {
    FACT_READ,     /* a field or a function's result that the line used */
    FACT_CHANGED,  /* a variable, or a part of one */
    FACT_RESULT,   /* of a condition or a return, with no name */
    FACT_VARIABLE, /* one that is in sight; its value has a line for each member */
} FactKind;

typedef struct {
    FactKind kind;
    char *name, *value;
    bool is_new; /* a variable that this run changed */
} Fact;

/* Each gives a GArray of Fact: what the run did, in order, and the variables in sight after it. */
GArray *trace_deeds(const Trace *trace, guint run);
GArray *trace_variables(const Trace *trace, guint run);

/* The deeds as one line of text: those that are FACT_READ, or else all the others. For g_free. */
char *trace_words(const Trace *trace, guint run, bool reads);

/* The run of an earlier line that led to this one in the same call and turn of a loop, or -1. */
int trace_run_above(const Trace *trace, guint run);

/* "separation_force(), for flocker 2 at step 3, with percepts[2] in hand". For g_free. */
char *trace_place(const Trace *trace, guint index);

/* The forces in sight, and the percept in hand. */
TraceMarks trace_marks(const Trace *trace, guint index);

/* ---- For the files of this folder ----------------------------------------------------------- */

/* TracedValue: each variable in sight after the run, in the order of the text. */
GPtrArray *trace_values_in_sight(const Trace *trace, guint index);
double layout_number(const CLayout *layout, const unsigned char *bytes);
bool layout_force(const CLayout *layout, const unsigned char *bytes, WeightedForce *force);
