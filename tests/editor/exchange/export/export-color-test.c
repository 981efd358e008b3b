/* An export, read as loaders read it, against the editor's rule: min(texel * colour * light, 1).
 * Nothing here calls the exporter's colour code. */
#include "editor/exchange/exported.h"
#include "editor/exchange/scenes.h"
#include "editor/files/image.h"
#include "editor/files/level-file.h"
#include "model/file/disk.h"
#include "model/terrain/unblend.h"

#define SAMPLES_A_TRIANGLE 8

typedef enum {
    READ_COLOR_0,
    READ_LIGHT,
    READ_MERGED_COLOR_0,
    READ_MERGED_LIGHT,
    READ_OBJ,
    READING_COUNT,
} Reading;

/* One triangle as some program shades it. */
typedef struct {
    vec3s positions[3]; /* in metres */
    int blended;        /* a terrain's second layer has the corners of the ground under it */
    vec2s uvs[3];
    vec3s lights[3];
    vec3s color;
    const ScTexture *texture;
    const ScMaterial *material; /* the level's, for wrapping and holes */
    bool linear;
} Triangle;

/* Sums over the level's surface; errors are in 255ths. Bright is where the light is over 1. */
typedef struct {
    GHashTable *wanted; /* the editor's triangles, by their corners */
    GRand *random;
    double area, error, bright_area, bright_error;
} Comparison;

static double decode(double display)
{
    return display <= 0.04045 ? display / 12.92 : pow((display + 0.055) / 1.055, 2.4);
}

static double encode(double linear)
{
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

static int is_blended(const char *material_name)
{
    return strstr(sc_text(material_name), "blended") != NULL;
}

static GBytes *key_of(const Triangle *triangle)
{
    return g_bytes_new(triangle, offsetof(Triangle, uvs));
}

static vec3s place_of(const ScLevel *level, const ScPlaced *placed, guint vertex)
{
    const vec3s local = sc_level_mesh_of(level, &placed->record)->data.positions[vertex];
    const vec3s place = sc_matrix_point(&placed->matrix, local);
    /* Adding zero turns -0 into 0. */
    return glms_vec3_adds(glms_vec3_scale(place, sc_level_grid(level)->metres_per_cell), 0);
}

static void add_wanted(GHashTable *wanted, const ScLevel *level, const ScTile *tile)
{
    const ScMesh *mesh = sc_level_mesh_of(level, &tile->placed.record);
    g_autofree ScRgba *finals = g_new(ScRgba, mesh->data.vertex_count);
    sc_tile_final_colors(tile, mesh, 0, finals);
    const bool mirrored = sc_matrix_is_mirrored(&tile->placed.matrix);
    for (ScMeshRun run = {0}; sc_mesh_next_run(mesh, &run);) {
        const ScMaterial *material = sc_level_material(level, run.material);
        for (size_t i = 0; i < run.triangle_count; i++) {
            Triangle triangle = {.blended = is_blended(material->record.name),
                                 .color = sc_color_unit(material->color),
                                 .texture = sc_level_texture(level, material->texture),
                                 .material = material};
            for (int corner = 0; corner < 3; corner++) {
                const guint vertex = run.indices[3 * i + (mirrored ? (3 - corner) % 3 : corner)];
                const ScRgba c = finals[vertex];
                triangle.positions[corner] = place_of(level, &tile->placed, vertex);
                triangle.uvs[corner] = sc_mesh_vertex(mesh, vertex).uv;
                triangle.lights[corner] = glms_vec3_scale(sc_vec3(c.r, c.g, c.b), 2 / 255.0F);
            }
            g_hash_table_insert(wanted, key_of(&triangle), g_memdup2(&triangle, sizeof triangle));
        }
    }
}

static vec3s light_at(const Triangle *triangle, vec3s weights)
{
    vec3s light = glms_vec3_zero();
    for (int corner = 0; corner < 3; corner++)
        light = glms_vec3_muladds(triangle->lights[corner], weights.raw[corner], light);
    return light;
}

static vec3s shade(const Triangle *triangle, ScRgba texel, vec3s weights)
{
    const vec3s unit = sc_color_unit((ScColor){texel.r, texel.g, texel.b});
    vec3s shown = glms_vec3_mul(triangle->color, light_at(triangle, weights));
    for (int i = 0; i < 3; i++) {
        const double product = triangle->linear ? encode(shown.raw[i] * decode(unit.raw[i]))
                                                : shown.raw[i] * unit.raw[i];
        shown.raw[i] = (float)(255 * MIN(product, 1));
    }
    return shown;
}

/* Takes the triangle off the wanted ones. Those of objects are not among them. */
static void compare(Comparison *sums, const Triangle *found)
{
    g_autoptr(GBytes) key = key_of(found);
    const Triangle *wanted = g_hash_table_lookup(sums->wanted, key);
    if (wanted == NULL)
        return;
    const vec3s *corners = wanted->positions;
    const double area = glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                                       glms_vec3_sub(corners[2], corners[0])));
    for (int i = 0; i < SAMPLES_A_TRIANGLE; i++) {
        const float root = (float)sqrt(g_rand_double(sums->random));
        const float along = (float)g_rand_double(sums->random);
        const vec3s weights = sc_vec3(1 - root, root * along, root * (1 - along));
        vec2s uv = glms_vec2_zero();
        for (int corner = 0; corner < 3; corner++)
            uv = glms_vec2_muladds(wanted->uvs[corner], weights.raw[corner], uv);
        const ScMaterial *material = wanted->material;
        const ScRgba texel = sc_material_texel(material, wanted->texture, uv);
        if (material->alpha_mode == SC_ALPHA_CUTOUT && texel.a < 255 * material->alpha_cutoff)
            continue;
        const vec3s shown = shade(found, sc_material_texel(material, found->texture, uv), weights);
        const vec3s off = glms_vec3_abs(glms_vec3_sub(shown, shade(wanted, texel, weights)));
        const double error = area * (off.x + off.y + off.z) / 3;
        const bool bright = glms_vec3_max(light_at(wanted, weights)) > 256 / 255.0F;
        sums->area += area;
        sums->error += error;
        sums->bright_area += bright ? area : 0;
        sums->bright_error += bright ? error : 0;
    }
    g_hash_table_remove(sums->wanted, key);
}

static ScTexture *decode_view(const Exported *file, json_object *index)
{
    json_object *view = follow(file, "bufferViews", index);
    g_autoptr(GBytes) png =
        g_bytes_new_from_bytes(file->binary, json_object_get_int(at(view, "/byteOffset")),
                               json_object_get_int(at(view, "/byteLength")));
    return sc_texture_from_file_bytes(png, NULL);
}

static ScTexture *decode_image(const Exported *file, json_object *image)
{
    return decode_view(file, at(image, "/bufferView"));
}

static gconstpointer attribute(const Exported *file, json_object *primitive, const char *name)
{
    return data_of(file, follow(file, "accessors", at(primitive, "/attributes/%s", name)));
}

/* `placed` is NULL for a merged node, whose positions are in the level's space. */
static void compare_primitive(Comparison *sums, const Exported *file, const GPtrArray *images,
                              json_object *primitive, const ScPlaced *placed, bool linear)
{
    json_object *material = follow(file, "materials", at(primitive, "/material"));
    json_object *pbr = at(material, "/pbrMetallicRoughness");
    Triangle triangle = {.blended = is_blended(sc_gltf_string(at(material, "/name"))),
                         .linear = linear};
    for (int i = 0; i < 3; i++) {
        const double factor = json_object_get_double(at(pbr, "/baseColorFactor/%d", i));
        ck_assert(factor <= 1);
        triangle.color.raw[i] = (float)(linear ? factor : encode(factor));
    }
    json_object *texture = at(pbr, "/baseColorTexture/index");
    if (texture != NULL)
        triangle.texture =
            images->pdata[json_object_get_int(at(follow(file, "textures", texture), "/source"))];
    const vec3s *positions = attribute(file, primitive, "POSITION");
    const uint16_t *colors = attribute(file, primitive, "COLOR_0");
    const uint8_t *lights = attribute(file, primitive, "_LIGHT");
    json_object *accessor = follow(file, "accessors", at(primitive, "/indices"));
    const uint16_t *indices = data_of(file, accessor);
    const int count = json_object_get_int(at(accessor, "/count"));
    for (int i = 0; i < count; i++) {
        const size_t vertex = indices[i];
        triangle.positions[i % 3] = placed != NULL ? place_of(file->level, placed, vertex)
                                                   : glms_vec3_adds(positions[vertex], 0);
        for (int c = 0; c < 3; c++)
            triangle.lights[i % 3].raw[c] = linear ? (float)colors[4 * vertex + c] / 65535
                                                   : 2 * (float)lights[4 * vertex + c] / 255;
        if (i % 3 == 2)
            compare(sums, &triangle);
    }
}

static void compare_gltf(Comparison *sums, const ScLevel *level, bool merge, bool linear)
{
    g_auto(Exported) file = export_level(sc_level_copy(level), (ScExportOptions){.merge = merge});
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)sc_texture_unref);
    for (int i = 0; at(file.json, "/images/%d", i) != NULL; i++)
        g_ptr_array_add(images, decode_image(&file, at(file.json, "/images/%d", i)));
    for (int node = 0; at(file.json, "/nodes/%d", node) != NULL; node++) {
        json_object *extras = at(file.json, "/nodes/%d/extras/sconce", node);
        if (!json_object_get_boolean(at(extras, "/visible")))
            continue;
        const char *kind = sc_gltf_string(at(extras, "/kind"));
        const ScKey key = {g_str_equal(kind, "brush")     ? SC_KIND_BRUSH
                           : g_str_equal(kind, "terrain") ? SC_KIND_TERRAIN_CHUNK
                                                          : SC_KIND_TILE,
                           json_object_get_int(at(extras, "/id"))};
        const ScPlaced *placed = merge ? NULL : sc_placed_cast(sc_level_find(level, key));
        for (int i = 0; primitive_of(&file, node, i) != NULL; i++)
            compare_primitive(sums, &file, images, primitive_of(&file, node, i), placed, linear);
    }
}

static vec3s parse_vector(char *const *words)
{
    return sc_vec3(g_ascii_strtod(words[0], NULL), g_ascii_strtod(words[1], NULL),
                   g_ascii_strtod(words[2], NULL));
}

static void find_mtl_material(const char *mtl, const char *name, GHashTable *textures,
                              Triangle *triangle)
{
    g_autofree char *start = g_strdup_printf("newmtl %s\n", name);
    const char *first = strstr(mtl, start);
    g_autofree char *entry = g_strndup(first, strstr(first, "\n\n") - first);
    g_auto(GStrv) words = g_strsplit_set(entry, " \n", -1);
    triangle->texture = NULL;
    triangle->blended = is_blended(name);
    for (char **word = words; *word != NULL; word++) {
        if (g_str_equal(*word, "Kd"))
            triangle->color = parse_vector(word + 1);
        if (!g_str_equal(*word, "map_Kd"))
            continue;
        if (!g_hash_table_contains(textures, word[1])) {
            g_autofree char *path = scratch_path(word[1]);
            g_autoptr(GBytes) png = sc_disk_read(path, NULL);
            g_hash_table_insert(textures, g_strdup(word[1]), sc_texture_from_file_bytes(png, NULL));
        }
        triangle->texture = g_hash_table_lookup(textures, word[1]);
    }
}

static void compare_obj(Comparison *sums, const ScLevel *level)
{
    export_scratch(level, "out.obj", (ScExportOptions){0});
    g_autofree char *obj_path = scratch_path("out.obj");
    g_autofree char *mtl_path = scratch_path("out.mtl");
    g_autofree char *obj = file_text(obj_path);
    g_autofree char *mtl = file_text(mtl_path);
    g_autoptr(GHashTable) textures =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)sc_texture_unref);
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(vec3s)); /* place, colour, … */
    Triangle triangle = {0};
    g_auto(GStrv) lines = g_strsplit_set(obj, "\n", -1);
    for (char **line = lines; **line != '\0'; line++) {
        g_auto(GStrv) words = g_strsplit(*line, " ", -1);
        if (g_str_equal(words[0], "usemtl"))
            find_mtl_material(mtl, words[1], textures, &triangle);
        if (g_str_equal(words[0], "v")) {
            const vec3s pair[] = {glms_vec3_adds(parse_vector(words + 1), 0),
                                  parse_vector(words + 4)};
            g_array_append_vals(vertices, pair, 2);
        }
        if (!g_str_equal(words[0], "f"))
            continue;
        for (int corner = 0; corner < 3; corner++) {
            const size_t vertex = g_ascii_strtoull(words[1 + corner], NULL, 10) - 1;
            triangle.positions[corner] = g_array_index(vertices, vec3s, 2 * vertex);
            triangle.lights[corner] = g_array_index(vertices, vec3s, 2 * vertex + 1);
            ck_assert(glms_vec3_max(glms_vec3_maxv(triangle.lights[corner], triangle.color)) <= 1);
        }
        compare(sums, &triangle);
    }
}

static void assert_looks_the_same(const ScLevel *level, Reading reading, double max_error,
                                  double max_bright_error)
{
    g_autoptr(GHashTable) wanted =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    g_autoptr(ScLevel) shown = sc_level_copy(level);
    if (reading == READ_OBJ)
        sc_level_unblend_terrains(shown);
    for (ScWalk walk = sc_level_walk(shown, SC_TILE_KINDS); sc_walk_next(&walk);) {
        if (sc_tile_or_brush(walk.record)->visible)
            add_wanted(wanted, shown, sc_tile_or_brush(walk.record));
    }
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    Comparison sums = {wanted, random};
    if (reading == READ_OBJ)
        compare_obj(&sums, level);
    else
        compare_gltf(&sums, level, reading == READ_MERGED_COLOR_0 || reading == READ_MERGED_LIGHT,
                     reading == READ_COLOR_0 || reading == READ_MERGED_COLOR_0);
    ck_assert_uint_eq(g_hash_table_size(wanted), 0);
    const double error = sums.error / sums.area;
    const double bright_error = sums.bright_error / sums.bright_area;
    g_print("Reading %d: mean error %.2f/255, in bright places %.2f\n", reading, error,
            bright_error);
    ck_assert_double_lt(error, max_error);
    ck_assert_double_lt(bright_error, max_bright_error);
}

START_TEST(the_example_looks_as_in_the_editor)
{
    g_autofree char *path = source_path("data/examples/village.sconce");
    g_autoptr(ScLevel) level = sc_level_open(path, NULL);
    /* Products and gradients in linear space differ a little, whatever the vertices hold. */
    const bool linear = _i == READ_COLOR_0 || _i == READ_MERGED_COLOR_0;
    assert_looks_the_same(level, _i, linear ? 1.6 : 1, 2.5);
}

/* Four texels across. */
static ScId put_texture(ScLevel *level, const ScRgba texels[4])
{
    g_autoptr(GBytes) pixels = g_bytes_new(texels, 4 * sizeof *texels);
    return put(level, SC_RECORD(sc_texture_from_pixels(pixels, 4, 1, NULL)));
}

static ScId put_material(ScLevel *level, ScMaterial wanted)
{
    ScMaterial *material = sc_material_new();
    material->color = wanted.color;
    material->texture = wanted.texture;
    material->alpha_mode = wanted.alpha_mode;
    material->wrap_u = wanted.wrap_u;
    material->filter = SC_FILTER_NEAREST;
    return put(level, SC_RECORD(material));
}

/* A square that shows the texture from `left` to `right`, in one light. Each is above the last. */
static ScId put_lit_square(ScLevel *level, ScId material, float left, float right, ScColor light)
{
    ScMesh *mesh = (ScMesh *)sc_record_copy(
        &sc_level_mesh(level, put_square_mesh(level, 1, material))->record);
    const vec2s uvs[] = {{{left, 0}}, {{left, 1}}, {{right, 1}}, {{right, 0}}};
    g_clear_pointer(&mesh->uvs, g_bytes_unref);
    mesh->uvs = g_bytes_new(uvs, sizeof uvs);
    ScTile *tile = sc_tile_new();
    tile->mesh = put(level, SC_RECORD(mesh));
    tile->placed.transform.position.y = (float)sc_level_count(level, SC_KIND_TILE);
    tile->light = g_bytes_new((const ScColor[]){light, light, light, light}, 4 * sizeof light);
    return put(level, SC_RECORD(tile));
}

static json_object *material_of(const Exported *file, int node)
{
    return follow(file, "materials", at(primitive_of(file, node, 0), "/material"));
}

static void assert_gain(const Exported *file, int node, double wanted)
{
    json_object *gain = at(material_of(file, node), "/extras/sconce/light_gain");
    ck_assert_double_eq_tol(json_object_get_double(gain), wanted, 1e-5);
}

static const ScColor white = {255, 255, 255};
static const ScColor firelight = {255, 160, 64};
static const ScRgba atlas[] = {
    {100, 80, 60, 255}, {170, 90, 90, 255}, {255, 255, 255, 255}, {255, 255, 255, 0}};

static const struct {
    ScAlphaMode alpha_mode;
    ScWrap wrap;
    float left, right;
    double gain;
} windows[] = {
    {SC_ALPHA_OPAQUE, SC_WRAP_REPEAT, 0, 0.25F, 255 / 128.0},
    {SC_ALPHA_OPAQUE, SC_WRAP_REPEAT, -3, -2.5F, 1.5},
    {SC_ALPHA_OPAQUE, SC_WRAP_REPEAT, 0, 0.6F, 1},
    {SC_ALPHA_OPAQUE, SC_WRAP_REPEAT, -0.25F, 0.5F, 1},
    {SC_ALPHA_CUTOUT, SC_WRAP_REPEAT, -0.25F, 0.5F, 1.5},
    {SC_ALPHA_BLEND, SC_WRAP_REPEAT, -0.25F, 0.5F, 1.5},
    {SC_ALPHA_OPAQUE, SC_WRAP_CLAMP, -7, 0.5F, 1.5},
    {SC_ALPHA_OPAQUE, SC_WRAP_MIRROR, -0.5F, 0.25F, 1.5},
    {SC_ALPHA_OPAQUE, SC_WRAP_MIRROR, 1, 1.25F, 1},
    {SC_ALPHA_OPAQUE, SC_WRAP_REPEAT, 0, 9, 1},
};

static const ScColor dim = {60, 60, 60};

static void shrink_tile(ScLevel *level, guint index)
{
    ScTile *tile = (ScTile *)sc_record_copy(&tile_at(level, index)->placed.record);
    tile->placed.transform.scale = sc_vec3(0.001F, 1, 0.001F);
    put(level, SC_RECORD(tile));
}

START_TEST(only_texels_that_show_limit_the_gain)
{
    ScLevel *level = sc_level_new();
    const ScMaterial material = {.color = white,
                                 .texture = put_texture(level, atlas),
                                 .alpha_mode = windows[_i].alpha_mode,
                                 .wrap_u = windows[_i].wrap};
    const ScId id = put_material(level, material);
    /* So little is bright that no texel is worth clipping. */
    put_lit_square(level, id, windows[_i].left, windows[_i].right, dim);
    put_lit_square(level, id, windows[_i].left, windows[_i].right, firelight);
    shrink_tile(level, 1);
    g_auto(Exported) file = export_level(level, (ScExportOptions){0});
    assert_gain(&file, 1, windows[_i].gain);
}

START_TEST(a_few_bright_texels_give_way_to_much_bright_light)
{
    ScLevel *level = sc_level_new();
    static const ScRgba texels[] = {{80, 80, 80, 255}, {255, 255, 255, 255}, {0}, {0}};
    const ScMaterial material = {.color = white, .texture = put_texture(level, texels)};
    put_lit_square(level, put_material(level, material), 0, 0.2505F, firelight);
    g_auto(Exported) file = export_level(level, (ScExportOptions){0});
    assert_gain(&file, 1, 255 / 128.0);
}

/* Its materials: dark and very bright, paler, white, grey with no texture, and unlit. */
static ScLevel *level_with_a_shared_texture(void)
{
    ScLevel *level = sc_level_new();
    const ScMaterial textured = {.color = white, .texture = put_texture(level, atlas)};
    put_lit_square(level, put_material(level, textured), 0, 0.25F, firelight);
    put_lit_square(level, put_material(level, textured), 0.25F, 0.5F, (ScColor){192, 30, 30});
    put_lit_square(level, put_material(level, textured), 0.5F, 0.75F, firelight);
    put_lit_square(level, put_material(level, (ScMaterial){.color = {90, 90, 90}}), 0, 1,
                   firelight);
    put_lit_square(level, put_material(level, textured), 0, 0.25F, (ScColor){30, 40, 50});
    return level;
}

START_TEST(materials_that_share_a_texture_look_as_in_the_editor)
{
    g_autoptr(ScLevel) level = level_with_a_shared_texture();
    assert_looks_the_same(level, _i, 1, 1);
}

START_TEST(a_texture_is_copied_only_for_another_gain_and_can_be_restored)
{
    g_auto(Exported) file = export_level(level_with_a_shared_texture(), (ScExportOptions){0});
    ck_assert_uint_eq(sc_gltf_length(at(file.json, "/images")), 3);
    assert_gain(&file, 5, 1);
    assert_json(at(material_of(&file, 4), "/extras/sconce"),
                "{'light_gain':1.9921875,'texture_gain':1}");
    g_autoptr(ScTexture) paler = decode_image(&file, at(file.json, "/images/1"));
    const ScRgba *texels = g_bytes_get_data(paler->pixels, NULL);
    assert_rgb(texels[0], 150, 120, 90);
    assert_rgb(texels[1], 255, 135, 135);
    ck_assert_int_eq(texels[3].a, 0);
    assert_rgb(*(const ScRgba *)attribute(&file, primitive_of(&file, 2, 0), "_LIGHT"), 128, 20, 20);
    ck_assert_uint_eq(file.stats.clipped, 4);
    for (int i = 0; i < 2; i++) {
        json_object *extras = at(file.json, "/images/%d/extras/sconce", i);
        assert_json(at(extras, "/id"), "1");
        const double gain = json_object_get_double(at(extras, "/texture_gain"));
        g_autoptr(ScTexture) image = decode_image(&file, at(file.json, "/images/%d", i));
        g_autoptr(ScTexture) overflow = decode_view(&file, at(extras, "/overflow"));
        const uint8_t *bytes = g_bytes_get_data(image->pixels, NULL);
        const uint8_t *lost = g_bytes_get_data(overflow->pixels, NULL);
        for (size_t b = 0; b < sizeof atlas; b++)
            ck_assert_int_eq(b % 4 == 3 ? bytes[b] : lround(bytes[b] / gain) + lost[b],
                             ((const uint8_t *)atlas)[b]);
    }
}

START_TEST(frames_objects_and_skies_take_the_gain_but_sprites_do_not)
{
    ScLevel *level = sc_level_new();
    const ScId texture = put_texture(level, atlas);
    const ScId material = put_material(level, (ScMaterial){.color = white, .texture = texture});
    put_lit_square(level, material, 0, 0.25F, (ScColor){60, 60, 60});
    ScTile *tile = (ScTile *)sc_record_copy(&tile_at(level, 0)->placed.record);
    tile->light_frames = g_bytes_new((const ScColor[4]){{160, 80, 40}}, 4 * sizeof(ScColor));
    ScObject *prop = sc_object_new();
    ScObject *sprite = sc_object_new();
    ScZone *zone = sc_zone_new();
    prop->mesh = zone->sky = tile->mesh;
    sprite->sprite = texture;
    put(level, SC_RECORD(tile));
    put(level, SC_RECORD(prop));
    put(level, SC_RECORD(sprite));
    put(level, SC_RECORD(zone));
    g_auto(Exported) file = export_level(level, (ScExportOptions){0});
    assert_gain(&file, 1, 1.25);
    json_object *lit = primitive_of(&file, 1, 0);
    assert_rgb(*(const ScRgba *)attribute(&file, lit, "_LIGHT"), 48, 48, 48);
    assert_rgb(*(const ScRgba *)attribute(&file, lit, "_LIGHT_1"), 128, 64, 32);
    for (int mesh = 1; mesh <= 2; mesh++) {
        json_object *unlit = at(file.json, "/meshes/%d/primitives/0", mesh);
        assert_rgb(*(const ScRgba *)attribute(&file, unlit, "_LIGHT"), 102, 102, 102);
    }
    json_object *shown = follow(&file, "textures", at(file.json, "/nodes/3/extras/sconce/sprite"));
    g_autoptr(ScTexture) image = decode_image(&file, follow(&file, "images", at(shown, "/source")));
    ck_assert_mem_eq(g_bytes_get_data(image->pixels, NULL), atlas, sizeof atlas);
}

START_TEST(materials_that_meet_in_a_vertex_have_colours_of_their_own)
{
    g_autoptr(ScLevel) level = sc_level_new();
    const ScId dark = put_material(level, (ScMaterial){.color = {90, 90, 90}});
    const ScId pale = put_material(level, (ScMaterial){.color = {200, 200, 200}});
    put_lit_square(level, dark, 0, 1, firelight);
    ScMesh *mesh = (ScMesh *)sc_record_copy(&mesh_of_tile(level, 0)->record);
    g_clear_pointer(&mesh->parts, g_ptr_array_unref);
    sc_mesh_add_part(mesh, dark, 1);
    sc_mesh_add_part(mesh, pale, 1);
    put(level, SC_RECORD(mesh));
    assert_looks_the_same(level, _i, 1, 1);
}

START_TEST(what_stays_clipped_keeps_its_hue)
{
    /* The second square, which is large and white, allows no gain. */
    ScLevel *level = sc_level_new();
    static const ScRgba texels[] = {{80, 80, 80, 255}, {255, 255, 255, 255}, {0}, {0}};
    const ScMaterial material = {.color = white, .texture = put_texture(level, texels)};
    const ScId id = put_material(level, material);
    put_lit_square(level, id, 0, 0.25F, (ScColor){250, 150, 50});
    put_lit_square(level, id, 0.25F, 0.5F, dim);
    shrink_tile(level, 0);
    export_scratch(level, "out.obj", (ScExportOptions){0});
    export_scratch(level, "out.ply", (ScExportOptions){0});
    g_auto(Exported) file = export_level(level, (ScExportOptions){0});
    assert_gain(&file, 1, 1);
    const uint16_t *linear = attribute(&file, primitive_of(&file, 1, 0), "COLOR_0");
    g_autofree char *obj_path = scratch_path("out.obj");
    g_autofree char *obj = file_text(obj_path);
    g_auto(GStrv) words = g_strsplit_set(strstr(obj, "\nv ") + 1, " \n", -1);
    assert_vec3(parse_vector(words + 4), 1, 0.6F, 0.2F);
    static const double shown[] = {80, 48, 16};
    for (int i = 0; i < 3; i++)
        ck_assert_double_eq_tol(255 * encode(decode(80 / 255.0) * linear[i] / 65535), shown[i],
                                0.1);
    g_autofree char *ply_path = scratch_path("out.ply");
    g_autofree char *ply = file_text(ply_path);
    const char *vertex = strstr(ply, "end_header\n") + strlen("end_header\n");
    ck_assert_mem_eq(vertex + 8 * sizeof(float), ((const uint8_t[]){255, 153, 51}), 3);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_example_looks_as_in_the_editor, 0, READING_COUNT);
    tcase_add_loop_test(tests, only_texels_that_show_limit_the_gain, 0, G_N_ELEMENTS(windows));
    tcase_add_loop_test(tests, materials_that_share_a_texture_look_as_in_the_editor, 0,
                        READING_COUNT);
    tcase_add_test(tests, a_few_bright_texels_give_way_to_much_bright_light);
    tcase_add_test(tests, a_texture_is_copied_only_for_another_gain_and_can_be_restored);
    tcase_add_test(tests, frames_objects_and_skies_take_the_gain_but_sprites_do_not);
    tcase_add_loop_test(tests, materials_that_meet_in_a_vertex_have_colours_of_their_own, 0,
                        READING_COUNT);
    tcase_add_test(tests, what_stays_clipped_keeps_its_hue);
}
