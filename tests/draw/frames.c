#include "draw/overlays/arrow.h"
#include "draw/svg.h"
#include "picture.h"
#include "support/reference.h"

#include <glib/gstdio.h>
#include <string.h>

static Box near(const Frame *frame, double x, double y, double radius)
{
    Lens lens = frame_lens(frame, SIDE, SIDE);
    return box_around(spot_point(lens_project(&lens, (Vector){x, y, 0})), radius, radius);
}

static Plan *plan_with(const World *world, Role role, Vector force)
{
    Plan *plan = plan_new(EXPLAIN_ALL);
    plan_reset(plan, world_start(world)->count);
    plan_add_arrow(plan, 0, ROLE_INERTIA, NULL, (Vector){1, 0, 0});
    plan_add_arrow(plan, 0, role, NULL, force);
    return plan;
}

static void test_bodies_wrap(void)
{
    g_autoptr(World) world =
        support_world("<world><rock x='0' y='0' size='60' r='0' g='0' b='255'/></world>");
    Frame frame = frame_make(world, world_start(world));
    g_autoptr(Picture) picture = picture_of(NULL, &frame);
    Rgb blue = {0, 0, 1};
    for (int i = 0; i < 4; i++) {
        g_assert_cmpint(
            picture_count(picture, near(&frame, 15 + 470 * (i & 1), 15 + 470 * (i >> 1), 5), blue),
            >=, 100);
    }
    g_assert_cmpint(picture_count(picture, (Box){0, 0, SIDE, 4}, blue), ==, 0);
}

static void test_arrows_point_in_the_agents_frame_and_wrap(void)
{
    /* It faces down the picture, so its left is the picture's right. */
    g_autoptr(World) world =
        support_world("<world><flocker x='490' y='250' heading='90'/></world>");
    g_autoptr(Plan) plan = plan_with(world, ROLE_CLEARANCE, (Vector){0, -8, 0});
    Frame frame = frame_make(world, world_start(world));
    frame.plan = plan;
    frame.options.labels = frame.options.legend = frame.options.reaches = false;
    Rgb color = theme_get(false)->roles[ROLE_CLEARANCE];
    g_autoptr(Picture) picture = picture_of(NULL, &frame);
    g_assert_cmpint(picture_count(picture, near(&frame, 40, 250, 30), color), >, 40);
    g_assert_cmpint(picture_count(picture, near(&frame, 440, 250, 30), color), ==, 0);

    frame.options.hidden_roles = BIT(ROLE_CLEARANCE);
    g_autoptr(Picture) hidden = picture_of(NULL, &frame);
    g_assert_cmpint(picture_count(hidden, EVERYWHERE, color), ==, 0);
}

static void test_huge_forces_stay_readable(void)
{
    g_autoptr(World) world = support_world("<world><flocker/></world>");
    const double weights[] = {0.01, 3, 1e3, 1e11, 1e300};
    for (size_t i = 0; i < G_N_ELEMENTS(weights); i++) {
        g_autoptr(Plan) plan = plan_with(world, ROLE_CLEARANCE, (Vector){-weights[i], 0, 0});
        Frame frame = frame_make(world, world_start(world));
        frame.plan = plan;
        frame.options.labels = frame.options.legend = frame.options.reaches = false;
        frame.options.presenting = true;
        g_autoptr(Picture) picture = picture_of(NULL, &frame);
        Rgb color = theme_get(false)->roles[ROLE_CLEARANCE];
        int drawn = picture_count(picture, EVERYWHERE, color);
        g_assert_cmpint(drawn, >, 3);
        g_assert_cmpint(picture_count(picture, (Box){20, 185, 200, 215}, color), ==, drawn);
        g_assert_cmpint(picture_count(picture, (Box){205, 190, 250, 210},
                                      theme_get(false)->roles[ROLE_INERTIA]),
                        >, 10);
    }
}

static void paint_labels(Pen *pen, double width, double height, const void *data)
{
    g_auto(Lettering) lettering = lettering_make(pen, "separation 4.2", 12, false, width);
    for (int i = 0; i < 9; i++) {
        place_label(pen, (Crowd *)data, &lettering, (Point){150, 200}, (Point){200, 200},
                    (Box){0, 0, width, height}, NULL, (Rgb){0, 0, 0}, (Rgb){1, 1, 1});
    }
}

static void test_labels_at_one_tip_keep_apart(void)
{
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(Box));
    g_autoptr(GArray) shafts = g_array_new(FALSE, FALSE, sizeof(Shaft));
    cairo_surface_destroy(
        picture_painted(paint_labels, &(Crowd){boxes, shafts, NULL}, (PictureSize){SIDE, SIDE, 1}));
    g_assert_cmpuint(boxes->len, ==, 9);
    for (guint i = 0; i < boxes->len; i++) {
        for (guint k = 0; k < i; k++) {
            g_assert_false(boxes_meet(g_array_index(boxes, Box, i), g_array_index(boxes, Box, k)));
        }
    }
}

/* How often a label leaps, as five arrows of one agent swing past each other. */
static int count_label_jumps(bool moving)
{
    enum { LABELS = 5, FRAMES = 100 };
    g_autoptr(Picture) picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, SIDE, SIDE);
    cairo_t *cr = cairo_create(picture);
    Pen *pen = pen_on_cairo(cr);
    g_auto(Lettering) lettering = lettering_make(pen, "separation 4.2", 12, false, SIDE);
    LabelPlace places[LABELS] = {0};
    Point centre = {SIDE / 2.0, SIDE / 2.0};
    int jumps = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(Box));
        g_autoptr(GArray) shafts = g_array_new(FALSE, FALSE, sizeof(Shaft));
        for (int i = 0; i < LABELS; i++) {
            double angle = 0.3 * i + 0.5 * sin(0.05 * frame * (i + 1));
            Point tip = point_along(centre, (Point){cos(angle), sin(angle)}, 50 + 8 * i);
            g_array_append_vals(shafts, &(Shaft){.tail = centre, .tip = tip}, 1);
        }
        for (guint i = 0; i < LABELS; i++) {
            Point last = places[i].offset;
            places[i].known = places[i].known && moving;
            place_label(pen, &(Crowd){boxes, shafts, NULL}, &lettering, centre,
                        g_array_index(shafts, Shaft, i).tip, (Box){0, 0, SIDE, SIDE}, &places[i],
                        (Rgb){0, 0, 0}, (Rgb){1, 1, 1});
            jumps += frame > 0 && point_distance(last, places[i].offset) > 20 ? 1 : 0;
            for (guint k = 0; k < i; k++) {
                g_assert_false(
                    boxes_meet(g_array_index(boxes, Box, i), g_array_index(boxes, Box, k)));
            }
        }
    }
    pen_free(pen);
    cairo_destroy(cr);
    return jumps;
}

static void test_labels_hold_still_in_a_moving_picture(void)
{
    g_assert_cmpint(3 * count_label_jumps(true), <, count_label_jumps(false));
}

static void test_the_diagram_keeps_off_its_agent(void)
{
    for (int i = 0; i < 4; i++) {
        int x = 70 + 360 * (i & 1);
        int y = 70 + 360 * (i >> 1);
        g_autofree char *text = g_strdup_printf("<world><flocker x='%d' y='%d'/></world>", x, y);
        g_autoptr(World) world = support_world(text);
        g_autoptr(Plan) plan = plan_with(world, ROLE_CLEARANCE, (Vector){0, -8, 0});
        Frame frame = frame_make(world, world_start(world));
        frame.plan = plan;
        g_autoptr(Picture) plain = picture_of(NULL, &frame);
        frame.options.diagram = true;
        g_autoptr(Picture) inset = picture_of(NULL, &frame);
        g_assert_cmpint(picture_changes(plain, inset, EVERYWHERE), >, 500);
        g_assert_cmpint(picture_changes(plain, inset, near(&frame, x, y, 8)), ==, 0);
    }
}

static void paint_in_black(Pen *pen, double width, double height, const void *role)
{
    pen_cover(pen, width, height, (Rgb){1, 1, 1}, 1);
    draw_arrow(pen, *(const Role *)role, (Rgb){0, 0, 0}, (Point){2, 10}, (Point){58, 10}, 1);
}

static void test_roles_differ_without_colour(void)
{
    PictureSize size = {60, 20, 1};
    for (Role role = 0; role < ROLE_COUNT; role++) {
        g_autoptr(Picture) picture = picture_painted(paint_in_black, &role, size);
        for (Role other = 0; other < role; other++) {
            g_autoptr(Picture) second = picture_painted(paint_in_black, &other, size);
            g_assert_cmpint(picture_changes(picture, second, EVERYWHERE), >, 30);
        }
        for (int dark = 0; dark < 2; dark++) {
            g_assert_cmpfloat(rgb_contrast(theme_get(dark)->roles[role], theme_get(dark)->paper),
                              >=, 3);
        }
    }
}

static void test_any_colour_shows_in_either_theme(void)
{
    g_autoptr(World) world =
        support_world("<world width='200' height='200'><rock x='50' y='50'/><light x='150' y='50'/>"
                      "<runner x='50' y='150' r='255' g='255' b='255'/><runner x='150' y='150' "
                      "r='28' g='31' b='38'/></world>");
    for (int dark = 0; dark < 2; dark++) {
        Frame frame = frame_make(world, world_start(world));
        frame.options.dark = dark;
        g_autoptr(Picture) picture = picture_of(NULL, &frame);
        for (size_t i = 0; i < 4; i++) {
            Box box = near(&frame, frame.state->agents[i].x, frame.state->agents[i].y, 20);
            int strong = 0;
            for (int y = (int)box.top; y < box.bottom; y++) {
                for (int x = (int)box.left; x < box.right; x++) {
                    strong += rgb_contrast(picture_at(picture, x, y), theme_get(dark)->paper) > 2;
                }
            }
            g_assert_cmpint(strong, >, 30);
        }
    }
}

static void assert_in_reach(const World *world, Role role, const char *expected)
{
    g_autoptr(GArray) found = agents_in_reach(world, world_start(world), 0, role);
    g_autoptr(GString) indexes = g_string_new(NULL);
    for (guint i = 0; found != NULL && i < found->len; i++) {
        g_string_append_printf(indexes, "%u", g_array_index(found, uint32_t, i));
    }
    g_assert_cmpstr(indexes->str, ==, expected);
}

static void test_who_is_in_reach(void)
{
    g_autoptr(World) world =
        support_world("<world><flocker x='480' y='250' viewAngle='120' detection='100'/>"
                      "<runner x='10' y='250'/><runner x='480' y='320'/><runner x='400' "
                      "y='250'/><runner x='480' y='400'/>"
                      "<rock x='60' y='260'/><rock x='480' y='200'/><light x='150' y='250'/><light "
                      "x='30' y='200'/></world>");
    assert_in_reach(world, ROLE_SEPARATION, "1");
    assert_in_reach(world, ROLE_ALIGNMENT, "2");
    assert_in_reach(world, ROLE_CLEARANCE, "5");
    assert_in_reach(world, ROLE_FOLLOWING, "8");
}

static Tracks *tracks_of(const World *world, size_t length, int steps)
{
    Tracks *tracks = tracks_new(length);
    g_autoptr(Sim) sim = sim_new(world, support_reference());
    g_autoptr(State) state = state_copy(world_start(world));
    tracks_record(tracks, world, state);
    for (int i = 0; i < steps; i++) {
        g_assert_true(sim_step(sim, state, NULL));
        tracks_record(tracks, world, state);
    }
    return tracks;
}

static void test_trails_and_paths_wrap(void)
{
    g_autoptr(World) world = support_world("<world><runner x='420' y='125'/></world>");
    g_autoptr(State) state = support_run(world, NULL, 40);
    g_autoptr(Tracks) tracks = tracks_of(world, TRACKS_WHOLE_RUN, 40);
    Frame frame = frame_make(world, state);
    g_autoptr(Picture) bare = picture_of(NULL, &frame);
    for (int way = 0; way < 3; way++) {
        frame.options.trails = way == 0 ? 40 : 0;
        frame.whole_paths = way == 1;
        frame.ghost.tracks = way == 2 ? tracks : NULL;
        frame.tracks = tracks;
        g_autoptr(Picture) picture = picture_of(NULL, &frame);
        g_assert_cmpint(picture_changes(bare, picture, near(&frame, 485, 125, 8)), >, 10);
        g_assert_cmpint(picture_changes(bare, picture, near(&frame, 15, 125, 8)), >, 10);
        g_assert_cmpint(picture_changes(bare, picture, near(&frame, 250, 125, 100)), ==, 0);
    }
}

static void test_history_is_bounded(void)
{
    g_autoptr(World) world = support_world("<world><runner id='7'/><rock id='8' y='20'/></world>");
    g_autoptr(Tracks) tracks = tracks_of(world, 10, 500);
    Track track = tracks_find(tracks, 7);
    g_assert_cmpuint(track.count, >=, 10);
    g_assert_cmpuint(track.count, <=, 21);
    g_assert_cmpuint(track.first_frame + track.count, ==, 501);
    g_assert_cmpuint(tracks_find(tracks, 8).count, ==, 0);
}

static const char *const scenes[] = {
    "<world backdrop='microscope' boundary='dish' trails='20'><nematode "
    "count='12'/><rock/></world>",
    "<world backdrop='night' trails='20'><star count='90' wither='0.05'/></world>",
    "<world backdrop='sea' depth='300' boundary='bounce' surge='0.4'><fish count='12'/></world>",
    "<world backdrop='sky' depth='500' boundary='bounce' trails='9'><bird count='30' "
    "shape='ball'/></world>",
    "<world trails='5'><flocker count='320' sight='40' size='8'/></world>",
};

/* A painter that has drawn other things, and tracks that were rewound, change no pixel. */
static void test_a_rewind_gives_the_same_picture(void)
{
    enum { STEP = 80 };
    g_autoptr(Painter) painter = painter_new();
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_autoptr(World) world = support_world(scenes[i]);
        g_autoptr(Sim) sim = sim_new(world, support_reference());
        g_autoptr(State) state = support_run(world, support_reference(), STEP);
        Frame frame = frame_make(world, state);
        size_t history = frame_history(world, &frame.options);
        g_autoptr(Tracks) whole = tracks_of(world, TRACKS_WHOLE_RUN, STEP);
        frame.tracks = whole;
        g_autoptr(Picture) first = picture_of(NULL, &frame);

        g_autoptr(Tracks) rewound = tracks_of(world, history, 2 * STEP);
        g_autoptr(State) earlier = support_run(world, support_reference(), STEP + 1 - (int)history);
        while (earlier->step <= STEP) {
            tracks_record(rewound, world, earlier);
            g_assert_true(sim_step(sim, earlier, NULL));
        }
        Frame other = frame_make(world, earlier);
        other.options.camera.zoom = 1.01;
        cairo_surface_destroy(picture_of(painter, &other));
        other.options.camera.zoom = 1;
        cairo_surface_destroy(picture_of(painter, &other));
        frame.tracks = rewound;
        g_autoptr(Picture) again = picture_of(painter, &frame);
        g_assert_cmpint(picture_changes(first, again, EVERYWHERE), ==, 0);
    }
}

static void test_an_export_matches_the_canvas(void)
{
    g_autofree char *folder = g_dir_make_tmp("flockwork-test-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "frame.png", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_autoptr(World) world = support_world(scenes[i]);
        Frame frame = frame_make(world, world_start(world));
        PictureSize size = {240, 160, i % 2 == 0 ? 1 : 2};
        g_assert_true(export_frame(path, &frame, size, NULL));
        g_autoptr(Picture) exported = cairo_image_surface_create_from_png(path);
        g_autoptr(Picture) canvas = picture_painted(frame_paint, &frame, size);
        g_assert_cmpint(cairo_image_surface_get_width(exported), ==, (int)(240 * size.scale));
        g_assert_cmpint(picture_changes(canvas, exported, EVERYWHERE), ==, 0);
    }
    g_unlink(path);
    g_rmdir(folder);
}

static void test_hidpi_is_sharp(void)
{
    g_autoptr(World) world = support_world("<world><flocker size='200' heading='30'/></world>");
    Frame frame = frame_make(world, world_start(world));
    g_autoptr(Picture) picture = picture_painted(frame_paint, &frame, (PictureSize){200, 200, 2});
    int within_a_unit = 0;
    for (int y = 100; y < 300; y++) {
        for (int x = 100; x < 300; x += 2) {
            within_a_unit += image_row(picture, y)[x] != image_row(picture, y)[x + 1];
        }
    }
    g_assert_cmpint(within_a_unit, >, 200);
}

static void test_nearer_hides_further(void)
{
    g_autoptr(World) world = support_world(
        "<world depth='500' boundary='bounce'>"
        "<bird shape='ball' tint='none' size='150' y='300' z='250' r='255' g='0' b='0'/>"
        "<bird shape='ball' tint='none' size='150' y='200' z='250' r='0' g='0' b='255'/></world>");
    for (int turned = 0; turned < 2; turned++) {
        Frame frame = frame_make(world, world_start(world));
        frame.options.camera.yaw = turned * M_PI;
        g_autoptr(Picture) picture = picture_of(NULL, &frame);
        Rgb middle = picture_at(picture, SIDE / 2.0, SIDE / 2.0);
        g_assert_cmpfloat(turned ? middle.b - middle.r : middle.r - middle.b, >, 0.4);
    }
}

static void test_a_star_shows_its_health_and_state(void)
{
    g_autoptr(World) world = support_world("<world backdrop='night'><star size='40'/></world>");
    Agent *star = &world_start(world)->agents[0];
    Frame frame = frame_make(world, world_start(world));
    Rgb seen[3];
    for (int i = 0; i < 3; i++) {
        star->health = i == 0 ? 0.2 : 1;
        star->crowding = i == 2 ? CROWDING_UNDER : CROWDING_OVER;
        g_autoptr(Picture) picture = picture_of(NULL, &frame);
        seen[i] = picture_at(picture, SIDE / 2.0 + 7, SIDE / 2.0 + 7);
    }
    g_assert_cmpfloat(seen[1].r, >, seen[0].r + 0.3);
    g_assert_cmpfloat(seen[1].r, >, seen[1].b + 0.2);
    g_assert_cmpfloat(seen[2].b, >, seen[2].r + 0.2);
}

static void test_the_lamp_fades_in(void)
{
    g_autoptr(World) world =
        support_world("<world backdrop='microscope' boundary='dish' fade-in='40'/>");
    Frame frame = frame_make(world, world_start(world));
    Rgb lit = {0};
    for (int step = 0; step <= 40; step += 10) {
        world_start(world)->step = step;
        g_autoptr(Picture) picture = picture_of(NULL, &frame);
        g_assert_cmpfloat(picture_at(picture, 200, 100).g, >, lit.g);
        g_assert_cmpfloat(picture_at(picture, 5, 5).g, <, 0.05);
        lit = picture_at(picture, 200, 100);
    }
    g_assert_true(lit.g > 0.8 && lit.g > lit.r && lit.r > lit.b + 0.2);
}

static void test_svg_is_repeatable_and_fits_in_a_page(void)
{
    g_autoptr(World) world = support_world("<world debug='true'><light/></world>");
    Frame frame = frame_make(world, world_start(world));
    g_autofree char *first = frame_to_svg(&frame, 300, 200);
    g_autofree char *again = frame_to_svg(&frame, 300, 200);
    frame.caption = "<script>\xff";
    g_autofree char *other = frame_to_svg(&frame, 300, 200);
    g_assert_cmpstr(first, ==, again);
    g_assert_true(g_str_has_prefix(first, "<svg "));
    g_assert_nonnull(strstr(first, "viewBox=\"0 0 300 200\""));
    g_assert_nonnull(strstr(other, ">&lt;script&gt;\uFFFD</text>"));
    g_autofree char *id = g_strndup(strstr(first, " id=\""), 15);
    g_assert_null(strstr(other, id));
}

/* Every backdrop and shape, in every space, at sizes and zooms from silly to silly. */
/* A report's picture has fewer pixels than the ground has cells. */
static void test_svg_keeps_a_thin_trail_of_scent(void)
{
    for (int y = 2; y < 20; y += 4) {
        g_autofree char *xml =
            g_strdup_printf("<world width='800' height='800' scent-0='a'>"
                            "<lay x='100' y='%d' to-x='700' amount='9'/></world>",
                            y);
        g_autoptr(World) world = support_world(xml);
        Frame frame = frame_make(world, world_start(world));
        g_autofree char *svg = frame_to_svg(&frame, 300, 300);
        char *encoded = strstr(svg, "base64,") + strlen("base64,");
        *strchr(encoded, '"') = '\0';
        gsize size = 0;
        const guchar *bmp = g_base64_decode_inplace(encoded, &size);
        int scented = 0;
        for (size_t opacity = bmp[10] + 3U; opacity < size; opacity += 4) {
            scented += bmp[opacity] > 128;
        }
        g_assert_cmpint(scented, >, 60);
        g_assert_cmpint(scented, <, 96);
    }
}

static void test_every_look_combines(void)
{
    const char *spaces[] = {"", "boundary='dish'", "depth='300'", "width='1e9' height='0.001'"};
    const char *backdrops[] = {"plain", "microscope", "night", "sea", "sky"};
    const char *shapes[] = {"auto", "dart", "worm", "star", "fish", "ball", "lines", "wings"};
    g_autoptr(Painter) painter = painter_new();
    for (size_t i = 0; i < G_N_ELEMENTS(spaces) * G_N_ELEMENTS(backdrops); i++) {
        g_autoptr(GString) xml = g_string_new(NULL);
        g_string_printf(xml, "<world trails='3' %s backdrop='%s'>", spaces[i % 4],
                        backdrops[i / 4]);
        for (size_t k = 0; k < G_N_ELEMENTS(shapes); k++) {
            g_string_append_printf(xml, "<flocker count='1' shape='%s' size='%s' viewAngle='70'/>",
                                   shapes[k],
                                   (i + k) % 8 == 0   ? "1e-6"
                                   : (i + k) % 8 == 1 ? "1e9"
                                                      : "40");
        }
        g_autoptr(World) world =
            support_world(g_string_append(xml, "<rock count='1'/></world>")->str);
        g_autoptr(Sim) sim = sim_new(world, support_reference());
        g_autoptr(State) state = support_run(world, support_reference(), 4);
        g_autoptr(Tracks) tracks = tracks_of(world, 4, 4);
        g_autoptr(Plan) plan = plan_new(EXPLAIN_ALL);
        g_assert_true(sim_decide(sim, state, plan, NULL));
        Frame frame = frame_make(world, state);
        frame.tracks = frame.ghost.tracks = tracks;
        frame.plan = frame.ghost.plan = plan;
        frame.options.diagram = true;
        frame.options.selected = frame.options.camera.follow = state->agents[0].id;
        g_autoptr(Picture) whole = picture_of(painter, &frame);
        frame.options.presenting = true;
        frame.options.camera.zoom = CAMERA_MAX_ZOOM;
        g_autoptr(Picture) close = picture_of(painter, &frame);
        g_assert_cmpint(picture_changes(whole, close, EVERYWHERE), >, 100);
    }
}

int main(int count, char **arguments)
{
    g_test_init(&count, &arguments, NULL);
    g_test_add_func("/frames/bodies-wrap", test_bodies_wrap);
    g_test_add_func("/frames/arrows", test_arrows_point_in_the_agents_frame_and_wrap);
    g_test_add_func("/frames/huge-forces", test_huge_forces_stay_readable);
    g_test_add_func("/frames/labels", test_labels_at_one_tip_keep_apart);
    g_test_add_func("/frames/steady-labels", test_labels_hold_still_in_a_moving_picture);
    g_test_add_func("/frames/diagram-corner", test_the_diagram_keeps_off_its_agent);
    g_test_add_func("/frames/roles", test_roles_differ_without_colour);
    g_test_add_func("/frames/themes", test_any_colour_shows_in_either_theme);
    g_test_add_func("/frames/in-reach", test_who_is_in_reach);
    g_test_add_func("/frames/trails-wrap", test_trails_and_paths_wrap);
    g_test_add_func("/frames/history", test_history_is_bounded);
    g_test_add_func("/frames/rewind", test_a_rewind_gives_the_same_picture);
    g_test_add_func("/frames/export", test_an_export_matches_the_canvas);
    g_test_add_func("/frames/hidpi", test_hidpi_is_sharp);
    g_test_add_func("/frames/depth-order", test_nearer_hides_further);
    g_test_add_func("/frames/stars", test_a_star_shows_its_health_and_state);
    g_test_add_func("/frames/lamp", test_the_lamp_fades_in);
    g_test_add_func("/frames/svg", test_svg_is_repeatable_and_fits_in_a_page);
    g_test_add_func("/frames/svg-scent", test_svg_keeps_a_thin_trail_of_scent);
    g_test_add_func("/frames/every-look", test_every_look_combines);
    return g_test_run();
}
