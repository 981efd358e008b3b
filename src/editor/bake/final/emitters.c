#include "editor/bake/final/emitters.h"

/* The mean of |cos| over a sphere, over the root of the mean of its square. For a plane it is 1. */
#define ROUND_SHAPE_FACTOR 0.866F

static void add_emitter(GArray *emitters, const ScLighting *lighting, const ScWorldFace *face)
{
    const ScBakeMaterial *shading = sc_world_mesh_material(lighting->world, face);
    const ScMaterial *material = shading->material;
    const float opacity = material->alpha_mode == SC_ALPHA_BLEND ? material->opacity : 1;
    ScEmitter emitter = {.normal = face->normal,
                         .glow = glms_vec3_scale(shading->glow, material->glow_strength * opacity),
                         .two_sided = material->double_sided};
    if (glms_vec3_eq(emitter.glow, 0) || glms_vec3_eq(face->normal, 0))
        return;
    for (int i = 0; i < 3; i++)
        emitter.facet.corners[i] = lighting->samples[face->corners[i]].position;
    if (!sc_sky_box_has(&lighting->sky, emitter.facet.corners[0]))
        g_array_append_val(emitters, emitter);
}

static vec3s centre_of(const ScEmitter *emitter)
{
    const vec3s *corners = emitter->facet.corners;
    return glms_vec3_divs(glms_vec3_add(glms_vec3_add(corners[0], corners[1]), corners[2]), 3);
}

static float area_of(const ScEmitter *emitter)
{
    const vec3s *corners = emitter->facet.corners;
    return glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                          glms_vec3_sub(corners[2], corners[0]))) /
           2;
}

/* A two-sided emitter counts as two that lie back to back. */
static float power_of(const ScEmitter *emitter)
{
    const float sides = emitter->two_sided ? 2 : 1;
    return MAX(sides * area_of(emitter) * glms_vec3_hadd(emitter->glow) / 3, FLT_MIN);
}

static ScEmitterNode node_of(const ScEmitter *emitters, guint first, guint end)
{
    ScEmitterNode node = {sc_bounds_empty(), .emitter = first};
    for (guint i = first; i < end; i++)
        node.power += power_of(&emitters[i]);
    for (const ScEmitter *each = emitters + first; each < emitters + end; each++) {
        const float share = power_of(each) / node.power;
        node.bounds = sc_bounds_union(node.bounds, sc_facet_bounds(&each->facet));
        node.centre = sc_vec3_step(node.centre, centre_of(each), share);
        node.color = sc_vec3_step(node.color, each->glow, 3 * share / glms_vec3_hadd(each->glow));
        node.facing = sc_vec3_step(node.facing, each->normal, each->two_sided ? 0 : share);
        for (int axis = 0; axis < 3; axis++)
            node.spread.col[axis] =
                sc_vec3_step(node.spread.col[axis], each->normal, share * each->normal.raw[axis]);
    }
    node.radius = glms_vec3_norm(glms_vec3_maxv(glms_vec3_sub(node.bounds.max, node.centre),
                                                glms_vec3_sub(node.centre, node.bounds.min)));
    return node;
}

static int compare_on_axis(gconstpointer a, gconstpointer b, gpointer axis)
{
    const float first = centre_of(a).raw[GPOINTER_TO_INT(axis)];
    const float second = centre_of(b).raw[GPOINTER_TO_INT(axis)];
    return (first > second) - (first < second);
}

static void build(ScEmitters *tree, guint index, guint first, guint end)
{
    ScEmitter *emitters = (ScEmitter *)tree->emitters->data;
    ScEmitterNode node = node_of(emitters, first, end);
    if (end - first > 1) {
        const vec3s size = sc_bounds_size(node.bounds);
        int axis = size.x >= size.y ? 0 : 1;
        axis = size.z > size.raw[axis] ? 2 : axis;
        g_autoptr(GArray) sorted = g_array_new(FALSE, FALSE, sizeof(ScEmitter));
        g_array_sort_with_data(g_array_append_vals(sorted, emitters + first, end - first),
                               compare_on_axis, GINT_TO_POINTER(axis));
        memcpy(emitters + first, sorted->data, sorted->len * sizeof(ScEmitter));
        node.children = tree->nodes->len;
        g_array_set_size(tree->nodes, node.children + 2);
        build(tree, node.children, first, (first + end) / 2);
        build(tree, node.children + 1, (first + end) / 2, end);
    }
    g_array_index(tree->nodes, ScEmitterNode, index) = node;
}

ScEmitters *sc_emitters_new(const ScLighting *lighting)
{
    ScEmitters *tree = g_new(ScEmitters, 1);
    *tree = (ScEmitters){g_array_new(FALSE, FALSE, sizeof(ScEmitter)),
                         g_array_new(FALSE, FALSE, sizeof(ScEmitterNode))};
    const ScWorldMesh *world = lighting->world;
    for (size_t i = 0; world->glows && i < world->face_count; i++)
        add_emitter(tree->emitters, lighting, &world->faces[i]);
    if (tree->emitters->len > 0) {
        g_array_set_size(tree->nodes, 1);
        build(tree, 0, 0, tree->emitters->len);
    }
    return tree;
}

void sc_emitters_free(ScEmitters *emitters)
{
    g_array_unref(emitters->emitters);
    g_array_unref(emitters->nodes);
    g_free(emitters);
}

/* Lambert's formula for a polygon, over the part of the triangle that is above the horizon. */
float sc_emitter_form_factor(const ScEmitter *emitter, vec3s point, vec3s normal)
{
    const vec3s *corners = emitter->facet.corners;
    if (!emitter->two_sided &&
        glms_vec3_dot(glms_vec3_sub(point, corners[0]), emitter->normal) <= 0)
        return 0;
    vec3s above[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const vec3s from = glms_vec3_sub(corners[i], point);
        const vec3s to = glms_vec3_sub(corners[(i + 1) % 3], point);
        const float heights[] = {glms_vec3_dot(from, normal), glms_vec3_dot(to, normal)};
        if (heights[0] > 0)
            above[count++] = glms_vec3_normalize(from);
        if ((heights[0] > 0) != (heights[1] > 0))
            above[count++] = glms_vec3_normalize(
                glms_vec3_lerp(from, to, heights[0] / (heights[0] - heights[1])));
    }
    float sum = 0;
    for (int i = 0; i < count; i++) {
        const vec3s next = above[(i + 1) % count];
        const vec3s across = glms_vec3_cross(above[i], next);
        const float sine = glms_vec3_norm(across);
        if (sine > 0)
            sum +=
                atan2f(sine, glms_vec3_dot(above[i], next)) * glms_vec3_dot(across, normal) / sine;
    }
    return fabsf(sum) / (2 * GLM_PIf);
}

/* An emitter sends max(0, cos) = (cos + |cos|) / 2 of its power towards the point. The mean of cos
 * is exact, and that of |cos| follows from the mean of its square and from how flat the node is. */
float sc_emitter_node_light(const ScEmitterNode *node, vec3s point, vec3s normal)
{
    const vec3s offset = glms_vec3_sub(point, node->centre);
    const vec3s way = glms_vec3_normalize(offset);
    float squares = 0;
    for (int axis = 0; axis < 3; axis++)
        squares += glms_vec3_norm2(node->spread.col[axis]);
    const float flatness = glm_clamp_zo((3 * squares - 1) / 2);
    const float size = glm_lerp(ROUND_SHAPE_FACTOR, 1, flatness) *
                       sqrtf(MAX(glms_vec3_dot(way, glms_mat3_mulv(node->spread, way)), 0));
    const float sent = MAX((glms_vec3_dot(way, node->facing) + size) / 2, 0);
    return node->power * sent * MAX(-glms_vec3_dot(way, normal), 0) /
           (GLM_PIf * glms_vec3_norm2(offset));
}
