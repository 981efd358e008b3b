/* What one plane cuts of a level. Finding that takes a pass over the whole index, and then serves
 * every ray in the plane. */
#pragma once

#include "editor/spatial/hit.h"
#include "editor/spatial/pick-index.h"
#include "model/game/culling.h"

typedef struct ScSlice ScSlice;

/* Through two rays that share their origin, their direction or both. Borrows the level, and lasts
 * until the index is next updated. */
ScSlice *sc_slice_new(ScPickIndex *index, const ScLevel *level, ScRay a, ScRay b, ScPickMode mode,
                      ScRegionSet culled);
void sc_slice_free(ScSlice *slice);
/* The nearest hit of a ray in the plane. Adds the triangles that it looked at to `work`. */
ScHit sc_slice_pick(const ScSlice *slice, ScRay ray, size_t *work);

/* The two tests by which a slice leaves things out. */
bool sc_is_pickable(const ScPlaced *placed, ScPickMode mode);
bool sc_is_culled(const ScLevel *level, const ScRecord *record, ScRegionSet culled);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSlice, sc_slice_free)
