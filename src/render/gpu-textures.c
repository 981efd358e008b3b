#include "render/gpu-textures.h"

#include "render/driver.h"
#include "render/resize.h"

#include <epoxy/gl.h>

struct ScGpuTextures {
    GHashTable *names; /* a reference to a ScTexture, to its GL name */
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

static void delete_name(gpointer data)
{
    const GLuint name = GPOINTER_TO_UINT(data);
    glDeleteTextures(1, &name);
}

ScGpuTextures *sc_gpu_textures_new(void)
{
    static const ScRgba white = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    ScGpuTextures *textures = g_new(ScGpuTextures, 1);
    textures->names =
        g_hash_table_new_full(NULL, NULL, (GDestroyNotify)sc_record_unref, delete_name);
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

static GLuint name_of(ScGpuTextures *textures, const ScTexture *texture, ScFrameStats *stats)
{
    if (texture == NULL || texture->pixels == NULL)
        return textures->white;
    g_hash_table_add(textures->used, (gpointer)texture);
    GLuint name = GPOINTER_TO_UINT(g_hash_table_lookup(textures->names, texture));
    if (name == 0) {
        name = upload(g_bytes_get_data(texture->pixels, NULL), texture->width, texture->height);
        g_hash_table_insert(textures->names, sc_record_ref(&texture->record),
                            GUINT_TO_POINTER(name));
        stats->texture_bytes += g_bytes_get_size(texture->pixels);
    }
    return name;
}

void sc_gpu_textures_bind(ScGpuTextures *textures, const ScLevel *level, const ScMaterial *material,
                          ScFrameStats *stats)
{
    static const GLint wraps[] = {
        [SC_WRAP_REPEAT] = GL_REPEAT,
        [SC_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
        [SC_WRAP_MIRROR] = GL_MIRRORED_REPEAT,
    };
    const bool nearest = material->filter == SC_FILTER_NEAREST;
    const GLint near_filter = nearest ? GL_NEAREST : GL_LINEAR;
    const GLint mipmapped = nearest ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_NEAREST;
    /* Mipmaps average alpha, which would thin distant leaves to nothing. */
    const GLint far_filter = material->alpha_mode == SC_ALPHA_CUTOUT ? near_filter : mipmapped;

    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D,
                  name_of(textures, sc_level_texture(level, material->texture), stats));
    glBindSampler(0, textures->sampler);
    glSamplerParameteri(textures->sampler, GL_TEXTURE_MAG_FILTER, near_filter);
    glSamplerParameteri(textures->sampler, GL_TEXTURE_MIN_FILTER, far_filter);
    glSamplerParameteri(textures->sampler, GL_TEXTURE_WRAP_S, wraps[material->wrap_u]);
    glSamplerParameteri(textures->sampler, GL_TEXTURE_WRAP_T, wraps[material->wrap_v]);
}
