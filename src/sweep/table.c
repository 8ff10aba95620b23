#include "sweep/table.h"

#include "base/number.h"
#include "sim/options/options.h"
#include "world/attribute.h"

static void put_number(FILE *stream, double value)
{
    fputc(',', stream);
    fputs(number_text(value).text, stream);
}

static bool life_matters(const World *world)
{
    const State *start = world_start(world);
    bool matters = false;
    for (size_t i = 0; i < start->count && !matters; i++) {
        matters = profile_has_life(world_profile(world, &start->agents[i]));
    }
    return matters;
}

void table_agents_header(FILE *stream, const World *world)
{
    fprintf(stream, "step,id,kind,x,y,heading,speed%s%s\n",
            world->settings.space.depth > 0 ? ",z,pitch" : "",
            life_matters(world) ? ",health,crowding,fed,generation" : "");
}

void table_agents(FILE *stream, const World *world, const State *state)
{
    bool with_life = life_matters(world);
    const char *const *crowdings = attribute_find(BIT(KIND_STAR), "crowding")->choices;
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        fprintf(stream, "%d,%d,%s", state->step, agent->id,
                kind_row(world_profile(world, agent)->kind)->name);
        put_number(stream, agent->x);
        put_number(stream, agent->y);
        put_number(stream, number_degrees(agent->heading));
        put_number(stream, agent->speed);
        if (world->settings.space.depth > 0) {
            put_number(stream, agent->z);
            put_number(stream, number_degrees(agent->pitch));
        }
        if (with_life) {
            put_number(stream, agent->health);
            fprintf(stream, ",%s,%d,%d", crowdings[agent->crowding], agent->fed, agent->generation);
        }
        fputc('\n', stream);
    }
}

void table_metrics_header(FILE *stream, const World *world)
{
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (metric_name(world, metric) != NULL) {
            fprintf(stream, ",%s", metric_name(world, metric));
        }
    }
    fputc('\n', stream);
}

void table_metrics(FILE *stream, const World *world, const Metrics *metrics)
{
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (metric_name(world, metric) != NULL) {
            fprintf(stream, ",%s", number_figure(metrics->values[metric]).text);
        }
    }
    fputc('\n', stream);
}
