/* How a character differs from its model's file, as the level's effects keep it: the bones that
 * were chosen, the parts that were changed, and those that were attached. */
#pragma once

#include "model/effects/character.h"

/* Puts the character back as `plain` is, which is an sc_character_snapshot() of it, and makes the
 * changes of the level's effects. `pieces` leads from the path of an attached file to the ScLevel
 * that holds its mesh. Adds the name of each bone and part that is not to be found to `missing`. */
void sc_overrides_apply(ScCharacter *character, const ScCharacter *plain, const ScLevel *level,
                        GHashTable *pieces, GPtrArray *missing);
/* The other way, into unfinished effects. */
void sc_overrides_store(const ScCharacter *character, const ScCharacter *plain, ScEffects *effects);

/* Makes unfinished effects name this model, or the knight for NULL, with no changes. */
void sc_overrides_reset(ScEffects *effects, const char *model);
/* Whether both name the same model, with the same changes. */
bool sc_overrides_equal(const ScEffects *a, const ScEffects *b);
