#include "render/tile-buffers.h"

#include "model/level-query.h"
#include "render/program.h"

#define SPARE_VERTICES 16384
/* So many are gathered for one call. More would not stay in the cache. */
#define GATHERED_VERTICES 8192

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
    GArray *slots;     /* ScTileSlot; each holds a reference to its record and its mesh */
    GPtrArray *meshes; /* the last level's, without references, only to compare addresses */
    /* New slots go at the end, and gaps are closed only when the buffers are full. */
    size_t used, capacity;
    guint light_frame;
    bool hide_paint;
    bool objects_lit;
};

static void release_slot(const ScTileSlot *slot)
{
    if (slot->placed == NULL)
        return;
    sc_record_unref(&slot->placed->record);
    sc_mesh_unref(slot->mesh);
}

ScTileBuffers *sc_tile_buffers_new(void)
{
    ScTileBuffers *buffers = g_new0(ScTileBuffers, 1);
    buffers->slots = g_array_new(FALSE, FALSE, sizeof(ScTileSlot));
    buffers->meshes = g_ptr_array_new();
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
    g_ptr_array_unref(buffers->meshes);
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
    if (old->hidden != now->hidden || old->mirrored != now->mirrored || old->faint != now->faint)
        stale |= STALE_INDICES;
    const ScTile *is = sc_tile_or_brush(&now->placed->record);
    if (is != NULL && !sc_tile_same_layers(sc_tile_or_brush(&old->placed->record), is))
        stale |= STALE_COLORS;
    return stale;
}

/* False for an object without a mesh. */
static bool make_slot(const ScLevel *level, const ScRecord *record, ScTileSlot *slot)
{
    const ScPlaced *placed = sc_placed_cast(record);
    const ScTile *tile = sc_tile_or_brush(record);
    const ScMesh *mesh = sc_level_mesh_of(level, record);
    if (mesh == NULL)
        return false;
    *slot = (ScTileSlot){
        .placed = sc_placed_cast(sc_record_ref(record)),
        .mesh = sc_mesh_cast(sc_record_ref(&mesh->record)),
        .key = sc_record_key(record),
        .hidden = placed->hidden,
        .mirrored = sc_matrix_is_mirrored(&placed->matrix),
        .faint = tile != NULL && !tile->visible,
        .has_light_frames = tile != NULL && tile->light_frames != NULL,
        .has_more_runs = sc_record_list_length(mesh->parts) > 1,
    };
    sc_mesh_next_run(mesh, &slot->first_run);
    return true;
}

/* Returns whether the level has the meshes that the last one had. The addresses of those in use
 * cannot have been reused, since slots hold them. */
static bool note_meshes(ScTileBuffers *buffers, const ScLevel *level)
{
    const guint count = sc_level_count(level, SC_KIND_MESH);
    bool same = buffers->meshes->len == count;
    g_ptr_array_set_size(buffers->meshes, (int)count);
    for (guint i = 0; i < count; i++) {
        ScRecord *mesh = (ScRecord *)sc_level_at(level, SC_KIND_MESH, i);
        same = same && buffers->meshes->pdata[i] == mesh;
        buffers->meshes->pdata[i] = mesh;
    }
    return same;
}

/* What a slot needs because the frame shows it in another way. */
static Stale follow_frame(const ScTileBuffers *buffers, const ScFrame *frame, ScTileSlot *slot)
{
    const ScRecord *record = &slot->placed->record;
    const bool was_culled = slot->culled;
    slot->culled = sc_frame_culls(frame, record);
    bool recolored = slot->has_light_frames && frame->light_frame != buffers->light_frame;
    /* So much bears on an object's light, and objects are so few, that none is kept. */
    if (slot->key.kind == SC_KIND_OBJECT)
        recolored = frame->light_objects || buffers->objects_lit;
    else if (frame->hide_paint != buffers->hide_paint)
        recolored = recolored || sc_tile_is_painted(sc_tile_or_brush(record));
    return (slot->culled != was_culled ? STALE_INDICES : 0) | (recolored ? STALE_COLORS : 0);
}

/* Makes the slots those of the frame's level, and appends to `stale` what each needs. */
static Stale match_slots(ScTileBuffers *buffers, const ScFrame *frame, GByteArray *stale)
{
    g_autoptr(GArray) previous = buffers->slots;
    ScTileSlot *old = (ScTileSlot *)previous->data;
    buffers->slots = g_array_sized_new(FALSE, FALSE, sizeof(ScTileSlot), previous->len);
    const bool same_meshes = note_meshes(buffers, frame->level);
    guint next = 0;
    Stale any = 0;
    for (ScWalk walk = sc_level_walk(frame->level, SC_PLACED_KINDS); sc_walk_next(&walk);) {
        ScTileSlot slot;
        guint8 needs = STALE_ALL;
        if (same_meshes && next < previous->len && &old[next].placed->record == walk.record) {
            slot = old[next];
            old[next++].placed = NULL;
            needs = 0;
        } else if (make_slot(frame->level, walk.record, &slot)) {
            while (next < previous->len && sc_key_rank(old[next].key) < sc_key_rank(slot.key))
                next++;
            if (next < previous->len && sc_key_equal(old[next].key, slot.key)) {
                needs = compare(&old[next], &slot);
                slot.culled = old[next].culled;
                slot.first_vertex = old[next++].first_vertex;
            }
        } else {
            continue;
        }
        needs |= follow_frame(buffers, frame, &slot);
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
