#include "runner/child/child.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <linux/futex.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <ucontext.h>
#include <unistd.h>
#include <unwind.h>

/* ---- Registers ------------------------------------------------------------------------------ */

#if defined(__x86_64__)
static const int argument_registers[] = {REG_RDI, REG_RSI, REG_RDX, REG_R10};
#define ARGUMENT(context, n) ((uintptr_t)(context)->uc_mcontext.gregs[argument_registers[n]])
#define STACK_POINTER(context) ((uintptr_t)(context)->uc_mcontext.gregs[REG_RSP])
#define SET_RESULT(context, value) ((context)->uc_mcontext.gregs[REG_RAX] = (value))
#elif defined(__aarch64__)
#define ARGUMENT(context, n) ((uintptr_t)(context)->uc_mcontext.regs[n])
#define STACK_POINTER(context) ((uintptr_t)(context)->uc_mcontext.sp)
#define SET_RESULT(context, value) ((context)->uc_mcontext.regs[0] = (unsigned long long)(value))
#else /* no filter is loaded, so only STACK_POINTER is ever reached */
#define ARGUMENT(context, n) ((uintptr_t)(context)*0)
#define STACK_POINTER(context) ((void)(context), stack_top)
#define SET_RESULT(context, value) ((void)(context), (void)(value))
#endif

/* ---- Endings -------------------------------------------------------------------------------- */

static uintptr_t stack_top;
static pid_t parent;

typedef struct {
    uintptr_t start, end;
    int frames_left;
} StackWalk;

static int find_module(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    StackWalk *walk = data;
    if (strcmp(object->dlpi_name, MODULE_PATH) != 0) {
        return 0;
    }
    walk->start = object->dlpi_addr;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        walk->end = MAX(walk->end, walk->start + segment->p_vaddr + segment->p_memsz);
    }
    return 1;
}

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *data)
{
    StackWalk *walk = data;
    Ending *ending = &the_server.reply->ending;
    int exact = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &exact);
    if (ending->frame_count >= MAX_FRAMES || walk->frames_left-- == 0) {
        return _URC_END_OF_STACK;
    }
    if (address > walk->start && address < walk->end) {
        /* A return address can belong to the line after the call. */
        ending->frames[ending->frame_count++] = (uint32_t)(address - walk->start - !exact);
    }
    return _URC_NO_REASON;
}

void end_with(Ended how, int signal, const char *detail)
{
    /* Walking a smashed stack can crash again. What was recorded first stands. */
    static volatile sig_atomic_t ending_already;
    if (!ending_already) {
        ending_already = true;
        Ending *ending = &the_server.reply->ending;
        *ending = (Ending){.how = how, .signal = signal};
        g_strlcpy(ending->detail, detail != NULL ? detail : "", sizeof ending->detail);
        StackWalk walk = {.frames_left = 200};
        dl_iterate_phdr(find_module, &walk);
        _Unwind_Backtrace(note_frame, &walk);
    }
    _exit(1);
}

static Ended kind_of_crash(int signal, uintptr_t address, const ucontext_t *context)
{
    uintptr_t fence = (uintptr_t)the_server.fence;
    uintptr_t depth = stack_top - STACK_POINTER(context);
    if (signal == SIGSEGV && depth > STACK_LIMIT - (STACK_LIMIT >> 4) && depth < 1ULL << 36) {
        return ENDED_STACK;
    }
    if (errno == ENOMEM) {
        return ENDED_MEMORY;
    }
    if (signal == SIGSEGV && fence != 0 && address - fence < FENCE_SIZE) {
        return percepts_overrun(address - fence);
    }
    return signal == SIGSEGV && address < 4096 ? ENDED_NULL_POINTER : ENDED_SIGNAL;
}

static void on_crash(int signal, siginfo_t *info, void *context)
{
    /* A signal that somebody else sent, or the machine's own limit on time, is no crash. */
    bool was_sent = info->si_code <= 0;
    if (signal == SIGXCPU ? !was_sent || info->si_pid != parent
                          : was_sent && info->si_pid != getpid()) {
        return;
    }
    /* An address that no process could have is reported as 0. */
    uintptr_t address = info->si_code == SI_KERNEL ? UINTPTR_MAX : (uintptr_t)info->si_addr;
    end_with(kind_of_crash(signal, address, context), signal, NULL);
}

static void on_exit_call(void)
{
    end_with(errno == ENOMEM ? ENDED_MEMORY : ENDED_EXIT, 0, NULL);
}

/* In place of UBSan's own, which can lose errno before it reports. Of the faults that it stands
 * for, only a NULL pointer is checked. */
EXPORTED void __ubsan_handle_type_mismatch_v1_abort(void *place, void *pointer)
{
    (void)place, (void)pointer;
    end_with(errno == ENOMEM ? ENDED_MEMORY : ENDED_NULL_POINTER, 0, NULL);
}

/* The sanitizers call these two before they print a report, for which they would need files. */

EXPORTED void __asan_on_error(void)
{
    const char *(*describe)(void) = dlsym(RTLD_DEFAULT, "__asan_get_report_description");
    end_with(ENDED_ADDRESS, 0, describe != NULL ? describe() : NULL);
}

EXPORTED void __ubsan_on_report(void)
{
    void (*describe)(const char **, const char **, const char **, unsigned *, unsigned *, char **) =
        dlsym(RTLD_DEFAULT, "__ubsan_get_current_report_data");
    const char *kind = "";
    const char *message = NULL;
    const char *file = NULL;
    unsigned line = 0;
    unsigned column = 0;
    char *address = NULL;
    if (describe != NULL) {
        describe(&kind, &message, &file, &line, &column, &address);
    }
    end_with(ENDED_UNDEFINED, 0, message);
}

/* ---- Calls that the filter stopped ---------------------------------------------------------- */

static long refuse(Refusal refusal)
{
    the_server.reply->refused |= 1U << refusal;
    return -EPERM;
}

/* The loader opens the module by name. It is handed the descriptor that we already hold, so the
 * kernel need never allow an open, and the guards can go up before any constructor runs. */
static long open_module(const char *path)
{
    static bool opened;
    if (!opened && strcmp(path, MODULE_PATH) == 0) {
        opened = true;
        return FD_MODULE;
    }
    return refuse(REFUSED_FILE);
}

static long write_out(uintptr_t descriptor, const struct iovec *pieces, size_t count)
{
    if (descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO) {
        return -EBADF;
    }
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        printing_add(pieces[i].iov_base, pieces[i].iov_len);
        total += pieces[i].iov_len;
    }
    return (long)total;
}

/* No time passes. Counting what was asked for gives the same verdict on a busy machine. */
static long skip_sleep(const struct timespec *time)
{
    refuse(REFUSED_SLEEP);
    the_server.slept += (double)time->tv_sec + (double)time->tv_nsec / 1e9;
    if (the_server.slept >= 1) {
        end_with(ENDED_SLEEP, 0, NULL);
    }
    return 0;
}

static long answer_other_call(int call)
{
    switch (call) {
#ifdef SYS_open /* the older calls, which newer processors lack */
    case SYS_open:
    case SYS_creat:
    case SYS_unlink:
    case SYS_rename:
    case SYS_mkdir:
#endif
    case SYS_unlinkat:
    case SYS_renameat2:
    case SYS_mkdirat:
    case SYS_truncate:
        return refuse(REFUSED_FILE);
#ifdef SYS_open
    case SYS_fork:
    case SYS_vfork:
#endif
    case SYS_clone:
    case SYS_clone3:
    case SYS_execve:
    case SYS_execveat:
        return refuse(REFUSED_PROCESS);
    case SYS_kill:
    case SYS_tkill:
    case SYS_tgkill:
    case SYS_rt_sigqueueinfo:
        return refuse(REFUSED_SIGNAL);
    case SYS_socket:
    case SYS_socketpair:
        return refuse(REFUSED_NETWORK);
#ifdef SYS_open
    case SYS_pause:
    case SYS_poll:
    case SYS_select:
#endif
    case SYS_ppoll:
    case SYS_pselect6:
    case SYS_rt_sigsuspend:
    case SYS_rt_sigtimedwait:
        end_with(ENDED_WAIT, 0, NULL);
    default:
        return -EPERM;
    }
}

static long answer_call(int call, const ucontext_t *context)
{
    uintptr_t first = ARGUMENT(context, 0);
    void *second = (void *)ARGUMENT(context, 1);
    uintptr_t third = ARGUMENT(context, 2);
    switch (call) {
    case SYS_openat:
        return open_module(second);
    case SYS_newfstatat: /* how some C libraries do fstat; allowing it would allow any path */
        return (int)first == FD_MODULE ? syscall(SYS_fstat, FD_MODULE, third) : -EPERM;
    case SYS_write:
        return write_out(first, &(struct iovec){second, third}, 1);
    case SYS_writev:
        return write_out(first, second, third);
    case SYS_read:
    case SYS_readv:
        if (first == STDIN_FILENO) {
            end_with(ENDED_INPUT, 0, NULL);
        }
        return -EBADF;
    case SYS_sigaltstack: /* AddressSanitizer asks before any report of UBSan's, and needs an answer
                           */
        if (first != 0 || second == NULL) {
            return -EPERM;
        }
        *(stack_t *)second = (stack_t){.ss_flags = SS_DISABLE};
        return 0;
    case SYS_nanosleep:
        return skip_sleep((const struct timespec *)first);
    case SYS_clock_nanosleep:
        return skip_sleep((const struct timespec *)third);
    case SYS_futex:
        if (((int)(uintptr_t)second & FUTEX_CMD_MASK) != FUTEX_WAKE) {
            end_with(ENDED_WAIT, 0, NULL);
        }
        return 0;
    default:
        return answer_other_call(call);
    }
}

/* This only explains and pretends. What keeps the code in is the filter. */
static void on_stopped_call(int signal, siginfo_t *info, void *data)
{
    (void)signal;
    ucontext_t *context = data;
    int saved = errno;
    if (info->si_code > 0) { /* it is the filter's, and was not sent from outside */
        SET_RESULT(context, answer_call(info->si_syscall, context));
    }
    errno = saved;
}

void traps_install(void)
{
    /* SIGXCPU is flockwork asking where an endless loop is. */
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGXCPU};
    static char spare_stack[1 << 17];
    parent = getppid();
    stack_top = (uintptr_t)__builtin_frame_address(0);
    stack_t stack = {.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
    struct sigaction action = {.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
    sigset_t none;
    sigemptyset(&none);
    bool done = sigprocmask(SIG_SETMASK, &none, NULL) == 0 && sigaltstack(&stack, NULL) == 0;
    action.sa_sigaction = on_crash;
    for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++) {
        done = done && sigaction(crashes[i], &action, NULL) == 0;
    }
    action.sa_sigaction = on_stopped_call;
    if (!done || sigaction(SIGSYS, &action, NULL) != 0 || atexit(on_exit_call) != 0) {
        give_up("signal handlers");
    }
}
