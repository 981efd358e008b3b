/* The work on a level that needs no window. Each piece is timed a few times, and the best counts.
 */
#include "editor/edits/commands.h"
#include "editor/exchange/export.h"
#include "editor/files/guarded-file.h"
#include "editor/problems/problems.h"
#include "editor/tools/toolbox.h"
#include "model/level/level-query.h"
#include "parts.h"

#define REPEATS 3
#define CACHE_BYTES (48 << 20)
#define PAINT_STEPS 40
#define PAINT_RADIUS 2
#define CELLS_PER_PAINT_STEP 0.5F

static ScLevel *time_open(const char *path, Time *best)
{
    g_autoptr(GError) error = NULL;
    ScLevel *level = NULL;
    for (int i = 0; i < REPEATS; i++) {
        g_autofree char *stamp = NULL;
        sc_level_free(level);
        const Time start = now();
        level = sc_guarded_open(path, &stamp, &error);
        keep_best(best, start);
        g_assert_no_error(error);
    }
    return level;
}

static void time_writing(const ScLevel *level, const char *path, Time *times)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *export_path = g_strconcat(path, ".glb", NULL);
    for (int i = 0; i < REPEATS; i++) {
        ScSaved saved = {0};
        Time start = now();
        sc_guarded_save(level, path, NULL, &saved, &error);
        keep_best(&times[SAVE], start);
        g_assert_no_error(error);
        sc_saved_clear(&saved);

        start = now();
        g_autoptr(GPtrArray) problems = sc_problems_find(level, SC_SEVERITY_INFO);
        keep_best(&times[CHECK], start);

        start = now();
        sc_export(level, export_path, (ScExportOptions){0}, NULL, NULL, &error);
        keep_best(&times[EXPORT], start);
        g_assert_no_error(error);
    }
}

/* The mean step of a stroke, which is as long on every level. */
static void time_stroke(ScToolbox *toolbox, const ScView *view, Time *best)
{
    const float from = 8;
    ScPointer pointer = {*view};
    sc_view_project(view, on_hills(from, from), &pointer.pixel);
    sc_toolbox_move(toolbox, &pointer);
    sc_toolbox_press(toolbox, &pointer, 1);
    const Time start = now();
    for (int i = 1; i <= PAINT_STEPS; i++) {
        sc_view_project(view, on_hills(from + i * CELLS_PER_PAINT_STEP, from), &pointer.pixel);
        sc_toolbox_move(toolbox, &pointer);
    }
    keep_best(best, start);
    sc_toolbox_release(toolbox, &pointer);
}

/* As drawing a frame does. Or else only the smallest level would be timed from the cache. */
static void empty_caches(void)
{
    char *ballast = g_malloc(CACHE_BYTES);
    explicit_bzero(ballast, CACHE_BYTES);
    g_free(ballast);
}

static void time_editing(ScDocument *document, Time *times)
{
    const ScView view = view_of(sc_document_level(document), 0);
    g_autoptr(ScToolbox) toolbox = sc_toolbox_new(document);
    ScToolOptions options = sc_toolbox_options(toolbox);
    options.paint.radius = PAINT_RADIUS;
    sc_toolbox_set_options(toolbox, &options);
    sc_toolbox_set_tool(toolbox, "paint");
    for (int i = 0; i < REPEATS; i++) {
        time_stroke(toolbox, &view, &times[PAINT_STEP]);
        g_assert(sc_document_can_undo(document));
        sc_document_undo(document);
    }
    times[PAINT_STEP].cpu /= PAINT_STEPS;
    times[PAINT_STEP].wall /= PAINT_STEPS;

    sc_toolbox_set_tool(toolbox, "select");
    sc_select_all(document);
    sc_toolbox_key(toolbox, SC_KEY_RAISE, &view);
    for (int i = 0; i < REPEATS; i++) {
        g_assert(sc_document_can_undo(document));
        empty_caches();
        const Time start = now();
        sc_document_undo(document);
        keep_best(&times[UNDO], start);
        sc_document_redo(document);
    }
    sc_document_undo(document);
}

void time_jobs(const char *path, Figures *figures)
{
    g_autoptr(ScDocument) document = sc_document_new();
    sc_document_reset(document, time_open(path, &figures->times[OPEN]), path, false);
    const ScLevel *level = sc_document_level(document);
    figures->triangles = sc_level_counts(level).triangles;
    time_writing(level, path, figures->times);
    time_editing(document, figures->times);
    time_frames(level, figures);
}
