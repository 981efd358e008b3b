/* The records that a group of fields shows and changes together. Properties go by their keys, so
 * records of different kinds can share a field. Emits "changed" (no arguments). */
#pragma once

#include "app/workspace/workspace.h"

#define SC_TYPE_SUBJECT (sc_subject_get_type())
G_DECLARE_FINAL_TYPE(ScSubject, sc_subject, SC, SUBJECT, GObject)

/* The member that counts is that of the property's type. */
typedef struct {
    double number; /* also a bool, a choice or a reference */
    ScColor color;
    const char *text;
} ScValue;

/* Without any record. */
ScSubject *sc_subject_new(ScWorkspace *workspace);
/* For a kind of which the level has exactly one. */
ScSubject *sc_subject_new_single(ScWorkspace *workspace, ScKind kind);
/* The bake settings as they are under the overrides that the records of `owners` have in `key`.
 * Setting one makes the overrides name it. */
ScSubject *sc_subject_new_overrides(ScSubject *owners, const char *key);
/* Makes a subject of the bake settings such a one, or for NULL a plain one again. */
void sc_subject_set_owners(ScSubject *subject, ScSubject *owners, const char *key);
/* Of such a subject: how many of the overrides name a setting, and making all of them name it, with
 * the value that it has, or not. */
guint sc_subject_count_overriding(ScSubject *subject, const char *key);
void sc_subject_override(ScSubject *subject, const char *key, bool overridden);
/* Borrows another document than the workspace's to find the records in. */
void sc_subject_set_document(ScSubject *subject, ScDocument *document);
void sc_subject_set_keys(ScSubject *subject, const ScKey *keys, guint count);
/* One of the level's trail presets, which have no keys. */
void sc_subject_set_trail(ScSubject *subject, guint index);
/* Likewise one of the profile's classes, or one property of such a class. */
void sc_subject_set_class(ScSubject *subject, guint index);
void sc_subject_set_class_property(ScSubject *subject, guint class_index, guint index);

ScWorkspace *sc_subject_workspace(const ScSubject *subject);
/* Those (ScRecord) that still exist, until the level changes. */
const GPtrArray *sc_subject_records(ScSubject *subject);
ScKinds sc_subject_kinds(const ScSubject *subject);
/* That of the first kind, or NULL unless every kind has the key. */
const ScProperty *sc_subject_property(const ScSubject *subject, const char *key);

/* The first record's value. Returns false if the others differ, or if there is no record. */
bool sc_subject_get(ScSubject *subject, const char *key, int index, ScValue *value);
/* Whether every record has this bool, choice or reference. */
bool sc_subject_is(ScSubject *subject, const char *key, double number);
/* Sets it in every record, as one undo step or as part of a hold. */
void sc_subject_set(ScSubject *subject, const char *key, int index, ScValue value);
/* The same for several values of a subject's only record. `label` says what changes. */
void sc_subject_replace(ScSubject *subject, const char *label, const ScRecord *wanted);
/* The two halves of that, for a control that sets each record in its own way. `label` says what
 * changes, and applying takes over the edit. */
ScEdit *sc_subject_edit(ScSubject *subject, const char *label);
/* In between: the copy to change of one of the subject's records. */
ScRecord *sc_subject_change(ScSubject *subject, ScEdit *edit, const ScRecord *record);
void sc_subject_apply(ScSubject *subject, ScEdit *edit);

/* What is set between these two is one undo step: a drag, a colour pick. */
void sc_subject_hold(ScSubject *subject);
void sc_subject_release(ScSubject *subject, bool keep);
