/* A ray that starts inside a solid at some point has left more solids than it has entered. One
 * such ray proves little, since it may only have met the back of a roof; most rays must agree. */
#include "editor/bake/final/buried.h"

/* In cells: hits this close together along a ray are counted as one crossing. */
#define COINCIDENT 5e-4F
/* A floor among the backs of two-sided faces is that of a room, unless the room would be narrower
 * than this. In cells. */
#define NARROWEST_ROOM 1.2F
/* A gap under a sheet that is lower than this is in the ground, and not under a roof. In cells. */
#define LOWEST_ROOF 0.75F
/* How many probe rays may report "outside" for a point that still counts as buried. Overlapping
 * open meshes, such as hills, mislead a few. */
#define MAX_OUTSIDE_VOTES 2
/* A higher limit for rays that first hit the ground, since solids are often sunk into it. */
#define MAX_GROUNDED_OUTSIDE_VOTES 5
/* A space is still a crack if no more than this many rays travel far along it. */
#define MAX_FAR_RAYS 2
/* Most solids are left within so many cells. */
#define NEAR_PROBE 4.0F
/* The lowest normal.y of a surface that counts as ground. */
#define STEEPEST_GROUND 0.5F
/* The highest |normal.y| of a surface that counts as a wall. */
#define STEEPEST_WALL 0.9F

typedef enum {
    ESCAPES,   /* it meets nothing */
    OUTSIDE,   /* it leaves nothing that it did not enter */
    INSIDE,    /* it leaves through the back of a one-sided face */
    TWO_SIDED, /* it leaves through the back of a two-sided face */
} ProbeResult;

typedef struct {
    ProbeResult result;
    float distance; /* to where it leaves a solid, or else to its first hit */
    bool grounded;  /* its first hit is ground, and it leaves a solid after that */
} Probe;

/* Probe directions around +Z, tilted so as to miss the edges of axis-aligned geometry. After the
 * first, they come in opposite pairs. The grazing ones escape from under an overhang. */
static const vec3s directions[] = {
    {{0.031F, 0.047F, 0.998F}},   {{0.992F, 0.122F, 0.035F}},  {{-0.992F, -0.122F, 0.035F}},
    {{-0.122F, 0.992F, 0.035F}},  {{0.122F, -0.992F, 0.035F}}, {{0.504F, 0.645F, 0.574F}},
    {{-0.504F, -0.645F, 0.574F}}, {{-0.645F, 0.504F, 0.574F}}, {{0.645F, -0.504F, 0.574F}},
};

#define LAST_GRAZING 4

static Probe probe_within(ScTracer *tracer, vec3s origin, vec3s direction, float reach)
{
    ScCrossings crossings;
    sc_ray_scene_crossings(tracer->scene, (ScRay){origin, direction}, reach, &crossings);
    tracer->rays++;
    int left = 0;
    bool one_sided = false;
    for (int i = 0; i < crossings.count; i++) {
        const ScRayHit *hit = &crossings.hits[i];
        const ScWorldFace *face = &tracer->world->faces[hit->triangle];
        const bool back = glms_vec3_dot(face->normal, direction) > 0;
        left += back ? 1 : -1;
        if (back)
            one_sided = !sc_world_mesh_material(tracer->world, face)->material->double_sided;
        const bool more_here =
            i + 1 < crossings.count && hit[1].distance - hit->distance < COINCIDENT;
        if (left > 0 && !more_here)
            return (Probe){one_sided ? INSIDE : TWO_SIDED, hit->distance};
    }
    if (crossings.count == 0)
        return (Probe){ESCAPES, INFINITY};
    const ScWorldFace *first = &tracer->world->faces[crossings.hits[0].triangle];
    return (Probe){OUTSIDE, crossings.hits[0].distance,
                   one_sided && first->normal.y > STEEPEST_GROUND};
}

static Probe probe(ScTracer *tracer, vec3s origin, vec3s direction)
{
    return probe_within(tracer, origin, direction, INFINITY);
}

/* The same, and quicker for a ray that is likely to start inside a solid. */
static Probe probe_from_inside(ScTracer *tracer, vec3s origin, vec3s direction)
{
    const Probe near = probe_within(tracer, origin, direction, NEAR_PROBE);
    const bool leaves = near.result == INSIDE || near.result == TWO_SIDED;
    return leaves && near.distance < NEAR_PROBE - COINCIDENT ? near
                                                             : probe(tracer, origin, direction);
}

bool sc_is_wall(vec3s normal)
{
    return fabsf(normal.y) <= STEEPEST_WALL;
}

static bool is_enclosed(ScTracer *tracer, vec3s origin, vec3s normal)
{
    mat3s frame = {.col[2] = normal};
    sc_tangent_frame(normal, &frame.col[0], &frame.col[1]);
    int outside_votes = 0;
    int grounded = 0;
    bool two_sided = false;
    float width = INFINITY;
    float opposite = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(directions); i++) {
        const vec3s direction = glms_mat3_mulv(frame, directions[i]);
        const Probe found = (i > 0 ? probe_from_inside : probe)(tracer, origin, direction);
        outside_votes += found.result == OUTSIDE;
        grounded += found.grounded;
        if (found.result == ESCAPES || outside_votes > (i > 0 ? MAX_GROUNDED_OUTSIDE_VOTES : 0) ||
            outside_votes - grounded > MAX_OUTSIDE_VOTES)
            return false;
        const float reach = found.result == OUTSIDE ? INFINITY : found.distance;
        two_sided = two_sided || found.result == TWO_SIDED;
        if (i % 2 == 0 && i <= LAST_GRAZING)
            width = MIN(width, opposite + reach);
        opposite = reach;
    }
    return !two_sided ||
           (outside_votes <= MAX_OUTSIDE_VOTES && (width < NARROWEST_ROOM || sc_is_wall(normal)));
}

static Probe probe_towards(ScTracer *tracer, vec3s origin, vec3s direction)
{
    return probe(tracer, origin, glms_vec3_normalize(direction));
}

static bool is_covered(Probe above)
{
    return above.result == INSIDE || above.result == TWO_SIDED;
}

/* Ground is often a single sheet, with nothing to enclose the foot of a wall that goes through it.
 * It differs from an overhang in that it reaches far out, and has no floor well below. */
static bool is_underground(ScTracer *tracer, vec3s origin, vec3s normal)
{
    if (!sc_is_wall(normal))
        return false;
    const vec3s up = sc_vec3(0, 1, 0);
    const vec3s out = glms_vec3_normalize(sc_vec3(normal.x, 0, normal.z));
    const vec3s aside = glms_vec3_scale(glms_vec3_cross(up, out), directions[0].x);
    const vec3s off = sc_vec3_step(aside, normal, directions[0].y);
    const vec3s up_the_wall = sc_vec3_step(up, normal, -normal.y);
    const vec3s near = sc_vec3_step(off, out, 1);
    const vec3s far = sc_vec3_step(off, out, 3);
    const Probe above = probe_towards(tracer, origin, glms_vec3_add(off, up_the_wall));
    if (!is_covered(above) || !is_covered(probe_towards(tracer, origin, glms_vec3_add(near, up))) ||
        !is_covered(probe_towards(tracer, origin, glms_vec3_add(far, up))))
        return false;
    const Probe below = probe_towards(tracer, origin, glms_vec3_sub(off, up_the_wall));
    return below.result != OUTSIDE || above.distance + below.distance < LOWEST_ROOF;
}

bool sc_is_buried(ScTracer *tracer, vec3s origin, vec3s normal)
{
    return is_enclosed(tracer, origin, normal) || is_underground(tracer, origin, normal);
}

ScEnclosure sc_enclosure_in_front(ScTracer *tracer, vec3s origin, vec3s normal)
{
    mat3s frame = {.col[2] = normal};
    sc_tangent_frame(normal, &frame.col[0], &frame.col[1]);
    int far = 0;
    int backs = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(directions) && far <= MAX_FAR_RAYS; i++) {
        const ScRay ray = {origin, glms_mat3_mulv(frame, directions[i])};
        ScRayHit hit;
        tracer->rays++;
        if (!sc_ray_scene_nearest(tracer->scene, ray, &hit)) {
            far++;
            continue;
        }
        const ScWorldFace *face = &tracer->world->faces[hit.triangle];
        const bool back = glms_vec3_dot(face->normal, ray.direction) > 0 &&
                          !sc_world_mesh_material(tracer->world, face)->material->double_sided;
        backs += back;
        far += !back && hit.distance >= NARROWEST_ROOM;
    }
    if (far > MAX_FAR_RAYS)
        return SC_ENCLOSURE_ROOM;
    return backs > 0 ? SC_ENCLOSURE_INSIDE : SC_ENCLOSURE_CRACK;
}
