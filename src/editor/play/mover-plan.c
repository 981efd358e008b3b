#include "editor/play/mover-plan.h"

#include "editor/play/body.h"
#include "model/level/level-query.h"

#include <string.h>

#define UNITS_PER_METRE 32
/* In a map's units, and units a second. */
#define DOOR_LIP 8
#define BUTTON_LIP 4
#define LIFT_LIP 8
#define DOOR_SPEED 100
#define LIFT_SPEED 150
/* Nobody waits longer for a door in a preview. */
#define MAX_SECONDS 3.0F
#define ANGLE_UP (-1)
#define ANGLE_DOWN (-2)
/* Bits of `spawnflags`. */
#define DOOR_STARTS_OPEN 1U
#define DOOR_DOES_NOT_LINK 4U
#define SECRET_LEFT_FIRST 2U
#define SECRET_DOWN_FIRST 4U

typedef struct {
    const ScObject *object;
    vec3s size; /* of its mesh */
    float unit; /* of the map, in cells */
    guint flags;
} Entity;

static const char *text_of(const ScObject *object, const char *key)
{
    const char *text = "";
    if (object->properties != NULL)
        g_variant_lookup(object->properties, key, "&s", &text);
    return text;
}

/* As in the game, 0 stands for the default. */
static float number_of(const ScObject *object, const char *key, float fallback)
{
    const double number = g_ascii_strtod(text_of(object, key), NULL);
    return number != 0 && fabs(number) <= SC_MAX_COORDINATE ? (float)number : fallback;
}

static ScMoverKind kind_of(const char *name)
{
    static const char *const passable[] = {"func_water", "func_ladder", "func_areaportal", NULL};
    /* The walker cannot shoot, push or trigger these, so they open like doors. */
    static const char *const obstacles[] = {
        "func_breakable",   "func_explosive",  "func_pushable", "func_bossgate", "func_episodegate",
        "func_wall_toggle", "func_togglewall", "mover",         "physics",       NULL};
    if (strstr(name, "door") != NULL || g_strv_contains(obstacles, name))
        return SC_MOVER_DOOR;
    if (g_str_has_suffix(name, "button"))
        return SC_MOVER_BUTTON;
    if (g_str_has_prefix(name, "func_plat"))
        return SC_MOVER_LIFT;
    if (g_strv_contains(passable, name))
        return SC_MOVER_NONE;
    return g_str_has_prefix(name, "func_") || g_str_equal(name, "rotate") ? SC_MOVER_FIXED
                                                                          : SC_MOVER_NONE;
}

/* A map's angles are anticlockwise from east. */
static vec3s direction_of(float angle)
{
    if (angle == ANGLE_UP || angle == ANGLE_DOWN)
        return sc_vec3(0, angle == ANGLE_UP ? 1 : -1, 0);
    return sc_direction_from_angles(90 - angle, 0);
}

static float extent_along(const Entity *entity, vec3s direction)
{
    return glms_vec3_dot(glms_vec3_abs(direction), entity->size);
}

static vec3s slide_of(const Entity *entity, float default_lip)
{
    const vec3s direction = direction_of(number_of(entity->object, "angle", 0));
    const float lip = number_of(entity->object, "lip", default_lip) * entity->unit;
    return glms_vec3_scale(direction, extent_along(entity, direction) - lip);
}

/* It steps back, and then slides aside. */
static void plan_secret_door(const Entity *entity, ScMoverPlan *plan)
{
    const float angle = number_of(entity->object, "angle", 0);
    const vec3s directions[] = {
        direction_of(entity->flags & SECRET_DOWN_FIRST
                         ? ANGLE_DOWN
                         : angle + (entity->flags & SECRET_LEFT_FIRST ? 90 : 270)),
        direction_of(angle),
    };
    static const char *const keys[] = {"t_width", "t_length"};
    for (int i = 0; i < 2; i++) {
        const float units =
            number_of(entity->object, keys[i], extent_along(entity, directions[i]) / entity->unit);
        plan->legs[i] = glms_vec3_scale(directions[i], units * entity->unit);
    }
}

/* Whether the slide opens the doorway, and does not just move the door along its thickness. */
static bool clears_the_way(const Entity *entity, vec3s slide)
{
    const vec3s size = entity->size;
    const float width = size.x + size.y + size.z - glms_vec3_min(size) - glms_vec3_max(size);
    const float length = glms_vec3_norm(slide);
    return length >= fminf(width / 2, 2 * SC_BODY_RADIUS) &&
           length >= extent_along(entity, glms_vec3_normalize(slide)) / 4;
}

/* Up, or sideways for a hatch. */
static vec3s default_slide(const Entity *entity)
{
    const vec3s size = entity->size;
    if (size.y >= fminf(size.x, size.z))
        return sc_vec3(0, size.y, 0);
    return size.x <= size.z ? sc_vec3(size.x, 0, 0) : sc_vec3(0, 0, size.z);
}

static void plan_door(const Entity *entity, const char *name, ScMoverPlan *plan)
{
    if (g_str_equal(name, "func_door_secret")) {
        plan_secret_door(entity, plan);
        return;
    }
    const bool slides = g_str_equal(name, "func_door");
    const vec3s slide = slide_of(entity, DOOR_LIP);
    plan->legs[0] = slides && clears_the_way(entity, slide) ? slide : default_slide(entity);
    plan->starts_moved = slides && (entity->flags & DOOR_STARTS_OPEN);
    plan->links = strstr(name, "door") != NULL && !(entity->flags & DOOR_DOES_NOT_LINK);
}

ScMoverPlan sc_mover_plan(const ScLevel *level, const ScObject *object)
{
    const char *name = text_of(object, "classname");
    ScMoverPlan plan = {kind_of(name), .name = text_of(object, "targetname"),
                        .target = text_of(object, "target")};
    if (plan.kind == SC_MOVER_NONE || object->mesh == SC_NO_ID)
        return (ScMoverPlan){SC_MOVER_NONE};
    const Entity entity = {object, sc_bounds_size(sc_level_own_bounds_of(level, &object->placed)),
                           1 / (UNITS_PER_METRE * sc_level_grid(level)->metres_per_cell),
                           (guint)fabsf(number_of(object, "spawnflags", 0))};
    if (plan.kind == SC_MOVER_DOOR) {
        plan_door(&entity, name, &plan);
    } else if (plan.kind == SC_MOVER_BUTTON) {
        plan.legs[0] = slide_of(&entity, BUTTON_LIP);
    } else if (plan.kind == SC_MOVER_LIFT) {
        /* In a map, a lift is drawn at its top position. */
        plan.legs[0].y =
            -entity.unit * number_of(object, "height", entity.size.y / entity.unit - LIFT_LIP);
        plan.starts_moved = true;
    }
    float length = 0;
    for (int i = 0; i < 2; i++) {
        plan.legs[i] = glms_mat4_mulv3(object->placed.matrix, plan.legs[i], 0);
        length += glms_vec3_norm(plan.legs[i]);
    }
    const float speed =
        number_of(object, "speed", plan.kind == SC_MOVER_LIFT ? LIFT_SPEED : DOOR_SPEED);
    plan.speed = fmaxf(speed * entity.unit, length / MAX_SECONDS);
    return plan;
}
