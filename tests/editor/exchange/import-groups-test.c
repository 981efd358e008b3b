/* A source's hierarchy as groups and as the parts of a piece, through import, reload and export. */
#include "editor/edits/reload.h"
#include "editor/exchange/work.h"
#include "exported.h"
#include "model/file/record-reader.h"
#include "scenes.h"

#define MESHES ", 'meshes': [" SQUARE_MESH "]"
#define LAMPS ", 'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point'}]}}"
#define LAMP "'extensions': {'KHR_lights_punctual': {'light': 0}}"

static ScLevel *import_nodes(const char *nodes, bool as_piece)
{
    g_autofree char *members = g_strconcat("'nodes': [", nodes, "]" MESHES LAMPS, NULL);
    g_autofree char *text = gltf_text(members);
    g_autoptr(ScImport) import =
        import_text("scene.gltf", text, (ScImportOptions){.as_piece = as_piece});
    return g_steal_pointer(&import->level);
}

static int compare_texts(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Such as "A(B C) D", in the order of the names and without the start zone. */
static char *tree_of(const ScLevel *level, ScId parent)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    const ScKinds kinds = SC_NODE_KINDS & ~SC_KIND_BIT(SC_KIND_ZONE);
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        if (walk.record->parent != parent)
            continue;
        g_autofree char *inner =
            walk.record->kind == SC_KIND_GROUP ? tree_of(level, walk.record->id) : NULL;
        g_ptr_array_add(texts, inner != NULL ? g_strdup_printf("%s(%s)", walk.record->name, inner)
                                             : g_strdup(walk.record->name));
    }
    g_ptr_array_sort(texts, compare_texts);
    g_ptr_array_add(texts, NULL);
    return g_strjoinv(" ", (char **)texts->pdata);
}

static void assert_tree(const ScLevel *level, const char *wanted)
{
    g_autofree char *tree = tree_of(level, SC_NO_ID);
    ck_assert_str_eq(tree, wanted);
}

static const ScRecord *named(const ScLevel *level, const char *name)
{
    for (ScWalk walk = sc_level_walk(level, SC_NODE_KINDS); sc_walk_next(&walk);) {
        if (g_strcmp0(walk.record->name, name) == 0)
            return walk.record;
    }
    ck_abort_msg("nothing is called %s", name);
    return NULL;
}

static vec3s place_of(const ScLevel *level, const char *name)
{
    const ScRecord *record = named(level, name);
    return record->kind == SC_KIND_LIGHT ? sc_light_cast(record)->position
                                         : ((const ScPlaced *)record)->transform.position;
}

START_TEST(nodes_that_hold_several_things_become_groups)
{
    g_autoptr(ScLevel) level =
        import_nodes("{'name': 'Model', 'children': [1]}, {'name': 'RootNode', 'children': [2, 7]},"
                     "{'name': 'House', 'translation': [4, 0, 2], 'children': [3, 5]},"
                     "{'name': 'Wrapper', 'children': [4]}, {'name': 'Wall', 'mesh': 0},"
                     "{'name': 'Torch', 'mesh': 0, 'children': [6]}, {'name': 'Flame', " LAMP "},"
                     "{'name': 'Rock', 'mesh': 0}",
                     false);
    assert_tree(level, "House(Torch(Flame Torch) Wall) Rock");
    assert_vec3(place_of(level, "House"), 4, 0, 2);
    assert_vec3(place_of(level, "Flame"), 4, 0, 2);
    sc_work_mark_untouched(level, SC_ALL_KINDS);
    ck_assert_int_eq(sc_work_find(level), SC_WORK_NONE);
    g_autoptr(ScEdit) edit = sc_edit_new(level, "");
    sc_text_set(&sc_edit_change(edit, named(level, "House"))->name, "Home");
    ck_assert(sc_edit_apply(edit, level, NULL));
    ck_assert_int_eq(sc_work_find(level), SC_WORK_FOUND);
}
END_TEST

static mat4s random_matrix(GRand *random, bool upright)
{
    static const float angles[] = {0, 90, -90, 180, 89.999F, -89.9F, 30, 123.4F};
    static const float scales[] = {1, 1, 1, -1, 0.5F, 2};
    ScTransform transform;
    for (int axis = 0; axis < 3; axis++) {
        transform.position.raw[axis] = (float)g_rand_double_range(random, -3, 3);
        transform.rotation.raw[axis] =
            upright && axis != 1 ? 0 : angles[g_rand_int_range(random, 0, G_N_ELEMENTS(angles))];
        transform.scale.raw[axis] =
            upright ? 1 : scales[g_rand_int_range(random, 0, G_N_ELEMENTS(scales))];
    }
    return sc_transform_matrix(&transform);
}

static void append_node(GString *nodes, const mat4s *matrix, const char *rest)
{
    g_string_append_printf(nodes, "%s{%s, 'matrix': [", nodes->len > 0 ? ", " : "", rest);
    for (int i = 0; i < 16; i++)
        g_string_append_printf(nodes, "%.9g%s", matrix->raw[i / 4][i % 4], i < 15 ? ", " : "]}");
}

/* Turned, mirrored and unevenly scaled parents shear what is in them. */
START_TEST(every_corner_is_where_the_matrices_put_it)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(_i);
    g_autoptr(GString) nodes = g_string_new(NULL);
    static const char *const rests[] = {"'name': 'Outer', 'children': [1, 2]", "'mesh': 0",
                                        "'children': [3, 4]", "'mesh': 0", "'mesh': 0"};
    static const int parents[] = {-1, 0, 0, 2, 2};
    mat4s world[G_N_ELEMENTS(rests)];
    for (size_t i = 0; i < G_N_ELEMENTS(rests); i++) {
        const mat4s local = random_matrix(random, i % 2 == 0 && i < 3 && g_rand_boolean(random));
        world[i] = parents[i] >= 0 ? glms_mat4_mul(world[parents[i]], local) : local;
        append_node(nodes, &local, rests[i]);
    }
    g_autoptr(ScLevel) level = import_nodes(nodes->str, false);
    ck_assert_uint_eq(sc_level_count(level, SC_KIND_GROUP), 2);
    static const int meshes[] = {1, 3, 4};
    for (size_t node = 0; node < G_N_ELEMENTS(meshes); node++) {
        for (int corner = 0; corner < 4; corner++) {
            const vec3s wanted =
                sc_matrix_point(&world[meshes[node]], sc_vec3(corner % 2, 0, corner > 1));
            float nearest = INFINITY;
            for (guint tile = 0; tile < sc_level_count(level, SC_KIND_TILE); tile++) {
                const ScMeshData *data = &mesh_of_tile(level, tile)->data;
                for (guint i = 0; i < data->vertex_count; i++) {
                    const vec3s place =
                        sc_matrix_point(&tile_at(level, tile)->placed.matrix, data->positions[i]);
                    nearest = fminf(nearest, glms_vec3_distance(place, wanted));
                }
            }
            ck_assert_float_lt(nearest, 1e-3F);
        }
    }
}
END_TEST

/* Returns whether it changed anything. */
static bool reload_as(ScLevel *level, const char *nodes, bool as_piece)
{
    sc_level_free(import_nodes(nodes, as_piece));
    g_autoptr(GArray) keys = sc_sources_list(level);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScReload) fresh = sc_sources_read(level, keys, NULL, NULL, &error);
    g_autoptr(ScEdit) edit = sc_edit_new(level, "");
    sc_edit_reload(edit, fresh);
    sc_edit_apply(edit, level, &error);
    assert_no_error(error);
    return !sc_edit_is_empty(edit);
}

static void set(ScLevel *level, const char *name, const char *key, const char *text)
{
    g_autoptr(ScEdit) edit = sc_edit_new(level, "");
    ck_assert(sc_record_set_from_text(sc_edit_change(edit, named(level, name)), key, text, NULL));
    ck_assert(sc_edit_apply(edit, level, NULL));
}

/* The house is turned by 60 degrees, so that its members' places are rounded. */
#define STREET(house_x, in_house, in_street, more)                                                 \
    "{'name': 'Scene', 'children': [1, " in_street "]},"                                           \
    "{'name': 'House', 'translation': [" house_x ", 0, 0], 'rotation': [0, 0.5, 0, 0.8660254],"    \
    " 'children': [" in_house "]},"                                                                \
    "{'name': 'Wall', 'mesh': 0}, {'name': 'Roof', 'mesh': 0, 'translation': [0, 3, 0]},"          \
    "{'name': 'Lamp', 'translation': [1, 2, 0], " LAMP "},"                                        \
    "{'name': 'Rock', 'mesh': 0, 'translation': [0, 0, 9]}" more
#define FIRST_STREET STREET("4", "2, 3, 4", "5", "")

START_TEST(a_reload_follows_the_source_and_keeps_a_move_of_the_group)
{
    g_autoptr(ScLevel) level = import_nodes(FIRST_STREET, false);
    ck_assert(!reload_as(level, FIRST_STREET, false));
    for (int x = 5; x <= 6; x++) {
        reload_as(level, x == 5 ? STREET("5", "2, 3, 4", "5", "") : STREET("6", "2, 3, 4", "5", ""),
                  false);
        assert_vec3(place_of(level, "House"), x, 0, 0);
        assert_vec3(place_of(level, "Lamp"), x + 0.5F, 2, -0.8660254F);
    }
    set(level, "House", "position", "[6, 0, 20]");
    const char *with_door =
        STREET("7", "2, 3, 4, 6", "5", ", {'name': 'Door', 'mesh': 0, 'translation': [0, 1, 0]}");
    reload_as(level, with_door, false);
    assert_tree(level, "House(Door Lamp Roof Wall) Rock");
    assert_vec3(place_of(level, "House"), 7, 0, 20);
    assert_vec3(place_of(level, "Roof"), 7, 3, 20);
    assert_vec3(place_of(level, "Door"), 7, 1, 20);
    assert_vec3(place_of(level, "Lamp"), 7.5F, 2, 20 - 0.8660254F);
    assert_vec3(place_of(level, "Rock"), 0, 0, 9);
    ck_assert(!reload_as(level, with_door, false));
}
END_TEST

START_TEST(a_reload_regroups_what_was_not_regrouped_here)
{
    g_autoptr(ScLevel) level = import_nodes(FIRST_STREET, false);
    set(level, "Roof", "parent", "0");
    reload_as(level, STREET("4", "2, 3, 5", "4", ""), false);
    assert_tree(level, "House(Rock Wall) Lamp Roof");
    assert_vec3(place_of(level, "Lamp"), 1, 2, 0);
    assert_vec3(place_of(level, "Wall"), 4, 0, 0);
    reload_as(level, STREET("4", "2", "3, 5", ""), false);
    assert_tree(level, "Rock Roof Wall");
    reload_as(level, STREET("4", "2, 5", "3", ""), false);
    assert_tree(level, "House(Rock Wall) Roof");
}
END_TEST

START_TEST(members_stay_when_only_their_group_moves_in_the_source)
{
    g_autoptr(ScLevel) level = import_nodes("{'name': 'House', 'children': [1, 2]},"
                                            "{'name': 'A', 'mesh': 0}, {'name': 'B', 'mesh': 0}",
                                            false);
    reload_as(level,
              "{'name': 'House', 'children': [1, 2], 'translation': [1, 0, 0]},"
              "{'name': 'A', 'mesh': 0, 'translation': [-1, 0, 0]}, {'name': 'B', 'mesh': 0}",
              false);
    assert_vec3(place_of(level, "A"), 0, 0, 0);
    assert_vec3(place_of(level, "B"), 1, 0, 0);
}
END_TEST

START_TEST(an_export_comes_back_with_its_groups)
{
    g_autoptr(ScLevel) level = level_from(
        "'grid': {'width': 4, 'height': 1}, 'regions': {'cells': ['0122']},"
        "'groups': [{'id': 1, 'name': 'Hut', 'position': [1, 0, 0], 'rotation': [0, 180, 0]},"
        " {'id': 2, 'name': 'Shelf', 'parent': 1}],"
        "'brushes': [{'name': 'East', 'parent': 1, 'position': [-0.5, 0, -0.5]},"
        " {'name': 'West', 'parent': 2, 'position': [0.5, 0, -0.5]},"
        " {'name': 'Rock', 'position': [3, 0, 0.5]}],"
        "'lights': [{'name': 'Lamp', 'parent': 2, 'position': [1, 2, 0]}]");
    export_scratch(level, "hut.glb", (ScExportOptions){0});
    g_autoptr(ScImport) import = import_scratch("hut.glb", (ScImportOptions){0});
    assert_tree(import->level, "Hut(East Shelf(Lamp West)) Rock");
    assert_vec3(place_of(import->level, "Hut"), 1, 0, 0);
    assert_vec3(place_of(import->level, "West"), 0.5F, 0, 0.5F);
    assert_vec3(place_of(import->level, "Lamp"), 0, 2, 0);
}
END_TEST

START_TEST(a_piece_names_its_parts_and_is_still_drawn_in_one_run)
{
    g_autoptr(ScLevel) level = import_nodes("{'name': 'Frame', 'mesh': 0}", true);
    ck_assert_ptr_null(SC_RECORD(sc_level_mesh(level, 1)->parts->pdata[0])->name);
    reload_as(level,
              "{'name': 'Frame', 'mesh': 0, 'children': [1, 2]},"
              "{'name': 'Door', 'mesh': 0, 'translation': [0, 1, 0]},"
              "{'name': 'Door', 'mesh': 0, 'translation': [0, 2, 0]}",
              true);
    const ScMesh *mesh = sc_level_mesh(level, 1);
    static const char *const names[] = {"Frame", "Door", "Door 2"};
    ck_assert_uint_eq(mesh->parts->len, G_N_ELEMENTS(names));
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        const ScMeshPart *part = mesh->parts->pdata[i];
        ck_assert_str_eq(part->record.name, names[i]);
        ck_assert_int_eq(part->triangles, 2);
        ck_assert_float_eq(mesh->data.positions[mesh->data.indices[6 * i]].y, i);
    }
    ScMeshRun run = {0};
    ck_assert(sc_mesh_next_run(mesh, &run) && run.triangle_count == 6);
    ck_assert(!sc_mesh_next_run(mesh, &run));
}
END_TEST

START_TEST(a_dae_scene_keeps_its_hierarchy)
{
    g_autofree char *path = source_path("tests/data/scenes/blender-colour.dae");
    g_autofree char *original = file_text(path);
    g_autoptr(GRegex) scene =
        g_regex_new("(<visual_scene [^>]*>)(.*)(</visual_scene>)", G_REGEX_DOTALL, 0, NULL);
    g_autofree char *text = g_regex_replace(
        scene, original, -1, 0,
        "\\1<node name=\"Yard\"><translate>8 0 0</translate>\\2<node name=\"Gate\"/></node>\\3", 0,
        NULL);
    g_autoptr(ScImport) flat = import_text("flat.dae", original, (ScImportOptions){0});
    g_autoptr(ScImport) import = import_text("yard.dae", text, (ScImportOptions){0});
    ck_assert_uint_eq(sc_level_count(flat->level, SC_KIND_GROUP), 0);
    const ScRecord *tile = SC_RECORD(tile_at(import->level, 0));
    ck_assert_uint_eq(tile->parent, named(import->level, "Yard")->id);
    ck_assert_float_eq_tol(
        sc_level_bounds_of(import->level, tile).min.x,
        sc_level_bounds_of(flat->level, SC_RECORD(tile_at(flat->level, 0))).min.x + 8, 1e-4);
}
END_TEST

START_TEST(a_linked_copy_exports_members_under_their_originals_names)
{
    g_autoptr(ScLevel) level = level_from(
        "'groups': [{'id': 1, 'name': 'Hut'}, {'id': 2, 'name': 'Twin', 'copy_of': 1, 'position': "
        "[4, 0, 0]}],"
        "'brushes': [{'id': 3, 'parent': 1}, {'id': 4, 'parent': 1, 'position': [0, 0, 2]}]");
    export_scratch(level, "huts.glb", (ScExportOptions){0});
    g_autoptr(ScImport) import = import_scratch("huts.glb", (ScImportOptions){0});
    assert_tree(import->level, "Hut(brush_3 brush_4) Twin(brush_3 brush_4)");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, nodes_that_hold_several_things_become_groups);
    tcase_add_loop_test(tests, every_corner_is_where_the_matrices_put_it, 0, 40);
    tcase_add_test(tests, a_reload_follows_the_source_and_keeps_a_move_of_the_group);
    tcase_add_test(tests, a_reload_regroups_what_was_not_regrouped_here);
    tcase_add_test(tests, members_stay_when_only_their_group_moves_in_the_source);
    tcase_add_test(tests, an_export_comes_back_with_its_groups);
    tcase_add_test(tests, a_piece_names_its_parts_and_is_still_drawn_in_one_run);
    tcase_add_test(tests, a_dae_scene_keeps_its_hierarchy);
    tcase_add_test(tests, a_linked_copy_exports_members_under_their_originals_names);
}
