/* The groups of an import during a reload. They follow the source's hierarchy, but what was moved,
 * regrouped or ungrouped here stays so. */
#pragma once

#include "editor/document/edit.h"
#include "editor/edits/parts.h"

typedef struct ScReloadGroups ScReloadGroups;

/* Updates the groups, and adds the new ones. Borrows `parts`: the ScImportPart of all nodes. */
ScReloadGroups *sc_reload_groups_new(ScEdit *edit, const ScImportRecord *import,
                                     const ScLevel *fresh, const GPtrArray *parts);
void sc_reload_groups_free(ScReloadGroups *groups);

/* How most of what is in a group of the fresh level has been moved here. SC_NO_ID stands for the
 * whole scene. */
mat4s sc_reload_groups_motion(ScReloadGroups *groups, ScId fresh_group);
/* Whether a tile or object was moved here, other than with its group or the whole scene. */
bool sc_reload_groups_moved_alone(ScReloadGroups *groups, const ScRecord *record,
                                  const ScRecord *base);
/* Puts an unfinished copy of a node that is new in the source into its group, moved as that was. */
void sc_reload_groups_place_new(ScReloadGroups *groups, ScRecord *record, const ScRecord *fresh);
/* Moves the unfinished `record` to another group if the source has, and it was not regrouped here.
 */
void sc_reload_groups_regroup(const ScReloadGroups *groups, ScRecord *record,
                              const ScImportPart *part);
/* Removes the groups that the source has lost, unless something still needs them. Comes last. */
void sc_reload_groups_prune(const ScReloadGroups *groups);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScReloadGroups, sc_reload_groups_free)
