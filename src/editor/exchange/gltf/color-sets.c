#include "editor/exchange/gltf/color-sets.h"

#include "editor/exchange/export/texels.h"

/* Each set costs a list of all vertices. Where yet more materials meet in one vertex, those of the
 * last set share its colour. */
#define MAX_SETS 32

typedef struct {
    const ScMaterial **owners; /* of each vertex; NULL while no part of the set uses it */
    ScTexelSamples *samples;
} Set;

static bool fits(const Set *set, const ScMeshRun *run, const ScMaterial *material)
{
    for (size_t i = 0; i < 3 * (size_t)run->triangle_count; i++) {
        const ScMaterial *owner = set->owners[run->indices[i]];
        if (owner != NULL && owner != material)
            return false;
    }
    return true;
}

/* Returns the index of the first Set that the part fits, which may be a new one. */
static guint add_part(GArray *sets, const ScLevel *level, const ScGains *gains, const ScMesh *mesh,
                      const ScMeshRun *run)
{
    const ScMaterial *material = sc_level_material(level, run->material);
    guint index = 0;
    while (index < MIN(sets->len, MAX_SETS - 1) &&
           !fits(&g_array_index(sets, Set, index), run, material))
        index++;
    if (index == sets->len) {
        const guint count = mesh->data.vertex_count;
        const Set added = {g_new0(const ScMaterial *, count), g_new0(ScTexelSamples, count)};
        g_array_append_val(sets, added);
    }
    const Set *set = &g_array_index(sets, Set, index);
    const ScTexture *texture = sc_level_texture(level, material->texture);
    const float gain = sc_gains_find(gains, run->material).texture;
    for (size_t i = 0; i < 3 * (size_t)run->triangle_count; i++) {
        set->owners[run->indices[i]] = material;
        if (i % 3 == 0)
            sc_texel_samples_add(set->samples, &run->indices[i], mesh->data.uvs, material, texture,
                                 gain);
    }
    return index;
}

static ScAlbedo *albedos_of(const Set *set, const ScGains *gains, guint count)
{
    ScAlbedo *albedos = g_new(ScAlbedo, count);
    for (guint i = 0; i < count; i++) {
        albedos[i] = sc_albedo_white();
        if (set->owners[i] != NULL)
            albedos[i] =
                sc_albedo(sc_gains_find(gains, set->owners[i]->record.id), &set->samples[i]);
    }
    return albedos;
}

ScColorSets *sc_color_sets_new(const ScLevel *level, const ScGains *gains, const ScMesh *mesh)
{
    ScColorSets *result = g_new(ScColorSets, 1);
    *result = (ScColorSets){g_ptr_array_new_with_free_func(g_free),
                            g_array_new(FALSE, FALSE, sizeof(guint))};
    g_autoptr(GArray) sets = g_array_new(FALSE, FALSE, sizeof(Set));
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        const guint index = add_part(sets, level, gains, mesh, &run);
        g_array_append_val(result->set_of_part, index);
    }
    for (guint i = 0; i < sets->len; i++) {
        const Set *set = &g_array_index(sets, Set, i);
        g_ptr_array_add(result->albedos, albedos_of(set, gains, mesh->data.vertex_count));
        g_free((gpointer)set->owners);
        g_free(set->samples);
    }
    return result;
}

void sc_color_sets_free(ScColorSets *sets)
{
    g_ptr_array_unref(sets->albedos);
    g_array_unref(sets->set_of_part);
    g_free(sets);
}
