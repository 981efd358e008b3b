#include "model/colors/fit.h"

#include "model/colors/paint-source.h"
#include "model/colors/resample.h"
#include "model/geometry/split-edges.h"
#include "model/records/brush.h"

static bool divide(ScTile *tile, const ScMesh *base, GError **error)
{
    if (tile->divided != NULL && tile->divided->base == base &&
        tile->divided->splits == tile->splits)
        return true;
    sc_mesh_unref(tile->divided);
    tile->divided = tile->splits != NULL ? sc_mesh_split_edges(base, tile->splits, error) : NULL;
    return tile->splits == NULL || tile->divided != NULL;
}

static GBytes *splits_that_remain(const ScMesh *old, const ScMesh *base)
{
    g_autofree guint *matches = sc_match_vertices(&base->data, &old->base->data);
    return sc_splits_carry(old->splits, matches, old->base->data.vertex_count, base);
}

bool sc_tile_fit(ScTile *tile, const ScMesh *base, const ScMesh *old, GError **error)
{
    const ScBrush *brush = sc_brush_cast(SC_RECORD(tile));
    const bool from_csg = brush != NULL && brush->from_csg;
    if (old != NULL && old->base != NULL && old->base != base && old->splits == tile->splits &&
        !(g_bytes_equal(old->base->positions, base->positions) &&
          g_bytes_equal(old->base->indices, base->indices)))
        sc_bytes_take(&tile->splits,
                      brush == NULL || from_csg ? splits_that_remain(old, base) : NULL);
    if (!divide(tile, base, error))
        return false;
    const ScMesh *mesh = tile->divided != NULL ? tile->divided : base;
    if (old == NULL || sc_mesh_same_vertices(old, mesh))
        return true;
    /* A brush is resized on each step of a drag, and lighting it anew is the quicker. One that is
     * cut keeps most of its vertices, and must not lose its shadows meanwhile. */
    if (brush != NULL && !from_csg && !tile->light_frozen) {
        sc_bytes_take(&tile->light, NULL);
        g_clear_pointer(&tile->scenario_light, g_ptr_array_unref);
    }
    if (tile->paint_source != NULL || (from_csg && sc_tile_is_painted(tile)))
        sc_tile_resample_from_source(tile, old, mesh);
    else
        sc_tile_resample(tile, old, mesh);
    /* Nothing of it is hidden now. */
    if (!from_csg)
        sc_bytes_take(&tile->paint_source, NULL);
    return true;
}
