/* Looks down the ray: a box or a triangle that lies wholly to one side is dropped at once. */
#include "editor/spatial/pick-slice.h"

#include "model/geometry/mesh-chunks.h"
#include "model/level/level-query.h"

/* A share of a triangle, so that no ray slips between two tiles that meet. */
#define EDGE_SLACK 1e-4F
/* In cells: what rounding may move a box by. */
#define BOUNDS_SLACK 1e-3F
/* A marker wins over a face that lies in one of its own. In cells. */
#define MARKER_PREFERENCE 1e-3F

enum {
    ACROSS,
    UP,
    ALONG
};

/* From a record's own space to that of the ray, which starts at zero and runs along ALONG. */
typedef struct {
    vec3s rows[3];
    vec3s offset;
} RaySpace;

typedef struct {
    const ScLevel *level;
    ScRay ray;
    vec3s axes[3];
    ScHit hit;
} Search;

typedef struct {
    ScPickEntry *entry;
    RaySpace space;
    float nearest; /* no part of it is nearer */
} Candidate;

struct ScSlice {
    const ScLevel *level;
    ScPickMode mode;
    ScRegionSet culled;
    vec3s across;   /* the plane's normal */
    GPtrArray *cut; /* ScPickEntry */
};

static float row_at(const RaySpace *space, int row, const vec3s *point)
{
    const vec3s *weights = &space->rows[row];
    return weights->x * point->x + weights->y * point->y + weights->z * point->z +
           space->offset.raw[row];
}

static void set_row(RaySpace *space, int row, const Search *search, const mat4s *matrix)
{
    const vec3s *axis = &search->axes[row];
    for (int column = 0; column < 3; column++) {
        const float *own = matrix->raw[column];
        space->rows[row].raw[column] = axis->x * own[0] + axis->y * own[1] + axis->z * own[2];
    }
    const float *place = matrix->raw[3];
    const vec3s *origin = &search->ray.origin;
    space->offset.raw[row] = axis->x * (place[0] - origin->x) + axis->y * (place[1] - origin->y) +
                             axis->z * (place[2] - origin->z);
}

/* Where a box in a record's own space begins and ends on one axis of the ray's. */
static vec2s span_of(const RaySpace *space, const ScBounds *bounds, int row)
{
    vec2s span = {{space->offset.raw[row] - BOUNDS_SLACK, space->offset.raw[row] + BOUNDS_SLACK}};
    for (int axis = 0; axis < 3; axis++) {
        const float from = space->rows[row].raw[axis] * bounds->min.raw[axis];
        const float to = space->rows[row].raw[axis] * bounds->max.raw[axis];
        span.x += MIN(from, to);
        span.y += MAX(from, to);
    }
    return span;
}

static bool holds_zero(vec2s span)
{
    return span.x <= 0 && span.y >= 0;
}

static bool is_on_ray(const RaySpace *space, const ScBounds *bounds)
{
    return holds_zero(span_of(space, bounds, ACROSS)) && holds_zero(span_of(space, bounds, UP));
}

/* Whether the plane through `point` cuts the entry's box. */
static bool is_cut(const ScPickEntry *entry, const vec3s *point, const vec3s *normal)
{
    const float distance = normal->x * (entry->centre.x - point->x) +
                           normal->y * (entry->centre.y - point->y) +
                           normal->z * (entry->centre.z - point->z);
    return fabsf(distance) <= fabsf(normal->x) * entry->half_size.x +
                                  fabsf(normal->y) * entry->half_size.y +
                                  fabsf(normal->z) * entry->half_size.z + BOUNDS_SLACK;
}

static bool is_hole(const ScLevel *level, const ScMaterial *material, const ScMeshData *data,
                    const uint32_t corners[3], vec3s weights)
{
    if (material->alpha_mode != SC_ALPHA_CUTOUT)
        return false;
    vec2s uv = {0};
    float alpha = 0;
    for (int i = 0; i < 3; i++) {
        if (data->uvs != NULL)
            uv = glms_vec2_add(uv, glms_vec2_scale(data->uvs[corners[i]], weights.raw[i]));
        alpha += weights.raw[i] * (data->colors != NULL ? data->colors[corners[i]].a / 255.0F : 1);
    }
    alpha *= sc_material_texel(material, sc_level_texture(level, material->texture), uv).a / 255.0F;
    return alpha * material->opacity < material->alpha_cutoff;
}

static void record_hit(Search *search, const ScPlaced *placed, float distance, vec3s normal)
{
    const vec3s point = sc_vec3_step(search->ray.origin, search->ray.direction, distance);
    search->hit = (ScHit){true, sc_record_key(&placed->record), point, normal, distance};
}

static void try_triangle(Search *search, const Candidate *candidate, ScId material_id,
                         const uint32_t corners[3])
{
    const ScPlaced *placed = candidate->entry->placed;
    const ScMeshData *data = &candidate->entry->mesh->data;
    vec3s seen[3]; /* a row each, with a value for each corner */
    for (int row = 0; row < 3; row++) {
        for (int i = 0; i < 3; i++)
            seen[row].raw[i] = row_at(&candidate->space, row, &data->positions[corners[i]]);
        if (row != ALONG &&
            (glms_vec3_min(seen[row]) > BOUNDS_SLACK || glms_vec3_max(seen[row]) < -BOUNDS_SLACK))
            return;
    }
    const vec3s areas = glms_vec3_cross(seen[ACROSS], seen[UP]);
    const float area = areas.x + areas.y + areas.z;
    if (!isnormal(area))
        return;
    const vec3s weights = glms_vec3_divs(areas, area);
    const float distance = glms_vec3_dot(weights, seen[ALONG]);
    if (glms_vec3_min(weights) < -EDGE_SLACK || distance < 0 || distance >= search->hit.distance)
        return;

    const mat4s *matrix = &placed->matrix;
    const ScMaterial *material = sc_level_material(search->level, material_id);
    const bool from_behind = (area > 0) != sc_matrix_is_mirrored(matrix);
    if ((from_behind && !material->double_sided) ||
        is_hole(search->level, material, data, corners, weights))
        return;
    const vec3s first = data->positions[corners[0]];
    const vec3s own = glms_vec3_cross(glms_vec3_sub(data->positions[corners[1]], first),
                                      glms_vec3_sub(data->positions[corners[2]], first));
    const mat3s normal_matrix = sc_matrix_for_normals(matrix);
    const vec3s normal = sc_matrix_normal(&normal_matrix, own);
    record_hit(search, placed, distance, from_behind ? glms_vec3_negate(normal) : normal);
}

/* Returns how many triangles it had to look at. */
static size_t try_mesh(Search *search, const Candidate *candidate)
{
    ScPickEntry *entry = candidate->entry;
    if (entry->chunks == NULL)
        entry->chunks = sc_mesh_chunks_new(entry->mesh);
    size_t tried = 0;
    for (ScMeshRun run = {0}; sc_mesh_next_run(entry->mesh, &run);) {
        const guint run_end = run.first_triangle + run.triangle_count;
        for (guint first = run.first_triangle, end; first < run_end; first = end) {
            const guint chunk = first / SC_CHUNK_TRIANGLES;
            end = MIN((chunk + 1) * SC_CHUNK_TRIANGLES, run_end);
            if (entry->chunks != NULL &&
                !is_on_ray(&candidate->space, &g_array_index(entry->chunks, ScBounds, chunk)))
                continue;
            for (size_t i = first; i < end; i++)
                try_triangle(search, candidate, run.material, &entry->mesh->data.indices[3 * i]);
            tried += end - first;
        }
    }
    return tried;
}

static void try_marker(Search *search, const ScPlaced *placed)
{
    const mat4s inverse = glms_mat4_inv(placed->matrix);
    /* The direction keeps its stretch, so that distances stay those of the level. */
    const ScRay own = {sc_matrix_point(&inverse, search->ray.origin),
                       glms_mat4_mulv3(inverse, search->ray.direction, 0)};
    const float distance = sc_ray_enter_bounds(own, sc_level_own_bounds_of(search->level, placed));
    if (distance > 0 && distance < search->hit.distance + MARKER_PREFERENCE)
        record_hit(search, placed, distance, glms_vec3_negate(search->ray.direction));
}

bool sc_is_pickable(const ScPlaced *placed, ScPickMode mode)
{
    if (placed->hidden)
        return false;
    if (mode == SC_PICK_SELECTABLE)
        return !placed->locked;
    const ScTile *tile = sc_tile_or_brush(&placed->record);
    return tile != NULL && (mode == SC_PICK_SURFACE || tile->visible);
}

/* An object that is only a marker shows in every region. */
bool sc_is_culled(const ScLevel *level, const ScRecord *record, ScRegionSet culled)
{
    const ScObject *object = sc_object_cast(record);
    if (culled == 0 || (object != NULL && object->mesh == SC_NO_ID && object->sprite == SC_NO_ID))
        return false;
    return !sc_region_is_drawn(~culled, sc_culling_region_of(level, record));
}

static int nearer_first(gconstpointer a, gconstpointer b)
{
    const float first = ((const Candidate *)a)->nearest;
    const float second = ((const Candidate *)b)->nearest;
    return (first > second) - (first < second);
}

/* What the ray may meet (Candidate), nearest first. */
static GArray *find_candidates(const ScSlice *slice, const Search *search)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < slice->cut->len; i++) {
        Candidate candidate = {slice->cut->pdata[i]};
        const ScPlaced *placed = candidate.entry->placed;
        if (!is_cut(candidate.entry, &search->ray.origin, &search->axes[UP]) ||
            !sc_is_pickable(placed, slice->mode))
            continue;
        for (int row = 0; row < 3; row++)
            set_row(&candidate.space, row, search, &placed->matrix);
        const ScBounds bounds = sc_level_own_bounds_of(slice->level, placed);
        const vec2s along = span_of(&candidate.space, &bounds, ALONG);
        candidate.nearest = along.x;
        if (along.y >= 0 && is_on_ray(&candidate.space, &bounds) &&
            !sc_is_culled(slice->level, &placed->record, slice->culled))
            g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, nearer_first);
    return candidates;
}

/* Square to both rays, which share their origin or their direction. */
static vec3s across_both(ScRay a, ScRay b)
{
    const vec3s apart =
        glms_vec3_add(glms_vec3_sub(b.origin, a.origin), glms_vec3_sub(b.direction, a.direction));
    const vec3s normal = glms_vec3_cross(a.direction, apart);
    vec3s across = glms_vec3_divs(normal, glms_vec3_norm(normal));
    vec3s unused;
    if (!isnormal(glms_vec3_norm(normal)))
        sc_tangent_frame(a.direction, &across, &unused);
    return across;
}

ScSlice *sc_slice_new(ScPickIndex *index, const ScLevel *level, ScRay a, ScRay b, ScPickMode mode,
                      ScRegionSet culled)
{
    const vec3s across = across_both(a, b);
    ScSlice *slice = g_new(ScSlice, 1);
    *slice = (ScSlice){level, mode, culled, across, g_ptr_array_new()};
    const GArray *entries = sc_pick_index_update(index, level);
    for (guint i = 0; i < entries->len; i++) {
        ScPickEntry *entry = &g_array_index(entries, ScPickEntry, i);
        if (is_cut(entry, &a.origin, &across))
            g_ptr_array_add(slice->cut, entry);
    }
    return slice;
}

void sc_slice_free(ScSlice *slice)
{
    g_ptr_array_unref(slice->cut);
    g_free(slice);
}

ScHit sc_slice_pick(const ScSlice *slice, ScRay ray, size_t *work)
{
    Search search = {
        .level = slice->level,
        .ray = ray,
        .axes = {slice->across, glms_vec3_cross(ray.direction, slice->across), ray.direction},
        .hit.distance = INFINITY,
    };
    g_autoptr(GArray) candidates = find_candidates(slice, &search);
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        if (candidate->nearest > search.hit.distance)
            break;
        if (candidate->entry->mesh == NULL)
            try_marker(&search, candidate->entry->placed);
        else
            *work += try_mesh(&search, candidate);
    }
    return search.hit;
}
