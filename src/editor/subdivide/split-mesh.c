/* An edge is split in all triangles that have it at once, so there is never a crack. Halving is
 * longest-edge bisection, under which triangles do not get thin. */
#include "editor/subdivide/split-mesh.h"

#include "model/geometry/weld.h"
#include "model/level/level-query.h"

typedef struct {
    guint low, high; /* points */
    float length2;
    float share; /* where it is split, from `low` */
} Edge;

typedef struct {
    guint triangle;
    guint next; /* one more than the next link of the same point, or 0 */
} Link;

/* A vertex made on the edge that is being split. */
typedef struct {
    guint piece;
    uint32_t low, high, middle;
} NewVertex;

struct ScSplitMesh {
    GArray *pieces;    /* ScSplitPiece */
    GArray *triangles; /* ScSplitTriangle */
    ScWelder *welder;
    GArray *heads; /* guint: for each point, one more than its first link */
    GArray *links; /* Link */
};

static ScSplitPiece *piece_at(const ScSplitMesh *split_mesh, guint index)
{
    return &g_array_index(split_mesh->pieces, ScSplitPiece, index);
}

static ScSplitTriangle *triangle_at(const ScSplitMesh *split_mesh, guint index)
{
    return &g_array_index(split_mesh->triangles, ScSplitTriangle, index);
}

const ScSplitPiece *sc_split_mesh_piece(const ScSplitMesh *split_mesh, guint index)
{
    return piece_at(split_mesh, index);
}

guint sc_split_mesh_piece_count(const ScSplitMesh *split_mesh)
{
    return split_mesh->pieces->len;
}

guint sc_split_mesh_length(const ScSplitMesh *split_mesh)
{
    return split_mesh->triangles->len;
}

const ScSplitTriangle *sc_split_mesh_triangle(const ScSplitMesh *split_mesh, guint index)
{
    return triangle_at(split_mesh, index);
}

static bool is_collapsed(const ScSplitTriangle *triangle)
{
    const guint *points = triangle->points;
    return points[0] == points[1] || points[1] == points[2] || points[2] == points[0];
}

static void add_triangle(ScSplitMesh *split_mesh, const ScSplitTriangle *triangle)
{
    const guint index = split_mesh->triangles->len;
    g_array_append_vals(split_mesh->triangles, triangle, 1);
    for (int i = 0; i < 3 && !is_collapsed(triangle); i++) {
        if (triangle->points[i] >= split_mesh->heads->len)
            g_array_set_size(split_mesh->heads, triangle->points[i] + 1);
        guint *head = &g_array_index(split_mesh->heads, guint, triangle->points[i]);
        const Link link = {index, *head};
        g_array_append_val(split_mesh->links, link);
        *head = split_mesh->links->len;
    }
}

static void add_piece(ScSplitMesh *split_mesh, const ScTile *tile, const ScMesh *mesh)
{
    const ScSplitPiece piece = {tile, mesh, g_array_new(FALSE, FALSE, sizeof(ScSplit))};
    g_array_append_val(split_mesh->pieces, piece);
    g_autofree guint *points = g_new(guint, mesh->data.vertex_count);
    for (guint i = 0; i < mesh->data.vertex_count; i++)
        points[i] = sc_welder_add(split_mesh->welder,
                                  sc_matrix_point(&tile->placed.matrix, mesh->data.positions[i]));
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        for (guint i = 0; i < run.triangle_count; i++) {
            ScSplitTriangle triangle = {split_mesh->pieces->len - 1, run.first_triangle + i,
                                        .material = run.material};
            for (int corner = 0; corner < 3; corner++) {
                triangle.vertices[corner] = run.indices[3 * i + corner];
                triangle.points[corner] = points[triangle.vertices[corner]];
                triangle.weights[corner].raw[corner] = 1;
            }
            add_triangle(split_mesh, &triangle);
        }
    }
}

static void clear_piece(gpointer data)
{
    g_array_unref(((ScSplitPiece *)data)->splits);
}

ScSplitMesh *sc_split_mesh_new(const ScLevel *level, ScProgress *progress, GError **error)
{
    g_autoptr(ScSplitMesh) split_mesh = g_new(ScSplitMesh, 1);
    *split_mesh = (ScSplitMesh){
        g_array_new(FALSE, FALSE, sizeof(ScSplitPiece)),
        g_array_new(FALSE, FALSE, sizeof(ScSplitTriangle)), sc_welder_new(SC_WELD_DISTANCE, 0),
        g_array_new(FALSE, TRUE, sizeof(guint)), g_array_new(FALSE, FALSE, sizeof(Link))};
    g_array_set_clear_func(split_mesh->pieces, clear_piece);
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        if (sc_progress_cancelled(progress, error))
            return NULL;
        if (sc_tile_or_brush(walk.record)->visible)
            add_piece(split_mesh, sc_tile_or_brush(walk.record),
                      sc_level_mesh_of(level, walk.record));
    }
    return g_steal_pointer(&split_mesh);
}

void sc_split_mesh_free(ScSplitMesh *split_mesh)
{
    g_array_unref(split_mesh->pieces);
    g_array_unref(split_mesh->triangles);
    sc_welder_free(split_mesh->welder);
    g_array_unref(split_mesh->heads);
    g_array_unref(split_mesh->links);
    g_free(split_mesh);
}

static ScBlend blend_at(const ScSplitMesh *split_mesh, const ScSplitTriangle *triangle,
                        vec3s weights)
{
    const uint32_t *from =
        &piece_at(split_mesh, triangle->piece)->mesh->data.indices[3 * triangle->source];
    return (ScBlend){{from[0], from[1], from[2]}, weights};
}

/* Orders all edges, even those of one length, so that a walk to ever longer ones ends. */
static bool is_longer(Edge a, Edge b)
{
    if (a.length2 != b.length2)
        return a.length2 > b.length2;
    return a.low != b.low ? a.low > b.low : a.high > b.high;
}

static Edge longest_edge(const ScSplitMesh *split_mesh, guint index)
{
    const guint *points = triangle_at(split_mesh, index)->points;
    Edge longest = {.length2 = -1};
    for (int i = 0; i < 3; i++) {
        Edge edge = {MIN(points[i], points[(i + 1) % 3]), MAX(points[i], points[(i + 1) % 3]),
                     .share = 0.5F};
        edge.length2 = glms_vec3_distance2(sc_welder_position(split_mesh->welder, edge.low),
                                           sc_welder_position(split_mesh->welder, edge.high));
        longest = is_longer(edge, longest) ? edge : longest;
    }
    return longest;
}

int sc_split_triangle_corner(const ScSplitTriangle *triangle, guint point)
{
    int corner = 0;
    while (corner < 3 && triangle->points[corner] != point)
        corner++;
    return corner;
}

static ScFacet facet_of(const ScSplitMesh *split_mesh, const ScSplitTriangle *triangle)
{
    ScFacet facet;
    for (int i = 0; i < 3; i++)
        facet.corners[i] = sc_welder_position(split_mesh->welder, triangle->points[i]);
    return facet;
}

static float turn_at(const ScSplitMesh *split_mesh, const ScSplitTriangle *triangle, int corner)
{
    const guint point = triangle->points[corner];
    float turn = 0;
    for (guint next = g_array_index(split_mesh->heads, guint, point); next != 0;) {
        const Link *link = &g_array_index(split_mesh->links, Link, next - 1);
        const ScSplitTriangle *other = triangle_at(split_mesh, link->triangle);
        const int shared = sc_split_triangle_corner(other, point);
        g_assert(shared < 3);
        if (!other->halved && other->piece == triangle->piece &&
            other->vertices[shared] == triangle->vertices[corner]) {
            const ScFacet facet = facet_of(split_mesh, other);
            turn += sc_facet_angle(&facet, shared);
        }
        next = link->next;
    }
    return turn;
}

ScMeasuredFace sc_split_mesh_plain_face(const ScSplitMesh *split_mesh, guint index)
{
    const ScSplitTriangle *triangle = triangle_at(split_mesh, index);
    const ScMeshData *data = &piece_at(split_mesh, triangle->piece)->mesh->data;
    const mat4s *matrix = &piece_at(split_mesh, triangle->piece)->tile->placed.matrix;
    const mat3s normal_matrix = sc_matrix_for_normals(matrix);
    ScMeasuredFace face = {.mirrored = sc_matrix_is_mirrored(matrix)};
    for (int i = 0; i < 3; i++) {
        const ScBlend blend = blend_at(split_mesh, triangle, triangle->weights[i]);
        face.facet.corners[i] = sc_matrix_point(matrix, sc_blend_vectors(&blend, data->positions));
        face.normals[i] = sc_matrix_normal(&normal_matrix, sc_blend_vectors(&blend, data->normals));
    }
    return face;
}

ScMeasuredFace sc_split_mesh_face(const ScSplitMesh *split_mesh, guint index)
{
    const ScSplitTriangle *triangle = triangle_at(split_mesh, index);
    ScMeasuredFace face = sc_split_mesh_plain_face(split_mesh, index);
    for (int i = 0; i < 3 && !is_collapsed(triangle); i++)
        face.turns.raw[i] = turn_at(split_mesh, triangle, i);
    return face;
}

guint sc_split_mesh_point_at(ScSplitMesh *split_mesh, vec3s position)
{
    return sc_welder_add(split_mesh->welder, position);
}

void sc_split_mesh_sharers(const ScSplitMesh *split_mesh, const guint ends[2], GArray *sharers)
{
    const Edge edge = {MIN(ends[0], ends[1]), MAX(ends[0], ends[1])};
    g_array_set_size(sharers, 0);
    if (edge.low == edge.high || edge.high >= split_mesh->heads->len)
        return;
    for (guint next = g_array_index(split_mesh->heads, guint, edge.low); next != 0;) {
        const Link *link = &g_array_index(split_mesh->links, Link, next - 1);
        const ScSplitTriangle *triangle = triangle_at(split_mesh, link->triangle);
        if (!triangle->halved && sc_split_triangle_corner(triangle, edge.high) < 3)
            g_array_append_val(sharers, link->triangle);
        next = link->next;
    }
}

/* Triangles that share both ends share the middle too, and those on a seam each get their own. */
static uint32_t middle_vertex(ScSplitPiece *piece, NewVertex wanted, float share, GArray *made)
{
    for (guint i = 0; i < made->len; i++) {
        const NewVertex *known = &g_array_index(made, NewVertex, i);
        if (known->piece == wanted.piece && known->low == wanted.low && known->high == wanted.high)
            return known->middle;
    }
    wanted.middle = piece->mesh->data.vertex_count + piece->splits->len;
    const ScSplit split = sc_split_of(wanted.low, wanted.high, share);
    g_array_append_val(piece->splits, split);
    g_array_append_val(made, wanted);
    return wanted.middle;
}

static void split_triangle(ScSplitMesh *split_mesh, guint index, Edge edge, guint point,
                           GArray *made)
{
    const ScSplitTriangle whole = *triangle_at(split_mesh, index);
    triangle_at(split_mesh, index)->halved = true;
    ScSplitPiece *piece = piece_at(split_mesh, whole.piece);
    const int ends[] = {sc_split_triangle_corner(&whole, edge.low),
                        sc_split_triangle_corner(&whole, edge.high)};
    g_assert(ends[0] < 3 && ends[1] < 3);
    const vec3s weights =
        glms_vec3_lerp(whole.weights[ends[0]], whole.weights[ends[1]], edge.share);
    const NewVertex wanted = {whole.piece, whole.vertices[ends[0]], whole.vertices[ends[1]]};
    const uint32_t vertex = middle_vertex(piece, wanted, edge.share, made);
    for (int i = 0; i < 2; i++) {
        ScSplitTriangle half = whole;
        half.parent = index;
        half.is_part = true;
        half.vertices[ends[i]] = vertex;
        half.points[ends[i]] = point;
        half.weights[ends[i]] = weights;
        add_triangle(split_mesh, &half);
    }
}

/* False if the edge is so short that the new point welds to a corner of a triangle on it. */
static bool split_edge(ScSplitMesh *split_mesh, Edge edge, const GArray *sharers)
{
    const guint point = sc_welder_add(
        split_mesh->welder,
        glms_vec3_lerp(sc_welder_position(split_mesh->welder, edge.low),
                       sc_welder_position(split_mesh->welder, edge.high), edge.share));
    for (guint i = 0; i < sharers->len; i++) {
        if (sc_split_triangle_corner(triangle_at(split_mesh, g_array_index(sharers, guint, i)),
                                     point) < 3)
            return false;
    }
    g_autoptr(GArray) made = g_array_new(FALSE, FALSE, sizeof(NewVertex));
    for (guint i = 0; i < sharers->len; i++)
        split_triangle(split_mesh, g_array_index(sharers, guint, i), edge, point, made);
    return true;
}

/* Follows the longest-edge propagation path: moves to a longer edge of a sharing triangle until
 * there is none, and lists the triangles that share the last edge. */
static Edge find_last_edge(const ScSplitMesh *split_mesh, Edge edge, GArray *sharers)
{
    for (;;) {
        sc_split_mesh_sharers(split_mesh, (guint[]){edge.low, edge.high}, sharers);
        Edge longest = edge;
        for (guint i = 0; i < sharers->len; i++) {
            const Edge other = longest_edge(split_mesh, g_array_index(sharers, guint, i));
            longest = is_longer(other, longest) ? other : longest;
        }
        if (!is_longer(longest, edge))
            return edge;
        edge = longest;
    }
}

bool sc_split_mesh_split(ScSplitMesh *split_mesh, const guint ends[2], float share, size_t *room)
{
    g_autoptr(GArray) sharers = g_array_new(FALSE, FALSE, sizeof(guint));
    sc_split_mesh_sharers(split_mesh, ends, sharers);
    const Edge edge = {MIN(ends[0], ends[1]), MAX(ends[0], ends[1]),
                       .share = sc_split_round_share(ends[0] < ends[1] ? share : 1 - share)};
    if (sharers->len == 0 || sharers->len > *room || !split_edge(split_mesh, edge, sharers))
        return false;
    *room -= sharers->len;
    return true;
}

void sc_split_mesh_halve(ScSplitMesh *split_mesh, guint index, size_t *room)
{
    g_autoptr(GArray) sharers = g_array_new(FALSE, FALSE, sizeof(guint));
    while (!triangle_at(split_mesh, index)->halved &&
           !is_collapsed(triangle_at(split_mesh, index))) {
        const Edge edge = find_last_edge(split_mesh, longest_edge(split_mesh, index), sharers);
        if (sharers->len > *room || !split_edge(split_mesh, edge, sharers))
            return;
        *room -= sharers->len;
    }
}
