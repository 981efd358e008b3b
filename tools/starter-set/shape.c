#include "shape.h"

#include <string.h>

#define WELD_DISTANCE 1e-4F
#define EYE_LEVEL 1.5F

/* clang-format off */
static const vec2s square[] = {{{0, 1}}, {{1, 1}}, {{1, 0}}, {{0, 0}}};
/* clang-format on */

Shape *shape_new(void)
{
    Shape *shape = g_new(Shape, 1);
    *shape = (Shape){sc_mesh_builder_new(), g_array_new(FALSE, FALSE, sizeof(ScVertex)),
                     g_array_new(FALSE, FALSE, sizeof(Material)), glms_mat4_identity()};
    return shape;
}

void shape_free(Shape *shape)
{
    sc_mesh_builder_free(shape->builder);
    g_array_unref(shape->vertices);
    g_array_unref(shape->materials);
    g_free(shape);
}

ScRgba tinted(vec3s tint, float opacity)
{
    const ScColor color = sc_color_from_doubled(tint);
    return (ScRgba){color.r, color.g, color.b, sc_byte_round(opacity * UINT8_MAX)};
}

void shape_pose(Shape *shape, vec3s position, vec3s rotation, vec3s scale)
{
    shape->matrix = sc_transform_matrix(&(ScTransform){position, rotation, scale});
}

void shape_move(Shape *shape, vec3s position)
{
    shape_pose(shape, position, ORIGIN, V(1, 1, 1));
}

static bool alike(const ScVertex *a, const ScVertex *b)
{
    return fabsf(a->position.x - b->position.x) < WELD_DISTANCE &&
           glms_vec3_distance(a->position, b->position) < WELD_DISTANCE &&
           glms_vec3_distance(a->normal, b->normal) < WELD_DISTANCE &&
           glms_vec2_distance(a->uv, b->uv) < WELD_DISTANCE &&
           memcmp(&a->color, &b->color, sizeof a->color) == 0;
}

static uint32_t add_vertex(Shape *shape, Material material, ScVertex vertex)
{
    const mat3s for_normals = sc_matrix_for_normals(&shape->matrix);
    vertex.position = sc_matrix_point(&shape->matrix, vertex.position);
    vertex.normal = sc_matrix_normal(&for_normals, sc_vec3_step(vertex.normal, UP, shape->upturn));
    for (guint i = 0; i < shape->vertices->len; i++) {
        if (g_array_index(shape->materials, Material, i) == material &&
            alike(&g_array_index(shape->vertices, ScVertex, i), &vertex))
            return i;
    }
    g_array_append_val(shape->vertices, vertex);
    g_array_append_val(shape->materials, material);
    return sc_mesh_builder_add_vertex(shape->builder, vertex);
}

vec3s triangle_cross(vec3s a, vec3s b, vec3s c)
{
    return glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
}

void shape_polygon(Shape *shape, Material material, const ScVertex *corners, int count)
{
    for (int i = 2; i < count; i++) {
        const vec3s area =
            triangle_cross(corners[0].position, corners[i - 1].position, corners[i].position);
        if (glms_vec3_norm(area) < WELD_DISTANCE * WELD_DISTANCE * 100)
            continue;
        const uint32_t a = add_vertex(shape, material, corners[0]);
        const uint32_t b = add_vertex(shape, material, corners[i - 1]);
        const uint32_t c = add_vertex(shape, material, corners[i]);
        const bool mirrored = sc_matrix_is_mirrored(&shape->matrix);
        sc_mesh_builder_add_triangle(shape->builder, material, a, mirrored ? c : b,
                                     mirrored ? b : c);
    }
}

void shape_face(Shape *shape, Material material, const vec3s *corners, int count)
{
    const float cells = look_of(material)->cells;
    const vec3s normal = glms_vec3_normalize(triangle_cross(corners[0], corners[1], corners[2]));
    const vec3s across = glms_vec3_normalize(glms_vec3_sub(corners[1], corners[0]));
    const vec3s down = glms_vec3_cross(across, normal);
    ScVertex vertices[COUNT(square)];
    g_assert(count <= COUNT(square));
    for (int i = 0; i < count; i++) {
        /* From (1, 1), which is the corner of a wall's upper part, so that its beams line up. */
        const vec3s point = glms_vec3_sub(corners[i], V(1, 1, 0));
        const vec2s along = {{glms_vec3_dot(point, across), glms_vec3_dot(point, down)}};
        const vec2s uv = cells > 0 ? glms_vec2_divs(along, cells) : square[i];
        vertices[i] = (ScVertex){corners[i], normal, uv, SC_NEUTRAL_RGBA};
    }
    shape_polygon(shape, material, vertices, count);
}

void shape_panel(Shape *shape, Material material, vec3s corner, vec3s across, vec3s up, int columns,
                 int rows)
{
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            vec3s corners[4];
            for (int i = 0; i < 4; i++) {
                const vec3s foot = sc_vec3_step(corner, across, (column + square[i].x) / columns);
                corners[i] = sc_vec3_step(foot, up, (row + 1 - square[i].y) / rows);
            }
            shape_face(shape, material, corners, 4);
        }
    }
}

void shape_sheet(Shape *shape, Material material, vec3s corner, vec3s across, vec3s up)
{
    shape_panel(shape, material, corner, across, up, 1, 1);
    shape_panel(shape, material, glms_vec3_add(corner, across), glms_vec3_negate(across), up, 1, 1);
}

/* Four sides around `up`. `a` and `b` reach from the middle to two of them. */
static void add_sides(Shape *shape, Material material, vec3s base, vec3s a, vec3s b, vec3s up)
{
    for (int side = 0; side < 4; side++) {
        shape_panel(shape, material, glms_vec3_add(base, glms_vec3_sub(a, b)),
                    glms_vec3_scale(b, 2), up, 1, 1);
        const vec3s next = glms_vec3_negate(a);
        a = b;
        b = next;
    }
}

void shape_box(Shape *shape, Material material, vec3s base, vec3s size)
{
    const vec3s half = glms_vec3_scale(size, 0.5F);
    add_sides(shape, material, base, V(0, 0, half.z), V(half.x, 0, 0), V(0, size.y, 0));
    shape_panel(shape, material, glms_vec3_add(base, V(-half.x, size.y, half.z)), V(size.x, 0, 0),
                V(0, 0, -size.z), 1, 1);
    if (base.y > EYE_LEVEL)
        shape_panel(shape, material, glms_vec3_add(base, V(-half.x, 0, -half.z)), V(size.x, 0, 0),
                    V(0, 0, size.z), 1, 1);
}

void shape_beam(Shape *shape, Material material, vec3s from, vec3s to, float thickness)
{
    const vec3s along = glms_vec3_sub(to, from);
    const vec3s level = along.x == 0 && along.z == 0 ? V(1, 0, 0) : glms_vec3_cross(UP, along);
    add_sides(shape, material, from, glms_vec3_scale_as(level, thickness / 2),
              glms_vec3_scale_as(glms_vec3_cross(along, level), thickness / 2), along);
}

static ScVertex turned(const Ring *rings, int count, int index, float turns)
{
    const Ring below = rings[MAX(index - 1, 0)];
    const Ring above = rings[MIN(index + 1, count - 1)];
    const vec3s out = sc_direction_from_angles(-360 * turns, 0);
    const vec3s normal = sc_vec3_step(V(0, below.radius - above.radius, 0), out, above.y - below.y);
    return (ScVertex){sc_vec3_step(V(0, rings[index].y, 0), out, rings[index].radius),
                      glms_vec3_normalize(normal), .color = SC_NEUTRAL_RGBA};
}

void shape_lathe(Shape *shape, Material material, int sides, const Ring *rings, int count)
{
    const float cells = look_of(material)->cells;
    const float girth = 2 * GLM_PIf * MAX(rings[0].radius, rings[1].radius);
    const float repeats = cells > 0 ? MAX(roundf(girth / cells), 1) : 3;
    float v = 1;
    for (int ring = 0; ring + 1 < count; ring++) {
        const float length =
            hypotf(rings[ring + 1].radius - rings[ring].radius, rings[ring + 1].y - rings[ring].y);
        const float step = cells > 0 ? length / cells : 1.0F / (count - 1);
        for (int side = 0; side < sides; side++) {
            ScVertex corners[4];
            for (int i = 0; i < 4; i++) {
                const int index = ring + (i >= 2);
                const float share = rings[index].radius > 0 ? square[i].x : 0.5F;
                const float turns = (side + share - 0.5F) / sides;
                corners[i] = turned(rings, count, index, turns);
                corners[i].uv = (vec2s){{turns * repeats, v - step * (i >= 2)}};
            }
            shape_polygon(shape, material, corners, 4);
        }
        v -= step;
    }
}

void shape_wisp(Shape *shape, Material material, const vec3s corners[4], ScRgba start, ScRgba end)
{
    ScVertex vertices[4];
    for (int i = 0; i < 4; i++)
        vertices[i] = (ScVertex){corners[i], UP, square[i], i < 2 ? start : end};
    shape_polygon(shape, material, vertices, 4);
}

void shape_cards(Shape *shape, Material material, vec3s base, float width, float height, int count)
{
    for (int card = 0; card < count; card++) {
        const vec3s across = sc_direction_from_angles(45 + 180.0F * card / count, 0);
        ScVertex corners[4];
        for (int i = 0; i < 4; i++) {
            const vec3s foot = sc_vec3_step(base, across, (square[i].x - 0.5F) * width);
            corners[i] = (ScVertex){sc_vec3_step(foot, UP, (1 - square[i].y) * height), UP,
                                    square[i], SC_NEUTRAL_RGBA};
        }
        shape_polygon(shape, material, corners, 4);
    }
}
