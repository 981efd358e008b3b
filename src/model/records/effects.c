#include "model/records/effects.h"

#include <glib/gi18n.h>

static const ScProperty trail_properties[] = {
    SC_NAME_PROPERTY,
    {"color", N_("Colour"), N_("The ribbon's colour"), SC_VALUE_COLOR, offsetof(ScTrail, color),
     "\"#ffffff\""},
    {"alpha", N_("Alpha"), N_("The ribbon's opacity at its old end"), SC_VALUE_INT,
     offsetof(ScTrail, alpha), "160", .max = 255},
    {"duration", N_("Duration"), N_("How long the blade keeps adding to the ribbon"), SC_VALUE_INT,
     offsetof(ScTrail, duration), "400", .max = 60000, .unit = N_("ms")},
    {"legacy_ring", N_("Legacy ring"), N_("Reads samples modulo 127, which twists a long ribbon"),
     SC_VALUE_BOOL, offsetof(ScTrail, legacy_ring)},
    {"bound_to", N_("Bound to"), N_("The poses or clips that fire it"), SC_VALUE_TEXTS,
     offsetof(ScTrail, bound_to)},
    {0},
};

static const ScProperty effects_properties[] = {
    {"trails", N_("Trails"), N_("Weapon trail presets"), SC_VALUE_LIST, offsetof(ScEffects, trails),
     "[{\"name\": \"Light\", \"color\": \"#d8e8ff\", \"bound_to\": [\"light\"]},"
     " {\"name\": \"Heavy\", \"color\": \"#ffc070\", \"alpha\": 200, \"duration\": 700,"
     " \"bound_to\": [\"heavy\", \"spin\"]},"
     " {\"name\": \"Critical\", \"color\": \"#ff5040\", \"alpha\": 240, \"duration\": 800,"
     " \"bound_to\": [\"crit\"]}]",
     .target = SC_KIND_TRAIL},
    {0},
};

const ScRecordType sc_trail_type = {"trail", N_("Trail"), sizeof(ScTrail), trail_properties};
const ScRecordType sc_effects_type = {"effects", N_("Effects"), sizeof(ScEffects),
                                      effects_properties};
