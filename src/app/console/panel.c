#include "app/console/panel.h"

#include "app/console/textures-section.h"
#include "app/fields/field-group.h"
#include "app/fields/field.h"
#include "app/widgets/refresh.h"
#include "app/widgets/template.h"
#include "model/console/platform.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(ScConsolePanel, sc_console_panel, SC, CONSOLE_PANEL, AdwBin)

struct _ScConsolePanel {
    AdwBin parent;
    ScWorkspace *workspace;
    GtkWidget *without_platform, *with_platform;
    GtkLabel *limits;
    GtkBox *traits;
    GtkWidget *trait_rows[SC_TRAIT_COUNT];
    AdwBin *textures;
};

G_DEFINE_FINAL_TYPE(ScConsolePanel, sc_console_panel, ADW_TYPE_BIN)

static void refresh(GtkWidget *widget)
{
    const ScConsolePanel *panel = SC_CONSOLE_PANEL(widget);
    const ScProfile *profile = sc_level_profile(sc_workspace_level(panel->workspace));
    gtk_widget_set_visible(panel->without_platform, profile->platform == SC_PLATFORM_NONE);
    gtk_widget_set_visible(panel->with_platform, profile->platform != SC_PLATFORM_NONE);
    for (ScTrait trait = 0; trait < SC_TRAIT_COUNT; trait++)
        gtk_widget_set_visible(panel->trait_rows[trait],
                               (sc_platform_traits(profile->platform) & SC_TRAIT_BIT(trait)) != 0);
    const ScPlatformLimits usual =
        sc_profile_limits(sc_profile_cast(sc_record_defaults(SC_KIND_PROFILE)), profile->platform);
    g_autofree char *text =
        g_strdup_printf(_("0 stands for the usual %'d, %'zu KiB and %'zu KiB."), usual.triangles,
                        usual.texture_bytes / 1024, usual.mesh_bytes / 1024);
    gtk_label_set_text(panel->limits, text);
}

static void sc_console_panel_class_init(ScConsolePanelClass *klass)
{
    g_type_ensure(SC_TYPE_FIELD_GROUP);
    sc_template_set(GTK_WIDGET_CLASS(klass), "console-panel");
    SC_TEMPLATE_CHILDREN(klass, ScConsolePanel, without_platform, with_platform, limits, traits,
                         textures);
}

static void sc_console_panel_init(ScConsolePanel *panel)
{
    sc_template_init(GTK_WIDGET(panel));
}

GtkWidget *sc_console_panel_new(ScWorkspace *workspace)
{
    ScConsolePanel *panel = g_object_new(sc_console_panel_get_type(), NULL);
    panel->workspace = workspace;
    g_autoptr(ScSubject) profile = sc_subject_new_single(workspace, SC_KIND_PROFILE);
    sc_field_groups_fill(GTK_WIDGET(panel), profile);
    for (ScTrait trait = 0; trait < SC_TRAIT_COUNT; trait++) {
        panel->trait_rows[trait] = sc_field_new(profile, sc_trait_property(trait)->key);
        gtk_box_append(panel->traits, panel->trait_rows[trait]);
    }
    adw_bin_set_child(panel->textures, sc_console_textures_new(workspace));
    sc_refresh_with(GTK_WIDGET(panel), refresh);
    sc_refresh_on(GTK_WIDGET(panel), G_OBJECT(profile), "changed");
    return GTK_WIDGET(panel);
}
