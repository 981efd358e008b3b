#include "model/display/probe-marks.h"

/* In cells. */
#define HALF_SIZE 0.14F
/* In reaches: a thousand or so on one floor. */
#define RADIUS 16

static void mark_side(ScOverlay *overlay, vec3s position, int side, vec3s light)
{
    static const vec2s steps[] = {{{-1, -1}}, {{1, -1}}, {{1, 1}}, {{-1, 1}}};
    const vec3s normal = sc_cube_side_normal(side);
    vec3s across;
    vec3s up;
    sc_tangent_frame(normal, &across, &up);
    vec3s corners[4];
    for (int i = 0; i < 4; i++) {
        const vec3s way = sc_vec3_step(sc_vec3_step(normal, across, steps[i].x), up, steps[i].y);
        corners[i] = sc_vec3_step(position, way, HALF_SIZE);
    }
    /* As a white surface would look. */
    const ScColor color = sc_color_from_unit(light);
    sc_overlay_quad(overlay, corners, (ScPen){{color.r, color.g, color.b, UINT8_MAX}});
}

void sc_mark_probes(ScOverlay *overlay, const ScProbes *probes, ScScenarioBlend blend,
                    const ScView *view)
{
    const ScAmbientCube *from = sc_probes_cubes(probes, blend.from);
    const ScAmbientCube *to = sc_probes_cubes(probes, blend.to);
    for (guint i = 0; i < probes->list->len; i++) {
        const vec3s position = g_array_index(probes->list, ScProbe, i).position;
        if (glms_vec3_distance(position, view->pivot) > RADIUS * probes->reach)
            continue;
        const vec3s sight = view->orthographic ? view->forward : glms_vec3_sub(position, view->eye);
        /* Overlays do not hide each other, so only the sides that face the eye are drawn. */
        for (int axis = 0; axis < 3; axis++) {
            const int side = 2 * axis + (sight.raw[axis] > 0);
            mark_side(overlay, position, side,
                      glms_vec3_lerp(sc_color_doubled(from[i].sides[side]),
                                     sc_color_doubled(to[i].sides[side]), blend.amount));
        }
    }
}
