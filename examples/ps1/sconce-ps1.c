#include "sconce-ps1.h"

#include <stddef.h>

#define TIM_HAS_PALETTE 8U
#define REGION_BITS 5U
/* Two planes can each add a corner to a triangle. */
#define MAX_SLICE_CORNERS 5

const SpsLevel *sps_open(const void *data, uint32_t size)
{
    const SpsLevel *level = data;
    if ((uintptr_t)data % 4 != 0 || size < sizeof *level)
        return NULL;
    for (int i = 0; i < 4; i++) {
        if (level->magic[i] != "SCPS"[i])
            return NULL;
    }
    return level->version == SPS_VERSION && level->size <= size ? level : NULL;
}

const SpsImage *sps_tim(const SpsLevel *level, uint32_t index, const SpsImage **palette)
{
    const uint32_t *file = SPS_AT(uint32_t, level, SPS_ARRAY(SpsArray, level, tims)[index].offset);
    const SpsImage *first = (const SpsImage *)&file[2];
    *palette = file[1] & TIM_HAS_PALETTE ? first : NULL;
    return *palette != NULL ? SPS_AT(SpsImage, first, first->bytes) : first;
}

int32_t sps_divide(int64_t dividend, int32_t divisor)
{
    if (dividend == (int32_t)dividend)
        return (int32_t)dividend / divisor;
    uint64_t rest = dividend < 0 ? -dividend : dividend;
    uint64_t step = (uint64_t)(uint32_t)(divisor < 0 ? -divisor : divisor) << 30U;
    int32_t quotient = 0;
    for (int32_t bit = 1 << 30; bit != 0; bit >>= 1, step >>= 1U) {
        if (rest >= step) {
            rest -= step;
            quotient += bit;
        }
    }
    return (dividend < 0) != (divisor < 0) ? -quotient : quotient;
}

int32_t sps_square_root(uint64_t value)
{
    uint32_t root = 0;
    for (uint32_t bit = value >> 32U != 0 ? 1U << 30U : 1U << 15U; bit != 0; bit >>= 1U) {
        if ((uint64_t)(root | bit) * (root | bit) <= value)
            root |= bit;
    }
    return (int32_t)root;
}

uint32_t sps_region_at(const SpsLevel *level, SpsPoint point)
{
    /* Shifts round down, where a division would round towards zero. */
    const int32_t column = (point.x >> 8) - level->grid_origin[0];
    const int32_t row = (point.z >> 8) - level->grid_origin[1];
    if (column < 0 || row < 0 || column >= level->grid_size[0] || row >= level->grid_size[1])
        return SPS_NO_REGION;
    const uint32_t cell = row * level->grid_size[0] + column;
    const uint32_t *runs = SPS_ARRAY(uint32_t, level, cell_runs);
    uint32_t low = 0;
    for (uint32_t high = level->cell_runs.count - 1; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (runs[middle] >> REGION_BITS > cell)
            high = middle;
        else
            low = middle + 1;
    }
    return runs[low] % SPS_REGIONS;
}

bool sps_region_is_drawn(const SpsLevel *level, uint32_t camera_region, uint32_t region)
{
    return camera_region == SPS_NO_REGION || region == SPS_NO_REGION ||
           (level->masks[camera_region] >> region & 1U) != 0;
}

static bool box_holds(const SpsPoint *min, const SpsPoint *max, SpsPoint point)
{
    return point.x >= min->x && point.x <= max->x && point.y >= min->y && point.y <= max->y &&
           point.z >= min->z && point.z <= max->z;
}

const SpsZone *sps_zone_fired(const SpsLevel *level, SpsPoint point)
{
    const SpsZone *zone = SPS_ARRAY(SpsZone, level, zones);
    for (const SpsZone *end = zone + level->zones.count; zone < end; zone++) {
        if (zone->kind != SPS_ZONE_VOLUME && box_holds(&zone->min, &zone->max, point))
            return zone;
    }
    return NULL;
}

const SpsZone *sps_volume_at(const SpsLevel *level, SpsPoint point, const SpsZone *outside)
{
    /* They are listed from the smallest to the largest. */
    const SpsZone *zone = SPS_ARRAY(SpsZone, level, zones);
    for (const SpsZone *end = zone + level->zones.count; zone < end; zone++) {
        if (zone->kind == SPS_ZONE_VOLUME && box_holds(&zone->min, &zone->max, point))
            return zone;
    }
    return outside;
}

static bool same_text(const char *a, const char *b)
{
    while (*a != '\0' && *a == *b) {
        a++;
        b++;
    }
    return *a == *b;
}

const SpsProperty *sps_property(const SpsLevel *level, const SpsObject *object, const char *key)
{
    const SpsProperty *first = SPS_ARRAY(SpsProperty, level, properties) + object->properties.first;
    for (uint32_t i = 0; i < object->properties.count; i++) {
        if (same_text(SPS_AT(char, level, first[i].key), key))
            return &first[i];
    }
    return NULL;
}

static bool hull_holds(const SpsLevel *level, SpsRange hull, SpsPoint point)
{
    const SpsPlane *plane = SPS_ARRAY(SpsPlane, level, planes) + hull.first;
    for (const SpsPlane *end = plane + hull.count; plane < end; plane++) {
        if ((int64_t)plane->normal[0] * point.x + (int64_t)plane->normal[1] * point.y +
                (int64_t)plane->normal[2] * point.z >
            (int64_t)plane->distance * SPS_ONE)
            return false;
    }
    return true;
}

bool sps_trigger_holds(const SpsLevel *level, const SpsObject *trigger, SpsPoint point)
{
    if (!box_holds(&trigger->min, &trigger->max, point))
        return false;
    const SpsPoint own = {point.x - trigger->position.x, point.y - trigger->position.y,
                          point.z - trigger->position.z};
    const SpsRange *hulls = SPS_ARRAY(SpsRange, level, hulls) + trigger->hulls.first;
    for (uint32_t i = 0; i < trigger->hulls.count; i++) {
        if (hull_holds(level, hulls[i], own))
            return true;
    }
    return false;
}

/* The entries of `column_faces` for all that is within SPS_MAX_RADIUS of the point's column. */
static SpsRange faces_near(const SpsLevel *level, SpsPoint point)
{
    const int32_t column = (point.x - level->column_origin[0]) >> level->column_shift;
    const int32_t row = (point.z - level->column_origin[1]) >> level->column_shift;
    if (column < 0 || row < 0 || column >= level->column_count[0] || row >= level->column_count[1])
        return (SpsRange){0, 0};
    const uint32_t *start =
        SPS_ARRAY(uint32_t, level, columns) + row * level->column_count[0] + column;
    return (SpsRange){start[0], start[1] - start[0]};
}

static bool is_outside(int32_t a, int32_t b, int32_t c, int32_t low, int32_t high)
{
    return (a < low && b < low && c < low) || (a > high && b > high && c > high);
}

/* The face of an entry of `column_faces`, with its corners counted from `base`. NULL unless it has
 * one of `flags` and may touch the cylinder that stands there. */
static inline const SpsFace *face_in_reach(const SpsLevel *level, uint32_t entry, uint32_t flags,
                                           SpsPoint base, int32_t height, int32_t radius,
                                           SpsPoint corners[3])
{
    const SpsFace *face =
        &SPS_ARRAY(SpsFace, level, faces)[SPS_ARRAY(uint16_t, level, column_faces)[entry]];
    const SpsPoint *points = SPS_ARRAY(SpsPoint, level, points);
    const SpsPoint *a = &points[face->corners[0]];
    const SpsPoint *b = &points[face->corners[1]];
    const SpsPoint *c = &points[face->corners[2]];
    if (is_outside(a->y, b->y, c->y, base.y, base.y + height) ||
        is_outside(a->x, b->x, c->x, base.x - radius, base.x + radius) ||
        is_outside(a->z, b->z, c->z, base.z - radius, base.z + radius) ||
        (SPS_ARRAY(SpsSurface, level, surfaces)[face->surface].flags & flags) == 0)
        return NULL;
    corners[0] = (SpsPoint){a->x - base.x, a->y - base.y, a->z - base.z};
    corners[1] = (SpsPoint){b->x - base.x, b->y - base.y, b->z - base.z};
    corners[2] = (SpsPoint){c->x - base.x, c->y - base.y, c->z - base.z};
    return face;
}

/* Whether the origin is in the triangle, as seen from above. */
static bool covers_origin(const SpsPoint corners[3])
{
    bool left = false;
    bool right = false;
    for (int i = 0; i < 3; i++) {
        const SpsPoint *to = &corners[i == 2 ? 0 : i + 1];
        const int64_t side = (int64_t)corners[i].x * to->z - (int64_t)corners[i].z * to->x;
        left |= side < 0;
        right |= side > 0;
    }
    return left != right;
}

bool sps_cast_down(const SpsLevel *level, SpsPoint top, int32_t bottom, uint32_t flags, SpsHit *hit)
{
    const SpsRange near = faces_near(level, top);
    const SpsPoint base = {top.x, bottom, top.z};
    *hit = (SpsHit){bottom, NULL, NULL};
    for (uint32_t i = near.first; i < near.first + near.count; i++) {
        SpsPoint at[3];
        const SpsFace *face = face_in_reach(level, i, flags, base, top.y - bottom, 0, at);
        if (face == NULL || face->normal[1] == 0 || !covers_origin(at))
            continue;
        const int64_t rise = (int64_t)face->normal[0] * at->x + (int64_t)face->normal[2] * at->z;
        const int32_t y = bottom + at->y + sps_divide(rise, face->normal[1]);
        if (y >= hit->y && y <= top.y)
            *hit = (SpsHit){y, face, &SPS_ARRAY(SpsSurface, level, surfaces)[face->surface]};
    }
    return hit->face != NULL;
}

/* Keeps the part of a polygon that is above the height `y`, or with a `sign` of -1 below it. */
static int slice(const SpsPoint *in, int count, int32_t y, int32_t sign, SpsPoint *out)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const SpsPoint *from = &in[i];
        const SpsPoint *to = &in[i + 1 == count ? 0 : i + 1];
        const bool inside = sign * (from->y - y) > 0;
        if (inside)
            out[kept++] = *from;
        if (inside == (sign * (to->y - y) > 0))
            continue;
        const int32_t rise = to->y - from->y;
        out[kept++] =
            (SpsPoint){from->x + sps_divide((int64_t)(to->x - from->x) * (y - from->y), rise), y,
                       from->z + sps_divide((int64_t)(to->z - from->z) * (y - from->y), rise)};
    }
    return kept;
}

/* The point of an edge that is nearest to the origin, as seen from above. */
static SpsPoint nearest_on(const SpsPoint *from, const SpsPoint *to)
{
    const int32_t east = to->x - from->x;
    const int32_t south = to->z - from->z;
    const int64_t along = -((int64_t)from->x * east + (int64_t)from->z * south);
    const int64_t squared = (int64_t)east * east + (int64_t)south * south;
    if (along <= 0 || along >= squared)
        return along <= 0 ? *from : *to;
    const int32_t length = sps_square_root(squared);
    const int32_t aside = sps_divide((int64_t)from->x * south - (int64_t)from->z * east, length);
    return (SpsPoint){sps_divide((int64_t)aside * south, length), 0,
                      sps_divide((int64_t)aside * -east, length)};
}

SpsPoint sps_push_out(const SpsLevel *level, SpsPoint base, int32_t height, int32_t radius)
{
    const SpsRange near = faces_near(level, base);
    for (uint32_t i = near.first; i < near.first + near.count; i++) {
        SpsPoint corners[MAX_SLICE_CORNERS];
        SpsPoint upper[MAX_SLICE_CORNERS];
        if (face_in_reach(level, i, SPS_SOLID, base, height, radius, corners) == NULL)
            continue;
        const int count = slice(upper, slice(corners, 3, 0, 1, upper), height, -1, corners);
        SpsPoint nearest = {0, 0, 0};
        int64_t least = radius * radius;
        for (int edge = 0; edge < count; edge++) {
            const SpsPoint point = nearest_on(&corners[edge], &corners[(edge + 1) % count]);
            const int64_t squared = (int64_t)point.x * point.x + (int64_t)point.z * point.z;
            if (squared < least) {
                nearest = point;
                least = squared;
            }
        }
        if (nearest.x == 0 && nearest.z == 0)
            continue;
        const int32_t distance = sps_square_root(least);
        base.x -= nearest.x * (radius - distance) / distance;
        base.z -= nearest.z * (radius - distance) / distance;
    }
    return base;
}
