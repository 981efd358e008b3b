/* The level settings that reach beyond one field. */
#pragma once

#include "editor/document/edit.h"

/* What a smaller grid would leave outside, of what is inside now. */
typedef struct {
    guint placed; /* tiles, brushes and objects; they stay in the level */
    guint lights, zones;
    guint region_cells; /* cells outside region 0; they are lost */
} ScGridLoss;

ScGridLoss sc_grid_loss(const ScLevel *level, int width, int height);
/* Grows or shrinks east and south, and keeps the regions. */
void sc_edit_resize_grid(ScEdit *edit, int width, int height);
/* Grows the grid on any side to take in `bounds`, and keeps the regions where they are. */
void sc_edit_grow_grid(ScEdit *edit, ScBounds bounds);

/* The top of the highest death-plane brush, or else of sea brushes, or else of no-floor tiles.
 * False when the level has none of them. */
bool sc_death_plane_height(const ScLevel *level, float *height);
/* Moves all of those together, or adds a plane under the whole grid if there are none. */
bool sc_edit_set_death_plane(ScEdit *edit, float height, GError **error);

/* The set bits of the level's flags that its profile has no name for. */
uint32_t sc_unknown_flags(const ScLevel *level);

/* Replaces the profile with that in a JSON file. Messages start with `path`. */
bool sc_edit_load_profile(ScEdit *edit, const char *path, GError **error);

/* A copy of the level at `path` to start a new one from, which records `path`'s name as its base.
 */
ScLevel *sc_level_new_from_base(const char *path, GError **error);
/* A level file's chapter, or NULL, without reading all of a large file. */
char *sc_level_peek_chapter(const char *path);
