#include "grader/course/term/term.h"

static bool is_after(GDateTime *time, GDateTime *due, int hours)
{
    g_autoptr(GDateTime) end = time_add_hours(due, hours);
    return end != NULL && g_date_time_to_unix(time) > g_date_time_to_unix(end);
}

/* How many days, or hours, have begun since it was due. */
static int periods_begun(GDateTime *time, GDateTime *due, int hours)
{
    gint64 seconds = g_date_time_to_unix(time) - g_date_time_to_unix(due);
    if (hours == 1) {
        return (int)MAX((seconds + 3599) / 3600, 0);
    }
    int days = (int)MAX(seconds / 86400 - 1, 0);
    while (is_after(time, due, 24 * days)) {
        days++;
    }
    return days;
}

static void charge(Lateness *lateness, const Penalty *penalty, int times)
{
    double amount = MIN(penalty->amount * times, penalty->most);
    lateness->percent = penalty->is_percent ? MIN(amount, 100) : 0;
    lateness->points = penalty->is_percent ? 0 : amount;
}

static void judge_by_time(const Policy *policy, Lateness *lateness, GDateTime *time, int grace_days)
{
    lateness->days = periods_begun(time, lateness->due, 24);
    lateness->grace_used = MIN(lateness->days, grace_days);
    g_autoptr(GDateTime) end = time_add_hours(lateness->due, 24 * grace_days);
    int hours = policy->penalty.hours;
    charge(lateness, &policy->penalty,
           hours > 0 ? periods_begun(time, end, hours) : is_after(time, end, 0));
    if (policy->limit_hours > 0 && is_after(time, end, policy->limit_hours)) {
        lateness->percent = 100;
        lateness->points = 0;
    }
}

/* The student's own due time, or NULL. A line in the rubric wins over the platform's extension. */
static GDateTime *extension_of(const Policy *policy, const Student *student, const Grant *grant)
{
    GDateTime *own = student->extension;
    return grant != NULL ? grant->due : own != NULL && is_after(own, policy->due, 0) ? own : NULL;
}

/* Sets the student's Lateness, and returns whether their time is known. If others have times, work
 * with none may be late even though the platform does not say so, since the list of times may be
 * older than the work. */
static bool judge(const Policy *policy, Student *student, GDateTime *extension, int grace_days,
                  bool has_times)
{
    Lateness *lateness = &student->lateness;
    lateness->due = g_date_time_ref(extension != NULL ? extension : policy->due);
    lateness->is_extended = extension != NULL;
    g_autoptr(GDateTime) time =
        !isnan(student->marks.numbers[MARK_DAYS_LATE])
            ? time_add_hours(policy->due, (int)ceil(24 * student->marks.numbers[MARK_DAYS_LATE]))
        : student->submitted != NULL ? g_date_time_ref(student->submitted)
                                     : NULL;
    if (time != NULL) {
        judge_by_time(policy, lateness, time, grace_days);
        student->late = lateness->days > 0;
        return true;
    }
    bool length_matters =
        policy->penalty.hours > 0 || policy->limit_hours > 0 || grace_days > 0 || extension != NULL;
    if (student->late && !length_matters) {
        charge(lateness, &policy->penalty, 1);
    } else {
        lateness->is_unknown = policy_costs_points(policy) &&
                               (student->late || has_times || student->added_from != NULL);
    }
    return false;
}

/* Warns of teammates who get different penalties for one piece of work. */
static void warn_of_split_teams(Roster *roster)
{
    g_autoptr(GHashTable) firsts = map_new();
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        const Student *first =
            student->team != NULL ? g_hash_table_lookup(firsts, student->team) : NULL;
        if (student->team != NULL && first == NULL) {
            map_put(firsts, student->team, student);
        } else if (first != NULL && (first->lateness.percent != student->lateness.percent ||
                                     first->lateness.points != student->lateness.points)) {
            roster_warn(roster,
                        "%s and %s are both in %s, but their late penalties differ; an extension "
                        "can name the team",
                        first->label, student->label, student->team);
        }
    }
}

bool lateness_apply(const Term *term, GError **error)
{
    const Policy *policy = term->policy;
    Roster *roster = term->roster;
    g_autoptr(GHashTable) extensions = grants_find(term, GRANT_EXTENSION, error);
    g_autoptr(GHashTable) graces =
        extensions != NULL ? grants_find(term, GRANT_GRACE, error) : NULL;
    if (graces == NULL) {
        return false;
    }
    bool has_times = false;
    bool tells_who_is_late = false;
    for (guint i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        has_times |= student->submitted != NULL && student->added_from == NULL;
        tells_who_is_late |= student->late && student->added_from == NULL;
    }
    guint timeless = 0;
    const Student *first = NULL;
    for (guint i = 0; i < roster->students->len; i++) {
        Student *student = roster->students->pdata[i];
        const Grant *grace = g_hash_table_lookup(graces, student);
        if (policy->due == NULL && !isnan(student->marks.numbers[MARK_DAYS_LATE])) {
            roster_warn(roster, "the days late of %s cost nothing, as the rubric has no due time",
                        student->label);
        } else if (policy->due != NULL && student->parts->len > 0 &&
                   !judge(policy, student,
                          extension_of(policy, student, g_hash_table_lookup(extensions, student)),
                          grace != NULL ? grace->grace_days : policy->grace_days, has_times)) {
            first = timeless++ == 0 ? student : first;
            student->lateness.is_unchecked = policy_costs_points(policy) && !tells_who_is_late;
        }
    }
    if (first != NULL) {
        const char *who = timeless == 1 ? first->label : intern_printf("%u students", timeless);
        roster_warn(roster,
                    "the download does not say when the work of %s came in, so the due time cannot "
                    "be applied: only what the platform calls late is late. To say how late, add a "
                    "column \"days late\" to marks.csv, with 0 for on time",
                    who);
    }
    warn_of_split_teams(roster);
    return true;
}

const char *lateness_describe(const Roster *roster, const Student *student)
{
    const Lateness *lateness = &student->lateness;
    if (!student->late && !lateness->is_extended) {
        return NULL;
    }
    GString *text = g_string_new(student->late ? "This work was handed in late" : NULL);
    if (lateness->days > 0 && isnan(student->marks.numbers[MARK_DAYS_LATE])) {
        g_autoptr(GDateTime) local =
            g_date_time_to_timezone(student->submitted, g_date_time_get_timezone(lateness->due));
        g_string_append_printf(text, ", at %s", intern_take(time_text(local)));
    }
    if (lateness->days > 0) {
        g_string_append_printf(text, ", on day %d after it was due", lateness->days);
    }
    g_string_append(text, student->late ? ". " : "");
    if (lateness->is_extended || lateness->days > 0) {
        g_string_append_printf(text, "%s due %s. ",
                               lateness->is_extended ? "With your extension it was" : "It was",
                               intern_take(time_text(lateness->due)));
    }
    if (lateness->grace_used > 0) {
        g_string_append_printf(text, "That used %d grace day%s. ", lateness->grace_used,
                               lateness->grace_used == 1 ? "" : "s");
    }
    if (student_penalty(student) > 0) {
        g_string_append_printf(text, "It earned %s, and the late penalty takes off %s",
                               points_text(student_earned(roster, student)),
                               points_text(student_penalty(student)));
        if (lateness->percent > 0) {
            g_string_append_printf(text, " (%s%%)", points_text(lateness->percent));
        }
        g_string_append_printf(text, ", which leaves %s.",
                               points_text(student_total(roster, student)));
    } else if (isnan(student_total(roster, student)) && lateness->percent + lateness->points > 0) {
        g_string_append_printf(text, "The late penalty will take off %s%s.",
                               points_text(lateness->percent + lateness->points),
                               lateness->percent > 0 ? "%" : " points");
    }
    return intern_take(g_strchomp(g_string_free(text, FALSE)));
}
