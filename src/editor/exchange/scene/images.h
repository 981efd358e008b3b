/* The images of a source, embedded or beside it, as textures of the level. */
#pragma once

#include "editor/exchange/scene/source.h"

typedef enum {
    SC_COVER_SOLID, /* alpha is nowhere low */
    SC_COVER_HOLES, /* nearly every pixel is either solid or clear */
    SC_COVER_VEILED,
} ScCover;

typedef struct {
    ScId texture; /* SC_NO_ID, with a note, if it is missing or cannot be read */
    ScCover cover;
} ScSourceImage;

typedef struct ScImages ScImages;

ScImages *sc_images_new(ScSource *source);
void sc_images_free(ScImages *images);

/* The texture of a reference in a material. Identical images become one. `mask` is NULL, or names
 * an image whose alpha (or brightness, if it has no alpha) takes the place of the first one's. */
ScSourceImage sc_images_get(ScImages *images, const char *reference, const char *mask);

/* The mean colour of an image in display space, or white. It does not become a texture. */
vec3s sc_images_mean(ScImages *images, const char *reference);
