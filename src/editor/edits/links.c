#include "editor/edits/links.h"

#include "editor/edits/targets.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"
#include "model/paths/path.h"
#include "model/terrain/update.h"

#include <glib/gi18n.h>

static GArray *new_keys(void)
{
    return g_array_new(FALSE, FALSE, sizeof(ScKey));
}

static ScKey authored_key(const ScRecord *record)
{
    return (ScKey){record->kind, sc_record_number(record)};
}

GArray *sc_authored_keys(const ScLevel *level, const ScKey *keys, guint count)
{
    GArray *outer = sc_level_without_members(level, keys, count);
    for (guint i = 0; i < outer->len; i++) {
        ScKey *key = &g_array_index(outer, ScKey, i);
        *key = authored_key(sc_level_find(level, *key));
    }
    return outer;
}

void sc_node_keep_own_switches(ScRecord *record)
{
    sc_switch_set(record, SC_SWITCH_HIDDEN, sc_node_switch_is_own(record, SC_SWITCH_HIDDEN));
    sc_switch_set(record, SC_SWITCH_LOCKED, sc_node_switch_is_own(record, SC_SWITCH_LOCKED));
}

static int compare_members(gconstpointer a, gconstpointer b)
{
    const ScKey first = authored_key(*(const ScRecord *const *)a);
    const ScKey second = authored_key(*(const ScRecord *const *)b);
    return sc_key_compare(&first, &second);
}

/* A group's id to its members (GPtrArray), in an order that every copy of the group shares. */
static GHashTable *index_members(const ScLevel *level)
{
    GHashTable *index = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (ScWalk walk = sc_level_walk_all(level, SC_NODE_KINDS); sc_walk_next(&walk);) {
        gpointer parent = GUINT_TO_POINTER(walk.record->parent);
        if (parent == NULL)
            continue;
        if (!g_hash_table_contains(index, parent))
            g_hash_table_insert(index, parent, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(index, parent), SC_RECORD(walk.record));
    }
    g_autoptr(GList) lists = g_hash_table_get_values(index);
    for (const GList *list = lists; list != NULL; list = list->next)
        g_ptr_array_sort(list->data, compare_members);
    return index;
}

typedef struct {
    ScEdit *edit;
    const ScLevel *source;
    GHashTable *source_members, *members;
} ColorCopy;

static void copy_colors(const ColorCopy *copy, const ScRecord *from, const ScRecord *to)
{
    const ScTile *source = sc_tile_or_brush(from);
    const ScTile *target = sc_tile_or_brush(to);
    if (sc_tile_same_layers(source, target) && source->splits == target->splits &&
        source->paint_source == target->paint_source &&
        source->light_frozen == target->light_frozen)
        return;
    /* Their vertices differ where other brushes meet them. */
    ScRecord *changed = sc_edit_change(copy->edit, to);
    sc_record_copy_properties(from, changed, SC_PROPERTY_PER_INSTANCE);
    sc_level_fit_tile(sc_edit_level(copy->edit), changed, sc_level_mesh_of(copy->source, from),
                      NULL);
}

static void copy_terrain_colors(const ColorCopy *copy, const ScRecord *from, const ScRecord *to)
{
    g_autoptr(GPtrArray) sources = sc_terrain_chunks(copy->source, sc_terrain_cast(from));
    g_autoptr(GPtrArray) chunks = sc_terrain_chunks(sc_edit_level(copy->edit), sc_terrain_cast(to));
    for (guint i = 0; i < MIN(sources->len, chunks->len); i++) {
        if (sources->pdata[i] != NULL && chunks->pdata[i] != NULL)
            copy_colors(copy, sources->pdata[i], chunks->pdata[i]);
    }
}

static void copy_group_colors(const ColorCopy *copy, ScId from_group, ScId to_group)
{
    const GPtrArray *sources =
        g_hash_table_lookup(copy->source_members, GUINT_TO_POINTER(from_group));
    const GPtrArray *members = g_hash_table_lookup(copy->members, GUINT_TO_POINTER(to_group));
    for (guint i = 0; i < MIN(sc_record_list_length(sources), sc_record_list_length(members));
         i++) {
        const ScRecord *from = sources->pdata[i];
        const ScRecord *to = members->pdata[i];
        if (from->kind == to->kind && to->kind == SC_KIND_GROUP)
            copy_group_colors(copy, from->id, to->id);
        else if (from->kind == to->kind && to->kind == SC_KIND_TERRAIN)
            copy_terrain_colors(copy, from, to);
        else if (from->kind == to->kind && sc_tile_or_brush(to) != NULL)
            copy_colors(copy, from, to);
    }
}

bool sc_copy_member_colors(ScDocument *document, const ScLevel *source, const GArray *from,
                           const GArray *to, GError **error)
{
    if (from->len == 0)
        return true;
    g_autoptr(GHashTable) source_members = index_members(source);
    g_autoptr(GHashTable) members = index_members(sc_document_level(document));
    const ColorCopy copy = {sc_document_edit(document, _("Paint")), source, source_members,
                            members};
    for (guint i = 0; i < from->len; i++) {
        const ScKey keys[] = {g_array_index(from, ScKey, i), g_array_index(to, ScKey, i)};
        if (keys[0].kind == SC_KIND_GROUP)
            copy_group_colors(&copy, keys[0].id, keys[1].id);
        else
            copy_terrain_colors(&copy, sc_level_find(source, keys[0]),
                                sc_level_find(sc_document_level(document), keys[1]));
    }
    return sc_document_apply(document, copy.edit, error);
}

bool sc_apply_keeping_colors(ScDocument *document, ScEdit *edit, GError **error)
{
    g_autoptr(ScLevel) before = sc_level_copy(sc_document_level(document));
    g_autoptr(GArray) outermost = new_keys();
    for (ScWalk walk = sc_level_walk_all(before, SC_KIND_BIT(SC_KIND_GROUP));
         sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        if (walk.record->parent == SC_NO_ID)
            g_array_append_val(outermost, key);
    }
    return sc_document_apply(document, edit, error) &&
           sc_copy_member_colors(document, before, outermost, outermost, error);
}

typedef struct {
    ScEdit *edit;
    GHashTable *members;
    ScId owner;
    GHashTable *new_groups; /* by the id of the group that each was an instance of */
    const ScLinkIndex *links;
    GHashTable *owners; /* a set of `owner` alone */
} Unlinking;

static void add_instances(const Unlinking *unlinking, ScId group, ScId new_group)
{
    const GPtrArray *members = g_hash_table_lookup(unlinking->members, GUINT_TO_POINTER(group));
    for (guint i = 0; i < sc_record_list_length(members); i++) {
        const ScRecord *member = members->pdata[i];
        if (member->owner != unlinking->owner)
            continue;
        ScRecord *copy = sc_record_copy(member);
        sc_node_keep_own_switches(copy);
        sc_flatten_links(sc_edit_level(unlinking->edit), unlinking->links, unlinking->owners,
                         member, copy);
        copy->parent = new_group;
        const ScKey key = sc_edit_add(unlinking->edit, copy);
        if (key.kind != SC_KIND_GROUP)
            continue;
        g_hash_table_insert(unlinking->new_groups, GUINT_TO_POINTER(member->original), copy);
        add_instances(unlinking, member->id, key.id);
    }
}

/* Linked copies among the members stay linked, to the new members where their originals are. */
static void unlink_copy(ScEdit *edit, GHashTable *members, const ScLinkIndex *links,
                        const ScRecord *group)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    g_hash_table_add(owners, GUINT_TO_POINTER(group->id));
    g_autoptr(GHashTable) new_groups = g_hash_table_new(NULL, NULL);
    SC_EDIT(ScGroup, edit, group)->copy_of = SC_NO_ID;
    sc_group_copy_path(sc_level_path_of(sc_edit_level(edit), group), SC_EDIT(ScGroup, edit, group));
    add_instances(&(Unlinking){edit, members, group->id, new_groups, links, owners}, group->id,
                  group->id);
    g_autoptr(GList) added = g_hash_table_get_values(new_groups);
    for (const GList *each = added; each != NULL; each = each->next) {
        ScGroup *inner = each->data;
        const ScRecord *original =
            g_hash_table_lookup(new_groups, GUINT_TO_POINTER(inner->copy_of));
        if (original != NULL)
            inner->copy_of = original->id;
    }
}

bool sc_unlink_copies(ScDocument *document, const GArray *keys, GError **error)
{
    g_autoptr(GHashTable) members = index_members(sc_document_level(document));
    g_autoptr(ScLinkIndex) links = sc_link_index_new(sc_document_level(document));
    ScEdit *edit = sc_document_edit(document, _("Make Unique"));
    for (guint i = 0; i < keys->len; i++) {
        const ScGroup *group = sc_group_cast(sc_edit_find(edit, g_array_index(keys, ScKey, i)));
        if (group != NULL && group->copy_of != SC_NO_ID)
            unlink_copy(edit, members, links, &group->placed.record);
    }
    return sc_apply_keeping_colors(document, edit, error);
}

/* `going` is a set of group ids. */
static void promote_copies(ScEdit *edit, GHashTable *going)
{
    const ScLevel *level = sc_edit_level(edit);
    g_autoptr(GHashTable) members = NULL;
    g_autoptr(ScLinkIndex) links = NULL;
    g_autoptr(GHashTable) successors = g_hash_table_new(NULL, NULL);
    for (ScWalk walk = sc_level_walk_all(level, SC_KIND_BIT(SC_KIND_GROUP)); sc_walk_next(&walk);) {
        gpointer id = GUINT_TO_POINTER(walk.record->id);
        gpointer original = GUINT_TO_POINTER(sc_group_cast(walk.record)->copy_of);
        if (walk.record->original != SC_NO_ID || g_hash_table_contains(going, id) ||
            !g_hash_table_contains(going, original))
            continue;
        const ScId successor = GPOINTER_TO_UINT(g_hash_table_lookup(successors, original));
        if (successor != SC_NO_ID) {
            SC_EDIT(ScGroup, edit, walk.record)->copy_of = successor;
            continue;
        }
        if (members == NULL) {
            members = index_members(level);
            links = sc_link_index_new(level);
        }
        unlink_copy(edit, members, links, walk.record);
        g_hash_table_insert(successors, original, id);
    }
}

bool sc_replace_originals(ScDocument *document, const GArray *keys, GError **error)
{
    g_autoptr(GHashTable) going = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < keys->len; i++) {
        const ScKey key = g_array_index(keys, ScKey, i);
        if (key.kind == SC_KIND_GROUP)
            g_hash_table_add(going, GUINT_TO_POINTER(key.id));
    }
    /* A new original may hold copies of another group that goes. */
    while (g_hash_table_size(going) > 0) {
        g_autoptr(ScEdit) edit = sc_document_edit(document, _("Make Unique"));
        promote_copies(edit, going);
        if (sc_edit_is_empty(edit))
            break;
        if (!sc_apply_keeping_colors(document, g_steal_pointer(&edit), error))
            return false;
    }
    return true;
}

bool sc_remove_nodes(ScDocument *document, ScEdit *edit, const ScKey *keys, guint count,
                     GError **error)
{
    const ScLevel *level = sc_document_level(document);
    g_autoptr(GArray) outer = sc_authored_keys(level, keys, count);
    g_autoptr(GArray) all = sc_level_with_members(level, (const ScKey *)outer->data, outer->len);
    if (!sc_replace_originals(document, all, error))
        return false;
    for (guint i = 0; i < all->len; i++) {
        const ScKey key = g_array_index(all, ScKey, i);
        const ScZone *zone = sc_zone_cast(sc_level_find(level, key));
        if (zone != NULL && zone->start)
            sc_edit_change(edit, &zone->record)->parent = SC_NO_ID;
        /* Instances go with their linked copies, and chunks with their terrains. */
        else if (key.id <= SC_MAX_ID && key.kind != SC_KIND_TERRAIN_CHUNK)
            sc_edit_remove(edit, key);
    }
    return true;
}

void sc_select_as_shown_in(ScDocument *document, ScId group, const ScKey *keys, guint count)
{
    const ScLevel *level = sc_document_level(document);
    ScSelection *selection = sc_document_selection(document);
    if (sc_level_original_group(level, group) == group) {
        sc_selection_change(selection, SC_SELECT_REPLACE, keys, count);
        return;
    }
    g_autoptr(GArray) wanted = g_array_append_vals(new_keys(), keys, count);
    g_array_sort(wanted, sc_key_compare);
    g_autoptr(GArray) shown = new_keys();
    for (ScWalk walk = sc_level_walk(level, SC_NODE_KINDS); sc_walk_next(&walk);) {
        const ScKey key = sc_record_key(walk.record);
        const ScKey original = authored_key(walk.record);
        if (walk.record->parent == group &&
            (g_array_binary_search(wanted, &original, sc_key_compare, NULL) ||
             g_array_binary_search(wanted, &key, sc_key_compare, NULL)))
            g_array_append_val(shown, key);
    }
    sc_selection_change(selection, SC_SELECT_REPLACE, (const ScKey *)shown->data, shown->len);
}
