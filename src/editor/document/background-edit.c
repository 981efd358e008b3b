#include "editor/document/background-edit.h"

#include "editor/document/path-tiles.h"
#include "editor/edits/level-settings.h"

ScEdit *sc_edit_finish_step(ScEdit *step, ScLevel *level)
{
    ScEdit *growth = sc_edit_new(level, NULL);
    sc_edit_grow_grid(growth, sc_edit_moved_bounds(step, level));
    if (sc_edit_apply(growth, level, NULL))
        sc_edit_absorb(step, growth);
    sc_level_retire_ids(level);
    return growth;
}

static gpointer run(gpointer data)
{
    ScBackgroundEdit *background = data;
    if (sc_edit_apply_with_paths(background->edit, background->level, &background->error)) {
        sc_edit_free(sc_edit_finish_step(background->edit, background->level));
        sc_edit_pack(background->edit, background->level);
    }
    g_source_set_ready_time(background->done, 0);
    return NULL;
}

static gboolean dispatch(GSource *source, GSourceFunc callback, gpointer data)
{
    return callback(data);
}

ScBackgroundEdit *sc_background_edit_start(ScEdit *edit, GSourceFunc done, gpointer data)
{
    static GSourceFuncs functions = {.dispatch = dispatch};
    ScBackgroundEdit *background = g_new(ScBackgroundEdit, 1);
    *background = (ScBackgroundEdit){edit, sc_level_copy(sc_edit_level(edit)),
                                     .done = g_source_new(&functions, sizeof(GSource))};
    g_source_set_callback(background->done, done, data, NULL);
    g_source_attach(background->done, NULL);
    sc_edit_set_level(edit, background->level);
    background->thread = g_thread_new("edit", run, background);
    return background;
}

void sc_background_edit_wait(ScBackgroundEdit *background)
{
    g_thread_join(background->thread);
    g_source_destroy(background->done);
}

void sc_background_edit_free(ScBackgroundEdit *background)
{
    sc_edit_free(background->edit);
    sc_level_free(background->level);
    g_clear_error(&background->error);
    g_source_unref(background->done);
    g_free(background);
}
