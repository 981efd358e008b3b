/* The triangles of a brush.
 *
 * Colour layers that a file has without their vertices, as in version 1, follow this order. */
#pragma once

#include "model/geometry/brush-form.h"
#include "model/records/mesh.h"

/* An unfinished mesh in the unit box, divided for its size, with textures aligned to the level. */
ScMesh *sc_brush_mesh_new(const ScBrushForm *form, const ScTransform *transform);
/* How many triangles that mesh has, without making it. */
size_t sc_brush_triangle_count(const ScBrushForm *form, vec3s size);

/* Projects a place in the level along the axis nearest to `facing`, upright and unmirrored as seen
 * from outside. */
vec2s sc_level_aligned_uv(vec3s point, vec3s facing, float texture_size);
/* Where a side starts on the base, going anticlockwise from above. */
vec3s sc_cylinder_corner(const ScBrushForm *form, int side);
/* How often the texture goes round: a whole number, so that it meets itself. */
float sc_cylinder_repeats(const ScBrushForm *form, vec3s size);
