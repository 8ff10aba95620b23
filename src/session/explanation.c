#include "session/explanation.h"

#include "base/angle.h"
#include "session/sliders.h"
#include "sim/feel.h"
#include "sim/sense.h"
#include "world/declared.h"

/* The selected agent at the step on screen. */
typedef struct {
    const World *world;
    const State *state;
    const Plan *plan;   /* may be NULL */
    const Agent *agent; /* NULL if there is none */
    size_t index;
    const Arrow *arrows;
    size_t arrow_count;
} Subject;

/* With nobody selected, the first whose arrows the world asks for. */
static const Agent *agent_to_explain(const Session *session)
{
    const State *state = session_state(session);
    for (size_t i = 0; session_selected(session) == NO_AGENT && i < state->count; i++) {
        const Profile *profile = world_profile(session_world(session), &state->agents[i]);
        if (profile->debug && profile->forward_max > 0) {
            return &state->agents[i];
        }
    }
    return state_find(state, session_selected(session));
}

static Subject subject_of(const Session *session)
{
    const Moment *moment = session_moment(session);
    Subject subject = {.world = moment_world(moment), .state = moment->state, .plan = moment->plan};
    subject.agent = agent_to_explain(session);
    if (subject.agent != NULL) {
        subject.index = (size_t)(subject.agent - moment->state->agents);
    }
    if (subject.agent != NULL && subject.plan != NULL) {
        subject.arrows = plan_arrows(subject.plan, subject.index, &subject.arrow_count);
    }
    return subject;
}

/* As in "34.0° left". Free with g_free. */
static char *bearing(double angle)
{
    double size = fabs(degrees(angle_signed(angle)));
    if (!isfinite(size)) {
        return g_strdup("NaN");
    }
    if (size < 0.05 || size > 179.95) {
        return g_strdup(size < 1 ? "ahead" : "behind");
    }
    return g_strdup_printf("%.1f° %s", size, angle_signed(angle) > 0 ? "right" : "left");
}

/* What it does besides steering, under the names that its code uses. */
static void append_deeds(GString *text, const Subject *subject)
{
    for (guint i = 0; i < subject->plan->deeds->len; i++) {
        const Deeds *deeds = &g_array_index(subject->plan->deeds, Deeds, i);
        for (BrainAction action = ACT_SPEED + 1;
             deeds->agent == subject->index && action < ACT_COUNT; action++) {
            if (deeds->actions[action] != 0) {
                g_autofree char *value =
                    brain_field_text(action_field(action), deeds->actions[action]);
                g_string_append_printf(text, " It sets %s to %s.", action_field(action)->name,
                                       value);
            }
        }
    }
}

static char *outcome_of(const Session *session, const Subject *subject)
{
    const Profile *profile = world_profile(subject->world, subject->agent);
    if (subject->agent->dead) {
        return g_strdup(profile->category == LIGHT ? "It has just been eaten."
                                                   : "It has just died.");
    }
    if (session_moment(session)->fault != NULL) {
        return g_strdup("The brain failed in this step, so nothing was decided.");
    }
    if (subject->plan == NULL) {
        return g_strdup("Nothing has been decided yet.");
    }
    const Intent *intent = &subject->plan->intents[subject->index];
    if (!intent->decided) {
        bool recorded = subject->world->is_log && profile->forward_max > 0;
        return g_strdup(recorded ? "A recording has positions, and no forces."
                                 : kind_row(profile->kind)->help);
    }
    g_autofree char *wanted = bearing(intent->turn);
    GString *text = g_string_new(NULL);
    if (fabs(degrees(intent->turn)) < 0.05) {
        g_string_printf(text, "It wants to go straight on at speed %.3g.", intent->speed);
    } else {
        g_string_printf(text, "It wants to turn %s at speed %.3g.",
                        g_str_equal(wanted, "behind") ? "round" : wanted, intent->speed);
    }
    if (profile->max_turn < M_PI && fabs(intent->turn) > profile->max_turn) {
        g_string_append_printf(text, " Its body allows %.3g° a step.", degrees(profile->max_turn));
    }
    append_deeds(text, subject);
    return g_string_free(text, FALSE);
}

static int by_distance(gconstpointer a, gconstpointer b, gpointer percepts)
{
    double first = g_array_index((GArray *)percepts, Percept, *(const guint *)a).distance;
    double second = g_array_index((GArray *)percepts, Percept, *(const guint *)b).distance;
    return (first > second) - (first < second);
}

static void append_roles(GString *text, GArray *const reach[ROLE_COUNT], uint32_t other)
{
    static const char *const short_names[ROLE_COUNT] = {
        [ROLE_CLEARANCE] = "clear",  [ROLE_SEPARATION] = "separate", [ROLE_ALIGNMENT] = "align",
        [ROLE_CENTERING] = "center", [ROLE_FOLLOWING] = "follow",
    };
    for (Role role = 0; role < ROLE_COUNT; role++) {
        for (guint i = 0; reach[role] != NULL && i < reach[role]->len; i++) {
            if (g_array_index(reach[role], uint32_t, i) == other) {
                g_string_append_printf(text, "%s ", short_names[role]);
            }
        }
    }
}

/* Takes the text, and keeps it for as long as the explanation. */
static const char *kept(Explanation *explanation, char *text)
{
    g_ptr_array_add(explanation->texts, text);
    return text;
}

#define SAY(explanation, ...) kept(explanation, g_strdup_printf(__VA_ARGS__))

static void add_forces(Explanation *to, const Subject *subject, GArray *const reach[ROLE_COUNT])
{
    for (size_t i = 0; i < subject->arrow_count; i++) {
        const Arrow *arrow = &subject->arrows[i];
        double weight = vector_length(arrow->force);
        bool plain = weight == 0 || (weight >= 0.1 && weight < 1e4);
        ForceLine line = {
            arrow->role,
            {SAY(to, "%s", arrow->label), SAY(to, plain ? "%.2f" : "%.2g", weight),
             weight == 0 ? "" : kept(to, bearing(atan2(arrow->force.y, arrow->force.x))),
             reach[arrow->role] != NULL ? SAY(to, "%u", reach[arrow->role]->len) : ""}};
        g_array_append_val(to->forces, line);
    }
    Mask roles = BIT(ROLE_INERTIA) | BIT(ROLE_SUM);
    for (size_t i = 0; i < declared_in_use()->force_count; i++) {
        roles |= BIT(force_role(i));
    }
    for (Role role = 0; subject->arrow_count == 0 && role < ROLE_COUNT; role++) {
        if ((roles & BIT(role)) != 0) {
            ForceLine line = {role, {role_label(role), "", "", ""}};
            g_array_append_val(to->forces, line);
        }
    }
}

/* Its memory, and what it senses of itself, as far as they are not 0. */
static const char *memory_of(Explanation *to, const Subject *subject)
{
    if (world_profile(subject->world, subject->agent)->kind != declared_in_use()->steered) {
        return "";
    }
    Flocker self = flocker_of(subject->world, subject->state, subject->agent);
    GString *text = g_string_new("memory:");
    bool used = false;
    for (size_t i = 0; i < MEMORY_SIZE; i++) {
        used = used || self.memory[i] != 0;
        g_string_append_printf(text, "  %.4g", self.memory[i]);
    }
    g_string_truncate(text, used ? text->len : 0);
    for (Sense sense = SENSE_OWN_SIGNAL; sense < SENSE_COUNT; sense++) {
        double value = sense_get(sense, &self, NULL);
        if (value != 0) {
            g_autofree char *words = brain_field_text(sense_field(sense), value);
            g_string_append_printf(text, "%s%s:\u00a0%s", text->len > 0 ? " · " : "",
                                   sense_field(sense)->name, words);
        }
    }
    return kept(to, g_string_free(text, FALSE));
}

static void add_seen(Explanation *to, const Subject *subject, guint most_seen,
                     GArray *const reach[ROLE_COUNT])
{
    g_autoptr(GArray) seen = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) percepts = sense_one(subject->world, subject->state, subject->index, seen);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < percepts->len; i++) {
        g_array_append_val(order, i);
    }
    g_array_sort_with_data(order, by_distance, percepts);
    to->seen_heading =
        SAY(to, order->len > most_seen ? "It sees %u; these are the nearest" : "It sees %u",
            order->len);
    for (guint i = 0; i < MIN(order->len, most_seen); i++) {
        guint at = g_array_index(order, guint, i);
        const Percept *percept = &g_array_index(percepts, Percept, at);
        uint32_t index = g_array_index(seen, uint32_t, at);
        const Agent *other = &subject->state->agents[index];
        const char *kind = kind_row(world_profile(subject->world, other)->kind)->name;
        GString *roles = g_string_new(NULL);
        append_roles(roles, reach, index);
        if (percept->signal != 0) {
            g_string_append_printf(roles, "signal %d", percept->signal);
        }
        SeenLine line = {
            {SAY(to, "%s %d", percept->category == PREDATOR ? "predator" : kind, other->id),
             SAY(to, percept->distance >= 2 ? "%.1f" : "%.3f", percept->distance),
             kept(to, bearing(percept->angle)), kept(to, g_string_free(roles, FALSE))},
            at,
            *percept};
        g_array_append_val(to->seen, line);
    }
}

static void add_subject(Explanation *to, const Session *session, const Subject *subject)
{
    const Agent *agent = subject->agent;
    if (agent == NULL) {
        to->heading = "Why did it turn?";
        to->facts = session_selected(session) != NO_AGENT
                        ? "The selected agent is not in this step."
                        : "Click an agent to find out.";
        return;
    }
    const Space *space = &subject->world->settings.space;
    int decimals = MAX(space->width, space->height) < 20 ? 3 : 1;
    g_autofree char *brain = side_label(&session->sides[session->focus]);
    bool versus = session->side_count > 1;
    to->heading = SAY(to, "%s %d%s%s", kind_row(world_profile(subject->world, agent)->kind)->name,
                      agent->id, versus ? " · " : "", versus ? brain : "");
    to->facts = SAY(to, "at %.*f, %.*f · heading %.0f° · speed %.3g", decimals, agent->x, decimals,
                    agent->y, degrees(agent->heading), agent->speed);
    to->outcome = kept(to, outcome_of(session, subject));
    to->memory = memory_of(to, subject);
}

Explanation explanation_make(const Session *session, guint most_seen)
{
    Subject subject = subject_of(session);
    Explanation made = {
        .outcome = "",
        .memory = "",
        .seen_heading = "",
        .agent = subject.agent,
        .has_arrows = subject.arrow_count > 0,
        .forces = g_array_new(FALSE, FALSE, sizeof(ForceLine)),
        .seen = g_array_new(FALSE, FALSE, sizeof(SeenLine)),
        .texts = g_ptr_array_new_with_free_func(g_free),
    };
    bool senses = subject.agent != NULL && !subject.agent->dead &&
                  world_profile(subject.world, subject.agent)->forward_max > 0;
    GArray *reach[ROLE_COUNT] = {0};
    Mask roles = senses && session_moment(session)->fault != NULL ? MASK_ALL : 0;
    for (size_t i = 0; senses && i < subject.arrow_count; i++) {
        roles |= BIT(subject.arrows[i].role);
    }
    for (Role role = ROLE_CLEARANCE; role <= ROLE_FOLLOWING; role++) {
        if ((roles & BIT(role)) != 0) {
            reach[role] = agents_in_reach(subject.world, subject.state, subject.index, role);
        }
    }
    add_subject(&made, session, &subject);
    add_forces(&made, &subject, reach);
    if (senses) {
        add_seen(&made, &subject, most_seen, reach);
    }
    for (Role role = 0; role < ROLE_COUNT; role++) {
        g_clear_pointer(&reach[role], g_array_unref);
    }
    return made;
}

void explanation_clear(Explanation *explanation)
{
    g_array_unref(explanation->forces);
    g_array_unref(explanation->seen);
    g_ptr_array_unref(explanation->texts);
}

void explanation_draw(Pen *pen, const Stage *stage, LabelPlaces *places, double width,
                      double height)
{
    Subject subject = subject_of(stage->session);
    DrawOptions options = stage->options;
    options.places = label_places_while(places, stage->session->playing);
    options.presenting = false;
    const TraceMarks *marks = stage_trace(stage);
    draw_tip_to_tail(pen, marks != NULL ? marks->terms : subject.arrows,
                     marks != NULL ? marks->term_count : subject.arrow_count, &options, width,
                     height);
}
