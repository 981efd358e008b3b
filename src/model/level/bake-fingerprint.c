#include "model/level/bake-fingerprint.h"

#include "model/level/overrides.h"

/* It only tells versions of a level apart, so speed matters and strength does not. */
#define CHECKSUM G_CHECKSUM_MD5

typedef struct {
    const ScLevel *level;
    bool sees_looks; /* at final quality, colours and textures shape the light too */
    GChecksum *sum;
    GHashTable *places; /* each shared record that is in the sum, to its number there */
} Digest;

static bool is_one_of(const ScProperty *property, const char *const *keys)
{
    return g_strv_contains(keys, property->key);
}

static bool matters(const Digest *digest, ScKind kind, const ScProperty *property)
{
    static const char *const looks[] = {"uvs", "texture_size", NULL};
    if (property->flags & (SC_PROPERTY_DERIVED | SC_PROPERTY_NOT_BAKE_INPUT))
        return false;
    if (kind == SC_KIND_MATERIAL)
        return digest->sees_looks || g_str_equal(property->key, "alpha_mode");
    return digest->sees_looks || !is_one_of(property, looks);
}

bool sc_bake_inputs_differ(const ScRecord *a, const ScRecord *b)
{
    if (sc_is_trigger(a) && sc_is_trigger(b))
        return false;
    if (a->excluded != b->excluded)
        return true;
    if (a->kind == SC_KIND_MESH && !sc_property_equal(sc_record_property(a->kind, "colors"), a, b))
        return true;
    const Digest keenest = {.sees_looks = true};
    for (const ScProperty *property = sc_record_type(a->kind)->properties; property->key;
         property++) {
        if (matters(&keenest, a->kind, property) && !sc_property_equal(property, a, b))
            return true;
    }
    return false;
}

static void add_number(const Digest *digest, double number)
{
    /* A file does not keep the sign of zero. */
    const double plain = number == 0 ? 0 : number;
    g_checksum_update(digest->sum, (const guchar *)&plain, sizeof plain);
}

static void add_record(const Digest *digest, const ScRecord *record);

/* In full when it is first met, and from then on by its number. */
static void add_shared(const Digest *digest, const ScRecord *record)
{
    const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(digest->places, record));
    add_number(digest, place);
    if (place != 0)
        return;
    g_hash_table_insert(digest->places, SC_RECORD(record),
                        GUINT_TO_POINTER(g_hash_table_size(digest->places) + 1));
    add_record(digest, record);
}

static void add_value(const Digest *digest, const ScProperty *property, const ScRecord *record);

static void add_overrides(const Digest *digest, const ScRecord *overrides)
{
    for (const ScProperty *each = sc_record_type(overrides->kind)->properties; each->key; each++) {
        if (!sc_record_overrides_name(overrides, each))
            continue;
        g_checksum_update(digest->sum, (const guchar *)each->key, -1);
        add_value(digest, each, overrides);
    }
}

static void add_value(const Digest *digest, const ScProperty *property, const ScRecord *record)
{
    if (property->type == SC_VALUE_REFERENCE) {
        const ScKey key = {property->target, *SC_FIELD(const ScId, record, property)};
        add_shared(digest, sc_level_find(digest->level, key));
    } else if (property->type == SC_VALUE_LIST) {
        const GPtrArray *list = *SC_FIELD(GPtrArray *const, record, property);
        for (guint i = 0; i < sc_record_list_length(list); i++)
            add_record(digest, list->pdata[i]);
    } else if (property->type == SC_VALUE_RECORD) {
        add_overrides(digest, *SC_FIELD(ScRecord *const, record, property));
    } else if (property->type == SC_VALUE_BYTES) {
        GBytes *bytes = *SC_FIELD(GBytes *const, record, property);
        g_checksum_update(digest->sum, g_bytes_get_data(bytes, NULL),
                          (gssize)g_bytes_get_size(bytes));
    } else if (property->type == SC_VALUE_PAGES) {
        g_autoptr(GBytes) bytes = sc_pages_join(*SC_FIELD(ScPages *const, record, property));
        g_checksum_update(digest->sum, g_bytes_get_data(bytes, NULL),
                          (gssize)g_bytes_get_size(bytes));
    } else if (property->type == SC_VALUE_COLOR) {
        g_checksum_update(digest->sum, SC_FIELD(const guchar, record, property),
                          (gssize)sizeof(ScColor) * sc_property_length(property));
    } else if (!sc_property_is_shared(property)) {
        for (int i = 0; i < sc_property_length(property); i++)
            add_number(digest, sc_property_number(property, record, i));
    }
}

/* Of a mesh's own colours, only the alpha that makes holes in cut-outs shapes the light. */
static void add_holes(const Digest *digest, const ScMesh *mesh)
{
    const ScRgba *colors = mesh->data.colors;
    for (ScMeshRun run = {0}; colors != NULL && sc_mesh_next_run(mesh, &run);) {
        if (sc_level_material(digest->level, run.material)->alpha_mode != SC_ALPHA_CUTOUT)
            continue;
        for (guint i = 0; i < 3 * run.triangle_count; i++) {
            const uint32_t vertex = run.indices[i];
            if (colors[vertex].a < UINT8_MAX)
                add_number(digest, (double)vertex * UINT8_MAX + colors[vertex].a);
        }
    }
}

/* That is the default, but for the two keys that a version 1 level is given when it is opened. */
static bool is_as_in_version_1(const Digest *digest, const ScProperty *property,
                               const ScRecord *record)
{
    if (record->kind == SC_KIND_BAKE && g_str_equal(property->key, "ambient_indoors"))
        return !sc_bake_shuts_out_sky(sc_level_bake(digest->level));
    const ScMaterial *material = sc_material_cast(record);
    if (material != NULL && material->alpha_mode == SC_ALPHA_BLEND &&
        g_str_equal(property->key, "glow_strength"))
        return material->glow_strength == 0 || sc_color_equal(material->emissive, (ScColor){0});
    return sc_property_equal(property, record, sc_record_defaults(record->kind));
}

/* A key that a later version adds does not change older fingerprints. */
static void add_record(const Digest *digest, const ScRecord *record)
{
    const ScRecordType *type = sc_record_type(record->kind);
    g_checksum_update(digest->sum, (const guchar *)type->key, -1);
    for (const ScProperty *property = type->properties; property->key; property++) {
        if (is_as_in_version_1(digest, property, record) ||
            !matters(digest, record->kind, property))
            continue;
        g_checksum_update(digest->sum, (const guchar *)property->key, -1);
        add_value(digest, property, record);
    }
    if (record->kind == SC_KIND_MESH && digest->sees_looks)
        add_holes(digest, sc_mesh_cast(record));
}

char *sc_bake_fingerprint(const ScLevel *level)
{
    const ScBakeSettings *settings = sc_level_bake(level);
    g_autoptr(GChecksum) sum = g_checksum_new(CHECKSUM);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    /* A light area may turn on what the level has off. */
    const bool has_areas = sc_level_count_placed(level, SC_KIND_LIGHT_AREA) > 0;
    const Digest digest = {level, settings->quality == SC_QUALITY_FINAL || has_areas, sum, places};
    /* A terrain stands for its chunks, whose order depends on that of the edits. */
    const ScKinds kinds = SC_KIND_BIT(SC_KIND_BAKE) | SC_KIND_BIT(SC_KIND_TERRAIN) |
                          (SC_TILE_KINDS & ~SC_KIND_BIT(SC_KIND_TERRAIN_CHUNK)) |
                          SC_KIND_BIT(SC_KIND_LIGHT) | SC_KIND_BIT(SC_KIND_LIGHT_AREA);
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        const ScLight *light = sc_light_cast(walk.record);
        if (!walk.record->excluded && !sc_is_trigger(walk.record) &&
            (light == NULL || sc_light_is_baked(light, settings->point_lights || has_areas)))
            add_record(&digest, walk.record);
    }
    return g_strdup(g_checksum_get_string(sum));
}

bool sc_bake_is_stale(const ScLevel *level)
{
    const char *then = sc_text(sc_level_settings(level)->baked_from);
    if (then[0] == '\0')
        return false;
    g_autofree char *now = sc_bake_fingerprint(level);
    return !g_str_equal(now, then);
}
