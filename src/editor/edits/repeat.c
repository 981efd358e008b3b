#include "editor/edits/repeat.h"

#include "model/level/level-query.h"

#define DATA_KEY "sc-repeat"
/* How far the ratios of three scales may differ, as a share, and still be even. */
#define SCALE_TOLERANCE 1e-3F

typedef struct {
    ScKey original, copy;
    bool linked;
    bool measured;
    ScMotion step;
} Repeat;

static void forget_with_level(ScDocument *document, const ScChange *change, Repeat *repeat)
{
    if (change->key_count == 0)
        *repeat = (Repeat){0};
}

void sc_repeat_remember(ScDocument *document, ScKey original, ScKey copy, bool linked)
{
    Repeat *repeat = g_object_get_data(G_OBJECT(document), DATA_KEY);
    if (repeat == NULL) {
        repeat = g_new(Repeat, 1);
        g_object_set_data_full(G_OBJECT(document), DATA_KEY, repeat, g_free);
        g_signal_connect(document, "changed", G_CALLBACK(forget_with_level), repeat);
    }
    *repeat = (Repeat){original, copy, linked};
}

static ScTransform transform_of(const ScLevel *level, const ScRecord *record)
{
    const ScPlaced *placed =
        record->kind == SC_KIND_GROUP ? &sc_group_cast(record)->placed : sc_placed_cast(record);
    if (placed != NULL)
        return placed->transform;
    const ScBounds bounds = sc_level_bounds_of(level, record);
    return (ScTransform){sc_bounds_is_empty(bounds) ? glms_vec3_zero() : sc_bounds_center(bounds),
                         .scale = glms_vec3_one()};
}

static ScMotion step_between(ScTransform from, ScTransform to)
{
    const vec3s ratios = glms_vec3_abs(glms_vec3_div(to.scale, from.scale));
    const bool even = glms_vec3_min(ratios) > (1 - SCALE_TOLERANCE) * glms_vec3_max(ratios);
    ScMotion step = sc_motion_shift(glms_vec3_zero());
    if (from.rotation.x == to.rotation.x && from.rotation.z == to.rotation.z) {
        step.change.rotation.y = remainderf(to.rotation.y - from.rotation.y, 360);
    } else {
        from.scale = to.scale = glms_vec3_one();
        const mat4s turn =
            glms_mat4_mul(sc_transform_matrix(&to), glms_mat4_inv(sc_transform_matrix(&from)));
        sc_transform_from_matrix(&turn, &step.change);
    }
    step.pivot = from.position;
    step.change.position = glms_vec3_sub(to.position, from.position);
    step.change.scale = glms_vec3_broadcast(even ? ratios.x : 1);
    return step;
}

bool sc_repeat_step(ScDocument *document, ScMotion *step, bool *linked)
{
    Repeat *repeat = g_object_get_data(G_OBJECT(document), DATA_KEY);
    if (repeat == NULL || repeat->copy.id == SC_NO_ID)
        return false;
    const ScLevel *level = sc_document_level(document);
    const ScRecord *original = sc_level_find(level, repeat->original);
    const ScRecord *copy = sc_level_find(level, repeat->copy);
    if (!repeat->measured && original != NULL && copy != NULL) {
        repeat->step = step_between(transform_of(level, original), transform_of(level, copy));
        repeat->measured = true;
    }
    *step = repeat->step;
    *linked = repeat->linked;
    return repeat->measured;
}
