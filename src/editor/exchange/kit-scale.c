#include "editor/exchange/kit-scale.h"

#include "editor/exchange/import.h"
#include "editor/tools/piece.h"
#include "model/effects/character.h"

/* In cells. A piece that is taller was modelled in smaller units than metres. */
#define MAX_HEIGHT 15.0F

static float height_of(const ScMesh *mesh)
{
    return sc_bounds_size(mesh->data.bounds).y;
}

static int compare_heights(gconstpointer a, gconstpointer b)
{
    const float first = height_of(*(const ScMesh *const *)a);
    const float second = height_of(*(const ScMesh *const *)b);
    return (first > second) - (first < second);
}

static bool is_doorway(const ScMesh *mesh)
{
    g_autofree char *name = g_ascii_strdown(sc_text(mesh->record.name), -1);
    return g_strrstr(name, "door") != NULL;
}

const ScMesh *sc_kit_sample(const ScKit *kit)
{
    g_autoptr(GPtrArray) meshes = g_ptr_array_new();
    for (guint i = 0; i < kit->pieces->len; i++)
        g_ptr_array_add(meshes, (gpointer)sc_level_at(kit->pieces->pdata[i], SC_KIND_MESH, 0));
    g_ptr_array_sort(meshes, compare_heights);
    const ScMesh *wall = NULL;
    for (guint i = 0; i < meshes->len; i++) {
        const ScMesh *mesh = meshes->pdata[i];
        if (sc_piece_role(mesh) == SC_PIECE_WALL &&
            (wall == NULL || is_doorway(mesh) || !is_doorway(wall)))
            wall = mesh;
    }
    return wall != NULL ? wall : meshes->pdata[meshes->len / 2];
}

float sc_kit_proposed_scale(const ScKit *kit)
{
    const ScMesh *sample = sc_kit_sample(kit);
    const float height = height_of(sample);
    if (height > MAX_HEIGHT)
        return powf(10, -ceilf(log10f(height / MAX_HEIGHT)));
    /* A power of two keeps the pieces on the grid. Swords and fences have a wall's shape too. */
    g_autofree char *name = g_ascii_strdown(sc_text(sample->record.name), -1);
    const bool is_wall = sc_piece_role(sample) == SC_PIECE_WALL && g_strrstr(name, "wall") != NULL;
    return is_wall && height < SC_CHARACTER_HEIGHT
               ? exp2f(ceilf(log2f(SC_CHARACTER_HEIGHT / height)))
               : 1;
}

float sc_level_kit_scale(const ScLevel *level, const ScKit *kit)
{
    const ScRecord *first = sc_level_at(kit->pieces->pdata[0], SC_KIND_IMPORT, 0);
    g_autofree char *folder = g_path_get_dirname(sc_import_record_cast(first)->source);
    float scale = 0;
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_IMPORT)); sc_walk_next(&walk);) {
        const ScImportRecord *import = sc_import_record_cast(walk.record);
        g_autofree char *other = g_path_get_dirname(sc_text(import->source));
        if (import->piece && import->cell_size > 0 && g_str_equal(other, folder))
            scale = sc_level_grid(level)->metres_per_cell *
                    sc_import_units_per_metre(import->source) / import->cell_size;
    }
    return scale;
}
