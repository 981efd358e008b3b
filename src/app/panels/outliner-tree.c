#include "app/panels/outliner-tree.h"

#include "app/widgets/key-list.h"
#include "model/level/hierarchy.h"

struct _ScOutlinerTree {
    GObject parent;
    /* From a group's id to whether the user wants it expanded. A search or filter has a table of
     * its own, so that the tree is as it was afterwards. */
    GHashTable *choices, *filtered_choices;
    GHashTable *expanded, *frozen; /* sets of groups' ids */
    ScKinds kinds;
    char *search;
};

G_DEFINE_FINAL_TYPE(ScOutlinerTree, sc_outliner_tree, G_TYPE_OBJECT)

static void finalize(GObject *object)
{
    ScOutlinerTree *tree = SC_OUTLINER_TREE(object);
    g_hash_table_unref(tree->choices);
    g_hash_table_unref(tree->filtered_choices);
    g_hash_table_unref(tree->expanded);
    g_hash_table_unref(tree->frozen);
    g_free(tree->search);
    G_OBJECT_CLASS(sc_outliner_tree_parent_class)->finalize(object);
}

static void sc_outliner_tree_class_init(ScOutlinerTreeClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("toggled", SC_TYPE_OUTLINER_TREE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
    g_signal_new("listed", SC_TYPE_OUTLINER_TREE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void sc_outliner_tree_init(ScOutlinerTree *tree)
{
    tree->choices = g_hash_table_new(NULL, NULL);
    tree->filtered_choices = g_hash_table_new(NULL, NULL);
    tree->expanded = g_hash_table_new(NULL, NULL);
    tree->frozen = g_hash_table_new(NULL, NULL);
    tree->kinds = SC_NODE_KINDS;
    tree->search = g_strdup("");
}

ScOutlinerTree *sc_outliner_tree_new(void)
{
    return g_object_new(SC_TYPE_OUTLINER_TREE, NULL);
}

void sc_outliner_tree_reset(ScOutlinerTree *tree)
{
    g_hash_table_remove_all(tree->choices);
    g_hash_table_remove_all(tree->filtered_choices);
}

static bool is_filtered(const ScOutlinerTree *tree)
{
    return tree->kinds != SC_NODE_KINDS || tree->search[0] != '\0';
}

static GHashTable *choices_of(const ScOutlinerTree *tree)
{
    return is_filtered(tree) ? tree->filtered_choices : tree->choices;
}

typedef struct {
    const ScRecord *record;
    bool matches;
} Member;

typedef struct {
    GArray *members; /* Member */
    bool has_match;  /* at any depth */
} Branch;

static void free_branch(gpointer data)
{
    Branch *branch = data;
    g_array_unref(branch->members);
    g_free(branch);
}

/* SC_NO_ID stands for the top level. */
static Branch *branch_of(GHashTable *branches, ScId group)
{
    Branch *branch = g_hash_table_lookup(branches, GUINT_TO_POINTER(group));
    if (branch == NULL) {
        branch = g_new(Branch, 1);
        *branch = (Branch){g_array_new(FALSE, FALSE, sizeof(Member))};
        g_hash_table_insert(branches, GUINT_TO_POINTER(group), branch);
    }
    return branch;
}

static void add_member(GHashTable *branches, const ScLevel *level, Member member)
{
    Branch *branch = branch_of(branches, member.record->parent);
    g_array_append_val(branch->members, member);
    for (const ScRecord *node = member.record; member.matches && !branch->has_match;) {
        branch->has_match = true;
        node = SC_RECORD(sc_level_parent_of(level, node));
        if (node != NULL)
            branch = branch_of(branches, node->parent);
    }
}

static void list_branch(ScOutlinerTree *tree, GHashTable *branches, ScId group, bool whole,
                        GArray *keys)
{
    const GArray *members = branch_of(branches, group)->members;
    for (guint i = 0; i < members->len; i++) {
        const Member member = g_array_index(members, Member, i);
        const ScKey key = sc_record_key(member.record);
        const bool has_match = key.kind == SC_KIND_GROUP && branch_of(branches, key.id)->has_match;
        if (!whole && !member.matches && !has_match)
            continue;
        g_array_append_val(keys, key);
        if (key.kind != SC_KIND_GROUP)
            continue;
        gpointer choice = NULL;
        const bool chosen =
            g_hash_table_lookup_extended(choices_of(tree), GUINT_TO_POINTER(key.id), NULL, &choice);
        if (chosen ? choice != NULL : has_match && is_filtered(tree)) {
            g_hash_table_add(tree->expanded, GUINT_TO_POINTER(key.id));
            list_branch(tree, branches, key.id, whole || member.matches, keys);
        }
    }
}

static void find_frozen_groups(const ScOutlinerTree *tree, const ScLevel *level)
{
    g_hash_table_remove_all(tree->frozen);
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScRecord *node = walk.record;
        if (!sc_tile_or_brush(node)->light_frozen)
            continue;
        while (node->parent != SC_NO_ID &&
               g_hash_table_add(tree->frozen, GUINT_TO_POINTER(node->parent)))
            node = SC_RECORD(sc_level_parent_of(level, node));
    }
}

GArray *sc_outliner_tree_list(ScOutlinerTree *tree, const ScLevel *level, ScKinds kinds,
                              const char *search)
{
    if (kinds != tree->kinds || !g_str_equal(search, tree->search)) {
        g_hash_table_remove_all(tree->filtered_choices);
        g_free(tree->search);
        tree->search = g_strdup(search);
        tree->kinds = kinds;
    }
    g_auto(GStrv) words = sc_search_words(search);
    g_autoptr(GHashTable) branches = g_hash_table_new_full(NULL, NULL, NULL, free_branch);
    for (ScWalk walk = sc_level_walk(level, kinds | SC_KIND_BIT(SC_KIND_GROUP));
         sc_walk_next(&walk);) {
        const bool matches = (SC_KIND_BIT(walk.record->kind) & kinds) != 0 &&
                             sc_search_matches(level, walk.record, (const char *const *)words);
        add_member(branches, level, (Member){walk.record, matches});
    }
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    g_hash_table_remove_all(tree->expanded);
    list_branch(tree, branches, SC_NO_ID, false, keys);
    find_frozen_groups(tree, level);
    g_signal_emit_by_name(tree, "listed");
    return keys;
}

bool sc_outliner_tree_has_frozen_light(const ScOutlinerTree *tree, ScId group)
{
    return g_hash_table_contains(tree->frozen, GUINT_TO_POINTER(group));
}

bool sc_outliner_tree_is_expanded(const ScOutlinerTree *tree, ScId group)
{
    return g_hash_table_contains(tree->expanded, GUINT_TO_POINTER(group));
}

void sc_outliner_tree_set_expanded(ScOutlinerTree *tree, ScId group, bool expanded)
{
    g_hash_table_insert(choices_of(tree), GUINT_TO_POINTER(group), GINT_TO_POINTER(expanded));
    if (expanded != sc_outliner_tree_is_expanded(tree, group))
        g_signal_emit_by_name(tree, "toggled");
}

void sc_outliner_tree_expand_to(ScOutlinerTree *tree, const ScLevel *level, ScKey key)
{
    for (const ScRecord *node = sc_level_find(level, key); node != NULL && node->parent != SC_NO_ID;
         node = SC_RECORD(sc_level_parent_of(level, node))) {
        /* It stays in sight when the search ends, too. */
        g_hash_table_insert(tree->choices, GUINT_TO_POINTER(node->parent), GINT_TO_POINTER(true));
        sc_outliner_tree_set_expanded(tree, node->parent, true);
    }
}
