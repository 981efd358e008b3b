/* A ray that starts inside a solid at some point has left more solids than it has entered. One
 * such ray proves little, since it may only have met the back of a roof; most rays must agree. */
#include "editor/bake/final/buried.h"

/* Faces this near each other along a ray count as one place. In cells. */
#define COINCIDENT 5e-4F
/* A floor among the backs of two-sided faces is that of a room, unless the room would be narrower
 * than this. In cells. */
#define NARROWEST_ROOM 1.2F
/* A gap under a sheet that is lower than this is in the ground, and not under a roof. In cells. */
#define LOWEST_ROOF 0.75F
/* Overlapping open meshes, such as hills, can make a few rays from inside say otherwise. */
#define MOST_DOUBTERS 2
/* More may do so by going into the ground that the solid is sunk in. */
#define MOST_GROUNDED_DOUBTERS 5
/* So many rays may get far along a crack. */
#define MAX_FAR_RAYS 2
/* Surfaces that face up less than this are not ground. */
#define STEEPEST_GROUND 0.5F
/* Surfaces that face up or down more than this are not walls. */
#define STEEPEST_WALL 0.9F

typedef enum {
    ESCAPES,   /* it meets nothing */
    OUTSIDE,   /* it leaves nothing that it did not enter */
    INSIDE,    /* it leaves through the back of a one-sided face */
    TWO_SIDED, /* it leaves through the back of a two-sided face */
} Verdict;

typedef struct {
    Verdict verdict;
    float distance; /* to where it leaves; if it does not, to the first that it meets */
    bool grounded;  /* the first is ground, and it leaves something after that */
} Probe;

/* Around +Z, and askew so as to miss the edges of things that are lined up with the axes. After
 * the first, opposites come in pairs. The grazing ones get out from under any overhang. */
static const vec3s directions[] = {
    {{0.031F, 0.047F, 0.998F}},   {{0.992F, 0.122F, 0.035F}},  {{-0.992F, -0.122F, 0.035F}},
    {{-0.122F, 0.992F, 0.035F}},  {{0.122F, -0.992F, 0.035F}}, {{0.504F, 0.645F, 0.574F}},
    {{-0.504F, -0.645F, 0.574F}}, {{-0.645F, 0.504F, 0.574F}}, {{0.645F, -0.504F, 0.574F}},
};

#define LAST_GRAZING 4

static Probe probe(ScTracer *tracer, vec3s origin, vec3s direction)
{
    ScCrossings crossings;
    sc_ray_scene_crossings(tracer->scene, (ScRay){origin, direction}, &crossings);
    tracer->rays++;
    int left = 0;
    bool one_sided = false;
    for (int i = 0; i < crossings.count; i++) {
        const ScRayHit *hit = &crossings.hits[i];
        const ScFace *face = &tracer->scenery->faces[hit->triangle];
        const bool back = glms_vec3_dot(face->normal, direction) > 0;
        left += back ? 1 : -1;
        if (back)
            one_sided = !sc_scenery_finish(tracer->scenery, face)->material->double_sided;
        const bool more_here =
            i + 1 < crossings.count && hit[1].distance - hit->distance < COINCIDENT;
        if (left > 0 && !more_here)
            return (Probe){one_sided ? INSIDE : TWO_SIDED, hit->distance};
    }
    if (crossings.count == 0)
        return (Probe){ESCAPES, INFINITY};
    const ScFace *first = &tracer->scenery->faces[crossings.hits[0].triangle];
    return (Probe){OUTSIDE, crossings.hits[0].distance,
                   one_sided && first->normal.y > STEEPEST_GROUND};
}

bool sc_is_wall(vec3s normal)
{
    return fabsf(normal.y) <= STEEPEST_WALL;
}

static bool is_enclosed(ScTracer *tracer, vec3s origin, vec3s normal)
{
    mat3s frame = {.col[2] = normal};
    sc_tangent_frame(normal, &frame.col[0], &frame.col[1]);
    int doubters = 0;
    int grounded = 0;
    bool two_sided = false;
    float width = INFINITY;
    float opposite = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(directions); i++) {
        const Probe found = probe(tracer, origin, glms_mat3_mulv(frame, directions[i]));
        doubters += found.verdict == OUTSIDE;
        grounded += found.grounded;
        if (found.verdict == ESCAPES || doubters > (i > 0 ? MOST_GROUNDED_DOUBTERS : 0) ||
            doubters - grounded > MOST_DOUBTERS)
            return false;
        const float reach = found.verdict == OUTSIDE ? INFINITY : found.distance;
        two_sided = two_sided || found.verdict == TWO_SIDED;
        if (i % 2 == 0 && i <= LAST_GRAZING)
            width = MIN(width, opposite + reach);
        opposite = reach;
    }
    return !two_sided ||
           (doubters <= MOST_DOUBTERS && (width < NARROWEST_ROOM || sc_is_wall(normal)));
}

static Probe probe_towards(ScTracer *tracer, vec3s origin, vec3s direction)
{
    return probe(tracer, origin, glms_vec3_normalize(direction));
}

static bool is_covered(Probe above)
{
    return above.verdict == INSIDE || above.verdict == TWO_SIDED;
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
    return below.verdict != OUTSIDE || above.distance + below.distance < LOWEST_ROOF;
}

bool sc_is_buried(ScTracer *tracer, vec3s origin, vec3s normal)
{
    return is_enclosed(tracer, origin, normal) || is_underground(tracer, origin, normal);
}

ScSpace sc_space_in_front(ScTracer *tracer, vec3s origin, vec3s normal)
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
        const ScFace *face = &tracer->scenery->faces[hit.triangle];
        const bool back = glms_vec3_dot(face->normal, ray.direction) > 0 &&
                          !sc_scenery_finish(tracer->scenery, face)->material->double_sided;
        backs += back;
        far += !back && hit.distance >= NARROWEST_ROOM;
    }
    if (far > MAX_FAR_RAYS)
        return SC_SPACE_ROOM;
    return backs > 0 ? SC_SPACE_INSIDE : SC_SPACE_CRACK;
}
