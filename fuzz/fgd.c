#include "targets.h"

#include "editor/exchange/fgd/fgd.h"

bool fuzz_fgd(GBytes *input, const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "game.fgd", NULL);
    fuzz_write(path, input);
    g_autoptr(GError) error = NULL;
    g_autoptr(ScFgd) fgd = sc_fgd_read(path, 1, &error);
    if (fgd == NULL)
        return fuzz_refused(error);
    for (guint i = 0; i < fgd->warnings->len; i++)
        g_assert(g_utf8_validate(fgd->warnings->pdata[i], -1, NULL));
    g_autoptr(ScLevel) level = sc_level_new();
    g_autoptr(ScEdit) edit = sc_edit_new(level, "");
    sc_edit_add_fgd(edit, fgd);
    sc_edit_apply(edit, level, &error);
    g_assert_no_error(error);
    fuzz_round_trip(level);
    return true;
}
