#include "scenes.h"

#include "model/file/record-reader.h"
#include "model/geometry/mesh-builder.h"
#include "model/level/level-query.h"

void assign_in(ScRecord *record, const char *assignments)
{
    g_auto(GStrv) words = g_strsplit_set(sc_text(assignments), " =", -1);
    for (GStrv word = words; *word != NULL && **word != '\0'; word += 2) {
        g_autoptr(GError) error = NULL;
        sc_record_set_from_text(record, word[0], word[1], &error);
        assert_no_error(error);
    }
}

void assign(ScLevel *level, ScKey key, const char *assignments)
{
    ScRecord *record = sc_record_copy(sc_level_find(level, key));
    assign_in(record, assignments);
    put(level, record);
}

ScLevel *final_level(const char *settings, const char *members)
{
    ScLevel *level = level_from(sc_text(members));
    assign(level, (ScKey){SC_KIND_BAKE}, DARK "quality=final");
    assign(level, (ScKey){SC_KIND_BAKE}, settings);
    return level;
}

vec3s random_point(GRand *random, double low, double high)
{
    vec3s point;
    for (int axis = 0; axis < 3; axis++)
        point.raw[axis] = (float)g_rand_double_range(random, low, high);
    return point;
}

ScLevel *scattered_level(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    ScLevel *level = level_from("'bake': {'ao_radius': 1.5, 'ao_rays': 8}");
    for (int i = 0; i < SCATTERED_BRUSHES; i++) {
        const vec3s position = random_point(random, 0, 14);
        put_box(level, position, random_point(random, 0.5, 3));
    }
    for (int i = 0; i < 6; i++) {
        ScLight *lamp = sc_light_new();
        lamp->position = random_point(random, 0, 14);
        lamp->falloff_radius = 9;
        put(level, SC_RECORD(lamp));
    }
    return level;
}

ScLevel *baked_copy(const ScLevel *level, ScBakeOptions options)
{
    ScLevel *copy = sc_level_copy(level);
    ck_assert(sc_bake_in_place(copy, &options, NULL, NULL, NULL));
    return copy;
}

ScKey put_sheet(ScLevel *level, vec3s corner, vec3s first, vec3s second, int steps, ScId material)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    const vec3s normal = glms_vec3_normalize(glms_vec3_cross(first, second));
    const int row = steps + 1;
    for (int i = 0; i < row * row; i++) {
        const div_t place = div(i, row);
        const vec2s uv = {{(float)place.rem / steps, (float)place.quot / steps}};
        const vec3s position = sc_vec3_step(sc_vec3_step(corner, first, uv.x), second, uv.y);
        sc_mesh_builder_add_vertex(builder, (ScVertex){position, normal, uv, SC_NEUTRAL_RGBA});
    }
    for (int i = 0; i < steps * row; i++) {
        if (i % row == steps)
            continue;
        sc_mesh_builder_add_triangle(builder, material, i, i + 1, i + row + 1);
        sc_mesh_builder_add_triangle(builder, material, i, i + row + 1, i + row);
    }
    const ScId mesh = put(level, SC_RECORD(sc_mesh_builder_build(builder)));
    return (ScKey){SC_KIND_TILE, put_tile(level, mesh, glms_vec3_zero())};
}

ScKey put_floor(ScLevel *level, int half_side)
{
    const int side = 2 * half_side;
    return put_sheet(level, sc_vec3(-half_side, 0, -half_side), sc_vec3(0, 0, side),
                     sc_vec3(side, 0, 0), side, SC_NO_ID);
}

void put_room(ScLevel *level, float side, ScId material, ScId west)
{
    for (int axis = 0; axis < 3; axis++) {
        vec3s edges[3] = {0};
        for (int i = 0; i < 3; i++)
            edges[i].raw[(axis + i) % 3] = side;
        put_sheet(level, glms_vec3_zero(), edges[1], edges[2], 8, axis == 0 ? west : material);
        put_sheet(level, edges[0], edges[2], edges[1], 8, material);
    }
}

ScId put_textured_material(ScLevel *level, const ScRgba *pixels, int width, ScAlphaMode mode)
{
    /* A bake reads only the decoded pixels. */
    ScTexture *texture = sc_texture_new();
    texture->pixels = g_bytes_new(pixels, width * sizeof *pixels);
    texture->png = g_bytes_ref(texture->pixels);
    texture->width = width;
    texture->height = 1;
    ScMaterial *material = sc_material_new();
    material->texture = put(level, SC_RECORD(texture));
    material->alpha_mode = mode;
    return put(level, SC_RECORD(material));
}

void bake(ScLevel *level)
{
    ck_assert(sc_bake_in_place(level, NULL, NULL, NULL, NULL));
}

static void count_in(Survey *found, ScColor light)
{
    const ScColor minimum = found->minimum;
    const ScColor maximum = found->maximum;
    found->minimum =
        (ScColor){MIN(minimum.r, light.r), MIN(minimum.g, light.g), MIN(minimum.b, light.b)};
    found->maximum =
        (ScColor){MAX(maximum.r, light.r), MAX(maximum.g, light.g), MAX(maximum.b, light.b)};
    const double channels[] = {light.r, light.g, light.b};
    found->count++;
    for (int i = 0; i < 3; i++)
        found->mean[i] += (channels[i] - found->mean[i]) / found->count;
}

Survey survey(const ScLevel *level, vec3s low, vec3s high, vec3s normal)
{
    const ScBounds box = sc_bounds_grow((ScBounds){low, high}, 1e-3F);
    Survey found = {.minimum = {255, 255, 255}};
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_or_brush(walk.record);
        const ScMeshData *data = &sc_level_mesh_of(level, walk.record)->data;
        const mat3s turn = sc_matrix_for_normals(&tile->placed.matrix);
        const ScColor *light = g_bytes_get_data(tile->light, NULL);
        for (guint i = 0; i < data->vertex_count; i++) {
            const vec3s at = sc_matrix_point(&tile->placed.matrix, data->positions[i]);
            const float facing = glms_vec3_dot(sc_matrix_normal(&turn, data->normals[i]), normal);
            if (sc_bounds_overlap(box, (ScBounds){at, at}) &&
                (facing > 0.99F || glms_vec3_eq(normal, 0)))
                count_in(&found, light[i]);
        }
    }
    ck_assert_msg(found.count > 0, "no vertex from (%g, %g, %g)", low.x, low.y, low.z);
    return found;
}

ScColor light_at(const ScLevel *level, vec3s position, vec3s normal)
{
    const Survey found = survey(level, position, position, normal);
    assert_rgb(found.minimum, found.maximum.r, found.maximum.g, found.maximum.b);
    return found.minimum;
}
