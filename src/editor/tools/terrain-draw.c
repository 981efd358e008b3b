#include "editor/tools/terrain-draw.h"

#include "editor/edits/blockout.h"
#include "editor/edits/motion.h"
#include "editor/tools/aim.h"
#include "editor/tools/marks.h"
#include "editor/tools/terrain-aim.h"
#include "model/terrain/resize.h"

#include <glib/gi18n.h>

#define MAX_SQUARES (SC_MAX_TERRAIN_SIDE - 1)
/* A terrain of up to this many squares a side gets smaller chunks, for finer regions. */
#define SMALL_SIDE 128
#define SMALL_CHUNK 8
#define QUICK_VERTICES 20000

typedef struct {
    ScGesture gesture;
    vec3s corner;
    int squares[2]; /* east and south of it; negative for west and north */
} Drawing;

typedef struct {
    ScGesture gesture;
    const ScTerrain *terrain; /* the level does not change before the release */
    vec3s grip;               /* in the level */
    int edge;                 /* west, north, east or south */
    int sides[4];             /* in that order, as numbers of vertices */
} Resizing;

bool sc_tool_material(ScToolContext *context, ScEdit *edit, ScId *material)
{
    g_autoptr(GError) error = NULL;
    *material = context->options.material;
    if (*material == SC_NO_ID && !sc_edit_blockout_material(edit, material, &error))
        sc_tool_notify(context, error->message);
    return error == NULL;
}

/* Takes over an edit that makes all of the terrain's chunks. */
static void apply(ScToolContext *context, ScEdit *edit, const ScTerrain *terrain)
{
    if (terrain->columns * terrain->rows > QUICK_VERTICES)
        sc_tool_apply_later(context, edit);
    else
        sc_tool_apply(context, edit);
}

static bool aim_at_corner(ScToolContext *context, vec3s *corner)
{
    const float height = context->options.working_height;
    if (!context->pointer_inside || sc_view_is_sideways(&context->pointer.view) ||
        !sc_aim_at_plane(&context->pointer, sc_vec3(0, height, 0), sc_axis(1), corner))
        return false;
    *corner = sc_snap_vector(*corner, sc_tool_step(context));
    corner->y = height;
    return true;
}

static void drag_drawing(ScGesture *gesture, ScToolContext *context)
{
    Drawing *drawing = (Drawing *)gesture;
    vec3s to;
    if (!aim_at_corner(context, &to))
        return;
    float typed[3];
    const int count = sc_tool_typed(context, typed);
    for (size_t i = 0; i < 2; i++) {
        const float dragged = to.raw[2 * i] - drawing->corner.raw[2 * i];
        const float length = count > 0 ? typed[MIN((int)i, count - 1)] : fabsf(dragged);
        const int squares =
            (int)glm_clamp(roundf(length / context->options.sculpt.spacing), 1, MAX_SQUARES);
        drawing->squares[i] = dragged < 0 ? -squares : squares;
    }
}

static ScBounds box_of(const Drawing *drawing, const ScToolContext *context)
{
    const vec3s squares = sc_vec3((float)drawing->squares[0], 0, (float)drawing->squares[1]);
    return sc_bounds_add((ScBounds){drawing->corner, drawing->corner},
                         sc_vec3_step(drawing->corner, squares, context->options.sculpt.spacing));
}

static void release_drawing(ScGesture *gesture, ScToolContext *context)
{
    const Drawing *drawing = (const Drawing *)gesture;
    if (drawing->squares[0] == 0)
        return;
    g_autoptr(ScEdit) edit = sc_tool_edit(context, _("Draw Terrain"));
    ScId material;
    if (!sc_tool_material(context, edit, &material))
        return;
    ScTerrain *terrain = sc_terrain_new();
    terrain->tile.placed.transform.position = box_of(drawing, context).min;
    terrain->columns = abs(drawing->squares[0]) + 1;
    terrain->rows = abs(drawing->squares[1]) + 1;
    terrain->spacing = context->options.sculpt.spacing;
    if (MAX(terrain->columns, terrain->rows) <= SMALL_SIDE + 1)
        terrain->chunk_size = SMALL_CHUNK;
    sc_terrain_use_material(terrain, material);
    sc_edit_add(edit, SC_RECORD(terrain));
    apply(context, g_steal_pointer(&edit), terrain);
    if (context->options.sculpt.mode == SC_SCULPT_DRAW)
        context->options.sculpt.mode = SC_SCULPT_RAISE;
}

static void draw_drawing(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                         ScOverlay *overlay)
{
    const ScBounds box = box_of((const Drawing *)gesture, context);
    const vec3s corners[] = {box.min, sc_vec3(box.min.x, box.min.y, box.max.z), box.max,
                             sc_vec3(box.max.x, box.min.y, box.min.z)};
    sc_mark_quad(overlay, corners, SC_BUILD_COLOR, SC_DEPTH_ON_TOP);
}

static char *describe_size(int east, int south, float spacing)
{
    return g_strdup_printf(_("%g × %g cells, %'d triangles · Type a size · Escape cancels"),
                           sc_round_for_hint((float)east * spacing),
                           sc_round_for_hint((float)south * spacing), 2 * east * south);
}

static char *drawing_hint(const ScGesture *gesture, ScToolContext *context)
{
    const int *squares = ((const Drawing *)gesture)->squares;
    return describe_size(abs(squares[0]), abs(squares[1]), context->options.sculpt.spacing);
}

static const ScGestureType drawing_type = {drag_drawing, release_drawing, draw_drawing,
                                           drawing_hint, .takes_typing = true};

static void drag_edge(ScGesture *gesture, ScToolContext *context)
{
    Resizing *resizing = (Resizing *)gesture;
    const ScTerrain *terrain = resizing->terrain;
    const vec3s up = glms_vec3_normalize(glms_vec3(terrain->tile.placed.matrix.col[1]));
    vec3s offset;
    if (!sc_drag_on_plane(context, resizing->grip, up, &offset))
        return;
    const size_t axis = resizing->edge % 2;
    const int outwards = resizing->edge < 2 ? -1 : 1;
    const vec3s moved = sc_terrain_own_point(
        terrain, glms_vec3_add(terrain->tile.placed.transform.position, offset));
    float typed[3];
    const float length =
        sc_tool_typed(context, typed) > 0
            ? typed[0]
            : terrain->own_bounds.max.raw[2 * axis] + (float)outwards * moved.raw[2 * axis];
    const int squares = (int)glm_clamp(roundf(length / terrain->spacing), 1, MAX_SQUARES);
    resizing->sides[resizing->edge] =
        resizing->sides[(resizing->edge + 2) % 4] + outwards * squares;
}

static void release_edge(ScGesture *gesture, ScToolContext *context)
{
    const Resizing *resizing = (const Resizing *)gesture;
    const int *sides = resizing->sides;
    if (!context->dragged) {
        const ScHit hit = {true, sc_record_key(SC_RECORD(resizing->terrain))};
        const ScKey key = sc_tool_outermost(context, hit).key;
        sc_selection_change(sc_tool_selection(context), SC_SELECT_REPLACE, &key, 1);
        return;
    }
    ScEdit *edit = sc_tool_edit(context, _("Resize Terrain"));
    ScTerrain *terrain = SC_EDIT(ScTerrain, edit, resizing->terrain);
    sc_terrain_resize(terrain, (ScTerrainRange){sides[0], sides[1], sides[2], sides[3]});
    apply(context, edit, terrain);
}

static void draw_edges(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                       ScOverlay *overlay)
{
    const Resizing *resizing = (const Resizing *)gesture;
    const int *sides = resizing->sides;
    for (int edge = 0; edge < 4; edge++) {
        vec3s ends[2];
        for (int i = 0; i < 2; i++) {
            const int x = edge % 2 == 0 ? sides[edge] : sides[2 * (size_t)i];
            const int z = edge % 2 == 1 ? sides[edge] : sides[2 * i + 1];
            ends[i] = glms_vec3_scale(sc_vec3((float)x, 0, (float)z), resizing->terrain->spacing);
        }
        sc_mark_on_terrain(overlay, resizing->terrain, ends[0], ends[1],
                           edge == resizing->edge ? SC_ACTIVE_COLOR : SC_BUILD_COLOR);
    }
}

static char *resizing_hint(const ScGesture *gesture, ScToolContext *context)
{
    const Resizing *resizing = (const Resizing *)gesture;
    const int *sides = resizing->sides;
    return describe_size(sides[2] - sides[0], sides[3] - sides[1], resizing->terrain->spacing);
}

static const ScGestureType resizing_type = {drag_edge, release_edge, draw_edges, resizing_hint,
                                            .takes_typing = true};

static bool aim_at_edge(const ScToolContext *context, Resizing *resizing)
{
    vec3s own;
    const ScTerrain *terrain = sc_aim_at_terrain(context, &own);
    if (terrain == NULL)
        return false;
    *resizing = (Resizing){{&resizing_type},
                           terrain,
                           sc_matrix_point(&terrain->tile.placed.matrix, own),
                           .sides = {0, 0, terrain->columns - 1, terrain->rows - 1}};
    const vec3s far = terrain->own_bounds.max;
    const float gaps[] = {own.x, own.z, far.x - own.x, far.z - own.z};
    for (int edge = 1; edge < 4; edge++)
        resizing->edge = gaps[edge] < gaps[resizing->edge] ? edge : resizing->edge;
    return true;
}

ScGesture *sc_terrain_draw_press(ScToolContext *context)
{
    Resizing resizing;
    Drawing drawing = {{&drawing_type}};
    if (aim_at_edge(context, &resizing))
        return g_memdup2(&resizing, sizeof resizing);
    return aim_at_corner(context, &drawing.corner) ? g_memdup2(&drawing, sizeof drawing) : NULL;
}

void sc_terrain_draw_preview(ScToolContext *context, ScOverlay *overlay)
{
    Resizing resizing;
    Drawing drawing = {.squares = {1, 1}};
    if (aim_at_edge(context, &resizing))
        draw_edges(&resizing.gesture, context, NULL, overlay);
    else if (aim_at_corner(context, &drawing.corner))
        draw_drawing(&drawing.gesture, context, NULL, overlay);
}
