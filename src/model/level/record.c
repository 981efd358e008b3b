#include "model/level/record.h"

#include "model/file/record-reader.h"
#include "model/records/all.h"

#include <glib/gi18n.h>

static const ScRecordType *const types[SC_KIND_COUNT] = {
    [SC_KIND_SETTINGS] = &sc_settings_type,
    [SC_KIND_GRID] = &sc_grid_type,
    [SC_KIND_BAKE] = &sc_bake_settings_type,
    [SC_KIND_PROFILE] = &sc_profile_type,
    [SC_KIND_PALETTE] = &sc_palette_type,
    [SC_KIND_EFFECTS] = &sc_effects_type,
    [SC_KIND_REGIONS] = &sc_regions_type,
    [SC_KIND_IMPORT] = &sc_import_record_type,
    [SC_KIND_TEXTURE] = &sc_texture_type,
    [SC_KIND_MATERIAL] = &sc_material_type,
    [SC_KIND_MESH] = &sc_mesh_type,
    [SC_KIND_TILE] = &sc_tile_type,
    [SC_KIND_BRUSH] = &sc_brush_type,
    [SC_KIND_OBJECT] = &sc_object_type,
    [SC_KIND_LIGHT] = &sc_light_type,
    [SC_KIND_ZONE] = &sc_zone_type,
    [SC_KIND_MESH_PART] = &sc_mesh_part_type,
    [SC_KIND_LEVEL_FLAG] = &sc_level_flag_type,
    [SC_KIND_SURFACE] = &sc_surface_type,
    [SC_KIND_OBJECT_CLASS] = &sc_object_class_type,
    [SC_KIND_LAYER] = &sc_layer_type,
    [SC_KIND_GROUP] = &sc_group_type,
    [SC_KIND_INSTANCE_COLORS] = &sc_instance_colors_type,
    [SC_KIND_TRAIL] = &sc_trail_type,
    [SC_KIND_ACTOR_PART] = &sc_actor_part_type,
};

const ScRecordType *sc_record_type(ScKind kind)
{
    g_assert(kind < SC_KIND_COUNT);
    return types[kind];
}

const ScProperty *sc_record_property(ScKind kind, const char *key)
{
    for (const ScProperty *property = types[kind]->properties; property->key; property++) {
        if (g_str_equal(property->key, key) && !(property->flags & SC_PROPERTY_DERIVED))
            return property;
    }
    return NULL;
}

static ScRecord *build_defaults(ScKind kind)
{
    ScRecord *record = g_atomic_rc_box_alloc0(types[kind]->size);
    record->kind = kind;
    for (const ScProperty *property = types[kind]->properties; property->key; property++) {
        g_autoptr(GError) error = NULL;
        if (property->fallback != NULL)
            sc_record_set_from_text(record, property->key, property->fallback, &error);
        g_assert_no_error(error);
    }
    return record;
}

const ScRecord *sc_record_defaults(ScKind kind)
{
    static ScRecord *defaults[SC_KIND_COUNT];
    if (g_once_init_enter(&defaults[kind]))
        g_once_init_leave(&defaults[kind], build_defaults(kind));
    return defaults[kind];
}

ScRecord *sc_record_new(ScKind kind)
{
    return sc_record_copy(sc_record_defaults(kind));
}

ScRecord *sc_record_copy(const ScRecord *record)
{
    const ScRecordType *type = types[record->kind];
    ScRecord *copy = g_atomic_rc_box_dup(type->size, SC_RECORD(record));
    for (const ScProperty *property = type->properties; property->key; property++)
        sc_property_retain(property, copy);
    if (copy->unknown != NULL)
        g_variant_ref(copy->unknown);
    if (copy->local != NULL)
        sc_record_ref(copy->local);
    return copy;
}

static bool check_property(const ScProperty *property, const ScRecord *record, GError **error)
{
    if ((property->flags & SC_PROPERTY_REQUIRED) && sc_property_is_empty(property, record))
        return sc_fail(error, SC_ERROR_INVALID, _("this key is required"));
    if (property->type != SC_VALUE_INT && property->type != SC_VALUE_FLOAT)
        return true;
    for (int i = 0; i < sc_property_length(property); i++) {
        if (!sc_property_check_number(property, sc_property_number(property, record, i), error))
            return false;
    }
    return true;
}

/* Only NULL stands for empty, or the record would differ from itself after a save. */
static void drop_if_empty(const ScProperty *property, ScRecord *record)
{
    if (!sc_property_is_shared(property) || sc_property_is_empty(property, record))
        return;
    bool empty = false;
    if (property->type == SC_VALUE_TEXTS || property->type == SC_VALUE_MAP)
        empty = g_variant_n_children(*SC_FIELD(GVariant *, record, property)) == 0;
    else if (property->type == SC_VALUE_LIST)
        empty = sc_record_list_length(*SC_FIELD(GPtrArray *, record, property)) == 0;
    else if (property->type == SC_VALUE_BYTES)
        empty = sc_bytes_size(*SC_FIELD(GBytes *, record, property)) == 0;
    if (empty)
        sc_property_release(property, record);
}

bool sc_record_finish(ScRecord *record, GError **error)
{
    const ScRecordType *type = types[record->kind];
    for (const ScProperty *property = type->properties; property->key; property++) {
        drop_if_empty(property, record);
        if (!check_property(property, record, error)) {
            g_prefix_error(error, "%s: ", property->key);
            return false;
        }
    }
    return type->finish == NULL || type->finish(record, error);
}

ScRecord *sc_record_ref(const ScRecord *record)
{
    return g_atomic_rc_box_acquire(SC_RECORD(record));
}

static void clear_record(gpointer data)
{
    ScRecord *record = data;
    for (const ScProperty *property = types[record->kind]->properties; property->key; property++)
        sc_property_release(property, record);
    g_clear_pointer(&record->unknown, g_variant_unref);
    sc_record_unref(record->local);
}

void sc_record_unref(const ScRecord *record)
{
    if (record != NULL)
        g_atomic_rc_box_release_full(SC_RECORD(record), clear_record);
}

GPtrArray *sc_record_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)sc_record_unref);
}

guint sc_record_list_length(const GPtrArray *list)
{
    return list != NULL ? list->len : 0;
}

const ScRecord *sc_record_list_find(const GPtrArray *list, const char *name)
{
    for (guint i = 0; i < sc_record_list_length(list); i++) {
        const ScRecord *entry = list->pdata[i];
        if (g_strcmp0(entry->name, name) == 0)
            return entry;
    }
    return NULL;
}

ScKey sc_record_key(const ScRecord *record)
{
    return (ScKey){record->kind, record->id};
}

bool sc_record_equal(const ScRecord *a, const ScRecord *b)
{
    if (a == b || a == NULL || b == NULL)
        return a == b;
    if (a->kind != b->kind || a->original != b->original || a->owner != b->owner ||
        a->excluded != b->excluded || !sc_record_equal(a->local, b->local))
        return false;
    for (const ScProperty *property = types[a->kind]->properties; property->key; property++) {
        if (!(property->flags & SC_PROPERTY_DERIVED) && !sc_property_equal(property, a, b))
            return false;
    }
    if (a->unknown == NULL || b->unknown == NULL)
        return a->unknown == b->unknown;
    return g_variant_equal(a->unknown, b->unknown);
}

size_t sc_record_unshared_bytes(const ScRecord *record, const ScRecord *other)
{
    if (record == NULL || record == other)
        return 0;
    size_t bytes = types[record->kind]->size +
                   sc_record_unshared_bytes(record->local, other != NULL ? other->local : NULL);
    for (const ScProperty *property = types[record->kind]->properties; property->key; property++)
        bytes += sc_property_unshared_bytes(property, record, other);
    return bytes;
}
