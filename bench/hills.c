#include "hills.h"

#include "editor/bake/bake.h"
#include "editor/files/image.h"
#include "model/geometry/brush-mesh.h"
#include "model/geometry/mesh-builder.h"
#include "put.h"

#define QUADS_PER_CELL 3
#define MATERIALS 8
#define TEXTURE_SIDE 128
#define CELLS_PER_TEXTURE 2
#define LARGE_MESHES 4

vec3s on_hills(float x, float z)
{
    return sc_vec3(x, 2 * sinf(x / 5) * cosf(z / 7) + 0.5F * sinf(x + 2 * z), z);
}

static void put_piece(ScLevel *level, vec3s size)
{
    const ScTransform transform = {.scale = size};
    const mat4s matrix = sc_transform_matrix(&transform);
    g_autoptr(ScMesh) box =
        sc_brush_mesh_new(&sc_brush_cast(sc_record_defaults(SC_KIND_BRUSH))->form, &transform);
    sc_record_finish(SC_RECORD(box), NULL);
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    sc_mesh_builder_add_mesh(builder, box, &matrix);
    ScMesh *piece = sc_mesh_builder_build(builder);
    piece->in_palette = true;
    put(level, SC_RECORD(piece));
}

static void put_material(ScLevel *level, GRand *random)
{
    ScRgba *pixels = g_new(ScRgba, TEXTURE_SIDE * TEXTURE_SIDE);
    for (int i = 0; i < TEXTURE_SIDE * TEXTURE_SIDE; i++) {
        const int shade = g_rand_int_range(random, 96, 192);
        pixels[i] = (ScRgba){shade * 3 / 4, shade, shade / 2, UINT8_MAX};
    }
    g_autoptr(GBytes) bytes =
        g_bytes_new_take(pixels, sizeof(ScRgba) * TEXTURE_SIDE * TEXTURE_SIDE);
    ScMaterial *material = sc_material_new();
    material->filter = SC_FILTER_NEAREST;
    material->texture =
        put(level, SC_RECORD(sc_texture_from_pixels(bytes, TEXTURE_SIDE, TEXTURE_SIDE, NULL)));
    put(level, SC_RECORD(material));
}

/* A rectangle of quads, counted from the origin, in the space of a tile at `origin`. */
static void add_patch(ScMeshBuilder *builder, vec3s origin, int west, int north, int columns,
                      int rows)
{
    const uint32_t base = sc_mesh_builder_vertex_count(builder);
    const ScId material = 1 + (west + north) % MATERIALS;
    for (int row = north; row <= north + rows; row++) {
        for (int column = west; column <= west + columns; column++) {
            const vec3s point =
                on_hills((float)column / QUADS_PER_CELL, (float)row / QUADS_PER_CELL);
            const vec2s uv = {{point.x / CELLS_PER_TEXTURE, point.z / CELLS_PER_TEXTURE}};
            const ScVertex vertex = {glms_vec3_sub(point, origin), .uv = uv,
                                     .color = SC_NEUTRAL_RGBA};
            sc_mesh_builder_add_vertex(builder, vertex);
        }
    }
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            const uint32_t corner = base + row * (columns + 1) + column;
            const uint32_t below = corner + columns + 1;
            sc_mesh_builder_add_triangle(builder, material, corner, below, below + 1);
            sc_mesh_builder_add_triangle(builder, material, corner, below + 1, corner + 1);
        }
    }
}

static void put_tile(ScLevel *level, const ScMeshBuilder *builder, vec3s origin)
{
    ScMesh *mesh = sc_mesh_builder_build(builder);
    /* Finishing makes smooth ones. */
    sc_bytes_take(&mesh->normals, NULL);
    ScTile *tile = sc_tile_new();
    tile->mesh = put(level, SC_RECORD(mesh));
    tile->placed.transform.position = origin;
    put(level, SC_RECORD(tile));
}

static void put_small_tiles(ScLevel *level, int side)
{
    for (int z = 0; z < side + 1; z++) {
        for (int x = 0; x < side; x++) {
            g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
            const vec3s origin = on_hills(x, z);
            add_patch(builder, origin, x * QUADS_PER_CELL, z * QUADS_PER_CELL, QUADS_PER_CELL,
                      QUADS_PER_CELL);
            put_tile(level, builder, origin);
        }
    }
}

static void put_large_meshes(ScLevel *level, int side)
{
    for (int first = 0; first < LARGE_MESHES; first++) {
        g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
        for (int row = first; row < (side + 1) * QUADS_PER_CELL; row += LARGE_MESHES)
            add_patch(builder, glms_vec3_zero(), 0, row, side * QUADS_PER_CELL, 1);
        put_tile(level, builder, glms_vec3_zero());
    }
}

ScLevel *hills_new(Makeup makeup, int side)
{
    ScLevel *level = sc_level_new();
    put(level, SC_RECORD(sc_bake_settings_new()));
    ScGrid *grid = sc_grid_new();
    grid->width = side;
    grid->height = side + 1;
    put(level, SC_RECORD(grid));
    put_piece(level, sc_vec3(2, 0.125F, 2));
    put_piece(level, sc_vec3(2, 2, 0.5F));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < MATERIALS; i++)
        put_material(level, random);
    if (makeup == MANY_TILES)
        put_small_tiles(level, side);
    else
        put_large_meshes(level, side);
    g_autoptr(GError) error = NULL;
    sc_bake_in_place(level, NULL, NULL, NULL, &error);
    g_assert_no_error(error);
    return level;
}
