/* Ray and box queries on the level as the editor shows it: hidden things are not there. */
#pragma once

#include "editor/spatial/hit.h"
#include "model/display/view.h"
#include "model/game/culling.h"
#include "model/game/fog.h"
#include "model/level/level.h"

/* Each thread keeps an index of the level that it last picked in, and a pick first updates what
 * differs. After a large change, this does that work ahead of the pick. */
void sc_pick_prepare(const ScLevel *level);
/* Frees this thread's index, with its references to the records of a level that is closed. */
void sc_pick_release(void);

/* Whether it is a tile, brush or object that is neither hidden nor locked. NULL is not. */
bool sc_is_selectable(const ScRecord *record);

/* The nearest hit. Back faces that are not drawn and the holes of cut-outs let the ray through. */
ScHit sc_pick(const ScLevel *level, ScRay ray, ScPickMode mode);
/* The same, less what is above `ceiling`, as sc_view_ceiling() gives it. */
ScHit sc_pick_below(const ScLevel *level, ScRay ray, ScPickMode mode, float ceiling);
/* Whether all of the record is above the view's height cut. */
bool sc_is_cut_away(const ScLevel *level, const ScRecord *record, const ScView *view);

/* For the rest, what is above the view's height cut is not there, nor what a preview leaves out
 * because it is in a `culled` region. */

/* As sc_pick(), but what is drawn in the fog comes before what lies undrawn in front of that. A
 * wall that the height cut goes through is selectable by the line along its top. */
ScHit sc_pick_in_view(const ScLevel *level, const ScView *view, vec2s pixel, ScPickMode mode,
                      const ScFog *fog, ScRegionSet culled);
/* The hits (ScHit) of a stroke of the pointer, in order: every few pixels after `from`, or less
 * often over large meshes, and at `to`. It takes little longer than one pick. */
GArray *sc_pick_along(const ScLevel *level, const ScView *view, vec2s from, vec2s to,
                      ScPickMode mode, ScRegionSet culled);

/* The keys (ScKey) of what is selectable and has its centre between two pixels of the view. */
GArray *sc_pick_in_rectangle(const ScLevel *level, const ScView *view, vec2s from, vec2s to,
                             ScRegionSet culled);
