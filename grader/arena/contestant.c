#include "grader/arena/contestant.h"

const char *const staff_names[STAFF_COUNT] = {"Staff novice", "Staff regular", "Staff expert"};
const char *const staff_paths[STAFF_COUNT] = {
    "grader/arena/staff/novice.c", "grader/arena/staff/regular.c", "grader/arena/staff/expert.c"};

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

Runner *contestant_runner(const Contestant *contestant, GError **error)
{
    return runner_make(contestant->maker, contestant->text, NULL, error);
}
