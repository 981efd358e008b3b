#include "editor/bake/final/world-mesh.h"

void sc_world_mesh_free(ScWorldMesh *world)
{
    g_free(world->faces);
    g_free(world->uvs);
    g_free(world->alphas);
    g_array_unref(world->materials);
    g_ptr_array_unref(world->records);
    g_free(world);
}

const ScBakeMaterial *sc_world_mesh_material(const ScWorldMesh *world, const ScWorldFace *face)
{
    return &g_array_index(world->materials, ScBakeMaterial, face->shading);
}

static ScRgba texel_at(const ScWorldMesh *world, const ScRayHit *hit)
{
    const ScWorldFace *face = &world->faces[hit->triangle];
    const ScBakeMaterial *shading = sc_world_mesh_material(world, face);
    vec2s uv = glms_vec2_scale(world->uvs[face->corners[0]], 1 - hit->u - hit->v);
    uv = glms_vec2_muladds(world->uvs[face->corners[1]], hit->u, uv);
    uv = glms_vec2_muladds(world->uvs[face->corners[2]], hit->v, uv);
    return sc_material_texel(shading->material, shading->texture, uv);
}

vec3s sc_world_mesh_albedo(const ScWorldMesh *world, const ScRayHit *hit)
{
    if (world->albedo > 0)
        return glms_vec3_broadcast(world->albedo);
    const ScBakeMaterial *shading = sc_world_mesh_material(world, &world->faces[hit->triangle]);
    if (shading->texture == NULL)
        return shading->color;
    const ScRgba texel = texel_at(world, hit);
    return glms_vec3_mul(glms_vec3_divs(sc_vec3(texel.r, texel.g, texel.b), UINT8_MAX),
                         shading->color);
}

bool sc_world_mesh_is_hole(const ScRayHit *hit, gconstpointer data)
{
    const ScWorldMesh *world = data;
    const ScWorldFace *face = &world->faces[hit->triangle];
    const ScMaterial *material = sc_world_mesh_material(world, face)->material;
    const float own = world->alphas[face->corners[0]] * (1 - hit->u - hit->v) +
                      world->alphas[face->corners[1]] * hit->u +
                      world->alphas[face->corners[2]] * hit->v;
    return own * texel_at(world, hit).a * material->opacity <
           material->alpha_cutoff * UINT8_MAX * UINT8_MAX;
}
