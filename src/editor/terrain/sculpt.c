#include "editor/terrain/sculpt.h"

/* What a dab at full strength adds in its middle, as a share of its radius. */
#define RISE_PER_RADIUS 0.1F
#define NOISE_BUMPS_PER_RADIUS 3
/* In cells: a height this near to where it is going gets there, so that flat ground is flat. */
#define ARRIVED 0.01F

float sc_terrain_dab_weight(const ScTerrain *terrain, const ScTerrainDab *dab, float x, float z)
{
    const float distance =
        hypotf(x * terrain->spacing - dab->centre.x, z * terrain->spacing - dab->centre.z);
    return dab->strength * sc_falloff_at(dab->falloff, distance / dab->radius);
}

ScBounds sc_terrain_dab_bounds(const ScTerrainDab *dab)
{
    return sc_bounds_grow((ScBounds){dab->centre, dab->centre}, dab->radius);
}

/* From -1 to 1. */
static float chance_at(guint32 seed, int x, int z)
{
    guint32 bits = seed + (guint32)x * 0x9e3779b1U + (guint32)z * 0x85ebca77U;
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 15U) * 0x2c1b3c6dU;
    return (float)(bits >> 8U) / (1U << 23U) - 1;
}

static float noise_at(guint32 seed, float x, float z)
{
    const int column = (int)floorf(x);
    const int row = (int)floorf(z);
    float rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = glm_smoothinterp(chance_at(seed, column, row + i),
                                   chance_at(seed, column + 1, row + i), x - (float)column);
    return glm_smoothinterp(rows[0], rows[1], z - (float)row);
}

static float mean_round(const ScTerrain *terrain, int x, int z)
{
    float sum = 0;
    for (int i = 0; i < 9; i++)
        sum += sc_terrain_height(terrain, x + i % 3 - 1, z + i / 3 - 1);
    return sum / 9;
}

static float approach(float height, float target, float weight)
{
    const float nearer = glm_lerpc(height, target, 2 * weight);
    return fabsf(nearer - target) < ARRIVED ? target : nearer;
}

static float sculpted(const ScTerrain *terrain, const ScSculpting *sculpting,
                      const ScTerrainDab *dab, int x, int z)
{
    const float height = sc_terrain_height(terrain, x, z);
    const float weight = sc_terrain_dab_weight(terrain, dab, (float)x, (float)z);
    const float rise = weight * RISE_PER_RADIUS * dab->radius;
    const float step = sculpting->terrace_height;
    if (weight == 0)
        return height;
    switch (sculpting->mode) {
    case SC_SCULPT_RAISE:
        return height + rise;
    case SC_SCULPT_LOWER:
        return height - rise;
    case SC_SCULPT_FLATTEN:
        return approach(height, sculpting->level, weight);
    case SC_SCULPT_TERRACE: {
        const float over = sc_terrain_height(sculpting->before, x, z) - sculpting->level;
        return approach(height, sculpting->level + step * roundf(over / step), weight);
    }
    case SC_SCULPT_NOISE: {
        const float bumps = MIN(NOISE_BUMPS_PER_RADIUS * terrain->spacing / dab->radius, 1);
        return height + rise * noise_at(sculpting->seed, bumps * (float)x, bumps * (float)z);
    }
    default:
        return glm_lerp(height, mean_round(terrain, x, z), weight);
    }
}

void sc_terrain_sculpt(ScTerrain *terrain, const ScSculpting *sculpting, const ScTerrainDab *dab)
{
    const ScTerrainRange range = sc_terrain_vertices_in(terrain, sc_terrain_dab_bounds(dab));
    const int across = MAX(range.last_x - range.first_x + 1, 0);
    const int count = across * MAX(range.last_z - range.first_z + 1, 0);
    /* Smoothing reads the neighbours as they were. */
    g_autofree float *heights = g_new(float, count);
    for (int i = 0; i < count; i++)
        heights[i] = sculpted(terrain, sculpting, dab, range.first_x + i % across,
                              range.first_z + i / across);
    for (int i = 0; i < count; i++)
        sc_terrain_set_height(terrain, range.first_x + i % across, range.first_z + i / across,
                              heights[i]);
}

void sc_terrain_ramp(ScTerrain *terrain, vec3s from, vec3s to, float radius, ScFalloff falloff)
{
    const vec2s start = {{from.x, from.z}};
    const vec2s line = {{to.x - from.x, to.z - from.z}};
    const ScTerrainRange range = sc_terrain_vertices_in(
        terrain, sc_bounds_grow(sc_bounds_add((ScBounds){from, from}, to), radius));
    for (int z = range.first_z; !glms_vec2_eq(line, 0) && z <= range.last_z; z++) {
        for (int x = range.first_x; x <= range.last_x; x++) {
            const vec3s vertex = sc_terrain_own_vertex(terrain, x, z);
            const vec2s offset = glms_vec2_sub((vec2s){{vertex.x, vertex.z}}, start);
            const float along = glm_clamp_zo(glms_vec2_dot(offset, line) / glms_vec2_norm2(line));
            const float aside = glms_vec2_distance(offset, glms_vec2_scale(line, along));
            const float weight = sc_falloff_at(falloff, MAX(2 * aside / radius - 1, 0));
            const float height = glm_lerp(from.y, to.y, along);
            sc_terrain_set_height(terrain, x, z,
                                  weight == 1 ? height : glm_lerp(vertex.y, height, weight));
        }
    }
}
