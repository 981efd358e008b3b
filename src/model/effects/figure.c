#include "model/effects/figure.h"

#include <cglm/struct/affine.h>
#include <string.h>

/* A blade is at least this many times as long as it is wide. */
#define BLADE_SLENDERNESS 2.2F
/* The share of the way from the grip to the tip that the hilt takes. */
#define HILT_SHARE 0.2F
#define AXIS_ROUNDS 24
#define CLOAK_GAP 0.025F
#define LEAST_SPAN 0.1F
#define LEAST_SPAN_IN_GIRTHS 1.9F
#define COLLAR_RISE 0.08F /* above the shoulder joints, in spans */

static void clear_part(gpointer data)
{
    ScPart *part = data;
    sc_mesh_unref(part->mesh);
    sc_level_free(part->looks);
    g_bytes_unref(part->weights);
    sc_text_set(&part->file, NULL);
}

static GArray *new_parts(void)
{
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(ScPart));
    g_array_set_clear_func(parts, clear_part);
    return parts;
}

ScFigure *sc_figure_new(ScRig *rig)
{
    ScFigure *figure = g_atomic_rc_box_new(ScFigure);
    *figure = (ScFigure){rig, sc_bone_map_guess(rig), new_parts(),
                         .blades = {{SC_NO_PART}, {SC_NO_PART}}};
    return figure;
}

ScFigure *sc_figure_ref(ScFigure *figure)
{
    return g_atomic_rc_box_acquire(figure);
}

static void clear_figure(gpointer data)
{
    ScFigure *figure = data;
    g_clear_pointer(&figure->rig, sc_rig_free);
    g_array_unref(figure->parts);
}

void sc_figure_unref(ScFigure *figure)
{
    g_atomic_rc_box_release_full(figure, clear_figure);
}

ScFigure *sc_figure_snapshot(const ScFigure *figure)
{
    ScFigure *snapshot = g_atomic_rc_box_new0(ScFigure);
    snapshot->parts = new_parts();
    sc_figure_restore(snapshot, figure);
    return snapshot;
}

void sc_figure_restore(ScFigure *figure, const ScFigure *snapshot)
{
    figure->map = snapshot->map;
    memcpy(figure->blades, snapshot->blades, sizeof figure->blades);
    g_array_set_size(figure->parts, 0);
    for (int i = 0; i < (int)snapshot->parts->len; i++)
        sc_figure_add_part(figure, *sc_figure_part(snapshot, i));
}

void sc_figure_remove_part(ScFigure *figure, int part)
{
    g_array_remove_index(figure->parts, part);
    for (ScSide side = 0; side < SC_SIDE_COUNT; side++) {
        ScBlade *blade = &figure->blades[side];
        blade->part = blade->part == part ? SC_NO_PART : blade->part - (blade->part > part);
    }
}

int sc_figure_add_part(ScFigure *figure, ScPart part)
{
    sc_record_ref(SC_RECORD(part.mesh));
    part.looks = part.looks != NULL ? sc_level_copy(part.looks) : sc_level_new_bare();
    if (part.weights != NULL)
        g_bytes_ref(part.weights);
    if (part.file != NULL)
        g_ref_string_acquire(part.file);
    g_array_append_val(figure->parts, part);
    return (int)figure->parts->len - 1;
}

/* The resting bone's place and axes, without whatever unit scale the rig has. */
static mat4s socket_of(const ScFigure *figure, int bone)
{
    mat4s socket = sc_rig_bone(figure->rig, bone)->bind;
    for (int axis = 0; axis < 3; axis++)
        socket.col[axis] = glms_vec4_normalize(socket.col[axis]);
    if (!isnormal(glms_mat4_det(socket)))
        return glms_translate_make(glms_vec3(socket.col[3]));
    return socket;
}

int sc_figure_attach(ScFigure *figure, const ScMesh *mesh, const ScLevel *looks, int bone,
                     float size)
{
    const mat4s placement = glms_scale_uni(socket_of(figure, bone), size);
    return sc_figure_add_part(figure, (ScPart){placement, (ScMesh *)mesh, (ScLevel *)looks, bone});
}

int sc_figure_attach_piece(ScFigure *figure, const ScLevel *piece, const char *file, int bone)
{
    const int part = sc_figure_attach(figure, sc_mesh_cast(sc_level_at(piece, SC_KIND_MESH, 0)),
                                      piece, bone, glms_vec4_norm(figure->rig->root.col[1]));
    sc_text_set(&sc_figure_part(figure, part)->file, file);
    return part;
}

int sc_figure_grip(const ScFigure *figure)
{
    const int hand = figure->map.bones[SC_ROLE_HAND_R];
    const int weapon = figure->blades[SC_SIDE_RIGHT].part;
    for (int i = 0; i < (int)figure->rig->bones->len; i++) {
        if (sc_rig_descends(figure->rig, i, hand) &&
            g_regex_match_simple("grip|slot|socket|weapon", sc_rig_bone(figure->rig, i)->name,
                                 G_REGEX_CASELESS, 0))
            return i;
    }
    return weapon != SC_NO_PART ? sc_figure_part(figure, weapon)->bone : MAX(hand, 0);
}

void sc_figure_move_part(ScFigure *figure, int part, int bone)
{
    ScPart *moved = sc_figure_part(figure, part);
    const mat4s on_bone =
        glms_mat4_mul(glms_mat4_inv(socket_of(figure, moved->bone)), moved->placement);
    moved->placement = glms_mat4_mul(socket_of(figure, bone), on_bone);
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
    float least = 0;
    float most = 0;
    float radius = 0;
    for (guint i = 0; i < mesh->vertex_count; i++) {
        const vec3s out = glms_vec3_sub(mesh->positions[i], centre);
        least = fminf(least, glms_vec3_dot(out, axis));
        most = fmaxf(most, glms_vec3_dot(out, axis));
        radius = fmaxf(radius, glms_vec3_norm(glms_vec3_cross(out, axis)));
    }
    return (PrincipalAxis){{sc_vec3_step(centre, axis, least), sc_vec3_step(centre, axis, most)},
                           2 * radius};
}

static bool is_long(const ScPart *part)
{
    const PrincipalAxis principal = principal_axis_of(&part->mesh->data);
    return glms_vec3_distance(principal.ends[0], principal.ends[1]) >
           BLADE_SLENDERNESS * principal.width;
}

void sc_figure_set_blade(ScFigure *figure, ScSide side, int part)
{
    for (ScSide other = 0; other < SC_SIDE_COUNT; other++) {
        if (figure->blades[other].part == part)
            figure->blades[other] = (ScBlade){SC_NO_PART};
    }
    figure->blades[side] = (ScBlade){part};
    if (part == SC_NO_PART)
        return;
    const ScPart *weapon = sc_figure_part(figure, part);
    const PrincipalAxis principal = principal_axis_of(&weapon->mesh->data);
    const mat4s to_mesh = glms_mat4_inv(weapon->placement);
    const vec3s hand = sc_matrix_point(&to_mesh, glms_vec3(socket_of(figure, weapon->bone).col[3]));
    const bool second_is_tip =
        glms_vec3_distance(hand, principal.ends[1]) > glms_vec3_distance(hand, principal.ends[0]);
    const vec3s tip = principal.ends[second_is_tip];
    const vec3s inward = glms_vec3_sub(principal.ends[!second_is_tip], tip);
    const float grip =
        glms_vec3_dot(glms_vec3_sub(hand, tip), inward) / fmaxf(glms_vec3_norm2(inward), FLT_MIN);
    figure->blades[side].markers[SC_MARKER_TIP] = tip;
    figure->blades[side].markers[SC_MARKER_BASE] =
        sc_vec3_step(tip, inward, glm_clamp_zo(grip) * (1 - HILT_SHARE));
}

static bool is_held(const ScFigure *figure, int part, ScSide side)
{
    const ScPart *held = sc_figure_part(figure, part);
    return held->weights == NULL &&
           sc_rig_descends(figure->rig, held->bone, figure->map.bones[SC_ROLE_HAND_L + side]);
}

void sc_figure_offer_blade(ScFigure *figure, int part)
{
    for (ScSide side = 0; side < SC_SIDE_COUNT; side++) {
        if (is_held(figure, part, side) && is_long(sc_figure_part(figure, part)))
            sc_figure_set_blade(figure, side, part);
    }
}

static bool is_named(const ScPart *part, const char *pattern)
{
    return g_regex_match_simple(pattern, sc_text(part->mesh->record.name), G_REGEX_CASELESS, 0);
}

/* Character kits put every weapon in the hands at once. This keeps the first blade in the right
 * hand and the first shield in the left, and hides the rest. */
static void tidy_hand(ScFigure *figure, ScSide side)
{
    int kept = SC_NO_PART;
    bool kept_suits = false;
    for (int i = 0; i < (int)figure->parts->len; i++) {
        ScPart *part = sc_figure_part(figure, i);
        if (!is_held(figure, i, side) || is_named(part, "glove|gauntlet|(?<![a-z])hand(?![a-z])"))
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
    sc_figure_part(figure, kept)->hidden = false;
    sc_figure_offer_blade(figure, kept);
}

static bool is_body(const ScFigure *figure, int part)
{
    return !sc_figure_part(figure, part)->hidden && !is_held(figure, part, SC_SIDE_LEFT) &&
           !is_held(figure, part, SC_SIDE_RIGHT);
}

static vec3s joint_of(const ScFigure *figure, ScRole role)
{
    while (figure->map.bones[role] == SC_NO_BONE && role != SC_ROLE_HIPS)
        role = sc_role_parent(role);
    const int bone = figure->map.bones[role];
    return bone == SC_NO_BONE ? glms_vec3_zero()
                              : glms_vec3(sc_rig_bone(figure->rig, bone)->bind.col[3]);
}

void sc_figure_fit(ScFigure *figure)
{
    ScBounds body = sc_bounds_empty();
    for (int i = 0; i < (int)figure->parts->len; i++) {
        ScPart *part = sc_figure_part(figure, i);
        part->hidden = is_named(part, "(?<![a-z])(cape|cloak)");
        if (is_body(figure, i))
            body = sc_bounds_union(body,
                                   sc_bounds_transform(part->mesh->data.bounds, &part->placement));
    }
    if (sc_bounds_is_empty(body) || !isnormal(SC_FIGURE_HEIGHT / sc_bounds_size(body).y))
        return;
    const vec3s leftward =
        glms_vec3_sub(joint_of(figure, SC_ROLE_ARM_L), joint_of(figure, SC_ROLE_ARM_R));
    const vec3s hips = joint_of(figure, SC_ROLE_HIPS);
    mat4s fit = glms_rotate_make(atan2f(leftward.z, leftward.x), sc_vec3(0, 1, 0));
    fit = glms_scale_uni(fit, SC_FIGURE_HEIGHT / sc_bounds_size(body).y);
    fit = glms_translate(fit, sc_vec3(-hips.x, -body.min.y, -hips.z));
    sc_rig_set_root(figure->rig, glms_mat4_mul(fit, figure->rig->root));
    for (int i = 0; i < (int)figure->parts->len; i++) {
        ScPart *part = sc_figure_part(figure, i);
        part->placement = glms_mat4_mul(fit, part->placement);
    }
    for (ScSide side = 0; side < SC_SIDE_COUNT; side++)
        tidy_hand(figure, side);
}

/* The furthest back that the trunk reaches between the chest and the shoulders. */
static float back_of(const ScFigure *figure, const ScBodyMeasurements *build)
{
    const vec3s chest = build->joints[SC_ROLE_CHEST];
    const float top = build->joints[SC_ROLE_ARM_L].y;
    const float bottom = (build->joints[SC_ROLE_HIPS].y + top) / 2;
    float back = chest.z - LEAST_SPAN;
    for (int i = 0; i < (int)figure->parts->len; i++) {
        const ScPart *part = sc_figure_part(figure, i);
        const guint count = is_body(figure, i) ? part->mesh->data.vertex_count : 0;
        for (guint each = 0; each < count; each++) {
            const vec3s point = sc_matrix_point(&part->placement, part->mesh->data.positions[each]);
            if (point.y > bottom && point.y < top && fabsf(point.x) < build->fit.span / 2)
                back = fminf(back, point.z);
        }
    }
    return back;
}

ScBodyMeasurements sc_figure_measure(const ScFigure *figure)
{
    ScBodyMeasurements build = {0};
    for (ScRole role = 0; role < SC_ROLE_COUNT; role++)
        build.joints[role] = joint_of(figure, role);
    const vec3s left = build.joints[SC_ROLE_ARM_L];
    const vec3s right = build.joints[SC_ROLE_ARM_R];
    build.fit.span = fmaxf(glms_vec3_distance(left, right), LEAST_SPAN);
    build.fit.collar = glms_vec3_center(left, right);
    build.fit.collar.y = fmaxf(build.fit.collar.y + COLLAR_RISE * build.fit.span, LEAST_SPAN);
    build.fit.collar.z = back_of(figure, &build) - CLOAK_GAP;
    build.girth = build.joints[SC_ROLE_CHEST].z - build.fit.collar.z;
    /* In a wide body the shoulder joints lie deep inside, so the span has a minimum. */
    build.fit.span = fmaxf(build.fit.span, LEAST_SPAN_IN_GIRTHS * build.girth);
    return build;
}
