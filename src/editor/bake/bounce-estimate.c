/* Each ray is linked to the vertex nearest to its hit. A bounce is then a pass that adds up the
 * light of those vertices, with no further rays. */
#include "editor/bake/bounce-estimate.h"

#include "editor/bake/classic.h"
#include "editor/threads/parallel.h"

#define RAYS 8
#define RECEIVERS_PER_BATCH 8
#define VERTICES_PER_BATCH 128
/* Limits how much a fall in the estimate is scaled up, where it was below the settled light. */
#define MAX_FALL_SCALE 2.0F

typedef struct {
    uint32_t vertices[RAYS];
    uint8_t count;
    uint8_t sky, ground; /* rays that leave the level */
    /* Not from the terms, whose shadows are soft when settled and hard after an edit. */
    bool sees_sun;
} Links;

/* The arrays have an entry for each of the lighting's vertices. */
typedef struct {
    ScLighting *lighting;
    vec3s *hemisphere;
    uint32_t *of_scene; /* for each vertex of the ray scene, the lighting's */
    vec3s *albedos, *glows;
    Links *links;
    ScBounce *sent; /* the light that leaves each vertex */
    ScBounce *arriving;
} Estimate;

static void clear_estimate(Estimate *estimate)
{
    g_free(estimate->hemisphere);
    g_free(estimate->of_scene);
    g_free(estimate->albedos);
    g_free(estimate->glows);
    g_free(estimate->links);
    g_free(estimate->sent);
    g_free(estimate->arriving);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Estimate, clear_estimate)

/* A vertex takes the colour at the middle of one of its triangles. */
static void color_run(const Estimate *estimate, const ScReceiver *receiver, const ScMeshRun *run)
{
    const ScLevel *level = estimate->lighting->level;
    const ScMaterial *material = sc_level_material(level, run->material);
    const ScTexture *texture = sc_level_texture(level, material->texture);
    const vec3s color = glms_vec3_divs(sc_color_unit(material->color), UINT8_MAX);
    const vec3s glow = sc_color_unit(material->emissive);
    const float grey = estimate->lighting->mixer.settings->bounce_albedo;
    const vec2s *uvs = receiver->mesh->data.uvs;
    for (size_t i = 0; i < run->triangle_count; i++) {
        const uint32_t *corners = run->indices + 3 * i;
        vec2s uv = {0};
        for (int corner = 0; uvs != NULL && corner < 3; corner++)
            uv = glms_vec2_muladds(uvs[corners[corner]], 1.0F / 3, uv);
        const ScRgba texel = sc_material_texel(material, texture, uv);
        for (int corner = 0; corner < 3; corner++) {
            const size_t vertex = receiver->first + corners[corner];
            estimate->albedos[vertex] =
                grey > 0 ? glms_vec3_broadcast(grey)
                         : glms_vec3_mul(color, sc_vec3(texel.r, texel.g, texel.b));
            estimate->glows[vertex] = glow;
        }
    }
}

static void prepare_receivers(size_t first, size_t end, gpointer data)
{
    const Estimate *estimate = data;
    for (size_t i = first; i < end; i++) {
        const ScReceiver *receiver = &estimate->lighting->receivers[i];
        for (ScMeshRun run = {0}; sc_mesh_next_run(receiver->mesh, &run);)
            color_run(estimate, receiver, &run);
        const bool in_scene = receiver->first_in_scene != SC_NOT_IN_SCENE;
        for (guint j = 0; in_scene && j < receiver->mesh->data.vertex_count; j++)
            estimate->of_scene[receiver->first_in_scene + j] = receiver->first + j;
    }
}

static uint32_t nearest_vertex(const Estimate *estimate, const ScRayHit *hit)
{
    uint32_t corners[3];
    sc_ray_scene_corners(estimate->lighting->scene, hit->triangle, corners);
    const bool first = 1 - hit->u - hit->v >= MAX(hit->u, hit->v);
    return estimate->of_scene[corners[first ? 0 : 1 + (hit->v > hit->u)]];
}

/* The back of a face sends nothing, since its vertices have the light of its front. */
static void add_link(const Estimate *estimate, Links *links, ScRay ray, const ScRayHit *hit)
{
    if (isinf(hit->distance)) {
        ++*(ray.direction.y >= 0 ? &links->sky : &links->ground);
        return;
    }
    const uint32_t vertex = nearest_vertex(estimate, hit);
    if (glms_vec3_dot(estimate->lighting->samples[vertex].normal, ray.direction) < 0)
        links->vertices[links->count++] = vertex;
}

static Links links_of(const Estimate *estimate, const ScSample *sample)
{
    const ScLighting *lighting = estimate->lighting;
    mat3s frame = {.col[2] = sample->normal};
    sc_tangent_frame(sample->normal, &frame.col[0], &frame.col[1]);
    ScRay rays[RAYS];
    for (int i = 0; i < RAYS; i++)
        rays[i] = (ScRay){sample->origin, glms_mat3_mulv(frame, estimate->hemisphere[i])};
    ScRayHit hits[RAYS];
    sc_ray_scene_nearest_many(lighting->scene, rays, RAYS, hits);
    Links links = {0};
    for (int i = 0; i < RAYS; i++)
        add_link(estimate, &links, rays[i], &hits[i]);
    return links;
}

/* These three also pass over the gaps between receivers, whose vertices no ray meets. */
static void link_vertices(size_t first, size_t end, gpointer data)
{
    const Estimate *estimate = data;
    const ScLighting *lighting = estimate->lighting;
    bool sunny[VERTICES_PER_BATCH];
    memset(sunny, true, sizeof sunny);
    sc_classic_see_sun(&(ScClassic){&lighting->mixer, lighting->scene}, lighting->samples + first,
                       end - first, sunny, &(size_t){0});
    for (size_t vertex = first; vertex < end; vertex++) {
        Links links = links_of(estimate, &lighting->samples[vertex]);
        links.sees_sun = sunny[vertex - first];
        estimate->links[vertex] = links;
        estimate->arriving[vertex] = (ScBounce){glms_vec3_broadcast((float)links.sky / RAYS),
                                                glms_vec3_broadcast((float)links.ground / RAYS)};
    }
}

static void send_light(size_t first, size_t end, gpointer data)
{
    const Estimate *estimate = data;
    const ScLighting *lighting = estimate->lighting;
    const ScMixer *mixer = &lighting->mixer;
    for (size_t vertex = first; vertex < end; vertex++) {
        const ScTerms *terms = &lighting->terms[vertex];
        const float occlusion = sc_mixer_occlusion(mixer, terms->gathered.blocked, mixer->rays);
        const float sun = sc_mixer_sun(mixer, lighting->samples[vertex].normal,
                                       estimate->links[vertex].sees_sun, occlusion);
        const ScBounce *arriving = &estimate->arriving[vertex];
        const vec3s albedo = estimate->albedos[vertex];
        const vec3s other = sc_vec3_step(arriving->other, terms->lamps.steady, SC_LAMP_WEIGHT);
        estimate->sent[vertex] = (ScBounce){
            glms_vec3_mul(arriving->sky, albedo), glms_vec3_mul(arriving->ground, albedo),
            glms_vec3_mul(glms_vec3_adds(arriving->sun, sun), albedo),
            glms_vec3_mul(other, albedo)};
    }
}

static void gather_light(size_t first, size_t end, gpointer data)
{
    const Estimate *estimate = data;
    const float share = 1.0F / RAYS;
    for (size_t vertex = first; vertex < end; vertex++) {
        const Links *links = &estimate->links[vertex];
        ScBounce sum = {glms_vec3_broadcast(links->sky), glms_vec3_broadcast(links->ground)};
        for (int i = 0; i < links->count; i++) {
            const ScBounce *sent = &estimate->sent[links->vertices[i]];
            sum = (ScBounce){
                glms_vec3_add(sum.sky, sent->sky), glms_vec3_add(sum.ground, sent->ground),
                glms_vec3_add(sum.sun, sent->sun), glms_vec3_add(sum.other, sent->other)};
        }
        estimate->arriving[vertex] =
            (ScBounce){glms_vec3_scale(sum.sky, share), glms_vec3_scale(sum.ground, share),
                       glms_vec3_scale(sum.sun, share), glms_vec3_scale(sum.other, share)};
    }
}

static bool for_vertices(Estimate *estimate, ScRangeFunc func, ScProgress *progress, GError **error)
{
    const ScLighting *lighting = estimate->lighting;
    return sc_parallel_for(lighting->vertices, VERTICES_PER_BATCH, lighting->threads, func,
                           estimate, progress, error);
}

/* Fills in `arriving`, with each vertex's own glow. */
static bool trace(Estimate *estimate, ScProgress *progress, GError **error)
{
    ScLighting *lighting = estimate->lighting;
    if (!sc_lighting_complete_scene(lighting, error))
        return false;
    const size_t count = lighting->vertices;
    estimate->hemisphere = sc_fibonacci_hemisphere(RAYS);
    estimate->of_scene = g_new(uint32_t, sc_ray_scene_size(lighting->scene).vertices);
    estimate->albedos = g_new0(vec3s, count);
    estimate->glows = g_new0(vec3s, count);
    estimate->links = g_new(Links, count);
    estimate->sent = g_new(ScBounce, count);
    estimate->arriving = g_new(ScBounce, count);
    bool done = sc_parallel_for(lighting->receiver_count, RECEIVERS_PER_BATCH, lighting->threads,
                                prepare_receivers, estimate, progress, error) &&
                for_vertices(estimate, link_vertices, progress, error);
    for (int i = 0; done && i < lighting->mixer.settings->bounces; i++)
        done = for_vertices(estimate, send_light, progress, error) &&
               for_vertices(estimate, gather_light, progress, error);
    for (size_t i = 0; done && i < count; i++)
        estimate->arriving[i].other =
            glms_vec3_add(estimate->arriving[i].other, estimate->glows[i]);
    lighting->rays += count * RAYS;
    return done;
}

static bool has_bounces(const ScLighting *lighting)
{
    return sc_mixer_of(lighting->mixer.settings).bounced;
}

bool sc_bounces_are_stale(const ScLighting *lighting)
{
    return lighting->stale_bounces && has_bounces(lighting);
}

bool sc_bounces_note_settled(ScLighting *lighting, ScProgress *progress, GError **error)
{
    if (!has_bounces(lighting))
        return true;
    g_auto(Estimate) estimate = {lighting};
    if (!trace(&estimate, progress, error))
        return false;
    for (guint i = 0; i < lighting->receiver_count; i++) {
        ScReceiver *receiver = &lighting->receivers[i];
        const guint count = receiver->mesh->data.vertex_count;
        receiver->settled = g_renew(ScSettledBounce, receiver->settled, count);
        for (guint j = 0; j < count; j++) {
            const ScGathered *baked = &lighting->terms[receiver->first + j].gathered;
            receiver->settled[j] =
                (ScSettledBounce){{baked->sky, baked->ground, baked->sun, baked->other},
                                  estimate.arriving[receiver->first + j]};
        }
    }
    return true;
}

/* A fall is taken in proportion, so that light which goes out leaves no noise behind. */
static vec3s follow(vec3s baked, vec3s before, vec3s now)
{
    for (int i = 0; i < 3; i++) {
        const float change = now.raw[i] - before.raw[i];
        const bool falls = change < 0 && before.raw[i] > 0;
        baked.raw[i] +=
            falls ? change * CLAMP(baked.raw[i] / before.raw[i], 0, MAX_FALL_SCALE) : change;
    }
    return baked;
}

static void apply_to_receivers(size_t first, size_t end, gpointer data)
{
    static const ScSettledBounce never = {0};
    const Estimate *estimate = data;
    for (size_t i = first; i < end; i++) {
        const ScReceiver *receiver = &estimate->lighting->receivers[i];
        for (guint j = 0; j < receiver->mesh->data.vertex_count; j++) {
            const ScSettledBounce *was = receiver->settled != NULL ? &receiver->settled[j] : &never;
            const ScBounce *now = &estimate->arriving[receiver->first + j];
            ScGathered *gathered = &estimate->lighting->terms[receiver->first + j].gathered;
            gathered->sky = follow(was->baked.sky, was->estimated.sky, now->sky);
            gathered->ground = follow(was->baked.ground, was->estimated.ground, now->ground);
            gathered->sun = follow(was->baked.sun, was->estimated.sun, now->sun);
            gathered->other = follow(was->baked.other, was->estimated.other, now->other);
        }
    }
}

bool sc_bounces_estimate(ScLighting *lighting, ScProgress *progress, GError **error)
{
    g_auto(Estimate) estimate = {lighting};
    if (!trace(&estimate, progress, error))
        return false;
    sc_parallel_for(lighting->receiver_count, RECEIVERS_PER_BATCH, lighting->threads,
                    apply_to_receivers, &estimate, NULL, NULL);
    lighting->mixer.bounced = true;
    lighting->stale_bounces = false;
    return true;
}
