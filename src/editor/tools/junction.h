/* The pieces of a kit in which walls meet: corners, T-junctions and crossings. Each has arms half
 * as long as a wall, from its origin. A straight wall with its origin in the middle has two. */
#pragma once

#include "model/level/level.h"

/* Clockwise from above, so that a quarter turn shifts the bits. */
typedef enum {
    SC_ARM_EAST = 1 << 0,
    SC_ARM_SOUTH = 1 << 1,
    SC_ARM_WEST = 1 << 2,
    SC_ARM_NORTH = 1 << 3,
} ScArm;

/* A set of ScArm. */
typedef unsigned ScArms;

typedef struct {
    const ScMesh *mesh; /* NULL if the palette has none */
    int quarter_turns;
} ScJunction;

bool sc_arms_are_straight(ScArms arms);
/* Those of a placed mesh, as it is turned; none unless it is as high and as thick as `wall`. */
ScArms sc_arms_of(const ScMesh *mesh, const mat4s *matrix, const ScMesh *wall);
/* Of the palette's pieces that can be turned to have these arms, the one whose name is most like
 * that of `wall`. */
ScJunction sc_junction_find(const ScLevel *level, const ScMesh *wall, ScArms arms);
