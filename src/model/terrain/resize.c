#include "model/terrain/resize.h"

/* Returns the terrain as it was. */
static ScTerrain *start_afresh(ScTerrain *terrain, int columns, int rows)
{
    ScTerrain *old = (ScTerrain *)sc_record_copy(SC_RECORD(terrain));
    for (const ScProperty *each = sc_terrain_type.properties; each->key != NULL; each++) {
        if (each->type == SC_VALUE_PAGES)
            sc_property_release(each, SC_RECORD(terrain));
    }
    terrain->columns = columns;
    terrain->rows = rows;
    return old;
}

static void copy_vertex(const ScTerrain *old, ScTerrainVertex from, ScTerrain *terrain, int x,
                        int z)
{
    from = (ScTerrainVertex){CLAMP(from.x, 0, old->columns - 1), CLAMP(from.z, 0, old->rows - 1)};
    sc_terrain_set_height(terrain, x, z, sc_terrain_height(old, from.x, from.z));
    sc_terrain_set_blend(terrain, x, z, sc_terrain_blend(old, from.x, from.z));
}

/* The square south-east of the vertex, if there is one. New ground has no holes. */
static void copy_square(const ScTerrain *old, ScTerrainVertex from, ScSquareFlags kept,
                        ScTerrain *terrain, int x, int z)
{
    if (x == terrain->columns - 1 || z == terrain->rows - 1)
        return;
    const int old_x = CLAMP(from.x, 0, old->columns - 2);
    const int old_z = CLAMP(from.z, 0, old->rows - 2);
    sc_terrain_set_square_slot(terrain, x, z, sc_terrain_square_slot(old, old_x, old_z));
    if (old_x == from.x && old_z == from.z)
        sc_terrain_set_square_flags(terrain, x, z,
                                    sc_terrain_square_flags(old, old_x, old_z) & kept);
}

static void copy_every(const ScTerrain *old, ScTerrainVertex first, int step, ScTerrain *terrain)
{
    const ScSquareFlags kept = SC_SQUARE_HOLE | (step == 1 ? SC_SQUARE_DIAGONALS : 0);
    for (int z = 0; z < terrain->rows; z++) {
        for (int x = 0; x < terrain->columns; x++) {
            const ScTerrainVertex from = {first.x + step * x, first.z + step * z};
            copy_vertex(old, from, terrain, x, z);
            copy_square(old, from, kept, terrain, x, z);
        }
    }
}

void sc_terrain_resize(ScTerrain *terrain, ScTerrainRange vertices)
{
    g_autoptr(ScTerrain) old = start_afresh(terrain, vertices.last_x - vertices.first_x + 1,
                                            vertices.last_z - vertices.first_z + 1);
    copy_every(old, (ScTerrainVertex){vertices.first_x, vertices.first_z}, 1, terrain);
    ScPlaced *placed = &terrain->tile.placed;
    const mat4s matrix = sc_transform_matrix(&placed->transform);
    const vec3s corner = sc_vec3((float)vertices.first_x, 0, (float)vertices.first_z);
    placed->transform.position = sc_matrix_point(&matrix, glms_vec3_scale(corner, old->spacing));
    placed->matrix = sc_transform_matrix(&placed->transform);
}

void sc_terrain_halve_detail(ScTerrain *terrain)
{
    g_autoptr(ScTerrain) old =
        start_afresh(terrain, terrain->columns / 2 + 1, terrain->rows / 2 + 1);
    terrain->spacing *= 2;
    copy_every(old, (ScTerrainVertex){0}, 2, terrain);
}

/* A new vertex lies midway between two old ones, which may be the same. */
static void set_midway(const ScTerrain *old, ScTerrain *terrain, int x, int z)
{
    ScTerrainVertex ends[] = {{x / 2, z / 2}, {(x + 1) / 2, (z + 1) / 2}};
    if (x % 2 == 1 && z % 2 == 1 && !sc_terrain_splits_from_north_west(old, x / 2, z / 2)) {
        ends[0].x++;
        ends[1].x--;
    }
    sc_terrain_set_height(terrain, x, z,
                          (sc_terrain_height(old, ends[0].x, ends[0].z) +
                           sc_terrain_height(old, ends[1].x, ends[1].z)) /
                              2);
    const ScTerrainBlend a = sc_terrain_blend(old, ends[0].x, ends[0].z);
    const ScTerrainBlend b = sc_terrain_blend(old, ends[1].x, ends[1].z);
    ScTerrainBlend blend = a.amount >= b.amount ? a : b;
    blend.amount = (a.slot == b.slot ? a.amount + b.amount : blend.amount) / 2;
    sc_terrain_set_blend(terrain, x, z, blend);
}

void sc_terrain_double_detail(ScTerrain *terrain)
{
    g_autoptr(ScTerrain) old =
        start_afresh(terrain, 2 * terrain->columns - 1, 2 * terrain->rows - 1);
    terrain->spacing /= 2;
    for (int z = 0; z < terrain->rows; z++) {
        for (int x = 0; x < terrain->columns; x++) {
            set_midway(old, terrain, x, z);
            copy_square(old, (ScTerrainVertex){x / 2, z / 2}, SC_SQUARE_HOLE, terrain, x, z);
        }
    }
    /* Only the squares on an old diagonal are bent, and must be bent along it. */
    for (int z = 0; z < terrain->rows - 1; z++) {
        for (int x = 0; x < terrain->columns - 1; x++) {
            const bool west = sc_terrain_splits_from_north_west(old, x / 2, z / 2);
            if ((x % 2 == z % 2) == west &&
                sc_terrain_splits_from_north_west(terrain, x, z) != west)
                sc_terrain_set_square_flags(
                    terrain, x, z,
                    sc_terrain_square_flags(terrain, x, z) |
                        (west ? SC_SQUARE_FROM_NORTH_WEST : SC_SQUARE_FROM_NORTH_EAST));
        }
    }
}
