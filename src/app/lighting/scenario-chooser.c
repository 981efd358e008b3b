#include "app/lighting/scenario-chooser.h"

#include "app/lighting/scenarios.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"

#include <glib/gi18n.h>

#define CHOOSER_KEY "sc-scenario-chooser"

typedef struct {
    ScWorkspace *workspace;
    ScScenarioRole role;
} Chooser;

void sc_drop_down_show_scenarios(GtkDropDown *drop_down, const ScLevel *level, ScId selected)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    guint position = 0;
    g_ptr_array_add(names, (gpointer)C_("scenario", "Default"));
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_SCENARIO)); sc_walk_next(&walk);) {
        position = walk.record->id == selected ? names->len : position;
        g_ptr_array_add(names, walk.record->name);
    }
    sc_drop_down_show(drop_down, names, position);
}

ScId sc_drop_down_scenario(GtkDropDown *drop_down, const ScLevel *level)
{
    g_autoptr(GArray) ids = sc_level_scenario_ids(level);
    const guint position = gtk_drop_down_get_selected(drop_down);
    return position < ids->len ? g_array_index(ids, ScId, position) : SC_NO_ID;
}

static void refresh(GtkWidget *widget)
{
    const Chooser *chooser = g_object_get_data(G_OBJECT(widget), CHOOSER_KEY);
    const ScScenarioBlend shown = sc_scenarios_shown(chooser->workspace);
    sc_drop_down_show_scenarios(GTK_DROP_DOWN(widget), sc_workspace_level(chooser->workspace),
                                chooser->role == SC_CHOOSE_SHOWN ? shown.from : shown.to);
}

static void on_chosen(GtkWidget *widget)
{
    if (!sc_is_user_input(widget))
        return;
    const Chooser *chooser = g_object_get_data(G_OBJECT(widget), CHOOSER_KEY);
    const ScId id =
        sc_drop_down_scenario(GTK_DROP_DOWN(widget), sc_workspace_level(chooser->workspace));
    ScScenarioBlend blend = sc_scenarios_shown(chooser->workspace);
    if (chooser->role == SC_CHOOSE_SHOWN)
        blend = (ScScenarioBlend){id, blend.to};
    else
        blend.to = id;
    sc_scenarios_show(chooser->workspace, blend);
}

GtkWidget *sc_scenario_chooser_new(ScWorkspace *workspace, ScScenarioRole role)
{
    const bool shown = role == SC_CHOOSE_SHOWN;
    GtkWidget *widget = g_object_new(GTK_TYPE_DROP_DOWN, "name",
                                     shown ? "scenario" : "blend-target", "hexpand", TRUE, NULL);
    sc_drop_down_prepare(GTK_DROP_DOWN(widget));
    sc_describe(widget, shown ? _("Scenario") : _("Blend to"),
                shown ? _("The scenario that is shown, and that the Lighting panel changes")
                      : _("The scenario at the right end of the slider"));
    g_object_set_data_full(G_OBJECT(widget), CHOOSER_KEY,
                           g_memdup2(&(Chooser){workspace, role}, sizeof(Chooser)), g_free);
    g_signal_connect(widget, "notify::selected", G_CALLBACK(on_chosen), NULL);
    sc_refresh_with(widget, refresh);
    sc_refresh_on(widget, G_OBJECT(workspace), "baking-changed");
    sc_refresh_on_kinds(widget, sc_workspace_document(workspace), SC_KIND_BIT(SC_KIND_SCENARIO));
    return widget;
}
