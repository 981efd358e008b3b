#include "editor/exchange/scenes.h"

#include "editor/exchange/character-file.h"
#include "model/effects/actor.h"
#include "support/program.h"

#define SKINNED_SQUARE MESH_WITH(", 'JOINTS_0': " JOINTS ", 'WEIGHTS_0': " WEIGHTS, "")

/* A square that the skin stands on end: one edge is on the hips at height 0, and the other on the
 * chest at 3.6. So it is fitted at half size. In one second the clip moves the hips 1 along Z. */
static char *write_model(const char *chest_name)
{
    g_autofree char *members = g_strdup_printf(
        "'skins': [{'joints': [2, 3], 'inverseBindMatrices': " TWO_IDENTITIES "}],"
        "'meshes': [" SKINNED_SQUARE ", " SQUARE_MESH "],"
        "'nodes': [{'children': [1, 2]}, {'name': 'Body', 'mesh': 0, 'skin': 0},"
        " {'name': 'Hips', 'children': [3]},"
        " {'name': '%s', 'translation': [0, 3.6, 0], 'children': [4, 5, 9]},"
        " {'name': 'LeftArm', 'translation': [1, 0, 0]},"
        " {'name': 'RightArm', 'translation': [-1, 0, 0], 'children': [6]},"
        " {'name': 'RightHand', 'translation': [0, -1, 0], 'children': [7, 8]},"
        " {'name': 'Plate', 'mesh': 1}, {'name': 'Spare', 'mesh': 1}, {'name': 'Cape', 'mesh': 1}],"
        "'animations': [{'name': 'Slide', 'samplers': [{'input': 10, 'output': 11}],"
        " 'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}}]}]",
        chest_name);
    g_autofree char *plain = gltf_text(members);
    g_autoptr(GString) text = g_string_new(plain);
    g_string_replace(text, "], \"skins\"",
                     ", {'bufferView': 2, 'byteOffset': 8, 'type': 'SCALAR', 'componentType': 5126,"
                     " 'count': 2}, {'bufferView': 0, 'type': 'VEC3', 'componentType': 5126,"
                     " 'count': 2}], 'skins'",
                     1);
    return scratch_file("model.gltf", g_strdelimit(text->str, "'", '"'));
}

static ScCharacter *open_character(const char *path, GError **error)
{
    g_autoptr(ScImport) import =
        sc_import(path, &(ScImportOptions){.as_character = true}, NULL, error);
    return import != NULL ? sc_character_from_import(import, path, error) : NULL;
}

static int part_named(const ScCharacter *character, const char *name)
{
    int part = 0;
    while (!g_str_equal(sc_character_part(character, part)->mesh->record.name, name))
        ck_assert_int_lt(++part, character->parts->len);
    return part;
}

START_TEST(a_skinned_model_is_fitted_and_plays_its_clip)
{
    g_autofree char *path = write_model("Chest");
    g_autoptr(GError) error = NULL;
    g_autoptr(ScCharacter) character = open_character(path, &error);
    assert_no_error(error);
    ck_assert_str_eq(sc_rig_bone(character->rig, character->map.bones[SC_ROLE_HAND_R])->name,
                     "RightHand");
    ck_assert(!sc_character_part(character, part_named(character, "Plate"))->hidden);
    ck_assert(sc_character_part(character, part_named(character, "Spare"))->hidden);
    ck_assert(sc_character_part(character, part_named(character, "Cape"))->hidden);
    ck_assert_int_eq(character->blades[SC_SIDE_RIGHT].part, SC_NO_PART);

    const ScEffects *effects = sc_effects_cast(sc_record_defaults(SC_KIND_EFFECTS));
    g_autoptr(ScActor) actor = sc_actor_new(character, effects, (ScSurroundings){{.facing = 180}},
                                            sc_rig_find_clip(character->rig, "slide"));
    /* Between two breaths, and 0.6 s into the clip's second round. */
    sc_actor_step(actor, 1600);
    g_autoptr(GArray) body = sc_actor_part_vertices(actor, part_named(character, "Body"));
    assert_vec3(g_array_index(body, ScVertex, 0).position, 0, 0, 0.3F);
    assert_vec3(g_array_index(body, ScVertex, 2).position, 0.5F, 1.8F, 0.8F);
    g_autoptr(GArray) plate = sc_actor_part_vertices(actor, part_named(character, "Plate"));
    assert_vec3(g_array_index(plate, ScVertex, 0).position, -0.5F, 1.3F, 0.3F);
}
END_TEST

START_TEST(a_damaged_file_is_named)
{
    g_autofree char *path = scratch_file("broken.glb", "glTF and then nothing of use");
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(open_character(path, &error));
    assert_error_contains(error, "broken.glb: ");
}
END_TEST

/* The number is too large for a float. */
START_TEST(a_part_that_is_infinitely_far_away_is_refused)
{
    g_autofree char *text =
        gltf_text("'meshes': [" SQUARE_MESH "], 'nodes': [{'children': [1, 2]}, {'name': 'Hips'},"
                  " {'mesh': 0, 'translation': [0, 1e39, 0]}]");
    g_autofree char *path = scratch_file("far.gltf", text);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(open_character(path, &error));
    assert_error_contains(error, "far.gltf: it holds NaN or Infinity");
}
END_TEST

static GBytes *picture(const char *options, int status, const char *message)
{
    g_free(scratch_file("level.sconce", "{\"format\": \"sconce-level\", \"version\": 1}"));
    g_autofree char *arguments = g_strdup_printf(
        "render level.sconce -o out.png --size 48x48 --eye 0,2,4 --target 0,1,0 %s", options);
    g_auto(Outcome) outcome = run_program(arguments);
    assert_status(outcome, status);
    assert_contains(outcome.err, message);
    g_autofree char *path = scratch_path("out.png");
    char *data = NULL;
    size_t size = 0;
    g_file_get_contents(path, &data, &size, NULL);
    return g_bytes_new_take(data, size);
}

START_TEST(render_plays_a_pose_and_lets_the_knight_stand_in)
{
    g_free(write_model("Torsal"));
    g_autoptr(GBytes) idle = picture("--actor 0,0,0", 0, "");
    g_autoptr(GBytes) struck = picture("--actor 0,0,0 --play heavy --time 500", 0, "");
    g_autoptr(GBytes) boneless = picture("--actor 0,0,0 --model model.gltf", 0,
                                         "model.gltf: no bone was found for: Chest; the built-in");
    g_autoptr(GBytes) marked =
        picture("--model gone.glb --overlays trail,cloth", 0, "built-in knight stands in");
    ck_assert(!g_bytes_equal(idle, struck));
    ck_assert(g_bytes_equal(idle, boneless));
    ck_assert(!g_bytes_equal(idle, marked));
    g_bytes_unref(picture("--play dance", 2, "--play takes idle, guard"));
    g_bytes_unref(picture("--time -1", 2, "--time takes"));
    g_bytes_unref(picture("--actor 1,2", 2, "--actor takes X,Y,Z"));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_skinned_model_is_fitted_and_plays_its_clip);
    tcase_add_test(tests, a_damaged_file_is_named);
    tcase_add_test(tests, a_part_that_is_infinitely_far_away_is_refused);
    tcase_add_test(tests, render_plays_a_pose_and_lets_the_knight_stand_in);
}
