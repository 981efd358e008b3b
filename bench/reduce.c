/* Times a merged, reduced export of the test level and of the given ones, and measures the error
 * of its light. Exits with 1 if one takes too long or is too far off. */
#include "editor/exchange/export.h"
#include "editor/files/level-file.h"
#include "hills.h"
#include "model/colors/blend.h"
#include "model/geometry/mesh-builder.h"
#include "model/geometry/triangle-tree.h"
#include "model/level/level-query.h"
#include "render/camera.h"
#include "render/offscreen.h"
#include "render/renderer.h"
#include "timing.h"
#include "viewpoints.h"

#include <stdio.h>

#define LIGHT_ERROR 4
#define SHAPE_ERROR 0.1F
#define TIME_LIMIT 2000
#define MEAN_ERROR_LIMIT 1.5
#define VIEWPOINTS 40
#define WIDTH 160
#define HEIGHT 120
/* In bytes: a pixel that is further off shows something else. */
#define OTHER_SURFACE 24
#define ON_SURFACE 0.004F

/* What is drawn, in the level's space and with its final colours. */
static ScMesh *flatten(const ScLevel *level)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        if (!tile->visible || mesh->data.triangle_count == 0)
            continue;
        ScRgba *finals = g_new(ScRgba, mesh->data.vertex_count);
        sc_tile_final_colors(tile, mesh, 0, finals);
        ScMesh colored = *mesh;
        colored.data.colors = finals;
        sc_mesh_builder_add_mesh(builder, &colored, &tile->placed.matrix);
        g_free(finals);
    }
    ScMesh *all = sc_mesh_builder_build(builder);
    sc_record_finish(&all->record, NULL);
    return all;
}

static vec3s color_on(const ScMesh *mesh, guint triangle, vec3s point)
{
    const ScBlend blend = sc_blend_on_triangle(&mesh->data, triangle, point);
    vec3s sum = glms_vec3_zero();
    for (int i = 0; i < 3; i++) {
        const ScRgba color = sc_mesh_vertex(mesh, blend.vertices[i]).color;
        sum = sc_vec3_step(sum, sc_vec3(color.r, color.g, color.b), blend.weights.raw[i]);
    }
    return sum;
}

/* By area and channel, at three points of each triangle that is still there. */
static double mean_error(const ScLevel *level, const ScLevel *reduced)
{
    g_autoptr(ScMesh) before = flatten(level);
    g_autoptr(ScMesh) after = flatten(reduced);
    g_autoptr(ScTriangleTree) tree = sc_triangle_tree_new(&after->data);
    double sum = 0;
    double area = 0;
    for (guint i = 0; i < 3 * before->data.triangle_count; i++) {
        const ScFacet facet = sc_mesh_own_facet(&before->data, i / 3);
        const vec3s far = glms_vec3_center(facet.corners[(i + 1) % 3], facet.corners[(i + 2) % 3]);
        const vec3s point = glms_vec3_lerp(facet.corners[i % 3], far, 1.0F / 3);
        const ScNearestTriangle found =
            sc_triangle_tree_nearest(tree, point, sc_facet_normal(&facet), 0);
        if (found.cost > ON_SURFACE)
            continue;
        const vec3s off =
            glms_vec3_sub(color_on(before, i / 3, point), color_on(after, found.triangle, point));
        const double weight = glms_vec3_norm(sc_facet_cross(&facet));
        sum += weight * glms_vec3_hadd(glms_vec3_abs(off)) / 3;
        area += weight;
    }
    return sum / area;
}

static size_t count_far_off(GBytes *a, GBytes *b)
{
    const ScRgba *first = g_bytes_get_data(a, NULL);
    const ScRgba *second = g_bytes_get_data(b, NULL);
    size_t count = 0;
    for (size_t i = 0; i < g_bytes_get_size(a) / sizeof(ScRgba); i++)
        count += ABS(first[i].g - second[i].g) > OTHER_SURFACE;
    return count;
}

/* A face that was dropped wrongly shows here. Without textures, whose texels may fall either way.
 */
static double percent_far_off(const ScLevel *level, const ScLevel *reduced)
{
    const ScVisibilityOptions options = sc_visibility_defaults(level);
    g_autoptr(GArray) looks = viewpoints_new(level, &options, VIEWPOINTS, NULL);
    g_autoptr(ScOffscreen) offscreen = sc_offscreen_new(SC_GL_ANY, NULL);
    if (looks == NULL || offscreen == NULL)
        return NAN;
    g_autoptr(ScRenderer) first = sc_renderer_new(NULL);
    g_autoptr(ScRenderer) second = sc_renderer_new(NULL);
    size_t count = 0;
    for (guint i = 0; i < looks->len; i++) {
        const ScRay look = g_array_index(looks, ScRay, i);
        const ScCamera camera =
            sc_camera_looking(look.origin, glms_vec3_add(look.origin, look.direction));
        ScFrame frame = {.level = level,
                         .view = sc_camera_view(&camera, sc_level_bounds(level), WIDTH, HEIGHT),
                         .shading = SC_SHADING_COLORS};
        g_autoptr(GBytes) whole = sc_renderer_capture(first, &frame, NULL, NULL);
        frame.level = reduced;
        g_autoptr(GBytes) less = sc_renderer_capture(second, &frame, NULL, NULL);
        count += count_far_off(whole, less);
    }
    return 100.0 * (double)count / (WIDTH * HEIGHT * looks->len);
}

/* As many triangles as the hills, all of which may go. */
static ScLevel *floor_new(void)
{
    ScLevel *level = sc_level_new();
    for (int i = 0; i < 16; i++) {
        g_autoptr(ScBrush) brush = sc_brush_new();
        brush->tile.placed.transform.position = sc_vec3(i % 4 * 64, 0, (int)(i / 4) * 64);
        brush->tile.placed.transform.scale = sc_vec3(64, 1, 64);
        sc_level_put(level, SC_RECORD(brush), NULL);
    }
    return level;
}

static ScLevel *timed(const ScLevel *level, float shape_error, Time *time)
{
    const ScExportOptions options = {
        .merge = true, .reduce = true, .light_error = LIGHT_ERROR, .shape_error = shape_error};
    *time = (Time){0};
    const Time start = now();
    ScLevel *reduced = sc_export_preview(level, options, NULL, NULL);
    keep_best(time, start);
    printf("Shape error %g: %zu triangles become %zu, in %.0f ms of CPU time\n", shape_error,
           sc_level_counts(level).triangles, sc_level_counts(reduced).triangles, time->cpu);
    return reduced;
}

static bool measure(const char *name, const ScLevel *level)
{
    printf("\n%s\n", name);
    Time exact;
    Time reshaping;
    g_autoptr(ScLevel) reduced = timed(level, 0, &exact);
    sc_level_free(timed(level, SHAPE_ERROR, &reshaping));
    printf("Pixels that show something else: %.4f %%\n", percent_far_off(level, reduced));
    const bool quick = report_against("ms by the clock", exact.wall, TIME_LIMIT);
    return report_against("Mean light error", mean_error(level, reduced), MEAN_ERROR_LIMIT) &&
           quick;
}

int main(int argc, char **argv)
{
    g_autoptr(ScLevel) hills = hills_new(MANY_TILES, LEVEL_SIDE);
    g_autoptr(ScLevel) flat = floor_new();
    bool met = measure("Hills", hills);
    met = measure("A floor", flat) && met;
    for (int i = 1; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(ScLevel) level = sc_level_open(argv[i], &error);
        if (level == NULL)
            g_printerr("%s\n", error->message);
        met = level != NULL && measure(argv[i], level) && met;
    }
    return met ? EXIT_SUCCESS : EXIT_FAILURE;
}
