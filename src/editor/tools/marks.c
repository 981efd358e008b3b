#include "editor/tools/marks.h"

#include "editor/edits/groups.h"
#include "model/game/class-values.h"
#include "model/level/level-query.h"

#define HIDDEN_EDGE_SHARE 0.25F
#define FOOTPRINT_WIDTH 2.5F
#define FILL_ALPHA 60
#define VOLUME_ALPHA 36
#define GHOST_TINT_ALPHA 90
/* How far a ghost is moved towards the eye, in pixels of depth. */
#define GHOST_PULL 0.5F
#define ARROW_ALPHA 230
#define MIN_MARKER_PIXELS 2
/* In cells, before the object's transform. */
#define ARROW_LENGTH 0.5F
#define ARROW_HALF_WIDTH 0.25F
#define ARROW_LIFT 0.07F

ScRgba sc_faded(ScRgba color, uint8_t alpha)
{
    return (ScRgba){color.r, color.g, color.b, alpha};
}

void sc_mark_box(ScOverlay *overlay, ScBounds bounds, const mat4s *matrix, ScRgba color)
{
    const ScRgba faint = sc_faded(color, sc_byte_round(color.a * HIDDEN_EDGE_SHARE));
    sc_overlay_box(overlay, bounds, matrix, (ScPen){color, SC_OUTLINE_WIDTH, SC_DEPTH_IN_SCENE});
    sc_overlay_box(overlay, bounds, matrix, (ScPen){faint, 1, SC_DEPTH_ON_TOP});
}

void sc_mark_placed(ScOverlay *overlay, const ScLevel *level, const ScPlaced *placed, ScRgba color)
{
    sc_mark_box(overlay, sc_level_own_bounds_of(level, placed), &placed->matrix, color);
}

static void outline(ScOverlay *overlay, const vec3s corners[4], ScPen pen)
{
    for (int i = 0; i < 4; i++)
        sc_overlay_line(overlay, corners[i], corners[(i + 1) % 4], pen);
}

void sc_mark_quad(ScOverlay *overlay, const vec3s corners[4], ScRgba color, ScOverlayDepth depth)
{
    sc_overlay_quad(overlay, corners, (ScPen){sc_faded(color, FILL_ALPHA), 0, depth});
    outline(overlay, corners, (ScPen){color, SC_OUTLINE_WIDTH, depth});
}

void sc_mark_footprint(ScOverlay *overlay, ScBounds bounds, float height, ScRgba color)
{
    const vec3s corners[] = {
        sc_vec3(bounds.min.x, height, bounds.min.z), sc_vec3(bounds.min.x, height, bounds.max.z),
        sc_vec3(bounds.max.x, height, bounds.max.z), sc_vec3(bounds.max.x, height, bounds.min.z)};
    outline(overlay, corners, (ScPen){color, FOOTPRINT_WIDTH, SC_DEPTH_ON_TOP});
}

void sc_mark_ghost(ScOverlay *overlay, const ScView *view, const ScMesh *mesh,
                   const ScTransform *transform)
{
    ScTransform pulled = *transform;
    const float pull = GHOST_PULL * sc_view_cells_per_pixel(view, transform->position);
    pulled.position = sc_vec3_step(transform->position, view->forward, -pull);
    const mat4s matrix = sc_transform_matrix(&pulled);
    sc_overlay_ghost(overlay, mesh, &matrix, sc_faded(SC_BUILD_COLOR, GHOST_TINT_ALPHA));
}

void sc_mark_object(ScOverlay *overlay, const ScLevel *level, const ScObject *object)
{
    const ScColor own = sc_profile_class(sc_level_profile(level), object->class_name)->color;
    const ScRgba color = {own.r, own.g, own.b, UINT8_MAX};
    const mat4s *matrix = &object->placed.matrix;
    const ScBounds bounds = sc_level_own_bounds_of(level, &object->placed);
    if (object->mesh == SC_NO_ID && object->sprite == SC_NO_ID) {
        sc_overlay_solid_box(overlay, bounds, matrix,
                             (ScPen){sc_faded(color, FILL_ALPHA), 0, SC_DEPTH_IN_SCENE});
        sc_mark_box(overlay, bounds, matrix, color);
    }
    /* An object that is not turned faces north. */
    const float lift = MAX(bounds.min.y, 0) + ARROW_LIFT;
    const float middle = sc_bounds_center(bounds).x;
    const float front = bounds.min.z;
    sc_overlay_triangle(overlay,
                        sc_matrix_point(matrix, sc_vec3(middle - ARROW_HALF_WIDTH, lift, front)),
                        sc_matrix_point(matrix, sc_vec3(middle + ARROW_HALF_WIDTH, lift, front)),
                        sc_matrix_point(matrix, sc_vec3(middle, lift, front - ARROW_LENGTH)),
                        (ScPen){sc_faded(color, ARROW_ALPHA), 0, SC_DEPTH_IN_SCENE});
}

bool sc_box_is_in_view(const ScView *view, ScBounds bounds)
{
    const vec3s centre = sc_bounds_center(bounds);
    const float size = glms_vec3_norm(sc_bounds_size(bounds));
    if (glms_vec3_distance(centre, view->eye) < size)
        return true;
    const float reach = size / sc_view_cells_per_pixel(view, centre);
    vec2s pixel;
    return sc_view_project(view, centre, &pixel) && reach >= MIN_MARKER_PIXELS &&
           pixel.x > -reach && pixel.x < view->width + reach && pixel.y > -reach &&
           pixel.y < view->height + reach;
}

ScPen sc_volume_fill(const ScView *view, ScBounds bounds, ScRgba color)
{
    const bool inside =
        !view->orthographic && sc_bounds_overlap(bounds, (ScBounds){view->eye, view->eye});
    return (ScPen){sc_faded(color, inside ? 0 : VOLUME_ALPHA), 0, SC_DEPTH_IN_SCENE};
}

/* Of an object that stands for a trigger of a map. */
static void mark_volume(const ScToolContext *context, const ScView *view, const ScObject *object,
                        ScOverlay *overlay)
{
    const bool selected =
        sc_selection_contains(sc_tool_selection(context), sc_record_key(SC_RECORD(object)));
    ScBounds box;
    if (!(selected || context->options.markers) || !sc_object_volume(object, &box))
        return;
    const mat4s *matrix = &object->placed.matrix;
    const ScBounds bounds = sc_bounds_transform(box, matrix);
    if (!sc_box_is_in_view(view, bounds))
        return;
    const ScColor own = sc_class_of(sc_tool_level(context), SC_RECORD(object))->color;
    const ScRgba color = {own.r, own.g, own.b, UINT8_MAX};
    sc_overlay_solid_box(overlay, box, matrix, sc_volume_fill(view, bounds, color));
    sc_overlay_box(overlay, box, matrix,
                   selected ? (ScPen){SC_SELECTED_COLOR, SC_OUTLINE_WIDTH, SC_DEPTH_ON_TOP}
                            : (ScPen){color, 1, SC_DEPTH_IN_SCENE});
}

void sc_mark_objects(ScToolContext *context, const ScView *view, ScOverlay *overlay)
{
    const ScLevel *level = sc_tool_level(context);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);) {
        const ScObject *object = sc_object_cast(walk.record);
        if (object->placed.hidden || sc_is_cut_away(level, walk.record, view))
            continue;
        mark_volume(context, view, object, overlay);
        if (sc_box_is_in_view(view, sc_level_bounds_of(level, walk.record)))
            sc_mark_object(overlay, level, object);
    }
}

void sc_mark_groups(ScToolContext *context, ScOverlay *overlay)
{
    if (sc_document_open_group(context->document) != SC_NO_ID)
        sc_mark_box(overlay, sc_tool_extent(context).open_group, NULL, SC_BUILD_COLOR);
    if (sc_selected_group(context->document, false) != NULL &&
        !sc_bounds_is_empty(sc_tool_extent(context).bounds))
        sc_mark_box(overlay, sc_tool_extent(context).bounds, NULL, SC_SELECTED_COLOR);
}
