#include "editor/play/movers.h"

#include "editor/play/mover-plan.h"
#include "model/level/level-query.h"

/* In cells: doors that are no further apart touch. */
#define TOUCH 0.01F
/* In seconds: how long a lift waits after it is stepped on, and after it is left. */
#define RISE_DELAY 0.4F
#define RETURN_DELAY 1.5F

typedef struct {
    ScObject *object; /* as it was when the walk began */
    ScMoverPlan plan;
    ScBounds bounds; /* where the object stood then */
    guint collider;
    float travelled; /* along its legs */
    bool open;       /* on its way from where it starts; a lift goes up */
    float waited;
} Mover;

struct ScMovers {
    ScLevel *level;
    ScCollisionWorld *world;
    GArray *movers; /* Mover */
};

static Mover *mover_at(const ScMovers *movers, guint index)
{
    return &g_array_index(movers->movers, Mover, index);
}

static Mover *mover_of(const ScMovers *movers, const ScObject *object)
{
    for (guint i = 0; i < movers->movers->len; i++) {
        if (mover_at(movers, i)->object->placed.record.id == object->placed.record.id)
            return mover_at(movers, i);
    }
    return NULL;
}

static float goal_of(const Mover *mover)
{
    const vec3s *legs = mover->plan.legs;
    return mover->open != mover->plan.starts_moved
               ? glms_vec3_norm(legs[0]) + glms_vec3_norm(legs[1])
               : 0;
}

static vec3s offset_at(const Mover *mover, float travelled)
{
    const vec3s *legs = mover->plan.legs;
    const float first = fminf(travelled, glms_vec3_norm(legs[0]));
    return glms_vec3_add(glms_vec3_scale_as(legs[0], first),
                         glms_vec3_scale_as(legs[1], travelled - first));
}

static ScBounds shifted(ScBounds bounds, vec3s offset)
{
    return (ScBounds){glms_vec3_add(bounds.min, offset), glms_vec3_add(bounds.max, offset)};
}

static void place(ScMovers *movers, Mover *mover, float travelled)
{
    const vec3s offset = offset_at(mover, travelled);
    g_autoptr(ScObject) moved = (ScObject *)sc_record_copy(&mover->object->placed.record);
    moved->placed.transform.position = glms_vec3_add(moved->placed.transform.position, offset);
    /* The level refuses the object only beyond the coordinate limit; it then stays where it was. */
    sc_level_put(movers->level, SC_RECORD(moved), NULL);
    sc_collision_move(movers->world, mover->collider, offset);
    mover->travelled = travelled;
}

static void clear_mover(gpointer mover)
{
    sc_record_unref(SC_RECORD(((Mover *)mover)->object));
}

ScMovers *sc_movers_new(ScLevel *level, ScCollisionWorld *world)
{
    ScMovers *movers = g_new(ScMovers, 1);
    *movers = (ScMovers){level, world, g_array_new(FALSE, FALSE, sizeof(Mover))};
    g_array_set_clear_func(movers->movers, clear_mover);
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_OBJECT)); sc_walk_next(&walk);) {
        const ScMoverPlan plan = sc_mover_plan(level, sc_object_cast(walk.record));
        if (plan.kind == SC_MOVER_NONE)
            continue;
        Mover mover = {(ScObject *)sc_record_ref(walk.record), plan,
                       sc_level_bounds_of(level, walk.record)};
        ScBounds swept = mover.bounds;
        for (int i = 0; i < 2; i++)
            swept = sc_bounds_union(swept, shifted(swept, plan.legs[i]));
        mover.collider = sc_collision_add_object(world, mover.object, swept);
        g_array_append_val(movers->movers, mover);
    }
    for (guint i = 0; i < movers->movers->len; i++)
        place(movers, mover_at(movers, i), goal_of(mover_at(movers, i)));
    return movers;
}

void sc_movers_free(ScMovers *movers)
{
    g_array_unref(movers->movers);
    g_free(movers);
}

const ScObject *sc_movers_usable(const ScMovers *movers, const ScBody *body, float reach)
{
    const vec3s chest = sc_vec3(body->feet.x, body->feet.y + SC_CHARACTER_HEIGHT / 2, body->feet.z);
    const Mover *nearest = NULL;
    float minimum = INFINITY;
    for (guint i = 0; i < movers->movers->len; i++) {
        const Mover *mover = mover_at(movers, i);
        const ScBounds box = shifted(mover->bounds, offset_at(mover, mover->travelled));
        const float distance =
            glms_vec3_distance(chest, glms_vec3_minv(glms_vec3_maxv(chest, box.min), box.max));
        const float rank = distance + (mover->open ? reach : 0);
        if ((mover->plan.kind == SC_MOVER_DOOR || mover->plan.kind == SC_MOVER_BUTTON) &&
            distance < reach && rank < minimum) {
            nearest = mover;
            minimum = rank;
        }
    }
    return nearest != NULL ? nearest->object : NULL;
}

bool sc_movers_is_open(const ScMovers *movers, const ScObject *object)
{
    const Mover *mover = mover_of(movers, object);
    return mover != NULL && mover->plan.kind == SC_MOVER_DOOR && mover->open;
}

static bool takes_along(const Mover *mover, const Mover *other)
{
    if (other->plan.kind != SC_MOVER_DOOR)
        return false;
    const char *name = mover->plan.kind == SC_MOVER_BUTTON ? mover->plan.target : mover->plan.name;
    return (name[0] != '\0' && g_str_equal(name, other->plan.name)) ||
           (mover->plan.links && other->plan.links &&
            sc_bounds_overlap(sc_bounds_grow(mover->bounds, TOUCH), other->bounds));
}

void sc_movers_use(ScMovers *movers, const ScObject *object)
{
    Mover *used = mover_of(movers, object);
    if (used == NULL)
        return;
    used->open = !used->open;
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, used);
    for (guint next = 0; next < queue->len; next++) {
        for (guint i = 0; i < movers->movers->len; i++) {
            Mover *other = mover_at(movers, i);
            if (other->open != used->open && takes_along(queue->pdata[next], other)) {
                other->open = used->open;
                g_ptr_array_add(queue, other);
            }
        }
    }
}

/* A jump on a lift is no reason for it to turn back, so it waits. */
static void steer_lift(Mover *lift, bool ridden, float seconds)
{
    lift->waited = ridden != lift->open ? lift->waited + seconds : 0;
    if (lift->waited >= (ridden ? RISE_DELAY : RETURN_DELAY)) {
        lift->open = ridden;
        lift->waited = 0;
    }
}

/* Whether it would close on the body. What opens is never held up, so that it cannot trap it. */
static bool would_crush(const Mover *mover, const ScBody *body, vec3s offset)
{
    const float radius = SC_BODY_RADIUS;
    const ScBounds trunk = {sc_vec3(-radius, SC_STEP_HEIGHT, -radius),
                            sc_vec3(radius, SC_CHARACTER_HEIGHT, radius)};
    return !mover->open &&
           sc_bounds_overlap(shifted(mover->bounds, offset), shifted(trunk, body->feet));
}

void sc_movers_advance(ScMovers *movers, ScBody *body, float seconds)
{
    for (guint i = 0; i < movers->movers->len; i++) {
        Mover *mover = mover_at(movers, i);
        const bool ridden = body->grounded && body->collider == mover->collider;
        if (mover->plan.kind == SC_MOVER_LIFT)
            steer_lift(mover, ridden, seconds);
        const float step = mover->plan.speed * seconds;
        const float travelled =
            glm_clamp(goal_of(mover), mover->travelled - step, mover->travelled + step);
        if (travelled == mover->travelled)
            continue;
        const vec3s offset = offset_at(mover, travelled);
        const vec3s way = glms_vec3_sub(offset, offset_at(mover, mover->travelled));
        if (ridden ? sc_body_carry(body, movers->world, way) : !would_crush(mover, body, offset))
            place(movers, mover, travelled);
    }
}
