/* What a level remembers of its actor. */
#include "editor/exchange/scenes.h"

#include "editor/edits/merge.h"
#include "editor/exchange/export/facts.h"
#include "editor/level-file.h"
#include "editor/play/stage.h"
#include "model/effects/outfit.h"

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
static ScStage *stage;

static void set_up(void)
{
    document = sc_document_new();
    stage = sc_stage_new(document);
}

static void tear_down(void)
{
    g_object_unref(stage);
    g_object_unref(document);
}

static const ScEffects *effects(void)
{
    return sc_level_effects(sc_document_level(document));
}

static int bone_named(const char *name)
{
    int bone = 0;
    while (!g_str_equal(sc_rig_bone(sc_stage_figure(stage)->rig, bone)->name, name))
        ck_assert_int_lt(++bone, sc_stage_figure(stage)->rig->bones->len);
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
    sc_outfit_start(wanted, model);
    sc_stage_choose(stage, sc_wardrobe_open(wanted, NULL));
    sc_stage_attach_piece(stage, sc_wardrobe_read_piece(club, NULL, NULL, NULL), club);
    sc_stage_attach_mesh(stage, sc_level_mesh(sc_document_level(document), crate));

    ScFigure *figure = sc_stage_figure(stage);
    figure->map.bones[SC_ROLE_CHEST] = bone_named("Ribs");
    sc_figure_part(figure, SECOND_PLATE)->hidden = true;
    sc_figure_move_part(figure, CLUB, bone_named("LeftArm"));
    figure->blades[SC_SIDE_LEFT] = (ScBlade){CLUB, {sc_vec3(1, 2, 3), sc_vec3(4, 5, 6)}};
    sc_stage_keep_figure(stage, "Change");
    g_autofree char *path = scratch_file("levels/a.sconce", "");
    ck_assert(sc_level_save(sc_document_level(document), path, NULL));
}

static void reopen(void)
{
    g_autofree char *path = scratch_path("levels/a.sconce");
    sc_document_reset(document, sc_level_open(path, NULL), path, false);
    ck_assert(!sc_stage_is_dressed(stage));
    sc_stage_choose(stage, sc_wardrobe_open(effects(), NULL));
    ck_assert(sc_stage_is_dressed(stage) && !sc_document_is_modified(document));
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
    const ScFigure *figure = sc_stage_figure(stage);
    ck_assert(sc_stage_performer(stage) == figure);
    ck_assert_int_eq(figure->map.bones[SC_ROLE_CHEST], bone_named("Ribs"));
    ck_assert_uint_eq(figure->parts->len, CRATE + 1);
    ck_assert(sc_figure_part(figure, SECOND_PLATE)->hidden);
    ck_assert(!sc_figure_part(figure, SECOND_PLATE - 1)->hidden);
    const ScBone *arm = sc_rig_bone(figure->rig, bone_named("LeftArm"));
    ck_assert_float_lt(
        glms_vec4_distance(sc_figure_part(figure, CLUB)->placement.col[3], arm->bind.col[3]), 1e-4);
    ck_assert_int_eq(figure->blades[SC_SIDE_LEFT].part, CLUB);
    assert_vec3(figure->blades[SC_SIDE_LEFT].markers[SC_MARKER_TIP], 4, 5, 6);
    ck_assert_ptr_null(sc_wardrobe_trouble(sc_stage_wardrobe(stage)));

    json_object *facts = sc_facts_new(sc_document_level(document));
    ck_assert_ptr_null(strstr(json_object_to_json_string(facts), "troll"));
    json_object_put(facts);
}

START_TEST(each_change_is_undone)
{
    save_dressed_level();
    sc_figure_remove_part(sc_stage_figure(stage), CLUB);
    sc_stage_keep_figure(stage, "Detach");
    ck_assert_int_eq(sc_stage_figure(stage)->blades[SC_SIDE_LEFT].part, SC_NO_PART);
    sc_document_undo(document);
    ck_assert_int_eq(sc_stage_figure(stage)->blades[SC_SIDE_LEFT].part, CLUB);
    sc_document_undo(document);
    ck_assert(sc_stage_performer(stage) != sc_stage_figure(stage));
    ck_assert(!sc_figure_part(sc_stage_figure(stage), SECOND_PLATE)->hidden);
    sc_document_go_to(document, 1);
    ck_assert_uint_eq(sc_stage_figure(stage)->parts->len, CLUB);
    sc_document_undo(document);
    g_autofree char *summary = sc_stage_summary(stage);
    assert_contains(summary, "Knight: bones");
    sc_document_redo(document);
    ck_assert(!sc_stage_is_dressed(stage));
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
    g_autofree char *summary = sc_stage_summary(stage);
    assert_contains(summary, losses[_i][1]);
    ck_assert(sc_bone_map_check(&sc_stage_performer(stage)->map, NULL));
    ck_assert_int_eq(sc_stage_can_change_figure(stage), _i != 0);
    ck_assert_uint_eq(effects()->parts->len, 3);
}

START_TEST(names_that_the_model_lacks_are_listed)
{
    sc_document_reset(
        document,
        level_from("'effects': {'bones': {'chest': 'ribs'}, 'parts': [{'name': 'Tail'},"
                   " {'name': 'Crate', 'mesh': 9}, {'name': 'Sword', 'blade': 'left'}]}"),
        NULL, false);
    g_autofree char *summary = sc_stage_summary(stage);
    assert_contains(summary, ": ribs, Tail, Crate");
    const ScBlade *blades = sc_stage_performer(stage)->blades;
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
    sc_stage_attach_mesh(stage, crate);
    return crate;
}

static const ScPart *last_part(void)
{
    const ScFigure *figure = sc_stage_figure(stage);
    return sc_figure_part(figure, (int)figure->parts->len - 1);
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
    tcase_add_test(tests, each_change_is_undone);
    tcase_add_loop_test(tests, a_missing_file_is_named_and_stays_in_the_level, 0,
                        G_N_ELEMENTS(losses));
    tcase_add_test(tests, names_that_the_model_lacks_are_listed);
    tcase_add_test(tests, a_mesh_that_only_the_actor_holds_stays_in_the_level);
    tcase_add_test(tests, an_attached_mesh_follows_the_level);
}
