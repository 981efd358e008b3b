/* The built-in actor. */
#pragma once

#include "model/effects/character.h"

ScCharacter *sc_knight_new(void);
