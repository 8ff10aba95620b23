/* What the page's C asks of JavaScript, but for drawing and the student's code. workers/engine.ts
 * is the other side. */
#pragma once

#include "grader/assignment/assignment.h"

#define IMPORT(name) __attribute__((import_module("page"), import_name(#name)))
#define EXPORT(name) __attribute__((export_name("page_" #name)))

IMPORT(seconds) double js_seconds(void);

/* A message is an object that is built piece by piece. Each piece goes into the innermost object
 * or list that is open, or else into the message itself. In a list, the key is NULL. */
IMPORT(open_object) void js_open_object(const char *key);
IMPORT(open_list) void js_open_list(const char *key);
IMPORT(close) void js_close(void);
IMPORT(number) void js_number(const char *key, double value);
IMPORT(flag) void js_flag(const char *key, bool value);

/* NULL text is left out. */
IMPORT(text) void js_text(const char *key, const char *text);

/* Closes all that is open, and sends the message to the page as one of the protocol's events. With
 * a NULL name, it is the result of the function that JavaScript called. */
IMPORT(send) void js_send(const char *event);

static inline void js_take_text(const char *key, char *text)
{
    js_text(key, text);
    g_free(text);
}

static inline void js_texts(const char *key, const char *const *texts, size_t count)
{
    js_open_list(key);
    for (size_t i = 0; i < count; i++) {
        js_text(NULL, texts[i]);
    }
    js_close();
}

/* Reads the assignment from the files that JavaScript has added under "assignment/", and puts it in
 * use (site.c). */
const Assignment *site_use_assignment(void);

/* Ends the engine with this message. It is for faults of ours, never for the student's. */
IMPORT(give_up) G_NORETURN void js_give_up(const char *message);
