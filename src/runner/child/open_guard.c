/* Preloaded into the compiler, the assembler and the linker, to refuse them every file but the
 * submission and the system's own. Source text can make them open a file (#include, #line, .incbin)
 * but cannot make them skip the C library to do it, so this holds where there is no Landlock. */
#undef _FILE_OFFSET_BITS /* which would rename the functions below */
#undef _FORTIFY_SOURCE

#include "runner/child/open_guard.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool is_within(const char *path, const char *folder, size_t length)
{
    return length > 0 && strncmp(path, folder, length) == 0 &&
           (path[length] == '/' || path[length] == '\0');
}

static bool is_listed(const char *path)
{
    for (const char *line = getenv(READABLE_VARIABLE); line != NULL && *line != '\0';) {
        size_t length = strcspn(line, "\n");
        if (is_within(path, line, length)) {
            /* An install keeps the compiled references in lib/flockwork. */
            return strstr(path + length, "/flockwork/") == NULL;
        }
        line += length + (line[length] == '\n');
    }
    return false;
}

static bool permits(const char *path)
{
    char real[PATH_MAX];
    char here[PATH_MAX];
    if (realpath(path, real) == NULL) {
        /* A file to be made, or a search that goes on. But a link in /proc to a pipe or a deleted
         * file has no real path either, and can be opened. */
        if (access(path, F_OK) != 0) {
            return true;
        }
    } else if (is_listed(real) ||
               (getcwd(here, sizeof here) != NULL && is_within(real, here, strlen(here)))) {
        return true;
    }
    errno = EACCES;
    return false;
}

static int guarded_open(int folder, const char *path, int flags, va_list *rest)
{
    bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = creates && rest != NULL ? va_arg(*rest, mode_t) : 0;
    if (folder != AT_FDCWD && path[0] != '/') {
        errno = EACCES;
        return -1;
    }
    return permits(path) ? (int)syscall(SYS_openat, folder, path, flags | O_LARGEFILE, mode) : -1;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved */

int open(const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    int descriptor = guarded_open(AT_FDCWD, path, flags, &rest);
    va_end(rest);
    return descriptor;
}

int openat(int folder, const char *path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    int descriptor = guarded_open(folder, path, flags, &rest);
    va_end(rest);
    return descriptor;
}

/* What open becomes in a program built with _FORTIFY_SOURCE. */
int __open_2(const char *path, int flags)
{
    return guarded_open(AT_FDCWD, path, flags, NULL);
}

FILE *fopen(const char *path, const char *mode)
{
    FILE *(*real_fopen)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen64");
    return permits(path) ? real_fopen(path, mode) : NULL;
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));
int openat64(int folder, const char *path, int flags, ...) __attribute__((alias("openat")));
int __open64_2(const char *path, int flags) __attribute__((alias("__open_2")));
FILE *fopen64(const char *path, const char *mode) __attribute__((alias("fopen")));

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
