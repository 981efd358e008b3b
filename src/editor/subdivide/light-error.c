#include "editor/subdivide/light-error.h"

#include "editor/problems/mesh-coarse.h"
#include "editor/threads/parallel.h"

/* Faces are sampled on a lattice of about this spacing in cells, to find the shadow of a post. */
#define SAMPLE_SPACING 0.4F
#define MAX_DIVISIONS 48
/* The share by which the lattice is drawn in from the edges, which may lie in a wall. */
#define INSET 0.02F
/* No inset is used at a corner whose triangles span this angle, in radians: a shadow's edge that
 * runs exactly between them shows only at the corner. */
#define FULL_TURN (1.6F * GLM_PIf)
/* The error that is given to a face with the mesh-coarse problem, so that it is divided first even
 * if its lamp is hidden. */
#define MAX_ERROR (255.0F * 255.0F)
#define FACES_PER_BATCH 32

/* How many steps each edge is sampled in. Even, so that the midpoints are sampled; 0 for a face
 * that is small enough. */
static int divisions_of(const ScMeasuredFace *face, float finest)
{
    const float longest = sc_facet_longest_edge(&face->facet);
    if (longest <= finest)
        return 0;
    return 2 * (int)fminf(ceilf(longest / SAMPLE_SPACING / 2), MAX_DIVISIONS / 2.0F);
}

static vec3s weights_at(int row, int column, int divisions)
{
    return glms_vec3_divs(sc_vec3(divisions - row - column, column, row), divisions);
}

static vec3s mixed(const vec3s values[3], vec3s weights)
{
    return glms_mat3_mulv((mat3s){.col = {values[0], values[1], values[2]}}, weights);
}

vec3s sc_face_point(const ScMeasuredFace *face, vec3s weights)
{
    return mixed(face->facet.corners, weights);
}

ScColor sc_face_light_at(const ScLightMeter *meter, const ScMeasuredFace *face, vec3s weights)
{
    return sc_light_meter_read(meter, sc_face_point(face, weights),
                               glms_vec3_normalize(mixed(face->normals, weights)));
}

static vec3s sample(const ScLightMeter *meter, const ScMeasuredFace *face, vec3s exact)
{
    const bool is_inner_corner =
        glms_vec3_max(exact) == 1 && glms_vec3_dot(exact, face->turns) > FULL_TURN;
    return sc_color_unit(sc_face_light_at(
        meter, face, glms_vec3_lerp(exact, glms_vec3_fill(1.0F / 3), is_inner_corner ? 0 : INSET)));
}

bool sc_face_is_coarse(const ScLevel *level, const ScMeasuredFace *face)
{
    const ScKinds kinds = sc_level_bake(level)->point_lights ? SC_KIND_BIT(SC_KIND_LIGHT) : 0;
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        const ScLight *lamp = sc_light_cast(walk.record);
        if (sc_light_is_local(lamp) && sc_facet_is_coarse_for(&face->facet, face->mirrored, lamp))
            return true;
    }
    return false;
}

/* The mean squared difference between the sampled and the interpolated light. */
static float error_of(const ScLightMeter *meter, const ScMeasuredFace *face, int divisions)
{
    const int count = (divisions + 1) * (divisions + 2) / 2;
    vec3s corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = sample(meter, face, glms_mat3_identity().col[i]);
    float squares = 0;
    float worst = 0;
    for (int row = 0; row <= divisions; row++) {
        for (int column = 0; row + column <= divisions; column++) {
            const vec3s weights = weights_at(row, column, divisions);
            const vec3s wrong =
                glms_vec3_sub(sample(meter, face, weights), mixed(corners, weights));
            const float miss = UINT8_MAX * glms_vec3_max(glms_vec3_abs(wrong));
            squares += miss * miss;
            worst = fmaxf(worst, miss);
        }
    }
    return worst > SC_LIGHT_TOLERANCE ? squares / count : 0;
}

typedef struct {
    const ScLevel *level;
    const ScLightMeter *meter;
    const GArray *faces;
    float finest;
    float *errors;
    ScProgress *progress;
} Work;

static void measure_faces(size_t first, size_t end, gpointer data)
{
    const Work *work = data;
    for (size_t i = first; i < end && !sc_progress_cancelled(work->progress, NULL); i++) {
        const ScMeasuredFace *face = &g_array_index(work->faces, ScMeasuredFace, i);
        const int divisions = divisions_of(face, work->finest);
        if (divisions == 0)
            continue;
        const float area = glms_vec3_norm(sc_facet_cross(&face->facet)) / 2;
        work->errors[i] =
            area * (sc_face_is_coarse(work->level, face) ? MAX_ERROR
                                                         : error_of(work->meter, face, divisions));
    }
}

float *sc_light_error_of_faces(const ScLevel *level, const ScLightMeter *meter, const GArray *faces,
                               float finest, ScProgress *progress, GError **error)
{
    g_autofree float *errors = g_new0(float, faces->len + 1);
    Work work = {level, meter, faces, finest, errors, progress};
    /* The caller shows the progress of all its rounds. */
    sc_parallel_for(faces->len, FACES_PER_BATCH, 0, measure_faces, &work, NULL, NULL);
    return sc_progress_cancelled(progress, error) ? NULL : g_steal_pointer(&errors);
}
