/* Light that is missing, or out of date. */
#include "editor/problems/problems-private.h"

#include "model/level/bake-fingerprint.h"
#include "model/level/level-query.h"
#include "model/level/scenarios.h"

#include <glib/gi18n.h>

/* An even grey that a bake has made, such as a floor's under a white sun, is light like any other.
 * `colors` (ScRgba) is room to work in. */
static bool is_unlit(const ScTile *tile, const ScMesh *mesh, GArray *colors)
{
    if (mesh->data.triangle_count == 0)
        return false;
    g_array_set_size(colors, mesh->data.vertex_count);
    sc_tile_final_colors(tile, mesh, 0, (ScRgba *)colors->data);
    const uint8_t grey = g_array_index(colors, ScRgba, 0).r;
    if (tile->light != NULL && grey != 0 && grey != SC_NEUTRAL_BYTE)
        return false;
    for (guint i = 0; i < colors->len; i++) {
        const ScRgba color = g_array_index(colors, ScRgba, i);
        if (color.r != grey || color.g != grey || color.b != grey)
            return false;
    }
    return true;
}

static void find_unlit(const ScLevel *level, ScProblemSearch *search)
{
    g_autoptr(GArray) colors = g_array_new(FALSE, FALSE, sizeof(ScRgba));
    g_autoptr(GArray) unlit = g_array_new(FALSE, FALSE, sizeof(ScKey));
    bool any_unbaked = false;
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        if (!tile->visible || !is_unlit(tile, sc_level_mesh_of(level, walk.record), colors))
            continue;
        const ScKey key = sc_record_key(walk.record);
        g_array_append_val(unlit, key);
        any_unbaked = any_unbaked || (tile->light == NULL && !tile->light_frozen);
    }
    if (unlit->len == 0)
        return;
    ScProblem *problem =
        sc_report(search, NULL,
                  ngettext("%'u tile or brush is flat grey or black",
                           "%'u tiles or brushes are flat grey or black", unlit->len),
                  unlit->len);
    g_array_append_vals(problem->causes, unlit->data, unlit->len);
    /* Otherwise a bake would only give the same again. */
    if (any_unbaked)
        problem->fix_label = _("Bake");
}

const ScProblemRule sc_rule_tile_unlit = {"tile-unlit", SC_SEVERITY_INFO, find_unlit,
                                          .fixed_by_bake = true};

static void find_stale(const ScLevel *level, ScProblemSearch *search)
{
    const guint tiles = sc_level_count_kinds(level, SC_TILE_KINDS);
    if (tiles == 0)
        return;
    if (sc_bake_is_stale(level))
        sc_report(search, NULL, _("Geometry, lights or bake settings have changed since the bake"))
            ->fix_label = _("Bake");
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_SCENARIO)); sc_walk_next(&walk);) {
        if (sc_scenario_is_stale(level, walk.record->id))
            sc_report(search, NULL, _("The light of the scenario “%s” is missing or out of date"),
                      walk.record->name)
                ->fix_label = _("Bake");
    }
}

const ScProblemRule sc_rule_bake_stale = {"bake-stale", SC_SEVERITY_INFO, find_stale,
                                          .fixed_by_bake = true};
