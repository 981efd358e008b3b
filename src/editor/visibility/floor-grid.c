#include "editor/visibility/floor-grid.h"

#include "editor/threads/parallel.h"

#define COLUMNS_PER_HEIGHT 3
#define MAX_COLUMNS 400000
/* Columns are offset slightly, so that none runs exactly inside the face of a grid-aligned wall. */
#define COLUMN_OFFSET ((vec2s){{0.513F, 0.479F}})

/* Shares of the player's height. */
#define MIN_HEADROOM 0.25F
#define SAME_HEIGHT 0.003F

#define BURIAL_RAYS 8
#define MIN_BURYING_RAYS 5

typedef struct {
    float y;
    ScFaceFlags flags;
} Layer;

typedef struct {
    const ScVisibilityScene *scene;
    const ScFloorGrid *floor_grid;
    ScProgress *progress;
    GPtrArray *rows; /* a GArray of ScFloorSample for each row of columns */
} Scan;

typedef struct {
    const ScVisibilityScene *scene;
    float start;
    GArray *layers;
} ColumnRay;

vec3s sc_column_point(const ScFloorGrid *floor_grid, uint32_t column, float y)
{
    const uint32_t row = column / floor_grid->width;
    return sc_vec3(floor_grid->origin.x + (float)(column % floor_grid->width) * floor_grid->spacing,
                   y, floor_grid->origin.y + (float)row * floor_grid->spacing);
}

uint32_t sc_column_near(const ScFloorGrid *floor_grid, vec3s point)
{
    const float east = (point.x - floor_grid->origin.x) / floor_grid->spacing + 0.5F;
    const float south = (point.z - floor_grid->origin.y) / floor_grid->spacing + 0.5F;
    return (uint32_t)CLAMP(south, 0, floor_grid->height - 1) * floor_grid->width +
           (uint32_t)CLAMP(east, 0, floor_grid->width - 1);
}

bool sc_column_beside(const ScFloorGrid *floor_grid, uint32_t column, int side, uint32_t *beside)
{
    static const int steps[SC_COLUMN_SIDES][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const int east = (int)column % floor_grid->width + steps[side][0];
    const int south = (int)column / floor_grid->width + steps[side][1];
    *beside = south * floor_grid->width + east;
    return east >= 0 && east < floor_grid->width && south >= 0 && south < floor_grid->height;
}

uint32_t sc_floor_sample_under(const ScFloorGrid *floor_grid, uint32_t column, float y)
{
    uint32_t found = SC_NO_FLOOR_SAMPLE;
    for (uint32_t i = floor_grid->first[column]; i < floor_grid->first[column + 1]; i++) {
        if (sc_floor_sample(floor_grid, i)->floor <= y)
            found = i;
    }
    return found;
}

/* The columns around it are tried too, in case the nearest runs through a post. */
uint32_t sc_floor_sample_at(const ScFloorGrid *floor_grid, vec3s point)
{
    const uint32_t nearest = sc_column_near(floor_grid, point);
    const float y = point.y + SC_JUMP_HEIGHT * floor_grid->player_height;
    uint32_t found = sc_floor_sample_under(floor_grid, nearest, y);
    for (int side = 0; side < SC_COLUMN_SIDES && found == SC_NO_FLOOR_SAMPLE; side++) {
        uint32_t column = 0;
        if (sc_column_beside(floor_grid, nearest, side, &column))
            found = sc_floor_sample_under(floor_grid, column, y);
    }
    return found;
}

/* Lays out the columns over the occupied part of the level's grid, aligned with its cells. */
static void lay_lattice(ScFloorGrid *floor_grid, const ScGrid *grid, ScBounds records)
{
    const ScBounds cells = sc_grid_bounds(grid);
    if (sc_bounds_is_empty(records))
        records = cells;
    records = sc_bounds_grow(records, 1);
    const float west = floorf(CLAMP(records.min.x, cells.min.x, cells.max.x - 1));
    const float north = floorf(CLAMP(records.min.z, cells.min.z, cells.max.z - 1));
    const float width = ceilf(CLAMP(records.max.x, west + 1, cells.max.x)) - west;
    const float depth = ceilf(CLAMP(records.max.z, north + 1, cells.max.z)) - north;
    const float wanted = 1 / ceilf(COLUMNS_PER_HEIGHT / floor_grid->player_height);
    floor_grid->spacing = MAX(wanted, sqrtf(width * depth / MAX_COLUMNS));
    floor_grid->origin = (vec2s){{west + COLUMN_OFFSET.x * floor_grid->spacing,
                                  north + COLUMN_OFFSET.y * floor_grid->spacing}};
    floor_grid->width = MAX((int)lroundf(width / floor_grid->spacing), 1);
    floor_grid->height = MAX((int)lroundf(depth / floor_grid->spacing), 1);
}

static bool note_layer(const ScRayHit *hit, gpointer data)
{
    const ColumnRay *column_ray = data;
    const Layer layer = {column_ray->start + hit->distance,
                         sc_visibility_face(column_ray->scene, hit->triangle)->flags};
    g_array_append_val(column_ray->layers, layer);
    return false;
}

static int compare_layers(gconstpointer a, gconstpointer b)
{
    const float first = ((const Layer *)a)->y;
    const float second = ((const Layer *)b)->y;
    return (first > second) - (first < second);
}

/* Floors continue under walls and rocks, where a camera would see out through every back face. Such
 * a place is recognised by the back faces all around it. */
static bool is_buried(const ScVisibilityScene *scene, vec3s point)
{
    int backs = 0;
    for (int i = 0; i < BURIAL_RAYS && i - backs <= BURIAL_RAYS - MIN_BURYING_RAYS; i++) {
        const ScRay ray = {point, sc_direction_from_angles((i + 0.5F) * 360 / BURIAL_RAYS, 0)};
        const ScFaceHit hit = sc_visibility_nearest(scene, ray, INFINITY, SC_FACE_WALL);
        backs += hit.face != NULL && !sc_face_is_facing(hit.face, ray.direction);
    }
    return backs >= MIN_BURYING_RAYS;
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

static void scan_column(const Scan *scan, uint32_t column, GArray *layers, GArray *found)
{
    const float height = scan->floor_grid->player_height;
    ColumnRay column_ray = {scan->scene, scan->scene->bounds.min.y - 1,
                            g_array_set_size(layers, 0)};
    const ScRay up = {sc_column_point(scan->floor_grid, column, column_ray.start),
                      sc_vec3(0, 1, 0)};
    sc_ray_scene_trace_filtered(scan->scene->rays, up, INFINITY, note_layer, &column_ray);
    g_array_sort(layers, compare_layers);
    float done = -INFINITY;
    for (guint i = 0; i < layers->len; i++) {
        const Layer *layer = &g_array_index(layers, Layer, i);
        if (!(layer->flags & SC_FACE_FLOOR) || layer->y <= done)
            continue;
        done = layer->y + SAME_HEIGHT * height;
        const ScFloorSample sample = {column, layer->y, ceiling_over(layers, done),
                                      .is_exit = (layer->flags & SC_FACE_EXIT) != 0};
        const float room = MIN(sample.ceiling - sample.floor, height);
        if (room >= MIN_HEADROOM * height &&
            !is_buried(scan->scene,
                       sc_column_point(scan->floor_grid, column, sample.floor + room / 2)))
            g_array_append_val(found, sample);
    }
}

static void scan_rows(size_t first, size_t end, gpointer data)
{
    const Scan *scan = data;
    const int width = scan->floor_grid->width;
    g_autoptr(GArray) layers = g_array_new(FALSE, FALSE, sizeof(Layer));
    for (size_t row = first; row < end && !sc_progress_cancelled(scan->progress, NULL); row++) {
        for (int i = 0; i < width; i++)
            scan_column(scan, row * width + i, layers, scan->rows->pdata[row]);
    }
}

static void gather(ScFloorGrid *floor_grid, const GPtrArray *rows)
{
    for (guint i = 0; i < rows->len; i++) {
        const GArray *row = rows->pdata[i];
        g_array_append_vals(floor_grid->samples, row->data, row->len);
    }
    floor_grid->first = g_new0(uint32_t, sc_floor_grid_columns(floor_grid) + 1);
    for (guint i = 0; i < floor_grid->samples->len; i++)
        floor_grid->first[sc_floor_sample(floor_grid, i)->column + 1]++;
    for (uint32_t column = 0; column < sc_floor_grid_columns(floor_grid); column++)
        floor_grid->first[column + 1] += floor_grid->first[column];
}

ScFloorGrid *sc_floor_grid_new(const ScLevel *level, const ScVisibilityScene *scene,
                               const ScVisibilityOptions *options, ScProgress *progress,
                               GError **error)
{
    g_autoptr(ScFloorGrid) floor_grid = g_new0(ScFloorGrid, 1);
    floor_grid->camera_height = options->camera_height;
    floor_grid->player_height = sc_player_height(options);
    floor_grid->samples = g_array_new(FALSE, FALSE, sizeof(ScFloorSample));
    lay_lattice(floor_grid, sc_level_grid(level), scene->bounds);

    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (int row = 0; row < floor_grid->height; row++)
        g_ptr_array_add(rows, g_array_new(FALSE, FALSE, sizeof(ScFloorSample)));
    Scan scan = {scene, floor_grid, progress, rows};
    /* This is over too soon to count towards the progress. */
    if (scene->faces->len > 0)
        sc_parallel_for(rows->len, 1, options->threads, scan_rows, &scan, NULL, NULL);
    gather(floor_grid, rows);
    sc_floor_grid_link(floor_grid, scene, options->threads, progress);
    if (sc_progress_cancelled(progress, error))
        return NULL;
    sc_floor_grid_choose(floor_grid, scene, level, options->floors);
    sc_floor_grid_spread_fog(floor_grid, scene, level, options->draw_distance);
    return g_steal_pointer(&floor_grid);
}

void sc_floor_grid_free(ScFloorGrid *floor_grid)
{
    g_array_unref(floor_grid->samples);
    g_free(floor_grid->first);
    g_free(floor_grid);
}
