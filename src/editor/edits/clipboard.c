/* The commands that add, delete, duplicate, copy and paste. */
#include "editor/edits/commands.h"
#include "editor/edits/mend.h"
#include "editor/edits/merge.h"
#include "editor/edits/motion.h"
#include "editor/edits/naming.h"
#include "editor/level-file.h"
#include "model/editing-switches.h"
#include "model/level-query.h"
#include "model/record-title.h"

#include <glib/gi18n.h>

/* What a level holds for its own sake, and not for other records to use. */
#define CONTENT_KINDS (SC_PLACED_KINDS | SC_KIND_BIT(SC_KIND_LIGHT) | SC_KIND_BIT(SC_KIND_ZONE))
/* A width that is this share of a step over a whole number of steps does not take one more. */
#define WIDTH_SLACK 0.01F

/* The selected content, less the start zone: a level has exactly one. The list owns none. */
static GPtrArray *selected_content(const ScDocument *document)
{
    const ScSelection *selection = sc_document_selection(document);
    GPtrArray *records = g_ptr_array_new();
    for (guint i = 0; i < sc_selection_count(selection); i++) {
        const ScKey key = sc_selection_keys(selection)[i];
        const ScRecord *record = sc_level_find(sc_document_level(document), key);
        const ScZone *zone = sc_zone_cast(record);
        if (record != NULL && (SC_KIND_BIT(key.kind) & CONTENT_KINDS) &&
            (zone == NULL || !zone->start))
            g_ptr_array_add(records, SC_RECORD(record));
    }
    return records;
}

bool sc_add_and_select(ScDocument *document, const char *name, ScRecord *record, GError **error)
{
    ScEdit *edit = sc_document_edit(document, name);
    const ScKey key = sc_edit_add(edit, record);
    sc_edit_name_apart(edit, &key, 1);
    if (!sc_document_apply(document, edit, error))
        return false;
    sc_selection_change(sc_document_selection(document), SC_SELECT_REPLACE, &key, 1);
    return true;
}

/* Fails for a selected material that something uses, and would still use after the edit. */
static bool remove_materials(ScEdit *edit, const ScSelection *selection, GError **error)
{
    const ScLevel *level = sc_edit_level(edit);
    bool any = false;
    for (guint i = 0; i < sc_selection_count(selection); i++) {
        if (sc_selection_keys(selection)[i].kind != SC_KIND_MATERIAL)
            continue;
        sc_edit_remove(edit, sc_selection_keys(selection)[i]);
        any = true;
    }
    const ScKinds users = any ? SC_KIND_BIT(SC_KIND_MESH) | SC_KIND_BIT(SC_KIND_BRUSH) : 0;
    g_autoptr(GArray) needs = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (ScWalk walk = sc_level_walk(level, users); sc_walk_next(&walk);) {
        g_array_set_size(needs, 0);
        if (sc_edit_find(edit, sc_record_key(walk.record)) != NULL)
            sc_collect_references(walk.record, needs);
        for (guint i = 0; i < needs->len; i++) {
            const ScKey key = g_array_index(needs, ScKey, i);
            if (sc_edit_find(edit, key) != NULL)
                continue;
            g_autofree char *material = sc_record_title(level, sc_level_find(level, key));
            g_autofree char *user = sc_record_title(level, walk.record);
            return sc_fail(error, SC_ERROR_INVALID, _("“%s” cannot be deleted while “%s” uses it"),
                           material, user);
        }
    }
    return true;
}

bool sc_delete_selection(ScDocument *document, GError **error)
{
    g_autoptr(GPtrArray) records = selected_content(document);
    g_autoptr(ScEdit) edit = sc_document_edit(document, _("Delete"));
    for (guint i = 0; i < records->len; i++)
        sc_edit_remove(edit, sc_record_key(records->pdata[i]));
    return remove_materials(edit, sc_document_selection(document), error) &&
           sc_document_apply(document, g_steal_pointer(&edit), error);
}

/* Takes over an edit that adds `copies` (ScKey), moves them, applies it and selects them. */
static bool put_down(ScDocument *document, ScEdit *edit, const GArray *copies, vec3s offset,
                     GError **error)
{
    const ScKey *keys = (const ScKey *)copies->data;
    for (guint i = 0; i < copies->len; i++) {
        ScRecord *copy = sc_edit_change(edit, sc_edit_find(edit, keys[i]));
        sc_switch_set(copy, SC_SWITCH_HIDDEN, false);
        sc_switch_set(copy, SC_SWITCH_LOCKED, false);
    }
    sc_edit_name_apart(edit, keys, copies->len);
    const ScMotion motion = sc_motion_shift(offset);
    sc_edit_move(edit, keys, copies->len, &motion);
    if (!sc_apply_and_settle(document, edit, error))
        return false;
    sc_selection_change(sc_document_selection(document), SC_SELECT_REPLACE, keys, copies->len);
    return true;
}

static float whole_steps_over(float width, float step)
{
    if (step <= 0)
        return width > 0 ? width : 1;
    return MAX(ceilf(width / step - WIDTH_SLACK), 1) * step;
}

bool sc_duplicate_selection(ScDocument *document, float grid_step, GError **error)
{
    g_autoptr(GPtrArray) records = selected_content(document);
    if (records->len == 0)
        return true;
    ScEdit *edit = sc_document_edit(document, _("Duplicate"));
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < records->len; i++) {
        const ScKey key = sc_edit_add(edit, sc_record_copy(records->pdata[i]));
        g_array_append_val(copies, key);
    }
    const ScBounds bounds =
        sc_selection_bounds(sc_document_selection(document), sc_document_level(document));
    const vec3s size = sc_bounds_is_empty(bounds) ? glms_vec3_zero() : sc_bounds_size(bounds);
    /* Along the longer side, so that the copy of a wall continues it. */
    const int axis = size.z > size.x * (1 + WIDTH_SLACK) ? 2 : 0;
    vec3s offset = glms_vec3_zero();
    offset.raw[axis] = whole_steps_over(size.raw[axis], grid_step);
    return put_down(document, edit, copies, offset, error);
}

static void copy_with_needs(ScLevel *copy, const ScLevel *level, const ScRecord *record)
{
    if (sc_level_find(copy, sc_record_key(record)) != NULL)
        return;
    sc_level_swap(copy, sc_record_key(record), sc_record_ref(record));
    g_autoptr(GArray) needs = g_array_new(FALSE, FALSE, sizeof(ScKey));
    sc_collect_references(record, needs);
    for (guint i = 0; i < needs->len; i++)
        copy_with_needs(copy, level, sc_level_find(level, g_array_index(needs, ScKey, i)));
}

ScLevel *sc_copy_selection(const ScDocument *document)
{
    g_autoptr(GPtrArray) records = selected_content(document);
    if (records->len == 0)
        return NULL;
    ScLevel *copy = sc_level_new_bare();
    for (guint i = 0; i < records->len; i++)
        copy_with_needs(copy, sc_document_level(document), records->pdata[i]);
    return copy;
}

static vec3s paste_offset(const ScLevel *source, const vec3s *place, float grid_step)
{
    ScBounds bounds = sc_bounds_empty();
    for (ScWalk walk = sc_level_walk(source, CONTENT_KINDS); sc_walk_next(&walk);)
        bounds = sc_bounds_union(bounds, sc_level_bounds_of(source, walk.record));
    if (place == NULL || sc_bounds_is_empty(bounds))
        return glms_vec3_zero();
    return sc_snap_vector(glms_vec3_sub(*place, sc_middle_of_base(bounds)), grid_step);
}

ScLevel *sc_read_copied(GBytes *text, GError **error)
{
    ScLevel *level = sc_level_open_bytes(text, error);
    if (level == NULL)
        g_prefix_error(error, _("the clipboard holds no part of a level: "));
    return level;
}

bool sc_paste(ScDocument *document, const ScLevel *source, const vec3s *place, float grid_step,
              GError **error)
{
    g_autoptr(ScEdit) edit = sc_document_edit(document, _("Paste"));
    g_autoptr(GArray) copies = sc_edit_merge(edit, source, CONTENT_KINDS);
    if (copies->len == 0)
        return sc_fail(error, SC_ERROR_INVALID, _("the level on the clipboard is empty"));
    return put_down(document, g_steal_pointer(&edit), copies,
                    paste_offset(source, place, grid_step), error);
}
