#include "model/terrain/update.h"

#include "model/level/level-size.h"
#include "model/level/record-title.h"
#include "model/terrain/chunk-colors.h"
#include "model/terrain/chunk-mesh.h"
#include "model/terrain/stale.h"

typedef struct {
    ScLevel *level;
    ScReplaced *replaced;
    const ScTerrain *before, *now; /* either may be NULL */
    GPtrArray *old;                /* the chunks of `before` */
    ScTerrainCuts *cuts;           /* made when first needed */
    mat4s to_own;                  /* from the own space of `before` */
    ScLevelSize *size;             /* of the chunks that are made */
} Update;

static void clear_update(Update *update)
{
    g_clear_pointer(&update->old, g_ptr_array_unref);
    g_clear_pointer(&update->cuts, sc_terrain_cuts_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Update, clear_update)

GPtrArray *sc_terrain_chunks(const ScLevel *level, const ScTerrain *terrain)
{
    GPtrArray *chunks = g_ptr_array_new();
    g_ptr_array_set_size(chunks, sc_terrain_chunk_count(terrain));
    const int across = sc_terrain_chunks_along(terrain, terrain->columns);
    for (ScWalk walk = sc_level_walk_all(level, SC_KIND_BIT(SC_KIND_TERRAIN_CHUNK));
         sc_walk_next(&walk);) {
        const ScTerrainChunk *chunk = sc_terrain_chunk_cast(walk.record);
        if (chunk->terrain == terrain->tile.placed.record.id)
            chunks->pdata[chunk->row * across + chunk->column] = SC_RECORD(chunk);
    }
    return chunks;
}

/* Takes over `chunk`, which may be NULL. What it replaces stays alive. */
static void replace(const Update *update, ScId id, ScTerrainChunk *chunk)
{
    const ScKey key = {SC_KIND_TERRAIN_CHUNK, id};
    g_array_append_val(update->replaced->keys, key);
    g_ptr_array_add(update->replaced->records, sc_level_swap(update->level, key, SC_RECORD(chunk)));
}

/* Whether what chunks take from their terrain is the same in both. */
static bool same_switches(const ScTerrain *a, const ScTerrain *b)
{
    for (const ScProperty *each = sc_terrain_type.properties; each->key != NULL; each++) {
        if (each->offset < sizeof(ScTile) && !sc_property_equal(each, SC_RECORD(a), SC_RECORD(b)))
            return false;
    }
    return SC_RECORD(a)->excluded == SC_RECORD(b)->excluded &&
           SC_RECORD(a)->in_prefab == SC_RECORD(b)->in_prefab;
}

static void take_switches(ScTerrainChunk *chunk, const ScTerrain *terrain)
{
    const ScRecord *from = SC_RECORD(terrain);
    ScRecord *to = SC_RECORD(chunk);
    for (const ScProperty *each = sc_terrain_type.properties; each->key != NULL; each++) {
        if (each->offset < sizeof(ScTile))
            sc_property_copy(each, from, to);
    }
    to->excluded = from->excluded;
    to->in_prefab = from->in_prefab;
    chunk->terrain = from->id;
    chunk->tile.placed.matrix = terrain->tile.placed.matrix;
    g_autofree char *number = g_strdup_printf("terrain_%u", sc_record_number(from));
    g_autofree char *name = g_strdup_printf("%s_%d_%d", from->name != NULL ? from->name : number,
                                            chunk->column, chunk->row);
    sc_text_set(&to->name, name);
}

static bool same_layout(const ScTerrain *a, const ScTerrain *b)
{
    return a != NULL && b != NULL && a->columns == b->columns && a->rows == b->rows &&
           a->chunk_size == b->chunk_size;
}

/* Colours stay with their vertices, or with their place in the level if those are others. */
static mat4s matrix_between(const ScTerrain *before, const ScTerrain *now)
{
    if (before->columns != now->columns || before->rows != now->rows)
        return glms_mat4_mul(glms_mat4_inv(now->tile.placed.matrix), before->tile.placed.matrix);
    const float stretch = now->spacing / before->spacing;
    return sc_transform_matrix(&(ScTransform){.scale = sc_vec3(stretch, 1, stretch)});
}

/* The old chunks that were where a new mesh is. */
static GPtrArray *chunks_under(const Update *update, const ScMesh *mesh)
{
    GPtrArray *found = g_ptr_array_new();
    const ScTerrain *before = update->before;
    if (before == NULL)
        return found;
    const mat4s back = glms_mat4_inv(update->to_own);
    const ScBounds box =
        sc_bounds_grow(sc_bounds_transform(mesh->data.bounds, &back), -before->spacing / 8);
    const ScTerrainRange squares = sc_terrain_squares_in(before, box, 0);
    if (squares.first_x > squares.last_x || squares.first_z > squares.last_z)
        return found;
    const int size = before->chunk_size;
    for (int row = squares.first_z / size; row <= squares.last_z / size; row++) {
        for (int column = squares.first_x / size; column <= squares.last_x / size; column++) {
            ScTerrainChunk *chunk =
                update->old->pdata[row * sc_terrain_chunks_along(before, before->columns) + column];
            if (chunk != NULL)
                g_ptr_array_add(found, chunk);
        }
    }
    return found;
}

/* Takes over the mesh. `old` is the chunk that was in the very same place, or NULL. */
static ScTerrainChunk *new_chunk(const Update *update, int column, int row, ScMesh *mesh,
                                 const ScTerrainChunk *old)
{
    ScTerrainChunk *chunk = sc_terrain_chunk_new();
    SC_RECORD(chunk)->id =
        old != NULL ? SC_RECORD(old)->id : sc_level_free_id(update->level, SC_KIND_TERRAIN_CHUNK);
    chunk->column = column;
    chunk->row = row;
    chunk->mesh = mesh;
    take_switches(chunk, update->now);
    g_autoptr(GPtrArray) sources =
        same_layout(update->before, update->now) ? g_ptr_array_new() : chunks_under(update, mesh);
    if (old != NULL)
        g_ptr_array_add(sources, SC_RECORD(old));
    sc_chunk_take_colors(chunk, sources, &update->to_own, update->now->spacing);
    return chunk;
}

/* Sets `remade` unless `old`, which may be NULL, still has the right mesh. */
static bool remake(Update *update, int index, const ScTerrainChunk *old, bool *remade,
                   GError **error)
{
    const ScTerrain *terrain = update->now;
    const int across = sc_terrain_chunks_along(terrain, terrain->columns);
    if (update->cuts == NULL)
        update->cuts = sc_terrain_cuts_new(update->level, terrain);
    g_autoptr(ScMesh) mesh = NULL;
    guint ground_vertices = 0;
    if (!sc_terrain_make_mesh(terrain, update->cuts,
                              sc_terrain_chunk_squares(terrain, index % across, index / across),
                              &mesh, &ground_vertices, error)) {
        g_prefix_error(error, "terrains[id %u].", sc_record_number(SC_RECORD(terrain)));
        return false;
    }
    *remade = !sc_record_equal(SC_RECORD(mesh), old != NULL ? &old->mesh->record : NULL);
    if (mesh == NULL && old != NULL)
        replace(update, SC_RECORD(old)->id, NULL);
    if (mesh == NULL || !*remade)
        return true;
    const ScLevelSize size = {1, mesh->data.triangle_count, mesh->data.vertex_count};
    ScTerrainChunk *chunk =
        new_chunk(update, index % across, index / across, g_steal_pointer(&mesh), old);
    chunk->ground_vertices = ground_vertices;
    replace(update, SC_RECORD(chunk)->id, chunk);
    return sc_level_size_add(update->size, size, error);
}

/* The new chunks come first, so that they take none of the ids of the old. */
static bool replace_all(Update *update, GError **error)
{
    if (update->before != NULL)
        update->old = sc_terrain_chunks(update->level, update->before);
    bool remade;
    for (int i = 0; update->now != NULL && i < sc_terrain_chunk_count(update->now); i++) {
        if (!remake(update, i, NULL, &remade, error))
            return false;
    }
    for (guint i = 0; update->old != NULL && i < update->old->len; i++) {
        if (update->old->pdata[i] != NULL)
            replace(update, SC_RECORD(update->old->pdata[i])->id, NULL);
    }
    return true;
}

static bool replace_stale(Update *update, const GPtrArray *brushes, GError **error)
{
    g_autofree bool *stale =
        sc_terrain_stale_chunks(update->level, update->before, update->now, brushes);
    const bool switched = !same_switches(update->before, update->now);
    if (stale == NULL && !switched)
        return true;
    update->old = sc_terrain_chunks(update->level, update->before);
    for (guint i = 0; i < update->old->len; i++) {
        const ScTerrainChunk *old = update->old->pdata[i];
        bool remade = false;
        if (stale != NULL && stale[i] && !remake(update, (int)i, old, &remade, error))
            return false;
        if (remade || !switched || old == NULL)
            continue;
        ScTerrainChunk *chunk = (ScTerrainChunk *)sc_record_copy(SC_RECORD(old));
        take_switches(chunk, update->now);
        replace(update, SC_RECORD(chunk)->id, chunk);
    }
    return true;
}

static bool update_terrain(Update start, const GPtrArray *brushes, GError **error)
{
    g_auto(Update) update = start;
    update.to_own = update.before != NULL && update.now != NULL
                        ? matrix_between(update.before, update.now)
                        : glms_mat4_identity();
    return same_layout(update.before, update.now) ? replace_stale(&update, brushes, error)
                                                  : replace_all(&update, error);
}

bool sc_level_build_terrains(ScLevel *level, GError **error)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    g_autoptr(GPtrArray) records = sc_record_list_new();
    ScLevelSize size = {0};
    for (ScWalk walk = sc_level_walk_all(level, SC_KIND_BIT(SC_KIND_TERRAIN));
         sc_walk_next(&walk);) {
        const Update update = {level, &(ScReplaced){keys, records},
                               .now = sc_terrain_cast(walk.record), .size = &size};
        if (!update_terrain(update, NULL, error))
            return false;
    }
    return keys->len == 0 || sc_level_check_size(level, error);
}

/* `befores` leads from the id of each terrain that has changed to what it was, or to NULL. */
static void list_changes(const ScLevel *level, const ScReplaced *edited, GHashTable *befores,
                         GPtrArray *brushes)
{
    for (guint i = 0; i < edited->keys->len; i++) {
        const ScKey key = g_array_index(edited->keys, ScKey, i);
        ScRecord *before = edited->records->pdata[i];
        if (key.kind == SC_KIND_TERRAIN)
            g_hash_table_insert(befores, GUINT_TO_POINTER(key.id), before);
        if (key.kind != SC_KIND_BRUSH || sc_level_count(level, SC_KIND_TERRAIN) == 0)
            continue;
        ScRecord *now = SC_RECORD(sc_level_find(level, key));
        if (sc_record_equal_except(before, now, SC_PROPERTY_PER_INSTANCE | SC_PROPERTY_INHERITED))
            continue;
        if (before != NULL)
            g_ptr_array_add(brushes, before);
        if (now != NULL)
            g_ptr_array_add(brushes, now);
    }
}

bool sc_level_update_terrains(ScLevel *level, const ScReplaced *edited, ScReplaced *replaced,
                              GError **error)
{
    g_autoptr(GHashTable) befores = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) brushes = g_ptr_array_new();
    list_changes(level, edited, befores, brushes);
    ScLevelSize size = {0};
    for (ScWalk walk = sc_level_walk_all(level, SC_KIND_BIT(SC_KIND_TERRAIN));
         sc_walk_next(&walk);) {
        gpointer before = NULL;
        const bool changed =
            g_hash_table_steal_extended(befores, GUINT_TO_POINTER(walk.record->id), NULL, &before);
        const ScTerrain *now = sc_terrain_cast(walk.record);
        const Update update = {level, replaced, changed ? before : now, now, .size = &size};
        if ((changed || brushes->len > 0) && !update_terrain(update, brushes, error))
            return false;
    }
    g_autoptr(GList) removed = g_hash_table_get_values(befores);
    for (const GList *each = removed; each != NULL; each = each->next)
        update_terrain((Update){level, replaced, each->data}, brushes, NULL);
    return true;
}
