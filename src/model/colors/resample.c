#include "model/colors/resample.h"

#include "model/geometry/triangle-tree.h"
#include "model/geometry/weld.h"

/* The cosine of the largest turn, 65 degrees, that a face may make and keep its paint. */
#define MIN_FACING 0.42F
/* Several faces meet at a vertex, and may be painted differently. The search starts this share of
 * the way into one of the vertex's own. */
#define INSET 0.002F
/* As a share of that face's longest edge: nearer than this is on the same surface. */
#define SAME_SURFACE 1e-3F

typedef struct {
    guint triangle;
    float area; /* 0 for a vertex of no face */
} OwnFace;

/* The largest at each vertex. */
static OwnFace *own_faces(const ScMeshData *mesh)
{
    OwnFace *faces = g_new0(OwnFace, mesh->vertex_count);
    for (guint i = 0; i < mesh->triangle_count; i++) {
        const ScFacet facet = sc_mesh_own_facet(mesh, i);
        const float area = glms_vec3_norm(sc_facet_cross(&facet));
        for (size_t corner = 0; corner < 3; corner++) {
            OwnFace *face = &faces[mesh->indices[3 * (size_t)i + corner]];
            if (area > face->area)
                *face = (OwnFace){i, area};
        }
    }
    return faces;
}

static ScBlend blend_at(const ScTriangleTree *tree, const ScMeshData *from, vec3s vertex,
                        const ScFacet *face, vec3s normal)
{
    const vec3s middle = glms_vec3_divs(
        glms_vec3_add(glms_vec3_add(face->corners[0], face->corners[1]), face->corners[2]), 3);
    const vec3s inside = glms_vec3_lerp(vertex, middle, INSET);
    ScNearestTriangle found = sc_triangle_tree_nearest(tree, inside, normal, MIN_FACING);
    bool unpainted = false;
    if (isinf(found.cost)) {
        /* A face that has only been flipped keeps its paint. */
        found = sc_triangle_tree_nearest(tree, middle, glms_vec3_negate(normal), MIN_FACING);
        unpainted = !(found.cost <= SAME_SURFACE * sc_facet_longest_edge(face));
        found = unpainted
                    ? sc_triangle_tree_nearest(tree, inside, glms_vec3_zero(), 0)
                    : sc_triangle_tree_nearest(tree, inside, glms_vec3_negate(normal), MIN_FACING);
    }
    ScBlend blend = sc_blend_on_triangle(from, found.triangle, vertex);
    blend.unpainted = unpainted;
    return blend;
}

guint *sc_match_vertices(const ScMeshData *from, const ScMeshData *to)
{
    const size_t count = (size_t)from->vertex_count + to->vertex_count;
    g_autofree vec3s *items = g_new(vec3s, 2 * count);
    for (size_t i = 0; i < count; i++) {
        const ScMeshData *mesh = i < from->vertex_count ? from : to;
        const size_t index = i < from->vertex_count ? i : i - from->vertex_count;
        items[2 * i] = mesh->positions[index];
        items[2 * i + 1] = mesh->normals[index];
    }
    g_autofree guint *numbers = sc_weld_identical(items, count, 2 * sizeof *items);
    g_autofree guint *olds = g_new0(guint, count);
    g_autofree guint *uses = g_new0(guint, count);
    for (guint i = 0; i < from->vertex_count; i++) {
        olds[numbers[i]] = i;
        uses[numbers[i]]++;
    }
    guint *matches = g_new(guint, to->vertex_count);
    for (guint i = 0; i < to->vertex_count; i++) {
        const guint number = numbers[from->vertex_count + i];
        matches[i] = uses[number] == 1 ? olds[number] : G_MAXUINT;
    }
    return matches;
}

ScBlend *sc_blends_between(const ScMeshData *from, const ScMeshData *to)
{
    g_autoptr(ScTriangleTree) tree = NULL;
    g_autofree guint *matches = sc_match_vertices(from, to);
    g_autofree OwnFace *faces = own_faces(to);
    ScBlend *blends = g_new(ScBlend, to->vertex_count);
    for (guint i = 0; i < to->vertex_count; i++) {
        if (matches[i] != G_MAXUINT) {
            blends[i] = sc_blend_of_vertex(matches[i]);
            continue;
        }
        tree = tree != NULL ? tree : sc_triangle_tree_new(from);
        const vec3s vertex = to->positions[i];
        const bool has_face = faces[i].area > 0;
        const ScFacet face = has_face ? sc_mesh_own_facet(to, faces[i].triangle)
                                      : (ScFacet){{vertex, vertex, vertex}};
        const vec3s normal =
            has_face ? glms_vec3_divs(sc_facet_cross(&face), faces[i].area) : to->normals[i];
        blends[i] = blend_at(tree, from, vertex, &face, normal);
    }
    return blends;
}

void sc_tile_resample(ScTile *tile, const ScMesh *from, const ScMesh *to)
{
    if (!sc_tile_has_layers(tile) || sc_mesh_same_vertices(from, to))
        return;
    if (from->data.triangle_count == 0 || to->data.triangle_count == 0) {
        sc_tile_clear_layers(tile);
        return;
    }
    g_autofree ScBlend *blends = sc_blends_between(&from->data, &to->data);
    sc_tile_blend_layers(tile, from->data.vertex_count, blends, to->data.vertex_count);
}
