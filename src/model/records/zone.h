/* The start zone, a teleport or an environment zone, with the fog, colours, sky and music that it
 * switches to. */
#pragma once

#include "model/base/color.h"
#include "model/geometry/space.h"
#include "model/level/record.h"

typedef enum {
    SC_FOG_NONE,
    SC_FOG_PIXEL,
    SC_FOG_VERTEX,
    SC_FOG_LANTERN,
} ScFogMode;

typedef struct {
    ScRecord record;
    bool start;
    int32_t trigger[3];
    int32_t height_test;
    bool moves_player;
    vec3s target;
    vec3s size;
    float facing;
    float step_forward;
    ScFogMode fog_mode;
    float fog_min[2], fog_max[2]; /* start and end, at detail Min and at Max */
    ScColor fog_color, ambient;
    char *music;
    ScId sky;
    float sky_yaw;
    bool hidden, locked; /* in the editor only */
} ScZone;

SC_DECLARE_RECORD(ScZone, sc_zone, SC_KIND_ZONE)

/* Whether it is an environment zone with a size: a box that holds while the player is inside. */
bool sc_zone_is_volume(const ScZone *zone);
/* A box stays on the axes, so it turns by the nearest number of quarter turns about Y. */
vec3s sc_zone_size_after(vec3s size, const mat4s *matrix);
