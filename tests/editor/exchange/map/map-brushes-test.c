/* Quake maps that are read as brushes. */
#include "editor/document/document.h"
#include "editor/exchange/maps.h"
#include "editor/exchange/sources.h"
#include "model/level/hierarchy.h"

static const ScBrush *brush_at(const ScLevel *level, guint index)
{
    return sc_brush_cast(sc_level_at(level, SC_KIND_BRUSH, index));
}

START_TEST(a_box_stays_a_box_and_anything_else_is_convex)
{
    g_autoptr(ScImport) import =
        import_editable(WORLD(BOX(128, 64, 0, 192, 96, 128, "a") WEDGE("b 0 0 0 1 1")));
    const ScLevel *level = import->level;
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_TILE), 0);
    ck_assert_int_eq(brush_at(level, 0)->form.shape, SC_SHAPE_BOX);
    assert_vec3(brush_at(level, 0)->tile.placed.transform.position, 5, 0, -2.5F);
    assert_vec3(brush_at(level, 0)->tile.placed.transform.scale, 2, 4, 1);
    ck_assert_int_eq(brush_at(level, 1)->form.shape, SC_SHAPE_CONVEX);
    ck_assert_uint_eq(g_bytes_get_size(brush_at(level, 1)->points), 6 * sizeof(vec3s));
    ck_assert_float_eq_tol(volume_of(level), 8 + 4, 1e-4);
    /* A reload would bring tiles. */
    g_autoptr(GArray) sources = sc_sources_list(level);
    ck_assert_uint_eq(sources->len, 0);
}
END_TEST

/* The texture is 16 by 8 texels. A place in the map is (32x, -32z, 32y). */
START_TEST(textures_keep_their_axes)
{
    write_wad("a.wad", WAD3, "brick");
    g_autoptr(ScImport) import =
        import_editable(WORLD(WEDGE("brick [ 0.6 0.8 0 3 ] [ 0 0 -1 5 ] 0 2 0.5")));
    const ScBrush *brush = brush_at(import->level, 0);
    const ScMeshData *data = &brush->mesh->data;
    ck_assert_uint_ge(data->vertex_count, 18);
    for (guint i = 0; i < data->vertex_count; i++) {
        const vec3s at =
            glms_vec3_scale(sc_matrix_point(&brush->tile.placed.matrix, data->positions[i]), 32);
        ck_assert_float_eq_tol(data->uvs[i].x, ((0.6 * at.x - 0.8 * at.z) / 2 + 3) / 16, 1e-4);
        ck_assert_float_eq_tol(data->uvs[i].y, (-at.y / 0.5 + 5) / 8, 1e-4);
    }
}
END_TEST

static const struct {
    const char *map;
    bool visible, solid, casts_shadow;
    float area;
} kinds[] = {
    {WORLD(CUBE("a") BOX(64, 0, 0, 128, 64, 64, "b")), true, true, true, 40},
    {WORLD(CUBE("*water") BOX(64, 0, 0, 128, 64, 64, "*water")), true, false, false, 40},
    {WORLD(CUBE("{grate") BOX(64, 0, 0, 128, 64, 64, "{grate")), true, true, true, 48},
    {WORLD("") ENTITY("func_illusionary", CUBE("a")), true, false, false, 24},
    {WORLD(CUBE("clip")), false, true, false, 0},
    {WORLD(CUBE("caulk")), false, true, true, 0},
    {WORLD(CUBE("sky1")), false, false, false, 0},
    {WORLD(CUBE("hint")), false, false, false, 0},
};

START_TEST(textures_and_classes_say_what_a_brush_does)
{
    g_autoptr(ScImport) import = import_editable(kinds[_i].map);
    const ScTile *tile = &brush_at(import->level, 0)->tile;
    ck_assert_int_eq(tile->visible, kinds[_i].visible);
    ck_assert_int_eq(tile->solid, kinds[_i].solid);
    ck_assert_int_eq(tile->casts_shadow, kinds[_i].casts_shadow);
    ck_assert_float_eq_tol(area_of(import->level), kinds[_i].area, 1e-3);
}
END_TEST

START_TEST(a_skip_face_is_not_drawn_and_its_brush_still_hides_others)
{
    g_autoptr(ScImport) import = import_editable(
        WORLD(WEDGE_WITH("a 0 0 0 1 1", "nodraw 0 0 0 1 1") BOX(0, 0, -64, 64, 64, 0, "a")));
    const ScMesh *wedge = brush_at(import->level, 0)->mesh;
    guint undrawn = 0;
    for (ScMeshRun run = {0}; sc_mesh_next_run(wedge, &run);) {
        const ScMaterial *material = sc_level_material(import->level, run.material);
        undrawn += material->alpha_mode == SC_ALPHA_CUTOUT && material->opacity == 0;
    }
    ck_assert_uint_eq(undrawn, 1);
    ck_assert_float_eq_tol(area_of(import->level), 20 + 4 + 4 + 4 * G_SQRT2, 1e-3);
}
END_TEST

/* The slope falls to the east from the top of a box, so the ridge looks halfway between them. */
START_TEST(phong_rounds_the_edge_between_two_brushes)
{
    g_autoptr(ScImport) import = import_editable(WORLD("") ENTITY(
        "func_group", KEY("_phong", "1") WEDGE("a 0 0 0 1 1") BOX(-64, 0, 0, 0, 64, 64, "a")));
    for (guint index = 0; index < 2; index++) {
        const ScBrush *brush = brush_at(import->level, index);
        const mat3s to_level = sc_matrix_for_normals(&brush->tile.placed.matrix);
        guint found = 0;
        for (guint i = 0; i < brush->mesh->data.vertex_count; i++) {
            const vec3s at =
                sc_matrix_point(&brush->tile.placed.matrix, brush->mesh->data.positions[i]);
            const vec3s normal = sc_matrix_normal(&to_level, brush->mesh->data.normals[i]);
            if (fabsf(at.x) > 0.01F || at.y < 1.99F || normal.y < 0.1F)
                continue;
            assert_vec3(normal, sinf(G_PI / 8), cosf(G_PI / 8), 0);
            found++;
        }
        ck_assert_uint_eq(found, 2);
    }
}
END_TEST

/* Inside, it is 2 cells a side; each wall is a cell thick, and they only meet at their edges. */
#define ROOM                                                                                       \
    BOX(0, 0, -32, 64, 64, 0, "a")                                                                 \
    BOX(0, 0, 64, 64, 64, 96, "a")                                                                 \
    BOX(-32, 0, 0, 0, 64, 64, "a")                                                                 \
    BOX(64, 0, 0, 96, 64, 64, "a") BOX(0, -32, 0, 64, 0, 64, "a") BOX(0, 64, 0, 64, 96, 64, "a")

START_TEST(outer_faces_come_back_where_something_is_built)
{
    g_autoptr(ScImport) import =
        import_editable(WORLD(ROOM) ENTITY("light", KEY("origin", "32 32 32")));
    ck_assert_float_eq_tol(area_of(import->level), 24, 1e-3);
    g_autoptr(ScDocument) document = sc_document_new();
    sc_document_reset(document, g_steal_pointer(&import->level), NULL, false);
    ScEdit *edit = sc_document_edit(document, "Add");
    ScBrush *chimney = sc_brush_new();
    chimney->tile.placed.transform.position = sc_vec3(1, 3, -1);
    sc_edit_add(edit, SC_RECORD(chimney));
    ck_assert(sc_document_apply(document, edit, NULL));
    /* The roof's top and rim, and the chimney's sides. */
    ck_assert_float_eq_tol(area_of(sc_document_level(document)), 24 + 4 + 8 + 4, 1e-3);
}
END_TEST

#define CONTAINER(type, id, name, ...)                                                             \
    ENTITY("func_group", KEY("_tb_type", type) KEY("_tb_id", id) KEY("_tb_name", name) __VA_ARGS__)

START_TEST(groups_and_layers_are_kept)
{
    g_autoptr(ScImport) import = import_editable(
        WORLD(CUBE("a")) CONTAINER("_tb_group", "3", "Roof",
                                   KEY("_tb_group", "2") BOX(320, 0, 128, 384, 64, 160, "a"))
            CONTAINER("_tb_group", "2", "Hut",
                      KEY("_tb_layer", "1") BOX(320, 0, 32, 384, 64, 96, "a"))
                CONTAINER("_tb_layer", "1", "Notes",
                          KEY("_tb_layer_omit_from_export", "1") KEY("_tb_layer_locked", "1"))
                    CONTAINER("_tb_group", "4", "Loop",
                              KEY("_tb_group", "4") BOX(640, 0, 0, 704, 64, 64, "a"))
                        ENTITY("light", KEY("origin", "352 32 192") KEY("_tb_group", "3")));
    const ScLevel *level = import->level;
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_GROUP), 3);
    const ScLight *light = sc_light_cast(sc_level_at(level, SC_KIND_LIGHT, 0));
    const ScGroup *roof = sc_level_parent_of(level, &light->record);
    const ScGroup *hut = sc_level_parent_of(level, &roof->placed.record);
    const ScLayer *layer = sc_layer_cast(sc_level_at(level, SC_KIND_LAYER, 0));
    ck_assert_str_eq(roof->placed.record.name, "Roof");
    ck_assert_str_eq(hut->placed.record.name, "Hut");
    ck_assert_str_eq(layer->record.name, "Notes");
    ck_assert(layer->locked && light->record.excluded);
    assert_vec3(light->position, 11, 6, -1);
    assert_vec3(hut->placed.transform.position, 11, 1, -1);
    assert_vec3(roof->placed.transform.position, 11, 4, -1);
    ck_assert_uint_eq(brush_at(level, 2)->tile.placed.record.parent, roof->placed.record.id);
    assert_vec3(brush_at(level, 2)->bounds.min, 10, 4, -2);
    ck_assert(!brush_at(level, 0)->tile.placed.record.excluded);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_box_stays_a_box_and_anything_else_is_convex);
    tcase_add_test(tests, textures_keep_their_axes);
    tcase_add_loop_test(tests, textures_and_classes_say_what_a_brush_does, 0, G_N_ELEMENTS(kinds));
    tcase_add_test(tests, a_skip_face_is_not_drawn_and_its_brush_still_hides_others);
    tcase_add_test(tests, phong_rounds_the_edge_between_two_brushes);
    tcase_add_test(tests, outer_faces_come_back_where_something_is_built);
    tcase_add_test(tests, groups_and_layers_are_kept);
}
