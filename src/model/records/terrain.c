#include "model/records/terrain.h"

#include <glib/gi18n.h>

#define AT(field) offsetof(ScTerrain, field)

static const ScProperty material_properties[] = {
    {"material", N_("Material"), N_("Without one the ground is plain white"), SC_VALUE_REFERENCE,
     offsetof(ScTerrainMaterial, material), .target = SC_KIND_MATERIAL},
    {"texture_size", N_("Texture size"), N_("The distance after which the texture repeats"),
     SC_VALUE_FLOAT, offsetof(ScTerrainMaterial, texture_size), "2", .min = 0.125, .max = 1e4,
     .soft_max = 16, .unit = N_("cells")},
    {0},
};

static const ScProperty properties[] = {
    SC_NAME_PROPERTY,
    SC_POSITION_PROPERTIES,
    SC_SCALE_PROPERTY,
    {"columns", N_("Columns"), N_("How many vertices it has from west to east"), SC_VALUE_INT,
     AT(columns), "33", .min = 2, .max = SC_MAX_TERRAIN_SIDE},
    {"rows", N_("Rows"), N_("How many vertices it has from north to south"), SC_VALUE_INT, AT(rows),
     "33", .min = 2, .max = SC_MAX_TERRAIN_SIDE},
    {"spacing", N_("Spacing"), N_("The distance between its vertices"), SC_VALUE_FLOAT, AT(spacing),
     "1", .min = SC_MIN_TERRAIN_SPACING, .max = SC_MAX_TERRAIN_SPACING, .soft_max = 8,
     .unit = N_("cells")},
    {"smooth", N_("Smooth"), N_("Whether it is lit as if round; if not, each triangle is flat"),
     SC_VALUE_BOOL, AT(smooth), "true"},
    {"chunk_size", N_("Chunk size"),
     N_("How many squares wide the pieces are that regions draw or cull"), SC_VALUE_INT,
     AT(chunk_size), "16", .min = 4, .max = 64},
    SC_SURFACE_PROPERTIES,
    SC_EDITING_PROPERTIES(ScPlaced),
    SC_NODE_PROPERTIES,
    {"materials", N_("Materials"), N_("Those that it is painted with, numbered from 0"),
     SC_VALUE_LIST, AT(materials), .target = SC_KIND_TERRAIN_MATERIAL},
    {"heights", N_("Heights"),
     N_("A 32-bit float for each vertex, row by row from the north; if missing, 0"), SC_VALUE_PAGES,
     AT(heights)},
    {"square_materials", N_("Square materials"),
     N_("A byte for each square between four vertices: its number in the terrain’s materials"),
     SC_VALUE_PAGES, AT(square_materials)},
    {"square_flags", N_("Square flags"),
     N_("A byte for each square: 1 for a hole, plus 2 for a diagonal from the north-west, or 4 for "
        "one from the north-east"),
     SC_VALUE_PAGES, AT(square_flags)},
    {"blend_materials", N_("Blend materials"),
     N_("A byte for each vertex: the number of a material that is blended over the squares’ own"),
     SC_VALUE_PAGES, AT(blend_materials)},
    {"blend_amounts", N_("Blend amounts"),
     N_("A byte for each vertex: how much of that material shows"), SC_VALUE_PAGES,
     AT(blend_amounts)},
    {"chunks", N_("Chunks"), N_("The light and paint of its chunks"), SC_VALUE_LIST,
     AT(chunk_colors), .target = SC_KIND_INSTANCE_COLORS},
    {0},
};

static const ScProperty chunk_properties[] = {
    SC_NAME_PROPERTY,
    SC_POSITION_PROPERTIES,
    SC_SCALE_PROPERTY,
    SC_TILE_PROPERTIES,
    SC_PAINT_MESH_PROPERTIES,
    {"terrain", .type = SC_VALUE_BITS, .offset = offsetof(ScTerrainChunk, terrain)},
    {"column", .type = SC_VALUE_BITS, .offset = offsetof(ScTerrainChunk, column)},
    {"row", .type = SC_VALUE_BITS, .offset = offsetof(ScTerrainChunk, row)},
    {"surface_mesh", .type = SC_VALUE_RECORD, .offset = offsetof(ScTerrainChunk, mesh),
     .target = SC_KIND_MESH},
    {0},
};

static bool check_size(const ScTerrain *terrain, const char *key, const ScPages *pages,
                       size_t wanted, GError **error)
{
    return pages == NULL || pages->size == wanted ||
           sc_fail(error, SC_ERROR_INVALID,
                   _("%s: holds %zu bytes where %d columns and %d rows need %zu"), key, pages->size,
                   terrain->columns, terrain->rows, wanted);
}

static bool check_bytes(const char *key, const ScPages *pages, guint highest, GError **error)
{
    if (sc_pages_range(pages).highest_byte <= highest)
        return true;
    size_t index = 0;
    while (sc_pages_byte(pages, index) <= highest)
        index++;
    return sc_fail(error, SC_ERROR_INVALID, _("%s: number %zu is %u, but none may be over %u"), key,
                   index, sc_pages_byte(pages, index), highest);
}

static bool check_heights(const ScPages *heights, ScPagesRange range, GError **error)
{
    if (range.lowest_float >= -SC_MAX_COORDINATE && range.highest_float <= SC_MAX_COORDINATE)
        return true;
    size_t index = 0;
    while (fabsf(sc_pages_float(heights, index)) <= SC_MAX_COORDINATE)
        index++;
    return sc_fail(error, SC_ERROR_INVALID, _("%s: number %zu is %g, which is out of range"),
                   "heights", index, sc_pages_float(heights, index));
}

static bool check_arrays(const ScTerrain *terrain, GError **error)
{
    const size_t vertices = (size_t)terrain->columns * terrain->rows;
    const size_t squares = (size_t)(terrain->columns - 1) * (terrain->rows - 1);
    const guint last_slot = MAX(sc_record_list_length(terrain->materials), 1) - 1;
    const struct {
        const char *key;
        const ScPages *pages;
        size_t size;
        guint highest;
    } arrays[] = {
        {"heights", terrain->heights, vertices * sizeof(float), UINT8_MAX},
        {"square_materials", terrain->square_materials, squares, last_slot},
        {"square_flags", terrain->square_flags, squares,
         SC_SQUARE_FROM_NORTH_EAST | SC_SQUARE_HOLE},
        {"blend_materials", terrain->blend_materials, vertices, last_slot},
        {"blend_amounts", terrain->blend_amounts, vertices, UINT8_MAX},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        if (!check_size(terrain, arrays[i].key, arrays[i].pages, arrays[i].size, error) ||
            !check_bytes(arrays[i].key, arrays[i].pages, arrays[i].highest, error))
            return false;
    }
    return true;
}

static bool check_materials(const ScTerrain *terrain, GError **error)
{
    return sc_record_list_length(terrain->materials) <= SC_MAX_TERRAIN_MATERIALS ||
           sc_fail(error, SC_ERROR_UNSUPPORTED, _("materials: a terrain cannot have over %d"),
                   SC_MAX_TERRAIN_MATERIALS);
}

static bool finish(ScRecord *record, GError **error)
{
    ScTerrain *terrain = (ScTerrain *)record;
    const ScPagesRange range = sc_pages_range(terrain->heights);
    terrain->own_bounds =
        (ScBounds){sc_vec3(0, range.lowest_float, 0),
                   sc_vec3((float)(terrain->columns - 1) * terrain->spacing, range.highest_float,
                           (float)(terrain->rows - 1) * terrain->spacing)};
    return check_materials(terrain, error) && check_arrays(terrain, error) &&
           check_heights(terrain->heights, range, error) && sc_placed_finish(record, error);
}

static ScBounds bounds(const ScRecord *record)
{
    const ScTerrain *terrain = sc_terrain_cast(record);
    return sc_bounds_transform(terrain->own_bounds, &terrain->tile.placed.matrix);
}

const ScRecordType sc_terrain_material_type = {"terrain_material", N_("Terrain material"),
                                               sizeof(ScTerrainMaterial), material_properties};
const ScRecordType sc_terrain_type = {"terrains",        N_("Terrain"),
                                      sizeof(ScTerrain), properties,
                                      .finish = finish,  .transform = sc_placed_transform,
                                      .bounds = bounds,  .icon = "sconce-terrain-symbolic"};
const ScRecordType sc_terrain_chunk_type = {"chunks",
                                            N_("Terrain"),
                                            sizeof(ScTerrainChunk),
                                            chunk_properties,
                                            .derived = true,
                                            .finish = sc_tile_finish,
                                            .icon = "sconce-terrain-symbolic"};
