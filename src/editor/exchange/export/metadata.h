/* What a game needs to know of a level besides its triangles, as JSON. The keys are those of the
 * level file, but lengths are in metres. */
#pragma once

#include "model/file/json.h"
#include "model/game/links.h"

/* Its "zones" are in the order of the level's. */
json_object *sc_metadata_new(const ScLevel *level);
/* For the file beside an export; in glTF, objects are nodes. */
void sc_metadata_add_objects(json_object *metadata, const ScLevel *level);

/* Adds an object's class, flag, properties and links to `json`. */
void sc_metadata_describe_object(const ScLevel *level, const ScLinkIndex *links,
                                 const ScObject *object, json_object *json);
