#include "app/classes/classes-dialog.h"

#include "app/classes/value-control.h"
#include "app/fields/field-group.h"
#include "app/widgets/entry.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "editor/edits/classes.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScClassesDialog, sc_classes_dialog, SC, CLASSES_DIALOG, AdwWindow)

struct _ScClassesDialog {
    AdwWindow parent;
    ScWorkspace *workspace;
    ScSubject *class_subject, *property_subject;
    guint class_index, property_index;
    ScRecord *default_for; /* the property that the control for the default was made for */
    GtkWidget *focus_next; /* the form whose first entry takes the focus after the refresh */
    GtkListView *classes, *properties;
    GtkWidget *class_form, *class_fields, *property_form, *limits, *choices;
    GtkWidget *remove_class, *remove_property;
    AdwBin *fallback;
};

G_DEFINE_FINAL_TYPE(ScClassesDialog, sc_classes_dialog, ADW_TYPE_WINDOW)

static void finalize(GObject *object)
{
    ScClassesDialog *dialog = SC_CLASSES_DIALOG(object);
    g_object_unref(dialog->class_subject);
    g_object_unref(dialog->property_subject);
    sc_record_unref(dialog->default_for);
    G_OBJECT_CLASS(sc_classes_dialog_parent_class)->finalize(object);
}

static const GPtrArray *all_classes(const ScClassesDialog *dialog)
{
    return sc_level_profile(sc_workspace_level(dialog->workspace))->classes;
}

/* NULL if it has no record. */
static const ScRecord *record_of(ScSubject *subject)
{
    const GPtrArray *records = sc_subject_records(subject);
    return records->len > 0 ? records->pdata[0] : NULL;
}

/* `index` is held to the list. */
static void show_names(GtkListView *view, const GPtrArray *records, guint *index)
{
    GtkSingleSelection *selection = GTK_SINGLE_SELECTION(gtk_list_view_get_model(view));
    GtkStringList *names = GTK_STRING_LIST(gtk_single_selection_get_model(selection));
    const guint count = sc_record_list_length(records);
    for (guint i = 0; records != NULL && i < count; i++) {
        const char *name = sc_text(SC_RECORD(records->pdata[i])->name);
        const char *shown = gtk_string_list_get_string(names, i);
        if (g_strcmp0(name, shown) != 0)
            gtk_string_list_splice(names, i, shown != NULL, (const char *[]){name, NULL});
    }
    gtk_string_list_splice(names, count, g_list_model_get_n_items(G_LIST_MODEL(names)) - count,
                           NULL);
    *index = MIN(*index, MAX(count, 1) - 1);
    gtk_single_selection_set_selected(selection, *index);
}

static void on_default_edited(ScClassesDialog *dialog, ScValueControl *control)
{
    ScValue old;
    sc_subject_get(dialog->property_subject, "default", 0, &old);
    g_autofree char *text = sc_value_control_result(control, old.text);
    sc_subject_set(dialog->property_subject, "default", 0, (ScValue){.text = text});
}

static void show_property(ScClassesDialog *dialog, const ScClassProperty *property)
{
    const ScClassValueType type = property->type;
    gtk_widget_set_visible(dialog->limits, type == SC_CLASS_NUMBER || type == SC_CLASS_INTEGER);
    gtk_widget_set_visible(dialog->choices, type == SC_CLASS_CHOICE || type == SC_CLASS_FLAGS);
    /* The control stays while only its value changes, as during a colour pick. */
    g_autoptr(ScClassProperty) shape = (ScClassProperty *)sc_record_copy(&property->record);
    sc_text_set(&shape->fallback, NULL);
    sc_text_set(&shape->help, NULL);
    sc_text_set(&shape->record.name, "default");
    sc_text_set(&shape->label, _("Default"));
    if (!sc_record_equal(&shape->record, dialog->default_for)) {
        GtkWidget *control = sc_value_control_new(dialog->property_subject, shape);
        gtk_widget_set_name(control, "default");
        g_signal_connect_swapped(control, "edited", G_CALLBACK(on_default_edited), dialog);
        adw_bin_set_child(dialog->fallback, control);
        sc_record_unref(dialog->default_for);
        dialog->default_for = sc_record_ref(&shape->record);
    }
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_ptr_array_add(texts, (gpointer)sc_text(property->fallback));
    sc_value_control_show(SC_VALUE_CONTROL(adw_bin_get_child(dialog->fallback)), texts);
}

static void refresh(GtkWidget *widget)
{
    ScClassesDialog *dialog = SC_CLASSES_DIALOG(widget);
    show_names(dialog->classes, all_classes(dialog), &dialog->class_index);
    sc_subject_set_class(dialog->class_subject, dialog->class_index);
    const ScObjectClass *shown = sc_object_class_cast(record_of(dialog->class_subject));
    show_names(dialog->properties, shown != NULL ? shown->properties : NULL,
               &dialog->property_index);
    sc_subject_set_class_property(dialog->property_subject, dialog->class_index,
                                  dialog->property_index);
    const ScClassProperty *property = sc_class_property_cast(record_of(dialog->property_subject));
    gtk_widget_set_sensitive(dialog->class_form, shown != NULL);
    gtk_widget_set_sensitive(dialog->remove_class, shown != NULL);
    gtk_widget_set_sensitive(dialog->remove_property, property != NULL);
    gtk_widget_set_visible(dialog->property_form, property != NULL);
    if (property != NULL)
        show_property(dialog, property);
}

/* A list can scroll only once it has its size, and an entry be selected once it has its text. */
static gboolean settle(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
    ScClassesDialog *dialog = SC_CLASSES_DIALOG(widget);
    if (gtk_widget_get_height(GTK_WIDGET(dialog->classes)) == 0)
        return G_SOURCE_CONTINUE;
    gtk_widget_activate_action(GTK_WIDGET(dialog->classes), "list.scroll-to-item", "u",
                               dialog->class_index);
    gtk_widget_activate_action(GTK_WIDGET(dialog->properties), "list.scroll-to-item", "u",
                               dialog->property_index);
    GtkWidget *form = g_steal_pointer(&dialog->focus_next);
    if (form != NULL)
        gtk_widget_child_focus(form, GTK_DIR_TAB_FORWARD);
    return G_SOURCE_REMOVE;
}

static void refresh_and_focus(ScClassesDialog *dialog, GtkWidget *form)
{
    dialog->focus_next = form;
    sc_refresh_queue(GTK_WIDGET(dialog));
    gtk_widget_add_tick_callback(GTK_WIDGET(dialog), settle, NULL, NULL);
}

static void on_selected(ScClassesDialog *dialog, GParamSpec *spec, GtkSingleSelection *selection)
{
    if (!sc_is_user_input(GTK_WIDGET(dialog)))
        return;
    const guint index = gtk_single_selection_get_selected(selection);
    /* What is being typed belongs to the record that was shown. */
    sc_entry_commit_focused(GTK_WINDOW(dialog));
    const bool of_classes =
        GTK_SELECTION_MODEL(selection) == gtk_list_view_get_model(dialog->classes);
    dialog->class_index = of_classes ? index : dialog->class_index;
    dialog->property_index = of_classes ? 0 : index;
    sc_refresh_queue(GTK_WIDGET(dialog));
}

static void on_add_class(ScClassesDialog *dialog)
{
    ScEdit *edit = sc_workspace_edit(dialog->workspace, _("Add Class"));
    dialog->class_index = sc_edit_add_new_class(edit);
    sc_workspace_apply(dialog->workspace, edit);
    refresh_and_focus(dialog, dialog->class_fields);
}

static void on_remove_class(ScClassesDialog *dialog)
{
    if (dialog->class_index >= sc_record_list_length(all_classes(dialog)))
        return;
    ScEdit *edit = sc_workspace_edit(dialog->workspace, _("Remove Class"));
    sc_edit_remove_class(edit, dialog->class_index);
    sc_workspace_apply(dialog->workspace, edit);
}

static void on_add_property(ScClassesDialog *dialog)
{
    if (dialog->class_index >= sc_record_list_length(all_classes(dialog)))
        return;
    ScEdit *edit = sc_workspace_edit(dialog->workspace, _("Add Property"));
    dialog->property_index = sc_edit_add_class_property(edit, dialog->class_index);
    sc_workspace_apply(dialog->workspace, edit);
    refresh_and_focus(dialog, dialog->property_form);
}

static void on_remove_property(ScClassesDialog *dialog)
{
    if (record_of(dialog->property_subject) == NULL)
        return;
    ScEdit *edit = sc_workspace_edit(dialog->workspace, _("Remove Property"));
    sc_edit_remove_class_property(edit, dialog->class_index, dialog->property_index);
    sc_workspace_apply(dialog->workspace, edit);
}

static gboolean on_close(ScClassesDialog *dialog)
{
    sc_entry_commit_focused(GTK_WINDOW(dialog));
    return FALSE;
}

/* Entries ask for this when Enter ends the typing. */
static void drop_focus(GtkWidget *dialog, const char *action, GVariant *parameter)
{
    gtk_root_set_focus(GTK_ROOT(dialog), NULL);
}

static void pass_on(GtkWidget *dialog, const char *action, GVariant *parameter)
{
    gtk_widget_activate_action(GTK_WIDGET(gtk_window_get_transient_for(GTK_WINDOW(dialog))), action,
                               NULL);
}

static void sc_classes_dialog_class_init(ScClassesDialogClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_type_ensure(SC_TYPE_FIELD_GROUP);
    sc_template_set(widget_class, "classes-dialog");
    SC_TEMPLATE_CHILDREN(klass, ScClassesDialog, classes, properties, class_form, class_fields,
                         property_form, limits, choices, remove_class, remove_property, fallback);
    SC_TEMPLATE_CALLBACKS(klass, on_selected, on_add_class, on_remove_class, on_add_property,
                          on_remove_property, on_close);
    gtk_widget_class_install_action(widget_class, "win.focus-viewport", NULL, drop_focus);
    gtk_widget_class_install_action(widget_class, "win.undo", NULL, pass_on);
    gtk_widget_class_install_action(widget_class, "win.redo", NULL, pass_on);
    gtk_widget_class_install_action(widget_class, "win.load-classes", NULL, pass_on);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo",
                                        NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                        "win.redo", NULL);
}

static void sc_classes_dialog_init(ScClassesDialog *dialog)
{
    sc_template_init(GTK_WIDGET(dialog));
    g_autoptr(GtkListItemFactory) factory = sc_text_factory_new();
    gtk_list_view_set_factory(dialog->classes, factory);
    gtk_list_view_set_factory(dialog->properties, factory);
}

static guint class_of_selection(const ScClassesDialog *dialog)
{
    const ScLevel *level = sc_workspace_level(dialog->workspace);
    const ScSelection *selection = sc_workspace_selection(dialog->workspace);
    const ScRecord *node = sc_selection_count(selection) > 0
                               ? sc_level_find(level, sc_selection_keys(selection)[0])
                               : NULL;
    guint index = 0;
    if (node != NULL && all_classes(dialog) != NULL)
        g_ptr_array_find((GPtrArray *)all_classes(dialog), sc_class_of(level, node), &index);
    return index;
}

void sc_show_classes_dialog(ScWorkspace *workspace)
{
    ScClassesDialog *dialog = g_object_new(sc_classes_dialog_get_type(), "transient-for",
                                           sc_workspace_window(workspace), NULL);
    dialog->workspace = workspace;
    dialog->class_index = class_of_selection(dialog);
    dialog->class_subject = sc_subject_new(workspace);
    dialog->property_subject = sc_subject_new(workspace);
    sc_subject_set_class(dialog->class_subject, dialog->class_index);
    sc_subject_set_class_property(dialog->property_subject, dialog->class_index, 0);
    sc_field_groups_fill(dialog->class_fields, dialog->class_subject);
    sc_field_groups_fill(dialog->property_form, dialog->property_subject);
    sc_refresh_with(GTK_WIDGET(dialog), refresh);
    sc_refresh_on(GTK_WIDGET(dialog), G_OBJECT(dialog->property_subject), "changed");
    sc_workspace_close_with_level(workspace, GTK_WINDOW(dialog));
    gtk_window_present(GTK_WINDOW(dialog));
    refresh_and_focus(dialog, NULL);
}
