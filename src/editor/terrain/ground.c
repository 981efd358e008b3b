#include "editor/terrain/ground.h"

#define FULL UINT8_MAX

static bool is_within(const ScTerrain *terrain, const ScGroundLimits *limits, vec3s own,
                      vec3s own_normal)
{
    if (limits == NULL)
        return true;
    const mat4s *matrix = &terrain->tile.placed.matrix;
    const mat3s for_normals = sc_matrix_for_normals(matrix);
    const float slope = glm_deg(acosf(MIN(sc_matrix_normal(&for_normals, own_normal).y, 1)));
    const float height = sc_matrix_point(matrix, own).y;
    return slope >= limits->min_slope && slope <= limits->max_slope &&
           height >= limits->min_height && height <= limits->max_height;
}

static bool square_is_within(const ScTerrain *terrain, const ScGroundLimits *limits, int x, int z)
{
    const vec3s corners[] = {
        sc_terrain_own_vertex(terrain, x, z), sc_terrain_own_vertex(terrain, x + 1, z + 1),
        sc_terrain_own_vertex(terrain, x, z + 1), sc_terrain_own_vertex(terrain, x + 1, z)};
    return is_within(terrain, limits,
                     glms_vec3_center(glms_vec3_center(corners[0], corners[1]),
                                      glms_vec3_center(corners[2], corners[3])),
                     glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                     glms_vec3_sub(corners[3], corners[2])));
}

static ScBounds reach_of(const ScTerrainDab *dab)
{
    return dab != NULL ? sc_terrain_dab_bounds(dab)
                       : (ScBounds){glms_vec3_zero(), glms_vec3_broadcast(INFINITY)};
}

static bool covers_square(const ScTerrain *terrain, const ScTerrainDab *dab, int x, int z)
{
    if (dab == NULL)
        return true;
    const float east = fabsf(((float)x + 0.5F) * terrain->spacing - dab->centre.x);
    const float south = fabsf(((float)z + 0.5F) * terrain->spacing - dab->centre.z);
    return hypotf(east, south) <= dab->radius || MAX(east, south) <= terrain->spacing / 2;
}

void sc_terrain_paint_squares(ScTerrain *terrain, uint8_t slot, const ScTerrainDab *dab,
                              const ScGroundLimits *limits)
{
    const ScTerrainRange range = sc_terrain_squares_in(terrain, reach_of(dab), 0);
    for (int z = range.first_z; z <= range.last_z; z++) {
        for (int x = range.first_x; x <= range.last_x; x++) {
            if (!covers_square(terrain, dab, x, z) || !square_is_within(terrain, limits, x, z))
                continue;
            sc_terrain_set_square_slot(terrain, x, z, slot);
            /* Or they would cover it. */
            for (int i = 0; i < 4; i++)
                sc_terrain_set_blend(terrain, x + i % 2, z + i / 2, (ScTerrainBlend){0});
        }
    }
}

void sc_terrain_paint_holes(ScTerrain *terrain, bool holes, const ScTerrainDab *dab)
{
    const ScTerrainRange range = sc_terrain_squares_in(terrain, reach_of(dab), 0);
    for (int z = range.first_z; z <= range.last_z; z++) {
        for (int x = range.first_x; x <= range.last_x; x++) {
            if (covers_square(terrain, dab, x, z))
                sc_terrain_set_hole(terrain, x, z, holes);
        }
    }
}

/* Where one material hides a square's own, that can be changed unseen. Gives each such square the
 * slot `under`, or for NULL that of the material itself. */
static void change_hidden(ScTerrain *terrain, ScTerrainRange squares, const uint8_t *under)
{
    for (int z = squares.first_z; z <= squares.last_z; z++) {
        for (int x = squares.first_x; x <= squares.last_x; x++) {
            const uint8_t over = sc_terrain_blend(terrain, x, z).slot;
            bool hidden = true;
            for (int i = 0; hidden && i < 4; i++) {
                const ScTerrainBlend blend = sc_terrain_blend(terrain, x + i % 2, z + i / 2);
                hidden = blend.slot == over && blend.amount == FULL;
            }
            if (hidden)
                sc_terrain_set_square_slot(terrain, x, z, under != NULL ? *under : over);
        }
    }
}

static bool is_all_round(const ScTerrain *terrain, int x, int z, uint8_t slot)
{
    bool all = true;
    for (int i = 0; i < 4; i++)
        all = all && sc_terrain_square_slot(terrain, CLAMP(x - i % 2, 0, terrain->columns - 2),
                                            CLAMP(z - i / 2, 0, terrain->rows - 2)) == slot;
    return all;
}

/* A vertex has one material, so another must fade out first. */
static ScTerrainBlend blended(const ScTerrain *terrain, int x, int z, uint8_t slot, int amount)
{
    const ScTerrainBlend blend = sc_terrain_blend(terrain, x, z);
    const bool has_it = blend.slot == slot && blend.amount > 0;
    const int sum = amount + (has_it ? blend.amount : -blend.amount);
    if (sum >= 0 && !has_it && is_all_round(terrain, x, z, slot))
        return (ScTerrainBlend){0};
    return sum < 0 ? (ScTerrainBlend){blend.slot, -sum} : (ScTerrainBlend){slot, MIN(sum, FULL)};
}

void sc_terrain_paint_blend(ScTerrain *terrain, uint8_t slot, const ScTerrainDab *dab,
                            const ScGroundLimits *limits)
{
    const ScTerrainRange squares = sc_terrain_squares_in(terrain, reach_of(dab), 1);
    const ScTerrainRange range = sc_terrain_vertices_in(terrain, reach_of(dab));
    /* So what fades out shows the new material. */
    change_hidden(terrain, squares, &slot);
    for (int z = range.first_z; z <= range.last_z; z++) {
        for (int x = range.first_x; x <= range.last_x; x++) {
            const float weight =
                dab != NULL ? sc_terrain_dab_weight(terrain, dab, (float)x, (float)z) : 2;
            if (is_within(terrain, limits, sc_terrain_own_vertex(terrain, x, z),
                          sc_terrain_own_normal(terrain, x, z)))
                sc_terrain_set_blend(terrain, x, z,
                                     blended(terrain, x, z, slot, (int)roundf(FULL * weight)));
        }
    }
    /* These need no second layer of triangles. */
    change_hidden(terrain, squares, NULL);
}
