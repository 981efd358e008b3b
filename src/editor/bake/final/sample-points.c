#include "editor/bake/final/sample-points.h"

#include "editor/bake/final/buried.h"

/* How many wedges are cached. Few vertices have more triangles; further wedges are computed
 * twice. */
#define KEPT_WEDGES 12
#define MAX_FAN_WEDGES 32

/* How far from the vertex sample points may lie: a fraction of each edge, up to a limit in
 * cells. */
typedef struct {
    float share, cells;
} Spread;

/* About the part of each face that is nearer to this vertex than to the others. */
static const Spread near_spread = {0.6F, 1};
/* The fallback when all points of the near spread are buried. */
static const Spread far_spread = {0.98F, INFINITY};

/* The number of the point in each slice round the vertex. */
static const uint8_t places[SC_MAX_SAMPLE_POINTS] = {0, 8, 4, 12, 2, 10, 6, 14,
                                                     1, 9, 5, 13, 3, 11, 7, 15};

/* The part of one triangle that sample points may lie in, as two sides from the vertex. */
typedef struct {
    vec3s sides[2];
    float area;
} Wedge;

static Wedge wedge_of(const ScTracer *tracer, ScCorner corner, Spread spread)
{
    Wedge wedge;
    for (uint32_t i = 0; i < 2; i++) {
        const vec3s edge = sc_corner_edge(tracer, corner, i + 1);
        const float within = spread.cells / glms_vec3_norm(edge);
        wedge.sides[i] = glms_vec3_scale(edge, MIN(spread.share, within));
    }
    wedge.area = glms_vec3_norm(glms_vec3_cross(wedge.sides[0], wedge.sides[1]));
    return wedge;
}

/* A bit for each of the `candidates` that is visible from `origin`. */
static guint seen_from(ScTracer *tracer, vec3s origin,
                       const ScSamplePoint found[SC_MAX_SAMPLE_POINTS], guint candidates)
{
    ScRay rays[SC_MAX_SAMPLE_POINTS];
    int bits[SC_MAX_SAMPLE_POINTS];
    int count = 0;
    for (int i = -1; (i = g_bit_nth_lsf(candidates, i)) >= 0; count++) {
        rays[count] = (ScRay){origin, glms_vec3_sub(found[i].origin, origin)};
        bits[count] = i;
    }
    bool blocked[SC_MAX_SAMPLE_POINTS];
    sc_tracer_blocked(tracer, rays, count, 1, blocked);
    guint seen = 0;
    for (int i = 0; i < count; i++)
        seen |= (guint)!blocked[i] << bits[i];
    return seen;
}

/* A bit for each of `doubtful` that is not buried. The test can miss inside overlapping solids, so
 * all points that are visible from a buried one count as buried too. */
static guint open_among(ScTracer *tracer, const ScSamplePoint found[SC_MAX_SAMPLE_POINTS],
                        guint doubtful)
{
    for (int i = -1; (i = g_bit_nth_lsf(doubtful, i)) >= 0;) {
        if (!sc_is_buried(tracer, found[i].origin, found[i].normal))
            continue;
        doubtful &= ~(1U << i);
        doubtful &= ~seen_from(tracer, found[i].origin, found, doubtful);
    }
    return doubtful;
}

/* Keeps the points that their vertex can see, so that none lies beyond a wall. For a buried vertex
 * it also keeps those that are not buried. */
static void keep_usable(ScSamplePoints *points, ScTracer *tracer, const ScPatches *patches,
                        const ScSamplePoint found[SC_MAX_SAMPLE_POINTS],
                        const uint32_t vertices[SC_MAX_SAMPLE_POINTS])
{
    /* Embree measures in lengths of the direction, so each ray ends at 1. */
    ScRay rays[SC_MAX_SAMPLE_POINTS];
    guint buried = 0;
    for (int i = 0; i < SC_MAX_SAMPLE_POINTS; i++) {
        const vec3s origin = tracer->samples[vertices[i]].origin;
        rays[i] = (ScRay){origin, glms_vec3_sub(found[i].origin, origin)};
        buried |= (guint)patches->buried[vertices[i]] << i;
    }
    const guint blocked = sc_ray_scene_blocked_packet(tracer->scene, rays, SC_MAX_SAMPLE_POINTS, 1);
    tracer->rays += SC_MAX_SAMPLE_POINTS;
    const guint usable = ~(blocked | buried) | open_among(tracer, found, blocked & buried);
    for (int i = 0; i < SC_MAX_SAMPLE_POINTS; i++) {
        if (usable >> i & 1U)
            points->points[points->count++] = found[i];
    }
    for (int slice = 0, count = 0; slice < SC_MAX_SAMPLE_POINTS; slice++) {
        if (usable >> places[slice] & 1U)
            points->around[count++] = __builtin_popcount(usable & ((1U << places[slice]) - 1));
    }
}

static ScSamplePoint point_in(const ScSample *sample, vec3s normal, const Wedge *wedge,
                              float around, float outward)
{
    /* Never quite on an edge, where a wall may stand. */
    const float margin = 0.02F;
    const vec3s rim =
        glms_vec3_lerp(wedge->sides[0], wedge->sides[1], CLAMP(around, margin, 1 - margin));
    const vec3s point = sc_vec3_step(sample->position, rim, outward);
    return (ScSamplePoint){sc_vec3_step(point, normal, sc_ray_bias_at(point)), normal};
}

static void scatter(ScSamplePoints *points, ScTracer *tracer, const ScPatches *patches, ScFan fan,
                    Spread spread)
{
    /* Latin hypercube sampling: no two points share an angular slice or a ring. */
    static const uint8_t rings[SC_MAX_SAMPLE_POINTS] = {14, 5, 10, 1, 12, 7, 8, 3,
                                                        15, 4, 11, 0, 13, 6, 9, 2};
    Wedge kept[KEPT_WEDGES];
    float total = 0;
    for (uint32_t i = 0; i < fan.count; i++) {
        const Wedge each = wedge_of(tracer, fan.corners[i], spread);
        total += each.area;
        if (i < KEPT_WEDGES)
            kept[i] = each;
    }
    if (!isnormal(total))
        return;
    ScSamplePoint found[SC_MAX_SAMPLE_POINTS];
    uint32_t vertices[SC_MAX_SAMPLE_POINTS];
    uint32_t next = 0;
    Wedge wedge = {0};
    uint32_t vertex = 0;
    vec3s normal = {0};
    float before = 0;
    for (int slice = 0; slice < SC_MAX_SAMPLE_POINTS; slice++) {
        const float at = total * (slice + 0.5F) / SC_MAX_SAMPLE_POINTS;
        while (next < fan.count && before + wedge.area <= at) {
            before += wedge.area;
            const ScCorner corner = fan.corners[next];
            wedge = next < KEPT_WEDGES ? kept[next] : wedge_of(tracer, corner, spread);
            vertex = sc_corner_vertex(tracer->world, corner, 0);
            normal = sc_corner_normal(tracer, corner);
            next++;
        }
        const ScSamplePoint point =
            point_in(&tracer->samples[vertex], normal, &wedge, (at - before) / wedge.area,
                     sqrtf((rings[slice] + 0.5F) / SC_MAX_SAMPLE_POINTS));
        found[places[slice]] = point;
        vertices[places[slice]] = vertex;
    }
    keep_usable(points, tracer, patches, found, vertices);
}

static uint32_t seed_of(const ScSample *sample)
{
    const float steps = 256;
    uint32_t seed = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float blend = sample->position.raw[axis] + sample->normal.raw[axis];
        seed = sc_hash_bits(seed + (uint32_t)llroundf(blend * steps));
    }
    return seed;
}

void sc_sample_points_use_vertex(ScSamplePoints *points)
{
    points->points[0] = (ScSamplePoint){points->sample->origin, points->sample->normal};
    points->count = 1;
    points->around[0] = 0;
}

void sc_sample_points_find(ScSamplePoints *points, ScTracer *tracer, const ScPatches *patches,
                           uint32_t patch)
{
    points->sample = &tracer->samples[patch];
    points->seed = seed_of(points->sample);
    points->count = 0;
    const ScFan fan = sc_patches_fan(patches, patch);
    scatter(points, tracer, patches, fan, near_spread);
    if (points->count > 0 && !patches->buried[patch])
        points->fan = fan;
    if (points->count == 0 && patches->buried[patch])
        scatter(points, tracer, patches, fan, far_spread);
    else if (points->count == 0)
        sc_sample_points_use_vertex(points);
}

bool sc_fan_points_fill(ScFanPoints *points, const ScTracer *tracer, ScFan fan, int packet)
{
    const uint32_t golden_turn = 0x61c88647U;
    Wedge wedges[MAX_FAN_WEDGES] = {0};
    float total = 0;
    for (uint32_t i = 0; i < fan.count && fan.count <= MAX_FAN_WEDGES; i++) {
        wedges[i] = wedge_of(tracer, fan.corners[i], far_spread);
        total += wedges[i].area;
    }
    if (!isnormal(total))
        return false;
    for (int i = 0; i < SC_PACKET; i++) {
        /* A Fibonacci spiral, of which the first packet has the middle point of each three. */
        const uint32_t step = SC_FAN_PACKETS * i + (packet + 1) % SC_FAN_PACKETS;
        float at = total * sc_unit_float(step * golden_turn);
        uint32_t wedge = 0;
        for (; wedge + 1 < fan.count && at >= wedges[wedge].area; wedge++)
            at -= wedges[wedge].area;
        const float outward = sqrtf((step + 0.5F) / (SC_FAN_PACKETS * SC_PACKET));
        const ScCorner corner = fan.corners[wedge];
        const uint32_t vertex = sc_corner_vertex(tracer->world, corner, 0);
        points->points[packet][i] =
            point_in(&tracer->samples[vertex], sc_corner_normal(tracer, corner), &wedges[wedge],
                     at / MAX(wedges[wedge].area, FLT_MIN), outward);
        points->vertices[packet][i] = vertex;
        points->distances[packet][i] = outward * far_spread.share;
    }
    return true;
}

guint sc_fan_points_seen(const ScFanPoints *points, ScTracer *tracer, int packet)
{
    ScRay rays[SC_PACKET];
    for (int i = 0; i < SC_PACKET; i++) {
        const vec3s origin = tracer->samples[points->vertices[packet][i]].origin;
        rays[i] = (ScRay){origin, glms_vec3_sub(points->points[packet][i].origin, origin)};
    }
    tracer->rays += SC_PACKET;
    return ~sc_ray_scene_blocked_packet(tracer->scene, rays, SC_PACKET, 1);
}
