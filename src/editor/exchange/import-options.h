/* How a file is to be imported. */
#pragma once

#include <stdbool.h>

typedef struct {
    float cell_size;      /* source units in one cell; 0 for the default */
    float max_edge;       /* in cells; 0 leaves long triangles as they are */
    const char *textures; /* a further folder of textures, or for a map a WAD; may be NULL */
    /* For the palette: the whole file becomes one mesh around the file's origin, with no tiles and
     * no lights. */
    bool as_piece;
    /* For an actor: meshes as they rest, without tiles, and a `rig` that says how they move. */
    bool as_character;
    bool editable;           /* of a map: brushes in place of tiles. Nothing of it is reloaded. */
    const char *color_layer; /* of vertex colours, by name or number; NULL for the first */
    /* Absolute paths of files and folders outside the scene's folder that the user lets it read.
     * Ends with NULL; may be NULL. */
    const char *const *allowed;
} ScImportOptions;
