#include "grader/judges/world_run.h"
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
        EXPECT(JUDGE_STUCK, xml, VERDICT_SHOWN);
    }
}

static void test_one_big_rock(void)
{
    GString *xml = sketch("");
    add(xml, "<rock size='160'/><light x='345'/>");
    flock(xml, 130, 250, 1, 3, "clear='false'");
    EXPECT(JUDGE_STUCK, xml, VERDICT_SHOWN);
}

static void test_one_light_of_several(void)
{
    GString *xml = cup("", 0, 0, WARY);
    add(xml, "<light x='230' y='230' size='30'/><light x='345'/>");
    g_autoptr(Verdict) verdict = judge_with(JUDGE_STUCK, xml, references());
    g_assert_cmpint(verdict->kind, ==, VERDICT_SHOWN);
    g_assert_nonnull(strstr(verdict->reason, "(345, 250)"));
    g_assert_cmpint(verdict->step, ==, 1000);
    g_assert_false(verdict->needs_person);
    g_autofree char *svg = evidence_svg(verdict->evidence, 200);
    g_assert_nonnull(strstr(svg, ">Step 1000: "));
}

static void test_a_heap_that_is_reached(void)
{
    GString *xml = sketch("");
    add(xml, "<rock x='400' y='30'/><light x='340' size='30' portions='1000000'/>");
    flock(xml, 120, 250, 2, 2, "");
    EXPECT(JUDGE_STUCK, xml, VERDICT_LIGHT_EATEN);
}

static void test_eaten(void)
{
    GString *xml = sketch("");
    add(xml, "<rock x='240' y='230'/><light x='340'/>");
    flock(xml, 120, 250, 2, 2, "");
    EXPECT(JUDGE_STUCK, xml, VERDICT_LIGHT_EATEN);

    /* The short way to it is round the back of the world. */
    xml = cup("", 0, 0, WARY);
    add(xml, "<light x='499'/>");
    EXPECT(JUDGE_STUCK, xml, VERDICT_LIGHT_EATEN);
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
        EXPECT(JUDGE_STUCK, xml, VERDICT_NOT_THE_ROCKS);
    }
}

static void test_the_flock_must_steer(void)
{
    const char *const aimed[] = {"maxTurn='0'", "maxTurn='0.05'", "lw='0' clear='no'", "sight='0'"};
    for (size_t i = 0; i < G_N_ELEMENTS(aimed); i++) {
        for (int sealed = 0; sealed < 2; sealed++) {
            GString *xml = sketch("");
            add(xml, "<rock x='%d' size='120'/><light x='345' size='60'/>", sealed ? 345 : 240);
            add(xml, "<defaults><flocker evade='no' align='no' center='no'/></defaults>");
            flock(xml, 130, 250, 1, 2, aimed[i]);
            EXPECT(JUDGE_STUCK, xml, VERDICT_CANNOT_STEER);
        }
    }
    const char *const limited[] = {"maxTurn='1' sight='50'", "viewAngle='20'", "forwardMax='12'",
                                   "lw='0.2'"};
    for (size_t i = 0; i < G_N_ELEMENTS(limited); i++) {
        GString *xml = sketch("");
        add(xml, "<defaults><flocker clear='no' evade='no' center='no'/></defaults><rock "
                 "size='160'/><light x='345' size='20'/>");
        flock(xml, 130, 250, 1, 3, limited[i]);
        EXPECT(JUDGE_STUCK, xml, VERDICT_SHOWN);
    }
}

static void test_what_happens_without_rocks(void)
{
    const struct {
        const char *flockers, *words;
    } worlds[] = {
        {"<flocker x='150' y='225' clear='no'/><flocker x='150' y='275' clear='no'/>",
         "flockers 28 and 29 pass on either side"},
        {"<flocker x='150' forwardMax='0.1'/><flocker x='50' forwardMax='0.1'/>",
         "no flocker comes within 1"},
        {"<flocker x='150' y='230' maxTurn='0'/><flocker y='9' maxTurn='0'/>",
         "passes 20 px from its centre"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(worlds); i++) {
        GString *xml = sketch("");
        wall(xml, 300, 0, 300, 500, 20);
        add(xml, "<light x='345' size='4'/>%s", worlds[i].flockers);
        g_autoptr(Verdict) verdict = judge_with(JUDGE_STUCK, xml, references());
        g_test_message("%s", verdict->reason);
        g_assert_cmpint(verdict->kind, ==, VERDICT_NOT_THE_ROCKS);
        g_assert_nonnull(strstr(verdict->reason, worlds[i].words));
        g_assert_cmpuint(world_start(verdict->evidence->world)->count, ==, 3);
    }
}

static void test_the_longest_run_is_quoted(void)
{
    JudgeOptions both = references();
    int steps[3];
    for (size_t i = 0; i < 3; i++) {
        GString *xml = sketch("");
        add(xml, "<rock x='240' y='230'/><light x='340'/>");
        flock(xml, 120, 250, 2, 2, "heading='90' detection='150'");
        JudgeOptions chosen = i < 2 ? (JudgeOptions){&both.minds[i], 1, .self_check = false} : both;
        g_autoptr(Verdict) verdict = judge_with(JUDGE_STUCK, xml, chosen);
        g_assert_cmpint(verdict->kind, ==, VERDICT_LIGHT_EATEN);
        steps[i] = verdict->step;
    }
    g_assert_cmpint(steps[0], <, steps[1]);
    g_assert_cmpint(steps[2], ==, steps[1]);
}

static void test_walled_in(void)
{
    for (int x = 0; x <= 250; x += 250) {
        GString *xml = sketch("");
        box(xml, x, 250, 40, 20);
        add(xml, "<light x='%d'/>", x);
        flock(xml, x - 170, 250, 2, 2, WARY);
        EXPECT(JUDGE_STUCK, xml, VERDICT_WALLED_IN);
    }

    GString *xml = sketch("");
    add(xml, "<rock size='40'/><light/>");
    flock(xml, 100, 250, 2, 2, "");
    EXPECT(JUDGE_STUCK, xml, VERDICT_WALLED_IN);

    /* It is the flock that is shut in. One that is outside, and wants no light, changes nothing. */
    xml = cup("", 0, 0, WARY);
    wall(xml, 80, 130, 80, 370, 20);
    add(xml, "<light x='345'/><flocker y='10' " STRAIGHT "/>");
    EXPECT(JUDGE_STUCK, xml, VERDICT_WALLED_IN);
}

/* One wall right across a torus leaves the way round the back. Two do not, and nor does one where
 * the world has edges. */
static void test_wall_across(void)
{
    const struct {
        const char *world;
        int walls;
        VerdictKind kind;
    } worlds[] = {
        {"width='900'", 1, VERDICT_SHOWN},
        {"width='900'", 2, VERDICT_WALLED_IN},
        {"width='900' boundary='bounce'", 1, VERDICT_WALLED_IN},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(worlds); i++) {
        GString *xml = sketch(worlds[i].world);
        for (int each = 0; each < worlds[i].walls; each++) {
            wall(xml, 450 + 200 * each, 10, 450 + 200 * each, 490, 20);
        }
        add(xml, "<light x='500'/>");
        flock(xml, 330, 250, 2, 2, WARY);
        EXPECT(JUDGE_STUCK, xml, worlds[i].kind);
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
    EXPECT(JUDGE_STUCK, xml, VERDICT_SHOWN);
}

static void test_held_fast(void)
{
    GString *xml = sketch("");
    add(xml, "<rock/><flocker maxTurn='0'/><flocker y='252' maxTurn='0'/><light x='350'/>");
    EXPECT(JUDGE_STUCK, xml, VERDICT_CANNOT_MOVE);
}

static void test_predators(void)
{
    /* The rocks only hold the flock up until a slow predator arrives. */
    GString *xml = sketch("width='1000' height='1000'");
    add(xml, "<rock x='230' size='30'/><light x='330' size='40'/>"
             "<reactive-predator x='100' y='250' forwardMax='2.8'/>");
    add(xml, "<defaults><flocker evade='no' cone='40' ow='30' clearance='80' size='30'/></defaults>"
             "<flocker x='160' forwardMax='2'/><flocker x='165' forwardMax='2'/>");
    EXPECT(JUDGE_STUCK, xml, VERDICT_HUNTED);

    /* This flock is stuck whether or not it is eaten there. */
    xml = cup("", 0, 0, WARY);
    add(xml, "<light x='345'/><reactive-predator x='60' decelMax='0.01' accelMax='0.01'/>");
    EXPECT(JUDGE_STUCK, xml, VERDICT_SHOWN);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stuck/cup-anywhere", test_cup_anywhere);
    g_test_add_func("/stuck/one-big-rock", test_one_big_rock);
    g_test_add_func("/stuck/one-light-of-several", test_one_light_of_several);
    g_test_add_func("/stuck/eaten", test_eaten);
    g_test_add_func("/stuck/heap", test_a_heap_that_is_reached);
    g_test_add_func("/stuck/not-the-rocks", test_not_the_rocks);
    g_test_add_func("/stuck/the-flock-must-steer", test_the_flock_must_steer);
    g_test_add_func("/stuck/without-rocks", test_what_happens_without_rocks);
    g_test_add_func("/stuck/longest-run", test_the_longest_run_is_quoted);
    g_test_add_func("/stuck/walled-in", test_walled_in);
    g_test_add_func("/stuck/wall-across", test_wall_across);
    g_test_add_func("/stuck/door-at-the-back", test_door_at_the_back);
    g_test_add_func("/stuck/held-fast", test_held_fast);
    g_test_add_func("/stuck/predators", test_predators);
    return g_test_run();
}
