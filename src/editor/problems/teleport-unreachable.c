/* Zones that no exit floor or door can fire. */
#include "editor/problems/problems-private.h"

#include "editor/edits/placed-index.h"
#include "model/game/collision-shapes.h"

#include <glib/gi18n.h>

/* A chunk of terrain has no surface kind of its own. */
#define FLOOR_KINDS (SC_TILE_KINDS & SC_NODE_KINDS)

static bool is_plain_floor(const ScLevel *level, const ScRecord *record)
{
    const ScTile *tile = sc_tile_or_brush(record);
    return tile != NULL && sc_tile_is_solid(level, tile) && sc_text(tile->surface)[0] == '\0';
}

/* The door or floor that is highest among those from which the zone would fire. NULL for none. */
static const ScPlaced *that_fires(ScPlacedIndex *candidates, const ScFiring *firing)
{
    g_autoptr(GArray) places = sc_placed_index_firing(candidates, firing);
    const ScPlacedBox *best = NULL;
    for (guint i = 0; i < places->len; i++) {
        const ScPlacedBox *place = &g_array_index(places, ScPlacedBox, i);
        if (best == NULL || place->bounds.max.y > best->bounds.max.y)
            best = place;
    }
    return best != NULL ? best->placed : NULL;
}

static const char *exit_surface(const ScLevel *level)
{
    return sc_profile_surface_for(sc_level_profile(level), SC_SURFACE_EXIT_FLOOR);
}

static void find(const ScLevel *level, ScProblemSearch *search)
{
    /* Such a game fires its zones in some other way. */
    if (exit_surface(level) == NULL &&
        sc_profile_class_for(sc_level_profile(level), SC_OBJECT_DOOR) == NULL)
        return;
    g_autoptr(GArray) firings = sc_level_firings(level);
    g_autoptr(ScPlacedIndex) exits = sc_placed_index_new(level, SC_PLACED_KINDS, sc_is_exit);
    g_autoptr(ScPlacedIndex) floors = NULL;
    for (guint i = 0; i < firings->len; i++) {
        const ScFiring *firing = &g_array_index(firings, ScFiring, i);
        if (sc_zone_is_volume(firing->zone) || that_fires(exits, firing) != NULL)
            continue;
        ScProblem *problem = sc_report(search, &firing->zone->record,
                                       _("no exit floor or door in its trigger cell fires it"));
        problem->place = sc_zone_trigger_bounds(firing->zone);
        if (floors == NULL)
            floors = sc_placed_index_new(level, FLOOR_KINDS, is_plain_floor);
        if (exit_surface(level) != NULL && that_fires(floors, firing) != NULL)
            problem->fix_label = _("Make Exit Floor");
    }
}

static void fix(ScEdit *edit, const ScProblem *problem)
{
    const ScLevel *level = sc_edit_level(edit);
    g_autoptr(GArray) firings = sc_level_firings(level);
    g_autoptr(ScPlacedIndex) floors = sc_placed_index_new(level, FLOOR_KINDS, is_plain_floor);
    for (guint i = 0; i < firings->len; i++) {
        const ScFiring *firing = &g_array_index(firings, ScFiring, i);
        if (firing->zone->record.id == g_array_index(problem->causes, ScKey, 0).id)
            sc_text_set(&SC_EDIT(ScTile, edit, that_fires(floors, firing))->surface,
                        exit_surface(level));
    }
}

const ScProblemRule sc_rule_teleport_unreachable = {"teleport-unreachable", SC_SEVERITY_INFO, find,
                                                    fix};
