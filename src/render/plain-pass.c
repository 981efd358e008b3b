#include "render/plain-pass.h"

#include "model/level/level-query.h"
#include "render/program.h"
#include "shader-text.h"

#define SURFACE_PULL 0.002F
#define MAJOR_LINE_EVERY 4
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
static int grid_step(const ScView *view, ScBounds grid)
{
    const vec3s nearest = glms_vec3_minv(glms_vec3_maxv(view->eye, grid.min), grid.max);
    const vec3s ahead =
        sc_vec3_step(view->eye, view->forward, 2 * glms_vec3_distance(view->eye, nearest));
    const float minimum = MIN_LINE_SPACING * view->scale * sc_view_cells_per_pixel(view, ahead);
    int step = 1;
    while (step < minimum && step < SC_MAX_GRID_SIDE)
        step *= MAJOR_LINE_EVERY;
    return step;
}

static void add_grid_lines(GArray *vertices, ScBounds grid, int axis, int step)
{
    const int first = (int)grid.min.raw[axis];
    const int last = (int)grid.max.raw[axis];
    for (int at = first; at <= last; at++) {
        ScRgba color = at % (step * MAJOR_LINE_EVERY) == 0 ? MAJOR_LINE : MINOR_LINE;
        if (at == first || at == last)
            color = BORDER_LINE;
        else if (at % step != 0)
            continue;
        ScBounds line = grid;
        line.min.raw[axis] = at;
        line.max.raw[axis] = at;
        add_point(vertices, line.min, color);
        add_point(vertices, line.max, color);
    }
}

void sc_plain_pass_draw_grid(ScPlainPass *pass, const ScFrame *frame, ScFrameStats *stats)
{
    ScBounds grid = sc_grid_bounds(sc_level_grid(frame->level));
    grid.min.y = frame->grid_height;
    grid.max.y = frame->grid_height;
    const int step = grid_step(&frame->view, grid);
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    add_grid_lines(vertices, grid, 0, step);
    add_grid_lines(vertices, grid, 2, step);
    draw(pass, &frame->view, GL_LINES, vertices, SURFACE_PULL, stats);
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
        sc_overlay_solid_box(boxes, sc_object_marker_bounds(), &object->placed.matrix, MASK_PEN);
        bounds = sc_bounds_union(bounds, sc_level_bounds_of(frame->level, walk.record));
    }
    sc_plain_pass_draw_overlay(pass, &(ScFrame){.view = frame->view, .overlay = boxes}, stats);
    return bounds;
}
