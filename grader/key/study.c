#include "grader/key/making.h"
#include "grader/key/turn.h"

/* Under one reading. Free with g_free. */
static WeightedForce *answers_to(const Solution *solution, size_t reading, const GPtrArray *probes)
{
    g_autofree Response *responses = solution_respond(solution, reading, probes);
    WeightedForce *answers = g_new0(WeightedForce, probes->len + 1);
    for (size_t i = 0; i < probes->len; i++) {
        answers[i] = responses[i].forces[solution->part];
    }
    return answers;
}

/* Well beyond the farthest edge that its flocker has. */
static double chart_reach(const AnswerSheet *sheet, const Probe *base)
{
    double edge = 0;
    for (size_t i = 0; i < sheet->public_count; i++) {
        const Probe *probe = sheet->probes->pdata[i];
        if (probe->empty == base->empty && probe->missed == INPUT_DISTANCE && probe->acting > 0) {
            edge = MAX(edge, probe->percepts[0].distance);
        }
    }
    return edge > 0 ? ceil(edge * 1.45 / 12) * 12 : 480;
}

/* One for each category that each of the first few flockers notices. */
static void make_charts(const Solution *solution, AnswerSheet *sheet)
{
    const Probe *empty = NULL;
    size_t flockers = 0;
    Set charted = 0;
    for (size_t i = 0; i < sheet->public_count; i++) {
        const Probe *base = sheet->probes->pdata[i];
        if (base->source != SOURCE_PUBLIC || base->stage != STAGE_ACTING) {
            continue;
        }
        flockers += base->empty != empty;
        charted = base->empty != empty ? 0 : charted;
        empty = base->empty;
        if (flockers > CHARTED_FLOCKERS || set_has(charted, base->percepts[0].category)) {
            continue;
        }
        charted |= set_of(base->percepts[0].category);
        StoredChart stored = {.probe = (guint32)i};
        double reach = chart_reach(sheet, base);
        g_autoptr(GPtrArray) probes = chart_probes(base, reach);
        for (size_t reading = 0; reading < MAX_READINGS; reading++) {
            g_autofree WeightedForce *answers =
                reading < solution->reading_count ? answers_to(solution, reading, probes) : NULL;
            stored.readings[reading] =
                answers != NULL ? chart_read(answers, reach) : stored.readings[0];
        }
        g_array_append_val(sheet->charts, stored);
    }
}

/* Those that change the answer in some of the sheet's probes of this many things or a few more. */
static Set find_inputs(const Solution *solution, const AnswerSheet *sheet, size_t fewest)
{
    enum { MOST_TRIED = 60 };
    g_autoptr(GPtrArray) probes = probe_list_new();
    for (size_t i = sheet->public_count; i-- > 0 && probes->len < MOST_TRIED;) {
        const Probe *probe = sheet->probes->pdata[i];
        if (probe->count >= fewest && probe->count <= 3) {
            g_ptr_array_add(probes, probe_copy(probe));
        }
    }
    Solution first = *solution;
    first.reading_count = 1;
    solution_answer(&first, probes);
    Set inputs = 0;
    for (ProbeInput input = INPUT_ORIENTATION; input < input_count(); input++) {
        if (input_is_further(input) && !set_has(solution->further, input)) {
            continue;
        }
        g_autoptr(GPtrArray) changed = probe_list_new();
        for (size_t i = 0; i < probes->len && !input_is_switch(input); i++) {
            const Probe *probe = probes->pdata[i];
            g_ptr_array_add(
                changed,
                probe_with(probe, input, input_changed(probe, input, (int)(i % INPUT_CHANGES))));
        }
        solution_answer(&first, changed);
        for (size_t i = 0; i < changed->len; i++) {
            const Probe *pair[] = {probes->pdata[i], changed->pdata[i]};
            inputs |=
                force_distance(pair[0]->answers[0], pair[1]->answers[0]) > 1e-9 ? set_of(input) : 0;
        }
    }
    return inputs;
}

void study_force(const Solution *solution, AnswerSheet *sheet)
{
    g_autoptr(GPtrArray) public = g_ptr_array_new();
    for (size_t i = 0; i < sheet->public_count; i++) {
        g_ptr_array_add(public, sheet->probes->pdata[i]);
    }
    for (size_t reading = 0; reading < MAX_READINGS; reading++) {
        sheet->dependence[reading] = sheet->dependence[0];
        sheet->rules[reading] = sheet->rules[0];
        if (reading < solution->reading_count) {
            g_autoptr(GPtrArray) probes = dependence_probes(public, reading);
            g_autofree WeightedForce *answers = answers_to(solution, reading, probes);
            sheet->dependence[reading] = dependence_read(answers, probes->len);
            sheet->rules[reading] = rules_find(public, reading);
        }
    }
    sheet->inputs =
        find_inputs(solution, sheet, solution->further >= set_of(INPUT_OWN_SPEED) ? 0 : 2);
    make_charts(solution, sheet);
}

static const Probe *probe_of_response(const AnswerSheet *sheet, size_t index)
{
    return sheet->probes->pdata[index / MAX_READINGS];
}

/* With which every turn is that of the forces that are on and those in `always`; or NaN. */
static double find_inertia(const AnswerSheet *sheet, Set always)
{
    const Response *responses = (const void *)sheet->responses->data;
    size_t count = sheet->public_count * MAX_READINGS;
    double inertia = NAN;
    for (size_t i = 0; i < count && isnan(inertia); i++) {
        Set on = switches_get(&probe_of_response(sheet, i)->self) | always;
        inertia = round(turn_inertia(&responses[i], on, responses[i].turn) * 1e6) / 1e6;
    }
    for (size_t i = 0; i < count && !isnan(inertia); i++) {
        Set on = switches_get(&probe_of_response(sheet, i)->self) | always;
        Turn turn = turn_of(&responses[i], on, inertia);
        turn.slack /= 4;
        inertia = !turn.is_clear || turn_agrees(turn, responses[i].turn) ? inertia : NAN;
    }
    return inertia;
}

static bool is_independent(const Solution *solution, const AnswerSheet *sheet, size_t force)
{
    g_autoptr(GPtrArray) alone = probe_list_new();
    for (size_t i = 0; i < sheet->public_count; i++) {
        Probe *probe = probe_copy(sheet->probes->pdata[i]);
        switches_set(&probe->self, switches_get(&probe->self) & set_of(force));
        g_ptr_array_add(alone, probe);
    }
    g_autofree Response *responses = solution_respond(solution, 0, alone);
    bool independent = true;
    for (size_t i = 0; i < alone->len; i++) {
        const Response *together = &g_array_index(sheet->responses, Response, i * MAX_READINGS);
        independent &=
            !set_has(switches_get(&probe_of_response(sheet, i * MAX_READINGS)->self), force) ||
            forces_agree(together->forces[force], responses[i].forces[force], 1e-6);
    }
    return independent;
}

void study_deliberate(const Solution *solution, AnswerSheet *sheet)
{
    g_array_set_size(sheet->responses, sheet->probes->len * MAX_READINGS);
    Response *stored = (void *)sheet->responses->data;
    for (size_t reading = 0; reading < MAX_READINGS; reading++) {
        g_autofree Response *responses =
            solution_respond(solution, MIN(reading, solution->reading_count - 1), sheet->probes);
        for (size_t i = 0; i < sheet->probes->len; i++) {
            stored[i * MAX_READINGS + reading] = responses[i];
        }
    }
    for (size_t force = 0; force < declared_in_use()->force_count; force++) {
        sheet->independent |= is_independent(solution, sheet, force) ? set_of(force) : 0;
    }
    sheet->inertia = find_inertia(sheet, 0);
    Solution part = *solution;
    for (part.taking = TAKES_SPEED;
         part.taking <= (isnan(sheet->inertia) ? TAKES_OWN_TURN : TAKES_SPEED); part.taking++) {
        sheet->inputs |= find_inputs(&part, sheet, 1);
    }
    part.taking = TAKES_FURTHER;
    sheet->inputs |= solution->may_act_further ? find_inputs(&part, sheet, 0) : 0;
    for (size_t i = 0; i < sheet->public_count * MAX_READINGS; i++) {
        double top = probe_of_response(sheet, i)->self.max_speed;
        double share = MIN(stored[i].speed / top, 1); /* asking for more gets no more */
        bool is_same = i == 0 || top == 0 || fabs(share - sheet->speed_share) < 1e-9;
        sheet->speed_share = !is_same ? NAN : i == 0 ? share : sheet->speed_share;
    }
}

static const char *find_unsoundness(const Solution *solution, const AnswerSheet *sheet)
{
    g_autoptr(GPtrArray) probes = g_ptr_array_new();
    bool acts = !solution_is_force(solution) || sheet->judged != 0;
    for (size_t i = 0; i < sheet->public_count; i++) {
        Probe *probe = sheet->probes->pdata[i];
        if (!force_is_finite(probe->answers[0]) || !force_is_finite(probe->answers[1])) {
            return "is sometimes infinite or not a number; look for a division by zero";
        }
        acts |= force_acts(probe->answers[0], probe);
        if (!probe->is_member) {
            g_ptr_array_add(probes, probe);
        }
    }
    runner_restart(solution->runners[0]);
    g_autofree Response *first = solution_respond(solution, 0, probes);
    g_autofree Response *second = solution_respond(solution, 0, probes);
    Set differing = 0;
    for (size_t i = 0; i < probes->len; i++) {
        differing |= channels_differing(&first[i], &second[i], part_channels(solution->part));
    }
    if (differing != 0) {
        return "depends on earlier calls; keep what it remembers in self->memory, and not in a "
               "static or global variable";
    }
    return acts ? NULL
                : "never acts in any probe with only its own switch on; report it in its field of "
                  "the Decision, or with show_force() under this name";
}

void study_soundness(const Solution *solution, const AnswerSheet *sheet, GPtrArray *faults)
{
    const Part *part = &solution->assignment->parts[solution->part];
    g_autofree Response *responses = solution_respond(solution, 0, sheet->probes);
    g_autofree char *unknown = NULL;
    for (size_t i = 0; unknown == NULL && i < sheet->probes->len; i++) {
        unknown = response_unknown_words(&responses[i]);
    }
    const char *fault = unknown != NULL ? unknown : find_unsoundness(solution, sheet);
    if (fault != NULL) {
        g_ptr_array_add(
            faults, g_strdup_printf("%s: the solution's %s %s", part->where, part->name, fault));
    }
}

/* A part that earns nothing has no episodes, so the text alone must tell what it reads later on. */
static bool may_be_read_later(const Solution *solution, ProbeInput input)
{
    const Assignment *assignment = solution->assignment;
    g_autofree char *quoted = g_strdup_printf("\"%s\"", input_setting(input)->row.name);
    return (solution->may_remember || solution->may_draw) &&
           assignment->parts[solution->part].points == 0 &&
           strstr(assignment->solution, quoted) != NULL;
}

void study_settings(const Solution *solution, const AnswerKey *key, GPtrArray *faults)
{
    const Assignment *assignment = solution->assignment;
    const Declared *declared = &assignment->declared;
    const AnswerSheet *whole = &key->sheets[declared->force_count];
    Set used = 0;
    for (size_t force = 0; force < declared->force_count; force++) {
        const AnswerSheet *sheet = &key->sheets[force];
        used |= dependence_any(&sheet->dependence[0]) | dependence_any(&sheet->dependence[1]);
        int setting = declared->forces[force].setting;
        if (setting != NO_SWITCH &&
            (!sheet_heeds(solution, sheet, (ProbeInput)(INPUT_SETTING + setting)) ||
             (isnan(whole->inertia) && !isnan(find_inertia(whole, set_of(force)))))) {
            const Part *part = &assignment->parts[force];
            g_ptr_array_add(faults, g_strdup_printf("%s: the solution's %s ignores its switch: it "
                                                    "steers the same with \"%s\" on and off",
                                                    part->where, part->name,
                                                    declared->settings[setting].row.name));
        }
    }
    for (ProbeInput input = INPUT_SETTING; input < input_count(); input++) {
        bool heeded =
            input_is_switch(input) || set_has(used, input) || may_be_read_later(solution, input);
        for (size_t i = key->count; i-- > 0 && !heeded;) {
            heeded = sheet_heeds(solution, &key->sheets[i], input);
        }
        if (!heeded) {
            const char *path = assignment->setting_wheres[input - INPUT_SETTING];
            g_ptr_array_add(faults, g_strdup_printf("%s: the setting \"%s\" is never read, or "
                                                    "changes none of the solution's answers",
                                                    path, input_setting(input)->row.name));
        }
    }
}
