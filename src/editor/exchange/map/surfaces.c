/* A map's polygons as meshes and tiles. */
#include "editor/exchange/map/conversion.h"
#include "editor/exchange/map/seams.h"

#include <glib/gi18n.h>

/* A square of the lattice ends as four triangles. */
#define MAX_POLYGONS (SC_MAX_ADDED_TRIANGLES / 4)

/* Faces that may share a tile. */
typedef struct {
    ScMapLayer layer;
    ScMapShading shading; /* without the crease */
    GTree *by_crease;     /* in whole degrees, to an ScSoup */
    ScSoup *soup;         /* all of those */
} Batch;

static void free_batch(gpointer data)
{
    Batch *batch = data;
    g_tree_unref(batch->by_crease);
    g_array_unref(batch->soup);
    g_free(batch);
}

static int compare_numbers(gconstpointer a, gconstpointer b, gpointer unused)
{
    return (GPOINTER_TO_UINT(a) > GPOINTER_TO_UINT(b)) -
           (GPOINTER_TO_UINT(a) < GPOINTER_TO_UINT(b));
}

/* `batches` is a tree of Batch, in the order of their layers. */
static ScSoup *soup_for(GTree *batches, const ScMapSide *side)
{
    const bool drawn = sc_map_layer_is_drawn(side->layer);
    const ScMapShading shading = {
        .casts_shadow = side->shading.casts_shadow && side->layer != SC_MAP_LAYER_LIQUID &&
                        (drawn || side->layer == SC_MAP_LAYER_CAULK),
        .min_light = drawn ? side->shading.min_light : (ScColor){0},
    };
    const ScColor color = shading.min_light;
    gpointer key = GUINT_TO_POINTER(
        (((side->layer * 2U + !shading.casts_shadow) * 256 + color.r) * 256 + color.g) * 256 +
        color.b);
    Batch *batch = g_tree_lookup(batches, key);
    if (batch == NULL) {
        batch = g_new(Batch, 1);
        *batch =
            (Batch){side->layer, shading,
                    g_tree_new_full(compare_numbers, NULL, NULL, (GDestroyNotify)g_array_unref),
                    sc_soup_new()};
        g_tree_insert(batches, key, batch);
    }
    gpointer crease = GUINT_TO_POINTER((guint)ceilf(side->shading.crease));
    if (g_tree_lookup(batch->by_crease, crease) == NULL)
        g_tree_insert(batch->by_crease, crease, sc_soup_new());
    return g_tree_lookup(batch->by_crease, crease);
}

static ScTriangle convert(ScConversion *conversion, const ScMapTriangle *from, vec3s origin)
{
    const ScMapFace *face = from->side->face;
    const ScMapMaterial map_material = sc_map_layer_is_drawn(from->side->layer)
                                           ? sc_map_material_of(conversion, face->texture)
                                           : (ScMapMaterial){SC_NO_ID, 1, 1};
    ScTriangle triangle = {.material = map_material.material};
    for (int i = 0; i < 3; i++) {
        const ScPoint point = from->corners[i];
        triangle.corners[i] = (ScVertex){
            .position = glms_vec3_sub(sc_conversion_point(conversion, point), origin),
            .normal = from->side->shading.crease > 0 ? glms_vec3_zero()
                                                     : sc_conversion_direction(face->plane.normal),
            .uv = {{(sc_point_dot(point, face->axes[0]) + face->shifts[0]) / map_material.width,
                    (sc_point_dot(point, face->axes[1]) + face->shifts[1]) / map_material.height}},
            .color = SC_NEUTRAL_RGBA,
        };
    }
    return triangle;
}

static bool fail_on_triangle_count(const ScConversion *conversion, GError **error)
{
    return sc_fail(error, SC_ERROR_INVALID,
                   _("edges of at most %g cells would make over %d triangles; allow longer edges, "
                     "or choose a larger cell size"),
                   conversion->options.max_edge, SC_MAX_ADDED_TRIANGLES);
}

static bool cut_on_lattice(const ScConversion *conversion, GPtrArray *polygons, float max_edge,
                           GError **error)
{
    const double step = (double)max_edge * conversion->options.cell_size;
    return max_edge == 0 || sc_seams_cut_on_lattice(polygons, step, MAX_POLYGONS) ||
           fail_on_triangle_count(conversion, error);
}

/* Only faces with the same crease are smoothed with each other. */
static void join_creases(const ScConversion *conversion, const Batch *batch)
{
    ScSoupLosses losses = {0};
    for (GTreeNode *node = g_tree_node_first(batch->by_crease); node;
         node = g_tree_node_next(node)) {
        ScSoup *soup = g_tree_node_value(node);
        sc_soup_clean(soup, &losses);
        sc_soup_fill_normals(soup, (float)GPOINTER_TO_UINT(g_tree_node_key(node)));
        g_array_append_vals(batch->soup, soup->data, soup->len);
    }
    if (batch->layer != SC_MAP_LAYER_SKY)
        sc_notes_count(conversion->notes, SC_NOTE_FLAT_TRIANGLES, losses.flat);
}

static GTree *make_batches(ScConversion *conversion, GPtrArray *polygons, vec3s origin,
                           float max_edge, GError **error)
{
    if (!cut_on_lattice(conversion, polygons, max_edge, error))
        return NULL;
    g_autoptr(GTree) batches = g_tree_new_full(compare_numbers, NULL, NULL, free_batch);
    g_autoptr(GArray) triangles = sc_seams_triangulate(polygons);
    for (guint i = 0; i < triangles->len; i++) {
        const ScMapTriangle *from = &g_array_index(triangles, ScMapTriangle, i);
        const ScTriangle triangle = convert(conversion, from, origin);
        g_array_append_val(soup_for(batches, from->side), triangle);
    }
    for (GTreeNode *node = g_tree_node_first(batches); node; node = g_tree_node_next(node)) {
        Batch *batch = g_tree_node_value(node);
        join_creases(conversion, batch);
        if (max_edge == 0)
            continue;
        ScSoup *fine =
            sc_soup_subdivide(batch->soup, glms_vec3_one(), max_edge, SC_MAX_ADDED_TRIANGLES);
        if (fine == NULL) {
            fail_on_triangle_count(conversion, error);
            return NULL;
        }
        g_array_unref(batch->soup);
        batch->soup = fine;
    }
    return g_steal_pointer(&batches);
}

static ScId put_mesh(ScConversion *conversion, const ScSoup *soup, const char *name, GError **error)
{
    return sc_soup_put(soup, conversion->level, name, conversion->path,
                       conversion->options.as_piece, error);
}

/* By its square, so that it keeps its name when the rest of the map changes. */
static char *tile_name(const ScConversion *conversion, const ScSoup *soup, const Batch *batch)
{
    static const char *const words[SC_MAP_LAYER_COUNT] = {"",      " passable", " liquid",
                                                          " clip", " caulk",    " sky"};
    const ScVertex *corners = sc_soup_at(soup, 0)->corners;
    const vec3s sum =
        glms_vec3_add(glms_vec3_add(corners[0].position, corners[1].position), corners[2].position);
    const vec3s centre = glms_vec3_divs(sum, 3);
    return g_strdup_printf(
        "%s%s%s%s %ld %ld", conversion->stem, words[batch->layer],
        batch->layer == SC_MAP_LAYER_SOLID && !batch->shading.casts_shadow ? " shadowless" : "",
        sc_light_intensity(batch->shading.min_light) > 0 ? " lit" : "",
        lroundf(floorf(centre.x / SC_IMPORT_TILE_SIDE) * SC_IMPORT_TILE_SIDE),
        lroundf(floorf(centre.z / SC_IMPORT_TILE_SIDE) * SC_IMPORT_TILE_SIDE));
}

static bool put_tile(ScConversion *conversion, const ScSoup *soup, const Batch *batch,
                     GError **error)
{
    const ScMapLayer layer = batch->layer;
    g_autofree char *name = tile_name(conversion, soup, batch);
    g_autoptr(ScTile) tile = sc_tile_new();
    sc_text_set(&tile->placed.record.name, name);
    tile->visible = sc_map_layer_is_drawn(layer);
    tile->sky = layer == SC_MAP_LAYER_SKY;
    tile->solid = layer != SC_MAP_LAYER_PASSABLE && layer != SC_MAP_LAYER_LIQUID && !tile->sky;
    tile->casts_shadow = batch->shading.casts_shadow;
    tile->min_light = batch->shading.min_light;
    tile->mesh = put_mesh(conversion, soup, name, error);
    return tile->mesh != SC_NO_ID && sc_level_put(conversion->level, SC_RECORD(tile), error);
}

static bool put_tiles(ScConversion *conversion, GPtrArray *polygons, float max_edge, GError **error)
{
    const mat4s identity = glms_mat4_identity();
    g_autoptr(GTree) batches =
        make_batches(conversion, polygons, glms_vec3_zero(), max_edge, error);
    if (batches == NULL)
        return false;
    for (GTreeNode *node = g_tree_node_first(batches); node; node = g_tree_node_next(node)) {
        const Batch *batch = g_tree_node_value(node);
        g_autoptr(GPtrArray) squares = sc_soup_cut(batch->soup, &identity, SC_IMPORT_TILE_SIDE);
        for (guint i = 0; i < squares->len; i++) {
            if (!put_tile(conversion, squares->pdata[i], batch, error))
                return false;
        }
    }
    return true;
}

/* What is not drawn carries no light, so it is not divided. */
bool sc_surfaces_put_tiles(ScConversion *conversion, GError **error)
{
    return put_tiles(conversion, conversion->surface, conversion->options.max_edge, error) &&
           put_tiles(conversion, conversion->invisible, 0, error);
}

bool sc_surfaces_put_mesh(ScConversion *conversion, GPtrArray *polygons, vec3s origin,
                          const char *name, ScId *mesh, GError **error)
{
    g_autoptr(GTree) batches =
        make_batches(conversion, polygons, origin, conversion->options.max_edge, error);
    if (batches == NULL)
        return false;
    g_autoptr(ScSoup) all = sc_soup_new();
    for (GTreeNode *node = g_tree_node_first(batches); node; node = g_tree_node_next(node)) {
        const ScSoup *soup = ((const Batch *)g_tree_node_value(node))->soup;
        g_array_append_vals(all, soup->data, soup->len);
    }
    *mesh = all->len > 0 ? put_mesh(conversion, all, name, error) : SC_NO_ID;
    return all->len == 0 || *mesh != SC_NO_ID;
}
