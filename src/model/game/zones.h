/* Where zones are, which of them fires, and what that does to the player. */
#pragma once

#include "model/level/level.h"

typedef enum {
    SC_ZONE_START,
    SC_ZONE_TELEPORT,
    SC_ZONE_ENVIRONMENT, /* does not move the player */
} ScZoneKind;

typedef struct {
    vec3s position;
    float facing; /* degrees clockwise from north */
} ScStance;

/* The part of its trigger's column in which the firing rule picks a zone. */
typedef struct {
    const ScZone *zone;
    int32_t min_y, max_y; /* of the player's cell; min_y > max_y if it never fires, as a volume */
    /* Fires instead of it: everywhere, or where the rule cannot tell them apart. May be NULL. */
    const ScZone *rival;
} ScFiring;

ScZoneKind sc_zone_kind(const ScZone *zone);
/* Translated. */
const char *sc_zone_kind_label(ScZoneKind kind);

/* The cell that holds `point`. */
void sc_cell_of(vec3s point, int32_t cell[3]);
/* The trigger cell, or a volume's box. */
ScBounds sc_zone_trigger_bounds(const ScZone *zone);
/* Makes the trigger the cell that holds `point`. */
void sc_zone_set_trigger(ScZone *zone, vec3s point);

/* Where the player enters the zone: at a teleport's target, in an environment zone's trigger cell
 * or box, or for the start zone at the first player start, and at its target if there is none. */
ScStance sc_zone_arrival(const ScLevel *level, const ScZone *zone);

/* The zone with this id; or else the start zone; or else one with every default. */
const ScZone *sc_level_zone_or_start(const ScLevel *level, ScId id);
/* The smallest volume that holds `point`, or else `outside`. */
const ScZone *sc_level_volume_at(const ScLevel *level, vec3s point, const ScZone *outside);
/* Of those that are no volumes, the zone whose arrival is nearest to `point`, and the start zone if
 * none is nearer. */
const ScZone *sc_level_zone_near(const ScLevel *level, vec3s point);

/* The zone that fires for a player who moves onto an exit floor, or uses a door, at `position`.
 * NULL for none. */
const ScZone *sc_level_zone_fired(const ScLevel *level, vec3s position);
/* The same rule for all zones at once: an ScFiring for each but the start zone, in level order. */
GArray *sc_level_firings(const ScLevel *level);
bool sc_firing_holds(const ScFiring *firing, vec3s position);
/* The player after the zone has fired. */
ScStance sc_zone_carry(const ScZone *zone, ScStance player);

/* The same direction, from 0 up to 360. */
float sc_facing_wrapped(float degrees);
