#include "editor/exchange/atlas/surface-set.h"

#include "editor/exchange/export/draw-batches.h"

/* In repeats. A triangle that starts this little before a repeat counts as in it. */
#define REPEAT_SLACK 1e-4

typedef struct {
    ScSurfaceSet *set;
    const ScLevel *level;
    const ScGains *gains;
    GHashTable *materials; /* an id to its ScSurfaceMaterial */
} Gatherer;

static ScSurfaceMaterial *material_of(const Gatherer *gatherer, ScId id)
{
    ScSurfaceMaterial *found = g_hash_table_lookup(gatherer->materials, GUINT_TO_POINTER(id));
    if (found != NULL)
        return found;
    const ScMaterial *material = sc_level_material(gatherer->level, id);
    found = g_new(ScSurfaceMaterial, 1);
    *found = (ScSurfaceMaterial){id, material, sc_level_texture(gatherer->level, material->texture),
                                 sc_gains_find(gatherer->gains, id), .exported = id};
    g_hash_table_insert(gatherer->materials, GUINT_TO_POINTER(id), found);
    g_ptr_array_add(gatherer->set->materials, found);
    return found;
}

static void add_draw_batch(const Gatherer *gatherer, const ScExportBatch *batch,
                           const ScDrawBatch *draw_batch)
{
    ScSurfaceSet *set = gatherer->set;
    const float metres = sc_level_grid(gatherer->level)->metres_per_cell;
    const uint32_t base = set->vertices->len;
    double heights = 0;
    for (guint i = 0; i < draw_batch->positions->len; i++) {
        const ScSurfaceVertex vertex = {
            glms_vec3_divs(g_array_index(draw_batch->positions, vec3s, i), metres),
            g_array_index(draw_batch->normals, vec3s, i), g_array_index(draw_batch->uvs, vec2s, i),
            set->colors->len};
        g_array_append_val(set->vertices, vertex);
        for (guint frame = 0; frame < batch->frame_count; frame++)
            g_array_append_vals(set->colors, sc_draw_batch_colors(draw_batch, frame) + i, 1);
        heights += vertex.position.y;
    }
    ScSurfaceMaterial *material = material_of(gatherer, draw_batch->material);
    material->draw_calls++;
    for (guint i = 0; i < draw_batch->indices->len; i += 3) {
        const uint16_t *corners = &g_array_index(draw_batch->indices, uint16_t, i);
        const ScSurfaceTriangle triangle = {
            {base + corners[0], base + corners[1], base + corners[2]},
            material,
            batch,
            set->triangles->len,
            (float)(heights / draw_batch->positions->len)};
        g_array_append_val(set->triangles, triangle);
    }
}

ScSurfaceSet *sc_surface_set_new(const ScLevel *level, const GPtrArray *batches)
{
    ScSurfaceSet *set = g_new(ScSurfaceSet, 1);
    *set = (ScSurfaceSet){g_array_new(FALSE, FALSE, sizeof(ScSurfaceVertex)),
                          g_array_new(FALSE, FALSE, sizeof(ScRgba)),
                          g_array_new(FALSE, FALSE, sizeof(ScSurfaceTriangle)),
                          g_ptr_array_new_with_free_func(g_free)};
    g_autoptr(ScGains) gains = sc_gains_new(level);
    g_autoptr(GHashTable) materials = g_hash_table_new(NULL, NULL);
    const Gatherer gatherer = {set, level, gains, materials};
    for (guint i = 0; i < batches->len; i++) {
        const ScExportBatch *batch = batches->pdata[i];
        if (!sc_batch_is_packed(batch))
            continue;
        ScExportStats uncounted = {0};
        g_autoptr(GPtrArray) draw_batches = sc_draw_batches_of(level, batch, &uncounted);
        for (guint each = 0; each < draw_batches->len; each++)
            add_draw_batch(&gatherer, batch, draw_batches->pdata[each]);
    }
    return set;
}

void sc_surface_set_free(ScSurfaceSet *set)
{
    g_array_unref(set->vertices);
    g_array_unref(set->colors);
    g_array_unref(set->triangles);
    g_ptr_array_unref(set->materials);
    g_free(set);
}

int sc_surface_texture_size(const ScSurfaceMaterial *material, int axis)
{
    if (material->texture == NULL)
        return 0;
    return axis == 0 ? material->texture->width : material->texture->height;
}

vec2s sc_surface_texel(const ScSurfaceSet *set, const ScSurfaceTriangle *triangle, int corner)
{
    const ScMaterial *material = triangle->material->material;
    vec2s texel;
    for (int axis = 0; axis < 2; axis++) {
        double lowest = INFINITY;
        for (int i = 0; i < 3; i++)
            lowest = MIN(lowest, sc_surface_vertex(set, triangle->corners[i])->uv.raw[axis]);
        const ScWrap wrap = axis == 0 ? material->wrap_u : material->wrap_v;
        const double period = wrap == SC_WRAP_MIRROR ? 2 : 1;
        const double shift =
            wrap == SC_WRAP_CLAMP ? 0 : period * floor((lowest + REPEAT_SLACK) / period);
        const double own = sc_surface_vertex(set, triangle->corners[corner])->uv.raw[axis];
        texel.raw[axis] =
            (float)((own - shift) * sc_surface_texture_size(triangle->material, axis));
    }
    return texel;
}
