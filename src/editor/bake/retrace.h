/* Traces again, by the classic method, those terms of a lighting that an edit has made stale. */
#pragma once

#include "editor/bake/lighting.h"

typedef enum {
    SC_RECEIVER_NEW,   /* it has neither samples nor terms */
    SC_RECEIVER_MOVED, /* it has those of its old place */
    SC_RECEIVER_KEPT,
} ScReceiverChange;

/* Each pair of boxes is before and after the edit, and either may be empty. */
typedef struct {
    bool sun, occlusion;  /* everywhere */
    ScBounds lamps[2];    /* the reach of those that changed */
    ScBounds geometry[2]; /* the tiles that changed */
    ScReceiverChange *receivers;
} ScStaleTerms;

/* Sets `approximate` if what it traces may differ from a fresh bake. */
bool sc_retrace(ScLighting *lighting, const ScStaleTerms *stale, ScProgress *progress,
                GError **error);
