#include "model/colors/blend.h"

#include "model/colors/vertex-paint.h"
#include "model/geometry/facet.h"

/* Faces meet at their edges. At this much distance for a right angle, normals tell them apart. */
#define FACING_WEIGHT 0.01F
/* A smaller weight is rounding, for a point on an edge. */
#define MIN_WEIGHT 2e-5F

ScBlend sc_blend_of_vertex(uint32_t vertex)
{
    return (ScBlend){{vertex, vertex, vertex}, {{1, 0, 0}}};
}

ScBlend sc_blend_on_triangle(const ScMeshData *data, guint triangle, vec3s point)
{
    const uint32_t *corners = &data->indices[3 * (size_t)triangle];
    const ScFacet facet = sc_mesh_own_facet(data, triangle);
    const vec3s whole = sc_facet_cross(&facet);
    const vec3s nearest = sc_facet_nearest(&facet, point);
    ScBlend blend = {{corners[0], corners[1], corners[2]}};
    for (int i = 0; i < 3; i++) {
        ScFacet part = facet;
        part.corners[i] = nearest;
        const float weight = glms_vec3_dot(sc_facet_cross(&part), whole) / glms_vec3_norm2(whole);
        blend.weights.raw[i] = weight >= MIN_WEIGHT ? weight : 0;
    }
    const float sum = blend.weights.x + blend.weights.y + blend.weights.z;
    if (!isnormal(sum))
        return sc_blend_of_vertex(corners[0]);
    blend.weights = glms_vec3_divs(blend.weights, sum);
    return blend;
}

vec3s sc_blend_vectors(const ScBlend *blend, const vec3s *vectors)
{
    vec3s sum = glms_vec3_zero();
    for (int i = 0; i < 3; i++)
        sum = sc_vec3_step(sum, vectors[blend->vertices[i]], blend->weights.raw[i]);
    return sum;
}

static ScColor blend_colors(const ScColor colors[3], vec3s weights)
{
    vec3s sum = glms_vec3_zero();
    for (int i = 0; i < 3; i++)
        sum = sc_vec3_step(sum, sc_color_unit(colors[i]), weights.raw[i]);
    return sc_color_from_unit(sum);
}

ScColor sc_tile_color_at(const ScTile *tile, const ScMesh *mesh, vec3s point, vec3s normal)
{
    const ScMeshData *data = &mesh->data;
    const mat4s inverse = glms_mat4_inv(tile->placed.matrix);
    const mat3s normal_matrix = sc_matrix_for_normals(&tile->placed.matrix);
    const vec3s own = sc_matrix_point(&inverse, point);
    ScBlend best = sc_blend_of_vertex(0);
    float minimum = INFINITY;
    for (guint triangle = 0; triangle < data->triangle_count; triangle++) {
        const ScBlend blend = sc_blend_on_triangle(data, triangle, own);
        const vec3s place =
            sc_matrix_point(&tile->placed.matrix, sc_blend_vectors(&blend, data->positions));
        const ScFacet facet = sc_mesh_own_facet(data, triangle);
        const vec3s facing = sc_matrix_normal(&normal_matrix, sc_facet_cross(&facet));
        const float cost =
            glms_vec3_distance(place, point) - FACING_WEIGHT * glms_vec3_dot(facing, normal);
        if (cost < minimum) {
            minimum = cost;
            best = blend;
        }
    }
    g_autofree ScRgba *finals = g_new(ScRgba, data->vertex_count);
    sc_tile_final_colors(tile, mesh, 0, finals);
    ScColor corners[3];
    for (int i = 0; i < 3; i++) {
        const ScRgba color = finals[best.vertices[i]];
        corners[i] = (ScColor){color.r, color.g, color.b};
    }
    return blend_colors(corners, best.weights);
}

static void blend_light(GBytes **layer, guint old_count, const ScBlend *blends, guint count)
{
    const size_t frames = sc_bytes_size(*layer) / sizeof(ScColor) / old_count;
    if (frames == 0)
        return;
    const ScColor *old = g_bytes_get_data(*layer, NULL);
    ScColor *light = g_new(ScColor, frames * count);
    for (size_t frame = 0; frame < frames; frame++, old += old_count) {
        for (guint i = 0; i < count; i++) {
            const uint32_t *from = blends[i].vertices;
            const ScColor corners[] = {old[from[0]], old[from[1]], old[from[2]]};
            light[frame * count + i] = blend_colors(corners, blends[i].weights);
        }
    }
    sc_bytes_take(layer, g_bytes_new_take(light, frames * count * sizeof(ScColor)));
}

static void blend_scenario_light(ScTile *tile, guint old_count, const ScBlend *blends, guint count)
{
    g_autoptr(GPtrArray) old = g_steal_pointer(&tile->scenario_light);
    tile->scenario_light = old != NULL ? sc_record_list_new() : NULL;
    for (guint i = 0; i < sc_record_list_length(old); i++) {
        ScScenarioLight *entry = (ScScenarioLight *)sc_record_copy(old->pdata[i]);
        blend_light(&entry->light, old_count, blends, count);
        blend_light(&entry->light_frames, old_count, blends, count);
        g_ptr_array_add(tile->scenario_light, entry);
    }
}

static void blend_paint(ScTile *tile, const ScBlend *blends, guint count)
{
    g_autofree float *gains = g_new(float, count);
    g_autofree ScRgba *colors = g_new(ScRgba, count);
    for (guint i = 0; i < count; i++) {
        ScVertexPaint vertex_paint = {0};
        float minimum = INFINITY;
        float maximum = 0;
        for (int corner = 0; corner < 3; corner++) {
            if (blends[i].weights.raw[corner] == 0)
                continue;
            const ScVertexPaint own = blends[i].unpainted
                                          ? SC_NO_PAINT
                                          : sc_vertex_paint_of(tile, blends[i].vertices[corner]);
            vertex_paint = sc_vertex_paint_step(vertex_paint, own, blends[i].weights.raw[corner]);
            minimum = fminf(minimum, own.gain);
            maximum = fmaxf(maximum, own.gain);
        }
        /* Equal gains stay exactly so. */
        gains[i] = glm_clamp(vertex_paint.gain, minimum, maximum);
        colors[i] = sc_vertex_paint_bytes(vertex_paint);
    }
    sc_tile_set_paint(tile, gains, colors, count);
}

void sc_tile_blend_layers(ScTile *tile, guint old_count, const ScBlend *blends, guint count)
{
    blend_light(&tile->light, old_count, blends, count);
    blend_light(&tile->light_frames, old_count, blends, count);
    blend_scenario_light(tile, old_count, blends, count);
    if (sc_tile_is_painted(tile))
        blend_paint(tile, blends, count);
}
