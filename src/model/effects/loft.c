#include "model/effects/loft.h"

#define CELLS_PER_CENTIMETRE 0.01F
/* Shading that is painted on, so that the form reads under ambient light alone. */
#define SHADE_BASE 0.86F
#define SHADE_FROM_ABOVE 0.2F
#define SHADE_FROM_AHEAD 0.07F
#define SHADE_FROM_ASIDE 0.09F
#define SHADE_ALONG_BAND 0.07F

typedef struct {
    const ScLoft *loft;
    bool mirrored;
    ScMeshBuilder *builder;
} Work;

static vec3s corner_of(const Work *work, const ScLoftRing *ring, int corner)
{
    const float angle = 2 * GLM_PIf * (corner % work->loft->sides) / work->loft->sides;
    const float across = ring->width * sinf(angle);
    const float other = ring->depth * cosf(angle);
    vec3s point = work->loft->lengthwise ? sc_vec3(ring->x - across, ring->y + other, ring->z)
                                         : sc_vec3(ring->x + across, ring->y, ring->z + other);
    if (work->mirrored)
        point.x = -point.x;
    return glms_vec3_scale(point, CELLS_PER_CENTIMETRE);
}

static ScRgba painted(uint32_t rgb, vec3s normal, float offset)
{
    const float shade = SHADE_BASE + SHADE_FROM_ABOVE * normal.y + SHADE_FROM_AHEAD * normal.z +
                        SHADE_FROM_ASIDE * normal.x + offset;
    const vec3s unit = sc_color_unit((ScColor){rgb >> 16U, rgb >> 8U & 0xffU, rgb & 0xffU});
    const ScColor color = sc_color_from_doubled(glms_vec3_scale(unit, shade));
    return (ScRgba){color.r, color.g, color.b, UINT8_MAX};
}

static void add_facet(const Work *work, const ScLoftRing *low, const ScLoftRing *high, int side)
{
    const int first = side + work->mirrored;
    const int second = side + !work->mirrored;
    const vec3s corners[] = {corner_of(work, low, first), corner_of(work, low, second),
                             corner_of(work, high, second), corner_of(work, high, first)};
    const vec3s area = glms_vec3_cross(glms_vec3_sub(corners[2], corners[0]),
                                       glms_vec3_sub(corners[3], corners[1]));
    if (glms_vec3_norm2(area) == 0)
        return;
    const vec3s normal = glms_vec3_normalize(area);
    const uint32_t start = sc_mesh_builder_vertex_count(work->builder);
    for (int i = 0; i < 4; i++) {
        const float offset = i < 2 ? -SHADE_ALONG_BAND : SHADE_ALONG_BAND;
        sc_mesh_builder_add_vertex(
            work->builder,
            (ScVertex){corners[i], normal, .color = painted(low->color, normal, offset)});
    }
    if (low->width > 0)
        sc_mesh_builder_add_triangle(work->builder, SC_NO_ID, start, start + 1, start + 2);
    if (high->width > 0)
        sc_mesh_builder_add_triangle(work->builder, SC_NO_ID, start, start + 2, start + 3);
}

static ScLoftRing middle_of(ScLoftRing ring)
{
    ring.width = 0;
    ring.depth = 0;
    return ring;
}

void sc_loft_build(const ScLoft *loft, bool mirrored, ScMeshBuilder *builder)
{
    const Work work = {loft, mirrored, builder};
    ScLoftRing low = middle_of(loft->rings[0]);
    for (int i = 0; i <= SC_LOFT_MAX_RINGS; i++) {
        const bool closing = i == SC_LOFT_MAX_RINGS || loft->rings[i].color == 0;
        const ScLoftRing high = closing ? middle_of(low) : loft->rings[i];
        for (int side = 0; side < loft->sides; side++)
            add_facet(&work, &low, &high, side);
        if (closing)
            return;
        low = high;
    }
}
