#include "app/panels/effects-trail.h"

#include "app/fields/field-group.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "editor/edits/trails.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScTrailSection, sc_trail_section, SC, TRAIL_SECTION, GtkBox)

struct _ScTrailSection {
    GtkBox parent;
    ScWorkspace *workspace;
    ScActorPreview *actor_preview;
    ScSubject *subject; /* the fields own it */
    guint index;
    GtkDropDown *presets;
    GtkWidget *remove, *fields, *bound;
    GtkMenuButton *bindings_button;
    GtkBox *bindings;
};

G_DEFINE_FINAL_TYPE(ScTrailSection, sc_trail_section, GTK_TYPE_BOX)

static const ScEffects *effects_of(const ScTrailSection *section)
{
    return sc_level_effects(sc_workspace_level(section->workspace));
}

static ScEdit *edit_named(const ScTrailSection *section, const char *name)
{
    return sc_workspace_edit(section->workspace, name);
}

static guint preset_count(const ScTrailSection *section)
{
    return sc_record_list_length(effects_of(section)->trails);
}

static void refresh(GtkWidget *widget)
{
    ScTrailSection *section = SC_TRAIL_SECTION(widget);
    const guint count = preset_count(section);
    section->index = MIN(section->index, MAX(count, 1) - 1);
    sc_subject_set_trail(section->subject, section->index);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < count; i++) {
        const ScRecord *preset = g_ptr_array_index(effects_of(section)->trails, i);
        g_ptr_array_add(names, (gpointer)sc_text(preset->name));
    }
    sc_drop_down_show(section->presets, names, section->index);
    gtk_widget_set_sensitive(section->remove, count > 0);
    gtk_widget_set_visible(section->fields, count > 0);
    const ScTrail *preset = count > 0 ? effects_of(section)->trails->pdata[section->index] : NULL;
    g_auto(GStrv) bound = preset != NULL && preset->bound_to != NULL
                              ? g_variant_dup_strv(preset->bound_to, NULL)
                              : NULL;
    g_autofree char *text = bound != NULL ? g_strjoinv(", ", bound) : g_strdup(_("Nothing"));
    gtk_label_set_text(GTK_LABEL(section->bound), text);
}

static void on_preset(ScTrailSection *section)
{
    if (!sc_is_user_input(GTK_WIDGET(section)))
        return;
    section->index = gtk_drop_down_get_selected(section->presets);
    sc_refresh_queue(GTK_WIDGET(section));
}

static void on_add(ScTrailSection *section)
{
    ScEdit *edit = edit_named(section, _("Add Trail"));
    sc_edit_add_trail(edit);
    section->index = preset_count(section);
    sc_workspace_apply(section->workspace, edit);
}

static void on_remove(ScTrailSection *section)
{
    if (section->index >= preset_count(section))
        return;
    ScEdit *edit = edit_named(section, _("Remove Trail"));
    sc_edit_remove_trail(edit, section->index);
    sc_workspace_apply(section->workspace, edit);
}

static void on_binding(ScTrailSection *section, GtkWidget *check)
{
    ScEdit *edit = edit_named(section, _("Bind Trail"));
    sc_edit_bind_trail(edit, section->index, gtk_widget_get_name(check),
                       gtk_check_button_get_active(GTK_CHECK_BUTTON(check)));
    sc_workspace_apply(section->workspace, edit);
}

static void add_binding(ScTrailSection *section, const char *name, const char *label)
{
    const ScEffects *effects = effects_of(section);
    const bool bound =
        sc_effects_trail_for(effects, name) == effects->trails->pdata[section->index];
    GtkWidget *check =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "name", name, "active", bound,
                     "tooltip-text", _("Leave the trail when this plays"), NULL);
    g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_binding), section);
    gtk_box_append(section->bindings, check);
}

static void on_popup(GtkMenuButton *button, gpointer data)
{
    ScTrailSection *section = data;
    const ScRig *rig = sc_actor_preview_shown_character(section->actor_preview)->rig;
    sc_box_clear(section->bindings);
    if (section->index >= preset_count(section))
        return;
    gtk_box_append(section->bindings, sc_heading_new(_("Poses")));
    for (ScPose pose = 0; pose < SC_POSE_COUNT; pose++)
        add_binding(section, sc_pose_name(pose), sc_pose_label(pose));
    gtk_box_append(section->bindings, sc_heading_new(_("Clips")));
    for (int clip = 0; clip < (int)rig->clips->len; clip++)
        add_binding(section, sc_rig_clip(rig, clip)->name, sc_rig_clip(rig, clip)->name);
}

static void sc_trail_section_class_init(ScTrailSectionClass *klass)
{
    g_type_ensure(SC_TYPE_FIELD_GROUP);
    sc_template_set(GTK_WIDGET_CLASS(klass), "effects-trail");
    SC_TEMPLATE_CHILDREN(klass, ScTrailSection, presets, remove, fields, bindings_button, bound,
                         bindings);
    SC_TEMPLATE_CALLBACKS(klass, on_preset, on_add, on_remove);
}

static void sc_trail_section_init(ScTrailSection *section)
{
    sc_template_init(GTK_WIDGET(section));
    gtk_menu_button_set_create_popup_func(section->bindings_button, on_popup, section, NULL);
}

GtkWidget *sc_trail_section_new(ScWorkspace *workspace)
{
    ScTrailSection *section = g_object_new(sc_trail_section_get_type(), NULL);
    section->workspace = workspace;
    g_autoptr(ScSubject) subject = sc_subject_new(workspace);
    section->subject = subject;
    sc_subject_set_trail(subject, 0);
    sc_field_groups_fill(section->fields, subject);
    section->actor_preview = sc_workspace_actor_preview(workspace);
    sc_refresh_with(GTK_WIDGET(section), refresh);
    sc_refresh_on(GTK_WIDGET(section), G_OBJECT(section->actor_preview), "changed");
    return GTK_WIDGET(section);
}
