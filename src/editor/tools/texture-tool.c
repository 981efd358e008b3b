/* Puts materials on faces and pieces, and moves the textures of faces. */
#include "editor/edits/blockout.h"
#include "editor/edits/face-selection.h"
#include "editor/edits/materials.h"
#include "editor/edits/texturing.h"
#include "editor/tools/aim.h"
#include "editor/tools/marks.h"
#include "editor/tools/tool.h"

#include <glib/gi18n.h>

/* In pixels of the texture, for an arrow key with Shift. */
#define LONG_STEP 8
#define FINE_TURN 15

typedef struct {
    ScGesture gesture;
    ScHit hit;
    int clicks;
    bool sliding;
    vec2s slid; /* in pixels of the texture */
} Press;

static ScFaceSelection *selection_of(const ScToolContext *context)
{
    return sc_document_faces(context->document);
}

static ScHit hit_of(ScToolContext *context)
{
    return sc_tool_hit(context, SC_PICK_VISIBLE_SURFACE);
}

static ScFace free_face_at(const ScToolContext *context, ScHit hit)
{
    const ScFace face = sc_face_at(sc_tool_level(context), hit);
    return sc_is_selectable(SC_RECORD(face.brush)) ? face : (ScFace){0};
}

/* Those that a click on `face` is for, with it as the first. */
static GArray *faces_for(const ScToolContext *context, const ScFace *face, int clicks)
{
    if (clicks > 1 && !context->options.whole_brush)
        return sc_faces_flood(sc_tool_level(context), face);
    GArray *faces = context->options.whole_brush ? sc_faces_of(face->brush)
                                                 : g_array_new(FALSE, FALSE, sizeof(ScFace));
    for (guint i = faces->len; i-- > 0;) {
        if (sc_planes_equal(sc_faces_at(faces, i)->plane, face->plane))
            g_array_remove_index(faces, i);
    }
    return g_array_prepend_vals(faces, face, 1);
}

static void select_faces(const ScToolContext *context, ScSelectMode mode, const GArray *faces)
{
    sc_face_selection_change(selection_of(context), mode, (const ScFace *)faces->data, faces->len);
}

static void apply_material(ScToolContext *context, const Press *press, const ScFace *face)
{
    g_autoptr(ScEdit) edit = sc_tool_edit(context, _("Apply Material"));
    g_autoptr(GError) error = NULL;
    ScId material = context->options.material;
    if (material == SC_NO_ID && !sc_edit_blockout_material(edit, &material, &error)) {
        sc_tool_notify(context, error->message);
        return;
    }
    if (face->brush != NULL && context->options.whole_brush)
        sc_edit_set_brush_material(edit, face->brush, material);
    else if (!sc_edit_material_at(edit, press->hit, material, context->pressed.shift))
        return;
    sc_tool_apply(context, g_steal_pointer(&edit));
}

/* The first click has given the first face its material. */
static void flood(ScToolContext *context, const GArray *faces)
{
    ScEdit *edit = sc_tool_edit(context, _("Flood Material"));
    const ScFace *first = sc_faces_at(faces, 0);
    for (guint i = 1; i < faces->len; i++) {
        if (first->round)
            sc_edit_set_face_material(edit, sc_faces_at(faces, i), first->material);
        else
            sc_edit_wrap_texture(edit, first, sc_faces_at(faces, i));
    }
    sc_tool_apply(context, edit);
}

static void wrap(ScToolContext *context, const ScFace *from, const GArray *faces)
{
    ScEdit *edit = sc_tool_edit(context, _("Wrap Texture"));
    for (guint i = 0; i < faces->len; i++)
        sc_edit_wrap_texture(edit, from, sc_faces_at(faces, i));
    sc_tool_apply(context, edit);
}

static void release(ScGesture *gesture, ScToolContext *context)
{
    const Press *press = (const Press *)gesture;
    if (context->dragged)
        return;
    const ScPointer *pointer = &context->pressed;
    const ScFace face = free_face_at(context, press->hit);
    const ScFace source = sc_face_selection_first(selection_of(context));
    g_autoptr(GArray) faces = face.brush != NULL ? faces_for(context, &face, press->clicks)
                                                 : g_array_new(FALSE, FALSE, sizeof(ScFace));
    if (pointer->control && pointer->shift) {
        select_faces(context, press->clicks > 1 ? SC_SELECT_ADD : SC_SELECT_TOGGLE, faces);
        return;
    }
    select_faces(context, SC_SELECT_REPLACE, faces);
    if (!press->hit.found)
        return;
    const ScHistory *history = sc_document_history(context->document);
    const ScRevision before = sc_history_revision(history);
    if (pointer->control)
        context->options.material = sc_material_at(sc_tool_level(context), press->hit);
    else if (press->clicks > 1 && faces->len > 0 && !context->options.whole_brush)
        flood(context, faces);
    else if (pointer->shift && source.brush != NULL && faces->len > 0)
        wrap(context, &source, faces);
    else
        apply_material(context, press, &face);
    sc_document_commit(context->document, context->transaction);
    const bool changed = sc_history_revision(history) != before;
    if (changed && press->clicks > 1)
        sc_document_join_steps(context->document, context->clicked);
    context->clicked = changed ? sc_history_revision(history) : UINT64_MAX;
}

static void change_selected(ScToolContext *context, ScTextureChange change)
{
    g_autoptr(GArray) faces = sc_face_selection_get(selection_of(context));
    ScEdit *edit = sc_tool_edit(context, sc_texture_change_name(change.kind));
    sc_edit_change_textures(edit, faces, &change);
    sc_tool_apply(context, edit);
}

static void slide(ScGesture *gesture, ScToolContext *context)
{
    Press *press = (Press *)gesture;
    ScFace face = free_face_at(context, press->hit);
    vec3s offset;
    if (face.brush == NULL ||
        !sc_drag_on_plane(context, press->hit.point, sc_face_normal(&face), &offset))
        return;
    if (!press->sliding && !sc_face_selection_contains(selection_of(context), &face))
        sc_face_selection_change(selection_of(context), SC_SELECT_REPLACE, &face, 1);
    press->sliding = true;
    const vec2s pixels = sc_material_pixels(sc_tool_level(context), face.material);
    vec2s slid = {{glms_vec3_dot(glms_vec3(face.axes.u), offset) * pixels.x,
                   glms_vec3_dot(glms_vec3(face.axes.v), offset) * pixels.y}};
    if (!context->pointer.control)
        slid = (vec2s){{roundf(slid.x), roundf(slid.y)}};
    if (glms_vec2_eqv(slid, press->slid))
        return;
    press->slid = slid;
    sc_tool_rewind(context);
    change_selected(context, (ScTextureChange){SC_TEXTURE_SHIFT,
                                               glms_vec2_negate(glms_vec2_div(slid, pixels))});
}

static void mark_face(const ScLevel *level, const ScFace *face, ScRgba color, ScOverlay *overlay)
{
    g_autoptr(GPtrArray) polygons = sc_face_polygons(level, face);
    for (guint i = 0; i < polygons->len; i++) {
        const ScPolygon *polygon = polygons->pdata[i];
        for (guint each = 0; each < polygon->count; each++)
            sc_overlay_line(overlay, sc_point_to_cells(polygon->points[each]),
                            sc_point_to_cells(polygon->points[(each + 1) % polygon->count]),
                            (ScPen){color, SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP});
    }
}

/* Only outlines, since a fill would tint the texture that is being judged. */
static void mark_faces(const ScToolContext *context, GArray *faces, ScRgba color,
                       ScOverlay *overlay)
{
    for (guint i = 0; i < faces->len; i++)
        mark_face(sc_tool_level(context), sc_faces_at(faces, i), color, overlay);
    g_array_unref(faces);
}

static void draw_press(const ScGesture *gesture, ScToolContext *context, const ScView *view,
                       ScOverlay *overlay)
{
    mark_faces(context, sc_face_selection_get(selection_of(context)), SC_SELECTED_COLOR, overlay);
}

static char *press_hint(const ScGesture *gesture, ScToolContext *context)
{
    const vec2s slid = ((const Press *)gesture)->slid;
    return g_strdup_printf(_("%g across, %g down, in pixels · Ctrl moves freely · Escape cancels"),
                           sc_round_for_hint(slid.x), sc_round_for_hint(slid.y));
}

static ScGesture *start_press(ScToolContext *context, int clicks)
{
    static const ScGestureType type = {
        .drag = slide, .release = release, .draw = draw_press, .hint = press_hint};
    Press *press = g_new(Press, 1);
    *press = (Press){{&type}, hit_of(context), clicks};
    return &press->gesture;
}

static void draw(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScFace face = free_face_at(context, hit_of(context));
    const ScPlaced *placed = sc_tool_placed(context, hit_of(context));
    if (face.brush != NULL)
        mark_faces(context, faces_for(context, &face, 1), SC_HOVER_COLOR, overlay);
    else if (sc_tile_cast(SC_RECORD(placed)) != NULL && !placed->locked)
        sc_mark_placed(overlay, sc_tool_level(context), placed, SC_HOVER_COLOR);
    draw_press(NULL, context, view, overlay);
}

/* Along the axis of the texture that runs most nearly that way on the screen. */
static vec2s nudge(const ScToolContext *context, const ScFace *face, const ScView *view, vec2s way)
{
    const vec3s normal = sc_face_normal(face);
    const vec3s u = glms_vec3(face->axes.u);
    const vec3s v = glms_vec3(face->axes.v);
    /* Each is square to the other coordinate's axis, and points the way that its own grows. */
    vec3s runs[] = {glms_vec3_cross(v, normal), glms_vec3_cross(normal, u)};
    const float sign = glms_vec3_dot(runs[0], u) > 0 ? 1 : -1;
    float match[2];
    for (int i = 0; i < 2; i++) {
        const vec2s seen = {
            {glms_vec3_dot(runs[i], view->right), glms_vec3_dot(runs[i], view->up)}};
        match[i] = sign * glms_vec2_dot(glms_vec2_normalize(seen), way);
    }
    const int axis = fabsf(match[0]) >= fabsf(match[1]) ? 0 : 1;
    vec2s shift = {0};
    shift.raw[axis] = -copysignf(context->pointer.shift ? LONG_STEP : 1, match[axis]);
    return glms_vec2_div(shift, sc_material_pixels(sc_tool_level(context), face->material));
}

static bool take_key(ScToolContext *context, ScToolKey key, const ScView *view)
{
    const ScFace face = sc_face_selection_first(selection_of(context));
    if (face.brush == NULL)
        return false;
    ScTextureChange change = {SC_TEXTURE_SHIFT};
    switch (key) {
    case SC_KEY_ESCAPE:
        sc_face_selection_clear(selection_of(context));
        return true;
    case SC_KEY_LEFT:
    case SC_KEY_RIGHT:
        change.amount = nudge(context, &face, view, (vec2s){{key == SC_KEY_RIGHT ? 1 : -1, 0}});
        break;
    case SC_KEY_AWAY:
    case SC_KEY_NEARER:
        change.amount = nudge(context, &face, view, (vec2s){{0, key == SC_KEY_AWAY ? 1 : -1}});
        break;
    case SC_KEY_RAISE:
    case SC_KEY_LOWER:
        change =
            (ScTextureChange){SC_TEXTURE_SCALE, glms_vec2_fill(key == SC_KEY_RAISE ? 2 : 0.5F)};
        break;
    case SC_KEY_TURN_CLOCKWISE:
    case SC_KEY_TURN_ANTICLOCKWISE:
        change =
            (ScTextureChange){SC_TEXTURE_TURN, .degrees = key == SC_KEY_TURN_CLOCKWISE ? 90 : -90};
        break;
    case SC_KEY_FACE_CLOCKWISE:
    case SC_KEY_FACE_ANTICLOCKWISE:
        change = (ScTextureChange){
            SC_TEXTURE_TURN, .degrees = key == SC_KEY_FACE_CLOCKWISE ? FINE_TURN : -FINE_TURN};
        break;
    default:
        return false;
    }
    change_selected(context, change);
    return true;
}

static const char *hint(ScToolContext *context)
{
    const ScHit hit = hit_of(context);
    if (context->pointer.control)
        return _("Click to pick up the material and select the face · With Shift adds to the "
                 "selection");
    if (hit.found && hit.key.kind == SC_KIND_TILE)
        return _("Click to swap this material of the piece · Shift+click swaps it in all like it · "
                 "Ctrl+click picks up");
    return _("Click to apply · Double-click floods · Ctrl+click picks up · Shift+click wraps round "
             "a corner · Drag moves the texture");
}

static const ScToolOption option_rows[] = {
    {"material", SC_CONTROL_MATERIALS, SC_OPTION(material), N_("Material to apply")},
    {"whole-brush", SC_CONTROL_TOGGLE, SC_OPTION(whole_brush),
     N_("A click is for all faces of the brush"), N_("Whole Brush"), .starts_group = true},
    {0},
};

const ScToolType sc_texture_tool = {
    "texture",    N_("Texture"),        "sconce-texture-symbolic", "u",
    option_rows,  .panel = "materials", .press = start_press,      .draw = draw,
    .hint = hint, .take_key = take_key};
