#include "app/viewport/preview.h"

#include "editor/tools/aim.h"
#include "model/display/probe-marks.h"
#include "model/game/zones.h"
#include "model/level/record-title.h"

#include <glib/gi18n.h>

/* How long the camera has to rest before its zone is looked up. */
#define SETTLE_MS 120

typedef enum {
    FOG_PREVIEW = 1, /* these are also the ids of the properties */
    LIGHT_OBJECTS,
    MARKERS,
    PROBE_MARKERS,
    PAUSED,
    FOG_SOURCE,
    DETAIL,
    SETTING_END,
} Setting;

struct _ScPreview {
    GObject parent;
    ScDocument *document;
    ScToolbox *toolbox;
    guint settings[SETTING_END];

    ScScenarioBlend scenarios;
    ScProbes *probes; /* may be NULL */
    float draw_distance;
    ScZone zone; /* as last drawn: a plain copy, in the colours of the scenarios */

    ScCamera camera; /* as last drawn */
    bool overview;
    ScId camera_zone;
    guint settle_timer;

    guint game_frame;
    guint game_timer;
    ScFlash flash;
    bool flickers, flickers_known;
};

G_DEFINE_FINAL_TYPE(ScPreview, sc_preview, G_TYPE_OBJECT)

static ScId selected_zone(const ScPreview *preview)
{
    const ScSelection *selection = sc_document_selection(preview->document);
    const guint count = sc_selection_count(selection);
    /* Zones come last in level order. */
    const ScKey last = count > 0 ? sc_selection_keys(selection)[count - 1] : (ScKey){0};
    return last.kind == SC_KIND_ZONE ? last.id : SC_NO_ID;
}

static const ScZone *shown_zone(const ScPreview *preview)
{
    const ScFogSource source =
        preview->settings[FOG_PREVIEW] ? preview->settings[FOG_SOURCE] : SC_FOG_OF_START;
    ScId id = SC_NO_ID;
    if (source == SC_FOG_OF_CAMERA)
        id = preview->camera_zone;
    else if (source == SC_FOG_OF_SELECTED)
        id = selected_zone(preview);
    return sc_level_zone_or_start(sc_document_level(preview->document), id);
}

static ScZone blended_zone(const ScPreview *preview)
{
    ScZone zone = sc_zone_in_blend(sc_document_level(preview->document), preview->scenarios,
                                   shown_zone(preview));
    sc_zone_limit_fog(&zone, preview->draw_distance);
    return zone;
}

static ScFog full_fog(const ScPreview *preview)
{
    if (!preview->settings[FOG_PREVIEW])
        return (ScFog){0};
    const ScZone zone = blended_zone(preview);
    return sc_zone_fog(&zone, preview->settings[DETAIL], preview->camera.pivot);
}

ScFog sc_preview_fog(const ScPreview *preview)
{
    return sc_fog_zoomed_out(full_fog(preview), preview->camera.distance);
}

static void announce(ScPreview *preview)
{
    g_signal_emit_by_name(preview, "changed");
    g_signal_emit_by_name(preview, "status-changed");
}

static gboolean on_settled(gpointer data)
{
    ScPreview *preview = data;
    const ScZone *before = shown_zone(preview);
    preview->settle_timer = 0;
    const ScLevel *level = sc_document_level(preview->document);
    const vec3s pivot = preview->camera.pivot;
    preview->camera_zone =
        sc_level_volume_at(level, pivot, sc_level_zone_near(level, pivot))->record.id;
    if (shown_zone(preview) != before)
        announce(preview);
    return G_SOURCE_REMOVE;
}

static void unsettle(ScPreview *preview)
{
    g_clear_handle_id(&preview->settle_timer, g_source_remove);
    preview->settle_timer = g_timeout_add(SETTLE_MS, on_settled, preview);
}

static gboolean next_game_frame(gpointer data)
{
    ScPreview *preview = data;
    preview->game_timer = 0;
    preview->game_frame++;
    preview->flash = sc_flash_next(preview->flash);
    g_signal_emit_by_name(preview, "changed");
    return G_SOURCE_REMOVE;
}

static bool shows_flicker(ScPreview *preview)
{
    if (!preview->settings[LIGHT_OBJECTS] || preview->settings[PAUSED])
        return false;
    if (!preview->flickers_known)
        preview->flickers = sc_level_has_flicker(sc_document_level(preview->document));
    preview->flickers_known = true;
    return preview->flickers;
}

static void follow_camera(ScPreview *preview, const ScCamera *camera)
{
    if (!glms_vec3_eqv(camera->pivot, preview->camera.pivot))
        unsettle(preview);
    preview->camera = *camera;
    const bool was_overview = preview->overview;
    preview->overview = sc_fog_is_overview(full_fog(preview), camera->distance, was_overview);
    if (preview->overview != was_overview)
        g_signal_emit_by_name(preview, "status-changed");
}

void sc_preview_fill_frame(ScPreview *preview, const ScCamera *camera, ScFrame *frame)
{
    follow_camera(preview, camera);
    preview->zone = blended_zone(preview);
    sc_frame_enter_zone(frame, &preview->zone);
    frame->fog = sc_preview_fog(preview);
    frame->light_objects = preview->settings[LIGHT_OBJECTS];
    frame->markers = preview->settings[MARKERS];
    frame->flash = sc_flash_shows(preview->flash);
    frame->game_frame = preview->game_frame;
    if (preview->game_timer == 0 && (preview->flash != SC_FLASH_NONE || shows_flicker(preview)))
        preview->game_timer = g_timeout_add(SC_GAME_FRAME_MS, next_game_frame, preview);
}

void sc_preview_fill_light(const ScPreview *preview, ScFrame *frame)
{
    frame->scenarios = preview->scenarios;
    frame->probes = preview->probes;
}

void sc_preview_mark_probes(const ScPreview *preview, const ScView *view, ScOverlay *overlay)
{
    if (preview->probes != NULL && preview->settings[PROBE_MARKERS])
        sc_mark_probes(overlay, preview->probes, preview->scenarios, view);
}

ScScenarioBlend sc_preview_scenarios(const ScPreview *preview)
{
    return preview->scenarios;
}

void sc_preview_set_scenarios(ScPreview *preview, ScScenarioBlend blend)
{
    preview->scenarios = blend;
    g_signal_emit_by_name(preview, "changed");
}

void sc_preview_set_draw_distance(ScPreview *preview, float distance)
{
    if (distance == preview->draw_distance)
        return;
    preview->draw_distance = distance;
    g_signal_emit_by_name(preview, "status-changed");
}

float sc_preview_draw_distance(const ScPreview *preview)
{
    return preview->draw_distance;
}

void sc_preview_take_probes(ScPreview *preview, ScProbes *probes)
{
    g_clear_pointer(&preview->probes, sc_probes_free);
    preview->probes = probes;
    g_signal_emit_by_name(preview, "changed");
}

void sc_preview_flash(ScPreview *preview, ScFlash flash)
{
    /* Its first game frame begins when it is drawn. */
    g_clear_handle_id(&preview->game_timer, g_source_remove);
    preview->flash = flash;
    g_signal_emit_by_name(preview, "changed");
}

bool sc_preview_is_paused(const ScPreview *preview)
{
    return preview->settings[PAUSED];
}

char *sc_preview_status(const ScPreview *preview)
{
    if (!preview->settings[FOG_PREVIEW])
        return g_strdup(_("Fog preview is off"));
    const ScLevel *level = sc_document_level(preview->document);
    if (sc_level_count(level, SC_KIND_ZONE) == 0)
        return g_strdup(_("The level has no zones"));
    const ScFog fog = full_fog(preview);
    g_autofree char *title = sc_record_title(level, &shown_zone(preview)->record);
    if (fog.mode == SC_FOG_NONE)
        return g_strdup_printf(_("Showing %s: no fog"), title);
    if (preview->overview)
        return g_strdup_printf(_("Zoom in to see the fog of %s"), title);
    return g_strdup_printf(fog.mode == SC_FOG_LANTERN ? _("Showing %s: lantern %g → %g cells")
                                                      : _("Showing %s: fog %g → %g cells"),
                           title, sc_round_for_hint(fog.start), sc_round_for_hint(fog.end));
}

static void on_level_changed(ScPreview *preview, const ScChange *change)
{
    preview->flickers_known = false;
    if ((change->kinds & (SC_KIND_BIT(SC_KIND_ZONE) | SC_KIND_BIT(SC_KIND_OBJECT))) == 0)
        return;
    if (change->key_count == 0)
        preview->camera_zone = SC_NO_ID;
    unsettle(preview);
    g_signal_emit_by_name(preview, "status-changed");
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    const guint setting = SC_PREVIEW(object)->settings[id];
    if (G_VALUE_HOLDS_BOOLEAN(value))
        g_value_set_boolean(value, setting != 0);
    else
        g_value_set_uint(value, setting);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    ScPreview *preview = SC_PREVIEW(object);
    preview->settings[id] =
        G_VALUE_HOLDS_BOOLEAN(value) ? (guint)g_value_get_boolean(value) : g_value_get_uint(value);
    if (id == MARKERS && preview->toolbox != NULL) {
        ScToolOptions options = sc_toolbox_options(preview->toolbox);
        options.markers = preview->settings[MARKERS];
        sc_toolbox_set_options(preview->toolbox, &options);
    }
    announce(preview);
}

static void finalize(GObject *object)
{
    ScPreview *preview = SC_PREVIEW(object);
    g_clear_handle_id(&preview->settle_timer, g_source_remove);
    g_clear_handle_id(&preview->game_timer, g_source_remove);
    g_clear_pointer(&preview->probes, sc_probes_free);
    g_object_unref(preview->toolbox);
    g_object_unref(preview->document);
    G_OBJECT_CLASS(sc_preview_parent_class)->finalize(object);
}

static void sc_preview_class_init(ScPreviewClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->finalize = finalize;
    const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS;
    GParamSpec *specs[SETTING_END] = {
        [FOG_PREVIEW] = g_param_spec_boolean("fog-preview", NULL, NULL, TRUE, flags),
        [LIGHT_OBJECTS] = g_param_spec_boolean("light-objects", NULL, NULL, FALSE, flags),
        [MARKERS] = g_param_spec_boolean("markers", NULL, NULL, TRUE, flags),
        [PROBE_MARKERS] = g_param_spec_boolean("probe-markers", NULL, NULL, FALSE, flags),
        [PAUSED] = g_param_spec_boolean("paused", NULL, NULL, FALSE, flags),
        [FOG_SOURCE] = g_param_spec_uint("fog-source", NULL, NULL, 0, SC_FOG_OF_SELECTED,
                                         SC_FOG_OF_SELECTED, flags),
        [DETAIL] = g_param_spec_uint("detail", NULL, NULL, 0, SC_DETAIL_MAX, SC_DETAIL_MAX, flags),
    };
    g_object_class_install_properties(object_class, SETTING_END, specs);
    g_signal_new("changed", SC_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_signal_new("status-changed", SC_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 0);
}

static void sc_preview_init(ScPreview *preview)
{
    preview->game_frame = SC_STEADY_FRAME + 1;
}

ScPreview *sc_preview_new(ScDocument *document, ScToolbox *toolbox)
{
    ScPreview *preview = g_object_new(SC_TYPE_PREVIEW, NULL);
    preview->document = g_object_ref(document);
    preview->toolbox = g_object_ref(toolbox);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_level_changed), preview,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(sc_document_selection(document), "changed", G_CALLBACK(announce),
                            preview, G_CONNECT_SWAPPED);
    return preview;
}
