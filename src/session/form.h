/* Which attributes can be changed by hand for the selection, a kind or the world, with no widgets:
 * what is behind the window's Edit pane and the page's sliders. */
#pragma once

#include "session/session.h"

/* ---- One attribute, as a person sees and types it ------------------------------------------- */

const char *field_label(const Attribute *attribute);

/* What a short name such as "ow" stands for, or NULL. */
const char *field_gloss(const Attribute *attribute);

/* Free with g_free. */
char *field_help(const Attribute *attribute);

typedef struct {
    double value;
    char text[32];
    Range slider;
    double notch; /* the slider's step; 0 if it is empty */
} FieldNumber;

/* For a number, an angle or an integer. */
FieldNumber field_number(const Attribute *attribute, const void *record, Range slider);

/* The value as a file gives it. Text that is no number is left for the reader to refuse. Free with
 * g_free. */
char *field_from_number(const Attribute *attribute, double value);
char *field_from_text(const Attribute *attribute, const char *typed);

/* ---- The rows ------------------------------------------------------------------------------- */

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

/* FormRow: all that it might show. That depends only on its kind, unless it is the world's. */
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
