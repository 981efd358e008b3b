#include "model/terrain/field.h"

/* As a share of the spacing. A diagonal must be better by this much than the one from the
 * north-west, or rounding would choose on an even slope. */
#define DIAGONAL_SLACK 1e-4F

static size_t vertex_count(const ScTerrain *terrain)
{
    return (size_t)terrain->columns * terrain->rows;
}

static size_t square_index(const ScTerrain *terrain, int x, int z)
{
    return (size_t)z * (terrain->columns - 1) + x;
}

static size_t square_count(const ScTerrain *terrain)
{
    return square_index(terrain, 0, terrain->rows - 1);
}

vec3s sc_terrain_vertex(const ScTerrain *terrain, int x, int z)
{
    return sc_matrix_point(&terrain->tile.placed.matrix, sc_terrain_own_vertex(terrain, x, z));
}

vec3s sc_terrain_own_normal(const ScTerrain *terrain, int x, int z)
{
    const float across = (float)(MIN(x + 1, terrain->columns - 1) - MAX(x - 1, 0));
    const float down = (float)(MIN(z + 1, terrain->rows - 1) - MAX(z - 1, 0));
    const float east = sc_terrain_height(terrain, x - 1, z) - sc_terrain_height(terrain, x + 1, z);
    const float south = sc_terrain_height(terrain, x, z - 1) - sc_terrain_height(terrain, x, z + 1);
    return glms_vec3_normalize(sc_vec3(east / across, terrain->spacing, south / down));
}

void sc_terrain_set_height(ScTerrain *terrain, int x, int z, float height)
{
    sc_pages_set_float(&terrain->heights, vertex_count(terrain),
                       sc_terrain_vertex_index(terrain, x, z), height);
}

uint8_t sc_terrain_square_slot(const ScTerrain *terrain, int x, int z)
{
    return sc_pages_byte(terrain->square_materials, square_index(terrain, x, z));
}

void sc_terrain_set_square_slot(ScTerrain *terrain, int x, int z, uint8_t slot)
{
    sc_pages_set_byte(&terrain->square_materials, square_count(terrain),
                      square_index(terrain, x, z), slot);
}

ScSquareFlags sc_terrain_square_flags(const ScTerrain *terrain, int x, int z)
{
    return sc_pages_byte(terrain->square_flags, square_index(terrain, x, z));
}

void sc_terrain_set_square_flags(ScTerrain *terrain, int x, int z, ScSquareFlags flags)
{
    sc_pages_set_byte(&terrain->square_flags, square_count(terrain), square_index(terrain, x, z),
                      flags);
}

void sc_terrain_set_hole(ScTerrain *terrain, int x, int z, bool hole)
{
    sc_terrain_set_square_flags(terrain, x, z,
                                (sc_terrain_square_flags(terrain, x, z) & SC_SQUARE_DIAGONALS) |
                                    (hole ? SC_SQUARE_HOLE : 0));
}

ScTerrainBlend sc_terrain_blend(const ScTerrain *terrain, int x, int z)
{
    const size_t index = sc_terrain_vertex_index(terrain, x, z);
    return (ScTerrainBlend){sc_pages_byte(terrain->blend_materials, index),
                            sc_pages_byte(terrain->blend_amounts, index)};
}

void sc_terrain_set_blend(ScTerrain *terrain, int x, int z, ScTerrainBlend blend)
{
    const size_t index = sc_terrain_vertex_index(terrain, x, z);
    sc_pages_set_byte(&terrain->blend_materials, vertex_count(terrain), index,
                      blend.amount > 0 ? blend.slot : 0);
    sc_pages_set_byte(&terrain->blend_amounts, vertex_count(terrain), index, blend.amount);
}

const ScTerrainMaterial *sc_terrain_slot(const ScTerrain *terrain, uint8_t slot)
{
    return sc_terrain_material_cast(slot < sc_record_list_length(terrain->materials)
                                        ? terrain->materials->pdata[slot]
                                        : sc_record_defaults(SC_KIND_TERRAIN_MATERIAL));
}

ScTerrainMaterial *sc_terrain_change_slot(ScTerrain *terrain, uint8_t slot)
{
    GPtrArray *list = sc_record_list_new();
    for (guint i = 0; i < MAX(sc_record_list_length(terrain->materials), slot + 1U); i++) {
        const ScRecord *entry = &sc_terrain_slot(terrain, i)->record;
        g_ptr_array_add(list, i == slot ? sc_record_copy(entry) : sc_record_ref(entry));
    }
    g_clear_pointer(&terrain->materials, g_ptr_array_unref);
    terrain->materials = list;
    return list->pdata[slot];
}

int sc_terrain_use_material(ScTerrain *terrain, ScId material)
{
    const int count = (int)sc_record_list_length(terrain->materials);
    for (int slot = 0; slot < count; slot++) {
        if (sc_terrain_slot(terrain, slot)->material == material)
            return slot;
    }
    if (count == SC_MAX_TERRAIN_MATERIALS)
        return -1;
    const float texture_size = sc_terrain_slot(terrain, 0)->texture_size;
    ScTerrainMaterial *added = sc_terrain_change_slot(terrain, count);
    added->material = material;
    added->texture_size = texture_size;
    return count;
}

/* The height in the middle of a square of a bicubic surface through the vertices round it. */
static float smooth_middle(const ScTerrain *terrain, int x, int z, float base)
{
    static const float weights[] = {-1.0F / 16, 9.0F / 16, 9.0F / 16, -1.0F / 16};
    const int columns[] = {MAX(x - 1, 0), x, x + 1, MIN(x + 2, terrain->columns - 1)};
    float sum = 0;
    for (int row = 0; row < 4; row++) {
        const size_t first =
            sc_terrain_vertex_index(terrain, 0, CLAMP(z + row - 1, 0, terrain->rows - 1));
        for (int column = 0; column < 4; column++)
            sum += weights[row] * weights[column] *
                   (sc_pages_float(terrain->heights, first + columns[column]) - base);
    }
    return sum;
}

/* The diagonal that passes nearer to that height follows ridges, valleys and the edges of cliffs,
 * where the other would cut notches into them. */
bool sc_terrain_splits_from_north_west(const ScTerrain *terrain, int x, int z)
{
    const ScSquareFlags chosen = sc_terrain_square_flags(terrain, x, z) & SC_SQUARE_DIAGONALS;
    if (chosen != 0)
        return chosen == SC_SQUARE_FROM_NORTH_WEST;
    const float base = sc_terrain_height(terrain, x, z);
    const float west = (sc_terrain_height(terrain, x + 1, z + 1) - base) / 2;
    const float east = (sc_terrain_height(terrain, x + 1, z) - base +
                        sc_terrain_height(terrain, x, z + 1) - base) /
                       2;
    const float slack = DIAGONAL_SLACK * terrain->spacing;
    if (fabsf(west - east) <= slack)
        return true;
    const float middle = smooth_middle(terrain, x, z, base);
    return fabsf(west - middle) <= fabsf(east - middle) + slack;
}

void sc_terrain_triangles(const ScTerrain *terrain, int x, int z, ScTerrainVertex corners[2][3])
{
    const ScTerrainVertex round[] = {{x, z}, {x, z + 1}, {x + 1, z + 1}, {x + 1, z}};
    const int first = sc_terrain_splits_from_north_west(terrain, x, z) ? 0 : 1;
    for (int half = 0; half < 2; half++) {
        for (int i = 0; i < 3; i++)
            corners[half][i] = round[(first + 2 * half + i) % 4];
    }
}

vec3s sc_terrain_own_point(const ScTerrain *terrain, vec3s point)
{
    const mat4s *matrix = &terrain->tile.placed.matrix;
    const vec3s offset = glms_vec3_sub(point, glms_vec3(matrix->col[3]));
    vec3s own;
    /* Its axes are square to each other. */
    for (int axis = 0; axis < 3; axis++) {
        const vec3s along = glms_vec3(matrix->col[axis]);
        own.raw[axis] = glms_vec3_dot(offset, along) / glms_vec3_norm2(along);
    }
    return own;
}

/* Held to just outside any terrain, so that it fits an int. */
static float in_squares(const ScTerrain *terrain, float length)
{
    return glm_clamp(length / terrain->spacing, -SC_MAX_TERRAIN_SIDE, 2 * SC_MAX_TERRAIN_SIDE);
}

ScTerrainRange sc_terrain_vertices_in(const ScTerrain *terrain, ScBounds own)
{
    return (ScTerrainRange){MAX((int)ceilf(in_squares(terrain, own.min.x)), 0),
                            MAX((int)ceilf(in_squares(terrain, own.min.z)), 0),
                            MIN((int)floorf(in_squares(terrain, own.max.x)), terrain->columns - 1),
                            MIN((int)floorf(in_squares(terrain, own.max.z)), terrain->rows - 1)};
}

ScTerrainRange sc_terrain_squares_in(const ScTerrain *terrain, ScBounds own, int margin)
{
    return (ScTerrainRange){
        MAX((int)floorf(in_squares(terrain, own.min.x)) - margin, 0),
        MAX((int)floorf(in_squares(terrain, own.min.z)) - margin, 0),
        MIN((int)floorf(in_squares(terrain, own.max.x)) + margin, terrain->columns - 2),
        MIN((int)floorf(in_squares(terrain, own.max.z)) + margin, terrain->rows - 2)};
}

typedef struct {
    int x, z;
    float weights[2][2]; /* of its corners, by row and column */
} Place;

static Place locate(const ScTerrain *terrain, float east, float south)
{
    float u = glm_clamp(east / terrain->spacing, 0, (float)terrain->columns - 1);
    float v = glm_clamp(south / terrain->spacing, 0, (float)terrain->rows - 1);
    const int x = MIN((int)u, terrain->columns - 2);
    const int z = MIN((int)v, terrain->rows - 2);
    u -= (float)x;
    v -= (float)z;
    const float far =
        sc_terrain_splits_from_north_west(terrain, x, z) ? MIN(u, v) : MAX(u + v - 1, 0);
    return (Place){x, z, {{1 - u - v + far, u - far}, {v - far, far}}};
}

float sc_terrain_own_height_at(const ScTerrain *terrain, float east, float south)
{
    const Place place = locate(terrain, east, south);
    /* From one corner, so that level ground gives exactly its height. */
    const float base = sc_terrain_height(terrain, place.x, place.z);
    float rise = 0;
    for (int i = 1; i < 4; i++)
        rise += place.weights[i / 2][i % 2] *
                (sc_terrain_height(terrain, place.x + i % 2, place.z + i / 2) - base);
    return base + rise;
}

static vec3s normal_at(const ScTerrain *terrain, vec3s own)
{
    const Place place = locate(terrain, own.x, own.z);
    vec3s sum = glms_vec3_zero();
    for (int i = 0; i < 4; i++)
        sum = sc_vec3_step(sum, sc_terrain_own_normal(terrain, place.x + i % 2, place.z + i / 2),
                           place.weights[i / 2][i % 2]);
    const mat3s matrix = sc_matrix_for_normals(&terrain->tile.placed.matrix);
    return sc_matrix_normal(&matrix, sum);
}

bool sc_terrain_ground(const ScTerrain *terrain, vec3s point, vec3s *ground, vec3s *normal)
{
    vec3s own = sc_terrain_own_point(terrain, point);
    own.y = sc_terrain_own_height_at(terrain, own.x, own.z);
    *ground = sc_matrix_point(&terrain->tile.placed.matrix, own);
    if (normal != NULL)
        *normal = normal_at(terrain, own);
    return own.x >= 0 && own.x <= (float)(terrain->columns - 1) * terrain->spacing && own.z >= 0 &&
           own.z <= (float)(terrain->rows - 1) * terrain->spacing;
}
