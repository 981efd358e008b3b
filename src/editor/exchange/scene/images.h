/* The images of a source, embedded or beside it, as textures of the level. */
#pragma once

#include "editor/exchange/scene/source.h"

/* How a material names an image. */
typedef struct {
    const char *reference; /* a file, or what an embedded one is called; NULL for no image */
    GBytes *embedded;      /* an image file; the reader keeps it until it is done */
    /* An export multiplied its colours by the gain, if that is over 1. The overflow, which may be
     * NULL, is an image file of what they lost by ending at 255. */
    float gain;
    GBytes *overflow;
    bool is_asset; /* may lie anywhere among an N64 game's assets */
} ScImageReference;

typedef enum {
    SC_COVERAGE_SOLID,   /* alpha is nowhere low */
    SC_COVERAGE_HOLES,   /* nearly every pixel is either solid or clear */
    SC_COVERAGE_PARTIAL, /* much is in between */
} ScCoverage;

typedef struct {
    ScId texture; /* SC_NO_ID, with a note, if it is missing or cannot be read */
    ScCoverage coverage;
    int longest_side;
} ScSourceImage;

typedef struct ScImages ScImages;

ScImages *sc_images_new(ScSource *source);
void sc_images_free(ScImages *images);

/* Identical images become one texture. `mask` is NULL, or an image whose alpha (or brightness, if
 * it has no alpha) takes the place of the first one's. */
ScSourceImage sc_images_get(ScImages *images, const ScImageReference *image,
                            const ScImageReference *mask);

/* The mean colour of an image in display space, or white. It does not become a texture. */
vec3s sc_images_mean(ScImages *images, const ScImageReference *image);
