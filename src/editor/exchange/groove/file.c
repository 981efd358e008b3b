#include "editor/exchange/groove/file.h"

#include "model/base/error.h"
#include "model/base/size-limits.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define TAG_SIZE 4
#define CAMERA_POINT_SIZE 12
#define LONG_CAMERA_POINT_SIZE 16
#define MIN_ANIMATION_SIZE 3

/* Reads one chunk. After the first failure it gives only NULL and 0, so that loops end. */
typedef struct {
    const uint8_t *file, *next, *end;
    const ScGrooveChunk *chunk; /* NULL between chunks */
    GError *error;
} Reader;

G_GNUC_PRINTF(3, 4) static void fail(Reader *reader, const void *at, const char *format, ...)
{
    if (reader->error != NULL)
        return;
    va_list arguments;
    va_start(arguments, format);
    reader->error = g_error_new_valist(SC_ERROR, SC_ERROR_INVALID, format, arguments);
    va_end(arguments);
    const size_t offset = (const uint8_t *)at - reader->file;
    g_autofree char *name = reader->chunk != NULL ? sc_groove_chunk_name(reader->chunk) : NULL;
    if (name != NULL)
        g_prefix_error(&reader->error, _("chunk %s, offset %zu (0x%zX): "), name, offset, offset);
    else
        g_prefix_error(&reader->error, _("offset %zu (0x%zX): "), offset, offset);
}

static bool is_sound(const Reader *reader)
{
    return reader->error == NULL;
}

static size_t bytes_left(const Reader *reader)
{
    return reader->end - reader->next;
}

static const void *take(Reader *reader, uint64_t count, size_t size)
{
    const uint8_t *start = reader->next;
    if (count * size > bytes_left(reader))
        fail(reader, start, _("%ju bytes are needed here, but only %zu are left"),
             (uintmax_t)(count * size), bytes_left(reader));
    if (!is_sound(reader))
        return NULL;
    reader->next += count * size;
    return start;
}

#define TAKE(reader, Type, count) ((const Type *)take((reader), (count), sizeof(Type)))

static uint32_t take_word(Reader *reader)
{
    const ScGrooveWord *word = TAKE(reader, ScGrooveWord, 1);
    return word != NULL ? word->value : 0;
}

static uint16_t take_half_word(Reader *reader)
{
    const ScGrooveTexel *half = TAKE(reader, ScGrooveTexel, 1);
    return half != NULL ? half->value : 0;
}

/* The length of a list whose entries have `size` bytes or more. */
static guint take_count(Reader *reader, size_t size)
{
    const uint8_t *start = reader->next;
    const uint32_t count = take_word(reader);
    if (count > bytes_left(reader) / size)
        fail(reader, start, _("the list claims %u entries, which the chunk has no room for"),
             count);
    else if (count > SC_MAX_RECORDS)
        fail(reader, start, _("the list has %u entries, and the limit is %d"), count,
             SC_MAX_RECORDS);
    return is_sound(reader) ? count : 0;
}

static const void *take_list(Reader *reader, size_t size, guint *count)
{
    *count = take_count(reader, size);
    return take(reader, *count, size);
}

/* `format` has two places, for the index and the count. */
#define CHECK_INDEX(reader, at, index, count, format)                                              \
    ((index) < (count) ? (void)0 : fail((reader), (at), (format), (guint)(index), (guint)(count)))

/* Writes to `texels` unless that is NULL. The game stops when one pixel or none is missing. */
static void read_runs(Reader *reader, size_t total, uint16_t *texels)
{
    size_t done = 0;
    while (is_sound(reader) && done < total && (done + 1 < total || bytes_left(reader) > 0)) {
        const uint8_t *start = reader->next;
        const int16_t length = (int16_t)take_half_word(reader);
        const size_t count = (size_t)abs(length);
        const ScGrooveTexel *run = TAKE(reader, ScGrooveTexel, length < 0 ? 1 : count);
        if (count > total - done)
            fail(reader, start, _("a run of pixels goes past the end of its page"));
        for (size_t i = 0; is_sound(reader) && texels != NULL && i < count; i++)
            texels[done + i] = run[length < 0 ? 0 : i].value;
        done += count;
    }
}

static void read_page(Reader *reader, ScGrooveFile *file)
{
    ScGroovePage page = {TAKE(reader, ScGroovePageHead, 1)};
    if (page.head == NULL)
        return;
    const uint32_t width = page.head->width;
    const uint32_t height = page.head->height;
    if (MIN(width, height) == 0 || MAX(width, height) > SC_MAX_GROOVE_PAGE_SIDE)
        fail(reader, page.head, _("a page has %u × %u pixels, and may have 1 to %d a side"), width,
             height, SC_MAX_GROOVE_PAGE_SIDE);
    const size_t total = (size_t)width * height;
    const bool has_runs = page.head->flags & SC_GROOVE_PAGE_RUNS;
    if (has_runs)
        page.size = take_word(reader);
    else
        page.size = total * (page.head->flags == 0 ? 1 : sizeof(ScGrooveTexel));
    page.pixels = take(reader, page.size, 1);
    if (has_runs && is_sound(reader)) {
        Reader runs = {reader->file, page.pixels, reader->next, reader->chunk};
        read_runs(&runs, total, NULL);
        reader->error = runs.error;
    }
    g_array_append_val(file->pages, page);
}

static void check_material(Reader *reader, const ScGrooveFile *file,
                           const ScGrooveMaterial *material)
{
    if ((material->flags & SC_GROOVE_PLAIN) || material->page == SC_GROOVE_NONE)
        return;
    CHECK_INDEX(reader, material, material->page, file->pages->len,
                _("a material has page %u, but there are only %u"));
    if (is_sound(reader) &&
        g_array_index(file->pages, ScGroovePage, material->page).head->flags == 0 &&
        material->palette != SC_GROOVE_NONE)
        CHECK_INDEX(reader, material, material->palette, file->palettes->len,
                    _("a material has palette %u, but there are only %u"));
}

static void read_textures(Reader *reader, ScGrooveFile *file)
{
    const guint palettes = take_count(reader, 2 * sizeof(ScGrooveWord));
    for (guint i = 0; i < palettes && is_sound(reader); i++) {
        take_word(reader);
        ScGroovePalette palette = {.count = take_count(reader, sizeof(ScGrooveTexel) + 1)};
        palette.texels = TAKE(reader, ScGrooveTexel, palette.count);
        take(reader, palette.count, 1);
        g_array_append_val(file->palettes, palette);
    }
    const guint pages = take_count(reader, sizeof(ScGroovePageHead));
    for (guint i = 0; i < pages && is_sound(reader); i++)
        read_page(reader, file);
    file->materials = take_list(reader, sizeof(ScGrooveMaterial), &file->material_count);
    for (guint i = 0; i < file->material_count && is_sound(reader); i++)
        check_material(reader, file, &file->materials[i]);
    /* Their sizes are not known for this game. */
    file->animation_count = take_count(reader, MIN_ANIMATION_SIZE);
    if (file->animation_count > 0)
        reader->next = reader->end;
}

static void check_mesh(Reader *reader, const ScGrooveFile *file, const ScGrooveMesh *mesh)
{
    for (guint i = 0; i < mesh->vertex_count && is_sound(reader); i++) {
        const ScGrooveVector at = mesh->vertices[i].position;
        if (!(fabsf(at.x) + fabsf(at.y) + fabsf(at.z) <= SC_MAX_COORDINATE))
            fail(reader, &mesh->vertices[i], _("a vertex is out of range"));
    }
    for (guint i = 0; i < mesh->triangle_count && is_sound(reader); i++) {
        const ScGrooveTriangle *triangle = &mesh->triangles[i];
        for (int corner = 0; corner < 3; corner++)
            CHECK_INDEX(reader, triangle, triangle->vertices[corner], mesh->vertex_count,
                        _("a triangle has vertex %u, but there are only %u"));
        CHECK_INDEX(reader, triangle, triangle->material, file->material_count,
                    _("a triangle has material %u, but there are only %u"));
    }
}

static void read_meshes(Reader *reader, ScGrooveFile *file)
{
    guint count = 0;
    const ScGrooveMeshHead *heads = take_list(reader, sizeof *heads, &count);
    for (guint i = 0; i < count && is_sound(reader); i++) {
        const ScGrooveMeshHead *head = &heads[i];
        ScGrooveMesh mesh = {
            .vertex_count = head->vertex_count,
            .triangle_count = head->triangle_count,
            .face_count = head->face_counts[0] + head->face_counts[1] + head->face_counts[2],
        };
        mesh.vertices = TAKE(reader, ScGrooveVertex, mesh.vertex_count);
        mesh.triangles = TAKE(reader, ScGrooveTriangle, mesh.triangle_count);
        mesh.faces = TAKE(reader, ScGrooveFace, mesh.face_count);
        check_mesh(reader, file, &mesh);
        g_array_append_val(file->meshes, mesh);
    }
}

/* `frame_count` is the least that it has, and becomes what it has. */
static const ScGrooveVertexColor *read_colors(Reader *reader, const ScGrooveFile *file,
                                              const void *owner, guint mesh, guint *frame_count)
{
    CHECK_INDEX(reader, owner, mesh, file->meshes->len,
                _("a tile has mesh %u, but there are only %u"));
    if (!is_sound(reader))
        return NULL;
    const guint count = g_array_index(file->meshes, ScGrooveMesh, mesh).vertex_count;
    const ScGrooveVertexColor *colors = TAKE(reader, ScGrooveVertexColor, count);
    for (guint i = 0; colors != NULL && i < count; i++)
        *frame_count = MAX(*frame_count, colors[i].frame_count);
    TAKE(reader, ScGrooveVertexColor, (uint64_t)count * (*frame_count - 1));
    return colors;
}

static void read_tiles(Reader *reader, ScGrooveFile *file, const ScGrooveTile *records, guint count)
{
    const ScGroovePlacement *placements = TAKE(reader, ScGroovePlacement, count);
    const ScGrooveWord *meshes = TAKE(reader, ScGrooveWord, count);
    const bool has_swaps = file->features & SC_GROOVE_HAS_SWAPS;
    const uint8_t *swap_list = reader->next;
    const ScGrooveSwap *swap =
        has_swaps ? take_list(reader, sizeof *swap, &file->swap_count) : NULL;
    guint owners = 0;
    for (guint i = 0; has_swaps && i < count && is_sound(reader); i++)
        owners += records[i].owns_swap != 0;
    if (owners != file->swap_count)
        fail(reader, swap_list, _("the number of swaps is %u, but that of their tiles is %u"),
             file->swap_count, owners);
    for (guint i = 0; i < count && is_sound(reader); i++) {
        ScGrooveTileParts tile = {&records[i], &placements[i], .mesh = meshes[i].value,
                                  .frame_count = 1};
        tile.colors = read_colors(reader, file, &meshes[i], tile.mesh, &tile.frame_count);
        if (has_swaps && records[i].owns_swap != 0) {
            tile.swap = swap++;
            read_colors(reader, file, tile.swap, tile.swap->mesh, &(guint){tile.frame_count});
        }
        g_array_append_val(file->tiles, tile);
    }
}

static void read_cameras(Reader *reader, ScGrooveFile *file)
{
    const size_t point_size = file->features & SC_GROOVE_HAS_LONG_CAMERA_POINTS
                                  ? LONG_CAMERA_POINT_SIZE
                                  : CAMERA_POINT_SIZE;
    const guint lists = take_count(reader, sizeof(ScGrooveWord));
    for (guint list = 0; list < lists && is_sound(reader); list++) {
        const guint count = take_count(reader, 2 * sizeof(uint16_t));
        for (guint i = 0; i < count && is_sound(reader); i++) {
            const uint16_t points = take_half_word(reader);
            take_half_word(reader);
            take(reader, points, point_size);
            file->camera_count++;
        }
    }
}

static void read_map(Reader *reader, ScGrooveFile *file)
{
    file->map_chunk = reader->chunk;
    const guint tile_count = take_count(reader, sizeof(ScGrooveTile));
    const uint8_t *sides = reader->next;
    const uint32_t width = take_word(reader);
    const uint32_t height = take_word(reader);
    if (MIN(width, height) == 0 || MAX(width, height) > SC_MAX_GRID_SIDE)
        fail(reader, sides, _("the grid has %u × %u cells, and may have 1 to %d a side"), width,
             height, SC_MAX_GRID_SIDE);
    if (!is_sound(reader))
        return;
    file->width = (int)width;
    file->height = (int)height;
    const ScGrooveTile *tiles = TAKE(reader, ScGrooveTile, tile_count);
    file->parameters = take_list(reader, sizeof(ScGrooveWord), &file->parameter_count);
    file->zones = take_list(reader, sizeof(ScGrooveZone), &file->zone_count);
    take_list(reader, SC_GROOVE_WAYPOINT_SIZE, &file->waypoint_count);
    file->regions = TAKE(reader, ScGrooveRegion, SC_GROOVE_REGIONS);
    file->cells = TAKE(reader, ScGrooveWord, (uint64_t)width * height);
    for (guint i = 0; i < width * height && is_sound(reader); i++)
        CHECK_INDEX(reader, &file->cells[i], file->cells[i].value, SC_GROOVE_REGIONS,
                    _("a cell has region %u, but there are only %u"));
    read_tiles(reader, file, tiles, tile_count);
    file->object_count = take_count(reader, sizeof(ScGrooveObject));
    file->object_pool = TAKE(reader, ScGrooveWord, 1);
    file->objects = TAKE(reader, ScGrooveObject, file->object_count);
    if (file->features & SC_GROOVE_HAS_CAMERAS)
        read_cameras(reader, file);
    if (file->features & SC_GROOVE_HAS_PARTICLE_LIMIT)
        take_word(reader);
    take_half_word(reader);
}

size_t sc_groove_light_size(uint8_t type)
{
    if (type == SC_GROOVE_POINT || type == SC_GROOVE_NEGATIVE)
        return sizeof(ScGrooveLight);
    return type == SC_GROOVE_DIRECTIONAL ? offsetof(ScGrooveLight, full_radius)
                                         : offsetof(ScGrooveLight, place);
}

static void read_lights(Reader *reader, ScGrooveFile *file)
{
    file->light_chunk = reader->chunk;
    const guint count = take_count(reader, sc_groove_light_size(0));
    for (guint i = 0; i < count && is_sound(reader); i++) {
        ScGrooveLightEntry entry = {
            .size = sc_groove_light_size(bytes_left(reader) > 0 ? *reader->next : 0)};
        const void *light = take(reader, 1, entry.size);
        if (light != NULL)
            memcpy(&entry.light, light, entry.size);
        g_array_append_val(file->lights, entry);
    }
}

static void read_features(Reader *reader, ScGrooveFile *file)
{
    file->features = take_word(reader);
}

/* Each needs those before it. */
static const struct {
    const char *name;
    void (*read)(Reader *reader, ScGrooveFile *file);
    bool optional;
} known_chunks[] = {
    {"WFPC", read_features}, {"TEXT", read_textures},     {"TRAK", read_meshes},
    {"MAP", read_map},       {"LGHT", read_lights, true},
};

char *sc_groove_chunk_name(const ScGrooveChunk *chunk)
{
    char name[TAG_SIZE + 1] = "";
    for (int i = 0; i < TAG_SIZE; i++) {
        const char letter = chunk->tag[TAG_SIZE - 1 - i];
        name[i] = g_ascii_isprint(letter) ? letter : '?';
    }
    return g_strdup(g_strchomp(name));
}

/* Fills `found`, which has an entry for each known chunk. */
static void find_chunks(Reader *reader, ScGrooveFile *file, const ScGrooveChunk **found)
{
    const size_t size = bytes_left(reader);
    const uint32_t stated = take_word(reader);
    while (is_sound(reader) && bytes_left(reader) > 0) {
        reader->chunk = NULL;
        reader->chunk = TAKE(reader, ScGrooveChunk, 1);
        if (reader->chunk == NULL)
            return;
        take(reader, reader->chunk->size, 1);
        g_autofree char *name = sc_groove_chunk_name(reader->chunk);
        if (g_str_equal(name, "END"))
            break;
        size_t known = 0;
        while (known < G_N_ELEMENTS(known_chunks) && !g_str_equal(name, known_chunks[known].name))
            known++;
        if (known == G_N_ELEMENTS(known_chunks))
            g_ptr_array_add(file->unknown_chunks, (gpointer)reader->chunk);
        else if (found[known] != NULL)
            fail(reader, reader->chunk, _("the file has this chunk twice"));
        else
            found[known] = reader->chunk;
    }
    file->trailing_size = bytes_left(reader);
    reader->chunk = NULL;
    if (stated + sizeof stated != size)
        fail(reader, reader->file, _("the file says that it has %zu bytes, but it has %zu"),
             stated + sizeof stated, size);
}

bool sc_groove_file_starts_so(const uint8_t *head)
{
    for (size_t i = sizeof(ScGrooveWord); i < sizeof(ScGrooveWord) + TAG_SIZE; i++) {
        if (!g_ascii_isupper(head[i]) && !g_ascii_isdigit(head[i]) && head[i] != ' ')
            return false;
    }
    return true;
}

static bool check_start(const uint8_t *bytes, size_t size, GError **error)
{
    const bool has_head = size >= sizeof(ScGrooveWord) + TAG_SIZE;
    if (has_head && sc_groove_file_starts_so(bytes))
        return true;
    if (has_head && memcmp(bytes, "WAD", strlen("WAD")) == 0)
        return sc_fail(error, SC_ERROR_UNSUPPORTED,
                       _("this is a Quake WAD, which holds textures and no level; add it in the "
                         "Materials panel, or import a map that uses it"));
    return sc_fail(error, SC_ERROR_UNSUPPORTED,
                   _("this WAD is no level of The Emperor’s New Groove for the PC"));
}

ScGrooveFile *sc_groove_file_parse(GBytes *bytes, GError **error)
{
    size_t size = 0;
    const uint8_t *start = g_bytes_get_data(bytes, &size);
    if (!check_start(start, size, error))
        return NULL;
    g_autoptr(ScGrooveFile) file = g_new(ScGrooveFile, 1);
    *file = (ScGrooveFile){
        .bytes = g_bytes_ref(bytes),
        .unknown_chunks = g_ptr_array_new(),
        .palettes = g_array_new(FALSE, FALSE, sizeof(ScGroovePalette)),
        .pages = g_array_new(FALSE, FALSE, sizeof(ScGroovePage)),
        .meshes = g_array_new(FALSE, FALSE, sizeof(ScGrooveMesh)),
        .tiles = g_array_new(FALSE, FALSE, sizeof(ScGrooveTileParts)),
        .lights = g_array_new(FALSE, FALSE, sizeof(ScGrooveLightEntry)),
    };
    Reader reader = {start, start, start + size};
    const ScGrooveChunk *found[G_N_ELEMENTS(known_chunks)] = {0};
    find_chunks(&reader, file, found);
    for (size_t i = 0; i < G_N_ELEMENTS(known_chunks) && is_sound(&reader); i++) {
        if (found[i] == NULL && !known_chunks[i].optional)
            g_set_error(&reader.error, SC_ERROR, SC_ERROR_INVALID,
                        _("it has no %s chunk, so it is no level of The Emperor’s New Groove for "
                          "the PC"),
                        known_chunks[i].name);
        if (found[i] == NULL)
            continue;
        const uint8_t *payload = (const uint8_t *)(found[i] + 1);
        reader = (Reader){start, payload, payload + found[i]->size, found[i]};
        known_chunks[i].read(&reader, file);
        if (bytes_left(&reader) > 0)
            fail(&reader, reader.next, _("its contents end here, but it has %zu more bytes"),
                 bytes_left(&reader));
    }
    if (is_sound(&reader))
        return g_steal_pointer(&file);
    g_propagate_error(error, reader.error);
    return NULL;
}

void sc_groove_file_free(ScGrooveFile *file)
{
    g_bytes_unref(file->bytes);
    g_ptr_array_unref(file->unknown_chunks);
    g_array_unref(file->palettes);
    g_array_unref(file->pages);
    g_array_unref(file->meshes);
    g_array_unref(file->tiles);
    g_array_unref(file->lights);
    g_free(file);
}

uint16_t *sc_groove_page_texels(const ScGroovePage *page, const ScGroovePalette *palette)
{
    const size_t total = (size_t)page->head->width * page->head->height;
    uint16_t *texels = g_new0(uint16_t, total);
    if (page->head->flags & SC_GROOVE_PAGE_RUNS) {
        read_runs(&(Reader){page->pixels, page->pixels, page->pixels + page->size}, total, texels);
    } else if (page->head->flags != 0) {
        memcpy(texels, page->pixels, page->size);
    } else {
        for (size_t i = 0; i < total; i++)
            texels[i] =
                page->pixels[i] < palette->count ? palette->texels[page->pixels[i]].value : 0;
    }
    return texels;
}
