/* The keys that ericw-tools' light compiler reads. It takes each with or without an underscore
 * before it, and some under several names. */
#pragma once

#include "editor/exchange/map/conversion.h"

/* `names` are separated by blanks. Returns the last key that the entity has of them, or "". */
const char *sc_light_key(const ScMapEntity *entity, const char *names);

/* Each notes a value that is there and is not what it should be. */
double sc_light_number(const ScConversion *conversion, const ScMapEntity *entity, const char *names,
                       double fallback);
/* In shares of white, whether it is written from 0 to 1 or to 255. White if there is none. */
vec3s sc_light_key_color(const ScConversion *conversion, const ScMapEntity *entity,
                         const char *names);
/* The unit direction of a yaw, a pitch and a roll, of which the last two may be missing. */
bool sc_light_key_direction(const ScConversion *conversion, const ScMapEntity *entity,
                            const char *names, ScPoint *direction);
ScPoint sc_light_direction(double yaw, double pitch);

/* A light entity's level and colour, which Half-Life writes in one key. */
double sc_light_key_level(const ScConversion *conversion, const ScMapEntity *entity, vec3s *color);
/* The key `_minlight` with its colour, where 1 shows a texture as it is. */
vec3s sc_light_key_minimum(const ScConversion *conversion, const ScMapEntity *entity);

/* Notes the keys of any entity that change its light in a compile and not here. */
void sc_light_keys_note_ignored(const ScConversion *conversion, const ScMapEntity *entity);
