/* Changes to the profile's classes, and to the objects and triggers that have them. */
#pragma once

#include "editor/document/edit.h"
#include "model/game/class-values.h"

/* Those (ScObjectClass) for triggers, or all others. The list owns none. */
GPtrArray *sc_profile_classes_for(const ScProfile *profile, bool triggers);
/* The one at `index` of that list, or the last; NULL if it is empty. */
const ScObjectClass *sc_profile_chosen_class(const ScProfile *profile, bool triggers, guint index);
/* The name of that class for triggers. A profile that has none is given one. */
const char *sc_edit_trigger_class(ScEdit *edit, guint index);

/* Adds finished classes (ScObjectClass), in place of any of the same names. Objects that show
 * nothing, or their class's former model, get its model. */
void sc_edit_add_classes(ScEdit *edit, const GPtrArray *classes);
/* Adds those that the nodes of `source` have, and that the edit's level lacks. */
void sc_edit_add_missing_classes(ScEdit *edit, const ScLevel *source);

/* These take indices into the profile's classes and into a class's properties. Those that add
 * return the index of something with a new name and every default. */
guint sc_edit_add_new_class(ScEdit *edit);
guint sc_edit_add_class_property(ScEdit *edit, guint class_index);
/* Objects and triggers keep the class's name and their values. */
void sc_edit_remove_class(ScEdit *edit, guint class_index);
void sc_edit_remove_class_property(ScEdit *edit, guint class_index, guint index);
/* Objects and triggers follow a new name, model or key. Fails for a name or key that is empty or
 * taken. A default that no longer suits the type is dropped. */
bool sc_edit_change_class(ScEdit *edit, guint class_index, const ScObjectClass *changed,
                          GError **error);
bool sc_edit_change_class_property(ScEdit *edit, guint class_index, guint index,
                                   const ScClassProperty *changed, GError **error);

/* The properties (ScClassProperty) that all these objects and triggers have alike: their classes',
 * and the links that came with them from a map. */
GPtrArray *sc_shared_class_properties(const ScLevel *level, const GPtrArray *nodes);

/* An object's mesh follows as in sc_edit_add_classes(). */
void sc_edit_set_class(ScEdit *edit, const ScRecord *node, const char *class_name);
