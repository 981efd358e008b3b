#include "model/effects/actor.h"

#include "model/game/flash.h"
#include "model/geometry/mesh-builder.h"

#include <cglm/struct/affine.h>

#define AMBIENT_EASE_MS 250
#define REACH 2.5F
/* The capsules that the cloak collides with. In multiples of the body's girth, or for the chest of
 * the shoulder span. */
#define TRUNK_RADIUS 0.97F
#define LEG_RADIUS 0.75F
#define CHEST_DROP 0.3F
#define CHEST_HALF_WIDTH 0.3F
/* Keeps 16.666… × 3 from being counted as 49 ms. */
#define CLOCK_SLACK 1e-6

struct ScActor {
    mat4s matrix; /* from character space to the level */
    ScCharacter *character;
    const ScEffects *effects;
    ScBodyMeasurements build;
    ScAnimator *animator;
    ScCloth *cloth;
    ScSurroundings surroundings;
    vec3s ambient;
    double now;
    ScTrailStyle armed;
    bool started; /* an animation, since the last step */
    ScRibbon ribbons[SC_SIDE_COUNT];
    ScFlash flash, coming_flash;
};

bool sc_cue_from_name(const ScCharacter *character, const char *name, ScCue *cue)
{
    *cue = sc_pose_cue(SC_POSE_IDLE);
    if (sc_pose_from_name(name, &cue->pose))
        return true;
    cue->clip = sc_rig_find_clip(character->rig, name);
    return cue->clip != SC_NO_CLIP;
}

const char *sc_cue_name(const ScCharacter *character, ScCue cue)
{
    return cue.clip == SC_NO_CLIP ? sc_pose_name(cue.pose)
                                  : sc_rig_clip(character->rig, cue.clip)->name;
}

static void stand(ScActor *actor)
{
    const ScStance stance = actor->surroundings.stance;
    actor->matrix =
        glms_rotate_y(glms_translate_make(stance.position), glm_rad(180 - stance.facing));
}

static mat4s bone_matrix(const ScActor *actor, int bone)
{
    return glms_mat4_mul(actor->matrix, sc_animator_skin(actor->animator)[bone]);
}

/* Where a point of the resting body is now, if it moves with this role. */
static vec3s carried(const ScActor *actor, ScBoneRole role, vec3s point)
{
    while (actor->character->map.bones[role] == SC_NO_BONE)
        role = sc_role_parent(role);
    const mat4s matrix = bone_matrix(actor, actor->character->map.bones[role]);
    return sc_matrix_point(&matrix, point);
}

static vec3s joint_now(const ScActor *actor, ScBoneRole role)
{
    return carried(actor, role, actor->build.joints[role]);
}

static ScClothWearer wearer_of(const ScActor *actor)
{
    const ScBodyMeasurements *build = &actor->build;
    const float radius = TRUNK_RADIUS * build->girth;
    const vec3s chest = sc_vec3(0, build->fit.collar.y - CHEST_DROP * build->fit.span,
                                build->joints[SC_ROLE_CHEST].z);
    const vec3s aside = sc_vec3(CHEST_HALF_WIDTH * build->fit.span, 0, 0);
    ScClothWearer wearer = {
        .back = bone_matrix(actor, actor->character->map.bones[SC_ROLE_CHEST]),
        .floor = actor->surroundings.floor,
    };
    ScCapsule *next = wearer.capsules;
    *next++ =
        (ScCapsule){joint_now(actor, SC_ROLE_HIPS), carried(actor, SC_ROLE_CHEST, chest), radius};
    for (ScSide side = 0; side < SC_SIDE_COUNT; side++) {
        const vec3s knee = joint_now(actor, SC_ROLE_SHIN_L + side);
        const vec3s shoulder = sc_vec3_step(chest, aside, side == SC_SIDE_LEFT ? 1 : -1);
        const vec3s hip = joint_now(actor, SC_ROLE_THIGH_L + side);
        *next++ = (ScCapsule){carried(actor, SC_ROLE_CHEST, shoulder), hip, radius};
        *next++ = (ScCapsule){hip, knee, LEG_RADIUS * build->girth};
        *next++ =
            (ScCapsule){knee, joint_now(actor, SC_ROLE_FOOT_L + side), LEG_RADIUS * build->girth};
    }
    return wearer;
}

ScActor *sc_actor_new(ScCharacter *character, const ScEffects *effects, ScSurroundings surroundings,
                      int clip)
{
    g_assert(sc_bone_map_check(&character->map, NULL));
    ScActor *actor = g_new0(ScActor, 1);
    actor->character = sc_character_ref(character);
    actor->effects = sc_effects_cast(sc_record_ref(&effects->record));
    actor->build = sc_character_measure(character);
    actor->animator = sc_animator_new(character->rig, &character->map, clip);
    sc_actor_teleport(actor, surroundings);
    const ScClothWearer wearer = wearer_of(actor);
    if (effects->cloak.worn)
        actor->cloth = sc_cloth_new(&effects->cloak, actor->build.fit, &wearer);
    return actor;
}

void sc_actor_free(ScActor *actor)
{
    g_clear_pointer(&actor->cloth, sc_cloth_free);
    sc_animator_free(actor->animator);
    sc_effects_unref(actor->effects);
    sc_character_unref(actor->character);
    g_free(actor);
}

void sc_actor_move(ScActor *actor, ScSurroundings surroundings)
{
    actor->surroundings = surroundings;
}

void sc_actor_teleport(ScActor *actor, ScSurroundings surroundings)
{
    actor->surroundings = surroundings;
    actor->ambient = surroundings.ambient;
    stand(actor);
    for (ScSide side = 0; side < SC_SIDE_COUNT; side++)
        actor->ribbons[side].live = false;
    const ScClothWearer wearer = wearer_of(actor);
    if (actor->cloth != NULL)
        sc_cloth_carry(actor->cloth, &wearer);
}

void sc_actor_arm(ScActor *actor, ScTrailStyle style)
{
    if (style.duration > 0)
        actor->armed = style;
}

void sc_actor_play(ScActor *actor, ScCue cue)
{
    const ScTrail *preset =
        sc_effects_trail_for(actor->effects, sc_cue_name(actor->character, cue));
    if (preset != NULL)
        sc_actor_arm(actor, sc_trail_style(preset));
    if (cue.clip != SC_NO_CLIP) {
        sc_animator_play_clip(actor->animator, cue.clip);
        actor->started = true;
        return;
    }
    actor->started |= sc_animator_play_pose(actor->animator, cue.pose);
    if (cue.pose == SC_POSE_HURT)
        actor->coming_flash = SC_FLASH_HIT;
}

static void step_ribbons(ScActor *actor)
{
    const int64_t now = (int64_t)(actor->now + CLOCK_SLACK);
    const bool fires = actor->started && sc_actor_is_armed(actor);
    for (ScSide side = 0; side < SC_SIDE_COUNT; side++) {
        ScRibbon *ribbon = &actor->ribbons[side];
        if (actor->character->blades[side].part == SC_NO_PART) {
            ribbon->live = false;
            continue;
        }
        if (fires)
            sc_ribbon_fire(ribbon, actor->armed, now);
        sc_ribbon_step(ribbon, now, sc_actor_marker(actor, side, SC_MARKER_BASE),
                       sc_actor_marker(actor, side, SC_MARKER_TIP));
    }
    if (fires)
        actor->armed = (ScTrailStyle){0};
    actor->started = false;
}

void sc_actor_step(ScActor *actor, double now)
{
    const double elapsed = now - actor->now;
    actor->now = now;
    actor->flash = sc_flash_next(actor->flash) | actor->coming_flash;
    actor->coming_flash = SC_FLASH_NONE;
    actor->ambient = glms_vec3_lerp(actor->surroundings.ambient, actor->ambient,
                                    (float)exp(-elapsed / AMBIENT_EASE_MS));
    stand(actor);
    sc_animator_step(actor->animator, now);
    step_ribbons(actor);
    const ScClothWearer wearer = wearer_of(actor);
    if (actor->cloth != NULL)
        sc_cloth_step(actor->cloth, &wearer, elapsed);
}

const ScCharacter *sc_actor_character(const ScActor *actor)
{
    return actor->character;
}

const ScAnimator *sc_actor_animator(const ScActor *actor)
{
    return actor->animator;
}

ScSurroundings sc_actor_surroundings(const ScActor *actor)
{
    return actor->surroundings;
}

vec3s sc_actor_centre(const ScActor *actor)
{
    return joint_now(actor, SC_ROLE_HIPS);
}

ScBounds sc_actor_bounds(const ScActor *actor)
{
    return sc_bounds_grow(sc_bounds_add(sc_bounds_empty(), sc_actor_centre(actor)), REACH);
}

bool sc_actor_flashes(const ScActor *actor)
{
    return sc_flash_shows(actor->flash);
}

bool sc_actor_is_armed(const ScActor *actor)
{
    return actor->armed.duration > 0;
}

const ScRibbon *sc_actor_ribbon(const ScActor *actor, ScSide side)
{
    return &actor->ribbons[side];
}

bool sc_actor_shows_ribbon(const ScActor *actor, ScSide side)
{
    const int weapon = actor->character->blades[side].part;
    return weapon != SC_NO_PART && !sc_character_part(actor->character, weapon)->hidden &&
           sc_ribbon_pair_count(&actor->ribbons[side]) >= 2;
}

ScColor sc_actor_ribbon_color(const ScActor *actor, ScSide side)
{
    const vec3s preset = sc_color_unit(actor->ribbons[side].style.color);
    return sc_color_from_unit(glms_vec3_mul(preset, actor->ambient));
}

const ScCloth *sc_actor_cloth(const ScActor *actor)
{
    return actor->cloth;
}

ScColor sc_actor_cloak_color(const ScActor *actor)
{
    return actor->effects->cloak.color;
}

mat4s sc_actor_part_matrix(const ScActor *actor, int part)
{
    const ScPart *rigid = sc_character_part(actor->character, part);
    return glms_mat4_mul(bone_matrix(actor, rigid->bone), rigid->placement);
}

vec3s sc_actor_marker(const ScActor *actor, ScSide side, ScBladeMarker marker)
{
    const ScBlade *blade = &actor->character->blades[side];
    const mat4s matrix = sc_actor_part_matrix(actor, blade->part);
    return sc_matrix_point(&matrix, blade->markers[marker]);
}

static mat4s blend(const mat4s *matrices, const ScSkinWeights *weights)
{
    mat4s sum = glms_mat4_zero();
    for (int i = 0; i < SC_BONES_PER_VERTEX; i++) {
        for (int column = 0; weights->shares[i] > 0 && column < 4; column++)
            sum.col[column] = glms_vec4_muladds(matrices[weights->bones[i]].col[column],
                                                weights->shares[i], sum.col[column]);
    }
    return sum;
}

GArray *sc_actor_part_vertices(const ScActor *actor, int part)
{
    const ScPart *shown = sc_character_part(actor->character, part);
    const ScSkinWeights *weights = shown->weights ? g_bytes_get_data(shown->weights, NULL) : NULL;
    const int bone_count = weights != NULL ? (int)actor->character->rig->bones->len : 0;
    g_autofree mat4s *matrices = g_new(mat4s, bone_count);
    for (int bone = 0; bone < bone_count; bone++)
        matrices[bone] = glms_mat4_mul(bone_matrix(actor, bone), shown->placement);

    const guint count = shown->mesh->data.vertex_count;
    GArray *vertices = g_array_sized_new(FALSE, FALSE, sizeof(ScVertex), count);
    mat4s matrix = sc_actor_part_matrix(actor, part);
    mat3s for_normals = sc_matrix_for_normals(&matrix);
    for (guint i = 0; i < count; i++) {
        if (bone_count > 0) {
            matrix = blend(matrices, &weights[i]);
            for_normals = sc_matrix_for_normals(&matrix);
        }
        ScVertex vertex = sc_mesh_vertex(shown->mesh, i);
        vertex.position = sc_matrix_point(&matrix, vertex.position);
        vertex.normal = sc_matrix_normal(&for_normals, vertex.normal);
        g_array_append_val(vertices, vertex);
    }
    return vertices;
}
