#include "editor/visibility/stands.h"

#include "editor/parallel.h"

#define COLUMNS_PER_HEIGHT 4
#define MOST_COLUMNS 400000
/* Just off the middle of its square, a column does not run inside the faces of snapped walls. */
#define COLUMN_OFFSET ((vec2s){{0.513F, 0.479F}})

/* Shares of the camera's height. */
#define LEAST_HEADROOM 0.2F
#define SAME_HEIGHT 0.002F

#define BURIAL_RAYS 8
#define LEAST_BURYING_RAYS 5

typedef struct {
    float y;
    ScFaceFlags flags;
} Layer;

typedef struct {
    const ScSightScene *scene;
    const ScStands *stands;
    ScProgress *progress;
    GPtrArray *rows; /* a GArray of ScStand for each row of columns */
} Survey;

typedef struct {
    const ScSightScene *scene;
    float start;
    GArray *layers;
} Plumb;

vec3s sc_column_point(const ScStands *stands, uint32_t column, float y)
{
    const uint32_t row = column / stands->width;
    return sc_vec3(stands->origin.x + (float)(column % stands->width) * stands->spacing, y,
                   stands->origin.y + (float)row * stands->spacing);
}

uint32_t sc_column_near(const ScStands *stands, vec3s point)
{
    const float east = (point.x - stands->origin.x) / stands->spacing + 0.5F;
    const float south = (point.z - stands->origin.y) / stands->spacing + 0.5F;
    return (uint32_t)CLAMP(south, 0, stands->height - 1) * stands->width +
           (uint32_t)CLAMP(east, 0, stands->width - 1);
}

bool sc_column_beside(const ScStands *stands, uint32_t column, int side, uint32_t *beside)
{
    static const int steps[SC_COLUMN_SIDES][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const int east = (int)column % stands->width + steps[side][0];
    const int south = (int)column / stands->width + steps[side][1];
    *beside = south * stands->width + east;
    return east >= 0 && east < stands->width && south >= 0 && south < stands->height;
}

uint32_t sc_stand_under(const ScStands *stands, uint32_t column, float y)
{
    uint32_t found = SC_NO_STAND;
    for (uint32_t i = stands->first[column]; i < stands->first[column + 1]; i++) {
        if (sc_stand(stands, i)->floor <= y)
            found = i;
    }
    return found;
}

/* Over the part of the grid that holds anything, and in step with its cells. */
static void lay_lattice(ScStands *stands, const ScGrid *grid, ScBounds things)
{
    const ScBounds cells = sc_grid_bounds(grid);
    if (sc_bounds_is_empty(things))
        things = cells;
    things = sc_bounds_grow(things, 1);
    const float west = floorf(CLAMP(things.min.x, cells.min.x, cells.max.x - 1));
    const float north = floorf(CLAMP(things.min.z, cells.min.z, cells.max.z - 1));
    const float width = ceilf(CLAMP(things.max.x, west + 1, cells.max.x)) - west;
    const float depth = ceilf(CLAMP(things.max.z, north + 1, cells.max.z)) - north;
    const float wanted = 1 / ceilf(COLUMNS_PER_HEIGHT / stands->camera_height);
    stands->spacing = MAX(wanted, sqrtf(width * depth / MOST_COLUMNS));
    stands->origin = (vec2s){
        {west + COLUMN_OFFSET.x * stands->spacing, north + COLUMN_OFFSET.y * stands->spacing}};
    stands->width = MAX((int)lroundf(width / stands->spacing), 1);
    stands->height = MAX((int)lroundf(depth / stands->spacing), 1);
}

static bool note_layer(const ScRayHit *hit, gpointer data)
{
    const Plumb *plumb = data;
    const Layer layer = {plumb->start + hit->distance,
                         sc_sight_face(plumb->scene, hit->triangle)->flags};
    g_array_append_val(plumb->layers, layer);
    return false;
}

static int compare_layers(gconstpointer a, gconstpointer b)
{
    const float first = ((const Layer *)a)->y;
    const float second = ((const Layer *)b)->y;
    return (first > second) - (first < second);
}

/* Floors run on under walls and rocks. From in there a camera would see out through every back
 * face, and the backs all around are also what gives the place away. */
static bool is_buried(const ScSightScene *scene, vec3s point)
{
    int backs = 0;
    for (int i = 0; i < BURIAL_RAYS && i - backs <= BURIAL_RAYS - LEAST_BURYING_RAYS; i++) {
        const ScRay ray = {point, sc_direction_from_angles((i + 0.5F) * 360 / BURIAL_RAYS, 0)};
        const ScFaceHit hit = sc_sight_nearest(scene, ray, INFINITY, SC_FACE_WALL);
        backs += hit.face != NULL && !sc_face_is_facing(hit.face, ray.direction);
    }
    return backs >= LEAST_BURYING_RAYS;
}

static float ceiling_over(const GArray *layers, float y)
{
    for (guint i = 0; i < layers->len; i++) {
        const Layer *layer = &g_array_index(layers, Layer, i);
        if (layer->y > y && (layer->flags & SC_FACE_WALL) == SC_FACE_WALL)
            return layer->y;
    }
    return INFINITY;
}

static void survey_column(const Survey *survey, uint32_t column, GArray *layers, GArray *found)
{
    const float height = survey->stands->camera_height;
    Plumb plumb = {survey->scene, survey->scene->bounds.min.y - 1, g_array_set_size(layers, 0)};
    const ScRay up = {sc_column_point(survey->stands, column, plumb.start), sc_vec3(0, 1, 0)};
    sc_ray_scene_sift(survey->scene->rays, up, INFINITY, note_layer, &plumb);
    g_array_sort(layers, compare_layers);
    float done = -INFINITY;
    for (guint i = 0; i < layers->len; i++) {
        const Layer *layer = &g_array_index(layers, Layer, i);
        if (!(layer->flags & SC_FACE_FLOOR) || layer->y <= done)
            continue;
        done = layer->y + SAME_HEIGHT * height;
        const ScStand stand = {column, layer->y, ceiling_over(layers, done)};
        const float room = MIN(stand.ceiling - stand.floor, height);
        if (room >= LEAST_HEADROOM * height &&
            !is_buried(survey->scene,
                       sc_column_point(survey->stands, column, stand.floor + room / 2)))
            g_array_append_val(found, stand);
    }
}

static void survey_rows(size_t first, size_t end, gpointer data)
{
    const Survey *survey = data;
    const int width = survey->stands->width;
    g_autoptr(GArray) layers = g_array_new(FALSE, FALSE, sizeof(Layer));
    for (size_t row = first; row < end && !sc_progress_cancelled(survey->progress, NULL); row++) {
        for (int i = 0; i < width; i++)
            survey_column(survey, row * width + i, layers, survey->rows->pdata[row]);
    }
}

static void gather(ScStands *stands, const GPtrArray *rows)
{
    for (guint i = 0; i < rows->len; i++) {
        const GArray *row = rows->pdata[i];
        g_array_append_vals(stands->stands, row->data, row->len);
    }
    stands->first = g_new0(uint32_t, sc_stands_columns(stands) + 1);
    for (guint i = 0; i < stands->stands->len; i++)
        stands->first[sc_stand(stands, i)->column + 1]++;
    for (uint32_t column = 0; column < sc_stands_columns(stands); column++)
        stands->first[column + 1] += stands->first[column];
}

ScStands *sc_stands_new(const ScLevel *level, const ScSightScene *scene,
                        const ScVisibilityOptions *options, ScProgress *progress, GError **error)
{
    g_autoptr(ScStands) stands = g_new0(ScStands, 1);
    stands->camera_height = options->camera_height;
    stands->stands = g_array_new(FALSE, FALSE, sizeof(ScStand));
    lay_lattice(stands, sc_level_grid(level), scene->bounds);

    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (int row = 0; row < stands->height; row++)
        g_ptr_array_add(rows, g_array_new(FALSE, FALSE, sizeof(ScStand)));
    Survey survey = {scene, stands, progress, rows};
    /* This is over too soon to count towards the progress. */
    if (scene->faces->len > 0)
        sc_parallel_for(rows->len, 1, options->threads, survey_rows, &survey, NULL, NULL);
    gather(stands, rows);
    sc_stands_link(stands, scene, options->threads, progress);
    if (sc_progress_cancelled(progress, error))
        return NULL;
    sc_stands_choose(stands, level, options->floors);
    return g_steal_pointer(&stands);
}

void sc_stands_free(ScStands *stands)
{
    g_array_unref(stands->stands);
    g_free(stands->first);
    g_free(stands);
}
