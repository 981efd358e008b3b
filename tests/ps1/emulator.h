/* Beetle PSX as a libretro core, with a boot ROM of our own. Meson names their files in the
 * variables BEETLE_PSX and BOOT_ROM. There is one console in a process. */
#pragma once

#include "examples/ps1/status.h"
#include "model/base/color.h"

#include <glib.h>

#define EMULATOR_WIDTH 320
#define EMULATOR_HEIGHT 240

/* `folder` is for the ROM and the memory cards. False if the core refuses the file. */
bool emulator_start(const char *folder, const char *exe);
void emulator_stop(void);
/* So many sixtieths of a second. `buttons` has the bit 1 << RETRO_DEVICE_ID_JOYPAD_… of each. */
void emulator_run(int frames, unsigned buttons);
/* Until the viewer has shown a frame that it began after this call. False if it never does. */
bool emulator_wait_for_picture(void);

Status emulator_status(void);
/* The last one, top row first. */
const ScRgba *emulator_picture(void);
