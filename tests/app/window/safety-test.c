/* Work is never lost: drafts, failed saves, and files that another program changed. */
#include "app/files/autosave.h"
#include "app/lighting/baking.h"
#include "app/window/driver.h"
#include "editor/files/level-file.h"

#include <glib/gstdio.h>
#include <signal.h>

static ScLevel *box_level(void)
{
    ScLevel *level = sc_level_new();
    put_box(level, sc_vec3(4, 0, 4), sc_vec3(2, 2, 2));
    return level;
}

static guint brushes_in(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) level = sc_level_open(path, &error);
    assert_no_error(error);
    return sc_level_count(level, SC_KIND_BRUSH);
}

/* Looks at the files, since listing drafts the proper way would lock them. */
static guint drafts_on_disk(void)
{
    g_autofree char *folder = sc_drafts_folder();
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    guint count = 0;
    for (const char *name = NULL; entries != NULL && (name = g_dir_read_name(entries)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, "level.sconce", NULL);
        count += g_file_test(path, G_FILE_TEST_EXISTS);
    }
    return count;
}

/* xdotool's own waiting fails if any window goes while it looks. */
static bool has_window(const char *title)
{
    g_autofree char *active = NULL;
    g_autofree char *complaint = NULL;
    g_spawn_command_line_sync("xdotool getactivewindow getwindowname", &active, &complaint, NULL,
                              NULL);
    return active != NULL && strstr(active, title) != NULL;
}

static bool draw_box(void)
{
    xdotool("mousemove 620 520 sleep 0.2 key 7 mousedown 1 mousemove 660 540 sleep 0.2 "
            "mousemove 720 580 sleep 0.2 mouseup 1 sleep 0.5");
    return has_window("• Untitled");
}

/* The program itself draws a box in an untitled level, and gets the signal. Only SIGKILL waits for
 * the draft. */
static void build_and_get_killed(int signal_number)
{
    g_autoptr(GSubprocess) editor =
        g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, NULL, g_getenv("SCONCE"), NULL);
    ck_assert_ptr_nonnull(editor);
    wait_until(has_window("Untitled"));
    /* Nothing tells from outside when the viewport has its size, so a slow start may take several.
     */
    wait_until(draw_box());
    wait_until(signal_number != SIGKILL || drafts_on_disk() == 1);
    g_subprocess_send_signal(editor, signal_number);
    ck_assert(g_subprocess_wait(editor, NULL, NULL));
    ck_assert_int_eq(g_subprocess_get_term_sig(editor), signal_number);
}

START_TEST(untitled_work_is_offered_after_a_kill)
{
    build_and_get_killed(_i == 0 ? SIGKILL : SIGTERM);
    open_window(NULL);
    answer("Recover Unsaved Work?", "Recover");
    ck_assert_uint_ge(count_of(SC_KIND_BRUSH), 1);
    ck_assert(sc_document_is_modified(sc_workspace_document(the_workspace())));
    ck_assert_uint_eq(drafts_on_disk(), 1);

    press("ctrl+s");
    choose_file("rescued");
    ck_assert_uint_eq(brushes_in("rescued.sconce"), count_of(SC_KIND_BRUSH));
    ck_assert_uint_eq(drafts_on_disk(), 0);
}
END_TEST

START_TEST(a_failed_draft_is_shown_and_tried_again)
{
    g_autofree char *folder = sc_drafts_folder();
    g_autofree char *parent = g_path_get_dirname(folder);
    ck_assert_int_eq(g_mkdir_with_parents(parent, 0700), 0);
    ck_assert(g_file_set_contents(folder, "in the way", -1, NULL));
    open_window_on(box_level(), "box.sconce");
    press("ctrl+a ctrl+d");
    GtkRevealer *warning = GTK_REVEALER(widget("draft-warning"));
    wait_until(gtk_revealer_get_reveal_child(warning));
    assert_contains(sc_autosave_error(the_workspace()), folder);

    ck_assert_int_eq(g_remove(folder), 0);
    wait_until(!gtk_revealer_get_reveal_child(warning));
    ck_assert_uint_eq(drafts_on_disk(), 1);
    press("ctrl+q");
    answer("Save Changes?", "Discard");
    wait_until(drafts_on_disk() == 0);
    ck_assert_uint_eq(brushes_in("box.sconce"), 1);
}
END_TEST

START_TEST(a_failed_save_stops_the_closing_and_can_be_tried_again)
{
    ck_assert_int_eq(g_mkdir("levels", 0700), 0);
    open_window_on(box_level(), "levels/box.sconce");
    ck_assert_int_eq(g_rename("levels", "elsewhere"), 0);
    press("ctrl+a ctrl+d ctrl+q");
    answer("Save Changes?", "Save");
    answer("The Level Could Not Be Saved", "Cancel");
    ck_assert(sc_document_is_modified(sc_workspace_document(the_workspace())));

    press("ctrl+s");
    ck_assert_int_eq(g_rename("elsewhere", "levels"), 0);
    answer("The Level Could Not Be Saved", "Try Again");
    ck_assert_uint_eq(brushes_in("levels/box.sconce"), 2);
    ck_assert_ptr_nonnull(the_window());
}
END_TEST

static void save_elsewhere(ScLevel *level)
{
    ck_assert(sc_level_save(level, "box.sconce", NULL));
    sc_level_free(level);
}

START_TEST(a_change_on_disk_is_reloaded_or_else_asked_about)
{
    open_window_on(box_level(), "box.sconce");
    ScDocument *document = sc_workspace_document(the_workspace());
    save_elsewhere(sc_level_new());
    wait_until(count_of(SC_KIND_BRUSH) == 0);
    ck_assert(!sc_document_is_modified(document));
    press("ctrl+z");
    ck_assert(count_of(SC_KIND_BRUSH) == 1 && sc_document_is_modified(document));

    ScLevel *theirs = box_level();
    put_box(theirs, sc_vec3(8, 0, 8), sc_vec3(1, 1, 1));
    save_elsewhere(theirs);
    answer("Reload the Level?", "Keep My Version");
    press("ctrl+s");
    answer("The File Has Changed", "Cancel");
    ck_assert_uint_eq(brushes_in("box.sconce"), 2);
    press("ctrl+s");
    answer("The File Has Changed", "Overwrite");
    ck_assert_uint_eq(brushes_in("box.sconce"), 1);
    ck_assert_uint_eq(brushes_in("box.other-1.sconce"), 2);

    press("ctrl+a ctrl+d");
    save_elsewhere(sc_level_new());
    answer("Reload the Level?", "Reload");
    wait_until(count_of(SC_KIND_BRUSH) == 0);
    ck_assert(!sc_document_is_modified(document));
    ck_assert_int_eq(g_rename("box.sconce", "away.sconce"), 0);
    wait_until(sc_document_is_modified(document));
    ck_assert_int_eq(g_rename("away.sconce", "box.sconce"), 0);
    wait_until(!sc_document_is_modified(document));
}
END_TEST

START_TEST(opening_the_open_file_and_saving_first_shows_what_was_saved)
{
    open_window_on(box_level(), "box.sconce");
    press("ctrl+a ctrl+d ctrl+o");
    choose_file("box.sconce");
    answer("Save Changes?", "Save");
    wait_until(undo_steps() == 0);
    ck_assert_uint_eq(count_of(SC_KIND_BRUSH), 2);
}
END_TEST

START_TEST(undo_cancels_a_bake_and_can_still_be_redone)
{
    open_window_on(box_level(), "box.sconce");
    sc_baking_choose(the_workspace(), SC_BAKE_LIVE, false);
    press("ctrl+a ctrl+d");
    /* No turn of the main loop comes between these, so the bake cannot have ended. */
    sc_start_bake(the_workspace());
    sc_document_undo(sc_workspace_document(the_workspace()));
    settle();
    ck_assert_uint_eq(undo_steps(), 0);
    ck_assert(sc_document_can_redo(sc_workspace_document(the_workspace())));
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_loop_test(tests, untitled_work_is_offered_after_a_kill, 0, 2);
    tcase_add_test(tests, a_failed_draft_is_shown_and_tried_again);
    tcase_add_test(tests, a_failed_save_stops_the_closing_and_can_be_tried_again);
    tcase_add_test(tests, a_change_on_disk_is_reloaded_or_else_asked_about);
    tcase_add_test(tests, opening_the_open_file_and_saving_first_shows_what_was_saved);
    tcase_add_test(tests, undo_cancels_a_bake_and_can_still_be_redone);
}
