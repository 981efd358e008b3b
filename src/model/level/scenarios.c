#include "model/level/scenarios.h"

#include "model/level/bake-fingerprint.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"
#include "model/level/overrides.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

const ScScenario *sc_level_scenario(const ScLevel *level, ScId id)
{
    return sc_scenario_cast(sc_level_find(level, (ScKey){SC_KIND_SCENARIO, id}));
}

const char *sc_level_scenario_name(const ScLevel *level, ScId id)
{
    const ScScenario *scenario = sc_level_scenario(level, id);
    return scenario != NULL ? scenario->record.name : SC_DEFAULT_SCENARIO_NAME;
}

GArray *sc_level_scenario_ids(const ScLevel *level)
{
    GArray *ids = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(ScId)), 1);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_SCENARIO)); sc_walk_next(&walk);)
        g_array_append_val(ids, walk.record->id);
    return ids;
}

bool sc_level_find_scenario(const ScLevel *level, const char *name, ScId *id, GError **error)
{
    g_autoptr(GArray) ids = sc_level_scenario_ids(level);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < ids->len; i++) {
        *id = g_array_index(ids, ScId, i);
        if (g_str_equal(sc_level_scenario_name(level, *id), name))
            return true;
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "",
                               sc_level_scenario_name(level, *id));
    }
    return sc_fail(error, SC_ERROR_INVALID, _("there is no scenario “%s”; the level has %s"), name,
                   names->str);
}

ScBakeSettings *sc_level_bake_in(const ScLevel *level, ScId scenario)
{
    const ScScenario *found = sc_level_scenario(level, scenario);
    return (ScBakeSettings *)sc_record_overrides_apply(found != NULL ? found->bake : NULL,
                                                       &sc_level_bake(level)->record);
}

bool sc_light_is_off_in(const ScLevel *level, ScId id, const ScRecord *light)
{
    const ScScenario *scenario = sc_level_scenario(level, id);
    if (scenario == NULL || scenario->layers_off[0] == SC_NO_ID)
        return false;
    for (const ScRecord *node = light; node != NULL;
         node = SC_RECORD(sc_level_parent_of(level, node))) {
        if (sc_scenario_turns_off(scenario, node->layer))
            return true;
    }
    return false;
}

static ScColor color_of(const GPtrArray *colors, const ScZone *zone, ScColor own)
{
    const ScColor *color = sc_zone_color_find(colors, sc_record_number(&zone->record));
    return color != NULL ? *color : own;
}

static void recolor_zone(const ScScenario *scenario, ScZone *zone)
{
    if (scenario == NULL)
        return;
    zone->fog_color = color_of(scenario->fog_colors, zone, zone->fog_color);
    zone->ambient = color_of(scenario->ambients, zone, zone->ambient);
}

static ScColor mix(ScColor from, ScColor to, float amount)
{
    return sc_color_from_unit(glms_vec3_lerp(sc_color_unit(from), sc_color_unit(to), amount));
}

ScZone sc_zone_in_blend(const ScLevel *level, ScScenarioBlend blend, const ScZone *zone)
{
    ScZone from = *zone;
    ScZone to = *zone;
    recolor_zone(sc_level_scenario(level, blend.from), &from);
    recolor_zone(sc_level_scenario(level, blend.to), &to);
    from.fog_color = mix(from.fog_color, to.fog_color, blend.amount);
    from.ambient = mix(from.ambient, to.ambient, blend.amount);
    return from;
}

ScTile sc_tile_in_scenario(const ScTile *tile, ScId scenario)
{
    const ScScenarioLight *baked = sc_scenario_light_find(tile->scenario_light, scenario);
    ScTile shown = *tile;
    if (baked != NULL && scenario != SC_NO_ID && !tile->light_frozen) {
        shown.light = baked->light;
        shown.light_frames = baked->light_frames;
    }
    return shown;
}

void sc_tile_colors_in_blend(const ScTile *tile, const ScMesh *mesh, ScScenarioBlend blend,
                             guint frame, ScRgba *colors)
{
    if (tile->scenario_light == NULL) {
        sc_tile_final_colors(tile, mesh, frame, colors);
        return;
    }
    const ScTile from = sc_tile_in_scenario(tile, blend.from);
    sc_tile_final_colors(&from, mesh, frame, colors);
    if (blend.amount == 0)
        return;
    const ScTile to = sc_tile_in_scenario(tile, blend.to);
    g_autofree ScRgba *others = g_new(ScRgba, mesh->data.vertex_count);
    sc_tile_final_colors(&to, mesh, frame, others);
    uint8_t *bytes = (uint8_t *)colors;
    const uint8_t *other_bytes = (const uint8_t *)others;
    for (size_t i = 0; i < mesh->data.vertex_count * sizeof(ScRgba); i++)
        bytes[i] = sc_byte_round(glm_lerp(bytes[i], other_bytes[i], blend.amount));
}

bool sc_tile_has_light_frames(const ScTile *tile)
{
    for (guint i = 0; i < sc_record_list_length(tile->scenario_light); i++) {
        if (((const ScScenarioLight *)tile->scenario_light->pdata[i])->light_frames != NULL)
            return true;
    }
    return tile->light_frames != NULL;
}

bool sc_scenario_blend_equal(ScScenarioBlend a, ScScenarioBlend b)
{
    return a.from == b.from && a.to == b.to && a.amount == b.amount;
}

static void take_scenario_light(ScTile *tile, ScId scenario)
{
    g_autoptr(GPtrArray) list = g_steal_pointer(&tile->scenario_light);
    const ScScenarioLight *baked = sc_scenario_light_find(list, scenario);
    if (tile->light_frozen)
        return;
    const bool flickers = baked != NULL && baked->light_frames != NULL;
    sc_bytes_take(&tile->light, baked != NULL ? g_bytes_ref(baked->light) : NULL);
    sc_bytes_take(&tile->light_frames, flickers ? g_bytes_ref(baked->light_frames) : NULL);
}

ScRecord *sc_record_in_scenario(const ScLevel *level, ScId id, const ScRecord *record)
{
    const ScScenario *scenario = sc_level_scenario(level, id);
    const ScKinds changed = SC_KIND_BIT(SC_KIND_SETTINGS) | SC_KIND_BIT(SC_KIND_BAKE) |
                            SC_KIND_BIT(SC_KIND_ZONE) | SC_TILE_KINDS;
    if (record->kind == SC_KIND_SCENARIO ||
        (record->kind == SC_KIND_LIGHT && sc_light_is_off_in(level, id, record)))
        return NULL;
    if (scenario == NULL || !(SC_KIND_BIT(record->kind) & changed))
        return sc_record_ref(record);
    if (record->kind == SC_KIND_BAKE)
        return SC_RECORD(sc_level_bake_in(level, id));
    /* Nothing is derived from what changes, so the copy needs no finishing. */
    ScRecord *copy = sc_record_copy(record);
    if (record->kind == SC_KIND_SETTINGS)
        sc_text_set(&((ScSettings *)copy)->baked_from, scenario->baked_from);
    else if (record->kind == SC_KIND_ZONE)
        recolor_zone(scenario, (ScZone *)copy);
    else
        take_scenario_light((ScTile *)copy, id);
    return copy;
}

ScLevel *sc_level_in_scenario(const ScLevel *level, ScId scenario)
{
    ScLevel *copy = sc_level_new_bare();
    for (ScWalk walk = sc_level_walk_all(level, SC_ALL_KINDS); sc_walk_next(&walk);) {
        ScRecord *record = sc_record_in_scenario(level, scenario, walk.record);
        if (record != NULL)
            sc_record_unref(sc_level_swap(copy, sc_record_key(record), record));
    }
    return copy;
}

bool sc_scenario_is_stale(const ScLevel *level, ScId scenario)
{
    g_autoptr(ScLevel) copy = sc_level_in_scenario(level, scenario);
    const bool unbaked = sc_level_settings(copy)->baked_from == NULL;
    for (ScWalk walk = sc_level_walk(copy, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        if ((unbaked || tile->light == NULL) && !tile->light_frozen && !walk.record->excluded &&
            sc_level_mesh_of(copy, walk.record)->data.vertex_count > 0)
            return true;
    }
    return sc_bake_is_stale(copy);
}

/* Leaves out the entries whose first property names no record of the kind. Returns whether there
 * were any, and changes the list only if `drop`. */
static bool find_orphans(const ScLevel *level, ScKind kind, GPtrArray **list, bool drop)
{
    g_autoptr(GPtrArray) kept = drop ? sc_record_list_new() : NULL;
    bool found = false;
    for (guint i = 0; i < sc_record_list_length(*list); i++) {
        const ScRecord *entry = (*list)->pdata[i];
        const ScId id = (ScId)sc_property_number(sc_record_type(entry->kind)->properties, entry, 0);
        if (sc_level_find(level, (ScKey){kind, id}) == NULL)
            found = true;
        else if (drop)
            g_ptr_array_add(kept, sc_record_ref(entry));
    }
    if (found && drop) {
        g_ptr_array_unref(*list);
        *list = kept->len > 0 ? g_steal_pointer(&kept) : NULL;
    }
    return found;
}

static bool find_orphans_in(const ScLevel *level, ScRecord *record, bool drop)
{
    if (record->kind != SC_KIND_SCENARIO)
        return find_orphans(level, SC_KIND_SCENARIO, &((ScTile *)record)->scenario_light, drop);
    ScScenario *scenario = (ScScenario *)record;
    const bool found = find_orphans(level, SC_KIND_ZONE, &scenario->fog_colors, drop);
    return find_orphans(level, SC_KIND_ZONE, &scenario->ambients, drop) || found;
}

ScLevel *sc_level_copy_without_orphans(const ScLevel *level)
{
    ScLevel *copy = NULL;
    for (ScWalk walk = sc_level_walk_all(level, SC_TILE_KINDS | SC_KIND_BIT(SC_KIND_SCENARIO));
         sc_walk_next(&walk);) {
        if (!find_orphans_in(level, SC_RECORD(walk.record), false))
            continue;
        ScRecord *record = sc_record_copy(walk.record);
        find_orphans_in(level, record, true);
        copy = copy != NULL ? copy : sc_level_copy(level);
        sc_record_unref(sc_level_swap(copy, sc_record_key(record), record));
    }
    return copy;
}
