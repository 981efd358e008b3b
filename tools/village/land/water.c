/* The sea with its surf, and the brook that falls from the mountain. */
#include "land/patches.h"
#include "land/terrain.h"

#define SEA_STEP 3
#define SEA_PATCH_SIDE 6
#define SEA_COLUMNS (2 * MAP_HALF_WIDTH / SEA_STEP + 1)
#define SEA_ROWS (2 * MAP_HALF_DEPTH / SEA_STEP + 1)
#define BROOK_STRIPS 3
#define SURF_WIDTH 0.9F
#define SURF_LIFT 0.04F

typedef struct {
    ScVertex vertex;
    float from_shore; /* negative on land */
} SeaPoint;

static ScVertex level_vertex(vec3s at, Material material, ScRgba color)
{
    return (ScVertex){at, UP, glms_vec2_divs((vec2s){{at.x, at.z}}, look_of(material)->cells),
                      color};
}

/* The open sea fades into the background inside a rounded square, so the world has no rim. */
static float sea_opacity(vec3s at)
{
    const float x = fabsf(at.x) / MAP_HALF_WIDTH;
    const float z = fabsf(at.z) / MAP_HALF_DEPTH;
    return ease(1, 0.55F, x * x * x + z * z * z);
}

static SeaPoint sea_point(const Land *land, const GArray *shore, vec3s at)
{
    float distance = INFINITY;
    for (guint i = 0; i < shore->len; i++)
        distance = MIN(distance, map_distance(at, g_array_index(shore, LandPoint, i).position));
    if (land_below(land, V(at.x, SKY, at.z)).position.y > SEA_LEVEL)
        distance = -distance;
    const float deep = ease(0, 5, distance + 1.2F * noise(at, 5));
    const vec3s blue = glms_vec3_lerp(V(0.75, 1.05, 0.92), V(0.55, 0.5, 0.68), deep);
    const float sunset = deep * ease(5, -35, at.x - 0.4F * at.z);
    const vec3s tint = sc_vec3_step(blue, V(0.55, 0.08, 0.05), sunset);
    /* The foot of a cliff must not show through the fading rim. */
    const float inshore = ease(4.5F, 3, distance);
    const float opacity = glm_lerp(0.75F, 1, ease(0, 3, distance)) * MAX(sea_opacity(at), inshore);
    return (SeaPoint){level_vertex(at, WATER, tinted(tint, opacity)), distance};
}

static void add_sea(Patches *patches, const Land *land, const GArray *shore)
{
    g_autofree SeaPoint *points = g_new(SeaPoint, SEA_COLUMNS * SEA_ROWS);
    for (int i = 0; i < SEA_COLUMNS * SEA_ROWS; i++) {
        const int row = i / SEA_COLUMNS;
        const vec3s at = V(i % SEA_COLUMNS * SEA_STEP - MAP_HALF_WIDTH, SEA_LEVEL,
                           row * SEA_STEP - MAP_HALF_DEPTH);
        points[i] = sea_point(land, shore, at);
        if (row == 0 || i % SEA_COLUMNS == 0)
            continue;
        const int quad[] = {i - SEA_COLUMNS - 1, i - 1, i, i - SEA_COLUMNS};
        ScVertex corners[4];
        bool shows = false;
        bool wet = false;
        for (int corner = 0; corner < 4; corner++) {
            corners[corner] = points[quad[corner]].vertex;
            shows |= corners[corner].color.a > 0;
            wet |= points[quad[corner]].from_shore > -1.4F;
        }
        if (shows && wet)
            shape_polygon(patches_at(patches, corners[0].position), WATER, corners, 4);
    }
}

/* Where the quad that starts with `triangle` goes into the sea, and where it comes out again. */
static bool waterline_of(const Land *land, guint triangle, LandPoint ends[2])
{
    const LandPoint quad[] = {land_corner(land, triangle, 0), land_corner(land, triangle, 1),
                              land_corner(land, triangle, 2), land_corner(land, triangle + 1, 2)};
    int crossings = 0;
    for (int i = 0; i < 4; i++) {
        const LandPoint from = quad[i];
        const LandPoint to = quad[(i + 1) % 4];
        if ((from.position.y < SEA_LEVEL) == (to.position.y < SEA_LEVEL))
            continue;
        const float share = (SEA_LEVEL - from.position.y) / (to.position.y - from.position.y);
        const vec3s normal = glms_vec3_lerp(from.normal, to.normal, share);
        ends[from.position.y < SEA_LEVEL] =
            (LandPoint){glms_vec3_lerp(from.position, to.position, share),
                        glms_vec3_normalize(V(normal.x, 0, normal.z))};
        crossings++;
    }
    return crossings > 0;
}

static void add_surf(Patches *patches, const LandPoint ends[2])
{
    ScVertex corners[4];
    for (int i = 0; i < 4; i++) {
        const LandPoint end = ends[i / 2];
        const bool outer = i == 1 || i == 2;
        vec3s at = sc_vec3_step(end.position, end.normal, outer ? SURF_WIDTH : -0.2F);
        at.y += SURF_LIFT;
        corners[i] = level_vertex(at, SURF, tinted(V(0.72, 0.75, 0.85), outer ? 0.3F : 0.8F));
    }
    shape_polygon(patches_at(patches, ends[0].position), SURF, corners, 4);
}

/* Three strips wide: it thins out towards its banks. Where it is steep, it is white. */
static ScVertex brook_vertex(Knot knot, int strip, float flowed, float whiteness)
{
    static const float across[BROOK_STRIPS + 1] = {-1, -0.6F, 0.6F, 1};
    const bool bank = strip == 0 || strip == BROOK_STRIPS;
    const vec3s offset = V(across[strip] * knot.radius, 0, bank ? 0 : 0.25F * whiteness);
    const vec3s tint = glms_vec3_lerp(V(0.45, 0.62, 0.72), V(1, 1, 1.05), whiteness);
    return (ScVertex){
        glms_vec3_add(knot.at, offset), UP,
        glms_vec2_divs((vec2s){{across[strip] * 1.5F, flowed}}, look_of(FALLS)->cells),
        tinted(tint, bank ? 0.25F : 0.92F)};
}

static void add_brook(Patches *patches)
{
    /* clang-format off */
    static const struct {
        Knot knot;
        float whiteness;
    } course[] = {
        {{{8, 11.7F, -25}, 2.4F}, 0},        {{{8, 11.7F, -20}, 2.4F}, 0},
        {{{8, 11.7F, -16.4F}, 1.5F}, 0.2F},  {{{8, 11.2F, -15.2F}, 1.1F}, 0.9F},
        {{{8, 9.6F, -14.3F}, 1.2F}, 0.4F},   {{{8, 7.2F, -13.6F}, 1.5F}, 1},
        {{{8, 7.2F, -12.8F}, 2.4F}, 0.4F},   {{{8, 7.2F, -11}, 2.2F}, 0},
        {{{8, 7.15F, -8.4F}, 1.7F}, 0.2F},   {{{8, 6.6F, -7.6F}, 1.4F}, 0.9F},
        {{{8, 4.5F, -7}, 1.4F}, 0.3F},       {{{8, 1.8F, -6.7F}, 1.6F}, 0.5F},
        {{{8, SEA_LEVEL, -6.5F}, 1.9F}, 1},
    };
    /* clang-format on */
    float flowed = 0;
    for (int i = 1; i < COUNT(course); i++) {
        const float length = glms_vec3_distance(course[i - 1].knot.at, course[i].knot.at);
        for (int strip = 0; strip < BROOK_STRIPS; strip++) {
            ScVertex corners[4];
            for (int corner = 0; corner < 4; corner++) {
                const bool lower = corner == 1 || corner == 2;
                corners[corner] =
                    brook_vertex(course[i - 1 + lower].knot, strip + corner / 2,
                                 flowed + length * lower, course[i - 1 + lower].whiteness);
            }
            shape_polygon(patches_at(patches, course[i].knot.at), FALLS, corners, 4);
        }
        flowed += length;
    }
}

void add_water(Site *site)
{
    Patches *sea = patches_new("Sea", SEA_PATCH_SIDE);
    g_autoptr(GArray) shore = g_array_new(FALSE, FALSE, sizeof(LandPoint));
    for (guint i = 0; i < site->land->triangles->len; i += 2) {
        LandPoint ends[2] = {0};
        if (!waterline_of(site->land, i, ends))
            continue;
        g_array_append_val(shore, ends[0]);
        add_surf(sea, ends);
    }
    add_sea(sea, site->land, shore);
    patches_place(sea, site, PIECE_AIRY, "Sea");

    Patches *brook = patches_new("Waterfall", SEA_PATCH_SIDE);
    add_brook(brook);
    patches_place(brook, site, PIECE_AIRY, NULL);
}
