/* Where the textures of faces lie. Lists of faces are arrays of ScFace. */
#pragma once

#include "editor/document/edit.h"
#include "editor/edits/faces.h"

/* In repeats of a texture, from its top left. */
typedef struct {
    vec2s min, max;
} ScUvBox;

#define SC_WHOLE_TEXTURE ((ScUvBox){{{0, 0}}, {{1, 1}}})

typedef enum {
    SC_TEXTURE_SHIFT, /* adds `amount` to the coordinates */
    SC_TEXTURE_SCALE, /* makes it `amount` times as large */
    SC_TEXTURE_TURN,  /* `degrees` clockwise */
    SC_TEXTURE_FLIP_ACROSS,
    SC_TEXTURE_FLIP_DOWN,
    /* Shows just `box`. One that is as long as the texture only one way is a trim, and repeats. */
    SC_TEXTURE_FIT,
    SC_TEXTURE_ALIGN_TO_FACE,  /* upright and undistorted, from the top left corner */
    SC_TEXTURE_ALIGN_TO_LEVEL, /* the only one that does not leave it locked */
    SC_TEXTURE_LOCK,
} ScTextureChangeKind;

typedef struct {
    ScTextureChangeKind kind;
    vec2s amount;
    float degrees;
    ScUvBox box;
} ScTextureChange;

/* The name of its undo step. Translated. */
const char *sc_texture_change_name(ScTextureChangeKind kind);
/* Faces in one plane change as one. */
void sc_edit_change_textures(ScEdit *edit, const GArray *faces, const ScTextureChange *change);

/* Leaves the texture where it is. */
void sc_edit_set_face_material(ScEdit *edit, const ScFace *face, ScId material);
/* `to` takes the material of `from`, whose texture runs on over the line where their planes meet.
 */
void sc_edit_wrap_texture(ScEdit *edit, const ScFace *from, const ScFace *to);

/* The numbers that the user sees. */
typedef struct {
    vec2s size;    /* of one repeat, in cells */
    float degrees; /* clockwise */
    ScUvBox box;   /* round the face */
} ScTexturePlacement;

ScTexturePlacement sc_texture_placement(const ScLevel *level, const ScFace *face);
vec2s sc_texture_coordinates(const ScTextureAxes *axes, vec3s place);
/* The width and height of a material's texture in pixels; a nominal size if it has none. */
vec2s sc_material_pixels(const ScLevel *level, ScId material);
