#include "model/csg/shapes.h"

#include "model/geometry/brush-mesh.h"
#include "model/geometry/hull.h"

/* An arch has a corner more than it has sides, and two feet. */
#define MAX_CORNERS (SC_MAX_BRUSH_SIDES + 3)
#define MAX_STEP_ANGLE 90

typedef struct {
    const ScBrush *brush;
    vec3s size;
    GPtrArray *pieces;
} Maker;

static ScPoint sized(const Maker *maker, vec3s own)
{
    const ScPoint point = sc_point_from_cells(own);
    return (ScPoint){{point.x * maker->size.x, point.y * maker->size.y, point.z * maker->size.z}};
}

static void add_plane(GArray *planes, ScPoint a, ScPoint b, ScPoint c, ScPoint inside)
{
    ScPlane plane;
    if (!sc_plane_through(a, b, c, &plane))
        return;
    if (sc_plane_height(plane, inside) > 0)
        plane = (ScPlane){sc_point_scale(plane.normal, -1), -plane.distance};
    g_array_append_val(planes, plane);
}

/* A convex polygon that is swept along an axis, or drawn together to a point at the end of that. */
static void add_sweep(const Maker *maker, const vec3s *corners, int count, vec3s along,
                      bool to_point)
{
    GArray *planes = g_array_new(FALSE, FALSE, sizeof(ScPlane));
    const ScPoint sweep = sized(maker, along);
    ScPoint middle = {0};
    for (int i = 0; i < count; i++)
        middle = sc_point_step(middle, sized(maker, corners[i]), 1.0 / count);
    const ScPoint inside = sc_point_step(middle, sweep, 0.25);
    for (int i = 0; i < count; i++) {
        const ScPoint corner = sized(maker, corners[i]);
        add_plane(planes, corner, sized(maker, corners[(i + 1) % count]),
                  sc_point_step(to_point ? middle : corner, sweep, 1), inside);
    }
    const double length = sc_point_length(sweep);
    const ScPoint normal = {{sweep.x / length, sweep.y / length, sweep.z / length}};
    const double base = sc_point_dot(normal, sized(maker, corners[0]));
    const ScPlane ends[] = {{sc_point_scale(normal, -1), -base}, {normal, base + length}};
    g_array_append_vals(planes, ends, to_point ? 1 : 2);
    g_ptr_array_add(maker->pieces, planes);
}

/* A box is stairs with one step. */
static void add_stairs(const Maker *maker, int steps)
{
    for (int step = 0; step < steps; step++) {
        const float near = 0.5F - (float)step / steps;
        const float far = 0.5F - (float)(step + 1) / steps;
        const vec3s base[] = {
            {{-0.5F, 0, near}}, {{0.5F, 0, near}}, {{0.5F, 0, far}}, {{-0.5F, 0, far}}};
        add_sweep(maker, base, 4, sc_vec3(0, (float)(step + 1) / steps, 0), false);
    }
}

static void add_ramp(const Maker *maker)
{
    const vec3s flank[] = {{{-0.5F, 0, 0.5F}}, {{-0.5F, 0, -0.5F}}, {{-0.5F, 1, -0.5F}}};
    add_sweep(maker, flank, 3, sc_vec3(1, 0, 0), false);
}

static void add_round(const Maker *maker, bool to_point)
{
    vec3s corners[MAX_CORNERS];
    for (int side = 0; side < maker->brush->form.sides; side++)
        corners[side] = sc_cylinder_corner(&maker->brush->form, side);
    add_sweep(maker, corners, maker->brush->form.sides, sc_vec3(0, 1, 0), to_point);
}

/* From the eastern foot over the top to the western one, `inset` cells inside the outline. The head
 * is half a circle, unless the brush is too low for that. Returns how many corners there are. */
static int arch_outline(const Maker *maker, float inset, vec3s *corners)
{
    const int sides = maker->brush->form.sides;
    const float rise = MIN(maker->size.x / 2 / maker->size.y, 1);
    const float half_width = 0.5F - inset / maker->size.x;
    int count = 0;
    if (rise < 1)
        corners[count++] = sc_vec3(half_width, 0, -0.5F);
    for (int i = 0; i <= sides; i++) {
        double sine;
        double cosine;
        sc_sin_cos(180.0 * i / sides, &sine, &cosine);
        corners[count++] =
            sc_vec3(half_width * cosine, 1 - rise + (rise - inset / maker->size.y) * sine, -0.5F);
    }
    if (rise < 1)
        corners[count++] = sc_vec3(-half_width, 0, -0.5F);
    return count;
}

static void add_arch(const Maker *maker)
{
    const float thickness = maker->brush->form.thickness;
    vec3s outer[MAX_CORNERS];
    vec3s inner[MAX_CORNERS];
    const int count = arch_outline(maker, 0, outer);
    if (thickness == 0 || thickness >= MIN(maker->size.x / 2, maker->size.y)) {
        add_sweep(maker, outer, count, sc_vec3(0, 0, 1), false);
        return;
    }
    arch_outline(maker, thickness, inner);
    for (int i = 0; i + 1 < count; i++)
        add_sweep(maker, (vec3s[]){outer[i], outer[i + 1], inner[i + 1], inner[i]}, 4,
                  sc_vec3(0, 0, 1), false);
}

/* It starts in the south. Each step is two risers thick, so that it rests on the one before. */
static void add_spiral(const Maker *maker)
{
    const ScBrushForm *form = &maker->brush->form;
    const float angle = MIN(form->turn / form->steps, MAX_STEP_ANGLE);
    for (int step = 0; step < form->steps; step++) {
        const vec3s middle = sc_vec3(0, (float)MAX(step - 1, 0) / form->steps, 0);
        const vec3s tread[] = {
            middle, sc_vec3_step(middle, sc_direction_from_angles(180 - angle * step, 0), 0.5F),
            sc_vec3_step(middle, sc_direction_from_angles(180 - angle * (step + 1), 0), 0.5F)};
        add_sweep(maker, tread, 3, sc_vec3(0, (float)(step + 1) / form->steps - middle.y, 0),
                  false);
    }
}

GPtrArray *sc_shape_planes(const ScBrush *brush)
{
    const Maker maker = {brush, brush->tile.placed.transform.scale,
                         g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref)};
    GArray *hull = NULL;
    switch (brush->form.shape) {
    case SC_SHAPE_BOX:
    case SC_SHAPE_STAIRS:
        add_stairs(&maker, brush->form.shape == SC_SHAPE_BOX ? 1 : brush->form.steps);
        break;
    case SC_SHAPE_RAMP:
        add_ramp(&maker);
        break;
    case SC_SHAPE_CYLINDER:
    case SC_SHAPE_CONE:
        add_round(&maker, brush->form.shape == SC_SHAPE_CONE);
        break;
    case SC_SHAPE_ARCH:
        add_arch(&maker);
        break;
    case SC_SHAPE_SPIRAL:
        add_spiral(&maker);
        break;
    case SC_SHAPE_CONVEX:
        hull = sc_brush_hull(brush);
        if (hull != NULL)
            g_ptr_array_add(maker.pieces, hull);
        break;
    }
    return maker.pieces;
}
