#include "editor/edits/brushes.h"

#include "editor/edits/links.h"
#include "editor/edits/motion.h"
#include "model/csg/surface.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

#define SAME_WAY 0.99999
/* The cosine of the largest turn that a face may make and keep the position of its texture. */
#define KEEPS_AXES 0.7
/* In cells. */
#define HAIR 2e-3F

static int compare_brushes(gconstpointer a, gconstpointer b)
{
    return sc_brush_compare(*(const ScBrush *const *)a, *(const ScBrush *const *)b);
}

/* NULL if what is selected at that index is no brush, or is locked. */
static const ScRecord *movable_brush(const ScDocument *document, guint index)
{
    const ScKey key = sc_selection_keys(sc_document_selection(document))[index];
    const ScRecord *record =
        key.kind == SC_KIND_BRUSH ? sc_level_find(sc_document_level(document), key) : NULL;
    return sc_is_movable(record) ? record : NULL;
}

GPtrArray *sc_selected_brushes(const ScDocument *document)
{
    GPtrArray *brushes = sc_record_list_new();
    for (guint i = 0; i < sc_selection_count(sc_document_selection(document)); i++) {
        const ScRecord *brush = movable_brush(document, i);
        if (brush != NULL)
            g_ptr_array_add(brushes, sc_record_ref(brush));
    }
    g_ptr_array_sort(brushes, compare_brushes);
    return brushes;
}

bool sc_selection_has_brushes(const ScDocument *document, guint at_least)
{
    const guint count = sc_selection_count(sc_document_selection(document));
    guint found = 0;
    for (guint i = 0; i < count && found < at_least; i++)
        found += movable_brush(document, i) != NULL;
    return found >= at_least;
}

GPtrArray *sc_convex_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)sc_convex_free);
}

ScConvex *sc_convex_around(const GArray *corners, GError **error)
{
    if (corners->len > SC_MAX_BRUSH_POINTS) {
        g_set_error(error, SC_ERROR, SC_ERROR_UNSUPPORTED,
                    _("A brush cannot have over %d vertices"), SC_MAX_BRUSH_POINTS);
        return NULL;
    }
    g_autofree ScPoint *points = g_new(ScPoint, corners->len + 1);
    for (guint i = 0; i < corners->len; i++)
        points[i] = sc_point_from_cells(g_array_index(corners, vec3s, i));
    g_autoptr(GArray) planes = sc_hull_planes(points, corners->len);
    ScConvex *convex =
        planes != NULL ? sc_convex_new((const ScPlane *)planes->data, planes->len) : NULL;
    if (convex == NULL)
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, _("The brush would be flat"));
    return convex;
}

static ScPlane *planes_of(const ScConvex *convex)
{
    ScPlane *planes = g_new(ScPlane, convex->faces->len + 1);
    for (guint i = 0; i < convex->faces->len; i++)
        planes[i] = sc_convex_face_at(convex, i)->plane;
    return planes;
}

ScConvex *sc_convex_behind(const ScConvex *convex, ScPlane plane)
{
    g_autofree ScPlane *planes = planes_of(convex);
    planes[convex->faces->len] = plane;
    return sc_convex_new(planes, convex->faces->len + 1);
}

bool sc_planes_equal(ScPlane a, ScPlane b)
{
    return sc_point_dot(a.normal, b.normal) > SAME_WAY &&
           fabs(a.distance - b.distance) < 2 * SC_PLANE_EPSILON;
}

ScConvex *sc_convex_offset(const ScConvex *convex, const ScPlane *only, float distance)
{
    g_autofree ScPlane *planes = planes_of(convex);
    for (guint i = 0; i < convex->faces->len; i++) {
        if (only == NULL || sc_planes_equal(planes[i], *only))
            planes[i].distance += distance * SC_UNITS_PER_CELL;
    }
    return sc_convex_new(planes, convex->faces->len);
}

/* Of those that look the same way, the nearest. NULL if there are no pieces. */
static const ScSolidFace *most_alike(const GPtrArray *pieces, const ScSolidFace *face)
{
    const ScPoint centre = sc_polygon_centre(face->polygon);
    const ScSolidFace *best = NULL;
    double highest = -INFINITY;
    for (guint i = 0; pieces != NULL && i < pieces->len; i++) {
        const ScConvex *piece = pieces->pdata[i];
        for (guint each = 0; each < piece->faces->len; each++) {
            const ScSolidFace *other = sc_convex_face_at(piece, each);
            const double score =
                sc_point_dot(other->plane.normal, face->plane.normal) -
                fabs(sc_plane_height(other->plane, centre)) / SC_MAX_CONVEX_COORDINATE;
            best = score > highest ? other : best;
            highest = MAX(highest, score);
        }
    }
    return best;
}

void sc_brush_set_convex(ScBrush *brush, const ScConvex *shape, const GPtrArray *like)
{
    g_autoptr(GArray) corners = sc_convex_corners(shape);
    for (guint i = 0; i < corners->len; i++) {
        vec3s *corner = &g_array_index(corners, vec3s, i);
        *corner = glms_vec3_adds(sc_brush_own_point(brush, sc_point_from_cells(*corner)), 0);
    }
    brush->form.shape = SC_SHAPE_CONVEX;
    g_clear_pointer(&brush->points, g_bytes_unref);
    g_clear_pointer(&brush->faces, g_ptr_array_unref);
    brush->points = g_bytes_new(corners->data, corners->len * sizeof(vec3s));
    for (guint i = 0; i < shape->faces->len; i++) {
        const ScSolidFace *face = sc_convex_face_at(shape, i);
        const ScSolidFace *source = most_alike(like, face);
        if (source == NULL)
            return;
        const bool keeps =
            source->has_axes && sc_point_dot(source->plane.normal, face->plane.normal) > KEEPS_AXES;
        sc_brush_set_face(brush, face->plane.normal, source->material,
                          keeps ? &source->axes : NULL);
    }
}

bool sc_brush_set_hull(ScBrush *brush, const GPtrArray *pieces, GError **error)
{
    /* One piece at a time, since most corners end up inside. */
    g_autoptr(ScConvex) hull = NULL;
    for (guint i = 0; i < pieces->len; i++) {
        g_autoptr(GArray) corners = sc_convex_corners(pieces->pdata[i]);
        if (hull != NULL) {
            g_autoptr(GArray) before = sc_convex_corners(hull);
            g_array_append_vals(corners, before->data, before->len);
            sc_convex_free(hull);
        }
        hull = sc_convex_around(corners, error);
        if (hull == NULL)
            return false;
    }
    if (hull != NULL)
        sc_brush_set_convex(brush, hull, pieces);
    return true;
}

static ScBrush *new_like(const ScBrush *brush)
{
    ScBrush *other = sc_brush_new();
    other->form = brush->form;
    other->operation = brush->operation;
    if (brush->operation == SC_BRUSH_TRIGGER)
        sc_text_set(&other->class_name, brush->class_name);
    other->tile.visible = brush->tile.visible;
    other->tile.solid = brush->tile.solid;
    other->tile.casts_shadow = brush->tile.casts_shadow;
    other->tile.placed.transform = brush->tile.placed.transform;
    SC_RECORD(other)->parent = brush->tile.placed.record.parent;
    SC_RECORD(other)->layer = brush->tile.placed.record.layer;
    return other;
}

ScBrush *sc_brush_new_convex(const ScConvex *shape, const ScBrush *model)
{
    ScBrush *brush = model != NULL ? new_like(model) : sc_brush_new();
    const ScBounds box = {sc_point_to_cells(shape->box.min), sc_point_to_cells(shape->box.max)};
    brush->tile.placed.transform = (ScTransform){
        sc_middle_of_base(box),
        .scale = glms_vec3_clamp(sc_bounds_size(box), SC_MIN_BRUSH_SIZE, SC_MAX_BRUSH_SIZE)};
    g_autoptr(GPtrArray) like = model != NULL ? sc_brush_pieces(model) : NULL;
    sc_brush_set_convex(brush, shape, like);
    return brush;
}

ScKey sc_edit_add_brush(ScEdit *edit, ScBrush *brush)
{
    for (ScWalk walk = sc_level_walk(sc_edit_level(edit), SC_KIND_BIT(SC_KIND_BRUSH));
         sc_walk_next(&walk);)
        brush->order = MAX(brush->order, sc_brush_cast(walk.record)->order);
    return sc_edit_add(edit, SC_RECORD(brush));
}

/* Whether new parts of `brush` with this order would change places with a brush that they cut, or
 * are cut by. Their ids are the highest. */
static bool changes_a_cut(const ScLevel *level, const ScBrush *brush, const GPtrArray *pieces,
                          int order)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_BRUSH)); sc_walk_next(&walk);) {
        const ScBrush *other = sc_brush_cast(walk.record);
        if (walk.record->parent != brush->tile.placed.record.parent ||
            other->operation == brush->operation ||
            (sc_brush_compare(other, brush) > 0) == (other->order > order))
            continue;
        for (guint i = 1; i < pieces->len; i++) {
            const ScConvex *piece = pieces->pdata[i];
            const ScBounds box = {sc_point_to_cells(piece->box.min),
                                  sc_point_to_cells(piece->box.max)};
            if (sc_bounds_overlap(box, other->bounds))
                return true;
        }
    }
    return false;
}

/* The order that makes new parts of `brush` cut, and be cut, as the whole was. Later brushes are
 * moved back only if they must be, since each is then worked out again. */
static int order_for_parts(ScEdit *edit, const ScBrush *brush, const GPtrArray *pieces)
{
    const ScLevel *level = sc_edit_level(edit);
    const int order = SC_EDIT(ScBrush, edit, brush)->order;
    const int lead = brush->operation == SC_BRUSH_ADD && order > -SC_MAX_ID;
    if (!changes_a_cut(level, brush, pieces, brush->order - lead))
        return order - lead;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_BRUSH)); sc_walk_next(&walk);) {
        if (walk.record->parent == brush->tile.placed.record.parent &&
            sc_brush_compare(sc_brush_cast(walk.record), brush) > 0) {
            ScBrush *later = SC_EDIT(ScBrush, edit, walk.record);
            later->order += later->order < SC_MAX_ID;
        }
    }
    return order;
}

void sc_edit_reshape(ScEdit *edit, const ScBrush *brush, const GPtrArray *pieces, GArray *keys)
{
    g_autoptr(GPtrArray) old = sc_brush_pieces(brush);
    ScKey key = sc_record_key(SC_RECORD(brush));
    if (pieces->len == 0)
        sc_edit_remove(edit, key);
    const int order = pieces->len > 1 ? order_for_parts(edit, brush, pieces) : 0;
    for (guint i = 0; i < pieces->len; i++) {
        ScBrush *piece =
            i == 0 ? SC_EDIT(ScBrush, edit, brush) : (ScBrush *)sc_record_copy(SC_RECORD(brush));
        sc_brush_set_convex(piece, pieces->pdata[i], old);
        if (i > 0) {
            piece->order = order;
            sc_node_keep_own_switches(SC_RECORD(piece));
            SC_RECORD(piece)->import = SC_NO_ID;
            g_clear_pointer(&SC_RECORD(piece)->part, g_free);
            key = sc_edit_add(edit, SC_RECORD(piece));
        }
        if (keys != NULL)
            g_array_append_val(keys, key);
    }
}

ScBrush *sc_brush_new_inside(const ScBrush *brush, GError **error)
{
    g_autoptr(GPtrArray) pieces = sc_brush_pieces(brush);
    if (pieces->len != 1 || brush->operation != SC_BRUSH_ADD) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    _("Only a brush that is one solid piece can be hollow"));
        return NULL;
    }
    g_autoptr(ScConvex) inside = sc_convex_offset(pieces->pdata[0], NULL, -SC_WALL_THICKNESS);
    const ScPlaced *placed = &brush->tile.placed;
    const vec3s size = glms_vec3_subs(placed->transform.scale, 2 * SC_WALL_THICKNESS);
    const ScShape shape = brush->form.shape;
    const bool scales =
        shape == SC_SHAPE_BOX || shape == SC_SHAPE_CYLINDER || shape == SC_SHAPE_ARCH;
    if (inside == NULL || (scales && glms_vec3_min(size) < SC_MIN_BRUSH_SIZE)) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID, _("The brush is too thin to be hollow"));
        return NULL;
    }
    ScBrush *cutter = new_like(brush);
    cutter->operation = SC_BRUSH_SUBTRACT;
    if (!scales) {
        sc_brush_set_convex(cutter, inside, NULL);
        return cutter;
    }
    cutter->tile.placed.transform.scale = size;
    cutter->tile.placed.transform.position =
        sc_vec3_step(placed->transform.position,
                     glms_vec3_normalize(glms_vec3(placed->matrix.col[1])), SC_WALL_THICKNESS);
    return cutter;
}

bool sc_convex_span(const ScConvex *convex, ScRay ray, float span[2])
{
    const ScPoint origin = sc_point_from_cells(ray.origin);
    const ScPoint direction = sc_point_from_cells(ray.direction);
    span[0] = -INFINITY;
    span[1] = INFINITY;
    for (guint i = 0; i < convex->faces->len; i++) {
        const ScPlane plane = sc_convex_face_at(convex, i)->plane;
        const double height = sc_plane_height(plane, origin);
        const double pace = sc_point_dot(plane.normal, direction);
        if (pace < 0)
            span[0] = MAX(span[0], (float)(-height / pace));
        else if (pace > 0)
            span[1] = MIN(span[1], (float)(-height / pace));
        else if (height > 0)
            return false;
    }
    return span[0] < span[1] && span[1] > 0;
}

typedef struct {
    const ScBrush *brush;
    float span[2];
} Crossing;

static GArray *crossings_of(const ScLevel *level, ScId group, ScRay ray, float reach)
{
    GArray *crossings = g_array_new(FALSE, FALSE, sizeof(Crossing));
    const ScBounds way = sc_bounds_add((ScBounds){ray.origin, ray.origin},
                                       sc_vec3_step(ray.origin, ray.direction, reach));
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_BRUSH)); sc_walk_next(&walk);) {
        Crossing crossing = {sc_brush_cast(walk.record)};
        if (walk.record->parent != group || sc_is_trigger(walk.record) ||
            !sc_bounds_overlap(way, crossing.brush->bounds))
            continue;
        g_autoptr(GPtrArray) pieces = sc_brush_pieces(crossing.brush);
        for (guint i = 0; i < pieces->len; i++) {
            if (sc_convex_span(pieces->pdata[i], ray, crossing.span))
                g_array_append_val(crossings, crossing);
        }
    }
    return crossings;
}

float sc_solid_depth(const ScLevel *level, const ScBrush *brush, ScRay ray, float reach)
{
    g_autoptr(GArray) crossings = crossings_of(level, brush->tile.placed.record.parent, ray, reach);
    for (float depth = 0; depth <= reach + HAIR;) {
        const ScBrush *last = NULL;
        float next = INFINITY;
        for (guint i = 0; i < crossings->len; i++) {
            const Crossing *each = &g_array_index(crossings, Crossing, i);
            if (each->span[1] <= depth + HAIR)
                continue;
            const bool inside = each->span[0] <= depth + HAIR;
            next = MIN(next, each->span[inside]);
            if (inside && (last == NULL || sc_brush_compare(each->brush, last) > 0))
                last = each->brush;
        }
        if (last == NULL || last->operation == SC_BRUSH_SUBTRACT)
            return depth;
        depth = next;
    }
    return 0;
}

bool sc_merge_brushes(ScDocument *document, GError **error)
{
    g_autoptr(GPtrArray) brushes = sc_selected_brushes(document);
    if (brushes->len < 2)
        return true;
    /* The first stays, since whatever cut any of them cuts that. */
    const ScBrush *first = brushes->pdata[0];
    g_autoptr(ScEdit) edit = sc_document_edit(document, _("Merge Brushes"));
    g_autoptr(GPtrArray) pieces = sc_convex_list_new();
    for (guint i = 0; i < brushes->len; i++) {
        const ScBrush *brush = brushes->pdata[i];
        if (sc_is_trigger(SC_RECORD(brush)) != sc_is_trigger(SC_RECORD(first)))
            return sc_fail(error, SC_ERROR_INVALID, _("Triggers can only be merged with triggers"));
        if (brush->operation != first->operation)
            return sc_fail(error, SC_ERROR_INVALID,
                           _("Brushes that add cannot be merged with brushes that subtract"));
        g_ptr_array_extend_and_steal(pieces, sc_brush_pieces(brush));
        if (i > 0)
            sc_edit_remove(edit, sc_record_key(SC_RECORD(brush)));
    }
    if (!sc_brush_set_hull(SC_EDIT(ScBrush, edit, first), pieces, error))
        return false;
    return sc_document_apply(document, g_steal_pointer(&edit), error);
}

bool sc_hollow_brushes(ScDocument *document, GError **error)
{
    g_autoptr(GPtrArray) brushes = sc_selected_brushes(document);
    g_autoptr(ScEdit) edit = sc_document_edit(document, _("Hollow"));
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < brushes->len; i++) {
        ScBrush *inside = sc_brush_new_inside(brushes->pdata[i], error);
        if (inside == NULL)
            return false;
        const ScKey both[] = {sc_record_key(brushes->pdata[i]), sc_edit_add_brush(edit, inside)};
        g_array_append_vals(keys, both, 2);
    }
    if (!sc_document_apply(document, g_steal_pointer(&edit), error))
        return false;
    sc_select_as_shown_in(document, sc_document_open_group(document), (const ScKey *)keys->data,
                          keys->len);
    return true;
}

bool sc_toggle_subtract(ScDocument *document, GError **error)
{
    g_autoptr(GPtrArray) brushes = sc_selected_brushes(document);
    bool any_adds = false;
    for (guint i = 0; i < brushes->len; i++)
        any_adds |= sc_brush_cast(brushes->pdata[i])->operation == SC_BRUSH_ADD;
    const ScLevel *level = sc_document_level(document);
    ScEdit *edit = sc_document_edit(document, any_adds ? _("Subtract") : _("Add"));
    for (guint i = 0; i < brushes->len; i++) {
        ScBrush *brush = SC_EDIT(ScBrush, edit, brushes->pdata[i]);
        brush->operation = any_adds ? SC_BRUSH_SUBTRACT : SC_BRUSH_ADD;
        /* It is to cut what it is in, even if that was drawn later. */
        for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_BRUSH));
             any_adds && sc_walk_next(&walk);) {
            const ScBrush *other = sc_brush_cast(walk.record);
            if (sc_bounds_overlap(other->bounds, brush->bounds) &&
                sc_brush_compare(other, brush) > 0)
                brush->order = MIN(other->order + 1, SC_MAX_ID);
        }
    }
    return sc_document_apply(document, edit, error);
}
