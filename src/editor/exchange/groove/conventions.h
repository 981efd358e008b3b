/* How the game's numbers become Sconce's, and back. Every choice on which the sources disagree, or
 * that rests on a guess, is made here alone; docs/reference/groove.md lists them. */
#pragma once

#include "editor/exchange/groove/layout.h"
#include "model/records/material.h"
#include "model/records/zone.h"

/* The share of its fog distances that the game keeps at detail Min. */
#define SC_GROOVE_MIN_DETAIL_SHARE 0.5F

typedef enum {
    SC_GROOVE_VERTEX_COLOR,
    SC_GROOVE_ZONE_COLOR,
    SC_GROOVE_LIGHT_COLOR,
    SC_GROOVE_MATERIAL_COLOR,
} ScGrooveColorUse;

ScColor sc_groove_color(ScGrooveColorUse use, const uint8_t bytes[3]);
void sc_groove_set_color(ScGrooveColorUse use, uint8_t bytes[3], ScColor color);

/* What a blend mode of the game's is shown as. */
typedef struct {
    uint8_t alpha; /* of the texels that it affects; 255 for none */
    ScPs1Blend ps1_blend;
} ScGrooveBlend;

ScGrooveBlend sc_groove_blend(guint mode);
ScRgba sc_groove_texel(uint16_t word, bool has_holes, ScGrooveBlend blend);

/* Meshes are taken as they are. Everything else is in the game's space, whose z runs the other way.
 * Each of these three also leads back. */
vec3s sc_groove_mirror(vec3s point);
/* Of a row of the grid, or a cell's z. */
int64_t sc_groove_mirror_row(int64_t row);
/* Of angles about X, Y and Z. */
vec3s sc_groove_mirror_turns(vec3s angles);

/* SC_FOG_NONE for a number that is not known. */
ScFogMode sc_groove_fog_mode(uint32_t number);
uint32_t sc_groove_fog_number(ScFogMode mode);
/* Gives the zone this fog, and takes its second pair of distances along. */
void sc_groove_set_fog(ScGrooveZone *zone, ScGrooveFog fog);
