/* Paint that moves to other vertices. */
#include "../bake/scenes.h"

#include "editor/edits/carry.h"
#include "editor/edits/commands.h"
#include "editor/paint/paint.h"
#include "model/colors/resample.h"
#include "model/file/level-json.h"
#include "model/file/record-writer.h"
#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"

#define BRUSH_KEY ((ScKey){SC_KIND_BRUSH, 1})

/* From 0 to 1, by a vertex's place and normal in its mesh. */
typedef float (*Pattern)(vec3s place, vec3s normal);

static float ramp(vec3s place, vec3s normal)
{
    return 0.4F + 0.5F * place.x + 0.2F * place.y + 0.3F * place.z;
}

static float ramp_eastwards(vec3s place, vec3s normal)
{
    return 0.5F + place.x;
}

static float top_only(vec3s place, vec3s normal)
{
    return normal.y > 0.5F ? 1 : 0;
}

static float east_only(vec3s place, vec3s normal)
{
    return normal.x > 0.5F ? 1 : 0;
}

static float nothing(vec3s place, vec3s normal)
{
    return 0;
}

static void paint(ScTile *tile, const ScMesh *mesh, Pattern pattern)
{
    const ScMeshData *data = &mesh->data;
    g_autofree float *gains = g_new(float, data->vertex_count);
    g_autofree ScRgba *colors = g_new(ScRgba, data->vertex_count);
    for (guint i = 0; i < data->vertex_count; i++) {
        const float share = pattern(data->positions[i], data->normals[i]);
        gains[i] = 1 + share;
        colors[i] = share > 0 ? (ScRgba){200, 40, 0, sc_byte_round(255 * share)} : (ScRgba){0};
    }
    sc_tile_set_paint(tile, gains, colors, data->vertex_count);
}

static void assert_painted(const ScTile *tile, const ScMesh *mesh, Pattern pattern)
{
    const ScMeshData *data = &mesh->data;
    ck_assert(sc_tile_check_layers(tile, data->vertex_count, NULL));
    for (guint i = 0; i < data->vertex_count; i++) {
        const float share = pattern(data->positions[i], data->normals[i]);
        const ScVertexPaint vertex_paint = sc_vertex_paint_of(tile, i);
        ck_assert_float_eq_tol(vertex_paint.gain, 1 + share, 1e-3F);
        ck_assert_float_eq_tol(vertex_paint.coverage, share, 1.1F / 255);
        /* Soft edges keep the colour, and do not fade to black. */
        ck_assert_float_eq_tol(vertex_paint.color.r, 200 * vertex_paint.coverage, 0.5F);
    }
}

static const struct {
    const char *before, *change;
    Pattern pattern;
} brush_cases[] = {
    {"size=4,2,4 max_edge=2", "max_edge=0.25", ramp},
    {"size=4,2,4 max_edge=0.3", "max_edge=0.7", ramp},
    {"size=4,2,4", "size=7,5,3", ramp},
    {"size=4,2,4 shape=ramp max_edge=3", "max_edge=0.4", ramp},
    {"size=4,2,4 shape=stairs", "max_edge=0.2", ramp},
    {"size=4,2,4 shape=cylinder", "max_edge=0.3", ramp},
    {"size=4,2,4", "shape=stairs", ramp_eastwards},
    {"size=4,2,4", "shape=ramp", ramp_eastwards},
    {"size=4,2,4 shape=ramp", "shape=box max_edge=0.6", ramp_eastwards},
    {"size=4,2,4 max_edge=4", "max_edge=0.3", top_only},
    {"size=4,2,4", "shape=stairs", top_only},
    {"size=4,2,4", "shape=cylinder", top_only},
    {"size=0.02,3,30", "max_edge=0.6", east_only},
};

static ScLevel *level_with_brush(const char *keys, Pattern pattern)
{
    ScLevel *level = sc_level_new();
    put_box(level, glms_vec3_zero(), glms_vec3_one());
    assign(level, BRUSH_KEY, keys);
    const ScRecord *bare = sc_level_find(level, BRUSH_KEY);
    ScRecord *painted = sc_record_copy(bare);
    paint((ScTile *)painted, sc_level_mesh_of(level, bare), pattern);
    put(level, painted);
    return level;
}

START_TEST(a_brush_keeps_its_paint_through_any_change)
{
    ScLevel *level = level_with_brush(brush_cases[_i].before, brush_cases[_i].pattern);
    g_autoptr(ScDocument) document = sc_document_new();
    sc_document_reset(document, level, NULL, false);

    ScEdit *edit = sc_document_edit(document, "Edit");
    assign_in(SC_EDIT(ScRecord, edit, sc_level_find(sc_document_level(document), BRUSH_KEY)),
              brush_cases[_i].change);
    ck_assert(sc_document_apply(document, edit, NULL));
    const ScBrush *brush = sc_brush_cast(sc_level_find(sc_document_level(document), BRUSH_KEY));
    assert_painted(&brush->tile, brush->mesh, brush_cases[_i].pattern);
}
END_TEST

/* As a script does it: the file's keys change, and its layers do not. */
static ScLevel *saved_with_change(const ScLevel *level, const char *change, bool with_vertices,
                                  int version, GError **error)
{
    g_autoptr(ScRecord) changed = sc_record_copy(sc_level_find(level, BRUSH_KEY));
    assign_in(changed, change);
    g_autoptr(GString) keys = g_string_new(NULL);
    sc_record_write(changed, SC_LAYOUT_ONE_LINE, keys);
    g_autoptr(json_object) brush = json_tokener_parse(keys->str);
    g_autofree char *text = level_text(level);
    g_autoptr(json_object) root = json_tokener_parse(text);
    json_object *list = json_object_object_get(root, "brushes");
    json_object *saved = json_object_array_get_idx(list, 0);
    for (const char *const *key = (const char *[]){"paint_positions", "paint_indices", NULL};
         with_vertices && *key != NULL; key++)
        json_object_object_add(brush, *key, json_object_get(json_object_object_get(saved, *key)));
    json_object_array_put_idx(list, 0, g_steal_pointer(&brush));
    json_object_object_add(root, "version", json_object_new_int(version));
    const char *json = json_object_to_json_string(root);
    g_autoptr(GBytes) bytes = g_bytes_new(json, strlen(json));
    return sc_level_from_json(bytes, error);
}

START_TEST(and_through_any_change_of_its_file)
{
    g_autoptr(ScLevel) level = level_with_brush(brush_cases[_i].before, brush_cases[_i].pattern);
    g_autoptr(ScLevel) opened = saved_with_change(level, brush_cases[_i].change, true, 2, NULL);
    const ScBrush *brush = sc_brush_cast(sc_level_find(opened, BRUSH_KEY));
    assert_painted(&brush->tile, brush->mesh, brush_cases[_i].pattern);
}
END_TEST

static float half(vec3s place, vec3s normal)
{
    return 0.5F;
}

START_TEST(unfit_paint_without_its_vertices_is_refused_but_in_version_1)
{
    g_autoptr(ScLevel) level = level_with_brush("size=4,2,4", ramp_eastwards);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(saved_with_change(level, "size=5,2,4", false, 2, &error));
    assert_error_contains(error, "brushes[id 1].paint_gain: holds");
    g_autoptr(ScLevel) opened = saved_with_change(level, "size=5,2,4", false, 1, NULL);
    const ScBrush *brush = sc_brush_cast(sc_level_find(opened, BRUSH_KEY));
    assert_painted(&brush->tile, brush->mesh, half);
}
END_TEST

static const ScMesh *mesh_of(const ScLevel *level, ScKey key)
{
    return sc_level_mesh_of(level, sc_level_find(level, key));
}

static const ScMesh *floor_mesh(ScLevel *level, int steps, float height)
{
    return mesh_of(level,
                   put_sheet(level, sc_vec3(-0.5F, height, -0.5F), SOUTH, EAST, steps, SC_NO_ID));
}

/* As a swap of meshes does it, or a reload. */
static ScTile *carried(int way, ScLevel *level, const ScMesh *from, const ScMesh *to,
                       Pattern pattern)
{
    ScTile *tile = sc_tile_new();
    tile->mesh = from->record.id;
    paint(tile, from, pattern);
    if (way == 0) {
        sc_tile_resample(tile, from, to);
    } else {
        g_autoptr(ScTile) donor = tile;
        g_autoptr(GArray) donors = g_array_new(FALSE, FALSE, sizeof(ScDonor));
        g_array_append_val(donors, ((ScDonor){donor, glms_mat4_identity()}));
        tile = sc_tile_new();
        sc_tile_carry_from(tile, to, level, donors);
    }
    return tile;
}

START_TEST(a_ramp_comes_back_on_any_other_mesh_of_the_surface)
{
    g_autoptr(ScLevel) level = sc_level_new();
    const ScMesh *from = floor_mesh(level, 3, 0);
    const ScMesh *flipped =
        mesh_of(level, put_sheet(level, sc_vec3(-0.5F, 0, -0.5F), EAST, SOUTH, 5, SC_NO_ID));
    const ScMesh *others[] = {floor_mesh(level, 11, 0), floor_mesh(level, 2, 0),
                              floor_mesh(level, 7, 0.3F), flipped};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        g_autoptr(ScTile) tile = carried(_i, level, from, others[i], ramp_eastwards);
        assert_painted(tile, others[i], ramp_eastwards);
    }
}
END_TEST

START_TEST(a_tile_that_is_given_another_mesh_keeps_its_paint)
{
    ScLevel *level = sc_level_new();
    const ScMesh *from = floor_mesh(level, 3, 0);
    const ScMesh *to = floor_mesh(level, 8, 0);
    ScRecord *painted = sc_record_copy(sc_level_at(level, SC_KIND_TILE, 0));
    paint((ScTile *)painted, from, ramp);
    const ScKey key = {SC_KIND_TILE, put(level, painted)};
    g_autoptr(ScDocument) document = sc_document_new();
    sc_document_reset(document, level, NULL, false);

    ScEdit *edit = sc_document_edit(document, "Edit");
    SC_EDIT(ScTile, edit, sc_level_find(sc_document_level(document), key))->mesh = to->record.id;
    ck_assert(sc_document_apply(document, edit, NULL));
    assert_painted(sc_tile_cast(sc_level_find(sc_document_level(document), key)), to, ramp);
}
END_TEST

static const ScMesh *wall_mesh(ScLevel *level, float x, int steps)
{
    const mat4s identity = glms_mat4_identity();
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    sc_mesh_builder_add_mesh(
        builder,
        mesh_of(level, put_sheet(level, sc_vec3(x + 0.02F, 0, 0), UP, SOUTH, steps, SC_NO_ID)),
        &identity);
    sc_mesh_builder_add_mesh(
        builder, mesh_of(level, put_sheet(level, sc_vec3(x, 0, 0), SOUTH, UP, steps, SC_NO_ID)),
        &identity);
    return sc_level_mesh(level, put(level, SC_RECORD(sc_mesh_builder_build(builder))));
}

START_TEST(a_thin_wall_that_moves_keeps_its_sides_apart)
{
    g_autoptr(ScLevel) level = sc_level_new();
    const ScMesh *from = wall_mesh(level, 0, 20);
    const ScMesh *to = wall_mesh(level, 0.5F, 7);
    g_autoptr(ScTile) tile = carried(_i, level, from, to, east_only);
    assert_painted(tile, to, east_only);
}
END_TEST

START_TEST(a_new_wall_takes_no_paint_from_the_floor)
{
    g_autoptr(ScLevel) level = sc_level_new();
    const ScMesh *from = floor_mesh(level, 4, 0);
    const ScMesh *to = wall_mesh(level, 0, 4);
    g_autoptr(ScTile) tile = carried(_i, level, from, to, top_only);
    assert_painted(tile, to, nothing);
}
END_TEST

/* Too fine for its blur to go unnoticed. The wall has vertices at each eighth of its length. */
static float stripes(vec3s place, vec3s normal)
{
    return normal.z > 0.5F ? fabsf(fmodf(8 * (place.x + 0.5F), 2) - 1) : 0;
}

static float south_only(vec3s place, vec3s normal)
{
    return normal.z > 0.5F ? 1 : 0;
}

static const ScBrush *first_brush(const ScDocument *document)
{
    return sc_brush_cast(sc_level_find(sc_document_level(document), BRUSH_KEY));
}

static void change_brush(ScDocument *document, ScId id, const char *keys)
{
    ScEdit *edit = sc_document_edit(document, "Edit");
    const ScKey key = {SC_KIND_BRUSH, id};
    assign_in(SC_EDIT(ScRecord, edit, sc_level_find(sc_document_level(document), key)), keys);
    ck_assert(sc_document_apply(document, edit, NULL));
}

static void paint_first_brush(ScDocument *document, Pattern pattern)
{
    ScEdit *edit = sc_document_edit(document, "Paint");
    paint(SC_EDIT(ScTile, edit, first_brush(document)), first_brush(document)->mesh, pattern);
    ck_assert(sc_document_apply(document, edit, NULL));
}

/* A painted wall, and a second brush that is far from it. */
static ScDocument *wall_and(const char *keys)
{
    g_autofree char *members =
        g_strdup_printf("'brushes': [{'size': [8, 3, 1]}, {'position': [20, 0, 0], %s}]", keys);
    ScDocument *document = sc_document_new();
    sc_document_reset(document, level_from(members), NULL, false);
    paint_first_brush(document, stripes);
    return document;
}

START_TEST(paint_comes_back_behind_a_cut_or_a_cover_that_moves_on)
{
    static const char *const others[] = {"'operation': 'subtract', 'size': [2.3, 1.7, 2]",
                                         "'size': [2.3, 4, 2]", "'size': [12, 4, 2]"};
    g_autoptr(ScDocument) document = wall_and(others[_i]);
    for (int tenths = -45; tenths <= 0; tenths += 3) {
        g_autofree char *keys = g_strdup_printf("position=%de-1,-0.2,0", tenths);
        change_brush(document, 2, keys);
    }
    g_autoptr(GBytes) saved = sc_level_to_json(sc_document_level(document));
    sc_document_reset(document, sc_level_from_json(saved, NULL), NULL, false);
    change_brush(document, 2, "position=20,0,0");
    assert_painted(&first_brush(document)->tile, first_brush(document)->mesh, stripes);
    ck_assert_ptr_null(first_brush(document)->tile.paint_source);
}
END_TEST

START_TEST(new_paint_round_a_cut_stays_and_the_old_shows_where_the_cut_was)
{
    g_autoptr(ScDocument) document = wall_and("'operation': 'subtract', 'size': [3, 5, 2]");
    change_brush(document, 2, "position=0,-1,0");
    paint_first_brush(document, south_only);
    change_brush(document, 2, "position=20,0,0");
    const ScBrush *wall = first_brush(document);
    for (guint i = 0; i < wall->mesh->data.vertex_count; i++) {
        const vec3s place = wall->mesh->data.positions[i];
        const Pattern pattern = fabsf(8 * place.x) < 1.5F ? stripes : south_only;
        ck_assert_float_eq_tol(sc_vertex_paint_of(&wall->tile, i).gain,
                               1 + pattern(place, wall->mesh->data.normals[i]), 1e-3F);
    }
}
END_TEST

START_TEST(a_cut_leaves_a_brush_the_splits_of_its_other_edges)
{
    g_autoptr(ScDocument) document = wall_and("'operation': 'subtract', 'size': [1, 1, 2]");
    change_brush(document, 2, "position=3,1,0");
    const ScMeshData *data = &first_brush(document)->mesh->data;
    guint west = 0;
    while (data->positions[data->indices[3 * west]].x > -0.4F)
        west++;
    const uint32_t ends[] = {data->indices[3 * west], data->indices[3 * west + 1]};
    const vec3s middle = glms_vec3_center(data->positions[ends[0]], data->positions[ends[1]]);
    ScEdit *edit = sc_document_edit(document, "Split");
    SC_EDIT(ScTile, edit, first_brush(document))->splits = g_bytes_new(ends, sizeof ends);
    ck_assert(sc_document_apply(document, edit, NULL));
    change_brush(document, 2, "position=1.5,1,0");
    data = &first_brush(document)->tile.divided->data;
    ck_assert(glms_vec3_eqv(data->positions[data->vertex_count - 1], middle));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_brush_keeps_its_paint_through_any_change, 0,
                        G_N_ELEMENTS(brush_cases));
    tcase_add_loop_test(tests, and_through_any_change_of_its_file, 0, G_N_ELEMENTS(brush_cases));
    tcase_add_test(tests, unfit_paint_without_its_vertices_is_refused_but_in_version_1);
    tcase_add_loop_test(tests, a_ramp_comes_back_on_any_other_mesh_of_the_surface, 0, 2);
    tcase_add_loop_test(tests, paint_comes_back_behind_a_cut_or_a_cover_that_moves_on, 0, 3);
    tcase_add_test(tests, new_paint_round_a_cut_stays_and_the_old_shows_where_the_cut_was);
    tcase_add_test(tests, a_cut_leaves_a_brush_the_splits_of_its_other_edges);
    tcase_add_test(tests, a_tile_that_is_given_another_mesh_keeps_its_paint);
    tcase_add_loop_test(tests, a_thin_wall_that_moves_keeps_its_sides_apart, 0, 2);
    tcase_add_loop_test(tests, a_new_wall_takes_no_paint_from_the_floor, 0, 2);
}
