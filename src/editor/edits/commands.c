/* The commands that select, mirror, hide and lock. Those that add and remove are in clipboard.c. */
#include "editor/edits/commands.h"

#include "editor/edits/groups.h"
#include "editor/edits/motion.h"
#include "editor/spatial/pick.h"
#include "model/level/hierarchy.h"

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
        if (is_part_of_all(walk.record))
            g_array_append_val(keys, key);
    }
    sc_keys_to_outermost(document, keys);
    guint kept = 0;
    for (guint i = 0; i < keys->len; i++) {
        const ScKey key = g_array_index(keys, ScKey, i);
        if (!(unselected_only && sc_selection_contains(selection, key)))
            g_array_index(keys, ScKey, kept++) = key;
    }
    sc_selection_change(selection, SC_SELECT_REPLACE, (const ScKey *)keys->data, kept);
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
    if (sc_is_trigger(record))
        return kind | (gint64)(SC_SHAPE_CONVEX + 1) << SHAPE_SHIFT |
               g_quark_from_string(brush->class_name);
    if (brush != NULL)
        return kind | (gint64)brush->form.shape << SHAPE_SHIFT | brush->form.material;
    if (record->kind == SC_KIND_TERRAIN || record->kind == SC_KIND_TERRAIN_CHUNK)
        return kind;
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

bool sc_selection_has_light(const ScDocument *document, bool frozen)
{
    const ScLevel *level = sc_document_level(document);
    const ScSelection *selection = sc_document_selection(document);
    const ScKinds kinds = sc_selection_count(selection) > 0 ? SC_TILE_KINDS : 0;
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        if (sc_tile_or_brush(walk.record)->light_frozen != frozen)
            continue;
        const ScKey key = sc_level_node_of(level, sc_record_key(walk.record));
        for (const ScRecord *node = sc_level_find(level, key); node != NULL;
             node = SC_RECORD(sc_level_parent_of(level, node))) {
            if (sc_selection_contains(selection, sc_record_key(node)))
                return true;
        }
    }
    return false;
}

bool sc_mirror_selection(ScDocument *document, int axis, GError **error)
{
    const ScSelection *selection = sc_document_selection(document);
    ScEdit *edit = sc_document_edit(document, _("Mirror"));
    sc_edit_mirror(edit, sc_selection_keys(selection), sc_selection_count(selection), axis);
    return sc_document_apply(document, edit, error);
}

static bool switch_on_selection(ScDocument *document, const char *name, ScSwitch which,
                                GError **error)
{
    ScSelection *selection = sc_document_selection(document);
    ScEdit *edit = sc_document_edit(document, name);
    for (ScWalk walk = sc_level_walk(sc_document_level(document), SC_SWITCHED_KINDS);
         sc_walk_next(&walk);) {
        if (sc_selection_contains(selection, sc_record_key(walk.record)))
            sc_switch_set(sc_edit_change(edit, walk.record), which, true);
    }
    if (!sc_document_apply(document, edit, error))
        return false;
    sc_selection_clear(selection);
    return true;
}

/* Layers keep their switches. */
static bool switch_off_all(ScDocument *document, const char *name, ScSwitch which, GError **error)
{
    ScEdit *edit = sc_document_edit(document, name);
    for (ScWalk walk = sc_level_walk(sc_document_level(document), SC_SWITCHED_KINDS);
         sc_walk_next(&walk);) {
        if (walk.record->original == SC_NO_ID && sc_node_switch_is_own(walk.record, which))
            sc_switch_set(sc_edit_change(edit, walk.record), which, false);
    }
    return sc_document_apply(document, edit, error);
}

/* An instance has the switches of its original. */
static const ScRecord *original_of(const ScLevel *level, const ScRecord *node)
{
    return node->original != SC_NO_ID ? sc_level_find(level, (ScKey){node->kind, node->original})
                                      : node;
}

/* The set of the selected nodes, their members and the groups round them, and their originals. */
static GHashTable *nodes_to_show(const ScLevel *level, const ScSelection *selection)
{
    g_autoptr(GArray) keys =
        sc_level_with_members(level, sc_selection_keys(selection), sc_selection_count(selection));
    GHashTable *shown = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < keys->len; i++) {
        for (const ScRecord *node = sc_level_find(level, g_array_index(keys, ScKey, i));
             node != NULL; node = SC_RECORD(sc_level_parent_of(level, node))) {
            g_hash_table_add(shown, SC_RECORD(node));
            if (node->original != SC_NO_ID)
                g_hash_table_add(shown, SC_RECORD(original_of(level, node)));
        }
    }
    return shown;
}

bool sc_hide_selection(ScDocument *document, GError **error)
{
    return switch_on_selection(document, _("Hide"), SC_SWITCH_HIDDEN, error);
}

bool sc_isolate_selection(ScDocument *document, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    if (sc_selection_count(sc_document_selection(document)) == 0)
        return true;
    g_autoptr(GHashTable) shown = nodes_to_show(level, sc_document_selection(document));
    ScEdit *edit = sc_document_edit(document, _("Isolate"));
    for (ScWalk walk = sc_level_walk(level, SC_SWITCHED_KINDS); sc_walk_next(&walk);) {
        const ScGroup *parent = sc_level_parent_of(level, walk.record);
        if (!g_hash_table_contains(shown, original_of(level, walk.record)) &&
            (parent == NULL || g_hash_table_contains(shown, parent)))
            sc_switch_set(sc_edit_change(edit, walk.record), SC_SWITCH_HIDDEN, true);
    }
    return sc_document_apply(document, edit, error);
}

bool sc_can_show_all(const ScDocument *document)
{
    for (ScWalk walk = sc_level_walk(sc_document_level(document), SC_SWITCHED_KINDS);
         sc_walk_next(&walk);) {
        if (walk.record->original == SC_NO_ID &&
            sc_node_switch_is_own(walk.record, SC_SWITCH_HIDDEN))
            return true;
    }
    return false;
}

bool sc_show_all(ScDocument *document, GError **error)
{
    return switch_off_all(document, _("Show All"), SC_SWITCH_HIDDEN, error);
}

bool sc_lock_selection(ScDocument *document, GError **error)
{
    return switch_on_selection(document, _("Lock"), SC_SWITCH_LOCKED, error);
}

bool sc_unlock_all(ScDocument *document, GError **error)
{
    return switch_off_all(document, _("Unlock All"), SC_SWITCH_LOCKED, error);
}
