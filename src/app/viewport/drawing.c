/* Fills in a frame for each pane, and has the one renderer draw them. */
#include "app/budget/budget-view.h"
#include "app/budget/heat-map.h"
#include "app/budget/proposal.h"
#include "app/console/console-view.h"
#include "app/lighting/scenarios.h"
#include "app/lighting/solo.h"
#include "app/regions/region-view.h"
#include "app/viewport/viewport-private.h"
#include "model/level/hierarchy.h"

/* Dark, so that the faint faces and their borders show whatever the fog's colour is. */
#define X_RAY_BACKGROUND ((ScRgba){22, 24, 28, 255})
#define GAP_COLOR ((ScColor){90, 90, 96})

static ScShading shading_of(const ScPane *pane)
{
    if (pane->shows[SC_SHOW_CLIPPED])
        return SC_SHADING_CLIPPED;
    return pane->shows[SC_SHOW_COLORS_ONLY] ? SC_SHADING_COLORS : SC_SHADING_TEXTURED;
}

/* Given a group, the renderer would look for its members on every frame. */
static GArray *list_outlined(const ScLevel *level, const ScSelection *selection)
{
    g_autoptr(GArray) all =
        sc_level_with_members(level, sc_selection_keys(selection), sc_selection_count(selection));
    GArray *keys = g_array_sized_new(FALSE, FALSE, sizeof(ScKey), all->len);
    for (guint i = 0; i < all->len; i++) {
        if (g_array_index(all, ScKey, i).kind != SC_KIND_GROUP)
            g_array_append_val(keys, g_array_index(all, ScKey, i));
    }
    return keys;
}

/* What the panes show is relit first. */
static void report_views(ScViewport *viewport)
{
    ScFrustum views[G_N_ELEMENTS(viewport->panes)];
    /* A walker may turn any way, so then all counts as in view. */
    const int count = viewport->play.walker != NULL ? 0 : viewport->pane_count;
    for (int i = 0; i < count; i++) {
        const ScView view = sc_pane_view(viewport, &viewport->panes[i]);
        const ScFog fog = sc_pane_fog(viewport, &viewport->panes[i]);
        views[i] = sc_frustum_new(&view, &fog);
    }
    sc_live_set_views(sc_workspace_live(viewport->workspace), views, count);
    sc_scenarios_set_views(viewport->workspace, views, count);
}

/* `frame` has what all panes share. */
static void draw_pane(ScViewport *viewport, const ScPane *pane, ScFrame frame)
{
    g_autoptr(ScOverlay) overlay = sc_overlay_new();
    frame.view = sc_pane_view(viewport, pane);
    frame.fog = sc_pane_fog(viewport, pane);
    frame.shading = shading_of(pane);
    frame.wireframe = pane->shows[SC_SHOW_WIREFRAME];
    frame.x_ray = pane->shows[SC_SHOW_X_RAY];
    frame.grid = pane->shows[SC_SHOW_GRID];
    frame.overlay = overlay;
    if (frame.x_ray)
        frame.background = X_RAY_BACKGROUND;
    /* Those views are for measuring. */
    if (frame.x_ray || frame.view.orthographic)
        frame.look = (ScLook){0};
    sc_play_fill_frame(viewport, &frame, overlay);
    sc_preview_mark_probes(sc_workspace_preview(viewport->workspace), &frame.view, overlay);
    const ScBudget *proposed = sc_proposal_shown(viewport->workspace);
    sc_heat_map_draw(viewport->workspace,
                     proposed != NULL ? proposed : sc_budget_view_latest(viewport->workspace),
                     overlay);
    sc_height_cut_draw(viewport, &frame.view, overlay);
    sc_sizes_draw_lines(viewport, &frame.view, overlay);
    sc_toolbox_draw(sc_workspace_toolbox(viewport->workspace), &frame.view, overlay);
    if (viewport->pane_count == 1) {
        sc_renderer_draw(viewport->renderer, &frame);
        return;
    }
    const GdkRectangle area = sc_pane_rectangle(viewport, pane);
    const int bottom = gtk_widget_get_height(GTK_WIDGET(viewport)) - area.y - area.height;
    const int scale = (int)frame.view.scale;
    sc_renderer_draw_at(viewport->renderer, &frame, area.x * scale, bottom * scale);
}

/* Its tiles are merged, so they stand neither for the selection nor for a region. */
static void show_exported(ScFrame *frame, const ScLevel *level)
{
    frame->level = level;
    frame->scenarios = (ScScenarioBlend){0};
    frame->selected_count = 0;
    frame->culled = 0;
}

const ScLevel *sc_viewport_console_level(const ScViewport *viewport, const ScFrame *frame)
{
    const ScScenarioBlend blend = frame->scenarios;
    const bool has_own_light = blend.from == SC_NO_ID &&
                               (blend.amount == 0 || blend.to == SC_NO_ID) && !frame->hide_paint &&
                               sc_solo_level(viewport->workspace) == NULL;
    if (!sc_look_has(&frame->look, SC_TRAIT_GEOMETRY) || !has_own_light)
        return NULL;
    return sc_budget_view_level(viewport->workspace, ~frame->culled, frame->editing);
}

/* Editing needs the level's own tiles: for the selection, and in the views for measuring. */
static const ScLevel *console_level_at_rest(const ScViewport *viewport, const ScFrame *frame)
{
    const bool at_rest = frame->selected_count == 0 && viewport->pane_count == 1 &&
                         !frame->view.orthographic && !viewport->panes[0].shows[SC_SHOW_X_RAY];
    return at_rest ? sc_viewport_console_level(viewport, frame) : NULL;
}

void sc_viewport_draw(ScViewport *viewport)
{
    ScWorkspace *workspace = viewport->workspace;
    const ScLevel *level = sc_workspace_level(workspace);
    const ScToolOptions options = sc_toolbox_options(sc_workspace_toolbox(workspace));
    if (viewport->outlined == NULL)
        viewport->outlined = list_outlined(level, sc_workspace_selection(workspace));
    ScFrame frame = {
        .level = level,
        .view = sc_pane_view(viewport, viewport->panes),
        .grid_height = options.working_height,
        .grid_step = options.grid_step,
        .light_frame = viewport->has_light_frames ? viewport->animation_ms / SC_LIGHT_FRAME_MS : 0,
        .seconds = viewport->animation_ms / 1000.0,
        .hide_paint = !viewport->shows_paint,
        .editing = true,
        .selected = (const ScKey *)viewport->outlined->data,
        .selected_count = viewport->outlined->len,
        .collision = sc_collision_view_vertices(viewport->collision),
        .look = sc_console_look(workspace),
    };
    const ScBudget *proposed = sc_proposal_shown(workspace);
    const ScProfile *profile =
        sc_level_profile(proposed != NULL ? proposed->geometry->level : level);
    if (proposed != NULL)
        frame.look = (ScLook){proposed->platform,
                              sc_profile_traits(profile, proposed->platform) |
                                  SC_TRAIT_BIT(SC_TRAIT_GEOMETRY) | SC_TRAIT_BIT(SC_TRAIT_TEXTURES),
                              proposed->textures->textures};
    sc_preview_set_draw_distance(
        sc_workspace_preview(workspace),
        sc_look_has(&frame.look, SC_TRAIT_GEOMETRY) ? profile->draw_distance : 0);
    report_views(viewport);
    if (sc_solo_level(workspace) != NULL)
        frame.level = sc_solo_level(workspace);
    else
        sc_preview_fill_light(sc_workspace_preview(workspace), &frame);
    if (viewport->play.walker != NULL) {
        sc_walk_mode_draw(viewport, &frame);
        return;
    }
    /* The first pane's camera stands for the player's. */
    sc_preview_fill_frame(sc_workspace_preview(workspace), &viewport->panes[0].camera, &frame);
    sc_region_view_apply(workspace, &frame);
    const ScLevel *exported =
        proposed != NULL ? proposed->geometry->level : sc_reduce_bar_level(viewport->reduce_bar);
    exported = exported != NULL ? exported : console_level_at_rest(viewport, &frame);
    if (exported != NULL)
        show_exported(&frame, exported);
    if (viewport->pane_count > 1)
        sc_renderer_clear(GAP_COLOR);
    for (int i = 0; i < viewport->pane_count; i++)
        draw_pane(viewport, &viewport->panes[i], frame);
}
