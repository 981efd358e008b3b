/* The fog preview's settings, and the list of zones. */
#include "model/game/zones.h"
#include "app/panels/panels.h"
#include "app/panels/record-browser.h"
#include "app/widgets/parts.h"
#include "app/widgets/refresh.h"

#include <glib/gi18n.h>

#define PREVIEW_KEY "sc-preview"

static ScColor swatch(const ScRecord *record)
{
    return sc_zone_cast(record)->fog_color;
}

static char *summary(const ScRecord *record)
{
    const ScZone *zone = sc_zone_cast(record);
    const ScZoneKind kind = sc_zone_kind(zone);
    GString *text = g_string_new(sc_zone_kind_label(kind));
    if (kind != SC_ZONE_START)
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

static void refresh_status(GtkWidget *label)
{
    g_autofree char *status = sc_preview_status(g_object_get_data(G_OBJECT(label), PREVIEW_KEY));
    gtk_label_set_label(GTK_LABEL(label), status);
}

static GtkWidget *new_status(ScPreview *preview)
{
    GtkWidget *label = sc_note_new(NULL);
    gtk_widget_set_name(label, "fog-status");
    g_object_set_data_full(G_OBJECT(label), PREVIEW_KEY, g_object_ref(preview), g_object_unref);
    sc_refresh_with(label, refresh_status);
    sc_refresh_on(label, G_OBJECT(preview), "status-changed");
    return label;
}

/* `texts` are in the order of the property's values. */
static GtkWidget *new_choice(ScPreview *preview, const char *property, const char *tooltip,
                             const char *const *texts)
{
    GtkWidget *choice = g_object_new(GTK_TYPE_DROP_DOWN, "name", property, "hexpand", TRUE, NULL);
    sc_drop_down_prepare(GTK_DROP_DOWN(choice));
    sc_drop_down_set_texts(GTK_DROP_DOWN(choice), texts);
    sc_describe(choice, tooltip, tooltip);
    g_object_bind_property(preview, property, choice, "selected",
                           G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
    g_object_bind_property(preview, "fog-preview", choice, "sensitive", G_BINDING_SYNC_CREATE);
    return choice;
}

static GtkWidget *new_preview_settings(ScPreview *preview)
{
    const char *const sources[] = {_("Camera"), _("Start"), _("Selected"), NULL};
    const char *const details[] = {_("Min"), _("Medium"), _("Max"), NULL};
    GtkWidget *choices = sc_row_new();
    gtk_box_append(GTK_BOX(choices),
                   new_choice(preview, "fog-source", _("The zone whose fog is shown"), sources));
    gtk_box_append(GTK_BOX(choices),
                   new_choice(preview, "detail", _("The game’s detail setting"), details));
    GtkWidget *form = sc_form_new();
    gtk_box_append(GTK_BOX(form),
                   sc_switch_row_new(_("Fog preview"),
                                     _("Show what a player at the camera’s pivot sees (Shift+F)"),
                                     "win.fog-preview"));
    gtk_box_append(GTK_BOX(form), choices);
    gtk_box_append(GTK_BOX(form), new_status(preview));
    return form;
}

GtkWidget *sc_zones_panel_new(ScWorkspace *workspace)
{
    GtkWidget *teleport = sc_add_button_new(_("Teleport"), _("Add a Teleport"), "win.add-teleport");
    GtkWidget *environment = sc_add_button_new(_("Environment"), _("Add an Environment Zone"),
                                               "win.add-environment-zone");
    GtkWidget *panel = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(panel), new_preview_settings(sc_workspace_preview(workspace)));
    gtk_box_append(GTK_BOX(panel),
                   sc_record_browser_new(workspace, &zone_list, teleport, environment));
    return panel;
}
