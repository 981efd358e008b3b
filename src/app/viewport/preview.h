/* How much of the game's look the viewport shows: fog, lit objects, flicker and the flash.
 *
 * Properties: "fog-preview", "light-objects", "markers", "probe-markers" and "paused" (booleans),
 * "fog-source" (ScFogSource) and "detail" (ScDetail).
 *
 * Signals:
 *   "changed"         the picture has to be drawn again
 *   "status-changed"  sc_preview_status() may be different */
#pragma once

#include "editor/tools/toolbox.h"
#include "model/game/flash.h"
#include "render/camera.h"
#include "render/frame.h"

/* Whose fog is shown. */
typedef enum {
    SC_FOG_OF_CAMERA,
    SC_FOG_OF_START,
    SC_FOG_OF_SELECTED, /* the start zone's while none is */
} ScFogSource;

#define SC_TYPE_PREVIEW (sc_preview_get_type())
G_DECLARE_FINAL_TYPE(ScPreview, sc_preview, SC, PREVIEW, GObject)

ScPreview *sc_preview_new(ScDocument *document, ScToolbox *toolbox);

/* Fills in the zone, fog, light and flash of a frame that is about to be drawn. Time passes only
 * for frames that are drawn, so none of a flash is lost, and a hidden window is at rest. */
void sc_preview_fill_frame(ScPreview *preview, const ScCamera *camera, ScFrame *frame);
/* Fills in the scenarios and the probes. */
void sc_preview_fill_light(const ScPreview *preview, ScFrame *frame);
void sc_preview_mark_probes(const ScPreview *preview, const ScView *view, ScOverlay *overlay);
/* Set them with sc_scenarios_show(), which also keeps their light up to date. */
ScScenarioBlend sc_preview_scenarios(const ScPreview *preview);
void sc_preview_set_scenarios(ScPreview *preview, ScScenarioBlend blend);
/* That of a console, within which the fog ends from the next frame on; 0 for none. */
void sc_preview_set_draw_distance(ScPreview *preview, float distance);
float sc_preview_draw_distance(const ScPreview *preview);
/* `probes` may be NULL. */
void sc_preview_take_probes(ScPreview *preview, ScProbes *probes);
/* For the camera as it was last drawn. */
ScFog sc_preview_fog(const ScPreview *preview);
/* Flashes whatever is selected. */
void sc_preview_flash(ScPreview *preview, ScFlash flash);
/* Whether the user has stopped all that moves by itself. */
bool sc_preview_is_paused(const ScPreview *preview);
/* One translated line on the fog that is shown. */
char *sc_preview_status(const ScPreview *preview);
