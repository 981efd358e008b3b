#include "editor/bake/final/filter.h"

#include "editor/bake/final/buried.h"
#include "editor/bake/final/gather.h"
#include "editor/threads/parallel.h"

#define PATCHES_PER_BATCH 256
#define MAX_NEIGHBOURS 16
/* In a partial bake, so many rings of neighbours are lit too: one for smoothing, one for the bases
 * of walls, and the rest for filling buried vertices. */
#define RINGS_AROUND_WANTED 4
/* The cosine of 25 degrees. Neighbours whose normals differ by more are not smoothed together. */
#define SHARPEST_BEND 0.9F
/* The highest weight of a neighbour in smoothing; the patch itself has 1. */
#define NEIGHBOUR_WEIGHT 0.45F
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

static float similarity(const ScPatchFilter *filter, uint32_t patch, uint32_t other)
{
    const ScLighting *lighting = filter->lighting;
    /* A buried vertex may have seen both sides of a wall. */
    if (filter->states[other] != SC_PATCH_LIT || filter->patches->buried[other])
        return 0;
    const float bend =
        glms_vec3_dot(lighting->samples[patch].normal, lighting->samples[other].normal);
    const float noise = filter->variances[patch] + filter->variances[other];
    if (bend <= SHARPEST_BEND || noise == 0)
        return 0;
    const float step = sc_gathered_level(&lighting->terms[patch].gathered, &lighting->mixer) -
                       sc_gathered_level(&lighting->terms[other].gathered, &lighting->mixer);
    /* The weight is 0 once the two differ by two standard deviations of their noise. */
    const float agreement = MAX(1 - step * step / (4 * noise), 0);
    return agreement * agreement * (bend - SHARPEST_BEND) / (1 - SHARPEST_BEND);
}

typedef struct {
    const ScPatchFilter *filter;
    ScGathered *smoothed;
} Smoothing;

static ScGathered smoothed_at(const ScPatchFilter *filter, ScTracer *tracer, uint32_t patch)
{
    const ScTerms *terms = filter->lighting->terms;
    const Neighbours around = neighbours_of(filter, patch);
    ScGathered sum = terms[patch].gathered;
    float total = 1;
    for (int i = 0; i < around.count; i++) {
        const uint32_t other = around.patches[i];
        const float weight = NEIGHBOUR_WEIGHT * similarity(filter, patch, other);
        if (weight > 0 && sc_tracer_clear(tracer, filter->anchors[patch], filter->anchors[other])) {
            sc_gathered_add(&sum, &terms[other].gathered, weight);
            total += weight;
        }
    }
    ScGathered mean = {0};
    sc_gathered_add(&mean, &sum, 1 / total);
    return mean;
}

static void smooth_patches(size_t first, size_t end, gpointer data)
{
    const Smoothing *smoothing = data;
    const ScPatchFilter *filter = smoothing->filter;
    ScTracer tracer = sc_tracer_of(filter->lighting);
    for (uint32_t patch = first; patch < end; patch++) {
        if (filter->states[patch] == SC_PATCH_LIT)
            smoothing->smoothed[patch] = smoothed_at(filter, &tracer, patch);
    }
    filter->lighting->rays += tracer.rays;
}

void sc_patch_filter_smooth(const ScPatchFilter *filter)
{
    ScLighting *lighting = filter->lighting;
    g_autofree ScGathered *smoothed = g_new(ScGathered, lighting->vertices);
    Smoothing smoothing = {filter, smoothed};
    sc_parallel_for(lighting->vertices, PATCHES_PER_BATCH, lighting->threads, smooth_patches,
                    &smoothing, NULL, NULL);
    for (size_t patch = 0; patch < lighting->vertices; patch++) {
        if (filter->states[patch] == SC_PATCH_LIT)
            lighting->terms[patch].gathered = smoothed[patch];
    }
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
