#include "sim/plan.h"

#include "sim/sense.h"

#include <string.h>

const char *role_name(Role role)
{
    static const char *const names[ROLE_COUNT] = {
        "inertia",   "clearance",          "separation", "alignment", "centering",
        "following", [ROLE_FLOW] = "flow", "shown",      "sum",
    };
    return names[role];
}

Role force_role(size_t force)
{
    const Declared *declared = declared_in_use();
    if (declared->forces[force].field != NO_FIELD) {
        return (Role)(ROLE_CLEARANCE + declared->forces[force].field);
    }
    Mask unused = MASK_ALL << ROLE_CLEARANCE;
    for (size_t i = 0; i < declared->force_count; i++) {
        unused &= declared->forces[i].field != NO_FIELD ? ~BIT(force_role(i)) : MASK_ALL;
    }
    for (size_t i = 0; i < force; i++) {
        unused &= declared->forces[i].field == NO_FIELD ? unused - 1 : MASK_ALL;
    }
    return (Role)g_bit_nth_lsf(unused, -1);
}

const char *role_label(Role role)
{
    const Declared *declared = declared_in_use();
    for (size_t i = 0; i < declared->force_count; i++) {
        if (force_role(i) == role) {
            return declared->forces[i].name;
        }
    }
    return role_name(role);
}

Plan *plan_new(Explain explain)
{
    Plan *plan = g_new0(Plan, 1);
    plan->explain = explain;
    plan->also_explain = -1;
    plan->arrows = g_array_new(FALSE, FALSE, sizeof(Arrow));
    plan->deeds = g_array_new(FALSE, FALSE, sizeof(Deeds));
    return plan;
}

void plan_free(Plan *plan)
{
    if (plan != NULL) {
        g_free(plan->intents);
        g_array_unref(plan->arrows);
        g_array_unref(plan->deeds);
        g_free(plan);
    }
}

void plan_reset(Plan *plan, size_t count)
{
    if (count != plan->count || plan->intents == NULL) {
        plan->intents = g_renew(Intent, plan->intents, count + 1);
        plan->count = count;
    }
    memset(plan->intents, 0, count * sizeof(Intent));
    g_array_set_size(plan->arrows, 0);
    g_array_set_size(plan->deeds, 0);
}

void plan_add_arrow(Plan *plan, size_t agent, Role role, const char *label, Vector force)
{
    Arrow arrow = {.agent = (uint32_t)agent, .role = role, .force = force};
    g_strlcpy(arrow.label, label != NULL ? label : role_name(role), sizeof arrow.label);
    const char *end = NULL;
    g_utf8_validate(arrow.label, -1, &end);
    arrow.label[end - arrow.label] = '\0';
    g_array_append_val(plan->arrows, arrow);
}

void plan_add_response(Plan *plan, size_t agent, const Profile *profile, const Response *response)
{
    const Declared *declared = declared_in_use();
    Flocker self = flocker_make(profile, 0, NULL, NULL);
    WeightedForce sum = {declared->inertia, 0};
    if (declared->inertia != 0) {
        plan_add_arrow(plan, agent, ROLE_INERTIA, NULL, (Vector){sum.fx, 0, 0});
    }
    for (size_t i = 0; i < declared->force_count; i++) {
        if (force_is_on(declared, i, &self)) {
            WeightedForce force = response->forces[i];
            plan_add_arrow(plan, agent, force_role(i), declared->forces[i].name,
                           (Vector){force.fx, force.fy, 0});
            sum = force_add(sum, force);
        }
    }
    plan_add_arrow(plan, agent, ROLE_SUM, NULL, (Vector){sum.fx, sum.fy, 0});
}

Deeds *plan_remember(Plan *plan, size_t agent, const double memory[MEMORY_SIZE])
{
    Deeds deeds = {.agent = (uint32_t)agent};
    memcpy(deeds.memory, memory, sizeof deeds.memory);
    g_array_append_val(plan->deeds, deeds);
    return &g_array_index(plan->deeds, Deeds, plan->deeds->len - 1);
}

static int by_agent(const void *a, const void *b)
{
    uint32_t first = ((const Arrow *)a)->agent;
    uint32_t second = ((const Arrow *)b)->agent;
    return (first > second) - (first < second);
}

void plan_sort_arrows(Plan *plan)
{
    g_array_sort(plan->arrows, by_agent); /* which is stable */
}

const Arrow *plan_arrows(const Plan *plan, size_t agent, size_t *count)
{
    const Arrow *arrows = (const Arrow *)(void *)plan->arrows->data;
    size_t first = 0;
    size_t end = plan->arrows->len;
    while (first < end) {
        size_t middle = (first + end) / 2;
        if (arrows[middle].agent < agent) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    while (end < plan->arrows->len && arrows[end].agent == agent) {
        end++;
    }
    *count = end - first;
    return *count > 0 ? &arrows[first] : NULL;
}
