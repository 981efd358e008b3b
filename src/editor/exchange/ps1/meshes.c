#include "editor/exchange/ps1/meshes.h"

#include "editor/console/ps1-cuts.h"
#include "editor/console/ps1-meshes.h"
#include "editor/exchange/ps1/textures.h"
#include "model/game/culling.h"
#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"

/* A cut mesh on its way into the file. */
typedef struct {
    const ScMesh *mesh;
    const ScRgba *colors; /* one frame after the other */
    guint frames;
    bool sky;
} Source;

static vec3s position_of(const ScPs1Mesh *mesh, guint vertex)
{
    const int32_t *units = g_array_index(mesh->vertices, ScPs1Vertex, vertex).position;
    return glms_vec3_divs(sc_vec3(units[0], units[1], units[2]), SPS_CELL);
}

static void add_positions(ScPs1File *file, const ScPs1Mesh *mesh, SpsMesh *entry)
{
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; i < mesh->vertices->len; i++)
        bounds = sc_bounds_add(bounds, position_of(mesh, i));
    const vec3s center = sc_bounds_center(bounds);
    for (int axis = 0; axis < 3; axis++) {
        const int32_t units = sc_ps1_length(center.raw[axis]);
        entry->origin[axis] = (int16_t)lround((double)units / SPS_ORIGIN_STEP);
        entry->center[axis] = (int16_t)(units - entry->origin[axis] * SPS_ORIGIN_STEP);
    }
    SpsPosition positions[UINT8_MAX];
    for (guint i = 0; i < mesh->vertices->len; i++) {
        const int32_t *units = g_array_index(mesh->vertices, ScPs1Vertex, i).position;
        positions[i] = (SpsPosition){(int16_t)(units[0] - entry->origin[0] * SPS_ORIGIN_STEP),
                                     (int16_t)(units[1] - entry->origin[1] * SPS_ORIGIN_STEP),
                                     (int16_t)(units[2] - entry->origin[2] * SPS_ORIGIN_STEP)};
        const int32_t distance = sc_ps1_length(glms_vec3_distance(position_of(mesh, i), center));
        entry->radius = MAX(entry->radius, distance + 2);
    }
    entry->positions = sc_ps1_add_data(file, positions, mesh->vertices->len * sizeof *positions);
}

static void add_colors(ScPs1File *file, const Source *source, const ScPs1Mesh *mesh, SpsMesh *entry)
{
    entry->colors = file->data->len;
    for (size_t frame = 0; frame < source->frames; frame++) {
        for (guint i = 0; i < mesh->vertices->len; i++) {
            const ScPs1Vertex *vertex = &g_array_index(mesh->vertices, ScPs1Vertex, i);
            const ScMaterial *material = sc_level_material(file->level, vertex->material);
            /* Without a texture, the GPU takes a colour as it is, and not as a factor. */
            const float gain = sc_ps1_texture_of(file->level, file->fit, material) != NULL ? 1 : 2;
            const ScRgba lit = sc_rgba_lit(
                source->colors[frame * source->mesh->data.vertex_count + vertex->source],
                glms_vec3_scale(sc_color_unit(material->color), gain));
            const SpsColor color = sc_ps1_color((ScColor){lit.r, lit.g, lit.b});
            sc_ps1_add_data(file, &color, sizeof color);
        }
    }
}

/* The eye is always at the origin, so the order never changes. */
static int8_t sky_bias(const ScFacet *facet)
{
    float distance = 0;
    for (int i = 0; i < 3; i++)
        distance = MAX(distance, glms_vec3_norm(facet->corners[i]));
    return (int8_t)lroundf(INT8_MAX * fminf(distance / SC_PS1_SKY_RADIUS, 1));
}

static void add_triangle(ScPs1File *file, const Source *source, const ScPs1Mesh *mesh,
                         const ScPs1Triangle *triangle)
{
    SpsTriangle entry = {.material = sc_ps1_material(file, triangle->material,
                                                     source->colors[triangle->sources[0]].a)};
    const SpsMaterial *material =
        &g_array_index(file->arrays[SC_PS1_MATERIALS], SpsMaterial, entry.material);
    ScSortedTriangle sorted = {.double_sided = (material->flags & SPS_DOUBLE_SIDED) != 0};
    for (int i = 0; i < 3; i++) {
        const vec2s uv = sc_mesh_vertex(source->mesh, triangle->sources[i]).uv;
        entry.corners[i] = triangle->corners[i];
        entry.uvs[i] = (uint8_t)(uv.x * material->size[0]) |
                       (unsigned)(uint8_t)(uv.y * material->size[1]) << 8U;
        sorted.facet.corners[i] = position_of(mesh, triangle->corners[i]);
    }
    if (source->sky) {
        entry.bias = sky_bias(&sorted.facet);
    } else {
        const uint32_t offset = file->data->len + offsetof(SpsTriangle, bias);
        g_array_append_val(file->sorted, sorted);
        g_array_append_val(file->bias_offsets, offset);
    }
    /* A sky shows from both sides, so each of its triangles is turned to the eye. */
    if (source->sky && sc_facet_volume(&sorted.facet, glms_vec3_zero()) > 0)
        entry = (SpsTriangle){{entry.corners[0], entry.corners[2], entry.corners[1]},
                              entry.bias,
                              {entry.uvs[0], entry.uvs[2], entry.uvs[1]},
                              entry.material};
    sc_ps1_add_data(file, &entry, sizeof entry);
}

static SpsRange add_meshes(ScPs1File *file, const Source *source, const mat4s *matrix)
{
    const SpsRange range = sc_ps1_begin_range(file, SC_PS1_MESHES);
    g_autoptr(GPtrArray) meshes =
        sc_ps1_meshes_new(file->level, source->mesh, matrix, source->colors, source->frames);
    for (guint i = 0; i < meshes->len; i++) {
        const ScPs1Mesh *mesh = meshes->pdata[i];
        const ScPs1Triangle *triangles = &g_array_index(mesh->triangles, ScPs1Triangle, 0);
        SpsMesh entry = {.vertex_count = mesh->vertices->len,
                         .triangle_count = mesh->triangles->len,
                         .frame_count = source->frames};
        /* A new material adds its name, which must not come between the triangles. */
        for (guint j = 0; j < entry.triangle_count; j++)
            sc_ps1_material(file, triangles[j].material, source->colors[triangles[j].sources[0]].a);
        add_positions(file, mesh, &entry);
        add_colors(file, source, mesh, &entry);
        entry.triangles = file->data->len;
        for (guint j = 0; j < entry.triangle_count; j++)
            add_triangle(file, source, mesh, &triangles[j]);
        sc_ps1_add(file, SC_PS1_MESHES, &entry);
        file->export->stats.vertices += entry.vertex_count;
        file->export->stats.triangles += entry.triangle_count;
        file->export->stats.draw_calls++;
    }
    return sc_ps1_end_range(file, SC_PS1_MESHES, range);
}

static void add_tile(ScPs1File *file, const ScTile *tile)
{
    const ScMesh *mesh = sc_level_mesh_of(file->level, SC_RECORD(tile));
    const guint frames = sc_frame_count_of(tile, mesh);
    const size_t count = mesh->data.vertex_count;
    g_autofree ScRgba *colors = g_new(ScRgba, count * frames);
    for (guint frame = 0; frame < frames; frame++)
        sc_tile_final_colors(tile, mesh, frame, colors + frame * count);
    add_meshes(file, &(Source){mesh, colors, frames}, &tile->placed.matrix);
}

void sc_ps1_add_regions(ScPs1File *file)
{
    const GPtrArray *batches = file->export->batches;
    for (int region = 0; region <= SPS_NO_REGION; region++) {
        const SpsRange range = sc_ps1_begin_range(file, SC_PS1_MESHES);
        for (guint i = 0; i < batches->len; i++) {
            const ScExportBatch *batch = batches->pdata[i];
            if (batch->region != (region == SPS_NO_REGION ? SC_NO_REGION : region))
                continue;
            for (guint j = 0; j < batch->members->len; j++) {
                const ScTile *tile = sc_tile_or_brush(
                    sc_level_find(file->level, sc_record_key(batch->members->pdata[j])));
                if (tile != NULL && tile->visible)
                    add_tile(file, tile);
            }
        }
        file->header.regions[region] = sc_ps1_end_range(file, SC_PS1_MESHES, range);
    }
}

SpsRange sc_ps1_add_object_meshes(ScPs1File *file, const ScObject *object, const ScRgba *colors)
{
    const Source source = {sc_level_mesh(file->level, object->mesh), colors, 1};
    return add_meshes(file, &source, &object->placed.matrix);
}

SpsRange sc_ps1_add_sky(ScPs1File *file, const ScMesh *sky)
{
    g_autofree ScRgba *colors = g_new(ScRgba, sky->data.vertex_count);
    for (guint i = 0; i < sky->data.vertex_count; i++)
        colors[i] = sc_mesh_vertex(sky, i).color;
    const mat4s identity = glms_mat4_identity();
    return add_meshes(file, &(Source){sky, colors, 1, true}, &identity);
}

bool sc_ps1_sort_meshes(ScPs1File *file, ScProgress *progress, GError **error)
{
    g_autofree int8_t *biases =
        sc_sort_biases((const ScSortedTriangle *)file->sorted->data, file->sorted->len,
                       (float)SPS_BIAS_STEP / SPS_CELL, progress, error);
    for (guint i = 0; biases != NULL && i < file->sorted->len; i++)
        file->data->data[g_array_index(file->bias_offsets, uint32_t, i)] = (guint8)biases[i];
    return biases != NULL;
}
