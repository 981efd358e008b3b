/* Textures of ground, water, plants and fire. */
#include "art/painters.h"

static const Ramp pebble = {0x4a4038, 0x968a78, 0xd0c4a8};
static const Ramp petals[] = {
    {0x8c1830, 0xe84850, 0xffd070}, {0x9890b0, 0xf0ecf0, 0xffd848}, {0x403898, 0x8c84f0, 0xf8f0c0}};

static void sprinkle(Canvas *canvas, int count, const char *stamp, int shade)
{
    for (int i = 0; i < count; i++)
        draw_stamp(canvas, pick(i, count, LARGE), pick(i, -count, LARGE), stamp,
                   shade + pick(i, 1, 2));
}

void paint_grass(Canvas *canvas)
{
    draw_patches(canvas, 3.6F, 1, 6);
    sprinkle(canvas, 70, "0 0/ 0", 2);
    sprinkle(canvas, 90, "3/2/0", 2);
    sprinkle(canvas, 46, "  3/3 2 3/ 222/ 000", 2);
    sprinkle(canvas, 7, " 3/343/ 0", 2);
}

void paint_dirt(Canvas *canvas)
{
    draw_patches(canvas, 4, 1, 8);
    draw_grain(canvas, 70, 1, 0);
    sprinkle(canvas, 30, "3/0", 2);
    canvas->ramp = &pebble;
    sprinkle(canvas, 13, "43/10", 2);
    sprinkle(canvas, 5, " 443/4332/ 100", 1);
}

void paint_sand(Canvas *canvas)
{
    draw_patches(canvas, 4, 0.7F, 4);
    for (int i = 0; i < 8 * LARGE; i++) {
        const int x = i % LARGE;
        const int ripple = i / LARGE;
        const int y = 8 * ripple + lroundf(2 * sinf(x * GLM_PIf / 16 + ripple * 1.3F));
        const int strength = pick(x / 6, ripple, 4) > 0;
        lighten(canvas, x, y, strength);
        lighten(canvas, x, y + 1, -strength);
    }
    sprinkle(canvas, 12, "43/ 0", 2);
}

/* Upright slabs with a ridge down each, broken by ledges. */
void paint_rock(Canvas *canvas)
{
    for (int i = 0; i < LARGE * LARGE; i++) {
        const int x = i % LARGE;
        const int y = i / LARGE;
        const Stone slab = stone_at(canvas, (x + pick(y / 3, 0, 3)) % LARGE, y, 4, 2);
        const Stone chip = stone_at(canvas, x, (y + 5 * slab.id) % LARGE, 6, 10);
        const bool lit_side = slab.offset.x + 0.3F * chip.offset.y < 0.1F;
        float shade = 2.3F + 0.8F * chance(slab.id, 0, 0) + 0.9F * chance(chip.id, 0, 1) +
                      0.9F * lit_side - 1.3F * slab.offset.y;
        if (chip.joint < 0.2F && pick(chip.id, slab.id, 3) == 0)
            shade += chip.offset.y < 0 ? 1.2F : -1.2F;
        if (slab.joint < 0.1F && pick(slab.id, y / 8, 4) > 0)
            shade += lit_side && slab.offset.y < 0.25F ? 0.8F : -1.6F;
        draw_dot(canvas, x, y, lroundf(shade + 0.5F * chance(x, y, 0)));
    }
}

void paint_water(Canvas *canvas)
{
    draw_patches(canvas, 3.4F, 0.8F, 4);
    for (int i = 0; i < LARGE * LARGE; i++) {
        const int x = i % LARGE;
        const int y = i / LARGE;
        const int sway = lroundf(1.5F * sinf(x * GLM_PIf / 8));
        const float joint = stone_at(canvas, x, (y + sway + LARGE) % LARGE, 3, 6).joint;
        lighten(canvas, x, y, (joint < 0.05F) + (joint < 0.14F));
    }
    sprinkle(canvas, 6, "0110", 6);
}

void paint_falls(Canvas *canvas)
{
    for (int x = 0; x < LARGE; x++)
        draw_box(canvas, x, 0, 1, LARGE, 3 + pick(x / 3, 0, 2));
    for (int i = 0; i < 70; i++)
        draw_box(canvas, pick(i, 1, LARGE), pick(i, 2, LARGE), 1 + i % 2, 6 + i % 13, 5 + i % 3);
}

void paint_bark(Canvas *canvas)
{
    for (int i = 0; i < SMALL * SMALL; i++) {
        const Stone plate = stone_at(canvas, i % SMALL, i / SMALL, 7, 2);
        const int shade = 3 + pick(plate.id, 0, 2) + (plate.offset.x < 0);
        draw_dot(canvas, i % SMALL, i / SMALL, plate.joint < 0.16F ? 1 : shade);
    }
}

/* Sprays of leaves around a middle one. Each is lit from above and overlaps those below it. */
void paint_leaves(Canvas *canvas)
{
    static const char *const leaves[] = {" 22/2211/ 1100/  00", "  22/ 2210/2110/ 00",
                                         "222/21110/ 000"};
    static const int sprays[][2] = {{29, 46}, {16, 41}, {43, 41}, {12, 27}, {47, 27},
                                    {30, 31}, {20, 15}, {39, 15}, {29, 22}};
    const int leaves_a_spray = 52;
    for (int spray = 0; spray < COUNT(sprays); spray++) {
        for (int i = leaves_a_spray; i-- > 0;) {
            const float radius = 11.5F * sqrtf((float)i / leaves_a_spray);
            const float angle = 2.4F * i + spray;
            const float down = radius * sinf(angle);
            draw_stamp(canvas, sprays[spray][0] + lroundf(radius * cosf(angle)),
                       sprays[spray][1] + lroundf(down), leaves[pick(i, spray, COUNT(leaves))],
                       lroundf(2.4F - down / 6 + chance(i, spray, 0)));
        }
    }
}

/* Rows of hanging boughs. The lowest leaves a ragged hem. */
void paint_needles(Canvas *canvas)
{
    draw_box(canvas, 0, 0, LARGE, 44, 1);
    for (int bough = 0; bough < 16; bough++) {
        const int row = bough / 4;
        const int middle = 16 * bough + 8 * row;
        const int tip = LARGE - 1 - 13 * row - pick(bough, 0, 4);
        for (int dx = -8; dx <= 8; dx++) {
            const int end = tip - 3 * abs(dx) / 2 - 3 * (abs(dx) % 2);
            for (int up = 0; up < 15 && up <= end; up++)
                draw_dot(canvas, middle + dx, end - up, 6 - up / 4 - abs(dx) % 2);
        }
    }
}

/* Returns the column in which the blade ends. */
static int draw_blade(Canvas *canvas, int root, int height, float lean)
{
    int x = root;
    for (int up = 0; up < height; up++) {
        const float share = (float)up / height;
        x = root + lroundf(lean * share * share);
        draw_box(canvas, x, SMALL - 1 - up, share < 0.6F ? 2 : 1, 1,
                 lroundf(2.4F + 4 * share) + root % 2);
    }
    return x;
}

void paint_tuft(Canvas *canvas)
{
    for (int i = 0; i < 11; i++) {
        const int root = 7 + i * 7 % 18;
        draw_blade(canvas, root, 12 + pick(i, 0, 18), (root - 15.5F) * 0.75F);
    }
}

void paint_flowers(Canvas *canvas)
{
    const Ramp *stalks = canvas->ramp;
    for (int i = 0; i < 7; i++) {
        const int root = 7 + 3 * i;
        const int height = 11 + i * 11 % 17;
        canvas->ramp = stalks;
        const int x = draw_blade(canvas, root, height, (root - 16) * 0.4F);
        canvas->ramp = &petals[i % COUNT(petals)];
        draw_stamp(canvas, x - 2, SMALL - height - 3, " 444/44743/ 332", 0);
    }
    canvas->ramp = stalks;
}

void paint_wheat(Canvas *canvas)
{
    for (int i = 0; i < 10; i++) {
        const int height = 17 + pick(i, 0, 8);
        const int x = draw_blade(canvas, 2 + 3 * i, height, pick(i, 1, 3) - 1);
        draw_stamp(canvas, x - 1, SMALL - height - 6, " 3/232/ 31/230/ 21/120/ 0", 4);
    }
}

void paint_flame(Canvas *canvas)
{
    for (int i = 0; i < SMALL * SMALL; i++) {
        const int x = i % SMALL;
        const int y = i / SMALL;
        const float up = 1 - (y + 0.5F) / SMALL;
        const float across = (x - 15.5F) / 14 + 0.25F * up * sinf(up * 9);
        const float width = sinf(GLM_PIf * powf(up, 0.55F)) + 0.25F * up * sinf(x * 1.1F);
        const float heat = width - fabsf(across);
        if (heat > 0)
            draw_dot(canvas, x, y, lroundf(1.5F + 9 * heat * (1 - up)));
    }
}

/* A column of puffs that swell as they rise. */
void paint_smoke(Canvas *canvas)
{
    for (int puff = 0; puff < 9; puff++) {
        const float radius = 5 + 1.5F * puff;
        const vec2s middle = {{32 + 1.2F * puff * sinf(puff * 1.9F), 60 - 5.2F * puff}};
        for (int i = 0; i < LARGE * LARGE; i++) {
            const int x = i % LARGE;
            const int y = i / LARGE;
            /* The texture is drawn taller than it is wide. */
            const float distance = hypotf(x - middle.x, 2 * (y - middle.y));
            if (distance < radius)
                draw_dot(canvas, x, y, lroundf(4 + 4 * (middle.y - y) / radius));
        }
    }
}

void paint_glow(Canvas *canvas)
{
    draw_box(canvas, 0, 0, canvas->side, canvas->side, LIGHTEST);
}

void paint_facets(Canvas *canvas)
{
    for (int i = 0; i < SMALL * SMALL; i++) {
        const Stone facet = stone_at(canvas, i % SMALL, i / SMALL, 4, 2);
        const int shade = facet.joint < 0.08F ? LIGHTEST : 2 + pick(facet.id, 0, 4);
        draw_dot(canvas, i % SMALL, i / SMALL, shade);
    }
}
