#include "editor/edits/motion.h"

#include "editor/edits/zone-ends.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

/* How far outside its mesh an origin may lie and still anchor it, as a share of the mesh's size. */
#define ANCHOR_REACH 0.5F
/* A share of a grid step. */
#define GRID_SLACK 1e-3F

float sc_snap(float value, float step)
{
    /* Adding zero turns -0 into 0. */
    return step > 0 ? roundf(value / step) * step + 0.0F : value;
}

vec3s sc_snap_vector(vec3s value, float step)
{
    return sc_vec3(sc_snap(value.x, step), sc_snap(value.y, step), sc_snap(value.z, step));
}

bool sc_is_movable(const ScRecord *record)
{
    if (record != NULL && record->kind == SC_KIND_LIGHT_AREA)
        return !sc_light_area_cast(record)->placed.locked;
    const ScGroup *group = sc_group_cast(record);
    const ScPlaced *placed = group != NULL ? &group->placed : sc_placed_cast(record);
    const ScLight *light = sc_light_cast(record);
    const ScZone *zone = sc_zone_cast(record);
    if (sc_terrain_cast(record) != NULL)
        return !sc_terrain_cast(record)->tile.placed.locked;
    if (zone != NULL)
        return !zone->start && !zone->locked;
    return placed != NULL ? !placed->locked
                          : light != NULL && sc_light_is_local(light) && !light->locked;
}

bool sc_origin_is_anchor(ScBounds own)
{
    const float reach = ANCHOR_REACH * glms_vec3_max(sc_bounds_size(own));
    return sc_bounds_overlap(sc_bounds_grow(own, reach), (ScBounds){0});
}

/* Their origins, unless those lie far from their members. */
static ScBounds anchors_of_groups(const ScLevel *level, const GArray *groups)
{
    ScBounds origins = sc_bounds_empty();
    for (guint i = 0; i < groups->len; i++) {
        const ScGroup *group = sc_group_cast(sc_level_find(level, g_array_index(groups, ScKey, i)));
        origins = sc_bounds_add(origins, group->placed.transform.position);
    }
    g_autoptr(GArray) all = sc_level_with_members(level, (const ScKey *)groups->data, groups->len);
    ScBounds members = sc_bounds_empty();
    for (guint i = 0; i < all->len; i++) {
        const ScRecord *record = sc_level_find(level, g_array_index(all, ScKey, i));
        if (sc_placed_cast(record) != NULL)
            members = sc_bounds_union(members, sc_level_bounds_of(level, record));
    }
    if (sc_bounds_is_empty(members))
        return origins;
    const float reach = ANCHOR_REACH * glms_vec3_max(sc_bounds_size(members));
    return sc_bounds_overlap(sc_bounds_grow(members, reach), origins) ? origins : members;
}

ScBounds sc_anchor_bounds(const ScLevel *level, const ScKey *keys, guint count)
{
    ScBounds bounds = sc_bounds_empty();
    g_autoptr(GArray) outer = sc_level_without_members(level, keys, count);
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < outer->len; i++) {
        const ScKey key = g_array_index(outer, ScKey, i);
        const ScRecord *record = sc_level_find(level, key);
        if (!sc_is_movable(record))
            continue;
        if (key.kind == SC_KIND_GROUP) {
            g_array_append_val(groups, key);
            continue;
        }
        const ScPlaced *placed = sc_placed_cast(record);
        if (placed != NULL && record->kind != SC_KIND_BRUSH &&
            sc_origin_is_anchor(sc_level_own_bounds_of(level, placed)))
            bounds = sc_bounds_add(bounds, placed->transform.position);
        else
            bounds = sc_bounds_union(bounds, sc_level_bounds_of(level, record));
    }
    return sc_bounds_union(bounds, anchors_of_groups(level, groups));
}

vec3s sc_middle_of_base(ScBounds bounds)
{
    const vec3s centre = sc_bounds_center(bounds);
    return sc_vec3(centre.x, bounds.min.y, centre.z);
}

ScMotion sc_motion_shift(vec3s offset)
{
    return (ScMotion){.change = {.position = offset, .scale = glms_vec3_one()}};
}

static bool is_odd_multiple(float value, float step)
{
    return step > 0 && fabsf(fmodf(fabsf(value) / step, 2) - 1) < GRID_SLACK;
}

ScMotion sc_motion_turn(ScBounds anchors, int axis, float degrees, float grid_step)
{
    ScMotion motion = {sc_transform_identity(), sc_middle_of_base(anchors)};
    motion.change.rotation.raw[axis] = degrees;
    const vec3s size = sc_bounds_size(anchors);
    if (axis == 1 && is_odd_multiple(degrees, 90) && is_odd_multiple(size.x - size.z, grid_step)) {
        /* The next quarter turn shifts the other way, so turning round and round does not drift. */
        const float shift = copysignf(grid_step / 2, size.x - size.z);
        motion.change.position = sc_vec3(shift, 0, shift);
    }
    return motion;
}

ScMotion sc_motion_scale(vec3s pivot, vec3s factors)
{
    return (ScMotion){{.scale = factors}, pivot};
}

mat4s sc_motion_matrix(const ScMotion *motion)
{
    mat4s matrix = sc_transform_matrix(&motion->change);
    const vec3s carried = glms_mat4_mulv3(matrix, motion->pivot, 0);
    const vec3s back = glms_vec3_sub(motion->pivot, carried);
    matrix.col[3] = glms_vec4(glms_vec3_add(back, motion->change.position), 1);
    return matrix;
}

static mat4s turn_matrix(vec3s rotation)
{
    return sc_transform_matrix(&(ScTransform){.rotation = rotation, .scale = glms_vec3_one()});
}

static vec3s turned(vec3s rotation, vec3s by)
{
    if (by.x == 0 && by.z == 0) {
        /* Y turns last, so the angles just add up, and stay exact. */
        const float sum = remainderf(rotation.y + by.y, 360) + 0.0F;
        return sc_vec3(rotation.x, sum == -180 ? 180 : sum, rotation.z);
    }
    const mat4s both = glms_mat4_mul(turn_matrix(by), turn_matrix(rotation));
    ScTransform result;
    return sc_transform_from_matrix(&both, &result) ? result.rotation : rotation;
}

static void scale_placed(ScPlaced *placed, vec3s factors)
{
    const mat4s axes = turn_matrix(placed->transform.rotation);
    const bool even = factors.x == factors.y && factors.y == factors.z;
    for (int axis = 0; axis < 3; axis++) {
        const vec3s stretched = glms_vec3_mul(glms_vec3(axes.col[axis]), factors);
        float *scale = &placed->transform.scale.raw[axis];
        *scale *= even ? factors.x : glms_vec3_norm(stretched);
        if (placed->record.kind == SC_KIND_BRUSH || placed->record.kind == SC_KIND_LIGHT_AREA)
            *scale = MAX(*scale, (float)SC_MIN_BRUSH_SIZE);
    }
}

void sc_edit_move_with_ends(ScEdit *edit, const ScKey *keys, guint count, const GArray *ends,
                            const ScMotion *motion)
{
    const mat4s matrix = sc_motion_matrix(motion);
    g_autoptr(GArray) outer = sc_level_without_members(sc_edit_level(edit), keys, count);
    for (guint i = 0; i < outer->len; i++) {
        const ScRecord *record = sc_edit_find(edit, g_array_index(outer, ScKey, i));
        if (!sc_is_movable(record) || record->kind == SC_KIND_ZONE)
            continue;
        if (record->kind == SC_KIND_LIGHT) {
            ScLight *light = SC_EDIT(ScLight, edit, record);
            light->position = sc_matrix_point(&matrix, light->position);
            if (light->type == SC_LIGHT_SPOT)
                sc_matrix_turn_angles(&matrix, &light->azimuth, &light->elevation);
            continue;
        }
        ScPlaced *placed = SC_EDIT(ScPlaced, edit, record);
        ScTransform *transform = &placed->transform;
        transform->position = sc_matrix_point(&matrix, transform->position);
        if (!glms_vec3_eq(motion->change.scale, 1))
            scale_placed(placed, motion->change.scale);
        if (!glms_vec3_eq(motion->change.rotation, 0))
            transform->rotation = turned(transform->rotation, motion->change.rotation);
    }
    for (guint i = 0; i < ends->len; i++)
        sc_edit_move_zone_end(edit, &g_array_index(ends, ScZoneEnd, i), &matrix);
}

void sc_edit_move(ScEdit *edit, const ScKey *keys, guint count, const ScMotion *motion)
{
    g_autoptr(GArray) ends = sc_zone_ends_find(sc_edit_level(edit), keys, count, false);
    sc_edit_move_with_ends(edit, keys, count, ends, motion);
}

void sc_edit_mirror(ScEdit *edit, const ScKey *keys, guint count, int axis)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScBounds anchors = sc_anchor_bounds(level, keys, count);
    if (sc_bounds_is_empty(anchors))
        return;
    ScMotion motion = sc_motion_scale(sc_bounds_center(anchors), glms_vec3_one());
    motion.change.scale.raw[axis] = -1;
    const mat4s matrix = sc_motion_matrix(&motion);
    g_autoptr(GArray) outer = sc_level_without_members(level, keys, count);
    for (guint i = 0; i < outer->len; i++) {
        const ScRecord *record = sc_level_find(level, g_array_index(outer, ScKey, i));
        if (sc_is_movable(record) && record->kind != SC_KIND_ZONE)
            sc_record_type(record->kind)->transform(sc_edit_change(edit, record), &matrix);
    }
    g_autoptr(GArray) ends = sc_zone_ends_find(level, keys, count, false);
    for (guint i = 0; i < ends->len; i++)
        sc_edit_move_zone_end(edit, &g_array_index(ends, ScZoneEnd, i), &matrix);
}
