#include "editor/exchange/readers/own-export.h"

#include "editor/exchange/readers/gltf-meshes.h"
#include "model/file/instances.h"
#include "model/file/record-reader.h"

#include <glib/gi18n.h>

#define BOX_CORNERS 8

/* What an export has in metres. */
static const char *const lengths[] = {"position", "full_radius",  "falloff_radius",
                                      "target",   "step_forward", "fog_min",
                                      "fog_max",  "size",         "source_size"};

/* No export has these. They name files, which a scene may not make the editor read. */
static const char *const file_keys[] = {"model", "parts", NULL};

json_object *sc_own_export_level(const ScGltfFile *file)
{
    json_object *nodes = sc_gltf_member(file->json, "nodes");
    for (size_t i = 0; i < sc_gltf_length(nodes); i++) {
        json_object *node = sc_gltf_entry(nodes, i);
        if (g_str_equal(sc_gltf_text(sc_gltf_own_extras(node), "kind"), "level"))
            return sc_gltf_own_extras(node);
    }
    return NULL;
}

/* An unfinished record of the members of `json` that mean the same in a level file. */
static ScRecord *read_record(const ScSource *source, ScKind kind, json_object *json, GError **error)
{
    g_autoptr(json_object) known = json_object_new_object();
    for (const ScProperty *each = sc_record_type(kind)->properties; each->key != NULL; each++) {
        json_object *value = sc_gltf_member(json, each->key);
        if (value != NULL && each->type != SC_VALUE_REFERENCE && each->type != SC_VALUE_BYTES &&
            !g_strv_contains(file_keys, each->key))
            json_object_object_add(known, each->key, json_object_get(value));
    }
    ScRecord *record = sc_record_read(kind, known, error);
    if (record == NULL) {
        g_prefix_error(error, "extras.%s.%s", SC_GLTF_EXTRAS_KEY, sc_record_type(kind)->key);
        return NULL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        const ScProperty *property = sc_record_property(kind, lengths[i]);
        for (int each = 0; property != NULL && each < sc_property_length(property); each++)
            SC_FIELD(float, record, property)[each] /= source->options.cell_size;
    }
    return record;
}

/* The cell that holds the middle of an exported one, which is `ratio` cells wide. */
static int32_t rescaled_cell(int32_t cell, double ratio)
{
    return (int32_t)CLAMP(floor((cell + 0.5) * ratio), -SC_MAX_COORDINATE, SC_MAX_COORDINATE);
}

/* For a cell size other than the export's. */
static void rescale_grid(ScGrid *grid, ScRegions *regions, double ratio)
{
    const ScGrid old = *grid;
    const ScBounds bounds = sc_grid_bounds(grid);
    sc_grid_cover(grid, (ScBounds){glms_vec3_scale(bounds.min, (float)ratio),
                                   glms_vec3_scale(bounds.max, (float)ratio)});
    g_autofree uint8_t *from = sc_regions_unpack(regions, old.width, old.height);
    g_autofree uint8_t *to = g_new(uint8_t, (size_t)grid->width * grid->height);
    for (int row = 0; row < grid->height; row++) {
        const int z = rescaled_cell(grid->origin[1] + row, 1 / ratio) - old.origin[1];
        for (int column = 0; column < grid->width; column++) {
            const int x = rescaled_cell(grid->origin[0] + column, 1 / ratio) - old.origin[0];
            to[row * grid->width + column] =
                from[CLAMP(z, 0, old.height - 1) * old.width + CLAMP(x, 0, old.width - 1)];
        }
    }
    sc_regions_pack(regions, to, grid->width, grid->height);
}

static bool read_singles(ScSource *source, json_object *metadata, double ratio, GError **error)
{
    static const ScKind kinds[] = {SC_KIND_GRID,    SC_KIND_REGIONS, SC_KIND_SETTINGS,
                                   SC_KIND_PROFILE, SC_KIND_PALETTE, SC_KIND_EFFECTS};
    g_autoptr(GPtrArray) records = sc_record_list_new();
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        json_object *json = sc_gltf_member(metadata, sc_record_type(kinds[i])->key);
        ScRecord *record = read_record(source, kinds[i], json, error);
        if (record == NULL)
            return false;
        g_ptr_array_add(records, record);
    }
    ScGrid *grid = records->pdata[0];
    grid->metres_per_cell = source->options.cell_size;
    if (ratio != 1)
        rescale_grid(grid, records->pdata[1], ratio);
    for (guint i = 0; i < records->len; i++) {
        if (!sc_level_put(source->level, records->pdata[i], error))
            return false;
    }
    source->has_grid = true;
    return true;
}

static bool read_zone(ScGltfFile *file, json_object *json, double ratio, GHashTable *skies,
                      GError **error)
{
    ScSource *source = file->source;
    ScSourceZone zone = {(ScZone *)read_record(source, SC_KIND_ZONE, json, error)};
    if (zone.zone == NULL)
        return false;
    for (int axis = 0; axis < 3; axis++)
        zone.zone->trigger[axis] = rescaled_cell(zone.zone->trigger[axis], ratio);
    json_object *sky = sc_gltf_file_get(file, json, "sky", "meshes");
    if (sky != NULL && !g_hash_table_contains(skies, sky))
        g_hash_table_insert(skies, sky,
                            sc_gltf_mesh_read(file, sky, &(ScGltfMeshOptions){0}, error));
    zone.sky = g_hash_table_lookup(skies, sky);
    g_array_append_val(source->zones, zone);
    return sky == NULL || zone.sky != NULL;
}

static void set_hull(ScBrush *brush, float cell_size)
{
    const guint count = sc_bytes_size(brush->points) / sizeof(vec3s);
    g_autofree vec3s *points =
        g_memdup2(g_bytes_get_data(brush->points, NULL), count * sizeof *points);
    ScBounds box = sc_bounds_empty();
    for (guint i = 0; i < count; i++) {
        points[i] = glms_vec3_divs(points[i], cell_size);
        box = sc_bounds_add(box, points[i]);
    }
    ScTransform *transform = &brush->tile.placed.transform;
    transform->position = sc_bounds_center(box);
    transform->position.y = box.min.y;
    bool is_box = count == BOX_CORNERS;
    for (guint i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++)
            is_box &= points[i].raw[axis] == box.min.raw[axis] ||
                      points[i].raw[axis] == box.max.raw[axis];
        points[i] = glms_vec3_sub(points[i], transform->position);
    }
    brush->form.shape = is_box ? SC_SHAPE_BOX : SC_SHAPE_CONVEX;
    transform->scale =
        is_box ? glms_vec3_maxv(sc_bounds_size(box), glms_vec3_broadcast(SC_MIN_BRUSH_SIZE))
               : glms_vec3_one();
    sc_bytes_take(&brush->points, is_box ? NULL : g_bytes_new(points, count * sizeof *points));
}

/* Each of its hulls is a trigger of its own. Those that are objects have nodes. */
static bool read_trigger(const ScSource *source, json_object *json, GError **error)
{
    static const char *const keys[] = {"name", "class", "properties"};
    json_object *hulls =
        g_str_equal(sc_gltf_text(json, "kind"), "brush") ? sc_gltf_member(json, "hulls") : NULL;
    for (size_t i = 0; i < sc_gltf_length(hulls); i++) {
        g_autoptr(json_object) known = json_object_new_object();
        json_object_object_add(known, "points",
                               json_object_get(sc_gltf_member(sc_gltf_entry(hulls, i), "points")));
        for (size_t each = 0; each < G_N_ELEMENTS(keys); each++) {
            if (sc_gltf_member(json, keys[each]) != NULL)
                json_object_object_add(known, keys[each],
                                       json_object_get(sc_gltf_member(json, keys[each])));
        }
        g_autoptr(ScBrush) brush = (ScBrush *)sc_record_read(SC_KIND_BRUSH, known, error);
        if (brush == NULL) {
            g_prefix_error(error, "extras.%s.triggers", SC_GLTF_EXTRAS_KEY);
            return false;
        }
        if (brush->points == NULL)
            continue;
        brush->operation = SC_BRUSH_TRIGGER;
        set_hull(brush, source->options.cell_size);
        if (!sc_level_put_saved(source->level, SC_RECORD(brush), error))
            return false;
    }
    return true;
}

static ScId group_id(json_object *json, const char *key)
{
    const double id = sc_gltf_number(sc_gltf_member(json, key), 0);
    return id >= 1 && id <= UINT32_MAX ? (ScId)id : SC_NO_ID;
}

bool sc_own_export_read_level(ScGltfFile *file, json_object *metadata, GError **error)
{
    ScSource *source = file->source;
    if (source->options.as_piece || source->options.as_character)
        return true;
    const ScProperty *limits = sc_record_property(SC_KIND_GRID, "metres_per_cell");
    const float metres = glm_clamp(sc_gltf_float(metadata, "metres_per_cell", 1),
                                   (float)limits->min, (float)limits->max);
    if (source->cell_size_is_open)
        source->options.cell_size = metres;
    const double ratio = (double)metres / source->options.cell_size;
    if (!read_singles(source, metadata, ratio, error))
        return false;
    json_object *lights = sc_gltf_member(metadata, "lights");
    for (size_t i = 0; i < sc_gltf_length(lights); i++) {
        g_autoptr(ScRecord) light =
            read_record(source, SC_KIND_LIGHT, sc_gltf_entry(lights, i), error);
        if (light == NULL || !sc_level_put(source->level, light, error))
            return false;
        const ScSourceMember member = {sc_record_key(light), NULL,
                                       group_id(sc_gltf_entry(lights, i), "group")};
        g_array_append_val(source->members, member);
    }
    json_object *triggers = sc_gltf_member(metadata, "triggers");
    for (size_t i = 0; i < sc_gltf_length(triggers); i++) {
        if (!read_trigger(source, sc_gltf_entry(triggers, i), error))
            return false;
    }
    g_autoptr(GHashTable) skies = g_hash_table_new(NULL, NULL);
    json_object *zones = sc_gltf_member(metadata, "zones");
    for (size_t i = 0; i < sc_gltf_length(zones); i++) {
        if (!read_zone(file, sc_gltf_entry(zones, i), ratio, skies, error))
            return false;
    }
    return true;
}

bool sc_own_export_read_node(ScGltfFile *file, json_object *json, ScSourceNode *node,
                             GError **error)
{
    json_object *extras = sc_gltf_own_extras(json);
    const char *kind = sc_gltf_text(extras, "kind");
    const bool is_object = g_str_equal(kind, "object");
    node->is_whole = is_object || g_str_equal(kind, "tile") || g_str_equal(kind, "brush") ||
                     g_str_equal(kind, "terrain");
    if (!node->is_whole && !g_str_equal(kind, "merged")) {
        node->is_fixture |= kind[0] != '\0';
        node->is_wrapper = g_str_equal(kind, "level") || g_str_equal(kind, "region");
        if (g_str_equal(kind, "group"))
            node->exported_group = group_id(extras, "id");
        return true;
    }
    ScSource *source = file->source;
    node->record = read_record(source, is_object ? SC_KIND_OBJECT : SC_KIND_TILE, extras, error);
    if (node->record == NULL)
        return false;
    sc_notes_count(source->notes, SC_NOTE_LIGHT_FRAMES,
                   sc_gltf_member(extras, "light_frames") != NULL);
    const ScImageReference sprite =
        sc_gltf_file_image(file, sc_gltf_file_get(file, extras, "sprite", "textures"));
    if (is_object && sprite.reference != NULL && !source->options.as_piece)
        ((ScObject *)node->record)->sprite = sc_materials_add_texture(source->materials, &sprite);
    return true;
}
