#include "editor/exchange/export/gain-error.h"

#include "editor/exchange/export/texels.h"
#include "model/geometry/mesh-builder.h"

#define MAX_POINTS 4096
#define MAX_POINTS_A_TRIANGLE 128

typedef struct {
    ScColor texel, light;
} Point;

static double area_of(const ScLitTriangles *triangles, const uint32_t corners[3])
{
    vec3s places[3];
    for (int i = 0; i < 3; i++)
        places[i] = sc_matrix_point(&triangles->placed->matrix,
                                    triangles->mesh->data.positions[corners[i]]);
    const vec3s cross =
        glms_vec3_cross(glms_vec3_sub(places[1], places[0]), glms_vec3_sub(places[2], places[0]));
    const double area = glms_vec3_norm(cross) / 2;
    return isfinite(area) ? area : 0;
}

void sc_gain_probe_measure(ScGainProbe *probe, const ScLevel *level,
                           const ScLitTriangles *triangles)
{
    for (size_t i = 0; i < triangles->run->triangle_count; i++)
        probe->area += area_of(triangles, &triangles->run->indices[3 * i]);
    probe->triangle_count += triangles->run->triangle_count;
}

static void add_point(ScGainProbe *probe, const ScLevel *level, const ScLitTriangles *triangles,
                      const uint32_t corners[3])
{
    const vec3s weights = sc_triangle_sample_weights(probe->taken++);
    vec2s uv = glms_vec2_zero();
    vec3s light = glms_vec3_zero();
    for (int i = 0; i < 3; i++) {
        const ScRgba final = triangles->finals[corners[i]];
        uv = glms_vec2_muladds(sc_mesh_vertex(triangles->mesh, corners[i]).uv, weights.raw[i], uv);
        light = glms_vec3_muladds(sc_color_unit((ScColor){final.r, final.g, final.b}),
                                  weights.raw[i], light);
    }
    const ScMaterial *material = sc_level_material(level, triangles->run->material);
    const ScRgba texel =
        sc_material_texel(material, sc_level_texture(level, material->texture), uv);
    const Point point = {{texel.r, texel.g, texel.b}, sc_color_from_unit(light)};
    if (texel.a >= sc_min_shown_alpha(material))
        g_array_append_val(probe->points, point);
}

void sc_gain_probe_sample(ScGainProbe *probe, const ScLevel *level, const ScLitTriangles *triangles)
{
    if (probe->points == NULL)
        probe->points = g_array_new(FALSE, FALSE, sizeof(Point));
    const double count = MIN(MAX_POINTS, (double)MAX_POINTS_A_TRIANGLE * probe->triangle_count);
    for (size_t i = 0; i < triangles->run->triangle_count; i++) {
        const uint32_t *corners = &triangles->run->indices[3 * i];
        probe->passed += area_of(triangles, corners);
        while (probe->passed * count > (probe->taken + 0.5) * probe->area)
            add_point(probe, level, triangles, corners);
    }
}

void sc_gain_probe_clear(ScGainProbe *probe)
{
    g_clear_pointer(&probe->points, g_array_unref);
}

double sc_gain_probe_error(const ScGainProbe *probe, const ScMaterial *material, ScGain gain)
{
    const vec3s one = glms_vec3_one();
    const vec3s color = sc_color_unit(material->color);
    double sum = 0;
    for (guint i = 0; probe->points != NULL && i < probe->points->len; i++) {
        const Point point = g_array_index(probe->points, Point, i);
        const vec3s texel = sc_color_unit(point.texel);
        const vec3s light = sc_color_doubled(point.light);
        const vec3s wanted = glms_vec3_minv(glms_vec3_mul(glms_vec3_mul(texel, color), light), one);
        const vec3s brightened = glms_vec3_minv(glms_vec3_scale(texel, gain.texture), one);
        const vec3s surface = glms_vec3_mul(brightened, gain.color);
        const ScRgba final = {point.light.r, point.light.g, point.light.b};
        const vec3s plain =
            sc_vertex_display_color(final, &(ScAlbedo){gain.light, gain.color, brightened, one});
        const vec3s unclipped = glms_vec3_divs(light, gain.light);
        sum += glms_vec3_distance2(glms_vec3_mul(surface, plain), wanted) +
               glms_vec3_distance2(glms_vec3_minv(glms_vec3_mul(surface, unclipped), one), wanted);
    }
    return sum;
}
