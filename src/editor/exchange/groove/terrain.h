/* The textures, materials, meshes and tiles of a level WAD as records. */
#pragma once

#include "editor/exchange/groove/file.h"
#include "model/level/level.h"

/* The file has texture coordinates by triangle, so one of its vertices may be several here. */
typedef struct {
    uint16_t vertex; /* in the file's mesh */
    bool unlit;      /* its triangles ignore vertex colours */
} ScGrooveOrigin;

/* Textures get their pixels, and no PNG. Returns a GArray for each of the file's meshes, with an
 * ScGrooveOrigin for each vertex of its record; NULL for one that no tile places. */
GPtrArray *sc_groove_put_terrain(ScLevel *level, const ScGrooveFile *file, GError **error);

/* A record's id is one more than its index in the file. This also gives it a name, such as
 * "Tile 1", and the `part` by which it and its copies are known in an export. */
void sc_groove_identify(ScRecord *record, const char *noun, guint index);
/* The id of the record that this one is, or is a copy of; SC_NO_ID if it has no such past. */
ScId sc_groove_identity(const ScRecord *record);

vec3s sc_groove_position(ScGroovePoint point);
/* From steps of a turn about X, Y and Z, to degrees from -180 to 180. */
vec3s sc_groove_rotation(ScGroovePoint turns);
