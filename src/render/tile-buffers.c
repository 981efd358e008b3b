#include "render/tile-buffers.h"

#include "render/program.h"

#define SPARE_VERTICES 16384
/* So many are gathered for one call. More would not stay in the cache. */
#define GATHERED_VERTICES 8192

typedef struct {
    vec3s position;
    vec2s uv;
} Vertex;

struct ScTileBuffers {
    GLuint array, vertices, colors;
    ScTileSlots slots;
    /* New slots go at the end, and gaps are closed only when the buffers are full. */
    size_t used, capacity;
    ScStaleness stale; /* what any slot needs */
};

/* Replaces a buffer by one that starts with `kept` of its bytes, and leaves that bound. */
static void renew(GLuint *buffer, size_t size, size_t kept)
{
    const GLuint old = *buffer;
    glGenBuffers(1, buffer);
    glBindBuffer(GL_ARRAY_BUFFER, *buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, NULL, GL_DYNAMIC_DRAW);
    if (kept > 0) {
        glBindBuffer(GL_COPY_READ_BUFFER, old);
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, 0, 0, (GLsizeiptr)kept);
    }
    glDeleteBuffers(1, &old);
}

/* Makes room for what is used and some more, and keeps the first `kept` vertices. */
static void resize(ScTileBuffers *buffers, size_t kept)
{
    buffers->capacity = buffers->used + buffers->used / 4 + SPARE_VERTICES;
    glBindVertexArray(buffers->array);
    renew(&buffers->vertices, buffers->capacity * sizeof(Vertex), kept * sizeof(Vertex));
    sc_attribute_enable(SC_ATTRIBUTE_POSITION, sizeof(Vertex), offsetof(Vertex, position));
    sc_attribute_enable(SC_ATTRIBUTE_UV, sizeof(Vertex), offsetof(Vertex, uv));
    renew(&buffers->colors, buffers->capacity * sizeof(ScRgba), kept * sizeof(ScRgba));
    sc_attribute_enable(SC_ATTRIBUTE_COLOR, sizeof(ScRgba), 0);
}

ScTileBuffers *sc_tile_buffers_new(void)
{
    ScTileBuffers *buffers = g_new0(ScTileBuffers, 1);
    buffers->slots = sc_tile_slots_new();
    glGenVertexArrays(1, &buffers->array);
    resize(buffers, 0);
    return buffers;
}

void sc_tile_buffers_free(ScTileBuffers *buffers)
{
    sc_tile_slots_clear(&buffers->slots);
    glDeleteVertexArrays(1, &buffers->array);
    glDeleteBuffers(1, &buffers->vertices);
    glDeleteBuffers(1, &buffers->colors);
    g_free(buffers);
}

const GArray *sc_tile_buffers_slots(const ScTileBuffers *buffers)
{
    return buffers->slots.list;
}

void sc_tile_buffers_bind(const ScTileBuffers *buffers)
{
    glBindVertexArray(buffers->array);
}

static void place_slots(ScTileBuffers *buffers, ScStaleness more)
{
    for (guint i = 0; i < buffers->slots.list->len; i++) {
        ScTileSlot *slot = &g_array_index(buffers->slots.list, ScTileSlot, i);
        slot->stale |= more;
        if (slot->stale & SC_STALE_PLACE) {
            slot->first_vertex = buffers->used;
            buffers->used += slot->mesh->data.vertex_count;
        }
    }
}

static bool is_mostly_gaps(const ScTileBuffers *buffers)
{
    size_t vertices = 0;
    for (guint i = 0; i < buffers->slots.list->len; i++)
        vertices += g_array_index(buffers->slots.list, ScTileSlot, i).mesh->data.vertex_count;
    return 2 * vertices <= buffers->used;
}

static void make_room(ScTileBuffers *buffers)
{
    size_t kept = buffers->used;
    place_slots(buffers, 0);
    if (buffers->used <= buffers->capacity)
        return;
    if (is_mostly_gaps(buffers)) {
        kept = buffers->used = 0;
        place_slots(buffers, SC_STALE_ALL);
    }
    resize(buffers, kept);
}

static void write_vertices(const ScTileSlot *slot, Vertex *vertices)
{
    const ScMeshData *data = &slot->mesh->data;
    const mat4s matrix = slot->placed->matrix;
    for (guint i = 0; i < data->vertex_count; i++)
        vertices[i] = (Vertex){glms_mat4_mulv3(matrix, data->positions[i], 1),
                               data->uvs != NULL ? data->uvs[i] : glms_vec2_zero()};
}

static void light_object(const ScTileSlot *slot, const ScFrame *frame, ScRgba *colors)
{
    const ScMeshData *data = &slot->mesh->data;
    const mat4s *matrix = &slot->placed->matrix;
    const mat3s normal_matrix = sc_matrix_for_normals(matrix);
    const ScLightRig rig =
        sc_frame_light_rig(frame, sc_matrix_point(matrix, sc_bounds_center(data->bounds)));
    for (guint i = 0; i < data->vertex_count; i++) {
        const vec3s light = sc_light_rig_at(&rig, sc_matrix_point(matrix, data->positions[i]),
                                            sc_matrix_normal(&normal_matrix, data->normals[i]));
        colors[i] = sc_rgba_lit(colors[i], light);
    }
}

static void write_colors(const ScTileSlot *slot, const ScFrame *frame, ScRgba *colors)
{
    /* An object shows its mesh's own colours, as a tile without layers does. */
    const ScTile *tile = sc_tile_or_brush(&slot->placed->record);
    const ScTile *plain = sc_tile_cast(sc_record_defaults(SC_KIND_TILE));
    const ScTile *shown = tile != NULL ? tile : plain;
    const ScTile unpainted = {.light = shown->light,
                              .light_frames = shown->light_frames,
                              .light_frozen = shown->light_frozen,
                              .scenario_light = shown->scenario_light};
    sc_tile_colors_in_blend(frame->hide_paint ? &unpainted : shown, slot->mesh, frame->scenarios,
                            frame->light_frame, colors);
    if (tile == NULL && frame->light_objects)
        light_object(slot, frame, colors);
}

/* Sends what is gathered to the bound buffer, where it ends at vertex `end`. */
static size_t flush(GArray *gathered, size_t end)
{
    const size_t size = g_array_get_element_size(gathered);
    const size_t count = gathered->len;
    if (count > 0)
        glBufferSubData(GL_ARRAY_BUFFER, (end - count) * size, count * size, gathered->data);
    g_array_set_size(gathered, 0);
    return count * size;
}

/* Neighbouring slots go in one call. Returns the bytes sent. */
static size_t send(const ScTileBuffers *buffers, const ScFrame *frame, ScStaleness which)
{
    const bool colors = which == SC_STALE_COLORS;
    g_autoptr(GArray) gathered =
        g_array_new(FALSE, FALSE, colors ? sizeof(ScRgba) : sizeof(Vertex));
    glBindBuffer(GL_ARRAY_BUFFER, colors ? buffers->colors : buffers->vertices);
    size_t sent = 0;
    size_t end = 0;
    for (guint i = 0; i < buffers->slots.list->len; i++) {
        const ScTileSlot *slot = &g_array_index(buffers->slots.list, ScTileSlot, i);
        if (!(slot->stale & which))
            continue;
        if (slot->first_vertex != end || gathered->len >= GATHERED_VERTICES)
            sent += flush(gathered, end);
        const guint start = gathered->len;
        g_array_set_size(gathered, start + slot->mesh->data.vertex_count);
        if (colors)
            write_colors(slot, frame, &g_array_index(gathered, ScRgba, start));
        else
            write_vertices(slot, &g_array_index(gathered, Vertex, start));
        end = slot->first_vertex + slot->mesh->data.vertex_count;
    }
    return sent + flush(gathered, end);
}

/* Returns whether indices need building again. */
static bool send_all(ScTileBuffers *buffers, const ScFrame *frame, ScFrameStats *stats)
{
    const ScStaleness any = buffers->stale;
    if (any == 0)
        return false;
    make_room(buffers);
    stats->vertex_bytes += send(buffers, frame, SC_STALE_VERTICES);
    stats->color_bytes += send(buffers, frame, SC_STALE_COLORS);
    for (guint i = 0; i < buffers->slots.list->len; i++)
        g_array_index(buffers->slots.list, ScTileSlot, i).stale = 0;
    buffers->stale = 0;
    return any & SC_STALE_INDICES;
}

bool sc_tile_buffers_sync(ScTileBuffers *buffers, const ScFrame *frame, ScFrameStats *stats)
{
    buffers->stale |= sc_tile_slots_match(&buffers->slots, frame);
    return send_all(buffers, frame, stats);
}

bool sc_tile_buffers_prepare(ScTileBuffers *buffers, const ScLevel *level, bool sends)
{
    const ScFrame frame = {level, .light_frame = buffers->slots.light_frame,
                           .scenarios = buffers->slots.scenarios,
                           .hide_paint = buffers->slots.hide_paint};
    buffers->stale |= sc_tile_slots_match(&buffers->slots, &frame);
    return sends && send_all(buffers, &frame, &(ScFrameStats){0});
}
