/* What tiles, brushes, chunks of terrain and objects share: a place in the level. */
#pragma once

#include "model/geometry/space.h"
#include "model/level/record.h"

typedef struct {
    ScRecord record;
    ScTransform transform;
    bool hidden; /* in the editor only */
    bool locked;
    mat4s matrix; /* derived: from mesh space to the level */
} ScPlaced;

#define SC_PLACED_KINDS                                                                            \
    (SC_KIND_BIT(SC_KIND_TERRAIN_CHUNK) | SC_KIND_BIT(SC_KIND_TILE) | SC_KIND_BIT(SC_KIND_BRUSH) | \
     SC_KIND_BIT(SC_KIND_OBJECT))

/* Rows that the tables of placed kinds share. */
/* clang-format off */
#define SC_POSITION_PROPERTIES                                                                     \
    {"position", N_("Position"), N_("East, up and south of the level's origin"), SC_VALUE_FLOAT,   \
     offsetof(ScPlaced, transform.position), .count = 3, .min = -SC_MAX_COORDINATE,                \
     .max = SC_MAX_COORDINATE, .unit = N_("cells"), .flags = SC_PROPERTY_PLACEMENT},               \
    {"rotation", N_("Rotation"), N_("Anticlockwise about X, Y and Z; Z turns first and Y last"),   \
     SC_VALUE_FLOAT, offsetof(ScPlaced, transform.rotation), .count = 3, .min = -360, .max = 360,  \
     .unit = N_("degrees"), .flags = SC_PROPERTY_PLACEMENT}
#define SC_SCALE_PROPERTY                                                                          \
    {"scale", N_("Scale"), N_("Along the mesh's own axes; a negative value mirrors"),              \
     SC_VALUE_FLOAT, offsetof(ScPlaced, transform.scale), "[1, 1, 1]", .count = 3,                 \
     .min = -SC_MAX_COORDINATE, .max = SC_MAX_COORDINATE, .flags = SC_PROPERTY_PLACEMENT}
#define SC_EDITING_PROPERTIES(Type)                                                                \
    {"hidden", N_("Hidden"), N_("Out of the way in the editor; still baked and exported"),         \
     SC_VALUE_BOOL, offsetof(Type, hidden),                                                        \
     .flags = SC_PROPERTY_INHERITED | SC_PROPERTY_NOT_BAKE_INPUT},                                 \
    {"locked", N_("Locked"), N_("Cannot be picked or moved in the viewport"), SC_VALUE_BOOL,       \
     offsetof(Type, locked), .flags = SC_PROPERTY_INHERITED | SC_PROPERTY_NOT_BAKE_INPUT}
/* clang-format on */

/* NULL for any other kind, groups and terrains too. */
const ScPlaced *sc_placed_cast(const ScRecord *record);

/* The part of finishing that placed kinds share. */
bool sc_placed_finish(ScRecord *record, GError **error);
/* As ScRecordType.transform. */
void sc_placed_transform(ScRecord *record, const mat4s *matrix);
