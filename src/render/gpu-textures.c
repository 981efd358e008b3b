#include "render/gpu-textures.h"

#include "model/base/resize.h"
#include "render/driver.h"

#include <epoxy/gl.h>

/* The GL names of an image as a whole, and of its frames as a flip-book; 0 until they are sent. */
typedef struct {
    GLuint whole;
    GLuint *frames;
    int frame_count;
} Names;

struct ScGpuTextures {
    GHashTable *names; /* a reference to a ScTexture, to its Names */
    GHashTable *used;  /* those that were bound since the last pruning */
    GLuint white;
    GLuint sampler;
};

static GLuint upload(const ScRgba *pixels, int width, int height)
{
    const int max_side = sc_driver_max_texture_side();
    if (MAX(width, height) > max_side) {
        const int new_width = MIN(width, max_side);
        const int new_height = MIN(height, max_side);
        g_autofree ScRgba *smaller = sc_pixels_resize(pixels, width, height, new_width, new_height);
        return upload(smaller, new_width, new_height);
    }
    GLuint name = 0;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    return name;
}

static void drop_frames(Names *names)
{
    glDeleteTextures(names->frame_count, names->frames);
    g_free(names->frames);
}

static void delete_names(gpointer data)
{
    Names *names = data;
    glDeleteTextures(1, &names->whole);
    drop_frames(names);
    g_free(names);
}

ScGpuTextures *sc_gpu_textures_new(void)
{
    static const ScRgba white = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    ScGpuTextures *textures = g_new(ScGpuTextures, 1);
    textures->names =
        g_hash_table_new_full(NULL, NULL, (GDestroyNotify)sc_record_unref, delete_names);
    textures->used = g_hash_table_new(NULL, NULL);
    textures->white = upload(&white, 1, 1);
    glGenSamplers(1, &textures->sampler);
    return textures;
}

void sc_gpu_textures_free(ScGpuTextures *textures)
{
    g_hash_table_unref(textures->names);
    g_hash_table_unref(textures->used);
    glDeleteTextures(1, &textures->white);
    glDeleteSamplers(1, &textures->sampler);
    g_free(textures);
}

void sc_gpu_textures_prune(ScGpuTextures *textures, const ScLevel *level)
{
    GHashTableIter iter;
    gpointer texture = NULL;
    g_hash_table_iter_init(&iter, textures->names);
    while (g_hash_table_iter_next(&iter, &texture, NULL)) {
        if (sc_level_find(level, sc_record_key(texture)) != texture &&
            !g_hash_table_contains(textures->used, texture))
            g_hash_table_iter_remove(&iter);
    }
    g_hash_table_remove_all(textures->used);
}

/* Of one of the `count` frames that lie below each other in the texture. */
static GLuint name_of(ScGpuTextures *textures, const ScTexture *texture, int frame, int count,
                      ScFrameStats *stats)
{
    if (texture == NULL || texture->pixels == NULL)
        return textures->white;
    g_hash_table_add(textures->used, (gpointer)texture);
    Names *names = g_hash_table_lookup(textures->names, texture);
    if (names == NULL) {
        names = g_new0(Names, 1);
        g_hash_table_insert(textures->names, sc_record_ref(&texture->record), names);
    }
    if (count > 1 && count != names->frame_count) {
        drop_frames(names);
        names->frames = g_new0(GLuint, count);
        names->frame_count = count;
    }
    GLuint *name = count > 1 ? &names->frames[frame] : &names->whole;
    if (*name == 0) {
        const int height = texture->height / count;
        const size_t size = (size_t)texture->width * height;
        const ScRgba *pixels = g_bytes_get_data(texture->pixels, NULL);
        *name = upload(pixels + frame * size, texture->width, height);
        stats->texture_bytes += size * sizeof *pixels;
    }
    return *name;
}

bool sc_gpu_textures_bind(ScGpuTextures *textures, const ScFrame *frame, const ScMaterial *material,
                          ScFrameStats *stats)
{
    static const GLint wraps[] = {
        [SC_WRAP_REPEAT] = GL_REPEAT,
        [SC_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
        [SC_WRAP_MIRROR] = GL_MIRRORED_REPEAT,
    };
    /* A console has no mipmaps here, and the shader does what filtering it has. */
    const bool unfiltered = sc_look_has(&frame->look, SC_TRAIT_FILTER);
    const bool nearest = unfiltered || material->filter == SC_FILTER_NEAREST;
    const GLint near_filter = nearest ? GL_NEAREST : GL_LINEAR;
    const GLint mipmapped = nearest ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_NEAREST;
    /* Mipmaps average alpha, which would thin distant leaves to nothing. */
    const GLint far_filter =
        unfiltered || material->alpha_mode == SC_ALPHA_CUTOUT ? near_filter : mipmapped;

    glActiveTexture(GL_TEXTURE0);
    const ScTexture *texture = sc_level_texture(frame->level, material->texture);
    const ScTexture *flip_book = sc_level_texture(frame->level, material->flip_book);
    const int count = sc_flip_book_frames(flip_book, texture);
    const int shown = (int)fmod(frame->seconds * material->frame_rate, count);
    const ScTexture *image = sc_look_texture(&frame->look, count > 1 ? flip_book : texture);
    glBindTexture(GL_TEXTURE_2D, name_of(textures, image, shown, count, stats));
    glBindSampler(0, textures->sampler);
    glSamplerParameteri(textures->sampler, GL_TEXTURE_MAG_FILTER, near_filter);
    glSamplerParameteri(textures->sampler, GL_TEXTURE_MIN_FILTER, far_filter);
    glSamplerParameteri(textures->sampler, GL_TEXTURE_WRAP_S, wraps[material->wrap_u]);
    glSamplerParameteri(textures->sampler, GL_TEXTURE_WRAP_T, wraps[material->wrap_v]);
    return image != NULL;
}
