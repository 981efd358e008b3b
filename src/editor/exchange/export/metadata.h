/* What a game needs to know of a level besides its triangles, as JSON. The keys are those of the
 * level file, but lengths are in metres. */
#pragma once

#include "model/file/json.h"
#include "model/level/level.h"

/* Its "zones" are in the order of the level's. */
json_object *sc_metadata_new(const ScLevel *level);
/* For the file beside an export; in glTF, objects are nodes. */
void sc_metadata_add_objects(json_object *metadata, const ScLevel *level);

/* Adds an object's class, flag and properties to `json`. */
void sc_metadata_describe_object(const ScObject *object, json_object *json);
