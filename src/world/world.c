#include "world/world.h"

#include "world/attribute.h"

#include <string.h>

World *world_new(const char *name)
{
    World *world = g_new0(World, 1);
    world->name = g_strdup(name);
    attributes_set_fallbacks(0, &world->settings);
    world->profiles = g_array_new(FALSE, FALSE, sizeof(Profile));
    world->known = g_hash_table_new(NULL, NULL);
    world->frames = g_ptr_array_new_with_free_func((GDestroyNotify)state_free);
    g_ptr_array_add(world->frames, state_new());
    world->origins = g_array_new(FALSE, TRUE, sizeof(Origin));
    world->warnings = g_ptr_array_new_with_free_func(g_free);
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        Blueprint blueprint = blueprint_default(kind);
        world->default_profiles[kind] = world_intern(world, &blueprint.profile);
    }
    return world;
}

void world_free(World *world)
{
    if (world == NULL) {
        return;
    }
    g_free(world->name);
    g_free(world->path);
    g_array_unref(world->profiles);
    g_hash_table_unref(world->known);
    g_ptr_array_unref(world->frames);
    g_array_unref(world->origins);
    g_clear_pointer(&world->unplaced, g_array_unref);
    g_ptr_array_unref(world->warnings);
    g_free(world);
}

static guint hash_profile(const Profile *profile)
{
    uint64_t words[sizeof(Profile) / sizeof(uint64_t)];
    memcpy(words, profile, sizeof words);
    uint64_t hash = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        hash = (hash ^ words[i] ^ (hash >> 32)) * 0x9e3779b97f4a7c15ULL;
    }
    return (guint)(hash >> 32);
}

uint32_t world_intern(World *world, const Profile *profile)
{
    /* `known` maps a hash to an index. A clash costs only a second copy of the profile. */
    gpointer key = GUINT_TO_POINTER(hash_profile(profile));
    gpointer found = NULL;
    if (g_hash_table_lookup_extended(world->known, key, NULL, &found)) {
        const void *known = &g_array_index(world->profiles, Profile, GPOINTER_TO_UINT(found));
        if (memcmp(known, (const void *)profile, sizeof(Profile)) == 0) {
            return GPOINTER_TO_UINT(found);
        }
    }
    Profile copy;
    memcpy(&copy, profile, sizeof copy);
    g_hash_table_insert(world->known, key, GUINT_TO_POINTER(world->profiles->len));
    g_array_append_val(world->profiles, copy);
    return world->profiles->len - 1;
}

Agent *world_add(World *world, const Blueprint *blueprint)
{
    State *start = world_start(world);
    Agent agent = blueprint->agent;
    agent.id = agent.id != 0 ? agent.id : start->next_id;
    agent.profile = world_intern(world, &blueprint->profile);
    agent_wrap(&world->settings.space, &agent);
    g_array_set_size(world->origins, (guint)start->count + 1);
    return state_add(start, &agent);
}

World *world_from_state(const World *world, const State *state)
{
    World *copy = world_new(world->name);
    copy->path = g_strdup(world->path);
    copy->settings = world->settings;
    copy->settings.runnable = true;
    g_array_set_size(copy->profiles, 0);
    g_array_append_vals(copy->profiles, world->profiles->data, world->profiles->len);
    g_hash_table_remove_all(copy->known);
    for (guint i = 0; i < copy->profiles->len; i++) {
        guint hash = hash_profile(&g_array_index(copy->profiles, Profile, i));
        g_hash_table_insert(copy->known, GUINT_TO_POINTER(hash), GUINT_TO_POINTER(i));
    }
    memcpy(copy->default_profiles, world->default_profiles, sizeof copy->default_profiles);

    State *start = world_start(copy);
    state_assign(start, state);
    state_remove_dead(start);
    start->frame = 0;
    g_array_set_size(copy->origins, (guint)start->count);
    return copy;
}
