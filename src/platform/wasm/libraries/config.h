/* What the libraries' own build scripts would have found out about wasm32 and wasi-libc. */
#pragma once

/* GLib */
#define GETTEXT_PACKAGE "glib20"
#define GLIB_LOCALE_DIR ""
#define GLIB_CHARSETALIAS_DIR ""
#define ALIGNOF_GUINT32 4
#define ALIGNOF_GUINT64 8
#define ALIGNOF_UNSIGNED_LONG 4
#define SIZEOF_CHAR 1
#define SIZEOF_WCHAR_T 4
#define USE_SYSTEM_PRINTF 1
#define HAVE_LANGINFO_CODESET 1
#define HAVE_POSIX_MEMALIGN 1
#define HAVE_STPCPY 1
#define HAVE_VASPRINTF 1

/* PCRE2 */
#include "config.h.generic"
#define PCRE2_CODE_UNIT_WIDTH 8
#define SUPPORT_UNICODE 1
#define HAVE_MEMMOVE 1

/* libxml2 and libxslt */
#define HAVE_CTYPE_H 1
#define HAVE_ERRNO_H 1
#define HAVE_FLOAT_H 1
#define HAVE_LIMITS_H 1
#define HAVE_MATH_H 1
#define HAVE_STDINT_H 1
#define HAVE_STDLIB_H 1
#define HAVE_STRING_H 1
#define VA_COPY va_copy

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* There is no disk on which to look for aliases or external entities, or to write a document. */
#define fopen(path, mode) NULL
#define mkdir(path, mode) (-1)
