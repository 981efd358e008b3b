#include "editor/exchange/ps1/level-file.h"

#include "editor/console/ps1-cuts.h"
#include "editor/console/ps1-meshes.h"

G_STATIC_ASSERT(SPS_CELL == SC_PS1_UNITS_PER_CELL && SPS_REGIONS == SC_REGION_COUNT);
G_STATIC_ASSERT(sizeof(SpsMesh) == SC_PS1_MESH_BYTES && sizeof(SpsColor) == SC_PS1_COLOR_BYTES);
G_STATIC_ASSERT(sizeof(SpsPosition) == SC_PS1_POSITION_BYTES);
G_STATIC_ASSERT(sizeof(SpsTriangle) == SC_PS1_TRIANGLE_BYTES);
G_STATIC_ASSERT(sizeof(SpsLevel) ==
                offsetof(SpsLevel, cell_runs) + SC_PS1_ARRAY_COUNT * sizeof(SpsArray));

static const guint entry_sizes[SC_PS1_ARRAY_COUNT] = {
    [SC_PS1_CELL_RUNS] = sizeof(uint32_t),     [SC_PS1_MESHES] = sizeof(SpsMesh),
    [SC_PS1_MATERIALS] = sizeof(SpsMaterial),  [SC_PS1_FRAMES] = sizeof(SpsFrame),
    [SC_PS1_ZONES] = sizeof(SpsZone),          [SC_PS1_OBJECTS] = sizeof(SpsObject),
    [SC_PS1_PROPERTIES] = sizeof(SpsProperty), [SC_PS1_LINKS] = sizeof(SpsLink),
    [SC_PS1_HULLS] = sizeof(SpsRange),         [SC_PS1_PLANES] = sizeof(SpsPlane),
    [SC_PS1_SURFACES] = sizeof(SpsSurface),    [SC_PS1_POINTS] = sizeof(SpsPoint),
    [SC_PS1_FACES] = sizeof(SpsFace),          [SC_PS1_COLUMNS] = sizeof(uint32_t),
    [SC_PS1_COLUMN_FACES] = sizeof(uint16_t),  [SC_PS1_TIMS] = sizeof(SpsArray),
};

ScPs1File *sc_ps1_file_new(ScExport *export, const ScLevel *level, const ScTextureFit *fit)
{
    ScPs1File *file = g_new(ScPs1File, 1);
    *file = (ScPs1File){
        export,
        level,
        fit,
        .header = {{'S', 'C', 'P', 'S'}, SPS_VERSION},
        .data = g_byte_array_new(),
        .texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .materials = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
        .sorted = g_array_new(FALSE, FALSE, sizeof(ScSortedTriangle)),
        .bias_offsets = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .tims = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
    };
    for (ScPs1Array array = 0; array < SC_PS1_ARRAY_COUNT; array++)
        file->arrays[array] = g_array_new(FALSE, TRUE, entry_sizes[array]);
    sc_ps1_add_data(file, &file->header, sizeof file->header);
    return file;
}

void sc_ps1_file_free(ScPs1File *file)
{
    for (ScPs1Array array = 0; array < SC_PS1_ARRAY_COUNT; array++)
        g_array_unref(file->arrays[array]);
    g_byte_array_unref(file->data);
    g_hash_table_unref(file->texts);
    g_hash_table_unref(file->materials);
    g_array_unref(file->sorted);
    g_array_unref(file->bias_offsets);
    g_ptr_array_unref(file->tims);
    g_free(file);
}

uint32_t sc_ps1_add(ScPs1File *file, ScPs1Array array, gconstpointer entry)
{
    return g_array_append_vals(file->arrays[array], entry, 1)->len - 1;
}

SpsRange sc_ps1_begin_range(const ScPs1File *file, ScPs1Array array)
{
    return (SpsRange){file->arrays[array]->len, 0};
}

SpsRange sc_ps1_end_range(const ScPs1File *file, ScPs1Array array, SpsRange begun)
{
    return (SpsRange){begun.first, file->arrays[array]->len - begun.first};
}

static size_t padded(size_t size)
{
    return (size + 3) / 4 * 4;
}

uint32_t sc_ps1_add_data(ScPs1File *file, gconstpointer data, size_t size)
{
    static const guint8 zeros[4];
    const uint32_t offset = file->data->len;
    if (size > 0)
        g_byte_array_append(file->data, data, size);
    g_byte_array_append(file->data, zeros, padded(size) - size);
    return offset;
}

SpsText sc_ps1_add_text(ScPs1File *file, const char *text)
{
    text = sc_text(text);
    SpsText offset = GPOINTER_TO_UINT(g_hash_table_lookup(file->texts, text));
    if (offset == 0) {
        offset = sc_ps1_add_data(file, text, strlen(text) + 1);
        g_hash_table_insert(file->texts, g_strdup(text), GUINT_TO_POINTER(offset));
    }
    return offset;
}

size_t sc_ps1_file_resident_size(const ScPs1File *file)
{
    size_t size = file->data->len + file->tims->len * sizeof(SpsArray);
    for (ScPs1Array array = 0; array < SC_PS1_TIMS; array++)
        size += padded((size_t)file->arrays[array]->len * entry_sizes[array]);
    return size;
}

size_t sc_ps1_file_tim_size(const ScPs1File *file)
{
    size_t size = 0;
    for (guint i = 0; i < file->tims->len; i++)
        size += g_bytes_get_size(file->tims->pdata[i]);
    return size;
}

GBytes *sc_ps1_file_finish(ScPs1File *file)
{
    SpsLevel *header = &file->header;
    header->size = header->resident_size = sc_ps1_file_resident_size(file);
    for (guint i = 0; i < file->tims->len; i++) {
        const SpsArray tim = {header->size, g_bytes_get_size(file->tims->pdata[i])};
        sc_ps1_add(file, SC_PS1_TIMS, &tim);
        header->size += tim.count;
    }
    SpsArray places[SC_PS1_ARRAY_COUNT];
    for (ScPs1Array array = 0; array < SC_PS1_ARRAY_COUNT; array++) {
        const GArray *entries = file->arrays[array];
        places[array] = (SpsArray){
            sc_ps1_add_data(file, entries->data, (size_t)entries->len * entry_sizes[array]),
            entries->len};
    }
    for (guint i = 0; i < file->tims->len; i++)
        sc_ps1_add_data(file, g_bytes_get_data(file->tims->pdata[i], NULL),
                        g_bytes_get_size(file->tims->pdata[i]));
    memcpy(file->data->data, header, sizeof *header);
    memcpy(file->data->data + offsetof(SpsLevel, cell_runs), places, sizeof places);
    return g_bytes_new(file->data->data, file->data->len);
}

int32_t sc_ps1_length(double cells)
{
    return (int32_t)lround(CLAMP(cells * SPS_CELL, INT32_MIN, INT32_MAX));
}

SpsPoint sc_ps1_point(vec3s cells)
{
    return (SpsPoint){sc_ps1_length(cells.x), sc_ps1_length(cells.y), sc_ps1_length(cells.z)};
}

uint16_t sc_ps1_angle(float degrees)
{
    return (uint16_t)lround(fmod(degrees, 360) / 360 * 65536);
}

SpsColor sc_ps1_color(ScColor color)
{
    return color.r | (SpsColor)color.g << 8U | (SpsColor)color.b << 16U;
}
