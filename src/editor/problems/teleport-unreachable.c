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

static bool is_plain_floor(const ScProfile *profile, const ScRecord *record)
{
    const ScTile *tile = sc_tile_or_brush(record);
    return tile != NULL && tile->solid && sc_text(tile->surface)[0] == '\0';
}

/* With its box, which is too slow to work out again for each zone. */
typedef struct {
    const ScPlaced *placed;
    ScBounds bounds;
} Candidate;

static GArray *gather(const ScLevel *level, bool (*wanted)(const ScProfile *, const ScRecord *))
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        if (!wanted(sc_level_profile(level), walk.record))
            continue;
        const Candidate candidate = {sc_placed_cast(walk.record),
                                     sc_level_bounds_of(level, walk.record)};
        g_array_append_val(candidates, candidate);
    }
    return candidates;
}

/* A door, or else the highest floor, from which the zone would fire. NULL for none. */
static const ScPlaced *that_fires(const ScLevel *level, const ScZone *zone,
                                  const GArray *candidates)
{
    const ScBounds column = column_of(zone);
    const ScPlaced *best = NULL;
    float highest = -INFINITY;
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        const ScPlaced *placed = candidate->placed;
        if (placed->record.kind == SC_KIND_OBJECT) {
            if (sc_level_zone_fired(level, placed->transform.position) == zone)
                return placed;
        } else if (sc_bounds_overlap(column, candidate->bounds)) {
            const float height = firing_height(level, zone, placed);
            best = height > highest ? placed : best;
            highest = MAX(highest, height);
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
    g_autoptr(GArray) exits = gather(level, is_exit);
    g_autoptr(GArray) floors = NULL;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        const ScZone *zone = sc_zone_cast(walk.record);
        if (zone->start || that_fires(level, zone, exits) != NULL)
            continue;
        ScProblem *problem =
            sc_report(search, walk.record, _("no exit floor or door in its trigger cell fires it"));
        problem->place = sc_zone_trigger_bounds(zone);
        if (floors == NULL)
            floors = gather(level, is_plain_floor);
        if (exit_surface(level) != NULL && that_fires(level, zone, floors) != NULL)
            problem->fix_label = _("Make Exit Floor");
    }
}

static void fix(ScEdit *edit, const ScProblem *problem)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScZone *zone =
        sc_zone_cast(sc_level_find(level, g_array_index(problem->causes, ScKey, 0)));
    g_autoptr(GArray) floors = gather(level, is_plain_floor);
    sc_text_set(&SC_EDIT(ScTile, edit, that_fires(level, zone, floors))->surface,
                exit_surface(level));
}

const ScRule sc_rule_teleport_unreachable = {"teleport-unreachable", SC_SEVERITY_INFO, find, fix};
