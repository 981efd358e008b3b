#include "model/effects/character.h"

#include <cglm/struct/affine.h>
#include <string.h>

/* A blade is at least this many times as long as it is wide. */
#define BLADE_SLENDERNESS 2.2F
/* The share of the way from the grip to the tip that the hilt takes. */
#define HILT_SHARE 0.2F
#define AXIS_ROUNDS 24
#define CLOAK_GAP 0.025F
#define MIN_SPAN 0.1F
#define MIN_SPAN_IN_GIRTHS 1.9F
#define COLLAR_RISE 0.08F /* above the shoulder joints, in spans */

static void clear_part(gpointer data)
{
    ScPart *part = data;
    sc_mesh_unref(part->mesh);
    sc_level_free(part->materials);
    g_bytes_unref(part->weights);
    sc_text_set(&part->file, NULL);
}

static GArray *new_parts(void)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(ScPart));
    g_array_set_clear_func(parts, clear_part);
    return parts;
}

ScCharacter *sc_character_new(ScRig *rig)
{
    ScCharacter *character = g_atomic_rc_box_new(ScCharacter);
    *character = (ScCharacter){rig, sc_bone_map_guess(rig), new_parts(),
                               .blades = {{SC_NO_PART}, {SC_NO_PART}}};
    return character;
}

ScCharacter *sc_character_ref(ScCharacter *character)
{
    return g_atomic_rc_box_acquire(character);
}

static void clear_character(gpointer data)
{
    ScCharacter *character = data;
    g_clear_pointer(&character->rig, sc_rig_free);
    g_array_unref(character->parts);
}

void sc_character_unref(ScCharacter *character)
{
    g_atomic_rc_box_release_full(character, clear_character);
}

ScCharacter *sc_character_snapshot(const ScCharacter *character)
{
    ScCharacter *snapshot = g_atomic_rc_box_new0(ScCharacter);
    snapshot->parts = new_parts();
    sc_character_restore(snapshot, character);
    return snapshot;
}

void sc_character_restore(ScCharacter *character, const ScCharacter *snapshot)
{
    character->map = snapshot->map;
    memcpy(character->blades, snapshot->blades, sizeof character->blades);
    g_array_set_size(character->parts, 0);
    for (int i = 0; i < (int)snapshot->parts->len; i++)
        sc_character_add_part(character, *sc_character_part(snapshot, i));
}

void sc_character_remove_part(ScCharacter *character, int part)
{
    g_array_remove_index(character->parts, part);
    for (ScSide side = 0; side < SC_SIDE_COUNT; side++) {
        ScBlade *blade = &character->blades[side];
        blade->part = blade->part == part ? SC_NO_PART : blade->part - (blade->part > part);
    }
}

int sc_character_add_part(ScCharacter *character, ScPart part)
{
    sc_record_ref(SC_RECORD(part.mesh));
    part.materials = part.materials != NULL ? sc_level_copy(part.materials) : sc_level_new_bare();
    if (part.weights != NULL)
        g_bytes_ref(part.weights);
    if (part.file != NULL)
        g_ref_string_acquire(part.file);
    g_array_append_val(character->parts, part);
    return (int)character->parts->len - 1;
}

/* The resting bone's place and axes, without whatever unit scale the rig has. */
static mat4s socket_of(const ScCharacter *character, int bone)
{
    mat4s socket = sc_rig_bone(character->rig, bone)->bind;
    for (int axis = 0; axis < 3; axis++)
        socket.col[axis] = glms_vec4_normalize(socket.col[axis]);
    if (!isnormal(glms_mat4_det(socket)))
        return glms_translate_make(glms_vec3(socket.col[3]));
    return socket;
}

int sc_character_attach(ScCharacter *character, const ScMesh *mesh, const ScLevel *materials,
                        int bone, float size)
{
    const mat4s placement = glms_scale_uni(socket_of(character, bone), size);
    return sc_character_add_part(character,
                                 (ScPart){placement, (ScMesh *)mesh, (ScLevel *)materials, bone});
}

int sc_character_attach_piece(ScCharacter *character, const ScLevel *piece, const char *file,
                              int bone)
{
    const int part =
        sc_character_attach(character, sc_mesh_cast(sc_level_at(piece, SC_KIND_MESH, 0)), piece,
                            bone, glms_vec4_norm(character->rig->root.col[1]));
    sc_text_set(&sc_character_part(character, part)->file, file);
    return part;
}

int sc_character_grip(const ScCharacter *character)
{
    const int hand = character->map.bones[SC_ROLE_HAND_R];
    const int weapon = character->blades[SC_SIDE_RIGHT].part;
    for (int i = 0; i < (int)character->rig->bones->len; i++) {
        if (sc_rig_descends(character->rig, i, hand) &&
            g_regex_match_simple("grip|slot|socket|weapon", sc_rig_bone(character->rig, i)->name,
                                 G_REGEX_CASELESS, 0))
            return i;
    }
    return weapon != SC_NO_PART ? sc_character_part(character, weapon)->bone : MAX(hand, 0);
}

void sc_character_move_part(ScCharacter *character, int part, int bone)
{
    ScPart *moved = sc_character_part(character, part);
    const mat4s on_bone =
        glms_mat4_mul(glms_mat4_inv(socket_of(character, moved->bone)), moved->placement);
    moved->placement = glms_mat4_mul(socket_of(character, bone), on_bone);
    moved->bone = bone;
}

typedef struct {
    vec3s ends[2];
    float width;
} PrincipalAxis;

/* The principal axis, by power iteration from the vertex that lies furthest out. */
static PrincipalAxis principal_axis_of(const ScMeshData *mesh)
{
    vec3s centre = {0};
    for (guint i = 0; i < mesh->vertex_count; i++)
        centre = sc_vec3_step(centre, mesh->positions[i], 1.0F / mesh->vertex_count);
    vec3s axis = {0};
    mat3s spread = glms_mat3_zero();
    for (guint i = 0; i < mesh->vertex_count; i++) {
        const vec3s out = glms_vec3_sub(mesh->positions[i], centre);
        if (glms_vec3_norm2(out) > glms_vec3_norm2(axis))
            axis = out;
        for (int column = 0; column < 3; column++)
            spread.col[column] = sc_vec3_step(spread.col[column], out, out.raw[column]);
    }
    for (int round = 0; round < AXIS_ROUNDS; round++)
        axis = glms_vec3_normalize(glms_mat3_mulv(spread, glms_vec3_normalize(axis)));
    float minimum = 0;
    float maximum = 0;
    float radius = 0;
    for (guint i = 0; i < mesh->vertex_count; i++) {
        const vec3s out = glms_vec3_sub(mesh->positions[i], centre);
        minimum = fminf(minimum, glms_vec3_dot(out, axis));
        maximum = fmaxf(maximum, glms_vec3_dot(out, axis));
        radius = fmaxf(radius, glms_vec3_norm(glms_vec3_cross(out, axis)));
    }
    return (PrincipalAxis){
        {sc_vec3_step(centre, axis, minimum), sc_vec3_step(centre, axis, maximum)}, 2 * radius};
}

static bool is_long(const ScPart *part)
{
    const PrincipalAxis principal = principal_axis_of(&part->mesh->data);
    return glms_vec3_distance(principal.ends[0], principal.ends[1]) >
           BLADE_SLENDERNESS * principal.width;
}

void sc_character_set_blade(ScCharacter *character, ScSide side, int part)
{
    for (ScSide other = 0; other < SC_SIDE_COUNT; other++) {
        if (character->blades[other].part == part)
            character->blades[other] = (ScBlade){SC_NO_PART};
    }
    character->blades[side] = (ScBlade){part};
    if (part == SC_NO_PART)
        return;
    const ScPart *weapon = sc_character_part(character, part);
    const PrincipalAxis principal = principal_axis_of(&weapon->mesh->data);
    const mat4s to_mesh = glms_mat4_inv(weapon->placement);
    const vec3s hand =
        sc_matrix_point(&to_mesh, glms_vec3(socket_of(character, weapon->bone).col[3]));
    const bool second_is_tip =
        glms_vec3_distance(hand, principal.ends[1]) > glms_vec3_distance(hand, principal.ends[0]);
    const vec3s tip = principal.ends[second_is_tip];
    const vec3s inward = glms_vec3_sub(principal.ends[!second_is_tip], tip);
    const float grip =
        glms_vec3_dot(glms_vec3_sub(hand, tip), inward) / fmaxf(glms_vec3_norm2(inward), FLT_MIN);
    character->blades[side].markers[SC_MARKER_TIP] = tip;
    character->blades[side].markers[SC_MARKER_BASE] =
        sc_vec3_step(tip, inward, glm_clamp_zo(grip) * (1 - HILT_SHARE));
}

static bool is_held(const ScCharacter *character, int part, ScSide side)
{
    const ScPart *held = sc_character_part(character, part);
    return held->weights == NULL &&
           sc_rig_descends(character->rig, held->bone, character->map.bones[SC_ROLE_HAND_L + side]);
}

void sc_character_offer_blade(ScCharacter *character, int part)
{
    for (ScSide side = 0; side < SC_SIDE_COUNT; side++) {
        if (is_held(character, part, side) && is_long(sc_character_part(character, part)))
            sc_character_set_blade(character, side, part);
    }
}

static bool is_named(const ScPart *part, const char *pattern)
{
    return g_regex_match_simple(pattern, sc_text(part->mesh->record.name), G_REGEX_CASELESS, 0);
}

/* Character kits put every weapon in the hands at once. This keeps the first blade in the right
 * hand and the first shield in the left, and hides the rest. */
static void tidy_hand(ScCharacter *character, ScSide side)
{
    int kept = SC_NO_PART;
    bool kept_suits = false;
    for (int i = 0; i < (int)character->parts->len; i++) {
        ScPart *part = sc_character_part(character, i);
        if (!is_held(character, i, side) ||
            is_named(part, "glove|gauntlet|(?<![a-z])hand(?![a-z])"))
            continue;
        part->hidden = true;
        const bool suits = is_long(part) == (side == SC_SIDE_RIGHT);
        if (kept == SC_NO_PART || (suits && !kept_suits)) {
            kept = i;
            kept_suits = suits;
        }
    }
    if (kept == SC_NO_PART)
        return;
    sc_character_part(character, kept)->hidden = false;
    sc_character_offer_blade(character, kept);
}

static bool is_body(const ScCharacter *character, int part)
{
    return !sc_character_part(character, part)->hidden && !is_held(character, part, SC_SIDE_LEFT) &&
           !is_held(character, part, SC_SIDE_RIGHT);
}

static vec3s joint_of(const ScCharacter *character, ScBoneRole role)
{
    while (character->map.bones[role] == SC_NO_BONE && role != SC_ROLE_HIPS)
        role = sc_role_parent(role);
    const int bone = character->map.bones[role];
    return bone == SC_NO_BONE ? glms_vec3_zero()
                              : glms_vec3(sc_rig_bone(character->rig, bone)->bind.col[3]);
}

void sc_character_fit(ScCharacter *character)
{
    ScBounds body = sc_bounds_empty();
    for (int i = 0; i < (int)character->parts->len; i++) {
        ScPart *part = sc_character_part(character, i);
        part->hidden = is_named(part, "(?<![a-z])(cape|cloak)");
        if (is_body(character, i))
            body = sc_bounds_union(body,
                                   sc_bounds_transform(part->mesh->data.bounds, &part->placement));
    }
    if (sc_bounds_is_empty(body) || !isnormal(SC_CHARACTER_HEIGHT / sc_bounds_size(body).y))
        return;
    const vec3s leftward =
        glms_vec3_sub(joint_of(character, SC_ROLE_ARM_L), joint_of(character, SC_ROLE_ARM_R));
    const vec3s hips = joint_of(character, SC_ROLE_HIPS);
    mat4s fit = glms_rotate_make(atan2f(leftward.z, leftward.x), sc_vec3(0, 1, 0));
    fit = glms_scale_uni(fit, SC_CHARACTER_HEIGHT / sc_bounds_size(body).y);
    fit = glms_translate(fit, sc_vec3(-hips.x, -body.min.y, -hips.z));
    sc_rig_set_root(character->rig, glms_mat4_mul(fit, character->rig->root));
    for (int i = 0; i < (int)character->parts->len; i++) {
        ScPart *part = sc_character_part(character, i);
        part->placement = glms_mat4_mul(fit, part->placement);
    }
    for (ScSide side = 0; side < SC_SIDE_COUNT; side++)
        tidy_hand(character, side);
}

/* The furthest back that the trunk reaches between the chest and the shoulders. */
static float back_of(const ScCharacter *character, const ScBodyMeasurements *build)
{
    const vec3s chest = build->joints[SC_ROLE_CHEST];
    const float top = build->joints[SC_ROLE_ARM_L].y;
    const float bottom = (build->joints[SC_ROLE_HIPS].y + top) / 2;
    float back = chest.z - MIN_SPAN;
    for (int i = 0; i < (int)character->parts->len; i++) {
        const ScPart *part = sc_character_part(character, i);
        const guint count = is_body(character, i) ? part->mesh->data.vertex_count : 0;
        for (guint each = 0; each < count; each++) {
            const vec3s point = sc_matrix_point(&part->placement, part->mesh->data.positions[each]);
            if (point.y > bottom && point.y < top && fabsf(point.x) < build->fit.span / 2)
                back = fminf(back, point.z);
        }
    }
    return back;
}

ScBodyMeasurements sc_character_measure(const ScCharacter *character)
{
    ScBodyMeasurements build = {0};
    for (ScBoneRole role = 0; role < SC_ROLE_COUNT; role++)
        build.joints[role] = joint_of(character, role);
    const vec3s left = build.joints[SC_ROLE_ARM_L];
    const vec3s right = build.joints[SC_ROLE_ARM_R];
    build.fit.span = fmaxf(glms_vec3_distance(left, right), MIN_SPAN);
    build.fit.collar = glms_vec3_center(left, right);
    build.fit.collar.y = fmaxf(build.fit.collar.y + COLLAR_RISE * build.fit.span, MIN_SPAN);
    build.fit.collar.z = back_of(character, &build) - CLOAK_GAP;
    build.girth = build.joints[SC_ROLE_CHEST].z - build.fit.collar.z;
    /* In a wide body the shoulder joints lie deep inside, so the span has a minimum. */
    build.fit.span = fmaxf(build.fit.span, MIN_SPAN_IN_GIRTHS * build.girth);
    return build;
}
