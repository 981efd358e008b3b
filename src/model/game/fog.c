#include "model/game/fog.h"

#define MIN_FULL_DISTANCE 10.0F
#define FULL_DISTANCE_PER_END 1.6F
/* Shares of the distance up to which the fog is seen in full. */
#define FADING_SHARE 0.5F
#define OVERVIEW_EXIT_SHARE 0.9F
#define RADIUS_GROWTH 30.0F
#define ADDED_FOG_START_SHARE 0.6F

ScFog sc_zone_fog(const ScZone *zone, ScDetail detail, vec3s centre)
{
    const float share = (float)detail / SC_DETAIL_MAX;
    return (ScFog){
        .mode = zone->fog_mode,
        .color = zone->fog_mode == SC_FOG_LANTERN ? (ScColor){0} : zone->fog_color,
        .centre = centre,
        .start = zone->fog_min[0] * (1 - share) + zone->fog_max[0] * share,
        .end = zone->fog_min[1] * (1 - share) + zone->fog_max[1] * share,
        .amount = 1,
    };
}

static void limit_range(float range[2], bool had_fog, float distance)
{
    if (had_fog && range[1] <= distance)
        return;
    range[0] = distance * (had_fog ? range[0] / range[1] : ADDED_FOG_START_SHARE);
    range[1] = distance;
}

void sc_zone_limit_fog(ScZone *zone, float distance)
{
    if (distance == 0)
        return;
    const bool had_fog = zone->fog_mode != SC_FOG_NONE;
    limit_range(zone->fog_min, had_fog, distance);
    limit_range(zone->fog_max, had_fog, distance);
    zone->fog_mode = had_fog ? zone->fog_mode : SC_FOG_VERTEX;
}

/* How far the camera can be and still see the fog as the player does. */
static float full_distance(ScFog fog)
{
    return MAX(MIN_FULL_DISTANCE, FULL_DISTANCE_PER_END * fog.end);
}

ScFog sc_fog_zoomed_out(ScFog fog, float distance)
{
    const float full = full_distance(fog);
    const float out = glm_clamp_zo((distance - full) / (FADING_SHARE * full));
    if (out == 1)
        return (ScFog){0};
    const float growth = 1 + RADIUS_GROWTH * out * out;
    fog.start *= growth;
    fog.end *= growth;
    fog.amount *= 1 - out;
    return fog;
}

bool sc_fog_is_overview(ScFog fog, float distance, bool was_overview)
{
    const float entry = (1 + FADING_SHARE) * full_distance(fog);
    return fog.mode != SC_FOG_NONE &&
           (was_overview ? distance > OVERVIEW_EXIT_SHARE * entry : distance >= entry);
}

float sc_fog_share_at(const ScFog *fog, vec3s point)
{
    const float distance = glms_vec3_distance(point, fog->centre);
    if (fog->mode == SC_FOG_NONE || distance <= MIN(fog->start, fog->end))
        return 0;
    return fog->amount *
           (distance < fog->end ? (distance - fog->start) / (fog->end - fog->start) : 1);
}

float sc_fog_draw_distance(const ScFog *fog)
{
    /* Thin fog would not hide the edge, so that recedes, and is gone when the fog is. */
    return fog->mode == SC_FOG_NONE ? INFINITY : fog->end / fog->amount;
}
