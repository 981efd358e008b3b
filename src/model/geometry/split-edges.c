#include "model/geometry/split-edges.h"

#include "model/geometry/mesh-builder.h"

#include <glib/gi18n.h>

#define VERTEX_BITS 25U
#define SPARE_BITS 7U
#define MIDDLE_STEP (1 << (2 * SPARE_BITS - 1))
G_STATIC_ASSERT(SC_MAX_VERTICES + SC_MAX_ADDED_TRIANGLES < 1 << VERTEX_BITS);

typedef struct {
    ScVertex vertex; /* its normal is not of unit length until the end */
    float color[4];  /* unrounded, so that errors do not add up */
    guint last_link, link_count;
} Vertex;

typedef struct {
    uint32_t corners[3];
    ScId material;
} Triangle;

/* A triangle that has, or once had, a vertex. */
typedef struct {
    guint triangle;
    guint previous; /* the vertex's link before this one */
} Link;

typedef struct {
    GArray *vertices, *triangles, *links;
} Splitter;

float sc_split_round_share(float share)
{
    return glm_clamp(roundf(share / SC_SPLIT_SHARE_STEP), 1, 2 * MIDDLE_STEP - 1) *
           SC_SPLIT_SHARE_STEP;
}

ScSplit sc_split_of(uint32_t first, uint32_t second, float share)
{
    const uint32_t bits =
        (uint32_t)(sc_split_round_share(share) / SC_SPLIT_SHARE_STEP) ^ MIDDLE_STEP;
    return (ScSplit){{first | bits >> SPARE_BITS << VERTEX_BITS, second | bits << VERTEX_BITS}};
}

uint32_t sc_split_end(ScSplit split, int end)
{
    return split.words[end] & ((1U << VERTEX_BITS) - 1);
}

float sc_split_share(ScSplit split)
{
    const uint32_t bits =
        split.words[0] >> VERTEX_BITS << SPARE_BITS | split.words[1] >> VERTEX_BITS;
    return (float)(bits ^ MIDDLE_STEP) * SC_SPLIT_SHARE_STEP;
}

static Vertex *vertex_at(const Splitter *splitter, uint32_t index)
{
    return &g_array_index(splitter->vertices, Vertex, index);
}

static void add_link(const Splitter *splitter, uint32_t vertex, guint triangle)
{
    Vertex *own = vertex_at(splitter, vertex);
    g_array_append_vals(splitter->links, &(Link){triangle, own->last_link}, 1);
    own->last_link = splitter->links->len - 1;
    own->link_count++;
}

static void add_triangle(const Splitter *splitter, Triangle triangle)
{
    for (int i = 0; i < 3; i++)
        add_link(splitter, triangle.corners[i], splitter->triangles->len);
    g_array_append_val(splitter->triangles, triangle);
}

static void add_base(const Splitter *splitter, const ScMesh *base)
{
    for (guint i = 0; i < base->data.vertex_count; i++) {
        const ScVertex own = sc_mesh_vertex(base, i);
        const Vertex vertex = {own, {own.color.r, own.color.g, own.color.b, own.color.a}};
        g_array_append_val(splitter->vertices, vertex);
    }
    for (ScMeshRun run = {0}; sc_mesh_next_run(base, &run);) {
        for (size_t i = 0; i < run.triangle_count; i++) {
            const uint32_t *corners = run.indices + 3 * i;
            add_triangle(splitter, (Triangle){{corners[0], corners[1], corners[2]}, run.material});
        }
    }
}

/* Exact where both are equal, and as a plain mean in the middle. */
static vec3s between(vec3s a, vec3s b, float share)
{
    return share == 0.5F ? glms_vec3_center(a, b) : glms_vec3_lerp(a, b, share);
}

static Vertex vertex_between(const Vertex *a, const Vertex *b, float share)
{
    float color[4];
    for (int i = 0; i < 4; i++)
        color[i] = glm_lerp(a->color[i], b->color[i], share);
    return (Vertex){{between(a->vertex.position, b->vertex.position, share),
                     between(a->vertex.normal, b->vertex.normal, share),
                     glms_vec2_lerp(a->vertex.uv, b->vertex.uv, share),
                     {sc_byte_round(color[0]), sc_byte_round(color[1]), sc_byte_round(color[2]),
                      sc_byte_round(color[3])}},
                    {color[0], color[1], color[2], color[3]}};
}

/* 3 if the triangle does not have the vertex. */
static int corner_of(const Triangle *triangle, uint32_t vertex)
{
    int corner = 0;
    while (corner < 3 && triangle->corners[corner] != vertex)
        corner++;
    return corner;
}

/* False if no triangle has the edge. */
static bool split_edge(const Splitter *splitter, uint32_t a, uint32_t b, float share)
{
    const uint32_t middle = splitter->vertices->len;
    const guint triangles_before = splitter->triangles->len;
    if (a == b || MAX(a, b) >= middle)
        return false;
    const Vertex ends[] = {*vertex_at(splitter, a), *vertex_at(splitter, b)};
    const Vertex added = vertex_between(&ends[0], &ends[1], share);
    g_array_append_val(splitter->vertices, added);
    /* From the end with fewer triangles, or the hub of a fan would take quadratic time. */
    const Vertex *from = &ends[ends[1].link_count < ends[0].link_count];
    for (guint left = from->link_count, next = from->last_link; left > 0; left--) {
        const Link link = g_array_index(splitter->links, Link, next);
        next = link.previous;
        Triangle *whole = &g_array_index(splitter->triangles, Triangle, link.triangle);
        const int corners[] = {corner_of(whole, a), corner_of(whole, b)};
        if (corners[0] == 3 || corners[1] == 3)
            continue;
        Triangle half = *whole;
        half.corners[corners[0]] = whole->corners[corners[1]] = middle;
        add_link(splitter, middle, link.triangle);
        add_triangle(splitter, half);
    }
    return splitter->triangles->len > triangles_before;
}

static ScMesh *build(const Splitter *splitter, guint base_count)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (guint i = 0; i < splitter->vertices->len; i++) {
        ScVertex vertex = vertex_at(splitter, i)->vertex;
        if (i >= base_count)
            vertex.normal = glms_vec3_normalize(vertex.normal);
        sc_mesh_builder_add_vertex(builder, vertex);
    }
    for (guint i = 0; i < splitter->triangles->len; i++) {
        const Triangle *each = &g_array_index(splitter->triangles, Triangle, i);
        sc_mesh_builder_add_triangle(builder, each->material, each->corners[0], each->corners[1],
                                     each->corners[2]);
    }
    return sc_mesh_builder_build(builder);
}

static bool split_all(const Splitter *splitter, GBytes *splits, GError **error)
{
    const size_t limit = (size_t)splitter->triangles->len + SC_MAX_ADDED_TRIANGLES;
    size_t size = 0;
    const ScSplit *list = g_bytes_get_data(splits, &size);
    if (size % sizeof *list != 0)
        return sc_fail(error, SC_ERROR_INVALID, _("splits: %zu bytes are no list of pairs"), size);
    for (size_t i = 0; i < size / sizeof *list; i++) {
        if (!split_edge(splitter, sc_split_end(list[i], 0), sc_split_end(list[i], 1),
                        sc_split_share(list[i])))
            return sc_fail(error, SC_ERROR_INVALID, _("splits: pair %zu is no edge of the mesh"),
                           i);
        if (splitter->triangles->len > limit)
            return sc_fail(error, SC_ERROR_UNSUPPORTED,
                           _("splits: they cannot add over %d triangles"), SC_MAX_ADDED_TRIANGLES);
    }
    return true;
}

ScMesh *sc_mesh_split_edges(const ScMesh *base, GBytes *splits, GError **error)
{
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(Triangle));
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    const Splitter splitter = {vertices, triangles, links};
    add_base(&splitter, base);
    if (!split_all(&splitter, splits, error))
        return NULL;
    g_autoptr(ScMesh) mesh = build(&splitter, base->data.vertex_count);
    sc_text_set(&mesh->record.name, base->record.name);
    mesh->base = (const ScMesh *)sc_record_ref(&base->record);
    mesh->splits = g_bytes_ref(splits);
    return sc_record_finish(&mesh->record, error) ? g_steal_pointer(&mesh) : NULL;
}

GBytes *sc_splits_carry(GBytes *splits, const guint *matches, guint count, const ScMesh *base)
{
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(Triangle));
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    const Splitter splitter = {vertices, triangles, links};
    add_base(&splitter, base);
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_append_vals(numbers, matches, count);
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(ScSplit));
    size_t size = 0;
    const ScSplit *list = g_bytes_get_data(splits, &size);
    for (size_t i = 0; i < size / sizeof *list; i++) {
        const guint ends[] = {g_array_index(numbers, guint, sc_split_end(list[i], 0)),
                              g_array_index(numbers, guint, sc_split_end(list[i], 1))};
        const ScSplit split = sc_split_of(ends[0], ends[1], sc_split_share(list[i]));
        guint middle = vertices->len;
        if (split_edge(&splitter, ends[0], ends[1], sc_split_share(split))) {
            g_array_append_val(kept, split);
        } else {
            g_array_set_size(vertices, middle);
            middle = G_MAXUINT;
        }
        g_array_append_val(numbers, middle);
    }
    return kept->len > 0 ? g_bytes_new(kept->data, kept->len * sizeof(ScSplit)) : NULL;
}
