#include "model/file/level-json.h"

#include "model/csg/update.h"
#include "model/file/brush-colors.h"
#include "model/file/instances.h"
#include "model/file/record-reader.h"
#include "model/file/record-writer.h"
#include "model/level/evaluate.h"
#include "model/level/level-size.h"
#include "model/level/scenarios.h"
#include "model/terrain/update.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* A record that has been read, with its place in the file for messages. */
typedef struct {
    ScRecord *record;
    size_t index;
} Entry;

static bool check_header(json_object *root, GError **error)
{
    json_object *format = json_object_object_get(root, "format");
    if (g_strcmp0(json_object_get_string(format), SC_FORMAT_NAME) != 0)
        return sc_fail(error, SC_ERROR_INVALID, _("format: a Sconce level has \"%s\" here"),
                       SC_FORMAT_NAME);
    json_object *version = NULL;
    if (!json_object_object_get_ex(root, "version", &version))
        return true;
    const double number = json_object_get_double(version);
    const bool numeric = json_object_is_type(version, json_type_int) ||
                         json_object_is_type(version, json_type_double);
    if (!numeric || !(number >= 1) || number != floor(number))
        return sc_fail(error, SC_ERROR_INVALID,
                       _("version: expected a whole number from 1, found %s"),
                       sc_json_text(version));
    if (number > SC_FORMAT_VERSION)
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("version: this level is version %.0f, and needs a newer Sconce; this one "
                         "reads up to version %d"),
                       number, SC_FORMAT_VERSION);
    return true;
}

/* Like the record reader's, the messages of the next few functions continue a JSON path. */
static bool store(ScLevel *level, ScRecord *record, GError **error)
{
    if (sc_level_put_saved(level, record, error))
        return true;
    g_prefix_error(error, ".");
    return false;
}

static bool read_single(ScLevel *level, ScKind kind, json_object *value, GError **error)
{
    g_autoptr(ScRecord) record = sc_record_read(kind, value, error);
    return record != NULL && store(level, record, error);
}

static void clear_entry(gpointer data)
{
    sc_record_unref(((Entry *)data)->record);
}

/* By id, with those that have none last. The sort is stable. */
static int compare_entries(gconstpointer a, gconstpointer b)
{
    const ScId first = ((const Entry *)a)->record->id - 1;
    const ScId second = ((const Entry *)b)->record->id - 1;
    return (first > second) - (first < second);
}

static bool store_entry(ScLevel *level, const Entry *entry, GError **error)
{
    if (sc_level_find(level, sc_record_key(entry->record)) != NULL)
        return sc_fail(error, SC_ERROR_INVALID, _(".id: an earlier record has the id %u too"),
                       entry->record->id);
    return store(level, entry->record, error);
}

/* Before the record is finished, which is what builds a brush's mesh. */
static bool count_in(ScLevelSize *size, const ScLevel *level, const ScRecord *record,
                     GError **error)
{
    if (sc_level_size_add(size, sc_record_size(level, record), error))
        return true;
    g_prefix_error(error, ": ");
    return false;
}

static bool read_listed(ScLevel *level, ScKind kind, json_object *value, ScLevelSize *size,
                        GError **error)
{
    if (!json_object_is_type(value, json_type_array))
        return sc_fail(error, SC_ERROR_INVALID, _(": expected a list"));
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, clear_entry);
    for (size_t i = 0; i < json_object_array_length(value); i++) {
        const Entry entry = {sc_record_read(kind, json_object_array_get_idx(value, i), error), i};
        g_array_append_val(entries, entry);
        if (entry.record == NULL || !count_in(size, level, entry.record, error)) {
            g_prefix_error(error, "[%zu]", i);
            return false;
        }
    }
    g_array_sort(entries, compare_entries);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (!store_entry(level, entry, error)) {
            g_prefix_error(error, "[%zu]", entry->index);
            return false;
        }
    }
    for (guint i = 0; kind == SC_KIND_GROUP && i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (!sc_level_check_record(level, entry->record, error)) {
            g_prefix_error(error, "[%zu].", entry->index);
            return false;
        }
    }
    return true;
}

/* Reads one top-level key and removes it, which frees its text early and leaves the unknown. */
static bool read_kind(ScLevel *level, ScKind kind, json_object *root, ScLevelSize *size,
                      GError **error)
{
    const char *key = sc_record_type(kind)->key;
    json_object *value = NULL;
    if (sc_record_type(kind)->derived || !json_object_object_get_ex(root, key, &value))
        return true;
    const bool read = sc_kind_is_listed(kind) ? read_listed(level, kind, value, size, error)
                                              : read_single(level, kind, value, error);
    if (!read)
        g_prefix_error(error, "%s", key);
    json_object_object_del(root, key);
    return read;
}

static void keep_unknown(ScLevel *level, json_object *root)
{
    json_object_object_del(root, "format");
    json_object_object_del(root, "version");
    if (json_object_object_length(root) == 0)
        return;
    GVariantBuilder unknown = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    json_object_iter member;
    json_object_object_foreachC(root, member)
    {
        g_variant_builder_add(&unknown, "{ss}", member.key, sc_json_text(member.val));
    }
    sc_level_set_unknown(level, g_variant_builder_end(&unknown));
}

/* Once the header is checked. A file that states none is of version 1. */
static int version_of(json_object *root)
{
    return MAX(json_object_get_int(json_object_object_get(root, "version")), 1);
}

int sc_level_json_version(GBytes *bytes)
{
    /* Sconce writes it first, which saves reading a large level twice. */
    static const char start[] =
        "{\n  \"format\": \"" SC_FORMAT_NAME "\", \"version\": " G_STRINGIFY(SC_FORMAT_VERSION) ",";
    gconstpointer head = g_bytes_get_region(bytes, 1, 0, strlen(start));
    if (head != NULL && memcmp(head, start, strlen(start)) == 0)
        return SC_FORMAT_VERSION;
    g_autoptr(json_object) root = sc_json_parse_object(bytes, NULL);
    return root != NULL && check_header(root, NULL) ? version_of(root) : 0;
}

static bool blame_colors(const ScLevel *level, const ScRecord *record, GError **error)
{
    const ScTerrainChunk *chunk = sc_terrain_chunk_cast(record);
    if (chunk != NULL) {
        g_prefix_error(error, "chunks[chunk %d %d].", chunk->column, chunk->row);
        record = sc_level_find(level, (ScKey){SC_KIND_TERRAIN, chunk->terrain});
    }
    const bool instance = record->original != SC_NO_ID;
    g_prefix_error(error, "%s[id %u].", sc_record_type(record->kind)->key,
                   instance ? record->original : record->id);
    if (instance)
        g_prefix_error(error, "groups[id %u].instances: ", record->owner);
    return false;
}

/* In place, since nothing shares the records yet. Splits count against the limits as they are
 * made. */
static bool fit_colors(const ScLevel *level, int version, GError **error)
{
    ScLevelSize divided = {0};
    for (ScWalk walk = sc_level_walk_all(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        ScRecord *record = SC_RECORD(walk.record);
        const bool own_mesh = sc_own_mesh_of(record) != NULL;
        if (!own_mesh && sc_tile_cast(record)->splits == NULL)
            continue;
        const bool fits = own_mesh ? sc_brush_fit_saved_colors((ScTile *)record, version, error)
                                   : sc_level_fit_tile(level, record, NULL, error) &&
                                         sc_level_check_record(level, record, error);
        if (!fits)
            return blame_colors(level, record, error);
        if (sc_tile_or_brush(record)->divided != NULL &&
            !sc_level_size_add(&divided, sc_record_size(level, record), error))
            return false;
    }
    return divided.records == 0 || sc_level_check_size(level, error);
}

ScLevel *sc_level_from_json(GBytes *bytes, GError **error)
{
    g_autoptr(json_object) root = sc_json_parse_object(bytes, error);
    if (root == NULL || !check_header(root, error))
        return NULL;
    const int version = version_of(root);
    sc_migrate(root, version);
    g_autoptr(ScLevel) level = sc_level_new_bare();
    ScLevelSize size = {0};
    for (ScKind kind = 0; kind < SC_LEVEL_KIND_COUNT; kind++) {
        if (!read_kind(level, kind, root, &size, error))
            return NULL;
    }
    keep_unknown(level, root);
    return sc_level_evaluate(level, error) && sc_level_build_terrains(level, error) &&
                   sc_instance_colors_spread(level, error) && sc_level_build_csg(level, error) &&
                   fit_colors(level, version, error)
               ? g_steal_pointer(&level)
               : NULL;
}

static void write_kind(const ScLevel *level, ScKind kind, GString *out)
{
    const ScKinds rare = SC_KIND_BIT(SC_KIND_IMPORT) | SC_KIND_BIT(SC_KIND_LAYER) |
                         SC_KIND_BIT(SC_KIND_SCENARIO) | SC_KIND_BIT(SC_KIND_LIGHT_AREA) |
                         SC_KIND_BIT(SC_KIND_GROUP) | SC_KIND_BIT(SC_KIND_TERRAIN);
    if (sc_record_type(kind)->derived ||
        ((SC_KIND_BIT(kind) & rare) && sc_level_count(level, kind) == 0))
        return;
    g_string_append_printf(out, ",\n  \"%s\": ", sc_record_type(kind)->key);
    if (!sc_kind_is_listed(kind)) {
        /* A row a line shows the regions as a map, and keeps a diff to the rows that changed. */
        const ScLayout layout =
            kind == SC_KIND_REGIONS ? SC_LAYOUT_TEXT_A_LINE : SC_LAYOUT_ONE_LINE;
        sc_record_write(sc_level_at(level, kind, 0), layout, out);
        return;
    }
    g_autoptr(GHashTable) instances = kind == SC_KIND_GROUP || kind == SC_KIND_TERRAIN
                                          ? sc_instance_colors_gather(level, kind)
                                          : NULL;
    g_string_append_c(out, '[');
    guint count = 0;
    /* Instances come last, and are not written. */
    for (; count < sc_level_count(level, kind) &&
           sc_level_at(level, kind, count)->original == SC_NO_ID;
         count++) {
        const ScRecord *record = sc_level_at(level, kind, count);
        const bool with_vertices = sc_brush_has_authored_colors(record);
        g_autoptr(ScRecord) authored = record->local != NULL || instances != NULL || with_vertices
                                           ? sc_node_authored(record)
                                           : NULL;
        if (with_vertices)
            sc_brush_save_vertices(sc_tile_or_brush(record), (ScTile *)authored);
        GPtrArray *colors =
            instances != NULL ? g_hash_table_lookup(instances, GUINT_TO_POINTER(record->id)) : NULL;
        if (colors != NULL)
            *sc_instance_colors_list(authored) = g_ptr_array_ref(colors);
        g_string_append(out, count > 0 ? ",\n    " : "\n    ");
        sc_record_write(authored != NULL ? authored : record, SC_LAYOUT_ONE_LINE, out);
    }
    g_string_append(out, count > 0 ? "\n  ]" : "]");
}

static void write_unknown(GVariant *unknown, GString *out)
{
    for (size_t i = 0; unknown != NULL && i < g_variant_n_children(unknown); i++) {
        const char *key = NULL;
        const char *json = NULL;
        g_variant_get_child(unknown, i, "{&s&s}", &key, &json);
        g_string_append(out, ",\n  ");
        sc_json_append_string(out, key);
        g_string_append_printf(out, ": %s", json);
    }
}

GBytes *sc_level_to_json(const ScLevel *whole)
{
    g_autoptr(ScLevel) pruned = sc_level_copy_without_orphans(whole);
    const ScLevel *level = pruned != NULL ? pruned : whole;
    /* What people edit by hand comes first, and the long lines of base64 last. */
    static const ScKind last[] = {SC_KIND_REGIONS, SC_KIND_MATERIAL, SC_KIND_GROUP,
                                  SC_KIND_BRUSH,   SC_KIND_TERRAIN,  SC_KIND_TILE,
                                  SC_KIND_MESH,    SC_KIND_TEXTURE,  SC_KIND_IMPORT};
    ScKinds first = SC_ALL_KINDS;
    for (size_t i = 0; i < G_N_ELEMENTS(last); i++)
        first &= ~SC_KIND_BIT(last[i]);
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "{\n  \"format\": \"%s\", \"version\": %d", SC_FORMAT_NAME,
                           SC_FORMAT_VERSION);
    for (ScKind kind = 0; kind < SC_LEVEL_KIND_COUNT; kind++) {
        if (first & SC_KIND_BIT(kind))
            write_kind(level, kind, out);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(last); i++)
        write_kind(level, last[i], out);
    write_unknown(sc_level_unknown(level), out);
    g_string_append(out, "\n}\n");
    return g_string_free_to_bytes(out);
}
