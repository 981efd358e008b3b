#include "editor/exchange/scenes.h"

#include "editor/files/image.h"
#include "model/file/disk.h"

typedef struct {
    float positions[12], normals[12], uvs[8];
    uint32_t indices[6];
    float halved_uvs[8], rgb[12], rgba[16];
    uint8_t joints[16];
    float weights[16], matrices[32];
} SquareData;

typedef struct {
    size_t offset, size;
    const char *members;
} Accessor;

#define ACCESSOR(field, type, component, count)                                                    \
    offsetof(SquareData, field), sizeof(((SquareData *)NULL)->field),                              \
        "'type': '" type "', 'componentType': " #component ", 'count': " #count
#define IDENTITY 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1

static const SquareData square = {
    .positions = {0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0},
    .normals = {0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0},
    .uvs = {0, 0, 0, 1, 1, 1, 1, 0},
    .indices = {0, 1, 2, 0, 2, 3},
    .halved_uvs = {0, 0, 0, 0.5F, 0.5F, 0.5F, 0.5F, 0},
    .rgb = {1, 1, 1, 0, 0, 0, 0.216F, 0.216F, 0.216F, 1, 0, 0},
    .rgba = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0.2F, 1, 1, 1, 0.2F},
    .joints = {[8] = 1, [12] = 1},
    .weights = {[0] = 1, [4] = 1, [8] = 1, [12] = 1},
    .matrices = {IDENTITY, IDENTITY},
};

static const Accessor accessors[] = {
    {ACCESSOR(positions, "VEC3", 5126, 4)},  {ACCESSOR(normals, "VEC3", 5126, 4)},
    {ACCESSOR(uvs, "VEC2", 5126, 4)},        {ACCESSOR(indices, "SCALAR", 5125, 6)},
    {ACCESSOR(halved_uvs, "VEC2", 5126, 4)}, {ACCESSOR(rgb, "VEC3", 5126, 4)},
    {ACCESSOR(rgba, "VEC4", 5126, 4)},       {ACCESSOR(joints, "VEC4", 5121, 4)},
    {ACCESSOR(weights, "VEC4", 5126, 4)},    {ACCESSOR(matrices, "MAT4", 5126, 2)},
};

void write_scratch(const char *name, gconstpointer data, size_t size)
{
    g_autofree char *path = scratch_file(name, "");
    ck_assert(g_file_set_contents(path, data, (gssize)size, NULL));
}

char *gltf_text(const char *members)
{
    write_scratch("square data.bin", &square, sizeof square);
    g_autoptr(GString) views = g_string_new(NULL);
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(accessors); i++) {
        const char *comma = i > 0 ? ", " : "";
        g_string_append_printf(views, "%s{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu}",
                               comma, accessors[i].offset, accessors[i].size);
        g_string_append_printf(list, "%s{'bufferView': %zu, %s}", comma, i, accessors[i].members);
    }
    char *text =
        g_strdup_printf("{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}],"
                        " 'buffers': [{'uri': 'square%%20data.bin', 'byteLength': %zu}],"
                        " 'bufferViews': [%s], 'accessors': [%s], %s}",
                        sizeof square, views->str, list->str, members);
    return g_strdelimit(text, "'", '"');
}

GBytes *png_with_author(GBytes *png)
{
    /* It is dropped before its checksum is looked at. */
    static const char chunk[] = "\0\0\0\x0a"
                                "tEXtAuthor\0Ann"
                                "\0\0\0\0";
    enum {
        HEADER_SIZE = 33
    };
    GString *file = g_string_new_len(g_bytes_get_data(png, NULL), (gssize)g_bytes_get_size(png));
    g_string_insert_len(file, HEADER_SIZE, chunk, sizeof chunk - 1);
    return g_string_free_to_bytes(g_string_append(file, "and more after its end"));
}

void write_png(const char *name, ScColor color, const uint8_t alphas[4])
{
    ScRgba pixels[4];
    for (size_t i = 0; i < G_N_ELEMENTS(pixels); i++)
        pixels[i] = (ScRgba){color.r, color.g, color.b, alphas[i]};
    g_autoptr(GBytes) bytes = g_bytes_new(pixels, sizeof pixels);
    g_autoptr(GBytes) png = sc_image_encode_png(bytes, G_N_ELEMENTS(pixels), 1, NULL);
    write_scratch(name, g_bytes_get_data(png, NULL), g_bytes_get_size(png));
}

void write_solid_png(const char *name, ScColor color)
{
    write_png(name, color, (const uint8_t[]){255, 255, 255, 255});
}

ScImport *import_scratch(const char *name, ScImportOptions options)
{
    g_autofree char *path = scratch_path(name);
    g_autoptr(GError) error = NULL;
    ScImport *import = sc_import(path, &options, NULL, &error);
    assert_no_error(error);
    return import;
}

ScImport *import_text(const char *name, const char *text, ScImportOptions options)
{
    write_scratch(name, text, strlen(text));
    return import_scratch(name, options);
}

ScImport *import_sample(const char *name, ScImportOptions options)
{
    g_autofree char *relative = g_build_filename("tests/data/scenes", name, NULL);
    g_autofree char *path = source_path(relative);
    g_autoptr(GError) error = NULL;
    ScImport *import = sc_import(path, &options, NULL, &error);
    assert_no_error(error);
    return import;
}

ScImport *import_gltf(const char *members)
{
    g_autofree char *text = gltf_text(members);
    return import_text("scene.gltf", text, (ScImportOptions){0});
}

const ScTile *tile_at(const ScLevel *level, guint index)
{
    return sc_tile_cast(sc_level_at(level, SC_KIND_TILE, index));
}

const ScMesh *mesh_of_tile(const ScLevel *level, guint index)
{
    return sc_level_mesh(level, tile_at(level, index)->mesh);
}

const ScMaterial *material_of_tile(const ScLevel *level, guint index)
{
    ScMeshRun run = {0};
    sc_mesh_next_run(mesh_of_tile(level, index), &run);
    return sc_level_material(level, run.material);
}

ScVertex vertex_at(const ScLevel *level, guint tile, vec3s point)
{
    const mat4s *matrix = &tile_at(level, tile)->placed.matrix;
    const mat3s normal_matrix = sc_matrix_for_normals(matrix);
    const ScMesh *mesh = mesh_of_tile(level, tile);
    for (guint i = 0; i < mesh->data.vertex_count; i++) {
        ScVertex vertex = sc_mesh_vertex(mesh, i);
        vertex.normal = sc_matrix_normal(&normal_matrix, vertex.normal);
        if (glms_vec3_distance(sc_matrix_point(matrix, vertex.position), point) < 1e-4F)
            return vertex;
    }
    ck_abort_msg("tile %u has no vertex at (%g, %g, %g)", tile, point.x, point.y, point.z);
    return (ScVertex){0};
}

vec3s facing_of_tile(const ScLevel *level, guint index)
{
    const mat4s *matrix = &tile_at(level, index)->placed.matrix;
    const ScMeshData *data = &mesh_of_tile(level, index)->data;
    vec3s corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = sc_matrix_point(matrix, data->positions[data->indices[i]]);
    const vec3s wound = glms_vec3_crossn(glms_vec3_sub(corners[1], corners[0]),
                                         glms_vec3_sub(corners[2], corners[0]));
    return sc_matrix_is_mirrored(matrix) ? glms_vec3_negate(wound) : wound;
}

double area_of_tiles(const ScLevel *level)
{
    double area = 0;
    for (guint tile = 0; tile < sc_level_count(level, SC_KIND_TILE); tile++) {
        const ScMeshData *data = &mesh_of_tile(level, tile)->data;
        for (size_t i = 0; i < data->triangle_count; i++) {
            vec3s corners[3];
            for (int each = 0; each < 3; each++)
                corners[each] = sc_matrix_point(&tile_at(level, tile)->placed.matrix,
                                                data->positions[data->indices[3 * i + each]]);
            area += glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                                   glms_vec3_sub(corners[2], corners[0]))) /
                    2;
        }
    }
    return area;
}

ScRgba texel_of_tile(const ScLevel *level, guint tile, int index)
{
    const ScTexture *texture = sc_level_texture(level, material_of_tile(level, tile)->texture);
    ck_assert_ptr_nonnull(texture);
    return ((const ScRgba *)g_bytes_get_data(texture->pixels, NULL))[index];
}

void assert_warning(const ScImport *import, const char *part)
{
    g_autofree char *all = g_strjoinv("\n", import->warnings);
    assert_contains(all, part);
}

void assert_no_warnings(const ScImport *import)
{
    ck_assert_pstr_eq(import->warnings[0], NULL);
}
