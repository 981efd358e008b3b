/* Splitting a piece into the parts of its source. */
#include "support/kit.h"
#include "support/rig.h"

#include "editor/edits/split.h"
#include "model/level/level-query.h"

/* A square whose first triangle is the "Frame" and whose second is the "Door". They share two of
 * the four vertices. */
static ScId put_doorway(ScLevel *level)
{
    const ScId id = put_square_mesh(level, 1, SC_NO_ID);
    ScMesh *mesh = (ScMesh *)sc_record_copy(&sc_level_mesh(level, id)->record);
    g_clear_pointer(&mesh->parts, g_ptr_array_unref);
    sc_text_set(&sc_mesh_add_part(mesh, SC_NO_ID, 1)->record.name, "Frame");
    sc_text_set(&sc_mesh_add_part(mesh, SC_NO_ID, 1)->record.name, "Door");
    return put(level, SC_RECORD(mesh));
}

/* The red of a vertex's paint tells where it is, to the cell. */
static uint8_t red_at(const ScTile *tile, vec3s own)
{
    const vec3s place = sc_matrix_point(&tile->placed.matrix, own);
    return (uint8_t)lroundf(10 * place.x + place.z);
}

static void paint_by_place(ScLevel *level)
{
    ScEdit *edit = sc_edit_new(level, "");
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMeshData *data = &sc_level_mesh_of(level, walk.record)->data;
        ScRgba paint[4];
        for (guint i = 0; i < G_N_ELEMENTS(paint); i++)
            paint[i] = (ScRgba){red_at(sc_tile_cast(walk.record), data->positions[i]), 0, 0, 255};
        sc_bytes_take(&SC_EDIT(ScTile, edit, walk.record)->paint_color,
                      g_bytes_new(paint, sizeof paint));
    }
    apply_edit(edit, level);
}

static void assert_painted_by_place(const ScLevel *level)
{
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_cast(walk.record);
        const ScMeshData *data = &sc_level_mesh_of(level, walk.record)->data;
        const ScRgba *paint = g_bytes_get_data(tile->paint_color, NULL);
        ck_assert_uint_eq(data->vertex_count, 3);
        for (guint i = 0; i < data->vertex_count; i++)
            ck_assert_uint_eq(paint[i].r, red_at(tile, data->positions[i]));
    }
}

START_TEST(each_part_keeps_its_place_its_paint_and_its_flags)
{
    ScLevel *level = sc_level_new();
    const ScId mesh = put_doorway(level);
    put_tile(level, mesh, sc_vec3(4, 1, 4));
    put_tile(level, mesh, sc_vec3(12, 0, 4));
    set_property(level, SC_KIND_TILE, 1, "rotation", "[0, 90, 0]");
    set_property(level, SC_KIND_TILE, 1, "scale", "[-2, 1, 3]");
    set_property(level, SC_KIND_TILE, 1, "solid", "false");
    paint_by_place(level);
    g_autoptr(Rig) rig = rig_new(level, "select");
    g_autofree char *before = level_text(level);
    select_one(rig, SC_KIND_TILE, 1);
    ck_assert(sc_can_split_selection(rig->document));
    ck_assert(sc_split_selection(rig->document, NULL));
    ck_assert(
        sc_selection_contains(sc_document_selection(rig->document), (ScKey){SC_KIND_GROUP, 1}));
    const ScTile *door = tile_of(rig, 4);
    ck_assert_str_eq(door->placed.record.name, "Door");
    ck_assert(door->placed.record.parent == 1 && !door->solid);
    select_one(rig, SC_KIND_TILE, 4);
    ck_assert(!sc_can_split_selection(rig->document));

    select_one(rig, SC_KIND_TILE, 2);
    ck_assert(sc_split_selection(rig->document, NULL));
    assert_painted_by_place(level);
    ck_assert_uint_eq(sc_level_counts(level).triangles, 4);
    ck_assert_uint_eq(count_of(rig, SC_KIND_MESH), 3);
    assert_steps(rig, "Split into Parts|Split into Parts");
    sc_document_go_to(rig->document, 0);
    assert_level_text(rig, before);
}
END_TEST

START_TEST(a_split_in_a_linked_copy_keeps_the_paint_of_every_copy)
{
    ScLevel *level = level_from("'groups': [{'id': 1}, {'copy_of': 1, 'position': [8, 0, 0]},"
                                " {'copy_of': 1, 'position': [16, 0, 0]}]");
    ScTile *tile = sc_tile_new();
    tile->mesh = put_doorway(level);
    tile->placed.record.parent = 1;
    ScEdit *edit = sc_edit_new(level, "");
    sc_edit_add(edit, SC_RECORD(tile));
    apply_edit(edit, level);
    paint_by_place(level);
    g_autoptr(Rig) rig = rig_new(level, "select");
    select_one(rig, SC_KIND_TILE, tile_at(rig, 8, 0, 0)->placed.record.id);
    ck_assert(sc_split_selection(rig->document, NULL));
    ck_assert_uint_eq(count_of(rig, SC_KIND_TILE), 6);
    assert_painted_by_place(level);
    assert_bounds(sc_selection_bounds(sc_document_selection(rig->document), level), 8, 0, 0, 9, 0,
                  1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_part_keeps_its_place_its_paint_and_its_flags);
    tcase_add_test(tests, a_split_in_a_linked_copy_keeps_the_paint_of_every_copy);
}
