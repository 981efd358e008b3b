#include "editor/edits/merge.h"

typedef struct {
    ScEdit *edit;
    GHashTable *new_ids[SC_LEVEL_KIND_COUNT]; /* of shared records, by the id in the source */
    bool renumbered;
} Merge;

static void renumber(const Merge *merge, ScRecord *record);

static void renumber_list(const Merge *merge, GPtrArray **list)
{
    g_autoptr(GPtrArray) shared = *list;
    *list = sc_record_list_new();
    for (guint i = 0; i < shared->len; i++) {
        ScRecord *entry = sc_record_copy(shared->pdata[i]);
        renumber(merge, entry);
        g_ptr_array_add(*list, entry);
    }
}

static void renumber(const Merge *merge, ScRecord *record)
{
    const ScProperty *property = sc_record_type(record->kind)->properties;
    for (; property->key; property++) {
        if (sc_property_is_empty(property, record))
            continue;
        if (property->type == SC_VALUE_LIST) {
            renumber_list(merge, SC_FIELD(GPtrArray *, record, property));
        } else if (property->type == SC_VALUE_REFERENCE) {
            ScId *id = SC_FIELD(ScId, record, property);
            *id = GPOINTER_TO_UINT(
                g_hash_table_lookup(merge->new_ids[property->target], GUINT_TO_POINTER(*id)));
        }
    }
}

/* One image may be saved under many names, and by many encoders. */
static bool same_image(const ScTexture *a, const ScTexture *b)
{
    if (a->pixels != NULL && b->pixels != NULL)
        return a->width == b->width && g_bytes_equal(a->pixels, b->pixels);
    return g_bytes_equal(a->png, b->png);
}

static bool can_stand_for(const ScRecord *a, const ScRecord *b)
{
    if (a->kind == SC_KIND_TEXTURE)
        return same_image(sc_texture_cast(a), sc_texture_cast(b));
    if (a->kind == SC_KIND_IMPORT)
        return sc_record_equal(a, b);
    /* Two imports reload apart, but a prefab's mesh belongs to none. */
    static const char *const ignored[] = {"import",     "part",      "source",
                                          "in_palette", "collision", NULL};
    const bool both_imported = a->import != SC_NO_ID && b->import != SC_NO_ID;
    for (const ScProperty *property = sc_record_type(a->kind)->properties; property->key;
         property++) {
        if (!(property->flags & SC_PROPERTY_DERIVED) && !sc_property_equal(property, a, b) &&
            !g_strv_contains(both_imported ? &ignored[2] : ignored, property->key))
            return false;
    }
    return true;
}

/* The records of a kind as the edit leaves them. The list owns none. */
static GPtrArray *records_after(const ScEdit *edit, ScKind kind)
{
    const ScLevel *level = sc_edit_level(edit);
    GPtrArray *records = g_ptr_array_new();
    for (ScWalk walk = sc_level_walk_all(level, SC_KIND_BIT(kind)); sc_walk_next(&walk);) {
        const ScRecord *record = sc_edit_find(edit, sc_record_key(walk.record));
        if (record != NULL)
            g_ptr_array_add(records, SC_RECORD(record));
    }
    for (ScKey key = {kind, sc_level_free_id(level, kind)}; sc_edit_find(edit, key); key.id++)
        g_ptr_array_add(records, SC_RECORD(sc_edit_find(edit, key)));
    return records;
}

/* Equal for records that can stand for each other. Only meshes and materials come in their
 * thousands. */
static guint hash_shared(gconstpointer record)
{
    if (sc_material_cast(record) != NULL)
        return g_str_hash(sc_text(SC_RECORD(record)->name));
    const ScMesh *mesh = sc_mesh_cast(record);
    guint hash = 0;
    const size_t size = mesh != NULL ? sc_bytes_size(mesh->positions) : 0;
    const uint32_t *words = size > 0 ? g_bytes_get_data(mesh->positions, NULL) : NULL;
    for (size_t i = 0; i < size / sizeof *words; i++)
        hash = 31 * hash + words[i];
    return hash;
}

static gboolean equal_shared(gconstpointer a, gconstpointer b)
{
    return can_stand_for(a, b);
}

/* The set of a kind's records as the edit leaves them, with the first of any that are alike. */
static GHashTable *known_records(const ScEdit *edit, ScKind kind)
{
    g_autoptr(GPtrArray) records = records_after(edit, kind);
    GHashTable *known = g_hash_table_new(hash_shared, equal_shared);
    for (guint i = records->len; i-- > 0;)
        g_hash_table_add(known, records->pdata[i]);
    return known;
}

/* Takes over `record`. `known` is what known_records() gives, and is kept so. */
static ScKey add_or_share(ScEdit *edit, GHashTable *known, ScRecord *record)
{
    g_autoptr(ScRecord) owned = record;
    const ScRecord *twin = g_hash_table_lookup(known, record);
    if (twin == NULL) {
        g_hash_table_add(known, record);
        return sc_edit_add(edit, g_steal_pointer(&owned));
    }
    if (record->kind == SC_KIND_MESH && sc_mesh_cast(record)->in_palette)
        SC_EDIT(ScMesh, edit, twin)->in_palette = true;
    if (record->kind == SC_KIND_MESH && record->import != SC_NO_ID && twin->import == SC_NO_ID) {
        ScMesh *mesh = SC_EDIT(ScMesh, edit, twin);
        mesh->record.import = record->import;
        sc_text_set(&mesh->record.part, record->part);
        sc_text_set(&mesh->source, sc_mesh_cast(record)->source);
    }
    return sc_record_key(twin);
}

/* What is pasted where it was copied needs no search, as long as no id has had to change. */
static bool is_at_home(const Merge *merge, const ScRecord *record)
{
    return !merge->renumbered && sc_edit_find(merge->edit, sc_record_key(record)) == record;
}

/* A group may refer to a later one, so all their new ids must be known first. */
static GHashTable *number_groups(const ScEdit *edit, const ScLevel *source)
{
    GHashTable *ids = g_hash_table_new(NULL, NULL);
    ScKey next = {SC_KIND_GROUP, sc_level_free_id(sc_edit_level(edit), SC_KIND_GROUP)};
    while (sc_edit_find(edit, next) != NULL)
        next.id++;
    for (ScWalk walk = sc_level_walk(source, SC_KIND_BIT(SC_KIND_GROUP)); sc_walk_next(&walk);) {
        if (walk.record->original == SC_NO_ID)
            g_hash_table_insert(ids, GUINT_TO_POINTER(walk.record->id),
                                GUINT_TO_POINTER(next.id++));
    }
    return ids;
}

/* See sc_level_relink(): an original that the source lacks is in the level, under the same id. */
static void keep_link(ScGroup *copy, const ScGroup *group)
{
    if (copy->former_original != NULL && copy->copy_of == SC_NO_ID)
        copy->copy_of = group->copy_of;
    g_clear_pointer(&copy->former_original, sc_record_unref);
}

static void merge_kind(Merge *merge, const ScLevel *source, ScKind kind, GArray *keys)
{
    const bool shared = (SC_KIND_BIT(kind) & SC_SHARED_KINDS) != 0;
    g_autoptr(GHashTable) known = NULL;
    merge->new_ids[kind] =
        kind == SC_KIND_GROUP ? number_groups(merge->edit, source) : g_hash_table_new(NULL, NULL);
    for (ScWalk walk = sc_level_walk(source, SC_KIND_BIT(kind)); sc_walk_next(&walk);) {
        /* A linked copy makes its instances anew, and a terrain its chunks. */
        if ((kind == SC_KIND_ZONE && sc_zone_cast(walk.record)->start) ||
            kind == SC_KIND_SCENARIO || sc_record_type(kind)->derived ||
            walk.record->original != SC_NO_ID)
            continue;
        ScKey key = sc_record_key(walk.record);
        if (!shared || !is_at_home(merge, walk.record)) {
            ScRecord *copy = sc_record_copy(walk.record);
            renumber(merge, copy);
            if (kind == SC_KIND_GROUP)
                keep_link((ScGroup *)copy, sc_group_cast(walk.record));
            if (shared && known == NULL)
                known = known_records(merge->edit, kind);
            key = shared ? add_or_share(merge->edit, known, copy) : sc_edit_add(merge->edit, copy);
            merge->renumbered |= key.id != walk.record->id;
        }
        if (shared)
            g_hash_table_insert(merge->new_ids[kind], GUINT_TO_POINTER(walk.record->id),
                                GUINT_TO_POINTER(key.id));
        if (keys != NULL)
            g_array_append_val(keys, key);
    }
}

GArray *sc_edit_merge(ScEdit *edit, const ScLevel *source, ScKinds kinds)
{
    Merge merge = {edit};
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (ScKind kind = SC_FIRST_LISTED_KIND; kind < SC_LEVEL_KIND_COUNT; kind++)
        merge_kind(&merge, source, kind, kinds & SC_KIND_BIT(kind) ? keys : NULL);
    for (ScKind kind = SC_FIRST_LISTED_KIND; kind < SC_LEVEL_KIND_COUNT; kind++)
        g_hash_table_unref(merge.new_ids[kind]);
    return keys;
}

ScId sc_edit_add_shared(ScEdit *edit, ScRecord *record)
{
    g_autoptr(GHashTable) known = known_records(edit, record->kind);
    return add_or_share(edit, known, record).id;
}

ScId sc_edit_add_image_material(ScEdit *edit, ScTexture *texture)
{
    ScMaterial *material = sc_material_new();
    sc_text_set(&material->record.name, texture->record.name);
    material->filter = SC_FILTER_NEAREST;
    material->texture = sc_edit_add_shared(edit, SC_RECORD(texture));
    return sc_edit_add_shared(edit, SC_RECORD(material));
}

void sc_collect_references(const ScRecord *record, GArray *keys)
{
    const ScProperty *property = sc_record_type(record->kind)->properties;
    for (; property->key; property++) {
        if (property->type == SC_VALUE_REFERENCE && !sc_property_is_empty(property, record)) {
            const ScKey key = {property->target, *SC_FIELD(const ScId, record, property)};
            g_array_append_val(keys, key);
        } else if (property->type == SC_VALUE_LIST) {
            const GPtrArray *list = *SC_FIELD(GPtrArray *const, record, property);
            for (guint i = 0; i < sc_record_list_length(list); i++)
                sc_collect_references(list->pdata[i], keys);
        }
    }
}

/* The effects come before the meshes, so the actor names them by plain numbers. */
static void collect_actor_meshes(const ScEdit *edit, GArray *keys)
{
    const ScKey own = sc_record_key(&sc_level_effects(sc_edit_level(edit))->record);
    const GPtrArray *parts = sc_effects_cast(sc_edit_find(edit, own))->parts;
    for (guint i = 0; i < sc_record_list_length(parts); i++) {
        const ScKey key = {SC_KIND_MESH, ((const ScActorPart *)parts->pdata[i])->mesh};
        if (key.id != SC_NO_ID)
            g_array_append_val(keys, key);
    }
}

GArray *sc_edit_references_to(const ScEdit *edit, ScKind kind)
{
    GArray *used = g_array_new(FALSE, FALSE, sizeof(ScKey));
    /* References only point backwards. */
    for (ScKind later = kind + 1; later < SC_LEVEL_KIND_COUNT; later++) {
        g_autoptr(GPtrArray) records = records_after(edit, later);
        for (guint i = 0; i < records->len; i++)
            sc_collect_references(records->pdata[i], used);
    }
    collect_actor_meshes(edit, used);
    g_array_sort(used, sc_key_compare);
    return used;
}

static bool is_used(const ScEdit *edit, ScKey key)
{
    g_autoptr(GArray) used = sc_edit_references_to(edit, key.kind);
    return g_array_binary_search(used, &key, sc_key_compare, NULL);
}

void sc_edit_remove_piece(ScEdit *edit, ScId mesh)
{
    const ScKey key = {SC_KIND_MESH, mesh};
    const ScRecord *record = sc_edit_find(edit, key);
    if (record == NULL)
        return;
    const ScKey import = {SC_KIND_IMPORT, record->import};
    if (is_used(edit, key))
        SC_EDIT(ScMesh, edit, record)->in_palette = false;
    else
        sc_edit_remove(edit, key);
    if (import.id != SC_NO_ID && !is_used(edit, import))
        sc_edit_remove(edit, import);
}
