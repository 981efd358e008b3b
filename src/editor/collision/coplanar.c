/* A point goes by moving onto a neighbour. Inside a flat area, or along a straight edge of it, that
 * covers the same ground as long as no triangle turns over. */
#include "editor/collision/coplanar.h"

#include "model/geometry/facet.h"
#include "model/geometry/weld.h"

/* In cells: how far a point may be off a plane or a line, and the least width of a new triangle. */
#define SLACK 3e-4F
#define MIN_WIDTH 4e-3F
/* In cells: a triangle that is no wider is a line. */
#define NO_WIDTH 1e-6F
/* A point with more triangles stays, so that the time grows in step with their number. */
#define MAX_FAN 64
#define NONE G_MAXUINT32
#define REMOVED G_MAXUINT32 /* as a tag */

typedef struct {
    const vec3s *points;
    ScTaggedTriangle *triangles;
    /* The corners at each point, as a linked list. Corner 3t + i is corner i of triangle t. */
    uint32_t *first_corner, *next_corner;
    uint32_t *changed_in; /* of each point: the last pass that changed one of its triangles */
    uint32_t pass;
} Merger;

/* A triangle round a point, whose other corners are `next` and `previous`. */
typedef struct {
    uint32_t corner, tag;
    uint32_t next, previous;
    vec3s cross;
} Sector;

/* The triangles round a point that have one tag and one plane, and face one way. */
typedef struct {
    uint32_t point;
    const Sector *sectors;
    guint count;
    vec3s normal;
    uint32_t target; /* that the point is to move onto */
} Area;

static guint gather_sectors(const Merger *merger, uint32_t point, Sector sectors[MAX_FAN])
{
    guint count = 0;
    for (uint32_t *link = &merger->first_corner[point]; *link != NONE;) {
        const uint32_t corner = *link;
        const ScTaggedTriangle *triangle = &merger->triangles[corner / 3];
        if (triangle->tag == REMOVED) {
            *link = merger->next_corner[corner];
            continue;
        }
        if (count == MAX_FAN)
            return 0;
        const uint32_t next = triangle->points[(corner + 1) % 3];
        const uint32_t previous = triangle->points[(corner + 2) % 3];
        const ScFacet facet = {
            {merger->points[point], merger->points[next], merger->points[previous]}};
        sectors[count++] = (Sector){corner, triangle->tag, next, previous, sc_facet_cross(&facet)};
        link = &merger->next_corner[corner];
    }
    return count;
}

static void swap_sectors(Sector *a, Sector *b)
{
    const Sector kept = *a;
    *a = *b;
    *b = kept;
}

static bool lies_in(const Merger *merger, const Area *area, uint32_t point)
{
    const vec3s way = glms_vec3_sub(merger->points[point], merger->points[area->point]);
    return fabsf(glms_vec3_dot(way, area->normal)) <= SLACK;
}

/* Moves the area of the largest sector, whose plane is the most exact, to the front. */
static Area take_area(const Merger *merger, uint32_t point, Sector *sectors, guint count)
{
    for (guint i = 1; i < count; i++) {
        if (glms_vec3_norm2(sectors[i].cross) > glms_vec3_norm2(sectors[0].cross))
            swap_sectors(&sectors[0], &sectors[i]);
    }
    const vec3s cross = sectors[0].cross;
    Area area = {point, sectors, 1, glms_vec3_divs(cross, glms_vec3_norm(cross)), NONE};
    for (guint i = 1; i < count; i++) {
        if (sectors[i].tag == sectors[0].tag && glms_vec3_dot(sectors[i].cross, cross) > 0 &&
            lies_in(merger, &area, sectors[i].next) && lies_in(merger, &area, sectors[i].previous))
            swap_sectors(&sectors[area.count++], &sectors[i]);
    }
    return area;
}

/* The neighbours to which the area's outline runs from the point; none if the point is inside. */
static guint list_outline(const Area *area, uint32_t ends[2 * MAX_FAN])
{
    guint count = 0;
    for (guint i = 0; i < 2 * area->count; i++) {
        const Sector *own = &area->sectors[i / 2];
        const uint32_t neighbour = i % 2 == 0 ? own->next : own->previous;
        int balance = 0;
        for (const Sector *each = area->sectors; each < area->sectors + area->count; each++)
            balance += (each->next == neighbour) - (each->previous == neighbour);
        for (guint known = 0; known < count && balance != 0; known++)
            balance = ends[known] == neighbour ? 0 : balance;
        if (balance != 0)
            ends[count++] = neighbour;
    }
    return count;
}

static bool is_straight(const Merger *merger, uint32_t point, const uint32_t ends[2])
{
    const vec3s back = glms_vec3_sub(merger->points[ends[0]], merger->points[point]);
    const vec3s ahead = glms_vec3_sub(merger->points[ends[1]], merger->points[point]);
    return glms_vec3_dot(back, ahead) < 0 &&
           glms_vec3_norm(glms_vec3_cross(back, ahead)) <= SLACK * glms_vec3_distance(back, ahead);
}

static bool can_move(const Merger *merger, const Area *area, uint32_t target)
{
    for (const Sector *each = area->sectors; each < area->sectors + area->count; each++) {
        const ScFacet moved = {
            {merger->points[target], merger->points[each->next], merger->points[each->previous]}};
        if (each->next != target && each->previous != target &&
            !(glms_vec3_dot(sc_facet_cross(&moved), area->normal) >=
              MIN_WIDTH * sc_facet_longest_edge(&moved)))
            return false;
    }
    return true;
}

/* The nearest that will do, or NONE. */
static uint32_t choose_target(const Merger *merger, const Area *area, const uint32_t *candidates,
                              guint count)
{
    uint32_t best = NONE;
    float least = INFINITY;
    for (guint i = 0; i < count; i++) {
        const float distance =
            glms_vec3_distance2(merger->points[area->point], merger->points[candidates[i]]);
        if (distance < least && can_move(merger, area, candidates[i])) {
            least = distance;
            best = candidates[i];
        }
    }
    return best;
}

static void move_point(const Merger *merger, const Area *area)
{
    for (const Sector *each = area->sectors; each < area->sectors + area->count; each++) {
        ScTaggedTriangle *triangle = &merger->triangles[each->corner / 3];
        merger->changed_in[each->next] = merger->changed_in[each->previous] = merger->pass;
        if (each->next == area->target || each->previous == area->target) {
            triangle->tag = REMOVED;
            continue;
        }
        uint32_t *link = &merger->first_corner[area->point];
        while (*link != each->corner)
            link = &merger->next_corner[*link];
        *link = merger->next_corner[each->corner];
        triangle->points[each->corner % 3] = area->target;
        merger->next_corner[each->corner] = merger->first_corner[area->target];
        merger->first_corner[area->target] = each->corner;
    }
}

/* An area that has the point inside loses it whatever the others do, such as a floor under a wall.
 * Those that it bounds lose it together or not at all. */
static bool remove_point(const Merger *merger, uint32_t point)
{
    Sector sectors[MAX_FAN];
    Area bounded[MAX_FAN];
    const guint count = gather_sectors(merger, point, sectors);
    guint bounded_count = 0;
    bool straight = true;
    bool moved = false;
    for (guint done = 0; done < count;) {
        Area area = take_area(merger, point, sectors + done, count - done);
        done += area.count;
        uint32_t ends[2 * MAX_FAN];
        const guint end_count = list_outline(&area, ends);
        if (end_count > 0) {
            straight = straight && end_count == 2 && is_straight(merger, point, ends);
            area.target = straight ? choose_target(merger, &area, ends, 2) : NONE;
            straight = area.target != NONE;
            bounded[bounded_count++] = area;
            continue;
        }
        for (guint i = 0; i < area.count; i++)
            ends[i] = area.sectors[i].next;
        area.target = choose_target(merger, &area, ends, area.count);
        if (area.target != NONE)
            move_point(merger, &area);
        moved |= area.target != NONE;
    }
    for (guint i = 0; straight && i < bounded_count; i++)
        move_point(merger, &bounded[i]);
    return moved || (straight && bounded_count > 0);
}

/* Tries the points that the last pass changed. Neighbours of a removed point wait for the next, so
 * that triangles grow evenly. */
static bool run_pass(Merger *merger, guint point_count)
{
    bool any = false;
    merger->pass++;
    for (uint32_t point = 0; point < point_count; point++) {
        if (merger->changed_in[point] == merger->pass - 1)
            any |= remove_point(merger, point);
    }
    return any;
}

static void drop_useless(const vec3s *points, GArray *triangles)
{
    ScTaggedTriangle *all = (ScTaggedTriangle *)triangles->data;
    for (ScTaggedTriangle *each = all; each < all + triangles->len; each++) {
        /* Lowest point first, so that equal triangles are equal byte for byte. */
        while (each->points[0] > MIN(each->points[1], each->points[2]))
            *each =
                (ScTaggedTriangle){{each->points[1], each->points[2], each->points[0]}, each->tag};
    }
    g_autofree guint *numbers = sc_weld_identical(all, triangles->len, sizeof *all);
    guint distinct = 0;
    guint kept = 0;
    for (guint i = 0; i < triangles->len; i++) {
        if (numbers[i] < distinct)
            continue;
        distinct++;
        const uint32_t *own = all[i].points;
        const ScFacet facet = {{points[own[0]], points[own[1]], points[own[2]]}};
        if (all[i].tag != REMOVED &&
            glms_vec3_norm(sc_facet_cross(&facet)) > NO_WIDTH * sc_facet_longest_edge(&facet))
            all[kept++] = all[i];
    }
    g_array_set_size(triangles, kept);
}

bool sc_merge_coplanar(const GArray *points, GArray *triangles, ScProgress *progress,
                       GError **error)
{
    if (triangles->len == 0)
        return true;
    drop_useless((const vec3s *)points->data, triangles);
    g_autofree uint32_t *first_corner = g_new(uint32_t, points->len);
    g_autofree uint32_t *next_corner = g_new(uint32_t, 3 * (size_t)triangles->len + 1);
    g_autofree uint32_t *changed_in = g_new0(uint32_t, points->len);
    Merger merger = {(const vec3s *)points->data, (ScTaggedTriangle *)triangles->data, first_corner,
                     next_corner, changed_in};
    for (guint point = 0; point < points->len; point++)
        first_corner[point] = NONE;
    for (uint32_t corner = 0; corner < 3 * triangles->len; corner++) {
        const uint32_t point = merger.triangles[corner / 3].points[corner % 3];
        next_corner[corner] = first_corner[point];
        first_corner[point] = corner;
    }
    while (run_pass(&merger, points->len)) {
        if (sc_progress_cancelled(progress, error))
            return false;
    }
    drop_useless(merger.points, triangles);
    return true;
}
