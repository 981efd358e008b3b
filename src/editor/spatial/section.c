#include "editor/spatial/section.h"

#include "model/level/level-query.h"

static void cut_triangle(GArray *lines, const vec3s corners[3], float height)
{
    vec3s ends[2];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const vec3s from = corners[i];
        const vec3s to = corners[(i + 1) % 3];
        if ((from.y > height) != (to.y > height))
            ends[count++ % 2] = glms_vec3_lerp(from, to, (height - from.y) / (to.y - from.y));
    }
    if (count == 2)
        g_array_append_vals(lines, &(ScSectionLine){ends[0], ends[1]}, 1);
}

GArray *sc_level_section(const ScLevel *level, float height)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(ScSectionLine));
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScPlaced *placed = sc_placed_cast(walk.record);
        const ScBounds bounds = sc_level_bounds_of(level, walk.record);
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        if (mesh == NULL || !sc_placed_is_in_view(placed) || bounds.min.y > height ||
            bounds.max.y <= height)
            continue;
        const ScMeshData *data = &mesh->data;
        for (size_t first = 0; first < (size_t)3 * data->triangle_count; first += 3) {
            vec3s corners[3];
            for (int i = 0; i < 3; i++)
                corners[i] =
                    sc_matrix_point(&placed->matrix, data->positions[data->indices[first + i]]);
            cut_triangle(lines, corners, height);
        }
    }
    return lines;
}
