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
