#include "world/check.h"

#include "base/error.h"
#include "base/number.h"
#include "world/scent.h"

bool check_settings(const Settings *settings, GError **error)
{
    const WorldOptions *options = &settings->options;
    if (options->wind_pitch != 0 && settings->space.depth == 0) {
        return fail(error, "wind-pitch means nothing in a flat world; give <world> a depth");
    }
    if (options->regrow > 0 && options->food_cap == 0) {
        return fail(error, "regrow can add no light while food-cap is 0; raise food-cap");
    }
    int scents = scent_count(settings);
    for (int i = scents; i < MAX_SCENTS; i++) {
        if (options->scents[i].name[0] != '\0') {
            return fail(error, "there is a scent-%d but no scent-%d; number the scents from 0", i,
                        scents);
        }
    }
    if (scents > 0 && settings->space.depth > 0) {
        return fail(error, "scent lies on flat ground; take away the world's depth or its scent-0");
    }
    double side = MAX(settings->space.width, settings->space.height);
    if (scents > 0 && scent_cells(settings, side) > MOST_SCENT_SIDE) {
        return fail(error, "scent can have %d cells along a side at most; raise scent-cell to %s",
                    MOST_SCENT_SIDE, number_text(side / MOST_SCENT_SIDE).text);
    }
    return true;
}

bool check_agent(const Space *space, const Profile *profile, const Agent *agent, GError **error)
{
    const AgentOptions *options = &profile->options;
    const char *kind = kind_row(profile->kind)->name;
    if (options->min_speed > profile->forward_max) {
        return fail(error, "<%s> has min-speed=\"%s\" above forwardMax=\"%s\"; lower min-speed",
                    kind, number_text(options->min_speed).text,
                    number_text(profile->forward_max).text);
    }
    if (options->fewest > options->most) {
        return fail(error,
                    "<%s> has fewest=\"%d\" above most=\"%d\", so no number of neighbours is "
                    "stable; raise most",
                    kind, options->fewest, options->most);
    }
    if (space->depth == 0 && (agent->z != 0 || agent->pitch != 0)) {
        return fail(error, "<%s> has a %s, but the world is flat; give <world> a depth", kind,
                    agent->z != 0 ? "z" : "pitch");
    }
    if (agent->z < 0 || agent->z > space->depth) {
        return fail(error, "<%s> has z=\"%s\"; it must be from 0 to the world's depth, %s", kind,
                    number_text(agent->z).text, number_text(space->depth).text);
    }
    /* A rock may jut in from outside. */
    if (profile->category == OBSTACLE || space_contains(space, agent_position(agent))) {
        return true;
    }
    NumberText x = number_text(agent->x);
    NumberText y = number_text(agent->y);
    if (space->boundary == BOUNDARY_DISH) {
        return fail(error, "<%s> at (%s, %s) is outside the dish; move it within %s of (%s, %s)",
                    kind, x.text, y.text, number_text(space_dish_radius(space)).text,
                    number_text(space->width / 2).text, number_text(space->height / 2).text);
    }
    return fail(error, "<%s> at (%s, %s) is outside the walls; move it between (0, 0) and (%s, %s)",
                kind, x.text, y.text, number_text(space->width).text,
                number_text(space->height).text);
}

bool world_check(const World *world, int *line, GError **error)
{
    const State *start = world_start(world);
    *line = 0;
    if (!check_settings(&world->settings, error)) {
        return false;
    }
    for (size_t i = 0; i < start->count; i++) {
        const Agent *agent = &start->agents[i];
        if (!check_agent(&world->settings.space, world_profile(world, agent), agent, error)) {
            *line = i < world->origins->len ? g_array_index(world->origins, Origin, i).line : 0;
            return false;
        }
    }
    return true;
}
