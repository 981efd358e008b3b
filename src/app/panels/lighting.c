#include "app/panels/lighting.h"

#include "app/fields/field-group.h"
#include "app/fields/sun-dial.h"
#include "app/lighting/baking.h"
#include "app/lighting/scenario-chooser.h"
#include "app/lighting/scenarios.h"
#include "app/panels/lighting-presets.h"
#include "app/widgets/form-row.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"

#include <glib/gi18n.h>

#define PROGRESS_MS 200

G_DECLARE_FINAL_TYPE(ScLightingPanel, sc_lighting_panel, SC, LIGHTING_PANEL, GtkBox)

struct _ScLightingPanel {
    GtkBox parent;
    ScWorkspace *workspace;
    ScSubject *settings, *scenario, *level_settings;
    ScId shown; /* the scenario that `scenario` holds */
    GtkWidget *scenario_row, *probes;
    GtkWidget *choices[SC_BAKE_CHOICE_COUNT];
    GtkWidget *flicker, *bounces, *bake, *status, *frozen, *frozen_count;
    AdwBin *sun, *presets;
    guint timer;
};

G_DEFINE_FINAL_TYPE(ScLightingPanel, sc_lighting_panel, GTK_TYPE_BOX)

static void dispose(GObject *object)
{
    ScLightingPanel *panel = SC_LIGHTING_PANEL(object);
    g_clear_handle_id(&panel->timer, g_source_remove);
    g_clear_object(&panel->settings);
    g_clear_object(&panel->scenario);
    g_clear_object(&panel->level_settings);
    G_OBJECT_CLASS(sc_lighting_panel_parent_class)->dispose(object);
}

static char *status_text(const ScWorkspace *workspace)
{
    if (sc_live_is_unsettled(sc_workspace_live(workspace)))
        return g_strdup_printf(_("Settling… %.0f %%"),
                               100 * sc_live_progress(sc_workspace_live(workspace)));
    if (sc_scenarios_are_unsettled(workspace))
        return g_strdup(_("Relighting scenarios…"));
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

static void follow_scenario(ScLightingPanel *panel)
{
    const ScId id = sc_baking_scenario(panel->workspace);
    if (panel->shown != id)
        sc_subject_set_keys(panel->scenario, &(ScKey){SC_KIND_SCENARIO, id}, 1);
    panel->shown = id;
    sc_subject_set_owners(panel->settings, id != SC_NO_ID ? panel->scenario : NULL, "bake");
    gtk_widget_set_visible(panel->scenario_row, sc_level_count(sc_workspace_level(panel->workspace),
                                                               SC_KIND_SCENARIO) > 0);
}

static void refresh(GtkWidget *widget)
{
    ScLightingPanel *panel = SC_LIGHTING_PANEL(widget);
    const ScWorkspace *workspace = panel->workspace;
    const ScBakeSettings *settings = sc_baking_settings(workspace);
    follow_scenario(panel);
    sc_subject_set_document(panel->settings, sc_baking_document(workspace));
    for (ScBakeChoice choice = 0; choice < SC_BAKE_CHOICE_COUNT; choice++)
        gtk_check_button_set_active(GTK_CHECK_BUTTON(panel->choices[choice]),
                                    sc_baking_chosen(workspace, choice));
    gtk_check_button_set_active(GTK_CHECK_BUTTON(panel->flicker), settings->flicker_frames);
    gtk_widget_set_sensitive(panel->bounces,
                             sc_subject_is(panel->settings, "quality", SC_QUALITY_FINAL));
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
    if (!sc_is_user_input(GTK_WIDGET(panel)))
        return;
    if (check == panel->flicker)
        sc_set_flicker_frames(panel->workspace, active);
    for (ScBakeChoice choice = 0; choice < SC_BAKE_CHOICE_COUNT; choice++) {
        if (panel->choices[choice] == check)
            sc_baking_choose(panel->workspace, choice, active);
    }
}

static void sc_lighting_panel_class_init(ScLightingPanelClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(SC_TYPE_FIELD_GROUP);
    g_type_ensure(SC_TYPE_FORM_ROW);
    sc_template_set(GTK_WIDGET_CLASS(klass), "lighting-panel");
    SC_TEMPLATE_CHILDREN(klass, ScLightingPanel, sun, presets, bounces, choices[SC_BAKE_SELECTED],
                         choices[SC_BAKE_KEEP], choices[SC_BAKE_ATMOSPHERE], flicker, frozen,
                         frozen_count, choices[SC_BAKE_LIVE], bake, status);
    SC_TEMPLATE_CHILDREN(klass, ScLightingPanel, scenario_row, probes);
    SC_TEMPLATE_CALLBACKS(klass, on_toggled);
}

static void sc_lighting_panel_init(ScLightingPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
}

GtkWidget *sc_lighting_panel_new(ScWorkspace *workspace)
{
    ScLightingPanel *panel = g_object_new(sc_lighting_panel_get_type(), NULL);
    panel->workspace = workspace;
    GtkWidget *widget = GTK_WIDGET(panel);
    panel->settings = sc_subject_new_single(workspace, SC_KIND_BAKE);
    panel->scenario = sc_subject_new(workspace);
    panel->level_settings = sc_subject_new_single(workspace, SC_KIND_SETTINGS);
    gtk_box_append(GTK_BOX(panel->scenario_row),
                   sc_scenario_chooser_new(workspace, SC_CHOOSE_SHOWN));
    sc_field_groups_fill(panel->probes, panel->level_settings);
    sc_field_groups_fill(widget, panel->settings);
    adw_bin_set_child(panel->sun, sc_sun_dial_new(panel->settings));
    adw_bin_set_child(panel->presets, sc_presets_section_new(panel->settings));
    sc_refresh_with(widget, refresh);
    sc_refresh_on(widget, G_OBJECT(workspace), "baking-changed");
    sc_refresh_on(widget, G_OBJECT(panel->settings), "changed");
    sc_refresh_on(widget, G_OBJECT(sc_workspace_document(workspace)), "state-changed");
    return widget;
}
