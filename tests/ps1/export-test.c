/* The PlayStation's level file, as the reader of examples/ps1 sees it. */
#include "support/support.h"

#include "editor/console/texture-fitter.h"
#include "editor/exchange/export.h"
#include "editor/files/image.h"
#include "editor/files/level-file.h"
#include "examples/ps1/sconce-ps1.h"
#include "model/file/disk.h"
#include "model/game/culling.h"
#include "model/game/zones.h"

#define TEXT(offset) SPS_AT(char, read, (offset))
#define assert_point(point, want_x, want_y, want_z)                                                \
    ck_assert_msg((point).x == (want_x) && (point).y == (want_y) && (point).z == (want_z),         \
                  "%s is (%d, %d, %d)", #point, (point).x, (point).y, (point).z)

static GBytes *try_export(const ScLevel *level, GError **error)
{
    g_autofree char *path = scratch_path("a.sps");
    return sc_export(level, path, (ScExportOptions){.target = SC_TARGET_PS1}, NULL, NULL, error)
               ? sc_disk_read(path, NULL)
               : NULL;
}

static GBytes *export(const ScLevel *level, const SpsLevel **read)
{
    g_autoptr(GError) error = NULL;
    GBytes *file = try_export(level, &error);
    assert_no_error(error);
    *read = sps_open(g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    ck_assert_ptr_nonnull(*read);
    return file;
}

static SpsPoint units(float x, float y, float z)
{
    return (SpsPoint){lroundf(x * 256), lroundf(y * 256), lroundf(z * 256)};
}

static ScId put_noise(ScLevel *level, int side, ScConsoleDepth depth)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(sc_level_count(level, SC_KIND_TEXTURE));
    const size_t count = (size_t)side * side;
    ScRgba *pixels = g_new(ScRgba, count);
    for (size_t i = 0; i < count; i++)
        pixels[i] = (ScRgba){g_rand_int(random), g_rand_int(random), g_rand_int(random), 255};
    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, count * sizeof *pixels);
    ScTexture *texture = sc_texture_from_pixels(bytes, side, side, NULL);
    sc_text_set(&texture->record.name, "../Noise \"1\"");
    texture->console_size = SC_CONSOLE_SIZE_8 + g_bit_nth_lsf(side / 8, -1);
    texture->console_depth = depth;
    ScMaterial *material = sc_material_new();
    material->texture = put(level, SC_RECORD(texture));
    const ScId id = put(level, SC_RECORD(material));
    put_tile(level, put_square_mesh(level, 1, id), sc_vec3(2.0F * id, 0, 0));
    return id;
}

/* What the GPU reads for a coordinate, by its manual. */
static uint16_t texel_at(const uint16_t *vram, const SpsFrame *frame, unsigned u, unsigned v)
{
    const unsigned masks[] = {frame->setup & 31U, frame->setup >> 5U & 31U};
    u = (u & ~(masks[0] * 8)) | (frame->setup >> 10U & masks[0]) * 8;
    v = (v & ~(masks[1] * 8)) | (frame->setup >> 15U & masks[1]) * 8;
    const unsigned bits = 4U << (frame->page >> 7U & 3U);
    const unsigned word = vram[((frame->page >> 4U & 1U) * 256 + v) * 1024 +
                               (frame->page & 15U) * 64 + u * bits / 16];
    const unsigned index = word >> (u * bits % 16) & ((1U << bits) - 1);
    return bits == 16 ? word : vram[(frame->clut >> 6U) * 1024 + (frame->clut & 63U) * 16 + index];
}

static void upload(uint16_t *vram, const SpsImage *image)
{
    for (size_t row = 0; image != NULL && row < image->height; row++)
        memcpy(&vram[(image->y + row) * 1024 + image->x],
               (const uint16_t *)image->words + row * image->width, image->width * sizeof *vram);
}

static void check_with_image_magick(const ScFittedTexture *texture)
{
    g_autofree char *convert = g_find_program_in_path("convert");
    g_autofree char *name = g_strdup_printf("a-textures/%u.tim", texture->id);
    g_autofree char *tim = scratch_path(name);
    g_autofree char *raw = scratch_path("a.rgb");
    ck_assert(g_file_test(tim, G_FILE_TEST_EXISTS));
    if (convert == NULL)
        return;
    const char *arguments[] = {convert, tim, "-depth", "8", raw, NULL};
    ck_assert(g_spawn_sync(NULL, (char **)arguments, NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL));
    g_autoptr(GBytes) bytes = sc_disk_read(raw, NULL);
    const ScColor *got = g_bytes_get_data(bytes, NULL);
    const ScRgba *want = g_bytes_get_data(texture->image->pixels, NULL);
    const size_t side = texture->format.width;
    ck_assert_uint_eq(g_bytes_get_size(bytes), side * side * sizeof *got);
    int wrong = 0;
    for (size_t i = 0; i < side * side; i++)
        wrong += got[i].r >> 3 != want[i].r >> 3 || got[i].g >> 3 != want[i].g >> 3 ||
                 got[i].b >> 3 != want[i].b >> 3;
    ck_assert_int_eq(wrong, 0);
}

START_TEST(the_gpu_and_image_magick_find_each_texel)
{
    g_autoptr(ScLevel) level = sc_level_new();
    for (int i = 0; i < 9; i++)
        put_noise(level, i == 0 ? 256 : 8 << i % 4, SC_CONSOLE_DEPTH_4 + i % 3);
    const SpsLevel *read = NULL;
    g_autoptr(GBytes) file = export(level, &read);
    g_autofree uint16_t *vram = g_new0(uint16_t, 1024 * 512);
    for (uint32_t i = 0; i < read->tims.count; i++) {
        const SpsImage *palette = NULL;
        upload(vram, sps_tim(read, i, &palette));
        upload(vram, palette);
    }
    g_autoptr(ScTextureFitter) fitter = sc_texture_fitter_new();
    g_autoptr(ScTextureFit) fit = sc_texture_fitter_fit(fitter, level, SC_PLATFORM_PS1, NULL, NULL);
    ck_assert_uint_eq(read->materials.count, 9);
    for (guint i = 0; i < 9; i++) {
        const ScFittedTexture *texture = fit->textures->pdata[i];
        const ScRgba *pixels = g_bytes_get_data(texture->image->pixels, NULL);
        const SpsMaterial *material = &SPS_ARRAY(SpsMaterial, read, materials)[i];
        const SpsFrame *frame = &SPS_ARRAY(SpsFrame, read, frames)[material->frames.first];
        const unsigned side = texture->format.width;
        int wrong = 0;
        for (unsigned at = 0; at < 256 * 256; at++) {
            const ScRgba want = pixels[at / 256 % side * side + at % side];
            wrong += (texel_at(vram, frame, at % 256, at / 256) & 0x7fff) !=
                     (want.r >> 3 | want.g >> 3 << 5 | want.b >> 3 << 10);
        }
        ck_assert_int_eq(wrong, 0);
        check_with_image_magick(texture);
    }
}
END_TEST

START_TEST(a_mesh_has_its_place_colour_and_facing)
{
    g_autoptr(ScLevel) level = level_from("'materials': [{'color': '#804020'}]");
    ScTile *tile = sc_tile_new();
    tile->mesh = put_square_mesh(level, 2, 1);
    tile->placed.transform.position = sc_vec3(-1000.5F, 3, 70);
    tile->placed.transform.scale.x = _i == 0 ? 1 : -1;
    put(level, SC_RECORD(tile));
    const SpsLevel *read = NULL;
    g_autoptr(GBytes) file = export(level, &read);
    ck_assert(read->meshes.count == 1 && read->regions[SPS_NO_REGION].count == 1);
    const SpsMesh *mesh = SPS_ARRAY(SpsMesh, read, meshes);
    ck_assert(mesh->vertex_count == 4 && mesh->triangle_count == 2);
    ck_assert_int_eq(mesh->origin[0] * 4096 + mesh->center[0], (_i == 0 ? -999.5 : -1001.5) * 256);
    const SpsPosition *at = SPS_AT(SpsPosition, read, mesh->positions);
    for (int i = 0; i < 4; i++) {
        ck_assert_int_eq(mesh->origin[1] * 4096 + at[i].y, 3 * 256);
        ck_assert_int_eq(abs(mesh->origin[2] * 4096 + at[i].z - 71 * 256), 256);
        /* A byte of 128 is 256 / 255 of the material's colour. */
        ck_assert_uint_eq(SPS_AT(SpsColor, read, mesh->colors)[i], 0x204081);
    }
    const uint8_t *corners = SPS_AT(SpsTriangle, read, mesh->triangles)->corners;
    const SpsPosition a = at[corners[0]];
    ck_assert_int_gt((at[corners[1]].z - a.z) * (at[corners[2]].x - a.x),
                     (at[corners[1]].x - a.x) * (at[corners[2]].z - a.z));
    ck_assert_ptr_null(sps_open(read, read->size - 1));
}
END_TEST

START_TEST(masks_and_zones_follow_the_levels_rules)
{
    g_autofree char *path = source_path("data/examples/village.sconce");
    g_autoptr(ScLevel) level = sc_level_open(path, NULL);
    const SpsLevel *read = NULL;
    g_autoptr(GBytes) file = export(level, &read);
    int fired = 0;
    int wrong = 0;
    for (int i = 0; i < 120 * 120 * 4; i++) {
        const int cell[] = {i % 120 - 60, i / 120 / 120 - 1, i / 120 % 120 - 60};
        const vec3s place = sc_vec3(cell[0] + 0.5F, cell[1], cell[2] + 0.5F);
        const SpsPoint point = units(place.x, place.y, place.z);
        wrong += sps_region_is_drawn(read, sps_region_at(read, point), i % 31) !=
                 sc_region_is_drawn(sc_regions_drawn_at(level, place), i % 31);
        const ScZone *want = sc_level_zone_fired(level, place);
        const SpsZone *got = sps_zone_fired(read, point);
        wrong += g_strcmp0(got ? TEXT(got->name) : NULL, want ? want->record.name : NULL) != 0;
        fired += got != NULL;
    }
    ck_assert_int_eq(wrong, 0);
    ck_assert_int_gt(fired, 0);
}
END_TEST

START_TEST(objects_have_their_properties_links_and_shapes)
{
    g_autoptr(ScLevel) level = level_from(
        "'profile': {'classes': [{'name': 'Plate', 'role': 'trigger', 'properties': ["
        "   {'name': 'opens', 'type': 'link'}, {'name': 'leads', 'type': 'link'}]},"
        "  {'name': 'Guard', 'properties': [{'name': 'speed', 'type': 'number', 'default': "
        "'-1.25'},"
        "   {'name': 'tabard', 'type': 'color', 'default': '#102030'}, {'name': 'says'}]}]},"
        "'objects': [{'name': 'Wächter */', 'class': 'Guard', 'position': [1, 2, -3], 'rotation': "
        "[0, "
        "90, 0],"
        "  'properties': {'targetname': 'guard', 'says': 'Halt!'}}],"
        "'zones': [{'moves_player': false, 'size': [8, 8, 8], 'name': 'Hall', 'targetname': "
        "'hall'},"
        "  {'moves_player': false, 'size': [2, 2, 2], 'name': 'Niche'}],"
        "'brushes': [{'operation': 'trigger', 'class': 'Plate', 'position': [10, 0, 0], "
        "  'size': [2, 1, 2], 'rotation': [0, 45, 0], 'properties': {'opens': 'guard', 'leads': "
        "'hall'}}]");
    const SpsLevel *read = NULL;
    g_autoptr(GBytes) file = export(level, &read);
    ck_assert(read->objects.count == 2 && read->meshes.count == 0);
    const SpsObject *plate = SPS_ARRAY(SpsObject, read, objects);
    const SpsObject *guard = plate + 1;
    ck_assert_str_eq(TEXT(guard->name), "Wächter */");
    assert_point(guard->position, 256, 512, -768);
    ck_assert(guard->rotation[1] == 16384 && guard->scale[0] == 4096);
    const SpsProperty *speed = sps_property(read, guard, "speed");
    ck_assert(speed->type == SPS_NUMBER && speed->value == -2 && speed->fraction == 49152);
    ck_assert_int_eq(sps_property(read, guard, "tabard")->value, 0x302010);
    ck_assert_str_eq(TEXT(sps_property(read, guard, "says")->text), "Halt!");
    ck_assert_ptr_null(sps_property(read, guard, "say"));
    const SpsLink *links = SPS_ARRAY(SpsLink, read, links);
    ck_assert_uint_eq(links[sps_property(read, plate, "opens")->links.first].object, 1);
    const SpsZone *hall = SPS_ARRAY(SpsZone, read, zones) +
                          links[sps_property(read, plate, "leads")->links.first].zone;
    ck_assert_ptr_eq(sps_volume_at(read, units(3, 1, 0), NULL), hall);
    ck_assert_str_eq(TEXT(sps_volume_at(read, units(0, 1, 0), NULL)->name), "Niche");
    ck_assert(sps_trigger_holds(read, plate, units(11.3F, 0.5F, 0)));
    ck_assert(!sps_trigger_holds(read, plate, units(10.9F, 0.5F, 0.9F)));
}
END_TEST

START_TEST(collision_finds_floors_and_walls_however_long)
{
    /* The second is a ramp that rises a cell in four to the north. */
    g_autoptr(ScLevel) level = level_from(
        "'brushes': [{'position': [0, -1, 0], 'size': [9000, 1, 9000], 'visible': false},"
        "  {'position': [0, 1, 0], 'size': [4, 0.02, 8], 'rotation': [14.036243, 0, 0],"
        "   'surface': 'Exit floor'},"
        "  {'position': [20.5, 0, 0], 'size': [1, 3, 5000], 'visible': false}]");
    const SpsLevel *read = NULL;
    g_autoptr(GBytes) file = export(level, &read);
    SpsHit hit;
    ck_assert(sps_cast_down(read, units(4000, 5, -123), -256, SPS_SOLID, &hit));
    ck_assert(hit.y == 0 && hit.surface->flags == (SPS_SOLID | SPS_CLIP));
    ck_assert(!sps_cast_down(read, units(4600, 5, 0), -256, SPS_SOLID, &hit));
    ck_assert(sps_cast_down(read, units(1, 5, -2), -256, SPS_SOLID, &hit));
    ck_assert_double_eq_tol(hit.y, 1.52 * 256, 2);
    ck_assert_str_eq(TEXT(hit.surface->kind), "Exit floor");
    for (int z = -2400; z <= 2400; z += 37) {
        const SpsPoint pushed = sps_push_out(read, units(19.875F, 0.5F, z), 256, 64);
        assert_point(pushed, 19.75 * 256, 128, z * 256);
    }
    assert_point(sps_push_out(read, units(19.875F, 3.25F, 0), 256, 64), 19.875 * 256, 832, 0);
}
END_TEST

START_TEST(a_floor_is_sorted_behind_the_rug_on_it)
{
    g_autoptr(ScLevel) level = level_from("'materials': [{'name': 'Floor'}, {'name': 'Rug'}]");
    put_tile(level, put_square_mesh(level, 4, 1), glms_vec3_zero());
    put_tile(level, put_square_mesh(level, 1, 2), sc_vec3(2.75F, 0.02F, 0.25F));
    const SpsLevel *read = NULL;
    g_autoptr(GBytes) file = export(level, &read);
    const SpsMesh *mesh = SPS_ARRAY(SpsMesh, read, meshes);
    ck_assert(read->meshes.count == 1 && mesh->triangle_count == 4);
    const SpsTriangle *triangles = SPS_AT(SpsTriangle, read, mesh->triangles);
    ck_assert_str_eq(TEXT(SPS_ARRAY(SpsMaterial, read, materials)[triangles[2].material].name),
                     "Rug");
    /* The middles of the rug's triangles are up to 1.1 cells from that of the one under them. */
    ck_assert_int_ge(
        (MAX(triangles[0].bias, triangles[1].bias) - MAX(triangles[2].bias, triangles[3].bias)) *
            SPS_BIAS_STEP,
        1.1 * SPS_CELL);
}
END_TEST

static void assert_refused(const ScLevel *level, const char *culprit, const char *way_out)
{
    g_autoptr(GError) error = NULL;
    ck_assert_ptr_null(try_export(level, &error));
    assert_error_contains(error, culprit);
    assert_error_contains(error, way_out);
}

START_TEST(what_does_not_fit_is_refused_with_its_name_and_the_way_out)
{
    static const char *const cases[][3] = {
        {"'brushes': [{}, {'name': 'Moon', 'position': [0, 20000, 0]}]", "Moon", "move it closer"},
        {"'zones': [{'name': 'Far', 'target': [0, 0, 1e5]}]", "Far", "move it closer"},
        {"'brushes': [{'position': [0, 9, 0]}, {'name': 'Plain', 'size': [9000, 1, 9000]}]",
         "Plain", "make it smaller"},
        {"'brushes': [{'shape': 'cylinder', 'position': [0, 9, 0]},"
         "  {'name': 'Field', 'size': [700, 1, 700]}]",
         "Field", "split the level"},
        {"'profile': {'classes': [{'name': 'Bank', 'properties': [{'name': 'gold', 'type': "
         "'number'}]}]}, 'objects': [{'name': 'Vault', 'class': 'Bank', 'properties': {'gold': "
         "'5e9'}}]",
         "Vault: gold", "make it smaller"},
    };
    g_autoptr(ScLevel) level = level_from(cases[_i][0]);
    assert_refused(level, cases[_i][1], cases[_i][2]);
}
END_TEST

START_TEST(textures_that_cannot_be_held_or_scrolled_are_refused)
{
    g_autoptr(ScLevel) level = sc_level_new();
    const ScId id = put_noise(level, 256, SC_CONSOLE_DEPTH_16);
    g_autoptr(ScLevel) scrolling = sc_level_copy(level);
    ScMaterial *material = (ScMaterial *)sc_record_copy(&sc_level_material(level, id)->record);
    sc_text_set(&material->record.name, "River");
    material->scroll[1] = 1;
    put(scrolling, SC_RECORD(material));
    assert_refused(scrolling, "River", "its size on the console");
    for (int i = 0; i < 5; i++)
        put_noise(level, 256, SC_CONSOLE_DEPTH_16);
    assert_refused(level, "Noise", "smaller size or depth");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_gpu_and_image_magick_find_each_texel);
    tcase_add_loop_test(tests, a_mesh_has_its_place_colour_and_facing, 0, 2);
    tcase_add_test(tests, masks_and_zones_follow_the_levels_rules);
    tcase_add_test(tests, objects_have_their_properties_links_and_shapes);
    tcase_add_test(tests, a_floor_is_sorted_behind_the_rug_on_it);
    tcase_add_test(tests, collision_finds_floors_and_walls_however_long);
    tcase_add_loop_test(tests, what_does_not_fit_is_refused_with_its_name_and_the_way_out, 0, 5);
    tcase_add_test(tests, textures_that_cannot_be_held_or_scrolled_are_refused);
}
