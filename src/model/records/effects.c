#include "model/records/effects.h"

#include <glib/gi18n.h>

/* In the units of a mesh, which may be millimetres. */
#define FURTHEST_MARKER 1e9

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

static const ScChoice blades[] = {
    {"none", N_("None")},
    {"left", N_("Left")},
    {"right", N_("Right")},
    {0},
};

static const ScProperty part_properties[] = {
    SC_NAME_PROPERTY,
    {"namesake", N_("Namesake"), N_("How many of the model’s parts before it have the same name"),
     SC_VALUE_INT, offsetof(ScActorPart, namesake), .max = INT32_MAX},
    {"source", N_("Source"), N_("The file that was attached, relative to the level"), SC_VALUE_TEXT,
     offsetof(ScActorPart, source)},
    {"mesh", N_("Mesh"),
     N_("The id of the level’s mesh that was attached, which has the same name"), SC_VALUE_INT,
     offsetof(ScActorPart, mesh), .max = SC_MAX_ID},
    {"bone", N_("Fixed to"), N_("The name of the bone that it is on"), SC_VALUE_TEXT,
     offsetof(ScActorPart, bone)},
    {"hidden", N_("Hidden"), N_("Whether it is left undrawn"), SC_VALUE_BOOL,
     offsetof(ScActorPart, hidden)},
    {"blade", N_("Blade"), N_("The hand whose trail it draws"), SC_VALUE_CHOICE,
     offsetof(ScActorPart, blade), .choices = blades},
    {"base", N_("Base"), N_("Where the blade begins, in its mesh’s space"), SC_VALUE_FLOAT,
     offsetof(ScActorPart, base), .count = 3, .min = -FURTHEST_MARKER, .max = FURTHEST_MARKER},
    {"tip", N_("Tip"), N_("Where it ends; if that is at its base, both are guessed"),
     SC_VALUE_FLOAT, offsetof(ScActorPart, tip), .count = 3, .min = -FURTHEST_MARKER,
     .max = FURTHEST_MARKER},
    {0},
};

static const ScProperty effects_properties[] = {
    {"trails", N_("Trails"), N_("Weapon trail presets"), SC_VALUE_LIST, offsetof(ScEffects, trails),
     "[{\"name\": \"Light\", \"color\": \"#d8e8ff\", \"bound_to\": [\"light\"]},"
     " {\"name\": \"Heavy\", \"color\": \"#ffc070\", \"alpha\": 200, \"duration\": 700,"
     " \"bound_to\": [\"heavy\"]},"
     " {\"name\": \"Critical\", \"color\": \"#ff5040\", \"alpha\": 240, \"duration\": 800,"
     " \"bound_to\": [\"crit\"]},"
     " {\"name\": \"Spin\", \"color\": \"#90ffd0\", \"duration\": 2400,"
     " \"bound_to\": [\"spin\"]}]",
     .target = SC_KIND_TRAIL},
    {"cloak", N_("Cloak"), N_("Whether the actor wears one"), SC_VALUE_BOOL,
     offsetof(ScEffects, cloak.worn), "true"},
    {"cloak_length", N_("Length"), N_("The cloak's length; 1 reaches the floor"), SC_VALUE_FLOAT,
     offsetof(ScEffects, cloak.length), "0.8", .min = 0.25, .max = 2},
    {"cloak_width", N_("Width"), N_("The cloak's width at the top; 1 spans the shoulders"),
     SC_VALUE_FLOAT, offsetof(ScEffects, cloak.width), "0.9", .min = 0.25, .max = 2},
    {"cloak_stiffness", N_("Stiffness"), N_("How much the cloak resists bending"), SC_VALUE_FLOAT,
     offsetof(ScEffects, cloak.stiffness), "0.4", .max = 1},
    {"cloak_damping", N_("Damping"), N_("How much the air holds the cloak back"), SC_VALUE_FLOAT,
     offsetof(ScEffects, cloak.damping), "0.25", .max = 1},
    {"cloak_color", N_("Colour"), N_("The cloak's colour"), SC_VALUE_COLOR,
     offsetof(ScEffects, cloak.color), "\"#a82824\""},
    {"wind", N_("Wind"), N_("How hard it pushes the cloak; gravity is 9.8"), SC_VALUE_FLOAT,
     offsetof(ScEffects, cloak.wind), .max = 40},
    {"wind_azimuth", N_("Wind towards"), N_("Clockwise from north"), SC_VALUE_FLOAT,
     offsetof(ScEffects, cloak.wind_azimuth), .max = 360, .unit = N_("degrees")},
    {"model", N_("Model"),
     N_("The actor’s file, relative to the level; none for the built-in knight"), SC_VALUE_TEXT,
     offsetof(ScEffects, model)},
    {"bones", N_("Bones"), N_("The bone that was chosen for a role, such as chest or left_hand"),
     SC_VALUE_MAP, offsetof(ScEffects, bones)},
    {"parts", N_("Parts"), N_("The actor’s parts that were changed or attached"), SC_VALUE_LIST,
     offsetof(ScEffects, parts), .target = SC_KIND_ACTOR_PART},
    {0},
};

const ScRecordType sc_trail_type = {"trail", N_("Trail"), sizeof(ScTrail), trail_properties};
const ScRecordType sc_actor_part_type = {"actor_part", N_("Actor part"), sizeof(ScActorPart),
                                         part_properties, .sparse = true};
const ScRecordType sc_effects_type = {"effects", N_("Effects"), sizeof(ScEffects),
                                      effects_properties};
