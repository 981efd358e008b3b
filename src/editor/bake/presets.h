/* Ready-made bake settings. A preset sets the look, and leaves the number of rays alone. */
#pragma once

#include "model/level/level.h"

typedef enum {
    SC_PRESET_DAY,
    SC_PRESET_DUSK,
    SC_PRESET_NIGHT,
    SC_PRESET_CAVE,
    SC_PRESET_FLAT,
    SC_PRESET_LEVEL_SUN, /* aims the sun as the level's directional light does */
    SC_PRESET_COUNT,
} ScPreset;

/* On the command line. */
const char *sc_preset_word(ScPreset preset);
/* Translated. */
const char *sc_preset_label(ScPreset preset);
/* By word or English label, in any case. The message lists the presets. */
bool sc_preset_find(const char *name, ScPreset *preset, GError **error);

/* Changes unfinished settings. Fails for the level's sun when there is no directional light. */
bool sc_preset_apply(ScPreset preset, const ScLevel *level, ScBakeSettings *settings,
                     GError **error);
/* Sets the fog and ambient light of an unfinished zone. False for the level's sun, which has none.
 */
bool sc_preset_apply_atmosphere(ScPreset preset, ScZone *zone);
