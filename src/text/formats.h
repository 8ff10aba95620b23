/* The steps of text_decode and text_unpack. Each result is UTF-8, to free with g_free. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define FALLBACK "WINDOWS-1252"

/* The form of Unicode that the first bytes show, or NULL. */
const char *encoding_marked(const char *bytes, size_t size);

/* A code page that is unknown, or that the bytes are not in, gives way to Windows-1252. NULL for
 * damaged UTF-16 or UTF-32. */
char *encoding_convert(const char *bytes, size_t size, const char *encoding, size_t *length);

/* text_decode, which takes `bytes` so that huge UTF-8 is not copied. A zero follows them. */
char *text_decode_taking(const char *name, char *bytes, size_t size, GError **error);

/* The same for text_unpack. Where files are in memory (src/platform/wasm), it only decodes. */
char *text_unpack_taking(const char *name, char *bytes, size_t size, GError **error);

char *rtf_to_text(const char *name, const char *source, GError **error);
