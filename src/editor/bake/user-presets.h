/* A preset level holds only bake settings and perhaps a start zone. Presets give one, and
 * the user's own are kept as level files in a folder. */
#pragma once

#include "editor/bake/presets.h"
#include "editor/document/edit.h"

/* `zone` may be NULL. */
ScLevel *sc_preset_level_new(const ScBakeSettings *settings, const ScZone *zone);
/* The preset applied to `settings`. Fails as sc_preset_apply() does. */
ScLevel *sc_preset_to_level(ScPreset preset, const ScLevel *level, const ScBakeSettings *settings,
                            GError **error);

/* Changes unfinished settings, but for how they bake: quality, rays, bounces and flicker. */
void sc_preset_level_apply(const ScLevel *preset_level, ScBakeSettings *settings);
bool sc_preset_level_is_in_effect(const ScLevel *preset_level, const ScBakeSettings *settings);
/* Gives the start zone the preset's fog and ambient light, if both have such a zone. */
void sc_edit_apply_atmosphere(ScEdit *edit, const ScLevel *preset_level);

/* The names of those in the folder, sorted. */
GStrv sc_user_presets_list(const char *folder);
ScLevel *sc_user_presets_open(const char *folder, const char *name, GError **error);
/* Replaces any of that name. */
bool sc_user_presets_save(const char *folder, const char *name, const ScLevel *preset_level,
                          GError **error);
bool sc_user_presets_remove(const char *folder, const char *name, GError **error);
