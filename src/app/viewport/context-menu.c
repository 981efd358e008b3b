/* The menu of a right click. */
#include "app/viewport/viewport-private.h"
#include "app/widgets/selection-menu.h"
#include "editor/edits/groups.h"
#include "editor/tools/indicators.h"
#include "model/level/hierarchy.h"

/* A click on something that is selected already, or on nothing, keeps the selection. */
static void select_pointed(const ScWorkspace *workspace, const ScPointer *pointer)
{
    ScToolContext context = {sc_workspace_document(workspace),
                             sc_toolbox_options(sc_workspace_toolbox(workspace)), *pointer,
                             .pointer_inside = true};
    const ScHit hit = sc_tool_selectable_hit(&context);
    if (!hit.found)
        return;
    const ScLevel *level = sc_workspace_level(workspace);
    ScSelection *selection = sc_workspace_selection(workspace);
    for (const ScRecord *node = sc_level_find(level, hit.key); node != NULL;
         node = SC_RECORD(sc_level_parent_of(level, node))) {
        if (sc_selection_contains(selection, sc_record_key(node)))
            return;
    }
    const ScKey key = sc_level_outermost(level, hit.key,
                                         sc_document_open_group(sc_workspace_document(workspace)));
    /* As a left click does. */
    if (!sc_is_in_open_group(sc_workspace_document(workspace), key))
        sc_document_set_open_group(sc_workspace_document(workspace),
                                   sc_level_find(level, key)->parent);
    sc_selection_change(selection, SC_SELECT_REPLACE, &key, 1);
}

/* An item acts just after the menu closes, and Paste then aims at the place of the click. */
static void on_closed(ScViewport *viewport)
{
    viewport->pointer_inside = true;
}

void sc_context_menu_show(ScViewport *viewport, const ScPointer *pointer)
{
    select_pointed(viewport->workspace, pointer);
    sc_selection_menu_show(&viewport->context_menu, GTK_WIDGET(viewport), viewport->pointer.x,
                           viewport->pointer.y);
    g_signal_connect_swapped(viewport->context_menu, "closed", G_CALLBACK(on_closed), viewport);
}
