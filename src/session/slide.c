#include "session/slide.h"

#include "session/actions.h"
#include "session/charts.h"
#include "session/explanation.h"
#include "session/form.h"

/* In pixels of a screen of 1920 by 1080. */
enum { MARGIN = 32, GAP = 20, TITLE_HEIGHT = 96, CAPTION_HEIGHT = 212, PANEL_WIDTH = 680 };
enum { ROW_HEIGHT = 100, LEAST_PLOT_HEIGHT = 330, KNOB = 15, CORNER = 14 };
enum { TITLE_SIZE = 54, WORDS_SIZE = 40, SMALL_SIZE = 28 };

/* The plot is drawn this much larger than in a pane. */
#define PLOT_ZOOM 2.6

/* Below this the words would be too small to read. */
#define LEAST_UNIT 0.26

enum { KEY_PRESSES = 20 }; /* from one end of a slider to the other */

/* ---- Where things go ------------------------------------------------------------------------ */

static bool can_plot(const Session *session, int plot)
{
    return plot == PLOT_FORCES ||
           (plot >= PLOT_CHARTS && chart_lines(session, plot - PLOT_CHARTS) > 0);
}

static int plot_of(const Session *session, const SlideSettings *sliders)
{
    int plot = session->start->world->settings.look.plot;
    plot = plot == PLOT_AUTO && sliders->count > 0 ? PLOT_CHARTS + CHART_POLARISATION : plot;
    return can_plot(session, plot) ? plot : PLOT_NONE;
}

/* Each cuts a strip off one edge of the room, with a gap after it. */
static Box cut_top(Box *room, double height, double gap)
{
    Box strip = {room->left, room->top, room->right, round(room->top + height)};
    room->top = round(strip.bottom + gap);
    return strip;
}

static Box cut_bottom(Box *room, double height, double gap)
{
    Box strip = {room->left, round(room->bottom - height), room->right, room->bottom};
    room->bottom = round(strip.top - gap);
    return strip;
}

static Box cut_right(Box *room, double width, double gap)
{
    Box strip = {round(room->right - width), room->top, room->right, room->bottom};
    room->right = round(strip.left - gap);
    return strip;
}

/* The sliders and the plot go beside the world, or on an upright screen under it. */
static void lay_out_panel(Slide *slide, bool is_upright)
{
    double unit = slide->unit;
    double rows = (double)slide->sliders.count;
    Box room = is_upright ? cut_bottom(&slide->world, 1.4 * LEAST_PLOT_HEIGHT * unit, GAP * unit)
                          : cut_right(&slide->world, PANEL_WIDTH * unit, GAP * unit);
    double height = room.bottom - room.top;
    if (slide->shown_plot != PLOT_NONE && rows > 0 && is_upright) {
        slide->plot = cut_right(&room, (room.right - room.left) / 2, GAP * unit);
    } else if (slide->shown_plot != PLOT_NONE) {
        double wanted = rows > 0 ? (rows * ROW_HEIGHT + 2 * GAP) * unit : 0;
        slide->plot =
            cut_bottom(&room, fmax(height - wanted, LEAST_PLOT_HEIGHT * unit), GAP * unit);
    }
    if (rows > 0) {
        double row = fmin(ROW_HEIGHT * unit, (room.bottom - room.top - GAP * unit) / rows);
        slide->panel = cut_top(&room, rows * row + GAP * unit, 0);
        for (size_t i = 0; i < slide->sliders.count; i++) {
            double top = slide->panel.top + GAP * unit / 2 + (double)i * row;
            slide->rows[i] =
                (Box){room.left + GAP * unit / 2, top, room.right - GAP * unit / 2, top + row};
        }
    }
}

Slide slide_lay_out(const Stage *stage, double width, double height)
{
    bool is_upright = height > width;
    double unit = fmin(width / (is_upright ? 1300 : 1920), height / (is_upright ? 1500 : 1080));
    Slide slide = {.world = {0, 0, width, height}, .shown_plot = PLOT_NONE};
    if (!stage->options.presenting || stage->shows_only_world || unit < LEAST_UNIT) {
        return slide;
    }
    const WorldLook *look = &stage->session->start->world->settings.look;
    double margin = round(MARGIN * unit);
    slide.unit = unit;
    slide.world = (Box){margin, 0, floor(width) - margin, floor(height) - round(GAP * unit)};
    slide.title = cut_top(&slide.world, TITLE_HEIGHT * unit, 0);
    if (*look->caption != '\0' || *look->suggestion != '\0') {
        slide.caption = cut_bottom(&slide.world, (CAPTION_HEIGHT - GAP) * unit, GAP * unit);
    }
    slide.sliders = sliders_of(stage->session);
    slide.shown_plot = plot_of(stage->session, &slide.sliders);
    if (slide.sliders.count > 0 || slide.shown_plot != PLOT_NONE) {
        lay_out_panel(&slide, is_upright);
    }
    /* Each of two sides has its label above it. */
    slide.world.top += stage->session->side_count > 1 ? round(1.5 * WORDS_SIZE * unit) : 0;
    return slide;
}

Box slide_pane(const Slide *slide, const Session *session, int side)
{
    Box pane = slide->world;
    double half = floor((pane.right - pane.left - fmax(GAP * slide->unit, 2)) / 2);
    if (side == 1) {
        pane.left = pane.right - half;
    } else if (session->side_count > 1) {
        pane.right = pane.left + half;
    }
    return pane;
}

/* The line that a slider's knob runs along. */
static Box track_of(const Slide *slide, size_t index)
{
    Box row = slide->rows[index];
    double y = row.top + 0.74 * (row.bottom - row.top);
    return (Box){row.left + 2 * KNOB * slide->unit, y, row.right - 2 * KNOB * slide->unit, y};
}

/* ---- Painting ------------------------------------------------------------------------------- */

/* One line, centred on `at` vertically, which shrinks a little before it is cut short. `align` is
 * as for pen_write. Returns its width. */
static double write_line(Pen *pen, const char *text, double size, bool bold, double room, Point at,
                         double align, Rgb color)
{
    g_auto(Lettering) whole = lettering_make(pen, text, size, bold, INFINITY);
    size *= whole.width > room ? fmax(0.98 * room / whole.width, 0.6) : 1;
    g_auto(Lettering) line = lettering_make(pen, text, size, bold, room);
    lettering_show(pen, &line, (Point){at.x - align * line.width, at.y - line.height / 2}, color);
    return line.width;
}

/* Breaks the words into lines, and returns their height. With no colour it only measures. */
static double flow(Pen *pen, char **words, double size, Box box, const Rgb *color)
{
    double room = box.right - box.left;
    double height = 0;
    while (*words != NULL) {
        g_autoptr(GString) line = g_string_new(*words++);
        for (; *words != NULL; words++) {
            g_autofree char *longer = g_strconcat(line->str, " ", *words, NULL);
            g_auto(Lettering) tried = lettering_make(pen, longer, size, false, INFINITY);
            if (tried.width > room) {
                break;
            }
            g_string_assign(line, **words != '\0' ? longer : line->str);
        }
        if (color != NULL) {
            write_line(pen, line->str, size, false, room,
                       (Point){box.left, box.top + height + 0.6 * size}, 0, *color);
        }
        height += 1.22 * size;
    }
    return height;
}

static void paint_caption(Pen *pen, const Slide *slide, const WorldLook *look, const Theme *theme)
{
    const char *const headings[] = {"NOTICE", "TRY"};
    const char *const texts[] = {look->caption, look->suggestion};
    double unit = slide->unit;
    Box boxes[] = {slide->caption, slide->caption};
    if (*look->caption != '\0' && *look->suggestion != '\0') {
        boxes[1] = cut_right(&boxes[0], 0.44 * (boxes[0].right - boxes[0].left), 2 * MARGIN * unit);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (*texts[i] == '\0') {
            continue;
        }
        Box box = boxes[i];
        Box heading = cut_top(&box, 1.4 * SMALL_SIZE * unit, 0);
        write_line(pen, headings[i], SMALL_SIZE * unit, true, INFINITY,
                   (Point){box.left, (heading.top + heading.bottom) / 2}, 0, theme->accent);
        g_auto(GStrv) words = g_strsplit_set(texts[i], " \t\n", -1);
        double size = WORDS_SIZE * unit;
        while (flow(pen, words, size, box, NULL) > box.bottom - box.top) {
            size *= 0.93;
        }
        flow(pen, words, size, box, &theme->ink);
    }
}

char *slide_title(const Session *session)
{
    const PlaylistItem *item = session_item(session);
    const char *own = session->start->world->settings.title;
    const char *listed = item != NULL ? item->title : NULL;
    if (listed == NULL && *own == '\0') {
        return g_path_get_basename(session->start->world->name);
    }
    return g_strconcat(listed != NULL ? listed : "", listed != NULL && *own != '\0' ? ": " : "",
                       own, NULL);
}

static void paint_title(Pen *pen, const Slide *slide, const Session *session, const Theme *theme)
{
    Box box = slide->title;
    double middle = (box.top + box.bottom) / 2;
    g_autoptr(GString) place = g_string_new(NULL);
    if (!session->playing) {
        g_string_printf(place, "paused at step %d", session_state(session)->step);
    } else if (session->speed != 1) {
        g_string_printf(place, "speed × %g", session->speed);
    }
    if (session->playlist->len > 1) {
        g_string_append_printf(place, "     %u / %u", session->item + 1, session->playlist->len);
    }
    double taken = write_line(pen, place->str, SMALL_SIZE * slide->unit, false, INFINITY,
                              (Point){box.right, middle}, 1, theme->muted);
    g_autofree char *title = slide_title(session);
    write_line(pen, title, TITLE_SIZE * slide->unit, true,
               box.right - box.left - taken - MARGIN * slide->unit, (Point){box.left, middle}, 0,
               theme->ink);
}

/* A force's slider has the colour of its arrow. */
static Rgb color_of(const SlideSetting *slider, const Theme *theme)
{
    const char *force = field_gloss(slider->attribute);
    for (Role role = ROLE_CLEARANCE; force != NULL && role < ROLE_FLOW; role++) {
        if (g_strcmp0(role_label(role), force) == 0) {
            return theme->roles[role];
        }
    }
    return theme->muted;
}

static void paint_slider(Pen *pen, const Stage *stage, const Slide *slide, size_t index)
{
    const Theme *theme = theme_get(stage->options.dark);
    SliderReading reading = slider_read(&slide->sliders.each[index], &stage->session->sides[0]);
    Rgb color = color_of(&slide->sliders.each[index], theme);
    Box row = slide->rows[index];
    Box track = track_of(slide, index);
    double unit = slide->unit;
    if (index == stage->slider % slide->sliders.count) {
        path_box(pen, row, CORNER * unit / 2);
        pen_fill(pen, theme->accent, 0.12);
    }
    double size = fmin(0.95 * WORDS_SIZE * unit, 0.44 * (row.bottom - row.top));
    double y = row.top + 0.32 * (row.bottom - row.top);
    double room = track.right - track.left;
    room -=
        write_line(pen, reading.text, size, true, room / 2, (Point){track.right, y}, 1, theme->ink);
    write_line(pen, reading.label, size, false, room - size, (Point){track.left, y}, 0, theme->ink);

    double part = (reading.value - reading.range.min) / (reading.range.max - reading.range.min);
    Point start = {track.left, track.top};
    Point end = {track.right, track.top};
    Point knob = point_between(start, end, within(part, 0, 1));
    path_line(pen, start, end);
    pen_stroke(pen, theme->muted, 0.3, 9 * unit);
    path_line(pen, start, knob);
    pen_stroke(pen, color, 1, 9 * unit);
    path_circle(pen, knob, KNOB * unit);
    pen_fill(pen, color, 1);
}

static void paint_plot(Pen *pen, const Stage *stage, const Slide *slide)
{
    double zoom = PLOT_ZOOM * slide->unit;
    Box box = slide->plot;
    Point size = {(box.right - box.left) / zoom, (box.bottom - box.top) / zoom};
    pen_save(pen);
    pen_translate(pen, box.left, box.top);
    pen_scale(pen, zoom, zoom);
    if (slide->shown_plot == PLOT_FORCES) {
        explanation_draw(pen, stage, stage->diagram_places, size.x, size.y);
    } else {
        g_autofree ChartPoints *points = g_new(ChartPoints, 1);
        Plot plot = chart_plot(stage, slide->shown_plot - PLOT_CHARTS, points);
        plot.transparent = true;
        draw_plot(pen, &plot, size.x, size.y);
    }
    pen_restore(pen);
}

void slide_paint(Pen *pen, const Stage *stage, const Slide *slide)
{
    const Session *session = stage->session;
    const Theme *theme = theme_get(stage->options.dark);
    paint_title(pen, slide, session, theme);
    paint_caption(pen, slide, &session->start->world->settings.look, theme);
    for (int side = 0; session->side_count > 1 && side < session->side_count; side++) {
        Box pane = slide_pane(slide, session, side);
        double size = WORDS_SIZE * slide->unit;
        g_autofree char *label = side_label(&session->sides[side]);
        write_line(pen, label, size, true, pane.right - pane.left,
                   (Point){(pane.left + pane.right) / 2, pane.top - 0.8 * size}, 0.5,
                   theme_series(theme, (size_t)side));
    }
    if (slide->sliders.count > 0) {
        path_box(pen, slide->panel, CORNER * slide->unit);
        pen_fill(pen, theme->paper, 1);
    }
    for (size_t i = 0; i < slide->sliders.count; i++) {
        paint_slider(pen, stage, slide, i);
    }
    if (slide->shown_plot != PLOT_NONE) {
        path_box(pen, slide->plot, CORNER * slide->unit);
        pen_fill(pen, theme->paper, 1);
        paint_plot(pen, stage, slide);
    }
}

/* ---- The pointer and the keys --------------------------------------------------------------- */

int slide_slider_at(const Stage *stage, Point point)
{
    Slide slide = slide_lay_out(stage, stage->width, stage->height);
    for (size_t i = 0; i < slide.sliders.count; i++) {
        if (boxes_meet(slide.rows[i], box_around(point, 1, 1))) {
            return (int)i;
        }
    }
    return -1;
}

void slide_drag(Stage *stage, double x)
{
    Slide slide = slide_lay_out(stage, stage->width, stage->height);
    if (stage->slider < slide.sliders.count) {
        const SlideSetting *slider = &slide.sliders.each[stage->slider];
        Box track = track_of(&slide, stage->slider);
        Range range = slider_read(slider, &stage->session->sides[0]).range;
        double part = (x - track.left) / (track.right - track.left);
        slider_set(stage->session, slider, range.min + part * (range.max - range.min), true);
    }
}

bool slide_arrows_turn(const Stage *stage)
{
    const Session *session = stage->session;
    bool has_stopped = session_moment(session)->fault != NULL ||
                       world_start(session->start->world)->count == 0 ||
                       !sim_has_next(session_world(session), session_state(session));
    return stage->options.presenting && (session->playing || has_stopped);
}

static bool is_presenting(const Stage *stage)
{
    return stage->options.presenting;
}

static bool can_edit(const Stage *stage)
{
    return is_presenting(stage) && stage->session->document != NULL;
}

static bool has_sliders(const Stage *stage)
{
    return is_presenting(stage) && sliders_of(stage->session).count > 0;
}

static void nudge(Stage *stage, int direction)
{
    SlideSettings sliders = sliders_of(stage->session);
    const SlideSetting *slider = &sliders.each[stage->slider % sliders.count];
    SliderReading now = slider_read(slider, &stage->session->sides[0]);
    double step = fmax((now.range.max - now.range.min) / KEY_PRESSES, now.notch);
    slider_set(stage->session, slider, now.value + direction * step, false);
}

static void choose(Stage *stage, int direction)
{
    size_t count = sliders_of(stage->session).count;
    stage->slider = (stage->slider + (direction > 0 ? 1 : count - 1)) % count;
}

static void compare(Stage *stage, G_GNUC_UNUSED int argument)
{
    sliders_compare(stage->session);
}

static void next_plot(Stage *stage, G_GNUC_UNUSED int argument)
{
    Session *session = stage->session;
    SlideSettings sliders = sliders_of(session);
    const Attribute *attribute = attribute_find(0, "plot");
    int plot = plot_of(session, &sliders) + 1;
    while (attribute->choices[plot] != NULL && !can_plot(session, plot)) {
        plot++;
    }
    const char *name = attribute->choices[attribute->choices[plot] != NULL ? plot : PLOT_NONE];
    form_set(&(Form){.scope = SCOPE_WORLD}, session, attribute, name, false);
}

static void undo_all(Stage *stage, G_GNUC_UNUSED int argument)
{
    while (document_depth(stage->session->document) > 0) {
        session_undo(stage->session);
    }
    session_restart(stage->session);
    session_play(stage->session, true);
}

// clang-format off
const Action slide_actions[] = {
    {.title = "Presenting"},
    {"slider-up", "Up", "Raise the slider", .run = nudge, 1, .is_possible = has_sliders},
    {"slider-down", "Down", "Lower the slider", .run = nudge, -1, .is_possible = has_sliders},
    {"slider-next", "<Shift>Down", "The next slider", .run = choose, 1, .is_possible = has_sliders},
    {"slider-previous", "<Shift>Up", "The slider before", .run = choose, -1, .is_possible = has_sliders},
    {"compare", "<Shift>c", "Two settings side by side", .run = compare, .is_possible = can_edit},
    {"next-plot", "<Shift>p", "The next plot", .run = next_plot, .is_possible = can_edit},
    {"undo-all", "<Shift>r", "Undo every change, and restart", .run = undo_all, .is_possible = can_edit},
    {"only-world", "z", "Only the world", STAGE_FLAG(shows_only_world), is_presenting},
    {0},
};
// clang-format on
