/* Groups, which move their members as one, and layers, which sort nodes whatever their group. */
#pragma once

#include "model/records/tile.h"

/* What makes a group a path: see model/paths/path.h. Lengths are in the group's space. */
typedef struct {
    GBytes *points; /* vec3s; NULL for a group that is no path */
    bool smooth, closed, follows_terrain;
    char *surface;
    bool solid;
    /* Its ribbon. */
    float width;
    ScId material;
    float texture_size, fade, max_edge, lift;
    /* Its pieces. */
    ScId mesh;
    float spacing;
    bool casts_shadow;
} ScPath;

typedef struct {
    ScPlaced placed;
    ScPath path;
    ScId copy_of;         /* a linked copy shows that group's members */
    GPtrArray *instances; /* ScInstanceColors; only on the way to or from the file */
    bool prefab;          /* it stands nowhere, and the palette places linked copies of it */
    /* Not saved. Of a copy on the clipboard that had to be unlinked: its original then. */
    const ScRecord *former_original;
} ScGroup;

/* The light and paint of one tile or brush as a linked copy shows it. */
typedef struct {
    ScTile tile; /* only its properties that each instance has of its own */
    char *member;
} ScInstanceColors;

typedef struct {
    ScRecord record;
    bool hidden, locked; /* in the editor only */
    bool exported;
} ScLayer;

SC_DECLARE_RECORD(ScGroup, sc_group, SC_KIND_GROUP)
SC_DECLARE_RECORD(ScInstanceColors, sc_instance_colors, SC_KIND_INSTANCE_COLORS)
SC_DECLARE_RECORD(ScLayer, sc_layer, SC_KIND_LAYER)

/* For a row of the group's table. */
bool sc_property_is_of_path(const ScProperty *property);
/* Makes the unfinished `to` the same path as `from`, or no path if that is NULL. */
void sc_group_copy_path(const ScGroup *from, ScGroup *to);

static inline bool sc_is_prefab(const ScRecord *record)
{
    return sc_group_cast(record) != NULL && sc_group_cast(record)->prefab;
}
