/* Draws, resizes and sculpts terrain. */
#include "editor/edits/motion.h"
#include "editor/edits/riders.h"
#include "editor/tools/aim.h"
#include "editor/tools/marks.h"
#include "editor/tools/outlines.h"
#include "editor/tools/terrain-aim.h"
#include "editor/tools/terrain-draw.h"

#include <glib/gi18n.h>

typedef struct {
    ScGesture gesture;
    ScTerrainStroke stroke;
    ScSculpting sculpting;
    ScRiders *riders; /* may be NULL */
    vec3s start, end; /* of a ramp; or a vertex as it was, and as it is */
} Shaping;

static const char *const step_names[SC_SCULPT_MODE_COUNT] = {
    [SC_SCULPT_RAISE] = N_("Raise Terrain"),     [SC_SCULPT_LOWER] = N_("Lower Terrain"),
    [SC_SCULPT_FLATTEN] = N_("Flatten Terrain"), [SC_SCULPT_SMOOTH] = N_("Smooth Terrain"),
    [SC_SCULPT_RAMP] = N_("Make Ramp"),          [SC_SCULPT_TERRACE] = N_("Make Terraces"),
    [SC_SCULPT_NOISE] = N_("Roughen Terrain"),   [SC_SCULPT_VERTEX] = N_("Move Terrain Vertex"),
};

/* There is nothing else to do without a terrain. */
static ScSculptMode mode_now(const ScToolContext *context)
{
    const ScSculptMode mode = context->options.sculpt.mode;
    if (sc_level_count_placed(sc_tool_level(context), SC_KIND_TERRAIN) == 0)
        return SC_SCULPT_DRAW;
    if (context->pointer.shift && (mode == SC_SCULPT_RAISE || mode == SC_SCULPT_LOWER))
        return mode == SC_SCULPT_RAISE ? SC_SCULPT_LOWER : SC_SCULPT_RAISE;
    return mode;
}

/* Heights are shown and snapped as the level has them, as if the terrain stood upright. */
static float height_in_level(const ScTerrain *terrain, float own)
{
    const ScTransform *transform = &terrain->tile.placed.transform;
    return transform->position.y + own * transform->scale.y;
}

static float own_height(const ScTerrain *terrain, float in_level)
{
    const ScTransform *transform = &terrain->tile.placed.transform;
    return (in_level - transform->position.y) / transform->scale.y;
}

static float snapped(const ScToolContext *context, const ScTerrain *terrain, float own)
{
    const float step = sc_tool_step(context);
    return step > 0 ? own_height(terrain, sc_snap(height_in_level(terrain, own), step)) : own;
}

static ScTerrain *begin_step(const Shaping *shaping, ScToolContext *context, ScEdit **edit)
{
    *edit = sc_tool_edit(context, _(step_names[shaping->sculpting.mode]));
    return SC_EDIT(ScTerrain, *edit, sc_tool_terrain_now(context, shaping->stroke.before));
}

static void end_step(const Shaping *shaping, ScToolContext *context, ScEdit *edit)
{
    if (shaping->riders != NULL)
        sc_edit_carry_riders(edit, shaping->riders);
    sc_tool_apply(context, edit);
}

static void drag_dabs(ScGesture *gesture, ScToolContext *context)
{
    Shaping *shaping = (Shaping *)gesture;
    const ScSculptOptions *options = &context->options.sculpt;
    g_autoptr(GArray) dabs = sc_terrain_stroke_advance(
        &shaping->stroke, &context->pointer,
        (ScTerrainDab){.radius = options->radius, options->strength, options->falloff});
    if (dabs->len == 0)
        return;
    ScEdit *edit;
    ScTerrain *terrain = begin_step(shaping, context, &edit);
    for (guint i = 0; i < dabs->len; i++)
        sc_terrain_sculpt(terrain, &shaping->sculpting, &g_array_index(dabs, ScTerrainDab, i));
    end_step(shaping, context, edit);
}

static void drag_ramp(ScGesture *gesture, ScToolContext *context)
{
    Shaping *shaping = (Shaping *)gesture;
    const ScTerrain *before = shaping->stroke.before;
    const ScSculptOptions *options = &context->options.sculpt;
    vec3s end;
    if (!sc_aim_at_this_terrain(&context->pointer, before, &end))
        return;
    shaping->end = end;
    ScEdit *edit;
    ScTerrain *terrain = begin_step(shaping, context, &edit);
    sc_property_copy(sc_record_property(SC_KIND_TERRAIN, "heights"), SC_RECORD(before),
                     SC_RECORD(terrain));
    sc_terrain_ramp(terrain, shaping->start, end, sc_terrain_own_length(before, options->radius),
                    options->falloff);
    end_step(shaping, context, edit);
}

static ScTerrainVertex nearest_vertex(const ScTerrain *terrain, vec3s own)
{
    return (ScTerrainVertex){(int)roundf(own.x / terrain->spacing),
                             (int)roundf(own.z / terrain->spacing)};
}

static void drag_vertex(ScGesture *gesture, ScToolContext *context)
{
    Shaping *shaping = (Shaping *)gesture;
    const ScTerrain *before = shaping->stroke.before;
    const mat4s *matrix = &before->tile.placed.matrix;
    const vec3s up = glms_vec3(matrix->col[1]);
    float pull;
    if (!sc_drag_along(context, sc_matrix_point(matrix, shaping->start), glms_vec3_normalize(up),
                       &pull))
        return;
    float typed[3];
    const bool is_typed = sc_tool_typed(context, typed) > 0;
    const float height =
        shaping->start.y + (is_typed ? copysignf(typed[0], pull) : pull) / glms_vec3_norm(up);
    shaping->end.y = is_typed ? height : snapped(context, before, height);
    const ScTerrainVertex vertex = nearest_vertex(before, shaping->start);
    ScEdit *edit;
    sc_terrain_set_height(begin_step(shaping, context, &edit), vertex.x, vertex.z, shaping->end.y);
    end_step(shaping, context, edit);
}

static void mark_pointed(const ScToolContext *context, const ScTerrain *terrain, ScSculptMode mode,
                         vec3s own, const ScView *view, ScOverlay *overlay)
{
    if (mode != SC_SCULPT_VERTEX) {
        sc_mark_terrain_ring(overlay, terrain, own, context->options.sculpt.radius);
        return;
    }
    const ScTerrainVertex vertex = nearest_vertex(terrain, own);
    sc_mark_terrain_edges(overlay, terrain, own);
    sc_mark_point(overlay, view, sc_terrain_vertex(terrain, vertex.x, vertex.z), SC_ACTIVE_COLOR);
}

static void draw_shaping(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                         ScOverlay *overlay)
{
    const Shaping *shaping = (const Shaping *)gesture;
    const ScTerrain *terrain = sc_tool_terrain_now(context, shaping->stroke.before);
    const ScSculptMode mode = shaping->sculpting.mode;
    if (mode == SC_SCULPT_RAMP)
        sc_mark_on_terrain(overlay, terrain, shaping->start, shaping->end, SC_ACTIVE_COLOR);
    if (mode == SC_SCULPT_RAMP || mode == SC_SCULPT_VERTEX)
        mark_pointed(context, terrain, mode, shaping->end, view, overlay);
    else if (shaping->stroke.on_ground)
        mark_pointed(context, terrain, mode, shaping->stroke.pointed, view, overlay);
}

static char *shaping_hint(const ScGesture *gesture, ScToolContext *context)
{
    const Shaping *shaping = (const Shaping *)gesture;
    const ScTerrain *terrain = sc_tool_terrain_now(context, shaping->stroke.before);
    const ScSculptMode mode = shaping->sculpting.mode;
    const vec3s line = glms_mat4_mulv3(terrain->tile.placed.matrix,
                                       glms_vec3_sub(shaping->end, shaping->start), 0);
    if (mode == SC_SCULPT_RAMP)
        return g_strdup_printf(_("Slope %.0f° · Escape cancels"),
                               glm_deg(atan2f(fabsf(line.y), hypotf(line.x, line.z))));
    if (mode == SC_SCULPT_VERTEX)
        return g_strdup_printf(
            _("Height %g · Type a distance · Ctrl inverts snapping · Escape cancels"),
            sc_round_for_hint(height_in_level(terrain, shaping->end.y)));
    const vec3s own = shaping->stroke.pointed;
    const float height = mode == SC_SCULPT_FLATTEN
                             ? shaping->sculpting.level
                             : sc_terrain_own_height_at(terrain, own.x, own.z);
    return g_strdup_printf(_("%s · Height %.2f · Escape cancels"), _(step_names[mode]),
                           height_in_level(terrain, height));
}

static void clear(ScGesture *gesture)
{
    Shaping *shaping = (Shaping *)gesture;
    sc_terrain_unref(shaping->stroke.before);
    g_clear_pointer(&shaping->riders, sc_riders_free);
}

static const ScGestureType dabs_type = {drag_dabs, NULL, draw_shaping, shaping_hint, clear};
static const ScGestureType ramp_type = {drag_ramp, NULL, draw_shaping, shaping_hint, clear};
static const ScGestureType vertex_type = {drag_vertex,  NULL,  draw_shaping,
                                          shaping_hint, clear, .takes_typing = true};

static ScGesture *press(ScToolContext *context, int clicks)
{
    const ScSculptOptions *options = &context->options.sculpt;
    const ScSculptMode mode = mode_now(context);
    if (mode == SC_SCULPT_DRAW)
        return sc_terrain_draw_press(context);
    vec3s own;
    const ScTerrain *terrain = sc_aim_at_terrain(context, &own);
    if (terrain == NULL)
        return NULL;
    const ScTerrainVertex vertex = nearest_vertex(terrain, own);
    own = mode == SC_SCULPT_VERTEX ? sc_terrain_own_vertex(terrain, vertex.x, vertex.z) : own;
    const ScSculpting sculpting = {
        mode, terrain,
        mode == SC_SCULPT_TERRACE ? own_height(terrain, 0) : snapped(context, terrain, own.y),
        options->terrace_height / fabsf(terrain->tile.placed.transform.scale.y),
        (guint32)sc_terrain_vertex_index(terrain, vertex.x, vertex.z)};
    Shaping *shaping = g_new(Shaping, 1);
    *shaping = (Shaping){{mode == SC_SCULPT_RAMP ? &ramp_type : &vertex_type},
                         sc_terrain_stroke_start(terrain),
                         sculpting,
                         options->carries ? sc_riders_find(sc_tool_level(context), terrain) : NULL,
                         own,
                         own};
    if (mode != SC_SCULPT_RAMP && mode != SC_SCULPT_VERTEX) {
        shaping->gesture.type = &dabs_type;
        context->dragged = true;
        drag_dabs(&shaping->gesture, context);
    }
    return &shaping->gesture;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    if (mode_now(context) == SC_SCULPT_DRAW) {
        sc_terrain_draw_preview(context, overlay);
        return;
    }
    vec3s own;
    const ScTerrain *terrain = sc_aim_at_terrain(context, &own);
    if (terrain != NULL)
        mark_pointed(context, terrain, mode_now(context), own, view, overlay);
}

static const char *hint(ScToolContext *context)
{
    static const char *const hints[SC_SCULPT_MODE_COUNT] = {
        N_("Drag out a new terrain · Drag on one to move its nearest edge"),
        N_("Drag to raise · Shift lowers · [ and ] change the radius"),
        N_("Drag to lower · Shift raises · [ and ] change the radius"),
        N_("Drag to flatten to the height where you press · Ctrl inverts snapping"),
        N_("Drag to smooth · [ and ] change the radius"),
        N_("Drag from one end of the ramp to the other · [ and ] change its width"),
        N_("Drag to make terraces · [ and ] change the radius"),
        N_("Drag to add noise · [ and ] change the radius"),
        N_("Drag a vertex up or down"),
    };
    return _(hints[mode_now(context)]);
}

static void resize(ScToolOptions *options, int direction)
{
    options->sculpt.radius = sc_terrain_radius_step(options->sculpt.radius, direction);
}

static bool draws(const ScToolOptions *options)
{
    return options->sculpt.mode == SC_SCULPT_DRAW;
}

static bool sculpts(const ScToolOptions *options)
{
    return !draws(options);
}

static bool has_ring(const ScToolOptions *options)
{
    return sculpts(options) && options->sculpt.mode != SC_SCULPT_VERTEX;
}

static bool has_strength(const ScToolOptions *options)
{
    return options->sculpt.mode != SC_SCULPT_RAMP;
}

static bool makes_terraces(const ScToolOptions *options)
{
    return options->sculpt.mode == SC_SCULPT_TERRACE;
}

static bool snaps(const ScToolOptions *options)
{
    return !has_ring(options) || options->sculpt.mode == SC_SCULPT_FLATTEN;
}

static const ScChoice falloffs[] = {
    {"smooth", N_("Smooth")}, {"linear", N_("Linear")}, {"constant", N_("Constant")}, {0}};

/* clang-format off */
#define MODE(id, MODE, label)                                                                      \
    {"sculpt-" id, SC_CONTROL_RADIO, SC_OPTION(sculpt.mode), label,                                \
     .icon = "sconce-sculpt-" id "-symbolic", .value = SC_SCULPT_##MODE}
/* clang-format on */

static const ScToolOption option_rows[] = {
    MODE("draw", DRAW, N_("Draw or Resize")),
    MODE("raise", RAISE, N_("Raise")),
    MODE("lower", LOWER, N_("Lower")),
    MODE("flatten", FLATTEN, N_("Flatten")),
    MODE("smooth", SMOOTH, N_("Smooth Out")),
    MODE("ramp", RAMP, N_("Ramp")),
    MODE("terrace", TERRACE, N_("Terrace")),
    MODE("noise", NOISE, N_("Noise")),
    MODE("vertex", VERTEX, N_("Single Vertices")),
    {"terrain-spacing", SC_CONTROL_NUMBER, SC_OPTION(sculpt.spacing),
     N_("Cells between the vertices of new terrain"), N_("Spacing"), .min = SC_MIN_TERRAIN_SPACING,
     .max = SC_MAX_TERRAIN_SPACING, .starts_group = true, .shows_group = draws},
    {"material", SC_CONTROL_MATERIALS, SC_OPTION(material), N_("Material of new terrain")},
    {"working-height", SC_CONTROL_NUMBER, SC_OPTION(working_height),
     N_("Working height in cells (Page Up and Page Down)"), N_("Floor"), .min = -SC_MAX_COORDINATE,
     .max = SC_MAX_COORDINATE},
    {"sculpt-radius", SC_CONTROL_NUMBER, SC_OPTION(sculpt.radius), N_("Radius in cells ([ and ])"),
     N_("Radius"), .min = SC_MIN_TERRAIN_RADIUS, .max = SC_MAX_TERRAIN_RADIUS, .starts_group = true,
     .shows_group = has_ring},
    {"sculpt-strength", SC_CONTROL_NUMBER, SC_OPTION(sculpt.strength),
     N_("From 0 to 1; a pen’s pressure weakens it"), N_("Strength"), .max = 1,
     .is_enabled = has_strength},
    {"sculpt-falloff", SC_CONTROL_CHOICE, SC_OPTION(sculpt.falloff),
     N_("How the effect fades towards the rim"), .choices = falloffs},
    {"terrace-height", SC_CONTROL_NUMBER, SC_OPTION(sculpt.terrace_height),
     N_("Height of each terrace in cells"), N_("Height"), .min = SC_MIN_BRUSH_SIZE, .max = 1024,
     .starts_group = true, .shows_group = makes_terraces},
    {"snap", SC_CONTROL_TOGGLE, SC_OPTION(snap), N_("Snap"), .icon = "sconce-snap-symbolic",
     .starts_group = true, .shows_group = snaps},
    {"grid-step", SC_CONTROL_NUMBER, SC_OPTION(grid_step), N_("Snapping step in cells (− and +)"),
     .min = 1.0 / 64, .max = 1024},
    {"sculpt-carries", SC_CONTROL_TOGGLE, SC_OPTION(sculpt.carries),
     N_("What stands on the ground rides up and down with it"), N_("Carry"), .starts_group = true,
     .shows_group = sculpts},
    {0},
};

const ScToolType sc_terrain_tool = {"terrain",     N_("Terrain"), "sconce-terrain-symbolic",
                                    "o",           option_rows,   .press = press,
                                    .draw = draw,  .hint = hint,  .resize = resize,
                                    .builds = true};
