/* Writes a level's edits into a copy of the WAD that it was imported from. */
#include "editor/exchange/groove/conventions.h"
#include "editor/exchange/groove/writer.h"

#include <glib/gi18n.h>

static bool write_word(const ScGrooveWriter *writer, const void *field, size_t value)
{
    return sc_groove_write(writer, field, &(ScGrooveWord){(uint32_t)value}, sizeof(ScGrooveWord));
}

/* The level's grid grows by itself round what is moved off it, and may so be larger. */
static void patch_cells(const ScGrooveWriter *writer)
{
    const ScGrooveFile *file = writer->groove->file;
    const ScGrid *grid = sc_level_grid(writer->level);
    g_autofree uint8_t *cells =
        sc_regions_unpack(sc_level_regions(writer->level), grid->width, grid->height);
    int covered = 0;
    bool changed = false;
    bool used_outside = false;
    for (int z = 0; z < grid->height; z++) {
        const int64_t row = sc_groove_mirror_row(grid->origin[1] + z);
        for (int x = 0; x < grid->width; x++) {
            const int column = grid->origin[0] + x;
            const uint8_t region = cells[z * grid->width + x];
            const bool inside =
                row >= 0 && row < file->height && column >= 0 && column < file->width;
            covered += inside;
            used_outside |= !inside && region != 0;
            if (inside)
                changed |= write_word(writer, &file->cells[row * file->width + column], region);
        }
    }
    const ScGrid *base = sc_level_grid(writer->base);
    if (covered < file->width * file->height || used_outside)
        sc_patch_refuse(
            writer->patch, NULL,
            _("A WAD cannot take another grid; give it %d × %d cells from %d, %d again"),
            base->width, base->height, base->origin[0], base->origin[1]);
    else if (covered < grid->width * grid->height)
        sc_patch_remark(writer->patch, NULL,
                        _("The grid has grown, but that of the WAD keeps its %d × %d cells"),
                        base->width, base->height);
    writer->patch->changes += changed;
}

static void patch_settings(const ScGrooveWriter *writer)
{
    const ScGrooveFile *file = writer->groove->file;
    for (int i = 0; i < SC_GROOVE_REGIONS; i++)
        writer->patch->changes +=
            write_word(writer, &file->regions[i], sc_level_regions(writer->level)->masks[i]);
    const int32_t pool = sc_level_settings(writer->level)->object_pool;
    if (pool != sc_level_settings(writer->base)->object_pool)
        writer->patch->changes += write_word(writer, file->object_pool, (size_t)pool);
}

/* A list that takes the place of one in a chunk. */
typedef struct {
    const ScGrooveChunk *chunk;
    const void *start;
    size_t old_size;
    const GString *list;
} Splice;

/* The later one comes first, so that the offset of the other still holds. */
static void splice_lists(const ScGrooveWriter *writer, const Splice *splices, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Splice *splice = &splices[i];
        ScGrooveChunk chunk = *splice->chunk;
        chunk.size = (uint32_t)(chunk.size - splice->old_size + splice->list->len);
        sc_groove_write(writer, splice->chunk, &chunk, sizeof chunk);
        const gssize offset = (gssize)sc_groove_offset(writer, splice->start);
        g_string_erase(writer->copy, offset, (gssize)splice->old_size);
        g_string_insert_len(writer->copy, offset, splice->list->str, (gssize)splice->list->len);
    }
    ((ScGrooveWord *)writer->copy->str)->value = writer->copy->len - sizeof(ScGrooveWord);
}

static void patch_lists(const ScGrooveWriter *writer)
{
    const ScGrooveFile *file = writer->groove->file;
    g_autoptr(GString) zone_list = sc_groove_zone_list(writer);
    g_autoptr(GString) light_list = sc_groove_light_list(writer);
    const Splice zones = {file->map_chunk, (const ScGrooveWord *)file->zones - 1,
                          sizeof(ScGrooveWord) + file->zone_count * sizeof *file->zones, zone_list};
    if (file->light_chunk == NULL) {
        splice_lists(writer, &zones, 1);
        return;
    }
    const Splice lights = {file->light_chunk, file->light_chunk + 1, file->light_chunk->size,
                           light_list};
    const bool lights_last = lights.chunk > zones.chunk;
    splice_lists(writer, (Splice[]){lights_last ? lights : zones, lights_last ? zones : lights}, 2);
}

static GBytes *patch_wad(ScPatch *patch, GError **error)
{
    g_autoptr(ScGrooveLevel) groove = sc_groove_level_read(patch->original, error);
    if (groove == NULL)
        return NULL;
    size_t size = 0;
    const char *original = g_bytes_get_data(patch->original, &size);
    const ScGrooveWriter writer = {patch, patch->level, groove->level, groove,
                                   g_string_new_len(original, (gssize)size)};
    sc_groove_patch_tiles(&writer);
    sc_groove_patch_objects(&writer);
    patch_cells(&writer);
    patch_settings(&writer);
    patch_lists(&writer);
    return g_string_free_to_bytes(writer.copy);
}

const ScExporter sc_groove_exporter = {".wad", N_("The Emperor’s New Groove (.wad)"),
                                       .patch = patch_wad};
