/* A function defined here is found before the C library's, by the student's code too. */
#include "runner/child/child.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved */

EXPORTED void __assert_fail(const char *condition, const char *file, unsigned line,
                            const char *function)
{
    (void)file, (void)line, (void)function;
    end_with(errno == ENOMEM ? ENDED_MEMORY : ENDED_ASSERT, 0, condition);
}

/* ---- Random numbers: a stream for each flocker and step, whatever seed is asked for ---------- */

/* A student may have a random() of their own that calls rand(), so rand() must not call it. */
EXPORTED long random(void)
{
    return rand(); /* NOLINT(cert-msc30-c, cert-msc50-cpp): it is the one below */
}

EXPORTED int rand(void)
{
    return (int)(flockwork_random_bits(&the_server.rand_state) >> 33);
}

EXPORTED long lrand48(void)
{
    return (long)(flockwork_random_bits(&the_server.rand_state) >> 33);
}

EXPORTED double drand48(void)
{
    return (double)(flockwork_random_bits(&the_server.rand_state) >> 11) * 0x1p-53;
}

EXPORTED uint32_t arc4random(void)
{
    return (uint32_t)flockwork_random_bits(&the_server.rand_state);
}

EXPORTED uint32_t arc4random_uniform(uint32_t bound)
{
    return (uint32_t)(drand48() * bound);
}

/* ---- Clocks, which stand still -------------------------------------------------------------- */

EXPORTED time_t time(time_t *result)
{
    if (result != NULL) {
        *result = 0;
    }
    return 0;
}

EXPORTED clock_t clock(void)
{
    return 0;
}

EXPORTED int clock_gettime(clockid_t which, struct timespec *result)
{
    (void)which;
    *result = (struct timespec){0};
    return 0;
}

EXPORTED int timespec_get(struct timespec *result, int base)
{
    *result = (struct timespec){0};
    return base;
}

EXPORTED int gettimeofday(struct timeval *restrict result, void *restrict zone)
{
    (void)zone;
    *result = (struct timeval){0};
    return 0;
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
