/* What the window leaves to other threads, and how it comes to rest. */
#include "app/window/driver.h"
#include "app/workspace/job.h"

#include <stdatomic.h>

#define CLIPBOARD_TYPE "application/x-sconce-level"
#define SEVERAL_LIGHT_FRAMES_MS 350
#define MAX_WAITS 20

static void note_time_up(gpointer time_up)
{
    *(bool *)time_up = true;
}

static guint frames_in_a_while(void)
{
    const guint drawn = sc_viewport_frames_drawn(the_viewport());
    static bool time_up;
    time_up = false;
    g_timeout_add_once(SEVERAL_LIGHT_FRAMES_MS, note_time_up, &time_up);
    wait_until(time_up);
    return sc_viewport_frames_drawn(the_viewport()) - drawn;
}

START_TEST(pausing_stops_flicker_and_the_actor)
{
    ScLevel *level = level_from("'bake': {'flicker_frames': true}, 'objects': [{}],"
                                "'lights': [{'position': [0, 1, 0], 'flicker': true}]");
    put_tile(level, put_square_mesh(level, 2, SC_NO_ID), sc_vec3(0, 0, 0));
    ck_assert(sc_bake_in_place(level, NULL, NULL, NULL, NULL));
    open_window_on(level, "torch.sconce");
    ScActorPreview *actor_preview = sc_workspace_actor_preview(the_workspace());
    press("shift+o");
    sc_actor_preview_place(actor_preview, (ScStance){0});
    sc_actor_preview_play(actor_preview, sc_pose_cue(SC_POSE_SPIN));
    ScActorPreviewOptions options = sc_actor_preview_options(actor_preview);
    options.loop = true;
    sc_actor_preview_set_options(actor_preview, options);

    press("p");
    ck_assert(!sc_actor_preview_options(actor_preview).playing);
    /* The timers that were already set may each ask for one more. */
    ck_assert_uint_le(frames_in_a_while(), 2);
    ck_assert_uint_eq(frames_in_a_while(), 0);
    press("p");
    ck_assert(sc_actor_preview_options(actor_preview).playing);
    press("p");
    sc_actor_preview_play(actor_preview, sc_pose_cue(SC_POSE_SPIN));
    ck_assert(!sc_preview_is_paused(sc_workspace_preview(the_workspace())));

    sc_actor_preview_remove(actor_preview);
    const guint drawn = sc_viewport_frames_drawn(the_viewport());
    wait_until(sc_viewport_frames_drawn(the_viewport()) > drawn + 3);
}
END_TEST

static atomic_bool may_end;

static bool dawdle(ScJob *job, GError **error)
{
    while (!may_end)
        g_usleep(1000);
    return true;
}

static void ignore(ScJob *job)
{
}

START_TEST(the_frame_clock_stops_after_a_job_without_progress)
{
    static const ScJobType type = {sizeof(ScJob), SC_JOB_FOR_WINDOW, .work = dawdle,
                                   .finish = ignore, .clear = ignore};
    open_window(NULL);
    sc_job_start(sc_job_new(&type, the_workspace()), g_strdup("Dawdling"));
    widget("Dawdling");
    may_end = true;
    wait_until(find_widget("Dawdling") == NULL);
    GdkFrameClock *clock = gtk_widget_get_frame_clock(GTK_WIDGET(the_window()));
    gint64 before = -1;
    for (int i = 0; i < MAX_WAITS && before != gdk_frame_clock_get_frame_counter(clock); i++) {
        before = gdk_frame_clock_get_frame_counter(clock);
        frames_in_a_while();
    }
    ck_assert_int_eq(gdk_frame_clock_get_frame_counter(clock), before);
}
END_TEST

static void note_written(GObject *content, GAsyncResult *result, gpointer written)
{
    ck_assert(
        gdk_content_provider_write_mime_type_finish(GDK_CONTENT_PROVIDER(content), result, NULL));
    *(bool *)written = true;
}

START_TEST(a_copy_is_pasted_from_its_text_too)
{
    ScLevel *level = sc_level_new();
    put_tile(level, put_square_mesh(level, 2, SC_NO_ID), sc_vec3(0, 0, 0));
    open_window_on(level, "floor.sconce");
    press("ctrl+a ctrl+c");
    GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(the_window()));
    g_autoptr(GOutputStream) stream = g_memory_output_stream_new_resizable();
    static bool written;
    gdk_content_provider_write_mime_type_async(gdk_clipboard_get_content(clipboard), CLIPBOARD_TYPE,
                                               stream, G_PRIORITY_DEFAULT, NULL, note_written,
                                               &written);
    wait_until(written);
    g_output_stream_close(stream, NULL, NULL);
    g_autoptr(GBytes) text = g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(stream));
    g_autoptr(GdkContentProvider) content =
        gdk_content_provider_new_for_bytes(CLIPBOARD_TYPE, text);
    gdk_clipboard_set_content(clipboard, content);
    press("ctrl+v");
    wait_until(count_of(SC_KIND_TILE) == 2);
    ck_assert_uint_eq(count_of(SC_KIND_MESH), 1);
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, pausing_stops_flicker_and_the_actor);
    tcase_add_test(tests, the_frame_clock_stops_after_a_job_without_progress);
    tcase_add_test(tests, a_copy_is_pasted_from_its_text_too);
}
