#include "model/game/game-data.h"

#include "model/level/level-query.h"

static void clear_value(gpointer data)
{
    ScGameValue *value = data;
    g_free(value->text);
    g_clear_pointer(&value->targets, g_ptr_array_unref);
}

static ScGameValue resolve(const ScLevel *level, const ScLinkIndex *index, const ScRecord *node,
                           ScGameValue value, const char *text)
{
    const GPtrArray *targets = value.type == SC_CLASS_LINK && text[0] != '\0'
                                   ? sc_link_index_find(index, node, text)
                                   : NULL;
    if (value.type == SC_CLASS_INTEGER && !sc_class_value_parse(value.type, text, &value.value))
        value.type = SC_CLASS_NUMBER;
    if (!sc_class_value_parse(value.type, text, &value.value))
        value.type = SC_CLASS_TEXT;
    if (sc_class_type_is_color(value.type))
        value.type = SC_CLASS_COLOR;
    if (targets != NULL) {
        value.targets = g_ptr_array_ref((GPtrArray *)targets);
        value.text = sc_full_target_name(level, targets->pdata[0]);
    } else if (text[0] != '\0' && g_str_equal(value.key, SC_TARGET_NAME_KEY)) {
        value.text = sc_full_target_name(level, node);
    }
    value.text = value.text != NULL ? value.text : g_strdup(text);
    return value;
}

static GArray *values_of(const ScLevel *level, const ScLinkIndex *index, const ScGameData *data)
{
    GArray *values = g_array_new(FALSE, FALSE, sizeof(ScGameValue));
    g_array_set_clear_func(values, clear_value);
    GVariant *own = sc_properties_of(data->record);
    g_autoptr(GHashTable) left = g_hash_table_new(g_str_hash, g_str_equal);
    const char *key = NULL;
    const char *text = NULL;
    for (gsize i = 0; i < sc_text_map_size(own); i++) {
        sc_text_map_at(own, i, &key, &text);
        g_hash_table_insert(left, (gpointer)key, (gpointer)text);
    }
    const GPtrArray *declared = data->object_class->properties;
    for (guint i = 0; i < sc_record_list_length(declared); i++) {
        const ScClassProperty *property = declared->pdata[i];
        key = property->record.name;
        text = g_hash_table_lookup(left, key);
        g_hash_table_remove(left, key);
        const ScGameValue value =
            resolve(level, index, data->record, (ScGameValue){key, property->type, true},
                    text != NULL ? text : sc_text(property->fallback));
        g_array_append_val(values, value);
    }
    for (gsize i = 0; i < sc_text_map_size(own); i++) {
        sc_text_map_at(own, i, &key, &text);
        if (!g_hash_table_remove(left, key))
            continue;
        const bool link =
            sc_is_map_link_key(key) && sc_is_link_key(data->object_class, data->record, key);
        const ScGameValue value =
            resolve(level, index, data->record,
                    (ScGameValue){key, link ? SC_CLASS_LINK : SC_CLASS_TEXT}, text);
        g_array_append_val(values, value);
    }
    return values;
}

static void take_shape(ScGameData *data, const ScBrush *brush)
{
    data->shape = sc_brush_pieces(brush);
    data->bounds = brush->bounds;
}

static void take_box(ScGameData *data, const ScObject *object, ScBounds box)
{
    g_autoptr(ScBrush) brush = sc_brush_new();
    ScTransform *transform = &brush->tile.placed.transform;
    brush->operation = SC_BRUSH_TRIGGER;
    *transform = object->placed.transform;
    transform->scale =
        glms_vec3_clamp(glms_vec3_mul(glms_vec3_abs(transform->scale), sc_bounds_size(box)),
                        SC_MIN_BRUSH_SIZE, SC_MAX_BRUSH_SIZE);
    if (sc_record_finish(SC_RECORD(brush), NULL))
        take_shape(data, brush);
}

ScGameData *sc_game_data_new(const ScLevel *level, const ScLinkIndex *index, const ScRecord *node)
{
    ScGameData *data = g_new(ScGameData, 1);
    *data = (ScGameData){node, sc_text(sc_class_name_of(node)), sc_class_of(level, node),
                         .bounds = sc_level_bounds_of(level, node)};
    data->values = values_of(level, index, data);
    ScBounds box;
    if (node->kind == SC_KIND_BRUSH)
        take_shape(data, sc_brush_cast(node));
    else if (sc_object_volume(sc_object_cast(node), &box))
        take_box(data, sc_object_cast(node), box);
    return data;
}

void sc_game_data_free(ScGameData *data)
{
    g_array_unref(data->values);
    g_clear_pointer(&data->shape, g_ptr_array_unref);
    g_free(data);
}

GPtrArray *sc_level_game_data(const ScLevel *level)
{
    GPtrArray *all = g_ptr_array_new_with_free_func((GDestroyNotify)sc_game_data_free);
    g_autoptr(ScLinkIndex) index = sc_link_index_new(level);
    for (ScWalk walk = sc_level_walk(level, SC_CLASSED_KINDS); sc_walk_next(&walk);) {
        if (sc_is_classed(walk.record))
            g_ptr_array_add(all, sc_game_data_new(level, index, walk.record));
    }
    return all;
}
