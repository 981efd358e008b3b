#include "model/console/texture-fit.h"

void sc_texture_fit_free(ScTextureFit *fit)
{
    g_ptr_array_unref(fit->textures);
    g_clear_pointer(&fit->vram, g_array_unref);
    g_free(fit);
}

const ScFittedTexture *sc_texture_fit_largest(const ScTextureFit *fit)
{
    const ScFittedTexture *largest = fit->textures->pdata[0];
    for (guint i = 1; i < fit->textures->len; i++) {
        const ScFittedTexture *texture = fit->textures->pdata[i];
        if (sc_texture_format_bytes(texture->format) > sc_texture_format_bytes(largest->format))
            largest = texture;
    }
    return largest;
}
