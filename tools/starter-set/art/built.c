/* Textures of what people have made. */
#include "art/painters.h"

static const Ramp oak = {0x24140e, 0x5c3a24, 0x8c6238};
static const Ramp iron = {0x14141c, 0x484a58, 0x9094a4};
static const Ramp moss = {0x283820, 0x587038, 0x88a050};
static const Ramp linen = {0x8c7c68, 0xe4d8bc, 0xfff8e4};
static const Ramp dyes[] = {
    {0x501418, 0xc03c34, 0xf08060},
    {0x6c4810, 0xe0b040, 0xfff0a0},
    {0x142850, 0x3c70b8, 0x88c0f0},
    {0x143820, 0x489858, 0x98d888},
};

void paint_cobbles(Canvas *canvas)
{
    const Ramp *stones = canvas->ramp;
    for (int i = 0; i < LARGE * LARGE; i++) {
        const int x = i % LARGE;
        const int y = i / LARGE;
        const Stone stone = stone_at(canvas, x, y, 7, 8);
        const bool joint = stone.joint < 0.12F;
        int shade = 3 + pick(stone.id, 0, 3);
        if (stone.joint < 0.32F)
            shade += stone.offset.x + stone.offset.y < 0 ? 1 : -1;
        canvas->ramp = joint && pick(x / 5, y / 5, 4) == 0 ? &moss : stones;
        draw_dot(canvas, x, y, joint ? 1 : shade);
    }
}

void paint_masonry(Canvas *canvas)
{
    static const int courses[] = {11, 10, 11, 12, 9, 11};
    draw_box(canvas, 0, 0, LARGE, LARGE, 1);
    int y = 0;
    for (int row = 0; row < COUNT(courses); y += courses[row++]) {
        for (int x = 0, width = 0; x < LARGE; x += width) {
            width = LARGE - x < 28 ? LARGE - x : 12 + pick(x, row, 8);
            const int left = x + 23 * row;
            draw_block(canvas, left, y, width - 1, courses[row] - 1, 3 + pick(x, row, 3));
            lighten(canvas, left, y, -3);
            lighten(canvas, left + width - 2, y + courses[row] - 2, -1);
        }
    }
    draw_grain(canvas, 60, 1, 0);
}

void paint_plaster(Canvas *canvas)
{
    draw_patches(canvas, 4.4F, 0.9F, 5);
    for (int i = 0; i < 5; i++)
        draw_stamp(canvas, pick(i, 5, LARGE), pick(i, 6, LARGE),
                   i % 2 ? "1/ 0/ 01/   0/   1" : "0000 000/2221 221/  0000/  2221", 2);
}

void paint_timbering(Canvas *canvas)
{
    paint_plaster(canvas);
    canvas->ramp = &oak;
    draw_board(canvas, 0, 30, 27, 60, 4);
    draw_board(canvas, 60, 30, 33, 60, 4);
    draw_board(canvas, 30, 0, 30, 63, 4);
    draw_board(canvas, 0, 26, 63, 26, 4);
    draw_board(canvas, -3, 0, -3, 63, 6);
    draw_board(canvas, 0, -4, 63, -4, 8);
    for (int i = 0; i < 4; i++)
        draw_stamp(canvas, 31 + 32 * (i % 2), i < 2 ? 27 : -1, "60/00", 0);
}

void paint_wood(Canvas *canvas)
{
    draw_box(canvas, 0, 0, canvas->side, canvas->side, 4);
    draw_grain(canvas, canvas->side * 3, 0, 1);
    draw_stamp(canvas, 11, 9, " 1/131/101/131/ 1", 1);
}

void paint_planks(Canvas *canvas)
{
    const int width = 8;
    for (int x = 0; x < canvas->side; x += width) {
        const int butt = pick(x, 0, canvas->side);
        draw_box(canvas, x, 0, width, canvas->side, 1);
        draw_block(canvas, x, butt, width - 1, canvas->side - 1, 3 + pick(x, 1, 3));
        draw_stamp(canvas, x + 1, butt - 3, "0   0////0   0", 1);
    }
    draw_grain(canvas, canvas->side * 2, 0, 1);
}

void paint_shingles(Canvas *canvas)
{
    static const char scallop[] = "01111110/12222221/13333321/14333321/14333321/14433321/02444420/"
                                  "00122100";
    for (int i = 0; i < 64; i++) {
        const int row = i / 8;
        draw_stamp(canvas, 8 * i + 4 * row, 8 * row, scallop, 1 + pick(i, 0, 5) / 2);
    }
}

void paint_thatch(Canvas *canvas)
{
    const int layer = 16;
    for (int i = 0; i < 4 * LARGE; i++) {
        const int x = i % LARGE;
        const int top = i / LARGE * layer + pick(x / 2, i / LARGE, 4);
        const int straw = pick(i, 0, 3);
        /* The first pixels lie in the shadow of the layer above. */
        for (int down = 0; down < layer + 3; down++)
            draw_dot(canvas, x, top + down, MIN(1 + down / 2, 3) + down / 10 + straw * (down > 1));
    }
    draw_grain(canvas, 80, 0, 1);
}

void paint_window(Canvas *canvas)
{
    for (int i = 0; i < SMALL * SMALL; i++) {
        const int x = i % SMALL;
        const int y = i / SMALL;
        const bool lead = (x + y) % 8 == 0 || (x - y + SMALL) % 8 == 0;
        draw_dot(canvas, x, y, lroundf(7.4F - hypotf(x - 16, y - 21) / 5) - 2 * lead);
    }
    canvas->ramp = &oak;
    draw_board(canvas, 15, 0, 15, 31, 2);
    draw_board(canvas, 0, 12, 31, 12, 2);
    draw_board(canvas, -3, 0, -3, 31, 6);
    draw_board(canvas, 0, -3, 31, -3, 6);
}

void paint_stripes(Canvas *canvas)
{
    const Ramp *dye = canvas->ramp;
    for (int x = 0; x < SMALL; x++) {
        canvas->ramp = x / 8 % 2 ? &linen : dye;
        draw_box(canvas, x, 0, 1, SMALL, 4 + (x % 8 == 1) - (x % 8 > 5));
    }
    draw_grain(canvas, 16, 0, 1);
}

void paint_lattice(Canvas *canvas)
{
    draw_box(canvas, 8, 3, 44, 58, 5);
    draw_grain(canvas, 40, 0, 1);
    canvas->ramp = &oak;
    for (int y = 0; y < LARGE; y += 9)
        draw_box(canvas, 0, y, LARGE, 1, 6);
    for (int x = 0; x < LARGE; x += 20)
        draw_box(canvas, x, 0, 4, LARGE, 5);
}

void paint_staves(Canvas *canvas)
{
    paint_planks(canvas);
    canvas->ramp = &iron;
    draw_board(canvas, 0, 5, 31, 5, 3);
    draw_board(canvas, 0, 23, 31, 23, 3);
}

void paint_crate(Canvas *canvas)
{
    paint_planks(canvas);
    draw_board(canvas, 0, 31, 27, 0, 5);
    draw_board(canvas, -4, 0, -4, 31, 8);
    draw_board(canvas, 0, -4, 31, -4, 8);
    canvas->ramp = &iron;
    draw_block(canvas, -4, -4, 8, 8, 4);
}

void paint_rug(Canvas *canvas)
{
    const Ramp *ground = canvas->ramp;
    for (int i = 0; i < SMALL * SMALL; i++) {
        const int dx = abs(2 * (i % SMALL) - SMALL + 1) / 2;
        const int dy = abs(2 * (i / SMALL) - SMALL + 1) / 2;
        const int ring = MAX(dx, dy);
        const bool gold = ring == 14 || ring == 11 || (ring < 11 && (dx + dy) % 7 == 1);
        canvas->ramp = gold ? &dyes[1] : ring > 11 ? &dyes[2] : ground;
        draw_dot(canvas, i % SMALL, i / SMALL, 3 + (dx + dy) / 2 % 2);
    }
}

void paint_shelves(Canvas *canvas)
{
    static const char jar[] = "  5443/   43/  5443/ 654432/6544432/5444432/5444322/ 43322";
    draw_box(canvas, 0, 0, LARGE, LARGE, 0);
    for (int i = 0; i < 56; i++) {
        const int x = 4 + i % 14 * 4;
        const int board = 14 + i / 14 * 16;
        const int height = 7 + pick(i, 0, 4);
        canvas->ramp = &dyes[pick(i, 1, COUNT(dyes))];
        if (i / 14 % 2 == 0)
            draw_block(canvas, x, board - height, 4, height, 3);
        else if (i % 3 == 0)
            draw_stamp(canvas, x, board - 8, jar, 0);
    }
    canvas->ramp = &oak;
    for (int y = 14; y < LARGE; y += 16)
        draw_board(canvas, 0, y, 63, y, 3);
    draw_board(canvas, -4, 0, -4, 63, 8);
}

void paint_bunting(Canvas *canvas)
{
    draw_box(canvas, 0, 0, LARGE, 3, 3);
    for (int x = 0; x < LARGE; x++) {
        const int inset = MIN(x % 16, 15 - x % 16);
        canvas->ramp = &dyes[x / 16];
        draw_box(canvas, x, 3, 1, 8 * inset, 4 + (x % 16 < 8));
    }
}
