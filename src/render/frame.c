#include "render/frame.h"

#include "model/game/baked-rig.h"
#include "model/game/flash.h"

bool sc_frame_is_selected(const ScFrame *frame, const ScRecord *record)
{
    const ScKey key = sc_record_key(record);
    return frame->selected_count > 0 && bsearch(&key, frame->selected, frame->selected_count,
                                                sizeof(ScKey), sc_key_compare) != NULL;
}

bool sc_frame_culls(const ScFrame *frame, const ScRecord *record)
{
    return frame->culled != 0 &&
           !sc_region_is_drawn(~frame->culled, sc_culling_region_of(frame->level, record));
}

void sc_frame_enter_zone(ScFrame *frame, const ScZone *zone)
{
    frame->zone = zone;
    frame->background =
        (ScRgba){zone->fog_color.r, zone->fog_color.g, zone->fog_color.b, UINT8_MAX};
}

ScLightRig sc_frame_light_rig(const ScFrame *frame, vec3s place)
{
    ScLightRig rig =
        sc_light_rig(frame->lights, frame->zone->ambient, &frame->fog, frame->game_frame, place);
    sc_light_rig_follow_bake(&rig, frame->level, frame->scenarios, frame->probes, place);
    return rig;
}

float sc_frame_darkness(const ScFrame *frame)
{
    return frame->fog.mode == SC_FOG_LANTERN && !frame->x_ray ? frame->fog.amount : 0;
}

ScColor sc_frame_flash_color(const ScFrame *frame)
{
    return sc_level_palette(frame->level)->colors[SC_FLASH_SLOT];
}
