/* How one window looks at regions. None of it is in the level or its history.
 *
 * The workspace emits "region-view-changed" for it, and "camera-region-changed". */
#pragma once

#include "app/workspace/workspace.h"
#include "editor/visibility/visibility.h"
#include "render/frame.h"

typedef enum {
    SC_CULL_NOTHING,
    SC_CULL_FROM_CAMERA,
    SC_CULL_FROM_PICKED, /* from the region that the tool paints */
} ScRegionPreview;

typedef struct {
    ScRegionPreview preview;
    bool overlay;   /* the tool and a highlight show it in any case */
    bool symmetric; /* a change in the matrix is mirrored */
    ScRegionSet highlighted;
    int camera_region; /* as last drawn */
    bool has_options;
    ScVisibilityOptions options; /* as last chosen for this level */
} ScRegionView;

void sc_region_view_init(ScWorkspace *workspace);
/* It starts afresh with each level. */
ScRegionView *sc_region_view(const ScWorkspace *workspace);

void sc_region_view_set_preview(ScWorkspace *workspace, ScRegionPreview preview);
void sc_region_view_set_overlay(ScWorkspace *workspace, bool overlay);
void sc_region_view_highlight(ScWorkspace *workspace, ScRegionSet regions);
/* Those of the level's last generation, until the user has chosen. */
ScVisibilityOptions sc_region_view_options(const ScWorkspace *workspace);

/* The region that the tool paints and the matrix marks. */
int sc_picked_region(const ScWorkspace *workspace);
void sc_pick_region(ScWorkspace *workspace, int region);
/* SC_NO_REGION when the preview draws everything for want of one. */
int sc_previewed_region(const ScWorkspace *workspace);
/* What the preview leaves out. */
ScRegionSet sc_culled_regions(const ScWorkspace *workspace);

/* Sets the culling and the overlay of a frame that has its view. */
void sc_region_view_apply(ScWorkspace *workspace, ScFrame *frame);
