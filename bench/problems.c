#include "editor/problems/problems.h"
#include "bench.h"
#include "model/game/zones.h"
#include "model/level/bake-fingerprint.h"
#include "put.h"

#include <stdio.h>

#define TILES 50000
#define TILES_IN_A_ROW 250
#define TILE_SIDE 2
#define TILES_PER_LIGHT 250
#define TILES_PER_ZONE 1000
#define MAX_ZONES 20000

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

/* A floor, a door, a zone and a lamp on each of `count` cells. Half of the zones are off the grid,
 * and half of the doors are missing. */
static ScLevel *level_of_zones(const ScLevel *hills, int count)
{
    ScLevel *level = sc_level_new();
    put(level, sc_record_copy(&sc_level_mesh(hills, FLOOR_PIECE)->record));
    ScGrid *grid = sc_grid_new();
    grid->width = TILES_IN_A_ROW * TILE_SIDE / 2;
    grid->height = TILES_IN_A_ROW * TILE_SIDE;
    put(level, SC_RECORD(grid));
    for (int i = 0; i < count; i++) {
        const int row = i / TILES_IN_A_ROW;
        const vec3s place = sc_vec3(i % TILES_IN_A_ROW * TILE_SIDE, 0, row * TILE_SIDE);
        ScTile *tile = sc_tile_new();
        tile->mesh = FLOOR_PIECE;
        tile->placed.transform.position = place;
        put(level, SC_RECORD(tile));
        ScObject *object = sc_object_new();
        sc_text_set(&object->class_name, i % 2 == 0 ? "Door" : "Prop");
        object->placed.transform.position = place;
        put(level, SC_RECORD(object));
        ScZone *zone = sc_zone_new();
        sc_zone_set_trigger(zone, place);
        zone->target = place;
        put(level, SC_RECORD(zone));
        ScLight *lamp = sc_light_new();
        lamp->position = sc_vec3(place.x, 1, place.z);
        lamp->falloff_radius = TILE_SIDE;
        put(level, SC_RECORD(lamp));
    }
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
    printf("Problems of %u tiles, %u zones and %u lights: copy %.1f ms, errors %.1f ms, all %u in "
           "%.0f ms\n",
           sc_level_count(level, SC_KIND_TILE), sc_level_count(level, SC_KIND_ZONE),
           sc_level_count(level, SC_KIND_LIGHT), copied - start, errors_found - copied, all->len,
           thread_time() - errors_found);
}

void time_problems(const ScLevel *level, bool crowded_too)
{
    time_check(level);
    if (!crowded_too)
        return;
    g_autoptr(ScLevel) crowded = crowded_level(level);
    time_check(crowded);
    /* Twice as many should take twice as long. */
    for (int count = MAX_ZONES / 4; count <= MAX_ZONES; count *= 2) {
        g_autoptr(ScLevel) zoned = level_of_zones(level, count);
        time_check(zoned);
    }
}
