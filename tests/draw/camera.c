#include "picture.h"

static const char *const flat =
    "<world width='500' height='300'><rock id='1' x='100' y='100' size='80'/>"
    "<runner id='2' x='110' y='100'/><runner id='3' x='499' y='200'/></world>";
static const char *const cube = "<world width='1' height='1' depth='1' boundary='bounce'>"
                                "<bird id='1' x='0.3' y='0.9' z='0.5' size='0.04'/>"
                                "<bird id='2' x='0.7' y='0.1' z='0.5' size='0.04'/></world>";

static Lens lens_of(const World *world, const Camera *camera)
{
    return lens_make(camera, world, world_start(world), 800, 600);
}

static void test_locate_undoes_project(void)
{
    g_autoptr(World) world = support_world(flat);
    Camera cameras[] = {
        CAMERA_DEFAULT, {3, {40, -20, 0}, NO_AGENT, 0, 0}, {.zoom = 1, .follow = 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(cameras); i++) {
        Lens lens = lens_of(world, &cameras[i]);
        Spot spot = lens_project(&lens, lens_unwrap(&lens, (Vector){20, 280, 0}));
        Vector back;
        g_assert_true(lens_locate(&lens, spot.x, spot.y, &back));
        g_assert_cmpfloat_with_epsilon(back.x, 20, 1e-9);
        g_assert_cmpfloat_with_epsilon(back.y, 280, 1e-9);
    }
}

static void test_outside_is_not_located(void)
{
    g_autoptr(World) world = support_world("<world width='400' height='400' boundary='dish'/>");
    Lens lens = lens_of(world, &CAMERA_DEFAULT);
    Vector position;
    Spot corner = lens_project(&lens, (Vector){30, 30, 0});
    g_assert_false(lens_locate(&lens, corner.x, corner.y, &position));
    g_assert_false(lens_locate(&lens, 5, 300, &position));
    g_assert_true(lens_locate(&lens, 400, 300, &position));
}

static void test_zoom_and_pan_hold_on_to_the_world(void)
{
    g_autoptr(World) world = support_world(flat);
    Vector point = {120, 90, 0};
    Camera camera = CAMERA_DEFAULT;
    Lens lens = lens_of(world, &camera);
    Spot before = lens_project(&lens, point);
    camera_zoom(&camera, &lens, 2.5, before.x, before.y);
    lens = lens_of(world, &camera);
    camera_pan(&camera, &lens, 30, -10);
    lens = lens_of(world, &camera);
    Spot after = lens_project(&lens, point);
    g_assert_cmpfloat_with_epsilon(after.scale, 2.5 * before.scale, 1e-9);
    g_assert_cmpfloat_with_epsilon(after.x, before.x + 30, 1e-9);
    g_assert_cmpfloat_with_epsilon(after.y, before.y - 10, 1e-9);
}

static void test_following_scrolls_the_torus(void)
{
    g_autoptr(World) world = support_world(flat);
    Lens lens = lens_of(world, &(Camera){.zoom = 1, .follow = 3});
    Spot followed = lens_project(&lens, lens_unwrap(&lens, (Vector){499, 200, 0}));
    Spot over_the_edge = lens_project(&lens, lens_unwrap(&lens, (Vector){9, 200, 0}));
    g_assert_cmpfloat_with_epsilon(followed.x, 400, 1e-9);
    g_assert_cmpfloat_with_epsilon(over_the_edge.x, 400 + 10 * lens.scale, 1e-9);
}

static int32_t pick_at(const World *world, const Lens *lens, Vector position)
{
    Spot spot = lens_project(lens, position);
    return lens_pick(lens, world, world_start(world), spot.x, spot.y);
}

static void test_picking(void)
{
    g_autoptr(World) world = support_world(flat);
    Lens lens = lens_of(world, &CAMERA_DEFAULT);
    g_assert_cmpint(pick_at(world, &lens, (Vector){138, 138, 0}), ==, 1);
    g_assert_cmpint(pick_at(world, &lens, (Vector){110, 100, 0}), ==, 2);
    g_assert_cmpint(pick_at(world, &lens, (Vector){105, 103, 0}), ==, 2);
    g_assert_cmpint(pick_at(world, &lens, (Vector){3, 200, 0}), ==, 3);
    g_assert_cmpint(pick_at(world, &lens, (Vector){300, 200, 0}), ==, NO_AGENT);
}

static void test_perspective(void)
{
    g_autoptr(World) world = support_world(cube);
    Vector first = agent_position(&world_start(world)->agents[0]);
    Vector second = agent_position(&world_start(world)->agents[1]);
    Lens lens = lens_of(world, &CAMERA_DEFAULT);
    g_assert_cmpfloat(lens_project(&lens, first).scale, >, 1.2 * lens_project(&lens, second).scale);
    g_assert_cmpfloat(lens_project(&lens, first).x, <, lens_project(&lens, second).x);
    g_assert_cmpfloat(lens_project(&lens, (Vector){0.5, 0.5, 1}).y, >, 300);
    g_assert_cmpint(pick_at(world, &lens, second), ==, 2);

    lens = lens_of(world, &(Camera){.zoom = 1, .follow = NO_AGENT, .yaw = M_PI});
    g_assert_cmpfloat(lens_project(&lens, first).depth, >, lens_project(&lens, second).depth);
}

static void test_an_orbit_keeps_the_cube_in_view(void)
{
    g_autoptr(World) world = support_world(cube);
    Camera camera = CAMERA_DEFAULT;
    for (int drag = 0; drag < 40; drag++) {
        camera_orbit(&camera, 37, drag < 10 ? -20 : 20);
        Lens lens = lens_of(world, &camera);
        for (int i = 0; i < 8; i++) {
            Spot spot = lens_project(&lens, (Vector){i & 1, i >> 1 & 1, i >> 2});
            g_assert_true(spot.x > 0 && spot.x < 800 && spot.y > 0 && spot.y < 600);
        }
    }
}

int main(int count, char **arguments)
{
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/camera/locate-undoes-project", test_locate_undoes_project);
    g_test_add_func("/camera/outside", test_outside_is_not_located);
    g_test_add_func("/camera/zoom-and-pan", test_zoom_and_pan_hold_on_to_the_world);
    g_test_add_func("/camera/following", test_following_scrolls_the_torus);
    g_test_add_func("/camera/picking", test_picking);
    g_test_add_func("/camera/perspective", test_perspective);
    g_test_add_func("/camera/orbit", test_an_orbit_keeps_the_cube_in_view);
    return g_test_run();
}
