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
    int16_t depth;
    uint16_t place;
} Vertex;

/* A corner of a triangle that is being divided. */
typedef struct {
    SpsPoint view; /* fine */
    int32_t x, y;  /* from the screen's middle; not if it is BEHIND */
    int32_t u, v;  /* in 256ths of a texel */
    SpsColor color;
    uint32_t place;
} Corner;

typedef struct {
    Batch *batch;
    const Style *style;
    int32_t bias;
} Division;

void triangles_start(void)
{
    GTE_CONTROL(GTE_OFX, SCREEN_WIDTH / 2 << 16);
    GTE_CONTROL(GTE_OFY, SCREEN_HEIGHT / 2 << 16);
    GTE_CONTROL(GTE_H, PROJECTION);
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

static inline uint32_t *add_packet(Batch *batch, int32_t entry, uint32_t words)
{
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

uint32_t *triangles_add_packet(Batch *batch, int32_t entry, uint32_t words)
{
    return add_packet(batch, entry, words);
}

static inline int32_t largest(int32_t a, int32_t b, int32_t c)
{
    return a > b ? (a > c ? a : c) : (b > c ? b : c);
}

static inline void send(Batch *batch, const Style *style, const Vertex *a, const Vertex *b,
                        const Vertex *c, const uint16_t uvs[3], int32_t bias)
{
    int32_t entry = (largest(a->depth, b->depth, c->depth) + bias * SPS_BIAS_STEP) >> DEPTH_SHIFT;
    entry = entry < 1 ? 1 : entry > batch->last_entry ? batch->last_entry : entry;
    if (batch->sky_entry != 0)
        entry = batch->sky_entry + bias;
    const bool textured = (style->flags & SPS_TEXTURED) != 0;
    uint32_t *words = add_packet(batch, entry, textured ? 10 : 7);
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

static void project(const Batch *batch, const SpsPosition *positions, const SpsColor *colors,
                    uint32_t count, Vertex *vertex)
{
    const uint16_t *fog = batch->fog;
    const uint32_t fog_shift = batch->fog_shift;
    for (const Vertex *end = vertex + count; vertex < end; vertex++, positions++, colors++) {
        __asm__ volatile("lwc2 $0, 0(%0); lwc2 $1, 4(%0)" : : "r"(positions), "m"(*positions));
        GTE_RUN(GTE_RTPS);
        SpsColor color = *colors;
        int32_t x;
        int32_t y;
        int32_t z;
        GTE_GET(GTE_SXY2, vertex->screen);
        GTE_GET(GTE_MAC1, x);
        GTE_GET(GTE_MAC2, y);
        GTE_GET(GTE_MAC3, z);
        GTE_RUN(GTE_SQR);
        uint32_t place = sides_of(x, y, z);
        /* Those bounds are just under 4 and 2 times the depth. */
        if (place != 0 && (x > 3 * z || x < -3 * z || 4 * y > 7 * z || 4 * y < -7 * z))
            place |= UNSAFE;
        if (z < DIVIDE_DEPTH)
            place |= z < 0 ? NEAR | BEHIND : NEAR;
        if (fog != NULL) {
            uint32_t squares[3];
            GTE_GET(GTE_MAC1, squares[0]);
            GTE_GET(GTE_MAC2, squares[1]);
            GTE_GET(GTE_MAC3, squares[2]);
            const uint32_t step = ((squares[0] + squares[1]) / 4 + squares[2]) >> fog_shift;
            const uint32_t share = step < FOG_STEPS ? fog[step] : SPS_ONE;
            place |= share == SPS_ONE ? IN_FOG : 0;
            if (share != 0) {
                GTE_SET(GTE_RGBC, color);
                GTE_SET(GTE_IR0, share);
                GTE_RUN(GTE_DPCS);
                GTE_GET(GTE_RGB2, color);
            }
        }
        vertex->color = color;
        vertex->depth = (int16_t)(z < INT16_MAX ? z : INT16_MAX);
        vertex->place = (uint16_t)place;
    }
}

static int32_t size_of(int32_t value)
{
    return value < 0 ? -value : value;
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
        corner->u = between(from->u, to->u, share);
        corner->v = between(from->v, to->v, share);
        corner->color = 0;
        for (uint32_t bit = 0; bit < 24; bit += 8)
            corner->color |= between(from->color >> bit & 255, to->color >> bit & 255, share)
                             << bit;
    } else {
        corner->view = (SpsPoint){(a->view.x + b->view.x) >> 1, (a->view.y + b->view.y) >> 1,
                                  (a->view.z + b->view.z) >> 1};
        corner->u = (a->u + b->u) >> 1;
        corner->v = (a->v + b->v) >> 1;
        corner->color = (a->color & b->color) + ((a->color ^ b->color) >> 1U & 0x7f7f7fU);
    }
    place_corner(corner);
}

static void send_piece(const Division *division, const Corner *const corners[3])
{
    Vertex vertices[3];
    uint16_t uvs[3];
    for (int i = 0; i < 3; i++) {
        const Corner *corner = corners[i];
        if (corner->place & BEHIND)
            return;
        vertices[i].screen = gte_pair(corner->x + SCREEN_WIDTH / 2, corner->y + SCREEN_HEIGHT / 2);
        vertices[i].color = corner->color;
        vertices[i].depth = (int16_t)(corner->view.z >> FINE_BITS);
        uvs[i] = (uint16_t)((corner->u + 128) >> 8 | (corner->v + 128) >> 8 << 8);
    }
    send(division->batch, division->style, &vertices[0], &vertices[1], &vertices[2], uvs,
         division->bias);
}

static void divide(const Division *division, const Corner *a, const Corner *b, const Corner *c,
                   int levels)
{
    if (a->place & b->place & c->place & OUT_OF_VIEW)
        return;
    const Corner *const corners[] = {a, b, c, a, b};
    const int32_t needs[] = {need_of(a, b), need_of(b, c), need_of(c, a)};
    const int32_t most = largest(needs[0], needs[1], needs[2]);
    if (most == 0 || levels == 0) {
        send_piece(division, corners);
        return;
    }
    const Corner *const *turned = &corners[most == needs[0] ? 0 : most == needs[1] ? 1 : 2];
    Corner middle;
    divide_edge(turned[0], turned[1], &middle);
    divide(division, turned[0], &middle, turned[2], levels - 1);
    divide(division, &middle, turned[1], turned[2], levels - 1);
}

static int32_t fine_view(const int32_t row[3], const SpsPosition *position, int32_t shift)
{
    return ((row[0] * position->x + row[1] * position->y + row[2] * position->z) >>
            (12 - FINE_BITS)) +
           shift * (1 << FINE_BITS);
}

static void make_corner(const Transform *transform, const SpsPosition *position,
                        const Vertex *vertex, uint16_t uv, Corner *corner)
{
    corner->view = (SpsPoint){fine_view(transform->rows[0], position, transform->shift.x),
                              fine_view(transform->rows[1], position, transform->shift.y),
                              fine_view(transform->rows[2], position, transform->shift.z)};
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

/* Not inlined, so that the loop over the triangles stays within the 4 KiB of the cache. */
__attribute__((noinline)) static void
add_divided(const Division *division, const Transform *transform, const SpsPosition *positions,
            const Vertex *vertices, const uint8_t indices[3], const uint16_t uvs[3])
{
    Corner corners[3];
    for (int i = 0; i < 3; i++)
        make_corner(transform, &positions[indices[i]], &vertices[indices[i]], uvs[i], &corners[i]);
    if (!(division->style->flags & SPS_DOUBLE_SIDED) && !faces_eye(corners))
        return;
    const uint32_t sent = division->batch->sent;
    divide(division, &corners[0], &corners[1], &corners[2], MAX_DIVISIONS);
    division->batch->drawn += division->batch->sent != sent;
}

/* Moves the coordinates on, and back by whole repeats so that they stay within a byte. */
__attribute__((noinline)) static void scroll(const Style *style, const uint16_t uvs[3],
                                             uint16_t scrolled[3])
{
    scrolled[0] = scrolled[1] = scrolled[2] = 0;
    for (int axis = 0; axis < 2; axis++) {
        int32_t texels[3];
        for (int i = 0; i < 3; i++)
            texels[i] = (uvs[i] >> 8 * axis & 255) + style->scroll[axis];
        const int32_t start = -largest(-texels[0], -texels[1], -texels[2]) & ~style->masks[axis];
        for (int i = 0; i < 3; i++)
            scrolled[i] |= (texels[i] - start) << 8 * axis;
    }
}

void triangles_add(Batch *batch, const Transform *transform, const SpsPosition *positions,
                   const SpsColor *colors, uint32_t vertex_count, const SpsTriangle *triangles,
                   uint32_t triangle_count)
{
    static Vertex many[UINT8_MAX];
    Vertex *vertices =
        vertex_count * sizeof *many <= SCRATCHPAD_BYTES ? (Vertex *)SCRATCHPAD : many;
    GTE_CONTROL(GTE_TRX, transform->shift.x);
    GTE_CONTROL(GTE_TRY, transform->shift.y);
    GTE_CONTROL(GTE_TRZ, transform->shift.z);
    project(batch, positions, colors, vertex_count, vertices);
    for (const SpsTriangle *end = triangles + triangle_count; triangles < end; triangles++) {
        const Vertex *a = &vertices[triangles->corners[0]];
        const Vertex *b = &vertices[triangles->corners[1]];
        const Vertex *c = &vertices[triangles->corners[2]];
        if (a->place & b->place & c->place & OUT_OF_VIEW)
            continue;
        const Style *style = &batch->styles[triangles->material];
        const bool divided = ((a->place | b->place | c->place) & (NEAR | UNSAFE)) != 0;
        if (!divided) {
            int32_t area;
            GTE_SET(GTE_SXY0, a->screen);
            GTE_SET(GTE_SXY1, b->screen);
            GTE_SET(GTE_SXY2, c->screen);
            GTE_RUN(GTE_NCLIP);
            GTE_GET(GTE_MAC0, area);
            if (area == 0 || (area > 0 && !(style->flags & SPS_DOUBLE_SIDED)))
                continue;
        }
        uint16_t scrolled[3];
        const uint16_t *uvs = triangles->uvs;
        if (style->scroll[0] != 0 || style->scroll[1] != 0) {
            scroll(style, uvs, scrolled);
            uvs = scrolled;
        }
        if (divided) {
            const Division division = {batch, style, triangles->bias};
            add_divided(&division, transform, positions, vertices, triangles->corners, uvs);
        } else {
            send(batch, style, a, b, c, uvs, triangles->bias);
            batch->drawn++;
        }
    }
}
