#include "editor/exchange/ps1/sort-bias.h"

#include "editor/spatial/ray-scene.h"
#include "editor/threads/parallel.h"

/* Views are sampled with so many rays each. */
#define RAYS_PER_VIEW 32
#define VIEWS_PER_TRIANGLE 2
#define MIN_VIEWS 2048
#define MAX_VIEWS 32768
#define MIN_FLOOR_NORMAL_Y 0.7F
#define MAX_PITCH 20.0F
/* In cells. */
#define EYE_HEIGHT 1.6F
#define NEAREST 1.0F
#define FARTHEST 20.0F
#define MAX_GAP 6.0F /* between two hits that could be drawn in the wrong order */
#define MIN_GAP 0.002F
/* In steps. An order that holds by less than the margin counts as half wrong, since views that were
 * not sampled will break it. */
#define MAX_BIAS 64
#define MARGIN 6
#define STEPS_PER_MISTAKE 24 /* so much bias is worth half a wrong ray */
#define SWEEPS 5

/* A ray on which `front` hides `back`. */
typedef struct {
    uint32_t front, back;
    int32_t needed; /* the least by which the bias of `back` must exceed that of `front` */
} Order;

typedef struct {
    const ScSortedTriangle *triangles;
    float step;
    ScRayScene *scene;
    vec3s *normals, *middles;
    GArray *floors;  /* guint */
    GArray **orders; /* Order, for each view */
} Sampler;

/* Evenly spread from 0 to 1, and unlike for each `dimension` up to 5. */
static float spread(size_t index, int dimension)
{
    static const double primes[] = {2, 3, 5, 7, 11, 13};
    return (float)fmod((double)index * sqrt(primes[dimension]), 1);
}

static bool faces(const Sampler *sampler, uint32_t triangle, vec3s direction)
{
    return sampler->triangles[triangle].double_sided ||
           glms_vec3_dot(sampler->normals[triangle], direction) < 0;
}

/* What the console sorts by. The height parts floors and ceilings from what is beyond them. */
static float depth_of(const Sampler *sampler, uint32_t triangle, vec3s eye, vec3s forward)
{
    float height = 0;
    for (int i = 0; i < 3; i++)
        height += fabsf(sampler->triangles[triangle].facet.corners[i].y - eye.y) / 3;
    return glms_vec3_dot(glms_vec3_sub(sampler->middles[triangle], eye), forward) + height;
}

static void sample_ray(const Sampler *sampler, ScRay ray, vec3s forward, GArray *orders)
{
    ScRayHit front;
    /* From inside a wall, the back of a triangle comes first. */
    if (!sc_ray_scene_nearest(sampler->scene, ray, &front) || front.distance < NEAREST ||
        front.distance > FARTHEST || !faces(sampler, front.triangle, ray.direction))
        return;
    const vec3s eye = ray.origin;
    ray.origin = sc_vec3_step(ray.origin, ray.direction, front.distance + MIN_GAP);
    ScCrossings behind;
    sc_ray_scene_crossings(sampler->scene, ray, MAX_GAP, &behind);
    for (int i = 0; i < behind.count; i++) {
        const uint32_t back = behind.hits[i].triangle;
        const float lead =
            depth_of(sampler, front.triangle, eye, forward) - depth_of(sampler, back, eye, forward);
        const Order order = {front.triangle, back, (int32_t)ceilf(lead / sampler->step + 0.5F)};
        if (back != front.triangle && faces(sampler, back, ray.direction))
            g_array_append_val(orders, order);
    }
}

/* Each floor has the same chance whatever its size, which favours the places that have detail. */
static void sample_views(size_t first, size_t end, gpointer data)
{
    const Sampler *sampler = data;
    for (size_t view = first; view < end; view++) {
        const guint floor =
            g_array_index(sampler->floors, guint,
                          (guint)(spread(view, 0) * sampler->floors->len) % sampler->floors->len);
        const vec3s *corners = sampler->triangles[floor].facet.corners;
        vec3s eye =
            glms_vec3_lerp(corners[0], glms_vec3_lerp(corners[1], corners[2], spread(view, 1)),
                           sqrtf(spread(view, 2)));
        eye.y += EYE_HEIGHT;
        sampler->orders[view] = g_array_new(FALSE, FALSE, sizeof(Order));
        for (size_t ray = view * RAYS_PER_VIEW; ray < (view + 1) * RAYS_PER_VIEW; ray++) {
            const float heading = 360 * spread(ray, 0);
            const float pitch = MAX_PITCH * (spread(ray, 3) + spread(ray, 1) - 1);
            /* A console's picture is 64 by 50 degrees. */
            const vec3s direction = sc_direction_from_angles(heading + 64 * (spread(ray, 4) - 0.5F),
                                                             pitch + 50 * (spread(ray, 5) - 0.5F));
            sample_ray(sampler, (ScRay){eye, direction}, sc_direction_from_angles(heading, pitch),
                       sampler->orders[view]);
        }
    }
}

/* An order as one of its two triangles sees it. */
typedef struct {
    uint32_t other;
    int16_t needed;
    bool in_front;
} Tie;

/* Those of triangle i run from starts[i] to starts[i + 1]. */
static Tie *list_ties(GArray *const *orders, guint views, guint count, guint *starts)
{
    Tie *ties = NULL;
    for (int pass = 0; pass < 2; pass++) {
        for (guint view = 0; view < views; view++) {
            for (guint i = 0; i < orders[view]->len; i++) {
                const Order order = g_array_index(orders[view], Order, i);
                if (pass == 0) {
                    starts[order.front]++;
                    starts[order.back]++;
                } else {
                    ties[--starts[order.front]] = (Tie){order.back, (int16_t)order.needed, true};
                    ties[--starts[order.back]] = (Tie){order.front, (int16_t)order.needed, false};
                }
            }
        }
        for (guint i = 0; pass == 0 && i < count; i++)
            starts[i + 1] += starts[i];
        ties = pass == 0 ? g_new(Tie, starts[count] + 1) : ties;
    }
    return ties;
}

/* With the biases of all others as they are. */
static int8_t best_bias(const Tie *ties, guint count, const int8_t *biases)
{
    /* How the number of mistakes changes from one bias to the next. */
    int changes[2 * MAX_BIAS + 2] = {0};
    for (const Tie *tie = ties; tie < ties + count; tie++) {
        for (int margin = 0; margin <= MARGIN; margin += MARGIN) {
            const int needed = tie->needed + margin;
            const int border =
                MAX_BIAS + biases[tie->other] + (tie->in_front ? 1 - needed : needed);
            changes[CLAMP(border, 0, 2 * MAX_BIAS + 1)] += tie->in_front ? 1 : -1;
        }
    }
    int best = 0;
    int least = INT_MAX;
    for (int bias = -MAX_BIAS, mistakes = 0; bias <= MAX_BIAS; bias++) {
        mistakes += changes[bias + MAX_BIAS];
        const int cost = mistakes * STEPS_PER_MISTAKE + abs(bias);
        best = cost < least ? bias : best;
        least = MIN(least, cost);
    }
    return (int8_t)best;
}

/* Those of a view that was never sampled are NULL. */
static void free_orders(gpointer orders)
{
    if (orders != NULL)
        g_array_unref(orders);
}

static ScRayScene *build_scene(const ScSortedTriangle *triangles, guint count, GError **error)
{
    const ScRaySceneOptions options = {(size_t)3 * count, count, .filtered = true};
    g_autoptr(ScRayScene) scene = sc_ray_scene_new(&options, error);
    if (scene == NULL)
        return NULL;
    vec3s *vertices = sc_ray_scene_vertices(scene);
    uint32_t *indices = sc_ray_scene_indices(scene);
    for (guint i = 0; i < 3 * count; i++) {
        vertices[i] = triangles[i / 3].facet.corners[i % 3];
        indices[i] = i;
    }
    return sc_ray_scene_build(scene, error) ? g_steal_pointer(&scene) : NULL;
}

int8_t *sc_sort_biases(const ScSortedTriangle *triangles, guint count, float step,
                       ScProgress *progress, GError **error)
{
    g_autofree vec3s *normals = g_new(vec3s, count + 1);
    g_autofree vec3s *middles = g_new(vec3s, count + 1);
    g_autoptr(GArray) floors = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < count; i++) {
        const vec3s *corners = triangles[i].facet.corners;
        normals[i] = sc_facet_normal(&triangles[i].facet);
        middles[i] = glms_vec3_lerp(corners[0], glms_vec3_center(corners[1], corners[2]), 2.0F / 3);
        if (normals[i].y >= MIN_FLOOR_NORMAL_Y)
            g_array_append_val(floors, i);
    }
    if (floors->len == 0)
        return g_new0(int8_t, count + 1);
    g_autoptr(ScRayScene) scene = build_scene(triangles, count, error);
    const guint views = CLAMP(count * VIEWS_PER_TRIANGLE, MIN_VIEWS, MAX_VIEWS);
    g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func(free_orders);
    g_ptr_array_set_size(orders, (int)views);
    Sampler sampler = {triangles, step, scene, normals, middles, floors, (GArray **)orders->pdata};
    if (scene == NULL || !sc_parallel_for(views, 64, 0, sample_views, &sampler, progress, error))
        return NULL;
    g_autofree guint *starts = g_new0(guint, count + 1);
    g_autofree Tie *ties = list_ties(sampler.orders, views, count, starts);
    int8_t *biases = g_new0(int8_t, count);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (guint i = 0; i < count; i++)
            biases[i] = best_bias(&ties[starts[i]], starts[i + 1] - starts[i], biases);
    }
    return biases;
}
