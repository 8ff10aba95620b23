/* Starting, what is open, and each frame of the screen. */
#include "web/engine/world/page.h"

#include "grader/assignment/stamp.h"
#include "session/charts.h"
#include "session/explanation.h"
#include "web/engine/code_runner.h"

enum { HISTORY_MB = 128, PRINT_LIMIT = 8000 };

#define WORK_SECONDS 0.012    /* in one frame, unless a single step takes longer */
#define MOST_WORK_SECONDS 0.2 /* in one frame, on a long way to another step */
#define PANE_SECONDS 0.15 /* between two updates of the panes, while they cannot be read anyway */

WorldPane page;

/* The text that JavaScript has, and its number there. */
static char *told_text;
static int edition;

static bool is_quiet;

/* How long the run has been on its way to another step, with no command from the user. */
static double seeking_seconds;

static void on_changed(G_GNUC_UNUSED void *data, Mask news)
{
    page.news |= news;
}

static void on_notice(G_GNUC_UNUSED void *data, const char *text)
{
    if (!is_quiet) {
        js_text("text", text);
        js_send("notice");
    }
}

static void on_printed(G_GNUC_UNUSED void *data, const char *heading, const char *text)
{
    js_text("heading", heading);
    js_text("text", text);
    js_send("printed");
}

EXPORT(start) void page_start(void)
{
    page.assignment = site_use_assignment();
    page.launch = (Launch){.brain = "", .paused = true, .history_mb = HISTORY_MB};
    GPtrArray *playlist = g_ptr_array_new();
    g_ptr_array_add(playlist, &page.item);
    page.session = session_make(&page.launch, playlist,
                                (SessionListener){on_changed, on_notice, on_printed, NULL});
    page.stage = stage_new(page.session);
    page.stage->options.legend = false; /* the force table is the key */
    drag_init(&page.drag, page.stage);
    session_begin(page.session, world_new(""));
    page.actions = actions_list(NULL);
    send_actions();
}

EXPORT(resize) void page_resize(PageCanvas canvas, double width, double height, double ratio)
{
    page.sizes[canvas] = (CanvasSize){width, height, ratio};
    page.stage->width = MAX(page.sizes[CANVAS_WORLD].width, SMALLEST_STAGE);
    page.stage->height = MAX(page.sizes[CANVAS_WORLD].height, SMALLEST_STAGE);
    page.news |= BIT(NEWS_LOOK);
}

/* 0 is no code. The page says itself that it has compiled. */
EXPORT(use_code) void page_use_code(int code)
{
    CodeRunnerOptions options = {.print_limit = PRINT_LIMIT};
    page.resumes = code != 0 && session_moment(page.session)->fault != NULL;
    is_quiet = true;
    script_take(page.session->sides[0].script, code != 0 ? code_runner_new(code, &options) : NULL);
    is_quiet = false;
}

EXPORT(heard) int32_t page_heard(void)
{
    const Agent *agent = session_selected_agent(page.session);
    const Profile *profile =
        agent != NULL ? world_profile(session_world(page.session), agent) : NULL;
    return profile != NULL && profile->kind == page.assignment->declared.steered ? agent->id
                                                                                 : NO_AGENT;
}

static World *read_text(const char *text, int its_edition)
{
    g_autoptr(GError) error = NULL;
    World *world = session_parse(page.session, text, &error);
    session_set_problem(page.session, error);
    g_free(told_text);
    told_text = world != NULL && !world->is_log ? g_strdup(text) : NULL;
    edition = its_edition;
    return world;
}

/* Says where in a lecture the world that is opened next stands. The title may be empty. */
EXPORT(place) void page_place(const char *title, bool is_story, int index, int count)
{
    g_free(page.item.title);
    page.item.title = *title != '\0' ? g_strdup(title) : NULL;
    page.item.foreign = is_story;
    g_ptr_array_set_size(page.session->playlist, count);
    page.session->playlist->pdata[index] = &page.item;
    page.session->item = (guint)index;
}

EXPORT(open) void page_open(const char *name, const char *text, int its_edition)
{
    Session *session = page.session;
    g_free(page.item.path);
    page.item.path = g_strdup(name);
    page.is_open = true;
    page.resumes = false;
    js_send("opened");
    page.drag.mode = DRAG_NONE;
    page.stage->slider = 0;
    page.stage->options.camera = CAMERA_DEFAULT;
    g_clear_pointer(&page.stage->sample, sample_free);
    g_clear_pointer(&session->document, document_free);
    g_array_set_size(session->selection, 0);
    World *world = read_text(text, its_edition);
    session->document = told_text != NULL ? document_new(name, text) : NULL;
    session_begin(session, world != NULL ? world : world_new(name));
    stage_changed(page.stage);
}

EXPORT(edit) void page_edit(const char *text, int its_edition)
{
    World *world = read_text(text, its_edition);
    if (world != NULL) {
        session_replace(page.session, world, told_text);
        stage_changed(page.stage);
    }
}

EXPORT(ghost) void page_ghost(const char *recording)
{
    World *world = *recording != '\0' ? world_parse("sample", recording, NULL, NULL) : NULL;
    g_clear_pointer(&page.stage->sample, sample_free);
    page.stage->sample =
        world != NULL ? sample_record(world, NULL, (int)world->frames->len - 1, NULL) : NULL;
    stage_changed(page.stage);
}

bool page_may_edit(void)
{
    if (page.session->world_problem != NULL) {
        session_notice(page.session, "Mend the world’s XML first: see Problems.");
    }
    return page.session->world_problem == NULL;
}

/* After each command, so that the change has the edition that it was made on. */
EXPORT(tell_changes) void page_tell_changes(void)
{
    const Document *document = page.session->document;
    seeking_seconds = 0;
    if (told_text != NULL && (page.news & BIT(NEWS_FILE)) != 0 &&
        !g_str_equal(told_text, document_text(document))) {
        g_free(told_text);
        told_text = g_strdup(document_text(document));
        js_text("text", told_text);
        js_number("edition", edition);
        js_number("depth", document_depth(document));
        js_send("changed");
    }
}

EXPORT(decode) void page_decode(const char *name, const char *bytes, size_t size)
{
    g_autoptr(GError) error = NULL;
    js_take_text("text", text_decode(name, bytes, size, &error));
    js_text("problem", error != NULL ? error->message : NULL);
    js_send(NULL);
}

EXPORT(mismatch) void page_mismatch(const char *stamp)
{
    js_take_text("words", stamp_mismatch(page.assignment, stamp));
    js_send(NULL);
}

static void paint(Pen *pen, double width, double height, const void *canvas)
{
    if (*(const PageCanvas *)canvas == CANVAS_WORLD) {
        stage_paint(pen, width, height, page.stage);
        drag_draw(&page.drag, pen);
    } else if (*(const PageCanvas *)canvas == CANVAS_DIAGRAM) {
        explanation_draw(pen, page.stage, page.stage->diagram_places, width, height);
    } else {
        charts_draw(pen, width, height, page.stage, true);
    }
}

static void paint_if_seen(PageCanvas canvas)
{
    CanvasSize size = page.sizes[canvas];
    if (MIN(size.width, size.height) >= SMALLEST_STAGE) {
        canvas_paint(canvas, size, paint, &canvas);
    }
}

static void show_panes(Mask news)
{
    static double last;
    bool only_moved = page.session->playing && news == BIT(NEWS_FRAME);
    if (!only_moved || js_seconds() - last >= PANE_SECONDS) {
        last = js_seconds();
        form_follow(&page.form, page.session, news, page.stage->tool != TOOL_SELECT);
        send_slide();
        send_timeline();
        if (!page.stage->options.presenting) {
            paint_if_seen(CANVAS_DIAGRAM);
            paint_if_seen(CANVAS_PLOTS);
            send_why();
            send_controls();
        }
    }
}

/* `seconds` have passed since the last frame. True if there should be another. */
EXPORT(frame) bool page_frame(double seconds)
{
    Session *session = page.session;
    if (!page_lacks_code()) {
        session_tick(session, seconds);
    }
    /* The longer that someone has waited, the less of the time goes on pictures of the way. */
    double end = js_seconds() + CLAMP(seeking_seconds / 2, WORK_SECONDS, MOST_WORK_SECONDS);
    bool worked = true;
    while (worked && js_seconds() < end) {
        worked = worker_work(end - js_seconds());
    }
    seeking_seconds = worked && !session->playing ? seeking_seconds + seconds : 0;
    if (page.resumes && session_is_settled(session)) {
        page.resumes = false;
        session_play(session, true);
    }
    if (page.news != 0 && page.is_open) {
        Mask news = page.news;
        page.news = 0;
        paint_if_seen(CANVAS_WORLD);
        show_panes(news);
        send_status();
    }
    return (session->playing && !page_lacks_code()) || worked;
}
