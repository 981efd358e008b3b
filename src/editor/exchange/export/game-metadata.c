#include "editor/exchange/export/game-metadata.h"

#include "editor/exchange/export/batches.h"
#include "editor/exchange/gltf/writer.h"

/* The words that glTF nodes have as their "kind". */
static const char *word_for(const ScRecord *node)
{
    static const char *const words[SC_KIND_COUNT] = {
        [SC_KIND_GROUP] = "group", [SC_KIND_LIGHT] = "light", [SC_KIND_ZONE] = "zone"};
    return words[node->kind] != NULL ? words[node->kind] : sc_placed_word(sc_placed_cast(node));
}

static json_object *new_reference(const ScRecord *node)
{
    json_object *json = json_object_new_object();
    sc_gltf_set_text(json, "kind", word_for(node));
    sc_gltf_set_int(json, "id", node->id);
    return json;
}

static json_object *new_targets(const GPtrArray *targets)
{
    json_object *list = json_object_new_array();
    for (guint i = 0; i < sc_record_list_length(targets); i++)
        json_object_array_add(list, new_reference(targets->pdata[i]));
    return list;
}

static json_object *new_value(const ScGameValue *value)
{
    char color[SC_COLOR_TEXT_SIZE];
    switch (value->type) {
    case SC_CLASS_NUMBER:
        return sc_json_new_float((float)value->value.number);
    case SC_CLASS_INTEGER:
    case SC_CLASS_FLAGS:
        return json_object_new_int64((int64_t)value->value.number);
    case SC_CLASS_SWITCH:
        return json_object_new_boolean(value->value.number != 0);
    case SC_CLASS_COLOR:
        sc_color_format(value->value.color, color);
        return json_object_new_string(color);
    default:
        return json_object_new_string(value->text);
    }
}

static json_object *member_object(json_object *json, const char *key)
{
    json_object *member = json_object_object_get(json, key);
    return member != NULL ? member : sc_gltf_set_object(json, key);
}

void sc_metadata_describe_game_data(const ScGameData *data, json_object *json)
{
    sc_gltf_set_text(json, "class", data->class_name);
    json_object *properties = sc_gltf_set_object(json, "properties");
    for (guint i = 0; i < data->values->len; i++) {
        const ScGameValue *value = sc_game_value_at(data, i);
        json_object_object_add(properties, value->key, json_object_new_string(value->text));
        if (value->type == SC_CLASS_LINK)
            json_object_object_add(member_object(json, "links"), value->key,
                                   new_targets(value->targets));
        else if (value->declared)
            json_object_object_add(member_object(json, "values"), value->key, new_value(value));
    }
}

void sc_metadata_describe_target(const ScLevel *level, const ScRecord *node, json_object *json)
{
    g_autofree char *name = sc_is_classed(node) ? NULL : sc_full_target_name(level, node);
    sc_gltf_set_text(json, SC_TARGET_NAME_KEY, name);
}

static json_object *new_floats(const float *values, int count)
{
    json_object *list = json_object_new_array_ext(count);
    for (int i = 0; i < count; i++)
        json_object_array_add(list, sc_json_new_float(values[i] + 0.0F));
    return list;
}

static json_object *new_hull(const ScConvex *piece, float metres)
{
    json_object *hull = json_object_new_object();
    g_autoptr(GArray) corners = sc_convex_corners(piece);
    for (guint i = 0; i < corners->len; i++) {
        const vec3s point = glms_vec3_scale(g_array_index(corners, vec3s, i), metres);
        sc_gltf_append(hull, "points", new_floats(point.raw, 3));
    }
    for (guint i = 0; i < piece->faces->len; i++) {
        const ScPlane plane = sc_convex_face_at(piece, i)->plane;
        const float numbers[] = {(float)plane.normal.x, (float)plane.normal.y,
                                 (float)plane.normal.z,
                                 (float)(plane.distance / SC_UNITS_PER_CELL * metres)};
        sc_gltf_append(hull, "planes", new_floats(numbers, 4));
    }
    return hull;
}

static json_object *new_trigger(const ScLevel *level, const ScGameData *data)
{
    const float metres = sc_level_grid(level)->metres_per_cell;
    json_object *json = new_reference(data->record);
    g_autofree char *name = sc_placed_export_name(level, sc_placed_cast(data->record));
    sc_gltf_set_text(json, "name", name);
    sc_metadata_describe_game_data(data, json);
    json_object_object_add(json, "min",
                           new_floats(glms_vec3_scale(data->bounds.min, metres).raw, 3));
    json_object_object_add(json, "max",
                           new_floats(glms_vec3_scale(data->bounds.max, metres).raw, 3));
    json_object *hulls = json_object_new_array();
    for (guint i = 0; i < data->shape->len; i++)
        json_object_array_add(hulls, new_hull(data->shape->pdata[i], metres));
    json_object_object_add(json, "hulls", hulls);
    return json;
}

json_object *sc_metadata_triggers_new(const ScLevel *level)
{
    json_object *list = json_object_new_array();
    g_autoptr(GPtrArray) all = sc_level_game_data(level);
    for (guint i = 0; i < all->len; i++) {
        const ScGameData *data = all->pdata[i];
        if (data->shape != NULL)
            json_object_array_add(list, new_trigger(level, data));
    }
    return list;
}
