#include "model/records/tile.h"

#include <glib/gi18n.h>

static const ScChoice ways_laid[] = {
    {"by_hand", N_("By hand")}, {"piece", N_("Piece")}, {"ribbon", N_("Ribbon")}, {0}};

static const ScChoice collision_shapes[] = {{"piece", N_("As its piece")},
                                            {"mesh", N_("Mesh")},
                                            {"box", N_("Box")},
                                            {"hull", N_("Hull")},
                                            {0}};

static const ScProperty properties[] = {
    SC_NAME_PROPERTY,
    {"mesh", N_("Mesh"), N_("The mesh that it places"), SC_VALUE_REFERENCE, offsetof(ScTile, mesh),
     .target = SC_KIND_MESH, .flags = SC_PROPERTY_REQUIRED},
    SC_POSITION_PROPERTIES,
    SC_SCALE_PROPERTY,
    SC_TILE_PROPERTIES,
    {"collision", N_("Collision"), N_("The shape that this tile collides as, if it is solid"),
     SC_VALUE_CHOICE, offsetof(ScTile, collision), .choices = collision_shapes,
     .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    SC_TARGET_NAME_PROPERTY,
    {"laid", N_("Laid"), N_("Whether the path that it is in laid it, and so replaces it"),
     SC_VALUE_CHOICE, offsetof(ScTile, laid), .choices = ways_laid,
     .flags = SC_PROPERTY_NOT_BAKE_INPUT},
    SC_TILE_LIGHT_PROPERTIES,
    SC_IMPORT_PROPERTIES,
    {0},
};

const ScRecordType sc_tile_type = {"tiles",
                                   N_("Tile"),
                                   sizeof(ScTile),
                                   properties,
                                   .sparse = true,
                                   .finish = sc_tile_finish,
                                   .transform = sc_placed_transform,
                                   .icon = "sconce-place-symbolic"};

const ScTile *sc_tile_or_brush(const ScRecord *record)
{
    const bool tile = record != NULL && (SC_KIND_BIT(record->kind) & SC_TILE_KINDS);
    return tile ? (const ScTile *)record : NULL;
}

static bool check_paint_source(GBytes *source, GError **error)
{
    size_t size = 0;
    const ScPaintedCorner *corners = source != NULL ? g_bytes_get_data(source, &size) : NULL;
    if (size % (3 * sizeof *corners) != 0)
        return sc_fail(error, SC_ERROR_INVALID,
                       _("paint_source: %zu bytes are no list of triangles"), size);
    for (size_t i = 0; i < size / sizeof *corners; i++) {
        if (!(corners[i].gain >= 0 && corners[i].gain <= SC_MAX_PAINT_GAIN &&
              glms_vec3_norm(corners[i].position) <= 2 * SC_MAX_COORDINATE))
            return sc_fail(error, SC_ERROR_INVALID, _("paint_source: corner %zu is out of range"),
                           i);
    }
    return true;
}

bool sc_tile_finish(ScRecord *record, GError **error)
{
    const ScTile *tile = (const ScTile *)record;
    const size_t count = sc_bytes_size(tile->paint_gain) / sizeof(float);
    const float *gains = count > 0 ? g_bytes_get_data(tile->paint_gain, NULL) : NULL;
    for (size_t i = 0; i < count; i++) {
        if (!(gains[i] >= 0 && gains[i] <= SC_MAX_PAINT_GAIN))
            return sc_fail(error, SC_ERROR_INVALID,
                           _("paint_gain: number %zu is %g, which is out of range"), i, gains[i]);
    }
    return check_paint_source(tile->paint_source, error) && sc_placed_finish(record, error);
}

static bool check_layer(const char *key, GBytes *layer, size_t wanted, GError **error)
{
    if (layer == NULL || g_bytes_get_size(layer) == wanted)
        return true;
    return sc_fail(error, SC_ERROR_INVALID, _("%s: holds %zu bytes where the mesh needs %zu"), key,
                   g_bytes_get_size(layer), wanted);
}

static bool check_light(GBytes *light, GBytes *light_frames, guint vertex_count, GError **error)
{
    const size_t frame = vertex_count * sizeof(ScColor);
    const size_t frames = MAX(sc_bytes_size(light_frames) / MAX(frame, 1), 1);
    return check_layer("light", light, frame, error) &&
           check_layer("light_frames", light_frames, frames * frame, error);
}

bool sc_tile_check_scenario_light(const ScTile *tile, guint vertex_count, GError **error)
{
    const guint count = sc_record_list_length(tile->scenario_light);
    for (guint i = 0; i < count; i++) {
        const ScScenarioLight *entry = tile->scenario_light->pdata[i];
        if (!check_light(entry->light, entry->light_frames, vertex_count, error)) {
            g_prefix_error(error, "scenario_light[%u].", i);
            return false;
        }
    }
    return true;
}

bool sc_tile_check_layers(const ScTile *tile, guint vertex_count, GError **error)
{
    return check_light(tile->light, tile->light_frames, vertex_count, error) &&
           sc_tile_check_scenario_light(tile, vertex_count, error) &&
           check_layer("paint_gain", tile->paint_gain, vertex_count * sizeof(float), error) &&
           check_layer("paint_color", tile->paint_color, vertex_count * sizeof(ScRgba), error);
}

void sc_tile_clear_layers(ScTile *tile)
{
    sc_bytes_take(&tile->light, NULL);
    sc_bytes_take(&tile->light_frames, NULL);
    g_clear_pointer(&tile->scenario_light, g_ptr_array_unref);
    sc_bytes_take(&tile->paint_gain, NULL);
    sc_bytes_take(&tile->paint_color, NULL);
}

static gconstpointer contents(GBytes *layer)
{
    return layer != NULL ? g_bytes_get_data(layer, NULL) : NULL;
}

static const ScColor *light_of_frame(const ScTile *tile, guint vertex_count, guint frame)
{
    const size_t further = sc_bytes_size(tile->light_frames) / (vertex_count * sizeof(ScColor));
    const size_t shown = frame % (further + 1);
    if (shown == 0)
        return contents(tile->light);
    return (const ScColor *)contents(tile->light_frames) + (shown - 1) * vertex_count;
}

static uint8_t final_byte(uint8_t own, uint8_t light, float gain, uint8_t paint, float coverage)
{
    const float lit = (float)(own * light) / SC_NEUTRAL_BYTE * gain;
    return sc_byte_round(lit + (paint - lit) * coverage);
}

void sc_tile_final_colors(const ScTile *tile, const ScMesh *mesh, guint frame, ScRgba *colors)
{
    static const ScRgba neutral_own = {SC_NEUTRAL_BYTE, SC_NEUTRAL_BYTE, SC_NEUTRAL_BYTE, 255};
    static const ScColor neutral_light = {SC_NEUTRAL_BYTE, SC_NEUTRAL_BYTE, SC_NEUTRAL_BYTE};
    const guint count = mesh->data.vertex_count;
    const ScColor *lights = light_of_frame(tile, count, frame);
    const float *gains = contents(tile->paint_gain);
    const ScRgba *paints = contents(tile->paint_color);
    /* The usual case, in which the sums below would only give the light back. */
    if (lights != NULL && gains == NULL && paints == NULL && mesh->data.colors == NULL) {
        for (guint i = 0; i < count; i++)
            colors[i] = (ScRgba){lights[i].r, lights[i].g, lights[i].b, neutral_own.a};
        return;
    }
    for (guint i = 0; i < count; i++) {
        const ScRgba own = mesh->data.colors != NULL ? mesh->data.colors[i] : neutral_own;
        const ScColor light = lights != NULL ? lights[i] : neutral_light;
        const float gain = gains != NULL ? gains[i] : 1;
        const ScRgba paint = paints != NULL ? paints[i] : (ScRgba){0};
        const float coverage = paint.a / 255.0F;
        colors[i] = (ScRgba){final_byte(own.r, light.r, gain, paint.r, coverage),
                             final_byte(own.g, light.g, gain, paint.g, coverage),
                             final_byte(own.b, light.b, gain, paint.b, coverage), own.a};
    }
}

bool sc_tile_is_painted(const ScTile *tile)
{
    return tile->paint_gain != NULL || tile->paint_color != NULL;
}

bool sc_tile_has_layers(const ScTile *tile)
{
    return tile->light != NULL || tile->light_frames != NULL || tile->scenario_light != NULL ||
           sc_tile_is_painted(tile);
}

bool sc_tile_same_layers(const ScTile *a, const ScTile *b)
{
    return a->light == b->light && a->light_frames == b->light_frames &&
           a->scenario_light == b->scenario_light && a->paint_gain == b->paint_gain &&
           a->paint_color == b->paint_color;
}
