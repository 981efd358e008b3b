#include "editor/console/ps1-meshes.h"

#include "editor/console/ps1-cuts.h"
#include "editor/exchange/export/batches.h"
#include "model/game/culling.h"
#include "model/geometry/weld.h"
#include "model/level/level-query.h"

/* Small meshes let a game skip more of what is out of view, and large ones share more vertices.
 * With this many, the vertices mostly fit into the console's scratchpad. */
#define MAX_TRIANGLES 38
/* In cells, between the middles of a mesh's triangles. */
#define MAX_EXTENT 16.0F

typedef struct {
    vec3s middle;
    uint32_t sources[3];
    ScId material;
} Item;

typedef struct {
    const ScLevel *level;
    const ScMesh *mesh;
    const mat4s *matrix;
    const ScRgba *colors;
    guint frames;
    GPtrArray *meshes;
} Packer;

/* What corners must agree in to be one vertex. */
typedef struct {
    int32_t position[3];
    uint32_t tint;
    uint64_t colors; /* a hash, over all frames */
} VertexKey;

static void free_mesh(gpointer data)
{
    ScPs1Mesh *mesh = data;
    g_array_unref(mesh->vertices);
    g_array_unref(mesh->triangles);
    g_free(mesh);
}

static uint32_t packed(uint32_t red, uint32_t green, uint32_t blue)
{
    return red | green << 8U | blue << 16U;
}

static VertexKey key_of(const Packer *packer, uint32_t source, ScId material_id)
{
    const ScMaterial *material = sc_level_material(packer->level, material_id);
    const bool textured = material->texture != SC_NO_ID || material->flip_book != SC_NO_ID;
    VertexKey key = {.tint = packed(material->color.r, material->color.g, material->color.b) << 1U |
                             (uint32_t)textured};
    const vec3s position = sc_matrix_point(packer->matrix, packer->mesh->data.positions[source]);
    for (int axis = 0; axis < 3; axis++)
        key.position[axis] =
            (int32_t)lroundf(CLAMP(position.raw[axis], -SC_MAX_COORDINATE, SC_MAX_COORDINATE) *
                             SC_PS1_UNITS_PER_CELL);
    for (size_t frame = 0; frame < packer->frames; frame++) {
        const ScRgba color = packer->colors[frame * packer->mesh->data.vertex_count + source];
        key.colors = key.colors * 0x9e3779b97f4a7c15U + packed(color.r, color.g, color.b);
    }
    return key;
}

static int compare_materials(const void *a, const void *b)
{
    const Item *first = a;
    const Item *second = b;
    if (first->material != second->material)
        return first->material < second->material ? -1 : 1;
    return first->sources[0] < second->sources[0] ? -1 : 1;
}

static void add_mesh(const Packer *packer, Item *items, size_t count)
{
    qsort(items, count, sizeof *items, compare_materials);
    VertexKey keys[3 * MAX_TRIANGLES];
    for (size_t i = 0; i < 3 * count; i++)
        keys[i] = key_of(packer, items[i / 3].sources[i % 3], items[i / 3].material);
    g_autofree guint *numbers = sc_weld_identical(keys, 3 * count, sizeof *keys);
    ScPs1Mesh *mesh = g_new(ScPs1Mesh, 1);
    *mesh = (ScPs1Mesh){g_array_new(FALSE, FALSE, sizeof(ScPs1Vertex)),
                        g_array_new(FALSE, FALSE, sizeof(ScPs1Triangle))};
    for (size_t i = 0; i < count; i++) {
        ScPs1Triangle triangle = {.material = items[i].material};
        for (size_t corner = 0; corner < 3; corner++) {
            const int32_t *position = keys[3 * i + corner].position;
            const ScPs1Vertex vertex = {{position[0], position[1], position[2]},
                                        items[i].sources[corner],
                                        items[i].material};
            triangle.corners[corner] = (uint8_t)numbers[3 * i + corner];
            triangle.sources[corner] = vertex.source;
            if (triangle.corners[corner] == mesh->vertices->len)
                g_array_append_val(mesh->vertices, vertex);
        }
        g_array_append_val(mesh->triangles, triangle);
    }
    g_ptr_array_add(packer->meshes, mesh);
}

static int compare_along(gconstpointer a, gconstpointer b, gpointer axis)
{
    const float first = ((const Item *)a)->middle.raw[GPOINTER_TO_INT(axis)];
    const float second = ((const Item *)b)->middle.raw[GPOINTER_TO_INT(axis)];
    return (first > second) - (first < second);
}

/* Halves them along their longest side until they make a mesh. */
static void add_meshes(const Packer *packer, Item *items, size_t count)
{
    ScBounds bounds = sc_bounds_empty();
    for (size_t i = 0; i < count; i++)
        bounds = sc_bounds_add(bounds, items[i].middle);
    const vec3s size = sc_bounds_size(bounds);
    const float extent = glms_vec3_max(size);
    if (count <= MAX_TRIANGLES && !(extent > MAX_EXTENT)) {
        add_mesh(packer, items, count);
        return;
    }
    const int axis = extent == size.x ? 0 : extent == size.z ? 2 : 1;
    g_qsort_with_data(items, (int)count, sizeof *items, compare_along, GINT_TO_POINTER(axis));
    add_meshes(packer, items, count / 2);
    add_meshes(packer, items + count / 2, count - count / 2);
}

GPtrArray *sc_ps1_meshes_new(const ScLevel *level, const ScMesh *mesh, const mat4s *matrix,
                             const ScRgba *colors, guint frames)
{
    const Packer packer = {level,  mesh,   matrix,
                           colors, frames, g_ptr_array_new_with_free_func(free_mesh)};
    const int second = sc_matrix_is_mirrored(matrix) ? 2 : 1;
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        for (size_t i = 0; i < run.triangle_count; i++) {
            const uint32_t *corners = &run.indices[3 * i];
            Item item = {.sources = {corners[0], corners[second], corners[3 - second]},
                         .material = run.material};
            for (int corner = 0; corner < 3; corner++)
                item.middle =
                    sc_vec3_step(item.middle, mesh->data.positions[corners[corner]], 1.0F / 3);
            item.middle = sc_matrix_point(matrix, item.middle);
            g_array_append_val(items, item);
        }
    }
    if (items->len > 0)
        add_meshes(&packer, (Item *)items->data, items->len);
    return packer.meshes;
}

size_t sc_ps1_mesh_bytes(const ScLevel *level, const ScPlaced *placed)
{
    if (sc_drawn_triangles_of(level, &placed->record) == 0)
        return 0;
    const ScMesh *cut = sc_level_mesh_of(level, &placed->record);
    const guint frames = sc_frame_count_of(sc_layers_of(placed), cut);
    const size_t count = cut->data.vertex_count;
    g_autofree ScRgba *colors = g_new(ScRgba, count * frames);
    for (guint frame = 0; frame < frames; frame++)
        sc_tile_final_colors(sc_layers_of(placed), cut, frame, colors + frame * count);
    g_autoptr(GPtrArray) meshes = sc_ps1_meshes_new(level, cut, &placed->matrix, colors, frames);
    size_t bytes = 0;
    for (guint i = 0; i < meshes->len; i++) {
        const ScPs1Mesh *mesh = meshes->pdata[i];
        bytes +=
            SC_PS1_MESH_BYTES + (size_t)mesh->triangles->len * SC_PS1_TRIANGLE_BYTES +
            mesh->vertices->len * (SC_PS1_POSITION_BYTES + (size_t)frames * SC_PS1_COLOR_BYTES);
    }
    return bytes;
}
