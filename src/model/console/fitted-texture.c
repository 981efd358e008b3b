#include "model/console/fitted-texture.h"

#include <stdlib.h>

ScFittedTexture *sc_fitted_texture_new(void)
{
    return g_atomic_rc_box_new0(ScFittedTexture);
}

ScFittedTexture *sc_fitted_texture_ref(ScFittedTexture *texture)
{
    return g_atomic_rc_box_acquire(texture);
}

static void clear(gpointer data)
{
    ScFittedTexture *texture = data;
    g_clear_pointer(&texture->original, g_bytes_unref);
    g_clear_pointer(&texture->palette, g_bytes_unref);
    g_clear_pointer(&texture->indices, g_bytes_unref);
    g_clear_pointer(&texture->image, sc_texture_unref);
}

void sc_fitted_texture_unref(ScFittedTexture *texture)
{
    g_atomic_rc_box_release_full(texture, clear);
}

static int compare_id(const void *id, const void *entry)
{
    const ScId wanted = *(const ScId *)id;
    const ScId found = (*(const ScFittedTexture *const *)entry)->id;
    return (wanted > found) - (wanted < found);
}

const ScFittedTexture *sc_fitted_texture_find(const GPtrArray *textures, const ScTexture *original)
{
    if (textures == NULL || textures->len == 0 || original == NULL)
        return NULL;
    const ScFittedTexture *const *entry =
        bsearch(&original->record.id, textures->pdata, textures->len, sizeof(gpointer), compare_id);
    return entry != NULL && (*entry)->original == original->pixels ? *entry : NULL;
}

const ScFittedTexture *sc_fitted_texture_of(const GPtrArray *textures, const ScLevel *level,
                                            const ScMaterial *material)
{
    const ScTexture *texture = sc_level_texture(level, material->texture);
    const ScTexture *flip_book = sc_level_texture(level, material->flip_book);
    return sc_fitted_texture_find(textures, sc_flip_book_frames(flip_book, texture) > 1 ? flip_book
                                                                                        : texture);
}
