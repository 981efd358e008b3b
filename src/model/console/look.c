#include "model/console/look.h"

#include <math.h>

bool sc_look_has(const ScLook *look, ScTrait trait)
{
    return (look->traits & SC_TRAIT_BIT(trait)) != 0;
}

const ScTexture *sc_look_texture(const ScLook *look, const ScTexture *original)
{
    const ScFittedTexture *fitted = sc_look_has(look, SC_TRAIT_TEXTURES)
                                        ? sc_fitted_texture_find(look->textures, original)
                                        : NULL;
    return fitted != NULL ? fitted->image : original;
}

ScView sc_view_on_console(const ScView *view)
{
    ScView low = *view;
    low.height = MIN(view->height, SC_CONSOLE_HEIGHT);
    const double share = (double)low.height / view->height;
    low.width = MAX((int)lround(view->width * share), 1);
    low.scale *= (float)share;
    return low;
}

ScView sc_view_in_console_shape(const ScView *view)
{
    ScView shaped = *view;
    shaped.width = CLAMP(view->height * SC_CONSOLE_WIDTH / SC_CONSOLE_HEIGHT, 1, view->width);
    shaped.height = CLAMP(view->width * SC_CONSOLE_HEIGHT / SC_CONSOLE_WIDTH, 1, view->height);
    return shaped;
}
