/* The list of lights, and the switch that shines them on objects. */
#include "app/panels/panels.h"
#include "app/panels/record-browser.h"
#include "app/widgets/parts.h"

#include <glib/gi18n.h>

static ScColor swatch(const ScRecord *record)
{
    return sc_light_cast(record)->color;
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

GtkWidget *sc_lights_panel_new(ScWorkspace *workspace)
{
    GtkWidget *form = sc_form_new();
    gtk_box_append(GTK_BOX(form),
                   sc_switch_row_new(_("Light objects"),
                                     _("Light objects as the game does, with flicker and the "
                                       "lantern (Shift+O)"),
                                     "win.light-objects"));
    GtkWidget *point = sc_add_button_new(_("Point"), _("Add a Point Light"), "win.add-point-light");
    GtkWidget *directional = sc_add_button_new(_("Directional"), _("Add a Directional Light"),
                                               "win.add-directional-light");
    GtkWidget *panel = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(panel), form);
    gtk_box_append(GTK_BOX(panel),
                   sc_record_browser_new(workspace, &light_list, point, directional));
    return panel;
}
