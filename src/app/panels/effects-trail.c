/* The level's trail presets, and what each is bound to. */
#include "app/fields/field.h"
#include "app/panels/effects-section.h"
#include "app/widgets/refresh.h"
#include "editor/edits/trails.h"

#include <glib/gi18n.h>

#define BINDINGS_HEIGHT 320

typedef struct {
    ScEffectsSection section;
    ScSubject *subject; /* the fields own it */
    guint index;
    GtkWidget *presets, *remove, *fields, *bound;
    GtkBox *bindings;
} Trails;

static const ScEffects *effects_of(const Trails *trails)
{
    return sc_level_effects(sc_workspace_level(trails->section.workspace));
}

static ScEdit *edit_named(const Trails *trails, const char *name)
{
    return sc_workspace_edit(trails->section.workspace, name);
}

static guint preset_count(const Trails *trails)
{
    return sc_record_list_length(effects_of(trails)->trails);
}

static void show(ScEffectsSection *section)
{
    Trails *trails = (Trails *)section;
    const guint count = preset_count(trails);
    trails->index = MIN(trails->index, MAX(count, 1) - 1);
    sc_subject_set_trail(trails->subject, trails->index);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < count; i++) {
        const ScRecord *preset = g_ptr_array_index(effects_of(trails)->trails, i);
        g_ptr_array_add(names, (gpointer)sc_text(preset->name));
    }
    sc_effects_choice_show(trails->presets, names, trails->index);
    gtk_widget_set_sensitive(trails->remove, count > 0);
    gtk_widget_set_visible(trails->fields, count > 0);
    const ScTrail *preset = count > 0 ? effects_of(trails)->trails->pdata[trails->index] : NULL;
    g_auto(GStrv) bound = preset != NULL && preset->bound_to != NULL
                              ? g_variant_dup_strv(preset->bound_to, NULL)
                              : NULL;
    g_autofree char *text = bound != NULL ? g_strjoinv(", ", bound) : g_strdup(_("Nothing"));
    gtk_label_set_text(GTK_LABEL(trails->bound), text);
}

static void on_preset(Trails *trails)
{
    trails->index = sc_effects_chosen(trails->presets);
    sc_refresh_queue(GTK_WIDGET(trails->section.box));
}

static void on_add(Trails *trails)
{
    ScEdit *edit = edit_named(trails, _("Add Trail"));
    sc_edit_add_trail(edit);
    trails->index = preset_count(trails);
    sc_workspace_apply(trails->section.workspace, edit);
}

static void on_remove(Trails *trails)
{
    if (trails->index >= preset_count(trails))
        return;
    ScEdit *edit = edit_named(trails, _("Remove Trail"));
    sc_edit_remove_trail(edit, trails->index);
    sc_workspace_apply(trails->section.workspace, edit);
}

static void on_binding(Trails *trails, GtkWidget *check)
{
    ScEdit *edit = edit_named(trails, _("Bind Trail"));
    sc_edit_bind_trail(edit, trails->index, gtk_widget_get_name(check),
                       gtk_check_button_get_active(GTK_CHECK_BUTTON(check)));
    sc_workspace_apply(trails->section.workspace, edit);
}

static void add_binding(Trails *trails, const char *name, const char *label)
{
    const ScEffects *effects = effects_of(trails);
    GtkWidget *check =
        sc_effects_check(&trails->section, name, label, _("Leave the trail when this plays"),
                         G_CALLBACK(on_binding));
    gtk_check_button_set_active(GTK_CHECK_BUTTON(check), sc_effects_trail_for(effects, name) ==
                                                             effects->trails->pdata[trails->index]);
    gtk_box_append(trails->bindings, check);
}

static void on_popup(GtkMenuButton *button, gpointer data)
{
    Trails *trails = data;
    const ScRig *rig = sc_actor_preview_shown_character(trails->section.actor_preview)->rig;
    sc_box_clear(trails->bindings);
    if (trails->index >= preset_count(trails))
        return;
    gtk_box_append(trails->bindings, sc_heading_new(_("Poses")));
    for (ScPose pose = 0; pose < SC_POSE_COUNT; pose++)
        add_binding(trails, sc_pose_name(pose), sc_pose_label(pose));
    gtk_box_append(trails->bindings, sc_heading_new(_("Clips")));
    for (int clip = 0; clip < (int)rig->clips->len; clip++)
        add_binding(trails, sc_rig_clip(rig, clip)->name, sc_rig_clip(rig, clip)->name);
}

static GtkWidget *new_bindings(Trails *trails)
{
    trails->bound = sc_label_new(NULL);
    trails->bindings = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    GtkWidget *scroller = g_object_new(
        GTK_TYPE_SCROLLED_WINDOW, "child", trails->bindings, "hscrollbar-policy", GTK_POLICY_NEVER,
        "propagate-natural-height", TRUE, "max-content-height", BINDINGS_HEIGHT, NULL);
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "name", "bound_to", "popover", popover,
                                     "child", trails->bound, "always-show-arrow", TRUE, NULL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), on_popup, trails, NULL);
    sc_describe(button, _("Bound to"), _("The poses and clips that leave this trail"));
    return sc_labelled_new(_("Bound to"), button);
}

GtkWidget *sc_trail_section_new(ScWorkspace *workspace)
{
    ScEffectsSection *section = sc_effects_section_new(workspace, sizeof(Trails), show);
    Trails *trails = (Trails *)section;
    g_autoptr(ScSubject) subject = sc_subject_new(workspace);
    trails->subject = subject;
    sc_subject_set_trail(subject, 0);
    trails->presets =
        sc_effects_choice(section, "trails", _("Trail"), _("The trail preset that is edited below"),
                          G_CALLBACK(on_preset));
    GtkWidget *add = sc_effects_icon_button(section, "add-trail", "list-add-symbolic",
                                            _("Add a trail preset"), G_CALLBACK(on_add));
    trails->remove = sc_effects_icon_button(section, "remove-trail", "list-remove-symbolic",
                                            _("Remove this preset"), G_CALLBACK(on_remove));
    trails->fields = sc_column_new();
    gtk_widget_set_name(trails->fields, "trail");
    sc_fields_append(GTK_BOX(trails->fields), subject, NULL,
                     SC_KEYS("name", "color", "alpha", "duration", "legacy_ring"));
    gtk_box_append(GTK_BOX(trails->fields), new_bindings(trails));
    gtk_box_append(section->box, sc_heading_new(_("Trail")));
    gtk_box_append(section->box, sc_effects_row(trails->presets, add, trails->remove, NULL));
    gtk_box_append(section->box, trails->fields);
    return GTK_WIDGET(section->box);
}
