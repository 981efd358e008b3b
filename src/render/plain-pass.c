#include "render/plain-pass.h"

#include "model/level/level-query.h"
#include "render/blending.h"
#include "render/program.h"
#include "shader-text.h"

#define SURFACE_PULL 0.002F
/* The share of a blob shadow's radius that is fully dark. */
#define BLOB_CORE 0.45F
#define MAJOR_LINE_EVERY 4
#define FINE_LINES 128
#define MIN_LINE_SPACING 7.0F /* pixels */
#define MINOR_LINE ((ScRgba){255, 255, 255, 26})
#define MAJOR_LINE ((ScRgba){255, 255, 255, 60})
#define MASK_PEN ((ScPen){{255, 255, 255, 255}, 0, SC_DEPTH_IN_SCENE})
#define BORDER_LINE ((ScRgba){255, 255, 255, 150})

typedef struct {
    vec3s position;
    vec3s other;
    float aside;
    ScRgba color;
} Vertex;

struct ScPlainPass {
    GLuint program;
    ScStream stream;
};

ScPlainPass *sc_plain_pass_new(GError **error)
{
    const GLuint program = sc_program_new(SC_SHADER_PLAIN_VERT, SC_SHADER_PLAIN_FRAG, "", error);
    if (program == 0)
        return NULL;
    ScPlainPass *pass = g_new(ScPlainPass, 1);
    pass->program = program;
    pass->stream = sc_stream_new();
    sc_attribute_enable(SC_ATTRIBUTE_POSITION, sizeof(Vertex), offsetof(Vertex, position));
    sc_attribute_enable(SC_ATTRIBUTE_OTHER, sizeof(Vertex), offsetof(Vertex, other));
    sc_attribute_enable(SC_ATTRIBUTE_COLOR, sizeof(Vertex), offsetof(Vertex, color));
    return pass;
}

void sc_plain_pass_free(ScPlainPass *pass)
{
    glDeleteProgram(pass->program);
    sc_stream_clear(&pass->stream);
    g_free(pass);
}

static void draw(const ScPlainPass *pass, const ScView *view, GLenum mode, GArray *vertices,
                 float pull, ScFrameStats *stats)
{
    if (vertices->len == 0)
        return;
    const mat4s matrix = sc_view_matrix(view);
    glUseProgram(pass->program);
    glUniformMatrix4fv(glGetUniformLocation(pass->program, "u_matrix"), 1, GL_FALSE, matrix.raw[0]);
    glUniform2f(glGetUniformLocation(pass->program, "u_viewport"), view->width, view->height);
    /* Without perspective the pull is a share of the whole depth of the scene. */
    glUniform1f(glGetUniformLocation(pass->program, "u_pull"),
                view->orthographic ? pull / 32 : pull);
    glEnable(GL_BLEND);
    sc_blend_by_alpha();
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    sc_stream_fill(&pass->stream, vertices);
    glDrawArrays(mode, 0, (GLsizei)vertices->len);
    stats->draw_calls++;
}

static void add_point(GArray *vertices, vec3s position, ScRgba color)
{
    const Vertex vertex = {.position = position, .color = color};
    g_array_append_val(vertices, vertex);
}

/* Lines nearer than a few pixels would only shimmer. */
static float shown_step(const ScFrame *frame, ScBounds grid)
{
    const ScView *view = &frame->view;
    const vec3s nearest = glms_vec3_minv(glms_vec3_maxv(view->eye, grid.min), grid.max);
    const vec3s ahead =
        sc_vec3_step(view->eye, view->forward, 2 * glms_vec3_distance(view->eye, nearest));
    const float minimum = MIN_LINE_SPACING * view->scale * sc_view_cells_per_pixel(view, ahead);
    float step = frame->grid_step > 0 ? frame->grid_step : 1;
    while (step < minimum && step < SC_MAX_COORDINATE)
        step *= 2;
    return step;
}

static void add_grid_line(GArray *vertices, ScBounds area, int axis, float at, ScRgba color)
{
    area.min.raw[axis] = at;
    area.max.raw[axis] = at;
    add_point(vertices, area.min, color);
    add_point(vertices, area.max, color);
}

/* `area` is flat, and square to the axis `normal`. */
static void add_grid_lines(GArray *vertices, ScBounds area, int normal, float step)
{
    for (int axis = 0; axis < 3; axis++) {
        const long last = lroundf(floorf(area.max.raw[axis] / step));
        for (long i = lroundf(ceilf(area.min.raw[axis] / step)); axis != normal && i <= last; i++)
            add_grid_line(vertices, area, axis, i * step,
                          i % MAJOR_LINE_EVERY == 0 ? MAJOR_LINE : MINOR_LINE);
    }
}

/* Without perspective the grid fills the picture, and shows through the level. */
static void add_flat_grid(GArray *vertices, const ScView *view, float step)
{
    const vec3s middle = sc_vec3_step(view->eye, view->forward, (view->near + view->far) / 2);
    const vec3s diagonal = sc_vec3_step(view->up, view->right, (float)view->width / view->height);
    const vec3s half = glms_vec3_abs(glms_vec3_scale(diagonal, view->half_height));
    add_grid_lines(vertices, (ScBounds){glms_vec3_sub(middle, half), glms_vec3_add(middle, half)},
                   sc_view_plane_axis(view), step);
}

/* Lines between whole cells are drawn only near the eye. */
static void add_ground_grid(GArray *vertices, const ScView *view, ScBounds grid, float step)
{
    add_grid_lines(vertices, grid, 1, MAX(step, 1));
    const vec3s foot = sc_vec3(view->eye.x, grid.min.y, view->eye.z);
    const ScBounds around = sc_bounds_grow((ScBounds){foot, foot}, FINE_LINES * step);
    if (step < 1 && sc_bounds_overlap(around, grid))
        add_grid_lines(
            vertices,
            (ScBounds){glms_vec3_maxv(around.min, grid.min), glms_vec3_minv(around.max, grid.max)},
            1, step);
}

void sc_plain_pass_draw_grid(ScPlainPass *pass, const ScFrame *frame, ScFrameStats *stats)
{
    const ScView *view = &frame->view;
    ScBounds grid = sc_grid_bounds(sc_level_grid(frame->level));
    grid.min.y = frame->grid_height;
    grid.max.y = frame->grid_height;
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    if (view->orthographic) {
        add_flat_grid(vertices, view, shown_step(frame, grid));
        glDisable(GL_DEPTH_TEST);
    } else {
        add_ground_grid(vertices, view, grid, shown_step(frame, grid));
    }
    for (int axis = 0; axis < 3; axis += 2) {
        add_grid_line(vertices, grid, axis, grid.min.raw[axis], BORDER_LINE);
        add_grid_line(vertices, grid, axis, grid.max.raw[axis], BORDER_LINE);
    }
    draw(pass, view, GL_LINES, vertices, SURFACE_PULL, stats);
    glEnable(GL_DEPTH_TEST);
}

void sc_plain_pass_draw_blob_shadow(ScPlainPass *pass, const ScFrame *frame, ScFrameStats *stats)
{
    const ScSurroundings around = sc_actor_surroundings(frame->actor);
    const ScBlobShadow *shadow = &around.shadow;
    const float darkness = sc_blob_shadow_darkness(shadow, around.stance.position.y) *
                           (1 - sc_fog_share_at(&frame->fog, shadow->centre));
    const ScRgba dark = {.a = sc_byte_round(UINT8_MAX * darkness)};
    if (dark.a == 0 || shadow->centre.y > sc_view_ceiling(&frame->view))
        return;
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    for (int i = 0; i < SC_BLOB_RIM_POINTS; i++) {
        const Vertex centre = {shadow->centre, .color = dark};
        const Vertex rim[] = {{shadow->rim[i]}, {shadow->rim[(i + 1) % SC_BLOB_RIM_POINTS]}};
        const Vertex core[] = {
            {glms_vec3_lerp(shadow->centre, rim[0].position, BLOB_CORE), .color = dark},
            {glms_vec3_lerp(shadow->centre, rim[1].position, BLOB_CORE), .color = dark}};
        const Vertex sector[] = {centre, core[0], core[1], core[0], rim[0],
                                 rim[1], core[0], rim[1],  core[1]};
        g_array_append_vals(vertices, sector, G_N_ELEMENTS(sector));
    }
    draw(pass, &frame->view, GL_TRIANGLES, vertices, 3 * SURFACE_PULL, stats);
}

void sc_plain_pass_draw_trails(ScPlainPass *pass, const ScFrame *frame, ScFrameStats *stats)
{
    glDisable(GL_DEPTH_TEST);
    for (ScSide side = 0; side < SC_SIDE_COUNT; side++) {
        if (!sc_actor_shows_ribbon(frame->actor, side))
            continue;
        const ScRibbon *ribbon = sc_actor_ribbon(frame->actor, side);
        const ScColor color = sc_actor_ribbon_color(frame->actor, side);
        g_autoptr(GArray) strip = g_array_new(FALSE, FALSE, sizeof(Vertex));
        for (guint i = 0; i < sc_ribbon_pair_count(ribbon); i++) {
            const ScRibbonPair pair = sc_ribbon_pair(ribbon, i);
            add_point(strip, pair.base, (ScRgba){color.r, color.g, color.b, pair.alpha});
            add_point(strip, pair.tip, (ScRgba){color.r, color.g, color.b, pair.alpha});
        }
        draw(pass, &frame->view, GL_TRIANGLE_STRIP, strip, 0, stats);
    }
    glEnable(GL_DEPTH_TEST);
}

static void add_wide_line(GArray *vertices, const ScOverlayLine *line, float scale)
{
    const float half = line->pen.width * scale / 2;
    const ScRgba color = line->pen.color;
    /* Seen from the other end, left and right change places. */
    const Vertex quad[] = {
        {line->from, line->to, half, color}, {line->from, line->to, -half, color},
        {line->to, line->from, half, color}, {line->from, line->to, half, color},
        {line->to, line->from, half, color}, {line->to, line->from, -half, color},
    };
    g_array_append_vals(vertices, quad, G_N_ELEMENTS(quad));
}

static GArray *overlay_vertices(const ScFrame *frame, ScOverlayDepth depth)
{
    const ScOverlay *overlay = frame->overlay;
    GArray *vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    for (guint i = 0; i < overlay->lines->len; i++) {
        const ScOverlayLine *line = &g_array_index(overlay->lines, ScOverlayLine, i);
        if (line->pen.depth == depth)
            add_wide_line(vertices, line, frame->view.scale);
    }
    for (guint i = 0; i < overlay->triangles->len; i++) {
        const ScOverlayTriangle *triangle =
            &g_array_index(overlay->triangles, ScOverlayTriangle, i);
        for (int corner = 0; triangle->pen.depth == depth && corner < 3; corner++)
            add_point(vertices, triangle->corners[corner], triangle->pen.color);
    }
    return vertices;
}

void sc_plain_pass_draw_overlay(ScPlainPass *pass, const ScFrame *frame, ScFrameStats *stats)
{
    g_autoptr(GArray) in_scene = overlay_vertices(frame, SC_DEPTH_IN_SCENE);
    draw(pass, &frame->view, GL_TRIANGLES, in_scene, 3 * SURFACE_PULL, stats);
    g_autoptr(GArray) on_top = overlay_vertices(frame, SC_DEPTH_ON_TOP);
    glDisable(GL_DEPTH_TEST);
    draw(pass, &frame->view, GL_TRIANGLES, on_top, 0, stats);
    glEnable(GL_DEPTH_TEST);
}

ScBounds sc_plain_pass_draw_mask(ScPlainPass *pass, const ScFrame *frame, ScFrameStats *stats)
{
    g_autoptr(ScOverlay) boxes = sc_overlay_new();
    ScBounds bounds = sc_bounds_empty();
    for (ScWalk walk = sc_level_walk(frame->level, SC_KIND_BIT(SC_KIND_OBJECT));
         sc_walk_next(&walk);) {
        const ScObject *object = sc_object_cast(walk.record);
        if (object->mesh != SC_NO_ID || object->sprite != SC_NO_ID || object->placed.hidden ||
            !sc_frame_is_selected(frame, walk.record))
            continue;
        sc_overlay_solid_box(boxes, sc_level_own_bounds_of(frame->level, &object->placed),
                             &object->placed.matrix, MASK_PEN);
        bounds = sc_bounds_union(bounds, sc_level_bounds_of(frame->level, walk.record));
    }
    sc_plain_pass_draw_overlay(pass, &(ScFrame){.view = frame->view, .overlay = boxes}, stats);
    return bounds;
}
