/* The commands that add, delete, duplicate, cut, copy and paste. */
#include "editor/edits/commands.h"
#include "editor/edits/merge.h"
#include "editor/edits/motion.h"
#include "editor/edits/naming.h"
#include "editor/edits/repair.h"
#include "editor/edits/zone-ends.h"
#include "editor/edits/zones.h"
#include "editor/files/level-file.h"
#include "model/level/editing-switches.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

/* What a level holds for its own sake, and not for other records to use. */
#define CONTENT_KINDS (SC_PLACED_KINDS | SC_KIND_BIT(SC_KIND_LIGHT) | SC_KIND_BIT(SC_KIND_ZONE))
/* A width that is this share of a step over a whole number of steps does not take one more. */
#define WIDTH_SLACK 0.01F

/* A teleport that a cut left behind, and the part of the cut that its target was in. */
typedef struct {
    ScRecord *zone, *holder;
} Inbound;

struct ScCut {
    ScLevel *level;
    GArray *inbound; /* Inbound */
};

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
    sc_edit_make_names_unique(edit, &key, 1);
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

static float whole_steps_over(float width, float step)
{
    if (step <= 0)
        return width > 0 ? width : 1;
    return MAX(ceilf(width / step - WIDTH_SLACK), 1) * step;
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

static GArray *selected_ends(const ScDocument *document)
{
    const ScSelection *selection = sc_document_selection(document);
    return sc_zone_ends_find(sc_document_level(document), sc_selection_keys(selection),
                             sc_selection_count(selection), true);
}

static const ScRecord *zone_of(const ScLevel *level, const ScZoneEnd *end)
{
    return sc_level_find(level, (ScKey){SC_KIND_ZONE, end->zone});
}

static ScLevel *copy_selection(const ScDocument *document, const GArray *ends)
{
    const ScLevel *level = sc_document_level(document);
    g_autoptr(GPtrArray) records = selected_content(document);
    if (records->len == 0)
        return NULL;
    ScLevel *copy = sc_level_new_bare();
    for (guint i = 0; i < records->len; i++)
        copy_with_needs(copy, level, records->pdata[i]);
    for (guint i = 0; i < ends->len; i++) {
        const ScZoneEnd *end = &g_array_index(ends, ScZoneEnd, i);
        if (end->is_trigger)
            copy_with_needs(copy, level, zone_of(level, end));
    }
    return copy;
}

ScLevel *sc_copy_selection(const ScDocument *document)
{
    g_autoptr(GArray) ends = selected_ends(document);
    return copy_selection(document, ends);
}

static void clear_inbound(gpointer data)
{
    const Inbound *inbound = data;
    sc_record_unref(inbound->zone);
    sc_record_unref(inbound->holder);
}

/* Takes the teleports that only lead into the cut out of it, even if they are selected. */
static void note_inbound(ScCut *cut, const ScLevel *level, const GArray *ends)
{
    ScId triggered = SC_NO_ID; /* a trigger comes just before its target */
    for (guint i = 0; i < ends->len; i++) {
        const ScZoneEnd *end = &g_array_index(ends, ScZoneEnd, i);
        if (end->is_trigger)
            triggered = end->zone;
        if (end->zone == triggered || end->holder.id == SC_NO_ID)
            continue;
        const Inbound inbound = {sc_record_ref(zone_of(level, end)),
                                 sc_record_ref(sc_level_find(level, end->holder))};
        g_array_append_val(cut->inbound, inbound);
        sc_record_unref(sc_level_swap(cut->level, sc_record_key(inbound.zone), NULL));
    }
}

ScCut *sc_cut_selection(ScDocument *document, GError **error)
{
    g_autoptr(GArray) ends = selected_ends(document);
    g_autoptr(ScCut) cut = g_new(ScCut, 1);
    *cut = (ScCut){copy_selection(document, ends), g_array_new(FALSE, FALSE, sizeof(Inbound))};
    g_array_set_clear_func(cut->inbound, clear_inbound);
    g_autoptr(ScEdit) edit = sc_document_edit(document, _("Cut"));
    if (cut->level != NULL) {
        note_inbound(cut, sc_document_level(document), ends);
        for (ScWalk walk = sc_level_walk(cut->level, CONTENT_KINDS); sc_walk_next(&walk);)
            sc_edit_remove(edit, sc_record_key(walk.record));
    }
    const bool done = remove_materials(edit, sc_document_selection(document), error) &&
                      sc_document_apply(document, g_steal_pointer(&edit), error);
    return done ? g_steal_pointer(&cut) : NULL;
}

const ScLevel *sc_cut_level(const ScCut *cut)
{
    return cut->level;
}

void sc_cut_free(ScCut *cut)
{
    sc_level_free(cut->level);
    g_array_unref(cut->inbound);
    g_free(cut);
}

ScLevel *sc_read_copied(GBytes *text, GError **error)
{
    ScLevel *level = sc_level_open_bytes(text, error);
    if (level == NULL)
        g_prefix_error(error, _("the clipboard holds no part of a level: "));
    return level;
}

static GArray *keys_of(const ScLevel *level, ScKinds kinds)
{
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        g_array_append_val(keys, key);
    }
    return keys;
}

static bool has_placed(const ScLevel *level)
{
    ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS);
    return sc_walk_next(&walk);
}

/* What a copy is placed by, and what is selected of it. Zones that come with other things follow
 * those, and may lead far away. */
static ScKinds leading_kinds(const ScLevel *source)
{
    return has_placed(source) ? CONTENT_KINDS & ~SC_KIND_BIT(SC_KIND_ZONE) : CONTENT_KINDS;
}

static ScBounds bounds_of_copy(const ScLevel *source)
{
    ScBounds bounds = sc_bounds_empty();
    for (ScWalk walk = sc_level_walk(source, leading_kinds(source)); sc_walk_next(&walk);)
        bounds = sc_bounds_union(bounds, sc_level_bounds_of(source, walk.record));
    return bounds;
}

/* Along the longer side, so that the copy of a wall continues it. */
static vec3s offset_beside(const ScLevel *source, float grid_step)
{
    const ScBounds bounds = bounds_of_copy(source);
    const vec3s size = sc_bounds_is_empty(bounds) ? glms_vec3_zero() : sc_bounds_size(bounds);
    const int axis = size.z > size.x * (1 + WIDTH_SLACK) ? 2 : 0;
    /* Triggers are whole cells. */
    const float minimum = sc_level_count(source, SC_KIND_ZONE) > 0 ? 1 : 0;
    vec3s offset = glms_vec3_zero();
    offset.raw[axis] = whole_steps_over(MAX(size.raw[axis], minimum), grid_step);
    return offset;
}

/* The ends (ScZoneEnd) that move, under the ids that they have in `copies`: all but the targets to
 * which a copied door or floor leads out of the copy. */
static GArray *ends_of_copy(const ScLevel *source, const GArray *copies)
{
    g_autoptr(GArray) placed = keys_of(source, SC_PLACED_KINDS);
    g_autoptr(GArray) held = sc_zone_ends_find(source, (ScKey *)placed->data, placed->len, true);
    GArray *ends = g_array_new(FALSE, FALSE, sizeof(ScZoneEnd));
    guint next_held = 0;
    guint next_copy = 0;
    for (ScWalk walk = sc_level_walk(source, CONTENT_KINDS); sc_walk_next(&walk);) {
        const ScZone *zone = sc_zone_cast(walk.record);
        if (zone != NULL && zone->start)
            continue;
        const ScId id = g_array_index(copies, ScKey, next_copy++).id;
        if (zone == NULL)
            continue;
        ScZoneEnd trigger = sc_zone_end_of(zone, true);
        ScZoneEnd target = sc_zone_end_of(zone, false);
        bool leads_out = false;
        for (; next_held < held->len; next_held++) {
            const ScZoneEnd *end = &g_array_index(held, ScZoneEnd, next_held);
            if (end->zone != zone->record.id)
                break;
            leads_out = end->is_trigger;
            if (end->is_trigger)
                trigger.point = end->point;
        }
        trigger.zone = target.zone = id;
        g_array_append_val(ends, trigger);
        if (zone->moves_player && !leads_out)
            g_array_append_val(ends, target);
    }
    return ends;
}

static void add_inbound_ends(GArray *ends, const ScLevel *level, const GArray *inbound)
{
    for (guint i = 0; inbound != NULL && i < inbound->len; i++) {
        const Inbound *each = &g_array_index(inbound, Inbound, i);
        const ScZoneEnd target = sc_zone_end_of(sc_zone_cast(each->zone), false);
        /* Not in another level, after an earlier paste, or once the cut is undone. */
        if (sc_level_find(level, sc_record_key(each->zone)) == each->zone &&
            sc_level_find(level, sc_record_key(each->holder)) != each->holder)
            g_array_append_val(ends, target);
    }
}

/* Adds the content of `source`, moved by `offset`, and selects it. `inbound` may be NULL. */
static bool put_down(ScDocument *document, const char *name, const ScLevel *source,
                     const GArray *inbound, vec3s offset, float grid_step, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    g_autoptr(ScEdit) edit = sc_document_edit(document, name);
    g_autoptr(GArray) copies = sc_edit_merge(edit, source, CONTENT_KINDS);
    if (copies->len == 0)
        return sc_fail(error, SC_ERROR_INVALID, _("the level on the clipboard is empty"));
    const ScKey *keys = (const ScKey *)copies->data;
    const ScKinds leading = leading_kinds(source);
    guint selected = 0; /* zones come last */
    for (guint i = 0; i < copies->len; i++) {
        ScRecord *copy = sc_edit_change(edit, sc_edit_find(edit, keys[i]));
        sc_switch_set(copy, SC_SWITCH_HIDDEN, false);
        sc_switch_set(copy, SC_SWITCH_LOCKED, false);
        selected += (leading & SC_KIND_BIT(copy->kind)) != 0;
    }
    sc_edit_make_names_unique(edit, keys, copies->len);
    g_autoptr(GArray) ends = ends_of_copy(source, copies);
    /* A building goes where it was aimed, even if its door then clashes with another. */
    if (!has_placed(source) || glms_vec3_norm(offset) < 1) {
        const vec3s step = offset_beside(source, grid_step);
        offset =
            sc_vec3_step(offset, step, (float)sc_steps_to_free_cells(level, ends, offset, step));
    }
    add_inbound_ends(ends, level, inbound);
    const ScMotion motion = sc_motion_shift(offset);
    sc_edit_move_with_ends(edit, keys, copies->len, ends, &motion);
    if (!sc_apply_and_relight(document, g_steal_pointer(&edit), error))
        return false;
    sc_selection_change(sc_document_selection(document), SC_SELECT_REPLACE, keys, selected);
    return true;
}

bool sc_duplicate_selection(ScDocument *document, float grid_step, GError **error)
{
    g_autoptr(ScLevel) copy = sc_copy_selection(document);
    return copy == NULL || put_down(document, _("Duplicate"), copy, NULL,
                                    offset_beside(copy, grid_step), grid_step, error);
}

static vec3s paste_offset(const ScLevel *source, const vec3s *place, float grid_step)
{
    const ScBounds bounds = bounds_of_copy(source);
    if (place == NULL || sc_bounds_is_empty(bounds))
        return glms_vec3_zero();
    return sc_snap_vector(glms_vec3_sub(*place, sc_middle_of_base(bounds)), grid_step);
}

bool sc_paste(ScDocument *document, const ScLevel *source, const vec3s *place, float grid_step,
              GError **error)
{
    return put_down(document, _("Paste"), source, NULL, paste_offset(source, place, grid_step),
                    grid_step, error);
}

bool sc_paste_cut(ScDocument *document, const ScCut *cut, const vec3s *place, float grid_step,
                  GError **error)
{
    return put_down(document, _("Paste"), cut->level, cut->inbound,
                    paste_offset(cut->level, place, grid_step), grid_step, error);
}
