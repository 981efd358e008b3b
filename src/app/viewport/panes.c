/* Dividing the viewport into panes, and the menu button in the corner of each. */
#include "app/viewport/viewport-private.h"
#include "app/widgets/parts.h"

#include <glib/gi18n.h>

/* In pixels of the user interface. */
#define GAP 2

/* The axis that each pane starts looking along. The first has perspective. */
static const int first_axes[SC_MAX_PANES] = {SC_NO_AXIS, 1, 2, 0};

int sc_panes_shown(const ScViewport *viewport)
{
    return viewport->play.walker != NULL ? 1 : viewport->pane_count;
}

/* All have one size, so that the renderer keeps its buffers from one to the next. */
GdkRectangle sc_pane_rectangle(ScViewport *viewport, const ScPane *pane)
{
    const int index = (int)(pane - viewport->panes);
    const int width = gtk_widget_get_width(GTK_WIDGET(viewport));
    const int height = gtk_widget_get_height(GTK_WIDGET(viewport));
    GdkRectangle area = {0, 0, sc_panes_shown(viewport) > 1 ? (width - GAP) / 2 : width,
                         sc_panes_shown(viewport) > 2 ? (height - GAP) / 2 : height};
    area.x = index % 2 == 1 ? width - area.width : 0;
    area.y = index >= 2 ? height - area.height : 0;
    return area;
}

ScView sc_pane_view(ScViewport *viewport, const ScPane *pane)
{
    const GdkRectangle area = sc_pane_rectangle(viewport, pane);
    const int scale = gtk_widget_get_scale_factor(GTK_WIDGET(viewport));
    /* The clipping planes can do with the scene as it was last drawn. */
    ScView view =
        sc_camera_view(&pane->camera, viewport->scene, area.width * scale, area.height * scale);
    view.scale = scale;
    view.cut = viewport->cut.on;
    view.cut_height = viewport->cut.height;
    return view;
}

ScFog sc_pane_fog(const ScViewport *viewport, const ScPane *pane)
{
    if (pane != viewport->panes || pane->shows[SC_SHOW_X_RAY])
        return (ScFog){0};
    return sc_preview_fog(sc_workspace_preview(viewport->workspace));
}

int sc_pane_axis(const ScPane *pane)
{
    const ScView view = sc_camera_view(&pane->camera, sc_bounds_empty(), 1, 1);
    return view.orthographic ? sc_view_plane_axis(&view) : SC_NO_AXIS;
}

void sc_panes_refresh(ScViewport *viewport)
{
    static const char *const names[] = {N_("Side"), N_("Top"),
                                        N_("Front"), [SC_NO_AXIS] = N_("3D")};
    for (int i = 0; i < SC_MAX_PANES; i++) {
        ScPane *pane = &viewport->panes[i];
        const char *name = _(names[sc_pane_axis(pane)]);
        if (g_strcmp0(name, gtk_menu_button_get_label(pane->button)) != 0)
            gtk_menu_button_set_label(pane->button, name);
        gtk_widget_set_visible(GTK_WIDGET(pane->button),
                               viewport->play.walker == NULL && i < viewport->pane_count);
        sc_set_css_class(GTK_WIDGET(pane->button), "current",
                         viewport->pane_count > 1 && pane == viewport->pane);
    }
    if (viewport->announced_axis == sc_pane_axis(viewport->pane))
        return;
    viewport->announced_axis = sc_pane_axis(viewport->pane);
    g_object_notify(G_OBJECT(viewport), "top-view");
    g_object_notify(G_OBJECT(viewport), "front-view");
    g_object_notify(G_OBJECT(viewport), "side-view");
}

void sc_panes_choose(ScViewport *viewport, ScPane *pane)
{
    if (pane == viewport->pane)
        return;
    viewport->pane = pane;
    for (ScShowOption option = 0; option < SC_SHOW_COUNT; option++)
        g_object_notify(G_OBJECT(viewport), sc_show_option_names[option]);
    sc_panes_refresh(viewport);
}

void sc_panes_follow_pointer(ScViewport *viewport)
{
    for (int i = 0; i < sc_panes_shown(viewport); i++) {
        const GdkRectangle area = sc_pane_rectangle(viewport, &viewport->panes[i]);
        if (gdk_rectangle_contains_point(&area, (int)viewport->pointer.x, (int)viewport->pointer.y))
            sc_panes_choose(viewport, &viewport->panes[i]);
    }
}

void sc_panes_set_count(ScViewport *viewport, int count)
{
    sc_toolbox_cancel(sc_workspace_toolbox(viewport->workspace));
    const int before = viewport->pane_count;
    viewport->pane_count = count == 3 ? SC_MAX_PANES : count;
    for (int i = before; i < viewport->pane_count; i++)
        sc_pane_frame_selection(viewport, &viewport->panes[i]);
    if (viewport->pane >= viewport->panes + viewport->pane_count)
        sc_panes_choose(viewport, viewport->panes);
    if (viewport->pointer_inside)
        sc_panes_follow_pointer(viewport);
    if (viewport->frame_when_sized)
        sc_viewport_keep_framed(viewport);
    else
        sc_viewport_moved(viewport);
}

static gboolean place_button(ScViewport *viewport, GtkWidget *child, GdkRectangle *place)
{
    for (int i = 0; i < SC_MAX_PANES; i++) {
        if (child != GTK_WIDGET(viewport->panes[i].button))
            continue;
        GtkRequisition size;
        gtk_widget_get_preferred_size(child, NULL, &size);
        const GdkRectangle area = sc_pane_rectangle(viewport, &viewport->panes[i]);
        *place = (GdkRectangle){area.x, area.y, size.width, size.height};
        return TRUE;
    }
    return FALSE;
}

/* The keyboard can open the menu of a pane that the pointer is not in. */
static void on_menu_shown(ScViewport *viewport, GtkPopover *menu)
{
    for (int i = 0; i < SC_MAX_PANES; i++) {
        if (gtk_menu_button_get_popover(viewport->panes[i].button) == menu)
            sc_panes_choose(viewport, &viewport->panes[i]);
    }
}

/* The keys go back to the level. */
static void on_menu_closed(ScViewport *viewport)
{
    gtk_widget_grab_focus(GTK_WIDGET(viewport));
}

void sc_panes_build(ScViewport *viewport, GtkOverlay *overlay)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/app/sconce/Sconce/ui/pane-menu.ui");
    for (int i = 0; i < SC_MAX_PANES; i++) {
        ScPane *pane = &viewport->panes[i];
        *pane = (ScPane){sc_camera_default(), sc_camera_default(),
                         .shows = {[SC_SHOW_GRID] = true, [SC_SHOW_X_RAY] = i >= 2}};
        if (first_axes[i] != SC_NO_AXIS)
            sc_camera_look_along(&pane->camera, first_axes[i]);
        pane->button = g_object_new(GTK_TYPE_MENU_BUTTON, "name", "pane-menu", "menu-model",
                                    gtk_builder_get_object(builder, "menu"), NULL);
        sc_describe(GTK_WIDGET(pane->button), _("View"), _("What this pane shows"));
        GtkPopover *menu = gtk_menu_button_get_popover(pane->button);
        gtk_popover_set_has_arrow(menu, FALSE);
        gtk_widget_set_halign(GTK_WIDGET(menu), GTK_ALIGN_START);
        g_signal_connect_swapped(menu, "show", G_CALLBACK(on_menu_shown), viewport);
        g_signal_connect_swapped(menu, "closed", G_CALLBACK(on_menu_closed), viewport);
        gtk_overlay_add_overlay(overlay, GTK_WIDGET(pane->button));
    }
    g_signal_connect_swapped(overlay, "get-child-position", G_CALLBACK(place_button), viewport);
    viewport->pane = viewport->panes;
    viewport->pane_count = 1;
    sc_panes_refresh(viewport);
}
