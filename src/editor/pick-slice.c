/* Picking keeps no tree, so no edit can make it stale and no first click waits for one. Instead it
 * looks down the ray: a box or a triangle that lies wholly to one side is dropped at once. */
#include "editor/pick-slice.h"

#include "model/level-query.h"

/* A share of a triangle, so that no ray slips between two tiles that meet. */
#define EDGE_SLACK 1e-4F
/* In cells: what rounding may move a box by. */
#define BOUNDS_SLACK 1e-3F
/* A marker wins over a face that lies in one of its own. In cells. */
#define MARKER_PREFERENCE 1e-3F
#define BATCH 64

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
    ScRegionSet culled;
    ScRay ray;
    vec3s axes[3];
    ScHit hit;
} Search;

typedef struct {
    const ScPlaced *placed;
    const ScMesh *mesh; /* NULL for a marker */
    const ScBounds *bounds;
    float entry; /* no part of it is nearer */
} Candidate;

struct ScSlice {
    const ScLevel *level;
    ScRegionSet culled;
    vec3s across;    /* the plane's normal */
    ScBounds marker; /* what candidates without a mesh point at */
    GArray *cut;     /* Candidate */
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

/* Where the candidate's box begins and ends on one axis of the ray's space. */
static vec2s span_of(const Search *search, const Candidate *candidate, int row)
{
    RaySpace space;
    set_row(&space, row, search, &candidate->placed->matrix);
    vec2s span = {{space.offset.raw[row] - BOUNDS_SLACK, space.offset.raw[row] + BOUNDS_SLACK}};
    for (int axis = 0; axis < 3; axis++) {
        const float from = space.rows[row].raw[axis] * candidate->bounds->min.raw[axis];
        const float to = space.rows[row].raw[axis] * candidate->bounds->max.raw[axis];
        span.x += MIN(from, to);
        span.y += MAX(from, to);
    }
    return span;
}

static bool holds_zero(vec2s span)
{
    return span.x <= 0 && span.y >= 0;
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

static void try_triangle(Search *search, const Candidate *candidate, const RaySpace *space,
                         ScId material_id, const uint32_t corners[3])
{
    const ScMeshData *data = &candidate->mesh->data;
    vec3s seen[3]; /* a row each, with a value for each corner */
    for (int row = 0; row < 3; row++) {
        for (int i = 0; i < 3; i++)
            seen[row].raw[i] = row_at(space, row, &data->positions[corners[i]]);
    }
    const vec3s areas = glms_vec3_cross(seen[ACROSS], seen[UP]);
    const float area = areas.x + areas.y + areas.z;
    if (!isnormal(area))
        return;
    const vec3s weights = glms_vec3_divs(areas, area);
    const float distance = glms_vec3_dot(weights, seen[ALONG]);
    if (glms_vec3_min(weights) < -EDGE_SLACK || distance < 0 || distance >= search->hit.distance)
        return;

    const mat4s *matrix = &candidate->placed->matrix;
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
    record_hit(search, candidate->placed, distance,
               from_behind ? glms_vec3_negate(normal) : normal);
}

static void try_mesh(Search *search, const Candidate *candidate)
{
    RaySpace space;
    for (int row = 0; row < 3; row++)
        set_row(&space, row, search, &candidate->placed->matrix);
    /* For each vertex, a bit for each side of the ray that it is clearly on. */
    const guint count = candidate->mesh->data.vertex_count;
    const vec3s *positions = candidate->mesh->data.positions;
    g_autofree uint16_t *sides = g_new(uint16_t, count);
    for (guint i = 0; i < count; i++) {
        const float across = row_at(&space, ACROSS, &positions[i]);
        const float up = row_at(&space, UP, &positions[i]);
        sides[i] = (across > BOUNDS_SLACK) | (across < -BOUNDS_SLACK) << 1 |
                   (up > BOUNDS_SLACK) << 2 | (up < -BOUNDS_SLACK) << 3;
    }
    for (ScMeshRun run = {0}; sc_mesh_next_run(candidate->mesh, &run);) {
        const uint32_t *end = run.indices + 3 * (size_t)run.triangle_count;
        for (const uint32_t *corners = run.indices; corners < end; corners += 3) {
            if ((sides[corners[0]] & sides[corners[1]] & sides[corners[2]]) == 0)
                try_triangle(search, candidate, &space, run.material, corners);
        }
    }
}

static void try_marker(Search *search, const ScPlaced *placed)
{
    const mat4s inverse = glms_mat4_inv(placed->matrix);
    /* The direction keeps its stretch, so that distances stay those of the level. */
    const ScRay own = {sc_matrix_point(&inverse, search->ray.origin),
                       glms_mat4_mulv3(inverse, search->ray.direction, 0)};
    const float distance = sc_ray_enter_bounds(own, sc_object_marker_bounds());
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
    const float first = ((const Candidate *)a)->entry;
    const float second = ((const Candidate *)b)->entry;
    return (first > second) - (first < second);
}

/* The pass below waits on memory and not on arithmetic. So it goes through each batch three times,
 * and the first two ask for what the next will read. */
static void cut_batch(const Search *search, ScPickMode mode, const ScPlaced *const *batch,
                      guint count, const ScBounds *marker, GArray *cut)
{
    for (guint i = 0; i < count; i++) {
        __builtin_prefetch(batch[i]);
        __builtin_prefetch(&batch[i]->matrix);
        __builtin_prefetch(&batch[i]->matrix.col[3]);
        __builtin_prefetch(batch[i] + 1);
    }
    Candidate candidates[BATCH];
    for (guint i = 0; i < count; i++) {
        const ScMesh *mesh = sc_level_mesh_of(search->level, &batch[i]->record);
        candidates[i] = (Candidate){batch[i], mesh, mesh != NULL ? &mesh->data.bounds : marker};
        __builtin_prefetch(candidates[i].bounds);
    }
    for (guint i = 0; i < count; i++) {
        if (sc_is_pickable(batch[i], mode) && holds_zero(span_of(search, &candidates[i], ACROSS)))
            g_array_append_val(cut, candidates[i]);
    }
}

/* What is cut by the plane through the ray that is square to ACROSS. */
static GArray *cut_by_plane(const Search *search, ScPickMode mode, const ScBounds *marker)
{
    GArray *cut = g_array_new(FALSE, FALSE, sizeof(Candidate));
    ScWalk walk = sc_level_walk(search->level, SC_PLACED_KINDS);
    for (guint count = BATCH; count == BATCH;) {
        const ScPlaced *batch[BATCH];
        for (count = 0; count < BATCH && sc_walk_next(&walk); count++)
            batch[count] = (const ScPlaced *)walk.record;
        cut_batch(search, mode, batch, count, marker, cut);
    }
    return cut;
}

static Search search_new(const ScSlice *slice, ScRay ray)
{
    return (Search){
        .level = slice->level,
        .culled = slice->culled,
        .ray = ray,
        .axes = {slice->across, glms_vec3_cross(ray.direction, slice->across), ray.direction},
        .hit.distance = INFINITY,
    };
}

/* Returns how many triangles it had to look at. */
static size_t find_nearest(Search *search, const GArray *cut)
{
    g_autoptr(GArray) met = g_array_new(FALSE, FALSE, sizeof(Candidate));
    for (guint i = 0; i < cut->len; i++) {
        Candidate candidate = g_array_index(cut, Candidate, i);
        if (!holds_zero(span_of(search, &candidate, UP)))
            continue;
        const vec2s along = span_of(search, &candidate, ALONG);
        candidate.entry = along.x;
        if (along.y >= 0 && !sc_is_culled(search->level, &candidate.placed->record, search->culled))
            g_array_append_val(met, candidate);
    }
    g_array_sort(met, nearer_first);
    size_t triangles = 0;
    for (guint i = 0; i < met->len; i++) {
        const Candidate *candidate = &g_array_index(met, Candidate, i);
        if (candidate->entry > search->hit.distance)
            break;
        if (candidate->mesh == NULL) {
            try_marker(search, candidate->placed);
            continue;
        }
        try_mesh(search, candidate);
        triangles += candidate->mesh->data.triangle_count;
    }
    return triangles;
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

ScSlice *sc_slice_new(const ScLevel *level, ScRay a, ScRay b, ScPickMode mode, ScRegionSet culled)
{
    ScSlice *slice = g_new(ScSlice, 1);
    *slice = (ScSlice){level, culled, across_both(a, b), sc_object_marker_bounds()};
    const Search search = search_new(slice, a);
    slice->cut = cut_by_plane(&search, mode, &slice->marker);
    return slice;
}

void sc_slice_free(ScSlice *slice)
{
    g_array_unref(slice->cut);
    g_free(slice);
}

ScHit sc_slice_pick(const ScSlice *slice, ScRay ray, size_t *work)
{
    Search search = search_new(slice, ray);
    *work += find_nearest(&search, slice->cut);
    return search.hit;
}
