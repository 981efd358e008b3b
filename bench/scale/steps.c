/* A day's work in the real window, step by step. Each step starts from what the last one left. */
#include "app/files/export-memory.h"
#include "app/lighting/baking.h"
#include "app/regions/region-view.h"
#include "editor/edits/motion.h"
#include "editor/tools/gizmo.h"
#include "parts.h"
#include "turns.h"

#define LIMIT_MS 50
#define FRAME_MS 16
/* Longer than the pauses after which the window checks the level and settles its light. */
#define REST_MS 200
/* Longer than the wait for a draft. */
#define DRAFT_MS 3200
/* Long enough for a closed window to be destroyed, which happens when the loop is idle. */
#define CLOSING_MS 1500
#define DRAG_STEPS 3
#define WALK_FRAMES 5

typedef struct Step Step;

struct Step {
    const char *name; /* steps that share one share a line of the table; NULL goes on with it */
    void (*run)(const Session *session, const Step *step);
    const char *argument;
    int steps; /* that the history gains by it */
    const char *tool;
    ScId piece;
    float reach; /* of a drag, in cells */
    int limit;   /* of a step with a name, in ms; 0 for the usual one */
};

static void act(const Session *session, const Step *step)
{
    activate(session, step->argument);
}

static void open_again(const Session *session, const Step *step)
{
    open_level(session);
}

static void show_panel(const Session *session, const Step *step)
{
    raise_panel(session, step->argument);
}

static void await_draft(const Session *session, const Step *step)
{
    g_assert(sc_document_is_modified(sc_workspace_document(session->workspace)));
    run_for(DRAFT_MS);
}

static void toggle_live(const Session *session, const Step *step)
{
    ScWorkspace *workspace = session->workspace;
    sc_baking_choose(workspace, SC_BAKE_LIVE, !sc_baking_chosen(workspace, SC_BAKE_LIVE));
}

static void turn_sun(const Session *session, const Step *step)
{
    ScEdit *edit = sc_workspace_edit(session->workspace, "Turn the Sun");
    SC_EDIT(ScBakeSettings, edit, sc_level_bake(sc_edit_level(edit)))->sun_azimuth += 40;
    sc_workspace_apply(session->workspace, edit);
}

static void cull(const Session *session, const Step *step)
{
    sc_region_view_set_preview(session->workspace, SC_CULL_FROM_PICKED);
}

static void export(const Session *session, const Step *step)
{
    g_autofree char *path = g_strconcat(session->path, ".glb", NULL);
    sc_export_remember(session->workspace, path, (ScExportOptions){0});
    activate(session, "export-again");
}

/* Ends the turn under way, lets the viewport draw, and begins another. */
static void next_event(const Session *session)
{
    turn_end();
    await_frame(session);
    turn_begin();
}

static void walk(const Session *session, const Step *step)
{
    activate(session, "walk");
    for (int i = 0; i < WALK_FRAMES; i++)
        next_event(session);
    activate(session, "walk");
}

static vec3s handle_of_selection(const ScWorkspace *workspace, const ScView *view)
{
    const ScSelection *selection = sc_workspace_selection(workspace);
    const vec3s centre = sc_middle_of_base(sc_anchor_bounds(sc_workspace_level(workspace),
                                                            sc_selection_keys(selection),
                                                            sc_selection_count(selection)));
    return sc_vec3_step(centre, sc_vec3(1, 0, 0), sc_gizmo_radius(view, centre));
}

static void drag(const Session *session, const Step *step)
{
    ScToolbox *toolbox = sc_workspace_toolbox(session->workspace);
    ScToolOptions options = sc_toolbox_options(toolbox);
    options.piece = step->piece;
    options.fill = step->piece == FLOOR_PIECE;
    options.region = 1;
    options.region_brush = SC_MAX_REGION_BRUSH;
    sc_toolbox_set_options(toolbox, &options);
    sc_toolbox_set_tool(toolbox, step->tool);
    next_event(session);
    ScPointer pointer = {sc_viewport_view(session->viewport)};
    const vec3s from = g_str_equal(step->tool, "move")
                           ? handle_of_selection(session->workspace, &pointer.view)
                           : on_hills(LEVEL_SIDE / 4.0F, LEVEL_SIDE / 4.0F);
    sc_view_project(&pointer.view, from, &pointer.pixel);
    sc_toolbox_move(toolbox, &pointer);
    sc_toolbox_press(toolbox, &pointer, 1);
    for (int i = 1; i <= DRAG_STEPS; i++) {
        next_event(session);
        const vec3s to = sc_vec3_step(from, sc_vec3(1, 0, 1), step->reach * i / DRAG_STEPS);
        sc_view_project(&pointer.view, to, &pointer.pixel);
        sc_toolbox_move(toolbox, &pointer);
    }
    next_event(session);
    sc_toolbox_release(toolbox, &pointer);
}

static const Step opening[] = {
    {"Open, with the first frame and check", open_again},
    {"Open over another level", open_again},
    {"Select a tile, and slide it", drag, .tool = "select"},
    {NULL, drag, .steps = 1, "select", .reach = 6},
    {NULL, act, "undo", -1},
    {"Select All", act, "select-all"},
    {"Copy everything", act, "copy"},
    {0},
};

/* These leave the level as they found it. */
static const Step editing[] = {
    {"Move everything", act, "select-all"},
    {NULL, drag, .steps = 1, "move", .reach = 6},
    {"Undo and redo that", act, "undo", -1},
    {NULL, act, "redo", 1},
    {NULL, act, "undo", -1},
    {"Delete everything, and undo", act, "delete", 1},
    {NULL, act, "undo", -1},
    {"Duplicate everything, and undo", act, "select-all"},
    {NULL, act, "duplicate", 1},
    {NULL, act, "undo", -1},
    {"Paste everything, and undo", act, "paste", 1},
    {NULL, act, "undo", -1},
    {"Fill with 1,024 floors", drag, .steps = 1, "place", FLOOR_PIECE, 62},
    {NULL, act, "undo", -1},
    {"Lay a run of walls", drag, .steps = 1, "place", WALL_PIECE, 62},
    {NULL, act, "undo", -1},
    {"Draw a brush of 62 by 62 cells", drag, .steps = 1, "brush", .reach = 62},
    {NULL, act, "undo", -1},
    {0},
};

static const Step grouping[] = {
    {"Group everything", act, "select-all"},
    {NULL, act, "group", 1},
    {"Move that group", drag, .steps = 1, "move", .reach = 6, .limit = FRAME_MS},
    {"Undo and redo that", act, "undo", -1},
    {NULL, act, "redo", 1},
    {NULL, act, "undo", -1},
    {NULL, act, "undo", -1},
    {0},
};

static const Step others[] = {
    {"Turn the sun with Live on", turn_sun, .steps = 1},
    {"Turn Live off", toggle_live},
    {0},
};

static const Step finishing[] = {
    {"Bake, and apply it", turn_sun, .steps = 1},
    {NULL, act, "bake", 1},
    {"Paint", drag, .steps = 1, "paint", .reach = 6},
    {"Write a draft", await_draft},
    {"Hide everything, and show it", act, "select-all"},
    {NULL, act, "hide", 1},
    {NULL, act, "show-all", 1},
    {"Wireframe", act, "wireframe"},
    {NULL, act, "wireframe"},
    {"Regions: panel, painting, culling", show_panel, "visibility"},
    {NULL, drag, .steps = 1, "region", .reach = 62},
    {NULL, cull},
    {"The Problems panel", show_panel, "problems"},
    {"The History panel", show_panel, "history"},
    {"The Level Settings panel", show_panel, "level"},
    {"Enter and leave walk mode", walk},
    {"Export", export},
    {"Save", act, "save"},
    {0},
};

static void take_step(const Session *session, const Step *step)
{
    const ScHistory *history = sc_document_history(sc_workspace_document(session->workspace));
    const int before = (int)sc_history_position(history);
    turn_begin();
    step->run(session, step);
    turn_end();
    await_rest(session, REST_MS);
    /* A press that missed would look very quick. */
    g_assert_cmpint((int)sc_history_position(history), ==, before + step->steps);
}

static bool take_steps(const Session *session, const Step *steps, const char *note)
{
    bool quick = true;
    for (const Step *step = steps; step->run != NULL;) {
        g_autofree char *name = g_strconcat(step->name, note, NULL);
        const int limit = step->limit > 0 ? step->limit : LIMIT_MS;
        take_longest_turn();
        do
            take_step(session, step++);
        while (step->run != NULL && step->name == NULL);
        quick = report_against(name, take_longest_turn(), limit) && quick;
    }
    return quick;
}

/* Gives up the session's hold on the workspace, so that freeing that is timed too. */
static bool time_closing(const Session *session)
{
    take_longest_turn();
    turn_begin();
    gtk_window_close(GTK_WINDOW(session->window));
    g_assert(sc_workspace_window(session->workspace) == NULL);
    g_object_unref(session->workspace);
    turn_end();
    run_for(CLOSING_MS);
    return report_against("Close", take_longest_turn(), LIMIT_MS);
}

bool time_window(const char *path)
{
    const Session session = session_open(path);
    await_rest(&session, REST_MS);
    bool quick = take_steps(&session, opening, "");
    quick = take_steps(&session, grouping, "") && quick;
    quick = take_steps(&session, editing, ", Live on") && quick;
    quick = take_steps(&session, others, "") && quick;
    quick = take_steps(&session, editing, ", Live off") && quick;
    quick = take_steps(&session, finishing, "") && quick;
    return time_closing(&session) && quick;
}
