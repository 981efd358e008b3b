/* Also has the two commands of commands.h that panels apply their edits with. */
#include "editor/edits/repair.h"

#include "editor/edits/level-settings.h"
#include "editor/edits/relight.h"
#include "editor/edits/resample.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

static void carry_to_new_mesh(ScEdit *edit, const ScRecord *before, const ScRecord *after)
{
    const ScKey key = {SC_KIND_MESH, sc_tile_cast(after)->mesh};
    const ScMesh *mesh = sc_mesh_cast(sc_edit_find(edit, key));
    ScTile *tile = SC_EDIT(ScTile, edit, after);
    /* A missing mesh fails the edit, and one that comes with it is not finished yet. */
    if (mesh != NULL && mesh->data.vertex_count > 0)
        sc_tile_resample(tile, sc_level_mesh_of(sc_edit_level(edit), before), mesh);
    else
        sc_tile_clear_layers(tile);
}

static void mend_layers(ScEdit *edit, const ScRecord *before, const ScRecord *after)
{
    if (after->kind == SC_KIND_TILE && sc_tile_cast(before)->mesh != sc_tile_cast(after)->mesh)
        carry_to_new_mesh(edit, before, after);
    if (after->kind != SC_KIND_BRUSH)
        return;
    ScBrush *brush = SC_EDIT(ScBrush, edit, after);
    const ScMesh *old_mesh = sc_brush_cast(before)->mesh;
    /* Finishing makes the new mesh. If it fails, so will the edit, and that says why. */
    if (sc_record_finish(SC_RECORD(brush), NULL) &&
        !g_bytes_equal(old_mesh->positions, brush->mesh->positions))
        sc_tile_resample(&brush->tile, old_mesh, brush->mesh);
}

static bool is_reshaped(const ScRecord *before, const ScRecord *after)
{
    if (!sc_transform_equal(&sc_placed_cast(before)->transform, &sc_placed_cast(after)->transform))
        return true;
    if (after->kind == SC_KIND_BRUSH)
        return !g_bytes_equal(sc_brush_cast(before)->mesh->positions,
                              sc_brush_cast(after)->mesh->positions);
    return after->kind == SC_KIND_TILE && sc_tile_cast(before)->mesh != sc_tile_cast(after)->mesh;
}

bool sc_apply_fitting_layers(ScDocument *document, ScEdit *edit, GArray *reshaped, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    const guint known = reshaped->len;
    const ScChange change = sc_edit_describe(edit, level);
    for (guint i = 0; i < change.key_count; i++) {
        const ScRecord *after = sc_edit_find(edit, change.keys[i]);
        if (sc_placed_cast(after) == NULL)
            continue;
        const ScRecord *before = sc_level_find(level, change.keys[i]);
        if (before != NULL)
            mend_layers(edit, before, after);
        if (before == NULL || is_reshaped(before, after))
            g_array_append_val(reshaped, change.keys[i]);
    }
    if (!sc_document_apply_and_list(document, edit, reshaped, error)) {
        g_array_set_size(reshaped, known);
        return false;
    }
    return sc_light_roughly(document, (const ScKey *)reshaped->data, reshaped->len,
                            SC_KIND_BIT(SC_KIND_BRUSH), error);
}

bool sc_grow_grid_and_relight(ScDocument *document, const GArray *reshaped, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    const ScKey *keys = (const ScKey *)reshaped->data;
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; i < reshaped->len; i++) {
        const ScRecord *record = sc_level_find(level, keys[i]);
        if (record != NULL && !record->in_prefab)
            bounds = sc_bounds_union(bounds, sc_level_bounds_of(level, record));
    }
    ScEdit *edit = sc_document_edit(document, _("Grow Grid"));
    sc_edit_grow_grid(edit, bounds);
    return sc_document_apply(document, edit, error) &&
           sc_relight_or_defer(document, keys, reshaped->len, error);
}

/* Gives 0, with which ending does nothing, when the caller has a transaction open. */
static ScTransaction begin_unless_open(ScDocument *document, const char *name)
{
    return sc_document_transaction(document) == 0 ? sc_document_begin(document, name) : 0;
}

static bool end(ScDocument *document, ScTransaction transaction, bool succeeded)
{
    if (succeeded)
        sc_document_commit(document, transaction);
    else
        sc_document_rollback(document, transaction);
    return succeeded;
}

bool sc_apply_and_relight(ScDocument *document, ScEdit *edit, GError **error)
{
    const ScTransaction transaction = sc_document_begin(document, sc_edit_name(edit));
    g_autoptr(GArray) reshaped = g_array_new(FALSE, FALSE, sizeof(ScKey));
    return end(document, transaction,
               sc_apply_fitting_layers(document, edit, reshaped, error) &&
                   sc_grow_grid_and_relight(document, reshaped, error));
}

bool sc_relight(ScDocument *document, const ScKey *keys, guint count, GError **error)
{
    const ScTransaction transaction = begin_unless_open(document, _("Relight"));
    return end(document, transaction, sc_relight_or_defer(document, keys, count, error));
}

bool sc_apply_and_repair(ScDocument *document, ScEdit *edit, bool relight, GError **error)
{
    const ScTransaction transaction = begin_unless_open(document, sc_edit_name(edit));
    g_autoptr(GArray) reshaped = g_array_new(FALSE, FALSE, sizeof(ScKey));
    bool done = sc_apply_fitting_layers(document, edit, reshaped, error);
    if (done && relight)
        done = sc_relight(document, (const ScKey *)reshaped->data, reshaped->len, error);
    return end(document, transaction, done);
}
