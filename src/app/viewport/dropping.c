/* Images, and materials from their panel, that are dropped on a face. */
#include "app/files/drop.h"
#include "app/files/materials.h"
#include "app/files/opening.h"
#include "app/viewport/viewport-private.h"
#include "editor/edits/materials.h"
#include "editor/exchange/import.h"
#include "editor/exchange/material-files.h"

#include <glib/gi18n.h>

static ScHit hit_at(ScViewport *viewport, double x, double y)
{
    viewport->pointer = (vec2s){{(float)x, (float)y}};
    viewport->pointer_inside = true;
    sc_panes_follow_pointer(viewport);
    const ScPointer pointer = sc_viewport_tool_pointer(viewport);
    return sc_pick_in_view(sc_workspace_level(viewport->workspace), &pointer.view, pointer.pixel,
                           SC_PICK_VISIBLE_SURFACE, &pointer.fog, pointer.culled);
}

static gboolean on_drop(ScViewport *viewport, const GValue *value, double x, double y)
{
    ScWorkspace *workspace = viewport->workspace;
    sc_document_wait(sc_workspace_document(workspace));
    const ScHit hit = hit_at(viewport, x, y);
    if (G_VALUE_HOLDS(value, SC_TYPE_TOOLBOX)) {
        ScToolbox *toolbox = sc_workspace_toolbox(workspace);
        if (g_value_get_object(value) != toolbox)
            return FALSE;
        ScEdit *edit = sc_workspace_edit(workspace, _("Apply Material"));
        sc_edit_material_at(edit, hit, sc_toolbox_options(toolbox).material, false);
        return sc_workspace_apply(workspace, edit);
    }
    g_auto(GStrv) paths = sc_dropped_paths(workspace, value);
    if (paths != NULL && sc_is_material_file(paths[0]) && !sc_import_is_game_level(paths[0]))
        sc_add_materials_at(workspace, (const char *const *)paths, hit);
    else if (paths != NULL)
        sc_open_paths(workspace, (const char *const *)paths);
    return paths != NULL;
}

void sc_viewport_accept_drops(ScViewport *viewport)
{
    /* A drag from the Materials panel carries the toolbox, whose current material it is. */
    GType types[] = {GDK_TYPE_FILE_LIST, SC_TYPE_TOOLBOX};
    GtkDropTarget *target = gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY);
    gtk_drop_target_set_gtypes(target, types, G_N_ELEMENTS(types));
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), viewport);
    gtk_widget_add_controller(GTK_WIDGET(viewport), GTK_EVENT_CONTROLLER(target));
}
