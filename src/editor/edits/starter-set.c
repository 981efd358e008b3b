#include "editor/edits/starter-set.h"

#include "editor/edits/merge.h"
#include "editor/edits/prefabs.h"
#include "model/level/hierarchy.h"

void sc_edit_add_starter_set(ScEdit *edit, const ScLevel *set)
{
    /* A merge passes over prefabs, so the wanted ones are shown to it as if they were placed. */
    g_autoptr(ScLevel) shown = sc_level_copy(set);
    for (ScWalk walk = sc_level_walk_all(set, SC_NODE_KINDS); sc_walk_next(&walk);) {
        const ScRecord *prefab =
            sc_level_find(set, sc_level_outermost(set, sc_record_key(walk.record), SC_NO_ID));
        if (sc_has_prefab_named(sc_edit_level(edit), prefab->name, SC_NO_ID))
            continue;
        ScRecord *node = sc_record_copy(walk.record);
        node->in_prefab = false;
        sc_record_unref(sc_level_swap(shown, sc_record_key(node), node));
    }
    g_array_unref(sc_edit_merge(edit, shown, 0));
}
