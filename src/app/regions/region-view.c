#include "app/regions/region-view.h"

static const ScRegionView fresh_view = {.camera_region = SC_NO_REGION};

static void announce(ScWorkspace *workspace)
{
    g_signal_emit_by_name(workspace, "region-view-changed");
}

ScRegionView *sc_region_view_new(void)
{
    return g_memdup2(&fresh_view, sizeof fresh_view);
}

void sc_region_view_reset(ScWorkspace *workspace)
{
    *workspace->region_view = fresh_view;
    announce(workspace);
}

void sc_region_view_set_preview(ScWorkspace *workspace, ScRegionPreview preview)
{
    if (workspace->region_view->preview == preview)
        return;
    workspace->region_view->preview = preview;
    announce(workspace);
}

void sc_region_view_set_overlay(ScWorkspace *workspace, bool overlay)
{
    workspace->region_view->overlay = overlay;
    announce(workspace);
}

void sc_region_view_highlight(ScWorkspace *workspace, ScRegionSet regions)
{
    if (workspace->region_view->highlighted == regions)
        return;
    workspace->region_view->highlighted = regions;
    announce(workspace);
}

ScVisibilityOptions sc_region_view_options(const ScWorkspace *workspace)
{
    const ScRegionView *view = workspace->region_view;
    return view->has_options ? view->options
                             : sc_visibility_defaults(sc_workspace_level(workspace));
}

int sc_picked_region(const ScWorkspace *workspace)
{
    return sc_toolbox_options(workspace->toolbox).region;
}

void sc_pick_region(ScWorkspace *workspace, int region)
{
    ScToolOptions options = sc_toolbox_options(workspace->toolbox);
    options.region = region;
    sc_toolbox_set_options(workspace->toolbox, &options);
}

int sc_previewed_region(const ScWorkspace *workspace)
{
    const ScRegionView *view = workspace->region_view;
    if (view->preview == SC_CULL_NOTHING)
        return SC_NO_REGION;
    return view->preview == SC_CULL_FROM_CAMERA ? view->camera_region : sc_picked_region(workspace);
}

ScRegionSet sc_culled_regions(const ScWorkspace *workspace)
{
    return ~sc_regions_drawn_from(sc_level_regions(sc_workspace_level(workspace)),
                                  sc_previewed_region(workspace));
}

void sc_region_view_apply(ScWorkspace *workspace, ScFrame *frame)
{
    ScRegionView *view = workspace->region_view;
    const int camera_region = sc_region_at(frame->level, frame->view.eye);
    if (view->camera_region != camera_region) {
        view->camera_region = camera_region;
        g_signal_emit_by_name(workspace, "camera-region-changed");
    }
    frame->culled = sc_culled_regions(workspace);
    frame->highlighted = view->highlighted;
    frame->regions =
        view->overlay || view->highlighted != 0 || sc_toolbox_tool_is(workspace->toolbox, "region");
}
