#include "editor/exchange/readers/assimp-metadata.h"

#include "model/file/json.h"

#include <math.h>
#include <string.h>

/* Assimp does not say which properties are the user's. These are those that FBX itself, 3ds Max and
 * Maya give every node. */
#define STANDARD_KEYS                                                                              \
    "^(UserProperties|IsNull|DefaultAttributeIndex|InheritType|Visibility.*|Show|Freeze|LODBox|"   \
    "(Translation|Rotation|Scaling|Geometric|PreferedAngle|M(in|ax)Damp|Quaternion)[A-Z].*|"       \
    "AxisLen|MaxHandle|currentUVSet|lockInfluenceWeights|filmboxTypeID|liw|mr .*|"                 \
    "NegativePercentShapeSupport)$"

static const struct aiMetadataEntry *find(const struct aiMetadata *metadata, const char *key)
{
    for (guint i = 0; metadata != NULL && i < metadata->mNumProperties; i++) {
        if (g_str_equal(metadata->mKeys[i].data, key) && metadata->mValues[i].mData != NULL)
            return &metadata->mValues[i];
    }
    return NULL;
}

static double number_of(const struct aiMetadataEntry *entry, double fallback)
{
    switch (entry != NULL ? entry->mType : AI_META_MAX) {
    case AI_BOOL:
        return *(const bool *)entry->mData;
    case AI_INT32:
        return *(const int32_t *)entry->mData;
    case AI_FLOAT:
        return *(const float *)entry->mData;
    case AI_DOUBLE:
        return *(const double *)entry->mData;
    default:
        return fallback;
    }
}

double sc_assimp_number(const struct aiMetadata *metadata, const char *key, double fallback)
{
    return number_of(find(metadata, key), fallback);
}

const char *sc_assimp_text(const struct aiMetadata *metadata, const char *key)
{
    const struct aiMetadataEntry *entry = find(metadata, key);
    return entry != NULL && entry->mType == AI_AISTRING
               ? ((const struct aiString *)entry->mData)->data
               : "";
}

static bool append_value(GString *text, const struct aiMetadataEntry *entry)
{
    if (entry->mType == AI_AISTRING) {
        g_string_append(text, ((const struct aiString *)entry->mData)->data);
    } else if (entry->mType == AI_BOOL) {
        g_string_append(text, *(const bool *)entry->mData ? "true" : "false");
    } else if (entry->mType == AI_INT32) {
        g_string_append_printf(text, "%d", *(const int32_t *)entry->mData);
    } else if (entry->mType == AI_AIVECTOR3D) {
        for (int i = 0; i < 3; i++)
            sc_json_append_float(g_string_append(text, i == 0 ? "[" : ","),
                                 ((const float *)entry->mData)[i]);
        g_string_append_c(text, ']');
    } else if (isfinite(number_of(entry, NAN))) {
        sc_json_append_float(text, (float)number_of(entry, 0));
    } else {
        return false;
    }
    return true;
}

static void add(GVariantBuilder *map, GHashTable *keys, const char *key, const char *value)
{
    g_autofree char *valid_key = g_strstrip(g_utf8_make_valid(key, -1));
    g_autofree char *valid_value = g_strstrip(g_utf8_make_valid(value, -1));
    if (valid_key[0] != '\0' && g_hash_table_add(keys, g_strdup(valid_key)))
        g_variant_builder_add(map, "{ss}", valid_key, valid_value);
}

GVariant *sc_assimp_user_properties(const struct aiMetadata *metadata)
{
    g_auto(GVariantBuilder) map = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) standard = g_regex_new(STANDARD_KEYS, G_REGEX_RAW, 0, NULL);
    for (guint i = 0; metadata != NULL && i < metadata->mNumProperties; i++) {
        g_autoptr(GString) value = g_string_new(NULL);
        const char *key = metadata->mKeys[i].data;
        if (metadata->mValues[i].mData != NULL && !g_regex_match(standard, key, 0, NULL) &&
            append_value(value, &metadata->mValues[i]))
            add(&map, keys, key, value->str);
    }
    /* 3ds Max keeps the user's as lines of "key = value". */
    g_auto(GStrv) lines = g_regex_split_simple(
        "[\r\n]|&cr;|&lf;", sc_assimp_text(metadata, "UserProperties"), G_REGEX_RAW, 0);
    for (GStrv line = lines; *line != NULL; line++) {
        g_auto(GStrv) pair = g_strsplit(*line, "=", 2);
        if (pair[0] != NULL)
            add(&map, keys, pair[0], pair[1] != NULL ? pair[1] : "");
    }
    return g_hash_table_size(keys) > 0 ? g_variant_ref_sink(g_variant_builder_end(&map)) : NULL;
}
