/* The built-in knight's meshes. */
#pragma once

#include "model/effects/character.h"

/* Adds every part to a character that has the knight's rig, and makes the sword its blade. */
void sc_knight_add_armour(ScCharacter *character);
