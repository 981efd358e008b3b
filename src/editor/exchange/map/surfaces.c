/* A map's polygons as meshes and tiles. */
#include "editor/exchange/map/conversion.h"
#include "editor/exchange/map/seams.h"

#include <glib/gi18n.h>

/* A square of the lattice ends as four triangles. */
#define MAX_POLYGONS (SC_MAX_ADDED_TRIANGLES / 4)
/* In degrees: the sharpest edge that `_phong` rounds. */
#define CREASE 60

typedef struct {
    ScSoup *layers[SC_MAP_LAYER_COUNT];
} Soups;

static void clear_soups(Soups *soups)
{
    for (ScMapLayer layer = 0; layer < SC_MAP_LAYER_COUNT; layer++)
        g_clear_pointer(&soups->layers[layer], g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Soups, clear_soups)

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
            .normal =
                from->side->smooth ? glms_vec3_zero() : sc_conversion_direction(face->plane.normal),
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

bool sc_surfaces_cut(const ScConversion *conversion, GPtrArray *polygons, float max_edge,
                     GError **error)
{
    const double step = (double)max_edge * conversion->options.cell_size;
    return max_edge == 0 || sc_seams_cut_on_lattice(polygons, step, MAX_POLYGONS) ||
           fail_on_triangle_count(conversion, error);
}

static bool make_soups(ScConversion *conversion, GPtrArray *polygons, vec3s origin, float max_edge,
                       Soups *soups, GError **error)
{
    if (!sc_surfaces_cut(conversion, polygons, max_edge, error))
        return false;
    for (ScMapLayer layer = 0; layer < SC_MAP_LAYER_COUNT; layer++)
        soups->layers[layer] = sc_soup_new();
    g_autoptr(GArray) triangles = sc_seams_triangulate(polygons);
    for (guint i = 0; i < triangles->len; i++) {
        const ScMapTriangle *from = &g_array_index(triangles, ScMapTriangle, i);
        const ScTriangle triangle = convert(conversion, from, origin);
        g_array_append_val(soups->layers[from->side->layer], triangle);
    }
    ScSoupLosses losses = {0};
    for (ScMapLayer layer = 0; layer < SC_MAP_LAYER_COUNT; layer++) {
        sc_soup_clean(soups->layers[layer], &losses);
        sc_soup_fill_normals(soups->layers[layer], CREASE);
        if (max_edge == 0)
            continue;
        g_autoptr(ScSoup) coarse = soups->layers[layer];
        soups->layers[layer] =
            sc_soup_subdivide(coarse, glms_vec3_one(), max_edge, SC_MAX_ADDED_TRIANGLES);
        if (soups->layers[layer] == NULL)
            return fail_on_triangle_count(conversion, error);
    }
    sc_notes_count(conversion->notes, SC_NOTE_FLAT_TRIANGLES, losses.flat);
    return true;
}

static ScId put_mesh(ScConversion *conversion, const ScSoup *soup, const char *name, GError **error)
{
    return sc_soup_put(soup, conversion->level, name, conversion->path,
                       conversion->options.as_piece, error);
}

/* By its square, so that it keeps its name when the rest of the map changes. */
static char *tile_name(const ScConversion *conversion, const ScSoup *soup, ScMapLayer layer)
{
    static const char *const words[SC_MAP_LAYER_COUNT] = {"", " passable", " liquid", " clip",
                                                          " caulk"};
    const ScVertex *corners = sc_soup_at(soup, 0)->corners;
    const vec3s sum =
        glms_vec3_add(glms_vec3_add(corners[0].position, corners[1].position), corners[2].position);
    const vec3s centre = glms_vec3_divs(sum, 3);
    return g_strdup_printf("%s%s %ld %ld", conversion->stem, words[layer],
                           lroundf(floorf(centre.x / SC_IMPORT_TILE_SIDE) * SC_IMPORT_TILE_SIDE),
                           lroundf(floorf(centre.z / SC_IMPORT_TILE_SIDE) * SC_IMPORT_TILE_SIDE));
}

static bool put_tile(ScConversion *conversion, const ScSoup *soup, ScMapLayer layer, GError **error)
{
    g_autofree char *name = tile_name(conversion, soup, layer);
    g_autoptr(ScTile) tile = sc_tile_new();
    sc_text_set(&tile->placed.record.name, name);
    tile->visible = sc_map_layer_is_drawn(layer);
    tile->solid = layer != SC_MAP_LAYER_PASSABLE && layer != SC_MAP_LAYER_LIQUID;
    tile->casts_shadow = layer != SC_MAP_LAYER_LIQUID && layer != SC_MAP_LAYER_CLIP;
    tile->mesh = put_mesh(conversion, soup, name, error);
    return tile->mesh != SC_NO_ID && sc_level_put(conversion->level, SC_RECORD(tile), error);
}

static bool put_tiles(ScConversion *conversion, GPtrArray *polygons, float max_edge, GError **error)
{
    const mat4s identity = glms_mat4_identity();
    g_auto(Soups) soups = {0};
    if (!make_soups(conversion, polygons, glms_vec3_zero(), max_edge, &soups, error))
        return false;
    for (ScMapLayer layer = 0; layer < SC_MAP_LAYER_COUNT; layer++) {
        g_autoptr(GPtrArray) squares =
            sc_soup_cut(soups.layers[layer], &identity, SC_IMPORT_TILE_SIDE);
        for (guint i = 0; i < squares->len; i++) {
            if (!put_tile(conversion, squares->pdata[i], layer, error))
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
    g_auto(Soups) soups = {0};
    if (!make_soups(conversion, polygons, origin, conversion->options.max_edge, &soups, error))
        return false;
    ScSoup *all = soups.layers[0];
    for (ScMapLayer layer = 1; layer < SC_MAP_LAYER_COUNT; layer++)
        g_array_append_vals(all, soups.layers[layer]->data, soups.layers[layer]->len);
    *mesh = all->len > 0 ? put_mesh(conversion, all, name, error) : SC_NO_ID;
    return all->len == 0 || *mesh != SC_NO_ID;
}
