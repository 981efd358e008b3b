#include "editor/tools/options.h"

#define MIN_STEP ((float)SC_MIN_BRUSH_SIZE)

const ScToolOptions sc_default_tool_options = {
    .snap = true,
    .grid_step = 1,
    .angle_step = 15,
    .on_surfaces = true,
    .align_pieces = true,
    .brush_height = 1,
    .region = 1,
    .region_brush = 3,
    .paint = SC_DEFAULT_PAINT_OPTIONS,
    .markers = true,
};

bool sc_tool_options_equal(const ScToolOptions *a, const ScToolOptions *b)
{
    return a->snap == b->snap && a->grid_step == b->grid_step && a->angle_step == b->angle_step &&
           a->on_surfaces == b->on_surfaces && a->working_height == b->working_height &&
           a->quarter_turns == b->quarter_turns && a->piece == b->piece && a->fill == b->fill &&
           a->align_pieces == b->align_pieces && a->shape == b->shape &&
           a->brush_height == b->brush_height && a->material == b->material &&
           a->object_class == b->object_class && a->object_uses_piece == b->object_uses_piece &&
           a->zone_mode == b->zone_mode && a->lamp == b->lamp && a->markers == b->markers &&
           sc_paint_options_equal(&a->paint, &b->paint) && a->region == b->region &&
           a->region_brush == b->region_brush && a->region_fill == b->region_fill;
}

void sc_tool_options_clamp(ScToolOptions *options)
{
    options->grid_step = fmaxf(options->grid_step, MIN_STEP);
    options->brush_height = fmaxf(options->brush_height, MIN_STEP);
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
    options->quarter_turns = defaults->quarter_turns;
    options->piece = defaults->piece;
    options->material = defaults->material;
    options->object_class = defaults->object_class;
    options->object_uses_piece = defaults->object_uses_piece;
    options->zone_mode = defaults->zone_mode;
    options->region = defaults->region;
}
