/* The table of record types, behind sc_record_type() and sc_record_defaults(). */
#include "model/file/record-reader.h"
#include "model/records/all.h"
#include "model/records/scenario.h"

#define DECLARE_TYPE(kind, type) extern const ScRecordType type;
#define LIST_TYPE(kind, type) [kind] = &(type),

SC_NODE_TYPES(DECLARE_TYPE) /* NOLINT(readability-redundant-declaration) */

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
    [SC_KIND_MESH_PART] = &sc_mesh_part_type,
    [SC_KIND_LEVEL_FLAG] = &sc_level_flag_type,
    [SC_KIND_SURFACE] = &sc_surface_type,
    [SC_KIND_OBJECT_CLASS] = &sc_object_class_type,
    [SC_KIND_CLASS_PROPERTY] = &sc_class_property_type,
    [SC_KIND_LAYER] = &sc_layer_type,
    [SC_KIND_SCENARIO] = &sc_scenario_type,
    [SC_KIND_SCENARIO_LIGHT] = &sc_scenario_light_type,
    [SC_KIND_ZONE_COLOR] = &sc_zone_color_type,
    [SC_KIND_INSTANCE_COLORS] = &sc_instance_colors_type,
    [SC_KIND_BRUSH_FACE] = &sc_brush_face_type,
    [SC_KIND_TERRAIN_CHUNK] = &sc_terrain_chunk_type,
    [SC_KIND_TERRAIN_MATERIAL] = &sc_terrain_material_type,
    [SC_KIND_TRAIL] = &sc_trail_type,
    [SC_KIND_ACTOR_PART] = &sc_actor_part_type,
    SC_NODE_TYPES(LIST_TYPE)};

const ScRecordType *sc_record_type(ScKind kind)
{
    g_assert(kind < SC_KIND_COUNT);
    return types[kind];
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
