/* Reloading pieces, textures, scenes and maps that have changed on disk. */
#include "editor/document/document.h"
#include "editor/edits/materials.h"
#include "editor/edits/merge.h"
#include "editor/edits/reload.h"
#include "editor/exchange/provenance.h"
#include "editor/files/image.h"
#include "editor/files/level-file.h"
#include "maps.h"
#include "model/file/disk.h"
#include "model/file/record-reader.h"
#include "model/geometry/split-edges.h"

#include <glib/gstdio.h>

#define RED ((ScColor){255, 0, 0})
#define BLUE ((ScColor){0, 0, 255})
#define LAMP(origin, level) ENTITY("light", KEY("origin", origin) KEY("light", level))
#define TEXTURED_OBJ "mtllib a.mtl\nusemtl M\n" SQUARE_OBJ SQUARE_FACE

static void write_text(const char *name, const char *text)
{
    write_scratch(name, text, strlen(text));
}

static void apply(ScDocument *document, ScEdit *edit)
{
    g_autoptr(GError) error = NULL;
    sc_document_apply(document, edit, &error);
    assert_no_error(error);
}

static void add_file(ScDocument *document, const char *name, const char *text, bool piece)
{
    ScImportOptions options = sc_import_defaults(name);
    options.as_piece = piece;
    g_autoptr(ScImport) import = import_text(name, text, options);
    ScEdit *edit = sc_document_edit(document, "Add");
    g_array_unref(sc_edit_merge(edit, import->level, 0));
    apply(document, edit);
}

static void set(ScDocument *document, ScKind kind, ScId id, const char *key, const char *text)
{
    ScEdit *edit = sc_document_edit(document, "Set");
    const ScRecord *record = sc_level_find(sc_document_level(document), (ScKey){kind, id});
    ck_assert(sc_record_set_from_text(sc_edit_change(edit, record), key, text, NULL));
    apply(document, edit);
}

/* Paints each vertex that faces up red, by as much as it lies east: 20 a cell. */
static void paint_floors(ScDocument *document)
{
    const ScLevel *level = sc_document_level(document);
    ScEdit *edit = sc_document_edit(document, "Paint");
    for (guint tile = 0; tile < sc_level_count(level, SC_KIND_TILE); tile++) {
        const ScMeshData *data = &mesh_of_tile(level, tile)->data;
        ScRgba *paint = g_new0(ScRgba, data->vertex_count);
        for (guint i = 0; i < data->vertex_count; i++) {
            if (data->normals[i].y > 0.9F)
                paint[i] = (ScRgba){20 * data->positions[i].x, 0, 0, 255};
        }
        sc_bytes_take(&SC_EDIT(ScTile, edit, tile_at(level, tile))->paint_color,
                      g_bytes_new_take(paint, data->vertex_count * sizeof(ScRgba)));
    }
    apply(document, edit);
}

/* The red of the paint at a vertex of the level, or -1 for none. */
static int paint_at(const ScLevel *level, vec3s point, vec3s normal)
{
    for (guint index = 0; index < sc_level_count(level, SC_KIND_TILE); index++) {
        const ScTile *tile = tile_at(level, index);
        const ScMeshData *data = &sc_level_mesh_of(level, SC_RECORD(tile))->data;
        const ScRgba *paint = tile->paint_color ? g_bytes_get_data(tile->paint_color, NULL) : NULL;
        for (guint i = 0; i < data->vertex_count; i++) {
            const vec3s place = sc_matrix_point(&tile->placed.matrix, data->positions[i]);
            if (glms_vec3_distance(place, point) < 1e-4F &&
                glms_vec3_dot(data->normals[i], normal) > 0.9F)
                return paint != NULL && paint[i].a > 0 ? paint[i].r : -1;
        }
    }
    ck_abort_msg("there is no vertex at (%g, %g, %g)", point.x, point.y, point.z);
    return -1;
}

static guint count_changed(const ScLevel *level)
{
    g_autoptr(GArray) keys = sc_sources_changed(level, NULL);
    return keys->len;
}

static void reload_keys(ScDocument *document, const GArray *keys)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScReload) fresh =
        sc_sources_read(sc_document_level(document), keys, NULL, NULL, &error);
    assert_no_error(error);
    ScEdit *edit = sc_document_edit(document, "Reload");
    sc_edit_reload(edit, fresh);
    apply(document, edit);
}

/* Checks too that it is one step, and that reloading again changes nothing. */
static void reload(ScDocument *document, guint changed)
{
    const ScLevel *level = sc_document_level(document);
    g_autofree char *before = level_text(level);
    g_autoptr(GArray) keys = sc_sources_changed(level, NULL);
    ck_assert_uint_eq(keys->len, changed);
    reload_keys(document, keys);
    ck_assert_uint_eq(count_changed(level), 0);
    g_autoptr(GArray) all = sc_sources_list(level);
    reload_keys(document, all);
    sc_document_undo(document);
    g_autofree char *undone = level_text(level);
    ck_assert(g_str_equal(undone, before));
    sc_document_redo(document);
}

static const ScLight *light_at(const ScLevel *level, guint index)
{
    return sc_light_cast(sc_level_at(level, SC_KIND_LIGHT, index));
}

START_TEST(a_piece_changes_under_its_placements_and_keeps_their_paint)
{
    g_autoptr(ScDocument) document = sc_document_new();
    const ScLevel *level = sc_document_level(document);
    add_file(document, "floor.obj", SQUARE_OBJ SQUARE_FACE, true);
    ScEdit *edit = sc_document_edit(document, "Place");
    ScTile *tile = sc_tile_new();
    tile->mesh = 1;
    tile->placed.transform.position = sc_vec3(5, 0, 0);
    sc_edit_add(edit, SC_RECORD(tile));
    apply(document, edit);
    paint_floors(document);
    ck_assert_uint_eq(count_changed(level), 0);

    write_text("floor.obj", "v 1 0 0\nv 0.5 0 0.5\nv 0 0 0\nv 0 0 1\nv 1 0 1\n"
                            "f 2 3 4\nf 2 4 5\nf 2 5 1\nf 2 1 3\n");
    reload(document, 1);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_MESH), 1);
    ck_assert(mesh_of_tile(level, 0)->in_palette);
    ck_assert_uint_eq(sc_level_counts(level).triangles, 4);
    ck_assert_int_eq(paint_at(level, sc_vec3(6, 0, 1), sc_vec3(0, 1, 0)), 20);
    ck_assert_int_eq(paint_at(level, sc_vec3(5.5F, 0, 0.5F), sc_vec3(0, 1, 0)), 10);
}

START_TEST(a_map_changes_and_what_was_made_here_stays)
{
    g_autoptr(ScDocument) document = sc_document_new();
    const ScLevel *level = sc_document_level(document);
    add_file(document, "a.map",
             WORLD(BOX(0, 0, -32, 256, 64, 0, "a") BOX(0, 900, 0, 64, 964, 64, "gone"))
                 LAMP("0 0 64", "320") LAMP("256 0 64", "320") LAMP("0 900 64", "320"),
             false);
    paint_floors(document);
    set(document, SC_KIND_LIGHT, 2, "color", "#ff0000");
    set(document, SC_KIND_REGIONS, SC_NO_ID, "masks", "[5]");
    ScEdit *edit = sc_document_edit(document, "Make");
    sc_edit_remove(edit, (ScKey){SC_KIND_LIGHT, 3});
    sc_edit_add(edit, sc_record_new(SC_KIND_LIGHT));
    sc_edit_add(edit, sc_record_new(SC_KIND_ZONE));
    apply(document, edit);

    write_text("a.map", WORLD(BOX(0, 0, -32, 512, 64, 0, "a") BOX(96, 0, 0, 160, 32, 32, "b"))
                            LAMP("512 0 64", "96") LAMP("0 900 64", "320") LAMP("256 0 64", "640")
                                LAMP("0 0 64", "320"));
    reload(document, 1);
    assert_vec3(sc_level_bounds(level).min, 0, -1, -2);
    assert_vec3(sc_level_bounds(level).max, 16, 1, 0);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_MATERIAL), 2);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_MESH), sc_level_count(level, SC_KIND_TILE));
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_ZONE), 2);
    ck_assert_uint_eq(sc_level_regions(level)->masks[0], 5);
    /* The one that was deleted stays so, and the new one comes after the one that was made here. */
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_LIGHT), 4);
    assert_rgb(light_at(level, 1)->color, 255, 0, 0);
    ck_assert_float_eq(light_at(level, 1)->falloff_radius, 20);
    ck_assert_uint_eq(light_at(level, 2)->record.import, SC_NO_ID);
    assert_vec3(light_at(level, 3)->position, 16, 2, 0);
    ck_assert_int_eq(paint_at(level, sc_vec3(5, 0, 0), sc_vec3(0, 1, 0)), 100);
    ck_assert_int_eq(paint_at(level, sc_vec3(6, 0, 0), sc_vec3(0, 1, 0)), 120);
    ck_assert_int_eq(paint_at(level, sc_vec3(6, 0, 0), sc_vec3(0, 0, 1)), -1);
    ck_assert_int_eq(paint_at(level, sc_vec3(10, 0, 0), sc_vec3(0, 1, 0)), -1);
}

static void write_nodes(const char *list, const char *nodes)
{
    g_autofree char *members = g_strdup_printf(
        "'scenes': [{'nodes': [%s]}], 'nodes': [%s], 'meshes': [" SQUARE_MESH "]", list, nodes);
    g_autofree char *text = gltf_text(members);
    write_text("scene.gltf", text);
}

START_TEST(a_scene_that_was_moved_here_stays_moved)
{
    write_nodes("0, 1", "{'name': 'A', 'mesh': 0}, {'name': 'B', 'mesh': 0}");
    g_autoptr(ScImport) import = import_scratch("scene.gltf", (ScImportOptions){.cell_size = 2});
    g_autofree char *path = scratch_path("levels/a.sconce");
    write_text("levels/a.sconce", "");
    ck_assert(sc_level_save(import->level, path, NULL));
    g_autofree char *saved = file_text(path);
    assert_contains(saved, "\"source\": \"../scene.gltf\", \"cell_size\": 2");
    g_autoptr(ScDocument) document = sc_document_new();
    sc_document_reset(document, sc_level_open(path, NULL), path, false);
    const ScLevel *level = sc_document_level(document);
    set(document, SC_KIND_TILE, 1, "position", "10,0,0");
    set(document, SC_KIND_TILE, 2, "position", "10,0,0");
    set(document, SC_KIND_TILE, 1, "name", "Mine");

    write_nodes("0, 1", "{'name': 'C', 'mesh': 0, 'translation': [0, 0, 8]},"
                        " {'name': 'A', 'mesh': 0, 'translation': [0, 6, 0]}");
    reload(document, 1);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TILE), 2);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_MESH), 1);
    ck_assert_str_eq(tile_at(level, 0)->placed.record.name, "Mine");
    assert_vec3(tile_at(level, 0)->placed.transform.position, 10, 3, 0);
    assert_vec3(tile_at(level, 1)->placed.transform.position, 10, 0, 4);
}

static ScRgba first_texel(const ScLevel *level, ScId texture)
{
    return *(const ScRgba *)g_bytes_get_data(sc_level_texture(level, texture)->pixels, NULL);
}

START_TEST(an_image_changes_for_all_pieces_and_their_materials_keep_their_edits)
{
    g_autoptr(ScDocument) document = sc_document_new();
    const ScLevel *level = sc_document_level(document);
    write_text("kit/a.mtl", "newmtl M\nKd 1 1 1\nmap_Kd atlas.png\n");
    write_solid_png("kit/atlas.png", RED);
    add_file(document, "kit/a.obj", TEXTURED_OBJ, true);
    add_file(document, "kit/b.obj", TEXTURED_OBJ, true);
    set(document, SC_KIND_MATERIAL, 1, "filter", "nearest");
    write_solid_png("kit/atlas.png", BLUE);
    write_text("kit/a.mtl", "newmtl M\nKd 1 0 1\nmap_Kd atlas.png\n");
    reload(document, 2);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TEXTURE), 1);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_MATERIAL), 1);
    const ScMaterial *material = sc_material_cast(sc_level_at(level, SC_KIND_MATERIAL, 0));
    assert_rgb(first_texel(level, material->texture), 0, 0, 255);
    assert_rgb(material->color, 255, 0, 255);
    ck_assert_int_eq(material->filter, SC_FILTER_NEAREST);
}

#define COLORED(name, color) "{" name "'pbrMetallicRoughness': {'baseColorFactor': [" color ", 1]}}"
#define TWO_MESHES(name, materials)                                                                \
    "'nodes': [{'name': '" name "', 'mesh': 0, 'children': [1]}, {'name': 'B', 'mesh': 1}],"       \
    " 'meshes': [" MESH_WITH("", ", 'material': 0") "," MESH_WITH(                                 \
        "", ", 'material': 1") "],"                                                                \
                               " 'materials': [" materials "]"
#define X "'name': 'x', "

static void write_gltf(const char *members)
{
    g_autofree char *text = gltf_text(members);
    write_text("a.gltf", text);
}

/* As if another version had read the file, and given these records this value. */
static ScDocument *import_as_if(ScKind kind, const char *key, const char *text)
{
    g_autoptr(ScImport) import = import_scratch("a.gltf", (ScImportOptions){0});
    for (guint i = 0; key != NULL && i < sc_level_count(import->level, kind); i++) {
        ScRecord *record = sc_record_copy(sc_level_at(import->level, kind, i));
        const ScProperty *property = sc_record_property(kind, key);
        if (text != NULL)
            ck_assert(sc_record_set_from_text(record, key, text, NULL));
        else
            sc_property_release(property, record);
        put(import->level, record);
    }
    g_autoptr(GHashTable) files = sc_import_record_files(
        sc_import_record_cast(sc_level_at(import->level, SC_KIND_IMPORT, 0)));
    sc_provenance_update(import->level, files);
    ScDocument *document = sc_document_new();
    ScEdit *edit = sc_document_edit(document, "Add");
    g_array_unref(sc_edit_merge(edit, import->level, 0));
    apply(document, edit);
    return document;
}

START_TEST(materials_keep_their_edits_whatever_they_are_called)
{
    /* Namesakes, unnamed ones, one renamed here, and namesakes that were imported unnumbered. */
    const bool named = _i != 1;
    write_gltf(named ? TWO_MESHES("A", COLORED(X, "1, 0, 0") "," COLORED(X, "0, 1, 0"))
                     : TWO_MESHES("A", COLORED("", "1, 0, 0") "," COLORED("", "0, 1, 0")));
    g_autoptr(ScDocument) document = import_as_if(SC_KIND_MATERIAL, _i == 3 ? "name" : NULL, "x");
    const ScLevel *level = sc_document_level(document);
    set(document, SC_KIND_MATERIAL, 1, "opacity", "0.25");
    set(document, SC_KIND_MATERIAL, 2, "opacity", "0.5");
    if (_i == 2)
        set(document, SC_KIND_MATERIAL, 1, "name", "Mine");
    write_gltf(named ? TWO_MESHES("A", COLORED(X, "0, 0, 1") "," COLORED(X, "0, 1, 0"))
                     : TWO_MESHES("A", COLORED("", "0, 0, 1") "," COLORED("", "0, 1, 0")));
    reload(document, 1);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_MATERIAL), 2);
    assert_rgb(material_of_tile(level, 0)->color, 0, 0, 255);
    assert_rgb(material_of_tile(level, 1)->color, 0, 255, 0);
    ck_assert_float_eq(material_of_tile(level, 0)->opacity, 0.25F);
    ck_assert_float_eq(material_of_tile(level, 1)->opacity, 0.5F);
}

#define TEXTURED(index) "{'pbrMetallicRoughness': {'baseColorTexture': {'index': " #index "}}}"

START_TEST(materials_that_were_imported_unnumbered_keep_their_lost_textures)
{
    write_solid_png("red.png", RED);
    write_solid_png("blue.png", BLUE);
    write_gltf(TWO_MESHES(
        "A", TEXTURED(0) "," TEXTURED(1)) ", 'textures': [{'source': 0}, {'source': 1}],"
                                          " 'images': [{'uri': 'red.png'}, {'uri': 'blue.png'}]");
    g_autoptr(ScDocument) document = import_as_if(SC_KIND_MATERIAL, "name", NULL);
    const ScLevel *level = sc_document_level(document);
    g_autofree char *path = scratch_path("blue.png");
    ck_assert_int_eq(g_remove(path), 0);
    g_autoptr(GArray) all = sc_sources_list(level);
    for (int round = 0; round < 2; round++) {
        reload_keys(document, all);
        assert_rgb(texel_of_tile(level, 0, 0), 255, 0, 0);
        assert_rgb(texel_of_tile(level, 1, 0), 0, 0, 255);
    }
}

START_TEST(a_tile_that_is_renamed_in_the_source_keeps_what_was_done_here)
{
    write_gltf(TWO_MESHES("A", "{}, {}"));
    g_autoptr(ScDocument) document = import_as_if(SC_KIND_TILE, NULL, NULL);
    const ScLevel *level = sc_document_level(document);
    paint_floors(document);
    set(document, SC_KIND_TILE, 1, "position", "0,5,0");
    write_gltf(TWO_MESHES("Yard", "{}, {}"));
    reload(document, 1);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TILE), 2);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_MESH), 2);
    ck_assert_str_eq(tile_at(level, 0)->placed.record.name, "Yard");
    ck_assert_int_eq(paint_at(level, sc_vec3(1, 5, 1), sc_vec3(0, 1, 0)), 20);
}

START_TEST(a_mesh_chosen_here_stays_when_only_the_reader_has_changed)
{
    write_gltf(TWO_MESHES("A", "{}, {}"));
    g_autoptr(ScDocument) document = import_as_if(SC_KIND_MESH, "uvs", NULL);
    const ScLevel *level = sc_document_level(document);
    add_file(document, "b.obj", SQUARE_OBJ SQUARE_FACE, true);
    set(document, SC_KIND_TILE, 1, "mesh", "3");
    g_autoptr(GArray) all = sc_sources_list(level);
    reload_keys(document, all);
    ck_assert_uint_eq(tile_at(level, 0)->mesh, 3);
}

START_TEST(the_first_reload_repeats_no_warning)
{
    g_autoptr(ScDocument) document = sc_document_new();
    add_file(document, "lone.obj", "mtllib gone.mtl\n" SQUARE_OBJ SQUARE_FACE, false);
    g_autoptr(GArray) all = sc_sources_list(sc_document_level(document));
    g_autoptr(ScReload) fresh = sc_sources_read(sc_document_level(document), all, NULL, NULL, NULL);
    ck_assert_uint_eq(fresh->sources->len, 1);
    ck_assert_uint_eq(fresh->warnings->len, 0);
}

START_TEST(an_image_that_was_added_by_itself_is_reloaded)
{
    g_autoptr(ScDocument) document = sc_document_new();
    write_solid_png("wall.png", RED);
    g_autofree char *path = scratch_path("wall.png");
    g_autoptr(GBytes) file = sc_disk_read(path, NULL);
    ScTexture *texture = sc_texture_from_file_bytes(file, NULL);
    sc_text_set(&texture->source, path);
    ScEdit *edit = sc_document_edit(document, "Add");
    sc_edit_add_image_material(edit, texture);
    apply(document, edit);
    write_solid_png("wall.png", BLUE);
    reload(document, 1);
    assert_rgb(first_texel(sc_document_level(document), 1), 0, 0, 255);
}

static void remove_scratch(const char *name)
{
    g_autofree char *path = scratch_path(name);
    ck_assert_int_eq(g_remove(path), 0);
}

START_TEST(a_texture_whose_file_is_lost_stays_until_the_file_is_back)
{
    g_autoptr(ScDocument) document = sc_document_new();
    const ScLevel *level = sc_document_level(document);
    write_text("lost/a.mtl", "newmtl M\nmap_Kd a.png\n");
    write_png("lost/a.png", RED, (const uint8_t[]){255, 255, 0, 0});
    add_file(document, "lost/a.obj", TEXTURED_OBJ, false);
    if (_i == 0)
        write_text("lost/a.png", "half written");
    else
        remove_scratch(_i == 1 ? "lost/a.png" : "lost/a.mtl");
    write_text("lost/a.obj", TEXTURED_OBJ "v 0 0 2\nf 2/1 5/2 3/3\n");
    reload(document, 1);
    ck_assert_uint_eq(sc_level_counts(level).triangles, 3);
    ck_assert_int_eq(material_of_tile(level, 0)->alpha_mode, SC_ALPHA_CUTOUT);
    assert_rgb(first_texel(level, material_of_tile(level, 0)->texture), 255, 0, 0);
    assert_uv(vertex_at(level, 0, sc_vec3(1, 0, 0)), 1, 0);

    write_text("lost/a.mtl", "newmtl M\n\nmap_Kd a.png\n");
    write_solid_png("lost/a.png", BLUE);
    /* Without the library, the image was a source of its own. */
    reload(document, _i == 2 ? 2 : 1);
    assert_rgb(first_texel(level, material_of_tile(level, 0)->texture), 0, 0, 255);
    write_text("lost/a.mtl", "newmtl M\n");
    reload(document, 1);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TEXTURE), 0);
}

START_TEST(a_map_without_its_wads_keeps_its_textures_their_scale_and_its_sky)
{
#define BRICK_AND_SKY                                                                              \
    WORLD(KEY("wad", "brick.wad;sky.wad") CUBE("brick") BOX(0, 0, 128, 64, 64, 160, "sky1"))
    g_autoptr(ScDocument) document = sc_document_new();
    write_wad("brick.wad", WAD3, "brick");
    write_wad("sky.wad", WAD3, "sky1");
    g_autoptr(ScImport) import = import_text("wads.map", BRICK_AND_SKY, (ScImportOptions){0});
    sc_document_reset(document, g_steal_pointer(&import->level), NULL, true);
    const ScLevel *level = sc_document_level(document);
    g_autoptr(GBytes) uvs = g_bytes_ref(mesh_of_tile(level, 0)->uvs);
    remove_scratch("brick.wad");
    remove_scratch("sky.wad");
    write_text("wads.map", BRICK_AND_SKY "// saved again\n");
    reload(document, 1);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TEXTURE), 2);
    ck_assert_uint_ne(sc_level_start_zone(level)->sky, SC_NO_ID);
    assert_rgb(material_of_tile(level, 0)->color, 255, 255, 255);
    ck_assert(g_bytes_equal(mesh_of_tile(level, 0)->uvs, uvs));
}

START_TEST(a_source_that_is_damaged_or_gone_changes_nothing)
{
    g_autoptr(ScDocument) document = sc_document_new();
    const ScLevel *level = sc_document_level(document);
    add_file(document, "b.map", WORLD(CUBE("a")), true);
    write_text("b.map", "{\n(");
    g_autoptr(GArray) keys = sc_sources_changed(level, NULL);
    g_autoptr(ScReload) read = sc_sources_read(level, keys, NULL, NULL, NULL);
    ck_assert_uint_eq(read->sources->len, 0);
    assert_contains((const char *)read->failures->pdata[0], "b.map: line 2");
    g_autofree char *path = scratch_path("b.map");
    g_remove(path);
    ck_assert_uint_eq(count_changed(level), 0);

    ScEdit *edit = sc_document_edit(document, "Remove");
    sc_edit_remove_piece(edit, 1);
    apply(document, edit);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_IMPORT), 0);
}

#define OBJ_A(x) "v " #x " 0 0\nv 0 0 0\nv 0 0 1\n"
#define OBJ_PAIR(library, a, b, x)                                                                 \
    "mtllib " library "\no A\nusemtl " a "\n" OBJ_A(x) "f 1 2 3\no B\nusemtl " b                   \
                                                       "\nv 0 2 0\nv 0 2 1\nv 1 2 0\nf 4 5 6\n"

/* As version 1 left it: no names of materials among the bases, and vertices in another order. */
static void make_old(ScLevel *level)
{
    for (guint i = 0; i < sc_level_count(level, SC_KIND_MESH); i++) {
        ScMesh *mesh = (ScMesh *)sc_record_copy(sc_level_at(level, SC_KIND_MESH, i));
        const uint32_t *corners = g_bytes_get_data(mesh->indices, NULL);
        const uint32_t turned[] = {corners[1], corners[2], corners[0]};
        sc_bytes_take(&mesh->indices, g_bytes_new(turned, sizeof turned));
        put(level, SC_RECORD(mesh));
    }
    g_autoptr(GHashTable) files =
        sc_import_record_files(sc_import_record_cast(sc_level_at(level, SC_KIND_IMPORT, 0)));
    sc_provenance_update(level, files);
    ScImportRecord *import = sc_provenance_change(level);
    g_autofree char *printed = g_variant_print(import->parts, FALSE);
    g_autoptr(GString) text = g_string_new(printed);
    ck_assert_uint_eq(g_string_replace(text, "\"materials\":", "\"other\":", 0), 2);
    g_variant_unref(import->parts);
    import->parts = g_variant_parse(NULL, text->str, NULL, NULL, NULL);
}

/* Two triangles, with the materials Stone and Wood. */
static ScDocument *import_pair(bool old)
{
    write_solid_png("red.png", RED);
    write_text("pair.mtl", "newmtl Stone\nmap_Kd red.png\nnewmtl Wood\nnewmtl Rock\nKd 0 0 1\n");
    g_autoptr(ScImport) import =
        import_text("pair.obj", OBJ_PAIR("pair.mtl", "Stone", "Wood", 1), (ScImportOptions){0});
    if (old)
        make_old(import->level);
    ScDocument *document = sc_document_new();
    sc_document_reset(document, g_steal_pointer(&import->level), NULL, true);
    return document;
}

static void widen_pair(ScDocument *document)
{
    write_text("pair.obj", OBJ_PAIR("pair.mtl", "Stone", "Wood", 2));
    reload(document, 1);
}

START_TEST(a_mesh_chosen_here_stays_when_the_source_changes)
{
    g_autoptr(ScDocument) document = import_pair(_i % 2);
    const ScLevel *level = sc_document_level(document);
    add_file(document, "b.obj", SQUARE_OBJ SQUARE_FACE, true);
    set(document, SC_KIND_TILE, 1, "mesh", _i < 2 ? "2" : "3");
    widen_pair(document);
    ck_assert_uint_eq(tile_at(level, 0)->mesh, _i < 2 ? 2 : 3);
}

START_TEST(a_material_swapped_here_stays_on_the_new_mesh)
{
    g_autoptr(ScDocument) document = import_pair(_i % 2);
    const ScLevel *level = sc_document_level(document);
    ScEdit *edit = sc_document_edit(document, "Swap");
    ScMaterial *mine = sc_material_new();
    sc_text_set(&mine->record.name, "Mine");
    const ScHit hit = {.found = true,
                       .key = {SC_KIND_TILE, 1},
                       .point = sc_vec3(0.2F, 0, 0.2F),
                       .normal = sc_vec3(0, 1, 0)};
    ck_assert(sc_edit_material_at(edit, hit, sc_edit_add(edit, SC_RECORD(mine)).id, _i < 2));
    apply(document, edit);
    widen_pair(document);
    ck_assert_str_eq(material_of_tile(level, 0)->record.name, "Mine");
    ck_assert_str_eq(material_of_tile(level, 1)->record.name, "Wood");
    ck_assert_float_eq(mesh_of_tile(level, 0)->data.bounds.max.x, 2);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_MESH), 2);
}

START_TEST(one_imported_material_in_place_of_another_stays_and_follows_the_source)
{
    g_autoptr(ScDocument) document = import_pair(false);
    const ScLevel *level = sc_document_level(document);
    ScEdit *edit = sc_document_edit(document, "Replace");
    sc_edit_replace_material(edit, material_of_tile(level, 0)->record.id,
                             material_of_tile(level, 1)->record.id);
    apply(document, edit);
    write_text("pair.mtl", "newmtl Stone\nmap_Kd red.png\nnewmtl Wood\nKd 0 1 0\n");
    widen_pair(document);
    ck_assert_ptr_eq(material_of_tile(level, 0), material_of_tile(level, 1));
    assert_rgb(material_of_tile(level, 0)->color, 0, 255, 0);
}

START_TEST(the_source_can_give_a_mesh_another_of_its_materials)
{
    g_autoptr(ScDocument) document = import_pair(_i);
    const ScLevel *level = sc_document_level(document);
    write_text("pair.obj", OBJ_PAIR("pair.mtl", "Wood", "Stone", 1));
    reload(document, 1);
    ck_assert_str_eq(material_of_tile(level, 0)->record.name, "Wood");
    ck_assert_str_eq(material_of_tile(level, 1)->record.name, "Stone");
}

START_TEST(a_material_that_is_renamed_in_the_source_keeps_its_edits)
{
    g_autoptr(ScDocument) document = import_pair(_i);
    const ScLevel *level = sc_document_level(document);
    set(document, SC_KIND_MATERIAL, material_of_tile(level, 1)->record.id, "opacity", "0.5");
    write_text("pair.obj", OBJ_PAIR("pair.mtl", "Stone", "Rock", 1));
    reload(document, 1);
    ck_assert_str_eq(material_of_tile(level, 1)->record.name, "Rock");
    assert_rgb(material_of_tile(level, 1)->color, 0, 0, 255);
    ck_assert_float_eq(material_of_tile(level, 1)->opacity, 0.5F);
}

START_TEST(a_texture_chosen_here_stays_when_the_imported_one_changes)
{
    g_autoptr(ScDocument) document = import_pair(false);
    const ScLevel *level = sc_document_level(document);
    ScEdit *edit = sc_document_edit(document, "Choose");
    g_autoptr(GBytes) green = g_bytes_new(&(ScRgba){0, 255, 0, 255}, sizeof(ScRgba));
    SC_EDIT(ScMaterial, edit, material_of_tile(level, 0))->texture =
        sc_edit_add(edit, SC_RECORD(sc_texture_from_pixels(green, 1, 1, NULL))).id;
    apply(document, edit);
    write_solid_png("red.png", BLUE);
    reload(document, 1);
    assert_rgb(texel_of_tile(level, 0, 0), 0, 255, 0);
}

/* Halves the first tile's edge along z, and paints the vertex in its middle. Version 1 did so with
 * a mesh of its own. */
static void divide_and_paint(ScDocument *document, bool old)
{
    const ScLevel *level = sc_document_level(document);
    const ScMesh *mesh = mesh_of_tile(level, 0);
    uint32_t ends[3] = {0};
    for (guint i = 0, end = 0; i < 3; i++) {
        if (mesh->data.positions[i].x == 0)
            ends[end++] = i;
    }
    const ScSplit split = sc_split_of(ends[0], ends[1], 0.5F);
    ScEdit *edit = sc_document_edit(document, "Divide");
    ScTile *tile = SC_EDIT(ScTile, edit, tile_at(level, 0));
    tile->paint_color = g_bytes_new((const ScRgba[4]){[3] = {77, 0, 0, 255}}, 4 * sizeof(ScRgba));
    tile->splits = g_bytes_new(&split, sizeof split);
    if (old) {
        g_autoptr(ScMesh) divided = sc_mesh_split_edges(mesh, tile->splits, NULL);
        ScMesh *own = sc_mesh_new();
        own->positions = g_bytes_ref(divided->positions);
        own->normals = g_bytes_ref(divided->normals);
        own->indices = g_bytes_ref(divided->indices);
        sc_mesh_add_part(own, material_of_tile(level, 0)->record.id, 2);
        tile->mesh = sc_edit_add(edit, SC_RECORD(own)).id;
        sc_bytes_take(&tile->splits, NULL);
    }
    apply(document, edit);
}

START_TEST(paint_on_divided_edges_outlasts_a_change_elsewhere)
{
    g_autoptr(ScDocument) document = import_pair(_i);
    divide_and_paint(document, _i);
    if (_i == 0) {
        widen_pair(document);
    } else {
        write_text("pair.obj", OBJ_PAIR("pair.mtl", "Stone", "Rock", 1));
        reload(document, 1);
    }
    ck_assert_int_eq(paint_at(sc_document_level(document), sc_vec3(0, 0, 0.5F), sc_vec3(0, 1, 0)),
                     77);
}

START_TEST(a_mesh_that_version_1_divided_follows_a_real_change)
{
    g_autoptr(ScDocument) document = import_pair(true);
    divide_and_paint(document, true);
    widen_pair(document);
    ck_assert_float_eq(mesh_of_tile(sc_document_level(document), 0)->data.bounds.max.x, 2);
}

START_TEST(a_tile_with_another_name_and_order_of_vertices_is_known_by_its_box)
{
    g_autoptr(ScDocument) document = import_pair(true);
    const ScLevel *level = sc_document_level(document);
    set(document, SC_KIND_TILE, 1, "surface", "Mud");
    g_autoptr(GString) text = g_string_new(OBJ_PAIR("pair.mtl", "Stone", "Wood", 1));
    g_string_replace(text, "o A", "o C", 1);
    write_text("pair.obj", text->str);
    reload(document, 1);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TILE), 2);
    ck_assert_str_eq(tile_at(level, 0)->placed.record.name, "C");
    ck_assert_str_eq(tile_at(level, 0)->surface, "Mud");
}

START_TEST(paint_stays_when_the_source_moves_an_origin)
{
    /* A square from 8 to 9, first by its node and then by its vertices; at last renamed too. */
    write_nodes("0", "{'name': 'A', 'mesh': 0, 'translation': [8, 0, 0]}");
    g_autoptr(ScImport) import = import_scratch("scene.gltf", (ScImportOptions){0});
    g_autoptr(ScDocument) document = sc_document_new();
    sc_document_reset(document, g_steal_pointer(&import->level), NULL, true);
    paint_floors(document);
    static const float moved[] = {8, 0, 0, 8, 0, 1, 9, 0, 1, 8, 0, 0, 9, 0, 1, 9, 0, 0};
    g_autofree char *data = g_base64_encode((const guchar *)moved, sizeof moved);
    g_autofree char *text = g_strdup_printf(
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}],"
        " 'nodes': [{'name': '%s', 'mesh': 0}],"
        " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
        " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 6, 'type': 'VEC3'}],"
        " 'bufferViews': [{'buffer': 0, 'byteLength': 72}],"
        " 'buffers': [{'byteLength': 72, 'uri': 'data:application/octet-stream;base64,%s'}]}",
        _i == 0 ? "A" : "B", data);
    write_text("scene.gltf", g_strdelimit(text, "'", '"'));
    reload(document, 1);
    ck_assert_int_eq(paint_at(sc_document_level(document), sc_vec3(9, 0, 1), sc_vec3(0, 1, 0)), 20);
}

START_TEST(what_was_placed_or_edited_here_outlasts_its_source)
{
#define KEPT "{'name': 'A', 'mesh': 0}, {'name': 'B', 'mesh': 0, 'translation': [2, 0, 0]}"
    write_nodes("0, 1, 2, 3, 4, 5", KEPT ", {'name': 'C', 'mesh': 0, 'translation': [4, 0, 0]},"
                                         " {'name': 'Spawn', 'translation': [0, 1, 0]},"
                                         " {'name': 'Key', 'translation': [0, 2, 0]},"
                                         " {'name': 'Gone', 'translation': [0, 3, 0]}");
    g_autoptr(ScImport) import = import_scratch("scene.gltf", (ScImportOptions){0});
    g_autoptr(ScDocument) document = sc_document_new();
    sc_document_reset(document, g_steal_pointer(&import->level), NULL, true);
    const ScLevel *level = sc_document_level(document);
    set(document, SC_KIND_TILE, 3, "position", "4,0,9");
    set(document, SC_KIND_OBJECT, 1, "always_drawn", "true");
    set(document, SC_KIND_OBJECT, 2, "always_drawn", "true");
    write_nodes("0, 1, 2", KEPT ", {'name': 'Start', 'translation': [0, 1, 0]}");
    reload(document, 1);
    assert_vec3(tile_at(level, 2)->placed.transform.position, 4, 0, 9);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_OBJECT), 2);
    ck_assert_str_eq(sc_level_at(level, SC_KIND_OBJECT, 0)->name, "Start");
    ck_assert(sc_object_cast(sc_level_at(level, SC_KIND_OBJECT, 0))->always_drawn);
    ck_assert_str_eq(sc_level_at(level, SC_KIND_OBJECT, 1)->name, "Key");
}

#define LIT_MAP(minimum, level)                                                                    \
    WORLD(KEY("_sunlight", "99") KEY("_minlight", minimum) CUBE("a")) LAMP("0 0 96", level)

START_TEST(the_bake_follows_a_map_but_for_what_was_set_here)
{
    g_autoptr(ScDocument) document = sc_document_new();
    g_autoptr(ScImport) import = import_map(LIT_MAP("10", "320"));
    const ScImportRecord *record =
        sc_import_record_cast(sc_level_at(import->level, SC_KIND_IMPORT, 0));
    g_autofree char *name = g_path_get_basename(record->source);
    sc_document_reset(document, g_steal_pointer(&import->level), NULL, true);
    set(document, SC_KIND_BAKE, SC_NO_ID, "brightness", "3");
    write_text(name, LIT_MAP("40", "320"));
    reload(document, 1);
    assert_rgb(sc_level_bake(sc_document_level(document))->min_light, 40, 40, 40);
    ck_assert_float_eq(sc_level_bake(sc_document_level(document))->brightness, 3);
}

START_TEST(a_map_that_version_1_imported_keeps_its_look)
{
    write_text("old.map", LIT_MAP("10", "320"));
    g_autofree char *digest =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, LIT_MAP("10", "320"), -1);
    g_autofree char *text = g_strdup_printf(
        "{'format': 'sconce-level', 'version': 1, 'bake': {'sky_color': '#737373'},"
        " 'zones': [{'id': 1, 'start': true, 'ambient': '#737373', 'import': 1, 'part': 'zones "
        "1'}],"
        " 'lights': [{'id': 1, 'name': 'Sun', 'type': 'directional', 'import': 1, 'part': 'lights "
        "1'},"
        "  {'id': 2, 'name': 'light', 'import': 1, 'part': 'lights 2'}],"
        " 'imports': [{'id': 1, 'source': 'old.map', 'cell_size': 32, 'files': {'old.map': '%s'},"
        "  'parts': {'lights 1': '{\\'name\\': \\'Sun\\', \\'type\\': \\'directional\\'}',"
        "   'lights 2': '{\\'name\\': \\'light\\'}',"
        "   'zones 1': '{\\'start\\': true, \\'ambient\\': \\'#737373\\'}'}}]}",
        digest);
    g_autofree char *path = scratch_file("old.sconce", g_strdelimit(text, "'", '"'));
    g_autoptr(ScDocument) document = sc_document_new();
    sc_document_reset(document, sc_level_open(path, NULL), path, false);
    const ScLevel *level = sc_document_level(document);
    g_autoptr(ScRecord) lamp = sc_record_ref(&light_at(level, 1)->record);
    g_autoptr(GArray) all = sc_sources_list(level);
    for (int round = 0; round < 2; round++)
        reload_keys(document, all);
    ck_assert_ptr_eq(light_at(level, 1), lamp);
    ck_assert(!light_at(level, 0)->baked);

    /* Its lamps follow a change to the map, under the sun and the ambient light that it had. */
    write_text("old.map", LIT_MAP("10", "640"));
    reload(document, 1);
    ck_assert_float_eq(light_at(level, 1)->falloff_radius, 20);
    ck_assert(!sc_level_bake(level)->directional_lights && sc_level_bake(level)->sun_strength > 0);
    assert_rgb(sc_level_bake(level)->sky_color, 0x73, 0x73, 0x73);
    assert_rgb(sc_level_start_zone(level)->ambient, 0x73, 0x73, 0x73);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_bake_follows_a_map_but_for_what_was_set_here);
    tcase_add_test(tests, a_map_that_version_1_imported_keeps_its_look);
    tcase_add_loop_test(tests, a_mesh_chosen_here_stays_when_the_source_changes, 0, 4);
    tcase_add_loop_test(tests, a_material_swapped_here_stays_on_the_new_mesh, 0, 4);
    tcase_add_test(tests, one_imported_material_in_place_of_another_stays_and_follows_the_source);
    tcase_add_loop_test(tests, the_source_can_give_a_mesh_another_of_its_materials, 0, 2);
    tcase_add_loop_test(tests, a_material_that_is_renamed_in_the_source_keeps_its_edits, 0, 2);
    tcase_add_test(tests, a_texture_chosen_here_stays_when_the_imported_one_changes);
    tcase_add_loop_test(tests, paint_on_divided_edges_outlasts_a_change_elsewhere, 0, 2);
    tcase_add_test(tests, a_mesh_that_version_1_divided_follows_a_real_change);
    tcase_add_test(tests, a_tile_with_another_name_and_order_of_vertices_is_known_by_its_box);
    tcase_add_loop_test(tests, paint_stays_when_the_source_moves_an_origin, 0, 2);
    tcase_add_test(tests, what_was_placed_or_edited_here_outlasts_its_source);
    tcase_add_test(tests, a_piece_changes_under_its_placements_and_keeps_their_paint);
    tcase_add_test(tests, a_map_changes_and_what_was_made_here_stays);
    tcase_add_test(tests, a_scene_that_was_moved_here_stays_moved);
    tcase_add_test(tests, an_image_changes_for_all_pieces_and_their_materials_keep_their_edits);
    tcase_add_loop_test(tests, materials_keep_their_edits_whatever_they_are_called, 0, 4);
    tcase_add_test(tests, materials_that_were_imported_unnumbered_keep_their_lost_textures);
    tcase_add_test(tests, a_tile_that_is_renamed_in_the_source_keeps_what_was_done_here);
    tcase_add_test(tests, a_mesh_chosen_here_stays_when_only_the_reader_has_changed);
    tcase_add_test(tests, the_first_reload_repeats_no_warning);
    tcase_add_test(tests, an_image_that_was_added_by_itself_is_reloaded);
    tcase_add_loop_test(tests, a_texture_whose_file_is_lost_stays_until_the_file_is_back, 0, 3);
    tcase_add_test(tests, a_map_without_its_wads_keeps_its_textures_their_scale_and_its_sky);
    tcase_add_test(tests, a_source_that_is_damaged_or_gone_changes_nothing);
}
