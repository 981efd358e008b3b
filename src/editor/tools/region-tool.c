/* Paints regions onto the grid's cells, with a round brush or a flood fill. */
#include "editor/tools/aim.h"
#include "editor/tools/marks.h"
#include "editor/tools/tool.h"
#include "model/display/region-style.h"

#include <glib/gi18n.h>

#define FILL_ALPHA 110

/* Counted from the grid's origin; it may be off the grid. */
typedef struct {
    int column, row;
} Cell;

typedef struct {
    ScGesture gesture;
    uint8_t *cells;
    const ScGrid *grid;
    bool has_last;
    Cell last;
    /* The stroke keeps to the height at which it began, so that it does not leap where the pointer
     * crosses a roof or a wall. */
    vec3s start;
    bool changed;
} Stroke;

/* The surface under the pointer, or else the working height. */
static bool aim(ScToolContext *context, vec3s *place)
{
    const float in_front = 0.02F; /* so a wall on a grid line counts as the cell before it */
    const ScHit hit = sc_tool_hit(context, SC_PICK_VISIBLE_SURFACE);
    if (!hit.found)
        return sc_aim_at_working_plane(context, place);
    *place = sc_vec3_step(hit.point, sc_vec3(hit.normal.x, 0, hit.normal.z), in_front);
    return true;
}

static int cell_from(float place, int origin)
{
    return (int)CLAMP(floorf(place) - origin, -SC_MAX_GRID_SIDE, 2 * SC_MAX_GRID_SIDE);
}

/* The north-west cell of the square around a brush of this size. */
static Cell corner_of(const ScGrid *grid, vec3s place, int size)
{
    const float back = (size - 1) / 2.0F;
    return (Cell){cell_from(place.x - back, grid->origin[0]),
                  cell_from(place.z - back, grid->origin[1])};
}

static bool is_in_brush(int size, int column, int row)
{
    const int east = 2 * column + 1 - size;
    const int south = 2 * row + 1 - size;
    return east * east + south * south <= size * size;
}

/* NULL off the grid. */
static uint8_t *cell_at(const Stroke *stroke, int column, int row)
{
    const ScGrid *grid = stroke->grid;
    const bool inside = column >= 0 && column < grid->width && row >= 0 && row < grid->height;
    return inside ? &stroke->cells[(size_t)row * grid->width + column] : NULL;
}

static void stamp(Stroke *stroke, Cell corner, int size, int region)
{
    for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
            uint8_t *cell = cell_at(stroke, corner.column + column, corner.row + row);
            if (cell == NULL || *cell == region || !is_in_brush(size, column, row))
                continue;
            *cell = region;
            stroke->changed = true;
        }
    }
}

/* Steps one way at a time, so that even the thinnest line holds a flood fill. */
static void brush_to(Stroke *stroke, const ScToolOptions *options, vec3s place)
{
    const Cell to = corner_of(stroke->grid, place, options->region_brush);
    Cell at = stroke->has_last ? stroke->last : to;
    const int across = ABS(to.column - at.column);
    const int down = ABS(to.row - at.row);
    stamp(stroke, at, options->region_brush, options->region);
    for (int east = 0, south = 0; east < across || south < down;) {
        if ((2 * east + 1) * down < (2 * south + 1) * across) {
            at.column += to.column > at.column ? 1 : -1;
            east++;
        } else {
            at.row += to.row > at.row ? 1 : -1;
            south++;
        }
        stamp(stroke, at, options->region_brush, options->region);
    }
    stroke->last = to;
    stroke->has_last = true;
}

static void flood(Stroke *stroke, Cell start, int region)
{
    static const Cell sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    uint8_t *first = cell_at(stroke, start.column, start.row);
    if (first == NULL || *first == region)
        return;
    const uint8_t old = *first;
    *first = region;
    stroke->changed = true;
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Cell));
    g_array_append_val(pending, start);
    while (pending->len > 0) {
        const Cell at = g_array_index(pending, Cell, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
            const Cell next = {at.column + sides[i].column, at.row + sides[i].row};
            uint8_t *cell = cell_at(stroke, next.column, next.row);
            if (cell != NULL && *cell == old) {
                *cell = region;
                g_array_append_val(pending, next);
            }
        }
    }
}

static void apply(Stroke *stroke, ScToolContext *context, const char *name)
{
    if (!stroke->changed)
        return;
    stroke->changed = false;
    ScEdit *edit = sc_tool_edit(context, name);
    sc_regions_pack(SC_EDIT(ScRegions, edit, sc_level_regions(sc_tool_level(context))),
                    stroke->cells, stroke->grid->width, stroke->grid->height);
    sc_tool_apply(context, edit);
}

/* A quad for each row of the brush. */
static void mark_brush(const ScToolContext *context, vec3s place, int size, ScOverlay *overlay)
{
    const ScGrid *grid = sc_level_grid(sc_tool_level(context));
    const Cell corner = corner_of(grid, place, size);
    const ScColor color = sc_region_color(context->options.region);
    for (int row = 0; row < size; row++) {
        int inset = 0;
        while (!is_in_brush(size, inset, row))
            inset++;
        const float west = grid->origin[0] + corner.column + inset;
        const float east = west + size - 2 * inset;
        const float north = grid->origin[1] + corner.row + row;
        const vec3s corners[] = {sc_vec3(west, place.y, north), sc_vec3(east, place.y, north),
                                 sc_vec3(east, place.y, north + 1),
                                 sc_vec3(west, place.y, north + 1)};
        sc_overlay_quad(overlay, corners,
                        (ScPen){{color.r, color.g, color.b, FILL_ALPHA}, 0, SC_DEPTH_ON_TOP});
    }
    const vec3s centre = sc_vec3(grid->origin[0] + corner.column + size / 2.0F, place.y,
                                 grid->origin[1] + corner.row + size / 2.0F);
    sc_overlay_ring(overlay, centre, sc_axis(1), size / 2.0F,
                    (ScPen){SC_HOVER_COLOR, SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Stroke *stroke = (Stroke *)gesture;
    vec3s place;
    if (sc_aim_at_plane(&context->pointer, stroke->start, sc_axis(1), &place))
        brush_to(stroke, &context->options, place);
    else
        stroke->has_last = false;
    apply(stroke, context, _("Paint Regions"));
}

static void draw_stroke(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                        ScOverlay *overlay)
{
    vec3s place;
    if (sc_aim_at_plane(&context->pointer, ((const Stroke *)gesture)->start, sc_axis(1), &place))
        mark_brush(context, place, context->options.region_brush, overlay);
}

static char *stroke_hint(const ScGesture *gesture, ScToolContext *context)
{
    return g_strdup_printf(_("Region %d · Escape cancels"), context->options.region);
}

static void clear(ScGesture *gesture)
{
    g_free(((Stroke *)gesture)->cells);
    sc_grid_unref(((Stroke *)gesture)->grid);
}

static const ScGestureType stroke_type = {
    .drag = drag, .draw = draw_stroke, .hint = stroke_hint, .clear = clear};
static const ScGestureType fill_type = {.hint = stroke_hint, .clear = clear};

static bool fills(const ScToolContext *context)
{
    return context->options.region_fill != context->pointer.shift;
}

static ScGesture *press(ScToolContext *context, int clicks)
{
    const ScLevel *level = sc_tool_level(context);
    vec3s place;
    if (!aim(context, &place))
        return NULL;
    if (context->pointer.control) {
        if (sc_region_at(level, place) != SC_NO_REGION)
            context->options.region = sc_region_at(level, place);
        return NULL;
    }
    const ScGrid *grid = sc_grid_cast(sc_record_ref(&sc_level_grid(level)->record));
    Stroke *stroke = g_new(Stroke, 1);
    *stroke = (Stroke){{fills(context) ? &fill_type : &stroke_type},
                       sc_regions_unpack(sc_level_regions(level), grid->width, grid->height),
                       grid,
                       .start = place};
    if (fills(context))
        flood(stroke, corner_of(grid, place, 1), context->options.region);
    else
        brush_to(stroke, &context->options, place);
    apply(stroke, context, fills(context) ? _("Fill Region") : _("Paint Regions"));
    return &stroke->gesture;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const bool one_cell = context->pointer.control || fills(context);
    vec3s place;
    if (aim(context, &place))
        mark_brush(context, place, one_cell ? 1 : context->options.region_brush, overlay);
}

static const char *hint(ScToolContext *context)
{
    return context->options.region_fill
               ? _("Click to fill a patch with the region · Shift+drag paints · Ctrl+click picks")
               : _("Drag to paint the region · Shift+click fills · Ctrl+click picks · [ and ] size "
                   "the brush");
}

static void resize(ScToolOptions *options, int direction)
{
    options->region_brush += direction;
}

static bool uses_brush(const ScToolOptions *options)
{
    return !options->region_fill;
}

static const ScToolOption option_rows[] = {
    {"region", SC_CONTROL_REGIONS, SC_OPTION(region)},
    {"region-brush", SC_CONTROL_NUMBER, SC_OPTION(region_brush),
     N_("The brush’s width in cells ([ and ])"), N_("Size"), .min = 1, .max = SC_MAX_REGION_BRUSH,
     .is_enabled = uses_brush},
    {"region-fill", SC_CONTROL_TOGGLE, SC_OPTION(region_fill),
     N_("A click fills the patch of one region that it is on"), N_("Fill")},
    {0},
};

const ScToolType sc_region_tool = {"region",     N_("Paint Regions"), "sconce-regions-symbolic",
                                   "n",          option_rows,         .press = press,
                                   .draw = draw, .hint = hint,        .resize = resize};
