#include "editor/edits/scatter.h"

#include "editor/spatial/pick.h"
#include "model/game/collision-shapes.h"
#include "model/level/hierarchy.h"
#include "model/level/level-query.h"

#include <string.h>

/* Random places are tried, and those too near a piece are dropped. This many tries for each
 * square of the spacing leave few gaps. */
#define TRIES_PER_SQUARE 3
#define MAX_TRIES 1500
/* Places in the brush that decide which ground it is on. */
#define GROUND_SAMPLES 32
#define GOLDEN_ANGLE 2.39996F
/* As a share of the radius: how far from a wall its foot is looked for. */
#define FOOT_OFFSET 0.1F
/* A normal that points up or down by more than this is that of a floor or a ceiling. */
#define FLOOR_NORMAL 0.5F
/* In cells: how far past a surface a ray goes on. */
#define RAY_GAP 0.01F
#define MAX_PIECES_CROSSED 32
/* In degrees, so that rounding does not decide about a surface that is just at a limit. */
#define SLOPE_SLACK 0.05F
/* What is placed is rounded to this, for numbers that read well. */
#define PRECISION 1000.0F

bool sc_scatter_options_equal(const ScScatterOptions *a, const ScScatterOptions *b)
{
    for (guint i = 0; i < MIN(a->piece_count, b->piece_count); i++) {
        if (!sc_key_equal(a->pieces[i].key, b->pieces[i].key) ||
            a->pieces[i].weight != b->pieces[i].weight)
            return false;
    }
    return a->piece_count == b->piece_count && a->radius == b->radius && a->spacing == b->spacing &&
           a->turn == b->turn && a->scale[0] == b->scale[0] && a->scale[1] == b->scale[1] &&
           a->slope[0] == b->slope[0] && a->slope[1] == b->slope[1] && a->align == b->align &&
           a->brightness == b->brightness && a->tint == b->tint &&
           sc_color_equal(a->tint_color, b->tint_color) && a->solid == b->solid &&
           a->casts_shadow == b->casts_shadow;
}

static bool has_piece(const ScScatterOptions *options, ScKey key)
{
    for (guint i = 0; i < options->piece_count; i++) {
        if (sc_key_equal(options->pieces[i].key, key))
            return true;
    }
    return false;
}

bool sc_scatter_add_piece(ScScatterOptions *options, ScKey key)
{
    if (has_piece(options, key))
        return true;
    if (options->piece_count == SC_MAX_SCATTER_PIECES)
        return false;
    options->pieces[options->piece_count++] = (ScScatterPiece){key, 1};
    return true;
}

void sc_scatter_remove_piece(ScScatterOptions *options, guint index)
{
    options->piece_count--;
    memmove(&options->pieces[index], &options->pieces[index + 1],
            (options->piece_count - index) * sizeof *options->pieces);
}

void sc_scatter_forget_missing(ScScatterOptions *options, const ScLevel *level)
{
    for (guint i = options->piece_count; i-- > 0;) {
        const ScRecord *record = sc_level_find(level, options->pieces[i].key);
        if (sc_mesh_cast(record) == NULL && !sc_is_prefab(record))
            sc_scatter_remove_piece(options, i);
    }
}

static bool is_of_set(const ScScatterOptions *options, const ScRecord *record)
{
    if (record->kind == SC_KIND_TILE)
        return has_piece(options, (ScKey){SC_KIND_MESH, sc_tile_cast(record)->mesh});
    return record->kind == SC_KIND_GROUP &&
           has_piece(options, (ScKey){SC_KIND_GROUP, sc_group_cast(record)->copy_of});
}

static bool is_in_piece_of_set(const ScLevel *level, const ScScatterOptions *options, ScKey key)
{
    const ScRecord *record = sc_level_find(level, key);
    while (record != NULL && !is_of_set(options, record))
        record = SC_RECORD(sc_level_parent_of(level, record));
    return record != NULL;
}

ScHit sc_scatter_surface(const ScLevel *level, const ScScatterOptions *options, ScRay ray)
{
    const vec3s origin = ray.origin;
    for (int i = 0; i < MAX_PIECES_CROSSED; i++) {
        ScHit hit = sc_pick(level, ray, SC_PICK_VISIBLE_SURFACE);
        if (!hit.found)
            break;
        hit.distance = glms_vec3_distance(origin, hit.point);
        if (!is_in_piece_of_set(level, options, hit.key))
            return hit;
        ray.origin = sc_vec3_step(hit.point, ray.direction, RAY_GAP);
    }
    return (ScHit){.distance = INFINITY};
}

vec3s sc_scatter_axis(ScHit centre)
{
    return fabsf(centre.normal.y) > FLOOR_NORMAL ? sc_vec3(0, copysignf(1, centre.normal.y), 0)
                                                 : centre.normal;
}

static bool is_within(ScHit centre, float radius, vec3s point)
{
    const vec3s offset = glms_vec3_sub(point, centre.point);
    const float depth = glms_vec3_dot(offset, sc_scatter_axis(centre));
    return fabsf(depth) <= radius && glms_vec3_norm2(offset) - depth * depth <= radius * radius;
}

static vec3s position_of(const ScRecord *piece)
{
    return ((const ScPlaced *)piece)->transform.position;
}

/* The list owns none. */
static GPtrArray *pieces_within(const ScLevel *level, const ScScatterOptions *options, ScHit centre,
                                float radius)
{
    GPtrArray *pieces = g_ptr_array_new();
    const ScKinds kinds = SC_KIND_BIT(SC_KIND_GROUP) | SC_KIND_BIT(SC_KIND_TILE);
    for (ScWalk walk = sc_level_walk(level, kinds); sc_walk_next(&walk);) {
        if (is_of_set(options, walk.record) && is_within(centre, radius, position_of(walk.record)))
            g_ptr_array_add(pieces, SC_RECORD(walk.record));
    }
    return pieces;
}

GArray *sc_scattered_within(const ScLevel *level, const ScScatterOptions *options, ScHit centre,
                            ScId open_group)
{
    g_autoptr(GPtrArray) pieces = pieces_within(level, options, centre, options->radius);
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (guint i = 0; i < pieces->len; i++) {
        const ScRecord *piece = pieces->pdata[i];
        const ScKey key = sc_record_key(piece);
        if (piece->parent == open_group && !sc_is_hidden_or_locked(piece))
            g_array_append_val(keys, key);
    }
    return keys;
}

static bool has_room(const GArray *taken, vec3s point, float spacing)
{
    for (guint i = 0; i < taken->len; i++) {
        if (glms_vec3_distance2(g_array_index(taken, vec3s, i), point) < spacing * spacing)
            return false;
    }
    return true;
}

static float between(GRand *random, float from, float to)
{
    return glm_lerp(from, to, (float)g_rand_double(random));
}

/* NULL if no piece has any weight. */
static const ScScatterPiece *choose_piece(const ScScatterOptions *options, GRand *random)
{
    float total = 0;
    const ScScatterPiece *chosen = NULL;
    for (const ScScatterPiece *piece = options->pieces;
         piece < options->pieces + options->piece_count; piece++) {
        total += piece->weight;
        if (g_rand_double(random) * total < piece->weight)
            chosen = piece;
    }
    return chosen;
}

static vec3s rounded(vec3s value)
{
    for (int axis = 0; axis < 3; axis++)
        value.raw[axis] = roundf(value.raw[axis] * PRECISION) / PRECISION + 0.0F;
    return value;
}

static float slope_of(vec3s normal)
{
    return glm_deg(acosf(glm_clamp(normal.y, -1, 1)));
}

static ScTransform random_transform(const ScScatterOptions *options, ScHit ground, GRand *random)
{
    ScTransform transform = {
        .rotation.y = roundf(between(random, -options->turn / 2, options->turn / 2)),
        .scale = glms_vec3_broadcast(between(random, options->scale[0], options->scale[1])),
    };
    const float lean = options->align * slope_of(ground.normal);
    if (lean > SLOPE_SLACK) {
        /* Turns the downhill direction to the south, tips towards it, and turns back. */
        const float downhill = glm_deg(atan2f(ground.normal.x, ground.normal.z));
        const ScTransform tip = {.rotation = sc_vec3(lean, downhill, 0), .scale = glms_vec3_one()};
        transform.rotation.y -= downhill;
        const mat4s both =
            glms_mat4_mul(sc_transform_matrix(&tip), sc_transform_matrix(&transform));
        sc_transform_from_matrix(&both, &transform);
    }
    return (ScTransform){rounded(ground.point), rounded(transform.rotation),
                         rounded(glms_vec3_broadcast(transform.scale.y))};
}

static ScRecord *new_piece(const ScLevel *level, const ScScatterOptions *options, ScKey key,
                           const ScTransform *transform)
{
    if (key.kind == SC_KIND_MESH) {
        ScTile *tile = sc_tile_new();
        tile->mesh = key.id;
        tile->solid = options->solid;
        tile->casts_shadow = options->casts_shadow;
        tile->placed.transform = *transform;
        return SC_RECORD(tile);
    }
    const ScGroup *prefab = sc_level_prefab(level, key.id);
    const mat4s matrix = sc_transform_matrix(transform);
    ScGroup *copy = sc_group_new();
    copy->copy_of = key.id;
    copy->placed.transform = prefab->placed.transform;
    sc_placed_transform(SC_RECORD(copy), &matrix);
    sc_text_set(&copy->placed.record.name, prefab->placed.record.name);
    return SC_RECORD(copy);
}

static bool is_solid(const ScLevel *level, ScHit hit)
{
    return sc_tile_is_solid(level, sc_tile_or_brush(sc_level_find(level, hit.key)));
}

/* A stroke on the ground must not land on the houses, trees and water that it passes. */
static bool is_same_ground(const ScLevel *level, ScHit a, ScHit b)
{
    const ScRecord *first = sc_level_find(level, a.key);
    const ScRecord *second = sc_level_find(level, b.key);
    return first->kind == second->kind && first->parent == second->parent &&
           is_solid(level, a) == is_solid(level, b);
}

static bool takes_slope(const ScScatterOptions *options, vec3s normal)
{
    const float slope = slope_of(normal);
    return slope >= MIN(options->slope[0], options->slope[1]) - SLOPE_SLACK &&
           slope <= MAX(options->slope[0], options->slope[1]) + SLOPE_SLACK;
}

ScHit sc_scatter_centre(const ScLevel *level, const ScScatterOptions *options, ScHit pointed)
{
    if (!pointed.found || fabsf(pointed.normal.y) > FLOOR_NORMAL ||
        takes_slope(options, pointed.normal))
        return pointed;
    const vec3s from = sc_vec3_step(pointed.point, pointed.normal, FOOT_OFFSET * options->radius);
    const ScHit foot = sc_scatter_surface(level, options, (ScRay){from, sc_vec3(0, -1, 0)});
    return foot.distance <= options->radius && takes_slope(options, foot.normal) ? foot : pointed;
}

/* How far from the surface rays start. They look from afar, so as to find roofs and not the ground
 * under them, unless the brush is indoors itself. */
static float start_distance(const ScLevel *level, const ScScatterOptions *options, ScHit centre)
{
    const vec3s axis = sc_scatter_axis(centre);
    const ScHit above = sc_scatter_surface(
        level, options, (ScRay){sc_vec3_step(centre.point, axis, RAY_GAP), axis});
    return MIN(above.distance - RAY_GAP, SC_MAX_SCATTER_LENGTH);
}

typedef struct {
    const ScLevel *level;
    const ScScatterOptions *options;
    ScHit centre;
    vec3s start, axis, across, along;
} Ring;

static Ring ring_at(const ScLevel *level, const ScScatterOptions *options, ScHit centre)
{
    Ring ring = {level, options, centre, .axis = sc_scatter_axis(centre)};
    sc_tangent_frame(ring.axis, &ring.across, &ring.along);
    ring.start = sc_vec3_step(centre.point, ring.axis, start_distance(level, options, centre));
    return ring;
}

/* Not found unless it has a slope that takes pieces. `area` is the share of the ring's that is
 * nearer to the middle. */
static ScHit place_in(const Ring *ring, float angle, float area)
{
    const ScScatterOptions *options = ring->options;
    const float distance = options->radius * sqrtf(area);
    const vec3s from = sc_vec3_step(sc_vec3_step(ring->start, ring->across, distance * cosf(angle)),
                                    ring->along, distance * sinf(angle));
    ScHit hit =
        sc_scatter_surface(ring->level, options, (ScRay){from, glms_vec3_negate(ring->axis)});
    hit.found = hit.found && is_within(ring->centre, options->radius + RAY_GAP, hit.point) &&
                takes_slope(options, hit.normal);
    return hit;
}

ScHit sc_scatter_ground(const ScLevel *level, const ScScatterOptions *options, ScHit centre)
{
    const Ring ring = ring_at(level, options, centre);
    ScHit places[GROUND_SAMPLES];
    for (int i = 0; i < GROUND_SAMPLES; i++)
        places[i] = place_in(&ring, GOLDEN_ANGLE * (float)i, (float)i / GROUND_SAMPLES);
    ScHit ground = {0};
    int most = 0;
    for (int i = 0; i < GROUND_SAMPLES; i++) {
        int count = 0;
        for (int k = i; places[i].found && k < GROUND_SAMPLES; k++)
            count += places[k].found && is_same_ground(level, places[i], places[k]);
        if (count > most) {
            most = count;
            ground = places[i];
        }
    }
    return ground;
}

GArray *sc_edit_scatter(ScEdit *edit, const ScScatterOptions *options, ScHit centre, ScHit ground,
                        GRand *random)
{
    const ScLevel *level = sc_edit_level(edit);
    g_autoptr(GPtrArray) near =
        pieces_within(level, options, centre, options->radius + options->spacing);
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(vec3s));
    for (guint i = 0; i < near->len; i++) {
        const vec3s position = position_of(near->pdata[i]);
        g_array_append_val(taken, position);
    }
    const Ring ring = ring_at(level, options, centre);
    const float squares = GLM_PIf * glm_pow2(options->radius / options->spacing);
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    for (int tries = (int)MIN(ceilf(TRIES_PER_SQUARE * squares), MAX_TRIES); tries > 0; tries--) {
        const float angle = between(random, 0, 2 * GLM_PIf);
        const ScHit hit = place_in(&ring, angle, between(random, 0, 1));
        const ScScatterPiece *piece = choose_piece(options, random);
        if (piece == NULL || !hit.found || !is_same_ground(level, ground, hit) ||
            !has_room(taken, rounded(hit.point), options->spacing))
            continue;
        const ScTransform transform = random_transform(options, hit, random);
        const ScKey key = sc_edit_add(edit, new_piece(level, options, piece->key, &transform));
        g_array_append_val(keys, key);
        g_array_append_val(taken, transform.position);
    }
    return keys;
}

typedef struct {
    float gain;
    ScRgba color;
} Tint;

/* Paint that a prefab has already, such as the glow of a flame, stays. */
static void tint_tile(ScEdit *edit, const ScRecord *record, const Tint *tint)
{
    const guint count = sc_level_mesh_of(sc_edit_level(edit), record)->data.vertex_count;
    ScTile *tile = SC_EDIT(ScTile, edit, record);
    if (tint->gain != 1 && tile->paint_gain == NULL) {
        float *gains = g_new(float, count);
        for (guint i = 0; i < count; i++)
            gains[i] = tint->gain;
        sc_bytes_take(&tile->paint_gain, g_bytes_new_take(gains, count * sizeof *gains));
    }
    if (tint->color.a > 0 && tile->paint_color == NULL) {
        ScRgba *colors = g_new(ScRgba, count);
        for (guint i = 0; i < count; i++)
            colors[i] = tint->color;
        sc_bytes_take(&tile->paint_color, g_bytes_new_take(colors, count * sizeof *colors));
    }
}

void sc_edit_tint_scattered(ScEdit *edit, const ScScatterOptions *options, const GArray *keys,
                            GRand *random)
{
    const ScLevel *level = sc_edit_level(edit);
    const ScColor color = options->tint_color;
    g_autofree Tint *tints = g_new(Tint, keys->len + 1);
    g_autoptr(GHashTable) tint_of = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < keys->len; i++) {
        tints[i] = (Tint){between(random, 1 - options->brightness, 1 + options->brightness),
                          {color.r, color.g, color.b,
                           sc_byte_round(between(random, 0, options->tint * UINT8_MAX))}};
        g_hash_table_insert(tint_of, SC_RECORD(sc_level_find(level, g_array_index(keys, ScKey, i))),
                            &tints[i]);
    }
    g_autoptr(GArray) all = sc_level_with_members(level, (const ScKey *)keys->data, keys->len);
    for (guint i = 0; i < all->len; i++) {
        const ScRecord *member = sc_level_find(level, g_array_index(all, ScKey, i));
        const ScRecord *piece = member;
        while (!g_hash_table_contains(tint_of, piece))
            piece = SC_RECORD(sc_level_parent_of(level, piece));
        if (sc_tile_or_brush(member) != NULL)
            tint_tile(edit, member, g_hash_table_lookup(tint_of, piece));
    }
}
