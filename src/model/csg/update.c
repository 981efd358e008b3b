#include "model/csg/update.h"

#include "model/csg/surface.h"
#include "model/geometry/box-tree.h"
#include "model/geometry/weld.h"
#include "model/level/level-query.h"
#include "model/level/level-size.h"

typedef struct {
    ScLevel *level;
    ScBoxTree *tree; /* of the brushes, in level order */
    ScSolid *solids; /* in that order too; each is made when it is first needed */
    guint count;
} Csg;

static void clear_csg(Csg *csg)
{
    for (guint i = 0; i < csg->count; i++)
        g_clear_pointer(&csg->solids[i].pieces, g_ptr_array_unref);
    g_free(csg->solids);
    sc_box_tree_free(csg->tree);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Csg, clear_csg)

static Csg csg_of(ScLevel *level)
{
    const guint count = sc_level_count(level, SC_KIND_BRUSH);
    const Csg csg = {level, sc_box_tree_new(), g_new0(ScSolid, count + 1), count};
    for (guint i = 0; i < count; i++) {
        csg.solids[i].brush = sc_brush_cast(sc_level_at(level, SC_KIND_BRUSH, i));
        sc_box_tree_add(csg.tree, csg.solids[i].brush->bounds);
    }
    return csg;
}

static GArray *touching(const Csg *csg, const ScBrush *brush)
{
    return sc_box_tree_find(csg->tree, sc_bounds_grow(brush->bounds, SC_WELD_DISTANCE));
}

static bool is_undrawn(const ScMaterial *material)
{
    return material->alpha_mode == SC_ALPHA_CUTOUT && material->opacity == 0;
}

static void make_solid(const Csg *csg, ScSolid *solid)
{
    if (solid->pieces != NULL)
        return;
    solid->pieces = sc_brush_pieces(solid->brush);
    guint drawn = 0;
    for (guint i = 0; i < solid->pieces->len; i++) {
        const ScConvex *piece = solid->pieces->pdata[i];
        for (guint each = 0; each < piece->faces->len; each++) {
            const ScId id = sc_convex_face_at(piece, each)->material;
            const ScMaterial *material = sc_level_material(csg->level, id);
            if (is_undrawn(material))
                continue;
            const bool first = drawn++ == 0;
            solid->opaque = (first || solid->opaque) && material->alpha_mode == SC_ALPHA_OPAQUE;
            solid->blended =
                (first || solid->blended == id) && material->alpha_mode == SC_ALPHA_BLEND
                    ? id
                    : SC_NO_ID;
        }
    }
}

/* Prefabs stand nowhere, so their brushes meet only those of their own group. */
static bool can_meet(const ScBrush *a, const ScBrush *b)
{
    const ScRecord *first = &a->tile.placed.record;
    const ScRecord *second = &b->tile.placed.record;
    return !sc_is_trigger(second) &&
           ((!first->in_prefab && !second->in_prefab) || first->parent == second->parent);
}

static bool stands_as_sealed(const ScBrush *brush)
{
    return glms_vec3_distance(brush->bounds.min, brush->sealed_bounds.min) < SC_WELD_DISTANCE &&
           glms_vec3_distance(brush->bounds.max, brush->sealed_bounds.max) < SC_WELD_DISTANCE;
}

static int compare_solids(gconstpointer a, gconstpointer b)
{
    return sc_brush_compare((*(const ScSolid *const *)a)->brush,
                            (*(const ScSolid *const *)b)->brush);
}

/* Sets `mesh` to NULL for a brush that has the plain mesh of its shape. */
static bool make_mesh(const Csg *csg, guint index, ScMesh **mesh, GError **error)
{
    const ScBrush *brush = csg->solids[index].brush;
    *mesh = NULL;
    if (brush->operation != SC_BRUSH_ADD) {
        *mesh = sc_mesh_new_empty(sc_brush_own_bounds(brush));
        return true;
    }
    g_autoptr(GArray) near = touching(csg, brush);
    g_autoptr(GPtrArray) solids = g_ptr_array_new();
    bool plain = sc_brush_is_plain(brush);
    for (guint i = 0; i < near->len; i++) {
        ScSolid *other = &csg->solids[g_array_index(near, guint, i)];
        if (other->brush != brush && !can_meet(brush, other->brush))
            continue;
        g_ptr_array_add(solids, other);
        if (other->brush != brush &&
            (sc_brush_cuts(other->brush, brush) ||
             (!brush->keeps_hidden_faces && other->brush->operation == SC_BRUSH_ADD)))
            plain = false;
    }
    if (plain)
        return true;
    /* Where something has been built or moved, the outside of a map may have become a room. */
    csg->solids[index].sealed = !brush->keeps_hidden_faces;
    for (guint i = 0; i < solids->len; i++) {
        ScSolid *solid = solids->pdata[i];
        make_solid(csg, solid);
        csg->solids[index].sealed &= stands_as_sealed(solid->brush);
    }
    g_ptr_array_sort(solids, compare_solids);
    *mesh = sc_solid_surface(&csg->solids[index], solids, error);
    return *mesh != NULL;
}

/* Takes over the mesh. */
static bool set_mesh(ScBrush *brush, ScMesh *mesh, GError **error)
{
    sc_mesh_unref(brush->mesh);
    brush->mesh = mesh;
    brush->from_csg = mesh != NULL;
    return mesh != NULL || sc_record_finish(SC_RECORD(brush), error);
}

static bool blame(const ScBrush *brush, GError **error)
{
    g_prefix_error(error, "brushes[id %u].", sc_record_number(SC_RECORD(brush)));
    return false;
}

/* In place, since nothing shares the records yet. */
bool sc_level_build_csg(ScLevel *level, GError **error)
{
    g_auto(Csg) csg = csg_of(level);
    ScLevelSize size = {0};
    for (guint i = 0; i < csg.count; i++) {
        ScBrush *brush = (ScBrush *)csg.solids[i].brush;
        ScMesh *mesh;
        if (!make_mesh(&csg, i, &mesh, error) || !set_mesh(brush, mesh, error))
            return blame(brush, error);
        if (!sc_level_size_add(&size, (ScLevelSize){.triangles = brush->mesh->data.triangle_count},
                               error))
            return false;
    }
    return true;
}

static bool is_same(const ScMesh *a, const ScMesh *b)
{
    return sc_record_equal(&a->record, &b->record) &&
           glms_vec3_eqv(a->data.bounds.min, b->data.bounds.min) &&
           glms_vec3_eqv(a->data.bounds.max, b->data.bounds.max);
}

static bool update(const Csg *csg, guint index, ScReplaced *replaced, GError **error)
{
    const ScBrush *old = csg->solids[index].brush;
    g_autoptr(ScMesh) mesh = NULL;
    if (!make_mesh(csg, index, &mesh, error))
        return false;
    if (mesh != NULL ? old->from_csg && is_same(mesh, old->mesh) : !old->from_csg)
        return true;
    g_autoptr(ScRecord) brush = sc_record_copy(SC_RECORD(old));
    if (!set_mesh((ScBrush *)brush, g_steal_pointer(&mesh), error) ||
        !sc_level_fit_tile(csg->level, brush, sc_level_mesh_of(csg->level, SC_RECORD(old)), error))
        return false;
    /* The old record stays alive there, for the solids that point at it. */
    const ScKey key = sc_record_key(brush);
    g_array_append_val(replaced->keys, key);
    g_ptr_array_add(replaced->records, sc_level_swap(csg->level, key, g_steal_pointer(&brush)));
    return true;
}

/* Adds the brushes that have changed, as they were and as they are. Returns whether a material has,
 * in a way that any brush may depend on. */
static bool list_changes(const ScLevel *level, const ScReplaced *edited, GPtrArray *brushes)
{
    bool all = false;
    for (guint i = 0; i < edited->keys->len; i++) {
        const ScKey key = g_array_index(edited->keys, ScKey, i);
        if (key.kind != SC_KIND_BRUSH && key.kind != SC_KIND_MATERIAL)
            continue;
        const ScRecord *both[] = {edited->records->pdata[i], sc_level_find(level, key)};
        if (key.kind == SC_KIND_MATERIAL) {
            all |=
                both[0] != NULL && both[1] != NULL &&
                (sc_material_cast(both[0])->alpha_mode != sc_material_cast(both[1])->alpha_mode ||
                 is_undrawn(sc_material_cast(both[0])) != is_undrawn(sc_material_cast(both[1])));
            continue;
        }
        if (sc_record_equal_except(both[0], both[1],
                                   SC_PROPERTY_PER_INSTANCE | SC_PROPERTY_INHERITED))
            continue;
        for (int each = 0; each < 2; each++) {
            if (both[each] != NULL)
                g_ptr_array_add(brushes, SC_RECORD(both[each]));
        }
    }
    return all;
}

bool sc_level_update_csg(ScLevel *level, const ScReplaced *edited, ScReplaced *replaced,
                         GError **error)
{
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    const bool all = list_changes(level, edited, changed);
    if (!all && changed->len == 0)
        return true;
    g_auto(Csg) csg = csg_of(level);
    g_autofree bool *stale = g_new0(bool, csg.count + 1);
    for (guint i = 0; i < changed->len; i++) {
        g_autoptr(GArray) near = touching(&csg, changed->pdata[i]);
        for (guint each = 0; each < near->len; each++)
            stale[g_array_index(near, guint, each)] = true;
    }
    for (guint i = 0; i < csg.count; i++) {
        if ((all || stale[i]) && !update(&csg, i, replaced, error))
            return blame(csg.solids[i].brush, error);
    }
    return true;
}
