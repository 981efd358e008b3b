/* A map's light entities, suns and domes as lights. */
#pragma once

#include "editor/exchange/map/conversion.h"

/* Needs the surface uncut. False if the map has none but on layers that are left out. */
bool sc_map_lights_put(ScConversion *conversion);
