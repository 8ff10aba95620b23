#include "grader/judges/copies.h"

#include "base/angle.h"
#include "text/text.h"
#include "world/attribute.h"
#include "world/read.h"

enum {
    MOST_MARKS = 300, /* the first of a world's agents stand for the rest */
    /* With fewer agents than this a world is told by exactly where they are... */
    FEW = 4,
    /* ...with fewer than this, it must be there whole... */
    SEVERAL = 10,
    /* ...and from this many up, chance no longer explains even a rough likeness. */
    MANY = 20,
    MOST_ANCHORS = 3,
    MOST_COMPARISONS = 10 * 1000 * 1000, /* for each kind of each shipped world */
    SYMMETRIES = 8,
    NUDGE = 3, /* pixels, and degrees */
};

typedef struct {
    Kind kind;
    double x, y;
    double size;
} CopyMark;

typedef struct {
    Original original;
    bool seeded; /* a seed places its agents */
    const CopyMark *marks;
    size_t count;
} CopyLayout;

/* Compiled in, as a platform's grader keeps no such file and must give the same verdict. A copy of
 * flockwork for students is built without them. It ends with a row that has no name. */
static const Original demos[] = {
#include "demo_worlds.h"
    {0},
};

static CopyMark *marks_of(const World *world, size_t *count)
{
    const State *start = world_start(world);
    *count = MIN(start->count, MOST_MARKS);
    CopyMark *marks = g_new0(CopyMark, *count + 1);
    for (size_t i = 0; i < *count; i++) {
        const Agent *agent = &start->agents[i];
        const Profile *profile = world_profile(world, agent);
        marks[i] = (CopyMark){profile->kind, agent->x, agent->y, profile->size};
    }
    return marks;
}

/* Finds those of the first agents that come from an element with a count. True if there are any. */
static bool find_drawn(const World *world, bool drawn[MOST_MARKS])
{
    const Origin *origins = (const Origin *)world->origins->data;
    bool any = false;
    for (size_t i = 1; i < MIN(world->origins->len, MOST_MARKS); i++) {
        if (origins[i].element == origins[i - 1].element) {
            any = drawn[i - 1] = drawn[i] = true;
        }
    }
    return any;
}

static void add_layout(GArray *layouts, Original original)
{
    g_autoptr(World) world =
        original.text != NULL ? world_parse(original.name, original.text, NULL, NULL) : NULL;
    CopyLayout layout = {original,
                         .seeded = world != NULL && find_drawn(world, (bool[MOST_MARKS]){0})};
    layout.marks = world != NULL ? marks_of(world, &layout.count) : NULL;
    g_array_append_val(layouts, layout);
}

static char *stem_of(const char *path)
{
    char *name = g_path_get_basename(path);
    name[strcspn(name, ".")] = '\0';
    return name;
}

static void *read_layouts(void *assignment)
{
    GArray *layouts = g_array_new(false, false, sizeof(CopyLayout));
    g_autoptr(GPtrArray) paths = world_list_shipped();
    for (size_t i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        g_autofree char *folder = g_path_get_dirname(path);
        if (!g_str_has_suffix(folder, "demo")) {
            add_layout(layouts, (Original){stem_of(path), text_read(path, WORLD_MAX_BYTES, NULL),
                                           g_str_has_suffix(folder, "course") ||
                                               g_str_has_suffix(folder, "worlds")});
        }
    }
    g_autoptr(GPtrArray) answers = assignment_list(assignment, "solution/*.xml");
    for (size_t i = 0; i < answers->len; i++) {
        char *text = assignment_text(assignment, answers->pdata[i], NULL);
        add_layout(layouts, (Original){stem_of(answers->pdata[i]), text, false});
    }
    for (const Original *demo = demos; demo->name != NULL; demo++) {
        add_layout(layouts, *demo);
    }
    return layouts;
}

/* How alike two layouts must be. */
typedef struct {
    size_t needed;    /* agents that pair off */
    double tolerance; /* in pixels */
    bool by_hand;     /* agents that a seed placed do not count */
} CopyLikeness;

typedef struct {
    const Space *space;
    const CopyMark *theirs, *ours;
    size_t their_count, our_count;
    const bool *drawn; /* for each of theirs: a seed placed it */
    bool plainly;
    CopyLikeness likeness;
    int64_t comparisons; /* left */
} CopyComparison;

typedef struct {
    int symmetry; /* bits: mirror x, mirror y, swap them */
    Vector shift;
} CopyFit;

static Vector fitted(const CopyComparison *c, const CopyMark *mark, CopyFit fit)
{
    double x = (fit.symmetry & 1) != 0 ? -mark->x : mark->x;
    double y = (fit.symmetry & 2) != 0 ? -mark->y : mark->y;
    bool swap = (fit.symmetry & 4) != 0;
    Vector at = {(swap ? y : x) + fit.shift.x, (swap ? x : y) + fit.shift.y, 0};
    if (space_wraps(c->space)) {
        at = (Vector){wrap_into(at.x, c->space->width), wrap_into(at.y, c->space->height), 0};
    }
    return at;
}

/* In a small world, a rock of quite another size is a real change. */
static bool can_pair(const CopyComparison *c, const CopyMark *ours, const CopyMark *theirs)
{
    return ours->kind == theirs->kind &&
           (ours->kind != KIND_ROCK || c->our_count >= MANY ||
            fmax(ours->size, theirs->size) < 2 * fmin(ours->size, theirs->size));
}

/* Pairs each of ours with the nearest of theirs that is free. If enough pair off, moves the fit by
 * their mean difference and returns true. */
static bool pair_off(CopyComparison *c, CopyFit *fit, double tolerance)
{
    bool taken[MOST_MARKS] = {0};
    size_t paired = 0;
    Vector sum = {0};
    for (size_t i = 0; i < c->our_count; i++) {
        if (paired + c->our_count - i < c->likeness.needed) {
            return false;
        }
        c->comparisons -= (int64_t)c->their_count;
        Vector at = fitted(c, &c->ours[i], *fit);
        size_t nearest = SIZE_MAX;
        Vector least = {tolerance, 0, 0};
        for (size_t j = 0; j < c->their_count; j++) {
            const CopyMark *theirs = &c->theirs[j];
            if (!taken[j] && !(c->likeness.by_hand && c->drawn[j]) &&
                can_pair(c, &c->ours[i], theirs)) {
                Vector offset = space_offset(c->space, at, (Vector){theirs->x, theirs->y, 0});
                if (offset.x * offset.x + offset.y * offset.y <=
                    least.x * least.x + least.y * least.y) {
                    least = offset;
                    nearest = j;
                }
            }
        }
        if (nearest != SIZE_MAX) {
            taken[nearest] = true;
            paired++;
            sum = (Vector){sum.x + least.x, sum.y + least.y, 0};
        }
    }
    if (paired == 0 || paired < c->likeness.needed) {
        return false;
    }
    fit->shift.x += sum.x / (double)paired;
    fit->shift.y += sum.y / (double)paired;
    return true;
}

/* Lays one agent of ours on one of theirs, every way round. That one may itself have been nudged,
 * so the first look is a rough one. */
static bool fits_at(CopyComparison *c, const CopyMark *ours, const CopyMark *theirs)
{
    for (int symmetry = 0; symmetry < SYMMETRIES; symmetry++) {
        CopyFit fit = {.symmetry = symmetry};
        Vector at = fitted(c, ours, fit);
        fit.shift = (Vector){theirs->x - at.x, theirs->y - at.y, 0};
        CopyFit exact = fit;
        if (pair_off(c, &fit, 2 * c->likeness.tolerance) &&
            (pair_off(c, &fit, c->likeness.tolerance) ||
             pair_off(c, &exact, c->likeness.tolerance))) {
            return true;
        }
    }
    return false;
}

/* Tries a few anchors from the side that has fewer of the kind, as those are sure of a partner. */
static bool fits_by_kind(CopyComparison *c, Kind kind, size_t ours, size_t theirs)
{
    size_t stride = (MIN(ours, theirs) + MOST_ANCHORS - 1) / MOST_ANCHORS;
    bool from_ours = ours <= theirs;
    size_t rank = 0;
    for (size_t i = 0; i < (from_ours ? c->our_count : c->their_count); i++) {
        const CopyMark *anchor = from_ours ? &c->ours[i] : &c->theirs[i];
        if (anchor->kind != kind || rank++ % stride != 0) {
            continue;
        }
        for (size_t j = 0; j < (from_ours ? c->their_count : c->our_count); j++) {
            const CopyMark *partner = from_ours ? &c->theirs[j] : &c->ours[j];
            if (partner->kind == kind && c->comparisons > 0 &&
                fits_at(c, from_ours ? anchor : partner, from_ours ? partner : anchor)) {
                return true;
            }
        }
    }
    return false;
}

static bool fits(CopyComparison c, CopyLikeness likeness)
{
    size_t ours[KIND_COUNT] = {0};
    size_t theirs[KIND_COUNT] = {0};
    for (size_t i = 0; i < c.our_count; i++) {
        ours[c.ours[i].kind]++;
    }
    for (size_t i = 0; i < c.their_count; i++) {
        theirs[c.theirs[i].kind]++;
    }
    size_t possible = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        possible += MIN(ours[kind], theirs[kind]);
    }
    if (possible < likeness.needed) {
        return false;
    }
    c.likeness = likeness;
    if (pair_off(&c, &(CopyFit){0}, likeness.tolerance)) {
        return true;
    }
    for (Kind kind = 0; kind < KIND_COUNT && c.our_count >= FEW; kind++) {
        c.comparisons = MOST_COMPARISONS;
        if (ours[kind] > 0 && theirs[kind] > 0 &&
            fits_by_kind(&c, kind, ours[kind], theirs[kind])) {
            return true;
        }
    }
    return false;
}

static size_t share(size_t count, size_t percent)
{
    return (count * percent + 99) / 100;
}

static bool is_copy(CopyComparison c)
{
    size_t fewer = MIN(c.our_count, c.their_count);
    size_t more = MAX(c.our_count, c.their_count);
    /* Where agents are thick on the ground, each has a neighbour near any place. */
    double room = sqrt(c.space->width * c.space->height / (double)more) / 3;
    double nudge = fewer >= MANY ? 15 : c.plainly && fewer < SEVERAL ? 3 : 8;
    CopyLikeness nudged = {share(more, 85), fmin(nudge, room), false};
    /* Any two worlds of one size and seed begin with the same random places. */
    CopyLikeness padded_or_cut = {MAX(share(fewer, 90), share(more, 40)),
                                  fmin(fewer >= MANY ? 6 : 3, room), true};
    CopyLikeness whole = {c.our_count >= MANY ? c.our_count : MAX(c.our_count, share(more, 60)), 1,
                          true};
    return fits(c, nudged) || (!c.plainly && ((fewer >= SEVERAL && fits(c, padded_or_cut)) ||
                                              (fewer >= FEW && room >= 3 && fits(c, whole))));
}

static Mask kinds_among(const CopyMark *marks, size_t count)
{
    Mask kinds = 0;
    for (size_t i = 0; i < count; i++) {
        kinds |= BIT(marks[i].kind);
    }
    return kinds;
}

static bool is_copy_with_new_seed(CopyComparison c, const Original *original, int seed)
{
    g_autoptr(World) reseeded = world_parse(original->name, original->text,
                                            &(Overrides){.has_seed = true, .seed = seed}, NULL);
    if (reseeded == NULL) {
        return false;
    }
    g_autofree CopyMark *marks = marks_of(reseeded, &c.our_count);
    c.ours = marks;
    return is_copy(c);
}

const Original *copy_find_original(const Assignment *assignment, const World *world, bool plainly)
{
    /* They are read once: a process has one assignment, and its variants share their worlds. */
    static GOnce once = G_ONCE_INIT;
    const GArray *layouts = g_once(&once, read_layouts, (void *)assignment);
    CopyComparison c = {.space = &world->settings.space, .plainly = plainly};
    g_autofree CopyMark *marks = marks_of(world, &c.their_count);
    c.theirs = marks;
    bool drawn[MOST_MARKS] = {0};
    bool seeded = find_drawn(world, drawn);
    c.drawn = drawn;
    for (size_t i = 0; i < layouts->len; i++) {
        const CopyLayout *layout = &g_array_index(layouts, CopyLayout, i);
        c.ours = layout->marks;
        c.our_count = layout->count;
        Mask shared = kinds_among(c.ours, c.our_count) & kinds_among(marks, c.their_count);
        if ((shared & ~(BIT(KIND_ROCK) | BIT(KIND_LIGHT))) != 0 &&
            (is_copy(c) || (seeded && layout->seeded &&
                            is_copy_with_new_seed(c, &layout->original, world->settings.seed)))) {
            return &layout->original;
        }
    }
    return NULL;
}

/* By every attribute that bears on a run. `owner` is as for attribute_belongs. */
static bool act_alike(Mask owner, const void *one, const void *other)
{
    static const char *const idle[] = {"id", "x", "y",     "heading", "r",
                                       "g",  "b", "debug", "time",    NULL};
    for (const Attribute *const *row = attributes_all(); *row != NULL; row++) {
        size_t look = owner == 0 ? offsetof(Settings, look) : offsetof(Blueprint, profile.look);
        bool is_look = (*row)->offset - look < (owner == 0 ? sizeof(WorldLook) : sizeof(AgentLook));
        if (attribute_belongs(*row, owner) && (*row)->type != TYPE_TEXT && !is_look &&
            attribute_get(*row, one) != attribute_get(*row, other) &&
            !g_strv_contains(idle, (*row)->name)) {
            return false;
        }
    }
    return true;
}

static bool has_twin(const World *world, const Agent *agent, const World *other)
{
    Blueprint ours = world_blueprint(world, agent);
    const State *start = world_start(other);
    for (size_t i = 0; i < start->count; i++) {
        const Agent *twin = &start->agents[i];
        if (fabs(twin->x - agent->x) <= NUDGE && fabs(twin->y - agent->y) <= NUDGE &&
            fabs(angle_signed(twin->heading - agent->heading)) <= radians(NUDGE)) {
            Blueprint theirs = world_blueprint(other, twin);
            if (theirs.profile.kind == ours.profile.kind &&
                act_alike(BIT(ours.profile.kind), &ours, &theirs)) {
                return true;
            }
        }
    }
    return false;
}

bool copy_is_same(const World *one, const World *other)
{
    size_t count = world_start(one)->count;
    bool same =
        count == world_start(other)->count && act_alike(0, &one->settings, &other->settings);
    for (size_t i = 0; same && i < MIN(count, MOST_MARKS); i++) {
        same = has_twin(one, &world_start(one)->agents[i], other) &&
               has_twin(other, &world_start(other)->agents[i], one);
    }
    return same;
}
