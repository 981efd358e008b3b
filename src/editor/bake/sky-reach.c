#include "editor/bake/sky-reach.h"

#include "editor/bake/samples.h"

/* The share of rays that must get out for the whole of the ambient light. */
#define OPEN_SHARE 0.0625F
#define MAX_PACKETS 16
/* If no ray of so many packets gets out, the place is taken to be sealed. */
#define SEALED_PACKETS 4

/* Around +Z. Each packet, and each power of two of packets, covers the hemisphere evenly. They are
 * not weighted by the cosine, since under a wide roof it is the flat ones that get out. */
static const vec3s *directions(void)
{
    static vec3s *table;
    if (g_once_init_enter(&table)) {
        const double golden_ratio = 0.6180339887498949;
        vec3s *made = g_new(vec3s, (size_t)MAX_PACKETS * SC_PACKET);
        for (guint i = 0; i < MAX_PACKETS * SC_PACKET; i++) {
            /* The van der Corput sequence. */
            double share = 0.5 / (MAX_PACKETS * SC_PACKET);
            for (guint bit = 0; i >> bit != 0; bit++)
                share += ldexp(i >> bit & 1U, -1 - (int)bit);
            const double angle = 2 * G_PI * golden_ratio * i;
            const double radius = sqrt(1 - share * share);
            made[i] = sc_vec3(radius * cos(angle), radius * sin(angle), share);
        }
        g_once_init_leave(&table, made);
    }
    return table;
}

static mat3s frame_of(const ScSkyQuery *query)
{
    mat3s frame = {.col[2] = query->normal};
    vec3s across;
    vec3s up;
    sc_tangent_frame(query->normal, &across, &up);
    const float angle = 2 * GLM_PIf * query->twist;
    frame.col[0] = sc_vec3_step(glms_vec3_scale(across, cosf(angle)), up, sinf(angle));
    frame.col[1] = glms_vec3_cross(frame.col[2], frame.col[0]);
    return frame;
}

/* A ray is mirrored once, as if what it hits were level, or the underside of a table in a field
 * would count as shut off. Returns how many get out. */
static int trace_packet(const ScRayScene *scene, const ScRay *rays, int *traced)
{
    ScRayHit hits[SC_PACKET];
    sc_ray_scene_nearest_fan(scene, rays, SC_PACKET, hits);
    ScRay mirrored[SC_PACKET];
    int count = 0;
    for (int i = 0; i < SC_PACKET; i++) {
        if (isinf(hits[i].distance))
            continue;
        const vec3s hit = sc_vec3_step(rays[i].origin, rays[i].direction, hits[i].distance);
        const float back = MIN(sc_ray_bias_at(hit), hits[i].distance / 2);
        mirrored[count] = (ScRay){sc_vec3_step(hit, rays[i].direction, -back), rays[i].direction};
        mirrored[count++].direction.y *= -1;
    }
    *traced += SC_PACKET + count;
    const guint blocked =
        count > 0 ? sc_ray_scene_blocked_packet(scene, mirrored, count, INFINITY) : 0;
    return SC_PACKET - __builtin_popcount(blocked);
}

/* Whether more rays are unlikely to change the answer. */
static bool is_decided(int escaped, int packets)
{
    const float needed = OPEN_SHARE * (float)(packets * SC_PACKET);
    return escaped == 0 ? packets == SEALED_PACKETS : (float)escaped >= needed + 2 * sqrtf(needed);
}

ScSkyReach sc_sky_reach(const ScRayScene *scene, const ScSkyQuery *query)
{
    const mat3s frame = frame_of(query);
    ScSkyReach reach = {0};
    int escaped = 0;
    int sent = 0;
    do {
        ScRay rays[SC_PACKET];
        for (int i = 0; i < SC_PACKET; i++, sent++) {
            const ScRay *from = &query->surface[(i + sent / SC_PACKET) % query->count];
            const vec3s direction = glms_mat3_mulv(frame, directions()[sent]);
            /* A smoothed normal sends some into the face itself. */
            const float height = glms_vec3_dot(direction, from->direction);
            rays[i] = (ScRay){from->origin,
                              sc_vec3_step(direction, from->direction, -2 * MIN(height, 0))};
        }
        /* Most of a level is in the open, which plain shadow rays tell sooner. */
        if (sent == SC_PACKET) {
            const guint blocked = sc_ray_scene_blocked_packet(scene, rays, SC_PACKET, INFINITY);
            reach.rays += SC_PACKET;
            if (is_decided(SC_PACKET - __builtin_popcount(blocked), 1))
                return reach;
        }
        escaped += trace_packet(scene, rays, &reach.rays);
    } while (!query->quick && sent < MAX_PACKETS * SC_PACKET &&
             !is_decided(escaped, sent / SC_PACKET));
    const float needed = OPEN_SHARE * (float)sent;
    reach.shut_off = MAX(1 - (float)escaped / needed, 0);
    reach.variance = reach.shut_off > 0 ? (float)escaped / (needed * needed) : 0;
    return reach;
}
