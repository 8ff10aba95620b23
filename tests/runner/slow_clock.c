/* Preloaded by test_failures.py. Processor time then passes faster, as on a slower machine. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

static long long stretched(long long whole, long long parts, long long parts_in_whole)
{
    const char *slowness = getenv("SLOWNESS");
    return (whole * parts_in_whole + parts) * (slowness != NULL ? strtol(slowness, NULL, 10) : 1);
}

int clock_gettime(clockid_t clock_id, struct timespec *tp)
{
    int (*real)(clockid_t, struct timespec *) = dlsym(RTLD_NEXT, "clock_gettime");
    int result = real(clock_id, tp);
    if (result == 0 && (clock_id < 0 || clock_id == CLOCK_THREAD_CPUTIME_ID)) {
        long long all = stretched(tp->tv_sec, tp->tv_nsec, 1000000000);
        *tp = (struct timespec){all / 1000000000, all % 1000000000};
    }
    return result;
}

pid_t wait4(pid_t pid, int *stat_loc, int options, struct rusage *usage)
{
    pid_t (*real)(pid_t, int *, int, struct rusage *) = dlsym(RTLD_NEXT, "wait4");
    pid_t result = real(pid, stat_loc, options, usage);
    if (result > 0 && usage != NULL) {
        long long all = stretched(usage->ru_utime.tv_sec, usage->ru_utime.tv_usec, 1000000);
        usage->ru_utime = (struct timeval){all / 1000000, all % 1000000};
    }
    return result;
}
