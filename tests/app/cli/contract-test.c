/* What scripts rely on, command by command. Rows may be added, and none may change. */
#include "support/program.h"

#include "editor/exchange/maps.h"

#include <glib/gstdio.h>

/* A level with every key that a script may write, and a box to light. */
static const char *const level =
    "{'format': 'sconce-level', 'version': 1,"
    " 'grid': {'origin': [0, 0], 'width': 5, 'height': 2, 'metres_per_cell': 1},"
    " 'bake': {'sun_azimuth': 135, 'sun_elevation': 45, 'sun_strength': 0.8,"
    "  'sun_color': '#fff2dd', 'sky_color': '#8090b0', 'ground_color': '#403830', 'ao_amount': 0.7,"
    "  'ao_radius': 3, 'ao_rays': 24, 'shadow_light': 0, 'point_lights': true, 'bounces': 0,"
    "  'quality': 'classic'},"
    " 'lights': [{'id': 7, 'type': 'point', 'position': [2, 2, 1], 'color': '#ff9040',"
    "  'full_radius': 1, 'falloff_radius': 5, 'flicker': true}],"
    " 'zones': [{'id': 3, 'start': true, 'fog_mode': 'pixel', 'fog_min': [4, 10],"
    "  'fog_max': [8, 20], 'fog_color': '#303850', 'ambient': '#505060'},"
    "  {'id': 4, 'trigger': [1, 1, 1], 'target': [3.5, 1, 0.5], 'facing': 90}],"
    " 'regions': {'cells': ['00112', '00112'], 'masks': [3, 7, 6]},"
    " 'brushes': [{'position': [2.5, 0, 1], 'size': [5, 1, 2]}]}";

static const char *const inputs[][2] = {
    {"a.obj", "v 0 0 0\nv 0 0 8\nv 8 0 0\nf 1 2 3\n"},
    {"a.map", WORLD(CUBE("brick"))},
    {"cut.sconce", "{'format': 'sconce-level', 'grid': {"},
    {"new.sconce", "{'format': 'sconce-level', 'version': 3}"},
};

static char *with_double_quotes(const char *text)
{
    return g_strdelimit(g_strdup(text), "'", '"');
}

static void write_input(const char *name, const char *text)
{
    g_autofree char *quoted = with_double_quotes(text);
    g_free(scratch_file(name, quoted));
}

static bool holds(const char *name, const char *text)
{
    g_autofree char *path = scratch_path(name);
    g_autofree char *found = file_text(path);
    g_autofree char *quoted = with_double_quotes(text);
    return g_str_equal(found, quoted);
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Empties the folder "out", and returns the names that it held, sorted and joined by spaces. */
static char *take_outputs(void)
{
    g_autofree char *folder = scratch_path("out");
    g_mkdir(folder, 0700);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(entries)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_ptr_array_add(names, g_strdup(name));
        ck_assert_int_eq(g_remove(path), 0);
    }
    g_ptr_array_sort(names, compare_names);
    g_ptr_array_add(names, NULL);
    return g_strjoinv(" ", (GStrv)names->pdata);
}

static void set_up(void)
{
    write_input("a.sconce", level);
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++)
        write_input(inputs[i][0], inputs[i][1]);
    write_wad("a.wad", WAD3, "brick");
    g_free(take_outputs());
}

static const struct {
    const char *arguments, *outputs;
} successes[] = {
    {"import a.obj -o out/b.sconce --cell-size 2 --max-edge 1 --textures .", "b.sconce"},
    {"import a.map -o out/b.sconce --textures a.wad", "b.sconce"},
    {"import a.obj -o out/b.sconce --replace --allow .", "b.sconce"},
    {"bake a.sconce -o out/b.sconce --preset DUSK --quality final --threads 2", "b.sconce"},
    {"bake a.sconce -o out/b.sconce --quality classic --set bounces=1 --set ao_rays=4", "b.sconce"},
    {"vis a.sconce -o out/b.sconce --regions keep --masks distance", "b.sconce"},
    {"vis a.sconce -o out/b.sconce --regions one --masks traced", "b.sconce"},
    {"vis a.sconce -o out/b.sconce --regions blocks", "b.sconce"},
    {"vis a.sconce -o out/b.sconce --regions connected", "b.sconce"},
    {"export a.sconce -o out/b.glb", "b.glb b.level.json"},
    {"export a.sconce -o out/b.glb --reduce 4 --shape-error 0.1", "b.glb b.level.json"},
    {"export a.sconce -o out/b.gltf --merge --lights", "b.bin b.gltf b.level.json"},
    {"export a.sconce -o out/b.obj", "b.level.json b.mtl b.obj"},
    {"export a.sconce -o out/b.ply", "b.level.json b.ply"},
    {"import a.map -o out/b.sconce --editable --textures a.wad", "b.sconce"},
    {"render a.sconce -o out/b.png --size 16x9 --eye 2,4,6 --target 2,1,1 --shading textured "
     "--fog on --actor 2,1,1 --play spin --time 200 --overlays trail,cloth,regions,gizmos",
     "b.png"},
};

START_TEST(a_command_writes_its_files_and_nothing_to_stdout)
{
    g_auto(Outcome) outcome = run_program(successes[_i].arguments);
    assert_status(outcome, 0);
    ck_assert_str_eq(outcome.out, "");
    g_autofree char *outputs = take_outputs();
    ck_assert_str_eq(outputs, successes[_i].outputs);
    ck_assert(holds("a.sconce", level));
}
END_TEST

static const char *const level_commands[] = {
    "bake --json", "vis --json",          "check --json",
    "info --json", "export -o out/b.glb", "render -o out/b.png",
};

static const struct {
    const char *operands;
    int status;
    const char *message;
} failures[] = {
    {"cut.sconce", 1, "cut.sconce: line 1: "},
    {"new.sconce", 1, "new.sconce: version: "},
    {"a.sconce --no-such-flag", 2, "--no-such-flag"},
};

START_TEST(every_command_fails_alike_and_writes_nothing)
{
    for (size_t i = 0; i < G_N_ELEMENTS(failures); i++) {
        g_autofree char *arguments = g_strjoin(" ", level_commands[_i], failures[i].operands, NULL);
        g_auto(Outcome) outcome = run_program(arguments);
        assert_status(outcome, failures[i].status);
        assert_contains(outcome.err, failures[i].message);
        ck_assert_str_eq(outcome.out, "");
    }
    g_autofree char *outputs = take_outputs();
    ck_assert_str_eq(outputs, "");
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++)
        ck_assert(holds(inputs[i][0], inputs[i][1]));
}
END_TEST

/* Sconce's own parser would also take comments and trailing commas. */
static json_object *parse_strictly(const char *text)
{
    json_tokener *tokener = json_tokener_new();
    json_tokener_set_flags(tokener, JSON_TOKENER_STRICT | JSON_TOKENER_VALIDATE_UTF8);
    json_object *object = json_tokener_parse_ex(tokener, text, -1);
    json_tokener_free(tokener);
    ck_assert_msg(json_object_is_type(object, json_type_object), "not one object: %.2000s", text);
    return object;
}

/* The box has 5 by 1 by 2 squares a side: 2 * (5 + 10 + 2) * 2 triangles, and
 * 2 * (12 + 18 + 6) vertices. A value of -1 stands for any number. */
static const char *const answers[][2] = {
    {"info a.sconce --json",
     "{'tiles': 0, 'triangles': 68, 'vertices': 72, 'lights': 1, 'zones': 2}"},
    {"bake a.sconce --json", "{'seconds': -1, 'vertices': 72, 'rays': -1}"},
    {"vis a.sconce --regions one --json", "{'seconds': -1, 'regions': 1, 'triangles': 68, "
                                          "'mean_drawn': 68, 'most_drawn': 68, 'budget': 30000}"},
};

START_TEST(json_is_one_strict_object_with_these_numbers)
{
    g_auto(Outcome) outcome = run_program(answers[_i][0]);
    assert_status(outcome, 0);
    g_autoptr(json_object) answer = parse_strictly(outcome.out);
    g_autofree char *text = with_double_quotes(answers[_i][1]);
    g_autoptr(json_object) wanted = parse_strictly(text);
    json_object_iter member;
    json_object_object_foreachC(wanted, member)
    {
        json_object *found = json_object_object_get(answer, member.key);
        const bool any =
            json_object_get_int(member.val) < 0 && (json_object_is_type(found, json_type_int) ||
                                                    json_object_is_type(found, json_type_double));
        ck_assert_msg(any || json_object_equal(found, member.val), "%s is %s", member.key,
                      sc_json_text(found));
    }
}
END_TEST

START_TEST(saving_what_was_saved_gives_the_same_bytes)
{
    g_auto(Outcome) first = run_program("bake a.sconce --threads 1");
    g_auto(Outcome) second = run_program("bake a.sconce --threads 3 -o b.sconce");
    assert_status(second, 0);
    g_autofree char *path = scratch_path("a.sconce");
    g_autofree char *text = file_text(path);
    json_object_put(parse_strictly(text));
    ck_assert(holds("b.sconce", text));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, a_command_writes_its_files_and_nothing_to_stdout, 0,
                        G_N_ELEMENTS(successes));
    tcase_add_loop_test(tests, every_command_fails_alike_and_writes_nothing, 0,
                        G_N_ELEMENTS(level_commands));
    tcase_add_loop_test(tests, json_is_one_strict_object_with_these_numbers, 0,
                        G_N_ELEMENTS(answers));
    tcase_add_test(tests, saving_what_was_saved_gives_the_same_bytes);
}
