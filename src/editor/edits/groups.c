#include "editor/edits/groups.h"

#include "editor/edits/links.h"
#include "editor/edits/motion.h"
#include "editor/edits/zone-ends.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

static const ScRecord *node_at(const ScLevel *level, const GArray *keys, guint index)
{
    return sc_level_find(level, g_array_index(keys, ScKey, index));
}

ScId sc_common_group(const ScLevel *level, const GArray *keys)
{
    const ScRecord *group = SC_RECORD(sc_level_parent_of(level, node_at(level, keys, 0)));
    for (guint i = 1; i < keys->len; i++) {
        while (group != NULL && !sc_level_is_inside(level, node_at(level, keys, i), group->id))
            group = SC_RECORD(sc_level_parent_of(level, group));
    }
    return group != NULL ? group->id : SC_NO_ID;
}

/* The start zone and directional lights belong to the whole level. */
static bool can_be_grouped(const ScRecord *record)
{
    if (record->kind == SC_KIND_LIGHT)
        return sc_light_is_local(sc_light_cast(record));
    if (record->kind == SC_KIND_ZONE)
        return !sc_zone_cast(record)->start;
    return (SC_KIND_BIT(record->kind) & SC_NODE_KINDS) != 0;
}

static GArray *selected_to_group(const ScDocument *document)
{
    const ScLevel *level = sc_document_level(document);
    const ScSelection *selection = sc_document_selection(document);
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < sc_selection_count(selection); i++) {
        if (can_be_grouped(sc_level_find(level, sc_selection_keys(selection)[i])))
            g_array_append_vals(keys, &sc_selection_keys(selection)[i], 1);
    }
    return sc_level_without_members(level, (const ScKey *)keys->data, keys->len);
}

/* Zones that come with other things may lead far away. */
static ScBounds bounds_to_group(const ScLevel *level, const GArray *keys)
{
    g_autoptr(GArray) all = sc_level_with_members(level, (const ScKey *)keys->data, keys->len);
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; i < all->len; i++) {
        const ScRecord *node = node_at(level, all, i);
        if (node->kind != SC_KIND_GROUP &&
            (node->kind != SC_KIND_ZONE || sc_bounds_is_empty(bounds)))
            bounds = sc_bounds_union(bounds, sc_level_bounds_of(level, node));
    }
    return sc_bounds_is_empty(bounds) ? sc_level_bounds_of(level, node_at(level, keys, 0)) : bounds;
}

static void add_zones_within(const ScLevel *level, ScId parent, GArray *keys)
{
    g_autoptr(GArray) ends = sc_zone_ends_find(level, (const ScKey *)keys->data, keys->len, true);
    for (guint i = 0; i < ends->len; i++) {
        const ScZoneEnd *end = &g_array_index(ends, ScZoneEnd, i);
        const ScKey key = {SC_KIND_ZONE, end->zone};
        const ScZone *zone = sc_zone_cast(sc_level_find(level, key));
        /* A trigger comes just before its target. */
        const bool whole = !zone->moves_player || (i + 1 < ends->len && end[1].zone == end->zone);
        if (end->is_trigger && whole && zone->record.parent == parent)
            g_array_append_val(keys, key);
    }
}

static ScId common_layer(const ScLevel *level, const GArray *keys)
{
    const ScId layer = node_at(level, keys, 0)->layer;
    for (guint i = 1; i < keys->len; i++) {
        if (node_at(level, keys, i)->layer != layer)
            return SC_NO_ID;
    }
    return layer;
}

bool sc_group_selection(ScDocument *document, float grid_step, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    g_autoptr(GArray) keys = selected_to_group(document);
    if (keys->len == 0)
        return sc_fail(error, SC_ERROR_INVALID, _("Nothing that is selected can be in a group"));
    const ScId parent = sc_common_group(level, keys);
    for (guint i = 0; i < keys->len; i++) {
        const ScRecord *node = node_at(level, keys, i);
        if (node->original != SC_NO_ID && node->parent != parent)
            return sc_fail(error, SC_ERROR_INVALID,
                           _("A part of a linked copy cannot be grouped with things outside it"));
    }
    ScGroup *group = sc_group_new();
    group->placed.transform.position =
        sc_snap_vector(sc_middle_of_base(bounds_to_group(level, keys)), grid_step);
    add_zones_within(level, parent, keys);
    const ScId layer = common_layer(level, keys);
    ScEdit *edit = sc_document_edit(document, C_("undo step", "Group"));
    sc_edit_set_destination(edit, parent, SC_NO_ID);
    group->placed.record.layer = layer;
    const ScKey key = sc_edit_add(edit, SC_RECORD(group));
    for (guint i = 0; i < keys->len; i++) {
        ScRecord *member = sc_edit_change(edit, node_at(level, keys, i));
        member->parent = key.id;
        if (layer != SC_NO_ID)
            member->layer = SC_NO_ID;
    }
    if (!sc_document_apply(document, edit, error))
        return false;
    sc_select_as_shown_in(document, parent, &key, 1);
    return true;
}

static GArray *selected_groups(const ScDocument *document)
{
    const ScSelection *selection = sc_document_selection(document);
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < sc_selection_count(selection); i++) {
        if (sc_selection_keys(selection)[i].kind == SC_KIND_GROUP)
            g_array_append_vals(keys, &sc_selection_keys(selection)[i], 1);
    }
    return keys;
}

static bool is_among(GArray *sorted, ScId group)
{
    return g_array_binary_search(sorted, &(ScKey){SC_KIND_GROUP, group}, sc_key_compare, NULL);
}

/* Appends the keys of the members to `freed`. */
static bool dissolve(ScDocument *document, GArray *groups, GArray *freed, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    ScEdit *edit = sc_document_edit(document, _("Ungroup"));
    g_array_sort(groups, sc_key_compare);
    for (ScWalk walk = sc_level_walk_all(level, SC_NODE_KINDS); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if (!is_among(groups, walk.record->parent))
            continue;
        ScRecord *member = sc_edit_change(edit, walk.record);
        /* Through different linked copies, a group and one inside it can both be selected. */
        while (is_among(groups, member->parent)) {
            const ScRecord *group = SC_RECORD(sc_level_parent_of(level, member));
            member->parent = group->parent;
            if (member->layer == SC_NO_ID)
                member->layer = group->layer;
        }
        g_array_append_val(freed, key);
    }
    for (guint i = 0; i < groups->len; i++)
        sc_edit_remove(edit, g_array_index(groups, ScKey, i));
    return sc_document_apply(document, edit, error);
}

bool sc_ungroup_selection(ScDocument *document, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    g_autoptr(GArray) selected = selected_groups(document);
    if (selected->len == 0)
        return true;
    const ScId parent = sc_common_group(level, selected);
    g_autoptr(GArray) groups =
        sc_authored_keys(level, (const ScKey *)selected->data, selected->len);
    g_autoptr(GArray) freed = g_array_new(FALSE, FALSE, sizeof(ScKey));
    const ScTransaction transaction = sc_document_begin(document, _("Ungroup"));
    if (!sc_unlink_copies(document, groups, error) ||
        !sc_replace_originals(document, groups, error) ||
        !dissolve(document, groups, freed, error)) {
        sc_document_rollback(document, transaction);
        return false;
    }
    sc_document_commit(document, transaction);
    sc_select_as_shown_in(document, parent, (const ScKey *)freed->data, freed->len);
    sc_selection_prune(sc_document_selection(document), level);
    return true;
}

bool sc_make_selection_unique(ScDocument *document, GError **error)
{
    g_autoptr(GArray) selected = selected_groups(document);
    g_autoptr(GArray) groups =
        sc_authored_keys(sc_document_level(document), (const ScKey *)selected->data, selected->len);
    const ScTransaction transaction = sc_document_begin(document, _("Make Unique"));
    if (!sc_unlink_copies(document, groups, error)) {
        sc_document_rollback(document, transaction);
        return false;
    }
    sc_document_commit(document, transaction);
    return true;
}

const ScGroup *sc_selected_group(const ScDocument *document, bool linked)
{
    const ScSelection *selection = sc_document_selection(document);
    for (guint i = 0; i < sc_selection_count(selection); i++) {
        const ScKey key = sc_selection_keys(selection)[i];
        if (key.kind > SC_KIND_GROUP)
            break;
        const ScGroup *group = sc_group_cast(sc_level_find(sc_document_level(document), key));
        if (group != NULL && (!linked || group->copy_of != SC_NO_ID))
            return group;
    }
    return NULL;
}

void sc_enter_group(ScDocument *document)
{
    const ScGroup *group = sc_selected_group(document, false);
    if (group == NULL)
        return;
    sc_document_set_open_group(document, group->placed.record.id);
    sc_selection_clear(sc_document_selection(document));
}

void sc_leave_group(ScDocument *document)
{
    const ScKey key = {SC_KIND_GROUP, sc_document_open_group(document)};
    if (key.id == SC_NO_ID)
        return;
    sc_document_set_open_group(document, sc_level_find(sc_document_level(document), key)->parent);
    sc_selection_change(sc_document_selection(document), SC_SELECT_REPLACE, &key, 1);
}

bool sc_is_in_open_group(const ScDocument *document, ScKey key)
{
    const ScLevel *level = sc_document_level(document);
    const ScId open = sc_document_open_group(document);
    return open == SC_NO_ID || sc_level_is_inside(level, sc_level_find(level, key), open);
}

void sc_keys_to_outermost(const ScDocument *document, GArray *keys)
{
    guint kept = 0;
    for (guint i = 0; i < keys->len; i++) {
        const ScKey key = g_array_index(keys, ScKey, i);
        if (sc_is_in_open_group(document, key))
            g_array_index(keys, ScKey, kept++) = sc_level_outermost(
                sc_document_level(document), key, sc_document_open_group(document));
    }
    g_array_set_size(keys, kept);
}
