/* The presets, every bake setting, the choices of how to bake, and the button that does it. */
#include "app/fields/field.h"
#include "app/fields/sun-dial.h"
#include "app/lighting/baking.h"
#include "app/panels/lighting-presets.h"
#include "app/panels/panels.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"

#include <glib/gi18n.h>

#define PROGRESS_MS 200

G_DECLARE_FINAL_TYPE(ScLightingPanel, sc_lighting_panel, SC, LIGHTING_PANEL, GtkBox)

struct _ScLightingPanel {
    GtkBox parent;
    ScWorkspace *workspace;
    ScSubject *settings;
    GtkWidget *choices[SC_BAKE_CHOICE_COUNT];
    GtkWidget *flicker, *bounces, *bake, *status, *frozen, *frozen_count;
    guint timer;
    bool showing; /* so the check boxes are not being changed by the user */
};

G_DEFINE_FINAL_TYPE(ScLightingPanel, sc_lighting_panel, GTK_TYPE_BOX)

static void dispose(GObject *object)
{
    ScLightingPanel *panel = SC_LIGHTING_PANEL(object);
    g_clear_handle_id(&panel->timer, g_source_remove);
    g_clear_object(&panel->settings);
    G_OBJECT_CLASS(sc_lighting_panel_parent_class)->dispose(object);
}

static void sc_lighting_panel_class_init(ScLightingPanelClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
}

static void sc_lighting_panel_init(ScLightingPanel *panel)
{
}

static char *status_text(const ScWorkspace *workspace)
{
    if (sc_live_is_unsettled(sc_workspace_live(workspace)))
        return g_strdup_printf(_("Settling… %.0f %%"),
                               100 * sc_live_progress(sc_workspace_live(workspace)));
    const ScBakeStats last = sc_baking_last(workspace);
    if (last.vertices == 0)
        return g_strdup(_("No bake since the level was opened"));
    return g_strdup_printf(_("Last bake: %.3f s for %'zu vertices"), last.seconds, last.vertices);
}

static gboolean on_timer(gpointer data)
{
    ScLightingPanel *panel = data;
    panel->timer = 0;
    sc_refresh_queue(GTK_WIDGET(panel));
    return G_SOURCE_REMOVE;
}

static void refresh(GtkWidget *widget)
{
    ScLightingPanel *panel = SC_LIGHTING_PANEL(widget);
    const ScWorkspace *workspace = panel->workspace;
    const ScBakeSettings *settings = sc_baking_settings(workspace);
    sc_subject_set_document(panel->settings, sc_baking_document(workspace));
    panel->showing = true;
    for (ScBakeChoice choice = 0; choice < SC_BAKE_CHOICE_COUNT; choice++)
        gtk_check_button_set_active(GTK_CHECK_BUTTON(panel->choices[choice]),
                                    sc_baking_chosen(workspace, choice));
    gtk_check_button_set_active(GTK_CHECK_BUTTON(panel->flicker), settings->flicker_frames);
    panel->showing = false;
    gtk_widget_set_sensitive(panel->bounces, settings->quality == SC_QUALITY_FINAL);
    const char *label =
        sc_baking_chosen(workspace, SC_BAKE_SELECTED) ? _("Bake Selection") : _("Bake");
    gtk_button_set_label(GTK_BUTTON(panel->bake), label);
    g_autofree char *status = status_text(workspace);
    gtk_label_set_label(GTK_LABEL(panel->status), status);
    g_autoptr(GArray) frozen = sc_level_frozen_tiles(sc_workspace_level(workspace));
    g_autofree char *count = g_strdup_printf(_("Frozen: %'u"), frozen->len);
    gtk_label_set_label(GTK_LABEL(panel->frozen_count), count);
    gtk_widget_set_visible(panel->frozen, frozen->len > 0);
    if (sc_live_is_unsettled(sc_workspace_live(workspace)) && panel->timer == 0)
        panel->timer = g_timeout_add(PROGRESS_MS, on_timer, panel);
}

static void on_toggled(ScLightingPanel *panel, GtkWidget *check)
{
    const bool active = gtk_check_button_get_active(GTK_CHECK_BUTTON(check));
    if (panel->showing)
        return;
    if (check == panel->flicker)
        sc_set_flicker_frames(panel->workspace, active);
    for (ScBakeChoice choice = 0; choice < SC_BAKE_CHOICE_COUNT; choice++) {
        if (panel->choices[choice] == check)
            sc_baking_choose(panel->workspace, choice, active);
    }
}

static GtkWidget *new_check(ScLightingPanel *panel, const char *name, const char *label,
                            const char *tooltip)
{
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "name", name, "label", label,
                                    "tooltip-text", tooltip, NULL);
    g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_toggled), panel);
    return check;
}

static void append_options(ScLightingPanel *panel, GtkBox *form)
{
    panel->choices[SC_BAKE_SELECTED] =
        new_check(panel, "selected-only", _("Only the selected tiles"),
                  _("Bake only the selected tiles and brushes, and freeze their light"));
    panel->choices[SC_BAKE_KEEP] =
        new_check(panel, "keep-settings", _("Keep as the level’s lighting"),
                  _("Turn this off to bake with other settings and leave the level’s alone. "
                    "Light that is baked so is frozen."));
    panel->choices[SC_BAKE_ATMOSPHERE] =
        new_check(panel, "presets-set-fog", _("Presets set fog and ambient"),
                  _("A preset also sets the fog and the ambient light of the start zone"));
    panel->flicker = new_check(panel, "flicker-frames", _("Bake flicker into frames"),
                               _("Tiles near a flickering light get further frames of light"));
    GtkWidget *clipped = new_check(panel, "show-clipped", _("Mark clipped vertices"),
                                   _("Yellow is above 128, which an export’s COLOR_0 cuts off; red "
                                     "has reached 255, the most that a vertex holds"));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(clipped), "win.clipped");
    gtk_box_append(form, sc_heading_new(_("Options")));
    gtk_box_append(form, panel->choices[SC_BAKE_SELECTED]);
    gtk_box_append(form, panel->choices[SC_BAKE_KEEP]);
    gtk_box_append(form, panel->choices[SC_BAKE_ATMOSPHERE]);
    gtk_box_append(form, panel->flicker);
    gtk_box_append(form, clipped);
}

static GtkWidget *new_settings(ScLightingPanel *panel)
{
    ScSubject *settings = panel->settings;
    GtkBox *form = GTK_BOX(sc_form_new());
    GtkWidget *top = sc_row_new();
    gtk_box_append(GTK_BOX(top), sc_sun_dial_new(settings));
    gtk_box_append(GTK_BOX(top), sc_presets_section_new(settings));
    gtk_box_append(form, top);
    sc_fields_append(
        form, settings, NULL,
        SC_KEYS("sun_azimuth", "sun_elevation", "sun_strength", "sun_color", "shadow_light"));
    sc_fields_append(form, settings, _("Ambient Light"),
                     SC_KEYS("sky_color", "ground_color", "min_light"));
    sc_fields_append(form, settings, _("Occlusion"), SC_KEYS("ao_amount", "ao_radius"));
    sc_fields_append(form, settings, _("Method"), SC_KEYS("quality", "ao_rays"));
    panel->bounces = sc_field_new(settings, "bounces");
    gtk_box_append(form, panel->bounces);
    sc_fields_append(form, settings, NULL, SC_KEYS("point_lights"));
    append_options(panel, form);
    return sc_scroller_new(GTK_WIDGET(form));
}

static GtkWidget *new_frozen_row(ScLightingPanel *panel)
{
    panel->frozen = sc_row_new();
    panel->frozen_count = sc_label_new(NULL);
    g_object_set(panel->frozen_count, "name", "frozen-count", "hexpand", TRUE, "tooltip-text",
                 _("Tiles and brushes that keep their light when the level is relit or baked"),
                 NULL);
    GtkBox *row = GTK_BOX(panel->frozen);
    gtk_box_append(row, gtk_image_new_from_icon_name("sconce-frozen-symbolic"));
    gtk_box_append(row, panel->frozen_count);
    gtk_box_append(row, g_object_new(GTK_TYPE_BUTTON, "label", _("Select"), "name", "select-frozen",
                                     "action-name", "win.select-frozen", "tooltip-text",
                                     _("Select what has frozen light"), NULL));
    gtk_box_append(row, g_object_new(GTK_TYPE_BUTTON, "label", _("Thaw All"), "name", "thaw-all",
                                     "action-name", "win.thaw-all-light", "tooltip-text",
                                     _("Let all light follow the level again"), NULL));
    return panel->frozen;
}

static GtkWidget *new_footer(ScLightingPanel *panel)
{
    panel->choices[SC_BAKE_LIVE] =
        new_check(panel, "live", _("Live"), _("Relight the level as it is edited"));
    panel->bake = g_object_new(GTK_TYPE_BUTTON, "action-name", "win.bake", "tooltip-text",
                               _("Bake the lighting with these settings (Ctrl+B)"), "hexpand", TRUE,
                               "name", "bake", NULL);
    gtk_widget_add_css_class(panel->bake, "suggested-action");
    panel->status = sc_label_new(NULL);
    gtk_widget_set_name(panel->status, "bake-status");
    gtk_widget_add_css_class(panel->status, "dim-label");
    gtk_widget_add_css_class(panel->status, "numeric");

    GtkWidget *row = sc_row_new();
    gtk_box_append(GTK_BOX(row), panel->choices[SC_BAKE_LIVE]);
    gtk_box_append(GTK_BOX(row), panel->bake);
    GtkWidget *footer = sc_column_new();
    gtk_widget_add_css_class(footer, "panel-footer");
    gtk_box_append(GTK_BOX(footer), new_frozen_row(panel));
    gtk_box_append(GTK_BOX(footer), row);
    gtk_box_append(GTK_BOX(footer), panel->status);
    return footer;
}

GtkWidget *sc_lighting_panel_new(ScWorkspace *workspace)
{
    ScLightingPanel *panel =
        g_object_new(sc_lighting_panel_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    GtkWidget *widget = GTK_WIDGET(panel);
    panel->workspace = workspace;
    panel->settings = sc_subject_new_single(workspace, SC_KIND_BAKE);
    gtk_box_append(GTK_BOX(panel), new_settings(panel));
    gtk_box_append(GTK_BOX(panel), new_footer(panel));
    sc_refresh_with(widget, refresh);
    sc_refresh_on(widget, G_OBJECT(workspace), "baking-changed");
    sc_refresh_on(widget, G_OBJECT(panel->settings), "changed");
    sc_refresh_on(widget, G_OBJECT(sc_workspace_document(workspace)), "state-changed");
    return widget;
}
