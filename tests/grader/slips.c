#include "tests/grader/slips.h"

#include "runner/function_runner.h"

typedef enum { POOL_SUM, POOL_MEAN, POOL_NEAREST, POOL_MIDDLE } Pool;

typedef struct {
    const char *name;
    unsigned categories;
    const char *near, *far; /* settings, or NULL */
    Pool pool;
    WeightedForce (*one)(const Flocker *self, const Percept *p);
} ForceModel;

#define SETTING(name) flocker_setting(self, name)

static WeightedForce clearance(const Flocker *self, const Percept *p)
{
    return force_make(SETTING("ow") * SETTING("clearance") / p->distance,
                      p->angle > 0 ? -SETTING("cone") : SETTING("cone"));
}

static WeightedForce separation(const Flocker *self, const Percept *p)
{
    return force_make(SETTING("sw") * SETTING("separation") / p->distance, p->angle + M_PI);
}

static WeightedForce alignment(const Flocker *self, const Percept *p)
{
    return force_make(SETTING("aw"), p->orientation);
}

static WeightedForce centering(const Flocker *self, const Percept *p)
{
    return force_make(SETTING("cw"), p->angle);
}

const Assignment *slipped_assignment;

static bool is_named(const char *name)
{
    return g_str_equal(slipped_assignment->name, name);
}

static WeightedForce following(const Flocker *self, const Percept *p)
{
    return force_make(SETTING(is_named("vehicles") ? "pull" : "lw"), p->angle);
}

static WeightedForce fear(const Flocker *self, const Percept *p)
{
    double strength = SETTING("gain") * (1 - p->distance / SETTING("range")) / 4;
    double left = strength * (1 + cos(p->angle + SETTING("splay")));
    double right = strength * (1 + cos(p->angle - SETTING("splay")));
    return (WeightedForce){left + right, left - right};
}

static WeightedForce aggression(const Flocker *self, const Percept *p)
{
    return (WeightedForce){fear(self, p).fx, -fear(self, p).fy};
}

static WeightedForce love(const Flocker *self, const Percept *p)
{
    return force_scale(fear(self, p), -1);
}

static WeightedForce exploration(const Flocker *self, const Percept *p)
{
    return force_scale(aggression(self, p), -1);
}

static WeightedForce chase(const Flocker *self, const Percept *p)
{
    return force_make(SETTING("zeal"), p->angle);
}

static WeightedForce lead(const Flocker *self, const Percept *p)
{
    return force_make(SETTING("zeal") * p->speed / self->max_speed, p->orientation);
}

static WeightedForce dodge(const Flocker *self, const Percept *p)
{
    return force_make(SETTING("caution") * (1 - p->distance / SETTING("berth")),
                      p->angle + (p->angle > 0 ? -M_PI / 2 : M_PI / 2));
}

static const ForceModel models[] = {
    {"clearance", 1 << OBSTACLE | 1 << PREDATOR, NULL, "clearance", POOL_SUM, clearance},
    {"separation", 1 << BOID, NULL, "separation", POOL_SUM, separation},
    {"alignment", 1 << BOID, "separation", "detection", POOL_MEAN, alignment},
    {"centering", 1 << BOID, "separation", "detection", POOL_MIDDLE, centering},
    {"following", 1 << LIGHT, NULL, NULL, POOL_NEAREST, following},
    {"fear", 1 << LIGHT, NULL, "range", POOL_SUM, fear},
    {"aggression", 1 << LIGHT, NULL, "range", POOL_SUM, aggression},
    {"love", 1 << LIGHT, NULL, "range", POOL_SUM, love},
    {"exploration", 1 << LIGHT, NULL, "range", POOL_SUM, exploration},
    {"chase", 1 << BOID, NULL, "scent", POOL_NEAREST, chase},
    {"lead", 1 << BOID, NULL, "scent", POOL_NEAREST, lead},
    {"dodge", 1 << OBSTACLE, NULL, "berth", POOL_SUM, dodge},
};

enum { SLIP_KINDS = 9 };

Slip slip_draw(Random *random)
{
    return (Slip){1 + (int)random_below(random, SLIP_KINDS), random_unit(random)};
}

static bool counts(const ForceModel *model, Slip slip, const Flocker *self, const Percept *p)
{
    unsigned categories = model->categories;
    double near = model->near != NULL ? SETTING(model->near) : 0;
    double far = model->far != NULL ? SETTING(model->far) : INFINITY;
    double cone = model->one == clearance ? SETTING("cone") : model->one == dodge ? M_PI / 2 : 4;
    double scale = isinf(far) ? 400 : far;
    bool passes = true;
    switch (slip.kind) {
    case 1:
        categories |= (categories & 1 << LIGHT) != 0 ? 1 << PREDATOR : 1 << LIGHT;
        break;
    case 2:
        far = scale * (0.6 + 0.35 * slip.size);
        break;
    case 3:
        far = scale + 5 + 40 * slip.size;
        break;
    case 4:
        far = 75 + round(60 * slip.size);
        break;
    case 5:
        near += scale * (0.1 + 0.2 * slip.size);
        break;
    case 6:
        cone = MIN(cone, M_PI) * (0.5 + 0.4 * slip.size);
        break;
    case 7:
        passes = p->angle > 0;
        break;
    case 8:
        passes = p->color.g != 140 && p->color.b != 255;
        break;
    case 9:
        passes = fabs(p->orientation) < 1.5 + slip.size;
        break;
    default:
        break;
    }
    return passes && set_has(categories, p->category) && p->distance > near && p->distance < far &&
           fabs(p->angle) < cone;
}

static WeightedForce turned(Slip slip, const Percept *p, WeightedForce force)
{
    double angle = force_angle(force);
    const double angles[SLIP_KINDS + 1] = {angle,
                                           angle + 0.05 + 2 * slip.size,
                                           M_PI - angle,
                                           M_PI / 2 - angle,
                                           round(angle / (M_PI / 4)) * M_PI / 4,
                                           angle + p->angle * (0.2 + slip.size),
                                           angle * (0.3 + 0.5 * slip.size),
                                           angle + p->orientation / 2,
                                           (int)angle,
                                           angle + p->distance / 200};
    return slip.kind == 0 ? force : force_make(force_weight(force), angles[slip.kind]);
}

static WeightedForce weighed(Slip slip, const Flocker *self, const Percept *p, WeightedForce force)
{
    double weight = force_weight(force);
    const double weights[SLIP_KINDS + 1] = {weight,
                                            weight * (1.1 + 3 * slip.size),
                                            weight + 0.2 + slip.size,
                                            weight * p->distance / 100,
                                            weight / sqrt(p->distance),
                                            weight * weight,
                                            weight * (1 + self->speed),
                                            weight * (2 + cos(p->angle)) / 3,
                                            floor(weight) + 1,
                                            1 + round(100 * slip.size)};
    return weight > 0 ? force_scale(force, weights[slip.kind] / weight) : force;
}

/* Whether the loop gets to this thing, having already taken `taken` and passed over `passed`. */
static bool is_reached(Slip slip, size_t index, size_t count, double taken, size_t passed)
{
    const bool reached[] = {true,           index > 0, index + 1 < count,
                            index % 2 == 0, taken < 2, passed == 0};
    return slip.kind >= (int)G_N_ELEMENTS(reached) || reached[slip.kind];
}

static WeightedForce work_out(const ForceModel *model, const Slip *slips, const Flocker *self,
                              const Percept *percepts, size_t count)
{
    Slip combining = slips[ASPECT_COMBINING];
    WeightedForce total = {0};
    double taken = 0;
    double closest = INFINITY;
    for (size_t i = 0, passed = 0; i < count; i++) {
        const Percept *p = &percepts[i];
        if (!is_reached(combining, i, count, taken, passed)) {
            continue;
        }
        if (!counts(model, slips[ASPECT_WHEN], self, p)) {
            passed++;
            continue;
        }
        WeightedForce one = turned(slips[ASPECT_DIRECTION], p, model->one(self, p));
        one = model->pool == POOL_MIDDLE ? force_make(p->distance, force_angle(one))
                                         : weighed(slips[ASPECT_WEIGHT], self, p, one);
        if (taken++ > 0 && combining.kind == 6) {
            total = force_scale(force_add(total, one), 0.5);
        } else if (taken > 1 && combining.kind == 7) {
            total.fx += one.fx;
            total.fy = one.fy;
        } else if (model->pool != POOL_NEAREST) {
            total = force_add(total, one);
        } else if (p->distance < closest) {
            total = one;
        }
        closest = MIN(closest, p->distance);
    }
    if (taken > 0 && model->pool == POOL_MIDDLE) {
        Percept middle = {.distance = force_weight(total) / taken, .angle = force_angle(total)};
        total = weighed(slips[ASPECT_WEIGHT], self, &middle, model->one(self, &middle));
    }
    double divisor = (model->pool == POOL_MEAN ? taken : 1) * (combining.kind == 8   ? sqrt(taken)
                                                               : combining.kind == 9 ? 2 * taken - 1
                                                                                     : 1);
    return taken > 0 ? force_scale(total, 1 / divisor) : total;
}

static Stop call(void *data, Flocker *self, const Percept *percepts, size_t count,
                 Decision *decision, Ending *why)
{
    (void)why;
    static const Slip none[ASPECT_COUNT];
    const SlippedAnswer *answer = data;
    const Declared *declared = declared_in_use();
    WeightedForce *fields[] = {&decision->clearance, &decision->separation, &decision->alignment,
                               &decision->centering, &decision->following};
    WeightedForce sum = {1, 0};
    *decision = (Decision){0};
    for (size_t i = 0; i < declared->force_count; i++) {
        const DeclaredForce *declared_force = &declared->forces[i];
        if (!force_is_on(declared, i, self)) {
            continue;
        }
        const ForceModel *model = models;
        while (!g_str_equal(model->name, declared_force->name)) {
            model++;
        }
        WeightedForce force =
            work_out(model, i == answer->force ? answer->slips : none, self, percepts, count);
        if (declared_force->field != NO_FIELD) {
            *fields[declared_force->field] = force;
        } else {
            show_force(self, declared_force->name, force);
        }
        sum = force_add(sum, force);
    }
    decision->turn = is_named("vehicles") ? sum.fy : force_angle(sum);
    decision->speed = self->max_speed * (is_named("vehicles") ? fmax(sum.fx, 0) / 2 : 1);
    return STOP_NONE;
}

Runner *slipped_runner_new(SlippedAnswer *answer)
{
    static const FunctionCalls calls = {.call = call};
    return function_runner_new(&calls, answer);
}
