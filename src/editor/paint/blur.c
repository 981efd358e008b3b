#include "editor/paint/blur.h"

#include "model/geometry/weld.h"

/* Evening out the light raises the gain no further for light below this byte. */
#define MIN_LIGHT 8.0F
/* The most that a tile may have. */
#define MAX_GAIN 256.0F
/* What rounding may leave of the mean of equal gains, as a share. */
#define GAIN_NOISE 1e-5F

typedef struct {
    ScVertexPaint sum; /* over its own triangles, by area */
    guint twin;        /* the next in the circular list of points at the same position */
} Entry;

struct ScBlur {
    const ScPaintArea *paint_area;
    bool evens_light;
    Entry *entries; /* for each point */
};

static const ScPaintVertex *point_at(const ScBlur *blur, guint index)
{
    return &g_array_index(blur->paint_area->points, ScPaintVertex, index);
}

/* What the gain is multiplied by before it is averaged. */
static float light_of(const ScBlur *blur, const ScPaintVertex *point)
{
    GBytes *layer = point->target->tile->light;
    if (!blur->evens_light || layer == NULL)
        return 1;
    const ScColor light = ((const ScColor *)g_bytes_get_data(layer, NULL))[point->vertex];
    return fmaxf((light.r + light.g + light.b) / 3.0F, MIN_LIGHT) / SC_NEUTRAL_BYTE;
}

static void add_facet(ScBlur *blur, const ScPaintFace *facet)
{
    ScVertexPaint mean = {0};
    for (int i = 0; i < 3; i++) {
        const ScPaintVertex *point = point_at(blur, facet->points[i]);
        ScVertexPaint vertex_paint = sc_vertex_paint_of(point->target->tile, point->vertex);
        vertex_paint.gain *= light_of(blur, point);
        mean = sc_vertex_paint_step(mean, vertex_paint, 1.0F / 3);
    }
    for (int i = 0; i < 3; i++) {
        Entry *entry = &blur->entries[facet->points[i]];
        entry->sum = sc_vertex_paint_step(entry->sum, mean, facet->area);
    }
}

ScBlur *sc_blur_new(const ScPaintArea *paint_area, bool evens_light)
{
    ScBlur *blur = g_new(ScBlur, 1);
    *blur = (ScBlur){paint_area, evens_light, g_new0(Entry, paint_area->points->len)};
    g_autoptr(ScWelder) welder = sc_welder_new(SC_WELD_DISTANCE, paint_area->points->len);
    g_autoptr(GArray) firsts = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < paint_area->points->len; i++) {
        const guint point = sc_welder_add(welder, point_at(blur, i)->position);
        if (point == firsts->len)
            g_array_append_val(firsts, i);
        Entry *first = &blur->entries[g_array_index(firsts, guint, point)];
        blur->entries[i].twin = first->twin;
        first->twin = i;
    }
    for (guint i = 0; i < paint_area->facets->len; i++)
        add_facet(blur, &g_array_index(paint_area->facets, ScPaintFace, i));
    return blur;
}

void sc_blur_free(ScBlur *blur)
{
    g_free(blur->entries);
    g_free(blur);
}

ScVertexPaint sc_blur_at(const ScBlur *blur, guint point)
{
    const ScPaintArea *paint_area = blur->paint_area;
    const ScPaintVertex *own = point_at(blur, point);
    const vec3s probe = sc_paint_area_probe(paint_area, own, own->normal);
    ScVertexPaint sum = blur->entries[point].sum;
    float area = own->area;
    for (guint i = blur->entries[point].twin; i != point; i = blur->entries[i].twin) {
        const ScPaintVertex *twin = point_at(blur, i);
        if (glms_vec3_dot(own->normal, twin->normal) < SC_SIMILAR_NORMALS ||
            !sc_paint_area_is_clear(paint_area, probe,
                                    sc_paint_area_probe(paint_area, twin, twin->normal)))
            continue;
        sum = sc_vertex_paint_step(sum, blur->entries[i].sum, 1);
        area += twin->area;
    }
    const ScVertexPaint before = sc_vertex_paint_of(own->target->tile, own->vertex);
    if (!isnormal(area))
        return before;
    ScVertexPaint mean = sc_vertex_paint_step((ScVertexPaint){0}, sum, 1 / area);
    mean.gain = fminf(mean.gain / light_of(blur, own), MAX_GAIN);
    if (fabsf(mean.gain - before.gain) <= GAIN_NOISE * before.gain)
        mean.gain = before.gain;
    return mean;
}
