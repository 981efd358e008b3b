#include "editor/bake/incremental.h"

#include "editor/bake/lamps.h"
#include "editor/bake/mesh-match.h"
#include "editor/bake/retrace.h"
#include "editor/bake/stale.h"
#include "model/level/bake-fingerprint.h"
#include "model/level/level-query.h"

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
        if ((before == NULL || sc_is_trigger(before)) && (after == NULL || sc_is_trigger(after)))
            return false;
        /* Its mesh changes with its neighbours too. */
        return !both || sc_bake_inputs_differ(before, after) ||
               !sc_mesh_same_vertices(sc_brush_cast(before)->mesh, sc_brush_cast(after)->mesh);
    case SC_KIND_BAKE:
    case SC_KIND_LIGHT_AREA:
    case SC_KIND_TILE:
    case SC_KIND_TERRAIN_CHUNK:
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
    stale->color = was != is;
    const float turn = glms_vec3_distance(before->mixer.to_sun, now->mixer.to_sun);
    const bool soft = is->quality == SC_QUALITY_FINAL;
    stale->sun_turn = soft ? turn : 0;
    stale->sun = (!soft && turn > 0) || (was->sun_strength == 0) != (is->sun_strength == 0);
    stale->occlusion =
        was->ao_radius != is->ao_radius || (before->mixer.rays == 0 && now->mixer.rays > 0);
    /* Not the level's bounds, which rounding can leave a vertex outside. */
    if (was->point_lights != is->point_lights || was->directional_lights != is->directional_lights)
        stale->lamps[0] = (ScBounds){glms_vec3_broadcast(-INFINITY), glms_vec3_broadcast(INFINITY)};
    const bool bounces_differ = was->ao_amount != is->ao_amount ||
                                was->shadow_light != is->shadow_light ||
                                was->bounce_albedo != is->bounce_albedo;
    if (was->quality != is->quality || before->mixer.rays != now->mixer.rays ||
        was->bounces != is->bounces || was->ambient_indoors != is->ambient_indoors ||
        (now->mixer.bounced && bounces_differ))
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

static void compare_materials(const ScLighting *before, ScLighting *now)
{
    const ScKinds kinds = SC_KIND_BIT(SC_KIND_TEXTURE) | SC_KIND_BIT(SC_KIND_MATERIAL);
    for (ScWalk walk = sc_level_walk(before->level, kinds); sc_walk_next(&walk);) {
        const ScRecord *record = sc_level_find(now->level, sc_record_key(walk.record));
        if (!sc_alters_light(walk.record, record))
            continue;
        now->approximate = true;
        const ScMaterial *material = sc_material_cast(record);
        if (material != NULL && material->alpha_mode != sc_material_cast(walk.record)->alpha_mode)
            sc_lighting_drop_scene(now);
    }
}

/* Gives the receiver room at the end of the arrays. */
static void append_vertices(ScLighting *lighting, ScReceiver *receiver)
{
    receiver->first = lighting->vertices;
    lighting->vertices += receiver->mesh->data.vertex_count;
    sc_lighting_reserve(lighting, lighting->vertices);
}

static ScReceiver add_receiver(ScLighting *lighting, const ScRecord *record, ScStaleTerms *stale)
{
    ScReceiver receiver = sc_receiver_of(lighting->level, record);
    const size_t count = receiver.mesh->data.vertex_count;
    append_vertices(lighting, &receiver);
    receiver.stale = SC_STALE_MOVED | SC_STALE_GATHERED;
    sc_samples_of_tile(receiver.tile, receiver.mesh, lighting->samples + receiver.first);
    memset(lighting->terms + receiver.first, 0, count * sizeof(ScTerms));
    memset(lighting->stale + receiver.first, 0, count);
    stale->geometry[1] = sc_bounds_union(stale->geometry[1], receiver.bounds);
    return receiver;
}

static void retire(ScLighting *lighting, const ScReceiver *was)
{
    lighting->approximate = true;
    sc_receiver_clear(was);
    if (was->first_in_scene != SC_NOT_IN_SCENE)
        sc_ray_scene_remove(lighting->scene, was->first_in_scene, was->mesh->data.vertex_count);
}

static void remove_receiver(ScLighting *lighting, const ScReceiver *was, ScStaleTerms *stale)
{
    retire(lighting, was);
    stale->geometry[0] = sc_bounds_union(stale->geometry[0], was->bounds);
}

/* Vertices with a match outside the box `changed`, which is in the mesh's space, keep all that they
 * have. The others go on from the bounced light of an old one. `matches` may be NULL. */
static void carry_vertices(ScLighting *lighting, const ScReceiver *was, ScReceiver *is,
                           const uint32_t *matches, ScBounds changed)
{
    const size_t old_count = was->mesh->data.vertex_count;
    const size_t count = is->mesh->data.vertex_count;
    g_autofree ScSample *samples =
        g_memdup2(lighting->samples + was->first, old_count * sizeof *samples);
    g_autofree ScTerms *terms = g_memdup2(lighting->terms + was->first, old_count * sizeof *terms);
    g_autofree uint8_t *stale = g_memdup2(lighting->stale + was->first, old_count);
    is->first = was->first;
    if (count > old_count)
        append_vertices(lighting, is);
    g_autofree uint32_t *sources = sc_mesh_sources(was->mesh, is->mesh, matches);
    is->settled = was->settled != NULL ? g_new0(ScSettledBounce, count) : NULL;
    is->stale = was->stale | SC_STALE_COLOR;
    is->partly_stale = true;
    is->sun_turn = was->sun_turn;
    sc_samples_of_tile(is->tile, is->mesh, lighting->samples + is->first);
    for (size_t i = 0; i < count; i++) {
        const size_t vertex = is->first + i;
        const bool matched = matches != NULL && matches[i] != SC_NO_MATCH;
        const uint32_t source = sources[i];
        if (is->settled != NULL && source != SC_NO_MATCH)
            is->settled[i] = was->settled[source];
        lighting->terms[vertex] = source != SC_NO_MATCH ? terms[source] : (ScTerms){0};
        lighting->stale[vertex] = source != SC_NO_MATCH ? stale[source] : SC_STALE_GATHERED;
        if (matched && !sc_box_holds(changed, is->mesh->data.positions[i]))
            lighting->samples[vertex] = samples[source];
        else
            lighting->stale[vertex] |= SC_STALE_MOVED;
    }
}

static bool stands_alike(const ScTile *a, const ScTile *b)
{
    for (int i = 0; i < 4; i++) {
        if (!glms_vec4_eqv(a->placed.matrix.col[i], b->placed.matrix.col[i]))
            return false;
    }
    return a->casts_shadow == b->casts_shadow && a->sky == b->sky;
}

static ScReceiver change_receiver(ScLighting *lighting, const ScReceiver *was,
                                  const ScRecord *record, ScStaleTerms *stale)
{
    ScReceiver is = sc_receiver_of(lighting->level, record);
    ScBounds changed = sc_bounds_empty();
    g_autofree uint32_t *matches =
        stands_alike(was->tile, is.tile) ? sc_mesh_match(was->mesh, is.mesh, &changed) : NULL;
    carry_vertices(lighting, was, &is, matches, changed);
    if (matches != NULL)
        retire(lighting, was);
    else
        remove_receiver(lighting, was, stale);
    stale->geometry[1] = sc_bounds_union(
        stale->geometry[1],
        matches != NULL ? sc_bounds_transform(changed, &is.tile->placed.matrix) : is.bounds);
    return is;
}

static ScReceiver follow_receiver(ScLighting *lighting, const ScReceiver *was,
                                  const ScRecord *record, ScStaleTerms *stale)
{
    const ScMesh *mesh = sc_level_mesh_of(lighting->level, record);
    if (sc_alters_light(SC_RECORD(was->tile), record) ||
        sc_alters_light(&was->mesh->record, &mesh->record))
        return change_receiver(lighting, was, record, stale);
    ScReceiver is = *was;
    is.tile = sc_tile_or_brush(record);
    is.mesh = mesh;
    /* Undo can bring back older light. */
    if (is.tile != was->tile && !is.tile->light_frozen &&
        (is.tile->light != was->light || was->tile->light_frozen))
        is.stale |= SC_STALE_COLOR;
    return is;
}

static bool has_same_meshes(const ScLevel *a, const ScLevel *b)
{
    const guint count = sc_level_count(a, SC_KIND_MESH);
    for (guint i = 0; i < MIN(count, sc_level_count(b, SC_KIND_MESH)); i++) {
        if (sc_level_at(a, SC_KIND_MESH, i) != sc_level_at(b, SC_KIND_MESH, i))
            return false;
    }
    return true;
}

static int compare_keys(const ScReceiver *receiver, const ScRecord *record)
{
    const ScKey keys[] = {sc_record_key(SC_RECORD(receiver->tile)), sc_record_key(record)};
    return sc_key_compare(&keys[0], &keys[1]);
}

/* It looks at every receiver, but most need only a comparison of pointers. */
static void compare_receivers(const ScLighting *before, ScLighting *now, ScStaleTerms *stale)
{
    const bool same_meshes = has_same_meshes(before->level, now->level);
    const ScReceiver *was = before->receivers;
    const ScReceiver *const end = was + before->receiver_count;
    now->receivers = g_new(ScReceiver, sc_level_count_kinds(now->level, SC_TILE_KINDS) + 1);
    now->receiver_count = 0;
    for (ScWalk walk = sc_level_walk(now->level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        ScReceiver *is = &now->receivers[now->receiver_count++];
        if (same_meshes && was < end && SC_RECORD(was->tile) == walk.record) {
            *is = *was++;
        } else {
            while (was < end && compare_keys(was, walk.record) < 0)
                remove_receiver(now, was++, stale);
            *is = was < end && compare_keys(was, walk.record) == 0
                      ? follow_receiver(now, was++, walk.record, stale)
                      : add_receiver(now, walk.record, stale);
        }
        is->stale |= is->light == NULL ? SC_STALE_COLOR : 0;
        now->bounds = sc_bounds_union(now->bounds, is->bounds);
    }
    while (was < end)
        remove_receiver(now, was++, stale);
}

static int compare_places(gconstpointer a, gconstpointer b)
{
    const size_t first = (*(ScReceiver *const *)a)->first;
    const size_t second = (*(ScReceiver *const *)b)->first;
    return (first > second) - (first < second);
}

/* Only once they take more room than the vertices that are in use. */
static void close_gaps(ScLighting *lighting)
{
    size_t used = 0;
    for (guint i = 0; i < lighting->receiver_count; i++)
        used += lighting->receivers[i].mesh->data.vertex_count;
    if (lighting->vertices <= 2 * used)
        return;
    g_autoptr(GPtrArray) in_order = g_ptr_array_sized_new(lighting->receiver_count);
    for (guint i = 0; i < lighting->receiver_count; i++)
        g_ptr_array_add(in_order, &lighting->receivers[i]);
    g_ptr_array_sort(in_order, compare_places);
    lighting->vertices = 0;
    for (guint i = 0; i < in_order->len; i++) {
        ScReceiver *receiver = in_order->pdata[i];
        const size_t from = receiver->first;
        const size_t count = receiver->mesh->data.vertex_count;
        append_vertices(lighting, receiver);
        const size_t to = receiver->first;
        memmove(lighting->samples + to, lighting->samples + from, count * sizeof(ScSample));
        memmove(lighting->terms + to, lighting->terms + from, count * sizeof(ScTerms));
        memmove(lighting->stale + to, lighting->stale + from, count);
    }
}

static void rescale_occlusion(ScLighting *now, int rays_before)
{
    if (rays_before == now->mixer.rays || rays_before == 0)
        return;
    for (size_t i = 0; i < now->vertices; i++)
        now->terms[i].gathered.blocked *= (float)now->mixer.rays / rays_before;
}

/* The box around the light areas that `other` lacks, or has otherwise. */
static ScBounds changed_areas(const ScLevel *level, const ScLevel *other)
{
    ScBounds reach = sc_bounds_empty();
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_LIGHT_AREA));
         sc_walk_next(&walk);) {
        if (sc_alters_light(walk.record, sc_level_find(other, sc_record_key(walk.record))))
            reach = sc_bounds_union(reach, sc_light_area_reach(sc_light_area_cast(walk.record)));
    }
    return reach;
}

static void follow_areas(const ScLighting *before, ScLighting *now)
{
    now->areas = sc_bake_areas_new(now->level);
    sc_bake_areas_inherit(now->areas, before->areas);
    sc_bake_areas_free(before->areas);
    now->approximate = now->approximate || now->areas->needs_rays;
    const ScBounds reach = sc_bounds_union(changed_areas(before->level, now->level),
                                           changed_areas(now->level, before->level));
    for (guint i = 0; !sc_bounds_is_empty(reach) && i < now->receiver_count; i++) {
        if (sc_bounds_overlap(reach, now->receivers[i].bounds))
            now->receivers[i].stale |= SC_STALE_COLOR;
    }
}

static void inherit(const ScLighting *before, ScLighting *now, ScStaleTerms *stale)
{
    compare_settings(before, now, stale);
    compare_lamps(before->level, now->level, &stale->lamps[0]);
    compare_lamps(now->level, before->level, &stale->lamps[1]);
    const size_t vertices = now->vertices;
    compare_receivers(before, now, stale);
    if (now->vertices > vertices)
        close_gaps(now);
    compare_materials(before, now);
    follow_areas(before, now);
    rescale_occlusion(now, before->mixer.rays);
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
    if (now->sky.found)
        return;
    stale->sun = true;
    sc_lighting_drop_scene(now);
}

/* All is stale, and it has ambient light in place of bounces. */
static ScLighting *unlit_new(const ScLevel *level)
{
    ScLighting *lighting = sc_lighting_new(level, &(ScBakeOptions){0});
    sc_lighting_reserve(lighting, lighting->vertices);
    lighting->sky = sc_sky_box_find(lighting->level);
    lighting->mixer.bounced = false;
    lighting->approximate = lighting->stale_bounces = true;
    for (guint i = 0; i < lighting->receiver_count; i++) {
        ScReceiver *receiver = &lighting->receivers[i];
        receiver->stale = SC_STALE_MOVED | SC_STALE_GATHERED;
        sc_samples_of_tile(receiver->tile, receiver->mesh, lighting->samples + receiver->first);
    }
    return lighting;
}

ScLighting *sc_lighting_follow(ScLighting *before, const ScLevel *level)
{
    if (before == NULL)
        return unlit_new(level);
    /* It is changed in place, and keeps its arrays and its scene. */
    ScLighting *now = before;
    const ScLighting old = *before;
    now->level = sc_level_copy_exported(level);
    now->mixer = sc_mixer_of(sc_level_bake(now->level));
    now->bounds = sc_bounds_empty();
    now->rays = 0;
    now->approximate = false;
    const ScBounds none = sc_bounds_empty();
    ScStaleTerms stale = {.lamps = {none, none}, .geometry = {none, none}};
    inherit(&old, now, &stale);
    follow_sky_box(now, &stale);
    sc_stale_mark(now, &stale);
    now->stale_bounces = old.stale_bounces || now->approximate;
    now->approximate = old.approximate || now->approximate;
    g_free(old.receivers);
    sc_level_free(old.level);
    return now;
}

ScLighting *sc_lighting_update(ScLighting *before, const ScLevel *level, ScProgress *progress,
                               GError **error)
{
    g_autoptr(ScLighting) now = sc_lighting_follow(before, level);
    sc_stale_choose_all(now);
    return sc_retrace(now, progress, error) ? g_steal_pointer(&now) : NULL;
}
