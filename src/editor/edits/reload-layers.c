#include "editor/edits/reload-layers.h"

#include "editor/edits/carry.h"
#include "model/colors/resample.h"
#include "model/geometry/box-tree.h"
#include "model/geometry/split-edges.h"
#include "model/geometry/weld.h"
#include "model/level/level-query.h"

typedef struct {
    const ScTile *tile;
    mat4s matrix; /* where the source had it */
    bool lost;    /* by the source, which may now have its surface under another name */
} OldTile;

struct ScReloadLayers {
    const ScLevel *level;
    GArray *tiles;   /* OldTile */
    ScBoxTree *tree; /* of their boxes in the source */
};

static mat4s matrix_of(const ScRecord *tile)
{
    return sc_transform_matrix(&sc_tile_cast(tile)->placed.transform);
}

ScReloadLayers *sc_reload_layers_new(const ScLevel *level, const GPtrArray *parts)
{
    ScReloadLayers *layers = g_new(ScReloadLayers, 1);
    *layers =
        (ScReloadLayers){level, g_array_new(FALSE, FALSE, sizeof(OldTile)), sc_box_tree_new()};
    for (guint i = 0; i < parts->len; i++) {
        const ScImportPart *part = parts->pdata[i];
        for (guint each = 0; part->kind == SC_KIND_TILE && each < part->records->len; each++) {
            const OldTile old = {part->records->pdata[each], matrix_of(part->base),
                                 part->fresh == NULL && each == 0};
            const ScBounds bounds = sc_level_mesh(level, old.tile->mesh)->data.bounds;
            g_array_append_val(layers->tiles, old);
            sc_box_tree_add(layers->tree, sc_bounds_transform(bounds, &old.matrix));
        }
    }
    return layers;
}

void sc_reload_layers_free(ScReloadLayers *layers)
{
    g_array_unref(layers->tiles);
    sc_box_tree_free(layers->tree);
    g_free(layers);
}

static float distance_between(ScBounds a, ScBounds b)
{
    return glms_vec3_distance(a.min, b.min) + glms_vec3_distance(a.max, b.max);
}

/* From the space of `old` to that of `mesh`. It is the same one if the source has moved a thing,
 * but not if it has moved its origin, as applying a transform in Blender does. */
static mat4s change_of_space(const ScImportPart *part, const ScMesh *old, const ScMesh *mesh)
{
    if (!sc_part_has_moved(part->fresh, part->base))
        return glms_mat4_identity();
    const mat4s change =
        glms_mat4_mul(glms_mat4_inv(matrix_of(part->fresh)), matrix_of(part->base));
    const ScBounds changed = sc_bounds_transform(old->data.bounds, &change);
    return distance_between(changed, mesh->data.bounds) <
                   distance_between(old->data.bounds, mesh->data.bounds)
               ? change
               : glms_mat4_identity();
}

/* `own` is the tile as it was, or as it is now if it is new; `place` leads from the space of `mesh`
 * to the source as it was. */
static void add_neighbours(const ScReloadLayers *layers, const ScDonor *own, const ScMesh *mesh,
                           const mat4s *place, GArray *donors)
{
    const mat4s inverse = glms_mat4_inv(*place);
    g_autoptr(GArray) found = sc_box_tree_find(
        layers->tree,
        sc_bounds_transform(sc_bounds_grow(mesh->data.bounds, SC_CARRY_REACH), place));
    for (guint i = 0; i < found->len; i++) {
        const OldTile *old = &g_array_index(layers->tiles, OldTile, g_array_index(found, guint, i));
        if (old->tile == own->tile)
            continue;
        if (sc_transform_equal(&old->tile->placed.transform, &own->tile->placed.transform))
            g_array_append_val(donors, ((ScDonor){old->tile, own->matrix}));
        else if (old->lost)
            g_array_append_val(donors, ((ScDonor){old->tile, glms_mat4_mul(inverse, old->matrix)}));
    }
}

/* The splits of `divided` whose edges `mesh` still has. `matrix` leads into its space. */
static GBytes *carry_splits(const ScMesh *divided, const mat4s *matrix, const ScMesh *mesh)
{
    ScMeshData moved = divided->base->data;
    g_autofree vec3s *positions = g_new(vec3s, moved.vertex_count);
    for (guint i = 0; i < moved.vertex_count; i++)
        positions[i] = sc_matrix_point(matrix, moved.positions[i]);
    moved.positions = positions;
    g_autofree ScBlend *blends = sc_blends_between(&mesh->data, &moved);
    g_autofree guint *matches = g_new(guint, moved.vertex_count);
    for (guint i = 0; i < moved.vertex_count; i++) {
        matches[i] = G_MAXUINT;
        for (int corner = 0; corner < 3; corner++) {
            const uint32_t vertex = blends[i].vertices[corner];
            if (blends[i].weights.raw[corner] > 0.5F &&
                glms_vec3_distance(mesh->data.positions[vertex], positions[i]) < SC_WELD_DISTANCE)
                matches[i] = vertex;
        }
    }
    return sc_splits_carry(divided->splits, matches, moved.vertex_count, mesh);
}

/* Light that no bake replaces must stay so on the tile that takes it over. */
static bool are_frozen(const GArray *donors)
{
    for (guint i = 0; i < donors->len; i++) {
        if (!g_array_index(donors, ScDonor, i).tile->light_frozen)
            return false;
    }
    return donors->len > 0;
}

void sc_reload_layers_carry(ScReloadLayers *layers, ScTile *tile, const ScTile *old,
                            const ScImportPart *part, const ScMesh *mesh)
{
    g_autoptr(GArray) donors = g_array_new(FALSE, FALSE, sizeof(ScDonor));
    ScDonor own = {tile, glms_mat4_identity()};
    mat4s place = matrix_of(part->fresh);
    if (old != NULL) {
        const ScMesh *before = sc_level_mesh(layers->level, old->mesh);
        if (sc_mesh_same_vertices(before, mesh) &&
            (old->splits == NULL || g_bytes_equal(before->indices, mesh->indices)))
            return;
        own = (ScDonor){old, change_of_space(part, before, mesh)};
        place = glms_mat4_mul(matrix_of(part->base), glms_mat4_inv(own.matrix));
        g_array_append_val(donors, own);
    }
    add_neighbours(layers, &own, mesh, &place, donors);
    if (old == NULL)
        tile->light_frozen |= are_frozen(donors);
    sc_bytes_take(&tile->splits, old != NULL && old->divided != NULL
                                     ? carry_splits(old->divided, &own.matrix, mesh)
                                     : NULL);
    g_autoptr(ScMesh) divided =
        tile->splits != NULL ? sc_mesh_split_edges(mesh, tile->splits, NULL) : NULL;
    if (divided == NULL)
        sc_bytes_take(&tile->splits, NULL);
    sc_tile_carry_from(tile, divided != NULL ? divided : mesh, layers->level, donors);
}
