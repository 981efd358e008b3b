#include "editor/visibility/area-sight.h"

#include "editor/threads/parallel.h"

#define NO_AREA UINT32_MAX
#define AIMED_RAYS 48 /* from each area at each other, until one arrives */
#define MAX_HITS 16
#define LOWEST_EYE 0.3 /* a share of the room that the camera has */
#define HIGHEST_EYE 0.98

typedef struct {
    const ScFloorPlan *plan;
    const ScVisibilityScene *scene;
    uint32_t *face_areas;
    GPtrArray *samples, *triangles; /* for each area, a GArray of uint32_t */
    bool *sight;
} Survey;

typedef struct {
    const ScVisibilityScene *scene;
    vec3s direction;
    ScRayHit hits[MAX_HITS];
    int count;
} Trace;

static uint32_t any_of(GRand *random, const GArray *indices)
{
    return g_array_index(indices, uint32_t, g_rand_int(random) % indices->len);
}

static bool note_hit(const ScRayHit *hit, gpointer data)
{
    Trace *trace = data;
    const ScVisibilityFace *face = sc_visibility_face(trace->scene, hit->triangle);
    if (!sc_face_has(face, SC_FACE_DRAWN) || !sc_face_is_facing(face, trace->direction))
        return false;
    trace->hits[trace->count++ % MAX_HITS] = *hit;
    return sc_face_has(face, SC_FACE_OPAQUE);
}

static void cast_at(const Survey *survey, GRand *random, uint32_t from, uint32_t to)
{
    const ScFloorGrid *floor_grid = survey->plan->floor_grid;
    const ScFloorSample *sample =
        sc_floor_sample(floor_grid, any_of(random, survey->samples->pdata[from]));
    const float room = MIN(floor_grid->camera_height, sample->ceiling - sample->floor);
    const double share = g_rand_double_range(random, LOWEST_EYE, 2 * HIGHEST_EYE - LOWEST_EYE);
    const vec3s eye = sc_column_point(floor_grid, sample->column,
                                      sample->floor + (float)MIN(share, HIGHEST_EYE) * room);
    const uint32_t triangle = any_of(random, survey->triangles->pdata[to]);
    const float u = (float)g_rand_double(random);
    const float v = (float)g_rand_double(random) * (1 - u);
    const vec3s line = glms_vec3_sub(sc_visibility_point(survey->scene, triangle, u, v), eye);
    const float distance = glms_vec3_norm(line);
    if (!(distance > 0) || distance > sample->draw_distance + floor_grid->player_height)
        return;
    Trace trace = {survey->scene, glms_vec3_divs(line, distance)};
    const float length = sc_ray_scene_trace_filtered(
        survey->scene->rays, (ScRay){eye, trace.direction},
        sample->draw_distance + floor_grid->player_height, note_hit, &trace);
    for (int i = 0; i < MIN(trace.count, MAX_HITS); i++) {
        const ScRayHit *hit = &trace.hits[i];
        const uint32_t area = survey->face_areas[hit->triangle];
        if (area != NO_AREA && hit->distance <= length)
            survey->sight[(size_t)from * survey->plan->area_count + area] = true;
    }
}

static void survey_areas(size_t first, size_t end, gpointer data)
{
    const Survey *survey = data;
    const uint32_t count = survey->plan->area_count;
    for (uint32_t from = first; from < end; from++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(from);
        const GArray *samples = survey->samples->pdata[from];
        bool *row = survey->sight + (size_t)from * count;
        row[from] = true;
        for (uint32_t to = 0; to < count && samples->len > 0; to++) {
            const GArray *triangles = survey->triangles->pdata[to];
            for (int i = 0; i < AIMED_RAYS && triangles->len > 0 && !row[to]; i++)
                cast_at(survey, random, from, to);
        }
    }
}

static GPtrArray *lists_new(uint32_t count)
{
    GPtrArray *lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (uint32_t i = 0; i < count; i++)
        g_ptr_array_add(lists, g_array_new(FALSE, FALSE, sizeof(uint32_t)));
    return lists;
}

bool *sc_area_sight(const ScFloorPlan *plan, const ScVisibilityQuery *query, ScProgress *progress)
{
    const ScVisibilityScene *scene = query->scene;
    g_autofree uint32_t *face_areas = g_new(uint32_t, scene->faces->len);
    g_autoptr(GPtrArray) triangles = lists_new(plan->area_count);
    for (uint32_t triangle = 0; triangle < scene->faces->len; triangle++) {
        const ScVisibilityFace *face = sc_visibility_face(scene, triangle);
        face_areas[triangle] = NO_AREA;
        if (sc_visibility_region(query->level, face) == SC_NO_REGION)
            continue;
        face_areas[triangle] = plan->areas[sc_column_of_cell(plan->floor_grid, face->anchor)];
        g_array_append_val(triangles->pdata[face_areas[triangle]], triangle);
    }
    g_autoptr(GPtrArray) samples = lists_new(plan->area_count);
    for (uint32_t i = 0; i < plan->floor_grid->samples->len; i++) {
        const ScFloorSample *sample = sc_floor_sample(plan->floor_grid, i);
        const vec3s feet = sc_column_point(plan->floor_grid, sample->column, 0);
        if (sample->chosen)
            g_array_append_val(
                samples->pdata[plan->areas[sc_column_of_cell(plan->floor_grid, feet)]], i);
    }
    bool *sight = g_new0(bool, (size_t)plan->area_count * plan->area_count);
    Survey survey = {plan, scene, face_areas, samples, triangles, sight};
    g_autoptr(ScProgress) part = sc_progress_new_part(progress, 0, query->progress_to);
    sc_parallel_for(plan->area_count, 1, query->options->threads, survey_areas, &survey, part,
                    NULL);
    return sight;
}
