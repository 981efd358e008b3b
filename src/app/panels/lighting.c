/* The presets, every bake setting, and the button that bakes. */
#include "app/baking.h"
#include "app/fields/field.h"
#include "app/panels/panels.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "model/level-query.h"

#include <glib/gi18n.h>

#define PRESETS_IN_A_ROW 3

G_DECLARE_FINAL_TYPE(ScLightingPanel, sc_lighting_panel, SC, LIGHTING_PANEL, GtkBox)

struct _ScLightingPanel {
    GtkBox parent;
    ScWorkspace *workspace;
    GtkWidget *presets[SC_PRESET_COUNT];
};

G_DEFINE_FINAL_TYPE(ScLightingPanel, sc_lighting_panel, GTK_TYPE_BOX)

static void sc_lighting_panel_class_init(ScLightingPanelClass *klass)
{
}

static void sc_lighting_panel_init(ScLightingPanel *panel)
{
}

static void refresh(GtkWidget *widget)
{
    const ScLightingPanel *panel = SC_LIGHTING_PANEL(widget);
    const ScLevel *level = sc_workspace_level(panel->workspace);
    for (ScPreset preset = 0; preset < SC_PRESET_COUNT; preset++)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(panel->presets[preset]),
                                     sc_preset_is_in_effect(preset, level));
    const bool has_sun = sc_level_sun(level) != NULL;
    GtkWidget *level_sun = panel->presets[SC_PRESET_LEVEL_SUN];
    gtk_widget_set_sensitive(level_sun, has_sun);
    gtk_widget_set_tooltip_text(
        level_sun, has_sun ? _("Aim the sun as the level’s directional light, and bake")
                           : _("The level has no directional light"));
}

static void on_preset(ScLightingPanel *panel, GtkWidget *button)
{
    for (ScPreset preset = 0; preset < SC_PRESET_COUNT; preset++) {
        if (panel->presets[preset] == button)
            sc_start_preset_bake(panel->workspace, preset);
    }
    sc_refresh_queue(GTK_WIDGET(panel));
}

static GtkWidget *new_presets(ScLightingPanel *panel)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-spacing",
                                   SC_SPACING / 2, "column-spacing", SC_SPACING / 2, NULL);
    for (ScPreset preset = 0; preset < SC_PRESET_COUNT; preset++) {
        GtkWidget *button = gtk_toggle_button_new_with_label(sc_preset_label(preset));
        gtk_label_set_ellipsize(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))),
                                PANGO_ELLIPSIZE_END);
        gtk_widget_set_name(button, sc_preset_word(preset));
        gtk_widget_set_tooltip_text(button, _("Take these settings, and bake"));
        gtk_widget_add_css_class(button, "preset");
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_preset), panel);
        gtk_grid_attach(GTK_GRID(grid), button, preset % PRESETS_IN_A_ROW,
                        preset / PRESETS_IN_A_ROW, 1, 1);
        panel->presets[preset] = button;
    }
    return grid;
}

static GtkWidget *new_settings(ScLightingPanel *panel)
{
    g_autoptr(ScSubject) bake = sc_subject_new_single(panel->workspace, SC_KIND_BAKE);
    GtkBox *form = GTK_BOX(sc_form_new());
    gtk_box_append(form, new_presets(panel));
    sc_fields_append(
        form, bake, _("Sun"),
        SC_KEYS("sun_azimuth", "sun_elevation", "sun_strength", "sun_color", "shadow_light"));
    sc_fields_append(form, bake, _("Ambient Light"),
                     SC_KEYS("sky_color", "ground_color", "min_light"));
    sc_fields_append(form, bake, _("Occlusion"), SC_KEYS("ao_amount", "ao_radius", "ao_rays"));
    sc_fields_append(form, bake, _("Method"), SC_KEYS("quality", "bounces", "point_lights"));
    return sc_scroller_new(GTK_WIDGET(form));
}

GtkWidget *sc_lighting_panel_new(ScWorkspace *workspace)
{
    ScLightingPanel *panel =
        g_object_new(sc_lighting_panel_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    panel->workspace = workspace;
    gtk_box_append(GTK_BOX(panel), new_settings(panel));

    GtkWidget *bake =
        g_object_new(GTK_TYPE_BUTTON, "label", _("Bake"), "action-name", "win.bake", "tooltip-text",
                     _("Bake the lighting with these settings (Ctrl+B)"), "name", "bake", NULL);
    gtk_widget_add_css_class(bake, "suggested-action");
    gtk_widget_add_css_class(bake, "panel-footer");
    gtk_box_append(GTK_BOX(panel), bake);

    sc_refresh_with(GTK_WIDGET(panel), refresh);
    sc_refresh_on(GTK_WIDGET(panel), G_OBJECT(workspace->document), "changed");
    return GTK_WIDGET(panel);
}
