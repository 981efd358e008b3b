#include "app/window/tool-strip.h"

#include "app/widgets/parts.h"
#include "editor/tools/toolbox.h"

#include <glib/gi18n.h>

static GtkWidget *new_tool_button(const ScToolType *tool)
{
    guint key = 0;
    GdkModifierType modifiers = 0;
    gtk_accelerator_parse(tool->key, &key, &modifiers);
    g_autofree char *key_label = gtk_accelerator_get_label(key, modifiers);
    g_autofree char *tooltip = g_strdup_printf("%s (%s)", _(tool->name), key_label);
    g_autofree char *name = g_strconcat("tool-", tool->id, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "name", name, "icon-name", tool->icon,
                                     "has-frame", FALSE, "action-name", "win.tool", "action-target",
                                     g_variant_new_string(tool->id), NULL);
    sc_describe(button, _(tool->name), tooltip);
    return button;
}

GtkWidget *sc_tool_strip_beside(GtkWidget *content)
{
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    for (const ScToolType *const *tool = sc_tools; *tool != NULL; tool++)
        gtk_box_append(GTK_BOX(column), new_tool_button(*tool));
    /* It scrolls in a window that is too low for it. */
    GtkWidget *strip = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "name", "tool-strip", "child", column,
                                    "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_set_hexpand(content, TRUE);
    gtk_box_append(GTK_BOX(row), strip);
    gtk_box_append(GTK_BOX(row), content);
    return row;
}
