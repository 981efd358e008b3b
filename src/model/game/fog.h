/* A zone's fog as one camera sees it. */
#pragma once

#include "model/records/zone.h"

/* The game's detail setting, which chooses among a zone's fog values. */
typedef enum {
    SC_DETAIL_MIN,
    SC_DETAIL_MEDIUM,
    SC_DETAIL_MAX,
    SC_DETAIL_COUNT,
} ScDetail;

/* All zero is no fog. */
typedef struct {
    ScFogMode mode;
    ScColor color; /* what surfaces fade to: black around a lantern */
    vec3s centre;  /* what distances are measured from */
    float start, end;
    float amount; /* the share of fog at the end: 1 unless the camera is zoomed out */
} ScFog;

/* As a player at `centre` sees it. */
ScFog sc_zone_fog(const ScZone *zone, ScDetail detail, vec3s centre);

/* Brings the fog of a copy of a zone in, so that it ends within `distance`; a zone without fog gets
 * some. 0 changes nothing. */
void sc_zone_limit_fog(ScZone *zone, float distance);

/* For a camera that is `distance` away from the fog's centre: wider and thinner the further it is,
 * and at last gone. */
ScFog sc_fog_zoomed_out(ScFog fog, float distance);
/* Whether that camera is too far away to see `fog`. The answer changes back only once the camera
 * has come well closer, so that a message does not flutter. */
bool sc_fog_is_overview(ScFog fog, float distance, bool was_overview);

/* How much of what lies at `point` the fog hides, from 0 to 1. */
float sc_fog_share_at(const ScFog *fog, vec3s point);
/* How far from the centre anything is drawn; INFINITY without fog. */
float sc_fog_draw_distance(const ScFog *fog);
