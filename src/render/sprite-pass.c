#include "render/sprite-pass.h"

#include "render/program.h"
#include "shader-text.h"

/* The atlas is a square of equal slots, and a larger image is scaled down to fit its slot. Every
 * GL 3 driver takes a texture of MAX_ATLAS_SIDE. */
#define MAX_SLOT_SIDE 256
#define MAX_ATLAS_SIDE 2048

typedef struct {
    vec3s position;
    vec2s uv;
    ScRgba tint;
} Vertex;

struct ScSpritePass {
    GLuint program, atlas;
    ScStream stream;
    GPtrArray *images; /* the ScTexture in each slot */
    int columns, slot_side;
};

ScSpritePass *sc_sprite_pass_new(GError **error)
{
    const GLuint program = sc_program_new(SC_SHADER_SPRITE_VERT, SC_SHADER_SPRITE_FRAG, "", error);
    if (program == 0)
        return NULL;
    ScSpritePass *pass = g_new0(ScSpritePass, 1);
    pass->program = program;
    pass->images = sc_record_list_new();
    pass->stream = sc_stream_new();
    sc_attribute_enable(SC_ATTRIBUTE_POSITION, sizeof(Vertex), offsetof(Vertex, position));
    sc_attribute_enable(SC_ATTRIBUTE_UV, sizeof(Vertex), offsetof(Vertex, uv));
    sc_attribute_enable(SC_ATTRIBUTE_COLOR, sizeof(Vertex), offsetof(Vertex, tint));
    glGenTextures(1, &pass->atlas);
    return pass;
}

void sc_sprite_pass_free(ScSpritePass *pass)
{
    glDeleteProgram(pass->program);
    glDeleteTextures(1, &pass->atlas);
    sc_stream_clear(&pass->stream);
    g_ptr_array_unref(pass->images);
    g_free(pass);
}

/* NULL when the object is not drawn as a sprite. */
static const ScTexture *image_of(const ScFrame *frame, const ScObject *object)
{
    const ScTexture *image = sc_level_texture(frame->level, object->sprite);
    const bool shown = object->mesh == SC_NO_ID && !(frame->editing && object->placed.hidden);
    return shown && image != NULL && image->pixels != NULL ? image : NULL;
}

/* In texels of the atlas. */
typedef struct {
    int x, y, width, height;
} Area;

static Area area_of(const ScSpritePass *pass, guint slot)
{
    const ScTexture *image = pass->images->pdata[slot];
    return (Area){(int)slot % pass->columns * pass->slot_side,
                  (int)slot / pass->columns * pass->slot_side, MIN(image->width, pass->slot_side),
                  MIN(image->height, pass->slot_side)};
}

static void build_atlas(ScSpritePass *pass, ScFrameStats *stats)
{
    pass->columns = (int)ceil(sqrt(pass->images->len));
    pass->slot_side = CLAMP(MAX_ATLAS_SIDE / pass->columns, 1, MAX_SLOT_SIDE);
    const size_t side = (size_t)pass->columns * pass->slot_side;
    g_autofree ScRgba *texels = g_new0(ScRgba, side * side);
    for (guint slot = 0; slot < pass->images->len; slot++) {
        const ScTexture *image = pass->images->pdata[slot];
        const ScRgba *pixels = g_bytes_get_data(image->pixels, NULL);
        const Area area = area_of(pass, slot);
        for (int y = 0; y < area.height; y++) {
            const ScRgba *row = pixels + (size_t)(y * image->height / area.height) * image->width;
            for (int x = 0; x < area.width; x++)
                texels[(area.y + y) * side + area.x + x] = row[x * image->width / area.width];
        }
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    stats->texture_bytes += side * side * sizeof(ScRgba);
}

/* Binds an atlas that holds every image in use. False if there is none. */
static bool bind_atlas(ScSpritePass *pass, const ScFrame *frame, ScFrameStats *stats)
{
    g_autoptr(GPtrArray) used = sc_record_list_new();
    bool complete = true;
    for (ScWalk walk = sc_level_walk(frame->level, SC_KIND_BIT(SC_KIND_OBJECT));
         sc_walk_next(&walk);) {
        const ScTexture *image = image_of(frame, sc_object_cast(walk.record));
        if (image == NULL || g_ptr_array_find(used, image, NULL))
            continue;
        g_ptr_array_add(used, sc_record_ref(&image->record));
        complete = complete && g_ptr_array_find(pass->images, image, NULL);
    }
    if (used->len == 0)
        return false;
    glBindTexture(GL_TEXTURE_2D, pass->atlas);
    glBindSampler(0, 0);
    if (!complete) {
        g_ptr_array_unref(pass->images);
        pass->images = g_steal_pointer(&used);
        build_atlas(pass, stats);
    }
    return true;
}

static void add_sprite(const ScSpritePass *pass, const ScFrame *frame, const ScObject *object,
                       const ScTexture *image, GArray *vertices)
{
    static const vec2s corners[] = {{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 0}}, {{1, 1}}, {{0, 1}}};
    guint slot = 0;
    g_ptr_array_find(pass->images, image, &slot);
    const Area area = area_of(pass, slot);
    const float side = pass->columns * pass->slot_side;
    const ScTransform *transform = &object->placed.transform;
    const float width = transform->scale.x * image->width / image->height;
    const bool selected = sc_frame_is_selected(frame, &object->placed.record);
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        const vec2s corner = corners[i];
        const vec3s foot =
            sc_vec3_step(transform->position, frame->view.right, (corner.x - 0.5F) * width);
        const Vertex vertex = {
            sc_vec3_step(foot, frame->view.up, corner.y * transform->scale.y),
            {{(area.x + corner.x * area.width) / side,
              (area.y + (1 - corner.y) * area.height) / side}},
            selected ? SC_SELECTION_TINT : (ScRgba){0},
        };
        g_array_append_val(vertices, vertex);
    }
}

void sc_sprite_pass_draw(ScSpritePass *pass, const ScFrame *frame, ScFrameStats *stats)
{
    if (!bind_atlas(pass, frame, stats))
        return;
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    for (ScWalk walk = sc_level_walk(frame->level, SC_KIND_BIT(SC_KIND_OBJECT));
         sc_walk_next(&walk);) {
        const ScObject *object = sc_object_cast(walk.record);
        const ScTexture *image = image_of(frame, object);
        if (image != NULL)
            add_sprite(pass, frame, object, image, vertices);
    }
    const mat4s matrix = sc_view_matrix(&frame->view);
    glUseProgram(pass->program);
    glUniformMatrix4fv(glGetUniformLocation(pass->program, "u_matrix"), 1, GL_FALSE, matrix.raw[0]);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_TRUE);
    sc_stream_fill(&pass->stream, vertices);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)vertices->len);
    stats->draw_calls++;
}
