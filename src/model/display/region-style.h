/* How regions are shown: their colours, and their numbers over the level. */
#pragma once

#include "model/display/overlay.h"
#include "model/display/view.h"
#include "model/game/culling.h"

/* Regions whose numbers are close get colours that are not. */
ScColor sc_region_color(int region);
/* Black or white, to write on that colour. */
ScColor sc_region_text_color(int region);

typedef struct {
    ScRegionSet used;
    vec3s places[SC_REGION_COUNT];
} ScRegionLabels;

/* Each in the cell that is furthest inside its region, at height 0. `cells` are unpacked. */
ScRegionLabels sc_region_labels_place(const ScGrid *grid, const uint8_t *cells);
/* Lifts each to the top of the nearest thing of its region. */
void sc_region_labels_lift(ScRegionLabels *labels, const ScLevel *level);
void sc_region_labels_draw(const ScRegionLabels *labels, ScRegionSet shown, const ScView *view,
                           ScOverlay *overlay);
