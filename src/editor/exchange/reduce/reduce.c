#include "editor/exchange/reduce/reduce.h"

#include "editor/exchange/reduce/collapse.h"
#include "editor/exchange/reduce/hidden-faces.h"
#include "model/geometry/mesh-builder.h"

#include <meshoptimizer.h>

/* Of the progress. */
#define COLLAPSING_SHARE 0.6

/* The mesh of one batch while it is made. */
typedef struct {
    const ScWeldedMesh *welded;
    const ScExportBatch *batch;
    ScMeshBuilder *builder;
    GArray *sources; /* for each vertex of the builder, that of the welded mesh (uint32_t) */
    GArray *uvs;     /* vec2s, for the same */
    uint32_t *made;  /* for each welded vertex, 1 more than its latest in the builder */
} Output;

static uint32_t add_vertex(const Output *output, uint32_t index, vec2s uv)
{
    const ScWeldedMesh *welded = output->welded;
    uint32_t *made = &output->made[index];
    if (*made != 0 && glms_vec2_eqv(g_array_index(output->uvs, vec2s, *made - 1), uv))
        return *made - 1;
    const ScWeldedVertex *source = &welded->vertices[index];
    const ScWeldedTile *tile = sc_welded_tile(welded, source->tile);
    ScVertex vertex = sc_mesh_vertex(tile->mesh, source->own);
    const uint8_t alpha = vertex.color.a;
    vertex.uv = uv;
    vertex.color = SC_NEUTRAL_RGBA;
    vertex.color.a = alpha;
    if (output->batch->merged) {
        const mat3s normal_matrix = sc_matrix_for_normals(&tile->tile->placed.matrix);
        vertex.position = welded->points[source->point];
        vertex.normal = sc_matrix_normal(&normal_matrix, vertex.normal);
    }
    g_array_append_val(output->sources, index);
    g_array_append_val(output->uvs, uv);
    *made = 1 + sc_mesh_builder_add_vertex(output->builder, vertex);
    return *made - 1;
}

/* Triangles of one material, in the order that suits a vertex cache. */
static void add_run(const Output *output, const ScWeldedTriangle *const *triangles, size_t count)
{
    const bool mirrored =
        !output->batch->merged && sc_matrix_is_mirrored(&sc_batch_first(output->batch)->matrix);
    const int second = mirrored ? 2 : 1;
    g_autofree uint32_t *indices = g_new(uint32_t, 3 * count);
    for (size_t i = 0; i < 3 * count; i++)
        indices[i] =
            add_vertex(output, triangles[i / 3]->vertices[i % 3], triangles[i / 3]->uvs[i % 3]);
    meshopt_optimizeVertexCache(indices, indices, 3 * count, output->sources->len);
    for (const uint32_t *corners = indices; corners < indices + 3 * count; corners += 3)
        sc_mesh_builder_add_triangle(output->builder, triangles[0]->material, corners[0],
                                     corners[second], corners[3 - second]);
}

/* The final colours of some frames, as light under which nothing else changes them. */
static GBytes *light_of(const Output *output, guint first, guint end)
{
    const size_t count = output->sources->len;
    ScColor *light = g_new(ScColor, count * (end - first));
    for (size_t i = 0; i < count * (end - first); i++) {
        const uint32_t source = g_array_index(output->sources, uint32_t, i % count);
        const ScRgba final =
            output->welded->fitted[output->welded->vertices[source].colors + first + i / count];
        light[i] = (ScColor){final.r, final.g, final.b};
    }
    return g_bytes_new_take(light, count * (end - first) * sizeof *light);
}

/* Takes over the mesh, and returns the tile, which has no light yet. */
static ScTile *replace_tile(ScLevel *level, const ScTile *old, ScMesh *mesh)
{
    ScTile *tile = (ScTile *)sc_record_copy(SC_RECORD(old));
    sc_tile_clear_layers(tile);
    sc_mesh_unref(tile->divided);
    tile->divided = mesh;
    sc_record_unref(sc_level_swap(level, sc_record_key(SC_RECORD(tile)), SC_RECORD(tile)));
    return tile;
}

static int compare_materials(gconstpointer a, gconstpointer b)
{
    const ScId first = (*(const ScWeldedTriangle *const *)a)->material;
    const ScId second = (*(const ScWeldedTriangle *const *)b)->material;
    return (first > second) - (first < second);
}

/* Leaves the batch with one member, or with none if there are no `triangles`. */
static bool replace_members(ScLevel *level, ScExportBatch *batch, Output output,
                            GPtrArray *triangles, GError **error)
{
    g_autoptr(ScMeshBuilder) builder = output.builder = sc_mesh_builder_new();
    g_autoptr(GArray) sources = output.sources = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) uvs = output.uvs = g_array_new(FALSE, FALSE, sizeof(vec2s));
    g_ptr_array_sort(triangles, compare_materials);
    const ScWeldedTriangle *const *all = (const ScWeldedTriangle *const *)triangles->pdata;
    for (guint first = 0, end = 0; first < triangles->len; first = end) {
        while (end < triangles->len && all[end]->material == all[first]->material)
            end++;
        add_run(&output, all + first, end - first);
    }
    const guint kept = triangles->len > 0;
    g_autoptr(ScMesh) nothing = sc_mesh_new_empty((ScBounds){0});
    for (guint i = kept; i < batch->members->len; i++)
        replace_tile(level, batch->members->pdata[i], (ScMesh *)sc_record_ref(&nothing->record));
    g_ptr_array_set_size(batch->members, (int)kept);
    if (kept == 0)
        return true;
    g_autoptr(ScMesh) mesh = sc_mesh_builder_build(builder);
    if (!sc_record_finish(&mesh->record, error))
        return false;
    ScTile *tile = replace_tile(level, batch->members->pdata[0], g_steal_pointer(&mesh));
    tile->light = light_of(&output, 0, 1);
    tile->light_frames = batch->frame_count > 1 ? light_of(&output, 1, batch->frame_count) : NULL;
    tile->placed.hidden = false;
    if (batch->merged)
        tile->placed.matrix = glms_mat4_identity();
    batch->members->pdata[0] = tile;
    return true;
}

static bool replace_all(ScLevel *level, GPtrArray *batches, const ScWeldedMesh *welded,
                        GError **error)
{
    g_autofree uint32_t *made = g_new0(uint32_t, welded->vertex_count + 1);
    g_autoptr(GPtrArray) triangles = g_ptr_array_new();
    const ScWeldedTriangle *next = welded->triangles;
    const ScWeldedTriangle *end = next + welded->triangle_count;
    guint kept = 0;
    for (guint i = 0; i < batches->len; i++) {
        ScExportBatch *batch = batches->pdata[i];
        g_ptr_array_set_size(triangles, 0);
        for (; next < end && sc_welded_tile(welded, next->tile)->batch == batch; next++) {
            if (!next->removed)
                g_ptr_array_add(triangles, (gpointer)next);
        }
        const Output output = {welded, batch, .made = made};
        if (sc_tile_or_brush(&sc_batch_first(batch)->record) != NULL &&
            !replace_members(level, batch, output, triangles, error))
            return false;
        /* The empty ones gather at the end. */
        if (batch->members->len > 0) {
            batches->pdata[i] = batches->pdata[kept];
            batches->pdata[kept++] = batch;
        }
    }
    g_ptr_array_set_size(batches, (int)kept);
    return true;
}

bool sc_reduce_batches(ScLevel *level, GPtrArray *batches, float light_error, float shape_error,
                       ScProgress *progress, GError **error)
{
    /* It keeps the old tiles alive while they are replaced. */
    g_autoptr(ScLevel) before = sc_level_copy(level);
    g_autoptr(ScWeldedMesh) welded = sc_welded_mesh_new(before, batches);
    const ScReduceLimits limits = {light_error, shape_error};
    g_autoptr(GArray) charts = sc_charts_find(welded, limits);
    g_autoptr(ScProgress) collapsing = sc_progress_new_part(progress, 0, COLLAPSING_SHARE);
    g_autoptr(ScProgress) searching = sc_progress_new_part(progress, COLLAPSING_SHARE, 1);
    if (!sc_collapse_edges(welded, charts, limits, collapsing, error))
        return false;
    sc_charts_project(welded, charts);
    return sc_remove_hidden_faces(welded, searching, error) &&
           replace_all(level, batches, welded, error);
}
