/* The sea with its surf, and the brook that falls from the mountain. */
#include "land/patches.h"
#include "land/terrain.h"

#define SEA_STEP 2
#define SEA_PATCH_SIDE 6
#define SEA_COLUMNS (2 * MAP_HALF_WIDTH / SEA_STEP + 1)
#define SEA_ROWS (2 * MAP_HALF_DEPTH / SEA_STEP + 1)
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
    const float deep = ease(0, 6, distance + 1.2F * noise(at, 5));
    const vec3s tint = glms_vec3_lerp(V(0.85, 1.1, 0.95), V(0.55, 0.5, 0.68), deep);
    const float opacity = glm_lerp(0.7F, 1, ease(0, 3, distance)) * sea_opacity(at);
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
            wet |= points[quad[corner]].from_shore > -0.7F;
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

static void add_brook(Patches *patches)
{
    /* clang-format off */
    static const Knot course[] = {
        {{8, 11.6F, -24}, 2}, {{8, 11.6F, -20}, 2}, {{8, 11.6F, -16.4F}, 1.3F},
        {{8, 11.2F, -15.4F}, 1}, {{8, 9.6F, -14.7F}, 1.1F}, {{8, 7.1F, -14.2F}, 1.3F},
        {{8, 7.1F, -13.6F}, 2.2F}, {{8, 7.1F, -11}, 2}, {{8, 7.1F, -8.4F}, 1.5F},
        {{8, 6.6F, -7.6F}, 1.3F}, {{8, 4.5F, -7}, 1.3F}, {{8, 1.8F, -6.7F}, 1.45F},
        {{8, SEA_LEVEL, -6.5F}, 1.7F},
    };
    /* clang-format on */
    const float cells = look_of(FALLS)->cells;
    float flowed = 0;
    for (int i = 1; i < COUNT(course); i++) {
        const float length = glms_vec3_distance(course[i - 1].at, course[i].at);
        ScVertex corners[4];
        for (int corner = 0; corner < 4; corner++) {
            const bool lower = corner == 1 || corner == 2;
            const Knot knot = course[i - 1 + lower];
            const float across = corner < 2 ? -knot.radius : knot.radius;
            const vec2s uv = {{across / cells, (flowed + length * lower) / cells}};
            corners[corner] = (ScVertex){sc_vec3_step(knot.at, V(1, 0, 0), across), UP, uv,
                                         tinted(V(0.8, 0.85, 0.95), 0.88F)};
        }
        shape_polygon(patches_at(patches, course[i].at), FALLS, corners, 4);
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
