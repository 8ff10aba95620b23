/* The steps of text_decode. Each result is UTF-8, to free with g_free. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* "UTF-16LE" and the like, by a BOM or by where the zero bytes fall; NULL for other text. */
const char *encoding_find_wide(const char *bytes, size_t size);

/* Bytes that cannot be converted become U+FFFD. NULL for an encoding that the system lacks. */
char *encoding_convert(const char *bytes, size_t size, const char *encoding, size_t *length);

/* Text that is not UTF-8, by the encoding that it declares or else the likeliest one. */
char *encoding_convert_legacy(const char *bytes, size_t size);

char *rtf_to_text(const char *name, const char *source, GError **error);

/* A .docx or .odt file. Any other zip file is an error that says what it is. */
char *office_zip_to_text(const char *name, const char *bytes, size_t size, GError **error);

/* Whether text is a web page or a word processor's XML, whose own text is what was typed. */
bool document_is_markup(const char *text);
char *document_to_text(const char *name, const char *markup, GError **error);
