/* The commands that select, hide and lock. Those that add and remove are in clipboard.c. */
#include "editor/edits/commands.h"

#include "editor/spatial/pick.h"
#include "model/level/editing-switches.h"

#include <glib/gi18n.h>

/* As in a box selection, lamps go with what they light. */
static bool is_part_of_all(const ScRecord *record)
{
    const ScLight *light = sc_light_cast(record);
    return light != NULL ? sc_light_is_local(light) && !sc_is_hidden_or_locked(record)
                         : sc_is_selectable(record);
}

static void select_selectable(ScDocument *document, bool unselected_only)
{
    ScSelection *selection = sc_document_selection(document);
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    const ScKinds kinds = SC_PLACED_KINDS | SC_KIND_BIT(SC_KIND_LIGHT);
    for (ScWalk walk = sc_level_walk(sc_document_level(document), kinds); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if (is_part_of_all(walk.record) &&
            !(unselected_only && sc_selection_contains(selection, key)))
            g_array_append_val(keys, key);
    }
    sc_selection_change(selection, SC_SELECT_REPLACE, (const ScKey *)keys->data, keys->len);
}

void sc_select_all(ScDocument *document)
{
    select_selectable(document, false);
}

void sc_select_inverse(ScDocument *document)
{
    select_selectable(document, true);
}

/* Equal for placed records that are alike. */
static gint64 likeness_of(const ScRecord *record)
{
    enum {
        KIND_SHIFT = 48,
        SHAPE_SHIFT = 32
    };
    const gint64 kind = (gint64)record->kind << KIND_SHIFT;
    const ScBrush *brush = sc_brush_cast(record);
    if (brush != NULL)
        return kind | (gint64)brush->form.shape << SHAPE_SHIFT | brush->form.material;
    if (record->kind == SC_KIND_TILE)
        return kind | sc_tile_cast(record)->mesh;
    return kind | g_quark_from_string(sc_object_cast(record)->class_name);
}

bool sc_records_alike(const ScRecord *a, const ScRecord *b)
{
    return likeness_of(a) == likeness_of(b);
}

GArray *sc_keys_alike(const ScLevel *level, const ScKey *keys, guint count)
{
    g_autofree gint64 *likenesses = g_new(gint64, count);
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < count; i++) {
        const ScRecord *record = sc_level_find(level, keys[i]);
        if (sc_placed_cast(record) == NULL)
            continue;
        likenesses[i] = likeness_of(record);
        g_hash_table_add(wanted, &likenesses[i]);
    }
    GArray *alike = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        const gint64 likeness = likeness_of(walk.record);
        const ScKey key = sc_record_key(walk.record);
        if (sc_is_selectable(walk.record) && g_hash_table_contains(wanted, &likeness))
            g_array_append_val(alike, key);
    }
    return alike;
}

void sc_select_alike(ScDocument *document)
{
    ScSelection *selection = sc_document_selection(document);
    g_autoptr(GArray) alike = sc_keys_alike(
        sc_document_level(document), sc_selection_keys(selection), sc_selection_count(selection));
    sc_selection_change(selection, SC_SELECT_ADD, (const ScKey *)alike->data, alike->len);
}

typedef enum {
    SELECTED,
    UNSELECTED,
    EVERYTHING,
} Scope;

/* Sets a switch of the records in `scope`. */
static bool set_switch(ScDocument *document, const char *name, Scope scope, ScSwitch which, bool on,
                       GError **error)
{
    ScSelection *selection = sc_document_selection(document);
    if (scope != EVERYTHING && sc_selection_count(selection) == 0)
        return true;
    ScEdit *edit = sc_document_edit(document, name);
    for (ScWalk walk = sc_level_walk(sc_document_level(document), SC_SWITCHED_KINDS);
         sc_walk_next(&walk);) {
        const bool selected = sc_selection_contains(selection, sc_record_key(walk.record));
        if ((scope == EVERYTHING || selected == (scope == SELECTED)) &&
            sc_switch_is_on(walk.record, which) != on)
            sc_switch_set(sc_edit_change(edit, walk.record), which, on);
    }
    if (!sc_document_apply(document, edit, error))
        return false;
    if (scope == SELECTED)
        sc_selection_clear(selection);
    return true;
}

bool sc_hide_selection(ScDocument *document, GError **error)
{
    return set_switch(document, _("Hide"), SELECTED, SC_SWITCH_HIDDEN, true, error);
}

bool sc_isolate_selection(ScDocument *document, GError **error)
{
    return set_switch(document, _("Isolate"), UNSELECTED, SC_SWITCH_HIDDEN, true, error);
}

bool sc_show_all(ScDocument *document, GError **error)
{
    return set_switch(document, _("Show All"), EVERYTHING, SC_SWITCH_HIDDEN, false, error);
}

bool sc_lock_selection(ScDocument *document, GError **error)
{
    return set_switch(document, _("Lock"), SELECTED, SC_SWITCH_LOCKED, true, error);
}

bool sc_unlock_all(ScDocument *document, GError **error)
{
    return set_switch(document, _("Unlock All"), EVERYTHING, SC_SWITCH_LOCKED, false, error);
}
