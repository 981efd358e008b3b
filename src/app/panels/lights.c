#include "app/panels/lights.h"

#include "app/panels/record-browser.h"
#include "app/widgets/template.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScLightsPanel, sc_lights_panel, SC, LIGHTS_PANEL, GtkBox)

struct _ScLightsPanel {
    GtkBox parent;
    GtkWidget *add_buttons;
};

G_DEFINE_FINAL_TYPE(ScLightsPanel, sc_lights_panel, GTK_TYPE_BOX)

static ScColor swatch(const ScRecord *record)
{
    return sc_light_tint(sc_light_cast(record));
}

static char *summary(const ScRecord *record)
{
    const ScLight *light = sc_light_cast(record);
    if (light->type == SC_LIGHT_UNKNOWN)
        return g_strdup(_("Of an unknown type, and ignored"));
    const char *type = _(sc_record_property(SC_KIND_LIGHT, "type")->choices[light->type].label);
    if (light->type == SC_LIGHT_DIRECTIONAL)
        return g_strdup_printf(_("%s · from %g°, %g° up"), type, sc_round_for_list(light->azimuth),
                               sc_round_for_list(light->elevation));
    return g_strdup_printf(
        _("%s · %g, %g, %g · radius %g"), type, sc_round_for_list(light->position.x),
        sc_round_for_list(light->position.y), sc_round_for_list(light->position.z),
        sc_round_for_list(light->falloff_radius));
}

static const ScRecordBrowserType light_list = {
    SC_KIND_LIGHT,
    "light-list",
    N_("Lights"),
    N_("The level has no lights. Add one here, or click a surface with the light tool (0)."),
    swatch,
    summary,
};

static void sc_lights_panel_class_init(ScLightsPanelClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "lights-panel");
    SC_TEMPLATE_CHILDREN(klass, ScLightsPanel, add_buttons);
}

static void sc_lights_panel_init(ScLightsPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
}

GtkWidget *sc_lights_panel_new(ScWorkspace *workspace)
{
    ScLightsPanel *panel = g_object_new(sc_lights_panel_get_type(), NULL);
    gtk_box_append(GTK_BOX(panel),
                   sc_record_browser_new(workspace, &light_list, panel->add_buttons));
    return GTK_WIDGET(panel);
}
