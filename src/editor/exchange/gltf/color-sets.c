#include "editor/exchange/gltf/color-sets.h"

/* Each set costs a list of all vertices. Where yet more materials meet in one vertex, those of the
 * last set share its colour. */
#define MAX_SETS 32

static bool fits(const ScMaterial *const *owners, const ScMeshRun *run, const ScMaterial *material)
{
    for (size_t i = 0; i < 3 * (size_t)run->triangle_count; i++) {
        const ScMaterial *owner = owners[run->indices[i]];
        if (owner != NULL && owner != material)
            return false;
    }
    return true;
}

/* Returns the index of the first set that the part fits, which may be a new one. */
static guint add_part(GPtrArray *sets, const ScLevel *level, const ScMesh *mesh,
                      const ScMeshRun *run)
{
    const ScMaterial *material = sc_level_material(level, run->material);
    guint index = 0;
    while (index < MIN(sets->len, MAX_SETS - 1) && !fits(sets->pdata[index], run, material))
        index++;
    if (index == sets->len)
        g_ptr_array_add(sets, g_new0(const ScMaterial *, mesh->data.vertex_count));
    const ScMaterial **owners = sets->pdata[index];
    for (size_t i = 0; i < 3 * (size_t)run->triangle_count; i++)
        owners[run->indices[i]] = material;
    return index;
}

ScColorSets *sc_color_sets_new(const ScLevel *level, const ScMesh *mesh)
{
    ScColorSets *sets = g_new(ScColorSets, 1);
    *sets = (ScColorSets){g_ptr_array_new_with_free_func(g_free),
                          g_array_new(FALSE, FALSE, sizeof(guint))};
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        const guint index = add_part(sets->owners, level, mesh, &run);
        g_array_append_val(sets->set_of_part, index);
    }
    return sets;
}

void sc_color_sets_free(ScColorSets *sets)
{
    g_ptr_array_unref(sets->owners);
    g_array_unref(sets->set_of_part);
    g_free(sets);
}
