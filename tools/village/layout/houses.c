/* Puts houses together from the kit's walls, floors and roofs, and furnishes them. */
#include "layout/layout.h"

#include <string.h>

/* Positions inside a house count from the middle of its floor. Its ridge runs along X. */
typedef struct {
    const char *name;
    PlotId plot;
    const char *walls, *roof; /* the first word of the pieces' names */
    /* A letter for each bay, anticlockwise from the front's left end: d for a doorway, w for a
     * window, and - for neither. Spaces part the four sides. */
    const char *bays;
    const char *upper_bays; /* NULL for one storey */
    const Spot *furniture;
} House;

/* clang-format off */
static const Spot inn[] = {
    {"Hearth", {-4, 0, 0}, 90}, {"Wall torch", {-2.4F, 0, -3}}, {"Rug", {-1.8F, 0, 0}, 90, 1.1F},
    {"Counter", {1, 0, -1.3F}}, {"Counter", {3, 0, -1.3F}}, {"Candle", {2.2F, 1, -1.2F}},
    {"Shelves", {1.2F, 0, -3}}, {"Shelves", {2.8F, 0, -3}},
    {"Barrel", {-0.3F, 0, -2.5F}}, {"Barrel", {-3.4F, 0, -2.4F}, 20},
    {"Table", {2.7F, 0, 1.5F}, 90}, {"Bench", {3.6F, 0, 1.5F}, 90}, {"Bench", {1.8F, 0, 1.5F}, 90},
    {"Candle", {2.7F, 0.8F, 1.5F}}, {"Bench", {-2.6F, 0, 2.5F}},
    {"Wall torch", {-2, 0.2F, 3.25F}}, {"Wall torch", {2, 0.2F, 3.25F}},
    {"Inn sign", {3.9F, 0, 3.25F}}, {0},
};
static const Spot home[] = {
    {"Hearth", {-3, 0, 0}, 90}, {"Rug", {-0.6F, 0, 0.3F}}, {"Bed", {2.35F, 0, -0.95F}},
    {"Shelves", {-1.7F, 0, -2}}, {"Table", {0.6F, 0, -1.4F}}, {"Candle", {0.8F, 0.8F, -1.2F}},
    {"Wall torch", {1, 0.1F, 2.25F}}, {0},
};
static const Spot workshop[] = {
    {"Hearth", {-3, 0, 0}, 90}, {"Table", {0.4F, 0, -1.3F}}, {"Candle", {0.6F, 0.8F, -1.1F}},
    {"Shelves", {2.1F, 0, -2}}, {"Crate", {-1.4F, 0, -1.5F}, 8}, {"Bench", {0, 0, 1.6F}},
    {"Wall torch", {3.25F, 0.1F, 0}, 90}, {0},
};
static const Spot hut[] = {
    {"Bed", {-1.35F, 0, -0.95F}}, {"Barrel", {1.4F, 0, -1.4F}}, {"Candle", {1.4F, 0.95F, -1.4F}},
    {"Rug", {0.4F, 0, 0.4F}, 90, 0.8F}, {"Wall torch", {0, 0.1F, 2.25F}}, {0},
};
static const Spot chapel[] = {
    {"Table", {-3.1F, 0, 0}, 90}, {"Candle", {-3, 0.8F, 0.5F}}, {"Candle", {-3, 0.8F, -0.5F}},
    {"Rug", {-1.5F, 0, 0}}, {"Bench", {0.2F, 0, -1}, 90}, {"Bench", {1.4F, 0, -1}, 90},
    {"Bench", {2.6F, 0, -1}, 90}, {"Wall torch", {4, 0.2F, 0}, -90},
    {"Wall torch", {0, 0.2F, 2.25F}}, {"Wall torch", {2, 0.2F, 2.25F}}, {0},
};

static const House houses[] = {
    {"Inn", PLOT_INN, "Timber", "Shingle", "wdww -w- --w- ---", "wwww w-w -ww- w-w", inn},
    {"Bakery", PLOT_BAKERY, "Timber", "Slate", "wdw w- -w- --", "w-w w- -w- w-", home},
    {"Weaver", PLOT_WEAVER, "Timber", "Slate", "-w- dw -ww --", NULL, workshop},
    {"Cottage", PLOT_COTTAGE, "Timber", "Thatch", "w-w wd -w- --", NULL, workshop},
    {"Farm", PLOT_FARM, "Timber", "Shingle", "wdw w- -w- --", NULL, home},
    {"Fisher's hut", PLOT_FISHER, "Stone", "Thatch", "wd w- -- -w", NULL, hut},
    {"Chapel", PLOT_CHAPEL, "Stone", "Slate", "wwdw ww wwww --", NULL, chapel},
};
/* clang-format on */

/* One side of a house: its middle at floor level, and the way that it faces. */
typedef struct {
    vec3s middle;
    int yaw;
    int half_length;
} Side;

static vec3s turned(vec3s offset, int yaw)
{
    const mat4s matrix = sc_transform_matrix(&(ScTransform){ORIGIN, V(0, yaw, 0), V(1, 1, 1)});
    return sc_matrix_point(&matrix, offset);
}

/* 0 is the front, and 2 the back. */
static Side side_of(const Plot *plot, int index)
{
    const int yaw = plot->yaw + 90 * index;
    const bool gable = index % 2 == 1;
    const vec3s out = turned(V(0, 0, gable ? plot->half_width : plot->half_depth), yaw);
    return (Side){glms_vec3_add(plot->centre, out), yaw,
                  gable ? plot->half_depth : plot->half_width};
}

/* Takes over `piece`. */
static void attach(Site *site, Side side, char *piece, vec3s offset, vec3s scale)
{
    const vec3s position = glms_vec3_add(side.middle, turned(offset, side.yaw));
    site_transform(site, piece, (ScTransform){position, V(0, side.yaw, 0), scale});
    g_free(piece);
}

static void add_storey(Site *site, const House *house, const char *bays, float height)
{
    g_auto(GStrv) sides = g_strsplit(bays, " ", -1);
    for (int index = 0; index < 4; index++) {
        const Side side = side_of(&plots[house->plot], index);
        g_assert((int)strlen(sides[index]) == side.half_length);
        for (int bay = 0; bay < side.half_length; bay++) {
            const char letter = sides[index][bay];
            const char *kind = letter == 'd' ? "doorway" : letter == 'w' ? "window" : "wall";
            attach(site, side,
                   g_strdup_printf("%s %s%s", house->walls, height > 0 ? "upper " : "", kind),
                   V(BAY * bay + 1 - side.half_length, height, 0), V(1, 1, 1));
        }
    }
}

static void add_roof_side(Site *site, const House *house, Side side, float eaves)
{
    const int reach = plots[house->plot].half_depth;
    for (int x = 1 - side.half_length; x < side.half_length; x += (int)BAY)
        attach(site, side, g_strdup_printf("%s roof %d", house->roof, reach), V(x, eaves, 0),
               V(1, 1, 1));
    for (int mirror = -1; mirror <= 1; mirror += 2)
        attach(site, side, g_strdup_printf("%s verge %d", house->roof, reach),
               V(mirror * side.half_length, eaves, 0), V(mirror, 1, 1));
}

static void add_gable(Site *site, const House *house, Side side, float eaves)
{
    attach(site, side, g_strdup_printf("%s gable %d", house->walls, side.half_length),
           V(0, eaves, 0), V(1, 1, 1));
}

/* On the ridge, over a hearth in the middle of the left gable. */
static void add_chimney(Site *site, const Plot *plot, float eaves)
{
    const vec3s offset = V(0.4 - plot->half_width, eaves + plot->half_depth * ROOF_PITCH - 0.1, 0);
    const vec3s foot = glms_vec3_add(plot->centre, turned(offset, plot->yaw));
    site_place(site, (Spot){"Chimney", foot});
    site_place(site, (Spot){"Smoke", sc_vec3_step(foot, UP, 2)});
}

static void add_roof(Site *site, const House *house, float eaves)
{
    const Plot *plot = &plots[house->plot];
    for (int index = 0; index < 4; index++) {
        const Side side = side_of(plot, index);
        attach(site, side, g_strdup_printf("%s corner", house->walls), V(side.half_length, 0, 0),
               V(1, eaves / WALL_HEIGHT, 1));
        if (index % 2 == 0)
            add_roof_side(site, house, side, eaves);
        else
            add_gable(site, house, side, eaves);
    }
    const Side front = side_of(plot, 0);
    for (int x = 2 - plot->half_width; x < plot->half_width - 1; x += 4) {
        const float along = plot->half_width == 3 ? x + 1 : x;
        attach(site, front, g_strdup_printf("%s dormer", house->roof), V(along, eaves + 0.85, -0.2),
               V(1, 1, 1));
    }
    if (strcmp(house->furniture[0].piece, "Hearth") == 0)
        add_chimney(site, plot, eaves);
}

static void add_interior(Site *site, const House *house)
{
    const Plot *plot = &plots[house->plot];
    const Side room = {plot->centre, plot->yaw};
    for (int z = 1 - plot->half_depth; z < plot->half_depth; z += (int)BAY) {
        for (int x = 1 - plot->half_width; x < plot->half_width; x += (int)BAY) {
            attach(site, room, g_strdup_printf("%s floor", house->walls), V(x, 0, z), V(1, 1, 1));
            if (house->upper_bays != NULL)
                attach(site, room, g_strdup("Ceiling"), V(x, 0, z), V(1, 1, 1));
        }
    }
    for (const Spot *spot = house->furniture; spot->piece != NULL; spot++) {
        const vec3s at = glms_vec3_add(plot->centre, turned(spot->at, plot->yaw));
        site_place(site, (Spot){spot->piece, sc_vec3_step(at, UP, FLOOR_HEIGHT),
                                spot->yaw + plot->yaw, spot->size});
    }
}

void add_houses(Site *site)
{
    for (const House *house = houses; house < houses + COUNT(houses); house++) {
        site->place = house->name;
        add_storey(site, house, house->bays, 0);
        if (house->upper_bays != NULL)
            add_storey(site, house, house->upper_bays, WALL_HEIGHT);
        add_roof(site, house, WALL_HEIGHT + (house->upper_bays != NULL ? UPPER_WALL_HEIGHT : 0));
        add_interior(site, house);
    }
}
