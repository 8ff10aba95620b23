/* The header that goes before a brain which floods its output. With no call left in it, a loop that
 * only prints is optimised away, unless it is endless. */
#pragma once

#define MUTING_NAME ".muting.h"

static const char muting_text[] =
    "#include <stdio.h>\n"
    "static inline int flockwork_mute(int none, ...) { return 1; }\n"
    "extern inline __attribute__((gnu_inline, always_inline))\n"
    "ssize_t write(int to, const void *bytes, size_t size)\n"
    "{ return to == 1 || to == 2 ? (ssize_t)size : -1; }\n"
    "#define FLOCKWORK_MUTE(to, otherwise, ...) ({ FILE *flockwork_to = (to); \\\n"
    "    flockwork_to == stdout || flockwork_to == stderr \\\n"
    "        ? flockwork_mute(0, __VA_ARGS__) : otherwise; })\n"
    "#define FLOCKWORK_FIRST(f, to, ...) FLOCKWORK_MUTE(to, f(flockwork_to, __VA_ARGS__), "
    "__VA_ARGS__)\n"
    "#define FLOCKWORK_LAST(f, to, ...) FLOCKWORK_MUTE(to, f(__VA_ARGS__, flockwork_to), "
    "__VA_ARGS__)\n"
    "#define printf(...) flockwork_mute(0, __VA_ARGS__)\n"
    "#define vprintf(...) flockwork_mute(0, __VA_ARGS__)\n"
    "#define dprintf(...) flockwork_mute(0, __VA_ARGS__)\n"
    "#define puts(text) flockwork_mute(0, text)\n"
    "#define putchar(byte) flockwork_mute(0, byte)\n"
    "#define fprintf(...) FLOCKWORK_FIRST(fprintf, __VA_ARGS__)\n"
    "#define vfprintf(...) FLOCKWORK_FIRST(vfprintf, __VA_ARGS__)\n"
    "#define fputs(text, to) FLOCKWORK_LAST(fputs, to, text)\n"
    "#define fputc(byte, to) FLOCKWORK_LAST(fputc, to, byte)\n"
    "#define putc(byte, to) FLOCKWORK_LAST(putc, to, byte)\n"
    "#define fwrite(items, size, count, to) FLOCKWORK_LAST(fwrite, to, items, size, count)\n"
    "#define fflush(to) FLOCKWORK_MUTE(to, fflush(flockwork_to), 0)\n";
