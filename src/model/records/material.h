/* Textures, and the materials that say how to draw with them. */
#pragma once

#include "model/base/color.h"
#include "model/level/record.h"

/* Each after the first is twice the one before it. */
typedef enum {
    SC_CONSOLE_SIZE_AUTO,
    SC_CONSOLE_SIZE_8,
    SC_CONSOLE_SIZE_16,
    SC_CONSOLE_SIZE_32,
    SC_CONSOLE_SIZE_64,
    SC_CONSOLE_SIZE_128,
    SC_CONSOLE_SIZE_256,
} ScConsoleSize;

typedef enum {
    SC_CONSOLE_DEPTH_AUTO,
    SC_CONSOLE_DEPTH_4,
    SC_CONSOLE_DEPTH_8,
    SC_CONSOLE_DEPTH_16,
    SC_CONSOLE_DEPTH_32,
} ScConsoleDepth;

typedef struct {
    ScRecord record;
    char *source;
    GBytes *png;
    ScConsoleSize console_size;
    ScConsoleDepth console_depth;
    /* Filled in by the editor layer, which has the decoder. */
    GBytes *pixels; /* ScRgba, top row first, not premultiplied */
    int width, height;
} ScTexture;

typedef enum {
    SC_ALPHA_OPAQUE,
    SC_ALPHA_CUTOUT,
    SC_ALPHA_BLEND,
} ScAlphaMode;

/* In the order of the PlayStation's own numbers. */
typedef enum {
    SC_PS1_BLEND_AVERAGE,
    SC_PS1_BLEND_ADD,
    SC_PS1_BLEND_SUBTRACT,
    SC_PS1_BLEND_ADD_QUARTER,
} ScPs1Blend;

typedef enum {
    SC_FILTER_LINEAR,
    SC_FILTER_NEAREST,
} ScFilter;

typedef enum {
    SC_WRAP_REPEAT,
    SC_WRAP_CLAMP,
    SC_WRAP_MIRROR,
} ScWrap;

typedef struct {
    ScRecord record;
    ScColor color;
    float opacity;
    ScId texture;
    ScFilter filter;
    ScWrap wrap_u, wrap_v;
    ScAlphaMode alpha_mode;
    float alpha_cutoff;
    ScPs1Blend ps1_blend;
    bool double_sided;
    ScColor emissive;
    float glow_strength;
    float scroll[2];
    ScId flip_book;
    float frame_rate;
    const ScRecord *blended; /* derived: see SC_BLENDED_MATERIAL */
} ScMaterial;

/* Added to a material's id in a derived mesh: the same material, blended by vertex alpha. */
#define SC_BLENDED_MATERIAL 0x80000000U

SC_DECLARE_RECORD(ScTexture, sc_texture, SC_KIND_TEXTURE)
SC_DECLARE_RECORD(ScMaterial, sc_material, SC_KIND_MATERIAL)

/* A finished material as SC_BLENDED_MATERIAL makes it. */
const ScMaterial *sc_material_blended(const ScMaterial *material);
/* The nearest pixel of the material's texture; white if `texture` is NULL or not decoded. */
ScRgba sc_material_texel(const ScMaterial *material, const ScTexture *texture, vec2s uv);
/* How many frames of the shape of `texture` (square, for NULL) lie below each other in `flip_book`.
 */
int sc_flip_book_frames(const ScTexture *flip_book, const ScTexture *texture);
