#include "model/geometry/mesh-chunks.h"

#define MIN_CHUNKS 8

GArray *sc_mesh_chunks_new(const ScMesh *mesh)
{
    const ScMeshData *data = &mesh->data;
    if (data->triangle_count < MIN_CHUNKS * SC_CHUNK_TRIANGLES)
        return NULL;
    GArray *chunks = g_array_new(FALSE, FALSE, sizeof(ScBounds));
    for (guint first = 0; first < data->triangle_count; first += SC_CHUNK_TRIANGLES) {
        const guint end = MIN(first + SC_CHUNK_TRIANGLES, data->triangle_count);
        ScBounds bounds = sc_bounds_empty();
        for (guint i = 3 * first; i < 3 * end; i++)
            bounds = sc_bounds_add(bounds, data->positions[data->indices[i]]);
        g_array_append_val(chunks, bounds);
    }
    return chunks;
}
