#include "model/display/marker.h"

#include "model/game/zones.h"
#include "model/level/level-query.h"

/* In cells. */
#define RADIUS 0.25F
#define PULL 0.5F
#define ZONE_LIFT 1.4F
/* In pixels of the user interface. */
#define MIN_RADIUS 4.0F
#define MAX_RADIUS 12.0F

ScColor sc_zone_marker_color(const ScZone *zone)
{
    static const ScColor colors[] = {
        [SC_ZONE_START] = {88, 216, 112},
        [SC_ZONE_TELEPORT] = {70, 210, 255},
        [SC_ZONE_ENVIRONMENT] = {220, 140, 255},
    };
    return colors[sc_zone_kind(zone)];
}

static bool describe(const ScLevel *level, const ScRecord *record, ScMarker *marker)
{
    const ScLight *light = sc_light_cast(record);
    const ScZone *zone = sc_zone_cast(record);
    const ScObject *object = sc_object_cast(record);
    if (light != NULL) {
        *marker =
            (ScMarker){light->type == SC_LIGHT_NEGATIVE ? SC_ICON_NEGATIVE_LIGHT : SC_ICON_LIGHT,
                       sc_light_tint(light), light->position};
        return sc_light_is_local(light) && !light->hidden;
    }
    if (zone != NULL) {
        *marker = (ScMarker){SC_ICON_ZONE, sc_zone_marker_color(zone),
                             sc_zone_arrival(level, zone).position};
        marker->centre.y += ZONE_LIFT;
        return !zone->hidden;
    }
    if (object == NULL || object->placed.hidden || object->mesh != SC_NO_ID ||
        object->sprite != SC_NO_ID)
        return false;
    *marker = (ScMarker){SC_ICON_OBJECT,
                         sc_profile_class(sc_level_profile(level), object->class_name)->color,
                         sc_bounds_center(sc_level_bounds_of(level, record))};
    return true;
}

bool sc_marker_of(const ScLevel *level, const ScRecord *record, const ScView *view,
                  ScMarker *marker)
{
    vec2s pixel;
    if (!describe(level, record, marker) || marker->centre.y > sc_view_ceiling(view) ||
        !sc_view_project(view, marker->centre, &pixel))
        return false;
    const ScRay ray = sc_view_ray(view, pixel);
    const float pull = fminf(PULL, glms_vec3_distance(ray.origin, marker->centre) / 2);
    marker->centre = sc_vec3_step(marker->centre, ray.direction, -pull);
    const float unit = view->scale * sc_view_cells_per_pixel(view, marker->centre);
    marker->radius = glm_clamp(RADIUS, MIN_RADIUS * unit, MAX_RADIUS * unit);
    return true;
}
