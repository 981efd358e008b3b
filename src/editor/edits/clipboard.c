/* The commands that add, delete, duplicate, cut, copy and paste. */
#include "editor/edits/classes.h"
#include "editor/edits/commands.h"
#include "editor/edits/extract.h"
#include "editor/edits/groups.h"
#include "editor/edits/links.h"
#include "editor/edits/merge.h"
#include "editor/edits/motion.h"
#include "editor/edits/naming.h"
#include "editor/edits/repeat.h"
#include "editor/edits/targets.h"
#include "editor/edits/zone-ends.h"
#include "editor/edits/zones.h"
#include "editor/files/level-file.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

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

static GArray *new_keys(void)
{
    return g_array_new(FALSE, FALSE, sizeof(ScKey));
}

static bool is_start_zone(const ScRecord *record)
{
    return record->kind == SC_KIND_ZONE && sc_zone_cast(record)->start;
}

/* The selected nodes (ScKey), less the start zone: a level has exactly one. */
static GArray *selected_nodes(const ScDocument *document)
{
    const ScSelection *selection = sc_document_selection(document);
    GArray *keys = new_keys();
    for (guint i = 0; i < sc_selection_count(selection); i++) {
        const ScKey key = sc_selection_keys(selection)[i];
        const ScRecord *record = sc_level_find(sc_document_level(document), key);
        if (record != NULL && (SC_KIND_BIT(key.kind) & SC_NODE_KINDS) && !is_start_zone(record))
            g_array_append_val(keys, key);
    }
    return keys;
}

bool sc_add_and_select(ScDocument *document, const char *name, ScRecord *record, GError **error)
{
    ScEdit *edit = sc_document_edit(document, name);
    /* In a group, each linked copy would add another sun. */
    if (record->kind == SC_KIND_LIGHT && !sc_light_is_local(sc_light_cast(record)))
        sc_edit_set_destination(edit, SC_NO_ID, sc_document_current_layer(document));
    const ScKey key = sc_edit_add(edit, record);
    const ScId group = record->parent;
    sc_edit_make_names_unique(edit, &key, 1);
    if (!sc_document_apply(document, edit, error))
        return false;
    sc_select_as_shown_in(document, group, &key, 1);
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
    const ScKinds users = any ? SC_KIND_BIT(SC_KIND_MESH) | SC_NODE_KINDS : 0;
    g_autoptr(GArray) needs = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (ScWalk walk = sc_level_walk_all(level, users); sc_walk_next(&walk);) {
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

/* Removes these nodes, and the selected materials. */
static bool remove_all(ScDocument *document, const char *name, const GArray *keys, GError **error)
{
    const ScTransaction transaction = sc_document_begin(document, name);
    g_autoptr(ScEdit) edit = sc_document_edit(document, name);
    return sc_document_end(
        document, transaction,
        sc_remove_nodes(document, edit, (const ScKey *)keys->data, keys->len, error) &&
            remove_materials(edit, sc_document_selection(document), error) &&
            sc_document_apply(document, g_steal_pointer(&edit), error));
}

bool sc_delete_selection(ScDocument *document, GError **error)
{
    g_autoptr(GArray) keys = selected_nodes(document);
    return remove_all(document, _("Delete"), keys, error);
}

static float whole_steps_over(float width, float step)
{
    if (step <= 0)
        return width > 0 ? width : 1;
    return MAX(ceilf(width / step - WIDTH_SLACK), 1) * step;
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

/* The selected nodes, and the zones that have their triggers in them. */
static GArray *keys_to_copy(const ScDocument *document, const GArray *ends)
{
    GArray *keys = selected_nodes(document);
    for (guint i = 0; i < ends->len; i++) {
        const ScZoneEnd *end = &g_array_index(ends, ScZoneEnd, i);
        const ScKey key = {SC_KIND_ZONE, end->zone};
        if (end->is_trigger && !sc_selection_contains(sc_document_selection(document), key))
            g_array_append_val(keys, key);
    }
    return keys;
}

/* NULL for no keys. */
static ScLevel *copy_nodes(const ScLevel *level, const GArray *keys)
{
    g_autoptr(GArray) all = sc_level_with_members(level, (const ScKey *)keys->data, keys->len);
    for (guint i = all->len; i-- > 0;) {
        if (is_start_zone(sc_level_find(level, g_array_index(all, ScKey, i))))
            g_array_remove_index(all, i);
    }
    return all->len > 0 ? sc_level_extract(level, all) : NULL;
}

ScLevel *sc_copy_selection(const ScDocument *document)
{
    g_autoptr(GArray) ends = selected_ends(document);
    g_autoptr(GArray) keys = keys_to_copy(document, ends);
    return copy_nodes(sc_document_level(document), keys);
}

static void clear_inbound(gpointer data)
{
    const Inbound *inbound = data;
    sc_record_unref(inbound->zone);
    sc_record_unref(inbound->holder);
}

/* Takes the teleports that only lead into the cut out of its keys, even if they are selected. */
static void note_inbound(ScCut *cut, const ScLevel *level, const GArray *ends, GArray *keys)
{
    g_array_sort(keys, sc_key_compare);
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
        guint index;
        const ScKey key = sc_record_key(inbound.zone);
        if (g_array_binary_search(keys, &key, sc_key_compare, &index))
            g_array_remove_index(keys, index);
    }
}

ScCut *sc_cut_selection(ScDocument *document, GError **error)
{
    g_autoptr(GArray) ends = selected_ends(document);
    g_autoptr(ScCut) cut = g_new(ScCut, 1);
    *cut = (ScCut){NULL, g_array_new(FALSE, FALSE, sizeof(Inbound))};
    g_array_set_clear_func(cut->inbound, clear_inbound);
    g_autoptr(GArray) keys = keys_to_copy(document, ends);
    note_inbound(cut, sc_document_level(document), ends, keys);
    cut->level = copy_nodes(sc_document_level(document), keys);
    return remove_all(document, _("Cut"), keys, error) ? g_steal_pointer(&cut) : NULL;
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
    GArray *keys = new_keys();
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
    return has_placed(source) ? SC_NODE_KINDS & ~SC_KIND_BIT(SC_KIND_ZONE) : SC_NODE_KINDS;
}

static ScBounds bounds_of_copy(const ScLevel *source)
{
    ScBounds bounds = sc_bounds_empty();
    const ScKinds kinds = leading_kinds(source) & ~SC_KIND_BIT(SC_KIND_GROUP);
    for (ScWalk walk = sc_level_walk(source, kinds); sc_walk_next(&walk);)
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
 * which a copied door or floor leads out of the copy. Zones in groups follow those instead. */
static GArray *ends_of_copy(const ScLevel *source, const GArray *copies)
{
    g_autoptr(GArray) placed = keys_of(source, SC_PLACED_KINDS | SC_KIND_BIT(SC_KIND_GROUP));
    g_autoptr(GArray) held = sc_zone_ends_find(source, (ScKey *)placed->data, placed->len, true);
    GArray *ends = g_array_new(FALSE, FALSE, sizeof(ScZoneEnd));
    guint next_held = 0;
    guint next_copy = 0;
    for (ScWalk walk = sc_level_walk(source, SC_NODE_KINDS); sc_walk_next(&walk);) {
        const ScZone *zone = sc_zone_cast(walk.record);
        if (is_start_zone(walk.record) || walk.record->original != SC_NO_ID)
            continue;
        const ScId id = g_array_index(copies, ScKey, next_copy++).id;
        if (zone == NULL || zone->record.parent != SC_NO_ID)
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
            sc_level_find(level, sc_record_key(each->holder)) == NULL)
            g_array_append_val(ends, target);
    }
}

/* Where a copy goes. */
typedef struct {
    ScId group;
    ScId layer; /* SC_NO_ID leaves each node on its own */
    vec3s offset;
    float grid_step;
    const ScMotion *step; /* instead of the offset; may be NULL */
} Destination;

/* Readies the copies that are in no group of the copy, and returns their keys. */
static GArray *place_outermost(ScEdit *edit, const GArray *copies, const Destination *destination)
{
    GArray *outermost = new_keys();
    for (guint i = 0; i < copies->len; i++) {
        const ScKey key = g_array_index(copies, ScKey, i);
        ScRecord *copy = sc_edit_change(edit, sc_edit_find(edit, key));
        if (copy->parent != SC_NO_ID) {
            sc_node_keep_own_switches(copy);
            continue;
        }
        sc_switch_set(copy, SC_SWITCH_HIDDEN, false);
        sc_switch_set(copy, SC_SWITCH_LOCKED, false);
        copy->parent = destination->group;
        if (destination->layer != SC_NO_ID)
            copy->layer = destination->layer;
        g_array_append_val(outermost, key);
    }
    sc_edit_make_names_unique(edit, (const ScKey *)outermost->data, outermost->len);
    return outermost;
}

/* Copied brushes come last in the order of cuts, as new ones do, and keep their own order. */
static void put_brushes_last(ScEdit *edit, const GArray *outermost)
{
    g_autoptr(GPtrArray) brushes = g_ptr_array_new();
    int first = SC_MAX_ID;
    for (guint i = 0; i < outermost->len; i++) {
        const ScKey key = g_array_index(outermost, ScKey, i);
        if (key.kind != SC_KIND_BRUSH)
            continue;
        ScBrush *brush = SC_EDIT(ScBrush, edit, sc_edit_find(edit, key));
        first = MIN(first, brush->order);
        g_ptr_array_add(brushes, brush);
    }
    int last = first;
    for (ScWalk walk = sc_level_walk(sc_edit_level(edit), SC_KIND_BIT(SC_KIND_BRUSH));
         sc_walk_next(&walk);)
        last = MAX(last, sc_brush_cast(walk.record)->order);
    for (guint i = 0; i < brushes->len; i++) {
        ScBrush *brush = brushes->pdata[i];
        brush->order = (int)MIN((gint64)brush->order + last - first, SC_MAX_ID);
    }
}

/* New nodes are given in the level's space, and so do not follow their groups yet. */
static void move_members(ScEdit *edit, const GArray *copies, ScId destination,
                         const ScMotion *motion)
{
    const mat4s matrix = sc_motion_matrix(motion);
    for (guint i = 0; i < copies->len; i++) {
        ScRecord *copy = sc_edit_change(edit, sc_edit_find(edit, g_array_index(copies, ScKey, i)));
        if (copy->parent != destination)
            sc_record_type(copy->kind)->transform(copy, &matrix);
    }
}

/* Takes over an edit that adds `outermost`, among which are copies of the `groups` of `source`, in
 * their order and first. Each linked copy in those gets its own paint. */
static bool apply_copies(ScDocument *document, ScEdit *edit, const ScLevel *source,
                         const GArray *groups, const GArray *outermost, GError **error)
{
    const ScTransaction transaction = sc_document_begin(document, sc_edit_name(edit));
    return sc_document_end(document, transaction,
                           sc_document_apply(document, edit, error) &&
                               sc_copy_member_colors(document, source, groups, outermost, error));
}

/* Terrains too, since their chunks are made anew as the members of a linked copy are. */
static GArray *outermost_groups(const ScLevel *level)
{
    g_autoptr(GArray) groups =
        keys_of(level, SC_KIND_BIT(SC_KIND_GROUP) | SC_KIND_BIT(SC_KIND_TERRAIN));
    return sc_level_without_members(level, (const ScKey *)groups->data, groups->len);
}

/* Adds the nodes of `source`, and selects them. `inbound` may be NULL. */
static bool put_down(ScDocument *document, const char *name, const ScLevel *copied,
                     const GArray *inbound, const Destination *destination, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    g_autoptr(ScLevel) source = sc_level_relink(copied, level, destination->group);
    g_autoptr(ScEdit) edit = sc_edit_new(level, name);
    g_autoptr(GArray) copies = sc_edit_merge(edit, source, SC_NODE_KINDS);
    if (copies->len == 0)
        return sc_fail(error, SC_ERROR_INVALID, _("the level on the clipboard is empty"));
    sc_edit_add_missing_classes(edit, source);
    sc_edit_separate_links(edit, copies, destination->group);
    g_autoptr(GArray) outermost = place_outermost(edit, copies, destination);
    put_brushes_last(edit, outermost);
    const ScKey *keys = (const ScKey *)outermost->data;
    const ScKinds leading = leading_kinds(source);
    guint selected = 0; /* zones come last */
    for (guint i = 0; i < outermost->len; i++)
        selected += (leading & SC_KIND_BIT(keys[i].kind)) != 0;
    g_autoptr(GArray) ends = ends_of_copy(source, copies);
    vec3s offset = destination->offset;
    /* A building goes where it was aimed, even if its door then clashes with another. */
    if (!has_placed(source) || glms_vec3_norm(offset) < 1) {
        const vec3s step = offset_beside(source, destination->grid_step);
        offset =
            sc_vec3_step(offset, step, (float)sc_steps_to_free_cells(level, ends, offset, step));
    }
    add_inbound_ends(ends, level, inbound);
    const ScMotion motion =
        destination->step != NULL ? *destination->step : sc_motion_shift(offset);
    move_members(edit, copies, destination->group, &motion);
    sc_edit_move_with_ends(edit, keys, outermost->len, ends, &motion);
    g_autoptr(GArray) groups = outermost_groups(source);
    if (!apply_copies(document, g_steal_pointer(&edit), source, groups, outermost, error))
        return false;
    sc_select_as_shown_in(document, destination->group, keys, selected);
    return true;
}

/* Copies come in the order of their originals, so the first of each are a pair. */
static void remember_duplicate(ScDocument *document, const GArray *originals, bool linked)
{
    const ScSelection *copies = sc_document_selection(document);
    if (originals->len > 0 && sc_selection_count(copies) > 0)
        sc_repeat_remember(document, g_array_index(originals, ScKey, 0),
                           sc_selection_keys(copies)[0], linked);
}

/* Beside the originals, unless there is a `step`. */
static bool duplicate(ScDocument *document, float grid_step, const ScMotion *step, GError **error)
{
    g_autoptr(ScLevel) copy = sc_copy_selection(document);
    if (copy == NULL)
        return true;
    g_autoptr(GArray) keys = selected_nodes(document);
    const Destination beside = {sc_common_group(sc_document_level(document), keys), SC_NO_ID,
                                offset_beside(copy, grid_step), grid_step, step};
    if (!put_down(document, _("Duplicate"), copy, NULL, &beside, error))
        return false;
    if (step == NULL)
        remember_duplicate(document, keys, false);
    return true;
}

bool sc_duplicate_selection(ScDocument *document, float grid_step, GError **error)
{
    return duplicate(document, grid_step, NULL, error);
}

static ScKey add_linked_copy(ScEdit *edit, const ScGroup *group, const ScMotion *motion)
{
    ScGroup *copy = sc_group_new();
    const ScRecord *record = &group->placed.record;
    sc_text_set(&copy->placed.record.name, record->name);
    copy->placed.record.parent = record->parent;
    copy->placed.record.layer = record->layer;
    copy->copy_of = sc_level_original_group(sc_edit_level(edit), record->id);
    copy->placed.transform = group->placed.transform;
    const mat4s matrix = sc_motion_matrix(motion);
    sc_placed_transform(SC_RECORD(copy), &matrix);
    return sc_edit_add(edit, SC_RECORD(copy));
}

static bool duplicate_linked(ScDocument *document, float grid_step, const ScMotion *step,
                             GError **error)
{
    const ScLevel *level = sc_document_level(document);
    g_autoptr(GArray) keys = selected_nodes(document);
    g_autoptr(GArray) groups = sc_level_without_members(level, (ScKey *)keys->data, keys->len);
    /* Groups come first. */
    if (groups->len == 0 || g_array_index(groups, ScKey, groups->len - 1).kind != SC_KIND_GROUP)
        return sc_fail(error, SC_ERROR_INVALID,
                       _("Only groups have linked copies. Group the selection first"));
    g_autoptr(ScLevel) shown = copy_nodes(level, groups);
    const ScMotion motion = step != NULL ? *step : sc_motion_shift(offset_beside(shown, grid_step));
    ScEdit *edit = sc_edit_new(level, _("Duplicate Linked"));
    g_autoptr(GArray) copies = new_keys();
    for (guint i = 0; i < groups->len; i++) {
        const ScRecord *group = sc_level_find(level, g_array_index(groups, ScKey, i));
        const ScKey key = add_linked_copy(edit, sc_group_cast(group), &motion);
        g_array_append_val(copies, key);
    }
    sc_edit_make_names_unique(edit, (const ScKey *)copies->data, copies->len);
    const ScId parent = sc_common_group(level, groups);
    if (!apply_copies(document, edit, level, groups, copies, error))
        return false;
    sc_select_as_shown_in(document, parent, (const ScKey *)copies->data, copies->len);
    if (step == NULL)
        remember_duplicate(document, groups, true);
    return true;
}

bool sc_duplicate_linked(ScDocument *document, float grid_step, GError **error)
{
    return duplicate_linked(document, grid_step, NULL, error);
}

bool sc_repeat_duplicate(ScDocument *document, GError **error)
{
    ScMotion step;
    bool linked = false;
    if (!sc_repeat_step(document, &step, &linked))
        return sc_fail(error, SC_ERROR_INVALID, _("Duplicate something and move the copy first"));
    return (linked ? duplicate_linked : duplicate)(document, 0, &step, error);
}

static vec3s paste_offset(const ScLevel *source, const vec3s *place, float grid_step)
{
    const ScBounds bounds = bounds_of_copy(source);
    if (place == NULL || sc_bounds_is_empty(bounds))
        return glms_vec3_zero();
    return sc_snap_vector(glms_vec3_sub(*place, sc_middle_of_base(bounds)), grid_step);
}

static bool paste(ScDocument *document, const ScLevel *source, const GArray *inbound,
                  const vec3s *place, float grid_step, GError **error)
{
    const ScId group = sc_document_open_group(document);
    const Destination destination = {
        group, group == SC_NO_ID ? sc_document_current_layer(document) : SC_NO_ID,
        paste_offset(source, place, grid_step), grid_step};
    return put_down(document, _("Paste"), source, inbound, &destination, error);
}

bool sc_paste(ScDocument *document, const ScLevel *source, const vec3s *place, float grid_step,
              GError **error)
{
    return paste(document, source, NULL, place, grid_step, error);
}

bool sc_paste_cut(ScDocument *document, const ScCut *cut, const vec3s *place, float grid_step,
                  GError **error)
{
    return paste(document, cut->level, cut->inbound, place, grid_step, error);
}
