#include "model/records/zone.h"

#include "model/records/placed.h"

#include <glib/gi18n.h>

#define AT(field) offsetof(ScZone, field)

static const ScChoice fog_modes[] = {
    {"none", N_("None")},
    {"pixel", N_("Per pixel")},
    {"vertex", N_("Per vertex")},
    {"lantern", N_("Lantern")},
    {0},
};

static const ScProperty properties[] = {
    SC_NAME_PROPERTY,
    {"start", N_("Start zone"), N_("Whether the level begins in this zone"), SC_VALUE_BOOL,
     AT(start)},
    {"trigger", N_("Trigger"), N_("The cell in which the zone fires"), SC_VALUE_INT, AT(trigger),
     .count = 3, .min = -SC_MAX_COORDINATE, .max = SC_MAX_COORDINATE, .unit = N_("cells"),
     .flags = SC_PROPERTY_PLACEMENT},
    {"height_test", N_("Height test"), N_("Added to the player's cell height before comparing"),
     SC_VALUE_INT, AT(height_test), .min = -1, .max = 1},
    {"moves_player", N_("Move the player"), N_("If not, the zone only changes the environment"),
     SC_VALUE_BOOL, AT(moves_player), "true"},
    {"target", N_("Target"), N_("Where the player arrives, or the middle of a box’s base"),
     SC_VALUE_FLOAT, AT(target), .count = 3, .min = -SC_MAX_COORDINATE, .max = SC_MAX_COORDINATE,
     .unit = N_("cells"), .flags = SC_PROPERTY_PLACEMENT},
    {"size", N_("Size"),
     N_("Makes an environment zone a box that holds while the player is inside"), SC_VALUE_FLOAT,
     AT(size), .count = 3, .max = SC_MAX_COORDINATE, .unit = N_("cells"),
     .flags = SC_PROPERTY_PLACEMENT},
    {"facing", N_("Facing"), N_("Where the player looks on arrival, clockwise from north"),
     SC_VALUE_FLOAT, AT(facing), .min = -360, .max = 360, .unit = N_("degrees"),
     .flags = SC_PROPERTY_PLACEMENT},
    {"step_forward", N_("Step forward"), N_("How far the player walks on after arriving"),
     SC_VALUE_FLOAT, AT(step_forward), .max = 1e3, .soft_max = 4, .unit = N_("cells")},
    {"fog_mode", N_("Fog mode"), N_("How fog is worked out"), SC_VALUE_CHOICE, AT(fog_mode),
     .choices = fog_modes},
    {"fog_min", N_("Fog at Min"), N_("Where fog starts and ends at the lowest detail"),
     SC_VALUE_FLOAT, AT(fog_min), "[4, 10]", .count = 2, .max = SC_MAX_COORDINATE,
     .unit = N_("cells")},
    {"fog_max", N_("Fog at Max"), N_("Where fog starts and ends at the highest detail"),
     SC_VALUE_FLOAT, AT(fog_max), "[8, 20]", .count = 2, .max = SC_MAX_COORDINATE,
     .unit = N_("cells")},
    {"fog_color", N_("Fog colour"), N_("The colour of fog and of the background"), SC_VALUE_COLOR,
     AT(fog_color), "\"#303850\""},
    {"ambient", N_("Ambient"), N_("The light that every object gets"), SC_VALUE_COLOR, AT(ambient),
     "\"#505060\""},
    {"music", N_("Music"), N_("One of the profile's tracks"), SC_VALUE_TEXT, AT(music)},
    {"sky", N_("Sky"), N_("A mesh that is drawn behind the level"), SC_VALUE_REFERENCE, AT(sky),
     .target = SC_KIND_MESH},
    {"sky_yaw", N_("Sky yaw"), N_("How far the sky is turned clockwise"), SC_VALUE_FLOAT,
     AT(sky_yaw), .min = -360, .max = 360, .unit = N_("degrees")},
    SC_EDITING_PROPERTIES(ScZone),
    SC_NODE_PROPERTIES,
    SC_TARGET_NAME_PROPERTY,
    SC_IMPORT_PROPERTIES,
    {0},
};

bool sc_zone_is_volume(const ScZone *zone)
{
    return !zone->start && !zone->moves_player && glms_vec3_min(zone->size) > 0;
}

vec3s sc_zone_size_after(vec3s size, const mat4s *matrix)
{
    for (int axis = 0; axis < 3; axis++)
        size.raw[axis] *= glms_vec3_norm(glms_vec3(matrix->col[axis]));
    const bool across = fabsf(matrix->col[0].z) > fabsf(matrix->col[0].x);
    return across ? sc_vec3(size.z, size.y, size.x) : size;
}

static void transform(ScRecord *record, const mat4s *matrix)
{
    ScZone *zone = (ScZone *)record;
    const vec3s cell =
        sc_vec3((float)zone->trigger[0], (float)zone->trigger[1], (float)zone->trigger[2]);
    const vec3s middle = sc_matrix_point(matrix, glms_vec3_adds(cell, 0.5F));
    for (int axis = 0; axis < 3; axis++)
        zone->trigger[axis] = (int32_t)floorf(
            glm_clamp(middle.raw[axis], -2 * SC_MAX_COORDINATE, 2 * SC_MAX_COORDINATE));
    zone->target = sc_matrix_point(matrix, zone->target);
    zone->size = sc_zone_size_after(zone->size, matrix);
    sc_matrix_turn_angles(matrix, &zone->facing, &(float){0});
}

const ScRecordType sc_zone_type = {"zones",
                                   N_("Zone"),
                                   sizeof(ScZone),
                                   properties,
                                   .transform = transform,
                                   .icon = "sconce-zone-symbolic"};
