/* What a brain prints. Once the reply has no more room, printing returns before it formats. */
#undef _FORTIFY_SOURCE /* which would rename the functions that are defined here */

#include "runner/child/child.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Counted in calls of printf that are dropped. Reaching it takes about 10 ms. */
enum { FLOOD = 2 * 1000 * 1000, COST_OF_A_WRITE = 200 };

static FILE *captured;
static FILE *deaf; /* is stdout and stderr while there is no room */
static int (*real_vfprintf)(FILE *, const char *, va_list);
static size_t dropped;

static void drop(size_t cost)
{
    dropped += cost;
    if (dropped > FLOOD && the_server.request->ends_floods) {
        end_with(ENDED_FLOOD, 0, NULL);
    }
}

void printing_add(const char *bytes, size_t size)
{
    HostReply *reply = the_server.reply;
    size_t room = the_server.request->print_room;
    size_t used = reply->printed_size;
    if (used < room) {
        memcpy(reply->printed + used, bytes, MIN(size, room - used));
    }
    reply->printed_size = used + size;
    if (used + size > room) {
        stdout = stderr = deaf;
        drop(COST_OF_A_WRITE);
    }
}

static ssize_t write_captured(void *cookie, const char *bytes, size_t size)
{
    (void)cookie;
    printing_add(bytes, size);
    return (ssize_t)size;
}

void printing_begin(void)
{
    if (captured == NULL) {
        captured = fopencookie(NULL, "w", (cookie_io_functions_t){.write = write_captured});
        deaf = fopencookie(NULL, "r", (cookie_io_functions_t){0});
        /* With no buffer, what was printed just before a crash is kept. */
        if (captured == NULL || deaf == NULL || setvbuf(captured, NULL, _IONBF, 0) != 0) {
            give_up("standard output");
        }
    }
    stdout = stderr = captured;
}

/* The code may have kept stdout in a variable of its own. */
static bool is_dropped(const FILE *stream)
{
    if (deaf == NULL || (stream != deaf && (stream != captured || stdout != deaf))) {
        return false;
    }
    drop(1);
    return true;
}

/* These are found before the C library's. What is dropped counts as one byte written, so that a
 * loop which pads a line still ends. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved */

/* <stdio.h> has inline bodies for these two, after which clang will not export ours. */
EXPORTED int print_list(const char *format, va_list arguments) __asm__("vprintf");
EXPORTED int print_byte(int byte) __asm__("putchar");

EXPORTED int vfprintf(FILE *stream, const char *format, va_list arguments)
{
    if (real_vfprintf == NULL) {
        real_vfprintf = dlsym(RTLD_NEXT, "vfprintf");
    }
    return is_dropped(stream) ? 1 : real_vfprintf(stream, format, arguments);
}

int print_list(const char *format, va_list arguments)
{
    return vfprintf(stdout, format, arguments);
}

EXPORTED int fprintf(FILE *stream, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int written = vfprintf(stream, format, arguments);
    va_end(arguments);
    return written;
}

EXPORTED int printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int written = vfprintf(stdout, format, arguments);
    va_end(arguments);
    return written;
}

EXPORTED size_t fwrite(const void *items, size_t size, size_t count, FILE *stream)
{
    return is_dropped(stream) ? count : fwrite_unlocked(items, size, count, stream);
}

EXPORTED int fputs(const char *text, FILE *stream)
{
    return is_dropped(stream) ? 1 : fputs_unlocked(text, stream);
}

EXPORTED int fputc(int byte, FILE *stream)
{
    return is_dropped(stream) ? (unsigned char)byte : fputc_unlocked(byte, stream);
}

EXPORTED int putc(int byte, FILE *stream)
{
    return fputc(byte, stream);
}

int print_byte(int byte)
{
    return fputc(byte, stdout);
}

EXPORTED int puts(const char *text)
{
    return fputs(text, stdout) < 0 ? EOF : fputc('\n', stdout);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
