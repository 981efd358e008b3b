/* Triangles in view, memory, and the problems of a budget. */
#include "editor/budget/budget.h"
#include "editor/console/ps1-cuts.h"
#include "editor/exchange/export.h"
#include "editor/files/image.h"
#include "editor/problems/problems.h"
#include "examples/ps1/sconce-ps1.h"
#include "model/game/fog.h"
#include "model/level/level-query.h"
#include "support/kit.h"
#include "support/terrain.h"

#include <cglm/struct/cam.h>

static ScBudget *budget_of(const ScLevel *level, ScPlatform platform)
{
    g_autoptr(GError) error = NULL;
    ScBudget *budget = sc_budget_new(level, (ScBudgetRequest){platform}, NULL, &error);
    assert_no_error(error);
    return budget;
}

static guint count_at(const ScBudget *budget, guint view)
{
    return g_array_index(budget->views.counts, guint, view);
}

/* Objects are neither reduced nor stood on. */
static void put_prop(ScLevel *level, ScId mesh, ScTransform transform)
{
    ScObject *object = sc_object_new();
    object->mesh = mesh;
    object->placed.transform = transform;
    put(level, SC_RECORD(object));
}

static void put_square(ScLevel *level, ScId mesh, float x, float y, float z)
{
    ScTransform transform = sc_transform_identity();
    transform.position = sc_vec3(x, y, z);
    put_prop(level, mesh, transform);
}

static void assert_counts(const ScLevel *level, const char *wanted)
{
    g_autoptr(ScBudget) budget = budget_of(level, SC_PLATFORM_N64);
    g_autoptr(GString) counts = g_string_new(NULL);
    for (guint view = 0; view < budget->views.counts->len; view++)
        g_string_append_printf(counts, "%u ", count_at(budget, view));
    ck_assert_str_eq(g_strchomp(counts->str), wanted);
}

START_TEST(each_kind_of_culling_takes_its_triangles_away)
{
    g_autoptr(ScLevel) level =
        level_from("'grid': {'origin': [-32, -32], 'width': 64, 'height': 64},"
                   "'zones': [{'start': true}], 'materials': [{}, {'double_sided': true}]");
    const ScId one_sided = put_square_mesh(level, 1, 1);
    const ScId two_sided = put_square_mesh(level, 1, 2);
    put_square(level, one_sided, 0, 0, -10);
    /* East, seen from below. */
    put_square(level, one_sided, 10, 3, 0);
    put_square(level, two_sided, 10, 3, 0);
    /* South: above the view, and far away. */
    put_square(level, two_sided, 0, 12, 10);
    put_square(level, one_sided, 0, 0, 25);
    /* Where the views to the west and the north-west overlap. */
    put_square(level, one_sided, -13, 0, -6);
    assert_counts(level, "2 0 2 0 2 0 2 2");

    set_property(level, SC_KIND_ZONE, 1, "fog_mode", "vertex");
    set_property(level, SC_KIND_ZONE, 1, "fog_min", "[5, 10]");
    set_property(level, SC_KIND_ZONE, 1, "fog_max", "[5, 20]");
    assert_counts(level, "2 0 2 0 0 0 2 2");
    set_property(level, SC_KIND_PROFILE, SC_NO_ID, "draw_distance", "11");
    assert_counts(level, "2 0 2 0 0 0 0 0");

    ScRegions *regions = (ScRegions *)sc_record_copy(&sc_level_regions(level)->record);
    uint8_t cells[64][64] = {0};
    cells[32][42] = 1;
    sc_regions_pack(regions, cells[0], 64, 64);
    regions->masks[0] = 1;
    put(level, &regions->record);
    assert_counts(level, "2 0 0 0 0 0 0 0");
}
END_TEST

START_TEST(a_sky_counts_in_every_fog)
{
    g_autoptr(ScLevel) level = level_from(
        "'zones': [{'start': true, 'fog_mode': 'pixel', 'fog_max': [1, 3], 'sky_yaw': 90}]");
    put_piece(level, "Moon", (ScBounds){sc_vec3(-1, 0, -101), sc_vec3(1, 2, -99)});
    set_property(level, SC_KIND_ZONE, 1, "sky", "1");
    assert_counts(level, "0 0 12 0 0 0 0 0");
}
END_TEST

/* Hills in four regions, with mirrored and turned things on them. */
static ScLevel *hills_new(guint32 seed)
{
    ScLevel *level = level_from(
        "'grid': {'origin': [0, 0], 'width': 12, 'height': 12}, 'materials': [{}, "
        "{'double_sided': true}], 'terrains': [{'columns': 13, 'rows': 13}],"
        "'zones': [{'start': true, 'fog_mode': 'vertex', 'fog_min': [2, 8], 'fog_max': [2, 8]}],"
        "'regions': {'cells': ['000000111111', '000000111111', '000000111111', '000000111111',"
        "'222222333333', '222222333333', '222222333333', '222222333333']}");
    roughen(level, seed, 0.4F);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    ScRegions *regions = (ScRegions *)sc_record_copy(&sc_level_regions(level)->record);
    for (int region = 0; region < 4; region++)
        regions->masks[region] = g_rand_int_range(random, 1, 16);
    put(level, &regions->record);
    const ScId meshes[] = {put_square_mesh(level, 1, 1), put_square_mesh(level, 9, 2)};
    for (int i = 0; i < 30; i++) {
        ScTransform transform = sc_transform_identity();
        for (int axis = 0; axis < 3; axis++) {
            transform.position.raw[axis] =
                (float)g_rand_double_range(random, 0, axis == 1 ? 5 : 12);
            transform.rotation.raw[axis] = (float)g_rand_double_range(random, 0, 360);
        }
        transform.scale.x = i % 3 == 0 ? -1 : 1;
        put_prop(level, meshes[i % 10 == 0], transform);
    }
    return level;
}

/* As a GPU would decide it, in clip space. */
static bool is_drawn(const vec3s corners[3], bool two_sided, const mat4s *matrix)
{
    int outside = ~0;
    mat3s projected;
    for (int i = 0; i < 3; i++) {
        const vec4s clip = glms_mat4_mulv(*matrix, glms_vec4(corners[i], 1));
        outside &= (clip.x > clip.w) | (clip.x < -clip.w) << 1 | (clip.y > clip.w) << 2 |
                   (clip.y < -clip.w) << 3 | (clip.w < 0) << 4;
        projected.col[i] = sc_vec3(clip.x, clip.y, clip.w);
    }
    return outside == 0 && (two_sided || glms_mat3_det(projected) > 0);
}

static guint count_placed(const ScLevel *level, const ScPlaced *placed, vec3s eye,
                          const mat4s *matrix)
{
    const ScMesh *mesh = sc_level_mesh_of(level, &placed->record);
    guint count = 0;
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        for (guint first = 0; first < 3 * run.triangle_count; first += 3) {
            vec3s corners[3];
            ScBounds box = sc_bounds_empty();
            for (guint i = 0; i < 3; i++) {
                const guint place = sc_matrix_is_mirrored(&placed->matrix) ? 2 - i : i;
                corners[place] =
                    sc_matrix_point(&placed->matrix, mesh->data.positions[run.indices[first + i]]);
                box = sc_bounds_add(box, corners[place]);
            }
            const vec3s nearest = glms_vec3_minv(glms_vec3_maxv(eye, box.min), box.max);
            count +=
                glms_vec3_distance(eye, nearest) <= 8 &&
                is_drawn(corners, sc_level_material(level, run.material)->double_sided, matrix);
        }
    }
    return count;
}

static guint count_by_brute_force(const ScExportGeometry *geometry, vec3s eye, guint heading)
{
    const float angle = glm_rad(45.0F * (float)heading);
    const mat4s matrix =
        glms_mat4_mul(glms_perspective(glm_rad(50), 4.0F / 3, 0.1F, 100),
                      glms_look(eye, sc_vec3(sinf(angle), 0, -cosf(angle)), sc_vec3(0, 1, 0)));
    guint count = 0;
    for (guint i = 0; i < geometry->batches->len; i++) {
        const ScExportBatch *batch = geometry->batches->pdata[i];
        if (sc_region_is_drawn(sc_regions_drawn_at(geometry->level, eye), batch->region))
            count += count_placed(geometry->level, sc_batch_first(batch), eye, &matrix);
    }
    return count;
}

static int compare_counts(gconstpointer a, gconstpointer b)
{
    return (int)*(const guint *)a - (int)*(const guint *)b;
}

static void assert_percentiles(const ScBudget *budget)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint view = 0; view < budget->views.counts->len; view++) {
        for (guint i = 0; i < sc_viewpoint_at(budget->viewpoints, view / SC_HEADINGS)->weight; i++)
            g_array_append_vals(all, (guint[]){count_at(budget, view)}, 1);
    }
    g_array_sort(all, compare_counts);
    ck_assert_uint_eq(budget->views.median, g_array_index(all, guint, (all->len + 1) / 2 - 1));
    ck_assert_uint_eq(budget->views.p95, g_array_index(all, guint, (all->len * 95 + 99) / 100 - 1));
    ck_assert_uint_eq(budget->views.max, g_array_index(all, guint, all->len - 1));
    ck_assert_uint_eq(budget->views.max, count_at(budget, budget->views.worst));
}

START_TEST(the_counts_are_those_of_a_brute_force_count)
{
    const ScPlatform platform = _i % 2 == 0 ? SC_PLATFORM_PS1 : SC_PLATFORM_N64;
    g_autoptr(ScLevel) level = hills_new(_i + 1);
    g_autoptr(ScBudget) budget = budget_of(level, platform);
    g_autoptr(ScExportGeometry) geometry =
        sc_console_geometry_new(level, platform, SC_NO_ID, NULL, NULL);
    if (platform == SC_PLATFORM_PS1)
        ck_assert(sc_ps1_cut_level(geometry->scenarios->level, geometry->batches, budget->textures,
                                   NULL, NULL));
    guint sum = 0;
    guint off = 0;
    for (guint view = 0; view < budget->views.counts->len; view += 13) {
        const vec3s eye = sc_viewpoint_at(budget->viewpoints, view / SC_HEADINGS)->eye;
        const guint wanted = count_by_brute_force(geometry, eye, view % SC_HEADINGS);
        sum += wanted;
        off += abs((int)count_at(budget, view) - (int)wanted);
    }
    /* A triangle that is seen exactly edge-on may fall either way. */
    ck_assert_uint_gt(sum, 3000);
    ck_assert_uint_le(off, 2);
    assert_percentiles(budget);
}
END_TEST

START_TEST(viewpoints_cover_each_storey_by_its_area)
{
    g_autoptr(ScLevel) level =
        level_from("'grid': {'origin': [-32, -32], 'width': 64, 'height': 64},"
                   "'brushes': [{'position': [0, -1, 0], 'size': [40, 1, 40]},"
                   "            {'position': [0, 5, 0], 'size': [20, 1, 20]}],"
                   "'zones': [{'start': true}, {'moves_player': false, 'target': [0, 6, 0],"
                   "           'size': [20, 4, 20], 'fog_mode': 'vertex', 'fog_min': [2, 9], "
                   "'fog_max': [2, 9]}]");
    put_object(level, "Player start", sc_vec3(0, 6, 0));
    g_autoptr(ScBudget) budget = budget_of(level, SC_PLATFORM_N64);
    double weights[2] = {0};
    guint in_fog = 0;
    for (guint i = 0; i < budget->viewpoints->list->len; i++) {
        const ScViewpoint *viewpoint = sc_viewpoint_at(budget->viewpoints, i);
        const bool upstairs = viewpoint->eye.y > 5;
        ck_assert_float_eq_tol(viewpoint->eye.y, upstairs ? 7.7F : 1.7F, 0.01F);
        ck_assert(isinf(viewpoint->fog_end) || (upstairs && viewpoint->fog_end == 9));
        in_fog += viewpoint->fog_end == 9;
        weights[upstairs] += viewpoint->weight;
    }
    ck_assert_double_eq_tol(weights[0] / weights[1], 4, 0.2);
    ck_assert_uint_gt(in_fog, 0);
    ck_assert_uint_lt(budget->viewpoints->list->len, 1500);
    assert_percentiles(budget);
}
END_TEST

START_TEST(memory_is_that_of_the_consoles_formats)
{
    g_autoptr(ScLevel) level = level_from("'materials': [{}]");
    put_square(level, put_square_mesh(level, 1, 1), 0, 0, 0);
    g_autoptr(ScBudget) n64 = budget_of(level, SC_PLATFORM_N64);
    g_autoptr(ScBudget) ps1 = budget_of(level, SC_PLATFORM_PS1);
    ck_assert_uint_eq(n64->mesh_bytes, 4 * 16 + 2 * 3);
    ck_assert_uint_eq(ps1->mesh_bytes, 32 + 4 * (8 + 4) + 2 * 12);

    put_square(level, put_square_mesh(level, 20, 1), 0, 0, 0);
    g_autoptr(ScBudget) whole = budget_of(level, SC_PLATFORM_N64);
    g_autoptr(ScBudget) cut = budget_of(level, SC_PLATFORM_PS1);
    ck_assert_uint_eq(whole->triangles, 4);
    /* No triangle with edges of 6 cells is larger than 15.6 square cells. */
    ck_assert_uint_ge(cut->triangles, 2 + 400 / 15.6);
}
END_TEST

START_TEST(each_excess_is_a_problem_with_a_fix)
{
    g_autoptr(ScLevel) level = hills_new(1);
    g_autoptr(ScBudget) within = budget_of(level, SC_PLATFORM_PS1);
    g_autoptr(GPtrArray) none = sc_problems_find_in_budget(within);
    ck_assert(sc_budget_fits(within) && none->len == 0);

    g_autofree char *p95 = g_strdup_printf("%u", within->views.p95);
    set_property(level, SC_KIND_PROFILE, SC_NO_ID, "platform", "ps1");
    set_property(level, SC_KIND_PROFILE, SC_NO_ID, "triangle_limit", p95);
    g_autoptr(ScBudget) at_limit = budget_of(level, SC_PLATFORM_PS1);
    ck_assert(sc_budget_fits(at_limit) && at_limit->views.max > at_limit->views.p95);

    set_property(level, SC_KIND_PROFILE, SC_NO_ID, "triangle_limit", "10");
    set_property(level, SC_KIND_PROFILE, SC_NO_ID, "mesh_limit", "1");
    g_autoptr(ScBudget) over = budget_of(level, SC_PLATFORM_PS1);
    g_autoptr(GPtrArray) problems = sc_problems_find_in_budget(over);
    ck_assert(!sc_budget_fits(over) && problems->len == 2);
    const ScProblem *const *each = (const ScProblem *const *)problems->pdata;
    ck_assert_str_eq(each[0]->rule->code, "budget-triangles");
    ck_assert_str_eq(each[1]->rule->code, "budget-meshes");
    ck_assert(each[0]->fix_label != NULL && each[1]->fix_label != NULL);
}
END_TEST

START_TEST(what_an_export_would_refuse_does_not_fit)
{
    g_autoptr(ScLevel) level = level_from("'materials': [{}]");
    put_square(level, put_square_mesh(level, 1, 1), 600, 0, 0);
    g_autoptr(ScBudget) ps1 = budget_of(level, SC_PLATFORM_PS1);
    g_autoptr(ScBudget) n64 = budget_of(level, SC_PLATFORM_N64);
    g_autoptr(GPtrArray) problems = sc_problems_find_in_budget(n64);
    ck_assert(sc_budget_fits(ps1) && !sc_budget_fits(n64) && problems->len == 1);
    assert_contains(((const ScProblem *)problems->pdata[0])->message, "601 metres");
}
END_TEST

/* Rough ground has 64,800 faces, and the viewer needs 352,000 bytes for packets. */
START_TEST(collision_takes_its_memory_from_the_meshes)
{
    g_autofree char *members = g_strdup_printf("'zones': [{'start': true}], 'terrains': "
                                               "[{'columns': 181, 'rows': 181, 'solid': %s}]",
                                               _i ? "true" : "false");
    g_autoptr(ScLevel) level = level_from(members);
    roughen(level, 3, 0.3F);
    g_autoptr(ScBudget) budget = budget_of(level, SC_PLATFORM_PS1);
    if (_i)
        ck_assert_uint_lt(budget->limits.mesh_bytes,
                          (size_t)2048 * 1024 - 64800 * sizeof(SpsFace) - 352000);
    else
        ck_assert_uint_eq(budget->limits.mesh_bytes, (size_t)1024 * 1024);
}
END_TEST

START_TEST(it_counts_the_triangles_that_are_exported)
{
    g_autoptr(ScLevel) level = hills_new(1);
    const ScRgba texels[64 * 64] = {{255, 255, 255, 255}};
    g_autoptr(GBytes) pixels = g_bytes_new(texels, sizeof texels);
    ScTexture *texture = sc_texture_from_pixels(pixels, 64, 64, NULL);
    texture->console_size = SC_CONSOLE_SIZE_64;
    ScMaterial *material = sc_material_new();
    material->texture = put(level, SC_RECORD(texture));
    /* Its texture repeats too often for either console. */
    g_autofree char *id = g_strdup_printf("%u", put(level, SC_RECORD(material)));
    set_property(level, SC_KIND_BRUSH, put_box(level, sc_vec3(6, -5, 6), sc_vec3(64, 1, 64)),
                 "material", id);

    const ScPlatform platform = _i;
    g_autoptr(ScBudget) budget = budget_of(level, platform);
    g_autofree char *path = scratch_path(platform == SC_PLATFORM_PS1 ? "a.sps" : "a.glb");
    const ScExportOptions options = {.target = sc_platform_export_target(platform)};
    ScExportStats stats;
    g_autoptr(GError) error = NULL;
    sc_export(level, path, options, NULL, &stats, &error);
    assert_no_error(error);
    ck_assert_uint_eq(budget->triangles, stats.triangles);
}
END_TEST

START_TEST(a_consoles_fog_ends_within_the_draw_distance)
{
    g_autoptr(ScLevel) level = level_from(
        "'profile': {'draw_distance': 10, 'light_error': 7, 'shape_error': 0.25}, 'zones': ["
        "{'start': true, 'fog_mode': 'pixel', 'fog_min': [4, 8], 'fog_max': [5, 20]}, {}]");
    g_autoptr(ScExportGeometry) geometry =
        sc_console_geometry_new(level, SC_PLATFORM_N64, SC_NO_ID, NULL, NULL);
    const ScZone *foggy = sc_zone_cast(sc_level_at(geometry->level, SC_KIND_ZONE, 0));
    const ScZone *clear = sc_zone_cast(sc_level_at(geometry->level, SC_KIND_ZONE, 1));
    ck_assert(foggy->fog_mode == SC_FOG_PIXEL && foggy->fog_min[0] == 4 && foggy->fog_min[1] == 8);
    ck_assert(foggy->fog_max[0] == 2.5F && foggy->fog_max[1] == 10);
    ck_assert(clear->fog_mode == SC_FOG_VERTEX && clear->fog_max[0] == 6 &&
              clear->fog_max[1] == 10);
    ck_assert(geometry->options.merge && geometry->options.light_error == 7);

    const ScExportOptions asked = {.reduce = true, .light_error = 2, .target = SC_TARGET_PS1};
    g_autoptr(ScExportGeometry) finer = sc_export_geometry_new(level, NULL, asked, NULL, NULL);
    ck_assert(finer->options.light_error == 2 && finer->options.shape_error == 0.25F);
    g_autoptr(ScExportGeometry) plain =
        sc_export_geometry_new(level, NULL, (ScExportOptions){0}, NULL, NULL);
    ck_assert(!plain->options.reduce && sc_level_start_zone(plain->level)->fog_max[1] == 20);
}
END_TEST

START_TEST(it_can_be_cancelled)
{
    g_autoptr(ScLevel) level = hills_new(1);
    g_autoptr(ScProgress) progress = sc_progress_new();
    g_autoptr(GError) error = NULL;
    sc_progress_cancel(progress);
    ck_assert_ptr_null(sc_budget_new(level, (ScBudgetRequest){SC_PLATFORM_PS1}, progress, &error));
    ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_kind_of_culling_takes_its_triangles_away);
    tcase_add_test(tests, a_sky_counts_in_every_fog);
    tcase_add_loop_test(tests, the_counts_are_those_of_a_brute_force_count, 0, 4);
    tcase_add_test(tests, viewpoints_cover_each_storey_by_its_area);
    tcase_add_test(tests, memory_is_that_of_the_consoles_formats);
    tcase_add_test(tests, each_excess_is_a_problem_with_a_fix);
    tcase_add_loop_test(tests, collision_takes_its_memory_from_the_meshes, 0, 2);
    tcase_add_test(tests, what_an_export_would_refuse_does_not_fit);
    tcase_add_loop_test(tests, it_counts_the_triangles_that_are_exported, SC_PLATFORM_PS1,
                        SC_PLATFORM_COUNT);
    tcase_add_test(tests, a_consoles_fog_ends_within_the_draw_distance);
    tcase_add_test(tests, it_can_be_cancelled);
}
