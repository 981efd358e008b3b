/* The built-in actor. */
#pragma once

#include "model/effects/figure.h"

ScFigure *sc_knight_new(void);
