/* What the viewer is doing. It lies at 0x80010000 for a debugger, and its mark finds it in an
 * emulator's saved state. */
#pragma once

#include "sconce-ps1.h"

#define STATUS_MARK 0x5355544154535053ULL /* "SPSTATUS" */

typedef struct {
    uint64_t mark;
    uint32_t frames; /* built so far */
    SpsPoint eye;
    int32_t facing, pitch;
    uint32_t zone;
    uint32_t drawn, sent, dropped; /* triangles of the last frame: see Batch */
    uint32_t frames_per_second;
} Status;
