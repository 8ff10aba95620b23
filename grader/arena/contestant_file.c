/* Contestants whose code is a file, and runs in confined processes. The rest of this folder is
 * portable. */
#include "base/error.h"
#include "base/paths.h"
#include "grader/arena/contestant.h"
#include "runner/confined.h"

Contestant *contestant_new(char *path, Forfeit unfit)
{
    Contestant *contestant = g_new0(Contestant, 1);
    contestant->path = path;
    contestant->unfit = unfit;
    contestant->compile = contestant_compile;
    return contestant;
}

Contestant *contestant_of_staff(int index)
{
    return contestant_new(paths_data(staff_paths[index]), FORFEIT_NONE);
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
