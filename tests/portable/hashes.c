/* Prints what the portable part makes of the files that it is given, to compare one build with
 * another: a report if they include a hand-out, and otherwise a run of each world. */
#include "base/files.h"
#include "draw/svg.h"
#include "grader/grade/work.h"
#include "grader/report/report.h"
#include "runner/function_runner.h"
#include "support/reference.h"
#include "text/text.h"
#include "world/read.h"
#include "world/scent.h"
#include "world/write.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS = 200 };

static void print_digest(const char *world, const char *what, const char *text)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    printf("%s %s %.16s\n", world, what, digest);
}

/* Uses every sense and action that a scented world adds. */
static Stop forage(G_GNUC_UNUSED void *data, Flocker *self, const Percept *percepts, size_t count,
                   Decision *decision, G_GNUC_UNUSED Ending *why)
{
    double sum =
        self->smell[0].right - self->smell[0].left + self->smell[1].ahead - self->smell[1].here;
    for (size_t i = 0; i < count; i++) {
        sum += (percepts[i].size + percepts[i].id + percepts[i].signal) / 1000;
    }
    *decision = (Decision){.turn = self->carrying ? self->nest_angle : sum,
                           .speed = self->max_speed,
                           .signal = self->carrying,
                           .scent = {self->nest_distance / 99, self->carrying}};
    return STOP_NONE;
}

static bool run(const char *path, GError **error)
{
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(World) world = world_read(path, NULL, error);
    if (world == NULL) {
        return false;
    }
    printf("title: %s\n", world->settings.title);
    for (guint i = 0; i < world->warnings->len; i++) {
        puts(world->warnings->pdata[i]);
    }
    static const FunctionCalls foraging = {.call = forage};
    g_autoptr(Runner) forager = function_runner_new(&foraging, NULL);
    g_autoptr(Sim) sim = sim_new(world, scent_count(&world->settings) > 0 ? runner_mind(forager)
                                                                          : support_reference());
    g_autoptr(State) state = state_copy(world_start(world));
    g_autoptr(Tracks) tracks = tracks_new(TRACKS_WHOLE_RUN);
    for (int step = 0; step < STEPS; step++) {
        printf("%s %d %016" PRIx64 "\n", name, step, state_hash(state));
        tracks_record(tracks, world, state);
        if (!sim_step(sim, state, error)) {
            return false;
        }
    }
    g_autofree char *xml = world_to_xml(world, state, NULL);
    print_digest(name, "xml", xml);

    g_autoptr(Plan) plan = plan_new(EXPLAIN_DEBUG);
    if (!sim_decide(sim, state, plan, error)) {
        return false;
    }
    tracks_record(tracks, world, state);
    Frame frame = frame_make(world, state);
    frame.plan = plan;
    frame.tracks = tracks;
    g_autofree char *svg = frame_to_svg(&frame, 640, 400);
    print_digest(name, "svg", svg);
    return true;
}

/* The solution with two slips, so that the report has findings, examples and charts. */
static Stop slip(G_GNUC_UNUSED void *data, Flocker *self, const Percept *percepts, size_t count,
                 Decision *decision, G_GNUC_UNUSED Ending *why)
{
    *decision = deliberate(self, percepts, count);
    decision->separation.fx *= 2;
    decision->separation.fy *= 2;
    decision->centering.fy = -decision->centering.fy;
    return STOP_NONE;
}

static bool report(GHashTable *handout, GError **error)
{
    Assignment *assignment = assignment_parse("handout", handout, NULL, NULL, error);
    if (assignment == NULL) {
        return false;
    }
    assignment_use(assignment);
    g_autoptr(Rubric) rubric = rubric_read(assignment, NULL, error);
    g_autoptr(AnswerKey) key =
        rubric != NULL
            ? answer_key_unpack(assignment, assignment_file(assignment, ANSWER_KEY_FILE), error)
            : NULL;
    if (key == NULL) {
        return false;
    }
    static const FunctionCalls calls = {.call = slip};
    g_autoptr(Runner) code = function_runner_new(&calls, NULL);
    Work work = {.code = code, .confinement = "none"};
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < assignment->part_count; i++) {
        const char *name = assignment->parts[i].name;
        g_autofree char *path = g_strdup_printf("work/%s.xml", name);
        g_ptr_array_add(texts, text_read(path, WORLD_MAX_BYTES, NULL));
        if (texts->pdata[i] != NULL) {
            work.worlds[i] = (HandedWorld){.name = name, .text = texts->pdata[i]};
        }
    }
    g_autoptr(Grade) grade =
        grade_work(&(Grader){.rubric = rubric, .key = key}, &work,
                   &(GradeOptions){.pictures = true, .self_check = true}, error);
    if (grade == NULL) {
        return false;
    }
    g_autofree char *text = grade_to_text(grade, false);
    g_autofree char *html = grade_to_html(grade, NULL, error);
    printf("%s\n%s\n", text, html != NULL ? html : "");
    return html != NULL;
}

/* Standard input has each file's path and size on a line each, and then its bytes. */
static void receive_files(GHashTable *handout)
{
    char path[256];
    char line[32];
    while (fgets(path, sizeof path, stdin) != NULL && fgets(line, sizeof line, stdin) != NULL) {
        size_t size = (size_t)g_ascii_strtoull(line, NULL, 10);
        g_autofree char *bytes = g_malloc(size + 1);
        files_add(g_strchomp(path), bytes, fread(bytes, 1, size, stdin));
        if (g_str_has_prefix(path, "handout/")) {
            g_hash_table_insert(handout, g_strdup(path + strlen("handout/")),
                                g_bytes_new(bytes, size));
        }
    }
}

int main(void)
{
    g_autoptr(GHashTable) handout =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    receive_files(handout);
    g_autoptr(GError) fault = NULL;
    if (g_hash_table_size(handout) > 0 && !report(handout, &fault)) {
        puts(fault->message);
    }
    g_autoptr(GPtrArray) worlds = world_list_shipped();
    for (guint i = 0; i < worlds->len; i++) {
        g_autoptr(GError) error = NULL;
        if (!run(worlds->pdata[i], &error)) {
            puts(error->message);
        }
    }
    return 0;
}
