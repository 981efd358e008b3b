#include "model/level/record-title.h"

#include <glib/gi18n.h>

static const char *choice_label(const ScRecord *record, const char *key)
{
    const ScProperty *property = sc_record_property(record->kind, key);
    const int choice = (int)sc_property_number(property, record, 0);
    return choice == SC_UNKNOWN_CHOICE ? "" : _(property->choices[choice].label);
}

/* May be empty. */
static const char *nature_of(const ScLevel *level, const ScRecord *record)
{
    switch (record->kind) {
    case SC_KIND_GROUP:
        return sc_group_cast(record)->path.points != NULL ? _("Path") : "";
    case SC_KIND_TILE:
        return sc_text(sc_level_mesh(level, sc_tile_cast(record)->mesh)->record.name);
    case SC_KIND_BRUSH:
        if (sc_is_trigger(record))
            return sc_brush_cast(record)->class_name != NULL ? sc_brush_cast(record)->class_name
                                                             : _("Trigger");
        return sc_brush_cast(record)->operation == SC_BRUSH_SUBTRACT
                   ? C_("brush", "Cut")
                   : choice_label(record, "shape");
    case SC_KIND_OBJECT:
        return sc_text(sc_object_cast(record)->class_name);
    case SC_KIND_ZONE:
        return sc_zone_cast(record)->start ? _("Start zone") : "";
    default:
        return "";
    }
}

char *sc_record_title(const ScLevel *level, const ScRecord *record)
{
    if (sc_text(record->name)[0] != '\0')
        return g_strdup(record->name);
    const char *nature = nature_of(level, record);
    if (nature[0] == '\0')
        nature = _(sc_record_type(record->kind)->label);
    return g_strdup_printf("%s %u", nature, sc_record_number(record));
}
