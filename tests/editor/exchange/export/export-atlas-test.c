/* Atlases: what an export shows stays the same, in fewer draw calls. */
#include "editor/exchange/exported.h"
#include "editor/exchange/scenes.h"
#include "editor/files/image.h"
#include "editor/files/level-file.h"
#include "editor/visibility/visibility.h"
#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"

#define SIDE 4
#define TEXTURE_WIDTH 8
#define TEXTURE_HEIGHT 6

static const ScExportOptions with_atlas = {.atlas = true};

static ScId put_texture(ScLevel *level, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    ScRgba texels[TEXTURE_WIDTH * TEXTURE_HEIGHT];
    for (size_t i = 0; i < G_N_ELEMENTS(texels); i++)
        texels[i] = (ScRgba){g_rand_int_range(random, 0, 128), g_rand_int_range(random, 0, 128),
                             g_rand_int_range(random, 0, 128), g_rand_boolean(random) ? 255 : 40};
    g_autoptr(GBytes) pixels = g_bytes_new(texels, sizeof texels);
    return put(level,
               SC_RECORD(sc_texture_from_pixels(pixels, TEXTURE_WIDTH, TEXTURE_HEIGHT, NULL)));
}

static ScMaterial *textured(ScLevel *level)
{
    ScMaterial *material = sc_material_new();
    material->filter = SC_FILTER_NEAREST;
    material->texture = put_texture(level, sc_level_count(level, SC_KIND_TEXTURE));
    return material;
}

/* The next in a row of squares, with coordinates from `first` to `last` both ways, and light that
 * grows from 100 in the west to 200 in the east. */
static void put_square(ScLevel *level, ScId material, float first, float last)
{
    static const float corners[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    ScColor light[4];
    for (int i = 0; i < 4; i++) {
        const vec2s uv = {
            {glm_lerp(first, last, corners[i][0]), glm_lerp(first, last, corners[i][1])}};
        sc_mesh_builder_add_vertex(
            builder, (ScVertex){sc_vec3(SIDE * corners[i][0], 0, SIDE * corners[i][1]),
                                sc_vec3(0, 1, 0), uv, SC_NEUTRAL_RGBA});
        const uint8_t byte = corners[i][0] > 0 ? 200 : 100;
        light[i] = (ScColor){byte, byte, byte};
    }
    sc_mesh_builder_add_triangle(builder, material, 0, 1, 2);
    sc_mesh_builder_add_triangle(builder, material, 0, 2, 3);
    ScTile *tile = sc_tile_new();
    tile->mesh = put(level, SC_RECORD(sc_mesh_builder_build(builder)));
    tile->placed.transform.position.x = (float)(SIDE * sc_level_count(level, SC_KIND_TILE));
    tile->light = g_bytes_new(light, sizeof light);
    put(level, SC_RECORD(tile));
}

static float turn(vec3s a, vec3s b, vec3s c)
{
    return (b.x - a.x) * (c.z - a.z) - (b.z - a.z) * (c.x - a.x);
}

/* Texel × colour × light at a point, seen from above, in bytes. Alpha is 255 or 0 for a cut-out. */
static vec4s shade(const ScLevel *level, const ScMeshRun *run, const ScMesh *mesh,
                   const ScRgba *finals, const uint32_t *corners, vec3s weights)
{
    vec2s uv = glms_vec2_zero();
    vec3s light = glms_vec3_zero();
    for (int i = 0; i < 3; i++) {
        const ScRgba own = finals[corners[i]];
        uv = glms_vec2_muladds(sc_mesh_vertex(mesh, corners[i]).uv, weights.raw[i], uv);
        light = sc_vec3_step(light, sc_vec3(own.r, own.g, own.b), weights.raw[i] / 128);
    }
    const ScMaterial *material = sc_level_material(level, run->material);
    const ScRgba texel =
        sc_material_texel(material, sc_level_texture(level, material->texture), uv);
    float alpha = material->alpha_mode == SC_ALPHA_OPAQUE ? 255 : texel.a * material->opacity;
    if (material->alpha_mode == SC_ALPHA_CUTOUT)
        alpha = alpha >= 255 * material->alpha_cutoff ? 255 : 0;
    const vec3s albedo =
        glms_vec3_mul(sc_vec3(texel.r, texel.g, texel.b), sc_color_unit(material->color));
    return glms_vec4(glms_vec3_mul(albedo, light), alpha);
}

static vec4s color_at(const ScLevel *level, vec3s point)
{
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        const ScTile *tile = sc_tile_or_brush(walk.record);
        g_autofree ScRgba *finals = g_new(ScRgba, mesh->data.vertex_count);
        sc_tile_final_colors(tile, mesh, 0, finals);
        for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
            for (guint i = 0; i < 3 * run.triangle_count; i += 3) {
                vec3s at[3];
                for (int corner = 0; corner < 3; corner++)
                    at[corner] = sc_matrix_point(&tile->placed.matrix,
                                                 mesh->data.positions[run.indices[i + corner]]);
                const vec3s weights =
                    glms_vec3_divs(sc_vec3(turn(point, at[1], at[2]), turn(at[0], point, at[2]),
                                           turn(at[0], at[1], point)),
                                   turn(at[0], at[1], at[2]));
                if (glms_vec3_min(weights) >= 0)
                    return shade(level, &run, mesh, finals, run.indices + i, weights);
            }
        }
    }
    ck_abort_msg("nothing is at %g, %g", point.x, point.z);
    return glms_vec4_zero();
}

/* Through the file. A point on a texel's very border may fall to either side. */
static void assert_looks_the_same(const ScLevel *level)
{
    g_autoptr(ScImport) back = import_scratch("out.glb", (ScImportOptions){0});
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const double length = SIDE * sc_level_count(level, SC_KIND_TILE);
    int wrong = 0;
    for (int i = 0; i < 1000; i++) {
        const vec3s point = sc_vec3((float)g_rand_double_range(random, 0, length), 0,
                                    (float)g_rand_double_range(random, 0, SIDE));
        const vec4s wanted = color_at(level, point);
        const vec4s error = glms_vec4_sub(color_at(back->level, point), wanted);
        for (int channel = wanted.w > 0 ? 0 : 3; channel < 4; channel++)
            wrong += fabsf(error.raw[channel]) > 3;
    }
    ck_assert_int_le(wrong, 6);
}

START_TEST(repeats_clamps_mirrors_and_colours_share_one_draw_call)
{
    static const ScAlphaMode modes[] = {SC_ALPHA_OPAQUE, SC_ALPHA_CUTOUT, SC_ALPHA_BLEND};
    ScLevel *level = level_from("");
    for (int i = 0; i < 4; i++) {
        ScMaterial *material = i < 3 ? textured(level) : sc_material_new();
        material->wrap_u = material->wrap_v = i % 3;
        material->color = (ScColor){i < 3 ? 255 : 120, 100, 40 * i};
        material->alpha_mode = modes[_i];
        material->opacity = modes[_i] == SC_ALPHA_BLEND ? 1 - 0.2F * (float)i : 1;
        put_square(level, put(level, SC_RECORD(material)), -1.3F, 2.6F);
    }
    g_auto(Exported) file = export_level(level, with_atlas);
    ck_assert_uint_eq(file.stats.draw_calls, 1);
    ck_assert_uint_eq(file.stats.triangles, 8);
    assert_looks_the_same(level);
}
END_TEST

START_TEST(what_one_material_cannot_draw_stays_apart)
{
    ScLevel *level = level_from("");
    for (int i = 0; i < 9; i++) {
        ScMaterial *material = textured(level);
        material->scroll[0] = i == 2 ? 1 : 0;
        material->flip_book = i == 3 ? material->texture : SC_NO_ID;
        material->alpha_mode = i == 4 ? SC_ALPHA_CUTOUT : i == 5 ? SC_ALPHA_BLEND : SC_ALPHA_OPAQUE;
        material->double_sided = i == 6;
        material->filter = i == 7 ? SC_FILTER_LINEAR : SC_FILTER_NEAREST;
        /* The last repeats so often that it would take 125,000 cuts. */
        put_square(level, put(level, SC_RECORD(material)), 0, i == 8 ? 8000 : 1);
    }
    g_auto(Exported) file = export_level(level, with_atlas);
    ck_assert_uint_eq(file.stats.draw_calls, 8);
    ck_assert_uint_eq(file.stats.triangles, 18);
    ck_assert_ptr_nonnull(strstr(sc_json_text(file.json), "\"scroll\""));
}
END_TEST

/* The length of the edges that only one triangle has. */
static double open_length(const ScMesh *mesh)
{
    const ScMeshData *data = &mesh->data;
    double length = 0;
    for (guint i = 0; i < 3 * data->triangle_count; i++) {
        const vec3s from = data->positions[data->indices[i]];
        const vec3s to = data->positions[data->indices[i - i % 3 + (i + 1) % 3]];
        bool shared = false;
        for (guint j = 0; j < 3 * data->triangle_count; j++)
            shared |= glms_vec3_eqv(data->positions[data->indices[j]], to) &&
                      glms_vec3_eqv(data->positions[data->indices[j - j % 3 + (j + 1) % 3]], from);
        length += shared ? 0 : glms_vec3_distance(from, to);
    }
    return length;
}

/* 100 repeats are 800 texels. */
START_TEST(long_repeats_are_cut_without_cracks)
{
    ScLevel *level = level_from("");
    for (int i = 0; i < 3; i++)
        put_square(level, put(level, SC_RECORD(textured(level))), 0, i == 1 ? 100 : 1);
    g_auto(Exported) file = export_level(level, with_atlas);
    ck_assert_uint_eq(file.stats.draw_calls, 1);
    ck_assert_uint_gt(file.stats.triangles, 6);
    assert_looks_the_same(level);
    g_autoptr(ScLevel) packed = sc_export_preview(level, with_atlas, NULL, NULL);
    ck_assert_uint_eq(sc_level_count(packed, SC_KIND_TILE), 1);
    ck_assert_double_eq_tol(
        open_length(sc_level_mesh_of(packed, sc_level_at(packed, SC_KIND_TILE, 0))), 8 * SIDE,
        1e-3);
}
END_TEST

/* A texture of one colour beside one of another. Each texel of the first five mipmaps covers 32 by
 * 32 texels at most. */
START_TEST(no_mipmap_mixes_two_textures)
{
    ScLevel *level = level_from("");
    for (int i = 0; i < 2; i++) {
        ScRgba texels[TEXTURE_WIDTH * TEXTURE_HEIGHT];
        for (size_t each = 0; each < G_N_ELEMENTS(texels); each++)
            texels[each] = (ScRgba){i == 0 ? 100 : 0, i == 1 ? 100 : 0, 0, 255};
        g_autoptr(GBytes) pixels = g_bytes_new(texels, sizeof texels);
        ScMaterial *material = sc_material_new();
        material->texture = put(
            level, SC_RECORD(sc_texture_from_pixels(pixels, TEXTURE_WIDTH, TEXTURE_HEIGHT, NULL)));
        put_square(level, put(level, SC_RECORD(material)), 0, 1);
    }
    g_autoptr(ScLevel) packed = sc_export_preview(level, with_atlas, NULL, NULL);
    const ScMesh *mesh = sc_level_mesh_of(packed, sc_level_at(packed, SC_KIND_TILE, 0));
    ScMeshRun run = {0};
    ck_assert(sc_mesh_next_run(mesh, &run));
    const ScTexture *page =
        sc_level_texture(packed, sc_level_material(packed, run.material)->texture);
    const ScRgba *texels = g_bytes_get_data(page->pixels, NULL);
    ck_assert_uint_eq(run.triangle_count, 4);
    for (guint i = 0; i < 12; i++) {
        const vec2s uv = mesh->data.uvs[run.indices[i]];
        for (int each = 0; each < 4 * 32 * 32; each++) {
            const int x = (int)(uv.x * page->width + (each & 1 ? 4 : -4)) / 32 * 32 + each / 4 % 32;
            const int y = (int)(uv.y * page->height + (each & 2 ? 4 : -4)) / 32 * 32 + each / 128;
            const ScRgba texel = texels[y * page->width + x];
            if ((i < 6 ? texel.g : texel.r) != 0)
                ck_abort_msg("texel %d, %d is of the other texture", x, y);
        }
    }
    sc_level_free(level);
}
END_TEST

/* 32 regions, each with a large opaque floor and a small cut-out. A mask that was set by hand may
 * hide what is in plain sight. */
START_TEST(small_materials_leave_their_regions_only_if_that_shows_nothing_new)
{
    const bool by_hand = _i == 1;
    g_autofree char *members = g_strdup_printf(
        "'grid': {'width': 32, 'height': 1}, 'materials': [{'alpha_mode': 'cutout'}],"
        "'regions': {'cells': ['0123456789abcdefghijklmnopqrstuv'], 'masks': [%s]}",
        by_hand ? "1" : "");
    ScLevel *level = level_from(members);
    const ScId leaf = put_square_mesh(level, 1, 1);
    for (int region = 0; region < 32; region++) {
        put_box(level, sc_vec3((float)region + 0.5F, -1, 0.5F), sc_vec3(0.9F, 0.9F, 0.9F));
        put_tile(level, leaf, sc_vec3((float)region, 0, 0));
    }
    g_auto(Exported) file = export_level(level, with_atlas);
    ck_assert_uint_eq(file.stats.draw_calls, by_hand ? 64 : 33);
    /* From the west end, looking east. */
    ck_assert_uint_le(file.stats.draw_calls_in_view.max, file.stats.draw_calls);
    ck_assert_uint_ge(file.stats.draw_calls_in_view.max, by_hand ? 48 : 25);
}
END_TEST

static guint solid_triangles(const ScLevel *level)
{
    guint count = 0;
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        if (sc_tile_or_brush(walk.record)->solid)
            count += sc_level_mesh_of(level, walk.record)->data.triangle_count;
    }
    return count;
}

START_TEST(a_camera_in_the_example_needs_under_40_draw_calls)
{
    g_autofree char *path = source_path("data/examples/village.sconce");
    ScLevel *level = sc_level_open(path, NULL);
    if (sc_visibility_is_stale(level))
        put(level, SC_RECORD(sc_visibility_refresh(level, NULL, NULL)));
    g_auto(Exported) file = export_level(level, with_atlas);
    ck_assert_uint_gt(file.stats.draw_calls_in_view.median, 1);
    ck_assert_uint_lt(file.stats.draw_calls_in_view.max, 40);
    g_autoptr(ScImport) back = import_scratch("out.glb", (ScImportOptions){0});
    ck_assert_uint_ge(solid_triangles(back->level), solid_triangles(level));
    ck_assert_uint_lt(solid_triangles(back->level), solid_triangles(level) * 11 / 10);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, repeats_clamps_mirrors_and_colours_share_one_draw_call, 0, 3);
    tcase_add_test(tests, what_one_material_cannot_draw_stays_apart);
    tcase_add_test(tests, long_repeats_are_cut_without_cracks);
    tcase_add_test(tests, no_mipmap_mixes_two_textures);
    tcase_add_loop_test(tests, small_materials_leave_their_regions_only_if_that_shows_nothing_new,
                        0, 2);
    tcase_add_test(tests, a_camera_in_the_example_needs_under_40_draw_calls);
}
