#include "model/terrain/unblend.h"

#include "model/geometry/facet.h"
#include "model/geometry/mesh-builder.h"
#include "model/geometry/weld.h"
#include "model/level/level-query.h"

/* The triangle that shows most among those in one place. */
typedef struct {
    const uint32_t *corners; /* NULL until the ground's is met, which comes first */
    ScId material;
    int alpha; /* summed over its corners */
} Choice;

static void choose(const ScMesh *mesh, Choice *choices)
{
    const ScMeshData *data = &mesh->data;
    g_autofree ScFacet *facets = g_new(ScFacet, data->triangle_count);
    for (guint i = 0; i < data->triangle_count; i++)
        facets[i] = sc_mesh_own_facet(data, i);
    g_autofree guint *places = sc_weld_identical(facets, data->triangle_count, sizeof *facets);
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        for (size_t i = 0; i < run.triangle_count; i++) {
            const uint32_t *corners = &run.indices[3 * i];
            Choice *choice = &choices[places[run.first_triangle + i]];
            const int alpha = data->colors[corners[0]].a + data->colors[corners[1]].a +
                              data->colors[corners[2]].a;
            if (!(run.material & SC_BLENDED_MATERIAL))
                *choice = (Choice){corners, run.material, 3 * UINT8_MAX / 2};
            else if (choice->corners != NULL && alpha > choice->alpha)
                *choice = (Choice){corners, run.material & ~SC_BLENDED_MATERIAL, alpha};
        }
    }
}

/* It keeps every vertex, so that the chunk's colours fit it. */
static ScMesh *unblended(const ScMesh *mesh)
{
    g_autofree Choice *choices = g_new0(Choice, mesh->data.triangle_count);
    choose(mesh, choices);
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (guint i = 0; i < mesh->data.vertex_count; i++) {
        ScVertex vertex = sc_mesh_vertex(mesh, i);
        vertex.color = SC_NEUTRAL_RGBA;
        sc_mesh_builder_add_vertex(builder, vertex);
    }
    for (guint i = 0; i < mesh->data.triangle_count; i++) {
        const uint32_t *corners = choices[i].corners;
        if (corners != NULL)
            sc_mesh_builder_add_triangle(builder, choices[i].material, corners[0], corners[1],
                                         corners[2]);
    }
    ScMesh *opaque = sc_mesh_builder_build(builder);
    sc_record_finish(&opaque->record, NULL);
    return opaque;
}

void sc_level_unblend_terrains(ScLevel *level)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_TERRAIN_CHUNK));
         sc_walk_next(&walk);) {
        const ScMesh *mesh = sc_level_mesh_of(level, walk.record);
        /* Only a blended layer has colours of its own. */
        if (mesh->data.colors == NULL)
            continue;
        ScTerrainChunk *chunk = (ScTerrainChunk *)sc_record_copy(walk.record);
        sc_mesh_unref(chunk->mesh);
        chunk->mesh = unblended(mesh);
        g_clear_pointer(&chunk->tile.divided, sc_mesh_unref);
        sc_record_unref(sc_level_swap(level, sc_record_key(walk.record), SC_RECORD(chunk)));
    }
}
