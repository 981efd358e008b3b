/* What a game needs to know of a level besides its triangles, as JSON. The keys are those of the
 * level file, but lengths are in metres. */
#pragma once

#include "model/file/json.h"
#include "model/level.h"

/* Its "zones" are in the order of the level's. */
json_object *sc_facts_new(const ScLevel *level);
/* For the file beside an export; in glTF, objects are nodes. */
void sc_facts_add_objects(json_object *facts, const ScLevel *level);

/* Adds an object's class, flag and properties to `json`. */
void sc_facts_describe_object(const ScObject *object, json_object *json);
