/* The fields of type SC_VALUE_MAP: keys and values in their order, and NULL for none. */
#pragma once

#include <glib.h>

gsize sc_text_map_size(GVariant *map);
/* The texts belong to the map. Either pointer may be NULL. */
void sc_text_map_at(GVariant *map, gsize index, const char **key, const char **value);
/* NULL when the map lacks the key. */
const char *sc_text_map_get(GVariant *map, const char *key);
/* Replaces the map with one that has this value, or for NULL lacks the key. */
void sc_text_map_set(GVariant **map, const char *key, const char *value);
/* The same for a key, which keeps its place. The map must lack `new_key`. */
void sc_text_map_rename(GVariant **map, const char *key, const char *new_key);
