#include "editor/bake/stale.h"

#include "editor/bake/lamps.h"

/* Of what is out of view, so many are lit at a time. An edit may have to wait for them. */
#define VERTICES_OUT_OF_VIEW 20000

/* Where the terms are stale. A box that is not in use is empty. */
typedef struct {
    const ScMixer *mixer;
    ScBounds lit[2];  /* by lamps that changed, or that shine on triangles that did */
    ScBounds near[2]; /* within the occlusion radius of those triangles */
    ScBounds geometry[2];
} Reach;

static Reach reach_of(const ScLighting *lighting, const ScStaleTerms *stale)
{
    Reach reach = {&lighting->mixer};
    for (int i = 0; i < 2; i++) {
        reach.geometry[i] = stale->geometry[i];
        reach.near[i] = sc_bounds_grow(stale->geometry[i], lighting->mixer.settings->ao_radius);
        reach.lit[i] = stale->lamps[i];
        for (ScWalk walk = sc_level_walk(lighting->level, SC_KIND_BIT(SC_KIND_LIGHT));
             sc_walk_next(&walk);) {
            const ScLight *light = sc_light_cast(walk.record);
            if (sc_light_is_baked(light, lighting->mixer.settings->point_lights))
                reach.lit[i] = sc_bounds_union(
                    reach.lit[i], sc_lamp_shadow(light, stale->geometry[i], lighting->bounds));
        }
    }
    return reach;
}

/* Which of the terms `asked` are stale inside a box: that of a receiver, or of a vertex. */
static ScStale stale_within(const Reach *reach, ScBounds bounds, ScStale asked)
{
    ScStale terms = 0;
    for (int i = 0; i < 2; i++) {
        if ((asked & SC_STALE_LAMPS) && sc_bounds_overlap(reach->lit[i], bounds))
            terms |= SC_STALE_LAMPS;
        if (sc_bounds_is_empty(reach->geometry[i]))
            continue;
        if ((asked & SC_STALE_OCCLUSION) && sc_bounds_overlap(reach->near[i], bounds))
            terms |= SC_STALE_OCCLUSION;
        if ((asked & SC_STALE_SUN) &&
            sc_box_may_shade(reach->geometry[i], bounds, reach->mixer->to_sun))
            terms |= SC_STALE_SUN;
    }
    return terms;
}

static void mark_vertices(const ScLighting *lighting, const Reach *reach, ScReceiver *receiver)
{
    const ScStale asked = stale_within(reach, receiver->bounds, SC_STALE_MOVED & ~receiver->stale);
    if (asked == 0)
        return;
    const size_t end = receiver->first + receiver->mesh->data.vertex_count;
    for (size_t vertex = receiver->first; vertex < end; vertex++) {
        const vec3s position = lighting->samples[vertex].position;
        const ScStale terms = stale_within(reach, (ScBounds){position, position}, asked);
        lighting->stale[vertex] |= terms;
        receiver->partly_stale = receiver->partly_stale || terms != 0;
    }
}

static bool has_any(const ScBounds boxes[2])
{
    return !sc_bounds_is_empty(boxes[0]) || !sc_bounds_is_empty(boxes[1]);
}

void sc_stale_mark(ScLighting *lighting, const ScStaleTerms *stale)
{
    const ScStale everywhere =
        (stale->color ? SC_STALE_COLOR : 0) | (stale->sun ? SC_STALE_SUN : 0) |
        (stale->sun_turn > 0 ? SC_STALE_SUN_TURNED : 0) | (stale->occlusion ? SC_STALE_RADIUS : 0);
    const bool local = has_any(stale->geometry) || has_any(stale->lamps);
    const Reach reach = reach_of(lighting, stale);
    for (guint i = 0; i < lighting->receiver_count; i++) {
        lighting->receivers[i].stale |= everywhere;
        lighting->receivers[i].sun_turn += stale->sun_turn;
        if (local)
            mark_vertices(lighting, &reach, &lighting->receivers[i]);
    }
    /* The classic sun and lamps come out just as in a fresh bake. */
    const bool final = lighting->mixer.settings->quality == SC_QUALITY_FINAL;
    if (has_any(stale->geometry) || stale->occlusion ||
        (final && (stale->sun || stale->sun_turn > 0 || has_any(stale->lamps))))
        lighting->approximate = true;
}

static bool is_stale(const ScReceiver *receiver)
{
    return receiver->stale != 0 || receiver->partly_stale;
}

static bool is_in_view(const GArray *views, const ScBounds *bounds)
{
    for (guint i = 0; i < views->len; i++) {
        if (sc_frustum_meets(&g_array_index(views, ScFrustum, i), bounds))
            return true;
    }
    return views->len == 0;
}

void sc_stale_choose(ScLighting *lighting, const GArray *views)
{
    ScReceiver *const end = lighting->receivers + lighting->receiver_count;
    bool any_in_view = false;
    for (ScReceiver *receiver = lighting->receivers; receiver < end; receiver++) {
        receiver->wanted = is_stale(receiver) && is_in_view(views, &receiver->bounds);
        any_in_view = any_in_view || receiver->wanted;
    }
    lighting->unfinished = false;
    size_t vertices = any_in_view ? VERTICES_OUT_OF_VIEW : 0;
    for (ScReceiver *receiver = lighting->receivers; receiver < end; receiver++) {
        if (receiver->wanted || !is_stale(receiver))
            continue;
        if (vertices >= VERTICES_OUT_OF_VIEW) {
            lighting->unfinished = true;
            return;
        }
        receiver->wanted = true;
        vertices += receiver->mesh->data.vertex_count;
    }
}

void sc_stale_choose_all(ScLighting *lighting)
{
    for (guint i = 0; i < lighting->receiver_count; i++)
        lighting->receivers[i].wanted = true;
    lighting->unfinished = false;
}
