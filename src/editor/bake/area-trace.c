#include "editor/bake/area-trace.h"

static bool is_reached(ScBakeAreas *areas, const ScAreaSettings *settings, ScBounds bounds)
{
    g_autoptr(GArray) near = sc_bake_areas_near(areas, bounds);
    for (guint i = 0; i < near->len; i++) {
        if (areas->of_area->pdata[g_array_index(near, guint, i)] == settings)
            return true;
    }
    return false;
}

static bool trace_settings(ScLighting *lighting, ScAreaSettings *settings, ScTraceFunc trace,
                           ScProgress *progress, GError **error)
{
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(ScKey));
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    for (guint i = 0; i < lighting->receiver_count; i++) {
        ScReceiver *receiver = &lighting->receivers[i];
        const ScKey key = sc_record_key(SC_RECORD(receiver->tile));
        if (receiver->wanted && is_reached(lighting->areas, settings, receiver->bounds)) {
            g_array_append_val(keys, key);
            g_ptr_array_add(reached, receiver);
        }
    }
    if (keys->len == 0)
        return true;
    g_autoptr(ScLevel) level = sc_level_copy(lighting->level);
    sc_record_unref(sc_level_swap(level, (ScKey){SC_KIND_BAKE, SC_NO_ID},
                                  sc_record_ref(&settings->settings->record)));
    const ScBakeOptions options = {
        .threads = lighting->threads, .keys = (const ScKey *)keys->data, .key_count = keys->len};
    g_autoptr(ScLighting) inside = sc_lighting_new(level, &options);
    if (!trace(inside, progress, error))
        return false;
    lighting->rays += inside->rays;
    /* Both are in level order. */
    for (guint i = 0, next = 0; i < inside->receiver_count; i++) {
        if (!inside->receivers[i].wanted)
            continue;
        const ScAreaReceiver receiver = sc_lighting_area_receiver(lighting, reached->pdata[next++]);
        const ScAreaReceiver traced = sc_lighting_area_receiver(inside, &inside->receivers[i]);
        sc_area_settings_correct(settings, &receiver, &traced);
    }
    return true;
}

bool sc_trace_areas(ScLighting *lighting, ScTraceFunc trace, ScProgress *progress, GError **error)
{
    const GPtrArray *all = lighting->areas->settings;
    for (guint i = 0; i < all->len; i++) {
        ScAreaSettings *settings = all->pdata[i];
        if (settings->needs_rays && !trace_settings(lighting, settings, trace, progress, error))
            return false;
    }
    return true;
}
