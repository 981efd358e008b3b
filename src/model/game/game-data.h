/* What a game needs of an object or a trigger: its class, its properties with their defaults filled
 * in, where its links lead, and its shape. */
#pragma once

#include "model/csg/solid.h"
#include "model/game/links.h"

typedef struct {
    const char *key;
    /* SC_CLASS_COLOR for every notation of a colour. SC_CLASS_TEXT for a key that the class lacks,
     * and for a value that is not of its type; but SC_CLASS_NUMBER for an integer with a fraction.
     */
    ScClassValueType type;
    bool declared; /* by the class */
    char *text;    /* of every type; never NULL. A link's is the full target name */
    ScClassValue value;
    GPtrArray *targets; /* of a link: the nodes (ScRecord) that it leads to; NULL for none */
} ScGameValue;

typedef struct {
    const ScRecord *record; /* an object or a brush */
    const char *class_name; /* never NULL */
    const ScObjectClass *object_class;
    GArray *values; /* ScGameValue: the class's in their order, and then the node's others */
    /* Of a trigger: its convex pieces (ScConvex), with planes and corners in the level's space and
     * the kernel's units; see sc_point_to_cells(). NULL for any other object. */
    GPtrArray *shape;
    ScBounds bounds; /* in the level, in cells; of a trigger, round its shape */
} ScGameData;

/* For each placed trigger brush and then each object (ScGameData), in level order. A map's triggers
 * are objects with a shape. The list points into the level, which must outlast it. */
GPtrArray *sc_level_game_data(const ScLevel *level);

/* The same for one of them. */
ScGameData *sc_game_data_new(const ScLevel *level, const ScLinkIndex *index, const ScRecord *node);
void sc_game_data_free(ScGameData *data);

static inline const ScGameValue *sc_game_value_at(const ScGameData *data, guint index)
{
    return &g_array_index(data->values, ScGameValue, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScGameData, sc_game_data_free)
