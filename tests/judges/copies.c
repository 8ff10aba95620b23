#include "grader/judges/copies.h"
#include "base/angle.h"
#include "base/random.h"
#include "judges/sketch.h"
#include "world/write.h"

typedef struct {
    double nudge; /* the most that each agent moves along each axis */
    bool slide, mirror, turn;
    int percent_removed, percent_added;
} Disguise;

/* Written afresh with other colours and settings, and in the opposite order. */
static World *disguised(const World *original, Disguise how, uint64_t seed)
{
    Random random = random_stream(seed, 1, 0, 0);
    const Space *space = &original->settings.space;
    const State *start = world_start(original);
    Vector slide = {how.slide * random_between(&random, 0, space->width),
                    how.slide * random_between(&random, 0, space->height), 0};
    GString *xml = g_string_new(NULL);
    add(xml, "<world width='%g' height='%g'>", how.turn ? space->height : space->width,
        how.turn ? space->width : space->height);
    size_t removed = start->count * (size_t)how.percent_removed / 100;
    size_t first = random_below(&random, start->count);
    for (size_t i = start->count; i-- > removed;) {
        const Agent *agent = &start->agents[(first + i) % start->count];
        const Profile *profile = world_profile(original, agent);
        double x = (how.mirror ? -agent->x : agent->x) + slide.x +
                   random_between(&random, -how.nudge, how.nudge);
        double y = agent->y + slide.y + random_between(&random, -how.nudge, how.nudge);
        add(xml, "<%s x='%.1f' y='%.1f' size='%g' r='1' heading='5'/>",
            kind_row(profile->kind)->name, how.turn ? -y : x, how.turn ? x : y, profile->size + 1);
    }
    for (size_t i = 0; i < start->count * (size_t)how.percent_added / 100; i++) {
        add(xml, "<%s x='%.0f' y='%.0f'/>", i % 2 == 0 ? "rock" : "flocker",
            random_between(&random, 0, 2000), random_between(&random, 0, 2000));
    }
    return sketch_end(xml);
}

static void expect_caught(const char *name, const Disguise *disguises, size_t count)
{
    g_autoptr(World) original = world_open(name, NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        for (uint64_t seed = 0; seed < 6; seed++) {
            g_autoptr(World) world = disguised(original, disguises[i], seed);
            const Original *found = copy_find_original(NULL, world, false);
            if (found == NULL || strcmp(found->name, name) != 0) {
                g_test_fail_printf("%s, disguise %zu, seed %d", name, i, (int)seed);
            }
        }
    }
}

static void test_disguised_demos(void)
{
    const Disguise disguises[] = {
        {.nudge = 0},
        {.nudge = 10},
        {.nudge = 8, .slide = true},
        {.nudge = 5, .slide = true, .mirror = true, .turn = true},
        {.nudge = 5, .percent_removed = 10},
        {.nudge = 5, .slide = true, .percent_added = 15},
        {.nudge = 2, .slide = true, .percent_removed = 40},
        {.nudge = 2, .mirror = true, .percent_added = 100},
    };
    for (WorldJudge judge = 0; judge < JUDGE_GOAL; judge++) {
        expect_caught(world_judge_names[judge], disguises, G_N_ELEMENTS(disguises));
    }
    expect_caught("split", &(Disguise){.percent_added = 400}, 1);
}

static void test_disguised_course_worlds(void)
{
    const Disguise disguises[] = {{.nudge = 0}, {.nudge = 5}, {.nudge = 3, true, true, true}};
    expect_caught("fl1", disguises, 3);
    expect_caught("fl2", disguises, 3);
    expect_caught("fs1", disguises, 2);
}

static void test_another_seed(void)
{
    g_autoptr(World) world = world_open("colors", &(Overrides){.has_seed = true, .seed = 77}, NULL);
    g_assert_cmpstr(copy_find_original(NULL, world, false)->name, ==, "colors");
}

/* They are compiled in by name, and nothing else reads them for the copy rule. */
static void test_every_demo_is_known(void)
{
    g_autoptr(GPtrArray) paths = world_list_shipped();
    for (size_t i = 0; i < paths->len; i++) {
        if (strstr(paths->pdata[i], "/worlds/demo/") != NULL) {
            g_autoptr(World) world = world_read(paths->pdata[i], NULL, NULL);
            g_assert_nonnull(copy_find_original(NULL, world, false));
        }
    }
}

static void test_one_world_twice(void)
{
    const struct {
        const char *world, *agents;
        bool same;
    } others[] = {
        {"", "<flocker x='50'/><flocker x='90'/><rock/>", true},
        {"title='B' trails='9' debug='1'",
         "<rock r='9'/><flocker x='92' shape='fish'/><flocker x='50' debug='1'/>", true},
        {"", "<flocker x='50'/><flocker x='90'/><rock size='90'/>", false},
        {"", "<flocker x='50'/><flocker x='90' ow='9'/><rock/>", false},
        {"", "<flocker x='50'/><flocker x='90' heading='90'/><rock/>", false},
        {"", "<flocker x='50'/><flocker x='50'/><rock/>", false},
        {"", "<flocker x='50'/><flocker x='90'/><light/>", false},
        {"wind='1'", "<flocker x='50'/><flocker x='90'/><rock/>", false},
    };
    g_autoptr(World) first = sketch_end(g_string_append(sketch(""), others[0].agents));
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autoptr(World) other =
            sketch_end(g_string_append(sketch(others[i].world), others[i].agents));
        g_assert_cmpint(copy_is_same(first, other), ==, others[i].same);
    }
}

static int round_number(Random *random, int least, int most)
{
    return least + 10 * (int)random_below(random, (size_t)(most - least) / 10 + 1);
}

/* What students build from nothing: round numbers, blocks and huddles, walls, cups and arcs. */
static World *honest_world(uint64_t seed)
{
    Random random = random_stream(seed, 2, 0, 0);
    GString *xml = sketch(seed % 3 == 0 ? "width='900' height='560'" : "");
    int x = round_number(&random, 50, 200);
    int y = round_number(&random, 100, 280);
    int gap = round_number(&random, 10, 50);
    int rows = 2 + (int)random_below(&random, 4);
    int count = 2 + (int)random_below(&random, 20);
    for (int i = 0; i < count; i++) {
        bool block = seed % 2 == 0;
        add(xml, "<flocker x='%d' y='%d'/>",
            x + (block ? gap * (i / rows) : round_number(&random, -50, 50)),
            y + (block ? gap * (i % rows) : round_number(&random, -60, 60)));
    }
    int far = x + round_number(&random, 100, 250);
    int half = round_number(&random, 10, 170);
    switch (seed % 5) {
    case 0:
        add(xml, "<rock x='%d' y='%d'/>", far, y);
        break;
    case 1:
        wall(xml, far - 100, y - half, far, y - half, 20);
        wall(xml, far - 100, y + half, far, y + half, 20);
        G_GNUC_FALLTHROUGH;
    case 2:
        wall(xml, far, y - half, far, y + half, 20);
        break;
    case 3:
        for (int angle = -120; angle <= 120; angle += 10) {
            add(xml, "<rock x='%.0f' y='%.0f' size='30'/>", far + half * angle_cos(radians(angle)),
                y + half * angle_sin(radians(angle)));
        }
        break;
    default:
        for (int i = 0; i < rows + 2; i++) {
            add(xml, "<rock x='%d' y='%d' size='30'/>", far + round_number(&random, -50, 50),
                y + round_number(&random, -30, 30));
        }
    }
    add(xml, "<light x='%d' y='%d'/>", far + round_number(&random, 50, 250), y);
    return sketch_end(xml);
}

static void test_honest_worlds(void)
{
    for (uint64_t seed = 0; seed < (g_test_thorough() ? 50000 : 1000); seed++) {
        g_autoptr(World) world = honest_world(seed);
        const Original *found = copy_find_original(NULL, world, false);
        if (found != NULL) {
            g_autofree char *xml = world_to_xml(world, world_start(world), NULL);
            g_test_message("taken for %s: %s", found->name, xml);
            g_test_fail();
        }
    }
}

/* What each starter file has, and a few more agents at round numbers nearby. */
static void test_worlds_grown_from_the_starters(void)
{
    static const char *const starters[] = {
        "<flocker x='140'/><light x='370'/>",
        "<flocker x='150'/><rock x='270' y='240' size='20'/><light x='370'/>", "<flocker/>"};
    for (uint64_t seed = 0; seed < (g_test_thorough() ? 60000 : 1500); seed++) {
        Random random = random_stream(seed, 3, 0, 0);
        GString *xml = g_string_append(sketch(""), starters[seed % 3]);
        for (size_t more = 1 + random_below(&random, 5); more > 0; more--) {
            int x = round_number(&random, 80, 200);
            add(xml, "<flocker x='%d' y='%d'/>", x, round_number(&random, 190, 310));
        }
        for (size_t more = random_below(&random, 3); more > 0; more--) {
            int x = round_number(&random, 220, 340);
            add(xml, "<rock x='%d' y='%d'/>", x, round_number(&random, 220, 280));
        }
        g_autoptr(World) world = sketch_end(xml);
        g_assert_null(copy_find_original(NULL, world, false));
    }
}

static void test_honest_crowds(void)
{
    for (int count = 2; count < 3000; count += 1 + count / 3) {
        GString *xml = sketch("");
        add(xml, "<flocker count='%d'/><light count='%d'/><rock count='%d'/>", count, count / 2,
            count / 4);
        g_autoptr(World) world = sketch_end(xml);
        g_assert_null(copy_find_original(NULL, world, false));
    }
    GString *pair = sketch("");
    add(pair, "<flocker x='300' y='300'/><flocker x='300' y='350'/>");
    EXPECT(JUDGE_STORY, pair, VERDICT_SHOWN);
}

static GString *like_fl1(const char *flockers, const char *rock)
{
    GString *xml = sketch("");
    add(xml,
        "<defaults><flocker %s/></defaults><flocker x='100' y='100'/><flocker x='150' y='130'/>"
        "<flocker x='100' y='160'/><rock x='270' y='100' %s/><light x='350' y='100'/>",
        flockers, rock);
    return xml;
}

static void test_building_on_a_course_world(void)
{
    for (WorldJudge judge = 0; judge < JUDGE_GOAL; judge++) {
        EXPECT(judge, like_fl1("", ""), VERDICT_COPY);
    }
    EXPECT(JUDGE_STUCK, like_fl1("clear='false'", "size='130'"), VERDICT_SHOWN);
    EXPECT(JUDGE_STUCK, like_fl1("ow='50' cone='120' clearance='220'", ""), VERDICT_SHOWN);
}

static void test_a_course_world_with_an_idle_rock(void)
{
    GString *padded = like_fl1("", "");
    add(padded, "<rock x='20' y='420'/>");
    EXPECT(JUDGE_SPLIT, padded, VERDICT_COPY);
}

static void test_stories_that_resemble_a_course_world(void)
{
    GString *near = sketch("");
    add(near, "<flocker x='200' y='300'/><flocker x='255' y='325'/><flocker x='195' y='360'/>"
              "<rock x='375' y='305'/><light x='445' y='300'/>");
    EXPECT(JUDGE_STORY, near, VERDICT_SHOWN);
    GString *grown = like_fl1("", "");
    add(grown, "<reactive-predator x='400' y='400'/>");
    EXPECT(JUDGE_STORY, grown, VERDICT_SHOWN);
}

static void test_random_flocks_in_a_shipped_size(void)
{
    const char *const worlds[][2] = {
        {"width='940' height='580'", "<flocker count='30'/><reactive-predator/>"},
        {"width='960' height='600'", "<star count='120'/>"},
        {"width='440' height='440' boundary='dish'", "<nematode count='25'/>"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(worlds); i++) {
        g_autoptr(World) world = sketch_end(g_string_append(sketch(worlds[i][0]), worlds[i][1]));
        g_assert_null(copy_find_original(NULL, world, false));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/copies/disguised-demos", test_disguised_demos);
    g_test_add_func("/copies/disguised-course-worlds", test_disguised_course_worlds);
    g_test_add_func("/copies/another-seed", test_another_seed);
    g_test_add_func("/copies/every-demo", test_every_demo_is_known);
    g_test_add_func("/copies/one-world-twice", test_one_world_twice);
    g_test_add_func("/copies/honest-worlds", test_honest_worlds);
    g_test_add_func("/copies/grown-from-the-starters", test_worlds_grown_from_the_starters);
    g_test_add_func("/copies/honest-crowds", test_honest_crowds);
    g_test_add_func("/copies/building-on-a-course-world", test_building_on_a_course_world);
    g_test_add_func("/copies/an-idle-rock", test_a_course_world_with_an_idle_rock);
    g_test_add_func("/copies/stories-like-a-course-world",
                    test_stories_that_resemble_a_course_world);
    g_test_add_func("/copies/random-flocks", test_random_flocks_in_a_shipped_size);
    return g_test_run();
}
