/* Which attributes can be changed by hand for the selection, a kind or the world, with no widgets:
 * what is behind the window's Edit pane and the page's sliders. */
#pragma once

#include "session/session.h"

typedef enum { SCOPE_SELECTION, SCOPE_KIND, SCOPE_WORLD, SCOPE_COUNT } Scope;

typedef struct {
    Scope scope;
    Kind kind;
    int32_t selected; /* as last seen */
    int most;         /* the top of the count slider; 0 where there is none, -1 if unknown */
} Form;

/* Turns to whoever has been selected. `adding` says that a tool is putting agents in. */
void form_follow(Form *form, const Session *session, Mask news, bool adding);

/* BIT(kind) for its own kind, and for each that is in the world. */
Mask form_kinds(const Form *form, const Session *session);

/* "flocker 3", "5 agents". Free with g_free. */
char *form_selection_name(const Form *form, const Session *session);

typedef struct {
    const Attribute *attribute;
    const char *heading; /* that it comes under; "" for none */
    bool is_main;        /* it is one of the few that matter most */
} FormRow;

/* FormRow: all that it might show, which depends only on the kind and on whether it is the world's.
 */
GArray *form_rows(const Form *form);

/* What holds the values of an agent's attributes. Call it before form_shows. */
Blueprint form_subject(Form *form, const Session *session);
Blueprint form_subject_of_kind(const Moment *moment, Kind kind);

/* Whether the row would do anything just now, and if so its slider, which may be empty. */
bool form_shows(const Form *form, const Session *session, const Attribute *attribute,
                const Blueprint *subject, Range *slider);

/* `value` is as a file gives it. `continues` is true for the second and later values of a drag. */
void form_set(const Form *form, Session *session, const Attribute *attribute, const char *value,
              bool continues);
