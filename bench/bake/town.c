#include "parts.h"

#include "../put.h"
#include "model/geometry/brush-mesh.h"
#include "model/geometry/mesh-builder.h"

#define TILE_SIDE 4
/* Two for the ground, and the rest for boxes. */
#define TRIANGLES_PER_CELL 2.82
#define TRIANGLES_PER_BOX 12
#define CELLS_PER_LAMP 400

static vec3s on_ground(float x, float z)
{
    return sc_vec3(x, 2 * sinf(x / 6) * cosf(z / 8) + 0.4F * sinf(x / 2 + z / 3), z);
}

static void put_tile(ScLevel *level, ScId mesh, ScTransform transform)
{
    ScTile *tile = sc_tile_new();
    tile->mesh = mesh;
    tile->placed.transform = transform;
    put(level, SC_RECORD(tile));
}

static void put_ground(ScLevel *level, int west, int north, ScId material)
{
    const int row = TILE_SIDE + 1;
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (int i = 0; i < row * row; i++) {
        const div_t place = div(i, row);
        const vec3s point = on_ground(west + place.rem, north + place.quot);
        const vec3s east = glms_vec3_sub(on_ground(point.x + 1, point.z), point);
        const vec3s south = glms_vec3_sub(on_ground(point.x, point.z + 1), point);
        const vec3s normal = glms_vec3_normalize(glms_vec3_cross(south, east));
        sc_mesh_builder_add_vertex(builder, (ScVertex){point, normal, .color = SC_NEUTRAL_RGBA});
        if (place.rem > 0 && place.quot > 0) {
            sc_mesh_builder_add_triangle(builder, material, i, i - row, i - row - 1);
            sc_mesh_builder_add_triangle(builder, material, i, i - row - 1, i - 1);
        }
    }
    put_tile(level, put(level, SC_RECORD(sc_mesh_builder_build(builder))), sc_transform_identity());
}

static vec3s random_place(GRand *random, int side)
{
    const float x = g_rand_double_range(random, 0, side);
    return on_ground(x, g_rand_double_range(random, 0, side));
}

static void put_boxes(ScLevel *level, GRand *random, int side, size_t count, ScId material)
{
    ScBrushForm form = sc_brush_cast(sc_record_defaults(SC_KIND_BRUSH))->form;
    form.max_edge = 2;
    form.material = material;
    const ScTransform unit = sc_transform_identity();
    const ScId box = put(level, SC_RECORD(sc_brush_mesh_new(&form, &unit)));
    for (size_t i = 0; i < count; i++) {
        ScTransform transform = {.position = random_place(random, side)};
        transform.position.y -= 0.5F;
        transform.rotation.y = g_rand_double_range(random, 0, 90);
        for (int axis = 0; axis < 3; axis++)
            transform.scale.raw[axis] = g_rand_double_range(random, 0.7, 3);
        put_tile(level, box, transform);
    }
}

ScLevel *town_new(size_t triangles)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    ScLevel *level = sc_level_new_bare();
    ScMaterial *grey = sc_material_new();
    grey->color = (ScColor){0x99, 0x99, 0x99};
    const ScId material = put(level, SC_RECORD(grey));
    const int side = TILE_SIDE * lround(sqrt(triangles / TRIANGLES_PER_CELL) / TILE_SIDE);
    for (int north = 0; north < side; north += TILE_SIDE) {
        for (int west = 0; west < side; west += TILE_SIDE)
            put_ground(level, west, north, material);
    }
    const size_t cells = (size_t)side * side;
    put_boxes(level, random, side, (triangles - 2 * cells) / TRIANGLES_PER_BOX, material);
    for (size_t i = 0; i < cells / CELLS_PER_LAMP; i++) {
        ScLight *lamp = sc_light_new();
        lamp->position = glms_vec3_add(random_place(random, side), sc_vec3(0, 2, 0));
        put(level, SC_RECORD(lamp));
    }
    return level;
}

void set_method(ScLevel *level, ScBakeQuality quality, int rays, int bounces)
{
    ScBakeSettings *settings = sc_bake_settings_new();
    settings->quality = quality;
    settings->ao_rays = rays;
    settings->bounces = bounces;
    put(level, SC_RECORD(settings));
}
