#include "editor/exchange/export/metadata.h"

#include "editor/exchange/export/batches.h"
#include "editor/exchange/export/game-metadata.h"
#include "editor/exchange/gltf/writer.h"
#include "model/file/record-writer.h"
#include "model/game/culling.h"
#include "model/paths/path.h"

/* It rises only if a key is removed or changes its meaning. */
#define LAYOUT_VERSION 1

/* Keys are listed, so that what the editor adds to a record is not promised to games unawares.
 * Each is a list of words; `lengths` are floats in cells. */
typedef struct {
    const char *plain, *lengths;
} Keys;

static const Keys keys_of_kind[SC_KIND_COUNT] = {
    [SC_KIND_SETTINGS] = {"name author description chapter flags object_pool", ""},
    [SC_KIND_GRID] = {"origin width height", ""},
    [SC_KIND_PROFILE] = {"music chapters flags surfaces classes platform look_resolution "
                         "look_color_depth look_dither look_modulation look_snapping look_affine "
                         "look_textures look_filter look_blending look_fog",
                         ""},
    [SC_KIND_PALETTE] = {"colors", ""},
    [SC_KIND_EFFECTS] = {"trails cloak cloak_length cloak_width cloak_stiffness cloak_damping "
                         "cloak_color wind wind_azimuth",
                         ""},
    [SC_KIND_REGIONS] = {"cells masks", ""},
    [SC_KIND_OBJECT] = {"rotation scale", "position"},
    [SC_KIND_LIGHT] =
        {"name type color flicker azimuth elevation strength temperature falloff cone "
         "casts_shadow source_angle baked dome grazing blend off",
         "position full_radius falloff_radius source_size"},
    [SC_KIND_ZONE] = {"name start trigger height_test moves_player facing fog_mode fog_color "
                      "ambient music sky_yaw",
                      "target step_forward fog_min fog_max"},
};

static json_object *plain_value(const ScProperty *property, const ScRecord *record)
{
    g_autoptr(GString) text = g_string_new(NULL);
    sc_property_write(property, record, text);
    return json_tokener_parse(text->str);
}

static json_object *length_value(const ScProperty *property, const ScRecord *record, float metres)
{
    const float *cells = SC_FIELD(const float, record, property);
    if (property->count == 0)
        return sc_json_new_float(cells[0] * metres);
    json_object *list = json_object_new_array_ext(property->count);
    for (int i = 0; i < property->count; i++)
        json_object_array_add(list, sc_json_new_float(cells[i] * metres));
    return list;
}

static json_object *describe(const ScLevel *level, const ScRecord *record)
{
    json_object *json = json_object_new_object();
    if (record->id != SC_NO_ID)
        sc_gltf_set_int(json, "id", record->id);
    g_auto(GStrv) plain = g_strsplit(keys_of_kind[record->kind].plain, " ", -1);
    for (char **key = plain; *key != NULL; key++)
        json_object_object_add(json, *key,
                               plain_value(sc_record_property(record->kind, *key), record));
    g_auto(GStrv) lengths = g_strsplit(keys_of_kind[record->kind].lengths, " ", -1);
    for (char **key = lengths; *key != NULL; key++)
        json_object_object_add(json, *key,
                               length_value(sc_record_property(record->kind, *key), record,
                                            sc_level_grid(level)->metres_per_cell));
    sc_metadata_describe_target(level, record, json);
    if (record->kind == SC_KIND_LIGHT && record->parent != SC_NO_ID)
        sc_gltf_set_int(json, "group", record->parent);
    if (record->kind == SC_KIND_ZONE && sc_zone_is_volume(sc_zone_cast(record)))
        json_object_object_add(json, "size",
                               length_value(sc_record_property(SC_KIND_ZONE, "size"), record,
                                            sc_level_grid(level)->metres_per_cell));
    return json;
}

static json_object *describe_all(const ScLevel *level, ScKind kind)
{
    json_object *list = json_object_new_array();
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(kind)); sc_walk_next(&walk);) {
        const ScLight *light = sc_light_cast(walk.record);
        if (light == NULL || light->type != SC_LIGHT_UNKNOWN)
            json_object_array_add(list, describe(level, walk.record));
    }
    return list;
}

/* Takes over `points` (vec3s). */
static json_object *describe_points(const ScLevel *level, GArray *points)
{
    json_object *list = json_object_new_array();
    for (guint i = 0; i < points->len; i++) {
        json_object *point = json_object_new_array_ext(3);
        for (int axis = 0; axis < 3; axis++)
            json_object_array_add(point,
                                  sc_json_new_float(g_array_index(points, vec3s, i).raw[axis] *
                                                    sc_level_grid(level)->metres_per_cell));
        json_object_array_add(list, point);
    }
    g_array_unref(points);
    return list;
}

static json_object *describe_paths(const ScLevel *level)
{
    json_object *list = json_object_new_array();
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_GROUP)); sc_walk_next(&walk);) {
        const ScGroup *holder = sc_level_path_of(level, walk.record);
        const ScGroup *group = sc_group_cast(walk.record);
        if (holder == NULL)
            continue;
        json_object *json = json_object_new_object();
        sc_gltf_set_int(json, "id", walk.record->id);
        json_object_object_add(json, "name", json_object_new_string(sc_text(walk.record->name)));
        sc_gltf_set_bool(json, "closed", holder->path.closed);
        json_object_object_add(json, "points",
                               describe_points(level, sc_path_points(level, group)));
        json_object_object_add(json, "waypoints",
                               describe_points(level, sc_path_waypoints(level, group)));
        json_object_array_add(list, json);
    }
    return list;
}

json_object *sc_metadata_new(const ScLevel *level)
{
    static const ScKind singles[] = {SC_KIND_SETTINGS, SC_KIND_GRID,    SC_KIND_REGIONS,
                                     SC_KIND_PROFILE,  SC_KIND_PALETTE, SC_KIND_EFFECTS};
    json_object *metadata = json_object_new_object();
    sc_gltf_set_text(metadata, "kind", "level");
    sc_gltf_set_int(metadata, "version", LAYOUT_VERSION);
    sc_gltf_set_float(metadata, "metres_per_cell", sc_level_grid(level)->metres_per_cell);
    for (size_t i = 0; i < G_N_ELEMENTS(singles); i++)
        json_object_object_add(metadata, sc_record_type(singles[i])->key,
                               describe(level, sc_level_at(level, singles[i], 0)));
    json_object_object_add(metadata, "zones", describe_all(level, SC_KIND_ZONE));
    json_object_object_add(metadata, "lights", describe_all(level, SC_KIND_LIGHT));
    json_object_object_add(metadata, "paths", describe_paths(level));
    json_object_object_add(metadata, "triggers", sc_metadata_triggers_new(level));
    return metadata;
}

void sc_metadata_describe_object(const ScLevel *level, const ScLinkIndex *links,
                                 const ScObject *object, json_object *json)
{
    g_autoptr(ScGameData) data = sc_game_data_new(level, links, SC_RECORD(object));
    sc_gltf_set_text(json, "class", object->class_name);
    sc_gltf_set_bool(json, "always_drawn", object->always_drawn);
    sc_metadata_describe_game_data(data, json);
}

void sc_metadata_add_objects(json_object *metadata, const ScLevel *level)
{
    g_autoptr(ScLinkIndex) links = sc_link_index_new(level);
    json_object *list = json_object_new_array();
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);) {
        json_object *json = describe(level, walk.record);
        g_autofree char *name = sc_placed_export_name(level, sc_placed_cast(walk.record));
        sc_gltf_set_text(json, "name", name);
        const int region = sc_culling_region_of(level, walk.record);
        if (region != SC_NO_REGION)
            sc_gltf_set_int(json, "region", region);
        sc_metadata_describe_object(level, links, sc_object_cast(walk.record), json);
        json_object_array_add(list, json);
    }
    json_object_object_add(metadata, "objects", list);
}
