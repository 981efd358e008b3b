/* The landmarks, and what people have left about the island. */
#include "layout/layout.h"

#define PIER_HEIGHT (-0.4F)
#define BUNTING_HEIGHT 3.9F
#define BUNTING_SAG 0.6F
#define IN_CAVE (CAVE_FLOOR + 1.5F)

/* clang-format off */
static const Spot square[] = {
    {"Red stall", {-1.2F, SKY, 9.2F}, -55}, {"Blue stall", {-10.6F, SKY, 10}, 125},
    {"Torch", {-3, SKY, 2.4F}}, {"Torch", {-4.2F, SKY, 11}}, {"Torch", {-9.6F, SKY, 7.4F}},
    {"Barrel", {-3.1F, SKY, -1.6F}}, {"Barrel", {-3.1F, SKY, -2.6F}, 30},
    {"Crate", {-12.9F, SKY, 9.6F}, 15}, {"Crate", {0.9F, SKY, 8.2F}, 30},
    {"Barrel", {0.9F, SKY, 9.4F}}, {"Pumpkin", {-2.6F, SKY, 11}}, {"Bench", {-6, SKY, -0.2F}},
    {"Pole", {0, SKY, 7.2F}}, {"Pole", {-8.6F, SKY, 11.2F}},
    {"Torch", {3.7F, SKY, 6.7F}}, {"Torch", {12.6F, SKY, 3}}, {0},
};
static const Spot harbour[] = {
    {"Torch", {-7, SKY, 18.5F}}, {"Barrel", {-3, SKY, 18.4F}}, {"Crate", {-2.2F, SKY, 17.8F}, 25},
    {"Campfire", {1.6F, SKY, 18.6F}}, {"Bench", {2.2F, SKY, 16.9F}, -20},
    {"Barrel", {13.2F, SKY, 13.2F}}, {"Crate", {13.2F, SKY, 12.1F}, 10}, {0},
};
static const Spot farm[] = {
    {"Haystack", {29.8F, SKY, 4.6F}}, {"Barrel", {21.1F, SKY, 2.4F}},
    {"Pumpkin", {25, SKY, 8.4F}}, {"Pumpkin", {26.4F, SKY, 8}, 50, 1.3F},
    {"Pumpkin", {27.6F, SKY, 8.6F}, 20}, {"Pumpkin", {25.8F, SKY, 9.6F}, 90, 1.2F},
    {"Pumpkin", {27, SKY, 9.8F}, 10, 0.9F}, {"Torch", {20, SKY, 8.8F}}, {0},
};
static const Spot hills[] = {
    {"Torch", {-15.2F, SKY, -3.4F}}, {"Torch", {-19.6F, SKY, -8.6F}}, {"Torch", {-13.4F, SKY, -12.6F}},
    {"Torch", {-23.6F, SKY, -2.2F}}, {"Haystack", {-21, SKY, 12.4F}}, {"Crate", {-23.2F, SKY, -6}, 20},
    {"Gravestone", {-2.6F, SKY, -15}, 10}, {"Gravestone", {-1, SKY, -15.6F}, -8, 0.8F},
    {"Gravestone", {-2.8F, SKY, -17.6F}, 0, 1.2F}, {"Gravestone", {-4.4F, SKY, -14.4F}, 15, 0.9F},
    {"Torch", {25, SKY, 19.4F}}, {"Boulder", {7.6F, SKY, -24}, 20, 1.5F}, {"Boulder", {9.4F, SKY, -23.6F}, 100, 1.1F}, {0},
};
static const Spot cave[] = {
    {"Mine frame", {16, IN_CAVE, -6.4F}}, {"Mine frame", {16.1F, IN_CAVE, -9}},
    {"Torch", {13.9F, IN_CAVE, -3.6F}}, {"Torch", {18.2F, IN_CAVE, -3.6F}},
    {"Torch", {20.4F, IN_CAVE, -11.6F}}, {"Campfire", {20, IN_CAVE, -14.6F}},
    {"Crate", {22.2F, IN_CAVE, -13.6F}, 20}, {"Barrel", {22.5F, IN_CAVE, -14.8F}},
    {"Crate", {21.5F, IN_CAVE, -12.8F}, 50, 0.7F}, {"Bench", {20.6F, IN_CAVE, -16.4F}, -20},
    {"Stalagmite", {22.2F, IN_CAVE, -17}}, {"Stalagmite", {19, IN_CAVE, -18.2F}, 40, 1.2F},
    {"Crystals", {15.8F, IN_CAVE, -16.2F}, 0, 0.7F}, {"Crystals", {12, IN_CAVE, -22}, 70},
    {"Crystals", {6.2F, IN_CAVE, -21.4F}, 20, 1.6F}, {"Crystals", {7.4F, IN_CAVE, -17.6F}, 140, 1.1F},
    {"Stalagmite", {9, IN_CAVE, -22.8F}, 10, 1.4F}, {"Stalagmite", {11, IN_CAVE, -17.7F}, 70},
    {"Stalagmite", {5.7F, IN_CAVE, -19}, 30, 0.8F}, {"Chest", {7.6F, IN_CAVE, -20}, 90}, {0},
};
/* clang-format on */

/* Repeats a piece that is one bay long from one point to another, leaning it to fit. */
static void add_span(Site *site, const char *piece, vec3s from, vec3s to)
{
    float azimuth = 0;
    float elevation = 0;
    sc_direction_to_angles(glms_vec3_sub(to, from), &azimuth, &elevation);
    site_transform(site, piece,
                   (ScTransform){glms_vec3_center(from, to), V(0, 90 - azimuth, elevation),
                                 V(glms_vec3_distance(from, to) / BAY, 1, 1)});
}

static void add_fence(Site *site, vec3s from, vec3s to)
{
    const int count = (int)roundf(map_distance(from, to) / BAY);
    vec3s last = land_below(site->land, from).position;
    for (int i = 1; i <= count; i++) {
        const vec3s next =
            land_below(site->land, glms_vec3_lerp(from, to, (float)i / count)).position;
        add_span(site, "Fence", last, next);
        last = next;
    }
    site_drop(site, (Spot){"Fence post", to});
}

static void add_bunting(Site *site, vec3s from, vec3s to)
{
    const int count = (int)roundf(map_distance(from, to) / BAY);
    vec3s last = from;
    for (int i = 1; i <= count; i++) {
        const float share = (float)i / count;
        vec3s next = glms_vec3_lerp(from, to, share);
        next.y -= 4 * BUNTING_SAG * share * (1 - share);
        add_span(site, "Bunting", last, next);
        last = next;
    }
}

static void add_square(Site *site)
{
    site->place = "Square";
    site_drop_all(site, square);
    add_bunting(site, V(-4, 4.4, -0.75), V(0, BUNTING_HEIGHT, 7.2));
    add_bunting(site, V(0, BUNTING_HEIGHT, 7.2), V(-8.6, BUNTING_HEIGHT, 11.2));
    add_bunting(site, V(-8.6, BUNTING_HEIGHT, 11.2), V(-13.75, 4.4, 8.8));
    site_place(site, (Spot){"Well", plots[PLOT_WELL].centre, 20});
    site_place(site, (Spot){"Bridge", V(8, 0, 5)});
}

static void add_harbour(Site *site)
{
    site->place = "Harbour";
    site_drop_all(site, harbour);
    for (int z = 21; z <= 27; z += (int)BAY)
        site_place(site, (Spot){"Pier", V(-5, PIER_HEIGHT, z)});
    site_place(site, (Spot){"Torch", V(-4.3, PIER_HEIGHT, 27.5)});
    site_place(site, (Spot){"Barrel", V(-5.55, PIER_HEIGHT, 27.3)});
    site_place(site, (Spot){"Sailing boat", V(-0.6, SEA_LEVEL, 28), 100, 1.25F});
    site_place(site, (Spot){"Rowing boat", V(-7.6, SEA_LEVEL, 26), -12});

    site->place = "Headland";
    const vec3s foot = plots[PLOT_LIGHTHOUSE].centre;
    site_place(site, (Spot){"Lighthouse", foot, -90});
    site_place(site, (Spot){"Lighthouse beam", sc_vec3_step(foot, UP, 7.85F), 100});
}

static void add_hills(Site *site)
{
    site->place = "Hills";
    site_drop_all(site, hills);
    site_place(site, (Spot){"Spray", V(8, SEA_LEVEL, -6.3)});
    site_place(site, (Spot){"Bell tower", plots[PLOT_BELL_TOWER].centre});
    site_place(site, (Spot){"Windmill", plots[PLOT_WINDMILL].centre});
    const vec3s hub = glms_vec3_add(plots[PLOT_WINDMILL].centre, V(0, 6.2, 2.2));
    for (int angle = 25; angle < 360; angle += 90)
        site_transform(site, "Mill sail", (ScTransform){hub, V(0, 0, angle), V(1, 1, 1)});
    add_fence(site, V(-11.6, SKY, -12.6), V(-2, SKY, -12.8));
    add_fence(site, V(-26.5, SKY, 10.6), V(-20.2, SKY, 10.6));
}

static void add_stalactites(Site *site)
{
    static const vec2s spots[] = {{18.4F, -17.6F}, {21.6F, -16.6F}, {22.4F, -14.2F}, {20, -17.8F},
                                  {17, -15},       {12.4F, -21},    {9, -22},        {7, -21},
                                  {6.6F, -19},     {8.6F, -17.8F},  {10.6F, -18.4F}};
    for (int i = 0; i < COUNT(spots); i++) {
        const vec3s ceiling = land_above(site->land, V(spots[i].x, IN_CAVE, spots[i].y)).position;
        const float size = 1 + 0.1F * pick(i, 0, 4);
        site_transform(site, "Stalagmite",
                       (ScTransform){sc_vec3_step(ceiling, UP, 0.4F), V(180, 50 * i % 360, 0),
                                     glms_vec3_broadcast(size)});
    }
}

void add_places(Site *site)
{
    add_square(site);
    add_harbour(site);
    add_hills(site);

    site->place = "Farm";
    site_drop_all(site, farm);
    add_fence(site, V(23.6, SKY, 7.2), V(29.4, SKY, 7));

    site->place = "Cave";
    site_drop_all(site, cave);
    add_stalactites(site);
}
