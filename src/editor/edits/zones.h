/* The commands that make zones. Each is one undo step, and a new zone is left selected. */
#pragma once

#include "editor/document/document.h"

/* The steps in which tools and keys turn a zone's facing, in degrees. */
#define SC_FACING_STEP 22.5F

/* An unfinished teleport with the start zone's fog, colours, sky and music, whose trigger and
 * target are both at `place`. */
ScZone *sc_zone_new_at(const ScLevel *level, vec3s place);
/* The one zone that is selected; NULL if anything else is too. */
const ScZone *sc_selected_zone(const ScDocument *document);

/* How many times the triggers (ScZoneEnd) must move by `step`, after `offset`, until none has the x
 * and z of a zone in the level. `step` must be a cell long or more, to the east or south. */
int sc_steps_to_free_cells(const ScLevel *level, const GArray *ends, vec3s offset, vec3s step);

bool sc_add_environment_zone(ScDocument *document, vec3s place, GError **error);
/* The copy is never a start zone, and its trigger is in the next free cell to the east. */
bool sc_duplicate_zone(ScDocument *document, const ScZone *zone, GError **error);
/* Any other start zone becomes a teleport. */
bool sc_make_start_zone(ScDocument *document, const ScZone *zone, GError **error);
