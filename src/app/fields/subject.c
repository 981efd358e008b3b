#include "app/fields/subject.h"

#include "app/widgets/switch-button.h"
#include "editor/edits/brushes.h"
#include "editor/edits/classes.h"
#include "editor/edits/commands.h"
#include "editor/edits/trails.h"
#include "editor/edits/zone-ends.h"
#include "model/level/overrides.h"
#include "model/terrain/resize.h"

#include <glib/gi18n.h>

struct _ScSubject {
    GObject parent;
    ScWorkspace *workspace;
    ScDocument *document;
    GArray *keys;
    ScKinds kinds;
    GPtrArray *records;                /* NULL until they are looked up again */
    guint trail;                       /* its index, if `kinds` is that of trails */
    guint class_index, property_index; /* likewise */
    ScRecord *draft;                   /* the changed class or property, until it is applied */
    ScSubject *owners;                 /* of the overrides that it shows, or NULL */
    const char *overrides_key;
    bool held;
    ScTransaction transaction;
};

G_DEFINE_FINAL_TYPE(ScSubject, sc_subject, G_TYPE_OBJECT)

static void finalize(GObject *object)
{
    ScSubject *subject = SC_SUBJECT(object);
    g_array_unref(subject->keys);
    g_clear_object(&subject->owners);
    g_clear_pointer(&subject->records, g_ptr_array_unref);
    G_OBJECT_CLASS(sc_subject_parent_class)->finalize(object);
}

static void sc_subject_class_init(ScSubjectClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_signal_new("changed", SC_TYPE_SUBJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void sc_subject_init(ScSubject *subject)
{
    subject->keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
}

static bool is_trail(const ScSubject *subject)
{
    return subject->kinds == SC_KIND_BIT(SC_KIND_TRAIL);
}

static void announce(ScSubject *subject)
{
    g_clear_pointer(&subject->records, g_ptr_array_unref);
    g_signal_emit_by_name(subject, "changed");
}

static void on_level_changed(ScSubject *subject, const ScChange *change)
{
    /* Fields offer these as choices. */
    const ScKinds offered = SC_KIND_BIT(SC_KIND_PROFILE) | SC_KIND_BIT(SC_KIND_TEXTURE) |
                            SC_KIND_BIT(SC_KIND_MATERIAL) | SC_KIND_BIT(SC_KIND_MESH) |
                            SC_KIND_BIT(SC_KIND_GROUP) | SC_KIND_BIT(SC_KIND_LAYER);
    const ScKinds own = is_trail(subject) ? SC_KIND_BIT(SC_KIND_EFFECTS) : subject->kinds;
    if ((change->kinds & (own | offered)) != 0)
        announce(subject);
}

void sc_subject_set_document(ScSubject *subject, ScDocument *document)
{
    if (subject->document == document)
        return;
    if (subject->document != NULL) {
        sc_subject_release(subject, true);
        g_signal_handlers_disconnect_by_data(subject->document, subject);
    }
    subject->document = document;
    g_signal_connect_object(document, "changed", G_CALLBACK(on_level_changed), subject,
                            G_CONNECT_SWAPPED);
    announce(subject);
}

ScSubject *sc_subject_new(ScWorkspace *workspace)
{
    ScSubject *subject = g_object_new(SC_TYPE_SUBJECT, NULL);
    subject->workspace = workspace;
    sc_subject_set_document(subject, sc_workspace_document(workspace));
    return subject;
}

ScSubject *sc_subject_new_single(ScWorkspace *workspace, ScKind kind)
{
    ScSubject *subject = sc_subject_new(workspace);
    sc_subject_set_keys(subject, &(ScKey){kind, SC_NO_ID}, 1);
    return subject;
}

static void follow_owners(ScSubject *subject)
{
    sc_subject_set_document(subject, subject->owners->document);
    announce(subject);
}

void sc_subject_set_owners(ScSubject *subject, ScSubject *owners, const char *key)
{
    if (subject->owners == owners)
        return;
    if (subject->owners != NULL)
        g_signal_handlers_disconnect_by_func(subject->owners, follow_owners, subject);
    g_set_object(&subject->owners, owners);
    subject->overrides_key = key;
    if (owners != NULL) {
        g_signal_connect_object(owners, "changed", G_CALLBACK(follow_owners), subject,
                                G_CONNECT_SWAPPED);
        sc_subject_set_document(subject, owners->document);
    }
    announce(subject);
}

ScSubject *sc_subject_new_overrides(ScSubject *owners, const char *key)
{
    ScSubject *subject = sc_subject_new_single(owners->workspace, SC_KIND_BAKE);
    sc_subject_set_owners(subject, owners, key);
    return subject;
}

/* NULL for an owner of a kind that has none, as in a form that is about to be replaced. */
static ScRecord **overrides_of(const ScSubject *subject, const ScRecord *owner)
{
    const ScProperty *property = sc_record_property(owner->kind, subject->overrides_key);
    return property != NULL ? SC_FIELD(ScRecord *, owner, property) : NULL;
}

static GPtrArray *overridden_settings(const ScSubject *subject)
{
    const ScRecord *base = &sc_level_bake(sc_document_level(subject->document))->record;
    const GPtrArray *owners = sc_subject_records(subject->owners);
    GPtrArray *records = sc_record_list_new();
    for (guint i = 0; i < owners->len; i++) {
        ScRecord **overrides = overrides_of(subject, owners->pdata[i]);
        g_ptr_array_add(records,
                        sc_record_overrides_apply(overrides != NULL ? *overrides : NULL, base));
    }
    return records;
}

void sc_subject_set_keys(ScSubject *subject, const ScKey *keys, guint count)
{
    sc_subject_release(subject, true);
    g_array_set_size(subject->keys, 0);
    g_array_append_vals(subject->keys, keys, count);
    subject->kinds = 0;
    for (guint i = 0; i < count; i++)
        subject->kinds |= SC_KIND_BIT(keys[i].kind);
    announce(subject);
}

void sc_subject_set_trail(ScSubject *subject, guint index)
{
    if (is_trail(subject) && subject->trail == index)
        return;
    sc_subject_set_keys(subject, NULL, 0);
    subject->kinds = SC_KIND_BIT(SC_KIND_TRAIL);
    subject->trail = index;
    announce(subject);
}

static void set_nested(ScSubject *subject, ScKind kind, guint class_index, guint property_index)
{
    if (subject->kinds == SC_KIND_BIT(kind) && subject->class_index == class_index &&
        subject->property_index == property_index)
        return;
    sc_subject_release(subject, true);
    subject->kinds = SC_KIND_BIT(kind);
    subject->class_index = class_index;
    subject->property_index = property_index;
    announce(subject);
}

void sc_subject_set_class(ScSubject *subject, guint index)
{
    set_nested(subject, SC_KIND_OBJECT_CLASS, index, 0);
}

void sc_subject_set_class_property(ScSubject *subject, guint class_index, guint index)
{
    set_nested(subject, SC_KIND_CLASS_PROPERTY, class_index, index);
}

static void add_nested(const ScSubject *subject, const GPtrArray *classes)
{
    if (subject->class_index >= sc_record_list_length(classes))
        return;
    ScObjectClass *found = classes->pdata[subject->class_index];
    if (subject->kinds == SC_KIND_BIT(SC_KIND_OBJECT_CLASS))
        g_ptr_array_add(subject->records, found);
    else if (subject->kinds == SC_KIND_BIT(SC_KIND_CLASS_PROPERTY) &&
             subject->property_index < sc_record_list_length(found->properties))
        g_ptr_array_add(subject->records, found->properties->pdata[subject->property_index]);
}

ScWorkspace *sc_subject_workspace(const ScSubject *subject)
{
    return subject->workspace;
}

const GPtrArray *sc_subject_records(ScSubject *subject)
{
    if (subject->records == NULL && subject->owners != NULL)
        subject->records = overridden_settings(subject);
    if (subject->records != NULL)
        return subject->records;
    subject->records = g_ptr_array_sized_new(subject->keys->len);
    const ScLevel *level = sc_document_level(subject->document);
    for (guint i = 0; i < subject->keys->len; i++) {
        const ScRecord *record = sc_level_find(level, g_array_index(subject->keys, ScKey, i));
        if (record != NULL)
            g_ptr_array_add(subject->records, (ScRecord *)record);
    }
    add_nested(subject, sc_level_profile(level)->classes);
    const GPtrArray *trails = sc_level_effects(level)->trails;
    if (is_trail(subject) && subject->trail < sc_record_list_length(trails))
        g_ptr_array_add(subject->records, trails->pdata[subject->trail]);
    return subject->records;
}

ScKinds sc_subject_kinds(const ScSubject *subject)
{
    return subject->kinds;
}

/* Fills in the property of each kind, and returns the first. */
static const ScProperty *look_up(const ScSubject *subject, const char *key,
                                 const ScProperty *by_kind[SC_KIND_COUNT])
{
    const ScProperty *first = NULL;
    for (ScKind kind = 0; kind < SC_KIND_COUNT; kind++) {
        if ((subject->kinds & SC_KIND_BIT(kind)) == 0)
            continue;
        by_kind[kind] = sc_record_property(kind, key);
        first = first != NULL ? first : by_kind[kind];
        if (by_kind[kind] == NULL || by_kind[kind]->type != first->type ||
            by_kind[kind]->count != first->count)
            return NULL;
    }
    return first;
}

const ScProperty *sc_subject_property(const ScSubject *subject, const char *key)
{
    const ScProperty *by_kind[SC_KIND_COUNT];
    return look_up(subject, key, by_kind);
}

/* A convex brush's size is a factor on its points, but people want to see and type cells. */
static double shown_for_one(const ScProperty *property, const ScRecord *record, int index)
{
    const ScBrush *brush = sc_brush_cast(record);
    return brush != NULL && g_str_equal(property->key, "size")
               ? sc_bounds_size(sc_brush_own_bounds(brush)).raw[index]
               : 1;
}

static ScValue read_value(const ScProperty *property, const ScRecord *record, int index)
{
    if (property->type == SC_VALUE_COLOR)
        return (ScValue){.color = SC_FIELD(const ScColor, record, property)[index]};
    if (property->type == SC_VALUE_TEXT)
        return (ScValue){.text = sc_text(*SC_FIELD(char *const, record, property))};
    return (ScValue){.number = sc_property_number(property, record, index) *
                               shown_for_one(property, record, index)};
}

static void write_value(const ScProperty *property, ScRecord *record, int index, ScValue value)
{
    if (property->type == SC_VALUE_COLOR)
        SC_FIELD(ScColor, record, property)[index] = value.color;
    else if (property->type == SC_VALUE_TEXT)
        sc_text_set(SC_FIELD(char *, record, property), value.text);
    else
        sc_property_set_number(property, record, index,
                               value.number / shown_for_one(property, record, index));
}

bool sc_subject_get(ScSubject *subject, const char *key, int index, ScValue *value)
{
    const ScProperty *by_kind[SC_KIND_COUNT];
    const GPtrArray *records = sc_subject_records(subject);
    *value = (ScValue){.text = ""};
    if (look_up(subject, key, by_kind) == NULL)
        return false;
    for (guint i = 0; i < records->len; i++) {
        const ScRecord *record = records->pdata[i];
        const ScValue each = read_value(by_kind[record->kind], record, index);
        if (i == 0)
            *value = each;
        else if (each.number != value->number || !sc_color_equal(each.color, value->color) ||
                 g_strcmp0(each.text, value->text) != 0)
            return false;
    }
    return records->len > 0;
}

bool sc_subject_is(ScSubject *subject, const char *key, double number)
{
    ScValue value;
    return sc_subject_get(subject, key, 0, &value) && value.number == number;
}

static bool in_own_transaction(const ScSubject *subject)
{
    return subject->transaction != 0 &&
           subject->transaction == sc_document_transaction(subject->document);
}

ScEdit *sc_subject_edit(ScSubject *subject, const char *label)
{
    ScDocument *document = subject->document;
    g_autofree char *name = g_strdup_printf(_("Change %s"), label);
    if (subject->held && !in_own_transaction(subject))
        subject->transaction = sc_document_begin(document, name);
    return sc_document_edit(document, name);
}

/* The message without the JSON path that it starts with, which means nothing beside a field. */
static const char *cause_of(const GError *error)
{
    const char *colon = strstr(error->message, ": ");
    return colon != NULL ? colon + strlen(": ") : error->message;
}

ScRecord *sc_subject_change(ScSubject *subject, ScEdit *edit, const ScRecord *record)
{
    if (record->kind == SC_KIND_TRAIL)
        return SC_RECORD(sc_edit_change_trail(edit, subject->trail));
    if (record->kind != SC_KIND_OBJECT_CLASS && record->kind != SC_KIND_CLASS_PROPERTY)
        return sc_edit_change(edit, record);
    subject->draft = subject->draft != NULL ? subject->draft : sc_record_copy(record);
    return subject->draft;
}

static bool store_draft(ScSubject *subject, ScEdit *edit, GError **error)
{
    g_autoptr(ScRecord) draft = g_steal_pointer(&subject->draft);
    if (sc_object_class_cast(draft) != NULL)
        return sc_edit_change_class(edit, subject->class_index, sc_object_class_cast(draft), error);
    return draft == NULL ||
           sc_edit_change_class_property(edit, subject->class_index, subject->property_index,
                                         sc_class_property_cast(draft), error);
}

void sc_subject_apply(ScSubject *subject, ScEdit *edit)
{
    g_autoptr(GError) error = NULL;
    if (!store_draft(subject, edit, &error)) {
        sc_edit_free(edit);
        sc_workspace_notify(subject->workspace, _("Not changed: %s"), error->message);
    } else if (!sc_document_apply(subject->document, edit, &error))
        sc_workspace_notify(subject->workspace, _("Not changed: %s"), cause_of(error));
    /* Even if nothing changed, the field may be showing something else by now. */
    announce(subject);
}

/* A group is scaled evenly, so its other axes follow. Each keeps its sign, which mirrors. */
static void scale_evenly(ScGroup *group, double size)
{
    vec3s *scale = &group->placed.transform.scale;
    for (int axis = 0; axis < 3; axis++)
        scale->raw[axis] = copysignf((float)size, scale->raw[axis]);
}

/* Says why a check box comes back on. */
static void explain_inherited(ScSubject *subject, ScSwitch which)
{
    const GPtrArray *records = sc_subject_records(subject);
    const char *reason = NULL;
    for (guint i = 0; i < records->len && reason == NULL; i++)
        reason = sc_inherited_switch_text(records->pdata[i], which);
    if (reason != NULL)
        sc_workspace_notify(subject->workspace, "%s", reason);
}

/* Only a convex brush has points, and it starts as the hull of what it was. */
static void change_shape(ScBrush *brush, const ScBrush *before)
{
    if (brush->form.shape == before->form.shape)
        return;
    sc_bytes_take(&brush->points, NULL);
    if (brush->form.shape == SC_SHAPE_CONVEX) {
        g_autoptr(GPtrArray) pieces = sc_brush_pieces(before);
        sc_brush_set_hull(brush, pieces, NULL);
    }
}

guint sc_subject_count_overriding(ScSubject *subject, const char *key)
{
    const GPtrArray *owners = sc_subject_records(subject->owners);
    guint count = 0;
    for (guint i = 0; i < owners->len; i++) {
        ScRecord **overrides = overrides_of(subject, owners->pdata[i]);
        count += overrides != NULL &&
                 sc_record_overrides_name(*overrides, sc_record_property(SC_KIND_BAKE, key));
    }
    return count;
}

void sc_subject_override(ScSubject *subject, const char *key, bool overridden)
{
    const ScProperty *property = sc_record_property(SC_KIND_BAKE, key);
    ScEdit *edit = sc_subject_edit(subject, _(property->label));
    const GPtrArray *owners = sc_subject_records(subject->owners);
    for (guint i = 0; i < owners->len; i++) {
        ScRecord **overrides = overrides_of(subject, sc_edit_change(edit, owners->pdata[i]));
        if (overrides != NULL && overridden)
            sc_record_overrides_set(overrides, property, sc_subject_records(subject)->pdata[i]);
        else if (overrides != NULL)
            sc_record_overrides_unset(overrides, property);
    }
    sc_subject_apply(subject, edit);
}

void sc_subject_replace(ScSubject *subject, const char *label, const ScRecord *wanted)
{
    ScEdit *edit = sc_subject_edit(subject, label);
    const ScRecord *now = sc_subject_records(subject)->pdata[0];
    ScRecord *copy = sc_edit_change(
        edit, subject->owners != NULL ? sc_subject_records(subject->owners)->pdata[0] : now);
    for (const ScProperty *each = sc_record_type(now->kind)->properties; each->key; each++) {
        if (subject->owners == NULL)
            sc_property_copy(each, wanted, copy);
        else if (!sc_property_equal(each, now, wanted))
            sc_record_overrides_set(overrides_of(subject, copy), each, wanted);
    }
    sc_subject_apply(subject, edit);
}

/* It grows and shrinks at its east and south edges. */
static void fit_terrain(ScTerrain *terrain, const ScTerrain *before)
{
    const ScTerrainRange vertices = {0, 0, CLAMP(terrain->columns, 2, SC_MAX_TERRAIN_SIDE) - 1,
                                     CLAMP(terrain->rows, 2, SC_MAX_TERRAIN_SIDE) - 1};
    if (terrain->columns == before->columns && terrain->rows == before->rows)
        return;
    terrain->columns = before->columns;
    terrain->rows = before->rows;
    sc_terrain_resize(terrain, vertices);
}

void sc_subject_set(ScSubject *subject, const char *key, int index, ScValue value)
{
    const ScProperty *by_kind[SC_KIND_COUNT];
    const ScProperty *property = look_up(subject, key, by_kind);
    if (property == NULL)
        return;
    const GPtrArray *records = sc_subject_records(subject);
    if (subject->owners != NULL) {
        /* These records are the subject's own copies. */
        for (guint i = 0; i < records->len; i++)
            write_value(property, records->pdata[i], index, value);
        sc_subject_override(subject, key, true);
        return;
    }
    ScEdit *edit = sc_subject_edit(subject, _(property->label));
    records = sc_subject_records(subject);
    for (guint i = 0; i < records->len; i++) {
        if (g_str_equal(key, "class"))
            sc_edit_set_class(edit, records->pdata[i], value.text);
        ScRecord *copy = sc_subject_change(subject, edit, records->pdata[i]);
        write_value(by_kind[copy->kind], copy, index, value);
        if (copy->kind == SC_KIND_GROUP && g_str_equal(key, "scale"))
            scale_evenly((ScGroup *)copy, value.number);
        if (copy->kind == SC_KIND_BRUSH)
            change_shape((ScBrush *)copy, records->pdata[i]);
        if (sc_is_trigger(copy) && g_str_equal(key, "operation") && sc_class_name_of(copy) == NULL)
            sc_text_set(sc_class_name_field(copy), sc_edit_trigger_class(edit, 0));
        if (copy->kind == SC_KIND_TERRAIN)
            fit_terrain((ScTerrain *)copy, records->pdata[i]);
    }
    if (g_strv_contains((const char *[]){"position", "rotation", "scale", NULL}, key))
        sc_edit_carry_zone_ends(edit, (const ScKey *)subject->keys->data, subject->keys->len);
    sc_subject_apply(subject, edit);
    if ((property->flags & SC_PROPERTY_INHERITED) != 0 && value.number == 0)
        explain_inherited(subject,
                          g_str_equal(key, "hidden") ? SC_SWITCH_HIDDEN : SC_SWITCH_LOCKED);
}

void sc_subject_hold(ScSubject *subject)
{
    subject->held = true;
}

void sc_subject_release(ScSubject *subject, bool keep)
{
    subject->held = false;
    sc_document_end(subject->document, subject->transaction, keep);
}
