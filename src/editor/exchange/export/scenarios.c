#include "editor/exchange/export/scenarios.h"

#include "editor/bake/probe-bake.h"
#include "editor/bake/scenario-bake.h"
#include "editor/exchange/export/metadata.h"
#include "editor/exchange/gltf/writer.h"
#include "model/level/level-query.h"

/* Planes are written to a thousandth of a cell. */
#define PLANE_STEPS 1000.0F

static ScId id_at(const ScExportScenarios *scenarios, guint index)
{
    return g_array_index(scenarios->ids, ScId, index);
}

static void append_light(GByteArray *frames, GBytes *light, size_t size)
{
    guint8 *end = g_byte_array_set_size(frames, frames->len + size)->data + frames->len - size;
    if (light != NULL)
        memcpy(end, g_bytes_get_data(light, NULL), size);
    else
        memset(end, SC_NEUTRAL_BYTE, size);
}

static ScRecord *with_light(const ScExportScenarios *scenarios, const ScRecord *record)
{
    const ScTile *source = sc_tile_or_brush(sc_level_find(scenarios->whole, sc_record_key(record)));
    const ScTile chosen = sc_tile_in_scenario(source, id_at(scenarios, 0));
    const size_t size =
        sc_level_mesh_of(scenarios->level, record)->data.vertex_count * sizeof(ScColor);
    GByteArray *frames = g_byte_array_new();
    if (chosen.light_frames != NULL)
        append_light(frames, chosen.light_frames, g_bytes_get_size(chosen.light_frames));
    for (guint i = 1; size > 0 && i < scenarios->ids->len; i++)
        append_light(frames, sc_tile_in_scenario(source, id_at(scenarios, i)).light, size);
    ScTile *tile = (ScTile *)sc_record_copy(record);
    sc_bytes_take(&tile->light, chosen.light != NULL ? g_bytes_ref(chosen.light) : NULL);
    sc_bytes_take(&tile->light_frames, g_byte_array_free_to_bytes(frames));
    return SC_RECORD(tile);
}

static void build_level(ScExportScenarios *scenarios)
{
    g_autoptr(ScLevel) chosen = sc_level_in_scenario(scenarios->whole, id_at(scenarios, 0));
    ScLevel *level = scenarios->level = sc_level_copy_exported(chosen);
    if (sc_level_count(scenarios->whole, SC_KIND_SCENARIO) == 0)
        return;
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);)
        sc_record_unref(
            sc_level_swap(level, sc_record_key(walk.record), with_light(scenarios, walk.record)));
    for (guint i = 1; i < scenarios->ids->len; i++) {
        const ScRecord *other = sc_level_at(scenarios->whole, SC_KIND_SCENARIO, i - 1);
        sc_level_swap(level, sc_record_key(other), sc_record_ref(other));
    }
}

static GArray *list_ids(const ScLevel *level, ScId chosen, bool with_others)
{
    g_autoptr(GArray) all = sc_level_scenario_ids(level);
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(ScId));
    g_array_append_val(ids, chosen);
    for (guint i = 0; with_others && i < all->len; i++) {
        if (g_array_index(all, ScId, i) != chosen)
            g_array_append_val(ids, g_array_index(all, ScId, i));
    }
    return ids;
}

static bool bake_unbaked(const ScExportScenarios *scenarios, ScProgress *progress, GError **error)
{
    const double count = scenarios->ids->len;
    for (guint i = 0; i < scenarios->ids->len; i++) {
        const ScId id = id_at(scenarios, i);
        const ScScenario *scenario = sc_level_scenario(scenarios->whole, id);
        g_autoptr(ScProgress) part = sc_progress_new_part(progress, i / count, (i + 1) / count);
        if (scenario != NULL && scenario->baked_from == NULL &&
            !sc_bake_scenario_in_place(scenarios->whole, id, 0, part, NULL, error))
            return false;
    }
    return true;
}

ScExportScenarios *sc_export_scenarios_new(const ScLevel *whole, ScId chosen, bool with_others,
                                           ScProgress *progress, GError **error)
{
    g_autoptr(ScExportScenarios) scenarios = g_new0(ScExportScenarios, 1);
    scenarios->whole = sc_level_copy(whole);
    scenarios->ids =
        list_ids(whole, sc_level_scenario(whole, chosen) != NULL ? chosen : SC_NO_ID, with_others);
    if (!bake_unbaked(scenarios, progress, error))
        return NULL;
    build_level(scenarios);
    return g_steal_pointer(&scenarios);
}

bool sc_export_scenarios_bake_probes(ScExportScenarios *scenarios, ScProgress *progress,
                                     GError **error)
{
    if (!sc_level_settings(scenarios->whole)->probes)
        return true;
    scenarios->probes = sc_bake_probes(scenarios->whole, scenarios->ids, progress, error);
    return scenarios->probes != NULL;
}

void sc_export_scenarios_free(ScExportScenarios *scenarios)
{
    sc_level_free(scenarios->level);
    sc_level_free(scenarios->whole);
    g_array_unref(scenarios->ids);
    g_clear_pointer(&scenarios->probes, sc_probes_free);
    g_free(scenarios);
}

void sc_export_scenarios_drop_others(const ScExportScenarios *scenarios)
{
    const guint others = scenarios->ids->len - 1;
    ScLevel *level = scenarios->level;
    for (ScWalk walk = sc_level_walk(level, others > 0 ? SC_TILE_KINDS : 0); sc_walk_next(&walk);) {
        const size_t dropped =
            others * sizeof(ScColor) * sc_level_mesh_of(level, walk.record)->data.vertex_count;
        ScTile *tile = (ScTile *)sc_record_copy(walk.record);
        const size_t size = sc_bytes_size(tile->light_frames);
        sc_bytes_take(&tile->light_frames,
                      size > dropped ? g_bytes_new_from_bytes(tile->light_frames, 0, size - dropped)
                                     : NULL);
        sc_record_unref(sc_level_swap(level, sc_record_key(walk.record), SC_RECORD(tile)));
    }
}

char *sc_light_attribute_name(guint frame, guint frame_count, guint others)
{
    if (frame + others >= frame_count)
        return g_strdup_printf("_SCENARIO_%u", frame + others - frame_count + 1);
    return frame > 0 ? g_strdup_printf("_LIGHT_%u", frame) : g_strdup("_LIGHT");
}

/* Keeps a value on one line of an indented file, where thousands would take a line a number. */
static json_object *on_one_line(json_object *value)
{
    json_object_set_serializer(value, json_object_userdata_to_json_string,
                               strdup(sc_json_text(value)), json_object_free_userdata);
    return value;
}

static json_object *describe_cube(const ScAmbientCube *cube)
{
    json_object *sides = json_object_new_array_ext(SC_CUBE_SIDES);
    for (int side = 0; side < SC_CUBE_SIDES; side++) {
        char text[SC_COLOR_TEXT_SIZE];
        sc_color_format(cube->sides[side], text);
        json_object_array_add(sides, json_object_new_string(text));
    }
    return sides;
}

static json_object *describe_plane(const ScProbePlane *plane, float metres)
{
    const vec4s numbers = glms_vec4(plane->normal, plane->distance);
    json_object *list = json_object_new_array_ext(4);
    for (int i = 0; i < 4; i++) {
        const float rounded = roundf(numbers.raw[i] * PLANE_STEPS) / PLANE_STEPS + 0.0F;
        json_object_array_add(list, sc_json_new_float(i < 3 ? rounded : rounded * metres));
    }
    return list;
}

static void describe_probes(const ScExportScenarios *scenarios, json_object *json)
{
    const ScProbes *probes = scenarios->probes;
    const float metres = sc_level_grid(scenarios->level)->metres_per_cell;
    const ScAmbientCube *cubes = sc_probes_cubes(probes, id_at(scenarios, 0));
    sc_gltf_set_float(json, "reach", probes->reach * metres);
    sc_gltf_set_float(json, "fade", probes->fade * metres);
    json_object_object_add(json, "list", json_object_new_array());
    for (guint i = 0; i < probes->list->len; i++) {
        const ScProbe *probe = &g_array_index(probes->list, ScProbe, i);
        json_object *entry = json_object_new_object();
        const vec3s position = glms_vec3_scale(probe->position, metres);
        sc_gltf_set_floats(entry, "position", position.raw, 3);
        json_object_object_add(entry, "cube", describe_cube(&cubes[i]));
        json_object_object_add(entry, "planes", json_object_new_array());
        for (guint plane = probe->first_plane; plane < probe->first_plane + probe->plane_count;
             plane++)
            sc_gltf_append(
                entry, "planes",
                describe_plane(&g_array_index(probes->planes, ScProbePlane, plane), metres));
        sc_gltf_append(json, "list", on_one_line(entry));
    }
}

static json_object *describe_scenario(const ScExportScenarios *scenarios, guint index)
{
    const ScId id = id_at(scenarios, index);
    g_autoptr(ScLevel) whole = sc_level_in_scenario(scenarios->whole, id);
    g_autoptr(ScLevel) level = sc_level_copy_exported(whole);
    g_autoptr(json_object) metadata = sc_metadata_new(level);
    json_object *json = json_object_new_object();
    sc_gltf_set_text(json, "name", sc_level_scenario_name(scenarios->whole, id));
    g_autofree char *attribute =
        sc_light_attribute_name(index, scenarios->ids->len, scenarios->ids->len - 1);
    sc_gltf_set_text(json, "attribute", attribute);
    json_object_object_add(json, "zones", json_object_get(sc_gltf_member(metadata, "zones")));
    json_object_object_add(json, "lights", json_object_get(sc_gltf_member(metadata, "lights")));
    const ScProbes *probes = scenarios->probes;
    if (probes != NULL)
        json_object_object_add(json, "cubes", json_object_new_array());
    for (guint i = 0; probes != NULL && i < probes->list->len; i++)
        sc_gltf_append(json, "cubes", on_one_line(describe_cube(&sc_probes_cubes(probes, id)[i])));
    return json;
}

void sc_export_scenarios_describe(const ScExportScenarios *scenarios, json_object *metadata)
{
    const bool any = sc_level_count(scenarios->whole, SC_KIND_SCENARIO) > 0;
    for (guint i = 0; any && i < scenarios->ids->len; i++)
        sc_gltf_append(metadata, "scenarios", describe_scenario(scenarios, i));
    if (scenarios->probes != NULL)
        describe_probes(scenarios, sc_gltf_set_object(metadata, "probes"));
}
