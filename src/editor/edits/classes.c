#include "editor/edits/classes.h"

#include "model/game/links.h"

#include <glib/gi18n.h>

GPtrArray *sc_profile_classes_for(const ScProfile *profile, bool triggers)
{
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < sc_record_list_length(profile->classes); i++) {
        ScObjectClass *each = profile->classes->pdata[i];
        if ((each->role == SC_OBJECT_TRIGGER) == triggers)
            g_ptr_array_add(found, each);
    }
    return found;
}

const ScObjectClass *sc_profile_chosen_class(const ScProfile *profile, bool triggers, guint index)
{
    g_autoptr(GPtrArray) classes = sc_profile_classes_for(profile, triggers);
    return classes->len > 0 ? classes->pdata[MIN(index, classes->len - 1)] : NULL;
}

static const ScProfile *profile_after(const ScEdit *edit)
{
    return sc_profile_cast(sc_edit_find(edit, (ScKey){SC_KIND_PROFILE}));
}

/* Gives an unfinished record's field a list of its own, to change. */
static GPtrArray *own_list(GPtrArray **field)
{
    g_autoptr(GPtrArray) shared = *field;
    *field = sc_record_list_new();
    for (guint i = 0; i < sc_record_list_length(shared); i++)
        g_ptr_array_add(*field, sc_record_ref(shared->pdata[i]));
    return *field;
}

static GPtrArray *change_classes(ScEdit *edit)
{
    return own_list(&SC_EDIT(ScProfile, edit, sc_level_profile(sc_edit_level(edit)))->classes);
}

static void add_property(ScObjectClass *owner, const char *key, ScClassValueType type,
                         const char *label, const char *help)
{
    ScClassProperty *property = sc_class_property_new();
    property->type = type;
    sc_text_set(&property->record.name, key);
    sc_text_set(&property->label, label);
    sc_text_set(&property->help, help);
    g_ptr_array_add(owner->properties, property);
}

const char *sc_edit_trigger_class(ScEdit *edit, guint index)
{
    const ScProfile *profile = profile_after(edit);
    const ScObjectClass *chosen = sc_profile_chosen_class(profile, true, index);
    if (chosen != NULL)
        return chosen->record.name;
    const ScRecord *namesake = sc_record_list_find(profile->classes, "Trigger");
    if (namesake != NULL)
        return namesake->name;
    ScObjectClass *made = sc_object_class_new();
    sc_text_set(&made->record.name, "Trigger");
    made->role = SC_OBJECT_TRIGGER;
    made->color = (ScColor){0x40, 0xd8, 0xc0};
    made->properties = sc_record_list_new();
    add_property(made, "target", SC_CLASS_LINK, _("Target"), _("What it sets off"));
    add_property(made, "once", SC_CLASS_SWITCH, _("Only once"),
                 _("Whether it fires only the first time"));
    g_ptr_array_add(change_classes(edit), made);
    return made->record.name;
}

/* Among the level's meshes and those that the edit adds. */
static ScId model_after(const ScEdit *edit, const ScObjectClass *object_class)
{
    if (object_class->model == NULL)
        return SC_NO_ID;
    const ScLevel *level = sc_edit_level(edit);
    const ScMesh *found = sc_class_model(level, object_class);
    ScKey key = {SC_KIND_MESH, sc_level_free_id(level, SC_KIND_MESH)};
    for (const ScMesh *mesh; (mesh = sc_mesh_cast(sc_edit_find(edit, key))) != NULL; key.id++) {
        if (sc_class_names_mesh(object_class, mesh))
            found = mesh;
    }
    return found != NULL ? found->record.id : SC_NO_ID;
}

static ScId model_now(const ScLevel *level, const char *class_name)
{
    const ScMesh *mesh =
        sc_class_model(level, sc_profile_class(sc_level_profile(level), class_name));
    return mesh != NULL ? mesh->record.id : SC_NO_ID;
}

static void swap_model(ScEdit *edit, const ScRecord *node, ScId old, ScId now)
{
    const ScObject *object = sc_object_cast(node);
    if (object != NULL && object->mesh != now &&
        (object->mesh == SC_NO_ID ? object->sprite == SC_NO_ID : object->mesh == old))
        SC_EDIT(ScObject, edit, object)->mesh = now;
}

/* What is authored, prefabs' members too. Instances follow. */
static bool has_class(const ScRecord *node, const char *name)
{
    return node->original == SC_NO_ID && sc_is_classed(node) &&
           g_strcmp0(sc_class_name_of(node), name) == 0;
}

static void update_users(ScEdit *edit, const char *name, const ScObjectClass *changed)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScId old = model_now(level, name);
    const ScId now = model_after(edit, changed);
    const bool renamed = g_strcmp0(name, changed->record.name) != 0;
    for (ScWalk walk = sc_level_walk_all(level, renamed || old != now ? SC_CLASSED_KINDS : 0);
         sc_walk_next(&walk);) {
        if (!has_class(walk.record, name))
            continue;
        if (renamed)
            sc_text_set(sc_class_name_field(sc_edit_change(edit, walk.record)),
                        changed->record.name);
        if (old != now)
            swap_model(edit, walk.record, old, now);
    }
}

void sc_edit_add_classes(ScEdit *edit, const GPtrArray *classes)
{
    GPtrArray *list = change_classes(edit);
    for (guint i = 0; i < classes->len; i++) {
        const ScRecord *added = classes->pdata[i];
        ScRecord *old = SC_RECORD(sc_record_list_find(list, added->name));
        guint index = list->len;
        if (old != NULL && g_ptr_array_find(list, old, &index))
            g_ptr_array_remove_index(list, index);
        g_ptr_array_insert(list, (int)index, sc_record_ref(added));
        update_users(edit, added->name, sc_object_class_cast(added));
    }
}

void sc_edit_add_missing_classes(ScEdit *edit, const ScLevel *source)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (ScWalk walk = sc_level_walk(source, SC_CLASSED_KINDS); sc_walk_next(&walk);) {
        const char *name = sc_class_name_of(walk.record);
        if (name == NULL || !g_hash_table_add(seen, (gpointer)name))
            continue;
        const ScRecord *found = sc_record_list_find(sc_level_profile(source)->classes, name);
        if (found != NULL && sc_record_list_find(profile_after(edit)->classes, name) == NULL)
            g_ptr_array_add(change_classes(edit), sc_record_ref(found));
    }
}

static void name_anew(ScRecord *record, const GPtrArray *others, const char *stem)
{
    sc_text_set(&record->name, stem);
    for (guint number = 2; sc_record_list_find(others, record->name) != NULL; number++) {
        g_autofree char *name = g_strdup_printf("%s%u", stem, number);
        sc_text_set(&record->name, name);
    }
}

/* Takes over `record`. */
static void replace_at(GPtrArray *list, guint index, ScRecord *record)
{
    sc_record_unref(list->pdata[index]);
    list->pdata[index] = record;
}

/* An unfinished copy in the class's place, with a list of properties of its own. */
static ScObjectClass *change_class(ScEdit *edit, guint index)
{
    GPtrArray *classes = change_classes(edit);
    ScObjectClass *copy = (ScObjectClass *)sc_record_copy(classes->pdata[index]);
    replace_at(classes, index, SC_RECORD(copy));
    own_list(&copy->properties);
    return copy;
}

guint sc_edit_add_new_class(ScEdit *edit)
{
    GPtrArray *classes = change_classes(edit);
    ScRecord *added = sc_record_new(SC_KIND_OBJECT_CLASS);
    name_anew(added, classes, "Class");
    g_ptr_array_add(classes, added);
    return classes->len - 1;
}

guint sc_edit_add_class_property(ScEdit *edit, guint class_index)
{
    GPtrArray *properties = change_class(edit, class_index)->properties;
    ScRecord *added = sc_record_new(SC_KIND_CLASS_PROPERTY);
    name_anew(added, properties, "key");
    g_ptr_array_add(properties, added);
    return properties->len - 1;
}

void sc_edit_remove_class(ScEdit *edit, guint class_index)
{
    g_ptr_array_remove_index(change_classes(edit), class_index);
}

void sc_edit_remove_class_property(ScEdit *edit, guint class_index, guint index)
{
    ScObjectClass *owner = change_class(edit, class_index);
    g_ptr_array_remove_index(owner->properties, index);
    if (owner->properties->len == 0)
        g_clear_pointer(&owner->properties, g_ptr_array_unref);
}

static bool check_name(const GPtrArray *list, guint index, const char *name, GError **error)
{
    if (name == NULL)
        return sc_fail(error, SC_ERROR_INVALID, _("it needs a name"));
    const ScRecord *namesake = sc_record_list_find(list, name);
    return namesake == NULL || g_strcmp0(SC_RECORD(list->pdata[index])->name, name) == 0 ||
           sc_fail(error, SC_ERROR_INVALID, _("another is called “%s” already"), name);
}

bool sc_edit_change_class(ScEdit *edit, guint class_index, const ScObjectClass *changed,
                          GError **error)
{
    GPtrArray *classes = change_classes(edit);
    if (!check_name(classes, class_index, changed->record.name, error))
        return false;
    update_users(edit, SC_RECORD(classes->pdata[class_index])->name, changed);
    replace_at(classes, class_index, sc_record_ref(&changed->record));
    return true;
}

/* What has the new key already stays as it is. */
static void rename_key(ScEdit *edit, const char *class_name, const char *key, const char *new_key)
{
    for (ScWalk walk = sc_level_walk_all(sc_edit_level(edit), SC_CLASSED_KINDS);
         sc_walk_next(&walk);) {
        GVariant *own = sc_properties_of(walk.record);
        if (has_class(walk.record, class_name) && sc_text_map_get(own, key) != NULL &&
            sc_text_map_get(own, new_key) == NULL)
            sc_text_map_rename(sc_properties_field(sc_edit_change(edit, walk.record)), key,
                               new_key);
    }
}

bool sc_edit_change_class_property(ScEdit *edit, guint class_index, guint index,
                                   const ScClassProperty *changed, GError **error)
{
    ScObjectClass *owner = change_class(edit, class_index);
    if (!check_name(owner->properties, index, changed->record.name, error))
        return false;
    rename_key(edit, owner->record.name, SC_RECORD(owner->properties->pdata[index])->name,
               changed->record.name);
    ScClassProperty *copy = (ScClassProperty *)sc_record_copy(&changed->record);
    ScClassValue value;
    if (!sc_class_value_parse(copy->type, copy->fallback, &value))
        sc_text_set(&copy->fallback, NULL);
    replace_at(owner->properties, index, SC_RECORD(copy));
    return true;
}

static bool all_have(const ScLevel *level, const GPtrArray *nodes, const ScClassProperty *property)
{
    const ScObjectClass *checked = NULL;
    for (guint i = 0; i < nodes->len; i++) {
        const ScObjectClass *own = sc_class_of(level, nodes->pdata[i]);
        if (own == checked)
            continue;
        const ScClassProperty *found = sc_object_class_property(own, property->record.name);
        const bool alike =
            property->type == SC_CLASS_LINK
                ? sc_is_link_key(own, nodes->pdata[i], property->record.name)
                : found != NULL && found->type == property->type &&
                      sc_property_equal(sc_record_property(SC_KIND_CLASS_PROPERTY, "choices"),
                                        &found->record, &property->record);
        if (!alike)
            return false;
        checked = found != NULL ? own : NULL;
    }
    return true;
}

GPtrArray *sc_shared_class_properties(const ScLevel *level, const GPtrArray *nodes)
{
    GPtrArray *shared = sc_record_list_new();
    if (nodes->len == 0)
        return shared;
    const ScObjectClass *first = sc_class_of(level, nodes->pdata[0]);
    for (guint i = 0; i < sc_record_list_length(first->properties); i++) {
        if (all_have(level, nodes, first->properties->pdata[i]))
            g_ptr_array_add(shared, sc_record_ref(first->properties->pdata[i]));
    }
    /* Any entity of a map can be given a target. */
    GVariant *own = sc_properties_of(nodes->pdata[0]);
    for (gsize i = 0; i <= sc_text_map_size(own); i++) {
        const char *key = "target";
        if (i > 0)
            sc_text_map_at(own, i - 1, &key, NULL);
        if (!sc_is_map_link_key(key) || sc_record_list_find(shared, key) != NULL)
            continue;
        g_autoptr(ScClassProperty) link = sc_class_property_new();
        link->type = SC_CLASS_LINK;
        sc_text_set(&link->record.name, key);
        if (all_have(level, nodes, link))
            g_ptr_array_add(shared, g_steal_pointer(&link));
    }
    return shared;
}

void sc_edit_set_class(ScEdit *edit, const ScRecord *node, const char *class_name)
{
    const ScLevel *level = sc_edit_level(edit);
    swap_model(edit, node, model_now(level, sc_class_name_of(node)), model_now(level, class_name));
    ScRecord *copy = sc_edit_change(edit, node);
    sc_text_set(sc_class_name_field(copy), class_name);
}
