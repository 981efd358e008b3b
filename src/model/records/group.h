/* Groups, which move their members as one, and layers, which sort nodes whatever their group. */
#pragma once

#include "model/records/tile.h"

typedef struct {
    ScPlaced placed;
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

static inline bool sc_is_prefab(const ScRecord *record)
{
    return sc_group_cast(record) != NULL && sc_group_cast(record)->prefab;
}
