#include "editor/document/edit.h"

#include "model/colors/fit.h"
#include "model/csg/update.h"
#include "model/level/evaluate.h"
#include "model/level/level-query.h"
#include "model/level/level-size.h"
#include "model/records/scenario.h"
#include "model/terrain/update.h"

struct ScEdit {
    const ScLevel *level;
    char *name;
    GArray *keys;         /* ScKey */
    GPtrArray *records;   /* for each key, what the next swap puts there; NULL removes */
    GArray *leaves_light; /* bool for each key: the edit does not change its baked light */
    GHashTable *places[SC_LEVEL_KIND_COUNT]; /* id to index + 1; made when first needed */
    ScId next_ids[SC_LEVEL_KIND_COUNT];
    ScId group, layer;
    bool evaluated, replaces_light;
    size_t packed_bytes; /* 0 once its records have changed */
};

ScEdit *sc_edit_new(const ScLevel *level, const char *name)
{
    ScEdit *edit = g_new0(ScEdit, 1);
    edit->level = level;
    edit->name = g_strdup(name);
    edit->keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    edit->records = sc_record_list_new();
    edit->leaves_light = g_array_new(FALSE, TRUE, sizeof(bool));
    return edit;
}

static void forget_places(ScEdit *edit)
{
    for (ScKind kind = 0; kind < SC_LEVEL_KIND_COUNT; kind++)
        g_clear_pointer(&edit->places[kind], g_hash_table_unref);
}

void sc_edit_free(ScEdit *edit)
{
    if (edit == NULL)
        return;
    forget_places(edit);
    g_array_unref(edit->keys);
    g_ptr_array_unref(edit->records);
    g_array_unref(edit->leaves_light);
    g_free(edit->name);
    g_free(edit);
}

const ScLevel *sc_edit_level(const ScEdit *edit)
{
    return edit->level;
}

void sc_edit_set_level(ScEdit *edit, const ScLevel *level)
{
    edit->level = level;
}

const char *sc_edit_name(const ScEdit *edit)
{
    return edit->name;
}

bool sc_edit_is_empty(const ScEdit *edit)
{
    return edit->keys->len == 0;
}

guint sc_edit_size(const ScEdit *edit)
{
    return edit->keys->len;
}

static ScKey key_at(const ScEdit *edit, guint index)
{
    return g_array_index(edit->keys, ScKey, index);
}

static ScRecord **slot_of(const ScEdit *edit, ScKey key)
{
    GHashTable *places = edit->places[key.kind];
    const guint place =
        places != NULL ? GPOINTER_TO_UINT(g_hash_table_lookup(places, GUINT_TO_POINTER(key.id)))
                       : 0;
    return place > 0 ? (ScRecord **)&edit->records->pdata[place - 1] : NULL;
}

static void append(ScEdit *edit, ScKey key, ScRecord *record)
{
    if (edit->places[key.kind] == NULL)
        edit->places[key.kind] = g_hash_table_new(NULL, NULL);
    edit->packed_bytes = 0;
    g_array_append_val(edit->keys, key);
    g_ptr_array_add(edit->records, record);
    g_array_set_size(edit->leaves_light, edit->keys->len);
    g_hash_table_insert(edit->places[key.kind], GUINT_TO_POINTER(key.id),
                        GUINT_TO_POINTER(edit->keys->len));
}

ScRecord *sc_edit_change(ScEdit *edit, const ScRecord *record)
{
    ScRecord **slot = slot_of(edit, sc_record_key(record));
    if (slot != NULL && *slot != NULL)
        return *slot;
    ScRecord *copy = sc_record_copy(record);
    if (slot != NULL)
        *slot = copy;
    else
        append(edit, sc_record_key(record), copy);
    return copy;
}

void sc_edit_set_destination(ScEdit *edit, ScId group, ScId layer)
{
    edit->group = group;
    edit->layer = layer;
}

ScKey sc_edit_add(ScEdit *edit, ScRecord *record)
{
    g_assert(sc_kind_is_listed(record->kind));
    if ((SC_KIND_BIT(record->kind) & SC_NODE_KINDS) && record->parent == SC_NO_ID &&
        record->import == SC_NO_ID) {
        record->parent = edit->group;
        record->layer =
            record->layer != SC_NO_ID || edit->group != SC_NO_ID ? record->layer : edit->layer;
    }
    record->original = record->owner = SC_NO_ID;
    ScId *next_id = &edit->next_ids[record->kind];
    record->id = MAX(*next_id, sc_level_free_id(edit->level, record->kind));
    *next_id = record->id + 1;
    append(edit, sc_record_key(record), record);
    return sc_record_key(record);
}

void sc_edit_remove(ScEdit *edit, ScKey key)
{
    g_assert(sc_kind_is_listed(key.kind));
    ScRecord **slot = slot_of(edit, key);
    if (slot != NULL)
        g_clear_pointer(slot, sc_record_unref);
    else
        append(edit, key, NULL);
}

const ScRecord *sc_edit_find(const ScEdit *edit, ScKey key)
{
    ScRecord **slot = slot_of(edit, key);
    return slot != NULL ? *slot : sc_level_find(edit->level, key);
}

static void swap_at(ScEdit *edit, ScLevel *level, guint index)
{
    gpointer *slot = &edit->records->pdata[index];
    *slot = sc_level_swap(level, key_at(edit, index), *slot);
}

static void swap_all(ScEdit *edit, ScLevel *level)
{
    edit->packed_bytes = 0;
    /* Removals run backwards and the rest forwards, so long runs do not shift the level's lists. */
    const guint count = edit->keys->len;
    g_autofree bool *removed = g_new(bool, count);
    for (guint i = count; i-- > 0;) {
        removed[i] = edit->records->pdata[i] == NULL;
        if (removed[i])
            swap_at(edit, level, i);
    }
    for (guint i = 0; i < count; i++) {
        if (!removed[i])
            swap_at(edit, level, i);
    }
}

static bool *leaves_light(const ScEdit *edit, guint index)
{
    return &g_array_index(edit->leaves_light, bool, index);
}

static bool has_same_light(const ScRecord *a, const ScRecord *b)
{
    if (sc_tile_or_brush(a) != NULL)
        return sc_tile_or_brush(a)->light == sc_tile_or_brush(b)->light &&
               sc_tile_or_brush(a)->light_frames == sc_tile_or_brush(b)->light_frames &&
               sc_tile_or_brush(a)->scenario_light == sc_tile_or_brush(b)->scenario_light;
    if (a->kind == SC_KIND_SCENARIO)
        return sc_scenario_cast(a)->baked_from == sc_scenario_cast(b)->baked_from;
    return a->kind != SC_KIND_SETTINGS ||
           sc_settings_cast(a)->baked_from == sc_settings_cast(b)->baked_from;
}

static void take_light(const ScEdit *edit, guint index, const ScRecord *source)
{
    ScRecord *held = edit->records->pdata[index];
    if (has_same_light(held, source))
        return;
    edit->records->pdata[index] = sc_record_copy(held);
    sc_record_copy_properties(source, edit->records->pdata[index], SC_PROPERTY_BAKED);
    sc_record_unref(held);
}

static void drop_unfit_light(ScLevel *level, const ScRecord *record)
{
    const ScTile *tile = sc_tile_or_brush(record);
    if (tile == NULL ||
        sc_tile_check_layers(tile, sc_level_mesh_of(level, record)->data.vertex_count, NULL))
        return;
    ScRecord *unlit = sc_record_copy(record);
    sc_record_copy_properties(sc_record_defaults(record->kind), unlit, SC_PROPERTY_BAKED);
    sc_record_unref(sc_level_swap(level, sc_record_key(unlit), unlit));
}

void sc_edit_swap(ScEdit *edit, ScLevel *level)
{
    bool has_mesh = false;
    for (guint i = 0; i < edit->keys->len; i++) {
        if (*leaves_light(edit, i))
            take_light(edit, i, sc_level_find(level, key_at(edit, i)));
        has_mesh = has_mesh || key_at(edit, i).kind == SC_KIND_MESH;
    }
    swap_all(edit, level);
    /* What had no light when its vertices changed may have been lit since. */
    for (guint i = 0; i < edit->keys->len; i++)
        drop_unfit_light(level, sc_level_find(level, key_at(edit, i)));
    for (ScWalk walk = sc_level_walk_all(level, has_mesh ? SC_TILE_KINDS : 0); sc_walk_next(&walk);)
        drop_unfit_light(level, walk.record);
}

static bool is_frozen(const ScRecord *record)
{
    return sc_tile_or_brush(record) != NULL && sc_tile_or_brush(record)->light_frozen;
}

/* After the swap. */
static void note_light_left_alone(const ScEdit *edit, const ScLevel *level)
{
    for (guint i = 0; i < edit->keys->len; i++) {
        const ScRecord *before = edit->records->pdata[i];
        const ScRecord *now = sc_level_find(level, key_at(edit, i));
        *leaves_light(edit, i) = before != NULL && now != NULL && has_same_light(before, now) &&
                                 !is_frozen(before) && !is_frozen(now);
    }
}

static bool blame(const ScRecord *record, GError **error)
{
    const char *key = sc_record_type(record->kind)->key;
    if (sc_kind_is_listed(record->kind))
        g_prefix_error(error, "%s[id %u].", key, record->id);
    else
        g_prefix_error(error, "%s.", key);
    return false;
}

/* Runs after the swap, so the edit holds the old records and the level the new. */
static bool check_swapped(const ScEdit *edit, const ScLevel *level, GError **error)
{
    bool check_all = false;
    for (guint i = 0; i < edit->keys->len; i++) {
        const ScKey key = key_at(edit, i);
        const ScRecord *now = sc_level_find(level, key);
        if (now != NULL && !sc_level_check_record(level, now, error))
            return blame(now, error);
        if (edit->records->pdata[i] != NULL &&
            (SC_KIND_BIT(key.kind) & (SC_SHARED_KINDS | SC_KIND_BIT(SC_KIND_GROUP))))
            check_all = check_all || now == NULL || key.kind == SC_KIND_MESH;
    }
    for (ScWalk walk = sc_level_walk_all(level, check_all ? SC_ALL_KINDS : 0);
         sc_walk_next(&walk);) {
        if (!sc_level_check_record(level, walk.record, error))
            return blame(walk.record, error);
    }
    return true;
}

static bool may_have_grown(const ScLevel *level, const ScRecord *old, const ScRecord *now)
{
    if (now == NULL || old == NULL || now->kind == SC_KIND_MESH)
        return now != NULL;
    const ScLevelSize before = sc_record_size(level, old);
    const ScLevelSize after = sc_record_size(level, now);
    return after.triangles > before.triangles || after.vertices > before.vertices ||
           after.pixels > before.pixels;
}

/* Also after the swap. A level past the limits could be saved, and then not opened. */
static bool check_size(const ScEdit *edit, const ScLevel *level, GError **error)
{
    for (guint i = 0; i < edit->keys->len; i++) {
        if (may_have_grown(level, edit->records->pdata[i], sc_level_find(level, key_at(edit, i))))
            return sc_level_check_size(level, error);
    }
    return true;
}

typedef bool (*Evaluator)(ScLevel *level, const ScReplaced *edited, ScReplaced *replaced,
                          GError **error);

/* Also after the swap. The edit comes to undo whatever follows from it too. */
static bool evaluate(ScEdit *edit, ScLevel *level, Evaluator evaluator, GError **error)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    g_autoptr(GPtrArray) records = sc_record_list_new();
    const bool sound = evaluator(level, &(ScReplaced){edit->keys, edit->records},
                                 &(ScReplaced){keys, records}, error);
    for (guint i = 0; i < keys->len; i++) {
        const ScKey key = g_array_index(keys, ScKey, i);
        if (slot_of(edit, key) == NULL)
            append(edit, key, g_steal_pointer(&records->pdata[i]));
    }
    return sound;
}

void sc_edit_skip_evaluation(ScEdit *edit)
{
    edit->evaluated = true;
}

bool sc_edit_skips_evaluation(const ScEdit *edit)
{
    return edit->evaluated;
}

void sc_edit_mark_replaces_light(ScEdit *edit)
{
    edit->replaces_light = true;
}

ScBounds sc_edit_moved_bounds(const ScEdit *edit, const ScLevel *level)
{
    ScBounds bounds = sc_bounds_empty();
    for (guint i = 0; !edit->evaluated && i < edit->keys->len; i++) {
        const ScPlaced *before = sc_placed_cast(edit->records->pdata[i]);
        const ScPlaced *now = sc_placed_cast(sc_level_find(level, key_at(edit, i)));
        if (now != NULL &&
            (before == NULL || !sc_transform_equal(&before->transform, &now->transform)))
            bounds = sc_bounds_union(bounds, sc_level_bounds_of(level, &now->record));
    }
    return bounds;
}

/* Takes in the tiles whose layers or splits depend on a mesh that the edit replaces. */
static void add_users_of_meshes(ScEdit *edit)
{
    const ScKinds kinds = edit->places[SC_KIND_MESH] != NULL ? SC_KIND_BIT(SC_KIND_TILE) : 0;
    for (ScWalk walk = sc_level_walk_all(edit->level, kinds); sc_walk_next(&walk);) {
        const ScTile *tile = sc_tile_cast(walk.record);
        const ScMesh *old = sc_level_mesh(edit->level, tile->mesh);
        const ScMesh *mesh = sc_mesh_cast(sc_edit_find(edit, sc_record_key(&old->record)));
        if (mesh != NULL && mesh != old && slot_of(edit, sc_record_key(walk.record)) == NULL &&
            (tile->splits != NULL ||
             (sc_tile_has_layers(tile) && !sc_mesh_same_vertices(old, mesh))))
            sc_edit_change(edit, walk.record);
    }
}

static bool fit_tile(const ScEdit *edit, ScTile *tile, GError **error)
{
    const ScMesh *own = sc_own_mesh_of(SC_RECORD(tile));
    const ScMesh *base =
        own != NULL ? own : sc_mesh_cast(sc_edit_find(edit, (ScKey){SC_KIND_MESH, tile->mesh}));
    const ScRecord *before = sc_level_find(edit->level, sc_record_key(SC_RECORD(tile)));
    const bool left_alone = before != NULL && sc_tile_same_layers(sc_tile_or_brush(before), tile);
    /* A missing mesh is for the check of references to name. */
    return base == NULL ||
           sc_tile_fit(tile, base, left_alone ? sc_level_mesh_of(edit->level, before) : NULL,
                       error);
}

static bool finish_all(ScEdit *edit, GError **error)
{
    for (guint i = 0; i < edit->records->len; i++) {
        ScRecord *record = edit->records->pdata[i];
        if (record != NULL && !sc_record_finish(record, error))
            return blame(record, error);
    }
    /* First, or a tile would be divided from a copy of its mesh that is then dropped. */
    sc_edit_drop_unchanged(edit, edit->level);
    add_users_of_meshes(edit);
    for (guint i = 0; i < edit->records->len; i++) {
        ScRecord *record = edit->records->pdata[i];
        if (sc_tile_or_brush(record) != NULL && !fit_tile(edit, (ScTile *)record, error))
            return blame(record, error);
    }
    return true;
}

bool sc_edit_apply(ScEdit *edit, ScLevel *level, GError **error)
{
    if (!finish_all(edit, error))
        return false;
    swap_all(edit, level);
    if (!(edit->evaluated || (evaluate(edit, level, sc_level_reevaluate, error) &&
                              evaluate(edit, level, sc_level_update_terrains, error))) ||
        !check_swapped(edit, level, error) || !check_size(edit, level, error) ||
        !evaluate(edit, level, sc_level_update_csg, error)) {
        swap_all(edit, level);
        return false;
    }
    note_light_left_alone(edit, level);
    return true;
}

static void append_from(ScEdit *edit, const ScEdit *other, guint index)
{
    const ScRecord *record = other->records->pdata[index];
    append(edit, key_at(other, index), record != NULL ? sc_record_ref(record) : NULL);
    *leaves_light(edit, edit->keys->len - 1) = *leaves_light(other, index);
}

void sc_edit_absorb(ScEdit *edit, const ScEdit *later)
{
    edit->replaces_light = edit->replaces_light || later->replaces_light;
    edit->evaluated = edit->evaluated || later->evaluated;
    for (guint i = 0; i < later->keys->len; i++) {
        ScRecord **slot = slot_of(edit, key_at(later, i));
        if (slot == NULL) {
            append_from(edit, later, i);
            continue;
        }
        const guint index = (gpointer *)slot - edit->records->pdata;
        if (*leaves_light(edit, index) && !*leaves_light(later, i)) {
            take_light(edit, index, later->records->pdata[i]);
            *leaves_light(edit, index) = false;
            edit->packed_bytes = 0;
        }
    }
}

static bool is_unchanged(const ScEdit *edit, const ScLevel *level, guint index)
{
    const ScRecord *held = edit->records->pdata[index];
    const ScRecord *now = sc_level_find(level, key_at(edit, index));
    /* A brush's mesh changes with its neighbours too. */
    return sc_record_equal_except(held, now, *leaves_light(edit, index) ? SC_PROPERTY_BAKED : 0) &&
           (sc_brush_cast(held) == NULL || sc_record_equal(SC_RECORD(sc_brush_cast(held)->mesh),
                                                           SC_RECORD(sc_brush_cast(now)->mesh)));
}

void sc_edit_drop_unchanged(ScEdit *edit, const ScLevel *level)
{
    guint first = 0;
    while (first < edit->keys->len && !is_unchanged(edit, level, first))
        first++;
    if (first == edit->keys->len)
        return;

    g_autoptr(ScEdit) all = sc_edit_new(level, NULL);
    sc_edit_absorb(all, edit);
    forget_places(edit);
    g_array_set_size(edit->keys, 0);
    g_ptr_array_set_size(edit->records, 0);
    g_array_set_size(edit->leaves_light, 0);
    for (guint i = 0; i < all->keys->len; i++) {
        if (!is_unchanged(all, level, i))
            append_from(edit, all, i);
    }
}

ScChange sc_edit_describe(const ScEdit *edit, const ScLevel *level)
{
    ScChange change = {.keys = (const ScKey *)edit->keys->data,
                       .key_count = edit->keys->len,
                       .replaces_light = edit->replaces_light};
    for (guint i = 0; i < edit->keys->len; i++) {
        const ScKey key = key_at(edit, i);
        change.kinds |= SC_KIND_BIT(key.kind);
        if (edit->records->pdata[i] == NULL || sc_level_find(level, key) == NULL)
            change.resized |= SC_KIND_BIT(key.kind);
    }
    return change;
}

size_t sc_edit_pack(ScEdit *edit, const ScLevel *level)
{
    if (edit->packed_bytes > 0)
        return edit->packed_bytes;
    /* A key, a pointer and a hash table entry. */
    const size_t bookkeeping = sizeof(ScKey) + 3 * sizeof(gpointer);
    edit->packed_bytes = sizeof *edit + edit->keys->len * bookkeeping;
    for (guint i = 0; i < edit->keys->len; i++) {
        if (*leaves_light(edit, i))
            take_light(edit, i, sc_record_defaults(key_at(edit, i).kind));
        edit->packed_bytes += sc_record_unshared_bytes(edit->records->pdata[i],
                                                       sc_level_find(level, key_at(edit, i)));
    }
    return edit->packed_bytes;
}
