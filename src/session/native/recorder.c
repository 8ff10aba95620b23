#include "session/native/recorder.h"

#include "base/error.h"
#include "base/output.h"
#include "world/write.h"

#include <string.h>

struct Recorder {
    Stage *stage;
    Film *film;
    Output *output;
    Log *log;
    Model *model; /* the log's */
    size_t from, to, next, stride;
    size_t cursor;    /* where to go back to */
    unsigned edition; /* of the run, once a step is written */
    bool finished;
};

bool recorder_is_log(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending != NULL && g_ascii_strcasecmp(ending, ".xml") == 0;
}

Recorder *recorder_new(Stage *stage, const char *path, PictureSize size, size_t from, size_t to,
                       GError **error)
{
    Session *session = stage->session;
    const Settings *settings = &session_world(session)->settings;
    g_autoptr(Recorder) recorder = g_new0(Recorder, 1);
    *recorder = (Recorder){.stage = stage,
                           .from = from,
                           .to = MAX(from, to),
                           .next = from,
                           .stride = 1,
                           .cursor = session->cursor};
    if (recorder_is_log(path)) {
        recorder->output = output_open(path, error);
    } else {
        recorder->stride = (size_t)MAX(settings->options.steps_per_frame, 1);
        recorder->film = film_open(path, size, settings->time, error);
    }
    if (recorder->output == NULL && recorder->film == NULL) {
        return NULL;
    }
    stage->filming = true;
    session_seek(session, from);
    return g_steal_pointer(&recorder);
}

void recorder_free(Recorder *recorder)
{
    recorder->stage->filming = false;
    session_seek(recorder->stage->session, recorder->cursor);
    g_clear_pointer(&recorder->log, log_end);
    g_clear_pointer(&recorder->model, model_unref);
    g_clear_pointer(&recorder->output, output_free);
    g_clear_pointer(&recorder->film, film_free);
    g_free(recorder);
}

static void begin_log(Recorder *recorder)
{
    if (recorder->log == NULL) {
        /* Edits only add profiles, so the last world suits every state. */
        const History *history = session_history(recorder->stage->session);
        recorder->model = model_ref(history_moment(history, history_end(history) - 1)->model);
        recorder->log = log_begin(output_stream(recorder->output), recorder->model->world);
    }
}

static bool finish(Recorder *recorder, GError **error)
{
    recorder->finished = true;
    if (recorder->film != NULL) {
        return film_commit(recorder->film, error);
    }
    g_clear_pointer(&recorder->log, log_end);
    return output_commit(recorder->output, error);
}

bool recorder_advance(Recorder *recorder, GError **error)
{
    Session *session = recorder->stage->session;
    if (recorder->finished || !session_is_settled(session) || recorder->stage->loading != NULL) {
        return true;
    }
    unsigned edition = run_edition(session->sides[session->focus].run);
    if (recorder->next > recorder->from && edition != recorder->edition) {
        return fail(error, "The world or the code was reloaded during the recording. Try again.");
    }
    recorder->edition = edition;
    /* It falls short at a fault, at the end of a recording, and where old states were let go. */
    bool arrived = session->cursor == recorder->next || recorder->next == recorder->from;
    bool at_last = session->cursor + 1 == history_end(session_history(session));
    if (arrived && recorder->film != NULL &&
        !film_add_picture(recorder->film, stage_paint, recorder->stage, error)) {
        return false;
    }
    if (arrived && recorder->output != NULL) {
        begin_log(recorder);
        log_state(recorder->log, session_state(session));
    }
    if (recorder->next == recorder->to || (!arrived && at_last)) {
        return finish(recorder, error);
    }
    recorder->next = MIN(recorder->next + recorder->stride, recorder->to);
    session_seek(session, recorder->next);
    return true;
}

double recorder_progress(const Recorder *recorder)
{
    double steps = (double)(recorder->to - recorder->from + 1);
    return recorder->finished ? 1 : (double)(recorder->next - recorder->from) / steps;
}
