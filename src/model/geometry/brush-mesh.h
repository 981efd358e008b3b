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
