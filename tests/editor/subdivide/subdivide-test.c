#include "editor/bake/bake.h"
#include "editor/paint/paint.h"
#include "editor/problems/problems.h"
#include "editor/subdivide/subdivide.h"
#include "model/colors/blend.h"
#include "model/file/level-json.h"
#include "model/geometry/weld.h"
#include "model/level/level-query.h"
#include "support/kit.h"
#include "support/rig.h"

#define SIDE 8
#define PLENTY 20000

/* With neither sky nor occlusion, the red of an open floor is 127.5 · sin 45° = 90. */
#define SUN_ONLY                                                                                   \
    "'bake': {'quality': 'classic', 'sun_azimuth': 270, 'sun_strength': 1, 'ao_amount': 0, "       \
    "'sun_color': '#ffffff', 'sky_color': '#000000'}"
#define LAMP_ONLY                                                                                  \
    "'bake': {'quality': 'classic', 'sun_strength': 0, 'ao_amount': 0, 'sky_color': '#000000'}, "  \
    "'lights': [{'position': [5, 1, 4], 'color': '#ffffff', 'full_radius': 0, "                    \
    "'falloff_radius': 3}]"

/* Four tiles of one mesh from (0, 0) to (16, 16). The second is turned, and the third mirrored. */
static ScLevel *floor_level(const char *members)
{
    ScLevel *level = level_from(members);
    const ScId mesh = put_square_mesh(level, SIDE, SC_NO_ID);
    put_tile(level, mesh, sc_vec3(0, 0, 0));
    put_tile(level, mesh, sc_vec3(SIDE, 0, SIDE));
    put_tile(level, mesh, sc_vec3(SIDE, 0, SIDE));
    put_tile(level, mesh, sc_vec3(SIDE, 0, SIDE));
    set_property(level, SC_KIND_TILE, 2, "rotation", "[0, 90, 0]");
    set_property(level, SC_KIND_TILE, 3, "scale", "[-1, 1, 1]");
    return level;
}

/* An unseen pillar, whose shadow covers x from 4.5 to 11.5 and z from 5.5 to 6.5. */
static ScLevel *pillar_level(void)
{
    ScLevel *level = floor_level(SUN_ONLY);
    set_property(level, SC_KIND_BRUSH, put_box(level, sc_vec3(5, 0, 6), sc_vec3(1, 6, 1)),
                 "visible", "false");
    return level;
}

static ScSubdivision *divide(const Rig *rig, ScSubdivideOptions options)
{
    g_autoptr(GError) error = NULL;
    ScSubdivision *result = sc_subdivide(level_of(rig), &options, NULL, &error);
    assert_no_error(error);
    return result;
}

static bool apply(const Rig *rig, const ScSubdivision *result, GError **error)
{
    g_autoptr(ScEdit) edit = sc_document_edit(rig->document, "Subdivide");
    return sc_edit_subdivide(edit, result, error) &&
           sc_document_apply(rig->document, g_steal_pointer(&edit), error);
}

/* And bakes. */
static ScSubdivideStats subdivide(Rig *rig, ScSubdivideOptions options)
{
    const size_t undivided =
        sc_level_counts(level_of(rig)).triangles - sc_level_added_triangles(level_of(rig));
    g_autoptr(ScSubdivision) result = divide(rig, options);
    ck_assert(apply(rig, result, NULL));
    g_autoptr(ScBakeResult) light = sc_bake(level_of(rig), NULL, NULL, NULL);
    ScEdit *edit = sc_document_edit(rig->document, NULL);
    sc_edit_set_light(edit, light);
    sc_document_show_light(rig->document, edit);
    const ScSubdivideStats stats = sc_subdivision_stats(result);
    ck_assert_uint_eq(sc_level_counts(level_of(rig)).triangles, undivided + stats.triangles);
    ck_assert_uint_le(stats.triangles, options.budget);
    return stats;
}

static ScSubdivideOptions within(size_t budget)
{
    return (ScSubdivideOptions){budget, 0.25F};
}

static const ScMeshData *data_of(const Rig *rig, const ScTile *tile)
{
    return &sc_level_mesh_of(level_of(rig), SC_RECORD(tile))->data;
}

/* What a tile shows, by interpolation in the triangle that holds the place. */
static int red_at(const Rig *rig, const ScTile *tile, float x, float z)
{
    const ScMesh *mesh = sc_level_mesh_of(level_of(rig), SC_RECORD(tile));
    return sc_tile_color_at(tile, mesh, sc_vec3(x, 0, z), sc_vec3(0, 1, 0)).r;
}

static void count_edge(GHashTable *edges, ScWelder *welder, vec3s from, vec3s to)
{
    const guint ends[] = {sc_welder_add(welder, from), sc_welder_add(welder, to)};
    char *name = g_strdup_printf("%u %u", MIN(ends[0], ends[1]), MAX(ends[0], ends[1]));
    const bool on_rim = (from.x == to.x && fabsf(from.x - SIDE) == SIDE) ||
                        (from.z == to.z && fabsf(from.z - SIDE) == SIDE);
    const guint known = GPOINTER_TO_UINT(g_hash_table_lookup(edges, name));
    g_hash_table_insert(edges, name, GUINT_TO_POINTER(known + (on_rim ? 2 : 1)));
}

/* Each edge inside the floor has two triangles, and they cover it once, facing up. */
static void assert_no_cracks(const Rig *rig)
{
    g_autoptr(GHashTable) edges = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(ScWelder) welder = sc_welder_new(SC_WELD_DISTANCE, 0);
    double area = 0;
    for (ScId id = 1; id <= 4; id++) {
        const mat4s *matrix = &tile_of(rig, id)->placed.matrix;
        const ScMeshData *data = data_of(rig, tile_of(rig, id));
        for (guint first = 0; first < 3 * data->triangle_count; first += 3) {
            vec3s own[3];
            for (int i = 0; i < 3; i++)
                own[i] = data->positions[data->indices[first + i]];
            for (int i = 0; i < 3; i++)
                count_edge(edges, welder, sc_matrix_point(matrix, own[i]),
                           sc_matrix_point(matrix, own[(i + 1) % 3]));
            area += glms_vec3_cross(glms_vec3_sub(own[1], own[0]), glms_vec3_sub(own[2], own[0])).y;
        }
        for (guint i = 0; i < data->vertex_count; i++)
            assert_vec3(data->positions[i], SIDE * data->uvs[i].x, 0, SIDE * data->uvs[i].y);
    }
    ck_assert_double_eq_tol(area / 2, 4 * SIDE * SIDE, 1e-3);
    g_autoptr(GList) counts = g_hash_table_get_values(edges);
    for (const GList *count = counts; count != NULL; count = count->next)
        ck_assert_uint_eq(GPOINTER_TO_UINT(count->data), 2);
}

START_TEST(a_shadow_between_the_vertices_appears)
{
    g_autoptr(Rig) rig = rig_new(pillar_level(), "select");
    const ScSubdivideStats stats = subdivide(rig, within(PLENTY));
    ck_assert(!stats.wants_more);
    ck_assert_int_eq(red_at(rig, tile_of(rig, 1), 7, 6), 0);
    ck_assert_int_eq(red_at(rig, tile_of(rig, 2), 10, 6), 0);
    /* The shadow's sides run just along edges of the halved triangles. */
    for (int i = 0; i < 12; i++) {
        ck_assert_int_eq(red_at(rig, tile_of(rig, 2), 8.25F + 0.25F * i, 6.9F), 90);
        ck_assert_int_eq(red_at(rig, tile_of(rig, 2), 8.25F + 0.25F * i, 5.1F), 90);
        ck_assert_int_eq(red_at(rig, tile_of(rig, 2), 8.25F + 0.25F * i, 6.1F), 0);
    }
    ck_assert_int_eq(red_at(rig, tile_of(rig, 2), 11.8F, 6), 90);
    /* Dividing the floor evenly to edges of 0.25 would take 256 / (0.25² / 4) = 16,384. */
    ck_assert_uint_lt(stats.triangles, 1600);
    assert_no_cracks(rig);
    /* A second go gives the same. */
    subdivide(rig, within(PLENTY));
    assert_steps(rig, "Subdivide");
}
END_TEST

static bool is_coarse(const Rig *rig)
{
    g_autoptr(GPtrArray) problems = sc_problems_find(level_of(rig), SC_SEVERITY_INFO);
    for (guint i = 0; i < problems->len; i++) {
        const ScProblem *problem = problems->pdata[i];
        if (g_str_equal(problem->rule->code, "mesh-coarse"))
            return problem->rule->fixed_by_subdividing && problem->fix_label != NULL;
    }
    return false;
}

/* At a distance d the lamp gives 127.5 · 0.5 · 2 · (1 − d/3) / d. */
START_TEST(a_pool_of_light_appears)
{
    g_autoptr(Rig) rig = rig_new(floor_level(LAMP_ONLY), "select");
    ck_assert(is_coarse(rig));
    subdivide(rig, within(PLENTY));
    for (int step = 0; step < 9; step++) {
        const double distance = hypot(0.3 * step, 1);
        ck_assert_double_eq_tol(red_at(rig, tile_of(rig, 1), 5 - 0.3F * step, 4),
                                127.5 * (1 - distance / 3) / distance, 7);
    }
    ck_assert(!is_coarse(rig));
    assert_no_cracks(rig);
}
END_TEST

START_TEST(the_problem_goes_even_where_the_lamp_is_hidden)
{
    ScLevel *level = floor_level(LAMP_ONLY);
    put_box(level, sc_vec3(5, 0.75F, 4), sc_vec3(0.5F, 0.5F, 0.5F));
    g_autoptr(Rig) rig = rig_new(level, "select");
    ck_assert(is_coarse(rig));
    subdivide(rig, sc_subdivide_default_options(level));
    ck_assert(!is_coarse(rig));
}
END_TEST

START_TEST(any_budget_is_kept_without_cracks)
{
    static const size_t budgets[] = {1, 2, 7, 40, 333};
    g_autoptr(Rig) rig = rig_new(pillar_level(), "select");
    const ScSubdivideStats stats = subdivide(rig, within(budgets[_i]));
    ck_assert(stats.wants_more);
    ck_assert_uint_ge(stats.triangles + 1, budgets[_i]);
    assert_no_cracks(rig);
}
END_TEST

START_TEST(a_neighbour_of_the_selection_only_closes_the_crack)
{
    g_autoptr(Rig) rig = rig_new(pillar_level(), "select");
    ScSubdivideOptions options = within(PLENTY);
    options.keys = &(ScKey){SC_KIND_TILE, 1};
    options.key_count = 1;
    subdivide(rig, options);
    const guint own = data_of(rig, tile_of(rig, 1))->triangle_count;
    const guint next = data_of(rig, tile_of(rig, 2))->triangle_count;
    ck_assert(next > 2 && next < own / 3);
    assert_no_cracks(rig);
}
END_TEST

/* Gain and coverage rise evenly to the east, and the colour shows only where there is coverage. */
static void paint_ramp(Rig *rig, const ScTile *tile)
{
    const ScMeshData *data = &sc_level_mesh_of(level_of(rig), SC_RECORD(tile))->data;
    g_autofree float *gains = g_new(float, data->vertex_count);
    g_autofree ScRgba *colors = g_new(ScRgba, data->vertex_count);
    for (guint i = 0; i < data->vertex_count; i++) {
        const float x = sc_matrix_point(&tile->placed.matrix, data->positions[i]).x;
        gains[i] = 1 + x;
        colors[i] = x > 0 ? (ScRgba){200, 0, 0, (uint8_t)(30 * x)} : (ScRgba){0};
    }
    ScEdit *edit = sc_document_edit(rig->document, "Paint");
    sc_tile_set_paint(SC_EDIT(ScTile, edit, tile), gains, colors, data->vertex_count);
    ck_assert(sc_document_apply(rig->document, edit, NULL));
}

static void assert_ramp(const Rig *rig, const ScTile *tile)
{
    const ScMeshData *data = &sc_level_mesh_of(level_of(rig), SC_RECORD(tile))->data;
    for (guint i = 0; i < data->vertex_count; i++) {
        const float x = sc_matrix_point(&tile->placed.matrix, data->positions[i]).x;
        const ScRgba paint = sc_vertex_paint_bytes(sc_vertex_paint_of(tile, i));
        ck_assert_float_eq_tol(sc_vertex_paint_of(tile, i).gain, 1 + x, 1e-4F);
        ck_assert_float_eq_tol(paint.a, 30 * x, 0.51F);
        ck_assert_int_eq(paint.r, x > 0 ? 200 : 0);
    }
}

START_TEST(it_is_one_step_that_keeps_even_late_paint)
{
    g_autoptr(Rig) rig = rig_new(pillar_level(), "select");
    g_autoptr(ScSubdivision) result = divide(rig, within(PLENTY));
    paint_ramp(rig, tile_of(rig, 1));
    g_autofree char *before = level_text(level_of(rig));
    ck_assert(apply(rig, result, NULL));
    assert_ramp(rig, tile_of(rig, 1));
    ck_assert(!sc_tile_is_painted(tile_of(rig, 2)));
    assert_steps(rig, "Paint|Subdivide");
    sc_document_undo(rig->document);
    assert_level_text(rig, before);
}
END_TEST

START_TEST(the_budget_can_be_changed_and_taken_off)
{
    g_autoptr(Rig) rig = rig_new(pillar_level(), "select");
    paint_ramp(rig, tile_of(rig, 1));
    const size_t budgets[] = {400, 60, 200};
    for (size_t i = 0; i < G_N_ELEMENTS(budgets); i++) {
        ck_assert_uint_ge(subdivide(rig, within(budgets[i])).triangles + 1, budgets[i]);
        ck_assert_uint_eq(sc_subdivide_default_options(level_of(rig)).budget, budgets[i]);
        ck_assert_uint_eq(count_of(rig, SC_KIND_MESH), 1);
        assert_no_cracks(rig);
    }
    subdivide(rig, within(0));
    ck_assert_uint_eq(data_of(rig, tile_of(rig, 1))->triangle_count, 2);
    assert_ramp(rig, tile_of(rig, 1));
}
END_TEST

START_TEST(splits_that_are_no_edges_are_refused)
{
    /* The square has the vertices 0 to 3, and a split adds vertex 4. */
    static const uint32_t splits[][4] = {{0, 1, 0, 1}, {0, 1, 4, 5}, {0, 1, 2, 2}};
    g_autoptr(Rig) rig = rig_new(pillar_level(), "select");
    ScEdit *edit = sc_document_edit(rig->document, "Edit");
    SC_EDIT(ScTile, edit, tile_of(rig, 1))->splits = g_bytes_new(splits[_i], sizeof splits[_i]);
    g_autoptr(GError) error = NULL;
    ck_assert(!sc_document_apply(rig->document, edit, &error));
    assert_error_contains(error, "tiles[id 1].splits: pair 1");
}
END_TEST

START_TEST(what_has_moved_meanwhile_is_refused)
{
    g_autoptr(Rig) rig = rig_new(pillar_level(), "select");
    g_autoptr(ScSubdivision) result = divide(rig, within(PLENTY));
    select_one(rig, SC_KIND_TILE, 2);
    key(rig, SC_KEY_RAISE);
    g_autofree char *before = level_text(level_of(rig));
    g_autoptr(GError) error = NULL;
    ck_assert(!apply(rig, result, &error));
    assert_error_contains(error, "was changed");
    assert_level_text(rig, before);
    assert_steps(rig, "Nudge");
}
END_TEST

START_TEST(it_reports_progress_and_can_be_cancelled)
{
    g_autoptr(ScLevel) level = pillar_level();
    g_autoptr(ScProgress) progress = sc_progress_new();
    const ScSubdivideOptions options = within(PLENTY);
    g_autoptr(ScSubdivision) result = sc_subdivide(level, &options, progress, NULL);
    ck_assert_double_gt(sc_progress_fraction(progress), 0.99);
    sc_progress_cancel(progress);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(sc_subdivide(level, &options, progress, &error));
    ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}
END_TEST

START_TEST(even_light_needs_nothing)
{
    g_autoptr(Rig) rig = rig_new(_i == 0 ? floor_level(SUN_ONLY) : sc_level_new(), "select");
    ck_assert(!subdivide(rig, within(PLENTY)).wants_more);
    assert_steps(rig, "");
}
END_TEST

/* Three brushes in a row, with the lamp near the seam of the first two. */
static ScLevel *level_of_slabs(void)
{
    ScLevel *level = level_from(LAMP_ONLY);
    set_property(level, SC_KIND_LIGHT, 1, "position", "[7, 1, 4]");
    for (int i = 0; i < 3; i++) {
        const ScId id = put_box(level, sc_vec3(4 + i * SIDE, -1, 4), sc_vec3(SIDE, 1, SIDE));
        set_property(level, SC_KIND_BRUSH, id, "max_edge", "4");
    }
    set_property(level, SC_KIND_BRUSH, 1, "solid", "false");
    return level;
}

/* A bit for each quarter of a cell along the top of that seam at which the tile has a vertex. */
static guint64 stops_on_seam(const Rig *rig, const ScTile *tile)
{
    const ScMeshData *data = data_of(rig, tile);
    guint64 stops = 0;
    for (guint i = 0; i < data->vertex_count; i++) {
        const vec3s point = sc_matrix_point(&tile->placed.matrix, data->positions[i]);
        if (point.x == SIDE && point.y == 0)
            stops |= 1ULL << lroundf(4 * point.z);
    }
    return stops;
}

START_TEST(brushes_stay_brushes_and_get_no_t_junctions)
{
    ScLevel *level = level_of_slabs();
    set_property(level, SC_KIND_BRUSH, 1, "mirrored", _i == 1 ? "true" : "false");
    g_autoptr(Rig) rig = rig_new(level, "select");
    paint_ramp(rig, &brush_of(rig, 1)->tile);
    subdivide(rig, within(PLENTY));
    const ScTile *west = &brush_of(rig, 1)->tile;
    assert_ramp(rig, west);
    ck_assert_int_gt(red_at(rig, west, 7, 4), 70);
    const guint64 own = stops_on_seam(rig, west);
    ck_assert_uint_ne(own, 1ULL | 1ULL << 16 | 1ULL << 32);
    ck_assert_uint_eq(own, stops_on_seam(rig, &brush_of(rig, 2)->tile));

    /* It stays divided when it moves, and not when it gets other vertices. */
    const guint divided = data_of(rig, west)->triangle_count;
    select_one(rig, SC_KIND_BRUSH, 1);
    key(rig, SC_KEY_RAISE);
    ck_assert_uint_eq(data_of(rig, &brush_of(rig, 1)->tile)->triangle_count, divided);
    ScEdit *edit = sc_document_edit(rig->document, "Edit");
    SC_EDIT(ScBrush, edit, brush_of(rig, 1))->form.max_edge = SIDE;
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    ck_assert_uint_eq(data_of(rig, &brush_of(rig, 1)->tile)->triangle_count, 12);
    assert_ramp(rig, &brush_of(rig, 1)->tile);
}
END_TEST

/* A floor, a slab beside it and a lamp over their seam, and a linked copy of them to the south. */
START_TEST(linked_copies_are_divided_where_they_stand_and_saved_so)
{
    g_autoptr(ScLevel) flat = level_from(
        "'version': 2, 'bake': {'quality': 'classic', 'sun_strength': 0}, "
        "'groups': [{'id': 1}], 'lights': [{'parent': 1, 'position': [0.5, 1, 4]}], "
        "'brushes': [{'parent': 1, 'position': [-4, -1, 4], 'size': [8, 1, 8], 'max_edge': 8}]");
    put_tile(flat, put_square_mesh(flat, SIDE, SC_NO_ID), sc_vec3(0, 0, 0));
    set_property(flat, SC_KIND_TILE, 1, "parent", "1");
    g_autoptr(Rig) rig = rig_new(g_steal_pointer(&flat), "select");
    ScEdit *edit = sc_document_edit(rig->document, "Copy");
    ScGroup *copy = (ScGroup *)sc_record_new(SC_KIND_GROUP);
    copy->copy_of = 1;
    copy->placed.transform.position.z = 20;
    const ScKey key = sc_edit_add(edit, SC_RECORD(copy));
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    paint_ramp(rig, sc_tile_cast(sc_level_at(level_of(rig), SC_KIND_TILE, 1)));

    ScSubdivideOptions options = within(PLENTY);
    options.keys = _i == 1 ? &key : NULL;
    options.key_count = _i == 1;
    subdivide(rig, options);
    g_autofree char *text = level_text(level_of(rig));
    g_autoptr(GBytes) bytes = sc_level_to_json(level_of(rig));
    sc_document_reset(rig->document, sc_level_from_json(bytes, NULL), NULL, false);
    assert_level_text(rig, text);
    const ScTile *instance = sc_tile_cast(sc_level_at(level_of(rig), SC_KIND_TILE, 1));
    ck_assert_uint_gt(data_of(rig, instance)->triangle_count, 2);
    ck_assert_int_eq(data_of(rig, tile_of(rig, 1))->triangle_count > 2, _i == 0);
    ck_assert(!sc_tile_is_painted(tile_of(rig, 1)));
    assert_ramp(rig, instance);
}
END_TEST

START_TEST(frozen_light_keeps_its_vertices_in_a_later_run)
{
    g_autoptr(Rig) rig = rig_new(pillar_level(), "select");
    subdivide(rig, within(PLENTY));
    const guint vertices = data_of(rig, tile_of(rig, 1))->vertex_count;
    ScEdit *edit = sc_document_edit(rig->document, "Freeze");
    SC_EDIT(ScTile, edit, tile_of(rig, 1))->light_frozen = true;
    sc_edit_remove(edit, (ScKey){SC_KIND_BRUSH, 1});
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    subdivide(rig, within(PLENTY));
    ck_assert_uint_eq(data_of(rig, tile_of(rig, 1))->vertex_count, vertices);
    ck_assert_int_eq(red_at(rig, tile_of(rig, 1), 7, 6), 0);
    ck_assert_int_eq(red_at(rig, tile_of(rig, 1), 7, 4), 90);
    ck_assert_int_eq(red_at(rig, tile_of(rig, 2), 10, 6), 90);
    assert_no_cracks(rig);
}
END_TEST

/* The same pillar, under a sun from the north-west. */
static ScLevel *slanting_shadow_level(void)
{
    ScLevel *level = pillar_level();
    set_property(level, SC_KIND_BAKE, SC_NO_ID, "sun_azimuth", "300");
    return level;
}

/* The root mean square error over the first tile. The shadow is where the way to the sun meets the
 * pillar. */
static double error_of_shadow(const Rig *rig)
{
    const ScBounds pillar = {sc_vec3(4.5F, 0, 5.5F), sc_vec3(5.5F, 6, 6.5F)};
    const int steps = 40;
    double squares = 0;
    for (int i = 0; i < steps * steps; i++) {
        const div_t step = div(i, steps);
        const vec3s point = sc_vec3(4 + (step.rem + 0.4F) / 10, 0, 4 + (step.quot + 0.7F) / 10);
        const ScRay to_sun = {point, sc_direction_from_angles(300, 45)};
        const int wanted = isfinite(sc_ray_enter_bounds(to_sun, pillar)) ? 0 : 90;
        squares += pow(red_at(rig, tile_of(rig, 1), point.x, point.z) - wanted, 2);
    }
    return sqrt(squares / steps / steps);
}

static ScSubdivideOptions along_shadows(size_t budget)
{
    return (ScSubdivideOptions){budget, 0.25F, .along_shadows = true};
}

START_TEST(edges_along_a_shadow_show_it_better_with_fewer_triangles)
{
    g_autoptr(Rig) rig = rig_new(slanting_shadow_level(), "select");
    const size_t even = subdivide(rig, within(PLENTY)).triangles;
    const double even_error = error_of_shadow(rig);
    const ScSubdivideStats stats = subdivide(rig, along_shadows(PLENTY));
    ck_assert(!stats.wants_more);
    ck_assert_uint_lt(stats.triangles, even / 2);
    ck_assert_double_lt(error_of_shadow(rig), even_error);
    assert_no_cracks(rig);

    g_autofree char *text = level_text(level_of(rig));
    g_autoptr(GBytes) bytes = sc_level_to_json(level_of(rig));
    sc_document_reset(rig->document, sc_level_from_json(bytes, NULL), NULL, false);
    assert_level_text(rig, text);
    ck_assert_double_lt(error_of_shadow(rig), even_error);
}
END_TEST

START_TEST(following_shadows_keeps_any_budget_and_the_paint)
{
    static const size_t budgets[] = {1, 7, 40, 150, 333};
    g_autoptr(Rig) rig = rig_new(slanting_shadow_level(), "select");
    paint_ramp(rig, tile_of(rig, 1));
    subdivide(rig, along_shadows(budgets[_i]));
    assert_no_cracks(rig);
    assert_ramp(rig, tile_of(rig, 1));
}
END_TEST

START_TEST(frozen_neighbours_keep_their_edges_along_a_shadow)
{
    g_autoptr(Rig) rig = rig_new(slanting_shadow_level(), "select");
    const size_t triangles = subdivide(rig, along_shadows(PLENTY)).triangles;
    const double error = error_of_shadow(rig);
    ScEdit *edit = sc_document_edit(rig->document, "Freeze");
    for (ScId id = 1; id <= 4; id++)
        SC_EDIT(ScTile, edit, tile_of(rig, id))->light_frozen = true;
    sc_edit_remove(edit, (ScKey){SC_KIND_BRUSH, 1});
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    ck_assert_uint_eq(subdivide(rig, along_shadows(PLENTY)).triangles, triangles);
    ck_assert_double_eq(error_of_shadow(rig), error);
    assert_no_cracks(rig);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_shadow_between_the_vertices_appears);
    tcase_add_test(tests, edges_along_a_shadow_show_it_better_with_fewer_triangles);
    tcase_add_loop_test(tests, following_shadows_keeps_any_budget_and_the_paint, 0, 5);
    tcase_add_test(tests, frozen_neighbours_keep_their_edges_along_a_shadow);
    tcase_add_test(tests, a_pool_of_light_appears);
    tcase_add_test(tests, the_problem_goes_even_where_the_lamp_is_hidden);
    tcase_add_loop_test(tests, any_budget_is_kept_without_cracks, 0, 5);
    tcase_add_test(tests, a_neighbour_of_the_selection_only_closes_the_crack);
    tcase_add_test(tests, it_is_one_step_that_keeps_even_late_paint);
    tcase_add_test(tests, the_budget_can_be_changed_and_taken_off);
    tcase_add_loop_test(tests, splits_that_are_no_edges_are_refused, 0, 3);
    tcase_add_loop_test(tests, linked_copies_are_divided_where_they_stand_and_saved_so, 0, 2);
    tcase_add_test(tests, what_has_moved_meanwhile_is_refused);
    tcase_add_test(tests, it_reports_progress_and_can_be_cancelled);
    tcase_add_loop_test(tests, even_light_needs_nothing, 0, 2);
    tcase_add_loop_test(tests, brushes_stay_brushes_and_get_no_t_junctions, 0, 2);
    tcase_add_test(tests, frozen_light_keeps_its_vertices_in_a_later_run);
}
