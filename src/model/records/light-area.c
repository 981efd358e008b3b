#include "model/records/light-area.h"

#include <glib/gi18n.h>

#define MIN_SIZE 0.01
/* In cells. A floor that lies in a face of the box is inside it, whatever the rounding. */
#define TOLERANCE 1e-3F

static const ScProperty properties[] = {
    SC_NAME_PROPERTY,
    SC_POSITION_PROPERTIES,
    {"size", N_("Size"), N_("Width, height and depth; the position is the middle of the base"),
     SC_VALUE_FLOAT, offsetof(ScPlaced, transform.scale), "[1, 1, 1]", .count = 3, .min = MIN_SIZE,
     .max = SC_MAX_COORDINATE, .unit = N_("cells"), .flags = SC_PROPERTY_PLACEMENT},
    {"blend", N_("Blend"), N_("How far outside the box its light fades into that around it"),
     SC_VALUE_FLOAT, offsetof(ScLightArea, blend), .max = SC_MAX_COORDINATE, .soft_max = 8,
     .unit = N_("cells")},
    {"bake", N_("Bake settings"), N_("Those that differ inside the box"), SC_VALUE_RECORD,
     offsetof(ScLightArea, bake), .target = SC_KIND_BAKE},
    SC_EDITING_PROPERTIES(ScPlaced),
    SC_NODE_PROPERTIES,
    {0},
};

static bool finish(ScRecord *record, GError **error)
{
    ScLightArea *area = (ScLightArea *)record;
    ScTransform unscaled = area->placed.transform;
    unscaled.scale = glms_vec3_one();
    area->to_box = glms_mat4_inv(sc_transform_matrix(&unscaled));
    return sc_placed_finish(record, error);
}

/* A box is its own mirror image. */
static void transform(ScRecord *record, const mat4s *matrix)
{
    sc_placed_transform(record, matrix);
    vec3s *size = &((ScPlaced *)record)->transform.scale;
    *size = glms_vec3_maxv(glms_vec3_abs(*size), glms_vec3_fill((float)MIN_SIZE));
}

static ScBounds bounds(const ScRecord *record)
{
    return sc_bounds_transform(SC_LIGHT_AREA_BOX, &sc_light_area_cast(record)->placed.matrix);
}

const ScRecordType sc_light_area_type = {"light_areas",       N_("Light area"),
                                         sizeof(ScLightArea), properties,
                                         .finish = finish,    .transform = transform,
                                         .bounds = bounds,    .icon = "sconce-light-area-symbolic"};

float sc_light_area_weight(const ScLightArea *area, vec3s point)
{
    const vec3s half = glms_vec3_scale(area->placed.transform.scale, 0.5F);
    vec3s offset = sc_matrix_point(&area->to_box, point);
    offset.y -= half.y;
    const float distance = glms_vec3_norm(
        glms_vec3_maxv(glms_vec3_sub(glms_vec3_abs(offset), half), glms_vec3_zero()));
    if (distance <= TOLERANCE)
        return 1;
    return distance < area->blend ? 1 - distance / area->blend : 0;
}

ScBounds sc_light_area_reach(const ScLightArea *area)
{
    return sc_bounds_grow(bounds(&area->placed.record), area->blend + TOLERANCE);
}

static double volume_of(const ScLightArea *area)
{
    const vec3s size = area->placed.transform.scale;
    return (double)size.x * size.y * size.z;
}

int sc_light_area_compare(const void *a, const void *b)
{
    const ScLightArea *first = *(const ScLightArea *const *)a;
    const ScLightArea *second = *(const ScLightArea *const *)b;
    if (volume_of(first) != volume_of(second))
        return volume_of(first) > volume_of(second) ? -1 : 1;
    return (first->placed.record.id > second->placed.record.id) -
           (first->placed.record.id < second->placed.record.id);
}
