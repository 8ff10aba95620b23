/* What is written in the corners: the title, the step, the legend and the diagram. */
#include "draw/overlays/arrow.h"
#include "world/scent.h"

static void draw_card(const Canvas *canvas, Box box)
{
    path_box(canvas->pen, box, 6 * canvas->ink_scale);
    pen_fill(canvas->pen, label_paper(canvas), 0.88);
    g_array_append_val(canvas->written_on, box);
}

/* `align` is 0 for the left of the area and 1 for its right. Returns the width taken. */
static double draw_heading(const Canvas *canvas, const char *text, bool bold, Box area,
                           double align)
{
    double pad = 6 * canvas->ink_scale;
    double size = (bold ? 14 : 13) * canvas->ink_scale;
    double room = area.right - area.left - 2 * pad;
    if (canvas->frame->options.presenting) { /* large letters shrink before they are cut short */
        g_auto(Lettering) whole = lettering_make(canvas->pen, text, size, bold, 2 * room);
        size *= whole.width > room ? fmax(0.95 * room / whole.width, 0.6) : 1;
    }
    g_auto(Lettering) lettering = lettering_make(canvas->pen, text, size, bold, room);
    double width = lettering.width + 2 * pad;
    Point corner = {area.left + align * (area.right - area.left - width), area.top};
    Rgb ink = canvas->theme.ink;
    Box card = {corner.x, corner.y, corner.x + width, corner.y + lettering.height + pad};
    if (canvas->backdrop == BACKDROP_PLAIN) {
        draw_card(canvas, card);
    } else if (canvas->backdrop == BACKDROP_MICROSCOPE) {
        /* It is on the dark field, or brings a piece of that along. */
        path_box(canvas->pen, card, pad);
        pen_fill(canvas->pen, canvas->theme.margin, 0.8);
        ink = canvas->theme.paper;
    }
    lettering_show(canvas->pen, &lettering, (Point){corner.x + pad, corner.y + pad / 2}, ink);
    return width;
}

static void draw_headings(const Canvas *canvas, Box area)
{
    const Frame *frame = canvas->frame;
    const Settings *settings = &canvas->world->settings;
    if (frame->options.captions && settings->debug) {
        g_autofree char *step = g_strdup_printf("step %d", frame->state->step);
        area.right -= draw_heading(canvas, step, false, area, 1) + 8;
    }
    /* Each scent's name has a bar of its colour underneath. */
    for (int i = frame->options.legend ? scent_count(settings) : 0;
         i-- > 0 && area.right > area.left;) {
        double width = draw_heading(canvas, settings->options.scents[i].name, false, area, 1);
        double y = area.top + 21 * canvas->ink_scale;
        path_line(canvas->pen, (Point){area.right - width + 7, y}, (Point){area.right - 7, y});
        pen_stroke(canvas->pen, theme_scent(&canvas->theme, i), 0.9, 3.5 * canvas->ink_scale);
        area.right -= width + 8;
    }
    const char *title = frame->caption != NULL    ? frame->caption
                        : frame->options.captions ? settings->title
                                                  : "";
    if (*title != '\0') {
        draw_heading(canvas, title, true, area, 0);
    }
}

/* One arrow of each role that is drawn without a label. Returns how many roles there are. */
static size_t find_unlabelled(const Canvas *canvas, const Arrow *samples[ROLE_COUNT])
{
    const Frame *frame = canvas->frame;
    size_t count = 0;
    for (guint i = 0; i < frame->plan->arrows->len; i++) {
        const Arrow *arrow = &g_array_index(frame->plan->arrows, Arrow, i);
        if (samples[arrow->role] == NULL && (frame->options.hidden_roles & BIT(arrow->role)) == 0 &&
            !(frame->options.labels && canvas_has_focus_on(canvas, arrow->agent))) {
            samples[arrow->role] = arrow;
            count++;
        }
    }
    return count;
}

static void draw_legend(const Canvas *canvas, Box area)
{
    const Arrow *samples[ROLE_COUNT] = {NULL};
    size_t count = find_unlabelled(canvas, samples);
    double ink_scale = sqrt(canvas->ink_scale);
    double row = 17 * ink_scale;
    if (count == 0 || row * (double)count > (area.bottom - area.top) / 2) {
        return;
    }
    Lettering names[ROLE_COUNT] = {{0}};
    double widest = 0;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (samples[role] != NULL) {
            const char *name = role == ROLE_SHOWN ? "show_force" : samples[role]->label;
            names[role] = lettering_make(canvas->pen, name, 11 * ink_scale, false, 200);
            widest = fmax(widest, names[role].width);
        }
    }
    double y = area.bottom - row * (double)count - 5 * ink_scale;
    draw_card(canvas, (Box){area.left, y - 5 * ink_scale, area.left + 58 * ink_scale + widest,
                            area.bottom});
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (samples[role] != NULL) {
            draw_arrow(canvas->pen, role, canvas->theme.roles[role],
                       (Point){area.left + 8 * ink_scale, y + row / 2},
                       (Point){area.left + 43 * ink_scale, y + row / 2}, 0.85 * ink_scale);
            lettering_show(canvas->pen, &names[role],
                           (Point){area.left + 50 * ink_scale, y + (row - names[role].height) / 2},
                           canvas->theme.ink);
            lettering_clear(&names[role]);
            y += row;
        }
    }
}

/* The bottom right, or else the next corner that hides neither the agent nor the legend. */
static Box diagram_card(const Canvas *canvas, Box area)
{
    enum { CORNERS = 4 };
    double side =
        fmin(230 * canvas->ink_scale, 0.39 * fmin(area.right - area.left, area.bottom - area.top));
    double top = area.top + 32 * canvas->ink_scale; /* under the headings */
    Spot spot = agent_spot(canvas, &canvas->frame->state->agents[canvas->focus[0]]);
    Box arrows = box_around(spot_point(spot), side / 4, side / 4);
    LabelPlaces *places = canvas->frame->options.places;
    Box card = {0};
    /* In a moving picture it stays where it is for as long as it can. */
    for (int tried = 0; tried <= CORNERS; tried++) {
        int corner = (tried + (places != NULL ? places->diagram_corner : 0)) % CORNERS;
        card.left = corner < 2 ? area.right - side : area.left;
        card.top = corner == 1 || corner == 2 ? top : area.bottom - side;
        card.right = card.left + side;
        card.bottom = card.top + side;
        bool hides = boxes_meet(card, arrows);
        for (guint i = 0; i < canvas->written_on->len; i++) {
            hides = hides || boxes_meet(card, g_array_index(canvas->written_on, Box, i));
        }
        if (!hides) {
            if (places != NULL) {
                places->diagram_corner = corner;
            }
            break;
        }
    }
    return card;
}

static void draw_diagram(const Canvas *canvas, Box area)
{
    const Frame *frame = canvas->frame;
    size_t count = 0;
    const Arrow *arrows =
        canvas->focus_count > 0 ? plan_arrows(frame->plan, canvas->focus[0], &count) : NULL;
    if (count == 0) {
        return;
    }
    Box card = diagram_card(canvas, area);
    double side = card.right - card.left;
    draw_card(canvas, card);
    path_box(canvas->pen, card, 6 * canvas->ink_scale);
    pen_stroke(canvas->pen, canvas->theme.muted, 0.35, 1);

    DrawOptions options = frame->options;
    options.dark = canvas->theme.dark;
    pen_save(canvas->pen);
    pen_translate(canvas->pen, round(card.left), round(card.top));
    draw_tip_to_tail(canvas->pen, arrows, count, &options, side, side);
    pen_restore(canvas->pen);
}

void draw_captions(const Canvas *canvas)
{
    const Frame *frame = canvas->frame;
    double inset = 7 * canvas->ink_scale;
    Box area = {0, 0, canvas->lens.width, canvas->lens.height};
    bool roomy = canvas->view.right - canvas->view.left > area.right / 2.5 &&
                 canvas->view.bottom - canvas->view.top > area.bottom / 2.5;
    area = canvas->backdrop == BACKDROP_PLAIN && roomy ? canvas->view : area;
    area = (Box){area.left + inset, area.top + inset, area.right - inset, area.bottom - inset};
    draw_headings(canvas, area);
    if (frame->plan != NULL && frame->options.legend) {
        draw_legend(canvas, area);
    }
    if (frame->plan != NULL && frame->options.diagram) {
        /* The margin beside a world is the best place of all. */
        draw_diagram(canvas,
                     (Box){inset, inset, canvas->lens.width - inset, canvas->lens.height - inset});
    }
}
