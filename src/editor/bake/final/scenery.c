#include "editor/bake/final/scenery.h"

#include "editor/bake/casters.h"

/* The order of the faces. */
typedef enum {
    SOLID,
    HOLED,
    NOT_CASTING,
    CLASS_COUNT,
} FaceClass;

void sc_scenery_free(ScScenery *scenery)
{
    g_free(scenery->faces);
    g_free(scenery->uvs);
    g_free(scenery->alphas);
    g_array_unref(scenery->finishes);
    g_free(scenery);
}

const ScFinish *sc_scenery_finish(const ScScenery *scenery, const ScFace *face)
{
    return &g_array_index(scenery->finishes, ScFinish, face->finish);
}

static ScRgba texel_at(const ScScenery *scenery, const ScRayHit *hit)
{
    const ScFace *face = &scenery->faces[hit->triangle];
    const ScFinish *finish = sc_scenery_finish(scenery, face);
    vec2s uv = glms_vec2_scale(scenery->uvs[face->corners[0]], 1 - hit->u - hit->v);
    uv = glms_vec2_muladds(scenery->uvs[face->corners[1]], hit->u, uv);
    uv = glms_vec2_muladds(scenery->uvs[face->corners[2]], hit->v, uv);
    return sc_material_texel(finish->material, finish->texture, uv);
}

vec3s sc_scenery_albedo(const ScScenery *scenery, const ScRayHit *hit)
{
    const ScFinish *finish = sc_scenery_finish(scenery, &scenery->faces[hit->triangle]);
    if (finish->texture == NULL)
        return finish->color;
    const ScRgba texel = texel_at(scenery, hit);
    return glms_vec3_mul(glms_vec3_divs(sc_vec3(texel.r, texel.g, texel.b), UINT8_MAX),
                         finish->color);
}

static bool is_hole(const ScRayHit *hit, gconstpointer data)
{
    const ScScenery *scenery = data;
    const ScFace *face = &scenery->faces[hit->triangle];
    const ScMaterial *material = sc_scenery_finish(scenery, face)->material;
    const float own = scenery->alphas[face->corners[0]] * (1 - hit->u - hit->v) +
                      scenery->alphas[face->corners[1]] * hit->u +
                      scenery->alphas[face->corners[2]] * hit->v;
    return own * texel_at(scenery, hit).a * material->opacity <
           material->alpha_cutoff * UINT8_MAX * UINT8_MAX;
}

static FaceClass class_of(const ScTile *tile, const ScMaterial *material)
{
    if (!tile->casts_shadow || material->alpha_mode == SC_ALPHA_BLEND)
        return NOT_CASTING;
    return material->alpha_mode == SC_ALPHA_CUTOUT ? HOLED : SOLID;
}

static void count_faces(const ScLighting *lighting, size_t counts[CLASS_COUNT])
{
    for (guint i = 0; i < lighting->receiver_count; i++) {
        const ScReceiver *receiver = &lighting->receivers[i];
        for (ScMeshRun run = {0}; sc_mesh_next_run(receiver->mesh, &run);)
            counts[class_of(receiver->tile, sc_level_material(lighting->level, run.material))] +=
                run.triangle_count;
    }
}

typedef struct {
    const ScLighting *lighting;
    ScScenery *scenery;
    GHashTable *finishes;     /* material id to index + 1 */
    size_t next[CLASS_COUNT]; /* where the next face of each class goes */
} Filling;

static uint32_t finish_index(Filling *filling, ScId id)
{
    GArray *finishes = filling->scenery->finishes;
    const guint known =
        GPOINTER_TO_UINT(g_hash_table_lookup(filling->finishes, GUINT_TO_POINTER(id)));
    if (known > 0)
        return known - 1;
    const ScMaterial *material = sc_level_material(filling->lighting->level, id);
    const ScFinish finish = {material,
                             sc_level_texture(filling->lighting->level, material->texture),
                             sc_color_unit(material->color), sc_color_unit(material->emissive)};
    g_array_append_val(finishes, finish);
    g_hash_table_insert(filling->finishes, GUINT_TO_POINTER(id), GUINT_TO_POINTER(finishes->len));
    return finishes->len - 1;
}

static vec3s normal_of(const ScSample *samples, const uint32_t corners[3])
{
    const vec3s first = samples[corners[0]].position;
    const vec3s across = glms_vec3_cross(glms_vec3_sub(samples[corners[1]].position, first),
                                         glms_vec3_sub(samples[corners[2]].position, first));
    const float length = glms_vec3_norm(across);
    return isnormal(length) ? glms_vec3_divs(across, length) : glms_vec3_zero();
}

static void add_run(Filling *filling, const ScReceiver *receiver, const ScMeshRun *run)
{
    ScScenery *scenery = filling->scenery;
    ScFace face = {.finish = finish_index(filling, run->material)};
    const ScFinish *finish = sc_scenery_finish(scenery, &face);
    const FaceClass class = class_of(receiver->tile, finish->material);
    if (class != NOT_CASTING && !glms_vec3_eq(finish->glow, 0))
        scenery->glows = true;
    const int second = sc_matrix_is_mirrored(&receiver->tile->placed.matrix) ? 2 : 1;
    for (guint i = 0; i < run->triangle_count; i++) {
        const uint32_t *corners = run->indices + 3 * (size_t)i;
        face.corners[0] = receiver->first + corners[0];
        face.corners[1] = receiver->first + corners[second];
        face.corners[2] = receiver->first + corners[3 - second];
        face.normal = normal_of(filling->lighting->samples, face.corners);
        scenery->faces[filling->next[class]++] = face;
    }
}

static void add_receiver(Filling *filling, const ScReceiver *receiver)
{
    const ScMeshData *data = &receiver->mesh->data;
    for (guint i = 0; i < data->vertex_count; i++) {
        filling->scenery->uvs[receiver->first + i] = data->uvs != NULL ? data->uvs[i] : (vec2s){0};
        filling->scenery->alphas[receiver->first + i] =
            data->colors != NULL ? data->colors[i].a : UINT8_MAX;
    }
    for (ScMeshRun run = {0}; sc_mesh_next_run(receiver->mesh, &run);)
        add_run(filling, receiver, &run);
}

static ScScenery *scenery_new(const ScLighting *lighting, const size_t counts[CLASS_COUNT])
{
    ScScenery *scenery = g_new0(ScScenery, 1);
    scenery->face_count = counts[SOLID] + counts[HOLED] + counts[NOT_CASTING];
    scenery->faces = g_new(ScFace, scenery->face_count);
    scenery->uvs = g_new(vec2s, lighting->vertices);
    scenery->alphas = g_new(uint8_t, lighting->vertices);
    scenery->finishes = g_array_new(FALSE, FALSE, sizeof(ScFinish));
    g_autoptr(GHashTable) finishes = g_hash_table_new(NULL, NULL);
    Filling filling = {
        lighting, scenery, finishes, {0, counts[SOLID], counts[SOLID] + counts[HOLED]}};
    for (guint i = 0; i < lighting->receiver_count; i++)
        add_receiver(&filling, &lighting->receivers[i]);
    return scenery;
}

bool sc_scenery_build(ScLighting *lighting, GError **error)
{
    size_t counts[CLASS_COUNT] = {0};
    count_faces(lighting, counts);
    lighting->scenery = scenery_new(lighting, counts);
    const ScRayScenePlan plan = {
        .vertices = lighting->vertices,
        .solid = counts[SOLID],
        .holed = counts[HOLED],
        .is_hole = is_hole,
        .data = lighting->scenery,
        .threads = lighting->threads,
    };
    lighting->scene = sc_ray_scene_new(&plan, error);
    if (lighting->scene == NULL)
        return false;
    vec3s *vertices = sc_ray_scene_vertices(lighting->scene);
    for (size_t i = 0; i < lighting->vertices; i++)
        vertices[i] = lighting->samples[i].position;
    uint32_t *indices = sc_ray_scene_indices(lighting->scene);
    for (size_t i = 0; i < plan.solid + plan.holed; i++)
        memcpy(indices + 3 * i, lighting->scenery->faces[i].corners, 3 * sizeof(uint32_t));
    const ScTriangles triangles = {vertices, plan.vertices, indices, plan.solid + plan.holed};
    sc_casters_drop_shells(&triangles, &lighting->sky, lighting->inside_out);
    return sc_ray_scene_build(lighting->scene, error);
}
