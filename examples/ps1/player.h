/* A body that the pad walks through a level, by the rules of Sconce's walk mode. */
#pragma once

#include "sconce-ps1.h"

#define EYE_HEIGHT (16 * SPS_CELL / 10)
#define STEPS_PER_SECOND 30

typedef struct {
    SpsPoint feet;
    int32_t facing, pitch;
    int32_t rise; /* in 16ths of a unit a step */
    bool grounded;
    bool waiting;        /* for a first button, so that a start in the air is no endless fall */
    const SpsZone *zone; /* the last that fired */
    SpsPoint entry;      /* where that put the player, and a death returns to */
    SpsPoint exit_cell;  /* of the exit floor underfoot, which has had its turn */
    uint32_t held;       /* the buttons of the last step */
} Player;

void player_start(Player *player, const SpsLevel *level);
void player_step(Player *player, const SpsLevel *level, uint32_t buttons);
