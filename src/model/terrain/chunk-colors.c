#include "model/terrain/chunk-colors.h"

#include "model/colors/resample.h"
#include "model/colors/vertex-paint.h"
#include "model/geometry/mesh-builder.h"
#include "model/geometry/weld.h"

#define NONE G_MAXUINT

static const ScMesh *mesh_of(const ScTerrainChunk *chunk)
{
    return chunk->tile.divided != NULL ? chunk->tile.divided : chunk->mesh;
}

/* Whether the vertices differ only in height, as after most sculpting. */
static bool have_same_plan(const ScMeshData *a, const ScMeshData *b)
{
    for (guint i = 0; a->vertex_count == b->vertex_count && i < a->vertex_count; i++) {
        if (a->positions[i].x != b->positions[i].x || a->positions[i].z != b->positions[i].z)
            return false;
    }
    return a->vertex_count == b->vertex_count;
}

/* For each vertex of `to`, the most alike of those of `from` over or under it, or else NONE. */
static guint *match_in_plan(const ScMeshData *from, const ScMeshData *to, float spacing)
{
    g_autoptr(ScWelder) welder = sc_welder_new(SC_WELD_DISTANCE, from->vertex_count);
    g_autofree guint *first = g_new0(guint, from->vertex_count); /* these two are plus 1 */
    g_autofree guint *next = g_new(guint, from->vertex_count);
    for (guint i = 0; i < from->vertex_count; i++) {
        const guint place =
            sc_welder_add(welder, sc_vec3(from->positions[i].x, 0, from->positions[i].z));
        next[i] = first[place];
        first[place] = i + 1;
    }
    guint *matches = g_new(guint, to->vertex_count);
    for (guint i = 0; i < to->vertex_count; i++) {
        const vec3s point = to->positions[i];
        const guint place = sc_welder_add(welder, sc_vec3(point.x, 0, point.z));
        float lowest = INFINITY;
        matches[i] = NONE;
        for (guint each = place < from->vertex_count ? first[place] : 0; each != 0;
             each = next[each - 1]) {
            const float cost = fabsf(from->positions[each - 1].y - point.y) / spacing -
                               glms_vec3_dot(from->normals[each - 1], to->normals[i]);
            matches[i] = cost < lowest ? each - 1 : matches[i];
            lowest = MIN(lowest, cost);
        }
    }
    return matches;
}

static void resample(ScTile *tile, const ScMeshData *from, const ScMeshData *to, float spacing)
{
    g_autofree guint *matches = match_in_plan(from, to, spacing);
    g_autofree ScBlend *nearest = NULL;
    g_autofree ScBlend *blends = g_new(ScBlend, to->vertex_count);
    for (guint i = 0; i < to->vertex_count; i++) {
        if (matches[i] != NONE) {
            blends[i] = sc_blend_of_vertex(matches[i]);
            continue;
        }
        nearest = nearest != NULL ? nearest : sc_blends_between(from, to);
        blends[i] = nearest[i];
        const vec3s gap =
            glms_vec3_sub(sc_blend_vectors(&blends[i], from->positions), to->positions[i]);
        blends[i].unpainted |= hypotf(gap.x, gap.z) > spacing / 2;
    }
    sc_tile_blend_layers(tile, from->vertex_count, blends, to->vertex_count);
}

/* Gives `tile` the first frame of light and the paint of all the sources, one after the other. */
static void join_layers(ScTile *tile, const GPtrArray *sources, guint total)
{
    g_autofree ScColor *light = g_new(ScColor, total);
    g_autofree float *gains = g_new(float, total);
    g_autofree ScRgba *colors = g_new(ScRgba, total);
    memset(light, SC_NEUTRAL_BYTE, total * sizeof *light);
    bool lit = false;
    guint first = 0;
    for (guint i = 0; i < sources->len; i++) {
        const ScTile *source = sources->pdata[i];
        const guint count = mesh_of(sources->pdata[i])->data.vertex_count;
        if (source->light != NULL)
            memcpy(light + first, g_bytes_get_data(source->light, NULL), count * sizeof *light);
        lit = lit || source->light != NULL;
        tile->light_frozen |= source->light_frozen;
        for (guint each = 0; each < count; each++) {
            const ScVertexPaint paint = sc_vertex_paint_of(source, each);
            gains[first + each] = paint.gain;
            colors[first + each] = sc_vertex_paint_bytes(paint);
        }
        first += count;
    }
    sc_bytes_take(&tile->light, lit ? g_bytes_new(light, total * sizeof *light) : NULL);
    sc_tile_set_paint(tile, gains, colors, total);
}

void sc_chunk_take_colors(ScTerrainChunk *chunk, const GPtrArray *sources, const mat4s *to_own,
                          float spacing)
{
    ScTile *tile = &chunk->tile;
    bool any = false;
    for (guint i = 0; i < sources->len; i++)
        any = any || sc_tile_has_layers(sources->pdata[i]);
    if (sources->len == 1) {
        sc_record_copy_properties(sources->pdata[0], SC_RECORD(chunk), SC_PROPERTY_PER_INSTANCE);
        sc_bytes_take(&tile->splits, NULL);
        g_clear_pointer(&tile->divided, sc_mesh_unref);
    }
    if (!any)
        return;
    const ScMeshData *only = &mesh_of(sources->pdata[0])->data;
    if (sources->len == 1 && sc_matrix_only_shifts(to_own) &&
        glms_vec3_eq(glms_vec3(to_own->col[3]), 0)) {
        if (!have_same_plan(only, &chunk->mesh->data))
            resample(tile, only, &chunk->mesh->data, spacing);
        return;
    }
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (guint i = 0; i < sources->len; i++)
        sc_mesh_builder_add_mesh(builder, mesh_of(sources->pdata[i]), to_own);
    g_autoptr(ScMesh) joined = sc_mesh_builder_build(builder);
    if (!sc_record_finish(&joined->record, NULL)) {
        sc_tile_clear_layers(tile);
        return;
    }
    if (sources->len > 1)
        join_layers(tile, sources, joined->data.vertex_count);
    resample(tile, &joined->data, &chunk->mesh->data, spacing);
}

GBytes *sc_chunk_light_from(const ScTerrainChunk *chunk, const ScMeshData *other,
                            const ScColor *light)
{
    const ScMeshData *own = &mesh_of(chunk)->data;
    g_autofree guint *matches = match_in_plan(other, own, 1);
    const size_t size = own->vertex_count * sizeof(ScColor);
    ScColor *colors = g_memdup2(g_bytes_get_data(chunk->tile.light, NULL), size);
    for (guint i = 0; i < own->vertex_count; i++)
        colors[i] = matches[i] != NONE ? light[matches[i]] : colors[i];
    return g_bytes_new_take(colors, size);
}
