/* A ray that starts inside a solid at some point has left more solids than it has entered. One
 * such ray proves little, since it may only have met the back of a roof; most rays must agree. */
#include "editor/bake/final/buried.h"

/* Faces this near each other along a ray count as one place. In cells. */
#define COINCIDENT 5e-4F
/* A floor among the backs of two-sided faces is that of a room, unless the room would be narrower
 * than this. In cells. */
#define NARROWEST_ROOM 1.2F
/* Overlapping open meshes, such as hills, can make a few rays from inside say otherwise. */
#define MOST_DOUBTERS 2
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
    float distance; /* to where it leaves */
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
    return (Probe){crossings.count > 0 ? OUTSIDE : ESCAPES, INFINITY};
}

static bool is_wall(vec3s normal)
{
    return fabsf(normal.y) <= STEEPEST_WALL;
}

static bool is_enclosed(ScTracer *tracer, vec3s origin, vec3s normal)
{
    mat3s frame = {.col[2] = normal};
    sc_tangent_frame(normal, &frame.col[0], &frame.col[1]);
    int doubters = 0;
    bool two_sided = false;
    float width = INFINITY;
    float opposite = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(directions); i++) {
        const Probe found = probe(tracer, origin, glms_mat3_mulv(frame, directions[i]));
        doubters += found.verdict == OUTSIDE;
        if (found.verdict == ESCAPES || doubters > (i > 0 ? MOST_DOUBTERS : 0))
            return false;
        two_sided = two_sided || found.verdict == TWO_SIDED;
        if (i % 2 == 0 && i <= LAST_GRAZING)
            width = MIN(width, opposite + found.distance);
        opposite = found.distance;
    }
    return !two_sided || width < NARROWEST_ROOM || is_wall(normal);
}

static bool is_covered(ScTracer *tracer, vec3s origin, vec3s direction)
{
    const Probe found = probe(tracer, origin, glms_vec3_normalize(direction));
    return found.verdict == INSIDE || found.verdict == TWO_SIDED;
}

/* Ground is often a single sheet, with nothing to enclose the foot of a wall that goes through it.
 * It differs from an overhang in that it reaches far out, and has no floor below. */
static bool is_underground(ScTracer *tracer, vec3s origin, vec3s normal)
{
    if (!is_wall(normal))
        return false;
    const vec3s up = sc_vec3(0, 1, 0);
    const vec3s out = glms_vec3_normalize(sc_vec3(normal.x, 0, normal.z));
    const vec3s aside = glms_vec3_scale(glms_vec3_cross(up, out), directions[0].x);
    const vec3s off = sc_vec3_step(aside, normal, directions[0].y);
    const vec3s up_the_wall = sc_vec3_step(up, normal, -normal.y);
    return is_covered(tracer, origin, glms_vec3_add(off, up_the_wall)) &&
           is_covered(tracer, origin, glms_vec3_add(off, sc_vec3_step(up, out, 1))) &&
           is_covered(tracer, origin, glms_vec3_add(off, sc_vec3_step(up, out, 3))) &&
           probe(tracer, origin, glms_vec3_normalize(glms_vec3_sub(off, up_the_wall))).verdict !=
               OUTSIDE;
}

bool sc_is_buried(ScTracer *tracer, vec3s origin, vec3s normal)
{
    return is_enclosed(tracer, origin, normal) || is_underground(tracer, origin, normal);
}
