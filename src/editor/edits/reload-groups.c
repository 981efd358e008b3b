#include "editor/edits/reload-groups.h"

#include "editor/edits/merge.h"
#include "model/level/hierarchy.h"

/* Entries of two matrices that differ by less are the same but for rounding. */
#define SAME_MOTION 1e-3F

/* What is known of a group of the fresh level, or of that level as a whole. */
typedef struct {
    const ScImportPart *part;
    ScId id;         /* in the level; for one that is gone here, that of the group round it */
    GArray *motions; /* mat4s: of each tile in it that the level has */
    bool pinned;     /* something in it has stayed where it was in the source */
    bool motion_known;
    mat4s motion;
} FreshGroup;

struct ScReloadGroups {
    ScEdit *edit;
    const ScImportRecord *import;
    const ScLevel *fresh;
    const GPtrArray *parts;
    FreshGroup *groups; /* by their ids in the fresh level; 0 is the whole */
    GHashTable *bases;  /* a group of the level to its base */
};

static ScId fresh_parent(const ScReloadGroups *groups, ScId fresh_group)
{
    return sc_level_find(groups->fresh, (ScKey){SC_KIND_GROUP, fresh_group})->parent;
}

static void survey(ScReloadGroups *groups, const ScImportPart *part)
{
    if (part->fresh != NULL && part->kind == SC_KIND_GROUP)
        groups->groups[part->fresh->id].part = part;
    for (guint i = 0; part->kind == SC_KIND_GROUP && i < part->records->len; i++)
        g_hash_table_insert(groups->bases, part->records->pdata[i], part->base);
    if (part->records->len == 0)
        return;
    const bool stayed = part->fresh != NULL && !sc_part_has_moved(part->fresh, part->base);
    for (ScId id = part->fresh != NULL ? part->fresh->parent : SC_NO_ID;;
         id = fresh_parent(groups, id)) {
        groups->groups[id].pinned |= stayed;
        if (part->kind == SC_KIND_TILE) {
            const mat4s motion = sc_part_motion(part->records->pdata[0], part->base);
            g_array_append_val(groups->groups[id].motions, motion);
        }
        if (id == SC_NO_ID)
            break;
    }
}

static bool same_motion(const mat4s *a, const mat4s *b)
{
    for (int column = 0; column < 4; column++) {
        if (glms_vec4_distance(a->col[column], b->col[column]) > SAME_MOTION)
            return false;
    }
    return true;
}

/* By a running vote. False unless over half share one. */
static bool find_common_motion(const GArray *motions, mat4s *leader)
{
    guint lead = 0;
    for (guint i = 0; i < motions->len; i++) {
        const mat4s *motion = &g_array_index(motions, mat4s, i);
        if (lead == 0)
            *leader = *motion;
        lead = same_motion(motion, leader) ? lead + 1 : lead - 1;
    }
    guint votes = 0;
    for (guint i = 0; i < motions->len; i++)
        votes += same_motion(&g_array_index(motions, mat4s, i), leader);
    return 2 * votes > motions->len;
}

mat4s sc_reload_groups_motion(ScReloadGroups *groups, ScId fresh_group)
{
    FreshGroup *group = &groups->groups[fresh_group];
    if (!group->motion_known && !find_common_motion(group->motions, &group->motion)) {
        if (fresh_group == SC_NO_ID)
            group->motion = glms_mat4_identity();
        else if (group->part->records->len > 0)
            group->motion = sc_part_motion(group->part->records->pdata[0], group->part->base);
        else
            group->motion = sc_reload_groups_motion(groups, fresh_parent(groups, fresh_group));
    }
    group->motion_known = true;
    return group->motion;
}

bool sc_reload_groups_moved_alone(ScReloadGroups *groups, const ScRecord *record,
                                  const ScRecord *base)
{
    const mat4s motion = sc_part_motion(record, base);
    const mat4s whole = sc_reload_groups_motion(groups, SC_NO_ID);
    if (!sc_part_has_moved(record, base) || same_motion(&motion, &whole))
        return false;
    const ScRecord *parent = SC_RECORD(sc_level_parent_of(sc_edit_level(groups->edit), record));
    const ScRecord *parent_base = g_hash_table_lookup(groups->bases, parent);
    const mat4s shared = parent_base != NULL ? sc_part_motion(parent, parent_base) : whole;
    return !same_motion(&motion, &shared);
}

void sc_reload_groups_place_new(ScReloadGroups *groups, ScRecord *record, const ScRecord *fresh)
{
    const mat4s motion =
        sc_reload_groups_motion(groups, fresh->kind == SC_KIND_GROUP ? fresh->id : fresh->parent);
    record->parent = groups->groups[fresh->parent].id;
    if (sc_placed_cast(record) != NULL)
        sc_part_move((ScPlaced *)record, &motion);
    else if (record->kind == SC_KIND_GROUP)
        ((ScPlaced *)record)->transform.position =
            sc_matrix_point(&motion, ((ScPlaced *)record)->transform.position);
    else if (fresh->parent != SC_NO_ID)
        sc_record_type(record->kind)->transform(record, &motion);
}

/* Whether `group` of the level, which may be NULL, is the one that had this number when imported.
 */
static bool was_group(const ScReloadGroups *groups, const ScRecord *group, ScId number)
{
    if (group == NULL)
        return number == SC_NO_ID;
    g_autofree char *part = g_strdup_printf("%s %u", sc_group_type.key, number);
    return group->import == groups->import->record.id && g_strcmp0(group->part, part) == 0;
}

void sc_reload_groups_regroup(const ScReloadGroups *groups, ScRecord *record,
                              const ScImportPart *part)
{
    const ScLevel *level = sc_edit_level(groups->edit);
    const ScRecord *parent = SC_RECORD(sc_level_parent_of(level, record));
    /* Copies that were made here stay in their groups. */
    if (record->id != SC_RECORD(part->records->pdata[0])->id ||
        !was_group(groups, parent, part->base_parent))
        return;
    const FreshGroup *wanted = &groups->groups[part->fresh->parent];
    if (parent != NULL && wanted->part != NULL &&
        g_ptr_array_find(wanted->part->records, parent, NULL))
        return;
    /* Groups that were nested the other way round here must not end up inside each other. */
    const ScRecord *outer = sc_edit_find(groups->edit, (ScKey){SC_KIND_GROUP, wanted->id});
    while (outer != NULL && outer != record)
        outer = sc_edit_find(groups->edit, (ScKey){SC_KIND_GROUP, outer->parent});
    if (outer == NULL)
        record->parent = wanted->id;
}

static void update_group(ScReloadGroups *groups, const ScRecord *fresh)
{
    FreshGroup *group = &groups->groups[fresh->id];
    const ScImportPart *part = group->part;
    group->id = groups->groups[fresh->parent].id;
    if (part->base == NULL) {
        ScRecord *record = sc_record_copy(fresh);
        group->id = sc_edit_add(groups->edit, record).id;
        record->import = groups->import->record.id;
        sc_reload_groups_place_new(groups, record, fresh);
    }
    for (guint i = part->records->len; i-- > 0;) {
        const ScGroup *old = part->records->pdata[i];
        ScGroup *changed = SC_EDIT(ScGroup, groups->edit, old);
        sc_part_merge(SC_RECORD(changed), part->base, fresh);
        /* A member that the edit does not move would follow its group. */
        if (group->pinned)
            changed->placed.transform = old->placed.transform;
        sc_reload_groups_regroup(groups, SC_RECORD(changed), part);
        sc_text_set(&changed->placed.record.part, fresh->part);
        group->id = old->placed.record.id;
    }
}

ScReloadGroups *sc_reload_groups_new(ScEdit *edit, const ScImportRecord *import,
                                     const ScLevel *fresh, const GPtrArray *parts)
{
    const ScId count = sc_level_free_id(fresh, SC_KIND_GROUP);
    ScReloadGroups *groups = g_new(ScReloadGroups, 1);
    *groups = (ScReloadGroups){
        edit, import, fresh, parts, g_new0(FreshGroup, count), g_hash_table_new(NULL, NULL)};
    for (ScId id = 0; id < count; id++)
        groups->groups[id].motions = g_array_new(FALSE, FALSE, sizeof(mat4s));
    for (guint i = 0; i < parts->len; i++)
        survey(groups, parts->pdata[i]);
    /* An import numbers a group before those inside it. */
    for (ScWalk walk = sc_level_walk(fresh, SC_KIND_BIT(SC_KIND_GROUP)); sc_walk_next(&walk);)
        update_group(groups, walk.record);
    return groups;
}

void sc_reload_groups_free(ScReloadGroups *groups)
{
    for (ScId id = 0; id < sc_level_free_id(groups->fresh, SC_KIND_GROUP); id++)
        g_array_unref(groups->groups[id].motions);
    g_free(groups->groups);
    g_hash_table_unref(groups->bases);
    g_free(groups);
}

void sc_reload_groups_prune(const ScReloadGroups *groups)
{
    /* Removing one may empty the one round it. */
    for (bool again = true; again;) {
        again = false;
        g_autoptr(GArray) used = NULL;
        for (guint i = 0; i < groups->parts->len; i++) {
            const ScImportPart *part = groups->parts->pdata[i];
            const bool lost = part->kind == SC_KIND_GROUP && part->fresh == NULL;
            for (guint each = 0; lost && each < part->records->len; each++) {
                const ScKey key = sc_record_key(part->records->pdata[each]);
                if (sc_edit_find(groups->edit, key) == NULL)
                    continue;
                sc_part_disown(sc_edit_change(groups->edit, part->records->pdata[each]));
                /* From the kind before, so that what groups refer to counts too. */
                if (used == NULL)
                    used = sc_edit_references_to(groups->edit, SC_KIND_GROUP - 1);
                if (!g_array_binary_search(used, &key, sc_key_compare, NULL)) {
                    sc_edit_remove(groups->edit, key);
                    again = true;
                }
            }
        }
    }
}
