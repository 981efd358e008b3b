#include "model/game/probes.h"

#define FADE 0.25F

/* A probe that is near a point. */
typedef struct {
    guint index;
    float weight;
    float outside; /* how far the point is beyond its reach or its planes; below 0 inside */
} Neighbor;

typedef void (*NeighborFunc)(const Neighbor *neighbor, gpointer data);

ScProbes *sc_probes_new(float reach)
{
    ScProbes *probes = g_new(ScProbes, 1);
    *probes = (ScProbes){
        .reach = reach,
        .fade = FADE,
        .list = g_array_new(FALSE, FALSE, sizeof(ScProbe)),
        .planes = g_array_new(FALSE, FALSE, sizeof(ScProbePlane)),
        .cubes = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .columns = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
    };
    return probes;
}

void sc_probes_free(ScProbes *probes)
{
    g_array_unref(probes->list);
    g_array_unref(probes->planes);
    g_hash_table_unref(probes->cubes);
    g_hash_table_unref(probes->columns);
    g_free(probes);
}

/* Columns are a reach wide. Those that share a key are far apart, which only costs time. */
static gpointer column_key(const ScProbes *probes, vec3s point, int east, int south)
{
    const guint x = (guint)(lroundf(floorf(point.x / probes->reach)) + east);
    const guint z = (guint)(lroundf(floorf(point.z / probes->reach)) + south);
    return GUINT_TO_POINTER(x * 65521U + z);
}

void sc_probes_add(ScProbes *probes, vec3s position, const ScProbePlane *planes, guint count)
{
    gpointer key = column_key(probes, position, 0, 0);
    if (!g_hash_table_contains(probes->columns, key))
        g_hash_table_insert(probes->columns, key, g_array_new(FALSE, FALSE, sizeof(guint)));
    g_array_append_val(g_hash_table_lookup(probes->columns, key), probes->list->len);
    const ScProbe probe = {position, probes->planes->len, count};
    g_array_append_val(probes->list, probe);
    g_array_append_vals(probes->planes, planes, count);
}

void sc_probes_set_cubes(ScProbes *probes, ScId scenario, ScAmbientCube *cubes)
{
    g_hash_table_insert(probes->cubes, GUINT_TO_POINTER(scenario), cubes);
}

const ScAmbientCube *sc_probes_cubes(const ScProbes *probes, ScId scenario)
{
    const ScAmbientCube *cubes = g_hash_table_lookup(probes->cubes, GUINT_TO_POINTER(scenario));
    return cubes != NULL ? cubes : g_hash_table_lookup(probes->cubes, GUINT_TO_POINTER(SC_NO_ID));
}

vec3s sc_cube_side_normal(int side)
{
    vec3s normal = glms_vec3_zero();
    normal.raw[side / 2] = side % 2 == 0 ? 1 : -1;
    return normal;
}

vec3s sc_cube_light(const vec3s sides[SC_CUBE_SIDES], vec3s normal)
{
    vec3s sum = glms_vec3_zero();
    for (int axis = 0; axis < 3; axis++) {
        const float along = normal.raw[axis];
        sum = sc_vec3_step(sum, sides[2 * axis + (along < 0)], along * along);
    }
    return sum;
}

static Neighbor weigh(const ScProbes *probes, guint index, vec3s offset)
{
    const ScProbe *probe = &g_array_index(probes->list, ScProbe, index);
    float inside = INFINITY;
    for (guint i = 0; i < probe->plane_count; i++) {
        const ScProbePlane *plane =
            &g_array_index(probes->planes, ScProbePlane, probe->first_plane + i);
        inside = fminf(inside, glms_vec3_dot(plane->normal, offset) + plane->distance);
    }
    const float distance = glms_vec3_norm(offset);
    const float nearness = fmaxf(1 - distance / probes->reach, 0);
    return (Neighbor){index, nearness * nearness * glm_clamp(inside / probes->fade, 0, 1),
                      fmaxf(distance - probes->reach, -inside)};
}

/* Visits those within `reaches` times the reach along the ground. */
static void visit(const ScProbes *probes, vec3s point, int reaches, NeighborFunc func,
                  gpointer data)
{
    const int side = 2 * reaches + 1;
    for (int cell = 0; cell < side * side; cell++) {
        const GArray *column =
            g_hash_table_lookup(probes->columns, column_key(probes, point, cell % side - reaches,
                                                            cell / side - reaches));
        for (guint i = 0; column != NULL && i < column->len; i++) {
            const guint index = g_array_index(column, guint, i);
            const vec3s offset =
                glms_vec3_sub(point, g_array_index(probes->list, ScProbe, index).position);
            if (hypotf(offset.x, offset.z) >= (float)reaches * probes->reach)
                continue;
            const Neighbor neighbor = weigh(probes, index, offset);
            func(&neighbor, data);
        }
    }
}

static void add_weight(const Neighbor *neighbor, gpointer sum)
{
    *(float *)sum += neighbor->weight;
}

float sc_probes_weight_at(const ScProbes *probes, vec3s point)
{
    float sum = 0;
    visit(probes, point, 1, add_weight, &sum);
    return sum;
}

typedef struct {
    const ScAmbientCube *from, *to;
    float amount;
    vec3s sides[SC_CUBE_SIDES];
    float weight;
} Mean;

static void add_cube(const Neighbor *neighbor, gpointer data)
{
    Mean *mean = data;
    mean->weight += neighbor->weight;
    for (int side = 0; neighbor->weight > 0 && side < SC_CUBE_SIDES; side++) {
        const vec3s light =
            glms_vec3_lerp(sc_color_doubled(mean->from[neighbor->index].sides[side]),
                           sc_color_doubled(mean->to[neighbor->index].sides[side]), mean->amount);
        mean->sides[side] = sc_vec3_step(mean->sides[side], light, neighbor->weight);
    }
}

static void keep_nearest(const Neighbor *neighbor, gpointer data)
{
    Neighbor *nearest = data;
    if (neighbor->outside < nearest->outside)
        *nearest = (Neighbor){neighbor->index, 1, neighbor->outside};
}

bool sc_probes_light_at(const ScProbes *probes, ScScenarioBlend blend, vec3s point,
                        vec3s sides[SC_CUBE_SIDES])
{
    Mean mean = {sc_probes_cubes(probes, blend.from), sc_probes_cubes(probes, blend.to),
                 blend.amount};
    visit(probes, point, 1, add_cube, &mean);
    if (mean.weight == 0) {
        Neighbor nearest = {.outside = INFINITY};
        visit(probes, point, 2, keep_nearest, &nearest);
        add_cube(&nearest, &mean);
    }
    for (int side = 0; mean.weight > 0 && side < SC_CUBE_SIDES; side++)
        sides[side] = glms_vec3_divs(mean.sides[side], mean.weight);
    return mean.weight > 0;
}
