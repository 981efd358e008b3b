#include "editor/bake/final/filter.h"

#include "editor/bake/final/buried.h"
#include "editor/bake/final/gather.h"
#include "editor/threads/parallel.h"

#define PATCHES_PER_BATCH 256
#define MAX_NEIGHBOURS 16
/* In a partial bake, so many rings of neighbours are lit too: two for smoothing, one for the bases
 * of walls, and the rest for filling buried vertices. */
#define RINGS_AROUND_WANTED 5
/* The cosine of 25 degrees. Neighbours whose normals differ by more are not smoothed together. */
#define SHARPEST_BEND 0.9F
/* The highest weight of a neighbour in smoothing; the patch itself has 1. */
#define NEIGHBOUR_WEIGHT 0.45F
/* The same in sharing later bounces. It falls to 0 for a neighbour whose share of rays that hit
 * differs by the next figure, or whose hits are the one after times as bright. */
#define SHARING_WEIGHT 0.55F
#define MAX_HITS_APART 0.35F
#define MAX_CONTRAST 4.0F
/* Neighbours' true levels differ by about this share, so less noise is better left alone. */
#define USUAL_DETAIL 0.1F
/* A vertex at the base of a wall is brightened if it gets less than this fraction of an open sky's
 * light, from the neighbours that get this many times as much. */
#define MAX_DARK_BASE 0.25F
#define MIN_BASE_CONTRAST 2.0F

typedef struct {
    uint32_t patches[MAX_NEIGHBOURS];
    int count;
} Neighbours;

static void add_once(Neighbours *neighbours, uint32_t patch)
{
    for (int i = 0; i < neighbours->count; i++) {
        if (neighbours->patches[i] == patch)
            return;
    }
    if (neighbours->count < MAX_NEIGHBOURS)
        neighbours->patches[neighbours->count++] = patch;
}

/* The patches that share a triangle edge with this one. A hard edge separates patches, so there are
 * no neighbours across it. */
static Neighbours neighbours_of(const ScPatchFilter *filter, uint32_t patch)
{
    Neighbours neighbours = {0};
    const ScFan fan = sc_patches_fan(filter->patches, patch);
    for (uint32_t i = 0; i < fan.count; i++) {
        for (uint32_t step = 1; step <= 2; step++) {
            const uint32_t vertex = sc_corner_vertex(filter->lighting->world, fan.corners[i], step);
            add_once(&neighbours, filter->patches->patch_of[vertex]);
        }
    }
    return neighbours;
}

static GArray *patch_list_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(uint32_t));
}

/* Moves the neighbours of `ring` that are in one state to another, and returns them. */
static GArray *next_ring(const ScPatchFilter *filter, const GArray *ring, ScPatchState from,
                         ScPatchState to)
{
    GArray *next = patch_list_new();
    for (guint i = 0; i < ring->len; i++) {
        const Neighbours around = neighbours_of(filter, g_array_index(ring, uint32_t, i));
        for (int j = 0; j < around.count; j++) {
            if (filter->states[around.patches[j]] == from) {
                filter->states[around.patches[j]] = to;
                g_array_append_val(next, around.patches[j]);
            }
        }
    }
    return next;
}

void sc_patch_filter_choose(const ScPatchFilter *filter)
{
    const ScLighting *lighting = filter->lighting;
    g_autoptr(GArray) ring = patch_list_new();
    bool all = true;
    for (guint i = 0; i < lighting->receiver_count; i++) {
        const ScReceiver *receiver = &lighting->receivers[i];
        all = all && receiver->wanted;
        for (guint j = 0; receiver->wanted && j < receiver->mesh->data.vertex_count; j++) {
            const uint32_t patch = filter->patches->patch_of[receiver->first + j];
            filter->states[patch] = SC_PATCH_WANTED;
            g_array_append_val(ring, patch);
        }
    }
    for (int i = 0; !all && i < RINGS_AROUND_WANTED; i++) {
        g_autoptr(GArray) inner = ring;
        ring = next_ring(filter, inner, SC_PATCH_SKIPPED, SC_PATCH_WANTED);
    }
}

typedef struct {
    const ScPatchFilter *filter;
    uint16_t *linked;     /* for each patch, a bit for each of its neighbours */
    float *levels;        /* sc_gathered_level() */
    ScGathered *gathered; /* with later bounces shared */
} Smoothing;

static float bend_between(const ScPatchFilter *filter, uint32_t patch, uint32_t other)
{
    const ScSample *samples = filter->lighting->samples;
    return glms_vec3_dot(samples[patch].normal, samples[other].normal);
}

/* A bit for each neighbour that is lit, faces the same way and is in sight. */
static uint16_t linked_among(const ScPatchFilter *filter, ScTracer *tracer, uint32_t patch,
                             const Neighbours *around)
{
    const vec3s anchor = filter->anchors[patch];
    ScRay rays[MAX_NEIGHBOURS];
    int bits[MAX_NEIGHBOURS];
    int count = 0;
    for (int i = 0; i < around->count; i++) {
        const uint32_t other = around->patches[i];
        if (filter->states[other] != SC_PATCH_LIT ||
            bend_between(filter, patch, other) <= SHARPEST_BEND)
            continue;
        rays[count] = (ScRay){anchor, glms_vec3_sub(filter->anchors[other], anchor)};
        bits[count++] = i;
    }
    bool blocked[MAX_NEIGHBOURS];
    sc_tracer_blocked(tracer, rays, count, 1, blocked);
    uint16_t linked = 0;
    for (int i = 0; i < count; i++)
        linked |= (guint)!blocked[i] << bits[i];
    return linked;
}

/* The mean light on the surfaces that the patch sees. */
static float light_on_hits(const ScPatchFilter *filter, const ScIndirect *indirect)
{
    return sc_gathered_level(&indirect->light, &filter->lighting->mixer) /
           MAX(glms_vec3_hadd(indirect->albedo), FLT_EPSILON);
}

static float sharing_weight(const ScPatchFilter *filter, const ScIndirect *ours,
                            const ScIndirect *theirs)
{
    const float apart = (ours->hits - theirs->hits) / MAX_HITS_APART;
    const float agreement = MAX(1 - apart * apart, 0);
    const float own = light_on_hits(filter, ours);
    const float other = light_on_hits(filter, theirs);
    /* Above all, a dark room takes nothing from a vertex that is half outside. */
    const bool alike = MAX(own, other) < MAX_CONTRAST * MIN(own, other);
    return alike ? SHARING_WEIGHT * agreement * agreement : 0;
}

/* Each patch keeps its own rays' count and colours of hits, which carry the detail, and takes the
 * light on those hits from its neighbours' rays too. */
static ScGathered shared_at(const ScPatchFilter *filter, uint32_t patch, const Neighbours *around,
                            guint linked)
{
    ScGathered gathered = filter->lighting->terms[patch].gathered;
    if (filter->indirect == NULL)
        return gathered;
    const ScIndirect *own = &filter->indirect[patch];
    ScIndirect sum = *own;
    for (int i = -1; (i = g_bit_nth_lsf(linked, i)) >= 0;) {
        const ScIndirect *other = &filter->indirect[around->patches[i]];
        const float weight = sharing_weight(filter, own, other);
        sc_gathered_add(&sum.light, &other->light, weight);
        sum.albedo = sc_vec3_step(sum.albedo, other->albedo, weight);
    }
    const vec3s scale =
        glms_vec3_div(own->albedo, glms_vec3_maxv(sum.albedo, glms_vec3_broadcast(FLT_EPSILON)));
    ScGathered change = {.sky = glms_vec3_mul(sum.light.sky, scale),
                         .ground = glms_vec3_mul(sum.light.ground, scale),
                         .sun = glms_vec3_mul(sum.light.sun, scale),
                         .other = glms_vec3_mul(sum.light.other, scale)};
    sc_gathered_add(&change, &own->light, -1);
    sc_gathered_add(&gathered, &change, 1);
    return gathered;
}

static void share_bounces(size_t first, size_t end, gpointer data)
{
    const Smoothing *smoothing = data;
    const ScPatchFilter *filter = smoothing->filter;
    ScTracer tracer = sc_tracer_of(filter->lighting);
    for (uint32_t patch = first; patch < end; patch++) {
        if (filter->states[patch] != SC_PATCH_LIT)
            continue;
        const Neighbours around = neighbours_of(filter, patch);
        smoothing->linked[patch] = linked_among(filter, &tracer, patch, &around);
        smoothing->gathered[patch] = shared_at(filter, patch, &around, smoothing->linked[patch]);
        smoothing->levels[patch] = sc_gathered_level(&smoothing->gathered[patch], tracer.mixer);
    }
    filter->lighting->rays += tracer.rays;
}

static float similarity(const Smoothing *smoothing, uint32_t patch, uint32_t other)
{
    const ScPatchFilter *filter = smoothing->filter;
    const float noise = filter->variances[patch] + filter->variances[other];
    /* A buried vertex may have seen both sides of a wall. */
    if (filter->patches->buried[other] || noise == 0)
        return 0;
    const float step = smoothing->levels[patch] - smoothing->levels[other];
    const float detail = USUAL_DETAIL * (smoothing->levels[patch] - step / 2 +
                                         (filter->lighting->mixer.bounced ? 0 : 1));
    /* The weight is 0 once the two differ by two standard deviations of their noise. */
    const float agreement = MAX(1 - step * step / (4 * noise), 0);
    return agreement * agreement * (bend_between(filter, patch, other) - SHARPEST_BEND) /
           (1 - SHARPEST_BEND) * noise / (noise + detail * detail);
}

static void smooth_patches(size_t first, size_t end, gpointer data)
{
    const Smoothing *smoothing = data;
    const ScPatchFilter *filter = smoothing->filter;
    for (uint32_t patch = first; patch < end; patch++) {
        if (filter->states[patch] != SC_PATCH_LIT)
            continue;
        const Neighbours around = neighbours_of(filter, patch);
        ScGathered sum = smoothing->gathered[patch];
        float total = 1;
        for (int i = -1; (i = g_bit_nth_lsf(smoothing->linked[patch], i)) >= 0;) {
            const float weight = NEIGHBOUR_WEIGHT * similarity(smoothing, patch, around.patches[i]);
            sc_gathered_add(&sum, &smoothing->gathered[around.patches[i]], weight);
            total += weight;
        }
        ScGathered *mean = &filter->lighting->terms[patch].gathered;
        *mean = (ScGathered){0};
        sc_gathered_add(mean, &sum, 1 / total);
    }
}

void sc_patch_filter_smooth(const ScPatchFilter *filter)
{
    const ScLighting *lighting = filter->lighting;
    g_autofree uint16_t *linked = g_new(uint16_t, lighting->vertices);
    g_autofree float *levels = g_new(float, lighting->vertices);
    g_autofree ScGathered *gathered = g_new(ScGathered, lighting->vertices);
    Smoothing smoothing = {filter, linked, levels, gathered};
    sc_parallel_for(lighting->vertices, PATCHES_PER_BATCH, lighting->threads, share_bounces,
                    &smoothing, NULL, NULL);
    sc_parallel_for(lighting->vertices, PATCHES_PER_BATCH, lighting->threads, smooth_patches,
                    &smoothing, NULL, NULL);
}

/* How much ambient light reaches the patch: 1 under an open sky, whatever the settings' colours. */
static float openness_of(const ScPatchFilter *filter, uint32_t patch)
{
    const ScLighting *lighting = filter->lighting;
    return sc_gathered_level(&lighting->terms[patch].gathered, &lighting->mixer) +
           !lighting->mixer.bounced;
}

typedef struct {
    uint32_t patch;
    ScTerms terms;
} BrightenedBase;

static Neighbours brighter_neighbours(const ScPatchFilter *filter, uint32_t patch, float openness)
{
    const Neighbours around = neighbours_of(filter, patch);
    Neighbours brighter = {0};
    for (int i = 0; i < around.count; i++) {
        const uint32_t other = around.patches[i];
        if (filter->states[other] == SC_PATCH_LIT &&
            openness_of(filter, other) > MIN_BASE_CONTRAST * MAX(openness, 0))
            add_once(&brighter, other);
    }
    return brighter;
}

/* Mixes half of the brighter neighbours' light into the vertex, or returns false. A neighbour may
 * be in another room, so for a vertex in a room it counts only if it is in sight. */
static bool brighten_base(const ScPatchFilter *filter, ScTracer *tracer, BrightenedBase *base)
{
    const ScTerms *terms = filter->lighting->terms;
    const float openness = openness_of(filter, base->patch);
    if (openness >= MAX_DARK_BASE)
        return false;
    const Neighbours brighter = brighter_neighbours(filter, base->patch, openness);
    if (brighter.count == 0)
        return false;
    const vec3s anchor = filter->anchors[base->patch];
    const ScEnclosure space =
        sc_enclosure_in_front(tracer, anchor, tracer->samples[base->patch].normal);
    const bool inside = space == SC_ENCLOSURE_INSIDE;
    if (!inside && !filter->patches->buried[base->patch])
        return false;
    ScTerms sum = {0};
    int count = 0;
    for (int i = 0; i < brighter.count; i++) {
        if (space != SC_ENCLOSURE_ROOM ||
            sc_tracer_clear(tracer, anchor, filter->anchors[brighter.patches[i]])) {
            sc_terms_add(&sum, &terms[brighter.patches[i]], 1);
            count++;
        }
    }
    if (count == 0)
        return false;
    sc_terms_add(&base->terms, &terms[base->patch], 0.5F);
    sc_terms_add(&base->terms, &sum, 0.5F / count);
    /* The shadows in a crack are real. */
    if (!inside) {
        base->terms.sun_seen = terms[base->patch].sun_seen;
        base->terms.lamps = terms[base->patch].lamps;
    }
    return true;
}

void sc_patch_filter_brighten_wall_bases(const ScPatchFilter *filter)
{
    ScLighting *lighting = filter->lighting;
    ScTracer tracer = sc_tracer_of(lighting);
    g_autoptr(GArray) bases = g_array_new(FALSE, FALSE, sizeof(BrightenedBase));
    for (uint32_t patch = 0; lighting->mixer.rays > 0 && patch < lighting->vertices; patch++) {
        if (filter->states[patch] != SC_PATCH_LIT || !sc_is_wall(lighting->samples[patch].normal))
            continue;
        BrightenedBase base = {patch};
        if (brighten_base(filter, &tracer, &base))
            g_array_append_val(bases, base);
    }
    for (guint i = 0; i < bases->len; i++) {
        const BrightenedBase *base = &g_array_index(bases, BrightenedBase, i);
        lighting->terms[base->patch] = base->terms;
    }
    lighting->rays += tracer.rays;
}

/* Takes the mean of the lit neighbours. False if there are none. */
static bool fill_patch(const ScPatchFilter *filter, uint32_t patch)
{
    ScTerms *terms = filter->lighting->terms;
    const Neighbours around = neighbours_of(filter, patch);
    ScTerms sum = {0};
    int count = 0;
    for (int i = 0; i < around.count; i++) {
        if (filter->states[around.patches[i]] != SC_PATCH_LIT)
            continue;
        sc_terms_add(&sum, &terms[around.patches[i]], 1);
        filter->anchors[patch] = filter->anchors[around.patches[i]];
        count++;
    }
    if (count > 0)
        sc_terms_add(&terms[patch], &sum, 1.0F / count);
    return count > 0;
}

/* Fills the patches of `ring` that have a lit neighbour, and removes the others from it. */
static void fill_ring(const ScPatchFilter *filter, GArray *ring)
{
    guint filled = 0;
    for (guint i = 0; i < ring->len; i++) {
        const uint32_t patch = g_array_index(ring, uint32_t, i);
        filter->states[patch] = SC_PATCH_BURIED;
        if (fill_patch(filter, patch))
            g_array_index(ring, uint32_t, filled++) = patch;
    }
    g_array_set_size(ring, filled);
    for (guint i = 0; i < filled; i++)
        filter->states[g_array_index(ring, uint32_t, i)] = SC_PATCH_LIT;
}

void sc_patch_filter_fill(const ScPatchFilter *filter)
{
    g_autoptr(GArray) ring = patch_list_new();
    for (uint32_t patch = 0; patch < filter->lighting->vertices; patch++) {
        if (filter->states[patch] == SC_PATCH_BURIED)
            g_array_append_val(ring, patch);
    }
    while (ring->len > 0) {
        fill_ring(filter, ring);
        g_autoptr(GArray) filled = ring;
        ring = next_ring(filter, filled, SC_PATCH_BURIED, SC_PATCH_WANTED);
    }
}
