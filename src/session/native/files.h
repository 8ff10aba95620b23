/* A session whose worlds and brains are files. */
#pragma once

#include "session/native/playlist.h"

#define EMPTY_WORLD                                                                                \
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"                                                 \
    "<world xmlns=\"http://perceptualscience.rutgers.edu/flocking\" width=\"500\" "                \
    "height=\"500\">\n"                                                                            \
    "</world>\n"

/* Takes the playlist, and opens its first world, or an empty one. `launch` must outlive it. */
Session *session_new(const Launch *launch, GPtrArray *playlist, SessionListener listener);
void session_free(Session *session);

/* NULL goes back to the default. */
void session_set_brain(Session *session, const char *name);

/* It drops unsaved edits: ask first. Text that cannot be read sets `world_problem`. */
void session_open_text(Session *session, const char *text);

/* Opens another item of the playlist, and keeps the unsaved edits for when this one comes back. */
void session_turn_to(Session *session, guint index);

/* On an error the present world stays. */
bool session_open_path(Session *session, const char *path, GError **error);

/* Fit to show. Free with g_free. */
char *session_title(const Session *session);

bool session_is_dirty(const Session *session);

/* Whether Save may write where the world came from: not over one of ours, a hand-in, or
 * a word processor's file. */
bool session_owns_file(const Session *session);
bool session_is_shipped(const Session *session);

bool session_save(Session *session, const char *path, GError **error);

void session_resolve_conflict(Session *session, bool take_file);
