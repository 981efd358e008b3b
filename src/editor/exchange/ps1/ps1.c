/* A level for the PlayStation, alone or inside the viewer of examples/ps1. */
#include "editor/console/ps1-cuts.h"
#include "editor/console/texture-fitter.h"
#include "editor/exchange/ps1/collision.h"
#include "editor/exchange/ps1/game.h"
#include "editor/exchange/ps1/memory.h"
#include "editor/exchange/ps1/meshes.h"
#include "editor/exchange/ps1/refusals.h"
#include "editor/exchange/ps1/textures.h"

#include <glib/gi18n.h>

#define SECTOR 2048
#define EXE_SIZE_OFFSET 0x1c
/* Of the progress. */
#define FITTING_SHARE 0.3
#define CUTTING_SHARE 0.4

/* A copy of the export's level. */
static ScLevel *cut_level(const ScExport *export, const ScTextureFit *fit, GError **error)
{
    g_autoptr(ScProgress) progress =
        sc_progress_new_part(export->progress, FITTING_SHARE, CUTTING_SHARE);
    g_autoptr(ScLevel) level = sc_level_copy(export->level);
    g_autoptr(GError) merged = NULL;
    if (sc_ps1_cut_level(level, NULL, fit, progress, &merged))
        return g_steal_pointer(&level);
    /* Tiles that were merged go by the name of their first. */
    g_autoptr(ScLevel) unmerged = sc_level_copy_exported(export->whole);
    if (sc_ps1_cut_level(unmerged, NULL, fit, progress, error))
        g_propagate_error(error, g_steal_pointer(&merged));
    return NULL;
}

static GBytes *build_level(ScExport *export, bool in_viewer, GError **error)
{
    g_autoptr(ScProgress) fitting = sc_progress_new_part(export->progress, 0, FITTING_SHARE);
    g_autoptr(ScTextureFitter) fitter = sc_texture_fitter_new();
    g_autoptr(ScTextureFit) fit =
        sc_texture_fitter_fit(fitter, export->whole, SC_PLATFORM_PS1, fitting, error);
    if (fit == NULL || !sc_ps1_check_level(export, fit, error))
        return NULL;
    g_autoptr(ScLevel) level = cut_level(export, fit, error);
    if (level == NULL)
        return NULL;
    g_autoptr(ScPs1File) file = sc_ps1_file_new(export, level, fit);
    sc_ps1_add_tims(file, !in_viewer);
    sc_ps1_add_regions(file);
    sc_ps1_add_collision(file);
    if (!sc_ps1_add_game(file, error))
        return NULL;
    const size_t needed = sc_ps1_file_resident_size(file) +
                          sc_ps1_working_memory(in_viewer, sc_ps1_file_tim_size(file));
    if (!sc_ps1_check_memory(file, needed, sc_ps1_free_memory(in_viewer), error))
        return NULL;
    g_autoptr(ScProgress) sorting = sc_progress_new_part(export->progress, CUTTING_SHARE, 1);
    return sc_ps1_sort_meshes(file, sorting, error) ? sc_ps1_file_finish(file) : NULL;
}

static GBytes *build_sps(ScExport *export, GError **error)
{
    return build_level(export, false, error);
}

static GBytes *build_exe(ScExport *export, GError **error)
{
    g_autoptr(GBytes) viewer = sc_ps1_viewer();
    const size_t viewer_size = g_bytes_get_size(viewer);
    if (viewer_size == 0) {
        g_set_error(
            error, SC_ERROR, SC_ERROR_UNSUPPORTED,
            _("this Sconce was built without mipsel-linux-gnu-gcc, and so has no viewer for "
              "the PlayStation; install that and build Sconce anew, or export a .sps file"));
        return NULL;
    }
    g_autoptr(GBytes) level = build_level(export, true, error);
    if (level == NULL)
        return NULL;
    const size_t size = viewer_size + (g_bytes_get_size(level) + SECTOR - 1) / SECTOR * SECTOR;
    const uint32_t loaded = size - SECTOR;
    char *exe = g_malloc0(size);
    memcpy(exe, g_bytes_get_data(viewer, NULL), viewer_size);
    memcpy(exe + viewer_size, g_bytes_get_data(level, NULL), g_bytes_get_size(level));
    memcpy(exe + EXE_SIZE_OFFSET, &loaded, sizeof loaded);
    return g_bytes_new_take(exe, size);
}

const ScExporter sc_ps1_exporter = {".sps", N_("PlayStation level (.sps)"), build_sps,
                                    .lacks_vertex_alpha = true, .target = SC_TARGET_PS1};
const ScExporter sc_ps1_exe_exporter = {".exe", N_("PlayStation viewer with the level (.exe)"),
                                        build_exe, .lacks_vertex_alpha = true,
                                        .target = SC_TARGET_PS1};
