#include "editor/bake/final/world-builder.h"

#include "editor/bake/casters.h"

/* Faces are sorted by class, in this order. */
typedef enum {
    SOLID,
    HOLED,
    NOT_CASTING,
    CLASS_COUNT,
} FaceClass;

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
    ScWorldMesh *world;
    GHashTable *materials;    /* material id to index + 1 */
    size_t next[CLASS_COUNT]; /* where the next face of each class goes */
} Builder;

static uint32_t material_index(Builder *builder, ScId id)
{
    GArray *materials = builder->world->materials;
    const guint known =
        GPOINTER_TO_UINT(g_hash_table_lookup(builder->materials, GUINT_TO_POINTER(id)));
    if (known > 0)
        return known - 1;
    const ScMaterial *material = sc_level_material(builder->lighting->level, id);
    const ScBakeMaterial shading = {
        material, sc_level_texture(builder->lighting->level, material->texture),
        sc_color_unit(material->color), sc_color_unit(material->emissive)};
    g_array_append_val(materials, shading);
    g_ptr_array_add(builder->world->records, sc_record_ref(&material->record));
    if (shading.texture != NULL)
        g_ptr_array_add(builder->world->records, sc_record_ref(&shading.texture->record));
    g_hash_table_insert(builder->materials, GUINT_TO_POINTER(id), GUINT_TO_POINTER(materials->len));
    return materials->len - 1;
}

static vec3s normal_of(const ScSample *samples, const uint32_t corners[3])
{
    const vec3s first = samples[corners[0]].position;
    const vec3s across = glms_vec3_cross(glms_vec3_sub(samples[corners[1]].position, first),
                                         glms_vec3_sub(samples[corners[2]].position, first));
    const float length = glms_vec3_norm(across);
    return isnormal(length) ? glms_vec3_divs(across, length) : glms_vec3_zero();
}

static void add_run(Builder *builder, const ScReceiver *receiver, const ScMeshRun *run)
{
    ScWorldMesh *world = builder->world;
    ScWorldFace face = {.shading = material_index(builder, run->material)};
    const ScBakeMaterial *shading = sc_world_mesh_material(world, &face);
    const FaceClass class = class_of(receiver->tile, shading->material);
    if (!glms_vec3_eq(shading->glow, 0))
        world->glows = true;
    const int second = sc_matrix_is_mirrored(&receiver->tile->placed.matrix) ? 2 : 1;
    for (guint i = 0; i < run->triangle_count; i++) {
        const uint32_t *corners = run->indices + 3 * (size_t)i;
        face.corners[0] = receiver->first + corners[0];
        face.corners[1] = receiver->first + corners[second];
        face.corners[2] = receiver->first + corners[3 - second];
        face.normal = normal_of(builder->lighting->samples, face.corners);
        world->faces[builder->next[class]++] = face;
    }
}

static void add_receiver(Builder *builder, const ScReceiver *receiver)
{
    const ScMeshData *data = &receiver->mesh->data;
    for (guint i = 0; i < data->vertex_count; i++) {
        builder->world->uvs[receiver->first + i] = data->uvs != NULL ? data->uvs[i] : (vec2s){0};
        builder->world->alphas[receiver->first + i] =
            data->colors != NULL ? data->colors[i].a : UINT8_MAX;
    }
    for (ScMeshRun run = {0}; sc_mesh_next_run(receiver->mesh, &run);)
        add_run(builder, receiver, &run);
}

static ScWorldMesh *world_mesh_new(const ScLighting *lighting, const size_t counts[CLASS_COUNT])
{
    ScWorldMesh *world = g_new0(ScWorldMesh, 1);
    world->face_count = counts[SOLID] + counts[HOLED] + counts[NOT_CASTING];
    world->faces = g_new(ScWorldFace, world->face_count);
    world->uvs = g_new(vec2s, lighting->vertices);
    world->alphas = g_new(uint8_t, lighting->vertices);
    world->materials = g_array_new(FALSE, FALSE, sizeof(ScBakeMaterial));
    world->records = sc_record_list_new();
    world->albedo = lighting->mixer.settings->bounce_albedo;
    g_autoptr(GHashTable) materials = g_hash_table_new(NULL, NULL);
    Builder builder = {
        lighting, world, materials, {0, counts[SOLID], counts[SOLID] + counts[HOLED]}};
    for (guint i = 0; i < lighting->receiver_count; i++)
        add_receiver(&builder, &lighting->receivers[i]);
    return world;
}

bool sc_world_mesh_build(ScLighting *lighting, GError **error)
{
    size_t counts[CLASS_COUNT] = {0};
    count_faces(lighting, counts);
    lighting->world = world_mesh_new(lighting, counts);
    const ScRaySceneOptions plan = {
        .vertices = lighting->vertices,
        .solid = counts[SOLID],
        .holed = counts[HOLED],
        .is_hole = sc_world_mesh_is_hole,
        .data = lighting->world,
        .threads = lighting->threads,
    };
    lighting->scene = sc_ray_scene_new(&plan, error);
    if (lighting->scene == NULL)
        return false;
    vec3s *vertices = sc_ray_scene_vertices(lighting->scene);
    for (size_t i = 0; i < lighting->vertices; i++)
        vertices[i] = lighting->samples[i].position;
    for (guint i = 0; i < lighting->receiver_count; i++)
        lighting->receivers[i].first_in_scene = lighting->receivers[i].first;
    uint32_t *indices = sc_ray_scene_indices(lighting->scene);
    for (size_t i = 0; i < plan.solid + plan.holed; i++)
        memcpy(indices + 3 * i, lighting->world->faces[i].corners, 3 * sizeof(uint32_t));
    const ScTriangles triangles = {vertices, plan.vertices, indices, plan.solid + plan.holed};
    sc_casters_drop_shells(&triangles, &lighting->sky, lighting->inside_out);
    return sc_ray_scene_build(lighting->scene, error);
}
