#include "model/geometry/brush-mesh.h"

#include "model/geometry/mesh-builder.h"

/* Keeps a huge brush, such as a sea, from making millions of triangles. */
#define MAX_DIVISIONS 64
/* A size that is a float's noise over a whole number of divisions does not get one more. */
#define DIVISION_SLACK 1e-3F

enum {
    X,
    Y,
    Z
};

typedef struct {
    ScMeshBuilder *builder;
    const ScBrushForm *form;
    vec3s size;
    mat4s matrix;
    mat3s normal_matrix;
    /* Flat faces take their vertices from one lattice, so they meet without T-junctions. */
    int divisions[3];
} Maker;

/* A point of the lattice, or a step along it. */
typedef struct {
    int x, y, z;
} Node;

static const Node east = {1, 0, 0};
static const Node up = {0, 1, 0};
static const Node south = {0, 0, 1};
static const Node west = {-1, 0, 0};
static const Node north = {0, 0, -1};

static int divisions_for(const Maker *maker, float length, int maximum)
{
    const float wanted = ceilf(length / maker->form->max_edge - DIVISION_SLACK);
    return (int)CLAMP(wanted, 1, maximum);
}

vec2s sc_level_aligned_uv(vec3s point, vec3s facing, float texture_size)
{
    const vec3s weight = glms_vec3_abs(facing);
    vec2s uv = {{facing.z > 0 ? point.x : -point.x, -point.y}};
    if (weight.y + DIVISION_SLACK >= MAX(weight.x, weight.z))
        uv = (vec2s){{point.x, facing.y > 0 ? point.z : -point.z}};
    else if (weight.x > weight.z + DIVISION_SLACK)
        uv = (vec2s){{facing.x > 0 ? -point.z : point.z, -point.y}};
    return glms_vec2_divs(uv, texture_size);
}

static uint32_t add_vertex(const Maker *maker, vec3s position, vec3s normal)
{
    const vec2s uv = sc_level_aligned_uv(sc_matrix_point(&maker->matrix, position),
                                         sc_matrix_normal(&maker->normal_matrix, normal),
                                         maker->form->texture_size);
    const ScVertex vertex = {position, normal, uv, SC_NEUTRAL_RGBA};
    return sc_mesh_builder_add_vertex(maker->builder, vertex);
}

static void add_triangle(const Maker *maker, uint32_t a, uint32_t b, uint32_t c)
{
    sc_mesh_builder_add_triangle(maker->builder, maker->form->material, a, b, c);
}

/* Joins the last (columns + 1) * (rows + 1) vertices, which were added row by row. */
static void join_grid(const Maker *maker, int columns, int rows)
{
    const uint32_t stride = columns + 1;
    const uint32_t base = sc_mesh_builder_vertex_count(maker->builder) - stride * (rows + 1);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            const uint32_t corner = base + row * stride + column;
            add_triangle(maker, corner, corner + 1, corner + stride + 1);
            add_triangle(maker, corner, corner + stride + 1, corner + stride);
        }
    }
}

static vec3s lattice_step(const Maker *maker, Node step)
{
    return sc_vec3((float)step.x / maker->divisions[X], (float)step.y / maker->divisions[Y],
                   (float)step.z / maker->divisions[Z]);
}

static vec3s lattice_point(const Maker *maker, Node node)
{
    return glms_vec3_sub(lattice_step(maker, node), sc_vec3(0.5F, 0, 0.5F));
}

static Node walk(Node from, Node step, int times)
{
    return (Node){from.x + step.x * times, from.y + step.y * times, from.z + step.z * times};
}

/* A flat face whose front has `across` pointing right and `along` pointing up. */
static void add_face(const Maker *maker, Node from, Node across, int columns, Node along, int rows)
{
    const vec3s normal = glms_vec3_normalize(
        glms_vec3_cross(lattice_step(maker, across), lattice_step(maker, along)));
    for (int row = 0; row <= rows; row++) {
        for (int column = 0; column <= columns; column++) {
            const Node node = walk(walk(from, along, row), across, column);
            add_vertex(maker, lattice_point(maker, node), normal);
        }
    }
    join_grid(maker, columns, rows);
}

static void add_base_and_back(const Maker *maker)
{
    const int *count = maker->divisions;
    add_face(maker, (Node){0, 0, 0}, east, count[X], south, count[Z]);
    add_face(maker, (Node){count[X], 0, 0}, west, count[X], up, count[Y]);
}

/* The west and east walls between two depths. */
static void add_flanks(const Maker *maker, int near, int far, int height)
{
    add_face(maker, (Node){0, 0, far}, south, near - far, up, height);
    add_face(maker, (Node){maker->divisions[X], 0, near}, north, near - far, up, height);
}

static int step_divisions(const Maker *maker, float whole_length, int steps)
{
    return divisions_for(maker, whole_length / steps, MAX_DIVISIONS / steps);
}

/* A box is stairs with one step. */
static void add_stairs(Maker *maker, int steps)
{
    const int rise = step_divisions(maker, maker->size.y, steps);
    const int run = step_divisions(maker, maker->size.z, steps);
    const int width = maker->divisions[X];
    maker->divisions[Y] = rise * steps;
    maker->divisions[Z] = run * steps;
    add_base_and_back(maker);
    for (int step = 0; step < steps; step++) {
        const int near = (steps - step) * run;
        add_face(maker, (Node){0, step * rise, near}, east, width, up, rise);
        add_face(maker, (Node){0, (step + 1) * rise, near}, east, width, north, run);
        add_flanks(maker, near, near - run, (step + 1) * rise);
    }
}

static void add_ramp_flank(const Maker *maker, bool eastern)
{
    const int count = maker->divisions[Z];
    const int x = eastern ? maker->divisions[X] : 0;
    const vec3s normal = sc_vec3(eastern ? 1 : -1, 0, 0);
    uint32_t below = sc_mesh_builder_vertex_count(maker->builder);
    for (int y = 0; y <= count; y++) {
        for (int z = 0; z <= count - y; z++)
            add_vertex(maker, lattice_point(maker, (Node){x, y, z}), normal);
    }
    for (int y = 0; y < count; y++) {
        const uint32_t above = below + count - y + 1;
        for (int z = 0; z < count - y; z++) {
            const uint32_t first = eastern ? above + z : below + z + 1;
            const uint32_t second = eastern ? below + z + 1 : above + z;
            add_triangle(maker, below + z, first, second);
            if (z + 1 < count - y)
                add_triangle(maker, above + z + 1, second, first);
        }
        below = above;
    }
}

static int slope_divisions(const Maker *maker)
{
    return divisions_for(maker, hypotf(maker->size.y, maker->size.z), MAX_DIVISIONS);
}

static void add_ramp(Maker *maker)
{
    const int count = slope_divisions(maker);
    maker->divisions[Y] = count;
    maker->divisions[Z] = count;
    add_base_and_back(maker);
    add_face(maker, (Node){0, 0, count}, east, maker->divisions[X], (Node){0, 1, -1}, count);
    add_ramp_flank(maker, false);
    add_ramp_flank(maker, true);
}

/* Outwards at the start of `side`, going anticlockwise from above. */
static vec3s outwards(const Maker *maker, int side)
{
    const int sides = maker->form->sides;
    return sc_direction_from_angles(-360.0F * (side % sides) / sides, 0);
}

vec3s sc_cylinder_corner(const ScBrushForm *form, int side)
{
    return glms_vec3_scale(outwards(&(Maker){.form = form}, side), 0.5F);
}

float sc_cylinder_repeats(const ScBrushForm *form, vec3s size)
{
    const float girth = G_PI * (size.x + size.z) / 2;
    return MAX(roundf(girth / form->texture_size), 1);
}

static void add_cylinder_wall(const Maker *maker)
{
    const int sides = maker->form->sides;
    const int rows = divisions_for(maker, maker->size.y, MAX_DIVISIONS);
    const float texture_size = maker->form->texture_size;
    const float repeats = sc_cylinder_repeats(maker->form, maker->size);
    for (int row = 0; row <= rows; row++) {
        const float height = (float)row / rows;
        const float v = -(maker->matrix.col[3].y + height * maker->size.y) / texture_size;
        for (int side = 0; side <= sides; side++) {
            const vec3s normal = outwards(maker, side);
            const ScVertex vertex = {sc_vec3_step(sc_vec3(0, height, 0), normal, 0.5F), normal,
                                     (vec2s){{repeats * side / sides, v}}, SC_NEUTRAL_RGBA};
            sc_mesh_builder_add_vertex(maker->builder, vertex);
        }
    }
    join_grid(maker, sides, rows);
}

static int cap_rings(const Maker *maker)
{
    return divisions_for(maker, MAX(maker->size.x, maker->size.z) / 2, MAX_DIVISIONS);
}

static void add_cylinder_cap(const Maker *maker, bool top)
{
    const int sides = maker->form->sides;
    const int rings = cap_rings(maker);
    const vec3s centre = sc_vec3(0, top ? 1 : 0, 0);
    const vec3s normal = sc_vec3(0, top ? 1 : -1, 0);
    /* From the rim inwards; the bottom runs the other way round, to face down. */
    for (int ring = rings; ring >= 1; ring--) {
        for (int side = 0; side <= sides; side++) {
            const vec3s direction = outwards(maker, top ? side : sides - side);
            add_vertex(maker, sc_vec3_step(centre, direction, 0.5F * ring / rings), normal);
        }
    }
    join_grid(maker, sides, rings - 1);
    const uint32_t hub = add_vertex(maker, centre, normal);
    for (int side = 0; side < sides; side++)
        add_triangle(maker, hub - sides - 1 + side, hub - sides + side, hub);
}

ScMesh *sc_brush_mesh_new(const ScBrushForm *form, const ScTransform *transform)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    Maker maker = {builder, form, transform->scale, sc_transform_matrix(transform)};
    maker.normal_matrix = sc_matrix_for_normals(&maker.matrix);
    maker.divisions[X] = divisions_for(&maker, maker.size.x, MAX_DIVISIONS);
    switch (form->shape) {
    case SC_SHAPE_BOX:
        add_stairs(&maker, 1);
        break;
    case SC_SHAPE_RAMP:
        add_ramp(&maker);
        break;
    case SC_SHAPE_STAIRS:
        add_stairs(&maker, form->steps);
        break;
    case SC_SHAPE_CYLINDER:
        add_cylinder_wall(&maker);
        add_cylinder_cap(&maker, true);
        add_cylinder_cap(&maker, false);
        break;
    default:
        g_assert_not_reached();
    }
    return sc_mesh_builder_build(builder);
}

size_t sc_brush_triangle_count(const ScBrushForm *form, vec3s size)
{
    const Maker maker = {.form = form, .size = size};
    if (form->shape == SC_SHAPE_CYLINDER) {
        const size_t rows = divisions_for(&maker, size.y, MAX_DIVISIONS);
        return form->sides * (2 * rows + 2 * (2 * (size_t)cap_rings(&maker) - 1));
    }
    const size_t width = divisions_for(&maker, size.x, MAX_DIVISIONS);
    if (form->shape == SC_SHAPE_RAMP) {
        const size_t count = slope_divisions(&maker);
        return 3 * (2 * width * count) + 2 * count * count;
    }
    const int steps = form->shape == SC_SHAPE_STAIRS ? form->steps : 1;
    const size_t rise = step_divisions(&maker, size.y, steps);
    const size_t run = step_divisions(&maker, size.z, steps);
    /* The risers and treads together match the back and the base. */
    return 2 * (2 * width * steps * (rise + run) + rise * run * steps * (steps + 1));
}
