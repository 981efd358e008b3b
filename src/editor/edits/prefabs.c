#include "editor/edits/prefabs.h"

#include "editor/edits/classes.h"
#include "editor/edits/groups.h"
#include "editor/edits/links.h"
#include "editor/edits/merge.h"
#include "editor/edits/motion.h"
#include "editor/edits/naming.h"
#include "editor/edits/targets.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

static const ScGroup *find_group(const ScLevel *level, ScId id)
{
    return sc_group_cast(sc_level_find(level, (ScKey){SC_KIND_GROUP, id}));
}

static ScTransform carried(const ScGroup *group, const mat4s *matrix)
{
    ScPlaced moved = group->placed;
    sc_placed_transform(&moved.record, matrix);
    return moved.transform;
}

ScBounds sc_prefab_bounds(const ScLevel *level, const GPtrArray *members)
{
    ScBounds placed = sc_bounds_empty();
    ScBounds others = sc_bounds_empty();
    for (guint i = 0; i < members->len; i++) {
        const ScRecord *member = members->pdata[i];
        ScBounds *bounds = sc_placed_cast(member) != NULL ? &placed : &others;
        if (member->kind != SC_KIND_GROUP)
            *bounds = sc_bounds_union(*bounds, sc_level_bounds_of(level, member));
    }
    if (!sc_bounds_is_empty(placed))
        return placed;
    return sc_bounds_is_empty(others) ? (ScBounds){0} : others;
}

/* NULL unless there is just one, and it was modelled round or above its origin. */
static const ScPlaced *only_piece(const ScLevel *level, const ScGroup *group)
{
    g_autoptr(GPtrArray) members = sc_level_members(level, group);
    const ScPlaced *piece = NULL;
    for (guint i = 0; i < members->len; i++) {
        const ScRecord *member = members->pdata[i];
        if (member->kind == SC_KIND_GROUP || sc_level_mesh_of(level, member) == NULL)
            continue;
        if (piece != NULL)
            return NULL;
        piece = sc_placed_cast(member);
    }
    if (piece == NULL)
        return NULL;
    ScBounds bounds = sc_level_own_bounds_of(level, piece);
    bounds.min.y = MIN(bounds.min.y, 0);
    return sc_origin_is_anchor(bounds) ? piece : NULL;
}

ScTransform sc_prefab_rest_transform(const ScLevel *level, const ScGroup *group)
{
    const ScPlaced *piece = only_piece(level, group);
    const ScTransform *anchor = piece != NULL ? &piece->transform : &group->placed.transform;
    const ScTransform frame = {anchor->position, sc_vec3(0, anchor->rotation.y, 0),
                               glms_vec3_one()};
    const mat4s inverse = glms_mat4_inv(sc_transform_matrix(&frame));
    return carried(group, &inverse);
}

bool sc_has_prefab_named(const ScLevel *level, const char *name, ScId except)
{
    for (ScWalk walk = sc_level_walk_all(level, SC_KIND_BIT(SC_KIND_GROUP)); sc_walk_next(&walk);) {
        if (sc_is_prefab(walk.record) && walk.record->id != except &&
            g_strcmp0(walk.record->name, name) == 0)
            return true;
    }
    return false;
}

static void name_prefab(const ScLevel *level, ScRecord *prefab, const char *wanted)
{
    g_autofree char *name = g_strdup(wanted);
    for (guint number = 2; sc_has_prefab_named(level, name, prefab->id); number++) {
        g_free(name);
        name = g_strdup_printf("%s %u", wanted, number);
    }
    sc_text_set(&prefab->name, name);
}

void sc_edit_rename_prefab(ScEdit *edit, const ScGroup *prefab, const char *name)
{
    name_prefab(sc_edit_level(edit), sc_edit_change(edit, SC_RECORD(prefab)), name);
}

/* An unnamed group is called after its one piece. */
static char *name_for(const ScLevel *level, const ScGroup *group)
{
    const ScPlaced *piece = only_piece(level, group);
    const char *name = sc_text(group->placed.record.name);
    if (name[0] == '\0' && piece != NULL)
        name = sc_text(sc_level_mesh_of(level, &piece->record)->record.name);
    return name[0] != '\0' ? g_strdup(name) : sc_record_title(level, &group->placed.record);
}

/* The prefab starts where the original is, so that its members need not move yet. */
static ScId hand_over_members(ScEdit *edit, const ScGroup *original)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScId from = original->placed.record.id;
    ScGroup *prefab = sc_group_new();
    prefab->prefab = true;
    prefab->placed.transform = original->placed.transform;
    sc_edit_lead_links_into(edit, original);
    sc_group_copy_path(original, prefab);
    sc_group_copy_path(NULL, SC_EDIT(ScGroup, edit, original));
    const ScId id = sc_edit_add(edit, SC_RECORD(prefab)).id;
    g_autofree char *name = name_for(level, original);
    name_prefab(level, SC_RECORD(prefab), name);
    if (sc_text(original->placed.record.name)[0] == '\0')
        sc_text_set(&sc_edit_change(edit, SC_RECORD(original))->name, prefab->placed.record.name);
    for (ScWalk walk = sc_level_walk_all(level, SC_NODE_KINDS); sc_walk_next(&walk);) {
        const ScGroup *group = sc_group_cast(walk.record);
        const ScZone *zone = sc_zone_cast(walk.record);
        if (walk.record->original != SC_NO_ID)
            continue;
        /* No linked copy shows the start zone. */
        if (zone != NULL && zone->start && sc_level_is_inside(level, walk.record, from))
            sc_edit_change(edit, walk.record)->parent = SC_NO_ID;
        else if (walk.record->parent == from)
            sc_edit_change(edit, walk.record)->parent = id;
        else if (group != NULL && (group == original || group->copy_of == from))
            SC_EDIT(ScGroup, edit, group)->copy_of = id;
    }
    return id;
}

/* The group that holds what the first selected group shows, or NULL. */
static const ScGroup *selected_original(const ScDocument *document)
{
    const ScLevel *level = sc_document_level(document);
    const ScRecord *selected = SC_RECORD(sc_selected_group(document, false));
    return selected != NULL ? find_group(level, sc_level_original_group(level, selected->id))
                            : NULL;
}

bool sc_can_make_prefab_of_selection(const ScDocument *document)
{
    const ScGroup *original = selected_original(document);
    return original != NULL && !original->prefab;
}

ScId sc_make_prefab_of_selection(ScDocument *document, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    const ScGroup *original = selected_original(document);
    if (original == NULL || original->prefab) {
        g_set_error_literal(error, SC_ERROR, SC_ERROR_INVALID,
                            original == NULL ? _("Only a group can be a prefab")
                                             : _("This group is in the palette already"));
        return SC_NO_ID;
    }
    const ScTransform rest = sc_prefab_rest_transform(level, original);
    const ScTransaction transaction = sc_document_begin(document, _("Add to Palette"));
    ScEdit *edit = sc_edit_new(level, _("Add to Palette"));
    const ScId id = hand_over_members(edit, original);
    bool done = sc_apply_keeping_colors(document, edit, error);
    if (done) {
        edit = sc_edit_new(level, _("Add to Palette"));
        SC_EDIT(ScGroup, edit, find_group(level, id))->placed.transform = rest;
        done = sc_document_apply(document, edit, error);
    }
    return sc_document_end(document, transaction, done) ? id : SC_NO_ID;
}

/* Where it came from and how it was lit make no difference. */
static bool same_member(const ScRecord *a, const ScRecord *b)
{
    static const char *const ignored[] = {"parent", "copy_of", "layer", "import", "part", NULL};
    if (a->kind != b->kind)
        return false;
    for (const ScProperty *each = sc_record_type(a->kind)->properties; each->key; each++) {
        const bool light =
            (each->flags & SC_PROPERTY_PER_INSTANCE) && !g_str_has_prefix(each->key, "paint");
        if (!light && !(each->flags & SC_PROPERTY_DERIVED) &&
            !g_strv_contains(ignored, each->key) && !sc_property_nearly_equal(each, a, b))
            return false;
    }
    return true;
}

/* Another prefab with the same members, or NULL. */
static const ScRecord *find_equal(const ScLevel *level, const ScGroup *prefab)
{
    g_autoptr(GPtrArray) members = sc_level_members(level, prefab);
    for (ScWalk walk = sc_level_walk_all(level, SC_KIND_BIT(SC_KIND_GROUP)); sc_walk_next(&walk);) {
        if (!sc_is_prefab(walk.record) || sc_group_cast(walk.record) == prefab)
            continue;
        g_autoptr(GPtrArray) others = sc_level_members(level, sc_group_cast(walk.record));
        bool same = others->len == members->len;
        for (guint i = 0; same && i < members->len; i++)
            same = same_member(members->pdata[i], others->pdata[i]);
        if (same)
            return walk.record;
    }
    return NULL;
}

/* Meshes that only it used go with it. */
static bool remove_with_meshes(ScDocument *document, const ScGroup *prefab, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    const ScKey key = sc_record_key(&prefab->placed.record);
    g_autoptr(GPtrArray) members = sc_level_members(level, prefab);
    g_autoptr(GArray) needs = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < members->len; i++)
        sc_collect_references(members->pdata[i], needs);
    g_autoptr(ScEdit) edit = sc_edit_new(level, _("Remove Prefab"));
    if (!sc_remove_nodes(document, edit, &key, 1, error))
        return false;
    g_autoptr(GArray) used = sc_edit_references_to(edit, SC_KIND_MESH);
    for (guint i = 0; i < needs->len; i++) {
        const ScKey need = g_array_index(needs, ScKey, i);
        const ScMesh *mesh = sc_mesh_cast(sc_edit_find(edit, need));
        if (mesh != NULL && !mesh->in_palette &&
            !g_array_binary_search(used, &need, sc_key_compare, NULL))
            sc_edit_remove(edit, need);
    }
    return sc_document_apply(document, g_steal_pointer(&edit), error);
}

ScId sc_add_prefab(ScDocument *document, const ScLevel *file, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    ScEdit *edit = sc_edit_new(level, _("Add Prefab"));
    g_autoptr(GArray) groups = sc_edit_merge(edit, file, SC_KIND_BIT(SC_KIND_GROUP));
    sc_edit_add_missing_classes(edit, file);
    /* Those that are merged are the first of the file's groups, in order. */
    guint root = 0;
    while (sc_level_at(file, SC_KIND_GROUP, root)->parent != SC_NO_ID)
        root++;
    const ScRecord *saved = sc_level_at(file, SC_KIND_GROUP, root);
    const ScKey key = g_array_index(groups, ScKey, root);
    ScGroup *prefab = SC_EDIT(ScGroup, edit, sc_edit_find(edit, key));
    prefab->prefab = true;
    name_prefab(level, SC_RECORD(prefab), sc_text(saved->name));
    g_autoptr(GArray) from = g_array_new(FALSE, FALSE, sizeof(ScKey));
    g_array_append_vals(from, &(ScKey){SC_KIND_GROUP, saved->id}, 1);
    g_array_index(groups, ScKey, 0) = key;
    if (!sc_document_apply(document, edit, error) ||
        !sc_copy_member_colors(document, file, from, groups, error))
        return SC_NO_ID;
    const ScGroup *added = find_group(level, key.id);
    const ScRecord *equal = find_equal(level, added);
    if (equal == NULL)
        return key.id;
    const ScId id = equal->id;
    return remove_with_meshes(document, added, error) ? id : SC_NO_ID;
}

bool sc_remove_prefab(ScDocument *document, const ScGroup *prefab, GError **error)
{
    const ScTransaction transaction = sc_document_begin(document, _("Remove Prefab"));
    return sc_document_end(document, transaction, remove_with_meshes(document, prefab, error));
}

static bool is_placed_at(const GPtrArray *placements, const ScRecord *wanted)
{
    const ScProperty *position = sc_record_property(SC_KIND_GROUP, "position");
    const ScProperty *rotation = sc_record_property(SC_KIND_GROUP, "rotation");
    for (guint i = 0; i < placements->len; i++) {
        if (sc_property_nearly_equal(position, placements->pdata[i], wanted) &&
            sc_property_nearly_equal(rotation, placements->pdata[i], wanted))
            return true;
    }
    return false;
}

void sc_edit_place_prefab(ScEdit *edit, const ScGroup *prefab, const GArray *transforms)
{
    g_autoptr(GPtrArray) placements = g_ptr_array_new();
    for (ScWalk walk = sc_level_walk(sc_edit_level(edit), SC_KIND_BIT(SC_KIND_GROUP));
         sc_walk_next(&walk);) {
        if (sc_group_cast(walk.record)->copy_of == prefab->placed.record.id)
            g_ptr_array_add(placements, SC_RECORD(walk.record));
    }
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < transforms->len; i++) {
        const mat4s matrix = sc_transform_matrix(&g_array_index(transforms, ScTransform, i));
        g_autoptr(ScGroup) copy = sc_group_new();
        copy->copy_of = prefab->placed.record.id;
        copy->placed.transform = carried(prefab, &matrix);
        sc_text_set(&copy->placed.record.name, prefab->placed.record.name);
        if (is_placed_at(placements, SC_RECORD(copy)))
            continue;
        const ScKey key = sc_edit_add(edit, SC_RECORD(g_steal_pointer(&copy)));
        g_array_append_val(keys, key);
    }
    sc_edit_make_names_unique(edit, (const ScKey *)keys->data, keys->len);
}

float sc_placement_yaw(const ScGroup *placement, const ScGroup *prefab)
{
    return placement->placed.transform.rotation.y - prefab->placed.transform.rotation.y;
}
