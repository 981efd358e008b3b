/* The height cut: its field over the picture, and the lines where it goes through walls. */
#include "app/viewport/viewport-private.h"
#include "app/widgets/entry.h"
#include "app/widgets/parts.h"
#include "editor/spatial/pick.h"
#include "editor/spatial/section.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

/* In cells: over the head of the player, and through most doors and windows. */
#define FIRST_HEIGHT 2.0F
#define FIELD_STEP 0.5
#define MAX_FLOORS 16
#define LINE_PEN ((ScPen){{255, 105, 150, 255}, 2, SC_DEPTH_IN_SCENE})

void sc_height_cut_refresh(ScViewport *viewport)
{
    ScHeightCut *cut = &viewport->cut;
    g_clear_pointer(&cut->section, g_array_unref);
    sc_entry_show_number(SC_ENTRY(cut->field), cut->height);
    const bool shown = cut->on && viewport->play.walker == NULL;
    if (!shown && gtk_widget_get_focus_child(cut->bar) != NULL)
        gtk_widget_grab_focus(GTK_WIDGET(viewport));
    gtk_widget_set_visible(cut->bar, shown);
    sc_viewport_point(viewport);
    sc_viewport_redraw(viewport);
}

/* The lowest floor under the camera's pivot, which is the ground where that is a hill. */
static float ground_height(const ScViewport *viewport)
{
    const ScLevel *level = sc_workspace_level(viewport->workspace);
    ScRay ray = {viewport->pane->camera.pivot, sc_vec3(0, -1, 0)};
    ray.origin.y = sc_level_bounds(level).max.y + 1;
    float ground = -INFINITY;
    for (int i = 0; i < MAX_FLOORS; i++) {
        const ScHit hit = sc_pick(level, ray, SC_PICK_VISIBLE_SURFACE);
        if (!hit.found)
            break;
        ground = hit.point.y;
        ray.origin.y = ground - (float)FIELD_STEP;
    }
    return ground;
}

void sc_height_cut_switch(ScViewport *viewport, bool on)
{
    ScHeightCut *cut = &viewport->cut;
    ScToolbox *toolbox = sc_workspace_toolbox(viewport->workspace);
    if (on && !cut->on && !cut->chosen) {
        const ScBounds selected = sc_toolbox_selection_bounds(toolbox);
        cut->height = FIRST_HEIGHT + (sc_bounds_is_empty(selected)
                                          ? fmaxf(sc_toolbox_options(toolbox).working_height,
                                                  roundf(ground_height(viewport)))
                                          : roundf(selected.min.y));
    }
    cut->on = on;
    sc_height_cut_refresh(viewport);
}

static void set_height(ScViewport *viewport, double height)
{
    viewport->cut.height = (float)height;
    viewport->cut.chosen = true;
    sc_height_cut_refresh(viewport);
}

void sc_viewport_move_cut(ScViewport *viewport, int steps)
{
    const float step = sc_toolbox_options(sc_workspace_toolbox(viewport->workspace)).grid_step;
    if (viewport->cut.on)
        set_height(viewport, viewport->cut.height + step * steps);
    else
        g_object_set(viewport, "height-cut", TRUE, NULL);
}

void sc_height_cut_draw(ScViewport *viewport, const ScView *view, ScOverlay *overlay)
{
    ScHeightCut *cut = &viewport->cut;
    if (!cut->on)
        return;
    if (cut->section == NULL)
        cut->section =
            sc_level_section(sc_workspace_level(viewport->workspace), sc_view_ceiling(view));
    for (guint i = 0; i < cut->section->len; i++) {
        const ScSectionLine *line = &g_array_index(cut->section, ScSectionLine, i);
        sc_overlay_line(overlay, line->from, line->to, LINE_PEN);
    }
}

void sc_height_cut_build(ScViewport *viewport, GtkOverlay *overlay)
{
    ScHeightCut *cut = &viewport->cut;
    cut->bar = g_object_new(GTK_TYPE_BOX, "name", "cut-bar", "spacing", SC_SPACING, "visible",
                            FALSE, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, NULL);
    cut->field = sc_number_entry_new(-SC_MAX_COORDINATE, SC_MAX_COORDINATE, FIELD_STEP);
    gtk_widget_set_name(cut->field, "cut-height");
    sc_describe(cut->field, _("Cut at"),
                _("What is above this height is hidden (Alt+Page Up and Alt+Page Down)"));
    g_signal_connect_swapped(cut->field, "number", G_CALLBACK(set_height), viewport);
    gtk_box_append(GTK_BOX(cut->bar), gtk_label_new(_("Cut at")));
    gtk_box_append(GTK_BOX(cut->bar), cut->field);
    gtk_box_append(GTK_BOX(cut->bar),
                   sc_icon_button_new("window-close-symbolic", _("End the Height Cut (Alt+C)"),
                                      "win.height-cut"));
    gtk_overlay_add_overlay(overlay, cut->bar);
}
