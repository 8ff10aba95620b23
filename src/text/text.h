/* Text as people really save it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Plain text as UTF-8, with \n line ends and no BOM. It is read by its BOM; else as UTF-8 if it is
 * that; else in the code page that it declares; else as Windows-1252. Lines keep their numbers.
 * `name` is for messages. Free with g_free. */
char *text_decode(const char *name, const char *bytes, size_t size, GError **error);

/* The encoding, as g_convert names it, in which text_decode reads text that declares none. */
const char *text_encoding(const char *bytes, size_t size);

/* text_decode that also gives the words of a word processor's document or a web page. It is not
 * in the portable part. */
char *text_unpack(const char *name, const char *bytes, size_t size, GError **error);

/* The text of a file, unpacked where that is possible. More than `limit` bytes is an error. */
char *text_read(const char *path, size_t limit, GError **error);

/* The same for a file that the user saved from a spreadsheet or an editor. One that is not Unicode
 * is read in the encoding that text_give_encoding was given. If none was, `*notice` is set to a
 * sentence for the user that says what was assumed. Free that with g_free. */
char *text_read_typed(const char *path, size_t limit, char **notice, GError **error);

/* Call it before any thread starts. The name must last. */
bool text_give_encoding(const char *encoding, GError **error);

/* Untrusted bytes made safe to show: valid UTF-8, no control characters but newline and tab, and
 * cut short, with a note, after `limit` bytes. Free with g_free. */
char *text_clean(const char *bytes, size_t size, size_t limit);

/* The candidate that `word` is probably a misspelling of, or NULL. The list ends with NULL. */
const char *text_nearest(const char *word, const char *const *candidates);

/* For sorting an array of strings by their bytes. */
int text_compare(const void *a, const void *b);

/* Without the spaces at its ends, no-break and zero-width ones too. Free with g_free. */
char *text_trim(const char *text);

/* A finite number as people type it: padded, with a decimal comma, with grouped thousands, or with
 * a word processor's minus. "1,234" could be either, and is an error. A message begins with the
 * quoted text, as in `"abc" is not a number`, so put the file, line and field before it. */
bool text_number(const char *text, double *value, GError **error);

/* The decimal marks that a file uses, as a set. */
typedef enum { MARKS_NONE, MARKS_POINT, MARKS_COMMA, MARKS_BOTH } DecimalMarks;

/* What one value proves: "1,5" and "0.125" do; "12", "1,234", "1.234" and words do not. */
DecimalMarks text_marks(const char *text);

/* `marks` is text_marks of all the file's values, or-ed together. Where they are only commas,
 * "1,234" is a little over one, and it is "1.234" that is an error. */
bool text_number_among(const char *text, DecimalMarks marks, double *value, GError **error);

/* true, yes, on, 1 and their opposites, in any letter case and as spreadsheets translate them. */
bool text_switch(const char *text, bool *value, GError **error);

/* A quotation mark of any language, or what people type for one. */
bool text_is_quote(gunichar letter);

/* A hyphen, a minus or a dash. */
bool text_is_dash(gunichar letter);

/* Unicode's own line ends: U+0085, U+2028 and U+2029. */
bool text_is_separator(gunichar letter);

/* Any kind of space, and what takes up no room at all. */
bool text_is_blank(gunichar letter);

/* C source without a word processor's curly quotes, dashes and no-break spaces. Comments, and
 * literals in straight quotes, are kept, so code that compiles keeps its meaning. Lines keep their
 * numbers, but for a separator in the code itself. Free with g_free. */
char *text_straighten_code(const char *text);

/* The same with a space for each comment, so lines lose their numbers. */
char *text_bare_code(const char *text);

/* Whether a regular expression finds anything in it, in any letter case. */
static inline bool text_matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_CASELESS, 0);
}
