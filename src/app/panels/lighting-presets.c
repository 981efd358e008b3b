#include "app/panels/lighting-presets.h"

#include "app/lighting/baking.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

#define PRESETS_IN_A_ROW 2

G_DECLARE_FINAL_TYPE(ScPresetsSection, sc_presets_section, SC, PRESETS_SECTION, GtkBox)

struct _ScPresetsSection {
    GtkBox parent;
    ScWorkspace *workspace;
    ScSubject *settings; /* the panel's */
    GtkWidget *presets[SC_PRESET_COUNT];
    GtkGrid *built_in;
    GtkWidget *saved, *name;
};

G_DEFINE_FINAL_TYPE(ScPresetsSection, sc_presets_section, GTK_TYPE_BOX)

static char *presets_folder(void)
{
    return g_build_filename(g_get_user_config_dir(), "sconce", "presets", NULL);
}

static const ScBakeSettings *settings_of(const ScPresetsSection *section)
{
    const GPtrArray *shown = sc_subject_records(section->settings);
    return shown->len > 0 ? shown->pdata[0] : sc_baking_settings(section->workspace);
}

static ScLevel *look_of(const ScPresetsSection *section, ScPreset preset)
{
    return sc_preset_to_level(preset, sc_workspace_level(section->workspace), settings_of(section),
                              NULL);
}

static void refresh(GtkWidget *widget)
{
    const ScPresetsSection *section = SC_PRESETS_SECTION(widget);
    for (ScPreset preset = 0; preset < SC_PRESET_COUNT; preset++) {
        g_autoptr(ScLevel) preset_level = look_of(section, preset);
        GtkWidget *button = section->presets[preset];
        gtk_toggle_button_set_active(
            GTK_TOGGLE_BUTTON(button),
            preset_level != NULL &&
                sc_preset_level_is_in_effect(preset_level, settings_of(section)));
        gtk_widget_set_sensitive(button, preset_level != NULL);
    }
    GtkWidget *level_sun = section->presets[SC_PRESET_LEVEL_SUN];
    gtk_widget_set_tooltip_text(level_sun,
                                gtk_widget_get_sensitive(level_sun)
                                    ? _("Aim the sun as the level’s directional light, and bake")
                                    : _("The level has no directional light"));
}

static void on_preset(ScPresetsSection *section, GtkWidget *button)
{
    for (ScPreset preset = 0; preset < SC_PRESET_COUNT; preset++) {
        g_autoptr(ScLevel) preset_level =
            section->presets[preset] == button ? look_of(section, preset) : NULL;
        if (preset_level != NULL)
            sc_start_preset_bake(section->workspace, preset_level, sc_preset_label(preset));
    }
    sc_refresh_queue(GTK_WIDGET(section));
}

static void dress_as_preset(GtkWidget *button)
{
    sc_button_let_shrink(button);
    gtk_widget_set_tooltip_text(button, _("Take these settings, and bake"));
    gtk_widget_add_css_class(button, "preset");
    gtk_widget_set_hexpand(button, TRUE);
}

static void add_built_in(ScPresetsSection *section)
{
    for (ScPreset preset = 0; preset < SC_PRESET_COUNT; preset++) {
        GtkWidget *button = gtk_toggle_button_new_with_label(sc_preset_label(preset));
        dress_as_preset(button);
        gtk_widget_set_name(button, sc_preset_word(preset));
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_preset), section);
        gtk_grid_attach(section->built_in, button, preset % PRESETS_IN_A_ROW,
                        preset / PRESETS_IN_A_ROW, 1, 1);
        section->presets[preset] = button;
    }
}

static void on_saved_preset(ScPresetsSection *section, GtkButton *button)
{
    g_autofree char *folder = presets_folder();
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) preset_level =
        sc_user_presets_open(folder, gtk_button_get_label(button), &error);
    if (preset_level != NULL)
        sc_start_preset_bake(section->workspace, preset_level, gtk_button_get_label(button));
    else
        sc_workspace_alert(section->workspace, _("The Preset Could Not Be Read"), error->message);
}

static void on_remove(ScPresetsSection *section, GtkWidget *button)
{
    g_autofree char *folder = presets_folder();
    g_autoptr(GError) error = NULL;
    const char *name = gtk_button_get_label(GTK_BUTTON(gtk_widget_get_prev_sibling(button)));
    if (sc_user_presets_remove(folder, name, &error))
        sc_workspace_notify(section->workspace, _("Removed the preset “%s”"), name);
    else
        sc_workspace_alert(section->workspace, _("The Preset Could Not Be Removed"),
                           error->message);
    sc_refresh_queue(section->saved);
}

static void list_saved(GtkWidget *box)
{
    ScPresetsSection *section = SC_PRESETS_SECTION(gtk_widget_get_parent(box));
    g_autofree char *folder = presets_folder();
    g_auto(GStrv) names = sc_user_presets_list(folder);
    sc_box_clear(GTK_BOX(box));
    for (GStrv name = names; *name != NULL; name++) {
        GtkWidget *button = gtk_button_new_with_label(*name);
        dress_as_preset(button);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_saved_preset), section);
        GtkWidget *remove =
            sc_icon_button_new("user-trash-symbolic", _("Remove this preset"), NULL);
        gtk_widget_set_name(remove, "remove-preset");
        g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_remove), section);
        GtkWidget *row = sc_row_new();
        gtk_box_append(GTK_BOX(row), button);
        gtk_box_append(GTK_BOX(row), remove);
        gtk_box_append(GTK_BOX(box), row);
    }
}

static void on_save(ScPresetsSection *section)
{
    ScWorkspace *workspace = section->workspace;
    g_autofree char *name = g_strdup(gtk_editable_get_text(GTK_EDITABLE(section->name)));
    g_autofree char *folder = presets_folder();
    g_autoptr(ScLevel) preset_level = sc_preset_level_new(
        settings_of(section), sc_level_start_zone(sc_workspace_level(workspace)));
    g_autoptr(GError) error = NULL;
    if (!sc_user_presets_save(folder, g_strstrip(name), preset_level, &error)) {
        sc_workspace_notify(workspace, "%s", error->message);
        return;
    }
    sc_workspace_notify(workspace, _("Saved the preset “%s”"), name);
    gtk_editable_set_text(GTK_EDITABLE(section->name), "");
    sc_refresh_queue(section->saved);
}

static void sc_presets_section_class_init(ScPresetsSectionClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "lighting-presets");
    SC_TEMPLATE_CHILDREN(klass, ScPresetsSection, built_in, saved, name);
    SC_TEMPLATE_CALLBACKS(klass, on_save);
}

static void sc_presets_section_init(ScPresetsSection *section)
{
    sc_template_init(GTK_WIDGET(section));
    add_built_in(section);
}

GtkWidget *sc_presets_section_new(ScSubject *settings)
{
    ScPresetsSection *section = g_object_new(sc_presets_section_get_type(), NULL);
    section->workspace = sc_subject_workspace(settings);
    section->settings = settings;
    sc_refresh_with(section->saved, list_saved);
    sc_refresh_with(GTK_WIDGET(section), refresh);
    sc_refresh_on(GTK_WIDGET(section), G_OBJECT(settings), "changed");
    sc_refresh_on(GTK_WIDGET(section), G_OBJECT(sc_workspace_document(section->workspace)),
                  "changed");
    return GTK_WIDGET(section);
}
