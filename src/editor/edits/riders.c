#include "editor/edits/riders.h"

#include "editor/edits/motion.h"
#include "model/geometry/weld.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"
#include "model/paths/path.h"
#include "model/terrain/field.h"

/* In cells: how far over or under the ground a foot may be. */
#define FOOT_REACH 0.25F
/* The share of a group's members that must stand on the ground for them to ride one by one. */
#define LOOSE_SHARE 0.75F
/* In squares: a height chooses diagonals this far away. */
#define HEIGHT_REACH 2

typedef struct {
    ScKey key;
    vec3s position, ground; /* as they were */
    float east, south;      /* of its foot, in the terrain's own space */
} Rider;

struct ScRiders {
    ScId terrain;
    GArray *list; /* Rider */
};

typedef struct {
    ScBounds bounds;
    guint members, standing;
    bool rigid; /* it has brushes or linked copies, or is one */
} Contents;

typedef struct {
    const ScLevel *level;
    const ScTerrain *terrain;
    GHashTable *groups; /* a group's id to its Contents */
} Search;

static Contents *contents_of(const Search *search, ScId group)
{
    Contents *contents = g_hash_table_lookup(search->groups, GUINT_TO_POINTER(group));
    if (contents == NULL) {
        contents = g_memdup2(&(Contents){sc_bounds_empty()}, sizeof(Contents));
        g_hash_table_insert(search->groups, GUINT_TO_POINTER(group), contents);
    }
    return contents;
}

static ScBounds bounds_of(const Search *search, const ScRecord *node)
{
    return node->kind == SC_KIND_GROUP ? contents_of(search, node->id)->bounds
                                       : sc_level_bounds_of(search->level, node);
}

static bool is_candidate(const ScRecord *node)
{
    const ScBrush *brush = sc_brush_cast(node);
    return node->original == SC_NO_ID && (brush == NULL || brush->operation == SC_BRUSH_ADD);
}

/* Its origin, unless that is far from it. */
static vec3s foot_of(const ScPlaced *placed, ScBounds bounds)
{
    const vec3s origin = placed->transform.position;
    const ScBounds own = {glms_vec3_sub(bounds.min, origin), glms_vec3_sub(bounds.max, origin)};
    return sc_origin_is_anchor(own) ? origin : sc_middle_of_base(bounds);
}

/* Also if it is sunk in by up to half its height. */
static bool stands(const Search *search, const ScRecord *node, Rider *rider)
{
    const ScPlaced *placed = (const ScPlaced *)node;
    const ScBounds bounds = bounds_of(search, node);
    if (sc_bounds_is_empty(bounds))
        return false;
    const vec3s foot = foot_of(placed, bounds);
    const vec3s own = sc_terrain_own_point(search->terrain, foot);
    *rider = (Rider){sc_record_key(node), placed->transform.position, .east = own.x, own.z};
    if (!sc_terrain_ground(search->terrain, foot, &rider->ground, NULL))
        return false;
    const float sunk = rider->ground.y - bounds.min.y;
    return fabsf(foot.y - rider->ground.y) <= FOOT_REACH ||
           (sunk >= -FOOT_REACH && sunk <= MAX(FOOT_REACH, sc_bounds_size(bounds).y / 2));
}

/* One that follows the terrain is laid again instead, and any other keeps its heights. */
static bool is_path(const ScLevel *level, const ScRecord *node)
{
    return sc_level_path_of(level, node) != NULL;
}

static void measure_groups(const Search *search)
{
    const ScLevel *level = search->level;
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        const ScGroup *group = sc_level_parent_of(level, walk.record);
        if (group == NULL)
            continue;
        contents_of(search, SC_RECORD(group)->id)->rigid |= walk.kind == SC_KIND_BRUSH;
        const ScBounds bounds = sc_level_bounds_of(level, walk.record);
        for (; group != NULL; group = sc_level_parent_of(level, SC_RECORD(group))) {
            Contents *contents = contents_of(search, SC_RECORD(group)->id);
            contents->bounds = sc_bounds_union(contents->bounds, bounds);
        }
    }
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_GROUP)); sc_walk_next(&walk);) {
        const ScId original = sc_group_cast(walk.record)->copy_of;
        if (is_path(level, walk.record))
            contents_of(search, walk.record->id)->rigid = true;
        if (original != SC_NO_ID)
            contents_of(search, original)->rigid = contents_of(search, walk.record->id)->rigid =
                true;
    }
}

static bool is_loose(const Search *search, ScId group)
{
    const Contents *contents = contents_of(search, group);
    return sc_level_is_inside(search->level, SC_RECORD(search->terrain), group) ||
           (!contents->rigid && (float)contents->standing > LOOSE_SHARE * (float)contents->members);
}

/* The walls of a building would come apart. */
static bool touches_a_brush(const ScLevel *level, const ScBrush *brush)
{
    const ScBounds reach = sc_bounds_grow(brush->bounds, SC_WELD_DISTANCE);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_BRUSH)); sc_walk_next(&walk);) {
        if (walk.record != SC_RECORD(brush) &&
            sc_bounds_overlap(reach, sc_brush_cast(walk.record)->bounds))
            return true;
    }
    return false;
}

static bool rides(const Search *search, const ScRecord *node)
{
    if (((const ScPlaced *)node)->locked || is_path(search->level, node) ||
        (node->kind == SC_KIND_GROUP && is_loose(search, node->id)) ||
        (node->kind == SC_KIND_BRUSH && touches_a_brush(search->level, sc_brush_cast(node))))
        return false;
    for (const ScGroup *group = sc_level_parent_of(search->level, node); group != NULL;
         group = sc_level_parent_of(search->level, SC_RECORD(group))) {
        if (!is_loose(search, SC_RECORD(group)->id))
            return false;
    }
    return true;
}

ScRiders *sc_riders_find(const ScLevel *level, const ScTerrain *terrain)
{
    g_autoptr(GHashTable) groups = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    const Search search = {level, terrain, groups};
    measure_groups(&search);
    g_autoptr(GArray) standing = g_array_new(FALSE, FALSE, sizeof(Rider));
    const ScKinds kinds = (SC_PLACED_KINDS | SC_KIND_BIT(SC_KIND_GROUP)) & SC_NODE_KINDS;
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        Contents *siblings = contents_of(&search, walk.record->parent);
        Rider rider;
        siblings->members++;
        if (!is_candidate(walk.record) || !stands(&search, walk.record, &rider))
            continue;
        siblings->standing++;
        g_array_append_val(standing, rider);
    }
    ScRiders *riders = g_new(ScRiders, 1);
    *riders = (ScRiders){SC_RECORD(terrain)->id, g_array_new(FALSE, FALSE, sizeof(Rider))};
    for (guint i = 0; i < standing->len; i++) {
        const Rider *rider = &g_array_index(standing, Rider, i);
        if (rides(&search, sc_level_find(level, rider->key)))
            g_array_append_vals(riders->list, rider, 1);
    }
    return riders;
}

void sc_riders_free(ScRiders *riders)
{
    g_array_unref(riders->list);
    g_free(riders);
}

/* How far south the ground differs, from `x` to `y` in its own space. */
static vec2s changed_stretch(const ScTerrain *before, const ScTerrain *now)
{
    if (before == NULL || before->columns != now->columns || before->rows != now->rows ||
        before->square_flags != now->square_flags)
        return (vec2s){{-INFINITY, INFINITY}};
    const size_t row_size = now->columns * sizeof(float);
    const size_t size = row_size * now->rows;
    vec2s stretch = {{INFINITY, -INFINITY}};
    for (size_t at = 0;
         (at = sc_pages_next_difference(before->heights, now->heights, size, at)) < size;
         at += row_size - at % row_size) {
        const size_t row = at / row_size;
        stretch = (vec2s){{MIN(stretch.x, ((float)row - HEIGHT_REACH) * now->spacing),
                           ((float)row + HEIGHT_REACH) * now->spacing}};
    }
    return stretch;
}

void sc_edit_carry_riders(ScEdit *edit, const ScRiders *riders)
{
    const ScKey key = {SC_KIND_TERRAIN, riders->terrain};
    const ScTerrain *terrain = sc_terrain_cast(sc_edit_find(edit, key));
    if (terrain == NULL)
        return;
    const vec2s changed =
        changed_stretch(sc_terrain_cast(sc_level_find(sc_edit_level(edit), key)), terrain);
    for (guint i = 0; i < riders->list->len; i++) {
        const Rider *rider = &g_array_index(riders->list, Rider, i);
        if (rider->south < changed.x || rider->south > changed.y)
            continue;
        const vec3s own =
            sc_vec3(rider->east, sc_terrain_own_height_at(terrain, rider->east, rider->south),
                    rider->south);
        const vec3s rise =
            glms_vec3_sub(sc_matrix_point(&terrain->tile.placed.matrix, own), rider->ground);
        const vec3s position = glms_vec3_add(rider->position, rise);
        const ScPlaced *now = (const ScPlaced *)sc_edit_find(edit, rider->key);
        if (now != NULL && !glms_vec3_eqv(now->transform.position, position))
            SC_EDIT(ScPlaced, edit, now)->transform.position = position;
    }
}
