#include "editor/exchange/work.h"

#include "editor/edits/parts.h"
#include "model/file/record-writer.h"

#define DIGEST_LENGTH 16
#define DIGESTED_KINDS (SC_ALL_KINDS & ~SC_KIND_BIT(SC_KIND_IMPORT))

/* Light is the bake's, and a source's path changes as the level is moved. */
static bool is_authored(const ScProperty *property)
{
    return !(property->flags & (SC_PROPERTY_DERIVED | SC_PROPERTY_BAKED)) &&
           !g_str_equal(property->key, "source");
}

/* Defaults are left out, so that a key of a later version changes no digest. */
static void add_record(GChecksum *sum, const ScRecord *record)
{
    const ScRecord *defaults = sc_record_defaults(record->kind);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%u %d", record->id, record->unknown != NULL);
    for (const ScProperty *each = sc_record_type(record->kind)->properties; each->key; each++) {
        if (!is_authored(each) || sc_property_equal(each, record, defaults) ||
            (sc_record_type(record->kind)->derived && !(each->flags & SC_PROPERTY_PER_INSTANCE)))
            continue;
        g_string_append(text, each->key);
        if (each->type == SC_VALUE_BYTES) {
            GBytes *bytes = *SC_FIELD(GBytes *const, record, each);
            g_checksum_update(sum, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
        } else {
            sc_property_write(each, record, text);
        }
    }
    g_checksum_update(sum, (const guchar *)text->str, (gssize)text->len);
}

static char *digest_of(const ScLevel *level, ScKind kind)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    for (ScWalk walk = sc_level_walk_all(level, SC_KIND_BIT(kind)); sc_walk_next(&walk);)
        add_record(sum, walk.record);
    return g_strndup(g_checksum_get_string(sum), DIGEST_LENGTH);
}

static const ScImportRecord *only_import(const ScLevel *level)
{
    return sc_level_count(level, SC_KIND_IMPORT) == 1
               ? sc_import_record_cast(sc_level_at(level, SC_KIND_IMPORT, 0))
               : NULL;
}

/* NULL if there is none. */
static const char *stored_digest(const ScImportRecord *import, ScKind kind)
{
    const char *digest = NULL;
    if (import != NULL && import->digests != NULL)
        g_variant_lookup(import->digests, sc_record_type(kind)->key, "&s", &digest);
    return digest;
}

ScKinds sc_work_untouched(const ScLevel *level, ScKinds kinds)
{
    const ScImportRecord *import = only_import(level);
    if (import == NULL || import->digests == NULL)
        return 0;
    ScKinds untouched = 0;
    for (ScKind kind = 0; kind < SC_LEVEL_KIND_COUNT; kind++) {
        if (!(kinds & DIGESTED_KINDS & SC_KIND_BIT(kind)))
            continue;
        const char *stored = stored_digest(import, kind);
        g_autofree char *digest = digest_of(level, kind);
        /* The version that wrote the digests may not have had this kind. */
        if (stored != NULL ? g_str_equal(digest, stored) : sc_level_count(level, kind) == 0)
            untouched |= SC_KIND_BIT(kind);
    }
    return untouched;
}

void sc_work_mark_untouched(ScLevel *level, ScKinds kinds)
{
    if (kinds == 0)
        return;
    ScImportRecord *import = sc_provenance_change(level);
    GVariantBuilder digests = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    for (ScKind kind = 0; kind < SC_LEVEL_KIND_COUNT; kind++) {
        g_autofree char *digest = kinds & DIGESTED_KINDS & SC_KIND_BIT(kind)
                                      ? digest_of(level, kind)
                                      : g_strdup(stored_digest(import, kind));
        if (digest != NULL)
            g_variant_builder_add(&digests, "{ss}", sc_record_type(kind)->key, digest);
    }
    g_clear_pointer(&import->digests, g_variant_unref);
    import->digests = g_variant_ref_sink(g_variant_builder_end(&digests));
}

/* Takes its base out of `bases`, so that a copy finds none. */
static bool is_as_imported(const ScLevel *level, const ScRecord *record, GHashTable *bases)
{
    g_autofree char *part = sc_part_name(record);
    const char *text = g_hash_table_lookup(bases, part);
    g_hash_table_remove(bases, part);
    if (text == NULL)
        return false;
    g_autoptr(ScRecord) base = sc_base_parse(record->kind, text);
    const ScTile *tile = sc_tile_cast(record);
    return base != NULL && base->parent == record->parent && !sc_part_is_edited(record, base) &&
           sc_base_shows(base, level, record) &&
           (tile == NULL || (!sc_tile_is_painted(tile) && tile->paint_source == NULL));
}

static bool has_own_settings(const ScLevel *level)
{
    const ScRecord *settings = &sc_level_settings(level)->record;
    for (const ScProperty *each = sc_settings_type.properties; each->key; each++) {
        if (is_authored(each) && !g_str_equal(each->key, "name") &&
            !sc_property_equal(each, settings, sc_record_defaults(SC_KIND_SETTINGS)))
            return true;
    }
    const ScKinds kinds =
        SC_KIND_BIT(SC_KIND_PALETTE) | SC_KIND_BIT(SC_KIND_EFFECTS) | SC_KIND_BIT(SC_KIND_PROFILE);
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        if (!sc_record_equal(walk.record, sc_record_defaults(walk.record->kind)))
            return true;
    }
    return false;
}

/* For a level without digests, by the bases that a reload uses. */
static bool differs_from_parts(const ScLevel *level)
{
    g_autoptr(GHashTable) bases = sc_import_record_bases(only_import(level));
    g_autoptr(GHashTable) materials = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(ScLevel) empty = sc_level_new();
    const ScKinds kinds = SC_PART_KINDS | SC_KIND_BIT(SC_KIND_MATERIAL) |
                          SC_KIND_BIT(SC_KIND_BRUSH) | SC_KIND_BIT(SC_KIND_LAYER) |
                          SC_KIND_BIT(SC_KIND_SCENARIO) | SC_KIND_BIT(SC_KIND_TERRAIN);
    for (ScWalk walk = sc_level_walk_all(level, kinds); sc_walk_next(&walk);) {
        const ScRecord *record = walk.record;
        /* Of the materials with one name, only the first has a base. */
        const bool namesake = record->kind == SC_KIND_MATERIAL &&
                              !g_hash_table_add(materials, (gpointer)sc_text(record->name));
        const bool default_start = record->kind == SC_KIND_ZONE &&
                                   sc_record_equal(record, sc_level_at(empty, SC_KIND_ZONE, 0));
        if (!namesake && !default_start && !is_as_imported(level, record, bases))
            return true;
    }
    /* What is left was deleted. */
    g_hash_table_remove(bases, SC_BAKE_PART);
    return g_hash_table_size(bases) > 0 || has_own_settings(level);
}

ScWork sc_work_find(const ScLevel *level)
{
    const ScImportRecord *import = only_import(level);
    if (sc_level_unknown(level) != NULL || sc_level_count(level, SC_KIND_IMPORT) > 1)
        return SC_WORK_FOUND;
    if (import == NULL || import->digests == NULL)
        return differs_from_parts(level) ? SC_WORK_FOUND : SC_WORK_POSSIBLE;
    return sc_work_untouched(level, DIGESTED_KINDS) == DIGESTED_KINDS ? SC_WORK_NONE
                                                                      : SC_WORK_FOUND;
}
