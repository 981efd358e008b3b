/* How an object that was a map's brush entity behaves, by its class and its keys. */
#pragma once

#include "model/level/level.h"

typedef enum {
    SC_MOVER_NONE,
    SC_MOVER_FIXED,
    SC_MOVER_DOOR,
    SC_MOVER_BUTTON,
    SC_MOVER_LIFT,
} ScMoverKind;

typedef struct {
    ScMoverKind kind;
    /* In the level's space, from where the object stands. It moves by one and then by the other. */
    vec3s legs[2];
    float speed;               /* cells a second */
    bool starts_moved;         /* at the end of its legs */
    bool links;                /* with the doors that it touches */
    const char *name, *target; /* empty for none; the object owns them */
} ScMoverPlan;

ScMoverPlan sc_mover_plan(const ScLevel *level, const ScObject *object);
