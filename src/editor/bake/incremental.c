#include "editor/bake/incremental.h"

#include "editor/bake/lamps.h"
#include "editor/bake/retrace.h"
#include "model/level/bake-fingerprint.h"

bool sc_alters_light(const ScRecord *before, const ScRecord *after)
{
    if (before == after)
        return false;
    const bool both = before != NULL && after != NULL;
    switch ((before != NULL ? before : after)->kind) {
    case SC_KIND_LIGHT:
        if (sc_bounds_is_empty(sc_lamp_reach(sc_light_cast(before))) &&
            sc_bounds_is_empty(sc_lamp_reach(sc_light_cast(after))))
            return false;
        return !both || sc_bake_inputs_differ(before, after);
    case SC_KIND_BRUSH:
        /* Its mesh changes with its neighbours too. */
        return !both || sc_bake_inputs_differ(before, after) ||
               !sc_mesh_same_vertices(sc_brush_cast(before)->mesh, sc_brush_cast(after)->mesh);
    case SC_KIND_BAKE:
    case SC_KIND_TILE:
        return !both || sc_bake_inputs_differ(before, after);
    case SC_KIND_TEXTURE:
    case SC_KIND_MATERIAL:
    case SC_KIND_MESH:
        /* One that was just added or removed is not in use. */
        return both && sc_bake_inputs_differ(before, after);
    default:
        return false;
    }
}

static void compare_settings(const ScLighting *before, ScLighting *now, ScStaleTerms *stale)
{
    const ScBakeSettings *was = before->mixer.settings;
    const ScBakeSettings *is = now->mixer.settings;
    stale->sun = !glms_vec3_eqv(before->mixer.to_sun, now->mixer.to_sun) ||
                 (was->sun_strength == 0) != (is->sun_strength == 0);
    stale->occlusion =
        was->ao_radius != is->ao_radius || (before->mixer.rays == 0 && now->mixer.rays > 0);
    /* Not the level's bounds, which rounding can leave a vertex outside. */
    if (was->point_lights != is->point_lights)
        stale->lamps[0] = (ScBounds){glms_vec3_broadcast(-INFINITY), glms_vec3_broadcast(INFINITY)};
    const bool bounces_differ =
        was->ao_amount != is->ao_amount || was->shadow_light != is->shadow_light;
    if (was->quality != is->quality || before->mixer.rays != now->mixer.rays ||
        was->bounces != is->bounces || (now->mixer.bounced && bounces_differ))
        now->approximate = true;
    /* Ambient light is used until bounces have been traced. */
    now->mixer.bounced = now->mixer.bounced && before->mixer.bounced;
}

static void compare_lamps(const ScLevel *level, const ScLevel *other, ScBounds *reach)
{
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT)); sc_walk_next(&walk);) {
        if (sc_alters_light(walk.record, sc_level_find(other, sc_record_key(walk.record))))
            *reach = sc_bounds_union(*reach, sc_lamp_reach(sc_light_cast(walk.record)));
    }
}

/* The world mesh points at these records, so it goes even when one is only renamed. */
static void compare_materials(ScLighting *before, ScLighting *now)
{
    const ScKinds kinds = SC_KIND_BIT(SC_KIND_TEXTURE) | SC_KIND_BIT(SC_KIND_MATERIAL);
    for (ScWalk walk = sc_level_walk(before->level, kinds); sc_walk_next(&walk);) {
        const ScRecord *record = sc_level_find(now->level, sc_record_key(walk.record));
        if (record != walk.record)
            sc_lighting_drop_scene(before);
        now->approximate = now->approximate || sc_alters_light(walk.record, record);
    }
}

static ScKey key_of(const ScReceiver *receiver)
{
    return sc_record_key(SC_RECORD(receiver->tile));
}

static bool has_same_layout(const ScLighting *a, const ScLighting *b)
{
    if (a->receiver_count != b->receiver_count || a->vertices != b->vertices)
        return false;
    for (guint i = 0; i < a->receiver_count; i++) {
        if (a->receivers[i].first != b->receivers[i].first ||
            !sc_key_equal(key_of(&a->receivers[i]), key_of(&b->receivers[i])))
            return false;
    }
    return true;
}

/* If the vertex layout is unchanged, the arrays are moved out of `before` and not copied. */
static ScReceiverChange carry_over(const ScLighting *before, const ScReceiver *was, ScLighting *now,
                                   const ScReceiver *is)
{
    const size_t count = is->mesh->data.vertex_count;
    if (was->mesh->data.vertex_count != count)
        return SC_RECEIVER_NEW;
    if (before->terms != NULL) {
        memcpy(now->terms + is->first, before->terms + was->first, count * sizeof(ScTerms));
        memcpy(now->samples + is->first, before->samples + was->first, count * sizeof(ScSample));
    }
    const bool moved = sc_alters_light(SC_RECORD(was->tile), SC_RECORD(is->tile)) ||
                       sc_alters_light(&was->mesh->record, &is->mesh->record);
    return moved ? SC_RECEIVER_MOVED : SC_RECEIVER_KEPT;
}

static void compare_receivers(const ScLighting *before, ScLighting *now, ScStaleTerms *stale)
{
    guint next = 0;
    for (guint i = 0; i < before->receiver_count; i++) {
        const ScReceiver *was = &before->receivers[i];
        while (next < now->receiver_count &&
               sc_key_rank(key_of(&now->receivers[next])) < sc_key_rank(key_of(was)))
            next++;
        const bool stays =
            next < now->receiver_count && sc_key_equal(key_of(&now->receivers[next]), key_of(was));
        if (stays)
            stale->receivers[next] = carry_over(before, was, now, &now->receivers[next]);
        if (!stays || stale->receivers[next] != SC_RECEIVER_KEPT)
            stale->geometry[0] = sc_bounds_union(stale->geometry[0], was->bounds);
    }
}

static void rescale_occlusion(ScLighting *now, int rays_before)
{
    if (rays_before == now->mixer.rays || rays_before == 0)
        return;
    for (size_t i = 0; i < now->vertices; i++)
        now->terms[i].gathered.blocked *= (float)now->mixer.rays / rays_before;
}

static void inherit(ScLighting *before, ScLighting *now, ScStaleTerms *stale)
{
    now->approximate = before->approximate;
    compare_settings(before, now, stale);
    compare_lamps(before->level, now->level, &stale->lamps[0]);
    compare_lamps(now->level, before->level, &stale->lamps[1]);
    compare_materials(before, now);
    compare_receivers(before, now, stale);
    rescale_occlusion(now, before->mixer.rays);
    now->scene = g_steal_pointer(&before->scene);
    now->world = g_steal_pointer(&before->world);
    g_array_append_vals(now->inside_out, before->inside_out->data, before->inside_out->len);
    now->sky = before->sky;
}

static bool leaves_sky_contents(const ScSkyBox *sky, ScBounds changed)
{
    return !sc_bounds_is_empty(changed) &&
           (sc_sky_box_has(sky, changed.min) || sc_sky_box_has(sky, changed.max));
}

/* Finding a sky box reads the whole level, so a new one is left for the full bake to find. */
static void follow_sky_box(ScLighting *now, ScStaleTerms *stale)
{
    if (!leaves_sky_contents(&now->sky, stale->geometry[0]) &&
        !leaves_sky_contents(&now->sky, stale->geometry[1]))
        return;
    now->sky = sc_sky_box_find(now->level);
    stale->sun = stale->sun || !now->sky.found;
}

ScLighting *sc_lighting_update(ScLighting *before, const ScLevel *level, ScProgress *progress,
                               GError **error)
{
    g_autoptr(ScLighting) owned = before;
    const ScBakeOptions options = {.threads = before != NULL ? before->threads : 0};
    g_autoptr(ScLighting) now = sc_lighting_new(level, &options);
    const bool in_place = before != NULL && has_same_layout(before, now);
    now->samples = in_place ? g_steal_pointer(&before->samples) : g_new(ScSample, now->vertices);
    now->terms = in_place ? g_steal_pointer(&before->terms) : g_new0(ScTerms, now->vertices);

    g_autofree ScReceiverChange *receivers = g_new0(ScReceiverChange, now->receiver_count);
    const ScBounds none = sc_bounds_empty();
    ScStaleTerms stale = {.lamps = {none, none}, .geometry = {none, none}, .receivers = receivers};
    if (before != NULL)
        inherit(before, now, &stale);
    else
        now->mixer.bounced = false;
    for (guint i = 0; i < now->receiver_count; i++) {
        if (receivers[i] != SC_RECEIVER_KEPT)
            stale.geometry[1] = sc_bounds_union(stale.geometry[1], now->receivers[i].bounds);
    }
    if (before != NULL)
        follow_sky_box(now, &stale);
    else
        now->sky = sc_sky_box_find(level);
    now->approximate = now->approximate || before == NULL;
    return sc_retrace(now, &stale, progress, error) ? g_steal_pointer(&now) : NULL;
}
