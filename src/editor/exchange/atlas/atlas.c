/* Each material's gain goes into its patch and out of its light here, since an atlas has only one
 * material. The result is tiles like any others, so the writers need not know. */
#include "editor/exchange/atlas/atlas.h"

#include "editor/exchange/atlas/pages.h"
#include "editor/exchange/atlas/sharing.h"
#include "model/game/culling.h"
#include "model/geometry/mesh-builder.h"
#include "model/geometry/weld.h"

/* Of the progress. */
#define LAYOUT_END 0.4
#define PAGES_END 0.9

/* What becomes one merged node. */
typedef struct {
    ScExportBatch *batch; /* without members yet */
    const ScTile *like;
    GPtrArray *triangles; /* const ScSurfaceTriangle */
} Target;

/* It has no padding, so it is compared as bytes. */
typedef struct {
    uint32_t vertex;
    vec2s uv;
} Corner;

static void free_target(gpointer data)
{
    Target *target = data;
    g_ptr_array_unref(target->triangles);
    g_free(target);
}

/* Adds their batches to `batches`. */
static GPtrArray *sort_into_targets(const ScSurfaceSet *set, const bool *shared, GPtrArray *batches)
{
    GPtrArray *targets = g_ptr_array_new_with_free_func(free_target);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    Target *target = NULL;
    for (guint i = 0; i < set->triangles->len; i++) {
        const ScSurfaceTriangle *triangle = sc_surface_triangle(set, i);
        const ScExportBatch *source = triangle->batch;
        const int region = shared != NULL && shared[i] ? SC_NO_REGION : source->region;
        if (target == NULL || source != triangle[-1].batch || region != target->batch->region) {
            g_autofree char *name = sc_merged_name(source, region);
            if (!g_hash_table_contains(by_name, name)) {
                target = g_new(Target, 1);
                *target = (Target){sc_batches_add_like(batches, source, region),
                                   sc_layers_of(sc_batch_first(source)), g_ptr_array_new()};
                g_ptr_array_add(targets, target);
                g_hash_table_insert(by_name, target->batch->name, target);
            }
            target = g_hash_table_lookup(by_name, name);
        }
        g_ptr_array_add(target->triangles, (gpointer)triangle);
    }
    return targets;
}

/* No loader sorts within a draw call. A terrain's layers come first, in their own order, and other
 * blended surfaces from the lowest up, which is right for a camera above them. */
static float depth_order(const ScSurfaceTriangle *triangle)
{
    const ScSurfaceMaterial *material = triangle->material;
    return material->material->alpha_mode == SC_ALPHA_BLEND && !(material->id & SC_BLENDED_MATERIAL)
               ? triangle->height
               : -INFINITY;
}

static int compare_triangles(gconstpointer a, gconstpointer b)
{
    const ScSurfaceTriangle *first = *(const ScSurfaceTriangle *const *)a;
    const ScSurfaceTriangle *second = *(const ScSurfaceTriangle *const *)b;
    if (depth_order(first) != depth_order(second))
        return depth_order(first) < depth_order(second) ? -1 : 1;
    return (first->order > second->order) - (first->order < second->order);
}

static vec2s uv_of(const ScSurfaceSet *set, const ScSurfaceTriangle *triangle, int corner)
{
    const ScSurfaceMaterial *material = triangle->material;
    if (!material->packed)
        return sc_surface_vertex(set, triangle->corners[corner])->uv;
    vec2s texel = sc_surface_texel(set, triangle, corner);
    for (int axis = 0; axis < 2; axis++)
        texel.raw[axis] += (float)(material->patch.place[axis] - material->patch.start[axis]);
    return glms_vec2_div(texel, material->page_size);
}

/* `light` gets the final colours (ScColor) of each vertex, frame after frame. */
static ScMesh *build_mesh(const ScSurfaceSet *set, const Target *target, GArray *light)
{
    const ScSurfaceTriangle *const *triangles = (gconstpointer)target->triangles->pdata;
    const size_t count = 3 * (size_t)target->triangles->len;
    g_autofree Corner *corners = g_new(Corner, count);
    for (size_t i = 0; i < count; i++)
        corners[i] =
            (Corner){triangles[i / 3]->corners[i % 3], uv_of(set, triangles[i / 3], (int)(i % 3))};
    g_autofree guint *numbers = sc_weld_identical(corners, count, sizeof *corners);
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (guint frame = 0; frame < target->batch->frame_count; frame++) {
        for (size_t i = 0, next = 0; i < count; i++) {
            if (numbers[i] != next)
                continue;
            next++;
            const ScSurfaceMaterial *material = triangles[i / 3]->material;
            const ScSurfaceVertex *vertex = sc_surface_vertex(set, corners[i].vertex);
            const ScRgba final =
                sc_vertex_light(g_array_index(set->colors, ScRgba, vertex->colors + frame),
                                material->packed ? material->gain.light : 1);
            g_array_append_val(light, ((ScColor){final.r, final.g, final.b}));
            const ScRgba own = {SC_NEUTRAL_BYTE, SC_NEUTRAL_BYTE, SC_NEUTRAL_BYTE, final.a};
            if (frame == 0)
                sc_mesh_builder_add_vertex(
                    builder, (ScVertex){vertex->position, vertex->normal, corners[i].uv, own});
        }
    }
    for (size_t i = 0; i < count; i += 3)
        sc_mesh_builder_add_triangle(builder, triangles[i / 3]->material->exported, numbers[i],
                                     numbers[i + 1], numbers[i + 2]);
    return sc_mesh_builder_build(builder);
}

static bool add_tile(ScLevel *level, const ScSurfaceSet *set, const Target *target, GError **error)
{
    g_ptr_array_sort(target->triangles, compare_triangles);
    g_autoptr(GArray) light = g_array_new(FALSE, FALSE, sizeof(ScColor));
    g_autoptr(ScMesh) mesh = build_mesh(set, target, light);
    if (!sc_record_finish(&mesh->record, error))
        return false;
    sc_batch_add_tile(target->batch, level, target->like, mesh, glms_mat4_identity(), light);
    return true;
}

/* Of the first `count` batches, those that were packed, and their tiles. */
static void remove_sources(ScLevel *level, GPtrArray *batches, guint count)
{
    for (guint i = count; i-- > 0;) {
        const ScExportBatch *batch = batches->pdata[i];
        if (!sc_batch_is_packed(batch))
            continue;
        for (guint each = batch->members->len; each-- > 0;)
            sc_record_unref(sc_level_swap(level, sc_record_key(batch->members->pdata[each]), NULL));
        g_ptr_array_remove_index(batches, i);
    }
}

bool sc_pack_atlases(ScLevel *level, GPtrArray *batches, bool may_unhide, ScProgress *progress,
                     GError **error)
{
    g_autoptr(ScSurfaceSet) set = sc_surface_set_new(level, batches);
    g_autoptr(GArray) pages = sc_lay_out_atlases(set);
    g_autoptr(ScProgress) drawing = sc_progress_new_part(progress, LAYOUT_END, PAGES_END);
    if (!sc_add_atlas_pages(level, set, pages, drawing, error))
        return false;
    g_autofree bool *shared = may_unhide ? sc_choose_shared_triangles(level, set) : NULL;
    const guint sources = batches->len;
    g_autoptr(GPtrArray) targets = sort_into_targets(set, shared, batches);
    for (guint i = 0; i < targets->len; i++) {
        if (sc_progress_cancelled(progress, error) ||
            !add_tile(level, set, targets->pdata[i], error))
            return false;
    }
    remove_sources(level, batches, sources);
    return true;
}
