/* From an edit in a drag until the document holds its first relit result. */
#include "parts.h"

#include "editor/bake/live.h"
#include "model/level/level-query.h"
#include "render/camera.h"

#define STEPS 9
/* The camera looks at what is dragged from so many cells away. */
#define VIEW_DISTANCE 30

typedef struct {
    const char *name;
    void (*change)(ScEdit *edit);
    ScKind looks_at; /* the last of this kind; for the bake's settings, the level's middle */
    bool sees_all;
    bool awaits_bounce; /* which is the second result, if all is in view */
} Drag;

static const ScRecord *last_of(const ScLevel *level, ScKind kind)
{
    return sc_level_at(level, kind, sc_level_count(level, kind) - 1);
}

static ScBakeSettings *settings_in(ScEdit *edit)
{
    return SC_EDIT(ScBakeSettings, edit, sc_level_bake(sc_edit_level(edit)));
}

static void change_color(ScEdit *edit)
{
    settings_in(edit)->sky_color.r += 8;
}

static void move_sun(ScEdit *edit)
{
    settings_in(edit)->sun_azimuth += 5;
}

static void move_lamp(ScEdit *edit)
{
    SC_EDIT(ScLight, edit, last_of(sc_edit_level(edit), SC_KIND_LIGHT))->position.y += 0.25F;
}

static void move_box(ScEdit *edit)
{
    const ScRecord *last = last_of(sc_edit_level(edit), SC_KIND_TILE);
    SC_EDIT(ScPlaced, edit, last)->transform.position.x += 0.5F;
}

static const Drag drags[] = {
    {"Change a colour", change_color, SC_KIND_BAKE},
    {"Move the sun", move_sun, SC_KIND_BAKE},
    {"The same, with all in view", move_sun, .sees_all = true},
    {"Move a lamp", move_lamp, SC_KIND_LIGHT},
    {"Move a box", move_box, SC_KIND_TILE},
};

static void note_relit(bool *relit)
{
    *relit = true;
}

/* Returns the longest that one turn of the main loop kept this thread busy. */
static double wait_for(const ScLive *live, const bool *relit)
{
    double longest = 0;
    while (!*relit && sc_live_is_unsettled(live)) {
        const double start = thread_time();
        g_main_context_iteration(NULL, TRUE);
        const double taken = thread_time() - start;
        longest = MAX(longest, taken);
    }
    return longest;
}

static int by_cpu(const void *a, const void *b)
{
    const double apart = ((const Time *)a)->cpu - ((const Time *)b)->cpu;
    return (apart > 0) - (apart < 0);
}

static void look(ScLive *live, const ScLevel *level, const Drag *drag)
{
    const ScBounds all = sc_level_bounds(level);
    ScCamera camera = sc_camera_default();
    camera.distance = VIEW_DISTANCE;
    camera.pivot = sc_bounds_center(sc_kind_is_listed(drag->looks_at)
                                        ? sc_level_bounds_of(level, last_of(level, drag->looks_at))
                                        : all);
    const ScView view = sc_camera_view(&camera, all, 1280, 720);
    const ScFrustum frustum = sc_frustum_new(&view, &(ScFog){0});
    sc_live_set_views(live, &frustum, drag->sees_all ? 0 : 1);
}

static void time_drag(ScDocument *document, ScLive *live, const Drag *drag, Time classic)
{
    look(live, sc_document_level(document), drag);
    bool relit = false;
    const gulong handler = g_signal_connect_swapped(live, "relit", G_CALLBACK(note_relit), &relit);
    const ScTransaction transaction = sc_document_begin(document, drag->name);
    Time times[STEPS] = {0};
    Time edit_time = {0};
    double longest = 0;
    for (int i = 0; i < STEPS; i++) {
        const Time start = now();
        relit = false;
        ScEdit *edit = sc_document_edit(document, drag->name);
        drag->change(edit);
        sc_document_apply(document, edit, NULL);
        keep_best(&edit_time, start);
        const double busy = wait_for(live, &relit);
        relit = !drag->awaits_bounce;
        wait_for(live, &relit);
        keep_best(&times[i], start);
        longest = MAX(longest, busy);
    }
    g_signal_handler_disconnect(live, handler);
    sc_document_commit(document, transaction);
    const double settling = wait_for(live, &(bool){false});
    qsort(times, STEPS, sizeof *times, by_cpu);
    const Time median = times[STEPS / 2];
    g_autofree char *note =
        g_strdup_printf("%.2f of a classic bake; the edit %.1f; main thread %.1f at most",
                        median.cpu / classic.cpu, edit_time.cpu, MAX(longest, settling));
    report_time(drag->name, median, note);
}

static void time_drags(const ScLevel *level, Time classic, const Drag *list, size_t count)
{
    g_autoptr(ScDocument) document = sc_document_new();
    sc_document_reset(document, sc_level_copy(level), NULL, false);
    g_autoptr(ScLive) live = sc_live_new(document);
    sc_live_set_enabled(live, true);
    ScEdit *first = sc_document_edit(document, "Warm up");
    move_sun(first);
    sc_document_apply(document, first, NULL);
    wait_for(live, &(bool){false});
    for (size_t i = 0; i < count; i++)
        time_drag(document, live, &list[i], classic);
    sc_live_set_enabled(live, false);
}

void time_live(const ScLevel *level, Time classic)
{
    time_drags(level, classic, drags, G_N_ELEMENTS(drags));
}

void time_live_bounce(const ScLevel *level, Time classic)
{
    static const Drag list[] = {
        {"Move the sun", move_sun, .sees_all = true, .awaits_bounce = true},
        {"Move a lamp", move_lamp, .sees_all = true, .awaits_bounce = true},
        {"Move a box", move_box, .sees_all = true, .awaits_bounce = true},
    };
    time_drags(level, classic, list, G_N_ELEMENTS(list));
}

static void move_window(ScEdit *edit)
{
    const ScRecord *last = last_of(sc_edit_level(edit), SC_KIND_BRUSH);
    SC_EDIT(ScPlaced, edit, last)->transform.position.x += 0.25F;
}

void time_live_cut(const ScLevel *level, Time classic)
{
    time_drags(level, classic, &(Drag){"Move a window", move_window, .sees_all = true}, 1);
}
