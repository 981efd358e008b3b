#include "model/geometry/mesh-builder.h"

#include <string.h>

typedef struct {
    ScId material;
    GArray *indices; /* uint32_t */
} Group;

struct ScMeshBuilder {
    GArray *vertices;        /* ScVertex */
    GArray *groups;          /* Group */
    GHashTable *by_material; /* to a group's indices */
    Group last;              /* the one that was added to last; triangles tend to come in runs */
};

static void clear_group(gpointer data)
{
    g_array_unref(((Group *)data)->indices);
}

ScMeshBuilder *sc_mesh_builder_new(void)
{
    ScMeshBuilder *builder = g_new0(ScMeshBuilder, 1);
    builder->vertices = g_array_new(FALSE, FALSE, sizeof(ScVertex));
    builder->groups = g_array_new(FALSE, FALSE, sizeof(Group));
    g_array_set_clear_func(builder->groups, clear_group);
    builder->by_material = g_hash_table_new(NULL, NULL);
    return builder;
}

void sc_mesh_builder_free(ScMeshBuilder *builder)
{
    g_array_unref(builder->vertices);
    g_hash_table_unref(builder->by_material);
    g_array_unref(builder->groups);
    g_free(builder);
}

uint32_t sc_mesh_builder_vertex_count(const ScMeshBuilder *builder)
{
    return builder->vertices->len;
}

uint32_t sc_mesh_builder_add_vertex(ScMeshBuilder *builder, ScVertex vertex)
{
    g_array_append_val(builder->vertices, vertex);
    return builder->vertices->len - 1;
}

static GArray *indices_of(ScMeshBuilder *builder, ScId material)
{
    Group *last = &builder->last;
    if (last->indices == NULL || last->material != material)
        *last = (Group){material,
                        g_hash_table_lookup(builder->by_material, GUINT_TO_POINTER(material))};
    if (last->indices == NULL) {
        last->indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        g_array_append_val(builder->groups, *last);
        g_hash_table_insert(builder->by_material, GUINT_TO_POINTER(material), last->indices);
    }
    return last->indices;
}

void sc_mesh_builder_add_triangle(ScMeshBuilder *builder, ScId material, uint32_t a, uint32_t b,
                                  uint32_t c)
{
    const uint32_t corners[] = {a, b, c};
    g_array_append_vals(indices_of(builder, material), corners, G_N_ELEMENTS(corners));
}

void sc_mesh_builder_add_mesh(ScMeshBuilder *builder, const ScMesh *mesh, const mat4s *matrix)
{
    const uint32_t base = builder->vertices->len;
    const mat3s normal_matrix = sc_matrix_for_normals(matrix);
    for (uint32_t i = 0; i < mesh->data.vertex_count; i++) {
        ScVertex vertex = sc_mesh_vertex(mesh, i);
        vertex.position = sc_matrix_point(matrix, vertex.position);
        vertex.normal = sc_matrix_normal(&normal_matrix, vertex.normal);
        sc_mesh_builder_add_vertex(builder, vertex);
    }
    const int second = sc_matrix_is_mirrored(matrix) ? 2 : 1;
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        for (guint triangle = 0; triangle < run.triangle_count; triangle++) {
            const uint32_t *corners = &run.indices[3 * triangle];
            sc_mesh_builder_add_triangle(builder, run.material, base + corners[0],
                                         base + corners[second], base + corners[3 - second]);
        }
    }
}

/* One member of every vertex, packed. NULL if each of them equals `usual`, which may be NULL. */
static GBytes *gather(const GArray *vertices, size_t offset, size_t size, gconstpointer usual)
{
    g_autofree char *packed = g_malloc_n(vertices->len, size);
    bool needed = usual == NULL;
    for (guint i = 0; i < vertices->len; i++) {
        const char *member = vertices->data + i * sizeof(ScVertex) + offset;
        memcpy(packed + i * size, member, size);
        needed = needed || memcmp(member, usual, size) != 0;
    }
    return needed ? g_bytes_new_take(g_steal_pointer(&packed), vertices->len * size) : NULL;
}

ScMesh *sc_mesh_builder_build(const ScMeshBuilder *builder)
{
    const GArray *vertices = builder->vertices;
    const vec2s no_uv = {{0, 0}};
    const ScRgba no_color = SC_NEUTRAL_RGBA;
    ScMesh *mesh = sc_mesh_new();
    sc_bytes_take(&mesh->positions,
                  gather(vertices, offsetof(ScVertex, position), sizeof(vec3s), NULL));
    sc_bytes_take(&mesh->normals,
                  gather(vertices, offsetof(ScVertex, normal), sizeof(vec3s), NULL));
    sc_bytes_take(&mesh->uvs, gather(vertices, offsetof(ScVertex, uv), sizeof(vec2s), &no_uv));
    sc_bytes_take(&mesh->colors,
                  gather(vertices, offsetof(ScVertex, color), sizeof(ScRgba), &no_color));

    GByteArray *indices = g_byte_array_new();
    for (guint i = 0; i < builder->groups->len; i++) {
        const Group *group = &g_array_index(builder->groups, Group, i);
        g_byte_array_append(indices, (const guint8 *)group->indices->data,
                            group->indices->len * sizeof(uint32_t));
        sc_mesh_add_part(mesh, group->material, group->indices->len / 3);
    }
    sc_bytes_take(&mesh->indices, g_byte_array_free_to_bytes(indices));
    return mesh;
}

ScVertex sc_mesh_vertex(const ScMesh *mesh, uint32_t index)
{
    const ScMeshData *data = &mesh->data;
    return (ScVertex){
        .position = data->positions[index],
        .normal = data->normals[index],
        .uv = data->uvs != NULL ? data->uvs[index] : (vec2s){{0, 0}},
        .color = data->colors != NULL ? data->colors[index] : SC_NEUTRAL_RGBA,
    };
}
