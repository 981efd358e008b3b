#include "editor/bake/final/sharing.h"

#include "editor/bake/final/buried.h"
#include "editor/bake/final/gather.h"
#include "editor/parallel.h"

#define PATCHES_PER_BATCH 256
#define MOST_NEIGHBOURS 16
/* One for smoothing, one for wall feet, and more for buried vertices. */
#define RINGS_AROUND_WANTED 4
/* The cosine of the bend, 25 degrees, at which smoothing has stopped. */
#define SHARPEST_BEND 0.9F
/* What a neighbour counts for at the most, beside the patch's own 1. */
#define NEIGHBOUR_WEIGHT 0.45F
/* A wall's foot is lifted if it gathers less than this share of an open sky, by the neighbours that
 * gather this many times as much. */
#define MAX_DARK_FOOT 0.25F
#define MIN_FOOT_CONTRAST 2.0F

typedef struct {
    uint32_t patches[MOST_NEIGHBOURS];
    int count;
} Neighbours;

static void add_once(Neighbours *neighbours, uint32_t patch)
{
    for (int i = 0; i < neighbours->count; i++) {
        if (neighbours->patches[i] == patch)
            return;
    }
    if (neighbours->count < MOST_NEIGHBOURS)
        neighbours->patches[neighbours->count++] = patch;
}

/* Those along an edge. A hard edge has other patches on its other side, so none lie across it. */
static Neighbours neighbours_of(const ScSharing *sharing, uint32_t patch)
{
    Neighbours neighbours = {0};
    const ScFan fan = sc_patches_fan(sharing->patches, patch);
    for (uint32_t i = 0; i < fan.count; i++) {
        for (uint32_t step = 1; step <= 2; step++) {
            const uint32_t vertex =
                sc_corner_vertex(sharing->lighting->scenery, fan.corners[i], step);
            add_once(&neighbours, sharing->patches->patch_of[vertex]);
        }
    }
    return neighbours;
}

static GArray *patch_list_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(uint32_t));
}

/* Moves the neighbours of `ring` that are in one state to another, and returns them. */
static GArray *next_ring(const ScSharing *sharing, const GArray *ring, ScPatchState from,
                         ScPatchState to)
{
    GArray *next = patch_list_new();
    for (guint i = 0; i < ring->len; i++) {
        const Neighbours around = neighbours_of(sharing, g_array_index(ring, uint32_t, i));
        for (int j = 0; j < around.count; j++) {
            if (sharing->states[around.patches[j]] == from) {
                sharing->states[around.patches[j]] = to;
                g_array_append_val(next, around.patches[j]);
            }
        }
    }
    return next;
}

void sc_sharing_choose(const ScSharing *sharing)
{
    const ScLighting *lighting = sharing->lighting;
    g_autoptr(GArray) ring = patch_list_new();
    bool all = true;
    for (guint i = 0; i < lighting->receiver_count; i++) {
        const ScReceiver *receiver = &lighting->receivers[i];
        all = all && receiver->wanted;
        for (guint j = 0; receiver->wanted && j < receiver->mesh->data.vertex_count; j++) {
            const uint32_t patch = sharing->patches->patch_of[receiver->first + j];
            sharing->states[patch] = SC_PATCH_WANTED;
            g_array_append_val(ring, patch);
        }
    }
    for (int i = 0; !all && i < RINGS_AROUND_WANTED; i++) {
        g_autoptr(GArray) inner = ring;
        ring = next_ring(sharing, inner, SC_PATCH_SKIPPED, SC_PATCH_WANTED);
    }
}

static float likeness(const ScSharing *sharing, uint32_t patch, uint32_t other)
{
    const ScLighting *lighting = sharing->lighting;
    /* A buried vertex may have seen both sides of a wall. */
    if (sharing->states[other] != SC_PATCH_LIT || sharing->patches->buried[other])
        return 0;
    const float bend =
        glms_vec3_dot(lighting->samples[patch].normal, lighting->samples[other].normal);
    const float noise = sharing->variances[patch] + sharing->variances[other];
    if (bend <= SHARPEST_BEND || noise == 0)
        return 0;
    const float step = sc_gathered_level(&lighting->terms[patch].gathered, &lighting->mixer) -
                       sc_gathered_level(&lighting->terms[other].gathered, &lighting->mixer);
    /* Falls to nothing at a step of two standard deviations. */
    const float agreement = MAX(1 - step * step / (4 * noise), 0);
    return agreement * agreement * (bend - SHARPEST_BEND) / (1 - SHARPEST_BEND);
}

typedef struct {
    const ScSharing *sharing;
    ScGathered *smoothed;
} Smoothing;

static ScGathered smoothed_at(const ScSharing *sharing, ScTracer *tracer, uint32_t patch)
{
    const ScTerms *terms = sharing->lighting->terms;
    const Neighbours around = neighbours_of(sharing, patch);
    ScGathered sum = terms[patch].gathered;
    float total = 1;
    for (int i = 0; i < around.count; i++) {
        const uint32_t other = around.patches[i];
        const float weight = NEIGHBOUR_WEIGHT * likeness(sharing, patch, other);
        if (weight > 0 &&
            sc_tracer_clear(tracer, sharing->anchors[patch], sharing->anchors[other])) {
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
    const ScSharing *sharing = smoothing->sharing;
    ScTracer tracer = sc_tracer_of(sharing->lighting);
    for (uint32_t patch = first; patch < end; patch++) {
        if (sharing->states[patch] == SC_PATCH_LIT)
            smoothing->smoothed[patch] = smoothed_at(sharing, &tracer, patch);
    }
    sharing->lighting->rays += tracer.rays;
}

void sc_sharing_smooth(const ScSharing *sharing)
{
    ScLighting *lighting = sharing->lighting;
    g_autofree ScGathered *smoothed = g_new(ScGathered, lighting->vertices);
    Smoothing smoothing = {sharing, smoothed};
    sc_parallel_for(lighting->vertices, PATCHES_PER_BATCH, lighting->threads, smooth_patches,
                    &smoothing, NULL, NULL);
    for (size_t patch = 0; patch < lighting->vertices; patch++) {
        if (sharing->states[patch] == SC_PATCH_LIT)
            lighting->terms[patch].gathered = smoothed[patch];
    }
}

/* 1 under an open sky, whatever the settings' colours. */
static float openness_of(const ScSharing *sharing, uint32_t patch)
{
    const ScLighting *lighting = sharing->lighting;
    return sc_gathered_level(&lighting->terms[patch].gathered, &lighting->mixer) +
           !lighting->mixer.bounced;
}

typedef struct {
    uint32_t patch;
    ScTerms terms;
} LiftedFoot;

static Neighbours brighter_neighbours(const ScSharing *sharing, uint32_t patch, float openness)
{
    const Neighbours around = neighbours_of(sharing, patch);
    Neighbours brighter = {0};
    for (int i = 0; i < around.count; i++) {
        const uint32_t other = around.patches[i];
        if (sharing->states[other] == SC_PATCH_LIT &&
            openness_of(sharing, other) > MIN_FOOT_CONTRAST * MAX(openness, 0))
            add_once(&brighter, other);
    }
    return brighter;
}

/* False if the foot stays as it is. A brighter neighbour may be in another room, so it counts only
 * if it is in sight, or if the foot is in no room. */
static bool lift_foot(const ScSharing *sharing, ScTracer *tracer, LiftedFoot *foot)
{
    const ScTerms *terms = sharing->lighting->terms;
    const float openness = openness_of(sharing, foot->patch);
    if (openness >= MAX_DARK_FOOT)
        return false;
    const Neighbours brighter = brighter_neighbours(sharing, foot->patch, openness);
    if (brighter.count == 0)
        return false;
    const vec3s anchor = sharing->anchors[foot->patch];
    const ScSpace space = sc_space_in_front(tracer, anchor, tracer->samples[foot->patch].normal);
    const bool inside = space == SC_SPACE_INSIDE;
    if (!inside && !sharing->patches->buried[foot->patch])
        return false;
    ScTerms sum = {0};
    int count = 0;
    for (int i = 0; i < brighter.count; i++) {
        if (space != SC_SPACE_ROOM ||
            sc_tracer_clear(tracer, anchor, sharing->anchors[brighter.patches[i]])) {
            sc_terms_add(&sum, &terms[brighter.patches[i]], 1);
            count++;
        }
    }
    if (count == 0)
        return false;
    sc_terms_add(&foot->terms, &terms[foot->patch], 0.5F);
    sc_terms_add(&foot->terms, &sum, 0.5F / count);
    /* The shadows in a crack are real. */
    if (!inside) {
        foot->terms.sun_seen = terms[foot->patch].sun_seen;
        foot->terms.lamps = terms[foot->patch].lamps;
    }
    return true;
}

void sc_sharing_lift_wall_feet(const ScSharing *sharing)
{
    ScLighting *lighting = sharing->lighting;
    ScTracer tracer = sc_tracer_of(lighting);
    g_autoptr(GArray) feet = g_array_new(FALSE, FALSE, sizeof(LiftedFoot));
    for (uint32_t patch = 0; lighting->mixer.rays > 0 && patch < lighting->vertices; patch++) {
        if (sharing->states[patch] != SC_PATCH_LIT || !sc_is_wall(lighting->samples[patch].normal))
            continue;
        LiftedFoot foot = {patch};
        if (lift_foot(sharing, &tracer, &foot))
            g_array_append_val(feet, foot);
    }
    for (guint i = 0; i < feet->len; i++) {
        const LiftedFoot *foot = &g_array_index(feet, LiftedFoot, i);
        lighting->terms[foot->patch] = foot->terms;
    }
    lighting->rays += tracer.rays;
}

/* Takes the mean of the lit neighbours. False if there are none. */
static bool fill_patch(const ScSharing *sharing, uint32_t patch)
{
    ScTerms *terms = sharing->lighting->terms;
    const Neighbours around = neighbours_of(sharing, patch);
    ScTerms sum = {0};
    int count = 0;
    for (int i = 0; i < around.count; i++) {
        if (sharing->states[around.patches[i]] != SC_PATCH_LIT)
            continue;
        sc_terms_add(&sum, &terms[around.patches[i]], 1);
        sharing->anchors[patch] = sharing->anchors[around.patches[i]];
        count++;
    }
    if (count > 0)
        sc_terms_add(&terms[patch], &sum, 1.0F / count);
    return count > 0;
}

/* Fills those of the ring that it can, and leaves only them in it. */
static void fill_ring(const ScSharing *sharing, GArray *ring)
{
    guint filled = 0;
    for (guint i = 0; i < ring->len; i++) {
        const uint32_t patch = g_array_index(ring, uint32_t, i);
        sharing->states[patch] = SC_PATCH_BURIED;
        if (fill_patch(sharing, patch))
            g_array_index(ring, uint32_t, filled++) = patch;
    }
    g_array_set_size(ring, filled);
    for (guint i = 0; i < filled; i++)
        sharing->states[g_array_index(ring, uint32_t, i)] = SC_PATCH_LIT;
}

void sc_sharing_fill(const ScSharing *sharing)
{
    g_autoptr(GArray) ring = patch_list_new();
    for (uint32_t patch = 0; patch < sharing->lighting->vertices; patch++) {
        if (sharing->states[patch] == SC_PATCH_BURIED)
            g_array_append_val(ring, patch);
    }
    while (ring->len > 0) {
        fill_ring(sharing, ring);
        g_autoptr(GArray) filled = ring;
        ring = next_ring(sharing, filled, SC_PATCH_BURIED, SC_PATCH_WANTED);
    }
}
