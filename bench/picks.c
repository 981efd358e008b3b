/* Picks from all over a level, at rest and straight after edits. */
#include "bench.h"
#include "editor/spatial/pick.h"
#include "model/level/level-query.h"
#include "put.h"
#include "render/camera.h"

#include <stdio.h>

#define PICKS 100
#define MAX_PICK_MS 1.0
/* More than the processor's caches hold, as drawing a frame in software is. */
#define FLUSHED_BYTES ((size_t)64 << 20U)

typedef struct {
    const char *name;
    void (*before)(ScLevel *level, guint step);
    bool has_limit;
    bool keeps_old;
} Trial;

static void do_nothing(ScLevel *level, guint step)
{
}

static void flush_caches(ScLevel *level, guint step)
{
    g_autofree volatile char *memory = g_malloc(FLUSHED_BYTES);
    for (size_t i = 0; i < FLUSHED_BYTES; i += sizeof(mat4s))
        memory[i] = 1;
}

static void move_tile(ScLevel *level, guint index)
{
    const guint count = sc_level_count(level, SC_KIND_TILE);
    ScPlaced *tile = (ScPlaced *)sc_record_copy(sc_level_at(level, SC_KIND_TILE, index % count));
    tile->transform.position.y += 1e-3F;
    put(level, SC_RECORD(tile));
}

/* The first, since all the others then change places. */
static void delete_or_restore_tile(ScLevel *level, guint step)
{
    static ScRecord *deleted;
    deleted = sc_level_swap(level, (ScKey){SC_KIND_TILE, 1}, deleted);
}

static void move_everything(ScLevel *level, guint step)
{
    for (guint i = 0; i < sc_level_count(level, SC_KIND_TILE); i++)
        move_tile(level, i);
}

static void move_everything_and_prepare(ScLevel *level, guint step)
{
    move_everything(level, step);
    sc_pick_prepare(level);
}

static void release_index(ScLevel *level, guint step)
{
    sc_pick_release();
}

static const Trial trials[] = {
    {"At rest", do_nothing, true},
    {"From cold caches", flush_caches, true},
    {"After moving a tile", move_tile, true},
    {"After a deletion or its undo", delete_or_restore_tile, true},
    {"After moving all, prepared", move_everything_and_prepare, true, true},
    {"After moving all, unprepared", move_everything, false, true},
    {"With no index yet", release_index},
};

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool run(const ScLevel *original, const Trial *trial, bool limited)
{
    g_autoptr(ScLevel) level = sc_level_copy(original);
    ScCamera camera = sc_camera_default();
    sc_camera_frame_level(&camera, level, 1);
    const vec3s eye = sc_camera_eye(&camera);
    sc_pick(level, (ScRay){eye, glms_vec3_normalize(glms_vec3_sub(camera.pivot, eye))},
            SC_PICK_SELECTABLE);
    double times[PICKS];
    int hits = 0;
    for (int i = 0; i < PICKS; i++) {
        const vec3s target = on_hills(10 + i, 10 + i * 37 % PICKS);
        const ScRay ray = {eye, glms_vec3_normalize(glms_vec3_sub(target, eye))};
        /* As the history does, so that the pick does not pay for freeing what was replaced. */
        g_autoptr(ScLevel) kept = trial->keeps_old ? sc_level_copy(level) : NULL;
        trial->before(level, i);
        const double start = thread_time();
        hits += sc_pick(level, ray, SC_PICK_SELECTABLE).found;
        times[i] = thread_time() - start;
    }
    g_assert_cmpint(hits, >, PICKS / 2);
    qsort(times, PICKS, sizeof *times, compare_times);
    const bool quick = !limited || !trial->has_limit || times[PICKS - 1] < MAX_PICK_MS;
    printf("%-28s %7.2f %7.2f%s\n", trial->name, times[PICKS / 2], times[PICKS - 1],
           quick ? "" : "  MISSED");
    return quick;
}

bool time_picks(const ScLevel *level, bool limited)
{
    printf("%-28s %7s %7s\n", "CPU ms for a pick", "median", "worst");
    bool quick = true;
    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++)
        quick = run(level, &trials[i], limited) && quick;
    printf("\n");
    return quick;
}
