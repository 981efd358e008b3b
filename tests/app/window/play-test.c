/* Play and Show Collision in the real window. */
#include "app/window/driver.h"

#include "app/play/playing.h"
#include "model/file/json.h"
#include "model/game/collision-shapes.h"

#include <glib/gstdio.h>
#include <signal.h>

static bool log_has(const char *part)
{
    g_autofree char *text = NULL;
    g_object_get(sc_playing_log(the_workspace()), "text", &text, NULL);
    return strstr(text, part) != NULL;
}

static pid_t game_id(void)
{
    g_autofree char *text = file_text("started");
    return (pid_t)g_ascii_strtoll(text, NULL, 10);
}

static vec3s exported_start(void)
{
    g_autoptr(json_object) metadata = json_object_from_file("for $game.level.json");
    json_object *object = json_object_array_get_idx(json_object_object_get(metadata, "objects"), 0);
    json_object *position = json_object_object_get(object, "position");
    vec3s start;
    for (int i = 0; i < 3; i++)
        start.raw[i] = (float)json_object_get_double(json_object_array_get_idx(position, i));
    return start;
}

START_TEST(plays_with_the_users_own_command)
{
    ScLevel *level = level_from("'zones': [{'start': true}], 'objects': [{'class': 'Player start', "
                                "'position': [1, 0, 2]}]");
    put_box(level, sc_vec3(4, -1, 4), sc_vec3(8, 1, 8));
    open_window_on(level, "yard.sconce");
    g_file_set_contents("game",
                        "#!/bin/sh\necho $$ >started\necho \"$# $(head -c 4 \"$1\") $2\"\n"
                        "exec sleep 100\n",
                        -1, NULL);
    g_chmod("game", 0700);
    raise_panel("play");
    click("play-with");
    click("play-with/Own Command");
    /* After a popover, GTK loses a click that comes with a single jump of the pointer. */
    point_at(sc_vec3(4, 0, 4));
    enter("play-file", "for $game");
    enter("play-command", "./game {export} {x}/{z}");
    press("F6 F5");
    wait_until(log_has("\n2 glTF 1.000/2.000\n"));
    assert_vec3(exported_start(), 1, 0, 2);
    const pid_t first = game_id();

    sc_viewport_look(the_viewport(), sc_vec3(6, 2, 5), sc_vec3(0, 0, 0));
    press("shift+F5");
    wait_until(log_has("\n2 glTF 6.000/5.000\n"));
    assert_vec3(exported_start(), 6, 0, 5);
    wait_until(kill(first, 0) != 0);
    click("play/stop-playing");
    wait_until(log_has("The game was stopped"));
    ck_assert_int_ne(kill(game_id(), 0), 0);
    ck_assert_uint_eq(undo_steps(), 0);

    /* The command is this level's alone. */
    g_auto(ScPlaySettings) kept = sc_play_settings_load("yard.sconce");
    g_auto(ScPlaySettings) other = sc_play_settings_load("sent/yard.sconce");
    ck_assert_int_eq(kept.with, SC_PLAY_OWN);
    ck_assert_str_eq(kept.own.file, "for $game");
    ck_assert_int_eq(other.with, SC_PLAY_WALK);

    enter("play-command", "./missing");
    click("play/start-playing");
    wait_until(log_has("“./missing”"));
    enter("play-command", "./game {export} again");
    click("play/start-playing");
    wait_until(log_has("glTF again\n"));
    xdotool("key ctrl+q");
    wait_until(the_window() == NULL);
    ck_assert_int_ne(kill(game_id(), 0), 0);
}
END_TEST

static bool legend_has(const char *part)
{
    return strstr(gtk_label_get_text(GTK_LABEL(widget("collision-legend"))), part) != NULL;
}

START_TEST(shows_collision_as_pieces_and_tiles_choose_it)
{
    ScLevel *level = level_from("'brushes': [{'position': [9, 0, 9], 'visible': false}]");
    const ScId square = put_square_mesh(level, 2, SC_NO_ID);
    put_tile(level, square, sc_vec3(0, 0, 0));
    put_tile(level, square, sc_vec3(4, 0, 0));
    open_window_on(level, "yard.sconce");
    click_at(sc_vec3(1, 0, 0.5));
    press("alt+k");
    wait_until(legend_has("16 triangles") && legend_has("Clip"));
    click("piece-collision/GtkDropDown");
    click("piece-collision/None");
    wait_until(legend_has("12 triangles"));
    click("inspector/collision/GtkDropDown");
    click("inspector/collision/Mesh");
    wait_until(legend_has("14 triangles"));
    ck_assert_int_eq(sc_collision_shape_of(the_level(), sc_level_at(the_level(), SC_KIND_TILE, 1)),
                     SC_COLLIDES_NOT);
    press("F6 ctrl+z ctrl+z");
    wait_until(legend_has("16 triangles"));
    press("alt+k");
    ck_assert_ptr_null(find_widget("collision-legend"));
}
END_TEST

void add_tests(TCase *tests)
{
    use_own_screen(tests);
    tcase_add_test(tests, plays_with_the_users_own_command);
    tcase_add_test(tests, shows_collision_as_pieces_and_tiles_choose_it);
}
