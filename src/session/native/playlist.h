/* The worlds that a command line names, with folders opened out. */
#pragma once

#include "session/session.h"

/* The name of the one playlist that is shipped. */
#define READY_LECTURE "lecture"

/* A PlaylistItem for one file, on its own. */
PlaylistItem *item_new(const char *path);

GPtrArray *playlist_new(void);

/* Adds a file, a shipped world, or a folder's worlds in the order of its playlist.txt, or else of
 * their names. In a folder, NAME.xml goes with NAME.c (or else flocker.c) and NAME.txt, and a
 * subfolder's story.xml with its flocker.c and title.txt. */
bool playlist_add(GPtrArray *playlist, const char *name, GError **error);
