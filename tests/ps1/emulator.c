#include "ps1/emulator.h"

#include "model/console/fitted-texture.h"

#include <dlfcn.h>
#include <libretro-common/libretro.h>
#include <string.h>

#define ROM_SIZE (512 * 1024)
/* The loader copies a byte at a time, which takes the console some seconds. */
#define PATIENCE 1200
#define FRAMES_PER_LOOK 15

#define CORE(name) ((__typeof__(&(name)))dlsym(core, #name))

static void *core;
static char *system_folder;
static unsigned held;
static ScRgba picture[EMULATOR_WIDTH * EMULATOR_HEIGHT];

static void ignore_log(enum retro_log_level level, const char *format, ...)
{
}

static bool answer(unsigned question, void *data)
{
    switch (question) {
    case RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY:
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
        *(const char **)data = system_folder;
        return true;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = ignore_log;
        return true;
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        return *(const enum retro_pixel_format *)data == RETRO_PIXEL_FORMAT_XRGB8888;
    default:
        return false;
    }
}

static void keep_picture(const void *pixels, unsigned width, unsigned height, size_t pitch)
{
    if (pixels == NULL || width < EMULATOR_WIDTH || height != EMULATOR_HEIGHT)
        return;
    /* Debian's version crops its rows one pixel too far to the left. */
    const size_t left =
        width == EMULATOR_WIDTH && pitch > 4 * width ? 1 : (width - EMULATOR_WIDTH) / 2;
    for (size_t i = 0; i < G_N_ELEMENTS(picture); i++) {
        const uint8_t *blue =
            (const uint8_t *)pixels + i / EMULATOR_WIDTH * pitch + 4 * (left + i % EMULATOR_WIDTH);
        picture[i] =
            (ScRgba){sc_byte_from_5_bits(blue[2] >> 3U), sc_byte_from_5_bits(blue[1] >> 3U),
                     sc_byte_from_5_bits(blue[0] >> 3U), UINT8_MAX};
    }
}

static void ignore_sample(int16_t left, int16_t right)
{
}

static size_t ignore_samples(const int16_t *samples, size_t count)
{
    return count;
}

static void poll_nothing(void)
{
}

static int16_t button_state(unsigned port, unsigned device, unsigned index, unsigned id)
{
    return (int16_t)(port == 0 && device == RETRO_DEVICE_JOYPAD && id < 16 && (held >> id & 1U));
}

/* Under the names of the BIOS for each region. */
static bool write_rom(const char *folder)
{
    g_autofree char *code = NULL;
    size_t size = 0;
    if (!g_file_get_contents(g_getenv("BOOT_ROM"), &code, &size, NULL))
        return false;
    g_autofree char *rom = memcpy(g_malloc0(ROM_SIZE), code, MIN(size, ROM_SIZE));
    for (int region = 0; region < 3; region++) {
        g_autofree char *path = g_strdup_printf("%s/scph550%d.bin", folder, region);
        if (!g_file_set_contents_full(path, rom, ROM_SIZE, G_FILE_SET_CONTENTS_NONE, 0644, NULL))
            return false;
    }
    return true;
}

bool emulator_start(const char *folder, const char *exe)
{
    core = dlopen(g_getenv("BEETLE_PSX"), RTLD_NOW);
    if (core == NULL || !write_rom(folder))
        return false;
    system_folder = g_strdup(folder);
    CORE(retro_set_environment)(answer);
    CORE(retro_set_video_refresh)(keep_picture);
    CORE(retro_set_audio_sample)(ignore_sample);
    CORE(retro_set_audio_sample_batch)(ignore_samples);
    CORE(retro_set_input_poll)(poll_nothing);
    CORE(retro_set_input_state)(button_state);
    CORE(retro_init)();
    if (!CORE(retro_load_game)(&(struct retro_game_info){exe}))
        return false;
    CORE(retro_set_controller_port_device)(0, RETRO_DEVICE_JOYPAD);
    return true;
}

void emulator_stop(void)
{
    CORE(retro_unload_game)();
    CORE(retro_deinit)();
    g_clear_pointer(&system_folder, g_free);
}

void emulator_run(int frames, unsigned buttons)
{
    held = buttons;
    for (int i = 0; i < frames; i++)
        CORE(retro_run)();
}

bool emulator_wait_for_picture(void)
{
    /* One may be half built, and each shows once the next is built. */
    const uint32_t wanted = emulator_status().frames + 4;
    for (int i = 0; i < PATIENCE; i += FRAMES_PER_LOOK) {
        emulator_run(FRAMES_PER_LOOK, 0);
        if (emulator_status().frames >= wanted)
            return true;
    }
    return false;
}

Status emulator_status(void)
{
    /* Debian's version shows its memory in no other way. */
    const size_t size = CORE(retro_serialize_size)();
    g_autofree char *state = g_malloc0(size + sizeof(Status));
    Status status = {STATUS_MARK};
    const char *found = CORE(retro_serialize)(state, size)
                            ? memmem(state, size, &status.mark, sizeof status.mark)
                            : NULL;
    if (found != NULL)
        memcpy(&status, found, sizeof status);
    return status;
}

const ScRgba *emulator_picture(void)
{
    return picture;
}
