/* Clicks out a path, and moves, adds and removes the points of the selected one. */
#include "editor/edits/blockout.h"
#include "editor/edits/links.h"
#include "editor/edits/motion.h"
#include "editor/tools/aim.h"
#include "editor/tools/marks.h"
#include "editor/tools/outlines.h"
#include "editor/tools/path-marks.h"
#include "editor/tools/tool.h"
#include "model/level/hierarchy.h"
#include "model/paths/path.h"

#include <glib/gi18n.h>

/* In pixels of the user interface. */
#define POINT_REACH 9.0F
/* In cells: how far past a surface a ray goes on. */
#define RAY_GAP 0.01F
#define MAX_SURFACES_CROSSED 32
/* Points are rounded to this, for numbers that read well. */
#define PRECISION 0.0009765625F

typedef struct {
    ScGesture gesture;
    ScKey path;
    GArray *points; /* vec3s, in the level's space */
    guint index;
    vec3s start;
    bool removes; /* if it turns out to be a click */
} PointDrag;

/* The one selected thing, if it is a path that is not locked. */
static const ScGroup *selected_path(const ScToolContext *context)
{
    const ScLevel *level = sc_tool_level(context);
    const ScSelection *selection = sc_tool_selection(context);
    const ScRecord *record = sc_selection_count(selection) == 1
                                 ? sc_level_find(level, sc_selection_keys(selection)[0])
                                 : NULL;
    return sc_level_path_of(level, record) != NULL && sc_is_movable(record) ? sc_group_cast(record)
                                                                            : NULL;
}

/* A point would climb the path's own pieces, and the trees on the terrain that it follows. */
static bool is_in_the_way(const ScLevel *level, ScKey path, ScKey hit)
{
    const ScGroup *holder = sc_level_path_of(level, sc_level_find(level, path));
    return holder != NULL && hit.kind == SC_KIND_TILE &&
           (holder->path.follows_terrain ||
            sc_level_is_inside(level, sc_level_find(level, hit), path.id));
}

static ScHit aim(ScToolContext *context, ScKey path)
{
    const ScLevel *level = sc_tool_level(context);
    ScHit hit = sc_aim_at_ground(context);
    ScRay ray = sc_pointer_ray(&context->pointer);
    for (int i = 0; i < MAX_SURFACES_CROSSED && hit.found && is_in_the_way(level, path, hit.key);
         i++) {
        ray.origin = sc_vec3_step(hit.point, ray.direction, RAY_GAP);
        hit = sc_pick(level, ray, SC_PICK_VISIBLE_SURFACE);
        if (!hit.found)
            hit.found = sc_aim_at_working_plane(context, &hit.point);
    }
    hit.point.x = sc_snap(hit.point.x, sc_tool_step(context));
    hit.point.z = sc_snap(hit.point.z, sc_tool_step(context));
    return hit;
}

static int point_under_pointer(const ScToolContext *context, const GArray *points)
{
    int found = -1;
    float nearest = POINT_REACH;
    for (guint i = 0; context->pointer_inside && i < points->len; i++) {
        const vec3s point = g_array_index(points, vec3s, i);
        const float gap = sc_aim_at_line(&context->pointer, point, point).pixels;
        if (gap < nearest) {
            nearest = gap;
            found = (int)i;
        }
    }
    return found;
}

/* Through a linked copy, this changes its original. */
static bool set_points(ScToolContext *context, const char *name, const PointDrag *drag)
{
    const ScLevel *level = sc_tool_level(context);
    const ScRecord *shown = sc_level_find(level, drag->path);
    const mat4s inverse = glms_mat4_inv(sc_group_cast(shown)->placed.matrix);
    vec3s *own = g_new(vec3s, drag->points->len);
    for (guint i = 0; i < drag->points->len; i++)
        own[i] = sc_snap_vector(sc_matrix_point(&inverse, g_array_index(drag->points, vec3s, i)),
                                PRECISION);
    ScEdit *edit = sc_tool_edit(context, name);
    sc_bytes_take(&SC_EDIT(ScGroup, edit, sc_level_path_of(level, shown))->path.points,
                  g_bytes_new_take(own, drag->points->len * sizeof *own));
    return sc_tool_apply(context, edit);
}

static void drag_point(ScGesture *gesture, ScToolContext *context)
{
    const PointDrag *drag = (const PointDrag *)gesture;
    vec3s *point = &g_array_index(drag->points, vec3s, drag->index);
    const ScHit hit = aim(context, drag->path);
    float rise = 0;
    if (context->pointer.shift && sc_drag_along(context, drag->start, sc_axis(1), &rise))
        *point = sc_vec3_step(drag->start, sc_axis(1), sc_snap(rise, sc_tool_step(context)));
    else if (!context->pointer.shift && hit.found)
        *point = hit.point;
    set_points(context, _("Move Path Point"), drag);
}

static void release(ScGesture *gesture, ScToolContext *context)
{
    const PointDrag *drag = (const PointDrag *)gesture;
    if (!drag->removes || context->dragged)
        return;
    g_array_remove_index(drag->points, drag->index);
    if (drag->points->len > 0) {
        set_points(context, _("Remove Path Point"), drag);
        return;
    }
    g_autoptr(ScEdit) edit = sc_tool_edit(context, _("Delete"));
    g_autoptr(GError) error = NULL;
    if (sc_remove_nodes(context->document, edit, &drag->path, 1, &error))
        sc_tool_apply(context, g_steal_pointer(&edit));
    else
        sc_tool_notify(context, error->message);
}

static void mark_points(const GArray *points, int active, const ScView *view, ScOverlay *overlay)
{
    for (guint i = 0; i < points->len; i++)
        sc_mark_point(overlay, view, g_array_index(points, vec3s, i),
                      (int)i == active ? SC_ACTIVE_COLOR : SC_BUILD_COLOR);
}

static void draw_drag(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                      ScOverlay *overlay)
{
    const PointDrag *drag = (const PointDrag *)gesture;
    mark_points(drag->points, (int)drag->index, view, overlay);
}

static char *drag_hint(const ScGesture *gesture, ScToolContext *context)
{
    const PointDrag *drag = (const PointDrag *)gesture;
    const vec3s point = g_array_index(drag->points, vec3s, drag->index);
    return g_strdup_printf(_("At %g, %g, %g · Shift moves it up and down · Escape cancels"),
                           sc_round_for_hint(point.x), sc_round_for_hint(point.y),
                           sc_round_for_hint(point.z));
}

static void clear(ScGesture *gesture)
{
    g_array_unref(((PointDrag *)gesture)->points);
}

static const ScGestureType drag_type = {drag_point, release, draw_drag, drag_hint, clear};

static ScGesture *start_drag(const ScToolContext *context, const ScGroup *group, guint index,
                             bool removes)
{
    GArray *points = sc_path_points(sc_tool_level(context), group);
    PointDrag *drag = g_new(PointDrag, 1);
    *drag = (PointDrag){{&drag_type}, sc_record_key(&group->placed.record), points,
                        index,        g_array_index(points, vec3s, index),  removes};
    return &drag->gesture;
}

static bool take_options(const ScToolOptions *options, ScEdit *edit, ScPath *path, GError **error)
{
    path->smooth = options->path_smooth;
    if (options->path_mode == SC_PATH_LAYS_PIECES) {
        path->mesh = options->piece;
        return path->mesh != SC_NO_ID ||
               sc_fail(error, SC_ERROR_INVALID, _("Choose a piece in the Palette first"));
    }
    if (options->path_mode != SC_PATH_LAYS_RIBBON)
        return true;
    path->width = options->path_width;
    path->material = options->material;
    return path->material != SC_NO_ID || sc_edit_blockout_material(edit, &path->material, error);
}

static ScGesture *start_path(ScToolContext *context, ScHit hit)
{
    g_autoptr(ScEdit) edit = sc_tool_edit(context, _("Add Path"));
    g_autoptr(ScGroup) group = sc_group_new();
    g_autoptr(GError) error = NULL;
    if (!take_options(&context->options, edit, &group->path, &error)) {
        sc_tool_notify(context, error->message);
        return NULL;
    }
    group->path.follows_terrain = hit.key.kind == SC_KIND_TERRAIN_CHUNK;
    group->placed.transform.position = sc_snap_vector(hit.point, PRECISION);
    sc_bytes_take(&group->path.points, g_bytes_new_take(g_new0(vec3s, 1), sizeof(vec3s)));
    const ScKey key = sc_edit_add(edit, SC_RECORD(g_steal_pointer(&group)));
    if (sc_tool_apply(context, g_steal_pointer(&edit)))
        sc_tool_select_added(context, key);
    return NULL;
}

static ScGesture *add_point(ScToolContext *context, const ScGroup *group, guint index, vec3s point)
{
    const ScKey key = sc_record_key(&group->placed.record);
    g_autoptr(GArray) points = sc_path_points(sc_tool_level(context), group);
    g_array_insert_val(points, index, point);
    if (!set_points(context, _("Add Path Point"), &(PointDrag){.path = key, .points = points}))
        return NULL;
    return start_drag(context, sc_group_cast(sc_level_find(sc_tool_level(context), key)), index,
                      false);
}

/* By its line; with Shift also by what it lays, on which a plain click starts another. */
static ScKey pointed_path(ScToolContext *context)
{
    const ScLevel *level = sc_tool_level(context);
    const ScHit line = sc_tool_path_hit(context);
    if (line.found || !context->pointer.shift)
        return line.key;
    const ScRecord *group = SC_RECORD(sc_level_parent_of(
        level, SC_RECORD(sc_tool_placed(context, sc_tool_hit(context, SC_PICK_SELECTABLE)))));
    return sc_level_path_of(level, group) != NULL ? sc_record_key(group) : line.key;
}

static ScGesture *press(ScToolContext *context, int clicks)
{
    const ScGroup *group = selected_path(context);
    g_autoptr(GArray) points = group != NULL ? sc_path_points(sc_tool_level(context), group) : NULL;
    const int index = group != NULL ? point_under_pointer(context, points) : -1;
    if (index >= 0)
        return start_drag(context, group, index, context->pointer.shift);
    const ScKey pointed = pointed_path(context);
    if (pointed.id != SC_NO_ID && (group == NULL || context->pointer.shift)) {
        sc_selection_change(sc_tool_selection(context), SC_SELECT_REPLACE, &pointed, 1);
        return NULL;
    }
    const ScPathPlace place =
        group != NULL ? sc_aim_at_path(context, group) : (ScPathPlace){INFINITY};
    if (isfinite(place.pixels))
        return add_point(context, group, place.segment + 1, place.point);
    const ScHit hit = aim(context, group != NULL ? sc_record_key(SC_RECORD(group)) : (ScKey){0});
    if (!hit.found || clicks > 1)
        return NULL;
    return group != NULL ? add_point(context, group, points->len, hit.point)
                         : start_path(context, hit);
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScGroup *group = selected_path(context);
    ScHit next = aim(context, group != NULL ? sc_record_key(SC_RECORD(group)) : (ScKey){0});
    if (group != NULL) {
        g_autoptr(GArray) points = sc_path_points(sc_tool_level(context), group);
        const int index = point_under_pointer(context, points);
        const ScPathPlace place = sc_aim_at_path(context, group);
        mark_points(points, index, view, overlay);
        if (index >= 0 || isfinite(place.pixels))
            next = (ScHit){index < 0, .point = place.point};
        else if (next.found)
            sc_overlay_line(overlay, g_array_index(points, vec3s, points->len - 1), next.point,
                            (ScPen){SC_HOVER_COLOR, SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
    }
    if (next.found)
        sc_mark_point(overlay, view, next.point, SC_HOVER_COLOR);
}

static const char *hint(ScToolContext *context)
{
    return selected_path(context) == NULL
               ? _("Click to start a path · Shift+click selects one")
               : _("Click adds a point · Drag moves one · Shift+click removes it · Escape ends the "
                   "path");
}

static bool lays_ribbon(const ScToolOptions *options)
{
    return options->path_mode == SC_PATH_LAYS_RIBBON;
}

static const ScToolOption option_rows[] = {
    SC_OPTIONS_GRID,
    {"path-ribbon", SC_CONTROL_RADIO, SC_OPTION(path_mode), N_("A new path is a road or a river"),
     N_("Ribbon"), .value = SC_PATH_LAYS_RIBBON, .starts_group = true},
    {"path-pieces", SC_CONTROL_RADIO, SC_OPTION(path_mode),
     N_("A new path lays the chosen piece of the palette"), N_("Pieces"),
     .value = SC_PATH_LAYS_PIECES},
    {"path-bare", SC_CONTROL_RADIO, SC_OPTION(path_mode),
     N_("A new path is only waypoints for the game"), N_("Bare"), .value = SC_PATH_LAYS_NOTHING},
    {"path-smooth", SC_CONTROL_TOGGLE, SC_OPTION(path_smooth),
     N_("A new path curves through its points, and has no corners"), N_("Smooth"),
     .icon = "sconce-path-symbolic", .starts_group = true},
    {"path-width", SC_CONTROL_NUMBER, SC_OPTION(path_width), N_("Width of a new ribbon in cells"),
     N_("Width"), .min = 0.125, .max = 1024, .is_enabled = lays_ribbon},
    {"material", SC_CONTROL_MATERIALS, SC_OPTION(material), N_("Material of a new ribbon"),
     .is_enabled = lays_ribbon},
    {0},
};

const ScToolType sc_path_tool = {"path",      N_("Path"),     "sconce-path-symbolic", "<Shift>p",
                                 option_rows, .press = press, .draw = draw,           .hint = hint};
