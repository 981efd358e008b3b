#include "editor/visibility/digests.h"

#include "editor/visibility/floor-fog.h"
#include "model/game/collision-shapes.h"
#include "model/game/culling.h"
#include "model/game/zones.h"
#include "model/level/level-query.h"

/* Lengths count in this many parts of a cell, so that the rounding which grouping causes is no
 * change. */
#define CELL_PARTS 512
#define MAX_LENGTH 1e9F

/* Not for security. The constant is 2^64 over the golden ratio. */
static guint64 mix(guint64 hash, guint64 value)
{
    hash = (hash + value + 1) * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29U;
}

static guint64 mix_length(guint64 hash, float length)
{
    return mix(hash, (guint64)llroundf(glm_clamp(length, -MAX_LENGTH, MAX_LENGTH) * CELL_PARTS));
}

static guint64 mix_point(guint64 hash, vec3s point)
{
    return mix_length(mix_length(mix_length(hash, point.x), point.y), point.z);
}

static guint64 hash_mesh(const ScLevel *level, const ScMesh *mesh)
{
    guint64 hash = 0;
    for (guint i = 0; i < mesh->data.vertex_count; i++)
        hash = mix_point(hash, mesh->data.positions[i]);
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        const ScMaterial *material = sc_level_material(level, run.material);
        hash = mix(mix(hash, material->alpha_mode == SC_ALPHA_OPAQUE), material->double_sided);
        for (guint i = 0; i < 3 * run.triangle_count; i++)
            hash = mix(hash, run.indices[i]);
    }
    return hash;
}

/* `meshes` maps each mesh that has been met to its hash. */
static guint64 hash_placed(const ScLevel *level, const ScPlaced *placed, GHashTable *meshes)
{
    const ScProfile *profile = sc_level_profile(level);
    /* Dividing for light moves no surface, but may take its triangles into other regions. */
    const ScMesh *mesh = sc_is_culled_by_triangle(level, &placed->record)
                             ? sc_level_mesh_of(level, &placed->record)
                             : sc_level_base_mesh_of(level, &placed->record);
    guint64 hash = 0;
    if (mesh != NULL && !g_hash_table_contains(meshes, mesh)) {
        hash = hash_mesh(level, mesh);
        g_hash_table_insert(meshes, (gpointer)mesh, g_memdup2(&hash, sizeof hash));
    }
    if (mesh != NULL)
        hash = *(const guint64 *)g_hash_table_lookup(meshes, mesh);
    for (int column = 0; column < 4; column++)
        hash = mix_point(hash, glms_vec3(placed->matrix.col[column]));
    const ScTile *tile = sc_tile_or_brush(&placed->record);
    if (tile != NULL)
        return mix(mix(mix(hash, tile->visible), sc_tile_is_solid(level, tile)),
                   sc_profile_surface_role(profile, tile->surface));
    const ScObject *object = sc_object_cast(&placed->record);
    const bool start =
        sc_profile_class(profile, object->class_name)->role == SC_OBJECT_PLAYER_START;
    const ScBounds drawn = sc_drawn_bounds_of(level, &placed->record);
    if (sc_bounds_is_empty(drawn))
        return mix(hash, start);
    return mix(mix(mix_point(mix_point(hash, drawn.min), drawn.max), object->always_drawn), start);
}

static guint64 hash_zone(const ScZone *zone, bool with_fog)
{
    guint64 hash = zone->start || zone->moves_player ? mix_point(0, zone->target) : 0;
    if (!with_fog)
        return hash;
    const ScBounds trigger = sc_zone_trigger_bounds(zone);
    hash = mix(mix_point(mix_point(hash, trigger.min), trigger.max), zone->height_test);
    return mix_length(mix(hash, zone->start), sc_zone_draw_distance(zone));
}

static char *as_text(guint64 hash)
{
    return g_strdup_printf("%016" G_GINT64_MODIFIER "x", hash);
}

char *sc_visibility_geometry_digest(const ScLevel *level, float draw_distance)
{
    const ScBounds grid = sc_grid_bounds(sc_level_grid(level));
    g_autoptr(GHashTable) meshes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    /* A sum, since the order of instances depends on the order of edits. */
    guint64 sum = mix_point(mix_point(mix_length(0, draw_distance), grid.min), grid.max);
    const bool with_fog = sc_fog_shortens(level, draw_distance);
    const ScKinds kinds = SC_PLACED_KINDS | SC_KIND_BIT(SC_KIND_ZONE);
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        const ScZone *zone = sc_zone_cast(walk.record);
        if (walk.record->excluded)
            continue;
        sum += zone != NULL ? hash_zone(zone, with_fog)
                            : hash_placed(level, sc_placed_cast(walk.record), meshes);
    }
    return as_text(sum);
}

char *sc_visibility_cells_digest(const ScLevel *level)
{
    const ScGrid *grid = sc_level_grid(level);
    g_autofree uint8_t *cells =
        sc_regions_unpack(sc_level_regions(level), grid->width, grid->height);
    guint64 hash = 0;
    for (int row = 0; row < grid->height; row++) {
        for (int column = 0; column < grid->width; column++) {
            const uint8_t region = cells[(size_t)row * grid->width + column];
            if (region != 0)
                hash = mix(mix(mix(hash, grid->origin[0] + column), grid->origin[1] + row), region);
        }
    }
    return as_text(hash);
}
