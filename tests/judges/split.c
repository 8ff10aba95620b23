#include "base/angle.h"
#include "judges/sketch.h"

/* Flies flockers along routes that the test lays down, whatever their forces would do. With the
 * rocks gone they stay put, so that the rocks are always the cause. */
typedef struct {
    int wait;          /* steps, before it sets off */
    Vector corners[6]; /* the first is where it starts; ends with (0, 0) */
} Route;

typedef struct {
    Mind mind;
    const Route *routes;
} Pilot;

static bool steer(Mind *mind, const World *world, const State *state, Plan *plan, GError **error)
{
    (void)error;
    bool has_rock = world_profile(world, &state->agents[0])->kind == KIND_ROCK;
    for (size_t i = 0; i < state->count; i++) {
        const Agent *agent = &state->agents[i];
        if (world_profile(world, agent)->kind != KIND_FLOCKER) {
            continue;
        }
        const Route *route = &((Pilot *)mind)->routes[agent->id - 1000];
        double memory[MEMORY_SIZE] = {agent->memory[0]};
        Vector goal = route->corners[(int)memory[0] + 1];
        Vector way = space_offset(&world->settings.space, agent_position(agent), goal);
        bool going = has_rock && state->step >= route->wait && (goal.x != 0 || goal.y != 0);
        memory[0] += going && vector_length(way) <= 4;
        plan_remember(plan, i, memory);
        plan->intents[i] = (Intent){
            .decided = true,
            .turn = going ? angle_signed(angle_atan2(way.y, way.x) - agent->heading) : 0,
            .speed = going ? fmin(4, vector_length(way)) : 0,
        };
    }
    return true;
}

static void fly(GString *xml, Route first, Route second, VerdictKind kind, int line)
{
    Route routes[] = {first, second};
    for (int i = 0; i < 2; i++) {
        add(xml, "<flocker id='%d' x='%g' y='%g' maxTurn='180'/>", 1000 + i, routes[i].corners[0].x,
            routes[i].corners[0].y);
    }
    Pilot pilot = {{steer}, routes};
    NamedMind mind = {"pilot", &pilot.mind, .trust = TRUST_REFERENCE};
    expect_at(JUDGE_SPLIT, xml, (JudgeOptions){&mind, 1, .self_check = false}, kind, line);
}

#define AT(x, y)                                                                                   \
    {                                                                                              \
        x, y, 0                                                                                    \
    }
#define ROUTE(...) ((Route){0, {__VA_ARGS__}})
#define FLY(xml, first, second, kind) fly(xml, first, second, kind, __LINE__)

/* They shy from a rock, and close up again. */
#define SWERVING "evade='no' align='no' separation='25' cw='0.3' clearance='60'"

static GString *one_rock(void)
{
    GString *xml = sketch("width='1000' height='1000'");
    add(xml, "<rock x='500' y='500' size='30'/>");
    return xml;
}

static GString *long_wall(void)
{
    GString *xml = sketch("width='1000' height='1000'");
    wall(xml, 500, 260, 500, 740, 20);
    return xml;
}

static void test_sides(void)
{
    Route above = ROUTE(AT(300, 490), AT(500, 460), AT(700, 490));
    FLY(one_rock(), above, ROUTE(AT(300, 510), AT(500, 540), AT(700, 510)), VERDICT_SHOWN);
    FLY(one_rock(), above, ROUTE(AT(300, 510), AT(500, 430), AT(700, 510)), VERDICT_NEVER_PARTS);
    /* The line between them sweeps over the rock, as one cuts the corner later than the other. */
    FLY(one_rock(), ROUTE(AT(440, 540), AT(470, 470), AT(540, 470), AT(560, 600)),
        ROUTE(AT(400, 600), AT(470, 470), AT(540, 470), AT(560, 600)), VERDICT_NEVER_PARTS);
}

static void test_opposite_ways(void)
{
    FLY(one_rock(), ROUTE(AT(460, 470), AT(600, 470), AT(600, 700)),
        ROUTE(AT(540, 530), AT(400, 530), AT(400, 700), AT(590, 700)), VERDICT_NEVER_PARTS);
    FLY(one_rock(), ROUTE(AT(460, 470), AT(800, 470)), ROUTE(AT(540, 460), AT(200, 460)),
        VERDICT_NEVER_PARTS);
}

static void test_turning_back(void)
{
    FLY(one_rock(), ROUTE(AT(300, 490), AT(470, 470), AT(440, 420), AT(300, 490)),
        ROUTE(AT(300, 510), AT(470, 530), AT(440, 580), AT(300, 510)), VERDICT_NEVER_PARTS);
    FLY(one_rock(), ROUTE(AT(300, 490), AT(505, 470), AT(300, 490)),
        ROUTE(AT(300, 510), AT(505, 530), AT(300, 510)), VERDICT_NEVER_PARTS);
}

static void test_steps_apart(void)
{
    Route above = ROUTE(AT(420, 490), AT(500, 460), AT(600, 490));
    Route below = ROUTE(AT(420, 510), AT(500, 540), AT(600, 510));
    below.wait = 40;
    FLY(one_rock(), above, below, VERDICT_SHOWN);
    below.wait = 80;
    FLY(one_rock(), above, below, VERDICT_NEVER_PARTS);
}

static void test_steps_allowed(void)
{
    Route above = ROUTE(AT(420, 490), AT(500, 400), AT(700, 400), AT(800, 490));
    Route below = ROUTE(AT(420, 510), AT(500, 600), AT(700, 600), AT(800, 510));
    above.wait = below.wait = 960;
    FLY(one_rock(), above, below, VERDICT_SHOWN);
    above.wait = below.wait = 1000;
    FLY(one_rock(), above, below, VERDICT_NEVER_PARTS);
}

static void test_groups(void)
{
    FLY(one_rock(), ROUTE(AT(300, 400), AT(500, 420), AT(700, 490)),
        ROUTE(AT(300, 600), AT(500, 580), AT(700, 510)), VERDICT_NOT_ONE_GROUP);
    /* They are still linked as they pass, but only drawing apart. */
    FLY(one_rock(), ROUTE(AT(400, 495), AT(800, 350)), ROUTE(AT(400, 505), AT(800, 650)),
        VERDICT_NEVER_REJOINS);
    FLY(one_rock(), ROUTE(AT(400, 495), AT(800, 350), AT(900, 490)),
        ROUTE(AT(400, 505), AT(800, 650), AT(900, 510)), VERDICT_SHOWN);
    FLY(one_rock(), ROUTE(AT(400, 495), AT(900, 300), AT(420, 200), AT(900, 200), AT(900, 490)),
        ROUTE(AT(400, 505), AT(900, 700), AT(420, 800), AT(900, 800), AT(900, 510)),
        VERDICT_NEVER_REJOINS);
}

static void test_walls(void)
{
    Route over = ROUTE(AT(380, 490), AT(480, 240), AT(520, 240), AT(600, 490));
    FLY(long_wall(), over, ROUTE(AT(380, 510), AT(480, 760), AT(520, 760), AT(600, 510)),
        VERDICT_SHOWN);
    FLY(long_wall(), over, ROUTE(AT(380, 510), AT(470, 220), AT(530, 220), AT(600, 510)),
        VERDICT_NEVER_PARTS);
    /* One is round the end and the other stays behind: near, but with the wall between them. */
    FLY(long_wall(), ROUTE(AT(400, 290), AT(480, 240), AT(520, 240), AT(530, 320)),
        ROUTE(AT(400, 310), AT(480, 320)), VERDICT_NEVER_PARTS);
    /* ...and then thinks better of it, and follows. */
    FLY(long_wall(), ROUTE(AT(400, 290), AT(480, 240), AT(520, 240), AT(530, 320)),
        ROUTE(AT(400, 310), AT(480, 340), AT(480, 240), AT(530, 240), AT(540, 300)),
        VERDICT_NEVER_PARTS);
}

static GString *wall_with_gaps(void)
{
    GString *xml = sketch("width='1000' height='1000'");
    wall(xml, 500, 300, 500, 420, 20);
    wall(xml, 500, 480, 500, 520, 20);
    wall(xml, 500, 580, 500, 700, 20);
    return xml;
}

static void test_gaps(void)
{
    Route upper = ROUTE(AT(380, 490), AT(470, 440), AT(530, 440), AT(650, 490));
    FLY(wall_with_gaps(), upper, ROUTE(AT(380, 510), AT(470, 550), AT(530, 550), AT(650, 510)),
        VERDICT_SHOWN);
    FLY(wall_with_gaps(), upper, ROUTE(AT(380, 510), AT(470, 462), AT(530, 462), AT(650, 510)),
        VERDICT_NEVER_PARTS);
}

static void test_torus(void)
{
    const char *rocks[] = {"x='250' y='0'", "x='0' y='0'", "x='500' y='500'"};
    for (size_t i = 0; i < G_N_ELEMENTS(rocks); i++) {
        GString *xml = sketch("");
        add(xml, "<rock %s/>", rocks[i]);
        flock(xml, 380, 0, 1, 2, SWERVING);
        EXPECT(JUDGE_SPLIT, xml, VERDICT_SHOWN);
    }
    /* The flock straddles the line that is furthest from the rock, and not the rock. */
    const char *sizes[] = {"", "height='200'"};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        GString *xml = sketch(sizes[i]);
        add(xml, "<rock x='250' y='%d'/>", i == 0 ? 250 : 100);
        flock(xml, 100, 0, 2, 2, STRAIGHT " clearance='400'");
        EXPECT(JUDGE_SPLIT, xml, VERDICT_NEVER_PARTS);
    }
}

static void test_every_heading(void)
{
    for (int heading = 0; heading < 360; heading += 7) {
        double c = angle_cos(radians(heading));
        double s = angle_sin(radians(heading));
        for (int aside = 0; aside <= 60; aside += 60) {
            GString *xml = sketch("width='20000' height='20000'");
            add(xml, "<rock x='30' y='19990' size='20'/>");
            for (int across = aside - 25; across <= aside + 25; across += 50) {
                add(xml, "<flocker x='%g' y='%g' heading='%d' " STRAIGHT "/>",
                    30 - 150 * c - across * s, -10 - 150 * s + across * c, heading);
            }
            JudgeOptions options = references();
            options.count = 1;
            EXPECT_WITH(JUDGE_SPLIT, xml, options,
                        aside == 0 ? VERDICT_NOT_THE_ROCKS : VERDICT_NEVER_PARTS);
        }
    }
}

static void test_only_flockers_count(void)
{
    GString *xml = sketch("");
    add(xml, "<rock/><runner x='100' y='280'/>");
    flock(xml, 100, 200, 1, 2, STRAIGHT);
    EXPECT(JUDGE_SPLIT, xml, VERDICT_NEVER_PARTS);
}

static void test_inside_a_rock(void)
{
    GString *xml = sketch("");
    add(xml, "<rock size='400'/>");
    flock(xml, 100, 250, 1, 2, STRAIGHT);
    EXPECT(JUDGE_SPLIT, xml, VERDICT_NEVER_PARTS);
}

static void test_the_rock_must_part_them(void)
{
    const char *const heedless[] = {STRAIGHT,
                                    "clear='no'",
                                    "ow='0'",
                                    "maxTurn='0'",
                                    "cone='0'",
                                    "clearance='5'",
                                    "evade='no' align='no' center='no' ow='0.00001'"};
    for (size_t i = 0; i < G_N_ELEMENTS(heedless); i++) {
        GString *xml = sketch("width='5000'");
        add(xml, "<rock size='1'/>");
        flock(xml, 100, 250, 1, 2, heedless[i]);
        EXPECT(JUDGE_SPLIT, xml, VERDICT_NOT_THE_ROCKS);
    }
    /* A rock that turns another flocker, far away, is no excuse. */
    GString *xml = sketch("width='5000' height='2000'");
    add(xml, "<rock size='1'/><rock y='1200' size='40'/><flocker x='100' y='1200'/>");
    flock(xml, 100, 250, 1, 2, STRAIGHT);
    EXPECT(JUDGE_SPLIT, xml, VERDICT_NOT_THE_ROCKS);
}

/* As students write them: the usual forces, a block of flockers, a rock or two, and a light. */
static void test_plain_worlds(void)
{
    const struct {
        int columns, rows;
        const char *flocker, *rest;
    } worlds[] = {
        {1, 2, "", "<rock x='220'/><light x='340'/>"},
        {2, 2, "", "<rock x='220' size='30'/><light x='340'/>"},
        {2, 4, "", "<rock x='230' size='50'/><light x='345'/>"},
        {3, 4, "ow='6'", "<rock x='240'/><rock x='260'/><rock x='280'/><light x='340'/>"},
        {2, 4, "cw='2'", "<rock x='220' y='240'/><rock x='220'/><rock x='220' y='260'/>"},
        {1, 6, "forwardMax='1'", "<rock x='220' size='20'/><light x='330'/>"},
        {2, 4, "forwardMax='12' maxTurn='1000'", "<rock x='230' size='20'/><light x='330'/>"},
        {2, 2, "follow='false'", "<rock x='300' size='40'/><rock x='300' size='40'/>"},
        {8, 12, "", "<rock x='330' size='20'/>"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(worlds); i++) {
        GString *xml = sketch("");
        flock(xml, 110, 250, worlds[i].columns, worlds[i].rows, worlds[i].flocker);
        add(xml, "%s", worlds[i].rest);
        EXPECT(JUDGE_SPLIT, xml, VERDICT_SHOWN);
    }
}

static void test_evidence(void)
{
    GString *xml = sketch("width='600' height='300'");
    add(xml, "<rock x='302' y='150'/>");
    flock(xml, 100, 150, 1, 2, "");
    g_autoptr(Verdict) verdict = judge_with(JUDGE_SPLIT, xml, references());
    /* They are level with it after 202 px, at 4 a step, or a little later as they weave. */
    g_assert_cmpint(abs(verdict->step - 65), <=, 15);
    g_assert_nonnull(strstr(verdict->reason, "the rock at (302, 150)"));
    g_assert_cmpstr(verdict->brain, ==, "reference");
    g_autofree char *svg = evidence_svg(verdict->evidence, 400);
    g_assert_nonnull(strstr(svg, "viewBox=\"0 0 400 200\""));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/split/sides", test_sides);
    g_test_add_func("/split/opposite-ways", test_opposite_ways);
    g_test_add_func("/split/turning-back", test_turning_back);
    g_test_add_func("/split/steps-apart", test_steps_apart);
    g_test_add_func("/split/steps-allowed", test_steps_allowed);
    g_test_add_func("/split/groups", test_groups);
    g_test_add_func("/split/walls", test_walls);
    g_test_add_func("/split/gaps", test_gaps);
    g_test_add_func("/split/torus", test_torus);
    g_test_add_func("/split/every-heading", test_every_heading);
    g_test_add_func("/split/only-flockers-count", test_only_flockers_count);
    g_test_add_func("/split/inside-a-rock", test_inside_a_rock);
    g_test_add_func("/split/the-rock-must-part-them", test_the_rock_must_part_them);
    g_test_add_func("/split/plain-worlds", test_plain_worlds);
    g_test_add_func("/split/evidence", test_evidence);
    return g_test_run();
}
