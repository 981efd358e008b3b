#include "editor/exchange/scene/grouping.h"

#include "editor/document/edit.h"
#include "editor/edits/motion.h"
#include "editor/exchange/scene/outcome.h"
#include "model/level/level-query.h"

/* This leaves room to group and link what is imported. */
#define MAX_DEPTH (SC_MAX_GROUP_DEPTH / 2)

/* What is known of one node. */
typedef struct {
    guint things;    /* one for its own records, however many, and one for each child with any */
    guint members;   /* the records in and below it */
    ScBounds bounds; /* of those */
    bool is_group;
    ScId group; /* the one that its records go into */
    int depth;
} Branch;

/* The names that exporters give a node round the whole scene. */
static bool has_root_name(const ScSourceNode *node)
{
    static const char *const names[] = {"root",
                                        "rootnode",
                                        "root node",
                                        "scene",
                                        "scene_root",
                                        "world",
                                        "gltf_scenerootnode",
                                        "sketchfab_model",
                                        "sketchfab_scene",
                                        "auxscene",
                                        "rootnode (gltf orientation matrix)",
                                        NULL};
    g_autofree char *name = g_ascii_strdown(node->name, -1);
    return g_strv_contains(names, name);
}

static void count_things(const ScSource *source, Branch *branches)
{
    for (guint i = 0; i < source->nodes->len; i++)
        branches[i].bounds = sc_bounds_empty();
    guint total = 0;
    for (guint i = 0; i < source->members->len; i++) {
        const ScSourceMember *member = &g_array_index(source->members, ScSourceMember, i);
        if (member->node == NULL)
            continue;
        Branch *branch = &branches[member->node->index];
        const ScRecord *record = sc_level_find(source->level, member->key);
        branch->things = 1;
        branch->members++;
        branch->bounds = sc_bounds_union(branch->bounds, sc_level_bounds_of(source->level, record));
        total++;
    }
    /* Children come after their parents. */
    for (guint i = source->nodes->len; i-- > 0;) {
        const ScSourceNode *node = source->nodes->pdata[i];
        Branch *branch = &branches[i];
        const bool wraps =
            node->is_wrapper || node->is_joint || (branch->members == total && has_root_name(node));
        branch->is_group = node->exported_group != SC_NO_ID || (!wraps && branch->things > 1);
        if (node->parent == NULL)
            continue;
        Branch *outer = &branches[node->parent->index];
        outer->things += branch->members > 0;
        outer->members += branch->members;
        outer->bounds = sc_bounds_union(outer->bounds, branch->bounds);
    }
}

/* A group cannot hold an uneven scale or a shear, and a tilt mostly converts the file's axes. So it
 * takes only the node's place and its turn about the vertical; the rest stays with its members. */
static ScTransform transform_for(const ScSourceNode *node, ScBounds bounds)
{
    const bool exported = node->exported_group != SC_NO_ID;
    ScTransform transform = sc_transform_identity();
    ScTransform whole;
    if (sc_transform_from_matrix(&node->matrix, &whole) &&
        (exported || (whole.rotation.x == 0 && whole.rotation.z == 0)))
        transform.rotation = whole.rotation;
    const vec3s origin = glms_vec3(node->matrix.col[3]);
    const ScBounds around = {glms_vec3_sub(bounds.min, origin), glms_vec3_sub(bounds.max, origin)};
    /* An origin that is far from its members would be a poor place to turn them about. */
    if ((exported || sc_origin_is_anchor(around)) &&
        sc_scene_check_bounds((ScBounds){origin, origin}, NULL))
        transform.position = origin;
    else if (!sc_bounds_is_empty(bounds))
        transform.position = sc_snap_vector(sc_middle_of_base(bounds), 1);
    return transform;
}

/* `exported` maps the id of a group in Sconce's export to the one that it has here. */
static void add_group(ScEdit *edit, const ScSourceNode *node, Branch *branch, GHashTable *exported)
{
    gpointer exported_id = GUINT_TO_POINTER(node->exported_group);
    ScId id = GPOINTER_TO_UINT(g_hash_table_lookup(exported, exported_id));
    if (id == SC_NO_ID) {
        ScGroup *group = sc_group_new();
        sc_text_set(&group->placed.record.name, node->name);
        group->placed.record.parent = branch->group;
        group->placed.transform = transform_for(node, branch->bounds);
        id = sc_edit_add(edit, SC_RECORD(group)).id;
    }
    if (node->exported_group != SC_NO_ID)
        g_hash_table_insert(exported, exported_id, GUINT_TO_POINTER(id));
    branch->group = id;
    branch->depth++;
}

bool sc_grouping_import(ScSource *source, GError **error)
{
    if (source->members->len == 0)
        return true;
    g_autofree Branch *branches = g_new0(Branch, source->nodes->len);
    count_things(source, branches);
    g_autoptr(ScEdit) edit = sc_edit_new(source->level, "");
    g_autoptr(GHashTable) exported = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < source->nodes->len; i++) {
        const ScSourceNode *node = source->nodes->pdata[i];
        if (node->parent != NULL) {
            branches[i].group = branches[node->parent->index].group;
            branches[i].depth = branches[node->parent->index].depth;
        }
        if (branches[i].is_group && branches[i].depth < MAX_DEPTH)
            add_group(edit, node, &branches[i], exported);
    }
    for (guint i = 0; i < source->members->len; i++) {
        const ScSourceMember *member = &g_array_index(source->members, ScSourceMember, i);
        const ScId group = member->node != NULL
                               ? branches[member->node->index].group
                               : GPOINTER_TO_UINT(g_hash_table_lookup(
                                     exported, GUINT_TO_POINTER(member->exported_group)));
        if (group != SC_NO_ID)
            sc_edit_change(edit, sc_level_find(source->level, member->key))->parent = group;
    }
    return sc_edit_apply(edit, source->level, error);
}
