#include "model/effects/cloth.h"

#include "model/geometry/mesh-builder.h"

#define STEP_MS (1000.0 / 240)
#define STEP_SECONDS ((float)STEP_MS / 1000)
#define PASSES 3
#define SETTLING_MS 1500
#define SETTLING_KEEP 0.96F
#define LONGEST_FRAME_MS 100
#define LONGEST_MOVE 1.5F /* cells in a frame; more is a teleport */
#define GRAVITY 9.8F
#define MIN_DRAG 0.6F /* per second */
#define MAX_DRAG 8.0F
#define BEND_STRENGTH 0.5F
#define FLOOR_GAP 0.02F
#define FLOOR_GRIP 0.2F
#define GUST_SHARE 0.5F
#define GUST_RADIANS_PER_MS 0.004
/* The cloak's shape, in widths of the collar. */
#define FLARE 0.6F
#define COLLAR_CURVE 0.16F
#define PLEAT 0.07F
#define LINING_SHADE 0.6F
#define FOLD_SHADE 0.8F
#define MAX_LINKS (3 * SC_CLOTH_PARTICLES)

struct ScCloth {
    ScClothWearer wearer; /* as in the last frame */
    ScCloak cloak;
    vec3s cut[SC_CLOTH_PARTICLES]; /* in character space */
    vec3s points[SC_CLOTH_PARTICLES], before[SC_CLOTH_PARTICLES];
    float tethers[SC_CLOTH_PARTICLES]; /* the length of cloth up to the pin */
    ScClothLink links[MAX_LINKS];
    guint link_count;
    double time, unspent_ms; /* ms that were stepped, and that are left over */
};

static void add_link(ScCloth *cloth, int from, int to, bool bend)
{
    cloth->links[cloth->link_count++] =
        (ScClothLink){from, to, bend, glms_vec3_distance(cloth->cut[from], cloth->cut[to])};
}

static void cut_out(ScCloth *cloth, ScCloakFit fit)
{
    const float width = fit.span * cloth->cloak.width;
    for (int i = 0; i < SC_CLOTH_PARTICLES; i++) {
        const int row = i / SC_CLOTH_COLUMNS;
        const int column = i % SC_CLOTH_COLUMNS;
        const float down = (float)row / (SC_CLOTH_ROWS - 1);
        const float across = 2.0F * column / (SC_CLOTH_COLUMNS - 1) - 1;
        /* Pleats give the spare width of the hem a way to fold. */
        const float ahead = COLLAR_CURVE * across * across - (column % 2 ? PLEAT * down : 0);
        const vec3s offset = sc_vec3(across * width / 2 * (1 + FLARE * sqrtf(down)),
                                     -down * cloth->cloak.length * fit.collar.y, ahead * width);
        cloth->cut[i] = glms_vec3_add(fit.collar, offset);
        if (row == 0)
            continue;
        add_link(cloth, i - SC_CLOTH_COLUMNS, i, false);
        cloth->tethers[i] =
            cloth->tethers[i - SC_CLOTH_COLUMNS] + cloth->links[cloth->link_count - 1].length;
        if (column > 0)
            add_link(cloth, i - 1, i, false);
        if (row > 1)
            add_link(cloth, i - 2 * SC_CLOTH_COLUMNS, i, true);
    }
}

static void fall(ScCloth *cloth, float keep)
{
    const float squared = STEP_SECONDS * STEP_SECONDS;
    const vec3s wind = sc_direction_from_angles(cloth->cloak.wind_azimuth, 0);
    const float phase = (float)fmod(cloth->time * GUST_RADIANS_PER_MS, 2 * G_PI);
    for (int i = SC_CLOTH_COLUMNS; i < SC_CLOTH_PARTICLES; i++) {
        const vec3s here = cloth->points[i];
        vec3s next = sc_vec3_step(here, glms_vec3_sub(here, cloth->before[i]), keep);
        next.y -= GRAVITY * squared;
        if (cloth->cloak.wind > 0) {
            /* Gusts run down the cloth and a little across it. */
            const float gust = 1 + GUST_SHARE * sinf(phase - (float)i / SC_CLOTH_COLUMNS);
            next = sc_vec3_step(next, wind, cloth->cloak.wind * gust * squared);
        }
        cloth->before[i] = here;
        cloth->points[i] = next;
    }
}

static void pull_links(ScCloth *cloth)
{
    for (guint i = 0; i < cloth->link_count; i++) {
        const ScClothLink *link = &cloth->links[i];
        vec3s *from = &cloth->points[link->from];
        vec3s *to = &cloth->points[link->to];
        const vec3s along = glms_vec3_sub(*to, *from);
        const float length = fmaxf(glms_vec3_norm(along), FLT_EPSILON);
        const float strength = link->bend ? BEND_STRENGTH * glm_pow2(cloth->cloak.stiffness) : 1;
        float excess = strength * (length - link->length) / length;
        if (link->from >= SC_CLOTH_COLUMNS) {
            excess /= 2;
            *from = sc_vec3_step(*from, along, excess);
        }
        *to = sc_vec3_step(*to, along, -excess);
    }
}

static vec3s push_out(vec3s point, const ScCapsule *capsule)
{
    const vec3s axis = glms_vec3_sub(capsule->to, capsule->from);
    const float along = glms_vec3_dot(glms_vec3_sub(point, capsule->from), axis) /
                        fmaxf(glms_vec3_norm2(axis), FLT_EPSILON);
    const vec3s core = sc_vec3_step(capsule->from, axis, glm_clamp_zo(along));
    const vec3s out = glms_vec3_sub(point, core);
    if (glms_vec3_norm2(out) >= glm_pow2(capsule->radius))
        return point;
    return sc_vec3_step(core, glms_vec3_normalize(out), capsule->radius);
}

/* Limits each particle's distance from its pin, which the links alone would take many steps to
 * enforce. */
static void confine(ScCloth *cloth, int i, const ScCapsule *capsules, float floor)
{
    const vec3s pin = cloth->points[i % SC_CLOTH_COLUMNS];
    vec3s point = cloth->points[i];
    const float reach = glms_vec3_distance(point, pin);
    if (reach > cloth->tethers[i])
        point = glms_vec3_lerp(pin, point, cloth->tethers[i] / reach);
    for (int each = 0; each < SC_CLOTH_CAPSULES; each++)
        point = push_out(point, &capsules[each]);
    if (point.y < floor + FLOOR_GAP) {
        point = glms_vec3_lerp(point, cloth->before[i], FLOOR_GRIP);
        point.y = floor + FLOOR_GAP;
        /* Being lifted out of the floor gives it no speed. */
        cloth->before[i].y = point.y;
    }
    cloth->points[i] = point;
}

/* One fixed step, with the body `share` of the way from the last frame to `next`. */
static void step_once(ScCloth *cloth, const ScClothWearer *next, float share, float keep)
{
    const ScClothWearer *last = &cloth->wearer;
    ScCapsule capsules[SC_CLOTH_CAPSULES];
    for (int i = 0; i < SC_CLOTH_CAPSULES; i++)
        capsules[i] = (ScCapsule){
            glms_vec3_lerp(last->capsules[i].from, next->capsules[i].from, share),
            glms_vec3_lerp(last->capsules[i].to, next->capsules[i].to, share),
            next->capsules[i].radius,
        };
    for (int i = 0; i < SC_CLOTH_COLUMNS; i++)
        cloth->points[i] = glms_vec3_lerp(sc_matrix_point(&last->back, cloth->cut[i]),
                                          sc_matrix_point(&next->back, cloth->cut[i]), share);
    fall(cloth, keep);
    for (int pass = 0; pass < PASSES; pass++)
        pull_links(cloth);
    for (int i = SC_CLOTH_COLUMNS; i < SC_CLOTH_PARTICLES; i++)
        confine(cloth, i, capsules, glm_lerp(last->floor, next->floor, share));
    cloth->time += STEP_MS;
}

/* What would reach below the floor lies behind as a train, and not in a heap between the feet. */
static void drape(ScCloth *cloth, const ScClothWearer *wearer)
{
    cloth->wearer = *wearer;
    for (int i = 0; i < SC_CLOTH_PARTICLES; i++) {
        const float spare = fmaxf(FLOOR_GAP - cloth->cut[i].y, 0);
        const vec3s laid = glms_vec3_add(cloth->cut[i], sc_vec3(0, spare, -spare));
        cloth->points[i] = sc_matrix_point(&wearer->back, laid);
        cloth->before[i] = cloth->points[i];
    }
}

ScCloth *sc_cloth_new(const ScCloak *cloak, ScCloakFit fit, const ScClothWearer *wearer)
{
    ScCloth *cloth = g_new0(ScCloth, 1);
    cloth->cloak = *cloak;
    cut_out(cloth, fit);
    drape(cloth, wearer);
    while (cloth->time < SETTLING_MS)
        step_once(cloth, wearer, 1, SETTLING_KEEP);
    return cloth;
}

void sc_cloth_free(ScCloth *cloth)
{
    g_free(cloth);
}

void sc_cloth_carry(ScCloth *cloth, const ScClothWearer *wearer)
{
    const mat4s move = glms_mat4_mul(wearer->back, glms_mat4_inv(cloth->wearer.back));
    cloth->wearer = *wearer;
    for (int i = 0; i < SC_CLOTH_PARTICLES; i++) {
        cloth->points[i] = sc_matrix_point(&move, cloth->points[i]);
        cloth->before[i] = cloth->points[i];
    }
    /* A clip can scale the chest to zero, and its matrix then has no inverse. */
    if (!glms_vec3_isvalid(cloth->points[SC_CLOTH_PARTICLES - 1]))
        drape(cloth, wearer);
}

void sc_cloth_step(ScCloth *cloth, const ScClothWearer *wearer, double elapsed)
{
    const float moved = glms_vec3_distance(sc_matrix_point(&cloth->wearer.back, cloth->cut[0]),
                                           sc_matrix_point(&wearer->back, cloth->cut[0]));
    if (elapsed > LONGEST_FRAME_MS || !(moved < LONGEST_MOVE))
        sc_cloth_carry(cloth, wearer);
    elapsed = MIN(elapsed, LONGEST_FRAME_MS);
    const float keep = expf(-glm_lerp(MIN_DRAG, MAX_DRAG, cloth->cloak.damping) * STEP_SECONDS);
    for (cloth->unspent_ms += elapsed; cloth->unspent_ms >= STEP_MS;) {
        cloth->unspent_ms -= STEP_MS;
        step_once(cloth, wearer, (float)(1 - cloth->unspent_ms / elapsed), keep);
    }
    cloth->wearer = *wearer;
}

/* The last step ended a little before the frame, so each column is shown moved on with its pin. */
vec3s sc_cloth_point(const ScCloth *cloth, guint particle)
{
    const guint pin = particle % SC_CLOTH_COLUMNS;
    return glms_vec3_add(sc_matrix_point(&cloth->wearer.back, cloth->cut[pin]),
                         glms_vec3_sub(cloth->points[particle], cloth->points[pin]));
}

const ScClothLink *sc_cloth_links(const ScCloth *cloth, guint *count)
{
    *count = cloth->link_count;
    return cloth->links;
}

float sc_cloth_strain(const ScCloth *cloth, const ScClothLink *link)
{
    const float length = glms_vec3_distance(cloth->points[link->from], cloth->points[link->to]);
    return length / link->length - 1;
}

static ScVertex vertex_at(const ScCloth *cloth, int i, ScColor color, bool lining)
{
    const int column = i % SC_CLOTH_COLUMNS;
    const int below = i + SC_CLOTH_COLUMNS < SC_CLOTH_PARTICLES ? i + SC_CLOTH_COLUMNS : i;
    const int above = i >= SC_CLOTH_COLUMNS ? i - SC_CLOTH_COLUMNS : i;
    const vec3s across = glms_vec3_sub(cloth->points[i + (column < SC_CLOTH_COLUMNS - 1)],
                                       cloth->points[i - (column > 0)]);
    const vec3s down = glms_vec3_sub(cloth->points[below], cloth->points[above]);
    const vec3s outward = glms_vec3_normalize(glms_vec3_cross(across, down));
    const float shade = (lining ? LINING_SHADE : 1) * (column % 2 ? 1 : FOLD_SHADE);
    const ScColor own = sc_color_from_doubled(glms_vec3_scale(sc_color_unit(color), shade));
    return (ScVertex){sc_cloth_point(cloth, i), glms_vec3_scale(outward, lining ? -1 : 1),
                      .color = {own.r, own.g, own.b, UINT8_MAX}};
}

ScMesh *sc_cloth_mesh(const ScCloth *cloth, ScColor color)
{
    g_autoptr(ScMeshBuilder) builder = sc_mesh_builder_new();
    for (int lining = 0; lining < 2; lining++) {
        for (int i = 0; i < SC_CLOTH_PARTICLES; i++) {
            const uint32_t here =
                sc_mesh_builder_add_vertex(builder, vertex_at(cloth, i, color, lining));
            if (i < SC_CLOTH_COLUMNS || i % SC_CLOTH_COLUMNS == 0)
                continue;
            const uint32_t opposite = here - SC_CLOTH_COLUMNS - 1;
            const uint32_t others[] = {here - SC_CLOTH_COLUMNS, here - 1};
            sc_mesh_builder_add_triangle(builder, SC_NO_ID, opposite, others[lining], here);
            sc_mesh_builder_add_triangle(builder, SC_NO_ID, opposite, here, others[1 - lining]);
        }
    }
    g_autoptr(ScMesh) mesh = sc_mesh_builder_build(builder);
    return sc_record_finish(SC_RECORD(mesh), NULL) ? g_steal_pointer(&mesh) : NULL;
}
