#include "model/display/overlay.h"

#include <string.h>

#define RING_SEGMENTS 48
#define CONE_SEGMENTS 12

static void clear_ghost(gpointer data)
{
    sc_mesh_unref(((ScOverlayGhost *)data)->mesh);
}

ScOverlay *sc_overlay_new(void)
{
    ScOverlay *overlay = g_new(ScOverlay, 1);
    overlay->lines = g_array_new(FALSE, FALSE, sizeof(ScOverlayLine));
    overlay->triangles = g_array_new(FALSE, FALSE, sizeof(ScOverlayTriangle));
    overlay->ghosts = g_array_new(FALSE, FALSE, sizeof(ScOverlayGhost));
    g_array_set_clear_func(overlay->ghosts, clear_ghost);
    return overlay;
}

void sc_overlay_free(ScOverlay *overlay)
{
    g_array_unref(overlay->lines);
    g_array_unref(overlay->triangles);
    g_array_unref(overlay->ghosts);
    g_free(overlay);
}

/* For plain data without padding. */
static bool same_entries(GArray *a, GArray *b)
{
    const size_t size = (size_t)a->len * g_array_get_element_size(a);
    return a->len == b->len && (size == 0 || memcmp(a->data, b->data, size) == 0);
}

static bool same_ghost(const ScOverlayGhost *a, const ScOverlayGhost *b)
{
    for (int column = 0; column < 4; column++) {
        if (!glms_vec4_eqv(a->matrix.col[column], b->matrix.col[column]))
            return false;
    }
    return memcmp(&a->tint, &b->tint, sizeof a->tint) == 0 &&
           sc_record_equal(&a->mesh->record, &b->mesh->record);
}

bool sc_overlay_equal(const ScOverlay *a, const ScOverlay *b)
{
    if (a->ghosts->len != b->ghosts->len)
        return false;
    for (guint i = 0; i < a->ghosts->len; i++) {
        if (!same_ghost(&g_array_index(a->ghosts, ScOverlayGhost, i),
                        &g_array_index(b->ghosts, ScOverlayGhost, i)))
            return false;
    }
    return same_entries(a->lines, b->lines) && same_entries(a->triangles, b->triangles);
}

void sc_overlay_line(ScOverlay *overlay, vec3s from, vec3s to, ScPen pen)
{
    const ScOverlayLine line = {from, to, pen};
    g_array_append_val(overlay->lines, line);
}

static void find_corners(ScBounds bounds, const mat4s *matrix, vec3s corners[8])
{
    for (int i = 0; i < 8; i++) {
        const vec3s corner = sc_bounds_corner(bounds, i);
        corners[i] = matrix != NULL ? sc_matrix_point(matrix, corner) : corner;
    }
}

void sc_overlay_box(ScOverlay *overlay, ScBounds bounds, const mat4s *matrix, ScPen pen)
{
    vec3s corners[8];
    find_corners(bounds, matrix, corners);
    for (int i = 0; i < 8; i++) {
        for (int axis_bit = 1; axis_bit < 8; axis_bit *= 2) {
            if (!(i & axis_bit))
                sc_overlay_line(overlay, corners[i], corners[i | axis_bit], pen);
        }
    }
}

static vec3s on_circle(vec3s centre, vec3s normal, float radius, float turns)
{
    vec3s tangent;
    vec3s bitangent;
    sc_tangent_frame(normal, &tangent, &bitangent);
    const float angle = 2 * GLM_PIf * turns;
    return sc_vec3_step(sc_vec3_step(centre, tangent, radius * cosf(angle)), bitangent,
                        radius * sinf(angle));
}

void sc_overlay_ring(ScOverlay *overlay, vec3s centre, vec3s normal, float radius, ScPen pen)
{
    for (int i = 0; i < RING_SEGMENTS; i++)
        sc_overlay_line(overlay, on_circle(centre, normal, radius, (float)i / RING_SEGMENTS),
                        on_circle(centre, normal, radius, (i + 1.0F) / RING_SEGMENTS), pen);
}

void sc_overlay_triangle(ScOverlay *overlay, vec3s a, vec3s b, vec3s c, ScPen pen)
{
    const ScOverlayTriangle triangle = {{a, b, c}, pen};
    g_array_append_val(overlay->triangles, triangle);
}

void sc_overlay_quad(ScOverlay *overlay, const vec3s corners[4], ScPen pen)
{
    sc_overlay_triangle(overlay, corners[0], corners[1], corners[2], pen);
    sc_overlay_triangle(overlay, corners[0], corners[2], corners[3], pen);
}

void sc_overlay_solid_box(ScOverlay *overlay, ScBounds bounds, const mat4s *matrix, ScPen pen)
{
    static const int faces[6][4] = {{0, 2, 6, 4}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                    {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}};
    vec3s corners[8];
    find_corners(bounds, matrix, corners);
    for (size_t i = 0; i < G_N_ELEMENTS(faces); i++) {
        const int *face = faces[i];
        const vec3s quad[] = {corners[face[0]], corners[face[1]], corners[face[2]],
                              corners[face[3]]};
        sc_overlay_quad(overlay, quad, pen);
    }
}

void sc_overlay_cone(ScOverlay *overlay, vec3s base, vec3s tip, float radius, ScPen pen)
{
    const vec3s axis = glms_vec3_normalize(glms_vec3_sub(tip, base));
    for (int i = 0; i < CONE_SEGMENTS; i++) {
        const vec3s from = on_circle(base, axis, radius, (float)i / CONE_SEGMENTS);
        const vec3s to = on_circle(base, axis, radius, (i + 1.0F) / CONE_SEGMENTS);
        sc_overlay_triangle(overlay, from, to, tip, pen);
        sc_overlay_triangle(overlay, to, from, base, pen);
    }
}

void sc_overlay_ghost(ScOverlay *overlay, const ScMesh *mesh, const mat4s *matrix, ScRgba tint)
{
    const ScOverlayGhost ghost = {(const ScMesh *)sc_record_ref(&mesh->record), *matrix, tint};
    g_array_append_val(overlay->ghosts, ghost);
}
