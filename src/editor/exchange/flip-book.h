/* Flip-books from the numbered textures of Quake: "+0lamp", "+1lamp" and so on. */
#pragma once

#include "model/records/material.h"

/* The name of a frame of the animation that `name` belongs to; NULL if there can be none. */
char *sc_flip_book_frame_name(const char *name, guint frame);
/* An unfinished texture with the decoded `frames` (ScTexture) below each other. NULL if there is
 * only one, if their sizes differ, or if it would be too large. */
ScTexture *sc_flip_book_new(const GPtrArray *frames);
