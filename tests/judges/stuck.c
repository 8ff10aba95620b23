#include "judges/sketch.h"

/* They shy away from rocks in good time, and so never graze one. */
#define WARY "cone='130' clearance='70' ow='4' maxTurn='12' lw='8' cw='2'"

/* A cup that opens to the left with a flock in it, all slid by (x, y). The light is not added. */
static GString *cup(const char *world, double x, double y, const char *flockers)
{
    GString *xml = sketch(world);
    wall(xml, x + 300, y + 130, x + 300, y + 370, 20);
    wall(xml, x + 100, y + 130, x + 280, y + 130, 20);
    wall(xml, x + 100, y + 370, x + 280, y + 370, 20);
    flock(xml, x + 190, y + 250, 2, 2, flockers);
    return xml;
}

static void box(GString *xml, double x, double y, double half, double size)
{
    wall(xml, x - half, y - half, x + half, y - half, size);
    wall(xml, x - half, y + half, x + half, y + half, size);
    wall(xml, x - half, y - half, x - half, y + half, size);
    wall(xml, x + half, y - half, x + half, y + half, size);
}

static void test_cup_anywhere(void)
{
    for (int slide = 0; slide < 500; slide += 100) {
        GString *xml = cup("", slide, 0.5 * slide, WARY);
        add(xml, "<light x='%d' y='%d'/>", slide + 345, slide / 2 + 250);
        EXPECT(TASK_STUCK, xml, FINDING_SHOWN);
    }
}

static void test_one_big_rock(void)
{
    GString *xml = sketch("");
    add(xml, "<rock size='160'/><light x='345'/>");
    flock(xml, 130, 250, 1, 3, "clear='false'");
    EXPECT(TASK_STUCK, xml, FINDING_SHOWN);
}

static void test_one_light_of_several(void)
{
    GString *xml = cup("", 0, 0, WARY);
    add(xml, "<light x='230' y='230' size='30'/><light x='345'/>");
    g_autoptr(Verdict) verdict = judge_with(TASK_STUCK, xml, references());
    g_assert_cmpint(verdict->finding, ==, FINDING_SHOWN);
    g_assert_nonnull(strstr(verdict->reason, "(345, 250)"));
    g_assert_cmpint(verdict->step, ==, 1000);
    g_assert_false(verdict->needs_person);
    g_autoptr(GBytes) png = evidence_png(verdict->evidence, 200);
    g_assert_cmpuint(g_bytes_get_size(png), >, 1000);
}

static void test_eaten(void)
{
    GString *xml = sketch("");
    add(xml, "<rock x='240' y='230'/><light x='340'/>");
    flock(xml, 120, 250, 2, 2, "");
    EXPECT(TASK_STUCK, xml, FINDING_LIGHT_EATEN);

    /* The short way to it is round the back of the world. */
    xml = cup("", 0, 0, WARY);
    add(xml, "<light x='499'/>");
    EXPECT(TASK_STUCK, xml, FINDING_LIGHT_EATEN);
}

static void test_not_the_rocks(void)
{
    const struct {
        const char *flockers, *light;
    } worlds[] = {
        {"forwardMax='0.05'", ""},
        {"maxTurn='0' heading='90'", ""},
        {"lw='0' evade='no' center='no' heading='90' clear='no'", ""},
        {"sight='20' heading='90' evade='no' clear='no'", ""},
        {WARY, "strength='1'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(worlds); i++) {
        GString *xml = cup("", 0, 0, worlds[i].flockers);
        add(xml, "<light x='345' %s/>", worlds[i].light);
        EXPECT(TASK_STUCK, xml, FINDING_NOT_THE_ROCKS);
    }
}

static void test_walled_in(void)
{
    for (int x = 0; x <= 250; x += 250) {
        GString *xml = sketch("");
        box(xml, x, 250, 40, 20);
        add(xml, "<light x='%d'/>", x);
        flock(xml, x - 170, 250, 2, 2, WARY);
        EXPECT(TASK_STUCK, xml, FINDING_WALLED_IN);
    }

    GString *xml = sketch("");
    add(xml, "<rock size='40'/><light/>");
    flock(xml, 100, 250, 2, 2, "");
    EXPECT(TASK_STUCK, xml, FINDING_WALLED_IN);

    /* It is the flock that is shut in. One that is outside, and wants no light, changes nothing. */
    xml = cup("", 0, 0, WARY);
    wall(xml, 80, 130, 80, 370, 20);
    add(xml, "<light x='345'/><flocker y='10' " STRAIGHT "/>");
    EXPECT(TASK_STUCK, xml, FINDING_WALLED_IN);
}

/* One wall right across a torus leaves the way round the back. Two do not, and nor does one where
 * the world has edges. */
static void test_wall_across(void)
{
    const struct {
        const char *world;
        int walls;
        Finding finding;
    } worlds[] = {
        {"width='900'", 1, FINDING_SHOWN},
        {"width='900'", 2, FINDING_WALLED_IN},
        {"width='900' boundary='bounce'", 1, FINDING_WALLED_IN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(worlds); i++) {
        GString *xml = sketch(worlds[i].world);
        for (int each = 0; each < worlds[i].walls; each++) {
            wall(xml, 450 + 200 * each, 10, 450 + 200 * each, 490, 20);
        }
        add(xml, "<light x='500'/>");
        flock(xml, 330, 250, 2, 2, WARY);
        EXPECT(TASK_STUCK, xml, worlds[i].finding);
    }
}

static void test_door_at_the_back(void)
{
    GString *xml = sketch("");
    wall(xml, 260, 200, 360, 200, 20);
    wall(xml, 260, 300, 360, 300, 20);
    wall(xml, 260, 220, 260, 280, 20);
    wall(xml, 360, 220, 360, 240, 20);
    add(xml, "<rock x='360' y='275' size='30'/><light x='300'/>");
    flock(xml, 130, 250, 2, 2, WARY);
    EXPECT(TASK_STUCK, xml, FINDING_SHOWN);
}

static void test_held_fast(void)
{
    GString *xml = sketch("");
    add(xml, "<rock/><flocker maxTurn='0'/><flocker y='252' maxTurn='0'/><light x='350'/>");
    EXPECT(TASK_STUCK, xml, FINDING_CANNOT_MOVE);
}

static void test_predators(void)
{
    /* The rocks only hold the flock up until a slow predator arrives. */
    GString *xml = sketch("width='1000' height='1000'");
    add(xml, "<rock x='230' size='30'/><light x='330' size='40'/>"
             "<reactive-predator x='100' y='250' forwardMax='2.8'/>");
    add(xml, "<defaults><flocker evade='no' cone='40' ow='30' clearance='80' size='30'/></defaults>"
             "<flocker x='160' forwardMax='2'/><flocker x='165' forwardMax='2'/>");
    EXPECT(TASK_STUCK, xml, FINDING_HUNTED);

    /* This flock is stuck whether or not it is eaten there. */
    xml = cup("", 0, 0, WARY);
    add(xml, "<light x='345'/><reactive-predator x='60' decelMax='0.01' accelMax='0.01'/>");
    EXPECT(TASK_STUCK, xml, FINDING_SHOWN);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stuck/cup-anywhere", test_cup_anywhere);
    g_test_add_func("/stuck/one-big-rock", test_one_big_rock);
    g_test_add_func("/stuck/one-light-of-several", test_one_light_of_several);
    g_test_add_func("/stuck/eaten", test_eaten);
    g_test_add_func("/stuck/not-the-rocks", test_not_the_rocks);
    g_test_add_func("/stuck/walled-in", test_walled_in);
    g_test_add_func("/stuck/wall-across", test_wall_across);
    g_test_add_func("/stuck/door-at-the-back", test_door_at_the_back);
    g_test_add_func("/stuck/held-fast", test_held_fast);
    g_test_add_func("/stuck/predators", test_predators);
    return g_test_run();
}
