#include "triangles.h"

#include "gte.h"
#include "hardware.h"

#include <stddef.h>

/* Nearer than this, the lack of perspective correction would tear textures apart. */
#define DIVIDE_DEPTH (2 * SPS_CELL)
/* By how many pixels a texture may be off along an edge that is so near. */
#define MAX_WARP 4
/* The GPU drops a polygon that is wider than 1023 pixels, or higher than 511. None is whose corners
 * are within these of the screen's middle. */
#define SAFE_X 511
#define SAFE_Y 255
/* Triangles are divided in coordinates that have so many more bits. */
#define FINE_BITS 4
#define NEAR_PLANE ((SPS_CELL / 8) << FINE_BITS)
/* Nearer pieces are small, and so need less of their triangle's bias. */
#define FULL_BIAS_DEPTH ((3 * SPS_CELL) << FINE_BITS)
/* Keeps near triangles with a bias below zero in order. */
#define DEPTH_OFFSET (4 * SPS_CELL)
#define MAX_DIVISIONS 24
#define ADDRESS_MASK 0xffffffU

/* Where a vertex is. A triangle whose corners are all beyond one bound is not drawn. */
enum {
    OFF_LEFT = 1,
    OFF_RIGHT = 2,
    OFF_TOP = 4,
    OFF_BOTTOM = 8,
    BEHIND = 16,
    IN_FOG = 32,
    OUT_OF_VIEW = 63,
    NEAR = 64,
    UNSAFE = 128,
};

typedef struct {
    uint32_t screen; /* not if it is NEAR or UNSAFE */
    SpsColor color;
    uint16_t depth; /* and how far it is above or below the eye, which sorts floors better */
    uint16_t place;
} Vertex;

/* A corner of a triangle that is being divided. */
typedef struct {
    SpsPoint view;  /* fine */
    int32_t height; /* above the eye */
    int32_t x, y;   /* from the screen's middle; not if it is BEHIND */
    int32_t u, v;   /* in 256ths of a texel */
    SpsColor color;
    uint32_t place;
} Corner;

/* The CPU has no cache for data, so what the loops read most lies in the scratchpad. */
typedef struct {
    Batch batch;
    Style style; /* of the triangle at hand */
    Vertex vertices[];
} Fast;

#define FAST ((Fast *)SCRATCHPAD)
#define FAST_VERTICES ((SCRATCHPAD_BYTES - sizeof(Fast)) / sizeof(Vertex))

/* An SpsTriangle in three reads. */
typedef uint32_t __attribute__((may_alias)) Word;

Batch *triangles_start(void)
{
    GTE_CONTROL(GTE_OFX, SCREEN_WIDTH / 2 << 16);
    GTE_CONTROL(GTE_OFY, SCREEN_HEIGHT / 2 << 16);
    GTE_CONTROL(GTE_H, PROJECTION);
    return &FAST->batch;
}

void triangles_set_rotation(const Transform *transform)
{
    const int32_t(*rows)[3] = transform->rows;
    GTE_CONTROL(GTE_R11_R12, gte_pair(rows[0][0], rows[0][1]));
    GTE_CONTROL(GTE_R13_R21, gte_pair(rows[0][2], rows[1][0]));
    GTE_CONTROL(GTE_R22_R23, gte_pair(rows[1][1], rows[1][2]));
    GTE_CONTROL(GTE_R31_R32, gte_pair(rows[2][0], rows[2][1]));
    GTE_CONTROL(GTE_R33, rows[2][2]);
}

__attribute__((always_inline)) static inline uint32_t *add_packet(int32_t entry, uint32_t words)
{
    Batch *batch = &FAST->batch;
    uint32_t *packet = batch->packet;
    if (packet + words >= batch->packets_end) {
        batch->dropped++;
        return NULL;
    }
    batch->packet = packet + 1 + words;
    packet[0] = words << 24U | (batch->table[entry] & ADDRESS_MASK);
    batch->table[entry] = (uintptr_t)packet & ADDRESS_MASK;
    return packet + 1;
}

uint32_t *triangles_add_packet(int32_t entry, uint32_t words)
{
    return add_packet(entry, words);
}

static inline int32_t largest(int32_t a, int32_t b, int32_t c)
{
    return a > b ? (a > c ? a : c) : (b > c ? b : c);
}

static inline int32_t size_of(int32_t value)
{
    return value < 0 ? -value : value;
}

/* `uvs` are in the low 16 bits of each. */
__attribute__((always_inline)) static inline void
send(const Vertex *a, const Vertex *b, const Vertex *c, const uint32_t uvs[3], int32_t bias)
{
    Batch *batch = &FAST->batch;
    const Style *style = &FAST->style;
    const int32_t mean = (a->depth + b->depth + c->depth) * 85 >> 8;
    int32_t entry = (mean + bias * SPS_BIAS_STEP + DEPTH_OFFSET) >> DEPTH_SHIFT;
    entry = entry < 1 ? 1 : entry > batch->last_entry ? batch->last_entry : entry;
    if (batch->sky_entry != 0)
        entry = batch->sky_entry + bias;
    const bool textured = (style->flags & SPS_TEXTURED) != 0;
    uint32_t *words = add_packet(entry, textured ? 10 : 7);
    if (words == NULL)
        return;
    batch->sent++;
    words[0] = style->setup;
    words[1] = style->command | a->color;
    words[2] = a->screen;
    if (textured) {
        words[3] = uvs[0] | style->clut;
        words[4] = b->color;
        words[5] = b->screen;
        words[6] = uvs[1] | style->page;
        words[7] = c->color;
        words[8] = c->screen;
        words[9] = uvs[2];
    } else {
        words[3] = b->color;
        words[4] = b->screen;
        words[5] = c->color;
        words[6] = c->screen;
    }
}

/* From the view's coordinates, which also works behind the eye. */
static inline uint32_t sides_of(int32_t x, int32_t y, int32_t z)
{
    const int32_t right = z * (SCREEN_WIDTH / 2 + 2) / PROJECTION;
    const int32_t down = z * (SCREEN_HEIGHT / 2 + 2) / PROJECTION;
    return (x < -right ? OFF_LEFT : 0) | (x > right ? OFF_RIGHT : 0) | (y < -down ? OFF_TOP : 0) |
           (y > down ? OFF_BOTTOM : 0);
}

/* For the vertex that the GTE has just projected. */
static uint32_t place_of(int32_t z)
{
    int32_t x;
    int32_t y;
    GTE_GET(GTE_MAC1, x);
    GTE_GET(GTE_MAC2, y);
    const uint32_t sides = sides_of(x, y, z);
    if (z < DIVIDE_DEPTH)
        return sides | (z < 0 ? NEAR | BEHIND : NEAR);
    /* The safe bounds are just under 4 and 2 times the depth. */
    return size_of(x) > 3 * z || 4 * size_of(y) > 7 * z ? sides | UNSAFE : sides;
}

static void project(const SpsPosition *positions, const SpsColor *colors, int32_t height,
                    Vertex *vertex, const Vertex *end)
{
    const uint16_t *fog = FAST->batch.fog;
    const uint32_t fog_shift = FAST->batch.fog_shift;
    const uint32_t clear_steps = FAST->batch.clear_steps;
    for (const Word *words = (const Word *)positions; vertex < end; vertex++, words += 2) {
        const uint32_t xy = words[0];
        GTE_SET(GTE_VXY0, xy);
        GTE_SET(GTE_VZ0, words[1]);
        GTE_RUN(GTE_RTPS);
        SpsColor color = *colors++;
        const int32_t rise = size_of(((int32_t)xy >> 16) + height);
        uint32_t screen;
        int32_t z;
        GTE_GET(GTE_SXY2, screen);
        GTE_GET(GTE_MAC3, z);
        const bool on_screen = (uint16_t)screen < SCREEN_WIDTH && screen >> 16U < SCREEN_HEIGHT;
        uint32_t place = on_screen && z >= DIVIDE_DEPTH ? 0 : place_of(z);
        GTE_RUN(GTE_SQR);
        vertex->screen = screen;
        vertex->depth = (uint16_t)(z + rise);
        uint32_t squares[3];
        GTE_GET(GTE_MAC1, squares[0]);
        GTE_GET(GTE_MAC2, squares[1]);
        GTE_GET(GTE_MAC3, squares[2]);
        const uint32_t step = ((squares[0] + squares[1]) / 4 + squares[2]) >> fog_shift;
        if (step >= clear_steps) {
            const uint32_t share = step < FOG_STEPS ? fog[step] : SPS_ONE;
            GTE_SET(GTE_RGBC, color);
            GTE_SET(GTE_IR0, share);
            GTE_RUN(GTE_DPCS);
            place |= share == SPS_ONE ? IN_FOG : 0;
            GTE_GET(GTE_RGB2, color);
        }
        vertex->color = color;
        vertex->place = (uint16_t)place;
    }
}

static int32_t rounded_down(int32_t dividend, int32_t divisor)
{
    return (dividend < 0 ? dividend - divisor + 1 : dividend) / divisor;
}

static void place_corner(Corner *corner)
{
    const SpsPoint *view = &corner->view;
    corner->place = sides_of(view->x, view->y, view->z);
    if (view->z < DIVIDE_DEPTH << FINE_BITS)
        corner->place |= view->z < NEAR_PLANE ? NEAR | BEHIND : NEAR;
    if (corner->place & BEHIND)
        return;
    corner->x = rounded_down(view->x * PROJECTION, view->z);
    corner->y = rounded_down(view->y * PROJECTION, view->z);
    if (size_of(corner->x) > SAFE_X || size_of(corner->y) > SAFE_Y)
        corner->place |= UNSAFE;
}

/* How badly an edge needs dividing; 0 for not at all. It depends on nothing but the two ends, so
 * the triangles on both sides agree, and no crack opens. */
static int32_t need_of(const Corner *a, const Corner *b)
{
    const uint32_t either = a->place | b->place;
    if (either & BEHIND)
        return a->view.z > NEAR_PLANE || b->view.z > NEAR_PLANE ? INT32_MAX : 0;
    if ((either & (NEAR | UNSAFE)) == 0)
        return 0;
    const int32_t length = size_of(a->x - b->x) + size_of(a->y - b->y);
    if (either & UNSAFE && length > SAFE_Y - SCREEN_HEIGHT / 2 + SAFE_Y)
        return length;
    const int32_t apart = size_of(a->view.z - b->view.z);
    const bool warps = length * apart > 2 * MAX_WARP * (a->view.z + b->view.z);
    return warps && either & NEAR && (a->place & b->place & OUT_OF_VIEW) == 0 ? length : 0;
}

static int32_t between(int32_t from, int32_t to, int32_t share)
{
    return from + (int32_t)((int64_t)(to - from) * share >> 12);
}

/* In the middle, or on the near plane if the edge crosses that. */
static void divide_edge(const Corner *a, const Corner *b, Corner *corner)
{
    if ((a->place | b->place) & BEHIND) {
        const Corner *from = a->place & BEHIND ? a : b;
        const Corner *to = a->place & BEHIND ? b : a;
        const int32_t share = (NEAR_PLANE - from->view.z) * SPS_ONE / (to->view.z - from->view.z);
        corner->view = (SpsPoint){between(from->view.x, to->view.x, share),
                                  between(from->view.y, to->view.y, share), NEAR_PLANE};
        corner->height = between(from->height, to->height, share);
        corner->u = between(from->u, to->u, share);
        corner->v = between(from->v, to->v, share);
        corner->color = 0;
        for (uint32_t bit = 0; bit < 24; bit += 8)
            corner->color |= between(from->color >> bit & 255, to->color >> bit & 255, share)
                             << bit;
    } else {
        corner->view = (SpsPoint){(a->view.x + b->view.x) >> 1, (a->view.y + b->view.y) >> 1,
                                  (a->view.z + b->view.z) >> 1};
        corner->height = (a->height + b->height) >> 1;
        corner->u = (a->u + b->u) >> 1;
        corner->v = (a->v + b->v) >> 1;
        corner->color = (a->color & b->color) + ((a->color ^ b->color) >> 1U & 0x7f7f7fU);
    }
    place_corner(corner);
}

static void send_piece(int32_t bias, const Corner *const corners[3])
{
    Vertex vertices[3];
    uint32_t uvs[3];
    for (int i = 0; i < 3; i++) {
        const Corner *corner = corners[i];
        if (corner->place & BEHIND)
            return;
        vertices[i].screen = gte_pair(corner->x + SCREEN_WIDTH / 2, corner->y + SCREEN_HEIGHT / 2);
        vertices[i].color = corner->color;
        vertices[i].depth = (uint16_t)((corner->view.z >> FINE_BITS) + size_of(corner->height));
        uvs[i] = (uint16_t)((corner->u + 128) >> 8 | (corner->v + 128) >> 8 << 8);
    }
    const int32_t depth = largest(corners[0]->view.z, corners[1]->view.z, corners[2]->view.z);
    send(&vertices[0], &vertices[1], &vertices[2], uvs,
         depth < FULL_BIAS_DEPTH ? bias * depth / FULL_BIAS_DEPTH : bias);
}

static void divide(int32_t bias, const Corner *a, const Corner *b, const Corner *c, int levels)
{
    if (a->place & b->place & c->place & OUT_OF_VIEW)
        return;
    const Corner *const corners[] = {a, b, c, a, b};
    const int32_t needs[] = {need_of(a, b), need_of(b, c), need_of(c, a)};
    const int32_t most = largest(needs[0], needs[1], needs[2]);
    if (most == 0 || levels == 0) {
        send_piece(bias, corners);
        return;
    }
    const Corner *const *turned = &corners[most == needs[0] ? 0 : most == needs[1] ? 1 : 2];
    Corner middle;
    divide_edge(turned[0], turned[1], &middle);
    divide(bias, turned[0], &middle, turned[2], levels - 1);
    divide(bias, &middle, turned[1], turned[2], levels - 1);
}

static int32_t fine_view(const int32_t row[3], const SpsPosition *position, int32_t shift)
{
    return ((row[0] * position->x + row[1] * position->y + row[2] * position->z) >>
            (12 - FINE_BITS)) +
           shift * (1 << FINE_BITS);
}

static void make_corner(const Transform *transform, const SpsPosition *position,
                        const Vertex *vertex, uint32_t uv, Corner *corner)
{
    corner->view = (SpsPoint){fine_view(transform->rows[0], position, transform->shift.x),
                              fine_view(transform->rows[1], position, transform->shift.y),
                              fine_view(transform->rows[2], position, transform->shift.z)};
    corner->height = position->y + transform->height;
    corner->u = (uv & 255) << 8;
    corner->v = uv & 0xff00;
    corner->color = vertex->color;
    if (vertex->place & (NEAR | UNSAFE)) {
        place_corner(corner);
        return;
    }
    /* Just where the triangles that are not divided have it. */
    corner->x = (int16_t)vertex->screen - SCREEN_WIDTH / 2;
    corner->y = (int16_t)(vertex->screen >> 16U) - SCREEN_HEIGHT / 2;
    corner->place = vertex->place & ~IN_FOG;
}

/* Its corners may be behind the eye, so the screen cannot tell. */
static bool faces_eye(const Corner corners[3])
{
    const SpsPoint *a = &corners[0].view;
    const SpsPoint b = {corners[1].view.x - a->x, corners[1].view.y - a->y,
                        corners[1].view.z - a->z};
    const SpsPoint c = {corners[2].view.x - a->x, corners[2].view.y - a->y,
                        corners[2].view.z - a->z};
    return a->x * ((int64_t)b.y * c.z - (int64_t)b.z * c.y) +
               a->y * ((int64_t)b.z * c.x - (int64_t)b.x * c.z) +
               a->z * ((int64_t)b.x * c.y - (int64_t)b.y * c.x) <
           0;
}

/* Moves the coordinates on, and back by whole repeats so that they stay within a byte. */
static void scroll(uint32_t uvs[3])
{
    const Style *style = &FAST->style;
    for (uint32_t axis = 0; axis < 2; axis++) {
        int32_t texels[3];
        for (int i = 0; i < 3; i++)
            texels[i] = (uvs[i] >> 8 * axis & 255) + style->scroll[axis];
        const int32_t start = -largest(-texels[0], -texels[1], -texels[2]) & ~style->masks[axis];
        for (int i = 0; i < 3; i++)
            uvs[i] = (uvs[i] & 0xff00U >> 8 * axis) | (texels[i] - start) << 8 * axis;
    }
}

/* One that is near or scrolls. Not inlined, so that the usual loop keeps its registers. */
__attribute__((noinline)) static void add_unusual(const Transform *transform,
                                                  const SpsPosition *positions,
                                                  const Vertex *vertices,
                                                  const SpsTriangle *triangle)
{
    uint32_t uvs[] = {triangle->uvs[0], triangle->uvs[1], triangle->uvs[2]};
    if (FAST->style.flags & SCROLLS)
        scroll(uvs);
    Corner corners[3];
    for (int i = 0; i < 3; i++) {
        const uint8_t index = triangle->corners[i];
        make_corner(transform, &positions[index], &vertices[index], uvs[i], &corners[i]);
    }
    if (!(FAST->style.flags & SPS_DOUBLE_SIDED) && !faces_eye(corners))
        return;
    const uint32_t sent = FAST->batch.sent;
    divide(triangle->bias, &corners[0], &corners[1], &corners[2], MAX_DIVISIONS);
    FAST->batch.drawn += FAST->batch.sent != sent;
}

void triangles_add(const Transform *transform, const SpsPosition *positions, const SpsColor *colors,
                   uint32_t vertex_count, const SpsTriangle *triangles, uint32_t triangle_count)
{
    static Vertex many[UINT8_MAX];
    Vertex *vertices = vertex_count <= FAST_VERTICES ? FAST->vertices : many;
    GTE_CONTROL(GTE_TRX, transform->shift.x);
    GTE_CONTROL(GTE_TRY, transform->shift.y);
    GTE_CONTROL(GTE_TRZ, transform->shift.z);
    project(positions, colors, transform->height, vertices, vertices + vertex_count);
    uint32_t material = SPS_NONE;
    for (const SpsTriangle *end = triangles + triangle_count; triangles < end; triangles++) {
        const Word *words = (const Word *)triangles;
        const uint32_t corners = words[0];
        const Vertex *a = &vertices[corners & 255U];
        const Vertex *b = &vertices[corners >> 8U & 255U];
        const Vertex *c = &vertices[corners >> 16U & 255U];
        if (a->place & b->place & c->place & OUT_OF_VIEW)
            continue;
        GTE_SET(GTE_SXY0, a->screen);
        GTE_SET(GTE_SXY1, b->screen);
        GTE_SET(GTE_SXY2, c->screen);
        GTE_RUN(GTE_NCLIP);
        const uint32_t last = words[2];
        if (last >> 16U != material) {
            material = last >> 16U;
            FAST->style = FAST->batch.styles[material];
        }
        const bool near = ((a->place | b->place | c->place) & (NEAR | UNSAFE)) != 0;
        int32_t area;
        GTE_GET(GTE_MAC0, area);
        if (!near && area >= 0 && (area == 0 || !(FAST->style.flags & SPS_DOUBLE_SIDED)))
            continue;
        if (near || FAST->style.flags & SCROLLS) {
            add_unusual(transform, positions, vertices, triangles);
            continue;
        }
        const uint32_t first = words[1];
        const uint32_t uvs[] = {(uint16_t)first, first >> 16U, (uint16_t)last};
        send(a, b, c, uvs, (int32_t)corners >> 24);
        FAST->batch.drawn++;
    }
}
