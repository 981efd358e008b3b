#include "editor/visibility/distance.h"

#include "model/level/level-query.h"

/* Boxes whose heights do not count. */
typedef struct {
    GArray *boxes; /* ScBounds */
    ScBounds all;
} Footprint;

static Footprint footprint_new(void)
{
    return (Footprint){g_array_new(FALSE, FALSE, sizeof(ScBounds)), sc_bounds_empty()};
}

static void add_box(Footprint *footprint, ScBounds box)
{
    g_array_append_val(footprint->boxes, box);
    footprint->all = sc_bounds_union(footprint->all, box);
}

static bool is_within(ScBounds a, ScBounds b, float distance)
{
    const float east = MAX(MAX(a.min.x - b.max.x, b.min.x - a.max.x), 0);
    const float south = MAX(MAX(a.min.z - b.max.z, b.min.z - a.max.z), 0);
    return east * east + south * south <= distance * distance;
}

static bool are_within(const Footprint *a, const Footprint *b, float distance)
{
    for (guint i = 0; i < a->boxes->len && b->boxes->len > 0; i++) {
        const ScBounds box = g_array_index(a->boxes, ScBounds, i);
        const guint count = is_within(box, b->all, distance) ? b->boxes->len : 0;
        for (guint j = 0; j < count; j++) {
            if (is_within(box, g_array_index(b->boxes, ScBounds, j), distance))
                return true;
        }
    }
    return false;
}

/* A box for each run of equal cells in a row. */
static void add_cells(const ScLevel *level, Footprint footprints[SC_REGION_COUNT])
{
    const ScGrid *grid = sc_level_grid(level);
    g_autofree uint8_t *cells =
        sc_regions_unpack(sc_level_regions(level), grid->width, grid->height);
    for (int row = 0; row < grid->height; row++) {
        const uint8_t *line = cells + (size_t)row * grid->width;
        const float north = grid->origin[1] + row;
        for (int start = 0, end = 1; start < grid->width; end++) {
            if (end < grid->width && line[end] == line[start])
                continue;
            add_box(&footprints[line[start]],
                    (ScBounds){sc_vec3(grid->origin[0] + start, 0, north),
                               sc_vec3(grid->origin[0] + end, 0, north + 1)});
            start = end;
        }
    }
}

static void add_triangles(const ScLevel *level, const ScPlaced *placed,
                          Footprint footprints[SC_REGION_COUNT])
{
    const ScMesh *mesh = sc_level_mesh_of(level, &placed->record);
    for (guint i = 0; i < mesh->data.triangle_count; i++) {
        const int region = sc_region_at(level, sc_triangle_anchor(placed, mesh, i));
        ScBounds box = sc_bounds_empty();
        for (size_t corner = 0; corner < 3; corner++) {
            const vec3s position = mesh->data.positions[mesh->data.indices[3 * (size_t)i + corner]];
            box = sc_bounds_add(box, sc_matrix_point(&placed->matrix, position));
        }
        if (region != SC_NO_REGION)
            add_box(&footprints[region], box);
    }
}

void sc_distance_masks(const ScLevel *level, float distance, ScRegionSet masks[SC_REGION_COUNT])
{
    Footprint cells[SC_REGION_COUNT];
    Footprint records[SC_REGION_COUNT];
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        cells[region] = footprint_new();
        records[region] = footprint_new();
    }
    add_cells(level, cells);
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        const int region = sc_culling_region_of(level, walk.record);
        const ScBounds drawn = sc_drawn_bounds_of(level, walk.record);
        if (sc_bounds_is_empty(drawn))
            continue;
        if (region != SC_NO_REGION)
            add_box(&records[region], drawn);
        else if (sc_is_culled_by_triangle(level, walk.record))
            add_triangles(level, sc_placed_cast(walk.record), records);
    }
    for (int from = 0; from < SC_REGION_COUNT; from++) {
        masks[from] = 0;
        for (int to = 0; to < SC_REGION_COUNT; to++) {
            if (are_within(&cells[from], &cells[to], distance) ||
                are_within(&cells[from], &records[to], distance))
                masks[from] |= sc_region_bit(to);
        }
    }
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        g_array_unref(cells[region].boxes);
        g_array_unref(records[region].boxes);
    }
}
