#include "editor/bake/final/patches.h"

#include "editor/bake/final/buried.h"
#include "editor/threads/parallel.h"
#include "model/geometry/weld.h"

#define VERTICES_PER_BATCH 256
#define NONE UINT32_MAX
/* Vertices this near on each axis are in one place. In cells. */
#define SAME_PLACE 5e-4F
/* The cosines of 5 and of 1 degrees. */
#define SIMILAR_NORMALS 0.996F
#define SAME_DIRECTION 0.9998F
/* Limits the work at the tip of a cone, where any number of vertices may meet. */
#define MAX_COMPARISONS 32

typedef struct {
    ScLighting *lighting;
    ScPatches *patches;
    uint32_t *next_twin; /* the next vertex at the same position, or NONE */
    bool *is_twin;       /* whether an earlier vertex has the same position */
} Joining;

void sc_patches_free(ScPatches *patches)
{
    g_free(patches->patch_of);
    g_free(patches->buried);
    g_free(patches->fan_starts);
    g_free(patches->corners);
    g_free(patches);
}

ScFan sc_patches_fan(const ScPatches *patches, uint32_t patch)
{
    const uint32_t start = patches->fan_starts[patch];
    return (ScFan){patches->corners + start, patches->fan_starts[patch + 1] - start};
}

/* Sorts the corners of faces that have an area by their patch. */
static void make_fans(ScPatches *patches, const ScLighting *lighting)
{
    const ScWorldMesh *world = lighting->world;
    uint32_t *starts = patches->fan_starts;
    memset(starts, 0, (lighting->vertices + 1) * sizeof *starts);
    for (ScCorner corner = 0; corner < 3 * world->face_count; corner++) {
        if (!glms_vec3_eq(world->faces[corner / 3].normal, 0))
            starts[patches->patch_of[sc_corner_vertex(world, corner, 0)]]++;
    }
    for (size_t i = 1; i <= lighting->vertices; i++)
        starts[i] += starts[i - 1];
    for (ScCorner corner = 3 * world->face_count; corner-- > 0;) {
        if (!glms_vec3_eq(world->faces[corner / 3].normal, 0))
            patches->corners[--starts[patches->patch_of[sc_corner_vertex(world, corner, 0)]]] =
                corner;
    }
}

static void find_twins(Joining *joining)
{
    const size_t count = joining->lighting->vertices;
    g_autoptr(ScWelder) welder = sc_welder_new(SAME_PLACE, count);
    g_autofree uint32_t *last_twin = g_new(uint32_t, count); /* for each welded point */
    guint points = 0;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        const guint point = sc_welder_add(welder, joining->lighting->samples[vertex].position);
        joining->next_twin[vertex] = NONE;
        joining->is_twin[vertex] = point < points;
        if (point < points)
            joining->next_twin[last_twin[point]] = vertex;
        else
            points++;
        last_twin[point] = vertex;
    }
}

/* A point just off the face, `along` one of the corner's edges and a hair towards the other. */
static vec3s beside_edge(const ScTracer *tracer, ScCorner corner, uint32_t step, vec3s along)
{
    const vec3s position = tracer->samples[sc_corner_vertex(tracer->world, corner, 0)].position;
    const vec3s inward = glms_vec3_normalize(sc_corner_edge(tracer, corner, 3 - step));
    return sc_vec3_step(glms_vec3_add(position, along),
                        glms_vec3_add(inward, sc_corner_normal(tracer, corner)),
                        sc_ray_bias_at(position));
}

/* Whether two corners share an edge that is at least partly outside solids, with no wall standing
 * on it. */
static bool meet_in_the_open(ScTracer *tracer, ScCorner a, ScCorner b)
{
    static const float shares[] = {0.5F, 0.9F};
    for (uint32_t step = 1; step <= 2; step++) {
        const vec3s ours = sc_corner_edge(tracer, a, step);
        const vec3s theirs = sc_corner_edge(tracer, b, 3 - step);
        if (glms_vec3_dot(glms_vec3_normalize(ours), glms_vec3_normalize(theirs)) < SAME_DIRECTION)
            continue;
        const vec3s shared = glms_vec3_norm2(ours) < glms_vec3_norm2(theirs) ? ours : theirs;
        for (size_t i = 0; i < G_N_ELEMENTS(shares); i++) {
            const vec3s along = glms_vec3_scale(shared, shares[i]);
            const vec3s here = beside_edge(tracer, a, step, along);
            if (sc_tracer_clear(tracer, here, beside_edge(tracer, b, 3 - step, along)) &&
                !sc_is_buried(tracer, here, sc_corner_normal(tracer, a)))
                return true;
        }
    }
    return false;
}

static bool belong_together(const ScPatches *patches, ScTracer *tracer, uint32_t a, uint32_t b)
{
    if (!patches->buried[a] && !patches->buried[b])
        return sc_tracer_clear(tracer, tracer->samples[a].origin, tracer->samples[b].origin);
    const ScFan ours = sc_patches_fan(patches, a);
    const ScFan theirs = sc_patches_fan(patches, b);
    for (uint32_t i = 0; i < MIN(ours.count, MAX_COMPARISONS); i++) {
        for (uint32_t j = 0; j < MIN(theirs.count, MAX_COMPARISONS); j++) {
            if (meet_in_the_open(tracer, ours.corners[i], theirs.corners[j]))
                return true;
        }
    }
    return false;
}

static uint32_t root_of(const ScPatches *patches, uint32_t vertex)
{
    while (patches->patch_of[vertex] != vertex)
        vertex = patches->patch_of[vertex];
    return vertex;
}

static void join_later_twins(const Joining *joining, ScTracer *tracer, uint32_t vertex)
{
    ScPatches *patches = joining->patches;
    uint32_t twin = joining->next_twin[vertex];
    for (int i = 0; twin != NONE && i < MAX_COMPARISONS; i++, twin = joining->next_twin[twin]) {
        const uint32_t ours = root_of(patches, vertex);
        const uint32_t theirs = root_of(patches, twin);
        /* Compares the first vertices of the two patches. Otherwise a chain of slightly different
         * normals could join the two sides of a hard edge. */
        const float similarity =
            glms_vec3_dot(tracer->samples[ours].normal, tracer->samples[theirs].normal);
        if (ours != theirs && similarity >= SIMILAR_NORMALS &&
            belong_together(patches, tracer, vertex, twin))
            patches->patch_of[MAX(ours, theirs)] = MIN(ours, theirs);
    }
}

static void join_place(const Joining *joining, ScTracer *tracer, uint32_t first)
{
    ScPatches *patches = joining->patches;
    for (uint32_t vertex = first; vertex != NONE; vertex = joining->next_twin[vertex]) {
        const ScSample *sample = &tracer->samples[vertex];
        patches->buried[vertex] = sc_is_buried(tracer, sample->origin, sample->normal);
    }
    for (uint32_t vertex = first; vertex != NONE; vertex = joining->next_twin[vertex])
        join_later_twins(joining, tracer, vertex);
    for (uint32_t vertex = first; vertex != NONE; vertex = joining->next_twin[vertex])
        patches->patch_of[vertex] = root_of(patches, vertex);
}

/* Each place is joined by one thread, which touches no vertex of another place. */
static void join_places(size_t first, size_t end, gpointer data)
{
    const Joining *joining = data;
    ScTracer tracer = sc_tracer_of(joining->lighting);
    for (uint32_t vertex = first; vertex < end; vertex++) {
        if (!joining->is_twin[vertex])
            join_place(joining, &tracer, vertex);
    }
    joining->lighting->rays += tracer.rays;
}

ScPatches *sc_patches_new(ScLighting *lighting)
{
    const size_t count = lighting->vertices;
    ScPatches *patches = g_new(ScPatches, 1);
    *patches = (ScPatches){g_new(uint32_t, count), g_new(bool, count), g_new(uint32_t, count + 1),
                           g_new(ScCorner, 3 * lighting->world->face_count + 1)};
    for (uint32_t vertex = 0; vertex < count; vertex++)
        patches->patch_of[vertex] = vertex;
    make_fans(patches, lighting);

    g_autofree uint32_t *next_twin = g_new(uint32_t, count);
    g_autofree bool *is_twin = g_new(bool, count);
    Joining joining = {lighting, patches, next_twin, is_twin};
    find_twins(&joining);
    sc_parallel_for(count, VERTICES_PER_BATCH, lighting->threads, join_places, &joining, NULL,
                    NULL);
    make_fans(patches, lighting);
    return patches;
}
