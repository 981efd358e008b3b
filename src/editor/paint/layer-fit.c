#include "editor/paint/layer-fit.h"

void sc_tile_drop_unfit_layers(ScTile *tile, guint vertex_count)
{
    if (!sc_tile_check_layers(&(ScTile){.light = tile->light}, vertex_count, NULL))
        sc_bytes_take(&tile->light, NULL);
    if (!sc_tile_check_layers(&(ScTile){.light_frames = tile->light_frames}, vertex_count, NULL))
        sc_bytes_take(&tile->light_frames, NULL);
    if (!sc_tile_check_layers(&(ScTile){.paint_gain = tile->paint_gain}, vertex_count, NULL))
        sc_bytes_take(&tile->paint_gain, NULL);
    if (!sc_tile_check_layers(&(ScTile){.paint_color = tile->paint_color}, vertex_count, NULL))
        sc_bytes_take(&tile->paint_color, NULL);
}
