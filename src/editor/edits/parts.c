#include "editor/edits/parts.h"

#include "model/level/level-query.h"

/* In cells. Two readers may round a position differently. */
#define SAME_PLACE 1e-3F
#define BOX_STEPS_A_CELL 64.0F

void sc_import_part_free(gpointer data)
{
    ScImportPart *part = data;
    g_clear_pointer(&part->base, sc_record_unref);
    g_clear_pointer(&part->fresh_base, sc_record_unref);
    g_ptr_array_unref(part->records);
    g_free(part);
}

static ScImportPart *add_part(GPtrArray *parts, ScKind kind, ScRecord *base)
{
    ScImportPart *part = g_new(ScImportPart, 1);
    *part = (ScImportPart){kind, base, g_ptr_array_new()};
    /* The numbers of groups change from one import to the next, and must not keep parts apart. */
    if (base != NULL) {
        part->base_parent = base->parent;
        base->parent = SC_NO_ID;
    }
    g_ptr_array_add(parts, part);
    return part;
}

static void add_to_list(GHashTable *lists, const char *key, gpointer entry)
{
    if (!g_hash_table_contains(lists, key))
        g_hash_table_insert(lists, (gpointer)key, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(lists, key), entry);
}

/* Each base of this kind, by its part's name. The names belong to `import`. */
static GHashTable *read_bases(const ScImportRecord *import, ScKind kind, GPtrArray *parts)
{
    GHashTable *by_key = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *prefix = g_strconcat(sc_record_type(kind)->key, " ", NULL);
    for (size_t i = 0; import->parts != NULL && i < g_variant_n_children(import->parts); i++) {
        const char *key = NULL;
        const char *text = NULL;
        g_variant_get_child(import->parts, i, "{&s&s}", &key, &text);
        ScRecord *base = g_str_has_prefix(key, prefix) ? sc_base_parse(kind, text) : NULL;
        if (base != NULL)
            g_hash_table_insert(by_key, (gpointer)key, add_part(parts, kind, base));
    }
    return by_key;
}

/* Of a group too. NULL for what has no transform. */
static const ScPlaced *placed_of(const ScRecord *record)
{
    return record->kind == SC_KIND_GROUP ? &sc_group_cast(record)->placed : sc_placed_cast(record);
}

static vec3s place_of(const ScRecord *record)
{
    const ScPlaced *placed = placed_of(record);
    const ScLight *light = sc_light_cast(record);
    const ScZone *zone = sc_zone_cast(record);
    if (zone != NULL)
        return sc_vec3(zone->trigger[0], zone->trigger[1], zone->trigger[2]);
    if (light != NULL)
        return light->position;
    return placed != NULL ? placed->transform.position : glms_vec3_zero();
}

/* Moves `now` to the best of its namesakes that is still free, if that is within `limit`. */
static void pair(ScImportPart *now, GPtrArray *namesakes, float limit)
{
    guint best = 0;
    float minimum = INFINITY;
    for (guint i = 0; namesakes != NULL && i < namesakes->len && minimum >= 0; i++) {
        const ScRecord *base = ((const ScImportPart *)namesakes->pdata[i])->base;
        float cost = glms_vec3_distance(place_of(base), place_of(now->base));
        if (cost == 0 && sc_record_equal(base, now->base))
            cost = -1;
        if (cost < minimum) {
            minimum = cost;
            best = i;
        }
    }
    if (minimum == INFINITY || minimum > limit)
        return;
    ScImportPart *old = g_ptr_array_steal_index(namesakes, best);
    old->fresh = g_steal_pointer(&now->fresh);
    old->fresh_base = g_steal_pointer(&now->base);
}

/* What a part is known by when its name does not tell, or NULL. `record` is in `level`, and may be
 * NULL. */
typedef char *(*KeyFunc)(const ScRecord *base, const ScLevel *level, const ScRecord *record);

static char *key_by_content(const ScRecord *base, const ScLevel *level, const ScRecord *record)
{
    if (sc_base_shown(base) != NULL)
        return g_strdup(sc_base_shown(base));
    if (base->kind == SC_KIND_OBJECT)
        return g_strdup(sc_text(sc_object_cast(base)->class_name));
    return base->kind == SC_KIND_LIGHT ? g_strdup("") : NULL;
}

/* Another version of a reader, or of the source, gives the same surface in another order. */
static char *key_by_box(const ScRecord *base, const ScLevel *level, const ScRecord *record)
{
    const ScMesh *mesh = record != NULL ? sc_level_mesh_of(level, record) : NULL;
    if (mesh == NULL)
        return NULL;
    const ScBounds box = mesh->data.bounds;
    GString *key = g_string_new(NULL);
    for (int axis = 0; axis < 3; axis++)
        g_string_append_printf(key, "%ld %ld ", lroundf(box.min.raw[axis] * BOX_STEPS_A_CELL),
                               lroundf(box.max.raw[axis] * BOX_STEPS_A_CELL));
    return g_string_free(key, FALSE);
}

/* Pairs what is left and has the same key in the same place, as what was renamed does. */
static void pair_renamed(const GPtrArray *parts, const GPtrArray *news, const ScLevel *level,
                         const ScLevel *fresh, KeyFunc key_of)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_key =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < parts->len; i++) {
        ScImportPart *old = parts->pdata[i];
        const ScRecord *record = old->records->len > 0 ? old->records->pdata[0] : NULL;
        char *key = old->fresh == NULL ? key_of(old->base, level, record) : NULL;
        if (key == NULL)
            continue;
        g_ptr_array_add(keys, key);
        add_to_list(by_key, key, old);
    }
    for (guint i = 0; i < news->len; i++) {
        ScImportPart *now = news->pdata[i];
        g_autofree char *key = now->fresh != NULL ? key_of(now->base, fresh, now->fresh) : NULL;
        if (key != NULL)
            pair(now, g_hash_table_lookup(by_key, key), SAME_PLACE);
    }
}

GPtrArray *sc_parts_pair(const ScLevel *level, const ScImportRecord *import, const ScLevel *fresh,
                         ScKind kind)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func(sc_import_part_free);
    g_autoptr(GHashTable) old_keys = read_bases(import, kind, parts);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(kind)); sc_walk_next(&walk);) {
        const ScImportPart *part = g_hash_table_lookup(old_keys, sc_text(walk.record->part));
        if (part != NULL && walk.record->import == import->record.id)
            g_ptr_array_add(part->records, SC_RECORD(walk.record));
    }
    g_autoptr(GHashTable) by_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < parts->len; i++)
        add_to_list(by_name, sc_text(((const ScImportPart *)parts->pdata[i])->base->name),
                    parts->pdata[i]);

    g_autoptr(GPtrArray) news = g_ptr_array_new_with_free_func(sc_import_part_free);
    g_autoptr(GHashTable) new_keys =
        read_bases(sc_import_record_cast(sc_level_at(fresh, SC_KIND_IMPORT, 0)), kind, news);
    for (ScWalk walk = sc_level_walk(fresh, SC_KIND_BIT(kind)); sc_walk_next(&walk);)
        ((ScImportPart *)g_hash_table_lookup(new_keys, walk.record->part))->fresh = walk.record;
    /* The unchanged go first and then the unmoved, so that no other takes their partners. */
    static const float limits[] = {-1, 0, INFINITY};
    for (size_t round = 0; round < G_N_ELEMENTS(limits); round++) {
        for (guint i = 0; i < news->len; i++) {
            ScImportPart *now = news->pdata[i];
            if (now->fresh != NULL)
                pair(now, g_hash_table_lookup(by_name, sc_text(now->fresh->name)), limits[round]);
        }
    }
    pair_renamed(parts, news, level, fresh, key_by_content);
    pair_renamed(parts, news, level, fresh, key_by_box);
    for (guint i = 0; i < news->len; i++) {
        const ScImportPart *now = news->pdata[i];
        if (now->fresh != NULL)
            add_part(parts, kind, NULL)->fresh = now->fresh;
    }
    return parts;
}

void sc_part_adopt(ScRecord *record, const ScImportRecord *import, const ScRecord *fresh)
{
    record->import = import->record.id;
    sc_text_set(&record->part, fresh->part);
}

void sc_part_disown(ScRecord *record)
{
    record->import = SC_NO_ID;
    sc_text_set(&record->part, NULL);
}

bool sc_part_has_moved(const ScRecord *record, const ScRecord *base)
{
    for (const ScProperty *each = sc_record_type(record->kind)->properties; each->key; each++) {
        if ((each->flags & SC_PROPERTY_PLACEMENT) && !sc_property_nearly_equal(each, record, base))
            return true;
    }
    return false;
}

mat4s sc_part_motion(const ScRecord *record, const ScRecord *base)
{
    const ScTransform *now = &placed_of(record)->transform;
    const ScTransform *then = &placed_of(base)->transform;
    if (!sc_part_has_moved(record, base))
        return glms_mat4_identity();
    return glms_mat4_mul(sc_transform_matrix(now), glms_mat4_inv(sc_transform_matrix(then)));
}

void sc_part_move(ScPlaced *placed, const mat4s *motion)
{
    const mat4s identity = glms_mat4_identity();
    const mat4s matrix = glms_mat4_mul(*motion, sc_transform_matrix(&placed->transform));
    ScTransform moved;
    bool still = true;
    for (int column = 0; column < 4; column++)
        still = still && glms_vec4_eqv(motion->col[column], identity.col[column]);
    if (still)
        return;
    if (sc_transform_from_matrix(&matrix, &moved))
        placed->transform = moved;
    else
        placed->transform.position = glms_vec3(matrix.col[3]);
}

void sc_part_merge(ScRecord *record, const ScRecord *base, const ScRecord *fresh)
{
    const ScPlaced *now = placed_of(fresh);
    const bool moved_there = sc_part_has_moved(fresh, base);
    const mat4s motion =
        now != NULL && moved_there ? sc_part_motion(record, base) : glms_mat4_identity();
    for (const ScProperty *each = sc_record_type(record->kind)->properties; each->key; each++) {
        if (sc_base_holds(each) && sc_property_nearly_equal(each, record, base) &&
            (moved_there || !(each->flags & SC_PROPERTY_PLACEMENT)))
            sc_property_copy(each, fresh, record);
    }
    if (now != NULL && moved_there) {
        ((ScPlaced *)record)->transform = now->transform;
        sc_part_move((ScPlaced *)record, &motion);
    }
}

bool sc_part_is_edited(const ScRecord *record, const ScRecord *base)
{
    for (const ScProperty *each = sc_record_type(record->kind)->properties; each->key; each++) {
        if (sc_base_holds(each) && !sc_property_nearly_equal(each, record, base))
            return true;
    }
    return false;
}
