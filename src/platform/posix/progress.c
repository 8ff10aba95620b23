#include "base/progress.h"

#include "base/error.h"

#include <signal.h>
#include <unistd.h>

enum { QUIET_AT_FIRST_US = 500000, REDRAW_US = 100000 };

static gint64 next_redraw;
static bool showing;
static volatile sig_atomic_t interrupted;

void progress_show(const char *what, size_t done, size_t total)
{
    gint64 now = g_get_monotonic_time();
    if (next_redraw == 0) {
        next_redraw = now + QUIET_AT_FIRST_US;
    }
    if (now < next_redraw) {
        return;
    }
    next_redraw = now + REDRAW_US;
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "\r%s %zu of %zu (%zu%%)\033[K", what, done, total,
                total > 0 ? 100 * done / total : 0);
        showing = true;
    }
}

void progress_clear(void)
{
    if (showing) {
        fputs("\r\033[K", stderr);
    }
    showing = false;
    next_redraw = 0;
}

static void on_interrupt(int number)
{
    interrupted = number;
}

void interrupt_catch(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = on_interrupt,
                               .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction before;
        /* nohup asks for SIGHUP to be ignored. */
        if (numbers[i] != SIGHUP ||
            (sigaction(SIGHUP, NULL, &before) == 0 && before.sa_handler != SIG_IGN)) {
            sigaction(numbers[i], &action, NULL);
        }
    }
}

bool interrupt_check(GError **error)
{
    return !interrupted || fail(error, "interrupted");
}

void interrupt_resume(void)
{
    if (interrupted) {
        raise(interrupted);
    }
}
