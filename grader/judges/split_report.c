/* The split judge's verdicts, in words and as a picture. */
#include "grader/judges/world_run.h"

enum { STEPS_SHOWN_BEFORE = 80, STEPS_SHOWN_AFTER = 30, STEPS_TO_OPEN = 15 };

/* The picture says most just after the pass, where the two are furthest apart. */
static int widest_step(const WorldRun *run, const SplitCase *found)
{
    int widest = found->steps[1];
    double most = 0;
    for (int step = widest; step <= MIN(found->steps[1] + STEPS_TO_OPEN, world_run_steps(run));
         step++) {
        Vector apart =
            path_offset(&run->world->settings.space, found->flockers[0], found->flockers[1], step);
        if (vector_length(apart) > most) {
            most = vector_length(apart);
            widest = step;
        }
    }
    return widest;
}

Verdict *split_describe(WorldRun *run, const SplitCase *found)
{
    int step = widest_step(run, found);
    Verdict *verdict = verdict_new(
        found->kind,
        "Around step %d, flockers %d and %d pass the rock at (%.0f, %.0f) on opposite sides,", step,
        found->flockers[0]->agent.id, found->flockers[1]->agent.id, found->rock->agent.x,
        found->rock->agent.y);
    const char *caption = "the flock parts around a rock";
    int last = MIN(world_run_steps(run), step + 2 * STEPS_SHOWN_AFTER);
    if (found->kind == VERDICT_SHOWN) {
        verdict_add(verdict, "and they are together beyond it at step %d.", world_run_steps(run));
        /* A little further, to show them flying on. Nothing there can change the verdict. */
        for (int i = 0; i < STEPS_SHOWN_AFTER && world_run_step(run); i++) {
        }
        last = world_run_steps(run);
    } else if (found->kind == VERDICT_NOT_THE_ROCKS) {
        caption = "the rock is not what parts them";
        verdict_add(verdict,
                    "but the rock is not what parts them: with it taken away, they fly as "
                    "far apart. Aim them at it, and let them see it and turn to avoid it.");
    } else if (found->kind == VERDICT_NEVER_REJOINS) {
        caption = "they part, and do not rejoin";
        verdict_add(verdict,
                    "but they are not one group again within %d steps. Give them a reason to meet "
                    "beyond the rock: one light, or more centering.",
                    STEPS_TO_REJOIN);
    } else {
        caption = "these two were not one group";
        verdict_add(verdict, "but they were not one group as they came up to it. Start them closer "
                             "together: flockers are linked within twice their separation.");
    }
    Evidence *evidence = evidence_attach(verdict, run, step, caption);
    evidence->first = MAX(found->steps[0] - STEPS_SHOWN_BEFORE, 0);
    evidence->last = last;
    evidence_mark(evidence, found->flockers[0]);
    evidence_mark(evidence, found->flockers[1]);
    evidence_mark(evidence, found->rock);
    return verdict;
}

Verdict *split_describe_none(const WorldRun *run, bool passed_any_rock)
{
    Verdict *verdict = verdict_new(
        VERDICT_NEVER_PARTS,
        "In %d steps %s. Aim the middle of the flock at a rock, with a light beyond it, and try a "
        "lower cw or aw.",
        JUDGED_STEPS,
        passed_any_rock ? "no two flockers get past a rock on opposite sides, going the same way "
                          "at about the same time"
                        : "the flock never passes near a rock");
    evidence_attach(verdict, run, MIN(world_run_steps(run), JUDGED_STEPS),
                    "the flock has not parted");
    return verdict;
}
