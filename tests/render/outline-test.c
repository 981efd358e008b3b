/* The selection's outline. The picture looks straight down on 40 by 40 cells, north up, and a cell
 * is one pixel of the user interface. */
#include "support/picture.h"

#include "editor/files/image.h"
#include "model/level/level-query.h"

#include <epoxy/gl.h>

#define CELLS 40
#define LIGHT ((ScColor){255, 230, 140})
#define DARK ((ScColor){15, 10, 5})
#define WHITE ((ScColor){255, 255, 255})
#define BLACK ((ScColor){0})
#define ORANGE ((ScColor){255, 140, 30})
/* LIGHT at 0.5 over black. */
#define DIM ((ScColor){128, 115, 70})

static ScOffscreen *offscreen;
static ScRenderer *renderer;
static ScLevel *level;
static ScFrame frame;
static GBytes *picture;
static ScKey selected[4];

static void start(int api)
{
    offscreen = sc_offscreen_new(api, NULL);
    renderer = sc_renderer_new(NULL);
    level = sc_level_new_bare();
    frame = (ScFrame){level, view_on_square(CELLS), .background = {0, 0, 0, 255}, .editing = true,
                      .selected = selected};
}

static void tear_down(void)
{
    g_clear_pointer(&picture, g_bytes_unref);
    g_clear_pointer(&level, sc_level_free);
    g_clear_pointer(&renderer, sc_renderer_free);
    g_clear_pointer(&offscreen, sc_offscreen_free);
}

static void select_too(ScKind kind, ScId id)
{
    selected[frame.selected_count++] = (ScKey){kind, id};
}

static ScId put_square(float side, ScId material, vec3s position)
{
    return put_tile(level, put_square_mesh(level, side, material), position);
}

static ScId put_color(ScColor color)
{
    ScMaterial *material = sc_material_new();
    material->color = color;
    return put(level, SC_RECORD(material));
}

/* White in the west, and clear in the east. */
static ScId put_half_texture(void)
{
    const ScRgba texels[] = {{255, 255, 255, 255}, {0}, {255, 255, 255, 255}, {0}};
    g_autoptr(GBytes) image = g_bytes_new(texels, sizeof texels);
    return put(level, SC_RECORD(sc_texture_from_pixels(image, 2, 2, NULL)));
}

static void draw(float scale)
{
    frame.view.scale = scale;
    frame.view.width = frame.view.height = (int)(CELLS * scale);
    g_clear_pointer(&picture, g_bytes_unref);
    picture = sc_renderer_capture(renderer, &frame, NULL, NULL);
    ck_assert_uint_eq(glGetError(), GL_NO_ERROR);
}

static char letter_of(ScRgba pixel)
{
    const ScColor colors[] = {LIGHT, DARK, DIM, WHITE, ORANGE, BLACK, {8, 5, 3}};
    for (size_t i = 0; i < G_N_ELEMENTS(colors); i++) {
        if (pixel_is_near(pixel, colors[i], 1))
            return "LDl#o.d"[i];
    }
    return '?';
}

/* The pixels from cell (x, z) eastwards, or southwards. L and D are the outline's light and dark,
 * l and d the same where hidden, # is white, o orange and . black. */
static void assert_line(int x, int z, bool south, const char *wanted)
{
    const ScRgba *all = g_bytes_get_data(picture, NULL);
    const size_t width = frame.view.width;
    const size_t first = (size_t)(z * frame.view.scale) * width + (size_t)(x * frame.view.scale);
    g_autofree char *seen = g_strdup(wanted);
    for (size_t i = 0; wanted[i] != '\0'; i++)
        seen[i] = letter_of(all[first + i * (south ? width : 1)]);
    ck_assert_str_eq(seen, wanted);
}

START_TEST(one_line_goes_round_neighbours_and_leaves_their_colours)
{
    start(_i);
    select_too(SC_KIND_TILE, put_square(4, SC_NO_ID, sc_vec3(10, 0, 6)));
    select_too(SC_KIND_TILE, put_square(4, SC_NO_ID, sc_vec3(14, 1, 6)));
    put_square(4, SC_NO_ID, sc_vec3(24, 0, 6));
    draw(1);
    assert_line(5, 8, false, "..DLL########LLD...####..");
    assert_line(12, 1, true, "..DLL####LLD..");
    frame.background = (ScRgba){255, 140, 30, 255};
    draw(1);
    assert_line(5, 8, false, "ooDLL########LLDoo");
    frame.background = (ScRgba){255, 255, 255, 255};
    draw(1);
    assert_line(5, 8, false, "##DLL########LLD##");
}
END_TEST

START_TEST(a_group_gets_one_line_round_members_at_any_depth)
{
    start(_i);
    sc_level_free(level);
    frame.level = level =
        level_from("'groups': [{'id': 1, 'position': [12, 0, 8]}, {'id': 2, 'parent': 1}],"
                   " 'brushes': [{'parent': 1, 'size': [4, 1, 4]},"
                   " {'parent': 2, 'position': [4, 0, 0], 'size': [4, 1, 4]},"
                   " {'position': [26, 0, 8], 'size': [4, 1, 4]}]");
    select_too(SC_KIND_GROUP, 1);
    draw(1);
    assert_line(5, 8, false, "..DLL########LLD...####..");
}
END_TEST

START_TEST(its_width_follows_the_scale_factor)
{
    start(_i);
    select_too(SC_KIND_TILE, put_square(2, SC_NO_ID, sc_vec3(10, 0, 10)));
    draw(2);
    assert_line(6, 11, false, "..DDLLLL####LLLLDD..");
    draw(3);
    assert_line(11, 6, true, "...DDDLLLLLL######LLLLLLDDD...");
    /* The dark border ends in the middle of a pixel. */
    draw(1.5F);
    assert_line(6, 11, false, ".dDLLL###LLLDd.");
}
END_TEST

START_TEST(it_is_dimmer_behind_walls_beyond_fog_and_from_behind)
{
    start(_i);
    const ScId tile = put_square(8, SC_NO_ID, sc_vec3(10, 0, 10));
    select_too(SC_KIND_TILE, tile);
    put_square(20, put_color(BLACK), sc_vec3(14, 1, 4));
    draw(1);
    assert_line(5, 14, false, "..DLL####....lld..");
    frame.fog = (ScFog){SC_FOG_PIXEL, .centre = {{90, 0, 0}}, .start = 1, .end = 2, .amount = 1};
    draw(1);
    assert_line(5, 14, false, "..dll........lld..");
    frame.fog = (ScFog){0};
    ScPlaced *flipped = (ScPlaced *)sc_record_copy(sc_level_find(level, selected[0]));
    flipped->transform.scale.y = -1;
    put(level, SC_RECORD(flipped));
    draw(1);
    assert_line(5, 14, false, "..dll........lld..");
}
END_TEST

START_TEST(it_follows_the_holes_of_cut_outs_and_blended_faces)
{
    start(_i);
    ScMaterial *material = sc_material_new();
    material->texture = put_half_texture();
    material->filter = SC_FILTER_NEAREST;
    material->alpha_mode = SC_ALPHA_CUTOUT;
    ScMaterial *blended = (ScMaterial *)sc_record_copy(SC_RECORD(material));
    blended->alpha_mode = SC_ALPHA_BLEND;
    select_too(SC_KIND_TILE, put_square(12, put(level, SC_RECORD(material)), sc_vec3(10, 0, 2)));
    select_too(SC_KIND_TILE, put_square(12, put(level, SC_RECORD(blended)), sc_vec3(10, 0, 24)));
    draw(1);
    assert_line(5, 8, false, "..DLL######LLD.......");
    assert_line(5, 30, false, "..DLL######LLD.......");
}
END_TEST

static ScId put_object(ScId mesh, ScId sprite, vec3s position, float scale)
{
    ScObject *object = sc_object_new();
    object->mesh = mesh;
    object->sprite = sprite;
    object->placed.transform.position = position;
    object->placed.transform.scale = glms_vec3_fill(scale);
    return put(level, SC_RECORD(object));
}

START_TEST(objects_of_each_kind_get_it)
{
    start(_i);
    const ScId mesh = put_square_mesh(level, 4, SC_NO_ID);
    select_too(SC_KIND_OBJECT, put_object(mesh, SC_NO_ID, sc_vec3(10, 0, 2), 1));
    select_too(SC_KIND_OBJECT, put_object(SC_NO_ID, put_half_texture(), sc_vec3(14, 0, 22), 8));
    const float box_scale =
        12 / sc_object_class_cast(sc_record_defaults(SC_KIND_OBJECT_CLASS))->size.x;
    select_too(SC_KIND_OBJECT, put_object(SC_NO_ID, SC_NO_ID, sc_vec3(16, -5, 32), box_scale));
    draw(1);
    assert_line(5, 4, false, "..DLL####LLD......");
    assert_line(5, 18, false, "..DLL####LLD......");
    /* South of the icon, where only the box is. */
    assert_line(5, 36, false, "..DLL............LLD..");
}
END_TEST

START_TEST(a_selection_that_fills_the_picture_still_shows)
{
    start(_i);
    select_too(SC_KIND_TILE, put_square(3 * CELLS, put_color(ORANGE), sc_vec3(-CELLS, 0, -CELLS)));
    draw(1);
    assert_line(0, 20, false, "LLDooo");
    assert_line(20, CELLS - 6, true, "oooDLL");
}
END_TEST

void add_tests(TCase *tests)
{
    const TTest *const cases[] = {
        one_line_goes_round_neighbours_and_leaves_their_colours,
        a_group_gets_one_line_round_members_at_any_depth,
        its_width_follows_the_scale_factor,
        it_is_dimmer_behind_walls_beyond_fog_and_from_behind,
        it_follows_the_holes_of_cut_outs_and_blended_faces,
        objects_of_each_kind_get_it,
        a_selection_that_fills_the_picture_still_shows,
    };
    tcase_add_checked_fixture(tests, NULL, tear_down);
    add_picture_tests(tests, cases, G_N_ELEMENTS(cases));
}
