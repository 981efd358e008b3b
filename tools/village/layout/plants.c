/* Trees, crops and undergrowth. */
#include "layout/layout.h"

#include <string.h>

#define TRIES_PER_PLANT 30
#define MAX_SLOPE 0.3F
#define MAX_ROOTS 0.8F /* how far out the ground has to be level, in cells */
#define LOWEST_GRASS (-0.15F)

/* Plants of one kind, scattered wherever there is room within a circle on the map. */
typedef struct {
    const char *piece;
    vec2s centre;
    float radius;
    int count;
    float room; /* that each needs around it, in cells */
} Scatter;

/* clang-format off */
/* These frame the views, so they are placed one by one. */
static const Spot trees[] = {
    {"Maple", {2.6F, SKY, 12.6F}, 0, 0.95F}, {"Oak", {-21.6F, SKY, 16}, 40, 1.1F},
    {"Oak", {-25, SKY, 13.4F}, 100, 0.85F}, {"Maple", {-14.6F, SKY, -7.6F}, 200, 0.9F},
    {"Maple", {0.4F, SKY, -13.6F}, 70, 1.05F}, {"Oak", {-19.6F, SKY, -15}, 10},
    {"Oak", {26.6F, SKY, -7}, 150, 0.9F}, {"Maple", {21.4F, SKY, -2.8F}, 300, 0.85F},
    {"Oak", {-2, SKY, -7.6F}, 250, 1.1F}, {"Oak", {-27, SKY, -11.6F}, 120, 0.9F},
    {"Maple", {-22.6F, SKY, -12}, 30}, {"Oak", {14, SKY, -11}, 80, 0.9F},
    {"Maple", {27.6F, SKY, 11.8F}, 180, 0.7F}, {"Pine", {-28, SKY, 22}, 0, 0.6F}, {0},
};

static const Scatter scatters[] = {
    {"Pine", {22, -14}, 7, 9, 1.2F},      {"Pine", {12, -22}, 12, 13, 1.1F},
    {"Pine", {-10, -24}, 11, 9, 1.2F},    {"Pine", {28, -9}, 4, 3, 1.1F},
    {"Bush", {0, 0}, 34, 44, 0.7F},       {"Boulder", {0, 0}, 34, 14, 0.8F},
    {"Flowers", {-6, 8}, 15, 40, 0.2F},   {"Flowers", {20, 6}, 11, 24, 0.2F},
    {"Flowers", {-14, -12}, 14, 22, 0.2F}, {"Long grass", {0, 0}, 34, 130, 0.25F},
};
/* clang-format on */

static void plant(Site *site, Spot spot)
{
    if (strcmp(spot.piece, "Oak") != 0 && strcmp(spot.piece, "Maple") != 0) {
        site_drop(site, spot);
        return;
    }
    g_autofree char *trunk = g_strconcat(spot.piece, " trunk", NULL);
    g_autofree char *crown = g_strconcat(spot.piece, " crown", NULL);
    const vec3s foot = site_drop(site, (Spot){trunk, spot.at, spot.yaw, spot.size});
    site_place(site, (Spot){crown, foot, spot.yaw, spot.size});
}

/* Whether the ground is grassy and level all around, so that nothing hangs over an edge. */
static bool can_grow(const Site *site, vec3s at, float room)
{
    const vec3s ground = land_below(site->land, at).position;
    if (ground.y < LOWEST_GRASS || !site_is_clear(site, ground, room))
        return false;
    const float reach = MIN(room + 0.2F, MAX_ROOTS);
    const LandHeights heights = land_heights_around(site->land, at, reach);
    return heights.highest - heights.lowest < MAX_SLOPE * 2 * reach;
}

static void scatter(Site *site, const Scatter *what, int seed)
{
    int planted = 0;
    for (int i = 0; i < what->count * TRIES_PER_PLANT && planted < what->count; i++) {
        const vec3s offset = V(2 * chance(seed, i, 0) - 1, 0, 2 * chance(seed, i, 1) - 1);
        const vec3s at = sc_vec3_step(V(what->centre.x, SKY, what->centre.y), offset, what->radius);
        if (glms_vec3_norm(offset) > 1 || !can_grow(site, at, what->room))
            continue;
        plant(site, (Spot){what->piece, at, pick(seed, i, 360), 0.75F + 0.05F * pick(seed, i, 10)});
        planted++;
    }
}

static void add_wheat(Site *site)
{
    const vec3s corner = V(-26, SKY, 4.6);
    for (int row = 0; row < 6; row++) {
        for (int column = 0; column < 6; column++) {
            const vec3s offset = V(column + 0.3F * chance(row, column, 0), 0, row);
            site_drop(site, (Spot){"Wheat", glms_vec3_add(corner, offset), pick(row, column, 50),
                                   0.9F + 0.1F * pick(row, column, 3)});
        }
    }
}

void add_plants(Site *site)
{
    site->place = "Plants";
    for (const Spot *tree = trees; tree->piece != NULL; tree++)
        plant(site, *tree);
    add_wheat(site);
    for (int i = 0; i < COUNT(scatters); i++)
        scatter(site, &scatters[i], i);
}
