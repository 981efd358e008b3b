/* Covers the land in rock, sand, grass, dirt and cobbles.
 *
 * A triangle is drawn in the highest layer that covers all of it. A layer that covers a part lies
 * just above as a cut-out: its vertex alpha fades across the border, and the alpha of its texture
 * says which pixels go first, so the border is ragged pixel by pixel. */
#include "land/field.h"
#include "land/patches.h"
#include "land/terrain.h"

#define PATCH_SIDE 4
#define ALPHA_AT_BORDER 0.53F
#define ALPHA_PER_CELL 0.5F
#define LIFT_PER_LAYER 0.018F

typedef enum {
    LAYER_ROCK,
    LAYER_SAND,
    LAYER_GRASS,
    LAYER_DIRT,
    LAYER_COBBLES,
    LAYER_COUNT
} Layer;

static const struct {
    Material whole, edge;
} materials[LAYER_COUNT] = {
    {ROCK}, {SAND, SAND_EDGE}, {GRASS, GRASS_EDGE}, {DIRT, DIRT_EDGE}, {COBBLES, COBBLES_EDGE},
};

typedef struct {
    LandPoint point;
    float alpha[LAYER_COUNT];
    float in_cave; /* 0..1 */
} Cover;

/* How far inside the cobbled streets a point is, in cells. */
static float paving(vec3s at)
{
    const Knot street = knot_between((Knot){SQUARE_CENTRE}, (Knot){V(12.5, 0, 5)}, at);
    return MAX(SQUARE_RADIUS - map_distance(at, SQUARE_CENTRE), 1.1F - map_distance(at, street.at));
}

static Cover cover_of(LandPoint point)
{
    const vec3s at = point.position;
    const float wobble = 0.25F * noise(at, 1.8F);
    const float level = 5 * (point.normal.y - 0.62F) + wobble;
    const float in_cave = ease(1.2F, 0.6F, cave_distance(at)) * ease(-4.5F, -7.5F, at.z);
    const float trodden = MAX(-course_distance(paths, at), paving(at) + 0.7F) + wobble;
    const float dry = 4 * (at.y + 0.3F);
    const float cells_inside[LAYER_COUNT] = {
        [LAYER_ROCK] = 1,
        [LAYER_SAND] = MIN(MIN(level, 1.2F - dry * 0.5F), MIN(at.z - 13, 7 - fabsf(at.x + 3) / 2)),
        [LAYER_GRASS] = MIN(MIN(level, dry + wobble), 1 - 3 * in_cave),
        [LAYER_DIRT] = MIN(MIN(level, dry), MAX(trodden, 3 * in_cave - 2)),
        [LAYER_COBBLES] = MIN(level, paving(at) + wobble),
    };
    Cover cover = {point, .in_cave = in_cave};
    for (Layer layer = 0; layer < LAYER_COUNT; layer++)
        cover.alpha[layer] = glm_clamp_zo(ALPHA_AT_BORDER + ALPHA_PER_CELL * cells_inside[layer]);
    return cover;
}

/* Broad patches of colour, which hide how often the textures repeat. */
static vec3s tint_of(const Cover *cover, Layer layer)
{
    const vec3s at = cover->point.position;
    vec3s tint = glms_vec3_broadcast(1 + 0.07F * noise(at, 2.5F));
    if (layer == LAYER_GRASS)
        tint = sc_vec3_step(tint, V(0.2, 0.1, -0.06), noise(at, 7));
    if (layer == LAYER_ROCK)
        tint = sc_vec3_step(tint, V(0.2, 0.13, 0.06), noise(V(at.x, at.y * 5, at.z), 9));
    /* Darkest just inside the mouth, so that it reads as a hole from across the village. */
    const vec3s gloom = glms_vec3_lerp(V(0.4, 0.4, 0.5), V(0.9, 0.9, 0.95), ease(-8, -13, at.z));
    tint = glms_vec3_lerp(tint, gloom, cover->in_cave);
    return glms_vec3_lerp(tint, V(0.45, 0.7, 0.85), ease(SEA_LEVEL + 0.5F, SEA_LEVEL - 1, at.y));
}

/* Where a layer is whole it has to meet the triangles that are drawn in it. */
static float lift_of(const Cover *cover, Layer layer)
{
    for (Layer above = layer; above < LAYER_COUNT; above++) {
        if (cover->alpha[above] >= EDGE_WHOLE_ALPHA)
            return 0;
    }
    return LIFT_PER_LAYER * layer;
}

/* Rock is projected from the side that it faces most, and everything else from above. */
static vec2s projected(vec3s at, vec3s facing, Layer layer)
{
    const vec3s size = glms_vec3_abs(facing);
    if (layer != LAYER_ROCK || size.y > 1.3F * MAX(size.x, size.z))
        return (vec2s){{at.x, at.z}};
    return (vec2s){{size.x > size.z ? at.z : at.x, -at.y}};
}

static void add_layer(Shape *shape, const Cover *const covers[3], vec3s facing, Layer layer,
                      bool edge)
{
    const Material material = edge ? materials[layer].edge : materials[layer].whole;
    ScVertex corners[3];
    for (int i = 0; i < 3; i++) {
        const LandPoint point = covers[i]->point;
        corners[i] = (ScVertex){
            sc_vec3_step(point.position, point.normal, edge ? lift_of(covers[i], layer) : 0),
            point.normal,
            glms_vec2_divs(projected(point.position, facing, layer), look_of(material)->cells),
            tinted(tint_of(covers[i], layer), edge ? covers[i]->alpha[layer] : 1),
        };
    }
    shape_polygon(shape, material, corners, 3);
}

static void add_layers(Shape *ground, Shape *edges, const Cover *const covers[3], vec3s facing)
{
    for (int layer = LAYER_COUNT - 1; layer >= 0; layer--) {
        const vec3s alphas =
            V(covers[0]->alpha[layer], covers[1]->alpha[layer], covers[2]->alpha[layer]);
        if (glms_vec3_min(alphas) >= EDGE_WHOLE_ALPHA) {
            add_layer(ground, covers, facing, layer, false);
            return;
        }
        if (glms_vec3_max(alphas) > EDGE_CUTOFF)
            add_layer(edges, covers, facing, layer, true);
    }
}

void add_ground(Site *site)
{
    const Land *land = site->land;
    g_autofree Cover *covers = g_new(Cover, land->points->len);
    for (guint i = 0; i < land->points->len; i++)
        covers[i] = cover_of(g_array_index(land->points, LandPoint, i));

    Patches *ground = patches_new("Ground", PATCH_SIDE);
    Patches *cave = patches_new("Cave", PATCH_SIDE);
    Patches *edges = patches_new("Ground edges", PATCH_SIDE);
    for (guint i = 0; i < land->triangles->len; i++) {
        const int *corners = g_array_index(land->triangles, LandTriangle, i).corners;
        const Cover *const three[] = {covers + corners[0], covers + corners[1],
                                      covers + corners[2]};
        vec3s middle = ORIGIN;
        vec3s facing = ORIGIN;
        /* Of the whole quad, so that its halves share a tile and a projection. */
        for (int corner = 0; corner < 6; corner++) {
            const LandPoint point = land_corner(land, i - i % 2 + corner / 3, corner % 3);
            middle = sc_vec3_step(middle, point.position, 1.0F / 6);
            facing = glms_vec3_add(facing, point.normal);
        }
        Patches *patches = three[0]->in_cave > 0.5F ? cave : ground;
        add_layers(patches_at(patches, middle), patches_at(edges, middle), three, facing);
    }
    patches_place(ground, site, PIECE_SOLID, NULL);
    patches_place(cave, site, PIECE_SOLID, NULL);
    /* Tiles of their own, because they must not shade the ground that they lie on. */
    patches_place(edges, site, PIECE_AIRY, NULL);
}
