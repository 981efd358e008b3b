#include "model/effects/actor-marks.h"

#define MARKER_RADIUS 0.025F
#define PIN_RADIUS 0.012F
#define RED_STRAIN 0.1F
#define BEND_ALPHA 90

static const ScPen marker_pens[SC_MARKER_COUNT] = {
    {{70, 200, 255, 255}, 1, SC_DEPTH_ON_TOP},
    {{255, 210, 60, 255}, 1, SC_DEPTH_ON_TOP},
};
static const ScPen sample_pen = {{255, 255, 255, 110}, 1, SC_DEPTH_ON_TOP};
static const ScPen pin_pen = {{255, 255, 255, 255}, 1, SC_DEPTH_ON_TOP};

static void mark_point(ScOverlay *overlay, vec3s point, float radius, ScPen pen)
{
    sc_overlay_solid_box(overlay, sc_bounds_grow((ScBounds){point, point}, radius), NULL, pen);
}

static void mark_ribbon(ScOverlay *overlay, const ScRibbon *ribbon)
{
    for (guint i = 0; i < sc_ribbon_pair_count(ribbon); i++) {
        const ScRibbonPair pair = sc_ribbon_pair(ribbon, i);
        const ScRibbonPair older = sc_ribbon_pair(ribbon, i > 0 ? i - 1 : 0);
        sc_overlay_line(overlay, pair.base, pair.tip, sample_pen);
        sc_overlay_line(overlay, older.base, pair.base, marker_pens[SC_MARKER_BASE]);
        sc_overlay_line(overlay, older.tip, pair.tip, marker_pens[SC_MARKER_TIP]);
    }
}

void sc_mark_trails(ScOverlay *overlay, const ScActor *actor)
{
    for (ScSide side = 0; side < SC_SIDE_COUNT; side++) {
        if (sc_actor_character(actor)->blades[side].part == SC_NO_PART)
            continue;
        mark_ribbon(overlay, sc_actor_ribbon(actor, side));
        for (ScBladeMarker marker = 0; marker < SC_MARKER_COUNT; marker++)
            mark_point(overlay, sc_actor_marker(actor, side, marker), MARKER_RADIUS,
                       marker_pens[marker]);
    }
}

void sc_mark_cloth(ScOverlay *overlay, const ScActor *actor)
{
    const ScCloth *cloth = sc_actor_cloth(actor);
    if (cloth == NULL)
        return;
    guint count = 0;
    const ScClothLink *links = sc_cloth_links(cloth, &count);
    for (const ScClothLink *link = links; link < links + count; link++) {
        const float heat = glm_clamp_zo(sc_cloth_strain(cloth, link) / RED_STRAIN);
        const ScColor color = sc_color_from_unit(sc_vec3(2 * heat, 2 - 2 * heat, 0));
        const ScPen pen = {
            {color.r, color.g, color.b, link->bend ? BEND_ALPHA : UINT8_MAX}, 1, SC_DEPTH_ON_TOP};
        sc_overlay_line(overlay, sc_cloth_point(cloth, link->from), sc_cloth_point(cloth, link->to),
                        pen);
    }
    for (guint pin = 0; pin < SC_CLOTH_COLUMNS; pin++)
        mark_point(overlay, sc_cloth_point(cloth, pin), PIN_RADIUS, pin_pen);
}
