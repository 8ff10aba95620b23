#include "base/progress.h"
#include "cli/command.h"
#include "picture/export.h"

enum { NOT_GIVEN = G_MININT, FILM_STEPS = 200 };

static struct {
    char *output, *size, *theme, *forces, *hide, *caption;
    int steps, from, every, trails, select, follow;
    double scale, zoom, yaw, tilt, x, y;
    gboolean paths, present, bare, diagram;
} given = {.steps = NOT_GIVEN,
           .every = NOT_GIVEN,
           .trails = NOT_GIVEN,
           .select = NO_AGENT,
           .follow = NO_AGENT,
           .scale = 1,
           .zoom = 1};

#define TEXT G_OPTION_ARG_STRING
#define WHOLE G_OPTION_ARG_INT
#define NUMBER G_OPTION_ARG_DOUBLE
#define FLAG G_OPTION_ARG_NONE

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &given.output,
     "A picture (.png, .svg, .pdf) or a film (.gif, .mp4)", "FILE"},
    {"steps", 'n', 0, WHOLE, &given.steps, "The step to picture, or the film's last (0; 200)", "N"},
    {"from", 0, 0, WHOLE, &given.from, "The film's first step (0)", "N"},
    {"every", 0, 0, WHOLE, &given.every, "Films every Nth step, at the same pace", "N"},
    {"size", 0, 0, TEXT, &given.size, "As in 1280x720; a width alone keeps the shape", "WxH"},
    {"scale", 0, 0, NUMBER, &given.scale, "2 gives twice the pixels each way, as HiDPI does", "X"},
    {"theme", 0, 0, TEXT, &given.theme, "light or dark (light)", "NAME"},
    {"present", 0, 0, FLAG, &given.present, "Large strokes and labels", NULL},
    {"forces", 0, 0, TEXT, &given.forces, "Whose arrows to draw: none, debug or all (debug)",
     "WHO"},
    {"hide", 0, 0, TEXT, &given.hide, "Forces to leave out, as in inertia,sum", "NAMES"},
    {"select", 0, 0, WHOLE, &given.select, "Shows this agent's forces and what they act on", "ID"},
    {"diagram", 0, 0, FLAG, &given.diagram, "Adds its arrows tip to tail in a corner", NULL},
    {"trails", 0, 0, WHOLE, &given.trails, "Trails this long, in place of the world's", "STEPS"},
    {"paths", 0, 0, FLAG, &given.paths, "Each agent's whole path from the start", NULL},
    {"caption", 0, 0, TEXT, &given.caption, "Text in place of the world's title", "TEXT"},
    {"bare", 0, 0, FLAG, &given.bare, "No title, step number, labels or legend", NULL},
    {"zoom", 0, 0, NUMBER, &given.zoom, "1 shows the whole world", "X"},
    {"follow", 0, 0, WHOLE, &given.follow, "Keeps this agent in the middle", "ID"},
    {"pan-x", 0, 0, NUMBER, &given.x, "Looks this far right of the world's middle", "X"},
    {"pan-y", 0, 0, NUMBER, &given.y, "Looks this far below it", "Y"},
    {"yaw", 0, 0, NUMBER, &given.yaw, "With depth: looks from further round", "DEGREES"},
    {"tilt", 0, 0, NUMBER, &given.tilt, "With depth: looks from higher up", "DEGREES"},
    {0},
};

static bool check_numbers(GError **error)
{
    const double far = 1e9;
    return (given.steps == NOT_GIVEN ||
            command_check_range("--steps", given.steps, 0, far, error)) &&
           (given.every == NOT_GIVEN ||
            command_check_range("--every", given.every, 1, far, error)) &&
           (given.trails == NOT_GIVEN ||
            command_check_range("--trails", given.trails, 0, MAX_TRAIL_STEPS, error)) &&
           command_check_range("--from", given.from, 0, far, error) &&
           command_check_range("--scale", given.scale, 0.1, 16, error) &&
           command_check_range("--zoom", given.zoom, CAMERA_MIN_ZOOM, CAMERA_MAX_ZOOM, error) &&
           command_check_range("--pan-x", given.x, -far, far, error) &&
           command_check_range("--pan-y", given.y, -far, far, error) &&
           command_check_range("--yaw", given.yaw, -360, 360, error) &&
           command_check_range("--tilt", given.tilt, -10, 90, error);
}

/* Leaves *index alone if `word` is NULL. `words` ends with NULL. */
static bool choose(const char *flag, const char *word, const char *const *words, int *index,
                   GError **error)
{
    for (int i = 0; word != NULL && words[i] != NULL; i++) {
        if (g_ascii_strcasecmp(word, words[i]) == 0) {
            *index = i;
            return true;
        }
    }
    g_autofree char *list = g_strjoinv(", ", (char **)words);
    return word == NULL ||
           fail_as(error, ERROR_USAGE, "%s cannot be \"%s\"; choose from %s", flag, word, list);
}

static bool parse_hidden(Mask *hidden, GError **error)
{
    const char *names[ROLE_COUNT + 1] = {NULL};
    Role roles[ROLE_COUNT];
    size_t count = 0;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        roles[count] = role;
        names[count] = role_label(role);
        count += names[count] != NULL;
    }
    g_auto(GStrv) words = g_strsplit(given.hide != NULL ? given.hide : "", ",", -1);
    for (char **word = words; *word != NULL; word++) {
        int role = 0;
        if (!choose("--hide", g_strstrip(*word), names, &role, error)) {
            return false;
        }
        *hidden |= BIT(roles[role]);
    }
    return true;
}

static bool parse_look(DrawOptions *look, Explain *explain, GError **error)
{
    static const char *const themes[] = {"light", "dark", NULL};
    static const char *const whose[] = {
        [EXPLAIN_NONE] = "none", [EXPLAIN_DEBUG] = "debug", [EXPLAIN_ALL] = "all", NULL};
    int dark = 0;
    int forces = EXPLAIN_DEBUG;
    *look = draw_options_default();
    if (!choose("--theme", given.theme, themes, &dark, error) ||
        !choose("--forces", given.forces, whose, &forces, error) ||
        !parse_hidden(&look->hidden_roles, error)) {
        return false;
    }
    *explain = (Explain)forces;
    look->dark = dark;
    look->presenting = given.present;
    look->labels = look->legend = look->captions = !given.bare;
    look->diagram = given.diagram;
    look->trails = given.trails == NOT_GIVEN ? TRAILS_OF_WORLD : given.trails;
    look->selected = given.select;
    look->camera = (Camera){given.zoom,
                            {given.x, given.y, 0},
                            given.follow,
                            given.yaw * M_PI / 180,
                            given.tilt * M_PI / 180};
    return true;
}

static bool parse_size(const World *world, PictureSize *size, GError **error)
{
    size->scale = given.scale;
    frame_natural_size(world, &size->width, &size->height);
    if (given.size == NULL) {
        return true;
    }
    g_auto(GStrv) parts = g_strsplit_set(given.size, "xX", 2);
    guint64 sides[2] = {0, 0};
    for (size_t i = 0; i == 0 || parts[i] != NULL; i++) {
        if (parts[i] == NULL || !g_ascii_string_to_unsigned(g_strstrip(parts[i]), 10, 16,
                                                            PICTURE_MAX_PIXELS, &sides[i], NULL)) {
            return fail_as(error, ERROR_USAGE,
                           "--size must be like 1280x720 or 800, with sides from 16 to %d",
                           PICTURE_MAX_PIXELS);
        }
    }
    size->height = sides[1] != 0 ? (int)sides[1] : (int)sides[0] * size->height / size->width;
    size->width = (int)sides[0];
    return true;
}

typedef struct {
    Frame frame;
    Explain explain;
    PictureSize size;
    Film *film; /* NULL for a picture */
    int steps, every;
} Shoot;

static int usual_steps(const World *world, bool film)
{
    if (world->frames->len > 1 && (film || given.paths)) {
        return (int)world->frames->len - 1;
    }
    /* A picture waits for the lamp. */
    return film || given.paths ? given.from + FILM_STEPS : world->settings.look.fade_in;
}

static bool check_id(const char *flag, int id, bool seen, const World *world, GError **error)
{
    return id == NO_AGENT || seen ||
           fail(error,
                "%s: %s %d: no agent has that id in the steps shown; `flockwork sim "
                "--csv -` lists the ids",
                world->name, flag, id);
}

static bool shoot_run(Shoot *shoot, Mind *mind, GError **error)
{
    Frame frame = shoot->frame;
    const World *world = frame.world;
    size_t history = given.paths ? TRACKS_WHOLE_RUN : frame_history(world, &frame.options);
    g_autoptr(Sim) sim = sim_new(world, mind);
    g_autoptr(State) state = state_copy(world_start(world));
    g_autoptr(Plan) plan = plan_new(EXPLAIN_NONE);
    g_autoptr(Tracks) tracks = tracks_new(history);
    frame.state = state;
    frame.plan = plan;
    frame.tracks = tracks;
    int first = shoot->film != NULL ? given.from : shoot->steps;
    bool selected = false;
    bool followed = false;

    for (int step = 0;; step++) {
        bool last = step == shoot->steps || !sim_has_next(world, state);
        bool shown = last || (step >= first && (step - first) % shoot->every == 0);
        plan->explain = shown ? shoot->explain : EXPLAIN_NONE;
        plan->also_explain = shown ? given.select : NO_AGENT;
        progress_show("step", (size_t)step, (size_t)shoot->steps);
        /* With no arrows to draw, even the state that a brain fails on can be pictured. */
        bool decides = !last || shoot->explain != EXPLAIN_NONE || given.select != NO_AGENT;
        if (!interrupt_check(error) || (decides && !sim_decide(sim, state, plan, error))) {
            return false;
        }
        if (history > 0) {
            tracks_record(tracks, world, state);
        }
        selected = selected || (shown && state_find(state, given.select) != NULL);
        followed = followed || (shown && state_find(state, given.follow) != NULL);
        if (shown && shoot->film != NULL && !film_add(shoot->film, &frame, error)) {
            return false;
        }
        if (last) {
            progress_clear();
            if (step < shoot->steps) {
                fprintf(stderr, "%s: the recording ends at step %d; --rerun simulates it afresh\n",
                        world->name, state->step);
            }
            break;
        }
        sim_apply(sim, state, plan);
    }
    return check_id("--select", given.select, selected, world, error) &&
           check_id("--follow", given.follow, followed, world, error) &&
           (shoot->film != NULL ? film_commit(shoot->film, error)
                                : export_frame(given.output, &frame, shoot->size, error));
}

static bool run(char **arguments, GError **error)
{
    if (given.output == NULL) {
        return fail_as(error, ERROR_USAGE, "say what to write, as in -o picture.png");
    }
    Format format = FORMAT_PNG;
    Shoot shoot = {.frame = {.whole_paths = given.paths, .caption = given.caption}};
    if (!format_of_path(given.output, &format, error) || !check_numbers(error) ||
        !parse_look(&shoot.frame.options, &shoot.explain, error)) {
        return false;
    }
    g_autoptr(World) world = command_open_world(arguments[0], error);
    if (world == NULL || !parse_size(world, &shoot.size, error) ||
        !picture_size_check(shoot.size, error) ||
        !command_check_outputs((const char *const *)&given.output, 1, world, error)) {
        return false;
    }
    int steps_a_frame = MAX(world->settings.options.steps_per_frame, 1);
    shoot.frame.world = world;
    shoot.every = given.every != NOT_GIVEN ? given.every : steps_a_frame;
    shoot.steps =
        given.steps != NOT_GIVEN ? given.steps : usual_steps(world, format_is_film(format));
    if (given.from > shoot.steps) {
        return fail_as(error, ERROR_USAGE, "--from %d is after the last step, %d", given.from,
                       shoot.steps);
    }

    g_autoptr(Runner) runner = NULL;
    if (!command_open_runner(world, arguments[0], 1, &runner, error)) {
        return false;
    }
    interrupt_catch();
    double milliseconds = world->settings.time * shoot.every / steps_a_frame;
    g_autoptr(Film) film =
        format_is_film(format) ? film_open(given.output, shoot.size, milliseconds, error) : NULL;
    shoot.film = film;
    return (film != NULL || !format_is_film(format)) &&
           shoot_run(&shoot, runner != NULL ? runner_mind(runner) : NULL, error);
}

const Command command_render = {
    .name = "render",
    .arguments = "WORLD -o FILE",
    .summary = "Make a picture of one step, or a film, without a window",
    .examples = "flockwork render fl1 --steps 30 -o fl1.png\n"
                "flockwork render fl1 --steps 30 --select 2 --diagram --theme dark -o why.svg\n"
                "flockwork render fl1 --steps 110 --paths --forces none -o paths.pdf\n"
                "flockwork render fl2 --steps 100 --size 480 -o hunt.gif\n"
                "flockwork render fish --steps 600 --size 1280x720 -o fish.mp4\n",
    .options = options,
    .min_arguments = 1,
    .max_arguments = 1,
    .takes_overrides = true,
    .takes_brain = true,
    .run = run,
};
