#include "model/terrain/chunk-mesh.h"

#include "model/geometry/brush-mesh.h"
#include "model/geometry/mesh-builder.h"
#include "model/geometry/weld.h"
#include "model/terrain/stitch.h"

#include <glib/gi18n.h>

/* A renderer may draw what is fully opaque in an earlier pass, before the ground under it. */
#define MAX_BLEND_ALPHA 254
#define MAX_STRETCH 2

typedef struct {
    const ScTerrain *terrain;
    ScTerrainRange squares;
    vec3s *normals; /* of the vertices of those squares */
    /* Three vertices and a material for each triangle. */
    GArray *vertices, *materials;
} Soup;

/* A triangle of the ground, or a part of one. */
typedef struct {
    ScVertex vertices[3];
    vec3s facing;
    vec3s projection;         /* of its texture */
    vec3s weights[3];         /* for each of its corners, those of the whole triangle's */
    ScTerrainBlend blends[3]; /* at the whole triangle's corners */
} Ground;

ScTerrainRange sc_terrain_chunk_squares(const ScTerrain *terrain, int column, int row)
{
    const int size = terrain->chunk_size;
    return (ScTerrainRange){column * size, row * size,
                            MIN((column + 1) * size, terrain->columns - 1) - 1,
                            MIN((row + 1) * size, terrain->rows - 1) - 1};
}

static vec3s *normal_at(const Soup *soup, int x, int z)
{
    const ScTerrainRange *squares = &soup->squares;
    return &soup->normals[(z - squares->first_z) * (squares->last_x - squares->first_x + 2) + x -
                          squares->first_x];
}

static void add_triangle(const Soup *soup, ScId material, const ScVertex vertices[3])
{
    g_array_append_vals(soup->vertices, vertices, 3);
    g_array_append_val(soup->materials, material);
}

/* Seen from above. A corner gets exactly its own. */
static vec3s weights_at(const vec3s corners[3], vec3s point)
{
    vec3s areas;
    for (int i = 0; i < 3; i++) {
        const vec3s a = glms_vec3_sub(corners[(i + 1) % 3], point);
        const vec3s b = glms_vec3_sub(corners[(i + 2) % 3], point);
        areas.raw[i] = a.z * b.x - a.x * b.z;
    }
    return glms_vec3_divs(areas, areas.x + areas.y + areas.z);
}

static vec3s normal_between(const Soup *soup, const ScTerrainVertex corners[3], vec3s weights)
{
    vec3s sum = glms_vec3_zero();
    for (int i = 0; i < 3; i++) {
        const vec3s *normal = normal_at(soup, corners[i].x, corners[i].z);
        if (weights.raw[i] == 1)
            return *normal;
        sum = sc_vec3_step(sum, *normal, weights.raw[i]);
    }
    return glms_vec3_normalize(sum);
}

/* The axis nearest to the square's normal, so that both of its triangles show the texture alike. */
static vec3s projection_of(const ScTerrain *terrain, int x, int z, vec3s facing)
{
    const float falling =
        sc_terrain_height(terrain, x, z) - sc_terrain_height(terrain, x + 1, z + 1);
    const float rising =
        sc_terrain_height(terrain, x, z + 1) - sc_terrain_height(terrain, x + 1, z);
    const float east = falling + rising;
    const float south = falling - rising;
    vec3s axis = fabsf(east) > fabsf(south) ? sc_vec3(copysignf(1, east), 0, 0)
                                            : sc_vec3(0, 0, copysignf(1, south));
    if (MAX(fabsf(east), fabsf(south)) <= 2 * terrain->spacing)
        axis = sc_vec3(0, 1, 0);
    return MAX_STRETCH * glms_vec3_dot(axis, facing) >= 1 ? axis : facing;
}

static Ground ground_of(const Soup *soup, const ScTerrainTriangle *triangle)
{
    const ScTerrainVertex *whole = triangle->whole;
    Ground ground;
    vec3s corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = sc_terrain_own_vertex(soup->terrain, whole[i].x, whole[i].z);
        ground.blends[i] = sc_terrain_blend(soup->terrain, whole[i].x, whole[i].z);
    }
    ground.facing = glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                                        glms_vec3_sub(corners[2], corners[0])));
    ground.projection = projection_of(soup->terrain, triangle->x, triangle->z, ground.facing);
    for (int i = 0; i < 3; i++) {
        vec3s normal = *normal_at(soup, whole[i].x, whole[i].z);
        ground.weights[i] = sc_vec3(i == 0, i == 1, i == 2);
        if (!glms_vec3_eqv(triangle->corners[i], corners[i])) {
            ground.weights[i] = weights_at(corners, triangle->corners[i]);
            normal = normal_between(soup, whole, ground.weights[i]);
        }
        /* Adding zero turns -0 into 0, which would not weld. */
        normal = glms_vec3_adds(soup->terrain->smooth ? normal : ground.facing, 0);
        ground.vertices[i] = (ScVertex){triangle->corners[i], normal, .color = SC_NEUTRAL_RGBA};
    }
    return ground;
}

static void add_ground(const Soup *soup, Ground *ground, uint8_t slot, bool blended)
{
    const ScTerrainMaterial *entry = sc_terrain_slot(soup->terrain, slot);
    for (int i = 0; i < 3; i++) {
        ScVertex *vertex = &ground->vertices[i];
        vertex->uv = sc_level_aligned_uv(vertex->position, ground->projection, entry->texture_size);
    }
    add_triangle(soup, entry->material | (blended ? SC_BLENDED_MATERIAL : 0), ground->vertices);
}

static void add_cut_face(const Soup *soup, const ScTerrainTriangle *triangle)
{
    const ScBrush *brush = triangle->brush;
    const mat4s *matrix = &soup->terrain->tile.placed.matrix;
    const mat3s to_level = sc_matrix_for_normals(matrix);
    const ScPoint own = triangle->face->plane.normal;
    const vec3s outwards = sc_matrix_normal(&to_level, sc_vec3(own.x, own.y, own.z));
    ScSolidFace in_level = *triangle->face;
    in_level.plane.normal = (ScPoint){{outwards.x, outwards.y, outwards.z}};
    const ScTextureAxes axes = sc_face_axes(brush, &in_level, true);
    const mat3s from_brush = sc_matrix_for_normals(&brush->tile.placed.matrix);
    ScVertex vertices[3];
    for (int i = 0; i < 3; i++) {
        const vec3s point = sc_matrix_point(matrix, triangle->corners[i]);
        const vec3s radius =
            glms_vec3_mul(sc_brush_own_point(brush, sc_point_from_cells(point)), sc_vec3(1, 0, 1));
        const vec3s normal = in_level.round ? sc_matrix_normal(&from_brush, radius) : outwards;
        const vec3s turned = glms_mat3_mulv(glms_mat3_transpose(glms_mat4_pick3(*matrix)), normal);
        const vec4s place = glms_vec4(point, 1);
        vertices[i] = (ScVertex){triangle->corners[i],
                                 glms_vec3_adds(glms_vec3_negate(glms_vec3_normalize(turned)), 0),
                                 {{glms_vec4_dot(axes.u, place), glms_vec4_dot(axes.v, place)}},
                                 SC_NEUTRAL_RGBA};
    }
    add_triangle(soup, in_level.material, vertices);
}

static bool square_blends_in(const ScTerrain *terrain, int x, int z, uint8_t slot)
{
    bool any = false;
    for (int i = 0; i < 4; i++) {
        const ScTerrainBlend blend = sc_terrain_blend(terrain, x + i % 2, z + i / 2);
        any = any || (blend.slot == slot && blend.amount > 0);
    }
    return any && sc_terrain_square_slot(terrain, x, z) != slot;
}

/* The same triangles again, so that they have the very same depth as the ground. */
static void add_blend(const Soup *soup, const GArray *triangles, uint8_t slot)
{
    for (guint i = 0; i < triangles->len; i++) {
        const ScTerrainTriangle *triangle = &g_array_index(triangles, ScTerrainTriangle, i);
        if (triangle->brush != NULL ||
            !square_blends_in(soup->terrain, triangle->x, triangle->z, slot))
            continue;
        Ground ground = ground_of(soup, triangle);
        vec3s amounts;
        for (int each = 0; each < 3; each++)
            amounts.raw[each] = ground.blends[each].slot == slot
                                    ? MIN(ground.blends[each].amount, MAX_BLEND_ALPHA)
                                    : 0;
        for (int each = 0; each < 3; each++)
            ground.vertices[each].color.a =
                sc_byte_round(glms_vec3_dot(amounts, ground.weights[each]));
        if (glms_vec3_max(amounts) > 0)
            add_ground(soup, &ground, slot, true);
    }
}

static void add_all_ground(const Soup *soup, const GArray *triangles)
{
    const ScTerrain *terrain = soup->terrain;
    bool blended[SC_MAX_TERRAIN_MATERIALS] = {0};
    for (int z = soup->squares.first_z; z <= soup->squares.last_z + 1; z++) {
        for (int x = soup->squares.first_x; x <= soup->squares.last_x + 1; x++) {
            const ScTerrainBlend blend = sc_terrain_blend(terrain, x, z);
            blended[blend.slot] |= blend.amount > 0;
            *normal_at(soup, x, z) = sc_terrain_own_normal(terrain, x, z);
        }
    }
    for (guint i = 0; i < triangles->len; i++) {
        const ScTerrainTriangle *triangle = &g_array_index(triangles, ScTerrainTriangle, i);
        if (triangle->brush != NULL)
            continue;
        Ground ground = ground_of(soup, triangle);
        add_ground(soup, &ground, sc_terrain_square_slot(terrain, triangle->x, triangle->z), false);
    }
    for (int slot = 0; slot < SC_MAX_TERRAIN_MATERIALS; slot++) {
        if (blended[slot])
            add_blend(soup, triangles, slot);
    }
}

/* Turns `ground` from a number of the soup's first vertices into that of the mesh's. */
static ScMesh *weld(const Soup *soup, guint *ground)
{
    const ScVertex *vertices = (const ScVertex *)soup->vertices->data;
    g_autofree guint *numbers = sc_weld_identical(vertices, soup->vertices->len, sizeof *vertices);
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    const guint corners = *ground;
    for (guint i = 0; i < soup->vertices->len; i++) {
        if (numbers[i] == sc_mesh_builder_vertex_count(builder))
            sc_mesh_builder_add_vertex(builder, vertices[i]);
        if (i + 1 == corners)
            *ground = sc_mesh_builder_vertex_count(builder);
    }
    for (size_t i = 0; i < soup->materials->len; i++)
        sc_mesh_builder_add_triangle(builder, g_array_index(soup->materials, ScId, i),
                                     numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]);
    return sc_mesh_builder_build(builder);
}

bool sc_terrain_make_mesh(const ScTerrain *terrain, ScTerrainCuts *cuts, ScTerrainRange squares,
                          ScMesh **mesh, guint *ground_vertices, GError **error)
{
    *mesh = NULL;
    g_autoptr(GArray) triangles = sc_terrain_stitch(terrain, cuts, squares);
    if (triangles == NULL)
        return sc_fail(error, SC_ERROR_UNSUPPORTED, _("position: too many brushes overlap here"));
    if (triangles->len == 0)
        return true;
    g_autofree vec3s *normals =
        g_new(vec3s, (size_t)(terrain->chunk_size + 1) * (terrain->chunk_size + 1));
    g_autoptr(GArray) vertices =
        g_array_sized_new(FALSE, FALSE, sizeof(ScVertex), 3 * triangles->len);
    g_autoptr(GArray) materials = g_array_sized_new(FALSE, FALSE, sizeof(ScId), triangles->len);
    const Soup soup = {terrain, squares, normals, vertices, materials};
    add_all_ground(&soup, triangles);
    *ground_vertices = vertices->len;
    for (guint i = 0; i < triangles->len; i++) {
        if (g_array_index(triangles, ScTerrainTriangle, i).brush != NULL)
            add_cut_face(&soup, &g_array_index(triangles, ScTerrainTriangle, i));
    }
    g_autoptr(ScMesh) made = weld(&soup, ground_vertices);
    if (!sc_record_finish(&made->record, error))
        return false;
    *mesh = g_steal_pointer(&made);
    return true;
}
