/* Prefabs: making, saving, adding, placing and removing them. */
#include "support/kit.h"
#include "support/rig.h"

#include "editor/edits/commands.h"
#include "editor/edits/groups.h"
#include "editor/edits/prefabs.h"
#include "editor/exchange/prefab-file.h"
#include "editor/files/image.h"
#include "editor/files/level-file.h"
#include "model/file/disk.h"
#include "model/file/level-json.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

#include <sys/stat.h>

static void select_keys(const Rig *rig, const ScKey *keys, guint count)
{
    sc_selection_change(sc_document_selection(rig->document), SC_SELECT_REPLACE, keys, count);
}

/* A torch at (10, 2, 3) that faces east, with a light a cell before it, as the selected group 1. */
static Rig *rig_with_torch(void)
{
    ScLevel *level = kit_level(1);
    set_property(level, SC_KIND_BAKE, SC_NO_ID, "quality", "classic");
    const ScId tile = put_tile(level, KIT_TORCH, sc_vec3(10, 2, 3));
    set_property(level, SC_KIND_TILE, tile, "rotation", "[0, 90, 0]");
    ScLight *light = sc_light_new();
    light->position = sc_vec3(11, 2.5F, 3);
    put(level, SC_RECORD(light));
    Rig *rig = rig_new(level, "place");
    select_keys(rig, (ScKey[]){{SC_KIND_TILE, 1}, {SC_KIND_LIGHT, 1}}, 2);
    ck_assert(sc_group_selection(rig->document, 1, NULL));
    rig->pointer.view = view_from_above(8, 0);
    return rig;
}

static ScId make_prefab(const Rig *rig)
{
    g_autoptr(GError) error = NULL;
    const ScId id = sc_make_prefab_of_selection(rig->document, &error);
    assert_no_error(error);
    return id;
}

static const ScLight *light_near(const ScLevel *level, float x, float y, float z)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT)); sc_walk_next(&walk);) {
        if (glms_vec3_distance(sc_light_cast(walk.record)->position, sc_vec3(x, y, z)) < 1e-4F)
            return sc_light_cast(walk.record);
    }
    ck_abort_msg("no light is at (%g, %g, %g)", x, y, z);
    return NULL;
}

static void assert_placed(const ScLevel *level, guint count)
{
    const ScLevelCounts counts = sc_level_counts(level);
    ck_assert_uint_eq(counts.groups, count);
    ck_assert_uint_eq(counts.tiles, count);
    ck_assert_uint_eq(counts.lights, count);
}

static ScLevel *reopened(const ScLevel *level)
{
    g_autoptr(GBytes) text = sc_level_to_json(level);
    g_autoptr(GError) error = NULL;
    ScLevel *read = sc_level_open_bytes(text, &error);
    assert_no_error(error);
    return read;
}

static char *save_group(const ScLevel *level, ScId id, const char *name)
{
    char *path = scratch_path(name);
    const ScGroup *group = sc_group_cast(sc_level_find(level, (ScKey){SC_KIND_GROUP, id}));
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) file = sc_prefab_file_new(level, group, "Saved", &error);
    assert_no_error(error);
    ck_assert(sc_level_save(file, path, NULL));
    return path;
}

static ScId add_file(const Rig *rig, const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScLevel) file = sc_prefab_file_open(path, &error);
    assert_no_error(error);
    const ScTransaction transaction = sc_document_begin(rig->document, "Add");
    const ScId id = sc_add_prefab(rig->document, file, &error);
    assert_no_error(error);
    sc_document_commit(rig->document, transaction);
    return id;
}

START_TEST(a_group_stays_where_it_is_when_it_joins_the_palette)
{
    g_autoptr(Rig) rig = rig_with_torch();
    g_autofree char *before = level_text(level_of(rig));
    const ScId id = make_prefab(rig);
    ck_assert_str_eq(sc_level_prefab(level_of(rig), id)->placed.record.name,
                     sc_level_mesh(level_of(rig), KIT_TORCH)->record.name);
    g_autoptr(ScLevel) read = reopened(level_of(rig));
    const ScLevel *both[] = {level_of(rig), read};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        assert_placed(both[i], 1);
        light_near(both[i], 11, 2.5F, 3);
        ck_assert_float_ge(sc_level_bounds(both[i]).min.x, 9.99F);
        g_autoptr(ScLevel) exported = sc_level_copy_exported(both[i]);
        ck_assert_uint_eq(sc_level_count(exported, SC_KIND_LIGHT), 1);
    }
    g_autoptr(GError) error = NULL;
    ck_assert_uint_eq(sc_make_prefab_of_selection(rig->document, &error), SC_NO_ID);
    assert_error_contains(error, "in the palette already");
    assert_steps(rig, "Group|Add to Palette");
    sc_document_undo(rig->document);
    assert_level_text(rig, before);
}
END_TEST

START_TEST(a_torch_and_its_light_hang_on_a_wall_with_one_click)
{
    g_autoptr(Rig) rig = rig_with_torch();
    const ScId id = make_prefab(rig);
    SET_OPTION(rig, piece, KIT_WALL);
    click(rig, sc_vec3(6, 0, 0));
    SET_OPTION(rig, prefab, id);
    hover(rig, sc_vec3(5, 0, 0.9F));
    g_autoptr(ScOverlay) overlay = overlay_of(rig);
    ck_assert_uint_eq(overlay->ghosts->len, 1);
    assert_vec3(glms_vec3(g_array_index(overlay->ghosts, ScOverlayGhost, 0).matrix.col[2]), 0, 0,
                1);
    /* Where the piece alone would go: on the south side, and then on the north. */
    click(rig, sc_vec3(5, 0, 0.9F));
    light_near(level_of(rig), 5, 3, 1.5F);
    click(rig, sc_vec3(5, 0, -1));
    light_near(level_of(rig), 5, 3, -1.5F);
    ck_assert_uint_eq(sc_level_counts(level_of(rig)).lights, 3);
    sc_document_undo(rig->document);
    ck_assert_uint_eq(sc_level_counts(level_of(rig)).lights, 2);
}
END_TEST

START_TEST(it_turns_and_is_picked_up_as_a_piece_is)
{
    g_autoptr(Rig) rig = rig_with_torch();
    const ScId id = make_prefab(rig);
    SET_OPTION(rig, prefab, id);
    SET_OPTION(rig, on_surfaces, false);
    key(rig, SC_KEY_TURN_CLOCKWISE);
    click(rig, sc_vec3(2, 0, 6));
    click(rig, sc_vec3(2, 0, 6));
    /* It stands on the ground half a cell below its origin, and faces west. */
    light_near(level_of(rig), 1, 1, 6);
    assert_placed(level_of(rig), 2);

    SET_OPTION(rig, prefab, SC_NO_ID);
    rig->pointer.control = true;
    click(rig, sc_vec3(10.2F, 2, 3));
    ck_assert_uint_eq(sc_toolbox_options(rig->toolbox).prefab, id);
    ck_assert_int_eq(sc_toolbox_options(rig->toolbox).quarter_turns, 3);
}
END_TEST

START_TEST(placements_change_together_and_outlive_each_other)
{
    g_autoptr(Rig) rig = rig_with_torch();
    const ScLevel *level = level_of(rig);
    const ScId id = make_prefab(rig);
    SET_OPTION(rig, prefab, id);
    click(rig, sc_vec3(2, 0, 6));
    ScEdit *edit = sc_document_edit(rig->document, "Radius");
    SC_EDIT(ScLight, edit, light_near(level, 11, 2.5F, 3))->falloff_radius = 9;
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    ck_assert_float_eq(light_near(level, 2, 1, 7)->falloff_radius, 9);

    sc_select_all(rig->document);
    ck_assert(sc_delete_selection(rig->document, NULL));
    assert_placed(level, 0);
    click(rig, sc_vec3(4, 0, 6));
    click(rig, sc_vec3(8, 0, 6));
    ck_assert_float_eq(light_near(level, 4, 1, 7)->falloff_radius, 9);

    ck_assert(sc_remove_prefab(rig->document, sc_level_prefab(level, id), NULL));
    assert_placed(level, 2);
    ck_assert_uint_eq(count_of(rig, SC_KIND_GROUP), 2);
    ck_assert_uint_eq(light_near(level, 8, 1, 7)->record.original,
                      light_near(level, 4, 1, 7)->record.id);
    ck_assert_uint_eq(sc_toolbox_options(rig->toolbox).prefab, SC_NO_ID);
}
END_TEST

/* A painted, textured and imported square, and a linked copy of a group in it, beside a crate. */
static ScLevel *level_with_hut(void)
{
    ScLevel *level = level_from("'imports': [{'id': 1, 'source': '/secret/kit.glb'}],"
                                "'layers': [{'id': 1, 'hidden': true}]");
    g_autofree char *image = source_path("tests/data/scenes/checks.png");
    g_autoptr(GBytes) png = sc_disk_read(image, NULL);
    ScTexture *texture = sc_texture_from_file_bytes(png, NULL);
    sc_text_set(&texture->source, "/secret/checks.png");
    ScMaterial *material = sc_material_new();
    material->texture = put(level, SC_RECORD(texture));
    const ScId mesh = put_square_mesh(level, 2, put(level, SC_RECORD(material)));
    set_property(level, SC_KIND_MESH, mesh, "import", "1");
    put_square_mesh(level, 7, SC_NO_ID);
    put_box(level, sc_vec3(20, 0, 0), glms_vec3_one());
    ScEdit *edit = sc_edit_new(level, "");
    for (ScId id = 1; id <= 3; id++) {
        ScGroup *group = sc_group_new();
        group->placed.transform.position = sc_vec3(id == 3 ? 7.3F : 5.3F, 0, 5);
        group->placed.transform.rotation.y = 30;
        group->placed.record.parent = id > 1 ? 1 : SC_NO_ID;
        group->placed.record.layer = id == 1 ? 1 : SC_NO_ID;
        group->copy_of = id == 3 ? 2 : SC_NO_ID;
        sc_edit_add(edit, SC_RECORD(group));
    }
    ScTile *tile = sc_tile_new();
    tile->mesh = mesh;
    tile->placed.record.parent = 2;
    tile->placed.transform.position = sc_vec3(5, 0, 5);
    tile->paint_color = g_bytes_new((ScRgba[4]){{200, 0, 0, 255}}, 4 * sizeof(ScRgba));
    sc_edit_add(edit, SC_RECORD(tile));
    apply_edit(edit, level);
    return level;
}

static void assert_stored(const Rig *rig, guint meshes)
{
    ck_assert_uint_eq(count_of(rig, SC_KIND_MESH), meshes);
    ck_assert_uint_eq(count_of(rig, SC_KIND_MATERIAL), 1);
    ck_assert_uint_eq(count_of(rig, SC_KIND_TEXTURE), 1);
}

START_TEST(a_file_brings_what_it_needs_once_and_names_no_other_file)
{
    g_autoptr(ScLevel) home = level_with_hut();
    g_autofree char *path = save_group(home, 1, "Hut.sconce");
    g_autofree char *text = file_text(path);
    ck_assert(!strstr(text, "secret") && !strstr(text, "\"layer") &&
              !strstr(text, "hidden\": true"));

    g_autoptr(Rig) rig = rig_new(level_from("'bake': {'quality': 'classic'}"), "place");
    rig->pointer.view = view_from_above(20, 0);
    const ScId id = add_file(rig, path);
    ck_assert_str_eq(sc_level_prefab(level_of(rig), id)->placed.record.name, "Hut");
    ck_assert_uint_eq(add_file(rig, path), id);
    assert_steps(rig, "Add");
    SET_OPTION(rig, prefab, id);
    for (int i = 0; i < 10; i++)
        click(rig, sc_vec3(2 + 4.0F * i, 0, i % 2 * 8));
    assert_stored(rig, 1);
    ck_assert_uint_eq(sc_level_counts(level_of(rig)).tiles, 20);
    for (ScWalk walk = sc_level_walk(level_of(rig), SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScRgba *paint = g_bytes_get_data(sc_tile_cast(walk.record)->paint_color, NULL);
        ck_assert(paint->r == 200 && !sc_placed_cast(walk.record)->hidden);
    }

    g_autoptr(Rig) back = rig_new(g_steal_pointer(&home), "place");
    add_file(back, path);
    assert_stored(back, 2);
}
END_TEST

START_TEST(a_changed_file_is_another_prefab_with_the_same_mesh)
{
    g_autoptr(Rig) rig = rig_with_torch();
    g_autofree char *path = save_group(level_of(rig), 1, "Torch.sconce");
    g_autoptr(Rig) other = rig_new(sc_level_new(), "place");
    add_file(other, path);
    ScEdit *edit = sc_document_edit(rig->document, "Move");
    SC_EDIT(ScLight, edit, light_near(level_of(rig), 11, 2.5F, 3))->position.y = 2.6F;
    ck_assert(sc_document_apply(rig->document, edit, NULL));
    g_free(save_group(level_of(rig), 1, "Torch.sconce"));
    const ScGroup *second = sc_level_prefab(level_of(other), add_file(other, path));
    ck_assert_str_eq(second->placed.record.name, "Torch 2");
    ck_assert_uint_eq(count_of(other, SC_KIND_MESH), 1);

    ck_assert(sc_remove_prefab(other->document, second, NULL));
    ck_assert_uint_eq(count_of(other, SC_KIND_MESH), 1);
    ck_assert(sc_remove_prefab(other->document, sc_level_prefab(level_of(other), 1), NULL));
    ck_assert_uint_eq(count_of(other, SC_KIND_MESH), 0);
}
END_TEST

START_TEST(a_wall_stands_on_the_floor_of_a_prefab_as_on_the_piece)
{
    ScLevel *level = kit_level(1);
    put_tile(level, KIT_FLOOR, sc_vec3(2, 0, 2));
    set_property(level, SC_KIND_MESH, KIT_FLOOR, "in_palette", "false");
    g_autoptr(Rig) rig = rig_new(level, "place");
    select_one(rig, SC_KIND_TILE, 1);
    ck_assert(sc_group_selection(rig->document, 1, NULL));
    make_prefab(rig);
    SET_OPTION(rig, piece, KIT_WALL);
    click(rig, sc_vec3(2, 0.05F, 0.3F));
    /* At the floor's origin, and not on its paving. */
    ck_assert_ptr_nonnull(tile_at(rig, 2, 0, 0));
}
END_TEST

START_TEST(what_is_no_prefab_is_refused_by_name)
{
    static const char *const cases[][2] = {
        {"{\"format\": \"sconce-level\", \"brushes\": [{}]}", "it is not a prefab"},
        {"{\"format\": \"sconce-level\", \"version\": 2, \"groups\": [{}, {}]}", "not a prefab"},
        {"{\"format\": \"sconce-level\", \"version\": 2, \"groups\": [{\"id\": 1, \"parent\": 1}]}",
         "inside itself"},
        {"{\"format\": \"sconce-level\", \"version\": 2, \"groups\": [{\"id\": 1},"
         " {\"parent\": 1, \"prefab\": true}]}",
         "a prefab cannot be in a group"},
        {"{\"format\": \"sconce-le", "line 1"},
        {NULL, "not a regular file"},
    };
    g_autofree char *path =
        cases[_i][0] != NULL ? scratch_file("bad.sconce", cases[_i][0]) : scratch_path("pipe");
    if (cases[_i][0] == NULL)
        ck_assert_int_eq(mkfifo(path, 0600), 0);
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(sc_prefab_file_open(path, &error));
    assert_error_contains(error, cases[_i][1]);
    ck_assert(g_str_has_prefix(error->message, path));
}
END_TEST

START_TEST(a_placement_is_copied_as_a_placement_in_its_own_level_only)
{
    g_autoptr(Rig) rig = rig_with_torch();
    const ScId id = make_prefab(rig);
    g_autoptr(ScLevel) copied = sc_copy_selection(rig->document);
    ck_assert(sc_duplicate_selection(rig->document, 1, NULL));
    ck_assert_uint_eq(sc_selected_group(rig->document, false)->copy_of, id);
    ck_assert(sc_paste(rig->document, copied, &(vec3s){{2, 0, 2}}, 1, NULL));
    ck_assert_uint_eq(sc_selected_group(rig->document, false)->copy_of, id);
    assert_placed(level_of(rig), 3);

    /* Its ids are the same, but it is another level. */
    g_autoptr(Rig) other = rig_new(reopened(level_of(rig)), "place");
    ck_assert(sc_paste(other->document, copied, NULL, 1, NULL));
    ck_assert_uint_eq(sc_selected_group(other->document, false)->copy_of, SC_NO_ID);
    assert_placed(level_of(other), 4);

    /* Inside itself it can only be a plain group. */
    sc_document_set_open_group(rig->document, 1);
    ck_assert(sc_paste(rig->document, copied, NULL, 1, NULL));
    assert_placed(level_of(rig), 6);
}
END_TEST

START_TEST(tools_leave_the_members_of_a_closed_group_alone)
{
    g_autoptr(Rig) rig = rig_with_torch();
    const ScKey torch = {SC_KIND_GROUP, 1};
    ScSelection *selection = sc_document_selection(rig->document);
    SET_OPTION(rig, markers, true);
    sc_selection_clear(selection);
    sc_toolbox_set_tool(rig->toolbox, "light");
    drag(rig, sc_vec3(11, 2.5F, 3), sc_vec3(14, 2.5F, 3));
    ck_assert(sc_selection_count(selection) == 1 && sc_selection_contains(selection, torch));
    assert_steps(rig, "Group");

    sc_toolbox_set_tool(rig->toolbox, "place");
    SET_OPTION(rig, piece, KIT_FLOOR);
    click(rig, sc_vec3(2, 0, 2));
    select_one(rig, SC_KIND_TILE, 2);
    ck_assert(sc_group_selection(rig->document, 1, NULL));
    SET_OPTION(rig, piece, KIT_PLANKS);
    click(rig, sc_vec3(2, 0, 2));
    ck_assert(tile_of(rig, 2)->mesh == KIT_FLOOR && count_of(rig, SC_KIND_TILE) == 2);
    assert_contains(rig->notice, "in another group");
    sc_enter_group(rig->document);
    click(rig, sc_vec3(2, 0, 2));
    ck_assert_uint_eq(tile_of(rig, 2)->mesh, KIT_PLANKS);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_group_stays_where_it_is_when_it_joins_the_palette);
    tcase_add_test(tests, a_torch_and_its_light_hang_on_a_wall_with_one_click);
    tcase_add_test(tests, it_turns_and_is_picked_up_as_a_piece_is);
    tcase_add_test(tests, placements_change_together_and_outlive_each_other);
    tcase_add_test(tests, a_file_brings_what_it_needs_once_and_names_no_other_file);
    tcase_add_test(tests, a_changed_file_is_another_prefab_with_the_same_mesh);
    tcase_add_test(tests, a_wall_stands_on_the_floor_of_a_prefab_as_on_the_piece);
    tcase_add_loop_test(tests, what_is_no_prefab_is_refused_by_name, 0, 6);
    tcase_add_test(tests, a_placement_is_copied_as_a_placement_in_its_own_level_only);
    tcase_add_test(tests, tools_leave_the_members_of_a_closed_group_alone);
}
