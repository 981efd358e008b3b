#include "model/records/settings.h"

#include <glib/gi18n.h>

static const ScProperty settings_properties[] = {
    SC_NAME_PROPERTY,
    {"author", N_("Author"), N_("Who made the level"), SC_VALUE_TEXT, offsetof(ScSettings, author)},
    {"description", N_("Description"), N_("Notes on the level"), SC_VALUE_TEXT,
     offsetof(ScSettings, description), .flags = SC_PROPERTY_MULTILINE},
    {"chapter", N_("Chapter"), N_("The part of the game that the level belongs to"), SC_VALUE_TEXT,
     offsetof(ScSettings, chapter)},
    {"base_level", N_("Base level"), N_("The level that this one began as a copy of"),
     SC_VALUE_TEXT, offsetof(ScSettings, base_level)},
    {"flags", N_("Flags"), N_("One bit for each of the profile's level flags"), SC_VALUE_BITS,
     offsetof(ScSettings, flags)},
    {"object_pool", N_("Object pool"), N_("How many objects the game reserves room for"),
     SC_VALUE_INT, offsetof(ScSettings, object_pool), "256", .max = 65535},
    {"baked_from", N_("Baked from"),
     N_("A fingerprint of what the last whole bake saw; if missing, the light never counts as "
        "stale"),
     SC_VALUE_TEXT, offsetof(ScSettings, baked_from), .flags = SC_PROPERTY_BAKED},
    {"subdivide_budget", N_("Triangle budget"),
     N_("How many triangles Subdivide for Light may add; 0 while it is off"), SC_VALUE_INT,
     offsetof(ScSettings, subdivide_budget), .max = SC_MAX_ADDED_TRIANGLES},
    {"subdivide_edge", N_("Finest edge"), N_("Subdivide for Light stops at edges of this length"),
     SC_VALUE_FLOAT, offsetof(ScSettings, subdivide_edge), "0.25", .min = 0.125, .max = 64,
     .unit = N_("cells")},
    {"subdivide_along_shadows", N_("Follow shadows"),
     N_("Whether Subdivide for Light puts edges along shadows; if not, it only halves triangles"),
     SC_VALUE_BOOL, offsetof(ScSettings, subdivide_along_shadows), "true"},
    {"probes", N_("Light probes"),
     N_("Whether objects and the actor take the baked light from probes, and not the zone’s "
        "ambient"),
     SC_VALUE_BOOL, offsetof(ScSettings, probes)},
    {"probe_spacing", N_("Probe spacing"), N_("How far apart light probes are on an open floor"),
     SC_VALUE_FLOAT, offsetof(ScSettings, probe_spacing), "2", .min = 1, .max = 16, .soft_max = 8,
     .unit = N_("cells")},
    {0},
};

static const ScProperty grid_properties[] = {
    {"origin", N_("Origin"), N_("X and Z of the north-west cell"), SC_VALUE_INT,
     offsetof(ScGrid, origin), .count = 2, .min = -SC_MAX_COORDINATE, .max = SC_MAX_COORDINATE,
     .unit = N_("cells")},
    {"width", N_("Width"), N_("Cells from west to east"), SC_VALUE_INT, offsetof(ScGrid, width),
     "64", .min = 1, .max = SC_MAX_GRID_SIDE, .unit = N_("cells")},
    {"height", N_("Height"), N_("Cells from north to south"), SC_VALUE_INT,
     offsetof(ScGrid, height), "64", .min = 1, .max = SC_MAX_GRID_SIDE, .unit = N_("cells")},
    {"metres_per_cell", N_("Cell size"), N_("What export multiplies every length by"),
     SC_VALUE_FLOAT, offsetof(ScGrid, metres_per_cell), "1", .min = 1e-4, .max = 1e5,
     .unit = N_("metres")},
    {0},
};

static const ScProperty palette_properties[] = {
    {"colors", N_("Colours"), N_("The level's 16 colours; slot 7 tints flashing sprites"),
     SC_VALUE_COLOR, offsetof(ScPalette, colors),
     "[\"#000000\", \"#28305c\", \"#7c2c48\", \"#2c7048\", \"#94583c\", \"#58545c\", \"#b4b4bc\","
     " \"#ffffff\", \"#e03838\", \"#f09028\", \"#f8dc50\", \"#58c850\", \"#4898e8\", \"#8870b0\","
     " \"#f088b0\", \"#f8d0a8\"]",
     .count = SC_PALETTE_SIZE, .flags = SC_PROPERTY_MAY_BE_SHORT},
    {0},
};

const ScRecordType sc_settings_type = {"settings", N_("Level settings"), sizeof(ScSettings),
                                       settings_properties};
const ScRecordType sc_grid_type = {"grid", N_("Grid"), sizeof(ScGrid), grid_properties};
const ScRecordType sc_palette_type = {"palette", N_("Colour palette"), sizeof(ScPalette),
                                      palette_properties};

ScBounds sc_grid_bounds(const ScGrid *grid)
{
    return (ScBounds){sc_vec3(grid->origin[0], 0, grid->origin[1]),
                      sc_vec3(grid->origin[0] + grid->width, 0, grid->origin[1] + grid->height)};
}

static bool cover_axis(float low, float high, int32_t *origin, int32_t *side)
{
    const double first = floor(CLAMP(low, -SC_MAX_COORDINATE, SC_MAX_COORDINATE));
    const double needed = ceilf(high) - first;
    *origin = (int32_t)first;
    *side = (int32_t)CLAMP(needed, 1, SC_MAX_GRID_SIDE);
    return needed <= SC_MAX_GRID_SIDE;
}

bool sc_grid_cover(ScGrid *grid, ScBounds bounds)
{
    if (sc_bounds_is_empty(bounds))
        return true;
    const bool wide = cover_axis(bounds.min.x, bounds.max.x, &grid->origin[0], &grid->width);
    const bool deep = cover_axis(bounds.min.z, bounds.max.z, &grid->origin[1], &grid->height);
    return wide && deep;
}
