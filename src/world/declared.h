/* What an assignment adds to the engine: the kind that code steers, its settings and its forces.
 * The attribute table is one for the whole process, so these are too. */
#pragma once

#include "world/fields.h"

#include <string.h>

enum {
    MAX_SETTINGS = G_N_ELEMENTS(((struct FlockworkNames *)0)->settings),
    MAX_FORCES = FLOCKWORK_MAX_FORCES,
    DECISION_FORCES = 5,
    NO_SWITCH = -1,
    NO_FIELD = -1,
};

typedef struct {
    Attribute row;     /* its name, type, default, unit and slider, in a file's units */
    size_t offset;     /* of its value in a Flocker */
    const char *field; /* its name in FlockerAttributes; NULL if only flocker_setting reads it */
} DeclaredSetting;

typedef struct {
    const char *name;
    int field;   /* which force of a Decision reports it; NO_FIELD if show_force does */
    int setting; /* the index of its switch; NO_SWITCH if it is always on */
} DeclaredForce;

typedef struct {
    Kind steered;
    DeclaredSetting settings[MAX_SETTINGS];
    size_t setting_count;
    DeclaredForce forces[MAX_FORCES];
    size_t force_count;
    double inertia; /* the weight of the push straight ahead that a drawn sum starts from */
} Declared;

/* The names of a Decision's forces, in order, and then NULL. */
extern const char *const decision_fields[DECISION_FORCES + 1];

/* NO_SWITCH if there is none of that name. */
int declared_find_setting(const Declared *declared, const char *name);

/* One of FlockerAttributes, with its usual row, or else a new number. NULL, with an error, if the
 * steered kind uses the name for something else or there is no more room. */
DeclaredSetting *declared_add_setting(Declared *declared, const char *name, GError **error);

/* Before any world is read or thread started. It must last until the next call. */
void declared_use(const Declared *declared);

/* Until declared_use, the course's flocker with the five forces of a Decision. */
const Declared *declared_in_use(void);

/* The same, in the form that flocker.h reads. */
const struct FlockworkNames *declared_names(void);

/* In the code's units: radians, and 0 or 1 for a switch. */
double setting_read(const DeclaredSetting *setting, const Flocker *self);
void setting_write(const DeclaredSetting *setting, Flocker *self, double value);

/* Its default, and the values that are worth trying, in the code's units. */
double setting_default(const DeclaredSetting *setting);
Range setting_range(const DeclaredSetting *setting);

bool force_is_on(const Declared *declared, size_t force, const Flocker *self);

/* What one call of deliberate() gave. What is most often wanted comes first, since a host sends no
 * more of it than it must. */
typedef struct {
    union {
        double actions[ACT_COUNT];
        struct {
            double turn, speed;
        };
    };
    double memory[MEMORY_SIZE];                 /* as the call left it */
    WeightedForce forces[MAX_FORCES];           /* in the order that they are declared */
    char unknown_setting[FLOCKWORK_LABEL_SIZE]; /* what flocker_setting could not find, or "" */
    bool drew;                                  /* it called flocker_random or rand */
} Response;

/* Readies the notes for a call of deliberate(). It is quicker than clearing them. */
static inline void notes_begin(struct FlockworkNotes *notes, const struct FlockworkNames *names,
                               unsigned long long random_state)
{
    notes->random_state = random_state;
    notes->shown_count = 0;
    notes->names = names;
    notes->reported = 0;
    notes->taps = NULL;
    notes->unknown_setting[0] = '\0';
}

/* Fills in the actions and the memory that the call left. */
static inline void response_take_deeds(Response *response, const Decision *decision,
                                       const Flocker *self)
{
    for (BrainAction action = 0; action < ACT_COUNT; action++) {
        response->actions[action] = brain_field_get(action_field(action), decision);
    }
    memcpy(response->memory, self->memory, sizeof response->memory);
}

/* Fills in the rest. */
static inline void response_take_forces(Response *response, const Decision *decision,
                                        const struct FlockworkNames *names,
                                        const struct FlockworkNotes *notes)
{
    const WeightedForce fields[DECISION_FORCES] = {decision->clearance, decision->separation,
                                                   decision->alignment, decision->centering,
                                                   decision->following};
    memset(response->forces, 0, sizeof *response - offsetof(Response, forces));
    for (size_t i = 0; i < names->force_count; i++) {
        if (names->forces[i].field != NO_FIELD) {
            response->forces[i] = fields[names->forces[i].field];
        } else if ((notes->reported >> i & 1) != 0) {
            response->forces[i] = notes->forces[i];
        }
    }
    flockwork_copy_label(response->unknown_setting, notes->unknown_setting);
}

/* Follows a subject: "asked for a setting ...", with the name that was probably meant. NULL if the
 * response has no unknown setting. Free with g_free. */
char *response_unknown_words(const Response *response);

enum { MOST_FOLLOWS = 64 };

/* One made-up call of deliberate(). `self.notes` is ignored. */
typedef struct {
    Flocker self;
    const Percept *percepts;
    size_t count;
    unsigned long long random_state; /* for flocker_random and rand */

    /* Unless it is 0, the call starts with the memory that was left by the situation this many
     * places earlier in the same list, so that whole episodes can be asked at once. */
    unsigned follows;

    /* For a copy of the code that has taps: what is switched on in this call alone. */
    const struct Change *changes;
    size_t change_count;
} Situation;
