#include "editor/bake/mesh-match.h"

#include "model/geometry/weld.h"

#define VERSIONS 2
#define IN_BOTH 3U
/* Of vertices, in the search for near ones. That takes about a millisecond. */
#define MAX_COMPARISONS 400000
/* The cosine of 45 degrees. */
#define SIMILAR_NORMALS 0.7F

typedef struct {
    vec3s position, normal;
} Vertex;

static ScBounds add_triangle(ScBounds bounds, const ScMeshData *data, size_t triangle)
{
    for (int i = 0; i < 3; i++)
        bounds = sc_bounds_add(bounds, data->positions[data->indices[3 * triangle + i]]);
    return bounds;
}

/* For meshes that differ only in where their vertices are, as in sculpting. */
static void match_in_order(const ScMeshData *was, const ScMeshData *now, uint32_t *matches,
                           ScBounds *changed)
{
    for (uint32_t i = 0; i < now->vertex_count; i++) {
        const bool same = glms_vec3_eqv(was->positions[i], now->positions[i]) &&
                          glms_vec3_eqv(was->normals[i], now->normals[i]);
        matches[i] = same ? i : SC_NO_MATCH;
    }
    for (size_t i = 0; i < now->triangle_count; i++) {
        bool same = true;
        for (size_t corner = 3 * i; corner < 3 * i + 3; corner++)
            same = same && matches[now->indices[corner]] == was->indices[corner];
        if (!same)
            *changed = add_triangle(add_triangle(*changed, was, i), now, i);
    }
}

/* Numbers the vertices of both versions, one after the other, with one number for equal ones. */
static guint *number_vertices(const ScMeshData *const versions[VERSIONS])
{
    const size_t count = (size_t)versions[0]->vertex_count + versions[1]->vertex_count;
    g_autofree Vertex *vertices = g_new(Vertex, count);
    Vertex *next = vertices;
    for (int version = 0; version < VERSIONS; version++) {
        for (guint i = 0; i < versions[version]->vertex_count; i++)
            *next++ = (Vertex){versions[version]->positions[i], versions[version]->normals[i]};
    }
    return sc_weld_identical(vertices, count, sizeof *vertices);
}

static ScBounds unshared_triangles(const ScMeshData *const versions[VERSIONS],
                                   const guint *vertex_numbers)
{
    const size_t old_count = versions[0]->triangle_count;
    const size_t count = old_count + versions[1]->triangle_count;
    g_autofree guint *corners = g_new(guint, 3 * count);
    for (size_t i = 0; i < 3 * count; i++) {
        corners[i] =
            vertex_numbers[i < 3 * old_count ? versions[0]->indices[i]
                                             : versions[0]->vertex_count +
                                                   versions[1]->indices[i - 3 * old_count]];
    }
    g_autofree guint *numbers = sc_weld_identical(corners, count, 3 * sizeof *corners);
    /* A bit for each version that has the triangle. */
    g_autofree uint8_t *owners = g_new0(uint8_t, count + 1);
    for (size_t i = 0; i < count; i++)
        owners[numbers[i]] |= i < old_count ? 1U : 2U;
    ScBounds bounds = sc_bounds_empty();
    for (size_t i = 0; i < count; i++) {
        if (owners[numbers[i]] != IN_BOTH)
            bounds = i < old_count ? add_triangle(bounds, versions[0], i)
                                   : add_triangle(bounds, versions[1], i - old_count);
    }
    return bounds;
}

uint32_t *sc_mesh_match(const ScMesh *was, const ScMesh *now, ScBounds *changed)
{
    const ScMeshData *const versions[VERSIONS] = {&was->data, &now->data};
    const guint old_count = was->data.vertex_count;
    uint32_t *matches = g_new(uint32_t, now->data.vertex_count + 1);
    *changed = sc_bounds_empty();
    if (old_count == now->data.vertex_count &&
        was->data.triangle_count == now->data.triangle_count) {
        match_in_order(&was->data, &now->data, matches, changed);
        return matches;
    }
    g_autofree guint *numbers = number_vertices(versions);
    const size_t count = (size_t)old_count + now->data.vertex_count;
    g_autofree uint32_t *old_vertex = g_new(uint32_t, count);
    memset(old_vertex, UINT8_MAX, count * sizeof *old_vertex);
    for (uint32_t i = 0; i < old_count; i++)
        old_vertex[numbers[i]] = i;
    for (uint32_t i = 0; i < now->data.vertex_count; i++)
        matches[i] = old_vertex[numbers[old_count + i]];
    *changed = unshared_triangles(versions, numbers);
    return matches;
}

static uint32_t nearest_alike(const ScMeshData *data, vec3s position, vec3s normal)
{
    uint32_t nearest = SC_NO_MATCH;
    float least = INFINITY;
    for (uint32_t i = 0; i < data->vertex_count; i++) {
        const float distance = glms_vec3_distance2(data->positions[i], position);
        if (distance < least && glms_vec3_dot(data->normals[i], normal) > SIMILAR_NORMALS) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

uint32_t *sc_mesh_sources(const ScMesh *was, const ScMesh *now, const uint32_t *matches)
{
    const guint count = now->data.vertex_count;
    const bool in_order =
        was->data.vertex_count == count && g_bytes_equal(was->indices, now->indices);
    uint32_t *sources = g_new(uint32_t, count + 1);
    size_t comparisons = 0;
    for (uint32_t i = 0; i < count; i++) {
        sources[i] = matches != NULL ? matches[i] : SC_NO_MATCH;
        if (in_order) {
            sources[i] = i;
        } else if (sources[i] == SC_NO_MATCH && comparisons < MAX_COMPARISONS) {
            sources[i] = nearest_alike(&was->data, now->data.positions[i], now->data.normals[i]);
            comparisons += was->data.vertex_count;
        }
    }
    return sources;
}
