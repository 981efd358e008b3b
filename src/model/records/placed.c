#include "model/records/placed.h"

#include <glib/gi18n.h>

const ScPlaced *sc_placed_cast(const ScRecord *record)
{
    const bool placed = record != NULL && (SC_KIND_BIT(record->kind) & SC_PLACED_KINDS);
    return placed ? (const ScPlaced *)record : NULL;
}

bool sc_placed_finish(ScRecord *record, GError **error)
{
    ScPlaced *placed = (ScPlaced *)record;
    for (int axis = 0; axis < 3; axis++) {
        if (!isnormal(placed->transform.scale.raw[axis]))
            return sc_fail(error, SC_ERROR_INVALID, _("scale[%d]: a scale cannot be zero"), axis);
    }
    placed->matrix = sc_transform_matrix(&placed->transform);
    return true;
}

void sc_placed_transform(ScRecord *record, const mat4s *matrix)
{
    ScTransform *transform = &((ScPlaced *)record)->transform;
    const ScTransform turn = {.rotation = transform->rotation,
                              .scale = glms_vec3_sign(transform->scale)};
    const mat4s both = glms_mat4_mul(*matrix, sc_transform_matrix(&turn));
    ScTransform result;
    /* A mere shift leaves the angles exactly as they were written. */
    if (!sc_matrix_only_shifts(matrix) && sc_transform_from_matrix(&both, &result)) {
        transform->rotation = result.rotation;
        transform->scale = glms_vec3_scale(glms_vec3_abs(transform->scale), result.scale.y);
        transform->scale.x = copysignf(transform->scale.x, result.scale.x);
    }
    transform->position = sc_matrix_point(matrix, transform->position);
}
