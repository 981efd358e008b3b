#include "model/colors/paint-source.h"

#include "model/colors/resample.h"
#include "model/colors/vertex-paint.h"
#include "model/geometry/triangle-tree.h"

/* As a share of the brush's size. Each older triangle sinks this far behind its face, so that a
 * newer one in the same place is the nearer. */
#define SINK 1e-4F
/* In the same measure: a triangle this near to a face lies on it. */
#define ON_FACE 2e-3F
#define SAME_FACING 0.99F
/* The share of the way to its middle at which a triangle's corners are tested. */
#define INSET 0.05F

static const ScPaintedCorner *corners_of(GBytes *source, guint *count)
{
    *count = sc_bytes_size(source) / sizeof(ScPaintedCorner);
    return *count > 0 ? g_bytes_get_data(source, NULL) : NULL;
}

/* The tile has no paint yet. */
static void paint_from(ScTile *tile, GBytes *source, const ScMesh *mesh)
{
    guint count = 0;
    const ScPaintedCorner *corners = corners_of(source, &count);
    if (count == 0 || mesh->data.triangle_count == 0)
        return;
    g_autofree vec3s *positions = g_new(vec3s, count);
    g_autofree vec3s *normals = g_new0(vec3s, count);
    g_autofree uint32_t *indices = g_new(uint32_t, count);
    g_autofree float *gains = g_new(float, count);
    g_autofree ScRgba *colors = g_new(ScRgba, count);
    for (guint i = 0; i < count; i++) {
        positions[i] = corners[i].position;
        indices[i] = i;
        gains[i] = corners[i].gain;
        colors[i] = corners[i].color;
    }
    const ScMeshData from = {.vertex_count = count,
                             .triangle_count = count / 3,
                             .positions = positions,
                             .normals = normals,
                             .indices = indices};
    ScTile painted = {0};
    sc_tile_set_paint(&painted, gains, colors, count);
    g_autofree ScBlend *blends = sc_blends_between(&from, &mesh->data);
    sc_tile_blend_layers(&painted, count, blends, mesh->data.vertex_count);
    tile->paint_gain = painted.paint_gain;
    tile->paint_color = painted.paint_color;
}

static bool is_covered(const ScTriangleTree *tree, const ScFacet *facet)
{
    const vec3s middle = glms_vec3_divs(
        glms_vec3_add(glms_vec3_add(facet->corners[0], facet->corners[1]), facet->corners[2]), 3);
    for (int i = 0; i <= 3; i++) {
        const vec3s point = i < 3 ? glms_vec3_lerp(facet->corners[i], middle, INSET) : middle;
        if (sc_triangle_tree_nearest(tree, point, sc_facet_normal(facet), SAME_FACING).cost >
            ON_FACE)
            return false;
    }
    return true;
}

/* The mesh with the tile's paint, and the triangles of its source that the mesh does not cover. */
static GBytes *new_source(const ScTile *tile, const ScMesh *mesh)
{
    GByteArray *source = g_byte_array_new();
    for (size_t i = 0; i < 3 * (size_t)mesh->data.triangle_count; i++) {
        const uint32_t vertex = mesh->data.indices[i];
        const ScVertexPaint paint = sc_vertex_paint_of(tile, vertex);
        const ScPaintedCorner corner = {mesh->data.positions[vertex], paint.gain,
                                        sc_vertex_paint_bytes(paint)};
        g_byte_array_append(source, (const guint8 *)&corner, sizeof corner);
    }
    guint count = 0;
    const ScPaintedCorner *old = corners_of(tile->paint_source, &count);
    g_autoptr(ScTriangleTree) tree = count > 0 ? sc_triangle_tree_new(&mesh->data) : NULL;
    for (guint first = 0; first < count; first += 3) {
        const ScFacet facet = {
            {old[first].position, old[first + 1].position, old[first + 2].position}};
        const bool hidden = !is_covered(tree, &facet);
        for (guint i = first; hidden && i < first + 3; i++) {
            ScPaintedCorner corner = old[i];
            corner.position = sc_vec3_step(corner.position, sc_facet_normal(&facet), -SINK);
            g_byte_array_append(source, (const guint8 *)&corner, sizeof corner);
        }
    }
    return g_byte_array_free_to_bytes(source);
}

static bool same_bytes(GBytes *a, GBytes *b)
{
    return a == b || (a != NULL && b != NULL && g_bytes_equal(a, b));
}

void sc_tile_resample_from_source(ScTile *tile, const ScMesh *from, const ScMesh *to)
{
    ScTile expected = {0};
    paint_from(&expected, tile->paint_source, from);
    if (!same_bytes(expected.paint_gain, tile->paint_gain) ||
        !same_bytes(expected.paint_color, tile->paint_color))
        sc_bytes_take(&tile->paint_source, new_source(tile, from));
    sc_tile_clear_layers(&expected);
    sc_tile_set_paint(tile, NULL, NULL, 0);
    sc_tile_resample(tile, from, to);
    paint_from(tile, tile->paint_source, to);
}
