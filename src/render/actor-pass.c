#include "render/actor-pass.h"

#include "model/geometry/mesh-builder.h"

/* What all parts of one drawing share. */
typedef struct {
    mat4s matrix;
    const ScMeshStream *stream;
    ScSurfaceShader *shader;
    const ScFrame *frame;
    ScLightRig lights;
    ScSurfaceStyle style;
    ScFrameStats *stats;
} Drawing;

static void draw_part(const Drawing *drawing, const ScPart *part, GArray *vertices)
{
    for (guint i = 0; drawing->frame->zone != NULL && !part->glows && i < vertices->len; i++) {
        ScVertex *vertex = &g_array_index(vertices, ScVertex, i);
        vertex->color = sc_rgba_lit(
            vertex->color, sc_light_rig_at(&drawing->lights, vertex->position, vertex->normal));
    }
    /* A part brings its own materials. */
    ScFrame frame = *drawing->frame;
    if (part->materials != NULL)
        frame.level = part->materials;
    glFrontFace(sc_matrix_is_mirrored(&part->placement) ? GL_CW : GL_CCW);
    sc_mesh_stream_fill(drawing->stream, part->mesh, vertices);
    sc_mesh_stream_draw(drawing->stream, part->mesh, drawing->shader, &frame, &drawing->matrix,
                        drawing->style, drawing->stats);
    drawing->stats->triangles += part->mesh->data.triangle_count;
}

static void draw_cloak(const Drawing *drawing, const ScActor *actor)
{
    const ScCloth *cloth = sc_actor_cloth(actor);
    g_autoptr(ScMesh) mesh = cloth ? sc_cloth_mesh(cloth, sc_actor_cloak_color(actor)) : NULL;
    if (mesh == NULL)
        return;
    g_autoptr(GArray) vertices = sc_mesh_vertices(mesh);
    draw_part(drawing, &(ScPart){glms_mat4_identity(), mesh}, vertices);
}

void sc_actor_pass_draw(const ScMeshStream *stream, ScSurfaceShader *shader, const ScFrame *frame,
                        ScFrameStats *stats)
{
    const ScActor *actor = frame->actor;
    Drawing drawing = {sc_view_matrix(&frame->view),
                       stream,
                       shader,
                       frame,
                       .style = {.opacity = 1, .fogged = true},
                       .stats = stats};
    if (frame->zone != NULL)
        drawing.lights = sc_frame_light_rig(frame, sc_actor_centre(actor));
    if (sc_actor_flashes(actor)) {
        const ScColor flash = sc_frame_flash_color(frame);
        drawing.style.tint = (ScRgba){flash.r, flash.g, flash.b, UINT8_MAX};
    }
    const ScCharacter *character = sc_actor_character(actor);
    for (int i = 0; i < (int)character->parts->len; i++) {
        if (sc_character_part(character, i)->hidden)
            continue;
        g_autoptr(GArray) vertices = sc_actor_part_vertices(actor, i);
        draw_part(&drawing, sc_character_part(character, i), vertices);
    }
    draw_cloak(&drawing, actor);
    glFrontFace(GL_CCW);
}
