/* The classes, properties and links of objects and triggers, and the shapes of triggers, as JSON.
 */
#pragma once

#include "model/file/json.h"
#include "model/game/game-data.h"

/* Adds "class" and "properties", and "values" and "links" if there are any. */
void sc_metadata_describe_game_data(const ScGameData *data, json_object *json);
/* Adds "targetname" for a node that has one and no properties. */
void sc_metadata_describe_target(const ScLevel *level, const ScRecord *node, json_object *json);
/* The list of all triggers, in metres. */
json_object *sc_metadata_triggers_new(const ScLevel *level);
