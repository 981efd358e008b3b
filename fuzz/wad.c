#include "targets.h"

#include "editor/exchange/map/wad.h"

/* The textures that the corpus has; the dictionary has them too. */
static const char *const names[] = {"brick", "{grate", "*water", "sky1", ""};

static bool read_texture(const ScWad *wad, const char *name)
{
    g_autoptr(GError) error = NULL;
    ScWadImage image;
    if (!sc_wad_image(wad, name, &image, &error))
        return fuzz_refused(error);
    const ScWadPalette guess = sc_wad_palette_guess();
    const ScWadPalette *found = image.palette != NULL ? image.palette : sc_wad_palette(wad);
    /* The copy reads all of it, whichever colours the pixels use. */
    const ScWadPalette palette = found != NULL ? *found : guess;
    g_autoptr(GBytes) pixels = sc_wad_image_pixels(&image, &palette, name[0] == '{');
    g_assert(g_bytes_get_size(pixels) == sizeof(ScRgba) * image.width * image.height);
    return true;
}

bool fuzz_wad(GBytes *input, const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScWad) wad = sc_wad_parse(input, &error);
    if (wad == NULL)
        return fuzz_refused(error);
    bool whole = true;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        whole = (!sc_wad_has(wad, names[i]) || read_texture(wad, names[i])) && whole;
    return whole;
}
