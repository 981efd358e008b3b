#include "editor/exchange/map/surface-lights.h"

/* In units. A cut that would leave a narrower strip is not made. */
#define LATTICE_STEP 128
#define MIN_STRIP 8

struct ScSurfacePieces {
    GHashTable *by_texture; /* its name to a GPtrArray of borrowed ScPolygon */
    GPtrArray *solids;      /* ScSolids, of brush entities */
    GPtrArray *polygons;    /* theirs */
};

static void index_polygons(const ScSurfacePieces *pieces, const GPtrArray *polygons)
{
    for (guint i = 0; i < polygons->len; i++) {
        const char *texture = sc_map_side_of(polygons->pdata[i])->face->texture;
        if (!g_hash_table_contains(pieces->by_texture, texture))
            g_hash_table_insert(pieces->by_texture, (gpointer)texture, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(pieces->by_texture, texture), polygons->pdata[i]);
    }
}

ScSurfacePieces *sc_surface_pieces_new(const ScConversion *conversion)
{
    ScSurfacePieces *pieces = g_new(ScSurfacePieces, 1);
    *pieces = (ScSurfacePieces){
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        g_ptr_array_new_with_free_func((GDestroyNotify)sc_solids_free), sc_polygon_list_new()};
    for (guint i = 0; i < conversion->entities->len; i++) {
        const ScMapEntity *entity = conversion->entities->pdata[i];
        if (entity->brushes->len == 0)
            continue;
        ScSolids *solids = sc_solids_new();
        g_ptr_array_add(pieces->solids, solids);
        sc_solids_add(solids, entity, SC_BRUSHES_SOLID, (ScMapShading){0}, conversion->notes);
        g_ptr_array_extend_and_steal(pieces->polygons,
                                     sc_solids_surface(solids, SC_DRAWN_MAP_LAYERS));
    }
    index_polygons(pieces, conversion->surface);
    index_polygons(pieces, conversion->invisible);
    index_polygons(pieces, pieces->polygons);
    return pieces;
}

void sc_surface_pieces_free(ScSurfacePieces *pieces)
{
    g_hash_table_unref(pieces->by_texture);
    g_ptr_array_unref(pieces->polygons);
    g_ptr_array_unref(pieces->solids);
    g_free(pieces);
}

/* The plane of the lattice that is nearest to the polygon's middle, on the first axis that has one.
 */
static bool find_cut(const ScPolygon *polygon, ScPlane *plane)
{
    const ScPointBox box = sc_polygon_box(polygon);
    for (int axis = 0; axis < 3; axis++) {
        const double middle = (box.min.raw[axis] + box.max.raw[axis]) / 2;
        *plane = (ScPlane){.distance = LATTICE_STEP * floor(middle / LATTICE_STEP + 0.5)};
        plane->normal.raw[axis] = 1;
        if (MIN(box.max.raw[axis] - plane->distance, plane->distance - box.min.raw[axis]) >=
            MIN_STRIP)
            return true;
    }
    return false;
}

GArray *sc_surface_pieces_find(const ScSurfacePieces *pieces, const char *texture, guint max_count)
{
    g_autofree char *name = g_ascii_strdown(texture, -1);
    const GPtrArray *polygons = g_hash_table_lookup(pieces->by_texture, name);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(ScSurfacePiece));
    g_autoptr(GPtrArray) stack = sc_polygon_list_new();
    for (guint i = 0; polygons != NULL && i < polygons->len; i++) {
        g_ptr_array_add(stack, sc_polygon_copy(polygons->pdata[i]));
        while (stack->len > 0) {
            g_autofree ScPolygon *piece = g_ptr_array_steal_index(stack, stack->len - 1);
            for (ScPlane plane; find_cut(piece, &plane);)
                g_ptr_array_add(stack, sc_polygon_cut(&piece, plane));
            if (found->len == max_count)
                return NULL;
            g_array_append_val(found,
                               ((ScSurfacePiece){sc_polygon_centre(piece),
                                                 sc_map_side_of(piece)->face->plane.normal}));
        }
    }
    return g_steal_pointer(&found);
}
