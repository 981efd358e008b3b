#include "editor/tools/elements.h"

#include "editor/tools/aim.h"
#include "editor/tools/marks.h"
#include "editor/tools/outlines.h"

/* In pixels of the user interface. */
#define VERTEX_REACH 9.0F
#define EDGE_REACH 6.0F
#define BOLD_WIDTH 3.5F
#define FILL_ALPHA 60
#define EDGE_ALPHA 110
/* In cells. */
#define SAME_POINT 2e-3F
/* The handles of more brushes than this would only hide them. */
#define MAX_BRUSHES 64

int sc_points_find(const GArray *points, vec3s point)
{
    for (guint i = 0; i < points->len; i++) {
        if (glms_vec3_distance(g_array_index(points, vec3s, i), point) < SAME_POINT)
            return (int)i;
    }
    return -1;
}

void sc_element_clear(ScElement *element)
{
    g_clear_pointer(&element->corners, g_array_unref);
}

typedef struct {
    const ScPointer *pointer;
    ScRay ray;
    bool only_faces;
    ScElement best;
    float distance; /* of that */
    bool edge_on;   /* that is a face which the view shows as a line */
} Search;

/* `count` corners of the face, from the one at `first`. */
static void consider(Search *search, ScElement element, const ScPolygon *polygon, guint first,
                     guint count)
{
    const float distance =
        glms_vec3_dot(glms_vec3_sub(element.grip, search->ray.origin), search->ray.direction);
    const ScElementType best = search->best.type;
    if (best != SC_ELEMENT_NONE &&
        (element.type > best || (element.type == best && distance >= search->distance)))
        return;
    element.corners = g_array_set_size(search->best.corners, count);
    for (guint i = 0; i < count; i++)
        g_array_index(element.corners, vec3s, i) =
            sc_point_to_cells(polygon->points[(first + i) % polygon->count]);
    search->best = element;
    search->distance = distance;
}

/* Such a face comes before the one that the ray meets, which reaches up to the same line. */
static void try_edge_on_face(Search *search, const ScBrush *brush, const ScSolidFace *face)
{
    const ScPolygon *polygon = face->polygon;
    const ScPoint normal = face->plane.normal;
    g_autofree vec3s *corners = g_new(vec3s, polygon->count);
    for (guint i = 0; i < polygon->count; i++)
        corners[i] = sc_point_to_cells(polygon->points[i]);
    if (!sc_aim_at_edge_on_face(search->pointer, corners, polygon->count,
                                sc_vec3(normal.x, normal.y, normal.z)))
        return;
    if (!search->edge_on)
        search->best.type = SC_ELEMENT_NONE;
    search->edge_on = true;
    const vec3s grip = sc_point_to_cells(polygon->points[0]);
    consider(search, (ScElement){SC_ELEMENT_FACE, brush, grip, .plane = face->plane}, polygon, 0,
             polygon->count);
}

static void try_piece(Search *search, const ScBrush *brush, const ScConvex *piece)
{
    float span[2];
    const bool crosses = sc_convex_span(piece, search->ray, span);
    /* From inside a room, the wall in view is where the ray leaves its cut. */
    const vec3s entry = sc_vec3_step(search->ray.origin, search->ray.direction, span[span[0] <= 0]);
    for (guint i = 0; i < piece->faces->len; i++) {
        const ScSolidFace *face = sc_convex_face_at(piece, i);
        const ScPolygon *polygon = face->polygon;
        if (search->only_faces)
            try_edge_on_face(search, brush, face);
        if (crosses && !search->edge_on &&
            fabs(sc_plane_height(face->plane, sc_point_from_cells(entry))) < SC_PLANE_EPSILON)
            consider(search, (ScElement){SC_ELEMENT_FACE, brush, entry, .plane = face->plane},
                     polygon, 0, polygon->count);
        for (guint each = 0; !search->only_faces && each < polygon->count; each++) {
            const vec3s from = sc_point_to_cells(polygon->points[each]);
            const vec3s to = sc_point_to_cells(polygon->points[(each + 1) % polygon->count]);
            if (sc_aim_at_line(search->pointer, from, from).pixels < VERTEX_REACH)
                consider(search, (ScElement){SC_ELEMENT_VERTEX, brush, from}, polygon, each, 1);
            else if (sc_aim_at_line(search->pointer, from, to).pixels < EDGE_REACH)
                consider(
                    search,
                    (ScElement){SC_ELEMENT_EDGE, brush, sc_line_near_ray(from, to, search->ray)},
                    polygon, each, 2);
        }
    }
}

ScElement sc_element_under_pointer(ScToolContext *context, bool only_faces)
{
    Search search = {&context->pointer, sc_pointer_ray(&context->pointer), only_faces,
                     .best.corners = g_array_new(FALSE, FALSE, sizeof(vec3s))};
    g_autoptr(GPtrArray) brushes = sc_selected_brushes(context->document);
    for (guint i = 0; context->pointer_inside && i < MIN(brushes->len, MAX_BRUSHES); i++) {
        g_autoptr(GPtrArray) pieces = sc_brush_pieces(brushes->pdata[i]);
        for (guint each = 0; each < pieces->len; each++)
            try_piece(&search, brushes->pdata[i], pieces->pdata[each]);
    }
    return search.best;
}

void sc_element_draw(const ScElement *element, const ScView *view, ScOverlay *overlay)
{
    const vec3s *corners = (const vec3s *)element->corners->data;
    const guint count = element->corners->len;
    for (guint i = 0; i < count; i++) {
        sc_mark_point(overlay, view, corners[i], SC_ACTIVE_COLOR);
        if (count > 1)
            sc_overlay_line(overlay, corners[i], corners[(i + 1) % count],
                            (ScPen){SC_ACTIVE_COLOR, BOLD_WIDTH, SC_DEPTH_ON_TOP});
        if (i >= 2)
            sc_overlay_triangle(overlay, corners[0], corners[i - 1], corners[i],
                                (ScPen){sc_faded(SC_ACTIVE_COLOR, FILL_ALPHA), 0, SC_DEPTH_ON_TOP});
    }
}

void sc_mark_elements(const ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    g_autoptr(GPtrArray) brushes = sc_selected_brushes(context->document);
    for (guint i = 0; i < MIN(brushes->len, MAX_BRUSHES); i++) {
        g_autoptr(GPtrArray) pieces = sc_brush_pieces(brushes->pdata[i]);
        for (guint each = 0; each < pieces->len; each++) {
            sc_mark_convex(overlay, pieces->pdata[each],
                           (ScPen){sc_faded(SC_BUILD_COLOR, EDGE_ALPHA), 1, SC_DEPTH_ON_TOP});
            g_autoptr(GArray) corners = sc_convex_corners(pieces->pdata[each]);
            for (guint at = 0; at < corners->len; at++) {
                const vec3s corner = g_array_index(corners, vec3s, at);
                const bool marked = sc_points_find(context->points, corner) >= 0;
                sc_mark_point(overlay, view, corner, marked ? SC_ERASE_COLOR : SC_BUILD_COLOR);
            }
        }
    }
}
