/* A look is a level that holds only bake settings and perhaps a start zone. Presets give one, and
 * the user's own are kept as level files in a folder. */
#pragma once

#include "editor/bake/presets.h"
#include "editor/edit.h"

/* `zone` may be NULL. */
ScLevel *sc_look_new(const ScBakeSettings *settings, const ScZone *zone);
/* The preset applied to `settings`. Fails as sc_preset_apply() does. */
ScLevel *sc_look_of_preset(ScPreset preset, const ScLevel *level, const ScBakeSettings *settings,
                           GError **error);

/* Changes unfinished settings, but for how they bake: quality, rays, bounces and flicker. */
void sc_look_apply(const ScLevel *look, ScBakeSettings *settings);
bool sc_look_is_in_effect(const ScLevel *look, const ScBakeSettings *settings);
/* Gives the start zone the look's fog and ambient light, if both have such a zone. */
void sc_edit_take_air(ScEdit *edit, const ScLevel *look);

/* The names of those in the folder, sorted. */
GStrv sc_looks_list(const char *folder);
ScLevel *sc_looks_open(const char *folder, const char *name, GError **error);
/* Replaces any of that name. */
bool sc_looks_save(const char *folder, const char *name, const ScLevel *look, GError **error);
bool sc_looks_remove(const char *folder, const char *name, GError **error);
