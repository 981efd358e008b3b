#include "editor/bake/samples.h"

#include "model/records/terrain.h"

#define GOLDEN_ANGLE 2.399963229728653
/* How far rays start from their vertex, in cells, plus a share of its distance from the origin,
 * because floats get coarser out there. */
#define RAY_BIAS 0.001F
#define RAY_BIAS_PER_CELL 2e-6F

/* A vertex in the middle of a floor has no inward direction, yet a wall may stand on it. This
 * offset, a fraction of the bias, moves its rays off the plane of an axis-aligned wall. */
static const vec3s askew = {{0.11F, 0.08F, 0.05F}};

float sc_ray_bias_at(vec3s position)
{
    return RAY_BIAS + RAY_BIAS_PER_CELL * glms_vec3_max(glms_vec3_abs(position));
}

/* Adds to each corner's `origin` the direction that halves the corner. */
static void add_inward_directions(const uint32_t corners[3], ScSample *samples)
{
    vec3s edges[3];
    for (int i = 0; i < 3; i++)
        edges[i] = glms_vec3_normalize(
            glms_vec3_sub(samples[corners[(i + 1) % 3]].position, samples[corners[i]].position));
    for (int i = 0; i < 3; i++) {
        ScSample *sample = &samples[corners[i]];
        sample->origin = glms_vec3_add(sample->origin, glms_vec3_sub(edges[i], edges[(i + 2) % 3]));
    }
}

/* Straight up is clear of the ground however it folds, and is the same for the chunks on both sides
 * of a border. */
static void start_over_ground(const ScTerrainChunk *chunk, ScSample *samples)
{
    const vec3s up = glms_vec3_normalize(glms_vec3(chunk->tile.placed.matrix.col[1]));
    const vec3s direction = sc_vec3_step(up, askew, 0.5F);
    for (guint i = 0; i < chunk->ground_vertices; i++)
        samples[i].origin =
            sc_vec3_step(samples[i].position, direction, sc_ray_bias_at(samples[i].position));
}

ScSample sc_sample_at(vec3s position, vec3s normal, vec3s inward)
{
    inward = sc_vec3_step(inward, normal, -glms_vec3_dot(inward, normal));
    if (glms_vec3_norm(inward) > 1)
        inward = glms_vec3_normalize(inward);
    inward = glms_vec3_add(inward, sc_vec3_step(askew, normal, -glms_vec3_dot(askew, normal)));
    return (ScSample){
        position, normal,
        sc_vec3_step(position, glms_vec3_add(normal, inward), sc_ray_bias_at(position))};
}

void sc_samples_of_tile(const ScTile *tile, const ScMesh *mesh, ScSample *samples)
{
    const ScMeshData *data = &mesh->data;
    const mat3s normal_matrix = sc_matrix_for_normals(&tile->placed.matrix);
    for (guint i = 0; i < data->vertex_count; i++) {
        samples[i] = (ScSample){
            .position = sc_matrix_point(&tile->placed.matrix, data->positions[i]),
            .normal = sc_matrix_normal(&normal_matrix, data->normals[i]),
        };
    }
    /* A floor's vertex at the base of a wall lies in the wall's plane. Moving it slightly into its
     * own triangles decides which side of the wall its rays start on. */
    for (guint triangle = 0; triangle < data->triangle_count; triangle++)
        add_inward_directions(&data->indices[3 * triangle], samples);
    for (guint i = 0; i < data->vertex_count; i++)
        samples[i] = sc_sample_at(samples[i].position, samples[i].normal, samples[i].origin);
    if (sc_terrain_chunk_cast(SC_RECORD(tile)) != NULL)
        start_over_ground(sc_terrain_chunk_cast(SC_RECORD(tile)), samples);
}

vec3s sc_fibonacci_direction(int index, int count)
{
    const double share = (index + 0.5) / count;
    const double angle = index * GOLDEN_ANGLE;
    return sc_vec3(sqrt(share) * cos(angle), sqrt(share) * sin(angle), sqrt(1 - share));
}

vec3s sc_fibonacci_sphere(int index, int count)
{
    /* This doubles the angle from the pole, which spreads a cosine lobe over the sphere. */
    const vec3s half = sc_fibonacci_direction(index, count);
    return sc_vec3(2 * half.z * half.x, 2 * half.z * half.z - 1, 2 * half.z * half.y);
}

vec3s *sc_fibonacci_hemisphere(int count)
{
    vec3s *directions = g_new(vec3s, count);
    for (int i = 0; i < count; i++)
        directions[i] = sc_fibonacci_direction(i, count);
    return directions;
}
