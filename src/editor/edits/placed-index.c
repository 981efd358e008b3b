#include "editor/edits/placed-index.h"

#include "model/geometry/box-tree.h"
#include "model/level/level-query.h"

/* In cells. A floor that only touches the trigger cell's side is not in it. */
#define EDGE_SLACK 1e-3F
/* The least upward part of a floor's unit normal, which leaves out walls and ceilings. */
#define MIN_UPWARD 0.1F

typedef struct {
    ScPlacedBox box;
    /* Both are NULL until the tile's floors are first asked for. */
    GArray *floors; /* ScFacet */
    ScBoxTree *floor_tree;
} Entry;

struct ScPlacedIndex {
    const ScLevel *level;
    GArray *entries; /* Entry */
    ScBoxTree *tree;
};

bool sc_is_exit(const ScLevel *level, const ScRecord *record)
{
    const ScProfile *profile = sc_level_profile(level);
    const ScObject *object = sc_object_cast(record);
    if (object != NULL)
        return sc_profile_class(profile, object->class_name)->role == SC_OBJECT_DOOR;
    const char *surface = sc_tile_or_brush(record)->surface;
    return sc_profile_surface_role(profile, surface) == SC_SURFACE_EXIT_FLOOR;
}

ScPlacedIndex *sc_placed_index_new(const ScLevel *level, ScKinds kinds, ScPlacedFilter *wanted)
{
    ScPlacedIndex *index = g_new(ScPlacedIndex, 1);
    *index = (ScPlacedIndex){level, g_array_new(FALSE, FALSE, sizeof(Entry)), sc_box_tree_new()};
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        if (wanted != NULL && !wanted(level, walk.record))
            continue;
        const ScPlaced *placed = sc_placed_cast(walk.record);
        const ScBounds bounds =
            walk.record->kind == SC_KIND_OBJECT
                ? (ScBounds){placed->transform.position, placed->transform.position}
                : sc_level_bounds_of(level, walk.record);
        const Entry entry = {{placed, bounds}};
        g_array_append_val(index->entries, entry);
        sc_box_tree_add(index->tree, bounds);
    }
    return index;
}

void sc_placed_index_free(ScPlacedIndex *index)
{
    for (guint i = 0; i < index->entries->len; i++) {
        Entry *entry = &g_array_index(index->entries, Entry, i);
        g_clear_pointer(&entry->floors, g_array_unref);
        g_clear_pointer(&entry->floor_tree, sc_box_tree_free);
    }
    g_array_unref(index->entries);
    sc_box_tree_free(index->tree);
    g_free(index);
}

static Entry *entry_at(const ScPlacedIndex *index, const GArray *numbers, guint i)
{
    return &g_array_index(index->entries, Entry, g_array_index(numbers, guint, i));
}

GArray *sc_placed_index_find(ScPlacedIndex *index, ScBounds bounds)
{
    g_autoptr(GArray) numbers = sc_box_tree_find(index->tree, bounds);
    GArray *boxes = g_array_sized_new(FALSE, FALSE, sizeof(ScPlacedBox), numbers->len);
    for (guint i = 0; i < numbers->len; i++)
        g_array_append_val(boxes, entry_at(index, numbers, i)->box);
    return boxes;
}

static void gather_floors(Entry *entry, const ScLevel *level)
{
    const ScPlaced *tile = entry->box.placed;
    const ScMeshData *mesh = &sc_level_mesh_of(level, &tile->record)->data;
    const float up = sc_matrix_is_mirrored(&tile->matrix) ? -1 : 1;
    entry->floors = g_array_new(FALSE, FALSE, sizeof(ScFacet));
    entry->floor_tree = sc_box_tree_new();
    for (guint i = 0; i < mesh->triangle_count; i++) {
        const ScFacet facet = sc_mesh_facet(mesh, i, &tile->matrix);
        if (up * sc_facet_normal(&facet).y < MIN_UPWARD)
            continue;
        g_array_append_val(entry->floors, facet);
        sc_box_tree_add(entry->floor_tree, sc_facet_bounds(&facet));
    }
}

GArray *sc_placed_index_floors(ScPlacedIndex *index, ScBounds bounds)
{
    g_autoptr(GArray) numbers = sc_box_tree_find(index->tree, bounds);
    GArray *floors = g_array_new(FALSE, FALSE, sizeof(ScFloor));
    for (guint i = 0; i < numbers->len; i++) {
        Entry *entry = entry_at(index, numbers, i);
        if (entry->box.placed->record.kind == SC_KIND_OBJECT)
            continue;
        if (entry->floors == NULL)
            gather_floors(entry, index->level);
        g_autoptr(GArray) facets = sc_box_tree_find(entry->floor_tree, bounds);
        for (guint n = 0; n < facets->len; n++) {
            const guint number = g_array_index(facets, guint, n);
            const ScFloor found = {entry->box, g_array_index(entry->floors, ScFacet, number)};
            g_array_append_val(floors, found);
        }
    }
    return floors;
}

GArray *sc_placed_index_firing(ScPlacedIndex *index, const ScFiring *firing)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(ScPlacedBox));
    if (firing->min_y > firing->max_y)
        return places;
    ScBounds reach = sc_zone_trigger_bounds(firing->zone);
    reach.min.y = (float)firing->min_y - EDGE_SLACK;
    reach.max.y = (float)firing->max_y + 1;
    g_autoptr(GArray) boxes = sc_placed_index_find(index, reach);
    for (guint i = 0; i < boxes->len; i++) {
        const ScPlacedBox *box = &g_array_index(boxes, ScPlacedBox, i);
        if (box->placed->record.kind == SC_KIND_OBJECT && sc_firing_holds(firing, box->bounds.min))
            g_array_append_vals(places, box, 1);
    }
    const vec3s inset = sc_vec3(EDGE_SLACK, 0, EDGE_SLACK);
    reach = (ScBounds){glms_vec3_add(reach.min, inset), glms_vec3_sub(reach.max, inset)};
    g_autoptr(GArray) floors = sc_placed_index_floors(index, reach);
    for (guint i = 0; i < floors->len; i++) {
        const ScFloor *each = &g_array_index(floors, ScFloor, i);
        const ScBounds box = sc_facet_bounds(&each->facet);
        const ScPlacedBox part = {
            each->tile.placed,
            {glms_vec3_maxv(box.min, reach.min), glms_vec3_minv(box.max, reach.max)}};
        if (sc_firing_holds(firing, sc_bounds_center(part.bounds)))
            g_array_append_val(places, part);
    }
    return places;
}
