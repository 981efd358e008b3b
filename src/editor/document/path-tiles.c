#include "editor/document/path-tiles.h"

#include "model/level/level-query.h"
#include "model/paths/path.h"

typedef struct {
    ScEdit *edit;
    const ScLevel *level;
    GHashTable *tiles; /* a group's id to the tiles (GPtrArray) that it has laid */
    GHashTable *uses;  /* a mesh's id to how many records will refer to it */
} Laying;

static void clear_laying(Laying *laying)
{
    sc_edit_free(laying->edit);
    g_hash_table_unref(laying->tiles);
    g_hash_table_unref(laying->uses);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Laying, clear_laying)

static int count_use(const Laying *laying, ScId mesh, int change)
{
    const int count =
        GPOINTER_TO_INT(g_hash_table_lookup(laying->uses, GUINT_TO_POINTER(mesh))) + change;
    g_hash_table_insert(laying->uses, GUINT_TO_POINTER(mesh), GINT_TO_POINTER(count));
    return count;
}

static const ScTile *laid_tile(const ScRecord *record)
{
    const ScTile *tile = sc_tile_cast(record);
    return tile != NULL && tile->laid != SC_LAID_BY_HAND && record->original == SC_NO_ID ? tile
                                                                                         : NULL;
}

static Laying laying_of(const ScLevel *level)
{
    const Laying laying = {
        sc_edit_new(level, NULL), level,
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
        g_hash_table_new(NULL, NULL)};
    for (ScWalk walk = sc_level_walk_all(level, SC_NODE_KINDS); sc_walk_next(&walk);) {
        const ScProperty *each = sc_record_type(walk.kind)->properties;
        for (; walk.record->original == SC_NO_ID && each->key != NULL; each++) {
            if (each->type == SC_VALUE_REFERENCE && each->target == SC_KIND_MESH)
                count_use(&laying, *SC_FIELD(const ScId, walk.record, each), 1);
        }
        gpointer parent = GUINT_TO_POINTER(walk.record->parent);
        if (laid_tile(walk.record) == NULL)
            continue;
        if (!g_hash_table_contains(laying.tiles, parent))
            g_hash_table_insert(laying.tiles, parent, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(laying.tiles, parent), SC_RECORD(walk.record));
    }
    return laying;
}

static GPtrArray *tiles_of(const Laying *laying, const ScGroup *group, ScLaid laid)
{
    const GPtrArray *all =
        g_hash_table_lookup(laying->tiles, GUINT_TO_POINTER(group->placed.record.id));
    GPtrArray *tiles = g_ptr_array_new();
    for (guint i = 0; i < sc_record_list_length(all); i++) {
        if (sc_tile_cast(all->pdata[i])->laid == laid)
            g_ptr_array_add(tiles, all->pdata[i]);
    }
    return tiles;
}

static void drop_mesh_if_unused(const Laying *laying, ScId id)
{
    const ScMesh *mesh = sc_level_mesh(laying->level, id);
    if (mesh != NULL && !mesh->in_palette && count_use(laying, id, 0) == 0)
        sc_edit_remove(laying->edit, sc_record_key(&mesh->record));
}

static void remove_from(const Laying *laying, const GPtrArray *tiles, guint first)
{
    for (guint i = first; i < tiles->len; i++) {
        const ScTile *tile = tiles->pdata[i];
        sc_edit_remove(laying->edit, sc_record_key(tiles->pdata[i]));
        if (tile->laid == SC_LAID_RIBBON && count_use(laying, tile->mesh, -1) == 0)
            drop_mesh_if_unused(laying, tile->mesh);
    }
}

/* `old` may be NULL. Keeping it keeps its paint, and its light until that is worked out anew. */
static ScTile *put_tile(const Laying *laying, const ScGroup *group, const ScTile *old,
                        const ScTransform *transform)
{
    ScTile *tile = old != NULL ? SC_EDIT(ScTile, laying->edit, old) : sc_tile_new();
    if (old == NULL) {
        tile->placed.record.parent = group->placed.record.id;
        sc_edit_add(laying->edit, SC_RECORD(tile));
    }
    tile->placed.transform = *transform;
    for (const ScProperty *each = sc_tile_type.properties; old != NULL && each->key; each++) {
        if ((each->flags & SC_PROPERTY_PLACEMENT) &&
            sc_property_nearly_equal(each, SC_RECORD(old), SC_RECORD(tile)))
            sc_property_copy(each, SC_RECORD(old), SC_RECORD(tile));
    }
    tile->solid = group->path.solid;
    sc_text_set(&tile->surface, group->path.surface);
    return tile;
}

static bool lay_pieces(const Laying *laying, const ScGroup *group, GError **error)
{
    g_autoptr(GArray) transforms = sc_path_pieces(laying->level, group, error);
    if (transforms == NULL)
        return false;
    g_autoptr(GPtrArray) olds = tiles_of(laying, group, SC_LAID_PIECE);
    for (guint i = 0; i < transforms->len; i++) {
        ScTile *tile = put_tile(laying, group, i < olds->len ? olds->pdata[i] : NULL,
                                &g_array_index(transforms, ScTransform, i));
        tile->laid = SC_LAID_PIECE;
        tile->mesh = group->path.mesh;
        tile->casts_shadow = group->path.casts_shadow;
    }
    remove_from(laying, olds, transforms->len);
    return true;
}

/* A mesh is replaced and never changed: a copy of the path may share it, and a changed mesh has
 * the whole level relit. */
static ScId put_mesh(const Laying *laying, const ScTile *old, const ScRecord *wanted)
{
    if (old != NULL && sc_record_equal(SC_RECORD(sc_level_mesh(laying->level, old->mesh)), wanted))
        return old->mesh;
    if (old != NULL && count_use(laying, old->mesh, -1) == 0)
        drop_mesh_if_unused(laying, old->mesh);
    return sc_edit_add(laying->edit, sc_record_copy(wanted)).id;
}

static bool lay_ribbon(const Laying *laying, const ScGroup *group, GError **error)
{
    g_autoptr(GPtrArray) meshes = sc_path_ribbon(laying->level, group, error);
    if (meshes == NULL)
        return false;
    g_autoptr(GPtrArray) olds = tiles_of(laying, group, SC_LAID_RIBBON);
    ScPlaced place = {.transform = sc_transform_identity()};
    sc_placed_transform(&place.record, &group->placed.matrix);
    for (guint i = 0; i < meshes->len; i++) {
        const ScTile *old = i < olds->len ? olds->pdata[i] : NULL;
        sc_text_set(&SC_RECORD(meshes->pdata[i])->name, "Ribbon");
        ScTile *tile = put_tile(laying, group, old, &place.transform);
        tile->laid = SC_LAID_RIBBON;
        tile->mesh = put_mesh(laying, old, meshes->pdata[i]);
        /* It would put the ground just under it in the dark, which shows at its edges. */
        tile->casts_shadow = false;
    }
    remove_from(laying, olds, meshes->len);
    return true;
}

static bool lay(const Laying *laying, const ScGroup *group, GError **error)
{
    if (lay_pieces(laying, group, error) && lay_ribbon(laying, group, error))
        return true;
    g_prefix_error(error, "groups[id %u].", group->placed.record.id);
    return false;
}

static const ScGroup *authored_path(const ScRecord *record)
{
    const ScGroup *group = sc_group_cast(record);
    return group != NULL && group->path.points != NULL && group->copy_of == SC_NO_ID &&
                   record->original == SC_NO_ID
               ? group
               : NULL;
}

/* `before` may be NULL. */
static bool needs_laying(const ScGroup *group, const ScRecord *before)
{
    if (before == NULL)
        return true;
    for (const ScProperty *each = sc_group_type.properties; each->key != NULL; each++) {
        const bool matters = sc_property_is_of_path(each) ||
                             (group->path.follows_terrain && (each->flags & SC_PROPERTY_PLACEMENT));
        if (matters && !sc_property_equal(each, &group->placed.record, before))
            return true;
    }
    return false;
}

/* Of an applied edit, which holds what it replaced. */
static void list_work(const ScEdit *edit, const ScLevel *level, GPtrArray *paths, GArray *meshes)
{
    const ScChange change = sc_edit_describe(edit, level);
    const ScKinds kinds = SC_KIND_BIT(SC_KIND_GROUP) | SC_KIND_BIT(SC_KIND_TILE);
    for (guint i = 0; (change.kinds & kinds) && i < change.key_count; i++) {
        const ScRecord *now = sc_level_find(level, change.keys[i]);
        if (now != NULL && authored_path(now) == NULL)
            continue;
        const ScRecord *before = sc_edit_find(edit, change.keys[i]);
        if (now != NULL && needs_laying(authored_path(now), before))
            g_ptr_array_add(paths, SC_RECORD(now));
        else if (laid_tile(before) != NULL && laid_tile(before)->laid == SC_LAID_RIBBON)
            g_array_append_val(meshes, laid_tile(before)->mesh);
    }
}

/* The ground that an applied edit has changed, at any height. */
static ScBounds changed_ground(const ScEdit *edit, const ScLevel *level)
{
    const ScChange change = sc_edit_describe(edit, level);
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; (change.kinds & SC_KIND_BIT(SC_KIND_TERRAIN)) && i < change.key_count; i++) {
        const ScRecord *now = sc_level_find(level, change.keys[i]);
        if (sc_terrain_chunk_cast(now) != NULL)
            bounds = sc_bounds_union(bounds, sc_level_bounds_of(level, now));
    }
    if (!sc_bounds_is_empty(bounds)) {
        bounds.min.y = -INFINITY;
        bounds.max.y = INFINITY;
    }
    return bounds;
}

static bool crosses(const ScLevel *level, const ScGroup *group, ScBounds ground)
{
    g_autoptr(GArray) curve = sc_path_curve(level, group);
    const ScCurveSample *samples = (const ScCurveSample *)curve->data;
    const ScBounds reach =
        sc_bounds_grow(ground, group->path.width * fabsf(group->placed.transform.scale.y));
    for (guint i = 0; i < curve->len; i++) {
        const vec3s from = samples[MAX(i, 1) - 1].position;
        if (sc_bounds_overlap(reach, sc_bounds_add((ScBounds){from, from}, samples[i].position)))
            return true;
    }
    return false;
}

static void add_paths_on(const ScLevel *level, ScBounds ground, GPtrArray *paths)
{
    const ScKinds kinds = sc_bounds_is_empty(ground) ? 0 : SC_KIND_BIT(SC_KIND_GROUP);
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        const ScGroup *group = authored_path(walk.record);
        if (group != NULL && group->path.follows_terrain && crosses(level, group, ground) &&
            !g_ptr_array_find(paths, group, NULL))
            g_ptr_array_add(paths, SC_RECORD(group));
    }
}

static bool follow(ScEdit *edit, ScLevel *level, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GArray) meshes = g_array_new(FALSE, FALSE, sizeof(ScId));
    list_work(edit, level, paths, meshes);
    add_paths_on(level, changed_ground(edit, level), paths);
    if (paths->len + meshes->len == 0)
        return true;
    g_auto(Laying) laying = laying_of(level);
    for (guint i = 0; i < meshes->len; i++)
        drop_mesh_if_unused(&laying, g_array_index(meshes, ScId, i));
    for (guint i = 0; i < paths->len; i++) {
        if (!lay(&laying, paths->pdata[i], error))
            return false;
    }
    if (!sc_edit_apply(laying.edit, level, error))
        return false;
    sc_edit_absorb(edit, laying.edit);
    return true;
}

bool sc_edit_apply_with_paths(ScEdit *edit, ScLevel *level, GError **error)
{
    if (!sc_edit_apply(edit, level, error))
        return false;
    if (sc_edit_skips_evaluation(edit) || follow(edit, level, error))
        return true;
    sc_edit_swap(edit, level);
    return false;
}

bool sc_level_lay_paths(ScLevel *level, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (ScWalk walk = sc_level_walk_all(level, SC_KIND_BIT(SC_KIND_GROUP)); sc_walk_next(&walk);) {
        if (authored_path(walk.record) != NULL)
            g_ptr_array_add(paths, SC_RECORD(walk.record));
    }
    if (paths->len == 0)
        return true;
    g_auto(Laying) laying = laying_of(level);
    for (guint i = 0; i < paths->len; i++) {
        if (!g_hash_table_contains(laying.tiles,
                                   GUINT_TO_POINTER(SC_RECORD(paths->pdata[i])->id)) &&
            !lay(&laying, paths->pdata[i], error))
            return false;
    }
    return sc_edit_apply(laying.edit, level, error);
}
