#include "grader/arena/contestant.h"

#include "base/error.h"
#include "base/paths.h"
#include "runner/confined.h"

const char *const staff_names[STAFF_COUNT] = {"Staff novice", "Staff regular", "Staff expert"};

const char *forfeit_words(Forfeit forfeit)
{
    static const char *const words[FORFEIT_COUNT] = {
        [FORFEIT_NONE] = "",
        [FORFEIT_UNREADABLE] = "could not be unpacked",
        [FORFEIT_NO_CODE] = "has no flocker.c",
        [FORFEIT_COMPILE] = "does not compile",
        [FORFEIT_CRASH] = "crashed",
        [FORFEIT_LIMIT] = "ran out of time or memory",
        [FORFEIT_NOT_FINITE] = "gave a turn or a speed that is no number",
    };
    return words[forfeit];
}

Contestant *contestant_new(char *path, Forfeit unfit)
{
    Contestant *contestant = g_new0(Contestant, 1);
    contestant->path = path;
    contestant->unfit = unfit;
    return contestant;
}

Contestant *contestant_of_staff(int index)
{
    static const char *const files[STAFF_COUNT] = {"novice.c", "regular.c", "expert.c"};
    g_autofree char *relative = g_strconcat("grader/arena/staff/", files[index], NULL);
    return contestant_new(paths_data(relative), FORFEIT_NONE);
}

void contestant_free(Contestant *contestant)
{
    g_clear_pointer(&contestant->maker, confined_maker_free);
    g_free(contestant->path);
    g_free(contestant->refusal);
    g_free(contestant);
}

bool contestant_compile(Contestant *contestant, GError **error)
{
    if (contestant->unfit != FORFEIT_NONE || contestant->text != NULL) {
        return true;
    }
    g_autoptr(RunnerMaker) maker = confined_maker_new(0);
    g_autoptr(GError) refusal = NULL;
    g_autoptr(Runner) runner = confined_open(maker, contestant->path, NULL, &refusal);
    if (runner != NULL) {
        contestant->text = runner->text; /* the maker keeps it, and knows it again */
        contestant->maker = g_steal_pointer(&maker);
    } else if (g_error_matches(refusal, FLOCKWORK_ERROR, ERROR_BRAIN)) {
        contestant->unfit = FORFEIT_COMPILE;
        contestant->refusal = g_strdup(refusal->message);
    } else {
        g_propagate_error(error, g_steal_pointer(&refusal));
        return false;
    }
    return true;
}

Runner *contestant_runner(const Contestant *contestant, GError **error)
{
    return runner_make(contestant->maker, contestant->text, NULL, error);
}
