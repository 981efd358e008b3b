/* Paints terrain with materials, makes holes in it, and flips its diagonals. */
#include "editor/edits/materials.h"
#include "editor/terrain/ground.h"
#include "editor/tools/marks.h"
#include "editor/tools/terrain-aim.h"
#include "editor/tools/terrain-draw.h"

#include <glib/gi18n.h>

typedef struct {
    ScGesture gesture;
    ScTerrainStroke stroke;
    ScGroundMode mode;
    bool reversed; /* by Shift */
} Painting;

static const char *const step_names[SC_GROUND_MODE_COUNT] = {
    N_("Paint Terrain"), N_("Fill Terrain"), N_("Change Holes"), N_("Flip Diagonals")};

static bool has_material(const ScToolOptions *options)
{
    return options->ground.mode <= SC_GROUND_FILL;
}

static bool has_limits(const ScToolOptions *options)
{
    return options->ground.mode == SC_GROUND_FILL ||
           (has_material(options) && options->ground.limited);
}

/* -1 on failure, which is a notice. */
static int slot_to_paint(ScToolContext *context, ScEdit *edit, ScTerrain *terrain)
{
    ScId material;
    if (!sc_tool_material(context, edit, &material))
        return -1;
    /* The first would cover all of it. */
    if (terrain->materials == NULL)
        sc_terrain_use_material(terrain, SC_NO_ID);
    const int slot = sc_terrain_use_material(terrain, material);
    if (slot < 0)
        sc_tool_notify(context, _("The terrain has no room for another material"));
    return slot;
}

static void paint(const ScToolContext *context, ScTerrain *terrain, uint8_t slot,
                  const ScTerrainDab *dab)
{
    const ScGroundOptions *options = &context->options.ground;
    (options->blends ? sc_terrain_paint_blend : sc_terrain_paint_squares)(
        terrain, slot, dab, has_limits(&context->options) ? &options->limits : NULL);
}

static ScTerrainVertex square_at(const ScTerrain *terrain, vec3s own)
{
    return (ScTerrainVertex){MIN((int)(own.x / terrain->spacing), terrain->columns - 2),
                             MIN((int)(own.z / terrain->spacing), terrain->rows - 2)};
}

/* From what it was before the stroke, so that passing twice does not flip it back. */
static void flip(const Painting *painting, ScTerrain *terrain, vec3s own)
{
    const ScTerrainVertex square = square_at(terrain, own);
    const ScSquareFlags other =
        sc_terrain_splits_from_north_west(painting->stroke.before, square.x, square.z)
            ? SC_SQUARE_FROM_NORTH_EAST
            : SC_SQUARE_FROM_NORTH_WEST;
    sc_terrain_set_square_flags(
        terrain, square.x, square.z,
        (sc_terrain_square_flags(terrain, square.x, square.z) & SC_SQUARE_HOLE) |
            (painting->reversed ? 0 : other));
}

static void drag(ScGesture *gesture, ScToolContext *context)
{
    Painting *painting = (Painting *)gesture;
    const ScGroundOptions *options = &context->options.ground;
    const ScGroundMode mode = painting->mode;
    const float radius =
        mode == SC_GROUND_DIAGONALS ? painting->stroke.before->spacing : options->radius;
    g_autoptr(GArray) dabs = sc_terrain_stroke_advance(
        &painting->stroke, &context->pointer, (ScTerrainDab){.radius = radius, options->strength});
    if (dabs->len == 0)
        return;
    g_autoptr(ScEdit) edit = sc_tool_edit(context, _(step_names[mode]));
    ScTerrain *terrain =
        SC_EDIT(ScTerrain, edit, sc_tool_terrain_now(context, painting->stroke.before));
    const int slot = mode <= SC_GROUND_FILL ? slot_to_paint(context, edit, terrain) : 0;
    if (slot < 0)
        return;
    for (guint i = 0; i < dabs->len; i++) {
        const ScTerrainDab *dab = &g_array_index(dabs, ScTerrainDab, i);
        if (mode == SC_GROUND_HOLES)
            sc_terrain_paint_holes(terrain, !painting->reversed, dab);
        else if (mode == SC_GROUND_DIAGONALS)
            flip(painting, terrain, dab->centre);
        else
            paint(context, terrain, slot, mode == SC_GROUND_FILL ? NULL : dab);
    }
    sc_tool_apply(context, g_steal_pointer(&edit));
}

static void mark_pointed(const ScToolContext *context, const ScTerrain *terrain, vec3s own,
                         ScOverlay *overlay)
{
    const ScGroundOptions *options = &context->options.ground;
    if (options->mode == SC_GROUND_PAINT || options->mode == SC_GROUND_HOLES)
        sc_mark_terrain_ring(overlay, terrain, own, options->radius);
    if (options->mode != SC_GROUND_DIAGONALS)
        return;
    const ScTerrainVertex square = square_at(terrain, own);
    const int west = sc_terrain_splits_from_north_west(terrain, square.x, square.z) ? 0 : 1;
    sc_mark_terrain_edges(overlay, terrain, own);
    sc_mark_on_terrain(overlay, terrain, sc_terrain_own_vertex(terrain, square.x + west, square.z),
                       sc_terrain_own_vertex(terrain, square.x + 1 - west, square.z + 1),
                       SC_ACTIVE_COLOR);
}

static void draw_painting(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                          ScOverlay *overlay)
{
    const ScTerrainStroke *stroke = &((const Painting *)gesture)->stroke;
    if (stroke->on_ground)
        mark_pointed(context, sc_tool_terrain_now(context, stroke->before), stroke->pointed,
                     overlay);
}

static void clear(ScGesture *gesture)
{
    sc_terrain_unref(((Painting *)gesture)->stroke.before);
}

static const ScGestureType painting_type = {drag, .draw = draw_painting, .clear = clear};
static const ScGestureType filling_type = {.clear = clear};

static ScGesture *press(ScToolContext *context, int clicks)
{
    if (context->pointer.control && has_material(&context->options)) {
        const ScHit hit = sc_tool_hit(context, SC_PICK_VISIBLE_SURFACE);
        if (hit.found)
            context->options.material = sc_material_at(sc_tool_level(context), hit);
        return NULL;
    }
    vec3s own;
    const ScTerrain *terrain = sc_aim_at_terrain(context, &own);
    if (terrain == NULL)
        return NULL;
    const ScGroundMode mode = context->options.ground.mode;
    Painting *painting = g_new(Painting, 1);
    *painting = (Painting){{mode == SC_GROUND_FILL ? &filling_type : &painting_type},
                           sc_terrain_stroke_start(terrain),
                           mode,
                           context->pointer.shift};
    context->dragged = true;
    drag(&painting->gesture, context);
    return &painting->gesture;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    vec3s own;
    const ScTerrain *terrain = sc_aim_at_terrain(context, &own);
    if (terrain != NULL)
        mark_pointed(context, terrain, own, overlay);
}

static const char *hint(ScToolContext *context)
{
    static const char *const hints[SC_GROUND_MODE_COUNT] = {
        N_("Drag to paint the material · Ctrl+click picks one · [ and ] change the radius"),
        N_("Click a terrain to fill it within the limits · Ctrl+click picks a material"),
        N_("Drag to make holes · Shift closes them · [ and ] change the radius"),
        N_("Click a square to flip its diagonal · Shift lets the heights choose again"),
    };
    return sc_level_count_placed(sc_tool_level(context), SC_KIND_TERRAIN) == 0
               ? _("Draw a terrain first, with the Terrain tool")
               : _(hints[context->options.ground.mode]);
}

static void resize(ScToolOptions *options, int direction)
{
    options->ground.radius = sc_terrain_radius_step(options->ground.radius, direction);
}

static bool paints(const ScToolOptions *options)
{
    return options->ground.mode == SC_GROUND_PAINT;
}

static bool has_ring(const ScToolOptions *options)
{
    return paints(options) || options->ground.mode == SC_GROUND_HOLES;
}

static bool has_strength(const ScToolOptions *options)
{
    return paints(options) && options->ground.blends;
}

/* clang-format off */
#define MODE(id, MODE, label, picture)                                                             \
    {"ground-" id, SC_CONTROL_RADIO, SC_OPTION(ground.mode), label,                                \
     .icon = "sconce-" picture "-symbolic", .value = SC_GROUND_##MODE}
/* clang-format on */

static const ScToolOption option_rows[] = {
    MODE("paint", PAINT, N_("Paint a Material"), "paint"),
    MODE("fill", FILL, N_("Fill by Slope and Height"), "fill"),
    MODE("holes", HOLES, N_("Holes"), "holes"),
    MODE("diagonals", DIAGONALS, N_("Flip Diagonals"), "diagonal"),
    {"material", SC_CONTROL_MATERIALS, SC_OPTION(material), N_("Material to paint"),
     .starts_group = true, .shows_group = has_material},
    {"ground-blends", SC_CONTROL_TOGGLE, SC_OPTION(ground.blends),
     N_("Soft edges by vertex alpha; if off, whole squares"), N_("Blend")},
    {"ground-radius", SC_CONTROL_NUMBER, SC_OPTION(ground.radius), N_("Radius in cells ([ and ])"),
     N_("Radius"), .min = SC_MIN_TERRAIN_RADIUS, .max = SC_MAX_TERRAIN_RADIUS, .starts_group = true,
     .shows_group = has_ring},
    {"ground-strength", SC_CONTROL_NUMBER, SC_OPTION(ground.strength),
     N_("From 0 to 1; a pen’s pressure weakens it"), N_("Strength"), .max = 1,
     .is_enabled = has_strength},
    {"ground-limited", SC_CONTROL_TOGGLE, SC_OPTION(ground.limited),
     N_("Paint only at some slopes and heights"), N_("Limit"), .starts_group = true,
     .shows_group = paints},
    {"ground-min-slope", SC_CONTROL_NUMBER, SC_OPTION(ground.limits.min_slope),
     N_("The least slope, in degrees"), N_("Slope"), .max = 90, .starts_group = true,
     .shows_group = has_limits},
    {"ground-max-slope", SC_CONTROL_NUMBER, SC_OPTION(ground.limits.max_slope),
     N_("The greatest slope, in degrees"), .max = 90},
    {"ground-min-height", SC_CONTROL_NUMBER, SC_OPTION(ground.limits.min_height),
     N_("The lowest ground, in cells"), N_("Height"), .min = -SC_MAX_COORDINATE,
     .max = SC_MAX_COORDINATE},
    {"ground-max-height", SC_CONTROL_NUMBER, SC_OPTION(ground.limits.max_height),
     N_("The highest ground, in cells"), .min = -SC_MAX_COORDINATE, .max = SC_MAX_COORDINATE},
    {0},
};

const ScToolType sc_terrain_paint_tool = {
    "terrain-paint", N_("Paint Terrain"), "sconce-terrain-paint-symbolic",
    "<Alt>o",        option_rows,         .press = press,
    .draw = draw,    .hint = hint,        .resize = resize};
