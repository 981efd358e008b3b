#include "model/level/text-map.h"

gsize sc_text_map_size(GVariant *map)
{
    return map != NULL ? g_variant_n_children(map) : 0;
}

void sc_text_map_at(GVariant *map, gsize index, const char **key, const char **value)
{
    g_variant_get_child(map, index, "{&s&s}", key, value);
}

const char *sc_text_map_get(GVariant *map, const char *key)
{
    const char *value = NULL;
    if (map != NULL)
        g_variant_lookup(map, key, "&s", &value);
    return value;
}

static void replace(GVariant **map, const char *key, const char *new_key, const char *value)
{
    GVariantBuilder builder = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a{ss}"));
    for (gsize i = 0; i < sc_text_map_size(*map); i++) {
        const char *each = NULL;
        const char *old = NULL;
        sc_text_map_at(*map, i, &each, &old);
        if (!g_str_equal(each, key))
            g_variant_builder_add(&builder, "{ss}", each, old);
        else if (value != NULL)
            g_variant_builder_add(&builder, "{ss}", new_key, value);
    }
    if (value != NULL && sc_text_map_get(*map, key) == NULL)
        g_variant_builder_add(&builder, "{ss}", new_key, value);
    g_autoptr(GVariant) changed = g_variant_ref_sink(g_variant_builder_end(&builder));
    g_clear_pointer(map, g_variant_unref);
    *map = g_variant_n_children(changed) > 0 ? g_steal_pointer(&changed) : NULL;
}

void sc_text_map_set(GVariant **map, const char *key, const char *value)
{
    replace(map, key, key, value);
}

void sc_text_map_rename(GVariant **map, const char *key, const char *new_key)
{
    replace(map, key, new_key, sc_text_map_get(*map, key));
}
