#include "render/tile-buffers.h"

#include "model/level-query.h"
#include "render/program.h"

#define SPARE_VERTICES 16384

typedef struct {
    vec3s position;
    vec2s uv;
} Vertex;

typedef enum {
    STALE_VERTICES = 1 << 0,
    STALE_COLORS = 1 << 1,
    STALE_PLACE = 1 << 2, /* it has no stretch of the buffers yet */
    STALE_INDICES = 1 << 3,
    STALE_ALL = (1 << 4) - 1,
} Stale;

struct ScTileBuffers {
    GLuint array, vertices, colors;
    GArray *slots; /* ScTileSlot; each holds a reference to its record and its mesh */
    /* New slots go at the end, and gaps are closed only when the buffers are full. */
    size_t used, capacity;
    guint light_frame;
    bool hide_paint;
    bool objects_lit;
};

static void release_slot(const ScTileSlot *slot)
{
    sc_record_unref(&slot->placed->record);
    sc_mesh_unref(slot->mesh);
}

ScTileBuffers *sc_tile_buffers_new(void)
{
    ScTileBuffers *buffers = g_new0(ScTileBuffers, 1);
    buffers->slots = g_array_new(FALSE, FALSE, sizeof(ScTileSlot));
    glGenVertexArrays(1, &buffers->array);
    glGenBuffers(1, &buffers->vertices);
    glGenBuffers(1, &buffers->colors);
    glBindVertexArray(buffers->array);
    glBindBuffer(GL_ARRAY_BUFFER, buffers->vertices);
    sc_attribute_enable(SC_ATTRIBUTE_POSITION, sizeof(Vertex), offsetof(Vertex, position));
    sc_attribute_enable(SC_ATTRIBUTE_UV, sizeof(Vertex), offsetof(Vertex, uv));
    glBindBuffer(GL_ARRAY_BUFFER, buffers->colors);
    sc_attribute_enable(SC_ATTRIBUTE_COLOR, sizeof(ScRgba), 0);
    return buffers;
}

void sc_tile_buffers_free(ScTileBuffers *buffers)
{
    for (guint i = 0; i < buffers->slots->len; i++)
        release_slot(&g_array_index(buffers->slots, ScTileSlot, i));
    g_array_unref(buffers->slots);
    glDeleteVertexArrays(1, &buffers->array);
    glDeleteBuffers(1, &buffers->vertices);
    glDeleteBuffers(1, &buffers->colors);
    g_free(buffers);
}

const GArray *sc_tile_buffers_slots(const ScTileBuffers *buffers)
{
    return buffers->slots;
}

void sc_tile_buffers_bind(const ScTileBuffers *buffers)
{
    glBindVertexArray(buffers->array);
}

static bool same_matrix(const mat4s *a, const mat4s *b)
{
    for (int column = 0; column < 4; column++) {
        if (!glms_vec4_eqv(a->col[column], b->col[column]))
            return false;
    }
    return true;
}

static Stale compare(const ScTileSlot *old, const ScTileSlot *now)
{
    if (old->mesh != now->mesh)
        return old->mesh->data.vertex_count == now->mesh->data.vertex_count
                   ? STALE_ALL & ~STALE_PLACE
                   : STALE_ALL;
    if (old->placed == now->placed)
        return 0;
    Stale stale = same_matrix(&old->placed->matrix, &now->placed->matrix) ? 0 : STALE_VERTICES;
    if (old->placed->hidden != now->placed->hidden ||
        sc_matrix_is_mirrored(&old->placed->matrix) != sc_matrix_is_mirrored(&now->placed->matrix))
        stale |= STALE_INDICES;
    const ScTile *was = sc_tile_or_brush(&old->placed->record);
    const ScTile *is = sc_tile_or_brush(&now->placed->record);
    if (is != NULL && !sc_tile_same_layers(was, is))
        stale |= STALE_COLORS;
    if (is != NULL && was->visible != is->visible)
        stale |= STALE_INDICES;
    return stale;
}

static uint64_t rank_of(const ScTileSlot *slot)
{
    return sc_key_rank(sc_record_key(&slot->placed->record));
}

/* Makes the slots those of the frame's level, and appends to `stale` what each needs. */
static Stale match_slots(ScTileBuffers *buffers, const ScFrame *frame, GByteArray *stale)
{
    g_autoptr(GArray) previous = buffers->slots;
    const ScTileSlot *old = (const ScTileSlot *)previous->data;
    buffers->slots = g_array_sized_new(FALSE, FALSE, sizeof(ScTileSlot), previous->len);
    guint next = 0;
    Stale any = 0;
    for (ScWalk walk = sc_level_walk(frame->level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        ScTileSlot slot = {sc_placed_cast(walk.record),
                           sc_level_mesh_of(frame->level, walk.record)};
        if (slot.mesh == NULL)
            continue;
        slot.culled = sc_frame_culls(frame, walk.record);
        sc_record_ref(walk.record);
        sc_record_ref(&slot.mesh->record);
        while (next < previous->len && rank_of(&old[next]) < rank_of(&slot))
            next++;
        guint8 needs = STALE_ALL;
        if (next < previous->len && rank_of(&old[next]) == rank_of(&slot)) {
            needs = compare(&old[next], &slot);
            needs |= slot.culled != old[next].culled ? STALE_INDICES : 0;
            slot.first_vertex = old[next].first_vertex;
        }
        const ScTile *tile = sc_tile_or_brush(walk.record);
        if (frame->light_frame != buffers->light_frame && tile != NULL &&
            tile->light_frames != NULL)
            needs |= STALE_COLORS;
        /* So much bears on an object's light, and objects are so few, that none is kept. */
        if (tile == NULL && (frame->light_objects || buffers->objects_lit))
            needs |= STALE_COLORS;
        if (frame->hide_paint != buffers->hide_paint && tile != NULL && sc_tile_is_painted(tile))
            needs |= STALE_COLORS;
        any |= needs;
        g_array_append_val(buffers->slots, slot);
        g_byte_array_append(stale, &needs, 1);
    }
    for (guint i = 0; i < previous->len; i++)
        release_slot(&old[i]);
    buffers->light_frame = frame->light_frame;
    buffers->hide_paint = frame->hide_paint;
    buffers->objects_lit = frame->light_objects;
    return previous->len != buffers->slots->len ? any | STALE_INDICES : any;
}

static void place_slots(ScTileBuffers *buffers, const guint8 *stale)
{
    for (guint i = 0; i < buffers->slots->len; i++) {
        ScTileSlot *slot = &g_array_index(buffers->slots, ScTileSlot, i);
        if (stale[i] & STALE_PLACE) {
            slot->first_vertex = buffers->used;
            buffers->used += slot->mesh->data.vertex_count;
        }
    }
}

static void make_room(ScTileBuffers *buffers, guint8 *stale)
{
    place_slots(buffers, stale);
    if (buffers->used <= buffers->capacity)
        return;
    for (guint i = 0; i < buffers->slots->len; i++)
        stale[i] = STALE_ALL;
    buffers->used = 0;
    place_slots(buffers, stale);
    buffers->capacity = buffers->used + buffers->used / 4 + SPARE_VERTICES;
    glBindBuffer(GL_ARRAY_BUFFER, buffers->vertices);
    glBufferData(GL_ARRAY_BUFFER, buffers->capacity * sizeof(Vertex), NULL, GL_DYNAMIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, buffers->colors);
    glBufferData(GL_ARRAY_BUFFER, buffers->capacity * sizeof(ScRgba), NULL, GL_DYNAMIC_DRAW);
}

static void write_vertices(const ScTileSlot *slot, Vertex *vertices)
{
    const ScMeshData *data = &slot->mesh->data;
    for (guint i = 0; i < data->vertex_count; i++)
        vertices[i] = (Vertex){sc_matrix_point(&slot->placed->matrix, data->positions[i]),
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
    const ScTile unpainted = {.light = shown->light, .light_frames = shown->light_frames};
    sc_tile_final_colors(frame->hide_paint ? &unpainted : shown, slot->mesh, frame->light_frame,
                         colors);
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
static size_t send(const ScTileBuffers *buffers, const ScFrame *frame, const guint8 *stale,
                   Stale which)
{
    const bool colors = which == STALE_COLORS;
    g_autoptr(GArray) gathered =
        g_array_new(FALSE, FALSE, colors ? sizeof(ScRgba) : sizeof(Vertex));
    glBindBuffer(GL_ARRAY_BUFFER, colors ? buffers->colors : buffers->vertices);
    size_t sent = 0;
    size_t end = 0;
    for (guint i = 0; i < buffers->slots->len; i++) {
        const ScTileSlot *slot = &g_array_index(buffers->slots, ScTileSlot, i);
        if (!(stale[i] & which))
            continue;
        if (slot->first_vertex != end)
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

bool sc_tile_buffers_sync(ScTileBuffers *buffers, const ScFrame *frame, ScFrameStats *stats)
{
    g_autoptr(GByteArray) stale = g_byte_array_new();
    const Stale any = match_slots(buffers, frame, stale);
    if (any != 0) {
        make_room(buffers, stale->data);
        stats->vertex_bytes += send(buffers, frame, stale->data, STALE_VERTICES);
        stats->color_bytes += send(buffers, frame, stale->data, STALE_COLORS);
    }
    return any & STALE_INDICES;
}
