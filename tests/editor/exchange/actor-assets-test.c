/* What a level remembers of its actor. */
#include "editor/exchange/scenes.h"

#include "editor/edits/merge.h"
#include "editor/exchange/export/metadata.h"
#include "editor/files/level-file.h"
#include "editor/play/actor-permissions.h"
#include "editor/play/actor-preview.h"
#include "model/effects/overrides.h"

#include <glib/gstdio.h>

/* No bone is named like a chest, and two parts have one name. */
#define MODEL                                                                                      \
    "'skins': [{'joints': [2, 3], 'inverseBindMatrices': " TWO_IDENTITIES "}],"                    \
    "'meshes': [" MESH_WITH(                                                                       \
        ", 'JOINTS_0': " JOINTS ", 'WEIGHTS_0': " WEIGHTS,                                         \
        "") ", " SQUARE_MESH "],"                                                                  \
            "'nodes': [{'children': [1, 2]}, {'name': 'Body', 'mesh': 0, 'skin': 0},"              \
            " {'name': 'Hips', 'children': [3]},"                                                  \
            " {'name': 'Ribs', 'translation': [0, 3.6, 0], 'children': [4, 5, 6, 7]},"             \
            " {'name': 'LeftArm', 'translation': [1, 0, 0]}, {'name': 'RightArm', 'translation': " \
            "[-1, 0, 0]},"                                                                         \
            " {'name': 'Plate', 'mesh': 1}, {'name': 'Plate', 'mesh': 1}]"

enum {
    SECOND_PLATE = 2,
    CLUB,
    CRATE
};

static ScDocument *document;
static ScActorPreview *actor_preview;

static void set_up(void)
{
    document = sc_document_new();
    actor_preview = sc_actor_preview_new(document);
}

static void tear_down(void)
{
    g_object_unref(actor_preview);
    g_object_unref(document);
}

static const ScEffects *effects(void)
{
    return sc_level_effects(sc_document_level(document));
}

static int bone_named(const char *name)
{
    int bone = 0;
    while (
        !g_str_equal(sc_rig_bone(sc_actor_preview_character(actor_preview)->rig, bone)->name, name))
        ck_assert_int_lt(++bone, sc_actor_preview_character(actor_preview)->rig->bones->len);
    return bone;
}

/* Saves a level whose actor has every kind of change, in a folder of its own. */
static void save_dressed_level(void)
{
    ScLevel *level = sc_level_new();
    const ScId crate = put_square_mesh(level, 1, SC_NO_ID);
    put_tile(level, crate, glms_vec3_zero());
    sc_document_reset(document, level, NULL, false);
    g_autofree char *text = gltf_text(MODEL);
    g_autofree char *model = scratch_file("troll.gltf", text);
    g_autofree char *club = scratch_file("club.obj", SQUARE_OBJ SQUARE_FACE);
    g_autoptr(ScEffects) wanted = sc_effects_new();
    sc_overrides_reset(wanted, model);
    sc_actor_preview_choose(actor_preview, sc_actor_assets_open(wanted, NULL));
    sc_actor_preview_attach_piece(actor_preview, sc_actor_assets_read_piece(club, NULL, NULL, NULL),
                                  club);
    sc_actor_preview_attach_mesh(actor_preview, sc_level_mesh(sc_document_level(document), crate));

    ScCharacter *character = sc_actor_preview_character(actor_preview);
    character->map.bones[SC_ROLE_CHEST] = bone_named("Ribs");
    sc_character_part(character, SECOND_PLATE)->hidden = true;
    sc_character_move_part(character, CLUB, bone_named("LeftArm"));
    character->blades[SC_SIDE_LEFT] = (ScBlade){CLUB, {sc_vec3(1, 2, 3), sc_vec3(4, 5, 6)}};
    sc_actor_preview_commit_character(actor_preview, "Change");
    g_autofree char *path = scratch_file("levels/a.sconce", "");
    ck_assert(sc_level_save(sc_document_level(document), path, NULL));
}

static void reopen(void)
{
    g_autofree char *path = scratch_path("levels/a.sconce");
    sc_document_reset(document, sc_level_open(path, NULL), path, false);
    ck_assert(!sc_actor_preview_is_loaded(actor_preview));
    sc_actor_preview_choose(actor_preview, sc_actor_assets_open(effects(), NULL));
    ck_assert(sc_actor_preview_is_loaded(actor_preview) && !sc_document_is_modified(document));
}

START_TEST(the_actor_comes_back_as_it_was_left)
{
    save_dressed_level();
    g_autofree char *path = scratch_path("levels/a.sconce");
    g_autofree char *text = file_text(path);
    assert_contains(text, "\"model\": \"../troll.gltf\"");
    assert_contains(text, "\"source\": \"../club.obj\"");
    assert_contains(text, "\"bones\": {\"chest\": \"Ribs\"}");
    reopen();
    const ScCharacter *character = sc_actor_preview_character(actor_preview);
    ck_assert(sc_actor_preview_shown_character(actor_preview) == character);
    ck_assert_int_eq(character->map.bones[SC_ROLE_CHEST], bone_named("Ribs"));
    ck_assert_uint_eq(character->parts->len, CRATE + 1);
    ck_assert(sc_character_part(character, SECOND_PLATE)->hidden);
    ck_assert(!sc_character_part(character, SECOND_PLATE - 1)->hidden);
    const ScBone *arm = sc_rig_bone(character->rig, bone_named("LeftArm"));
    ck_assert_float_lt(
        glms_vec4_distance(sc_character_part(character, CLUB)->placement.col[3], arm->bind.col[3]),
        1e-4);
    ck_assert_int_eq(character->blades[SC_SIDE_LEFT].part, CLUB);
    assert_vec3(character->blades[SC_SIDE_LEFT].markers[SC_MARKER_TIP], 4, 5, 6);
    ck_assert_ptr_null(sc_actor_assets_describe_errors(sc_actor_preview_assets(actor_preview)));

    json_object *metadata = sc_metadata_new(sc_document_level(document));
    ck_assert_ptr_null(strstr(json_object_to_json_string(metadata), "troll"));
    json_object_put(metadata);
}

START_TEST(a_file_outside_is_read_once_allowed_and_only_for_that_model)
{
    write_solid_png("private/skin.png", (ScColor){1, 2, 3});
    g_free(scratch_file("kit/a.mtl", "newmtl M\nmap_Kd ../private/skin.png"));
    g_autofree char *other =
        scratch_file("kit/b.obj", "mtllib a.mtl\nusemtl M\n" SQUARE_OBJ SQUARE_FACE);
    g_autofree char *path =
        scratch_file("kit/a.obj", "mtllib a.mtl\nusemtl M\n" SQUARE_OBJ SQUARE_FACE);
    g_autoptr(ScEffects) wanted = sc_effects_new();
    sc_overrides_reset(wanted, path);
    g_autoptr(ScActorAssets) refused = sc_actor_assets_open(wanted, NULL);
    GStrv paths = g_hash_table_lookup(refused->refusals, path);
    ck_assert(paths != NULL && g_str_has_suffix(paths[0], "private/skin.png"));
    ck_assert(sc_actor_permissions_add(path, paths, NULL));
    g_autoptr(ScActorAssets) allowed = sc_actor_assets_open(wanted, NULL);
    ck_assert_uint_eq(g_hash_table_size(allowed->refusals), 0);
    g_autoptr(ScLevel) textured = sc_actor_assets_read_piece(path, NULL, NULL, NULL);
    g_autoptr(ScLevel) plain = sc_actor_assets_read_piece(other, NULL, NULL, NULL);
    ck_assert_uint_eq(sc_level_count(textured, SC_KIND_TEXTURE), 1);
    ck_assert_uint_eq(sc_level_count(plain, SC_KIND_TEXTURE), 0);
}

START_TEST(each_change_is_undone)
{
    save_dressed_level();
    sc_character_remove_part(sc_actor_preview_character(actor_preview), CLUB);
    sc_actor_preview_commit_character(actor_preview, "Detach");
    ck_assert_int_eq(sc_actor_preview_character(actor_preview)->blades[SC_SIDE_LEFT].part,
                     SC_NO_PART);
    sc_document_undo(document);
    ck_assert_int_eq(sc_actor_preview_character(actor_preview)->blades[SC_SIDE_LEFT].part, CLUB);
    sc_document_undo(document);
    ck_assert(sc_actor_preview_shown_character(actor_preview) !=
              sc_actor_preview_character(actor_preview));
    ck_assert(!sc_character_part(sc_actor_preview_character(actor_preview), SECOND_PLATE)->hidden);
    sc_document_go_to(document, 1);
    ck_assert_uint_eq(sc_actor_preview_character(actor_preview)->parts->len, CLUB);
    sc_document_undo(document);
    g_autofree char *summary = sc_actor_preview_summary(actor_preview);
    assert_contains(summary, "Knight: bones");
    sc_document_redo(document);
    ck_assert(!sc_actor_preview_is_loaded(actor_preview));
}

/* The file that goes, and what the panel says. */
static const char *const losses[][2] = {
    {"troll.gltf", "troll.gltf: cannot be read: No such file or directory. The built-in knight"},
    {"club.obj", "club.obj"},
};

START_TEST(a_missing_file_is_named_and_stays_in_the_level)
{
    save_dressed_level();
    g_autofree char *lost = scratch_path(losses[_i][0]);
    ck_assert_int_eq(g_remove(lost), 0);
    reopen();
    g_autofree char *summary = sc_actor_preview_summary(actor_preview);
    assert_contains(summary, losses[_i][1]);
    ck_assert(sc_bone_map_check(&sc_actor_preview_shown_character(actor_preview)->map, NULL));
    ck_assert_int_eq(sc_actor_preview_can_change_character(actor_preview), _i != 0);
    ck_assert_uint_eq(effects()->parts->len, 3);
}

START_TEST(names_that_the_model_lacks_are_listed)
{
    sc_document_reset(
        document,
        level_from("'effects': {'bones': {'chest': 'ribs'}, 'parts': [{'name': 'Tail'},"
                   " {'name': 'Crate', 'mesh': 9}, {'name': 'Sword', 'blade': 'left'}]}"),
        NULL, false);
    g_autofree char *summary = sc_actor_preview_summary(actor_preview);
    assert_contains(summary, ": ribs, Tail, Crate");
    const ScBlade *blades = sc_actor_preview_shown_character(actor_preview)->blades;
    ck_assert_int_eq(blades[SC_SIDE_RIGHT].part, SC_NO_PART);
    ck_assert_float_gt(
        glms_vec3_distance(blades[SC_SIDE_LEFT].markers[0], blades[SC_SIDE_LEFT].markers[1]), 0.5);
}

/* The knight holds a mesh of the palette that nothing places. */
static const ScMesh *attach_crate(void)
{
    ScLevel *level = sc_level_new();
    const ScId id = put_square_mesh(level, 1, SC_NO_ID);
    ScMesh *crate = (ScMesh *)sc_record_copy(&sc_level_mesh(level, id)->record);
    crate->in_palette = true;
    put(level, SC_RECORD(crate));
    sc_document_reset(document, level, NULL, false);
    sc_actor_preview_attach_mesh(actor_preview, crate);
    return crate;
}

static const ScPart *last_part(void)
{
    const ScCharacter *character = sc_actor_preview_character(actor_preview);
    return sc_character_part(character, (int)character->parts->len - 1);
}

START_TEST(a_mesh_that_only_the_actor_holds_stays_in_the_level)
{
    const ScId crate = attach_crate()->record.id;
    ScEdit *edit = sc_document_edit(document, "Remove Piece");
    sc_edit_remove_piece(edit, crate);
    ck_assert(sc_document_apply(document, edit, NULL));
    const ScMesh *kept = sc_level_mesh(sc_document_level(document), crate);
    ck_assert(kept != NULL && !kept->in_palette);
}

START_TEST(an_attached_mesh_follows_the_level)
{
    const ScMesh *crate = attach_crate();
    const ScId id = crate->record.id;
    ScEdit *edit = sc_document_edit(document, "Reload");
    const vec3s larger[] = {{{0, 0, 0}}, {{0, 0, 3}}, {{3, 0, 3}}, {{3, 0, 0}}};
    sc_bytes_take(&SC_EDIT(ScMesh, edit, crate)->positions, g_bytes_new(larger, sizeof larger));
    ck_assert(sc_document_apply(document, edit, NULL));
    ck_assert_uint_eq(last_part()->mesh->record.id, id);
    assert_vec3(last_part()->mesh->data.bounds.max, 3, 0, 3);
    sc_document_undo(document);
    assert_vec3(last_part()->mesh->data.bounds.max, 1, 0, 1);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_actor_comes_back_as_it_was_left);
    tcase_add_test(tests, a_file_outside_is_read_once_allowed_and_only_for_that_model);
    tcase_add_test(tests, each_change_is_undone);
    tcase_add_loop_test(tests, a_missing_file_is_named_and_stays_in_the_level, 0,
                        G_N_ELEMENTS(losses));
    tcase_add_test(tests, names_that_the_model_lacks_are_listed);
    tcase_add_test(tests, a_mesh_that_only_the_actor_holds_stays_in_the_level);
    tcase_add_test(tests, an_attached_mesh_follows_the_level);
}
