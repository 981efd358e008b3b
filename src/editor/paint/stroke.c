#include "editor/paint/stroke.h"

#include "editor/paint/blur.h"
#include "editor/paint/layer-fit.h"

/* Paint is sprayed from this far above the surface, so it passes bumps but not walls. In cells. */
#define NOZZLE_HEIGHT 0.5F
/* Two dabs are on one surface if the line between them is no steeper than this sine to either. */
#define JOIN_SLOPE 0.5F
/* One patch serves a stretch of the path that is up to this many radii across, plus its margin. */
#define PATCH_SPAN 3

struct ScStroke {
    ScCanvas *canvas;
    ScPaintOptions options;
    bool evens_light;
    ScDab last;
    bool has_last;
    bool has_reached;
    GPtrArray *changed; /* ScPaintSheet */
};

/* A stretch of the path, with what is around it. */
typedef struct {
    const ScPatch *patch;
    const ScDab *dabs;
    const vec3s *nozzles;
    guint count;
} Stretch;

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

/* As high above a surface as there is room for. */
static vec3s lifted(const ScPatch *patch, vec3s point, vec3s normal)
{
    const float clearance = sc_patch_clearance(point);
    const vec3s start = sc_vec3_step(point, normal, clearance);
    float height = NOZZLE_HEIGHT;
    while (height > clearance &&
           !sc_patch_is_clear(patch, start, sc_vec3_step(start, normal, height + clearance)))
        height /= 2;
    return sc_vec3_step(start, normal, height);
}

static bool is_reached(const ScPatch *patch, const ScNode *node, vec3s nozzle, vec3s painted_side)
{
    const bool from_behind = node->double_sided &&
                             glms_vec3_dot(node->normal, glms_vec3_sub(nozzle, node->position)) < 0;
    const vec3s normal = from_behind ? glms_vec3_negate(node->normal) : node->normal;
    const vec3s probe = sc_patch_probe(patch, node, normal);
    /* The second way leads over the bumps of rough ground. */
    return sc_patch_is_clear(patch, nozzle, probe) ||
           (glms_vec3_dot(normal, painted_side) >= SC_LIKE_NORMALS &&
            sc_patch_is_clear(patch, nozzle, lifted(patch, probe, normal)));
}

/* How far along the line the point nearest to `place` is, from 0 to 1. */
static float share_along(vec3s from, vec3s to, vec3s place)
{
    const vec3s way = glms_vec3_sub(to, from);
    const float length2 = glms_vec3_norm2(way);
    return length2 > 0 ? glm_clamp_zo(glms_vec3_dot(glms_vec3_sub(place, from), way) / length2) : 1;
}

/* The greatest weight that the stretch gives the node, or `weight` if that is more. */
static float weight_of(const ScPaintOptions *options, const Stretch *stretch, const ScNode *node,
                       float weight)
{
    for (guint end = stretch->count; end-- > MIN(stretch->count - 1, 1);) {
        const guint start = MAX(end, 1) - 1;
        const ScDab *from = &stretch->dabs[start];
        const ScDab *to = &stretch->dabs[end];
        const float share = share_along(from->point, to->point, node->position);
        const float distance =
            glms_vec3_distance(glms_vec3_lerp(from->point, to->point, share), node->position);
        const float offered = options->strength * glm_lerp(from->pressure, to->pressure, share) *
                              sc_falloff_at(options->falloff, distance / options->radius);
        if (offered > weight &&
            is_reached(stretch->patch, node,
                       glms_vec3_lerp(stretch->nozzles[start], stretch->nozzles[end], share),
                       to->normal))
            weight = offered;
    }
    return weight;
}

static void set_coat(ScStroke *stroke, const ScNode *node, ScCoat coat, float weight)
{
    ScPaintSheet *sheet = node->sheet;
    sheet->weights[node->vertex] = weight;
    sheet->gains[node->vertex] = coat.gain;
    sheet->colors[node->vertex] = sc_coat_bytes(coat);
    if (!sheet->changed)
        g_ptr_array_add(stroke->changed, sheet);
    sheet->changed = true;
    stroke->has_reached = true;
}

static bool paint_stretch(ScStroke *stroke, const ScDab *dabs, guint count, GError **error)
{
    const ScPaintOptions *options = &stroke->options;
    ScBounds box = sc_bounds_empty();
    for (guint i = 0; i < count; i++)
        box = sc_bounds_add(box, dabs[i].point);
    g_autoptr(ScPatch) patch =
        sc_canvas_patch(stroke->canvas, box, options->radius + SC_PATCH_MARGIN, error);
    if (patch == NULL)
        return false;
    g_autofree vec3s *nozzles = g_new(vec3s, count);
    for (guint i = 0; i < count; i++)
        nozzles[i] = lifted(patch, dabs[i].point, dabs[i].normal);
    const Stretch stretch = {patch, dabs, nozzles, count};
    g_autoptr(ScBlur) blur =
        options->mode == SC_PAINT_SMOOTH ? sc_blur_new(patch, stroke->evens_light) : NULL;

    for (guint i = 0; i < patch->nodes->len; i++) {
        const ScNode *node = &g_array_index(patch->nodes, ScNode, i);
        const float so_far = node->sheet->weights[node->vertex];
        const float weight =
            node->sheet->takes_paint ? weight_of(options, &stretch, node, so_far) : 0;
        if (weight <= so_far)
            continue;
        const ScCoat before = sc_coat_of(node->sheet->tile, node->vertex);
        set_coat(stroke, node,
                 blur != NULL ? sc_coat_mix(before, sc_blur_at(blur, i), weight)
                              : sc_coat_painted(before, options, weight),
                 weight);
    }
    return true;
}

/* Not so where the pointer has passed over an outline onto something further away. */
static bool are_joined(const ScDab *a, const ScDab *b)
{
    const vec3s way = glms_vec3_sub(b->point, a->point);
    const float rise =
        fmaxf(fabsf(glms_vec3_dot(way, a->normal)), fabsf(glms_vec3_dot(way, b->normal)));
    return glms_vec3_dot(a->normal, b->normal) > 0 &&
           rise <= JOIN_SLOPE * glms_vec3_norm(way) + sc_patch_clearance(a->point);
}

bool sc_stroke_extend(ScStroke *stroke, const ScDab *dabs, guint count, GError **error)
{
    if (count == 0)
        return true;
    const float span = PATCH_SPAN * (stroke->options.radius + SC_PATCH_MARGIN);
    g_autoptr(GArray) run = g_array_new(FALSE, FALSE, sizeof(ScDab));
    if (stroke->has_last && are_joined(&stroke->last, &dabs[0]))
        g_array_append_val(run, stroke->last);
    for (guint i = 0; i < count; i++) {
        g_array_append_val(run, dabs[i]);
        const bool goes_on = i + 1 < count && are_joined(&dabs[i], &dabs[i + 1]);
        if (goes_on && glms_vec3_distance(g_array_index(run, ScDab, 0).point, dabs[i].point) < span)
            continue;
        if (!paint_stretch(stroke, (const ScDab *)run->data, run->len, error))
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
        ScPaintSheet *sheet = stroke->changed->pdata[i];
        const guint count = sheet->mesh->data.vertex_count;
        /* From the level and not the sheet, since a relight may have arrived meanwhile. */
        ScTile *tile =
            SC_EDIT(ScTile, edit, sc_edit_find(edit, sc_record_key(SC_RECORD(sheet->tile))));
        sc_tile_drop_unfit_layers(tile, count);
        sc_tile_set_paint(tile, sheet->gains, sheet->colors, count);
        sheet->changed = false;
    }
    g_ptr_array_set_size(stroke->changed, 0);
}
