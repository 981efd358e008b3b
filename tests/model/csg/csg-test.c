/* Volumes come from the divergence theorem over the triangles, and are compared with sums worked
 * out by hand, or with points tested against the brushes' own boxes. */
#include "support/support.h"

#include "editor/document/document.h"
#include "model/file/level-json.h"
#include "model/geometry/facet.h"
#include "model/geometry/weld.h"
#include "model/level/level-query.h"

#define SAMPLES 40000
#define SEEDS 36

typedef struct {
    double volume, area;
    guint open_edges;     /* that have no partner running the other way */
    float thinnest;       /* the least width of a triangle */
    double area_of_first; /* material */
} Measures;

/* Corners within `tolerance` cells count as one. */
static Measures measure_within(const ScLevel *level, float tolerance)
{
    Measures measures = {.thinnest = INFINITY};
    g_autoptr(ScWelder) welder = sc_welder_new(tolerance, 0);
    g_autoptr(GHashTable) edges = g_hash_table_new(NULL, NULL);
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        const mat4s *matrix = &sc_placed_cast(walk.record)->matrix;
        const int sign = sc_matrix_is_mirrored(matrix) ? -1 : 1;
        for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
            for (guint i = 0; i < run.triangle_count; i++) {
                const ScFacet facet = sc_mesh_facet(&mesh->data, run.first_triangle + i, matrix);
                const double area = glms_vec3_norm(sc_facet_cross(&facet)) / 2;
                measures.volume += sign * sc_facet_volume(&facet, glms_vec3_zero()) / 6.0;
                measures.area += area;
                measures.area_of_first += run.material == 1 ? area : 0;
                measures.thinnest = MIN(measures.thinnest, sc_facet_width(&facet));
                for (int corner = 0; corner < 3; corner++) {
                    const guint a = sc_welder_add(welder, facet.corners[corner]);
                    const guint b = sc_welder_add(welder, facet.corners[(corner + 1) % 3]);
                    gpointer key = GUINT_TO_POINTER(MIN(a, b) << 16U | MAX(a, b));
                    const int sum = GPOINTER_TO_INT(g_hash_table_lookup(edges, key));
                    g_hash_table_insert(edges, key,
                                        GINT_TO_POINTER(sum + sign * ((a < b) - (a > b))));
                }
            }
        }
    }
    g_autoptr(GList) sums = g_hash_table_get_values(edges);
    for (const GList *sum = sums; sum != NULL; sum = sum->next)
        measures.open_edges += sum->data != NULL;
    return measures;
}

static Measures measure(const ScLevel *level)
{
    return measure_within(level, 1e-4F);
}

static const struct {
    const char *brushes;
    double volume, area; /* 0 for an area that is not checked */
} cases[] = {
    {"{'size': [6, 3, 6]}, {'operation': 'subtract', 'position': [0, 0.25, 0], 'size': [5, 2.5, "
     "5]}",
     45.5, 144 + 100},
    {"{'size': [2, 2, 2]}, {'size': [2, 2, 2], 'position': [2, 0, 0], 'max_edge': 0.5}", 16, 40},
    {"{'size': [2, 2, 2]}, {'size': [2, 2, 2]}", 8, 24},
    {"{'size': [4, 1, 4]}, {'position': [0.3, 1, 0.1]}", 17, 48 + 4},
    {"{'size': [4, 3, 0.25]}, {'operation': 'subtract', 'position': [0.4, 1, 0], 'size': [1, 1, "
     "0.25]}",
     2.75, 22 + 3.5 + 1},
    /* It cuts only what comes before it. */
    {"{'operation': 'subtract', 'size': [2, 2, 2]}, {}", 1, 6},
    {"{'operation': 'subtract', 'size': [2, 2, 2], 'order': 1}, {}", 0, 0},
    {"{'size': [2, 2, 2]}, {'operation': 'subtract', 'parent': 1}", 8, 24},
    {"{'shape': 'convex', 'points': [[0, 0, 0], [2, 0, 0], [0, 0, 2], [0, 2, 0], [0.1, 0.1, 0.1]]}",
     8 / 6.0, 6 + 3.4641016},
    {"{'shape': 'cone', 'sides': 4, 'size': [2, 3, 2], 'mirrored': true}", 2, 0},
    /* Half a hexagon of radius 1 on a base of 2 by 2, and that less one of radius 0.5 on 1 by 2. */
    {"{'shape': 'arch', 'sides': 3, 'size': [2, 3, 1]}", 4 + 1.2990381, 0},
    {"{'shape': 'arch', 'sides': 3, 'size': [2, 3, 1], 'thickness': 0.5}", 2 + 0.75 * 1.2990381, 0},
    {"{'shape': 'spiral', 'steps': 4, 'size': [2, 4, 2]}", 0.5 * 7, 0},
    {"{'shape': 'stairs', 'size': [1, 4, 4]}, {'shape': 'ramp', 'position': [1, 0, 0], 'size': [1, "
     "4, 4]}",
     10 + 8, 0},
    {"{'size': [4, 1, 4]}, {'shape': 'cylinder', 'sides': 6, 'operation': 'subtract', 'size': [2, "
     "1, 2]}",
     16 - 2.5980762, 0},
};

START_TEST(shapes_and_cuts_are_closed_and_have_their_volume)
{
    g_autofree char *members =
        g_strdup_printf("'groups': [{}], 'brushes': [%s]", cases[_i].brushes);
    g_autoptr(ScLevel) level = level_from(members);
    const Measures measures = measure(level);
    ck_assert_uint_eq(measures.open_edges, 0);
    ck_assert_double_eq_tol(measures.volume, cases[_i].volume, 1e-3);
    ck_assert(cases[_i].area == 0 || fabs(measures.area - cases[_i].area) < 1e-3);
    ck_assert_float_gt(measures.thinnest, 0.05F);
}
END_TEST

START_TEST(a_cut_has_the_materials_of_the_brush_that_makes_it)
{
    g_autoptr(ScLevel) level = level_from(
        "'materials': [{}], 'brushes': [{'size': [4, 3, 1], 'faces': [{'normal': [0, 1, 0], "
        "'material': 1}]}, "
        "{'operation': 'subtract', 'position': [0, 1, 0], 'size': [1, 1, 2], 'material': 1}]");
    ck_assert_double_eq_tol(measure(level).area_of_first, 4 + 4, 1e-4);
}
END_TEST

/* Glass, a clip brush, one that is walked through, and the brushes of version 1. */
START_TEST(faces_that_are_still_needed_stay)
{
    static const char *const others[] = {"'material': 1}]", "'visible': false}]",
                                         "'solid': false}]", "'name': ''}], 'version': 1"};
    g_autofree char *members = g_strdup_printf(
        "'materials': [{'alpha_mode': 'blend'}], 'brushes': [{}, {'position': [1, 0, 0], %s",
        others[_i]);
    g_autoptr(ScLevel) level = level_from(members);
    ck_assert_double_eq_tol(measure(level).area, _i == 3 ? 12 : 11, 1e-4);
}
END_TEST

START_TEST(points_that_enclose_nothing_are_refused_with_their_path)
{
    static const char *const points[] = {"[]", "[[0,0,0],[1,0,0],[0,1,0]]",
                                         "[[0,0,0],[1,0,0],[0,1,0],[5,5,0]]",
                                         "[[0,0,0],[1,1,1],[2,2,2],[3,3,3]]", "[[0,0]]"};
    g_autofree char *text =
        g_strdup_printf("{\"format\": \"sconce-level\", \"version\": 2, \"brushes\": [{}, "
                        "{\"shape\": \"convex\", \"points\": %s}]}",
                        points[_i]);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(sc_level_from_json(bytes, &error));
    assert_error_contains(error, "brushes[1].points");
}
END_TEST

typedef enum {
    ON_GRID,
    OFF_GRID,
    /* Faces and edges coincide as on the grid, but only as far as floats can tell. */
    ON_TURNED_GRID,
    PLACING_COUNT,
} Placing;

static mat4s random_turn(GRand *random)
{
    ScTransform turn = sc_transform_identity();
    for (int axis = 0; axis < 3; axis++) {
        turn.position.raw[axis] = g_rand_double_range(random, -40, 40);
        turn.rotation.raw[axis] = g_rand_double_range(random, -80, 80);
    }
    return sc_transform_matrix(&turn);
}

static void place_at_random(ScBrush *brush, GRand *random, bool on_grid)
{
    ScTransform *transform = &brush->tile.placed.transform;
    for (int axis = 0; axis < 3; axis++) {
        const double place = g_rand_double_range(random, -1.5, 1.5);
        const double size = g_rand_double_range(random, 0.5, 3);
        transform->position.raw[axis] = on_grid ? round(2 * place) / 2 : place;
        transform->scale.raw[axis] = on_grid ? round(2 * size) / 2 : size;
        transform->rotation.raw[axis] =
            on_grid ? 90 * g_rand_int_range(random, 0, 4) : g_rand_double_range(random, 0, 360);
    }
}

/* Of boxes and ramps, all in one group and in the order of their ids. */
static double sampled_volume(const ScLevel *level, GRand *random)
{
    g_autoptr(GArray) inverses = g_array_new(FALSE, FALSE, sizeof(mat4s));
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const mat4s inverse = glms_mat4_inv(sc_placed_cast(walk.record)->matrix);
        g_array_append_vals(inverses, &inverse, 1);
    }
    const ScBounds bounds = sc_level_bounds(level);
    const vec3s size = sc_bounds_size(bounds);
    guint hits = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const vec3s share =
            sc_vec3(g_rand_double(random), g_rand_double(random), g_rand_double(random));
        const vec3s point = glms_vec3_muladd(share, size, bounds.min);
        bool solid = false;
        for (guint each = 0; each < inverses->len; each++) {
            const ScBrush *brush = sc_brush_cast(sc_level_at(level, SC_KIND_BRUSH, each));
            const vec3s own = sc_matrix_point(&g_array_index(inverses, mat4s, each), point);
            const float top = brush->form.shape == SC_SHAPE_RAMP ? 0.5F - own.z : 1;
            if (fabsf(own.x) < 0.5F && fabsf(own.z) < 0.5F && own.y > 0 && own.y < top)
                solid = brush->operation == SC_BRUSH_ADD;
        }
        hits += solid;
    }
    return (double)hits / SAMPLES * size.x * size.y * size.z;
}

static GBytes *all_meshes(const ScLevel *level)
{
    GByteArray *all = g_byte_array_new();
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMeshData *data = &sc_level_mesh_of(level, walk.record)->data;
        g_byte_array_append(all, (const guint8 *)data->positions,
                            data->vertex_count * sizeof(vec3s));
        g_byte_array_append(all, (const guint8 *)data->indices,
                            3 * sizeof(uint32_t) * data->triangle_count);
    }
    return g_byte_array_free_to_bytes(all);
}

START_TEST(random_edits_give_a_closed_surface_that_a_fresh_read_and_undo_agree_with)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(ScDocument) document = sc_document_new();
    const ScLevel *level = sc_document_level(document);
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    const Placing placing = _i % PLACING_COUNT;
    const mat4s turn = random_turn(random);
    for (guint step = 0; step < 10; step++) {
        g_ptr_array_add(states, all_meshes(level));
        const ScTransaction drag = sc_document_begin(document, "Step");
        ScEdit *edit = sc_document_edit(document, "Step");
        ScBrush *brush = step % 4 == 3
                             ? SC_EDIT(ScBrush, edit, sc_level_at(level, SC_KIND_BRUSH, step / 2))
                             : sc_brush_new();
        if (step % 4 != 3)
            sc_edit_add(edit, SC_RECORD(brush));
        place_at_random(brush, random, placing != OFF_GRID);
        brush->operation = step > 0 && g_rand_int_range(random, 0, 3) == 0;
        brush->form.shape = g_rand_int_range(random, 0, 4) == 0 ? SC_SHAPE_RAMP : SC_SHAPE_BOX;
        brush->form.max_edge = g_rand_boolean(random) ? 1 : 0.5F;
        brush->mirrored = g_rand_boolean(random);
        if (placing == ON_TURNED_GRID)
            sc_brush_type.transform(SC_RECORD(brush), &turn);
        ck_assert(sc_document_end(document, drag, sc_document_apply(document, edit, NULL)));
        ck_assert_msg(measure(level).open_edges == 0, "step %u leaves %u open edges", step,
                      measure(level).open_edges);
    }
    /* Four standard deviations, for a box of 300 that is a quarter full. */
    ck_assert_double_eq_tol(measure(level).volume, sampled_volume(level, random), 2.6);
    g_autoptr(GBytes) saved = sc_level_to_json(level);
    g_autoptr(ScLevel) read = sc_level_from_json(saved, NULL);
    g_autoptr(GBytes) fresh = all_meshes(read);
    g_autoptr(GBytes) kept = all_meshes(level);
    ck_assert(g_bytes_equal(fresh, kept));
    for (guint step = states->len; step-- > 0;) {
        sc_document_undo(document);
        g_autoptr(GBytes) undone = all_meshes(level);
        ck_assert(g_bytes_equal(undone, states->pdata[step]));
    }
}
END_TEST

START_TEST(every_shape_closes_with_every_other)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(ScLevel) level = sc_level_new();
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    const mat4s turn = random_turn(random);
    for (int i = 0; i < 6; i++) {
        ScBrush *brush = sc_brush_new();
        sc_edit_add(edit, SC_RECORD(brush));
        place_at_random(brush, random, _i % PLACING_COUNT != OFF_GRID);
        brush->operation = i > 0 && g_rand_int_range(random, 0, 3) == 0;
        brush->form.shape = g_rand_int_range(random, SC_SHAPE_BOX, SC_SHAPE_CONVEX);
        brush->form.sides = g_rand_int_range(random, 3, 13);
        brush->form.thickness = g_rand_boolean(random) ? 0.2F : 0;
        if (_i % PLACING_COUNT == ON_TURNED_GRID)
            sc_brush_type.transform(SC_RECORD(brush), &turn);
    }
    ck_assert(sc_edit_apply(edit, level, NULL));
    ck_assert_uint_eq(measure(level).open_edges, 0);
}
END_TEST

START_TEST(only_brushes_that_touch_a_change_are_made_anew)
{
    g_autoptr(ScLevel) level =
        level_from("'brushes': [{'size': [8, 1, 8]}, {'position': [0, 1, 0], 'size': [8, 3, 1]}, "
                   "{'operation': 'subtract', 'position': [0, 2, 0], 'size': [1, 1, 2]}]");
    g_autoptr(ScEdit) edit = sc_edit_new(level, NULL);
    SC_EDIT(ScPlaced, edit, sc_level_at(level, SC_KIND_BRUSH, 2))->transform.position.x = 2;
    const ScRecord *floor = sc_level_at(level, SC_KIND_BRUSH, 0);
    ck_assert(sc_edit_apply(edit, level, NULL));
    ck_assert_uint_eq(sc_edit_size(edit), 2);
    ck_assert_ptr_eq(sc_level_at(level, SC_KIND_BRUSH, 0), floor);
}
END_TEST

void add_tests(TCase *tests)
{
    const char *asked = g_getenv("SCONCE_SEEDS");
    const int seeds = asked != NULL ? (int)g_ascii_strtoll(asked, NULL, 10) : SEEDS;
    tcase_add_loop_test(tests, shapes_and_cuts_are_closed_and_have_their_volume, 0,
                        G_N_ELEMENTS(cases));
    tcase_add_test(tests, a_cut_has_the_materials_of_the_brush_that_makes_it);
    tcase_add_loop_test(tests, faces_that_are_still_needed_stay, 0, 4);
    tcase_add_loop_test(tests, points_that_enclose_nothing_are_refused_with_their_path, 0, 5);
    tcase_add_loop_test(
        tests, random_edits_give_a_closed_surface_that_a_fresh_read_and_undo_agree_with, 0, seeds);
    tcase_add_loop_test(tests, every_shape_closes_with_every_other, 0, seeds);
    tcase_add_test(tests, only_brushes_that_touch_a_change_are_made_anew);
}
