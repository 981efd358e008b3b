#include "app/window/welcome.h"

#include "app/workspace/job.h"

#define WORKSPACE_KEY "sc-workspace"
#define CARD_KEY "sc-card"

static bool is_unbuilt(const ScLevel *level)
{
    return sc_level_count_placed(level, SC_KIND_TILE) == 0 &&
           sc_level_count_placed(level, SC_KIND_TERRAIN) == 0 &&
           sc_level_count_placed(level, SC_KIND_BRUSH) == 0;
}

/* Whoever has taken up a tool or changed anything has begun, and needs all of the viewport. */
static void refresh(GtkWidget *overlay)
{
    const ScWorkspace *workspace = g_object_get_data(G_OBJECT(overlay), WORKSPACE_KEY);
    GtkWidget *card = g_object_get_data(G_OBJECT(overlay), CARD_KEY);
    const bool shown = is_unbuilt(sc_workspace_level(workspace)) &&
                       !sc_document_can_undo(sc_workspace_document(workspace)) &&
                       sc_toolbox_tool_is(sc_workspace_toolbox(workspace), "select") &&
                       sc_jobs(workspace)->len == 0;
    if (!shown && gtk_widget_get_focus_child(card) != NULL)
        gtk_widget_grab_focus(gtk_overlay_get_child(GTK_OVERLAY(overlay)));
    gtk_widget_set_visible(card, shown);
}

GtkWidget *sc_welcome_around(ScViewport *viewport, ScWorkspace *workspace)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/app/sconce/Sconce/ui/welcome.ui");
    GtkWidget *card = GTK_WIDGET(gtk_builder_get_object(builder, "card"));
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", viewport, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), card);
    gtk_overlay_set_clip_overlay(GTK_OVERLAY(overlay), card, TRUE);
    g_object_set_data(G_OBJECT(overlay), WORKSPACE_KEY, workspace);
    g_object_set_data(G_OBJECT(overlay), CARD_KEY, card);
    /* At once, and not before the next draw: a click may follow the tool's key sooner than that. */
    g_signal_connect_object(sc_workspace_document(workspace), "state-changed", G_CALLBACK(refresh),
                            overlay, G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_workspace_toolbox(workspace), "options-changed", G_CALLBACK(refresh),
                            overlay, G_CONNECT_SWAPPED);
    g_signal_connect_object(workspace, "jobs-changed", G_CALLBACK(refresh), overlay,
                            G_CONNECT_SWAPPED);
    refresh(overlay);
    return overlay;
}
