#include "editor/exchange/ps1/sort-bias.h"

#include "model/geometry/box-tree.h"

/* In cells: a triangle lies on another between these heights. */
#define MIN_HEIGHT (1.0F / 512)
#define MAX_HEIGHT 0.15F
#define MIN_ALIGNMENT 0.9F /* the cosine between their normals */
#define MAX_LAYERS 3
/* Keeps a heap of triangles in one place from taking long. */
#define MAX_NEIGHBOURS 256

typedef struct {
    guint below, above;
    float overhang; /* how much farther than the one below the one above can be */
} Layering;

/* The height of `other` over `facet`, at some point inside it; 0 if none of those tried is near. */
static float height_of(const ScFacet *other, const ScFacet *facet, vec3s normal)
{
    const vec3s *corners = other->corners;
    const vec3s middle =
        glms_vec3_divs(glms_vec3_add(corners[0], glms_vec3_add(corners[1], corners[2])), 3);
    for (int i = 0; i < 4; i++) {
        const vec3s point = i == 0 ? middle : glms_vec3_lerp(middle, corners[i - 1], 0.8F);
        const vec3s offset = glms_vec3_sub(point, sc_facet_nearest(facet, point));
        const float height = glms_vec3_dot(offset, normal);
        if (fabsf(height) >= MIN_HEIGHT && fabsf(height) <= MAX_HEIGHT &&
            fabsf(height) > 0.99F * glms_vec3_norm(offset))
            return height;
    }
    return 0;
}

static float overhang_of(const ScFacet *above, const ScFacet *below)
{
    float overhang = 0;
    for (int i = 0; i < 3; i++) {
        const vec3s corner = above->corners[i];
        overhang = MAX(overhang, glms_vec3_distance(corner, sc_facet_nearest(below, corner)));
    }
    return overhang;
}

static GArray *find_layerings(const ScFacet *facets, guint count)
{
    g_autoptr(ScBoxTree) tree = sc_box_tree_new();
    g_autofree vec3s *normals = g_new(vec3s, count + 1);
    for (guint i = 0; i < count; i++) {
        sc_box_tree_add(tree, sc_facet_bounds(&facets[i]));
        normals[i] = sc_facet_normal(&facets[i]);
    }
    GArray *layerings = g_array_new(FALSE, FALSE, sizeof(Layering));
    for (guint i = 0; i < count; i++) {
        g_autoptr(GArray) near =
            sc_box_tree_find(tree, sc_bounds_grow(sc_facet_bounds(&facets[i]), MAX_HEIGHT));
        for (guint n = 0, tried = 0; n < near->len && tried < MAX_NEIGHBOURS; n++) {
            const guint other = g_array_index(near, guint, n);
            if (other == i || glms_vec3_dot(normals[i], normals[other]) < MIN_ALIGNMENT)
                continue;
            tried++;
            const float height = height_of(&facets[other], &facets[i], normals[i]);
            if (height == 0)
                continue;
            Layering layering = {height > 0 ? i : other, height > 0 ? other : i};
            layering.overhang = overhang_of(&facets[layering.above], &facets[layering.below]);
            g_array_append_val(layerings, layering);
        }
    }
    return layerings;
}

float *sc_sort_biases(const ScFacet *facets, guint count, float step)
{
    g_autoptr(GArray) layerings = find_layerings(facets, count);
    float *biases = g_new0(float, count + 1);
    /* Triangles that cross lie on each other, so this has to stop somewhere. */
    for (int layer = 0; layer < MAX_LAYERS; layer++) {
        g_autofree float *before = g_memdup2(biases, (count + 1) * sizeof *biases);
        for (guint i = 0; i < layerings->len; i++) {
            const Layering *each = &g_array_index(layerings, Layering, i);
            biases[each->below] =
                MAX(biases[each->below], before[each->above] + each->overhang + step);
        }
    }
    return biases;
}
