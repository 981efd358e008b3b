#include "app/panels/zones.h"

#include "app/panels/record-browser.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "model/game/zones.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScZonesPanel, sc_zones_panel, SC, ZONES_PANEL, GtkBox)

struct _ScZonesPanel {
    GtkBox parent;
    ScWorkspace *workspace;
    GtkWidget *choices, *source, *detail, *add_buttons;
    GtkLabel *status;
};

G_DEFINE_FINAL_TYPE(ScZonesPanel, sc_zones_panel, GTK_TYPE_BOX)

static ScColor swatch(const ScRecord *record)
{
    return sc_zone_cast(record)->fog_color;
}

static char *summary(const ScRecord *record)
{
    const ScZone *zone = sc_zone_cast(record);
    const ScZoneKind kind = sc_zone_kind(zone);
    GString *text = g_string_new(sc_zone_kind_label(kind));
    if (sc_zone_is_volume(zone))
        g_string_printf(text, _("Volume · %g × %g × %g"), sc_round_for_list(zone->size.x),
                        sc_round_for_list(zone->size.y), sc_round_for_list(zone->size.z));
    else if (kind != SC_ZONE_START)
        g_string_append_printf(text, _(" · %d, %d, %d"), zone->trigger[0], zone->trigger[1],
                               zone->trigger[2]);
    if (kind == SC_ZONE_TELEPORT)
        g_string_append_printf(text, _(" → %g, %g, %g"), sc_round_for_list(zone->target.x),
                               sc_round_for_list(zone->target.y),
                               sc_round_for_list(zone->target.z));
    g_string_append_c(text, '\n');
    if (zone->fog_mode == SC_FOG_NONE)
        g_string_append(text, _("No fog"));
    else
        g_string_append_printf(text, _("Fog ends at %g"), sc_round_for_list(zone->fog_max[1]));
    g_string_append_printf(text, " · %s",
                           sc_text(zone->music)[0] != '\0' ? zone->music : _("No music"));
    return g_string_free(text, FALSE);
}

static bool is_start(const ScRecord *record)
{
    return sc_zone_cast(record)->start;
}

static const ScRecordBrowserType zone_list = {
    SC_KIND_ZONE, "zone-list",
    N_("Zones"),  N_("The level has no zones. Add one, and make it the start zone."),
    swatch,       summary,
    is_start,
};

static void refresh(GtkWidget *widget)
{
    const ScZonesPanel *panel = SC_ZONES_PANEL(widget);
    g_autofree char *status = sc_preview_status(sc_workspace_preview(panel->workspace));
    gtk_label_set_label(panel->status, status);
}

static void sc_zones_panel_class_init(ScZonesPanelClass *klass)
{
    sc_template_set(GTK_WIDGET_CLASS(klass), "zones-panel");
    SC_TEMPLATE_CHILDREN(klass, ScZonesPanel, choices, source, detail, status, add_buttons);
}

static void sc_zones_panel_init(ScZonesPanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
}

GtkWidget *sc_zones_panel_new(ScWorkspace *workspace)
{
    ScZonesPanel *panel = g_object_new(sc_zones_panel_get_type(), NULL);
    panel->workspace = workspace;
    ScPreview *preview = sc_workspace_preview(workspace);
    const GBindingFlags both_ways = G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL;
    g_object_bind_property(preview, "fog-source", panel->source, "selected", both_ways);
    g_object_bind_property(preview, "detail", panel->detail, "selected", both_ways);
    g_object_bind_property(preview, "fog-preview", panel->choices, "sensitive",
                           G_BINDING_SYNC_CREATE);
    gtk_box_append(GTK_BOX(panel),
                   sc_record_browser_new(workspace, &zone_list, panel->add_buttons));
    sc_refresh_with(GTK_WIDGET(panel), refresh);
    sc_refresh_on(GTK_WIDGET(panel), G_OBJECT(preview), "status-changed");
    return GTK_WIDGET(panel);
}
