#include "editor/tools/options.h"

#define MIN_STEP ((float)SC_MIN_BRUSH_SIZE)
/* In cells. A lower room would have no headroom. */
#define MIN_ROOM_HEIGHT 2.0F

const ScToolOptions sc_default_tool_options = {
    .snap = true,
    .grid_step = 1,
    .angle_step = 15,
    .on_surfaces = true,
    .align_pieces = true,
    .brush_height = 1,
    .scatter = SC_DEFAULT_SCATTER_OPTIONS,
    .path_smooth = true,
    .path_width = 2,
    .region = 1,
    .region_brush = 3,
    .paint = SC_DEFAULT_PAINT_OPTIONS,
    .sculpt = SC_DEFAULT_SCULPT_OPTIONS,
    .ground = SC_DEFAULT_GROUND_OPTIONS,
    .markers = true,
};

double sc_tool_option_get(const ScToolOption *option, const ScToolOptions *options)
{
    if (option->type == SC_VALUE_BOOL)
        return *SC_FIELD(const bool, options, option);
    if (option->type == SC_VALUE_FLOAT)
        return *SC_FIELD(const float, options, option);
    return *SC_FIELD(const int, options, option);
}

void sc_tool_option_set(const ScToolOption *option, ScToolOptions *options, double value)
{
    if (option->type == SC_VALUE_BOOL)
        *SC_FIELD(bool, options, option) = value != 0;
    else if (option->type == SC_VALUE_FLOAT)
        *SC_FIELD(float, options, option) = value;
    else
        *SC_FIELD(int, options, option) = (int)lround(value);
}

void sc_tool_options_clamp(ScToolOptions *options)
{
    options->grid_step = fmaxf(options->grid_step, MIN_STEP);
    options->brush_height =
        fmaxf(options->brush_height,
              options->brush_mode == SC_BRUSH_MAKES_ROOM ? MIN_ROOM_HEIGHT : MIN_STEP);
    options->angle_step = fmaxf(options->angle_step, 0);
    options->quarter_turns = (options->quarter_turns % 4 + 4) % 4;
    options->region = CLAMP(options->region, 0, SC_REGION_COUNT - 1);
    options->region_brush = CLAMP(options->region_brush, 1, SC_MAX_REGION_BRUSH);
    sc_paint_options_clamp(&options->paint);
}

void sc_tool_options_leave_level(ScToolOptions *options)
{
    const ScToolOptions *defaults = &sc_default_tool_options;
    options->working_height = defaults->working_height;
    options->brush_height = defaults->brush_height;
    options->brush_mode = defaults->brush_mode;
    options->quarter_turns = defaults->quarter_turns;
    options->piece = defaults->piece;
    options->prefab = defaults->prefab;
    options->scatter.piece_count = 0;
    options->ceiling = defaults->ceiling;
    options->material = defaults->material;
    options->object_class = defaults->object_class;
    options->trigger_class = defaults->trigger_class;
    options->object_uses_piece = defaults->object_uses_piece;
    options->zone_mode = defaults->zone_mode;
    options->region = defaults->region;
}
