#include "render/camera.h"

#include "model/level/level-query.h"

#define HALF_FIELD_TANGENT 0.46630766F /* a vertical field of view of 50 degrees */
#define DEFAULT_AZIMUTH 157.5F
#define DEFAULT_ELEVATION 35.0F
#define DEFAULT_DISTANCE 20.0F
#define FACING_NORTH 180.0F
#define FACING_WEST 90.0F
#define MIN_DISTANCE 0.05F
#define MAX_DISTANCE (4 * (float)SC_MAX_COORDINATE)
#define MIN_FRAMED_DISTANCE 2.0F
#define FRAME_MARGIN 1.06F
#define FRAME_CENTRING_ROUNDS 4
#define CORNERS 8
/* Fitting more than these one by one would be a noticeable wait. */
#define MAX_FRAMED_BOXES 8000
/* What a 24-bit depth buffer can tell apart well enough. */
#define FAR_OVER_NEAR 5000.0F
#define MIN_NEAR 0.02F

ScCamera sc_camera_default(void)
{
    return (ScCamera){
        .azimuth = DEFAULT_AZIMUTH, .elevation = DEFAULT_ELEVATION, .distance = DEFAULT_DISTANCE};
}

ScCamera sc_camera_looking(vec3s eye, vec3s target)
{
    ScCamera camera = {.pivot = target, .distance = glms_vec3_distance(eye, target)};
    sc_direction_to_angles(glms_vec3_sub(eye, target), &camera.azimuth, &camera.elevation);
    if (eye.x == target.x && eye.z == target.z)
        camera.azimuth = FACING_NORTH;
    return camera;
}

static vec3s to_eye(const ScCamera *camera)
{
    return sc_direction_from_angles(camera->azimuth, camera->elevation);
}

vec3s sc_camera_eye(const ScCamera *camera)
{
    return sc_vec3_step(camera->pivot, to_eye(camera), camera->distance);
}

static ScView oriented_view(const ScCamera *camera)
{
    ScView view = {
        .eye = sc_camera_eye(camera),
        .forward = glms_vec3_negate(to_eye(camera)),
        .right = sc_direction_from_angles(camera->azimuth - 90, 0),
        .orthographic = camera->orthographic,
        .half_height = HALF_FIELD_TANGENT * (camera->orthographic ? camera->distance : 1),
        .scale = 1,
        .pivot = camera->pivot,
    };
    view.up = glms_vec3_cross(view.right, view.forward);
    return view;
}

ScView sc_camera_view(const ScCamera *camera, ScBounds scene, int width, int height)
{
    ScView view = oriented_view(camera);
    view.width = MAX(width, 1);
    view.height = MAX(height, 1);
    scene = sc_bounds_add(scene, camera->pivot);
    const float reach = glms_vec3_norm(sc_bounds_size(scene));
    if (camera->orthographic) {
        /* Back out of the scene, so that zooming in never cuts its roofs off. */
        view.eye = sc_vec3_step(view.eye, view.forward, -reach);
        view.far = 2 * (reach + camera->distance) + DEFAULT_DISTANCE;
        return view;
    }
    view.far = reach + 3 * camera->distance + DEFAULT_DISTANCE;
    view.near = MAX(view.far / FAR_OVER_NEAR, MIN_NEAR);
    view.near = MIN(view.near, camera->distance / 4);
    return view;
}

/* What has to fit the picture. */
typedef struct {
    const ScBounds *boxes;
    guint count;
    ScBounds whole;
} Subject;

static vec3s corner_of(const Subject *subject, guint index)
{
    return sc_bounds_corner(subject->boxes[index / CORNERS], (int)(index % CORNERS));
}

/* The least distance from the pivot at which every corner is in the picture. */
static float fitting_distance(const ScCamera *camera, const Subject *subject, float aspect)
{
    const ScView view = oriented_view(camera);
    float distance = MIN_FRAMED_DISTANCE;
    for (guint i = 0; i < subject->count * CORNERS; i++) {
        const vec3s offset = glms_vec3_sub(corner_of(subject, i), camera->pivot);
        const float extent = MAX(fabsf(glms_vec3_dot(offset, view.right)) / aspect,
                                 fabsf(glms_vec3_dot(offset, view.up)));
        const float depth = camera->orthographic ? 0 : glms_vec3_dot(offset, view.forward);
        distance = MAX(distance, FRAME_MARGIN * extent / HALF_FIELD_TANGENT - depth);
    }
    return distance;
}

/* Perspective makes the near side larger, so the middle of a box is not that of its picture. */
static void centre_picture(ScCamera *camera, const Subject *subject)
{
    const ScView view = sc_camera_view(camera, subject->whole, 2, 2);
    ScBounds picture = sc_bounds_empty();
    for (guint i = 0; i < subject->count * CORNERS; i++) {
        vec2s pixel;
        if (sc_view_project(&view, corner_of(subject, i), &pixel))
            picture = sc_bounds_add(picture, sc_vec3(pixel.x, pixel.y, 0));
    }
    const vec3s middle = sc_bounds_center(picture);
    const float damping = 0.7F;
    const vec2s back = {{(1 - middle.x) * damping, (1 - middle.y) * damping}};
    sc_camera_pan(camera, &view, camera->pivot, back);
}

static void frame_subject(ScCamera *camera, const Subject *subject, float aspect)
{
    camera->pivot = sc_bounds_center(subject->whole);
    camera->distance = fitting_distance(camera, subject, aspect);
    for (int round = 0; round < FRAME_CENTRING_ROUNDS; round++) {
        centre_picture(camera, subject);
        camera->distance = fitting_distance(camera, subject, aspect);
    }
}

void sc_camera_frame(ScCamera *camera, ScBounds bounds, float aspect)
{
    if (!sc_bounds_is_empty(bounds))
        frame_subject(camera, &(Subject){&bounds, 1, bounds}, aspect);
}

void sc_camera_frame_level(ScCamera *camera, const ScLevel *level, float aspect)
{
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(ScBounds));
    for (ScWalk walk = sc_level_walk(level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        const ScBounds box = sc_level_bounds_of(level, walk.record);
        if (sc_placed_is_in_view(sc_placed_cast(walk.record)) && !sc_bounds_is_empty(box))
            g_array_append_val(boxes, box);
    }
    const ScBounds whole = sc_level_view_bounds(level);
    if (boxes->len == 0 || boxes->len > MAX_FRAMED_BOXES)
        sc_camera_frame(camera, whole, aspect);
    else
        frame_subject(camera, &(Subject){(ScBounds *)boxes->data, boxes->len, whole}, aspect);
}

void sc_camera_look_along(ScCamera *camera, int axis)
{
    camera->azimuth = axis == 0 ? FACING_WEST : FACING_NORTH;
    camera->elevation = axis == 1 ? 90 : 0;
    camera->orthographic = true;
}

void sc_camera_orbit(ScCamera *camera, float azimuth, float elevation)
{
    camera->azimuth = fmodf(camera->azimuth + azimuth, 360);
    camera->elevation = CLAMP(camera->elevation + elevation, -90, 90);
    camera->orthographic = false;
}

void sc_camera_look(ScCamera *camera, float right, float up)
{
    const vec3s eye = sc_camera_eye(camera);
    sc_camera_orbit(camera, right, -up);
    camera->pivot = sc_vec3_step(eye, to_eye(camera), -camera->distance);
}

void sc_camera_move(ScCamera *camera, vec3s offset)
{
    camera->pivot = glms_vec3_clamp(glms_vec3_add(camera->pivot, offset), -SC_MAX_COORDINATE,
                                    SC_MAX_COORDINATE);
}

void sc_camera_pan(ScCamera *camera, const ScView *view, vec3s anchor, vec2s pixels)
{
    const float unit = sc_view_cells_per_pixel(view, anchor);
    sc_camera_move(camera, sc_vec3_step(glms_vec3_scale(view->right, -pixels.x * unit), view->up,
                                        pixels.y * unit));
}

void sc_camera_zoom(ScCamera *camera, vec3s anchor, float factor)
{
    const float distance = CLAMP(camera->distance * factor, MIN_DISTANCE, MAX_DISTANCE);
    sc_camera_move(camera, glms_vec3_scale(glms_vec3_sub(anchor, camera->pivot),
                                           1 - distance / camera->distance));
    camera->distance = distance;
}

void sc_camera_focus(ScCamera *camera, vec3s point)
{
    const vec3s eye = sc_camera_eye(camera);
    const float depth = glms_vec3_dot(glms_vec3_sub(eye, point), to_eye(camera));
    if (camera->orthographic || depth < MIN_DISTANCE)
        return;
    camera->distance = depth;
    camera->pivot = sc_vec3_step(eye, to_eye(camera), -depth);
}
