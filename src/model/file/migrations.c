#include "model/file/migrations.h"

#include "model/level/record.h"

/* Every key of version 1, by the key of its record's type. This never changes. */
static const char *const version_1_keys[][2] = {
    {"settings", "name author description chapter base_level flags object_pool baked_from"},
    {"grid", "origin width height metres_per_cell"},
    {"bake",
     "sun_azimuth sun_elevation sun_strength sun_color sky_color ground_color ao_amount ao_radius "
     "ao_rays shadow_light min_light point_lights flicker_frames bounces quality"},
    {"profile", "name music chapters flags surfaces classes triangle_budget"},
    {"palette", "colors"},
    {"effects", "trails cloak cloak_length cloak_width cloak_stiffness cloak_damping cloak_color "
                "wind wind_azimuth model bones parts"},
    {"regions", "cells masks"},
    {"imports", "id name source cell_size max_edge textures piece files parts"},
    {"textures", "id name source png"},
    {"materials", "id name color opacity texture filter wrap_u wrap_v alpha_mode alpha_cutoff "
                  "double_sided emissive"},
    {"meshes", "id name source import part in_palette parts positions normals uvs colors indices"},
    {"tiles", "id name mesh position rotation scale surface visible casts_shadow solid hidden "
              "locked light light_frames paint_gain paint_color import part"},
    {"brushes",
     "id name shape position rotation size steps sides max_edge material texture_size surface "
     "visible casts_shadow solid hidden locked light light_frames paint_gain paint_color"},
    {"objects", "id name class position rotation scale mesh sprite always_drawn properties hidden "
                "locked import part"},
    {"lights", "id name type position color full_radius falloff_radius flicker azimuth elevation "
               "hidden locked import part"},
    {"zones", "id name start trigger height_test moves_player target facing step_forward fog_mode "
              "fog_min fog_max fog_color ambient music sky sky_yaw hidden locked import part"},
    {"mesh_part", "material triangles"},
    {"level_flag", "name bit read_only"},
    {"surface_kind", "name role"},
    {"object_class", "name role color"},
    {"trail", "name color alpha duration legacy_ring bound_to"},
    {"actor_part", "name namesake source mesh bone hidden blade base tip"},
};

/* NULL for a kind of record that it did not have. */
static GStrv keys_in_version_1(const ScRecordType *type)
{
    for (size_t i = 0; i < G_N_ELEMENTS(version_1_keys); i++) {
        if (g_str_equal(version_1_keys[i][0], type->key))
            return g_strsplit(version_1_keys[i][1], " ", -1);
    }
    return NULL;
}

/* A key that a game has put into a level is kept, so it must not be taken for a new one of ours. */
static void set_aside(json_object *owner, const char *key)
{
    json_object *value = NULL;
    if (!json_object_object_get_ex(owner, key, &value))
        return;
    g_autoptr(GString) name = g_string_new(key);
    do
        g_string_append(name, "_v1");
    while (json_object_object_get_ex(owner, name->str, NULL));
    json_object_object_add(owner, name->str, json_object_get(value));
    json_object_object_del(owner, key);
}

/* `value` is one record or a list of them. */
static void set_new_keys_aside(json_object *value, const ScRecordType *type)
{
    g_auto(GStrv) old = keys_in_version_1(type);
    const bool is_list = json_object_is_type(value, json_type_array);
    const size_t count = is_list ? json_object_array_length(value) : value != NULL;
    for (const ScProperty *property = type->properties; old != NULL && property->key != NULL;
         property++) {
        const bool is_new = !g_strv_contains((const char *const *)old, property->key);
        if ((property->flags & SC_PROPERTY_DERIVED) || (!is_new && property->type != SC_VALUE_LIST))
            continue;
        for (size_t i = 0; i < count; i++) {
            json_object *record = is_list ? json_object_array_get_idx(value, i) : value;
            if (is_new)
                set_aside(record, property->key);
            else
                set_new_keys_aside(json_object_object_get(record, property->key),
                                   sc_record_type(property->target));
        }
    }
}

static bool has_word(json_object *record, const char *key, const char *word)
{
    const char *found = json_object_get_string(json_object_object_get(record, key));
    return found != NULL && g_ascii_strcasecmp(found, word) == 0;
}

static size_t length_of(json_object *list)
{
    return json_object_is_type(list, json_type_array) ? json_object_array_length(list) : 0;
}

/* Version 1 ignored a spot, took no light from blended faces, and gave ambient light to closed
 * rooms at final quality too. */
static void keep_lighting(json_object *root)
{
    json_object *lights = json_object_object_get(root, "lights");
    for (size_t i = 0; i < length_of(lights); i++) {
        json_object *light = json_object_array_get_idx(lights, i);
        if (has_word(light, "type", "spot"))
            json_object_object_add(light, "type", json_object_new_string("spot_v1"));
    }
    json_object *materials = json_object_object_get(root, "materials");
    for (size_t i = 0; i < length_of(materials); i++) {
        json_object *material = json_object_array_get_idx(materials, i);
        if (has_word(material, "alpha_mode", "blend") &&
            json_object_object_get(material, "emissive") != NULL &&
            !has_word(material, "emissive", "#000000"))
            json_object_object_add(material, "glow_strength", json_object_new_int(0));
    }
    json_object *bake = json_object_object_get(root, "bake");
    json_object *baked_from =
        json_object_object_get(json_object_object_get(root, "settings"), "baked_from");
    if (has_word(bake, "quality", "final") && json_object_get_string_len(baked_from) > 0 &&
        json_object_get_int(json_object_object_get(bake, "bounces")) == 0)
        json_object_object_add(bake, "ambient_indoors", json_object_new_boolean(true));
}

static void from_version_1(json_object *root)
{
    for (ScKind kind = 0; kind < SC_LEVEL_KIND_COUNT; kind++) {
        const ScRecordType *type = sc_record_type(kind);
        g_auto(GStrv) old = keys_in_version_1(type);
        if (old == NULL && !type->derived)
            set_aside(root, type->key);
        set_new_keys_aside(json_object_object_get(root, type->key), type);
    }
    keep_lighting(root);
    /* Their light and paint are on the vertices of whole shapes. */
    json_object *brushes = json_object_object_get(root, "brushes");
    for (size_t i = 0; i < length_of(brushes); i++) {
        json_object *brush = json_object_array_get_idx(brushes, i);
        if (json_object_is_type(brush, json_type_object))
            json_object_object_add(brush, "keeps_hidden_faces", json_object_new_boolean(true));
    }
}

void sc_migrate(json_object *root, int version)
{
    /* Each step leads to the next version. */
    static void (*const steps[SC_FORMAT_VERSION])(json_object * root) = {[1] = from_version_1};
    for (; version < SC_FORMAT_VERSION; version++)
        steps[version](root);
}
