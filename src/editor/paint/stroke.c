#include "editor/paint/stroke.h"

#include "editor/paint/blur.h"

/* Paint is sprayed from this far above the surface, so it passes bumps but not walls. In cells. */
#define NOZZLE_HEIGHT 0.5F
/* Two dabs are on one surface if the line between them is no steeper than this sine to either. */
#define JOIN_SLOPE 0.5F
/* One paint area serves a segment of the path that is up to this many radii across, plus its
 * margin. */
#define AREA_SPAN 3

struct ScStroke {
    ScCanvas *canvas;
    ScPaintOptions options;
    bool evens_light;
    ScDab last;
    bool has_last;
    bool has_reached;
    GPtrArray *changed; /* ScPaintTarget */
};

/* A segment of the path, with what is around it. */
typedef struct {
    const ScPaintArea *paint_area;
    const ScDab *dabs;
    const vec3s *nozzles;
    guint count;
} Segment;

ScStroke *sc_stroke_new(const ScLevel *level, const ScSelection *selection,
                        const ScPaintOptions *options, bool evens_light)
{
    ScStroke *stroke = g_new(ScStroke, 1);
    *stroke = (ScStroke){sc_canvas_new(level, options->selection_only ? selection : NULL), *options,
                         evens_light, .changed = g_ptr_array_new()};
    return stroke;
}

void sc_stroke_free(ScStroke *stroke)
{
    sc_canvas_free(stroke->canvas);
    g_ptr_array_unref(stroke->changed);
    g_free(stroke);
}

void sc_stroke_set_radius(ScStroke *stroke, float radius)
{
    stroke->options.radius = radius;
}

void sc_stroke_break(ScStroke *stroke)
{
    stroke->has_last = false;
}

bool sc_stroke_has_reached(const ScStroke *stroke)
{
    return stroke->has_reached;
}

/* The point raised above its surface, by less under a low ceiling. */
static vec3s lifted(const ScPaintArea *paint_area, vec3s point, vec3s normal)
{
    const float clearance = sc_paint_area_clearance(point);
    const vec3s start = sc_vec3_step(point, normal, clearance);
    float height = NOZZLE_HEIGHT;
    while (
        height > clearance &&
        !sc_paint_area_is_clear(paint_area, start, sc_vec3_step(start, normal, height + clearance)))
        height /= 2;
    return sc_vec3_step(start, normal, height);
}

static bool is_reached(const ScPaintArea *paint_area, const ScPaintVertex *point, vec3s nozzle,
                       vec3s painted_side)
{
    const bool from_behind =
        point->double_sided &&
        glms_vec3_dot(point->normal, glms_vec3_sub(nozzle, point->position)) < 0;
    const vec3s normal = from_behind ? glms_vec3_negate(point->normal) : point->normal;
    const vec3s probe = sc_paint_area_probe(paint_area, point, normal);
    /* The second test starts above the vertex, to clear the bumps of rough ground. */
    return sc_paint_area_is_clear(paint_area, nozzle, probe) ||
           (glms_vec3_dot(normal, painted_side) >= SC_SIMILAR_NORMALS &&
            sc_paint_area_is_clear(paint_area, nozzle, lifted(paint_area, probe, normal)));
}

/* How far along the line the point nearest to `place` is, from 0 to 1. */
static float share_along(vec3s from, vec3s to, vec3s place)
{
    const vec3s way = glms_vec3_sub(to, from);
    const float length2 = glms_vec3_norm2(way);
    return length2 > 0 ? glm_clamp_zo(glms_vec3_dot(glms_vec3_sub(place, from), way) / length2) : 1;
}

/* The greatest weight that the segment gives the point, or `weight` if that is more. */
static float weight_of(const ScPaintOptions *options, const Segment *segment,
                       const ScPaintVertex *point, float weight)
{
    for (guint end = segment->count; end-- > MIN(segment->count - 1, 1);) {
        const guint start = MAX(end, 1) - 1;
        const ScDab *from = &segment->dabs[start];
        const ScDab *to = &segment->dabs[end];
        const float share = share_along(from->point, to->point, point->position);
        const float distance =
            glms_vec3_distance(glms_vec3_lerp(from->point, to->point, share), point->position);
        const float offered = options->strength * glm_lerp(from->pressure, to->pressure, share) *
                              sc_falloff_at(options->falloff, distance / options->radius);
        if (offered > weight &&
            is_reached(segment->paint_area, point,
                       glms_vec3_lerp(segment->nozzles[start], segment->nozzles[end], share),
                       to->normal))
            weight = offered;
    }
    return weight;
}

static void set_paint(ScStroke *stroke, const ScPaintVertex *point, ScVertexPaint vertex_paint,
                      float weight)
{
    ScPaintTarget *target = point->target;
    target->weights[point->vertex] = weight;
    target->gains[point->vertex] = vertex_paint.gain;
    target->colors[point->vertex] = sc_vertex_paint_bytes(vertex_paint);
    if (!target->changed)
        g_ptr_array_add(stroke->changed, target);
    target->changed = true;
    stroke->has_reached = true;
}

static bool paint_segment(ScStroke *stroke, const ScDab *dabs, guint count, GError **error)
{
    const ScPaintOptions *options = &stroke->options;
    ScBounds box = sc_bounds_empty();
    for (guint i = 0; i < count; i++)
        box = sc_bounds_add(box, dabs[i].point);
    g_autoptr(ScPaintArea) paint_area =
        sc_canvas_area(stroke->canvas, box, options->radius + SC_PAINT_AREA_MARGIN, error);
    if (paint_area == NULL)
        return false;
    g_autofree vec3s *nozzles = g_new(vec3s, count);
    for (guint i = 0; i < count; i++)
        nozzles[i] = lifted(paint_area, dabs[i].point, dabs[i].normal);
    const Segment segment = {paint_area, dabs, nozzles, count};
    g_autoptr(ScBlur) blur =
        options->mode == SC_PAINT_SMOOTH ? sc_blur_new(paint_area, stroke->evens_light) : NULL;

    for (guint i = 0; i < paint_area->points->len; i++) {
        const ScPaintVertex *point = &g_array_index(paint_area->points, ScPaintVertex, i);
        const float so_far = point->target->weights[point->vertex];
        const float weight =
            point->target->takes_paint ? weight_of(options, &segment, point, so_far) : 0;
        if (weight <= so_far)
            continue;
        const ScVertexPaint before = sc_vertex_paint_of(point->target->tile, point->vertex);
        set_paint(stroke, point,
                  blur != NULL ? sc_vertex_paint_mix(before, sc_blur_at(blur, i), weight)
                               : sc_vertex_paint_painted(before, options, weight),
                  weight);
    }
    return true;
}

/* Whether two dabs lie on one surface. They do not when the pointer has crossed a silhouette onto
 * something further away. */
static bool are_joined(const ScDab *a, const ScDab *b)
{
    const vec3s way = glms_vec3_sub(b->point, a->point);
    const float rise =
        fmaxf(fabsf(glms_vec3_dot(way, a->normal)), fabsf(glms_vec3_dot(way, b->normal)));
    return glms_vec3_dot(a->normal, b->normal) > 0 &&
           rise <= JOIN_SLOPE * glms_vec3_norm(way) + sc_paint_area_clearance(a->point);
}

bool sc_stroke_extend(ScStroke *stroke, const ScDab *dabs, guint count, GError **error)
{
    if (count == 0)
        return true;
    const float span = AREA_SPAN * (stroke->options.radius + SC_PAINT_AREA_MARGIN);
    g_autoptr(GArray) run = g_array_new(FALSE, FALSE, sizeof(ScDab));
    if (stroke->has_last && are_joined(&stroke->last, &dabs[0]))
        g_array_append_val(run, stroke->last);
    for (guint i = 0; i < count; i++) {
        g_array_append_val(run, dabs[i]);
        const bool goes_on = i + 1 < count && are_joined(&dabs[i], &dabs[i + 1]);
        if (goes_on && glms_vec3_distance(g_array_index(run, ScDab, 0).point, dabs[i].point) < span)
            continue;
        if (!paint_segment(stroke, (const ScDab *)run->data, run->len, error))
            return false;
        g_array_remove_range(run, 0, run->len - goes_on);
    }
    stroke->last = dabs[count - 1];
    stroke->has_last = true;
    return true;
}

void sc_edit_add_stroke(ScEdit *edit, ScStroke *stroke)
{
    for (guint i = 0; i < stroke->changed->len; i++) {
        ScPaintTarget *target = stroke->changed->pdata[i];
        const guint count = target->mesh->data.vertex_count;
        /* From the level and not the target, since a relight may have arrived meanwhile. */
        ScTile *tile =
            SC_EDIT(ScTile, edit, sc_edit_find(edit, sc_record_key(SC_RECORD(target->tile))));
        sc_tile_set_paint(tile, target->gains, target->colors, count);
        target->changed = false;
    }
    g_ptr_array_set_size(stroke->changed, 0);
}

static bool clear_paint(ScEdit *edit, const ScTile *tile)
{
    if (tile == NULL || (!sc_tile_is_painted(tile) && tile->paint_source == NULL))
        return false;
    ScTile *changed = SC_EDIT(ScTile, edit, tile);
    sc_tile_set_paint(changed, NULL, NULL, 0);
    sc_bytes_take(&changed->paint_source, NULL);
    return true;
}

guint sc_edit_clear_paint(ScEdit *edit, const ScKey *keys, guint count)
{
    const ScLevel *level = sc_edit_level(edit);
    guint cleared = 0;
    for (guint i = 0; keys != NULL && i < count; i++)
        cleared += clear_paint(edit, sc_tile_or_brush(sc_level_find(level, keys[i])));
    for (ScWalk walk = sc_level_walk(level, keys == NULL ? SC_TILE_KINDS : 0); sc_walk_next(&walk);)
        cleared += clear_paint(edit, sc_tile_or_brush(walk.record));
    return cleared;
}
