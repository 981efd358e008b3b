#include "editor/paint/blur.h"

#include "model/geometry/weld.h"

/* Light darker than this byte is not made up for by more gain. */
#define LEAST_LIGHT 8.0F
/* The most that a tile may have. */
#define MOST_GAIN 256.0F
/* What rounding may leave of the mean of equal gains, as a share. */
#define GAIN_NOISE 1e-5F

typedef struct {
    ScCoat sum; /* over its own triangles, by area */
    guint twin; /* the next in the ring of nodes that share its place */
} Entry;

struct ScBlur {
    const ScPatch *patch;
    bool evens_light;
    Entry *entries; /* for each node */
};

static const ScNode *node_at(const ScBlur *blur, guint index)
{
    return &g_array_index(blur->patch->nodes, ScNode, index);
}

/* What the gain is multiplied by before it is averaged. */
static float light_of(const ScBlur *blur, const ScNode *node)
{
    GBytes *layer = node->sheet->tile->light;
    if (!blur->evens_light || layer == NULL)
        return 1;
    const ScColor light = ((const ScColor *)g_bytes_get_data(layer, NULL))[node->vertex];
    return fmaxf((light.r + light.g + light.b) / 3.0F, LEAST_LIGHT) / SC_NEUTRAL_BYTE;
}

static void add_facet(ScBlur *blur, const ScPatchFacet *facet)
{
    ScCoat mean = {0};
    for (int i = 0; i < 3; i++) {
        const ScNode *node = node_at(blur, facet->nodes[i]);
        ScCoat coat = sc_coat_of(node->sheet->tile, node->vertex);
        coat.gain *= light_of(blur, node);
        mean = sc_coat_step(mean, coat, 1.0F / 3);
    }
    for (int i = 0; i < 3; i++) {
        Entry *entry = &blur->entries[facet->nodes[i]];
        entry->sum = sc_coat_step(entry->sum, mean, facet->area);
    }
}

ScBlur *sc_blur_new(const ScPatch *patch, bool evens_light)
{
    ScBlur *blur = g_new(ScBlur, 1);
    *blur = (ScBlur){patch, evens_light, g_new0(Entry, patch->nodes->len)};
    g_autoptr(ScWelder) welder = sc_welder_new(SC_WELD_DISTANCE, patch->nodes->len);
    g_autoptr(GArray) firsts = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < patch->nodes->len; i++) {
        const guint point = sc_welder_add(welder, node_at(blur, i)->position);
        if (point == firsts->len)
            g_array_append_val(firsts, i);
        Entry *first = &blur->entries[g_array_index(firsts, guint, point)];
        blur->entries[i].twin = first->twin;
        first->twin = i;
    }
    for (guint i = 0; i < patch->facets->len; i++)
        add_facet(blur, &g_array_index(patch->facets, ScPatchFacet, i));
    return blur;
}

void sc_blur_free(ScBlur *blur)
{
    g_free(blur->entries);
    g_free(blur);
}

ScCoat sc_blur_at(const ScBlur *blur, guint node)
{
    const ScPatch *patch = blur->patch;
    const ScNode *own = node_at(blur, node);
    const vec3s probe = sc_patch_probe(patch, own, own->normal);
    ScCoat sum = blur->entries[node].sum;
    float area = own->area;
    for (guint i = blur->entries[node].twin; i != node; i = blur->entries[i].twin) {
        const ScNode *twin = node_at(blur, i);
        if (glms_vec3_dot(own->normal, twin->normal) < SC_LIKE_NORMALS ||
            !sc_patch_is_clear(patch, probe, sc_patch_probe(patch, twin, twin->normal)))
            continue;
        sum = sc_coat_step(sum, blur->entries[i].sum, 1);
        area += twin->area;
    }
    const ScCoat before = sc_coat_of(own->sheet->tile, own->vertex);
    if (!isnormal(area))
        return before;
    ScCoat mean = sc_coat_step((ScCoat){0}, sum, 1 / area);
    mean.gain = fminf(mean.gain / light_of(blur, own), MOST_GAIN);
    if (fabsf(mean.gain - before.gain) <= GAIN_NOISE * before.gain)
        mean.gain = before.gain;
    return mean;
}
