#include "app/panels/scenarios.h"

#include "app/fields/field-group.h"
#include "app/fields/overrides-form.h"
#include "app/lighting/baking.h"
#include "app/lighting/scenario-chooser.h"
#include "app/lighting/scenarios.h"
#include "app/panels/scenario-zones.h"
#include "app/widgets/form-row.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "editor/edits/scenarios.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

#define LAYER_KEY "sc-layer"

G_DECLARE_FINAL_TYPE(ScScenariosPanel, sc_scenarios_panel, SC, SCENARIOS_PANEL, GtkBox)

struct _ScScenariosPanel {
    GtkBox parent;
    ScWorkspace *workspace;
    ScSubject *subject; /* the scenario that is shown, if any */
    ScId shown;
    AdwBin *chooser, *target, *zones, *overrides;
    GtkWidget *add_button, *delete_button, *blend, *details, *layers, *no_layers, *note;
    GtkRange *amount;
};

G_DEFINE_FINAL_TYPE(ScScenariosPanel, sc_scenarios_panel, GTK_TYPE_BOX)

static void dispose(GObject *object)
{
    g_clear_object(&SC_SCENARIOS_PANEL(object)->subject);
    G_OBJECT_CLASS(sc_scenarios_panel_parent_class)->dispose(object);
}

static void on_layer_toggled(ScScenariosPanel *panel, GtkCheckButton *check)
{
    const ScScenario *scenario =
        sc_level_scenario(sc_workspace_level(panel->workspace), panel->shown);
    if (!sc_is_user_input(GTK_WIDGET(panel)) || scenario == NULL)
        return;
    ScEdit *edit = sc_subject_edit(panel->subject, _("Lights Off"));
    if (!sc_scenario_set_layer_off(SC_EDIT(ScScenario, edit, scenario),
                                   GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(check), LAYER_KEY)),
                                   gtk_check_button_get_active(check)))
        sc_workspace_notify(panel->workspace, _("A scenario cannot turn off over %d layers"),
                            SC_MAX_LAYERS_OFF);
    sc_subject_apply(panel->subject, edit);
    sc_refresh_queue(GTK_WIDGET(panel));
}

static GtkWidget *add_layer_check(ScScenariosPanel *panel)
{
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "name", "layer-off", "tooltip-text",
                                    _("Turn off the lights on this layer"), NULL);
    g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_layer_toggled), panel);
    gtk_box_append(GTK_BOX(panel->layers), check);
    return check;
}

/* The check boxes are kept, so that the one with the focus keeps it. */
static void list_layers(ScScenariosPanel *panel, const ScLevel *level, const ScScenario *scenario)
{
    GtkWidget *next = gtk_widget_get_first_child(panel->layers);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LAYER)); sc_walk_next(&walk);) {
        GtkWidget *check = next != NULL ? next : add_layer_check(panel);
        g_autofree char *title = sc_record_title(level, walk.record);
        g_object_set(check, "label", title, "active",
                     sc_scenario_turns_off(scenario, walk.record->id), NULL);
        g_object_set_data(G_OBJECT(check), LAYER_KEY, GUINT_TO_POINTER(walk.record->id));
        GtkWidget *label = gtk_widget_get_last_child(check);
        if (GTK_IS_LABEL(label))
            gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
        next = gtk_widget_get_next_sibling(check);
    }
    while (next != NULL) {
        GtkWidget *spare = next;
        next = gtk_widget_get_next_sibling(spare);
        gtk_box_remove(GTK_BOX(panel->layers), spare);
    }
    gtk_widget_set_visible(panel->no_layers, sc_level_count(level, SC_KIND_LAYER) == 0);
}

static const char *note_for(const ScWorkspace *workspace, const ScScenario *scenario)
{
    if (scenario == NULL)
        return _("A scenario lights the same level in another way, such as at night or with the "
                 "torches out. Each has its own baked light.");
    if (scenario->baked_from == NULL && !sc_baking_chosen(workspace, SC_BAKE_LIVE))
        return _("Until it is baked (Ctrl+B), it shows the default light.");
    return "";
}

static void refresh(GtkWidget *widget)
{
    ScScenariosPanel *panel = SC_SCENARIOS_PANEL(widget);
    const ScLevel *level = sc_workspace_level(panel->workspace);
    const ScScenarioBlend blend = sc_scenarios_shown(panel->workspace);
    const ScScenario *scenario = sc_level_scenario(level, blend.from);
    const guint count = sc_level_count(level, SC_KIND_SCENARIO);
    if (panel->shown != blend.from)
        sc_subject_set_keys(panel->subject, &(ScKey){SC_KIND_SCENARIO, blend.from}, 1);
    panel->shown = blend.from;
    gtk_widget_set_sensitive(panel->add_button, count < SC_MAX_SCENARIOS);
    gtk_widget_set_sensitive(panel->delete_button, scenario != NULL);
    gtk_widget_set_visible(panel->blend, count > 0);
    gtk_widget_set_sensitive(GTK_WIDGET(panel->amount), blend.from != blend.to);
    gtk_range_set_value(panel->amount, blend.amount);
    const char *note = note_for(panel->workspace, scenario);
    gtk_label_set_label(GTK_LABEL(panel->note), note);
    gtk_widget_set_visible(panel->note, note[0] != '\0');
    gtk_widget_set_visible(panel->details, scenario != NULL);
    if (scenario != NULL)
        list_layers(panel, level, scenario);
}

static void add_scenario(ScScenariosPanel *panel)
{
    const ScId like = sc_scenarios_shown(panel->workspace).from;
    ScEdit *edit = sc_workspace_edit(panel->workspace, _("Add Scenario"));
    const ScId id = sc_edit_add_scenario(edit, like);
    if (sc_workspace_apply(panel->workspace, edit))
        sc_scenarios_show(panel->workspace, (ScScenarioBlend){id, like});
}

static void delete_scenario(ScScenariosPanel *panel)
{
    ScEdit *edit = sc_workspace_edit(panel->workspace, _("Delete Scenario"));
    sc_edit_remove(edit, (ScKey){SC_KIND_SCENARIO, sc_scenarios_shown(panel->workspace).from});
    sc_workspace_apply(panel->workspace, edit);
}

static void on_amount_changed(ScScenariosPanel *panel)
{
    if (!sc_is_user_input(GTK_WIDGET(panel)))
        return;
    ScScenarioBlend blend = sc_scenarios_shown(panel->workspace);
    blend.amount = (float)gtk_range_get_value(panel->amount);
    sc_scenarios_show(panel->workspace, blend);
}

static void sc_scenarios_panel_class_init(ScScenariosPanelClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(SC_TYPE_FIELD_GROUP);
    g_type_ensure(SC_TYPE_FORM_ROW);
    sc_template_set(GTK_WIDGET_CLASS(klass), "scenarios-panel");
    SC_TEMPLATE_CHILDREN(klass, ScScenariosPanel, chooser, target, zones, overrides, add_button,
                         delete_button, blend, details, layers, no_layers, note, amount);
    SC_TEMPLATE_CALLBACKS(klass, add_scenario, delete_scenario, on_amount_changed);
}

static void sc_scenarios_panel_init(ScScenariosPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
}

GtkWidget *sc_scenarios_panel_new(ScWorkspace *workspace)
{
    ScScenariosPanel *panel = g_object_new(sc_scenarios_panel_get_type(), NULL);
    GtkWidget *widget = GTK_WIDGET(panel);
    panel->workspace = workspace;
    panel->subject = sc_subject_new(workspace);
    sc_subject_set_keys(panel->subject, &(ScKey){SC_KIND_SCENARIO, SC_NO_ID}, 1);
    sc_field_groups_fill(widget, panel->subject);
    adw_bin_set_child(panel->chooser, sc_scenario_chooser_new(workspace, SC_CHOOSE_SHOWN));
    adw_bin_set_child(panel->target, sc_scenario_chooser_new(workspace, SC_CHOOSE_BLEND_TARGET));
    adw_bin_set_child(panel->zones, sc_scenario_zones_new(panel->subject));
    adw_bin_set_child(panel->overrides, sc_overrides_form_new(panel->subject, "bake"));
    sc_refresh_with(widget, refresh);
    sc_refresh_on(widget, G_OBJECT(workspace), "baking-changed");
    sc_refresh_on_kinds(widget, sc_workspace_document(workspace),
                        SC_KIND_BIT(SC_KIND_SCENARIO) | SC_KIND_BIT(SC_KIND_LAYER));
    return widget;
}
