#include "session/run.h"

/* Cancelling restarts the brain's process, so a job that is nearly done is left to finish. */
#define PATIENCE_SECONDS 0.2

static bool is_decided(const Run *run, const Moment *moment)
{
    return moment->brain_serial == run->brain_serial;
}

static bool is_explained(const Run *run, const Moment *moment)
{
    const Plan *plan = moment->plan;
    Interest interest = interest_for(moment->state, run->interest);
    return plan == NULL || plan->explain == EXPLAIN_ALL ||
           (plan->explain >= interest.explain &&
            (interest.also < 0 || plan->also_explain == interest.also));
}

static bool lacks_brain(const Run *run, const Moment *moment)
{
    return run->brain == NULL && moment_needs_brain(moment);
}

static bool leads_on(const Run *run, const Moment *moment)
{
    return !(moment->fault != NULL && is_decided(run, moment)) && !lacks_brain(run, moment) &&
           sim_has_next(moment_world(moment), moment->state);
}

/* Whether the present brain would come to this record too. */
static bool can_make(const Run *run, const Record *record)
{
    return record == NULL || record->made_by == run->brain_serial ||
           record->made_by == MADE_BY_ENGINE;
}

size_t run_reachable(const Run *run, size_t frame)
{
    const History *history = &run->history;
    frame = MAX(frame, history->first);
    size_t checkpoint = history_checkpoint(history, frame);
    if (checkpoint == frame || !leads_on(run, history_moment(history, checkpoint))) {
        return checkpoint;
    }
    return can_make(run, history_at(history, checkpoint + 1)) ? frame : checkpoint;
}

/* The first frame to have in memory. States for trails may take a quarter of it. */
static size_t first_needed(const Run *run, size_t frame)
{
    const History *history = &run->history;
    size_t each = moment_bytes(history_moment(history, history_end(history) - 1));
    size_t lead = MIN(run->lead, history->limit / 4 / each);
    return MAX(frame - MIN(frame, lead), history->first);
}

static bool next_job(const Run *run, Job *job)
{
    const History *history = &run->history;
    size_t wanted = run_reachable(run, run->wanted);
    size_t missing = first_needed(run, wanted);
    while (missing <= wanted &&
           (history_moment(history, missing) != NULL || run_reachable(run, missing) != missing)) {
        missing++;
    }
    size_t from = history_checkpoint(history, MIN(missing, wanted));
    Moment *moment = history_moment(history, from);
    size_t to = from;
    while (to < wanted && to + 1 < history_end(history) &&
           history_moment(history, to + 1) == NULL) {
        to++;
    }
    to = to + 1 == history_end(history) ? wanted : to;
    *job = (Job){
        .from = moment,
        .decide_first = !is_decided(run, moment) || (to == from && !is_explained(run, moment)),
        .steps = to - from,
        .brain = run->brain,
        .brain_serial = run->brain_serial,
        .fresh_host = run->fresh_host,
        .interest = run->interest,
    };
    return (job->steps > 0 || job->decide_first) && !lacks_brain(run, moment);
}

static void pump(Run *run)
{
    Job job;
    if (run->worker->job == NULL && run->history.records->len > 0 && next_job(run, &job)) {
        run->job_edition = run->edition;
        run->fresh_host = false;
        worker_start(run->worker, &job);
    }
}

static void keep_results(Run *run, const Job *job)
{
    History *history = &run->history;
    for (guint i = 0; i < job->records->len; i++) {
        Record *record = &g_array_index(job->records, Record, i);
        record->edition = run->edition;
        const State *state = record->moment->state;
        const Moment *old = history_moment(history, state->frame);
        /* A step that is only being made again has had its say. */
        bool is_new =
            state->frame == history_end(history) || (old != NULL && !is_decided(run, old));
        const char *printed = g_ptr_array_index(job->printed, i);
        if (is_new && printed != NULL) {
            run->listener.printed(run->listener.data, state->step, printed);
        }
        history_put(history, record);
    }
    g_free(run->refusals);
    run->refusals = g_strdup(job->refusals);
    if (job->records->len > 0) {
        /* Sparing the newest state lets a long way back to a checkpoint be made in several jobs. */
        size_t reached =
            g_array_index(job->records, Record, job->records->len - 1).moment->state->frame;
        size_t spare = first_needed(run, run_reachable(run, run->wanted));
        history_thin(history, MIN(spare, reached), reached < spare ? reached : run->wanted);
    }
}

static void on_job_done(void *data, const Job *job)
{
    Run *run = data;
    if (run->job_edition == run->edition) {
        keep_results(run, job);
    }
    run->listener.progressed(run->listener.data);
    pump(run);
}

Run *run_open(size_t history_bytes, bool in_process, RunListener listener)
{
    Run *run = g_new0(Run, 1);
    history_init(&run->history, history_bytes);
    run->worker = worker_new(in_process, on_job_done, run);
    run->listener = listener;
    run->brain_serial = 1;
    run->interest = (Interest){EXPLAIN_DEBUG, -1};
    return run;
}

void run_close(Run *run)
{
    worker_free(run->worker);
    history_clear(&run->history);
    g_free(run->refusals);
    g_free(run);
}

static void forget_from(Run *run, size_t frame)
{
    history_cut(&run->history, frame);
    run->edition++;
    if (worker_seconds(run->worker) > PATIENCE_SECONDS) {
        worker_cancel(run->worker);
    }
}

static void put_state(Run *run, Model *model, State *state, Mask marks)
{
    const Record *old = history_at(&run->history, state->frame);
    g_autoptr(Moment) moment = moment_new(model, state);
    Record record = {.moment = moment,
                     .metrics = metrics_measure(model->world, state),
                     .marks = marks,
                     .made_by = run->brain_serial};
    if (old != NULL) {
        record.marks |= old->marks & ~BIT(MARK_EDIT);
        record.made_by = old->made_by;
    }
    forget_from(run, state->frame);
    record.edition = run->edition;
    history_put(&run->history, &record);
    run->wanted = state->frame;
}

void run_start(Run *run, Model *model)
{
    forget_from(run, 0);
    put_state(run, model, state_copy(world_start(model->world)), 0);
}

void run_branch(Run *run, Model *model, State *state)
{
    put_state(run, model, state, BIT(MARK_EDIT));
}

bool run_mark(const Run *run, Moment *moment, Bookmark *bookmark)
{
    const Record *record = history_at(&run->history, moment->state->frame);
    const Record *before = history_at(&run->history, moment->state->frame - 1);
    if (record == NULL || before == NULL) {
        return false;
    }
    *bookmark = (Bookmark){moment_ref(moment), record->marks & BIT(MARK_EDIT), before->edition};
    return true;
}

bool run_can_return(const Run *run, const Bookmark *bookmark)
{
    size_t frame = bookmark->moment->state->frame;
    const Record *before = history_at(&run->history, frame - 1);
    return before != NULL && before->edition == bookmark->past &&
           history_at(&run->history, frame) != NULL;
}

void run_return(Run *run, const Bookmark *bookmark)
{
    put_state(run, bookmark->moment->model, state_copy(bookmark->moment->state), bookmark->edited);
}

void run_set_brain(Run *run, Brain *brain, size_t frame)
{
    g_clear_pointer(&run->refusals, g_free);
    worker_keep_brain(run->worker, brain);
    run->brain = brain;
    run->brain_serial++;
    worker_cancel(run->worker);
    if (run->history.records->len > 0) {
        frame = history_checkpoint(&run->history, frame);
        forget_from(run, frame + 1);
        run->wanted = frame;
    }
}

void run_resume(Run *run, size_t frame)
{
    if (!can_make(run, history_at(&run->history, frame + 1))) {
        forget_from(run, history_checkpoint(&run->history, frame) + 1);
    }
}

void run_want(Run *run, size_t frame, size_t lead, Interest interest)
{
    run->wanted = frame;
    run->lead = lead;
    run->interest = interest;
    pump(run);
}

bool run_is_settled(const Run *run)
{
    Job job;
    return !next_job(run, &job);
}
