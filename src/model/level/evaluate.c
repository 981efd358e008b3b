#include "model/level/evaluate.h"

#include "model/level/hierarchy.h"
#include "model/level/level-query.h"
#include "model/level/level-size.h"

#include <glib/gi18n.h>

#define AUTHORED_FLAGS (SC_PROPERTY_PLACEMENT | SC_PROPERTY_INHERITED)

/* A linked copy's view of a member of its original. */
typedef struct {
    ScId owner;
    ScKey member;
} InstanceKey;

typedef struct {
    InstanceKey key;
    const ScRecord *record;
    bool shown;
} Instance;

typedef struct {
    ScLevel *level;
    bool from_file; /* then colours are fitted to their meshes afterwards */
    ScReplaced *replaced;
    GHashTable *changed; /* a node in the level to what it was before the edit, or to NULL */
    bool all_changed;
    GHashTable *members;   /* a group's id, or SC_NO_ID, to its nodes but for instances */
    GHashTable *instances; /* a set of Instance */
    GHashTable *sizes;     /* a group to its Contents, or to NULL while they are counted */
    ScId next_ids[SC_LEVEL_KIND_COUNT];
} Evaluation;

static void clear_evaluation(Evaluation *evaluation)
{
    g_clear_pointer(&evaluation->changed, g_hash_table_unref);
    g_clear_pointer(&evaluation->members, g_hash_table_unref);
    g_clear_pointer(&evaluation->instances, g_hash_table_unref);
    g_clear_pointer(&evaluation->sizes, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Evaluation, clear_evaluation)

/* Takes over `record`, which may be NULL. What it replaces stays alive. */
static void replace(const Evaluation *evaluation, ScKey key, ScRecord *record)
{
    g_array_append_val(evaluation->replaced->keys, key);
    g_ptr_array_add(evaluation->replaced->records, sc_level_swap(evaluation->level, key, record));
}

static bool same_placement(const ScRecord *a, const ScRecord *b)
{
    for (const ScProperty *each = sc_record_type(a->kind)->properties; each->key; each++) {
        if ((each->flags & SC_PROPERTY_PLACEMENT) && !sc_property_equal(each, a, b))
            return false;
    }
    return a->parent == b->parent;
}

static const ScRecord *local_of(const ScRecord *record)
{
    return record->local != NULL ? record->local : record;
}

static ScRecord *new_local(const ScRecord *record)
{
    ScRecord *local = sc_record_new(record->kind);
    sc_record_copy_properties(record, local, AUTHORED_FLAGS);
    return local;
}

static void set_local(ScRecord *record, const ScRecord *local)
{
    const ScRecord *old = record->local;
    record->local = local != NULL ? sc_record_ref(local) : NULL;
    sc_record_unref(old);
}

ScRecord *sc_node_authored(const ScRecord *record)
{
    ScRecord *authored = sc_record_copy(record);
    sc_record_copy_properties(local_of(record), authored, AUTHORED_FLAGS);
    return authored;
}

static bool blame(const ScRecord *record, GError **error)
{
    g_prefix_error(error, "%s[id %u].", sc_record_type(record->kind)->key, record->id);
    return false;
}

/* From the edit to what is authored. */

/* Where a group will be once the edit is evaluated. */
static mat4s matrix_of_group(const Evaluation *evaluation, ScId id, int depth)
{
    const ScRecord *group = sc_level_find(evaluation->level, (ScKey){SC_KIND_GROUP, id});
    if (group == NULL || depth > SC_MAX_GROUP_DEPTH)
        return glms_mat4_identity();
    gpointer before = NULL;
    if (g_hash_table_lookup_extended(evaluation->changed, group, NULL, &before) &&
        (before == NULL || !same_placement(before, group)))
        return sc_group_cast(group)->placed.matrix;
    return glms_mat4_mul(matrix_of_group(evaluation, group->parent, depth + 1),
                         sc_transform_matrix(&sc_group_cast(local_of(group))->placed.transform));
}

/* For a matrix that turns and scales evenly. Unlike the general inverse it is exact on the grid. */
static mat4s inverse_of(mat4s matrix)
{
    const mat3s axes = glms_mat4_pick3(matrix);
    const mat3s back = glms_mat3_scale(glms_mat3_transpose(axes), 1 / glms_vec3_norm2(axes.col[0]));
    mat4s inverse = glms_mat4_identity();
    for (int column = 0; column < 3; column++)
        inverse.col[column] = glms_vec4(back.col[column], 0);
    inverse.col[3] = glms_vec4(glms_vec3_negate(glms_mat3_mulv(back, glms_vec3(matrix.col[3]))), 1);
    return inverse;
}

/* What the edit left alone stays as it was authored. `before` may be NULL. */
static ScRecord *work_out_local(const Evaluation *evaluation, const ScRecord *now,
                                const ScRecord *before)
{
    ScRecord *local = new_local(now);
    if (before != NULL && same_placement(before, now)) {
        sc_record_copy_properties(local_of(before), local, SC_PROPERTY_PLACEMENT);
    } else if (now->parent != SC_NO_ID) {
        const mat4s inverse = inverse_of(matrix_of_group(evaluation, now->parent, 0));
        sc_record_type(now->kind)->transform(local, &inverse);
    }
    for (const ScProperty *each = sc_record_type(now->kind)->properties; each->key; each++) {
        if (before != NULL && (each->flags & SC_PROPERTY_INHERITED) &&
            sc_property_equal(each, before, now))
            sc_property_copy(each, local_of(before), local);
    }
    return local;
}

/* A brush is left with its old mesh, which its layers fit, until it is placed. */
static void change_original(Evaluation *evaluation, const ScRecord *instance,
                            const ScRecord *before)
{
    const ScKey key = {instance->kind, instance->original};
    const ScRecord *original = sc_level_find(evaluation->level, key);
    if (original == NULL)
        return;
    ScRecord *changed = sc_record_copy(original);
    for (const ScProperty *each = sc_record_type(key.kind)->properties; each->key; each++) {
        if (!(each->flags & (SC_PROPERTY_DERIVED | SC_PROPERTY_PER_INSTANCE | AUTHORED_FLAGS)) &&
            !sc_property_equal(each, instance, before))
            sc_property_copy(each, instance, changed);
    }
    if (instance->parent != before->parent)
        changed->parent = sc_level_original_group(evaluation->level, instance->parent);
    set_local(changed, instance->local);
    /* This cannot fail: splits that suited the old mesh suit the new one, or are dropped. */
    sc_level_fit_tile(evaluation->level, changed, sc_level_mesh_of(evaluation->level, original),
                      NULL);
    g_hash_table_insert(evaluation->changed, changed, (gpointer)original);
    replace(evaluation, key, changed);
}

/* Nothing that is authored may refer to an instance. */
static void refer_to_originals(const ScLevel *level, ScRecord *now, const ScRecord *before)
{
    if (now->original == SC_NO_ID && (before == NULL || before->parent != now->parent))
        now->parent = sc_level_original_group(level, now->parent);
    ScGroup *group = now->kind == SC_KIND_GROUP ? (ScGroup *)now : NULL;
    if (group != NULL && group->copy_of > SC_MAX_ID)
        group->copy_of = sc_level_original_group(level, group->copy_of);
}

static void remove_original(const Evaluation *evaluation, const ScRecord *instance)
{
    const ScGroup *owner =
        sc_group_cast(sc_level_find(evaluation->level, (ScKey){SC_KIND_GROUP, instance->owner}));
    /* If the copy goes as a whole, or is made unique, its original stays. */
    if (owner != NULL && owner->copy_of != SC_NO_ID)
        replace(evaluation, (ScKey){instance->kind, instance->original}, NULL);
}

/* Returns whether anything is to be evaluated. */
static bool take_in(Evaluation *evaluation, const ScReplaced *edited)
{
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    g_autoptr(GPtrArray) removed = g_ptr_array_new();
    for (guint i = 0; i < edited->keys->len; i++) {
        const ScKey key = g_array_index(edited->keys, ScKey, i);
        ScRecord *now = SC_RECORD(sc_level_find(evaluation->level, key));
        ScRecord *before = edited->records->pdata[i];
        evaluation->all_changed |= key.kind == SC_KIND_LAYER;
        if (!(SC_KIND_BIT(key.kind) & SC_NODE_KINDS) || (now == NULL && before == NULL))
            continue;
        if (now == NULL) {
            g_ptr_array_add(removed, before);
        } else if (before == NULL ||
                   !sc_record_equal_except(now, before, SC_PROPERTY_PER_INSTANCE)) {
            g_hash_table_insert(evaluation->changed, now, before);
            g_ptr_array_add(nodes, now);
        }
    }
    /* All from the level as the edit left it, before any of it is set. */
    g_autoptr(GPtrArray) locals = sc_record_list_new();
    for (guint i = 0; i < nodes->len; i++)
        g_ptr_array_add(locals,
                        work_out_local(evaluation, nodes->pdata[i],
                                       g_hash_table_lookup(evaluation->changed, nodes->pdata[i])));
    for (guint i = 0; i < nodes->len; i++) {
        ScRecord *now = nodes->pdata[i];
        const ScRecord *before = g_hash_table_lookup(evaluation->changed, now);
        if (before == NULL)
            now->original = now->owner = SC_NO_ID;
        set_local(now, locals->pdata[i]);
        refer_to_originals(evaluation->level, now, before);
    }
    for (guint i = 0; i < nodes->len; i++) {
        const ScRecord *now = nodes->pdata[i];
        if (now->original != SC_NO_ID)
            change_original(evaluation, now, g_hash_table_lookup(evaluation->changed, now));
    }
    for (guint i = 0; i < removed->len; i++) {
        if (SC_RECORD(removed->pdata[i])->original != SC_NO_ID)
            remove_original(evaluation, removed->pdata[i]);
    }
    return evaluation->all_changed || nodes->len + removed->len > 0;
}

/* From what is authored to the level. */

static guint hash_instance(gconstpointer data)
{
    const InstanceKey *key = data;
    return (key->owner * 31 + key->member.kind) * 1000003U + key->member.id;
}

static gboolean equal_instances(gconstpointer a, gconstpointer b)
{
    const InstanceKey *first = a;
    const InstanceKey *second = b;
    return first->owner == second->owner && sc_key_equal(first->member, second->member);
}

static void index_nodes(Evaluation *evaluation)
{
    evaluation->members =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    evaluation->instances = g_hash_table_new_full(hash_instance, equal_instances, g_free, NULL);
    for (ScWalk walk = sc_level_walk_all(evaluation->level, SC_NODE_KINDS); sc_walk_next(&walk);) {
        const ScRecord *node = walk.record;
        if (node->original != SC_NO_ID) {
            const Instance instance = {{node->owner, {node->kind, node->original}}, node};
            g_hash_table_add(evaluation->instances, g_memdup2(&instance, sizeof instance));
            continue;
        }
        GPtrArray *members =
            g_hash_table_lookup(evaluation->members, GUINT_TO_POINTER(node->parent));
        if (members == NULL) {
            members = g_ptr_array_new();
            g_hash_table_insert(evaluation->members, GUINT_TO_POINTER(node->parent), members);
        }
        g_ptr_array_add(members, SC_RECORD(node));
    }
}

typedef struct {
    ScLevelSize size;
    int depth;
} Contents;

/* What a group shows once every linked copy in it is expanded, without expanding any. */
static const Contents *count(Evaluation *evaluation, const ScGroup *group, int depth,
                             GError **error)
{
    const ScRecord *record = &group->placed.record;
    gpointer known = NULL;
    const bool met = g_hash_table_lookup_extended(evaluation->sizes, record, NULL, &known);
    if (known != NULL && depth + ((const Contents *)known)->depth <= SC_MAX_GROUP_DEPTH)
        return known;
    if (met || depth >= SC_MAX_GROUP_DEPTH) {
        g_set_error(error, SC_ERROR, SC_ERROR_UNSUPPORTED,
                    _("groups[id %u]: groups and linked copies cannot be nested over %d deep"),
                    record->id, SC_MAX_GROUP_DEPTH);
        return NULL;
    }
    g_hash_table_insert(evaluation->sizes, (gpointer)record, NULL);
    Contents contents = {.depth = 1};
    const GPtrArray *members =
        g_hash_table_lookup(evaluation->members, GUINT_TO_POINTER(record->id));
    const guint member_count = sc_record_list_length(members);
    for (guint i = 0; i <= member_count; i++) {
        const ScRecord *member =
            i < member_count
                ? members->pdata[i]
                : sc_level_find(evaluation->level, (ScKey){SC_KIND_GROUP, group->copy_of});
        if (g_hash_table_lookup_extended(evaluation->sizes, member, NULL, &known) &&
            known == NULL) {
            g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                        _("groups[id %u].%s: group %u would be inside itself"),
                        i < member_count ? member->id : record->id,
                        i < member_count ? "parent" : "copy_of", member->id);
            return NULL;
        }
        const Contents *inner = sc_group_cast(member) != NULL
                                    ? count(evaluation, sc_group_cast(member), depth + 1, error)
                                    : &(Contents){0};
        if (inner == NULL)
            return NULL;
        const ScLevelSize own =
            i < member_count ? sc_record_size(evaluation->level, member) : (ScLevelSize){0};
        if (!sc_level_size_add(&contents.size, inner->size, error) ||
            !sc_level_size_add(&contents.size, own, error)) {
            g_prefix_error(error, "groups[id %u]: ", record->id);
            return NULL;
        }
        contents.depth = MAX(contents.depth, inner->depth + 1);
    }
    Contents *kept = g_memdup2(&contents, sizeof contents);
    g_hash_table_insert(evaluation->sizes, (gpointer)record, kept);
    return kept;
}

static bool check_groups(Evaluation *evaluation, GError **error)
{
    evaluation->sizes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    ScLevelSize total = {0};
    for (ScWalk walk = sc_level_walk_all(evaluation->level, SC_KIND_BIT(SC_KIND_GROUP));
         sc_walk_next(&walk);) {
        if (walk.record->original != SC_NO_ID)
            continue;
        const Contents *contents = count(evaluation, sc_group_cast(walk.record), 0, error);
        if (contents == NULL)
            return false;
        if (walk.record->parent == SC_NO_ID && !sc_level_size_add(&total, contents->size, error)) {
            g_prefix_error(error, "groups[id %u]: ", walk.record->id);
            return false;
        }
    }
    return true;
}

static void inherit(ScRecord *node, bool hidden, bool locked, bool excluded)
{
    if (hidden)
        sc_switch_set(node, SC_SWITCH_HIDDEN, true);
    if (locked)
        sc_switch_set(node, SC_SWITCH_LOCKED, true);
    node->excluded |= excluded;
}

/* An unfinished `source` as it stands in `parent`, which may be NULL. */
static ScRecord *placed_in(const Evaluation *evaluation, const ScRecord *source,
                           const ScGroup *parent)
{
    ScRecord *node = sc_node_authored(source);
    const ScLayer *layer =
        sc_layer_cast(sc_level_find(evaluation->level, (ScKey){SC_KIND_LAYER, node->layer}));
    g_autoptr(ScRecord) made = source->local == NULL ? new_local(source) : NULL;
    set_local(node, parent == NULL && layer == NULL ? NULL : made != NULL ? made : source->local);
    node->in_prefab = parent != NULL ? parent->placed.record.in_prefab : sc_is_prefab(node);
    node->excluded = node->in_prefab;
    if (layer != NULL)
        inherit(node, layer->hidden, layer->locked, !layer->exported);
    if (parent != NULL) {
        const ScPlaced *placed = &parent->placed;
        node->parent = placed->record.id;
        inherit(node, placed->hidden, placed->locked, placed->record.excluded);
        sc_record_type(node->kind)->transform(node, &placed->matrix);
    }
    return node;
}

/* An instance keeps its own colours. A new one starts with its original's. */
static void make_instance(Evaluation *evaluation, ScRecord *node, ScId owner,
                          const ScRecord *current)
{
    node->original = node->id;
    node->owner = owner;
    node->import = SC_NO_ID;
    sc_text_set(&node->part, NULL);
    ScId *next_id = &evaluation->next_ids[node->kind];
    *next_id = MAX(*next_id, sc_level_free_instance_id(evaluation->level, node->kind));
    node->id = current != NULL ? current->id : (*next_id)++;
    if (current != NULL)
        sc_record_copy_properties(current, node, SC_PROPERTY_PER_INSTANCE);
    else if (evaluation->from_file)
        sc_record_copy_properties(sc_record_defaults(node->kind), node, SC_PROPERTY_PER_INSTANCE);
    if (sc_brush_cast(current) != NULL)
        sc_brush_take_mesh((ScBrush *)node, sc_brush_cast(current));
}

/* Returns what the level then holds, or NULL on failure. */
static const ScRecord *update(Evaluation *evaluation, const ScRecord *source,
                              const ScRecord *current, const ScGroup *parent, ScId owner,
                              GError **error)
{
    g_autoptr(ScRecord) node = placed_in(evaluation, source, parent);
    if (owner != SC_NO_ID)
        make_instance(evaluation, node, owner, current);
    const ScMesh *old = sc_level_mesh_of(evaluation->level, current != NULL ? current : source);
    if (!sc_record_finish(node, error) ||
        !(evaluation->from_file || sc_level_fit_tile(evaluation->level, node, old, error))) {
        blame(source, error);
        return NULL;
    }
    if (sc_record_equal(node, current) && !g_hash_table_contains(evaluation->changed, current))
        return current;
    replace(evaluation, sc_record_key(node), sc_record_ref(node));
    return node;
}

static bool place_members(Evaluation *evaluation, ScId holder, const ScGroup *parent, ScId owner,
                          bool parent_changed, GError **error);

static bool place(Evaluation *evaluation, const ScRecord *source, const ScGroup *parent, ScId owner,
                  bool parent_changed, GError **error)
{
    const ScRecord *current = source;
    if (owner != SC_NO_ID) {
        /* A level has one start. */
        if (source->kind == SC_KIND_ZONE && sc_zone_cast(source)->start)
            return true;
        Instance *instance = g_hash_table_lookup(evaluation->instances,
                                                 &(InstanceKey){owner, sc_record_key(source)});
        current = instance != NULL ? instance->record : NULL;
        if (instance != NULL)
            instance->shown = true;
    }
    const bool stale = current == NULL || parent_changed ||
                       g_hash_table_contains(evaluation->changed, source) ||
                       g_hash_table_contains(evaluation->changed, current) ||
                       (evaluation->all_changed &&
                        (source->layer != SC_NO_ID || parent != NULL || sc_is_prefab(source)));
    const ScRecord *node =
        stale ? update(evaluation, source, current, parent, owner, error) : current;
    const ScGroup *group = sc_group_cast(node);
    if (group == NULL)
        return node != NULL;
    if (!place_members(evaluation, source->id, group, owner, node != current, error))
        return false;
    for (const ScGroup *shown = group; shown != NULL && shown->copy_of != SC_NO_ID;) {
        if (!place_members(evaluation, shown->copy_of, group, node->id, node != current, error))
            return false;
        shown =
            sc_group_cast(sc_level_find(evaluation->level, (ScKey){SC_KIND_GROUP, shown->copy_of}));
    }
    return true;
}

static bool place_members(Evaluation *evaluation, ScId holder, const ScGroup *parent, ScId owner,
                          bool parent_changed, GError **error)
{
    const GPtrArray *members = g_hash_table_lookup(evaluation->members, GUINT_TO_POINTER(holder));
    for (guint i = 0; i < sc_record_list_length(members); i++) {
        if (!place(evaluation, members->pdata[i], parent, owner, parent_changed, error))
            return false;
    }
    return true;
}

/* From the end, so that the level's lists do not shift. */
static void remove_unshown(const Evaluation *evaluation)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    GHashTableIter each;
    g_hash_table_iter_init(&each, evaluation->instances);
    for (gpointer instance; g_hash_table_iter_next(&each, &instance, NULL);) {
        const ScKey key = sc_record_key(((const Instance *)instance)->record);
        if (!((const Instance *)instance)->shown)
            g_array_append_val(keys, key);
    }
    g_array_sort(keys, sc_key_compare);
    for (guint i = keys->len; i-- > 0;)
        replace(evaluation, g_array_index(keys, ScKey, i), NULL);
}

static bool place_all(Evaluation *evaluation, GError **error)
{
    index_nodes(evaluation);
    if (!check_groups(evaluation, error) ||
        !place_members(evaluation, SC_NO_ID, NULL, SC_NO_ID, false, error))
        return false;
    remove_unshown(evaluation);
    return true;
}

static bool is_flat(const ScLevel *level)
{
    return sc_level_count(level, SC_KIND_GROUP) + sc_level_count(level, SC_KIND_LAYER) == 0;
}

bool sc_level_evaluate(ScLevel *level, GError **error)
{
    if (is_flat(level))
        return true;
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    g_autoptr(GPtrArray) records = sc_record_list_new();
    g_auto(Evaluation) evaluation = {level, true, &(ScReplaced){keys, records},
                                     g_hash_table_new(NULL, NULL), .all_changed = true};
    return place_all(&evaluation, error) && sc_level_check_size(level, error);
}

static bool touches_hierarchy(const ScLevel *level, const ScReplaced *edited)
{
    for (guint i = 0; i < edited->keys->len; i++) {
        const ScRecord *now = sc_level_find(level, g_array_index(edited->keys, ScKey, i));
        const ScRecord *before = edited->records->pdata[i];
        const ScRecord *both[] = {now, before};
        for (size_t each = 0; each < G_N_ELEMENTS(both); each++) {
            const ScRecord *record = both[each];
            if (record != NULL &&
                (record->parent != SC_NO_ID || record->layer != SC_NO_ID || record->local != NULL ||
                 record->kind == SC_KIND_GROUP || record->kind == SC_KIND_LAYER))
                return true;
        }
    }
    return false;
}

bool sc_level_reevaluate(ScLevel *level, const ScReplaced *edited, ScReplaced *replaced,
                         GError **error)
{
    if (!touches_hierarchy(level, edited))
        return true;
    g_auto(Evaluation) evaluation = {level, false, replaced, g_hash_table_new(NULL, NULL)};
    return !take_in(&evaluation, edited) || place_all(&evaluation, error);
}
