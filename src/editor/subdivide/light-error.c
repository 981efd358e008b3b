/* The light is sampled by the bake itself, as the vertices of a tile that casts no shadow. It is a
 * classic bake without occlusion: sun and lamps make the edges, and cost a ray each. */
#include "editor/subdivide/light-error.h"

#include "editor/bake/bake.h"
#include "editor/problems/mesh-coarse.h"
#include "model/geometry/mesh-builder.h"

/* Faces are sampled on a lattice of about this spacing in cells, to find the shadow of a post. */
#define SAMPLE_SPACING 0.4F
#define MAX_DIVISIONS 48
/* The share by which the lattice is drawn in from the edges, which may lie in a wall. */
#define INSET 0.02F
/* No inset is used at a corner whose triangles span this angle, in radians: a shadow's edge that
 * runs exactly between them shows only at the corner. */
#define FULL_TURN (1.6F * GLM_PIf)
/* A face whose every sample is within this many bytes is good enough. */
#define TOLERANCE 3.0F
/* The error that is given to a face with the mesh-coarse problem, so that it is divided first even
 * if its lamp is hidden. */
#define MAX_ERROR (255.0F * 255.0F)
/* Bounds the memory, and the wait for a cancel. */
#define SAMPLES_PER_BAKE 400000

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

static void add_samples(ScMeshBuilder *builder, const ScMeasuredFace *face, int divisions)
{
    for (int row = 0; divisions > 0 && row <= divisions; row++) {
        for (int column = 0; row + column <= divisions; column++) {
            const vec3s exact = weights_at(row, column, divisions);
            const bool is_inner_corner =
                glms_vec3_max(exact) == 1 && glms_vec3_dot(exact, face->turns) > FULL_TURN;
            const vec3s weights =
                glms_vec3_lerp(exact, glms_vec3_fill(1.0F / 3), is_inner_corner ? 0 : INSET);
            const vec3s position = glms_vec3_clamp(mixed(face->facet.corners, weights),
                                                   -SC_MAX_COORDINATE, SC_MAX_COORDINATE);
            const ScVertex vertex = {position, mixed(face->normals, weights),
                                     .color = SC_NEUTRAL_RGBA};
            sc_mesh_builder_add_vertex(builder, vertex);
        }
    }
}

static bool is_coarse(const ScLevel *level, const ScMeasuredFace *face)
{
    const ScKinds kinds = sc_level_bake(level)->point_lights ? SC_KIND_BIT(SC_KIND_LIGHT) : 0;
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        const ScLight *lamp = sc_light_cast(walk.record);
        if (sc_light_is_local(lamp) && sc_facet_is_coarse_for(&face->facet, face->mirrored, lamp))
            return true;
    }
    return false;
}

static float area_of(const ScMeasuredFace *face)
{
    const vec3s *corners = face->facet.corners;
    return glms_vec3_norm(glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                          glms_vec3_sub(corners[2], corners[0]))) /
           2;
}

/* The mean squared difference between the sampled and the interpolated light. Advances `light` past
 * the face's samples. */
static float error_of(int divisions, const ScColor **light)
{
    const int count = (divisions + 1) * (divisions + 2) / 2;
    const vec3s corners[] = {sc_color_unit((*light)[0]), sc_color_unit((*light)[divisions]),
                             sc_color_unit((*light)[count - 1])};
    float squares = 0;
    float worst = 0;
    for (int row = 0; row <= divisions; row++) {
        for (int column = 0; row + column <= divisions; column++) {
            const vec3s shown = mixed(corners, weights_at(row, column, divisions));
            const vec3s wrong = glms_vec3_sub(sc_color_unit(*(*light)++), shown);
            const float miss = UINT8_MAX * glms_vec3_max(glms_vec3_abs(wrong));
            squares += miss * miss;
            worst = fmaxf(worst, miss);
        }
    }
    return worst > TOLERANCE ? squares / count : 0;
}

/* The light (ScColor) at the builder's vertices. */
static GBytes *light_at(const ScLevel *level, ScMeshBuilder *builder, GError **error)
{
    g_autoptr(ScLevel) scratch = sc_level_copy(level);
    g_autoptr(ScBakeSettings) settings =
        (ScBakeSettings *)sc_record_copy(&sc_level_bake(level)->record);
    settings->quality = SC_QUALITY_CLASSIC;
    settings->ao_rays = 0;
    settings->flicker_frames = false;
    /* A mesh must have a triangle. */
    sc_mesh_builder_add_triangle(builder, SC_NO_ID, 0, 0, 0);
    g_autoptr(ScMesh) mesh = sc_mesh_builder_build(builder);
    if (!sc_level_put(scratch, SC_RECORD(settings), error) ||
        !sc_level_put(scratch, SC_RECORD(mesh), error))
        return NULL;
    g_autoptr(ScTile) tile = sc_tile_new();
    tile->mesh = mesh->record.id;
    tile->casts_shadow = false;
    if (!sc_level_put(scratch, SC_RECORD(tile), error))
        return NULL;
    const ScKey key = sc_record_key(SC_RECORD(tile));
    if (!sc_bake_in_place(scratch, &(ScBakeOptions){.keys = &key, .key_count = 1}, NULL, NULL,
                          error))
        return NULL;
    return g_bytes_ref(sc_tile_cast(sc_level_find(scratch, key))->light);
}

float *sc_light_error_of_faces(const ScLevel *level, const GArray *faces, float finest,
                               ScProgress *progress, GError **error)
{
    const ScMeasuredFace *all = (const ScMeasuredFace *)faces->data;
    g_autofree float *misses = g_new0(float, faces->len + 1);
    for (guint first = 0, end = 0; first < faces->len; first = end) {
        if (sc_progress_cancelled(progress, error))
            return NULL;
        g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
        for (; end < faces->len && sc_mesh_builder_vertex_count(builder) < SAMPLES_PER_BAKE; end++)
            add_samples(builder, &all[end], divisions_of(&all[end], finest));
        if (sc_mesh_builder_vertex_count(builder) == 0)
            continue;
        g_autoptr(GBytes) bytes = light_at(level, builder, error);
        if (bytes == NULL)
            return NULL;
        const ScColor *light = g_bytes_get_data(bytes, NULL);
        for (guint i = first; i < end; i++) {
            const int divisions = divisions_of(&all[i], finest);
            if (divisions == 0)
                continue;
            const float miss = error_of(divisions, &light);
            misses[i] = area_of(&all[i]) * (is_coarse(level, &all[i]) ? MAX_ERROR : miss);
        }
    }
    return g_steal_pointer(&misses);
}
