/* The generators, the search for pop-in and the matrix's edits, on rooms built of boxes. */
#include "support/support.h"

#include "editor/exchange/export/geometry.h"
#include "editor/visibility/matrix.h"
#include "editor/visibility/visibility.h"
#include "model/file/level-json.h"
#include "model/file/record-reader.h"

#define WALL_HEIGHT 4

/* A hall of 24 by 8 cells without a roof. Region 0 is its west third, with a floor. Region 1 is the
 * middle, and has no floor. Region 2 is the east, and holds only a crate of half a cell. */
static ScLevel *hall(const char *more)
{
    g_autoptr(GString) members =
        g_string_new("'grid': {'width': 24, 'height': 8}, 'regions': {'cells': [");
    for (int row = 0; row < 8; row++)
        g_string_append_printf(members, "%s'000000001111111122222222'", row > 0 ? "," : "");
    g_string_append_printf(members, "], 'masks': [3, 7, 7]}%s", more);
    ScLevel *level = level_from(members->str);
    put_box(level, sc_vec3(4, -1, 4), sc_vec3(8, 1, 8));
    put_box(level, sc_vec3(22, 1, 4), sc_vec3(0.5F, 0.5F, 0.5F));
    return level;
}

#define WALL_X 12

static void put_wall(ScLevel *level, float north, float south, float bottom, float top)
{
    put_box(level, sc_vec3(WALL_X, bottom, (north + south) / 2),
            sc_vec3(0.2F, top - bottom, south - north));
}

static void put_wall_with_window(ScLevel *level)
{
    put_wall(level, -4, 2.5F, -4, 9);
    put_wall(level, 3, 12, -4, 9);
    put_wall(level, 2.5F, 3, -4, 1.5F);
    put_wall(level, 2.5F, 3, 2, 9);
}

static ScRegions *generate(const ScLevel *level, const ScVisibilityOptions *options)
{
    g_autoptr(GError) error = NULL;
    ScRegions *regions = sc_visibility_generate(level, options, NULL, &error);
    assert_no_error(error);
    return regions;
}

static bool crate_is_drawn(const ScLevel *level, float camera_height, float draw_distance)
{
    const ScVisibilityOptions options = {SC_REGIONS_KEEP, SC_MASKS_TRACED, SC_FLOORS_WALKABLE,
                                         camera_height, draw_distance};
    g_autoptr(ScRegions) regions = generate(level, &options);
    ck_assert(regions->masks[0] & 1);
    return (regions->masks[0] & 4) != 0;
}

START_TEST(only_what_is_opaque_and_faces_the_camera_hides)
{
    static const struct {
        const char *material, *tile;
        int turn; /* 90 faces the square west, towards the camera */
        bool hides;
    } cases[] = {
        {"", "", 90, true},
        {"", "", -90, false},
        {"'double_sided': true", "", -90, true},
        {"'alpha_mode': 'cutout'", "", 90, false},
        {"'alpha_mode': 'blend'", "", 90, false},
        {"", "invisible", 90, false},
    };
    g_autofree char *material = g_strdup_printf(", 'materials': [{%s}]", cases[_i].material);
    g_autoptr(ScLevel) level = hall(material);
    ScTile *wall = sc_tile_new();
    wall->mesh = put_square_mesh(level, 20, 1);
    wall->visible = cases[_i].tile[0] == '\0';
    wall->placed.transform.rotation.z = cases[_i].turn;
    wall->placed.transform.position = sc_vec3(WALL_X, cases[_i].turn > 0 ? -10 : 10, -6);
    put(level, SC_RECORD(wall));
    ck_assert(crate_is_drawn(level, 2.5F, INFINITY) != cases[_i].hides);
}
END_TEST

START_TEST(a_half_cell_window_is_found)
{
    g_autoptr(ScLevel) level = hall("");
    put_wall_with_window(level);
    ck_assert(crate_is_drawn(level, 2.5F, INFINITY));
    put_wall(level, 2.4F, 3.1F, 1, 3);
    ck_assert(!crate_is_drawn(level, 2.5F, INFINITY));
}
END_TEST

/* The line from the crate's top (22, 1.5) over the wall's (12, 3) is at 3.6 over the floor's end.
 */
START_TEST(a_higher_camera_sees_over_a_wall)
{
    g_autoptr(ScLevel) level = hall("");
    put_wall(level, -4, 12, -4, 3);
    ck_assert(!crate_is_drawn(level, 2.5F, INFINITY));
    ck_assert(crate_is_drawn(level, 3.7F, INFINITY));
}
END_TEST

START_TEST(nothing_beyond_the_draw_distance_counts)
{
    g_autoptr(ScLevel) level = hall("");
    ck_assert(crate_is_drawn(level, 2.5F, 14));
    ck_assert(!crate_is_drawn(level, 2.5F, 11));
}
END_TEST

START_TEST(a_camera_is_not_inside_a_wall_nor_on_top_of_it)
{
    g_autoptr(ScLevel) level = hall("");
    put_box(level, sc_vec3(7, -1, 4), sc_vec3(1, 1 + WALL_HEIGHT, 30));
    put_box(level, sc_vec3(8, -1, 4), sc_vec3(1, 1 + WALL_HEIGHT, 30));
    ScVisibilityOptions options = {SC_REGIONS_KEEP, SC_MASKS_TRACED, SC_FLOORS_WALKABLE, 2.5F, 99};
    g_autoptr(ScRegions) walkable = generate(level, &options);
    ck_assert_uint_eq(walkable->masks[0] & 4, 0);
    options.floors = SC_FLOORS_ALL;
    g_autoptr(ScRegions) all = generate(level, &options);
    ck_assert_uint_eq(all->masks[0] & 4, 4);
}
END_TEST

START_TEST(a_roof_counts_unless_only_reached_floors_do)
{
    g_autoptr(ScLevel) level =
        hall(", 'objects': [{'class': 'Player start', 'position': [4, 0, 4]}]");
    put_wall(level, -4, 12, -4, WALL_HEIGHT);
    put_box(level, sc_vec3(4, WALL_HEIGHT, 4), sc_vec3(8, 0.5F, 8));
    ScVisibilityOptions options = {SC_REGIONS_KEEP, SC_MASKS_TRACED, SC_FLOORS_WALKABLE, 2.5F, 99};
    g_autoptr(ScRegions) walkable = generate(level, &options);
    ck_assert_uint_eq(walkable->masks[0], 7);
    options.floors = SC_FLOORS_REACHED;
    g_autoptr(ScRegions) reached = generate(level, &options);
    ck_assert_uint_eq(reached->masks[0], 3);
    ck_assert_uint_eq(reached->masks[2], 7); /* no floor is reached there, so nothing is known */
}
END_TEST

static ScLevel *hall_with_start(const char *more)
{
    g_autofree char *members =
        g_strconcat(", 'objects': [{'class': 'Player start', 'position': [1, 0, 4]}]", more, NULL);
    return hall(members);
}

static bool crate_is_drawn_by_default(const ScLevel *level, float camera_height)
{
    ScVisibilityOptions options = sc_visibility_defaults(level);
    options.camera_height = camera_height;
    g_autoptr(ScRegions) regions = generate(level, &options);
    return (regions->masks[0] & 4) != 0;
}

/* Only a camera on a platform at x = 6 to 8, 3.5 high, sees the crate over the wall. A step stands
 * before it, with a gap between them. */
START_TEST(the_player_jumps_up_and_across_but_only_so_far)
{
    static const struct {
        float step_height, gap;
        bool reached;
    } cases[] = {{2.5F, 0, true}, {2.5F, 3, true}, {2.5F, 4.6F, false}, {1.9F, 0, false}};
    g_autoptr(ScLevel) level =
        hall(", 'objects': [{'class': 'Player start', 'position': [0.5, 2.5, 4]}]");
    put_wall(level, -4, 12, -4, 4.4F);
    put_box(level, sc_vec3(7, 0, 4), sc_vec3(2, 3.5F, 8));
    const float length = 6 - cases[_i].gap;
    put_box(level, sc_vec3(length / 2, 0, 4), sc_vec3(length, cases[_i].step_height, 8));
    const float camera_height = 2.3F;
    ck_assert(crate_is_drawn_by_default(level, camera_height) == cases[_i].reached);
}
END_TEST

/* The crate is seen only through a slit at the bottom of a wall, from under a slab half a cell up.
 */
START_TEST(a_high_camera_sees_all_that_a_low_one_does)
{
    static const float heights[] = {0.3F, 2.5F, 5, 40};
    g_autoptr(ScLevel) level = hall_with_start("");
    put_box(level, sc_vec3(22, 0, 4), sc_vec3(0.5F, 0.5F, 0.5F));
    put_box(level, sc_vec3(6, 0.5F, 4), sc_vec3(4, 60, 30));
    ck_assert(crate_is_drawn_by_default(level, heights[_i]));
}
END_TEST

/* The crate is 13.75 cells from region 0. The start zone has no fog; another's ends at 8. */
START_TEST(each_floor_has_the_fog_that_the_player_can_bring_there)
{
    static const struct {
        const char *zone;
        float start_x;
        bool drawn;
    } cases[] = {
        {"'target': [4, 0, 4]", 22, false},
        {"'target': [4, 0, 4]", 4, true},
        {"'moves_player': false, 'target': [4, -1, 4], 'size': [10, 5, 10]", 4, false},
        {"'moves_player': false, 'target': [4, -1, 4], 'size': [3, 5, 10]", 4, true},
    };
    char start_x[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *members =
        g_strdup_printf(", 'objects': [{'class': 'Player start', 'position': [%s, 1.5, 4]}],"
                        "'zones': [{'start': true}, {'fog_mode': 'pixel', 'fog_min': [2, 4],"
                        " 'fog_max': [4, 8], %s}]",
                        g_ascii_dtostr(start_x, sizeof start_x, cases[_i].start_x), cases[_i].zone);
    g_autoptr(ScLevel) level = hall(members);
    ck_assert(crate_is_drawn_by_default(level, 2.5F) == cases[_i].drawn);
}
END_TEST

/* Three rooms of 8 by 8 cells in a row, under one roof. Their doorways are at opposite ends of the
 * walls, with a screen between them. */
START_TEST(a_roofed_dungeon_draws_only_a_part_of_itself)
{
    g_autoptr(ScLevel) level =
        level_from(_i == 0 ? "'grid': {'width': 24, 'height': 8},"
                             "'objects': [{'class': 'Player start', 'position': [4, 0, 4]}]"
                           : "'grid': {'width': 24, 'height': 8}, 'zones': [{'start': true, "
                             "'target': [4, 0, 4]}]");
    for (int room = 0; room < 3; room++) {
        const float middle = 4 + 8 * room;
        put_box(level, sc_vec3(middle, -0.5F, 4), sc_vec3(7.99F, 0.5F, 8));
        put_box(level, sc_vec3(middle, 3, 4), sc_vec3(7.99F, 0.5F, 8));
        put_box(level, sc_vec3(middle, 0, 0.1F), sc_vec3(7.99F, 3, 0.2F));
        put_box(level, sc_vec3(middle, 0, 7.9F), sc_vec3(7.99F, 3, 0.2F));
    }
    put_box(level, sc_vec3(0.1F, 0, 4), sc_vec3(0.2F, 3, 8));
    put_box(level, sc_vec3(23.9F, 0, 4), sc_vec3(0.2F, 3, 8));
    put_box(level, sc_vec3(8, 0, 4.75F), sc_vec3(0.2F, 3, 6.5F));
    put_box(level, sc_vec3(16, 0, 3.25F), sc_vec3(0.2F, 3, 6.5F));
    put_box(level, sc_vec3(12, 0, 4), sc_vec3(0.2F, 3, 4.5F));
    const ScVisibilityOptions options = sc_visibility_defaults(level);
    put(level, SC_RECORD(generate(level, &options)));
    const vec3s first = sc_vec3(4, 0, 4);
    const vec3s last = sc_vec3(20, 0, 4);
    ck_assert(!sc_region_is_drawn(sc_regions_drawn_at(level, first), sc_region_at(level, last)));
    ck_assert(!sc_region_is_drawn(sc_regions_drawn_at(level, last), sc_region_at(level, first)));
}
END_TEST

/* Three rooms in one block of rock. The passages between them are at opposite ends of the walls,
 * and long enough that nobody sees through both. */
START_TEST(rooms_that_are_cut_from_one_brush_are_culled_apart)
{
    g_autoptr(ScLevel) level =
        level_from("'grid': {'width': 34, 'height': 10},"
                   "'objects': [{'class': 'Player start', 'position': [5, 0, 5]}],"
                   "'brushes': [{'position': [17, -1, 5], 'size': [34, 5, 10]},"
                   " {'operation': 'subtract', 'position': [5, 0, 5], 'size': [8, 3, 8]},"
                   " {'operation': 'subtract', 'position': [17, 0, 5], 'size': [8, 3, 8]},"
                   " {'operation': 'subtract', 'position': [29, 0, 5], 'size': [8, 3, 8]},"
                   " {'operation': 'subtract', 'position': [11, 0, 1.5], 'size': [4, 2, 1]},"
                   " {'operation': 'subtract', 'position': [23, 0, 8.5], 'size': [4, 2, 1]}]");
    const ScVisibilityOptions options = sc_visibility_defaults(level);
    put(level, SC_RECORD(generate(level, &options)));
    const int first = sc_region_at(level, sc_vec3(5, 0, 5));
    const int last = sc_region_at(level, sc_vec3(29, 0, 5));
    const ScRegionCosts costs = sc_region_costs(level);
    ck_assert(!sc_region_is_drawn(sc_regions_drawn_from(sc_level_regions(level), first), last));
    ck_assert_uint_gt(costs.inside[last], 0);
    ck_assert_uint_le(costs.drawn_from[first], costs.total * 3 / 4);

    g_autoptr(ScExportGeometry) merged =
        sc_export_geometry_new(level, NULL, (ScExportOptions){.merge = true}, NULL, NULL);
    size_t exported[SC_REGION_COUNT] = {0};
    for (guint i = 0; i < merged->batches->len; i++) {
        const ScExportBatch *batch = merged->batches->pdata[i];
        if (batch->merged && batch->region != SC_NO_REGION)
            exported[batch->region] +=
                sc_drawn_triangles_of(merged->level, &sc_batch_first(batch)->record);
    }
    ck_assert_mem_eq(exported, costs.inside, sizeof exported);
}
END_TEST

START_TEST(pop_in_names_a_place_that_sees_through_the_window)
{
    g_autoptr(ScLevel) level = hall("");
    put_wall_with_window(level);
    const ScVisibilityOptions options = sc_visibility_defaults(level);
    g_autoptr(GArray) found = sc_visibility_find_pop_in(level, &options, NULL, NULL);
    ck_assert_uint_eq(found->len, 1);
    const ScSighting seen = g_array_index(found, ScSighting, 0);
    ck_assert(seen.from == 0 && seen.seen == 2);
    ck_assert(seen.eye.x < 8 && seen.eye.y > 0 && seen.eye.y <= options.camera_height);
    ck_assert_float_eq_tol(seen.point.x, 22, 0.26F);
    const vec3s at_wall =
        glms_vec3_lerp(seen.eye, seen.point, (WALL_X - seen.eye.x) / (seen.point.x - seen.eye.x));
    ck_assert(at_wall.y > 1.5F && at_wall.y < 2 && at_wall.z > 2.5F && at_wall.z < 3);

    g_autoptr(ScEdit) edit = sc_edit_new(level, "");
    sc_edit_set_visible(edit, 0, 2, true, false);
    ck_assert(sc_edit_apply(edit, level, NULL));
    g_autoptr(GArray) after = sc_visibility_find_pop_in(level, &options, NULL, NULL);
    ck_assert_uint_eq(after->len, 0);
}
END_TEST

START_TEST(distance_masks_reach_cells_and_things)
{
    g_autoptr(ScLevel) level = hall("");
    ScVisibilityOptions options = {SC_REGIONS_KEEP, SC_MASKS_DISTANCE, .draw_distance = 7};
    g_autoptr(ScRegions) near = generate(level, &options);
    ck_assert_mem_eq(near->masks, ((uint32_t[]){3, 7, 6, 0}), 4 * sizeof(uint32_t));
    put_box(level, sc_vec3(17, 0, 4), sc_vec3(6, 1, 1)); /* of region 2, and reaching x = 14 */
    g_autoptr(ScRegions) reaching = generate(level, &options);
    ck_assert_uint_eq(reaching->masks[0], 7);
}
END_TEST

START_TEST(one_region_or_blocks)
{
    g_autoptr(ScLevel) level = level_from("'grid': {'width': 32, 'height': 16}");
    ScVisibilityOptions options = {SC_REGIONS_BLOCKS, SC_MASKS_TRACED, 0, 2.5F, INFINITY};
    g_autoptr(ScRegions) blocks = generate(level, &options);
    for (int cell = 0; cell < 32 * 16; cell++)
        ck_assert_int_eq(sc_regions_at(blocks, cell % 32, cell / 32),
                         cell / 128 * 8 + cell % 32 / 4);
    ck_assert(sc_level_put(level, &blocks->record, NULL));
    options.regions = _i == 0 ? SC_REGIONS_ONE : SC_REGIONS_CONNECTED; /* of an empty level */
    g_autoptr(ScRegions) one = generate(level, &options);
    ck_assert_uint_eq(sc_regions_used(one, 32, 16), 1);
    ck_assert(one->masks[0] == 1 && one->masks[1] == 0);
}
END_TEST

/* Rooms of 6 by 6 cells, with a doorway one cell wide in each east and south wall. */
static ScLevel *rooms(int across, int down)
{
    g_autofree char *grid =
        g_strdup_printf("'grid': {'width': %d, 'height': %d}", 6 * across, 6 * down);
    ScLevel *level = level_from(grid);
    const ScId floor = put_square_mesh(level, 6, SC_NO_ID);
    for (int room = 0; room < across * down; room++) {
        const int row = room / across;
        const vec3s corner = sc_vec3(6 * (room % across), 0, 6 * row);
        put_tile(level, floor, corner);
        for (int side = 0; side < 2; side++) {
            const float along = side == 0 ? 1 : 4.5F;
            const float length = side == 0 ? 2 : 3;
            put_box(level, glms_vec3_add(corner, sc_vec3(5.9F, 0, along)),
                    sc_vec3(0.2F, WALL_HEIGHT, length));
            put_box(level, glms_vec3_add(corner, sc_vec3(along, 0, 5.9F)),
                    sc_vec3(length, WALL_HEIGHT, 0.2F));
        }
    }
    return level;
}

START_TEST(connected_areas_follow_the_walls)
{
    const int across = _i == 0 ? 3 : 8;
    const int down = _i == 0 ? 1 : 6;
    g_autoptr(ScLevel) level = rooms(across, down);
    const ScVisibilityOptions options = {SC_REGIONS_CONNECTED, SC_MASKS_DISTANCE, 0, 2.5F, 1};
    g_autoptr(ScRegions) regions = generate(level, &options);
    int rooms_in[SC_REGION_COUNT] = {0};
    for (int room = 0; room < across * down; room++) {
        const int west = 6 * (room % across);
        const int north = 6 * (room / across);
        const int region = sc_regions_at(regions, west + 3, north + 3);
        for (int cell = 0; cell < 16; cell++)
            ck_assert_int_eq(sc_regions_at(regions, west + 1 + cell % 4, north + 1 + cell / 4),
                             region);
        ck_assert_int_le(++rooms_in[region],
                         MAX(2 * across * down / SC_REGION_COUNT, 1)); /* twice its share */
    }
    ck_assert_int_eq(sc_region_set_size(sc_regions_used(regions, 6 * across, 6 * down)),
                     MIN(across * down, SC_REGION_COUNT));
}
END_TEST

START_TEST(threads_do_not_change_the_result_and_it_can_be_cancelled)
{
    g_autoptr(ScLevel) level = rooms(2, 2);
    ScVisibilityOptions options = sc_visibility_defaults(level);
    options.threads = 1;
    g_autoptr(ScRegions) alone = generate(level, &options);
    options.threads = 3;
    g_autoptr(ScProgress) progress = sc_progress_new();
    g_autoptr(ScRegions) shared = sc_visibility_generate(level, &options, progress, NULL);
    ck_assert(sc_record_equal(&alone->record, &shared->record));
    ck_assert_double_eq(sc_progress_fraction(progress), 1);

    g_autoptr(GError) error = NULL;
    sc_progress_cancel(progress);
    ck_assert_ptr_null(sc_visibility_generate(level, &options, progress, &error));
    ck_assert(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED));
}
END_TEST

START_TEST(the_draw_distance_is_the_furthest_fog)
{
    g_autoptr(ScLevel) foggy = hall(", 'zones': [{'fog_mode': 'pixel', 'fog_max': [8, 25]},"
                                    " {'fog_mode': 'lantern', 'fog_max': [2, 12]}]");
    ck_assert_float_eq(sc_visibility_defaults(foggy).draw_distance, 25);
    g_autoptr(ScLevel) clear = hall(", 'zones': [{}, {'fog_mode': 'pixel'}]");
    ck_assert_float_infinite(sc_visibility_defaults(clear).draw_distance);
}
END_TEST

START_TEST(presets_change_the_rows_of_used_regions)
{
    static const struct {
        void (*edit)(ScEdit *edit);
        uint32_t masks[4];
    } cases[] = {
        {sc_edit_all_visible, {UINT32_MAX, UINT32_MAX, UINT32_MAX, 9}},
        {sc_edit_self_only, {1, 2, 4, 9}},
        {sc_edit_make_symmetric, {7, 7, 0, 9}},
    };
    g_autoptr(ScLevel) level = level_from("'grid': {'width': 3, 'height': 1},"
                                          "'regions': {'cells': ['012'], 'masks': [3, 2, 0, 9]}");
    g_autoptr(ScEdit) edit = sc_edit_new(level, "");
    cases[_i].edit(edit);
    ck_assert(sc_edit_apply(edit, level, NULL));
    ck_assert_mem_eq(sc_level_regions(level)->masks, cases[_i].masks, sizeof cases[_i].masks);
}
END_TEST

static void put_generated(ScLevel *level, ScVisibilityOptions options)
{
    put(level, SC_RECORD(generate(level, &options)));
}

START_TEST(masks_are_stale_after_a_change_that_matters_until_it_is_undone)
{
    static const struct {
        ScKind kind;
        const char *key, *value;
        bool stale;
    } cases[] = {
        {SC_KIND_BRUSH, "position", "[4, -1, 4.1]", true},
        {SC_KIND_BRUSH, "size", "[8, 2, 8]", true},
        {SC_KIND_BRUSH, "visible", "false", true},
        {SC_KIND_BRUSH, "layer", "1", true},
        {SC_KIND_ZONE, "fog_max", "[8, 25]", true},
        {SC_KIND_GRID, "width", "25", true},
        {SC_KIND_REGIONS, "cells", "[\"1\"]", true},
        {SC_KIND_BRUSH, "name", "Floor", false},
        {SC_KIND_BRUSH, "hidden", "true", false},
        {SC_KIND_BRUSH, "parent", "1", false},
        {SC_KIND_LIGHT, "position", "[1, 2, 3]", false},
        {SC_KIND_REGIONS, "masks", "[7, 7, 7]", false},
    };
    g_autoptr(ScLevel) made =
        hall(", 'zones': [{'start': true, 'fog_mode': 'pixel'}], 'lights': [{}],"
             "'layers': [{'exported': false}], 'groups': [{'position': [0.3, 0, 0.7],"
             " 'rotation': [0, 33, 0]}]");
    ck_assert(!sc_visibility_is_stale(made));
    put_generated(made, sc_visibility_defaults(made));
    g_autoptr(GBytes) text = sc_level_to_json(made);
    g_autoptr(ScLevel) level = sc_level_from_json(text, NULL);
    ck_assert(!sc_visibility_is_stale(level));
    g_autoptr(ScEdit) edit = sc_edit_new(level, "");
    ck_assert(sc_record_set_from_text(sc_edit_change(edit, sc_level_at(level, cases[_i].kind, 0)),
                                      cases[_i].key, cases[_i].value, NULL));
    ck_assert(sc_edit_apply(edit, level, NULL));
    ck_assert(sc_visibility_is_stale(level) == cases[_i].stale);
    sc_edit_swap(edit, level);
    ck_assert(!sc_visibility_is_stale(level));
}
END_TEST

static const ScRegions *refresh(ScLevel *level)
{
    ck_assert(sc_visibility_is_stale(level));
    put(level, SC_RECORD(sc_visibility_refresh(level, NULL, NULL)));
    ck_assert(!sc_visibility_is_stale(level));
    return sc_level_regions(level);
}

START_TEST(a_refresh_uses_the_same_options_and_keeps_bits_set_by_hand)
{
    g_autoptr(ScLevel) level = hall("");
    put_generated(level, (ScVisibilityOptions){SC_REGIONS_KEEP, SC_MASKS_TRACED, SC_FLOORS_WALKABLE,
                                               12, INFINITY});
    /* Only the high camera sees over this. */
    put_wall(level, -4, 12, -4, WALL_HEIGHT);
    ck_assert(!crate_is_drawn(level, 2.5F, INFINITY));
    ck_assert(refresh(level)->masks[0] & 4);
    put_wall(level, -4, 12, -4, 40);
    ck_assert(!(refresh(level)->masks[0] & 4));

    g_autoptr(ScEdit) edit = sc_edit_new(level, "");
    sc_edit_set_visible(edit, 0, 2, true, false);
    ck_assert(sc_edit_apply(edit, level, NULL));
    put_box(level, sc_vec3(1, 0, 1), glms_vec3_one());
    ck_assert(refresh(level)->masks[0] & 4);
}
END_TEST

START_TEST(a_refresh_makes_cells_anew_unless_they_were_painted)
{
    const bool painted = _i == 1;
    g_autoptr(ScLevel) level = level_from("'grid': {'width': 2, 'height': 1}");
    put_generated(level, (ScVisibilityOptions){SC_REGIONS_BLOCKS, SC_MASKS_DISTANCE,
                                               .camera_height = 2, .draw_distance = 5});
    g_autoptr(ScEdit) edit = sc_edit_new(level, "");
    SC_EDIT(ScGrid, edit, sc_level_grid(level))->width = 3;
    if (painted)
        sc_regions_pack(SC_EDIT(ScRegions, edit, sc_level_regions(level)), (uint8_t[]){9, 1, 0}, 3,
                        1);
    ck_assert(sc_edit_apply(edit, level, NULL));
    const ScRegions *regions = refresh(level);
    ck_assert_int_eq(sc_regions_at(regions, 0, 0), painted ? 9 : 0);
    ck_assert_int_eq(sc_regions_at(regions, 2, 0), painted ? 0 : 2);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, masks_are_stale_after_a_change_that_matters_until_it_is_undone, 0,
                        12);
    tcase_add_test(tests, a_refresh_uses_the_same_options_and_keeps_bits_set_by_hand);
    tcase_add_loop_test(tests, a_refresh_makes_cells_anew_unless_they_were_painted, 0, 2);
    tcase_add_loop_test(tests, only_what_is_opaque_and_faces_the_camera_hides, 0, 6);
    tcase_add_test(tests, a_half_cell_window_is_found);
    tcase_add_test(tests, a_higher_camera_sees_over_a_wall);
    tcase_add_test(tests, nothing_beyond_the_draw_distance_counts);
    tcase_add_test(tests, a_camera_is_not_inside_a_wall_nor_on_top_of_it);
    tcase_add_test(tests, a_roof_counts_unless_only_reached_floors_do);
    tcase_add_loop_test(tests, the_player_jumps_up_and_across_but_only_so_far, 0, 4);
    tcase_add_loop_test(tests, a_high_camera_sees_all_that_a_low_one_does, 0, 4);
    tcase_add_loop_test(tests, each_floor_has_the_fog_that_the_player_can_bring_there, 0, 4);
    tcase_add_loop_test(tests, a_roofed_dungeon_draws_only_a_part_of_itself, 0, 2);
    tcase_add_test(tests, rooms_that_are_cut_from_one_brush_are_culled_apart);
    tcase_add_test(tests, pop_in_names_a_place_that_sees_through_the_window);
    tcase_add_test(tests, distance_masks_reach_cells_and_things);
    tcase_add_loop_test(tests, one_region_or_blocks, 0, 2);
    tcase_add_loop_test(tests, connected_areas_follow_the_walls, 0, 2);
    tcase_add_test(tests, threads_do_not_change_the_result_and_it_can_be_cancelled);
    tcase_add_test(tests, the_draw_distance_is_the_furthest_fog);
    tcase_add_loop_test(tests, presets_change_the_rows_of_used_regions, 0, 3);
}
