#include "editor/edits/drop.h"

#include "editor/edits/motion.h"
#include "editor/spatial/pick.h"
#include "model/game/collision-shapes.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

#include <glib/gi18n.h>

/* In cells: how far past a surface a ray goes on. */
#define RAY_GAP 0.01F
#define MAX_SURFACES_CROSSED 256
/* An origin in this lowest share of a piece's height is its foot, and what is below is roots. */
#define FOOT_SHARE 0.3F

/* `falling` is sorted. */
static ScHit ground_below(const ScLevel *level, const GArray *falling, vec3s from)
{
    for (int i = 0; i < MAX_SURFACES_CROSSED; i++) {
        const ScHit hit = sc_pick(level, (ScRay){from, sc_vec3(0, -1, 0)}, SC_PICK_SURFACE);
        if (!hit.found ||
            (sc_tile_is_solid(level, sc_tile_or_brush(sc_level_find(level, hit.key))) &&
             bsearch(&hit.key, falling->data, falling->len, sizeof(ScKey), sc_key_compare) == NULL))
            return hit;
        from.y = hit.point.y - RAY_GAP;
    }
    return (ScHit){0};
}

static vec3s foot_of(const ScRecord *record, ScBounds bounds)
{
    const ScPlaced *placed =
        record->kind == SC_KIND_GROUP ? &sc_group_cast(record)->placed : sc_placed_cast(record);
    ScBounds lowest = bounds;
    lowest.max.y = glm_lerp(bounds.min.y, bounds.max.y, FOOT_SHARE);
    const vec3s origin = placed != NULL ? placed->transform.position : bounds.min;
    return sc_bounds_overlap(sc_bounds_grow(lowest, RAY_GAP), (ScBounds){origin, origin})
               ? origin
               : sc_middle_of_base(bounds);
}

bool sc_drop_selection(ScDocument *document, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    const ScSelection *selection = sc_document_selection(document);
    g_autoptr(GArray) outer = sc_level_without_members(level, sc_selection_keys(selection),
                                                       sc_selection_count(selection));
    g_autoptr(GArray) falling = sc_level_with_members(level, (ScKey *)outer->data, outer->len);
    const float sky = sc_level_bounds(level).max.y + 1;
    g_autoptr(ScEdit) edit = sc_document_edit(document, _("Drop to Ground"));
    for (guint i = 0; i < outer->len; i++) {
        const ScKey key = g_array_index(outer, ScKey, i);
        const ScRecord *record = sc_level_find(level, key);
        if (!sc_is_movable(record))
            continue;
        const ScBounds bounds = sc_level_bounds_of(level, record);
        const vec3s foot = foot_of(record, bounds);
        /* From its top, so that what is partly buried comes up. */
        ScHit ground =
            ground_below(level, falling, sc_vec3(foot.x, bounds.max.y + RAY_GAP, foot.z));
        if (!ground.found)
            ground = ground_below(level, falling, sc_vec3(foot.x, sky, foot.z));
        const ScMotion fall = sc_motion_shift(sc_vec3(0, ground.point.y - foot.y, 0));
        if (ground.found)
            sc_edit_move(edit, &key, 1, &fall);
    }
    if (sc_edit_is_empty(edit))
        return sc_fail(error, SC_ERROR_INVALID, _("There is no ground under the selection"));
    return sc_document_apply(document, g_steal_pointer(&edit), error);
}
