/* Zones that no exit floor or door can fire. */
#include "editor/problems/rules.h"

#include "model/facet.h"
#include "model/level-query.h"
#include "model/zones.h"

#include <glib/gi18n.h>

/* In cells. A floor that only touches the trigger cell's side is not in it. */
#define EDGE_SLACK 1e-3F
/* The least upward part of a floor's unit normal, which leaves out walls and ceilings. */
#define LEAST_UPWARD 0.1F

/* The trigger cell at every height: the firing rule decides which heights count. */
static ScBounds column_of(const ScZone *zone)
{
    ScBounds column = sc_bounds_grow(sc_zone_trigger_bounds(zone), -EDGE_SLACK);
    column.min.y = -INFINITY;
    column.max.y = INFINITY;
    return column;
}

/* The highest part of the tile's floor in the trigger's column from which the zone fires, or
 * -INFINITY. A triangle counts by its box. */
static float firing_height(const ScLevel *level, const ScZone *zone, const ScPlaced *tile)
{
    const ScBounds column = column_of(zone);
    if (!sc_bounds_overlap(column, sc_level_bounds_of(level, &tile->record)))
        return -INFINITY;
    const ScMeshData *mesh = &sc_level_mesh_of(level, &tile->record)->data;
    const float up = sc_matrix_is_mirrored(&tile->matrix) ? -1 : 1;
    vec3s feet = sc_bounds_center(sc_zone_trigger_bounds(zone));
    const float highest_in_reach = feet.y - zone->height_test;
    float best = -INFINITY;
    for (guint i = 0; i < mesh->triangle_count; i++) {
        const ScFacet facet = sc_mesh_facet(mesh, i, &tile->matrix);
        const ScBounds box = sc_facet_bounds(&facet);
        if (!sc_bounds_overlap(column, box) || up * sc_facet_normal(&facet).y < LEAST_UPWARD)
            continue;
        feet.y = CLAMP(highest_in_reach, box.min.y, box.max.y);
        if (sc_level_zone_fired(level, feet) == zone)
            best = MAX(best, feet.y);
    }
    return best;
}

static bool is_exit(const ScProfile *profile, const ScRecord *record)
{
    const ScObject *object = sc_object_cast(record);
    if (object != NULL)
        return sc_profile_class(profile, object->class_name)->role == SC_OBJECT_DOOR;
    const char *surface = sc_tile_or_brush(record)->surface;
    return sc_profile_surface_role(profile, surface) == SC_SURFACE_EXIT_FLOOR;
}

static bool is_fired_by_any(const ScLevel *level, const ScZone *zone, const GPtrArray *exits)
{
    for (guint i = 0; i < exits->len; i++) {
        const ScPlaced *placed = exits->pdata[i];
        if (placed->record.kind == SC_KIND_OBJECT
                ? sc_level_zone_fired(level, placed->transform.position) == zone
                : isfinite(firing_height(level, zone, placed)))
            return true;
    }
    return false;
}

/* The highest solid floor without a surface kind that would fire the zone, or NULL. */
static const ScTile *plain_floor_of(const ScLevel *level, const ScZone *zone)
{
    const ScTile *best = NULL;
    float highest = -INFINITY;
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        if (!tile->solid || sc_text(tile->surface)[0] != '\0')
            continue;
        const float height = firing_height(level, zone, &tile->placed);
        if (height > highest) {
            highest = height;
            best = tile;
        }
    }
    return best;
}

static const char *exit_surface(const ScLevel *level)
{
    return sc_profile_surface_for(sc_level_profile(level), SC_SURFACE_EXIT_FLOOR);
}

static void find(const ScLevel *level, ScSearch *search)
{
    g_autoptr(GPtrArray) exits = g_ptr_array_new();
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        if (is_exit(sc_level_profile(level), walk.record))
            g_ptr_array_add(exits, SC_RECORD(walk.record));
    }
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        const ScZone *zone = sc_zone_cast(walk.record);
        if (zone->start || is_fired_by_any(level, zone, exits))
            continue;
        ScProblem *problem =
            sc_report(search, walk.record, _("no exit floor or door in its trigger cell fires it"));
        problem->place = sc_zone_trigger_bounds(zone);
        if (exit_surface(level) != NULL && plain_floor_of(level, zone) != NULL)
            problem->fix_label = _("Make Exit Floor");
    }
}

static void fix(ScEdit *edit, const ScProblem *problem)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScZone *zone =
        sc_zone_cast(sc_level_find(level, g_array_index(problem->causes, ScKey, 0)));
    sc_text_set(&SC_EDIT(ScTile, edit, plain_floor_of(level, zone))->surface, exit_surface(level));
}

const ScRule sc_rule_teleport_unreachable = {"teleport-unreachable", SC_SEVERITY_INFO, find, fix};
