#include "app/regions/region-view.h"

static const ScRegionView fresh_view = {.camera_region = SC_NO_REGION};

static void announce(ScWorkspace *workspace)
{
    g_signal_emit_by_name(workspace, "region-view-changed");
}

ScRegionView *sc_region_view(const ScWorkspace *workspace)
{
    return sc_workspace_state(workspace, "region-view", sizeof(ScRegionView), g_free);
}

static void on_level_changed(ScWorkspace *workspace, const ScChange *change)
{
    if (change->key_count != 0)
        return;
    *sc_region_view(workspace) = fresh_view;
    announce(workspace);
}

void sc_region_view_init(ScWorkspace *workspace)
{
    *sc_region_view(workspace) = fresh_view;
    g_signal_connect_object(sc_workspace_document(workspace), "changed",
                            G_CALLBACK(on_level_changed), workspace, G_CONNECT_SWAPPED);
}

void sc_region_view_set_preview(ScWorkspace *workspace, ScRegionPreview preview)
{
    if (sc_region_view(workspace)->preview == preview)
        return;
    sc_region_view(workspace)->preview = preview;
    announce(workspace);
}

void sc_region_view_set_overlay(ScWorkspace *workspace, bool overlay)
{
    sc_region_view(workspace)->overlay = overlay;
    announce(workspace);
}

void sc_region_view_highlight(ScWorkspace *workspace, ScRegionSet regions)
{
    if (sc_region_view(workspace)->highlighted == regions)
        return;
    sc_region_view(workspace)->highlighted = regions;
    announce(workspace);
}

ScVisibilityOptions sc_region_view_options(const ScWorkspace *workspace)
{
    const ScRegionView *view = sc_region_view(workspace);
    return view->has_options ? view->options
                             : sc_visibility_last_options(sc_workspace_level(workspace));
}

int sc_picked_region(const ScWorkspace *workspace)
{
    return sc_toolbox_options(sc_workspace_toolbox(workspace)).region;
}

void sc_pick_region(ScWorkspace *workspace, int region)
{
    ScToolOptions options = sc_toolbox_options(sc_workspace_toolbox(workspace));
    options.region = region;
    sc_toolbox_set_options(sc_workspace_toolbox(workspace), &options);
}

int sc_previewed_region(const ScWorkspace *workspace)
{
    const ScRegionView *view = sc_region_view(workspace);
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
    ScRegionView *view = sc_region_view(workspace);
    const int camera_region = sc_region_at(frame->level, frame->view.eye);
    if (view->camera_region != camera_region) {
        view->camera_region = camera_region;
        g_signal_emit_by_name(workspace, "camera-region-changed");
    }
    frame->culled = sc_culled_regions(workspace);
    frame->highlighted = view->highlighted;
    frame->regions = view->overlay || view->highlighted != 0 ||
                     sc_toolbox_tool_is(sc_workspace_toolbox(workspace), "region");
}
