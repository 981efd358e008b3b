/* Floors that lie in one plane and cover the same ground, and so flicker in the game. */
#include "editor/problems/problems-private.h"

#include "editor/edits/placed-index.h"
#include "editor/play/body.h"
#include "model/game/collision-shapes.h"

#include <glib/gi18n.h>

/* In cells: two floors that are nearer than this are in one plane. */
#define PLANE_SLACK 1e-3F
/* In square cells. More than the tops of two walls share at a corner. */
#define MIN_AREA 0.5F
/* Each of three cuts adds a corner to a triangle, or with rounding at most doubles them. */
#define MAX_CORNERS 24

typedef struct {
    vec2s corners[MAX_CORNERS]; /* x and z, from a point nearby, which keeps them precise */
    int count;
} Polygon;

/* What one other tile shares with the tile that is looked at. */
typedef struct {
    float area;
    ScBounds place;
} Overlap;

static Polygon plan_of(const ScFacet *facet, vec3s origin)
{
    Polygon plan = {.count = 3};
    for (int i = 0; i < 3; i++)
        plan.corners[i] = (vec2s){{facet->corners[i].x - origin.x, facet->corners[i].z - origin.z}};
    return plan;
}

static float side_of(vec2s from, vec2s to, vec2s point)
{
    return glms_vec2_cross(glms_vec2_sub(to, from), glms_vec2_sub(point, from));
}

static float signed_area(const Polygon *polygon)
{
    float twice = 0;
    for (int i = 2; i < polygon->count; i++)
        twice += side_of(polygon->corners[0], polygon->corners[i - 1], polygon->corners[i]);
    return twice / 2;
}

/* The part on the side of the line where side_of() has this sign. */
static Polygon clip(const Polygon *polygon, vec2s from, vec2s to, float sign)
{
    Polygon kept = {0};
    for (int i = 0; i < polygon->count; i++) {
        const vec2s a = polygon->corners[i];
        const vec2s b = polygon->corners[(i + 1) % polygon->count];
        const float at_a = sign * side_of(from, to, a);
        const float at_b = sign * side_of(from, to, b);
        if (at_a > 0)
            kept.corners[kept.count++] = a;
        if ((at_a > 0) != (at_b > 0))
            kept.corners[kept.count++] = glms_vec2_lerp(a, b, at_a / (at_a - at_b));
    }
    return kept;
}

/* As seen from above; 0 unless `other` is in the plane of `floor`. */
static float shared_area(const ScFacet *floor, const ScFacet *other)
{
    const vec3s origin = floor->corners[0];
    const vec3s normal = sc_facet_normal(floor);
    for (int i = 0; i < 3; i++) {
        if (fabsf(glms_vec3_dot(glms_vec3_sub(other->corners[i], origin), normal)) > PLANE_SLACK)
            return 0;
    }
    const Polygon cutter = plan_of(floor, origin);
    const float sign = copysignf(1, signed_area(&cutter));
    Polygon shared = plan_of(other, origin);
    for (int i = 0; i < 3; i++)
        shared = clip(&shared, cutter.corners[i], cutter.corners[(i + 1) % 3], sign);
    return fabsf(signed_area(&shared));
}

static ScBounds common_part(ScBounds a, ScBounds b)
{
    return (ScBounds){glms_vec3_maxv(a.min, b.min), glms_vec3_minv(a.max, b.max)};
}

/* Reaches what is in the same plane, and not what only borders on it. */
static ScBounds search_box(ScBounds bounds)
{
    const vec3s inset = sc_vec3(PLANE_SLACK, -PLANE_SLACK, PLANE_SLACK);
    return (ScBounds){glms_vec3_add(bounds.min, inset), glms_vec3_sub(bounds.max, inset)};
}

/* Where later tiles reach far enough into this one's box; empty if none does. */
static ScBounds shared_box(ScPlacedIndex *index, const ScPlacedBox *tile)
{
    g_autoptr(GArray) near = sc_placed_index_find(index, search_box(tile->bounds));
    ScBounds shared = sc_bounds_empty();
    bool later = false;
    for (guint i = 0; i < near->len; i++) {
        const ScPlacedBox *other = &g_array_index(near, ScPlacedBox, i);
        const ScBounds part = common_part(search_box(tile->bounds), search_box(other->bounds));
        if (later && (part.max.x - part.min.x) * (part.max.z - part.min.z) >= MIN_AREA)
            shared = sc_bounds_union(shared, part);
        later = later || other->placed == tile->placed;
    }
    return shared;
}

static void add_overlaps(GHashTable *overlaps, ScPlacedIndex *index, const ScFloor *floor)
{
    const ScBounds bounds = sc_facet_bounds(&floor->facet);
    g_autoptr(GArray) near = sc_placed_index_floors(index, search_box(bounds));
    for (guint i = 0; i < near->len; i++) {
        const ScFloor *other = &g_array_index(near, ScFloor, i);
        const float area = other->tile.placed != floor->tile.placed
                               ? shared_area(&floor->facet, &other->facet)
                               : 0;
        if (area == 0)
            continue;
        Overlap *overlap = g_hash_table_lookup(overlaps, other->tile.placed);
        if (overlap == NULL) {
            overlap = g_memdup2(&(Overlap){0, sc_bounds_empty()}, sizeof(Overlap));
            g_hash_table_insert(overlaps, (gpointer)other->tile.placed, overlap);
        }
        overlap->area += area;
        overlap->place =
            sc_bounds_union(overlap->place, common_part(bounds, sc_facet_bounds(&other->facet)));
    }
}

/* From each other tile (ScPlaced) to its Overlap with this one's floors inside `shared`. */
static GHashTable *overlaps_of(ScPlacedIndex *index, const ScPlaced *tile, ScBounds shared)
{
    GHashTable *overlaps = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) floors = sc_placed_index_floors(index, shared);
    for (guint i = 0; i < floors->len; i++) {
        const ScFloor *floor = &g_array_index(floors, ScFloor, i);
        if (floor->tile.placed == tile &&
            fabsf(sc_facet_normal(&floor->facet).y) >= SC_MIN_FLOOR_NORMAL_Y)
            add_overlaps(overlaps, index, floor);
    }
    return overlaps;
}

/* Whether `copy` is the same piece in the same place, and can be deleted by itself. */
static bool is_spare_copy(const ScPlaced *copy, const ScPlaced *first)
{
    const ScTile *a = sc_tile_cast(&copy->record);
    const ScTile *b = sc_tile_cast(&first->record);
    return a != NULL && b != NULL && a->mesh == b->mesh && g_strcmp0(a->surface, b->surface) == 0 &&
           sc_transform_equal(&copy->transform, &first->transform) && !copy->locked &&
           copy->record.parent == first->record.parent && copy->record.original == SC_NO_ID;
}

/* Adds the other tiles of the problem to `reported`, so that a stack of copies is one problem. */
static void check_tile(ScPlacedIndex *index, const ScPlacedBox *tile, GHashTable *reported,
                       ScProblemSearch *search)
{
    const ScBounds shared = shared_box(index, tile);
    if (sc_bounds_is_empty(shared))
        return;
    g_autoptr(GHashTable) overlaps = overlaps_of(index, tile->placed, shared);
    g_autoptr(GArray) near = sc_placed_index_find(index, shared);
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(ScKey));
    ScBounds place = sc_bounds_empty();
    bool copies = true;
    for (guint i = 0; i < near->len; i++) {
        const ScPlaced *other = g_array_index(near, ScPlacedBox, i).placed;
        const Overlap *overlap = g_hash_table_lookup(overlaps, other);
        if (overlap == NULL || overlap->area < MIN_AREA ||
            !g_hash_table_add(reported, (gpointer)other))
            continue;
        const ScKey key = sc_record_key(&other->record);
        g_array_append_val(others, key);
        place = sc_bounds_union(place, overlap->place);
        copies = copies && is_spare_copy(other, tile->placed);
    }
    if (others->len == 0)
        return;
    g_hash_table_add(reported, (gpointer)tile->placed);
    ScProblem *problem = sc_report(
        search, &tile->placed->record,
        ngettext("%'u other floor overlaps it in the same plane, and will flicker",
                 "%'u other floors overlap it in the same plane, and will flicker", others->len),
        others->len);
    g_array_append_vals(problem->causes, others->data, others->len);
    problem->place = sc_bounds_grow(place, PLANE_SLACK);
    if (copies)
        problem->fix_label = ngettext("Delete the Copy", "Delete the Copies", others->len);
}

/* What is not solid is a decal or a rug, which is meant to lie on a floor. */
static bool is_visible_and_solid(const ScLevel *level, const ScRecord *record)
{
    return sc_tile_or_brush(record)->visible && sc_tile_is_solid(level, sc_tile_or_brush(record));
}

static void find(const ScLevel *level, ScProblemSearch *search)
{
    g_autoptr(ScPlacedIndex) index =
        sc_placed_index_new(level, SC_TILE_KINDS, is_visible_and_solid);
    g_autoptr(GArray) tiles =
        sc_placed_index_find(index, sc_bounds_grow((ScBounds){0}, G_MAXFLOAT));
    g_autoptr(GHashTable) reported = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < tiles->len; i++) {
        const ScPlacedBox *tile = &g_array_index(tiles, ScPlacedBox, i);
        if (!g_hash_table_contains(reported, tile->placed))
            check_tile(index, tile, reported, search);
    }
}

static void fix(ScEdit *edit, const ScProblem *problem)
{
    for (guint i = 1; i < problem->causes->len; i++)
        sc_edit_remove(edit, g_array_index(problem->causes, ScKey, i));
}

const ScProblemRule sc_rule_floor_overlap = {"floor-overlap", SC_SEVERITY_WARNING, find, fix};
