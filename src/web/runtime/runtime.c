/* What is linked with the student's code in the page, along with runner/child/stand_ins.c. It
 * stands in for the host process: it lays out the memory, and says how the code ended. */
#include "runner/child/child.h"
#include "web/runtime/call.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(#name)))
#define TO_PAGE(name) __attribute__((export_name(#name)))

/* workers/guards.ts adds no checks to a function of such a name, and calls some of them itself. */
#define GUARD(name) __attribute__((noinline, used)) flockwork_guard_##name

enum { PAGE = 1 << 16, FUEL = 1 << 16, LOW_END = 1 << 20 };

/* Where the checks keep their numbers: `Low` in workers/guards.ts. */
typedef struct {
    uintptr_t fuel, depth, readable, first_writable, writable, stack_bottom, stack_size, is_muted;
} Low;
#define LOW ((volatile Low *)32)

/* Neither returns once the time is up, or the code has ended. */
FROM_PAGE(look_at_clock) void look_at_clock(void);
FROM_PAGE(stop) G_NORETURN void stop(void);

/* NOLINTBEGIN(bugprone-reserved-identifier, performance-no-int-to-ptr): the linker's and libc's */
extern char __stack_low, __stack_high, __heap_base, __heap_end;
void __wasm_call_ctors(void);

Server the_server;
static CodeCall call;
static struct FlockworkNames names;
static Ending ending;
static Taps taps;
static TapLog tap_log;
static CodePlaces places = {&call, &names, NULL, &ending, &taps, &tap_log};
static uintptr_t heap_end, heap_limit;

void end_with(Ended how, int signal, const char *detail)
{
    ending = (Ending){.how = how, .signal = signal};
    strncpy(ending.detail, detail != NULL ? detail : "", sizeof ending.detail - 1);
    stop();
}

/* ---- What the checks call ------------------------------------------------------------------- */

void GUARD(bad_address)(uintptr_t address)
{
    end_with(errno == ENOMEM     ? ENDED_MEMORY
             : address < LOW_END ? ENDED_NULL_POINTER
                                 : percepts_overrun(address - (uintptr_t)places.fence),
             SIGSEGV, NULL);
}

void GUARD(bad_stack)(void)
{
    ending = (Ending){.how = ENDED_STACK, .signal = SIGSEGV};
    stop();
}

void GUARD(refuel)(void)
{
    LOW->fuel = FUEL;
    look_at_clock();
}

__attribute__((always_inline)) static inline void check_span(const void *start, size_t size,
                                                             uintptr_t first)
{
    uintptr_t at = (uintptr_t)start;
    uintptr_t end = LOW_END + LOW->readable;
    if (size > 0 && (at < first || at >= end)) {
        flockwork_guard_bad_address(at);
    } else if (size > 0 && size > end - at) {
        flockwork_guard_bad_address(end);
    }
}

void GUARD(copy)(void *to, const void *from, size_t size)
{
    check_span(from, size, LOW_END);
    check_span(to, size, LOW->first_writable);
    __builtin_memmove(to, from, size);
}

void GUARD(fill)(void *to, int byte, size_t size)
{
    check_span(to, size, LOW->first_writable);
    __builtin_memset(to, byte, size);
}

bool GUARD(is_muted)(const FILE *stream)
{
    return LOW->is_muted && (stream == stdout || stream == stderr);
}

/* ---- What the page calls -------------------------------------------------------------------- */

/* The heap comes after the stack, and the percepts are last of all. NULL if there is no room. */
TO_PAGE(lay_out) const CodePlaces *GUARD(lay_out)(uintptr_t first_writable)
{
    heap_end = (uintptr_t)&__heap_end;
    heap_limit = LOW_END + STACK_LIMIT + (CODE_MEMORY_MB << 20);
    uintptr_t end = (heap_limit + (CODE_MOST_PERCEPTS + 1) * sizeof(Percept)) / PAGE * PAGE + PAGE;
    if (heap_end > heap_limit ||
        __builtin_wasm_memory_grow(0, (end - heap_end) / PAGE + 1) == SIZE_MAX) {
        return NULL;
    }
    places.fence = (Percept *)end;
    *LOW = (Low){.fuel = FUEL,
                 .readable = end - LOW_END,
                 .first_writable = first_writable,
                 .writable = end - first_writable,
                 .stack_bottom = (uintptr_t)&__stack_low + PAGE, /* room to say how it ended */
                 .stack_size = (uintptr_t)(&__stack_high - &__stack_low) - PAGE + 1};
    return &places;
}

TO_PAGE(decide) void flockwork_decide(void)
{
    static bool has_begun;
    if (!has_begun) {
        has_begun = true;
        /* With no buffer, what was printed just before a crash is kept. */
        (void)setvbuf(stdout, NULL, _IONBF, 0);
        __wasm_call_ctors();
    }
    call.self.notes = &call.notes;
    call.notes.names = &names;
    unsigned long long rand_start = the_server.rand_state = ~call.notes.random_state;
    if (call.notes.taps != NULL) {
        tap_log.ticks = tap_log.count = 0;
        taps_begin(call.notes.taps = &taps, &tap_log);
    }
    errno = 0;
    Percept *percepts = places.fence - call.count;
    percepts_mark_start(percepts);
    call.decision = deliberate(&call.self, percepts, call.count);
    /* The engine sees only the notes, and learns from them that something was drawn. */
    call.notes.random_state += the_server.rand_state != rand_start;
}

/* ---- In place of the C library's ------------------------------------------------------------ */

void *__wrap_sbrk(intptr_t more)
{
    if (more < 0 || (uintptr_t)more > heap_limit - heap_end) {
        errno = ENOMEM;
        return (void *)-1;
    }
    heap_end += (uintptr_t)more;
    return (void *)(heap_end - (uintptr_t)more);
}

void __wrap_abort(void)
{
    end_with(errno == ENOMEM ? ENDED_MEMORY : ENDED_SIGNAL, SIGABRT, NULL);
}

void __wrap_exit(int status)
{
    end_with(errno == ENOMEM ? ENDED_MEMORY : ENDED_EXIT, status, NULL);
}

uintptr_t __stack_chk_guard = 0x5eed0a00;

void __stack_chk_fail(void)
{
    end_with(ENDED_ADDRESS, SIGABRT, "stack-buffer-overflow");
}

/* glibc notices these two, and this library does not. The word before a block says if it is used.
 */
void __real_free(void *block);
void __wrap_free(void *block)
{
    enum { IN_USE = 2 };
    uintptr_t at = (uintptr_t)block;
    if (block != NULL && (at <= (uintptr_t)&__heap_base || at >= heap_end || at % 16 != 0)) {
        end_with(ENDED_ADDRESS, SIGABRT, "bad-free");
    }
    if (block != NULL && (((size_t *)block)[-1] & IN_USE) == 0) {
        end_with(ENDED_ADDRESS, SIGABRT, "double-free");
    }
    __real_free(block);
    if (block != NULL) {
        ((size_t *)block)[-1] &= ~(size_t)IN_USE; /* it stays set where two blocks were joined */
    }
}

/* Once there is no room for more, printing returns before it formats. */
int __real_vfprintf(FILE *stream, const char *format, va_list arguments);
int __wrap_vfprintf(FILE *stream, const char *format, va_list arguments)
{
    return flockwork_guard_is_muted(stream) ? 1 : __real_vfprintf(stream, format, arguments);
}

size_t __real_fwrite(const void *items, size_t size, size_t count, FILE *stream);
size_t __wrap_fwrite(const void *items, size_t size, size_t count, FILE *stream)
{
    return flockwork_guard_is_muted(stream) ? count : __real_fwrite(items, size, count, stream);
}
/* NOLINTEND(bugprone-reserved-identifier, performance-no-int-to-ptr) */

/* The grader refuses it, and the code runs on. */
__attribute__((weak)) int system(G_GNUC_UNUSED const char *command)
{
    errno = EPERM;
    return -1;
}
