/* Finds the tiles, brushes, objects and floors at a place, without looking at the whole level. */
#pragma once

#include "model/game/zones.h"
#include "model/geometry/facet.h"

/* Holds no references: the level must not change while it is in use. */
typedef struct ScPlacedIndex ScPlacedIndex;

typedef bool ScPlacedFilter(const ScLevel *level, const ScRecord *record);

typedef struct {
    const ScPlaced *placed;
    ScBounds bounds; /* for an object, just its position */
} ScPlacedBox;

/* A triangle that faces up. */
typedef struct {
    ScPlacedBox tile;
    ScFacet facet;
} ScFloor;

/* Whether it is a door, or a tile or brush that is an exit floor. */
bool sc_is_exit(const ScLevel *level, const ScRecord *record);

/* Of the records of `kinds` that are `wanted`, or of all of them for NULL. */
ScPlacedIndex *sc_placed_index_new(const ScLevel *level, ScKinds kinds, ScPlacedFilter *wanted);
void sc_placed_index_free(ScPlacedIndex *index);

/* The ScPlacedBox that reach into `bounds`, in level order. */
GArray *sc_placed_index_find(ScPlacedIndex *index, ScBounds bounds);
/* The ScFloor whose boxes reach into `bounds`. */
GArray *sc_placed_index_floors(ScPlacedIndex *index, ScBounds bounds);
/* From where the zone would fire, if these were doors and exit floors: an ScPlacedBox for each
 * object, and for each floor triangle the part of its box that is in reach. */
GArray *sc_placed_index_firing(ScPlacedIndex *index, const ScFiring *firing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPlacedIndex, sc_placed_index_free)
