#include "editor/exchange/map/map.h"

#include "editor/exchange/map/conversion.h"
#include "editor/exchange/map/light-keys.h"
#include "editor/exchange/scene/input-file.h"
#include "model/file/disk.h"
#include "model/level/level-query.h"

/* The shares of the work that are over after each stage. */
#define PARSED 0.1
#define CARVED 0.3
#define TILED 0.9

static void clear_conversion(ScConversion *conversion)
{
    sc_level_free(conversion->level);
    g_hash_table_unref(conversion->materials);
    g_hash_table_unref(conversion->containers);
    g_hash_table_unref(conversion->outer_sides);
    g_hash_table_unref(conversion->container_records);
    g_ptr_array_unref(conversion->omitted_entities);
    sc_solids_free(conversion->omitted_solids);
    g_clear_pointer(&conversion->surface, g_ptr_array_unref);
    g_clear_pointer(&conversion->invisible, g_ptr_array_unref);
    sc_solids_free(conversion->solids);
    g_hash_table_unref(conversion->targets);
    g_ptr_array_unref(conversion->entities);
    g_clear_pointer(&conversion->library, sc_texture_library_free);
    sc_notes_free(conversion->notes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScConversion, clear_conversion)

/* The static classes of Quake's compilers, func_godot and Qodot. */
static bool is_level_geometry(const char *class_name, ScBrushUse *use)
{
    static const char *const sealing[] = {"worldspawn", "func_group", "func_geo",
                                          "group",      "detail",     NULL};
    static const char *const others[] = {"func_wall", "func_static", "func_illusionary",
                                         "wall",      "illusionary", NULL};
    const bool seals =
        g_strv_contains(sealing, class_name) || g_str_has_prefix(class_name, "func_detail");
    *use = seals ? SC_BRUSHES_SEALING : SC_BRUSHES_SOLID;
    if (g_str_has_suffix(class_name, "illusionary"))
        *use = SC_BRUSHES_PASSABLE;
    return seals || g_strv_contains(others, class_name);
}

static void add_level_geometry(const ScConversion *conversion, ScSolids *solids,
                               const ScMapEntity *entity, ScBrushUse use)
{
    const bool casts_shadow =
        use != SC_BRUSHES_PASSABLE && !g_str_equal(sc_map_value(entity, "classname"), "func_wall");
    if (sc_light_number(conversion, entity, "omitbrushes", 0) == 0)
        sc_solids_add(solids, entity, use, sc_entity_shading(conversion, entity, casts_shadow),
                      conversion->notes);
}

static void index_by(GHashTable *table, const ScMapEntity *entity, const char *key)
{
    const char *value = sc_map_value(entity, key);
    if (value[0] != '\0' && !g_hash_table_contains(table, value))
        g_hash_table_insert(table, (gpointer)value, (gpointer)entity);
}

static void sort_entities(ScConversion *conversion, const ScMap *map)
{
    for (guint i = 0; i < map->entities->len; i++)
        index_by(conversion->containers, map->entities->pdata[i], "_tb_id");
    for (guint i = 0; i < map->entities->len; i++) {
        const ScMapEntity *entity = map->entities->pdata[i];
        const char *class_name = sc_map_value(entity, "classname");
        const ScMapEntity *layer = sc_omitted_layer_of(conversion, entity);
        ScBrushUse use;
        if (layer == NULL && !conversion->options.as_piece)
            sc_light_keys_note_ignored(conversion, entity);
        if (layer != NULL && !conversion->options.editable) {
            sc_notes_name(conversion->notes, SC_NOTE_OMITTED_LAYER,
                          sc_map_value(layer, "_tb_name"));
        } else if (is_level_geometry(class_name, &use)) {
            add_level_geometry(conversion,
                               layer != NULL ? conversion->omitted_solids : conversion->solids,
                               entity, use);
        } else if (layer != NULL) {
            g_ptr_array_add(conversion->omitted_entities, (gpointer)entity);
        } else {
            g_ptr_array_add(conversion->entities, (gpointer)entity);
            index_by(conversion->targets, entity, "targetname");
        }
    }
    sc_notes_count(conversion->notes, SC_NOTE_PATCHES, map->patches);
    if (!conversion->options.editable)
        sc_notes_count(conversion->notes, SC_NOTE_UNSEEN_FACES,
                       sc_solids_unseen_faces(conversion->solids));
}

static const ScMapEntity *world_of(const ScMap *map)
{
    for (guint i = 0; i < map->entities->len; i++) {
        if (g_str_equal(sc_map_value(map->entities->pdata[i], "classname"), "worldspawn"))
            return map->entities->pdata[i];
    }
    return NULL;
}

static bool put_piece(ScConversion *conversion, GError **error)
{
    ScId mesh = SC_NO_ID;
    sc_notes_count(conversion->notes, SC_NOTE_ENTITIES_OF_PIECE, conversion->entities->len);
    return sc_surfaces_put_mesh(conversion, conversion->surface, glms_vec3_zero(), conversion->stem,
                                &mesh, error);
}

static bool put_scene(ScConversion *conversion, GError **error)
{
    g_autoptr(ScZone) start =
        (ScZone *)sc_record_copy(&sc_level_start_zone(conversion->level)->record);
    if (!sc_map_lights_import(conversion, start, error) ||
        (!conversion->options.editable && !sc_surfaces_put_tiles(conversion, error)))
        return false;
    const char *sky = sc_solids_sky(conversion->solids);
    start->sky = sky != NULL ? sc_map_sky_mesh(conversion, sky) : SC_NO_ID;
    if (conversion->options.editable) {
        sc_brushes_put(conversion, conversion->solids);
        sc_brushes_put(conversion, conversion->omitted_solids);
    }
    return sc_entities_import(conversion, start, error) &&
           sc_level_put(conversion->level, SC_RECORD(start), error);
}

static ScBounds bounds_of_surface(const ScConversion *conversion)
{
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; i < conversion->surface->len; i++) {
        const ScPointBox box = sc_polygon_box(conversion->surface->pdata[i]);
        bounds = sc_bounds_add(bounds, sc_conversion_point(conversion, box.min));
        bounds = sc_bounds_add(bounds, sc_conversion_point(conversion, box.max));
    }
    return bounds;
}

static ScImport *convert(ScConversion *conversion, ScProgress *progress, GError **error)
{
    const bool piece = conversion->options.as_piece;
    conversion->surface = sc_solids_surface(conversion->solids, SC_DRAWN_MAP_LAYERS);
    conversion->invisible =
        sc_solids_surface(conversion->solids,
                          SC_MAP_LAYER_BIT(SC_MAP_LAYER_CLIP) | SC_MAP_LAYER_BIT(SC_MAP_LAYER_SKY));
    if (!piece && conversion->surface->len > 0)
        sc_sealing_apply(conversion);
    sc_progress_set(progress, CARVED);
    const ScBounds drawn = bounds_of_surface(conversion);
    if (!sc_scene_check_bounds(drawn, error) ||
        !(piece ? put_piece(conversion, error) : put_scene(conversion, error)))
        return NULL;
    sc_progress_set(progress, TILED);
    const char *title = sc_map_value(conversion->world, "message");
    const ScSceneOutcome outcome = {
        title[0] != '\0' ? title : conversion->stem,
        sc_bounds_union(drawn, sc_level_bounds(conversion->level)),
        conversion->notes,
        sc_import_units_per_metre(conversion->path),
    };
    sc_containers_make_relative(conversion->level);
    g_auto(GStrv) refused = sc_texture_library_report(conversion->library);
    ScImport *import = sc_scene_finish(&conversion->level, &outcome, &conversion->options, error);
    if (import != NULL)
        import->refused = g_steal_pointer(&refused);
    return import;
}

ScImport *sc_map_import(const char *path, const ScImportOptions *options, ScSceneStatus *status,
                        GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *stem = sc_path_stem(path);
    g_autoptr(GBytes) file = sc_input_file_read(status, absolute, error);
    g_atomic_int_set(&status->parsed, true);
    g_autoptr(ScMap) map = file != NULL ? sc_map_parse(file, error) : NULL;
    if (map == NULL)
        return NULL;
    sc_progress_set(status->progress, PARSED);
    /* What is copied out of a map has no world. */
    g_autoptr(GArray) nothing = g_array_new(FALSE, FALSE, sizeof(ScMapPair));
    const ScMapEntity no_world = {1, nothing, nothing};
    g_auto(ScConversion) conversion = {
        .path = absolute,
        .stem = stem,
        .options = *options,
        .notes = sc_notes_new(),
        .world = world_of(map) != NULL ? world_of(map) : &no_world,
        .entities = g_ptr_array_new(),
        .targets = g_hash_table_new(g_str_hash, g_str_equal),
        .solids = sc_solids_new(),
        .materials = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .outer_sides = g_hash_table_new(NULL, NULL),
        .containers = g_hash_table_new(g_str_hash, g_str_equal),
        .container_records = g_hash_table_new(NULL, NULL),
        .omitted_entities = g_ptr_array_new(),
        .omitted_solids = sc_solids_new(),
        .level = sc_level_new(),
    };
    conversion.library = sc_texture_library_new(
        absolute, options, sc_map_value(conversion.world, "wad"), status, conversion.notes, error);
    if (conversion.library == NULL)
        return NULL;
    sort_entities(&conversion, map);
    return convert(&conversion, status->progress, error);
}

const ScImporter sc_map_importer = {".map", .import = sc_map_import};
