/* The small film of a student's world, for the gallery and for marking. */
#pragma once

#include "grader/course/store/store.h"

/* Writes it into `folder`, and sets `picture` and `is_own`. It runs with the reference where `code`
 * is NULL or fails. Where no film can be made, it is a picture of the start. */
bool film_draw(const World *world, const char *code, const char *folder, unsigned number,
               KeptFilm *made, GError **error);
