/* Something that the game spawns: a player start, a door, a prop. */
#pragma once

#include "model/records/placed.h"

typedef struct {
    ScPlaced placed;
    char *class_name;
    ScId mesh;
    ScId sprite;
    bool always_drawn;
    GVariant *properties;
} ScObject;

SC_DECLARE_RECORD(ScObject, sc_object, SC_KIND_OBJECT)
