#include "model/file/brush-colors.h"

#include "model/colors/fit.h"
#include "model/colors/resample.h"
#include "model/colors/vertex-paint.h"

static const ScMesh *mesh_of(const ScTile *tile)
{
    return tile->divided != NULL ? tile->divided : sc_own_mesh_of(SC_RECORD(tile));
}

bool sc_brush_has_authored_colors(const ScRecord *record)
{
    const ScMesh *mesh = sc_own_mesh_of(record);
    const ScTile *tile = sc_tile_or_brush(record);
    return mesh != NULL && mesh->data.triangle_count > 0 &&
           (sc_tile_is_painted(tile) || tile->light_frozen);
}

void sc_brush_save_vertices(const ScTile *tile, ScTile *saved)
{
    sc_bytes_take(&saved->paint_positions, g_bytes_ref(mesh_of(tile)->positions));
    sc_bytes_take(&saved->paint_indices, g_bytes_ref(mesh_of(tile)->indices));
}

static bool resample_from_saved(ScTile *tile, const ScMesh *mesh, GError **error)
{
    g_autoptr(ScMesh) saved = sc_mesh_new();
    saved->positions = g_steal_pointer(&tile->paint_positions);
    saved->indices = g_steal_pointer(&tile->paint_indices);
    if (!sc_record_finish(&saved->record, error)) {
        g_prefix_error(error, "paint_");
        return false;
    }
    if (!sc_tile_check_layers(tile, saved->data.vertex_count, error))
        return false;
    if (!g_bytes_equal(saved->positions, mesh->positions))
        sc_tile_resample(tile, saved, mesh);
    return true;
}

static bool is_unfit(GBytes *layer, size_t entry_size, guint count)
{
    return layer != NULL && g_bytes_get_size(layer) != count * entry_size;
}

static void even_out_light(ScTile *tile, guint count)
{
    if (!sc_tile_check_scenario_light(tile, count, NULL))
        g_clear_pointer(&tile->scenario_light, g_ptr_array_unref);
    if (sc_bytes_size(tile->light_frames) % (count * sizeof(ScColor)) != 0)
        sc_bytes_take(&tile->light_frames, NULL);
    const size_t length = sc_bytes_size(tile->light) / sizeof(ScColor);
    if (length == 0)
        sc_bytes_take(&tile->light, NULL);
    if (!is_unfit(tile->light, sizeof(ScColor), count))
        return;
    const ScColor *old = g_bytes_get_data(tile->light, NULL);
    vec3s mean = glms_vec3_zero();
    for (size_t i = 0; i < length; i++)
        mean = sc_vec3_step(mean, sc_color_unit(old[i]), 1.0F / (float)length);
    ScColor *light = g_new(ScColor, count);
    for (guint i = 0; i < count; i++)
        light[i] = sc_color_from_unit(mean);
    sc_bytes_take(&tile->light, g_bytes_new_take(light, count * sizeof *light));
}

/* `only` has one of the two paint layers, with `length` entries. The result has that one. */
static ScTile mean_paint(const ScTile *only, size_t length, guint count)
{
    ScVertexPaint mean = {.gain = length == 0};
    for (guint i = 0; i < length; i++)
        mean = sc_vertex_paint_step(mean, sc_vertex_paint_of(only, i), 1.0F / (float)length);
    g_autofree float *gains = g_new(float, count);
    g_autofree ScRgba *colors = g_new(ScRgba, count);
    for (guint i = 0; i < count; i++) {
        gains[i] = only->paint_gain != NULL ? fminf(mean.gain, SC_MAX_PAINT_GAIN) : 1;
        colors[i] = sc_vertex_paint_bytes(mean);
    }
    ScTile even = {0};
    sc_tile_set_paint(&even, gains, colors, count);
    return even;
}

static void even_out_paint(ScTile *tile, guint count)
{
    const size_t gains = sc_bytes_size(tile->paint_gain) / sizeof(float);
    if (is_unfit(tile->paint_gain, sizeof(float), count))
        sc_bytes_take(
            &tile->paint_gain,
            mean_paint(&(ScTile){.paint_gain = tile->paint_gain}, gains, count).paint_gain);
    const size_t colors = sc_bytes_size(tile->paint_color) / sizeof(ScRgba);
    if (is_unfit(tile->paint_color, sizeof(ScRgba), count))
        sc_bytes_take(
            &tile->paint_color,
            mean_paint(&(ScTile){.paint_color = tile->paint_color}, colors, count).paint_color);
}

bool sc_brush_fit_saved_colors(ScTile *tile, int version, GError **error)
{
    /* Splits that were for another size are lost, as they are when it is resized in the editor. */
    if (!sc_tile_fit(tile, sc_own_mesh_of(SC_RECORD(tile)), NULL, NULL))
        sc_bytes_take(&tile->splits, NULL);
    if (tile->paint_positions != NULL || tile->paint_indices != NULL)
        return resample_from_saved(tile, mesh_of(tile), error);
    /* Without its vertices, only the mean of a layer is known. That does for light until the next
     * bake. Paint is refused, but for version 1, which could be saved so and must open. */
    const guint count = mesh_of(tile)->data.vertex_count;
    even_out_light(tile, count);
    if (version == 1)
        even_out_paint(tile, count);
    return sc_tile_check_layers(tile, count, error);
}
