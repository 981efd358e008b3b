#include "editor/edits/flatten.h"

#include "editor/edits/riders.h"
#include "model/paths/path.h"
#include "model/terrain/field.h"

#include <glib/gi18n.h>

/* In squares. The first makes every triangle under the ribbon level. */
#define VERGE 1.0F
#define EMBANKMENT 2.0F

/* The place on a path that is nearest to a vertex, seen from above. */
typedef struct {
    float inside; /* how far the vertex is within the path's reach; 0 if it is not */
    float height;
} Nearest;

static Nearest nearest_between(vec3s from, vec3s to, float reach, vec3s point)
{
    const vec2s way = {{to.x - from.x, to.z - from.z}};
    const float along = (point.x - from.x) * way.x + (point.z - from.z) * way.y;
    const vec3s place =
        glms_vec3_lerp(from, to, along > 0 ? fminf(along / glms_vec2_norm2(way), 1) : 0);
    return (Nearest){reach - hypotf(point.x - place.x, point.z - place.z), place.y};
}

/* `nearest` has an entry for each vertex of the terrain. */
static void survey(const ScTerrain *terrain, vec3s from, vec3s to, float reach, Nearest *nearest)
{
    const ScTerrainRange range = sc_terrain_vertices_in(
        terrain, sc_bounds_grow(sc_bounds_add((ScBounds){from, from}, to), reach));
    for (int z = range.first_z; z <= range.last_z; z++) {
        for (int x = range.first_x; x <= range.last_x; x++) {
            const Nearest found =
                nearest_between(from, to, reach, sc_terrain_own_vertex(terrain, x, z));
            Nearest *best = &nearest[sc_terrain_vertex_index(terrain, x, z)];
            if (found.inside > best->inside)
                *best = found;
        }
    }
}

bool sc_edit_flatten_under(ScEdit *edit, const ScGroup *group, const ScTerrain *terrain)
{
    const ScLevel *level = sc_edit_level(edit);
    const float width =
        sc_level_path_of(level, &group->placed.record)->path.width *
        fabsf(group->placed.transform.scale.y / terrain->tile.placed.transform.scale.y);
    const float reach = width / 2 + (VERGE + EMBANKMENT) * terrain->spacing;
    g_autofree Nearest *nearest = g_new0(Nearest, (size_t)terrain->columns * terrain->rows);
    g_autoptr(GArray) curve = sc_path_curve(level, group);
    const ScCurveSample *samples = (const ScCurveSample *)curve->data;
    for (guint i = 1; i < curve->len; i++)
        survey(terrain, sc_terrain_own_point(terrain, samples[i - 1].position),
               sc_terrain_own_point(terrain, samples[i].position), reach, nearest);
    ScTerrain *changed = NULL;
    for (int z = 0; z < terrain->rows; z++) {
        for (int x = 0; x < terrain->columns; x++) {
            const Nearest found = nearest[sc_terrain_vertex_index(terrain, x, z)];
            if (found.inside == 0)
                continue;
            changed = SC_EDIT(ScTerrain, edit, terrain);
            const float share = glm_smoothstep(0, EMBANKMENT * terrain->spacing, found.inside);
            sc_terrain_set_height(changed, x, z,
                                  glm_lerp(sc_terrain_height(changed, x, z), found.height, share));
        }
    }
    return changed != NULL;
}

bool sc_flatten_under_selection(ScDocument *document, GError **error)
{
    const ScLevel *level = sc_document_level(document);
    const ScSelection *selection = sc_document_selection(document);
    g_autoptr(ScEdit) edit = sc_document_edit(document, _("Flatten Terrain"));
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_TERRAIN)); sc_walk_next(&walk);) {
        const ScTerrain *terrain = sc_terrain_cast(walk.record);
        bool changed = false;
        for (guint i = 0; !terrain->tile.placed.locked && i < sc_selection_count(selection); i++) {
            const ScRecord *record = sc_level_find(level, sc_selection_keys(selection)[i]);
            if (sc_level_path_of(level, record) != NULL)
                changed |= sc_edit_flatten_under(edit, sc_group_cast(record), terrain);
        }
        if (!changed)
            continue;
        g_autoptr(ScRiders) riders = sc_riders_find(level, terrain);
        sc_edit_carry_riders(edit, riders);
    }
    if (sc_edit_is_empty(edit))
        return sc_fail(error, SC_ERROR_INVALID, _("No terrain that is unlocked is under the path"));
    return sc_document_apply(document, g_steal_pointer(&edit), error);
}
