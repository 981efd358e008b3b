/* The kinds of record, and the ids by which records name each other. */
#pragma once

#include "model/base/size-limits.h"

#include <stdbool.h>
#include <stdint.h>

/* Unique among the records of one kind. */
typedef uint32_t ScId;

/* No record; also the id of a kind of which a level has exactly one. */
#define SC_NO_ID 0U

/* What has a place in the level: each kind, and its ScRecordType. Groups come first, and
 * terrains next. */
#define SC_NODE_TYPES(X)                                                                           \
    X(SC_KIND_GROUP, sc_group_type)                                                                \
    X(SC_KIND_TERRAIN, sc_terrain_type)                                                            \
    X(SC_KIND_TILE, sc_tile_type)                                                                  \
    X(SC_KIND_BRUSH, sc_brush_type)                                                                \
    X(SC_KIND_OBJECT, sc_object_type)                                                              \
    X(SC_KIND_LIGHT, sc_light_type)                                                                \
    X(SC_KIND_LIGHT_AREA, sc_light_area_type)                                                      \
    X(SC_KIND_ZONE, sc_zone_type)
#define SC_KIND_OF_NODE_TYPE(kind, type) kind,

/* In file order, which is also an order in which references only point backwards, but for those
 * from one group to another. */
typedef enum {
    /* One of each in a level. */
    SC_KIND_SETTINGS,
    SC_KIND_GRID,
    SC_KIND_BAKE,
    SC_KIND_PROFILE,
    SC_KIND_PALETTE,
    SC_KIND_EFFECTS,
    SC_KIND_REGIONS,
    /* Any number in a level. */
    SC_KIND_IMPORT,
    SC_KIND_TEXTURE,
    SC_KIND_MATERIAL,
    SC_KIND_MESH,
    SC_KIND_LAYER,
    SC_KIND_SCENARIO,
    SC_KIND_TERRAIN_CHUNK, /* derived, and in no file */
    SC_NODE_TYPES(SC_KIND_OF_NODE_TYPE)
    /* Only in a list inside another record. */
    SC_KIND_MESH_PART,
    SC_KIND_LEVEL_FLAG,
    SC_KIND_SURFACE,
    SC_KIND_OBJECT_CLASS,
    SC_KIND_CLASS_PROPERTY,
    SC_KIND_TRAIL,
    SC_KIND_ACTOR_PART,
    SC_KIND_INSTANCE_COLORS,
    SC_KIND_SCENARIO_LIGHT,
    SC_KIND_ZONE_COLOR,
    SC_KIND_BRUSH_FACE,
    SC_KIND_TERRAIN_MATERIAL,
    SC_KIND_COUNT,

    SC_FIRST_LISTED_KIND = SC_KIND_IMPORT,
    SC_LEVEL_KIND_COUNT = SC_KIND_MESH_PART,
} ScKind;

/* A set of kinds. */
typedef uint64_t ScKinds;

#define SC_KIND_BIT(kind) ((ScKinds)1 << (kind))
#define SC_ALL_KINDS (SC_KIND_BIT(SC_LEVEL_KIND_COUNT) - 1)
/* Other records refer to these, so losing or changing one can break any of them. */
#define SC_SHARED_KINDS                                                                            \
    (SC_KIND_BIT(SC_KIND_IMPORT) | SC_KIND_BIT(SC_KIND_TEXTURE) | SC_KIND_BIT(SC_KIND_MATERIAL) |  \
     SC_KIND_BIT(SC_KIND_MESH) | SC_KIND_BIT(SC_KIND_LAYER))
/* What has a place in the level, and can be in a group and on a layer. */
#define SC_NODE_KINDS (SC_ALL_KINDS & ~(SC_KIND_BIT(SC_KIND_GROUP) - 1))

/* Names one record of a level. */
typedef struct {
    ScKind kind;
    ScId id;
} ScKey;

/* Whether a level holds any number of this kind, each with an id. */
static inline bool sc_kind_is_listed(ScKind kind)
{
    return kind >= SC_FIRST_LISTED_KIND && kind < SC_LEVEL_KIND_COUNT;
}

static inline bool sc_key_equal(ScKey a, ScKey b)
{
    return a.kind == b.kind && a.id == b.id;
}

/* One number a key, in level order, for sorting and hashing. */
static inline uint64_t sc_key_rank(ScKey key)
{
    return (uint64_t)key.kind << 32U | key.id;
}

/* Orders two ScKey, for qsort(), bsearch() and g_array_sort(). */
static inline int sc_key_compare(const void *a, const void *b)
{
    const uint64_t first = sc_key_rank(*(const ScKey *)a);
    const uint64_t second = sc_key_rank(*(const ScKey *)b);
    return (first > second) - (first < second);
}
