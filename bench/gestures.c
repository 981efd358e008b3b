/* A step is all that the window asks for when the pointer moves: the move, the hint and the data of
 * the overlay. */
#include "bench.h"
#include "editor/edits/commands.h"
#include "editor/spatial/pick.h"
#include "editor/tools/gizmo.h"
#include "editor/tools/toolbox.h"
#include "render/camera.h"

#include <stdio.h>

#define STEPS 100
#define LIMIT_MS 5.0
#define WIDTH 1600
#define HEIGHT 1000

typedef enum {
    NOTHING,
    ONE_TILE,
    LIVE_TILES, /* as many as follow a drag at once */
    EVERYTHING,
    SMALL_BRUSH, /* about as large as follows a drag at once */
    HUGE_BRUSH,
} Selected;

typedef enum {
    HOVER,
    FROM_GROUND,
    FROM_SELECTION,
    FROM_HANDLE,
} Start;

typedef struct {
    const char *name;
    const char *tool;
    Start start;
    Selected selected;
    ScId piece;
    bool shift;
    ScPaintMode paint_mode;
    float radius;
} Trial;

static const Trial trials[] = {
    {"Hover: Select", "select", HOVER},
    {"Hover: Turn, all selected", "turn", HOVER, EVERYTHING},
    {"Hover: Place a wall", "place", HOVER, .piece = WALL_PIECE},
    {"Hover: Brush, all selected", "brush", HOVER, EVERYTHING},
    {"Hover: Object", "object", HOVER},
    {"Select a box", "select", FROM_GROUND},
    {"Slide one tile", "select", FROM_SELECTION, ONE_TILE},
    {"Move many tiles", "move", FROM_HANDLE, LIVE_TILES},
    {"Turn many tiles", "turn", FROM_HANDLE, LIVE_TILES},
    {"Scale many tiles", "scale", FROM_HANDLE, LIVE_TILES},
    {"Move everything", "move", FROM_HANDLE, EVERYTHING},
    {"Scale a small brush", "scale", FROM_HANDLE, SMALL_BRUSH},
    {"Move a huge brush", "move", FROM_HANDLE, HUGE_BRUSH},
    {"Place a run of walls", "place", FROM_GROUND, .piece = WALL_PIECE},
    {"Fill with floors", "place", FROM_GROUND, .piece = FLOOR_PIECE, .shift = true},
    {"Erase", "erase", FROM_GROUND},
    {"Draw a brush", "brush", FROM_GROUND},
    {"Resize a small brush", "brush", FROM_SELECTION, SMALL_BRUSH},
    {"Resize a huge brush", "brush", FROM_SELECTION, HUGE_BRUSH},
    {"Place an object", "object", FROM_GROUND},
    {"Paint, radius 2", "paint", FROM_GROUND, .radius = 2},
    {"Paint, radius 4", "paint", FROM_GROUND, .radius = 4},
    {"Smooth the light, radius 2", "paint", FROM_GROUND, .shift = true,
     .paint_mode = SC_PAINT_SMOOTH, .radius = 2},
};

typedef struct {
    double press, steps[STEPS], release;
} Times;

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* A busy machine lengthens a few steps even in CPU time, so the limit is on all but the slowest 2%.
 */
static bool report(const char *name, Times *times)
{
    qsort(times->steps, STEPS, sizeof(double), compare_times);
    const double high = times->steps[STEPS * 98 / 100 - 1];
    printf("%-28s %7.2f %7.2f %7.2f %7.2f %8.1f%s\n", name, times->steps[STEPS / 2], high,
           times->steps[STEPS - 1], times->press, times->release,
           high < LIMIT_MS ? "" : "  TOO SLOW");
    return high < LIMIT_MS;
}

static ScPointer pointer_at(vec3s point)
{
    const vec3s middle = sc_vec3(LEVEL_SIDE / 2.0F, 0, LEVEL_SIDE / 2.0F);
    const ScCamera camera = sc_camera_looking(glms_vec3_add(middle, sc_vec3(10, 90, 110)), middle);
    const ScBounds scene = sc_bounds_grow((ScBounds){middle, middle}, LEVEL_SIDE);
    ScPointer pointer = {sc_camera_view(&camera, scene, WIDTH, HEIGHT)};
    sc_view_project(&pointer.view, point, &pointer.pixel);
    return pointer;
}

static void select_brush(ScDocument *document, vec3s size)
{
    ScBrush *brush = sc_brush_new();
    brush->tile.placed.transform = (ScTransform){sc_vec3(40, 4, 40), .scale = size};
    ScEdit *edit = sc_document_edit(document, "Add");
    const ScKey key = sc_edit_add(edit, SC_RECORD(brush));
    sc_document_apply(document, edit, NULL);
    sc_selection_change(sc_document_selection(document), SC_SELECT_REPLACE, &key, 1);
}

static void select_tiles(ScDocument *document, guint maximum)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    const guint count = sc_level_count(sc_document_level(document), SC_KIND_TILE);
    for (ScKey key = {SC_KIND_TILE, count > maximum ? count / 2 : 1};
         keys->len < MIN(maximum, count); key.id++)
        g_array_append_val(keys, key);
    sc_selection_change(sc_document_selection(document), SC_SELECT_REPLACE,
                        (const ScKey *)keys->data, keys->len);
}

/* Makes the selection, and returns where the press goes. */
static ScPointer prepare(ScDocument *document, const Trial *trial)
{
    const ScLevel *level = sc_document_level(document);
    ScSelection *selection = sc_document_selection(document);
    const ScPointer ground = pointer_at(on_hills(20.5F, 20.5F));
    if (trial->selected == ONE_TILE) {
        const ScHit hit = sc_pick(level, sc_pointer_ray(&ground), SC_PICK_SELECTABLE);
        sc_selection_change(selection, SC_SELECT_REPLACE, &hit.key, 1);
        return ground;
    }
    if (trial->selected == LIVE_TILES || trial->selected == EVERYTHING)
        select_tiles(document, trial->selected == EVERYTHING ? G_MAXUINT : SC_LIVE_WORK);
    else if (trial->selected != NOTHING)
        select_brush(document,
                     trial->selected == HUGE_BRUSH ? sc_vec3(64, 16, 64) : sc_vec3(24, 4, 24));
    if (trial->start == FROM_SELECTION) {
        const ScBounds bounds = sc_selection_bounds(selection, level);
        const vec3s centre = sc_bounds_center(bounds);
        return pointer_at(sc_vec3(centre.x, centre.y, bounds.max.z));
    }
    if (trial->start != FROM_HANDLE)
        return ground;
    const vec3s centre = sc_middle_of_base(
        sc_anchor_bounds(level, sc_selection_keys(selection), sc_selection_count(selection)));
    return pointer_at(
        sc_vec3_step(centre, sc_vec3(1, 0, 0), sc_gizmo_radius(&ground.view, centre)));
}

static void show(ScToolbox *toolbox, const ScView *view)
{
    g_autoptr(ScOverlay) overlay = sc_overlay_new();
    sc_toolbox_draw(toolbox, view, overlay);
    g_free(sc_toolbox_hint(toolbox));
}

static Times run(const ScLevel *level, const Trial *trial)
{
    g_autoptr(ScDocument) document = sc_document_new();
    sc_document_reset(document, sc_level_copy(level), NULL, false);
    g_autoptr(ScToolbox) toolbox = sc_toolbox_new(document);
    ScToolOptions options = sc_toolbox_options(toolbox);
    options.piece = trial->piece;
    options.paint.mode = trial->paint_mode;
    options.paint.radius = trial->radius;
    sc_toolbox_set_options(toolbox, &options);
    sc_toolbox_set_tool(toolbox, trial->tool);
    ScPointer pointer = prepare(document, trial);
    pointer.shift = trial->shift;
    sc_toolbox_move(toolbox, &pointer);
    show(toolbox, &pointer.view);
    const guint history = sc_history_length(sc_document_history(document));

    Times times = {0};
    double start = thread_time();
    if (trial->start != HOVER)
        sc_toolbox_press(toolbox, &pointer, 1);
    times.press = thread_time() - start;
    /* Without snapping, every step changes the level. */
    pointer.control = trial->start == FROM_HANDLE || trial->start == FROM_SELECTION;
    /* Erasing is slowest for a quick stroke, so that one goes to and fro. */
    for (int i = 0; i < STEPS; i++) {
        const float swing = g_str_equal(trial->tool, "erase") ? (i % 2 == 0 ? 60 : -60) : 0;
        pointer.pixel = glms_vec2_add(pointer.pixel, (vec2s){{7 + swing, 5}});
        start = thread_time();
        sc_toolbox_move(toolbox, &pointer);
        show(toolbox, &pointer.view);
        times.steps[i] = thread_time() - start;
    }
    start = process_time();
    if (trial->start != HOVER)
        sc_toolbox_release(toolbox, &pointer);
    times.release = process_time() - start;

    /* A press that missed would look very quick. */
    const bool edits = trial->start != HOVER &&
                       (!g_str_equal(trial->tool, "select") || trial->start == FROM_SELECTION);
    g_assert_cmpuint(sc_history_length(sc_document_history(document)), ==, history + edits);
    return times;
}

bool time_gestures(const ScLevel *level)
{
    printf("%-28s %7s %7s %7s %7s %8s\n", "CPU ms for a step", "median", "98%", "worst", "press",
           "release");
    bool quick = true;
    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++) {
        Times times = run(level, &trials[i]);
        quick = report(trials[i].name, &times) && quick;
    }
    return quick;
}
