#include "app/widgets/switch-button.h"

#include "app/widgets/parts.h"
#include "model/level/hierarchy.h"

#include <glib/gi18n.h>

static const struct {
    const char *off_icon, *on_icon;
    const char *turn_on, *turn_off, *inherited;
} switches[] = {
    [SC_SWITCH_HIDDEN] = {"view-reveal-symbolic", "view-conceal-symbolic", N_("Hide"), N_("Show"),
                          N_("Hidden by its group or layer")},
    [SC_SWITCH_LOCKED] = {"changes-allow-symbolic", "changes-prevent-symbolic", N_("Lock"),
                          N_("Unlock"), N_("Locked by its group or layer")},
};

void sc_icon_button_show(GtkWidget *button, const char *icon, const char *tooltip)
{
    if (g_strcmp0(gtk_widget_get_tooltip_text(button), tooltip) == 0)
        return;
    gtk_button_set_icon_name(GTK_BUTTON(button), icon);
    sc_describe(button, tooltip, tooltip);
}

const char *sc_inherited_switch_text(const ScRecord *record, ScSwitch which)
{
    const bool inherited = sc_switch_is_on(record, which) && !sc_node_switch_is_own(record, which);
    return inherited ? _(switches[which].inherited) : NULL;
}

void sc_switch_button_show(GtkWidget *button, ScSwitch which, bool on, bool inherited)
{
    const char *action = on ? switches[which].turn_off : switches[which].turn_on;
    sc_icon_button_show(button, on ? switches[which].on_icon : switches[which].off_icon,
                        _(inherited ? switches[which].inherited : action));
    sc_set_css_class(button, "on", on);
    sc_set_css_class(button, "inherited", inherited);
}
