/* An entity's values as numbers, points and colours. */
#include "editor/exchange/map/conversion.h"

static bool read_numbers(const ScConversion *conversion, const ScMapEntity *entity, const char *key,
                         double *numbers, int count)
{
    const char *value = sc_map_value(entity, key);
    if (value[0] == '\0')
        return false;
    if (sc_map_numbers(value, numbers, count) == count)
        return true;
    sc_notes_line(conversion->notes, SC_NOTE_BAD_VALUE, entity->line, key);
    return false;
}

double sc_entity_number(const ScConversion *conversion, const ScMapEntity *entity, const char *key,
                        double fallback)
{
    double number = 0;
    return read_numbers(conversion, entity, key, &number, 1) ? number : fallback;
}

bool sc_entity_point(const ScConversion *conversion, const ScMapEntity *entity, const char *key,
                     ScPoint *point)
{
    ScPoint read = {0};
    const bool given = read_numbers(conversion, entity, key, read.raw, 3);
    if (given)
        *point = read;
    return given;
}

bool sc_entity_is_light(const ScMapEntity *entity)
{
    return g_str_has_prefix(sc_map_value(entity, "classname"), "light") &&
           entity->brushes->len == 0;
}

const ScMapEntity *sc_entity_target(const ScConversion *conversion, const ScMapEntity *entity)
{
    return g_hash_table_lookup(conversion->targets, sc_map_value(entity, "target"));
}

const char *sc_entity_title(const ScMapEntity *entity)
{
    const char *name = sc_map_value(entity, "targetname");
    return name[0] != '\0' ? name : sc_map_value(entity, "classname");
}
