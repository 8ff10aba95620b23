/* Preloaded by test_failures.py. Processor time then passes faster, as on a slower machine. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

static long long stretched(long long whole, long long parts, long long parts_in_whole)
{
    return (whole * parts_in_whole + parts) * strtol(getenv("SLOWNESS"), NULL, 10);
}

int clock_gettime(clockid_t clock, struct timespec *time)
{
    int (*real)(clockid_t, struct timespec *) = dlsym(RTLD_NEXT, "clock_gettime");
    int result = real(clock, time);
    if (result == 0 && (clock < 0 || clock == CLOCK_THREAD_CPUTIME_ID)) {
        long long all = stretched(time->tv_sec, time->tv_nsec, 1000000000);
        *time = (struct timespec){all / 1000000000, all % 1000000000};
    }
    return result;
}

pid_t wait4(pid_t pid, int *status, int options, struct rusage *usage)
{
    pid_t (*real)(pid_t, int *, int, struct rusage *) = dlsym(RTLD_NEXT, "wait4");
    pid_t result = real(pid, status, options, usage);
    if (result > 0 && usage != NULL) {
        long long all = stretched(usage->ru_utime.tv_sec, usage->ru_utime.tv_usec, 1000000);
        usage->ru_utime = (struct timeval){all / 1000000, all % 1000000};
    }
    return result;
}
