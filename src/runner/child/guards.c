#include "runner/child/child.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

void give_up(const char *what)
{
    dprintf(STDERR_FILENO, "flockwork-host: %s: %s\n", what, strerror(errno));
    _exit(125);
}

G_GNUC_UNUSED static bool switched_off(const char *guard)
{
    const char *list = getenv("FLOCKWORK_WITHOUT");
    return list != NULL && strcasestr(list, guard) != NULL;
}

bool limit_resource(int resource, rlim_t most)
{
    struct rlimit limit;
    if (getrlimit((unsigned)resource, &limit) != 0) {
        return false;
    }
    limit.rlim_max = MIN(limit.rlim_max, most);
    limit.rlim_cur = limit.rlim_max;
    return setrlimit((unsigned)resource, &limit) == 0;
}

/* Graders often run as root, whose powers change what even the allowed calls can do. */
void drop_capabilities(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};
    syscall(SYS_capset, &header, none);
}

/* ---- Landlock ------------------------------------------------------------------------------- */

#if HAVE_LANDLOCK
#include <linux/landlock.h>

static long landlock_version(void)
{
    return syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

bool landlock_is_available(void)
{
    return !switched_off("landlock") && landlock_version() >= 1;
}

static void landlock_allow(int ruleset, const char *path, uint64_t access)
{
    struct landlock_path_beneath_attr rule = {access, open(path, O_PATH | O_CLOEXEC)};
    struct stat about;
    if (rule.parent_fd < 0 || fstat(rule.parent_fd, &about) != 0) {
        return; /* not every system has every folder */
    }
    if (!S_ISDIR(about.st_mode)) {
        rule.allowed_access &= ~(uint64_t)LANDLOCK_ACCESS_FS_READ_DIR;
    }
    if (syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
        give_up(path);
    }
    close(rule.parent_fd);
}

void landlock_confine(char *const *readable, const char *writable)
{
    if (!landlock_is_available()) {
        return;
    }
    /* Older headers lack the names of the later rights: 14 is linking, and 15 truncating. */
    long version = landlock_version();
    uint64_t everything = ((uint64_t)1 << (version >= 3 ? 15 : version == 2 ? 14 : 13)) - 1;
    struct landlock_ruleset_attr handled = {.handled_access_fs = everything};
    int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0) {
        give_up("Landlock");
    }
    for (; readable != NULL && *readable != NULL; readable++) {
        landlock_allow(ruleset, *readable,
                       LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                           LANDLOCK_ACCESS_FS_READ_DIR);
    }
    if (writable != NULL) {
        landlock_allow(ruleset, writable, everything & ~(uint64_t)LANDLOCK_ACCESS_FS_EXECUTE);
    }
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
        syscall(SYS_landlock_restrict_self, ruleset, 0) != 0) {
        give_up("Landlock");
    }
    close(ruleset);
}

#else

bool landlock_is_available(void)
{
    return false;
}

void landlock_confine(char *const *readable, const char *writable)
{
    (void)readable, (void)writable;
}

#endif

/* ---- seccomp -------------------------------------------------------------------------------- */

/* traps.c knows the registers of these two processors. */
#if HAVE_SECCOMP && (defined(__x86_64__) || defined(__aarch64__))
#include <linux/seccomp.h>
#include <seccomp.h>

bool seccomp_is_available(void)
{
    /* A kernel that has filters gets as far as finding that this one is missing. */
    return !switched_off("seccomp") && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, NULL, 0, 0) != 0 && errno == EFAULT;
}

static void check(int result)
{
    if (result < 0) {
        errno = -result;
        give_up("seccomp");
    }
}

static scmp_filter_ctx filter_new(uint32_t otherwise)
{
    scmp_filter_ctx filter = seccomp_init(otherwise);
    check(filter != NULL ? 0 : -ENOMEM);
    return filter;
}

static void filter_load(scmp_filter_ctx filter)
{
    check(seccomp_load(filter));
    seccomp_release(filter);
}

void seccomp_confine_tool(void)
{
    /* With no new group or session, one signal to the group ends everything that it started. */
    static const int refused[] = {
        SCMP_SYS(socket),           SCMP_SYS(io_uring_setup),    SCMP_SYS(ptrace),
        SCMP_SYS(process_vm_readv), SCMP_SYS(process_vm_writev), SCMP_SYS(kill),
        SCMP_SYS(setsid),           SCMP_SYS(setpgid),           SCMP_SYS(mount),
        SCMP_SYS(unshare),          SCMP_SYS(open_by_handle_at),
    };
    if (!seccomp_is_available()) {
        return;
    }
    scmp_filter_ctx filter = filter_new(SCMP_ACT_ALLOW);
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
        check(seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), refused[i], 0));
    }
    filter_load(filter);
}

static void allow_on(scmp_filter_ctx filter, int call, scmp_datum_t descriptor)
{
    check(seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 1, SCMP_A0(SCMP_CMP_EQ, descriptor, 0)));
}

void seccomp_confine_brain(void)
{
    static const int allowed[] = {
        SCMP_SYS(brk),         SCMP_SYS(munmap), SCMP_SYS(mremap),     SCMP_SYS(mprotect),
        SCMP_SYS(getpid),      SCMP_SYS(gettid), SCMP_SYS(fstat),      SCMP_SYS(rt_sigreturn),
        SCMP_SYS(sched_yield), SCMP_SYS(exit),   SCMP_SYS(exit_group), SCMP_SYS(restart_syscall),
        SCMP_SYS(sysinfo), /* qsort asks how much memory there is */
    };
    if (!seccomp_is_available()) {
        return;
    }
    scmp_filter_ctx filter = filter_new(SCMP_ACT_TRAP);
    for (size_t i = 0; i < G_N_ELEMENTS(allowed); i++) {
        check(seccomp_rule_add(filter, SCMP_ACT_ALLOW, allowed[i], 0));
    }
    allow_on(filter, SCMP_SYS(read), FD_CONTROL);
    allow_on(filter, SCMP_SYS(write), FD_CONTROL);
    allow_on(filter, SCMP_SYS(read), FD_MODULE);
    allow_on(filter, SCMP_SYS(pread64), FD_MODULE);
    allow_on(filter, SCMP_SYS(close), FD_MODULE);
    /* Shared memory outlives its mapping, and so would slip past RLIMIT_AS. */
    check(seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(mmap), 1,
                           SCMP_A3(SCMP_CMP_MASKED_EQ, MAP_TYPE | MAP_HUGETLB, MAP_PRIVATE)));
    check(seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(tgkill), 2,
                           SCMP_A0(SCMP_CMP_EQ, (scmp_datum_t)getpid(), 0),
                           SCMP_A2(SCMP_CMP_EQ, SIGABRT, 0)));
    /* The C library blocks signals round a fork, and a blocked SIGSYS would be fatal. */
    check(seccomp_rule_add(filter, SCMP_ACT_ERRNO(0), SCMP_SYS(rt_sigprocmask), 0));
    filter_load(filter);
}

#else

bool seccomp_is_available(void)
{
    return false;
}

void seccomp_confine_tool(void)
{
}

void seccomp_confine_brain(void)
{
}

#endif
