#include "editor/exchange/atlas/layout.h"

#include "editor/exchange/atlas/edge-cuts.h"

/* In texels. */
#define MAX_PAGE_SIDE 2048
#define MAX_PATCH_SIDE 1088 /* a texture of 1024, and its padding */
/* Patches lie on a grid of this size, both in the page and in their texture, so the first five
 * mipmaps are the texture's own. Cut-outs have no mipmaps. */
#define MIPMAP_BLOCK 32
#define CUTOUT_BLOCK 4
/* A triangle's edge may be drawn a little beyond its corners, and a filter reads further still. */
#define NEAREST_PADDING 1
#define LINEAR_PADDING 8
/* What a triangle may span before it is cut: the least that costs few triangles, doubling. */
#define MIN_SPAN 64
#define SPAN_CHOICES 3

/* Cuts are few if they add this share of a material's triangles, and still worth it if they add so
 * many for each draw call that they save. */
#define FEW_CUTS_SHARE 0.05
#define CUTS_PER_DRAW_CALL 64
/* Cuts spread to neighbours, which the estimate leaves out. */
#define MAX_CUTS_PER_ESTIMATE 8
#define SPARE_CUTS 1000

typedef struct {
    guint triangles;
    double cuts[SPAN_CHOICES]; /* estimated */
    vec2s min, max;            /* texels */
} Usage;

static bool is_animated(const ScMaterial *material)
{
    return material->scroll[0] != 0 || material->scroll[1] != 0 || material->flip_book != SC_NO_ID;
}

static void add_triangle(Usage *usage, const ScSurfaceSet *set, const ScSurfaceTriangle *triangle)
{
    vec2s min = sc_surface_texel(set, triangle, 0);
    vec2s max = min;
    for (int corner = 1; corner < 3; corner++) {
        min = glms_vec2_minv(min, sc_surface_texel(set, triangle, corner));
        max = glms_vec2_maxv(max, sc_surface_texel(set, triangle, corner));
    }
    usage->min = usage->triangles > 0 ? glms_vec2_minv(usage->min, min) : min;
    usage->max = usage->triangles > 0 ? glms_vec2_maxv(usage->max, max) : max;
    usage->triangles++;
    for (int choice = 0; choice < SPAN_CHOICES; choice++) {
        double pieces = 1;
        for (int axis = 0; axis < 2; axis++) {
            const int span =
                MAX(MIN_SPAN << choice, sc_surface_texture_size(triangle->material, axis));
            pieces *= MAX(ceil((double)(max.raw[axis] - min.raw[axis]) / span), 1);
        }
        usage->cuts[choice] += 2 * (pieces - 1);
    }
}

/* An ScSurfaceMaterial to its Usage. */
static GHashTable *measure_usages(const ScSurfaceSet *set)
{
    GHashTable *usages = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint i = 0; i < set->materials->len; i++)
        g_hash_table_insert(usages, set->materials->pdata[i], g_new0(Usage, 1));
    for (guint i = 0; i < set->triangles->len; i++) {
        const ScSurfaceTriangle *triangle = sc_surface_triangle(set, i);
        add_triangle(g_hash_table_lookup(usages, triangle->material), set, triangle);
    }
    return usages;
}

/* Returns how many cuts that will take, roughly. */
static double choose_span(ScSurfaceMaterial *material, const Usage *usage)
{
    int choice = 0;
    while (choice < SPAN_CHOICES - 1 && usage->cuts[choice] > FEW_CUTS_SHARE * usage->triangles)
        choice++;
    const double cuts = usage->cuts[choice];
    const int size =
        MAX(sc_surface_texture_size(material, 0), sc_surface_texture_size(material, 1));
    const int span = MAX(MIN_SPAN << choice, size);
    material->packed = cuts == 0 || (size + span < MAX_PATCH_SIDE &&
                                     cuts <= MAX(FEW_CUTS_SHARE * usage->triangles,
                                                 CUTS_PER_DRAW_CALL * material->draw_calls));
    material->max_span = material->packed && cuts > 0 ? span : 0;
    return material->packed ? cuts : 0;
}

static void cut_where_cheap(ScSurfaceSet *set)
{
    g_autoptr(GHashTable) usages = measure_usages(set);
    double cuts = 0;
    for (guint i = 0; i < set->materials->len; i++) {
        ScSurfaceMaterial *material = set->materials->pdata[i];
        if (material->packed)
            cuts += choose_span(material, g_hash_table_lookup(usages, material));
    }
    /* If that fails, patches grow with their triangles, as far as they may. */
    if (cuts > 0)
        sc_cut_long_edges(set, (guint)(MAX_CUTS_PER_ESTIMATE * cuts) + SPARE_CUTS);
}

/* False if it would be too large. */
static bool size_patch(ScSurfaceMaterial *material, const Usage *usage)
{
    const int block =
        material->material->alpha_mode == SC_ALPHA_CUTOUT ? CUTOUT_BLOCK : MIPMAP_BLOCK;
    const int padding =
        material->material->filter == SC_FILTER_NEAREST ? NEAREST_PADDING : LINEAR_PADDING;
    for (int axis = 0; axis < 2; axis++) {
        const double start = block * floor(((double)usage->min.raw[axis] - padding) / block);
        const double end = block * ceil(((double)usage->max.raw[axis] + padding) / block);
        if (!(end - start <= MAX_PATCH_SIDE && fabs(start) <= G_MAXINT16))
            return false;
        material->patch.start[axis] = (int)start;
        material->patch.size[axis] = (int)(end - start);
    }
    return true;
}

/* Equal for those that one material can draw. Colour and opacity go into the texels, but a
 * cut-out's opacity would move its outline by rounding. */
static char *kind_of(const ScSurfaceMaterial *own, ScFilter usual_filter)
{
    const ScMaterial *material = own->material;
    const bool cutout = material->alpha_mode == SC_ALPHA_CUTOUT;
    const ScColor glow = material->emissive;
    return g_strdup_printf(
        "%d %d %d %a %a %d %d,%d,%d %a", own->texture != NULL ? material->filter : usual_filter,
        material->alpha_mode, material->double_sided, cutout ? material->alpha_cutoff : 0,
        cutout ? material->opacity : 0,
        material->alpha_mode == SC_ALPHA_BLEND ? (int)material->ps1_blend : 0, glow.r, glow.g,
        glow.b, glow.r + glow.g + glow.b > 0 ? material->glow_strength : 0);
}

/* The packed materials, as a GPtrArray for each kind. One that is alone stays as it is. */
static GPtrArray *sort_into_kinds(const ScSurfaceSet *set)
{
    int lead_of_nearest = 0;
    for (guint i = 0; i < set->materials->len; i++) {
        const ScSurfaceMaterial *material = set->materials->pdata[i];
        if (material->packed && material->texture != NULL)
            lead_of_nearest += material->material->filter == SC_FILTER_NEAREST ? 1 : -1;
    }
    GPtrArray *kinds = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < set->materials->len; i++) {
        ScSurfaceMaterial *material = set->materials->pdata[i];
        if (!material->packed)
            continue;
        g_autofree char *key =
            kind_of(material, lead_of_nearest > 0 ? SC_FILTER_NEAREST : SC_FILTER_LINEAR);
        if (!g_hash_table_contains(by_key, key)) {
            g_ptr_array_add(kinds, g_ptr_array_new());
            g_hash_table_insert(by_key, g_strdup(key), kinds->pdata[kinds->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_key, key), material);
    }
    for (guint i = kinds->len; i-- > 0;) {
        const GPtrArray *kind = kinds->pdata[i];
        if (kind->len == 1) {
            ((ScSurfaceMaterial *)kind->pdata[0])->packed = false;
            g_ptr_array_remove_index(kinds, i);
        }
    }
    return kinds;
}

static int compare_heights(gconstpointer a, gconstpointer b)
{
    return (*(const ScSurfaceMaterial *const *)b)->patch.size[1] -
           (*(const ScSurfaceMaterial *const *)a)->patch.size[1];
}

/* Each patch goes where it lies highest on those before it. Those that find no room are listed in
 * `left`. */
static void fill_page(const GPtrArray *materials, const ScAtlasPage *page, GPtrArray *left)
{
    int depths[MAX_PAGE_SIDE / CUTOUT_BLOCK] = {0};
    for (guint i = 0; i < materials->len; i++) {
        ScAtlasPatch *patch = &((ScSurfaceMaterial *)materials->pdata[i])->patch;
        const int columns = patch->size[0] / CUTOUT_BLOCK;
        patch->place[1] = INT_MAX;
        for (int first = 0; (first + columns) * CUTOUT_BLOCK <= page->width; first++) {
            int depth = 0;
            for (int column = first; column < first + columns; column++)
                depth = MAX(depth, depths[column]);
            if (depth < patch->place[1]) {
                patch->place[0] = first * CUTOUT_BLOCK;
                patch->place[1] = depth;
            }
        }
        if (patch->place[1] > page->height - patch->size[1]) {
            g_ptr_array_add(left, materials->pdata[i]);
            continue;
        }
        for (int column = 0; column < columns; column++)
            depths[patch->place[0] / CUTOUT_BLOCK + column] = patch->place[1] + patch->size[1];
    }
}

/* The smallest that holds them all, or else the largest. It takes its materials off the list. */
static void add_page(GArray *pages, GPtrArray *materials)
{
    ScAtlasPage page = {MIPMAP_BLOCK, MIPMAP_BLOCK};
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    for (fill_page(materials, &page, left); left->len > 0 && page.height < MAX_PAGE_SIDE;
         fill_page(materials, &page, left)) {
        *(page.width > page.height ? &page.height : &page.width) *= 2;
        g_ptr_array_set_size(left, 0);
    }
    for (guint i = 0; i < materials->len; i++) {
        ScSurfaceMaterial *material = materials->pdata[i];
        if (g_ptr_array_find(left, material, NULL))
            continue;
        material->page = pages->len;
        material->page_size = (vec2s){{(float)page.width, (float)page.height}};
        if (page.like == NULL || material->texture != NULL)
            page.like = material->material;
    }
    g_array_append_val(pages, page);
    g_ptr_array_set_size(materials, 0);
    g_ptr_array_extend(materials, left, NULL, NULL);
}

GArray *sc_lay_out_atlases(ScSurfaceSet *set)
{
    for (guint i = 0; i < set->materials->len; i++) {
        ScSurfaceMaterial *material = set->materials->pdata[i];
        material->packed = !is_animated(material->material) &&
                           (material->texture == NULL || material->texture->pixels != NULL);
    }
    /* So that nothing is cut for a material that has none to share with. */
    g_ptr_array_unref(sort_into_kinds(set));
    cut_where_cheap(set);
    g_autoptr(GHashTable) usages = measure_usages(set);
    for (guint i = 0; i < set->materials->len; i++) {
        ScSurfaceMaterial *material = set->materials->pdata[i];
        material->packed =
            material->packed && size_patch(material, g_hash_table_lookup(usages, material));
    }
    GArray *pages = g_array_new(FALSE, FALSE, sizeof(ScAtlasPage));
    g_autoptr(GPtrArray) kinds = sort_into_kinds(set);
    for (guint i = 0; i < kinds->len; i++) {
        GPtrArray *materials = kinds->pdata[i];
        g_ptr_array_sort(materials, compare_heights);
        while (materials->len > 0)
            add_page(pages, materials);
    }
    return pages;
}
