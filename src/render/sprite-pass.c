#include "render/sprite-pass.h"

#include "render/fog-uniforms.h"
#include "render/program.h"
#include "render/sprite-atlas.h"
#include "shader-text.h"

#define OBJECTS SC_KIND_BIT(SC_KIND_OBJECT)

typedef enum {
    FLASH_NONE,
    FLASH_IN_PLACE,
    FLASH_IN_FRONT, /* of everything, so that a marker blinks through walls */
} Flash;

typedef struct {
    vec3s position;
    vec2s uv;
    vec3s light;
    float flash; /* a Flash */
} Vertex;

/* A rectangle that faces the camera. */
typedef struct {
    const ScRecord *record;
    vec3s foot; /* the middle of its lower edge */
    vec2s size;
    ScAtlasArea area;
    vec3s light;
    Flash flash; /* when it is flashed */
} Sprite;

struct ScSpritePass {
    GLuint program;
    GLint matrix, flash_color;
    ScFogUniforms fog;
    ScStream stream;
    ScSpriteAtlas *atlas;
    GArray *selected; /* Vertex: the last frame's, flashed */
};

ScSpritePass *sc_sprite_pass_new(GError **error)
{
    const GLuint program =
        sc_program_new(SC_SHADER_SPRITE_VERT, SC_SHADER_SPRITE_FRAG, SC_SHADER_FOG_GLSL, error);
    if (program == 0)
        return NULL;
    ScSpritePass *pass = g_new(ScSpritePass, 1);
    *pass = (ScSpritePass){
        .program = program,
        .matrix = glGetUniformLocation(program, "u_matrix"),
        .flash_color = glGetUniformLocation(program, "u_flash_color"),
        .fog = sc_fog_uniforms_find(program),
        .stream = sc_stream_new(),
        .atlas = sc_sprite_atlas_new(),
        .selected = g_array_new(FALSE, FALSE, sizeof(Vertex)),
    };
    sc_attribute_enable(SC_ATTRIBUTE_POSITION, sizeof(Vertex), offsetof(Vertex, position));
    sc_attribute_enable(SC_ATTRIBUTE_UV, sizeof(Vertex), offsetof(Vertex, uv));
    sc_attribute_enable(SC_ATTRIBUTE_OTHER, sizeof(Vertex), offsetof(Vertex, light));
    return pass;
}

void sc_sprite_pass_free(ScSpritePass *pass)
{
    glDeleteProgram(pass->program);
    sc_stream_clear(&pass->stream);
    sc_sprite_atlas_free(pass->atlas);
    g_array_unref(pass->selected);
    g_free(pass);
}

/* NULL when the object is not drawn as a sprite. */
static const ScTexture *image_of(const ScFrame *frame, const ScObject *object)
{
    const ScTexture *image = sc_level_texture(frame->level, object->sprite);
    const bool shown = object->mesh == SC_NO_ID && !(frame->editing && object->placed.hidden);
    return shown && image != NULL && image->pixels != NULL ? image : NULL;
}

static GHashTable *images_in_use(const ScFrame *frame)
{
    GHashTable *images = g_hash_table_new(NULL, NULL);
    for (ScWalk walk = sc_level_walk(frame->level, OBJECTS); sc_walk_next(&walk);) {
        const ScTexture *image = image_of(frame, sc_object_cast(walk.record));
        if (image != NULL)
            g_hash_table_add(images, (ScTexture *)sc_look_texture(&frame->look, image));
    }
    return images;
}

static void add_sprite(GArray *vertices, const ScSpritePass *pass, const ScFrame *frame,
                       const Sprite *sprite)
{
    static const vec2s corners[] = {{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 0}}, {{1, 1}}, {{0, 1}}};
    const bool selected = sc_frame_is_selected(frame, sprite->record);
    const ScAtlasArea area = sprite->area;
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        const vec2s corner = corners[i];
        const vec3s below =
            sc_vec3_step(sprite->foot, frame->view.right, (corner.x - 0.5F) * sprite->size.x);
        Vertex vertex = {
            .position = sc_vec3_step(below, frame->view.up, corner.y * sprite->size.y),
            .uv = {{area.top_left.x + corner.x * area.size.x,
                    area.top_left.y + (1 - corner.y) * area.size.y}},
            .light = sprite->light,
            .flash = selected && frame->flash ? sprite->flash : FLASH_NONE,
        };
        g_array_append_val(vertices, vertex);
        vertex.flash = FLASH_IN_PLACE;
        if (selected)
            g_array_append_val(pass->selected, vertex);
    }
}

/* A sprite is lit as a whole, as its middle would be. */
static vec3s light_on(const ScFrame *frame, const ScTransform *transform)
{
    if (!frame->light_objects)
        return glms_vec3_one();
    vec3s middle = transform->position;
    middle.y += transform->scale.y / 2;
    const ScLightRig rig = sc_frame_light_rig(frame, middle);
    return sc_light_rig_at(&rig, middle, glms_vec3_negate(frame->view.forward));
}

static void add_objects(GArray *vertices, const ScSpritePass *pass, const ScFrame *frame)
{
    for (ScWalk walk = sc_level_walk(frame->level, OBJECTS); sc_walk_next(&walk);) {
        const ScObject *object = sc_object_cast(walk.record);
        const ScTexture *image = image_of(frame, object);
        if (image == NULL || sc_frame_culls(frame, walk.record) ||
            object->placed.transform.position.y > sc_view_ceiling(&frame->view))
            continue;
        const ScTransform *transform = &object->placed.transform;
        const vec2s size = {
            {transform->scale.x * image->width / image->height, transform->scale.y}};
        const Sprite sprite = {
            walk.record,
            transform->position,
            size,
            sc_sprite_atlas_image(pass->atlas, sc_look_texture(&frame->look, image)),
            light_on(frame, transform),
            FLASH_IN_PLACE};
        add_sprite(vertices, pass, frame, &sprite);
    }
}

static void add_markers(GArray *vertices, const ScSpritePass *pass, const ScFrame *frame)
{
    for (ScWalk walk = sc_level_walk(frame->level, SC_MARKED_KINDS); sc_walk_next(&walk);) {
        ScMarker marker;
        if (!(frame->markers || sc_frame_is_selected(frame, walk.record)) ||
            !sc_marker_of(frame->level, walk.record, &frame->view, &marker))
            continue;
        const Sprite sprite = {walk.record,
                               sc_vec3_step(marker.centre, frame->view.up, -marker.radius),
                               {{2 * marker.radius, 2 * marker.radius}},
                               sc_sprite_atlas_icon(pass->atlas, marker.icon),
                               sc_color_unit(marker.color),
                               FLASH_IN_FRONT};
        add_sprite(vertices, pass, frame, &sprite);
    }
}

static void draw(const ScSpritePass *pass, const ScView *view, const ScFog *fog, vec3s flash_color,
                 GArray *vertices)
{
    const mat4s matrix = sc_view_matrix(view);
    glUseProgram(pass->program);
    glUniformMatrix4fv(pass->matrix, 1, GL_FALSE, matrix.raw[0]);
    glUniform3fv(pass->flash_color, 1, flash_color.raw);
    sc_fog_uniforms_set(&pass->fog, fog);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    sc_stream_fill(&pass->stream, vertices);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)vertices->len);
}

void sc_sprite_pass_draw(ScSpritePass *pass, const ScFrame *frame, ScSpriteKinds kinds,
                         ScFrameStats *stats)
{
    if (kinds & SC_SPRITES_OF_OBJECTS)
        g_array_set_size(pass->selected, 0);
    g_autoptr(GHashTable) images = images_in_use(frame);
    if (g_hash_table_size(images) == 0 && !frame->markers && frame->selected_count == 0)
        return;
    sc_sprite_atlas_bind(pass->atlas, images, stats);
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    if (kinds & SC_SPRITES_OF_OBJECTS)
        add_objects(vertices, pass, frame);
    if (kinds & SC_SPRITES_OF_MARKERS)
        add_markers(vertices, pass, frame);
    if (vertices->len == 0)
        return;
    glDepthMask(GL_TRUE);
    draw(pass, &frame->view, &frame->fog, sc_color_unit(sc_frame_flash_color(frame)), vertices);
    stats->draw_calls++;
}

ScBounds sc_sprite_pass_draw_mask(ScSpritePass *pass, const ScFrame *frame, ScMaskLayer layer,
                                  ScFrameStats *stats)
{
    ScBounds bounds = sc_bounds_empty();
    if (pass->selected->len == 0)
        return bounds;
    g_autoptr(GHashTable) images = images_in_use(frame);
    sc_sprite_atlas_bind(pass->atlas, images, stats);
    glDepthMask(GL_FALSE);
    draw(pass, &frame->view, layer == SC_MASK_WHOLE ? &(ScFog){0} : &frame->fog, glms_vec3_one(),
         pass->selected);
    stats->draw_calls++;
    for (guint i = 0; i < pass->selected->len; i++)
        bounds = sc_bounds_add(bounds, g_array_index(pass->selected, Vertex, i).position);
    return bounds;
}
