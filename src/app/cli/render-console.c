#include "app/cli/render-console.h"

#include "editor/console/ps1-cuts.h"
#include "editor/console/texture-fitter.h"
#include "editor/exchange/export/geometry.h"
#include "editor/files/image.h"
#include "model/console/vram.h"
#include "model/file/disk.h"

#include <glib/gi18n.h>

void sc_console_request_clear(ScConsoleRequest *request)
{
    g_free(request->platform_text);
    g_free(request->traits_text);
    g_clear_pointer(&request->fit, sc_texture_fit_free);
}

static bool add_trait(ScConsoleRequest *request, const char *word, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (ScTrait trait = 0; trait < SC_TRAIT_COUNT; trait++) {
        if (!(sc_platform_traits(request->platform) & SC_TRAIT_BIT(trait)))
            continue;
        if (g_ascii_strcasecmp(word, sc_trait_word(trait)) == 0) {
            request->traits |= SC_TRAIT_BIT(trait);
            return true;
        }
        g_string_append_printf(known, "%s%s", known->len > 0 ? "," : "", sc_trait_word(trait));
    }
    return sc_fail(error, SC_ERROR_INVALID, _("--traits takes none, or some of %s, not “%s”"),
                   known->str, word);
}

bool sc_console_request_parse(ScConsoleRequest *request, GError **error)
{
    const char *platform = request->platform_text;
    if (platform != NULL && !sc_platform_parse(platform, &request->platform))
        return sc_fail(error, SC_ERROR_INVALID, _("--platform takes ps1 or n64, not “%s”"),
                       platform);
    if (request->video_memory && request->platform != SC_PLATFORM_PS1)
        return sc_fail(error, SC_ERROR_INVALID, _("--video-memory needs --platform ps1"));
    if (request->traits_text != NULL && platform == NULL)
        return sc_fail(error, SC_ERROR_INVALID, _("--traits needs --platform"));
    if (request->traits_text == NULL || g_ascii_strcasecmp(request->traits_text, "none") == 0)
        return true;
    g_auto(GStrv) words = g_strsplit(request->traits_text, ",", -1);
    for (char **word = words; *word != NULL; word++) {
        if (!add_trait(request, g_strstrip(*word), error))
            return false;
    }
    return true;
}

ScLook sc_console_request_look(const ScConsoleRequest *request, const ScLevel *level)
{
    return (ScLook){request->platform,
                    request->traits_text != NULL
                        ? request->traits
                        : sc_profile_traits(sc_level_profile(level), request->platform),
                    request->fit != NULL ? request->fit->textures : NULL};
}

bool sc_console_request_fit(ScConsoleRequest *request, const ScLevel *level, GError **error)
{
    const ScLook look = sc_console_request_look(request, level);
    if (!request->video_memory && !sc_look_has(&look, SC_TRAIT_TEXTURES))
        return true;
    g_autoptr(ScTextureFitter) fitter = sc_texture_fitter_new();
    request->fit = sc_texture_fitter_fit(fitter, level, request->platform, NULL, error);
    return request->fit != NULL;
}

ScLevel *sc_console_request_geometry(const ScConsoleRequest *request, const ScLevel *whole,
                                     ScId scenario, ScRegionSet drawn, GError **error)
{
    g_autoptr(ScExportGeometry) geometry =
        sc_console_geometry_new(whole, request->platform, scenario, NULL, error);
    if (geometry == NULL)
        return NULL;
    /* The cuts are for the sizes of the fitted textures. */
    g_autoptr(GError) refusal = NULL;
    if (request->platform == SC_PLATFORM_PS1 && request->fit != NULL &&
        !sc_ps1_cut_level(geometry->scenarios->level, geometry->batches, request->fit, NULL,
                          &refusal))
        g_printerr(_("Warning: %s\n"), refusal->message);
    return sc_export_geometry_cull(geometry, drawn);
}

bool sc_console_request_write_memory(const ScConsoleRequest *request, const char *level_path,
                                     const char *output, GError **error)
{
    if (request->fit->vram == NULL) {
        g_set_error(error, SC_ERROR, SC_ERROR_INVALID,
                    _("its textures take %'zu bytes, and do not fit into the video memory"),
                    request->fit->bytes);
        sc_prefix_path(error, level_path);
        return false;
    }
    g_autoptr(GBytes) pixels = sc_vram_picture(request->fit);
    g_autoptr(GBytes) png = sc_image_encode_png(pixels, SC_VRAM_WIDTH, SC_VRAM_HEIGHT, error);
    return png != NULL && sc_disk_write(output, png, error);
}
