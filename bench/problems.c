#include "editor/problems/problems.h"
#include "bench.h"
#include "model/bake-fingerprint.h"
#include "put.h"

#include <stdio.h>

#define TILES 50000
#define TILES_IN_A_ROW 250
#define TILE_SIDE 2
#define TILES_PER_LIGHT 250
#define TILES_PER_ZONE 1000

/* Unlit floors under small lamps, with zones that nothing fires: every slow rule has work. */
static ScLevel *crowded_level(const ScLevel *hills)
{
    ScLevel *level = sc_level_new();
    put(level, sc_record_copy(&sc_level_mesh(hills, FLOOR_PIECE)->record));
    ScGrid *grid = sc_grid_new();
    grid->width = grid->height = TILES_IN_A_ROW * TILE_SIDE;
    put(level, SC_RECORD(grid));
    for (int i = 0; i < TILES; i++) {
        const int x = i % TILES_IN_A_ROW * TILE_SIDE;
        const int z = i / TILES_IN_A_ROW * TILE_SIDE;
        ScTile *tile = sc_tile_new();
        tile->mesh = FLOOR_PIECE;
        tile->placed.transform.position = sc_vec3(x, 0, z);
        put(level, SC_RECORD(tile));
        if (i % TILES_PER_LIGHT == 0) {
            ScLight *lamp = sc_light_new();
            lamp->position = sc_vec3(z, 1, z);
            lamp->falloff_radius = TILE_SIDE;
            put(level, SC_RECORD(lamp));
        }
        if (i % TILES_PER_ZONE == 0) {
            ScZone *zone = sc_zone_new();
            zone->trigger[2] = z;
            put(level, SC_RECORD(zone));
        }
    }
    ScSettings *settings = sc_settings_new();
    g_autofree char *fingerprint = sc_bake_fingerprint(level);
    sc_text_set(&settings->baked_from, fingerprint);
    put(level, SC_RECORD(settings));
    return level;
}

static void time_check(const ScLevel *level)
{
    const double start = thread_time();
    g_autoptr(ScLevel) copy = sc_level_copy(level);
    const double copied = thread_time();
    g_autoptr(GPtrArray) errors = sc_problems_find(copy, SC_SEVERITY_ERROR);
    const double errors_found = thread_time();
    g_autoptr(GPtrArray) all = sc_problems_find(copy, SC_SEVERITY_INFO);
    printf("Problems of %u tiles: copy %.1f ms, errors %.1f ms, all %u in %.0f ms\n",
           sc_level_count(level, SC_KIND_TILE), copied - start, errors_found - copied, all->len,
           thread_time() - errors_found);
}

void time_problems(const ScLevel *level, bool crowded_too)
{
    time_check(level);
    if (!crowded_too)
        return;
    g_autoptr(ScLevel) crowded = crowded_level(level);
    time_check(crowded);
}
