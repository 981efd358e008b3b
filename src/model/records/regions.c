#include "model/records/regions.h"

#include "model/base/size-limits.h"

#include <glib/gi18n.h>
#include <string.h>

#define REGION_DIGITS "0123456789abcdefghijklmnopqrstuvABCDEFGHIJKLMNOPQRSTUV"

#define AT(field) offsetof(ScRegions, field)

static const ScChoice region_methods[] = {
    {"keep", N_("Keep")},
    {"one", N_("One region")},
    {"blocks", N_("Blocks")},
    {"connected", N_("Connected areas")},
    {0},
};
static const ScChoice mask_methods[] = {
    {"distance", N_("Distance")},
    {"traced", N_("Traced")},
    {0},
};
static const ScChoice floors[] = {
    {"walkable", N_("Walkable")},
    {"reached", N_("Reached")},
    {"all", N_("All")},
    {0},
};

static const ScProperty properties[] = {
    {"cells", N_("Cells"),
     N_("A text for each grid row, with a digit (0-9, a-v) for each cell; missing cells are 0"),
     SC_VALUE_TEXTS, offsetof(ScRegions, cells)},
    {"masks", N_("Masks"), N_("Bit c of mask r: a camera in region r draws region c; 0 draws all"),
     SC_VALUE_BITS, offsetof(ScRegions, masks), .count = SC_REGION_COUNT,
     .flags = SC_PROPERTY_MAY_BE_SHORT},
    {"region_method", N_("Region method"), N_("How the cells were last generated"), SC_VALUE_CHOICE,
     AT(region_method), .choices = region_methods},
    {"mask_method", N_("Mask method"), N_("How the masks were last generated"), SC_VALUE_CHOICE,
     AT(mask_method), "\"traced\"", .choices = mask_methods},
    {"floors", N_("Floors"), N_("Which floors a camera could be over"), SC_VALUE_CHOICE, AT(floors),
     .choices = floors},
    {"camera_height", N_("Camera height"), N_("The most that a camera was above its floor"),
     SC_VALUE_FLOAT, AT(camera_height), "2.5", .min = SC_MIN_CAMERA_HEIGHT,
     .max = SC_MAX_CAMERA_HEIGHT, .unit = N_("cells")},
    {"player_height", N_("Player height"), N_("How tall the player was, which decides the floors"),
     SC_VALUE_FLOAT, AT(player_height),
     G_STRINGIFY(SC_DEFAULT_PLAYER_HEIGHT), .min = SC_MIN_CAMERA_HEIGHT,
                 .max = SC_MAX_CAMERA_HEIGHT, .unit = N_("cells")},
     {"draw_distance", N_("Draw distance"), N_("How far the game draws; 0 for no limit"),
      SC_VALUE_FLOAT, AT(draw_distance), .max = SC_MAX_COORDINATE, .unit = N_("cells")},
     {"follows_fog", N_("Follows the fog"), N_("Whether the furthest fog end is the draw distance"),
      SC_VALUE_BOOL, AT(follows_fog)},
     {"generated_from", N_("Generated from"),
      N_("A digest of the geometry that the masks were generated for; empty if they never were"),
      SC_VALUE_TEXT, AT(generated_from)},
     {"generated_cells", N_("Generated cells"),
      N_("A digest of the cells then, which tells whether they have been painted since"),
      SC_VALUE_TEXT, AT(generated_cells)},
     {"generated_masks", N_("Generated masks"),
      N_("The masks as they were generated, by which a refresh keeps changes made by hand"),
      SC_VALUE_BITS, AT(generated_masks), .count = SC_REGION_COUNT,
      .flags = SC_PROPERTY_MAY_BE_SHORT},
     {0},
};

static int row_count(const ScRegions *regions)
{
    return regions->cells != NULL ? (int)g_variant_n_children(regions->cells) : 0;
}

static const char *row_digits(const ScRegions *regions, int row)
{
    const char *digits = "";
    if (row >= 0 && row < row_count(regions))
        g_variant_get_child(regions->cells, row, "&s", &digits);
    return digits;
}

static bool finish(ScRecord *record, GError **error)
{
    const ScRegions *regions = (const ScRegions *)record;
    for (int row = 0; row < row_count(regions); row++) {
        const char *digits = row_digits(regions, row);
        const size_t good = strspn(digits, REGION_DIGITS);
        if (digits[good] != '\0')
            return sc_fail(error, SC_ERROR_INVALID,
                           _("cells[%d]: character %zu is not a region digit (0-9, a-v)"), row,
                           good + 1);
        if (row >= SC_MAX_GRID_SIDE || good > SC_MAX_GRID_SIDE)
            return sc_fail(error, SC_ERROR_INVALID, _("cells[%d]: no grid is over %d cells a side"),
                           row, SC_MAX_GRID_SIDE);
    }
    return true;
}

const ScRecordType sc_regions_type = {"regions", N_("Regions"), sizeof(ScRegions), properties,
                                      .finish = finish};

static int digit_value(char digit)
{
    return g_ascii_isdigit(digit) ? digit - '0' : g_ascii_tolower(digit) - 'a' + 10;
}

int sc_regions_at(const ScRegions *regions, int column, int row)
{
    const char *digits = row_digits(regions, row);
    if (column < 0 || strnlen(digits, column + 1) <= (size_t)column)
        return 0;
    return digit_value(digits[column]);
}

uint32_t sc_regions_used(const ScRegions *regions, int width, int height)
{
    uint32_t used = 0;
    for (int row = 0; row < height; row++) {
        const char *digits = row_digits(regions, row);
        const int listed = (int)strnlen(digits, width);
        for (int column = 0; column < listed; column++)
            used |= 1U << (guint)MAX(digit_value(digits[column]), 0);
        if (listed < width)
            used |= 1U;
    }
    return used;
}

uint8_t *sc_regions_unpack(const ScRegions *regions, int width, int height)
{
    uint8_t *cells = g_new0(uint8_t, (size_t)width * height);
    for (int row = 0; row < height; row++) {
        const char *digits = row_digits(regions, row);
        for (int column = 0; column < width && digits[column] != '\0'; column++)
            cells[(size_t)row * width + column] = digit_value(digits[column]);
    }
    return cells;
}

static void take_rows(ScRegions *regions, GVariantBuilder *rows)
{
    g_clear_pointer(&regions->cells, g_variant_unref);
    regions->cells = g_variant_ref_sink(g_variant_builder_end(rows));
}

void sc_regions_pack(ScRegions *regions, const uint8_t *cells, int width, int height)
{
    GVariantBuilder rows;
    g_variant_builder_init(&rows, G_VARIANT_TYPE_STRING_ARRAY);
    for (int row = 0; row < height; row++) {
        char *digits = g_strnfill(width, '0');
        for (int column = 0; column < width; column++)
            digits[column] = REGION_DIGITS[cells[(size_t)row * width + column]];
        g_variant_builder_add_value(&rows, g_variant_new_take_string(digits));
    }
    take_rows(regions, &rows);
}

void sc_regions_refit(ScRegions *regions, int east, int south, int width, int height)
{
    if (regions->cells == NULL)
        return;
    GVariantBuilder rows;
    g_variant_builder_init(&rows, G_VARIANT_TYPE_STRING_ARRAY);
    for (int row = 0; row < height; row++) {
        const char *old = row_digits(regions, row + south);
        const int old_width = (int)strlen(old);
        char *digits = g_strnfill(width, '0');
        for (int column = MAX(0, -east); column < MIN(width, old_width - east); column++)
            digits[column] = old[column + east];
        g_variant_builder_add_value(&rows, g_variant_new_take_string(digits));
    }
    take_rows(regions, &rows);
}
