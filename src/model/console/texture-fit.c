#include "model/console/texture-fit.h"

void sc_texture_fit_free(ScTextureFit *fit)
{
    g_ptr_array_unref(fit->textures);
    g_clear_pointer(&fit->vram, g_array_unref);
    g_free(fit);
}
