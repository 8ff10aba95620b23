/* Limits are in the seconds of an ordinary machine. This one may be slower, and some sandboxes,
 * such as gVisor, count the time that a process waits for a busy processor as its own. So the
 * machine is measured with the same clock that a brain is timed by. */
#include "runner/process.h"

#include <string.h>
#include <sys/mman.h>
#include <time.h>

/* A multiplication and an addition take four cycles, and an ordinary machine runs at 2 GHz. */
#define ORDINARY_STEP_SECONDS 2e-9

/* Long enough for a clock that moves 10 ms at a time. */
#define SAMPLE_SECONDS 0.03

enum { STEPS = 1 << 18, BYTES = 1 << 19, TRUSTED_MICROSECONDS = 3 * G_USEC_PER_SEC };

static void *take_memory(size_t bytes)
{
    return mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

bool machine_has_memory(size_t bytes)
{
    void *memory = take_memory(bytes);
    return memory != MAP_FAILED && munmap(memory, bytes) == 0;
}

static void compute(void)
{
    guint64 value = 1;
    for (int i = 0; i < STEPS; i++) {
        value = value * 0x5851f42d4c957f2dU + 1;
        __asm__ volatile("" : "+r"(value)); /* so that no step is optimised away */
    }
}

static void touch_memory(void)
{
    void *memory = take_memory(BYTES);
    if (memory != MAP_FAILED) {
        explicit_bzero(memory, BYTES);
        munmap(memory, BYTES);
    }
}

static double thread_seconds(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds_for(void (*work)(void))
{
    double began = thread_seconds();
    double spent = 0;
    int rounds = 0;
    for (; spent < SAMPLE_SECONDS && rounds < 1000; rounds++) {
        work();
        spent = thread_seconds() - began;
    }
    return spent / rounds;
}

Pace machine_pace(void)
{
    static _Thread_local Pace pace;
    static _Thread_local gint64 trusted_until;
    if (g_get_monotonic_time() >= trusted_until) {
        double slowness = seconds_for(compute) / STEPS / ORDINARY_STEP_SECONDS;
        pace = (Pace){MAX(slowness, 1), seconds_for(touch_memory) / BYTES};
        trusted_until = g_get_monotonic_time() + TRUSTED_MICROSECONDS;
    }
    return pace;
}
