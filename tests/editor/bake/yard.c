#include "yard.h"

const char *const methods[METHOD_COUNT] = {"quality=classic", "quality=final",
                                           "quality=final bounces=1"};

ScLevel *yard_new(const char *method)
{
    ScLevel *level = level_from("'bake': {'ao_rays': 8, 'ao_radius': 1.5}, 'materials': [{}], "
                                "'lights': [{'position': [-4, 1, -4], 'falloff_radius': 3}]");
    assign(level, BAKE_KEY, method);
    put_floor(level, 8);
    for (int i = 0; i < BOXES; i++) {
        const ScId box =
            put_box(level, sc_vec3(i * 1.3F - 6, -0.1F, i % 2 * 3 - 6), sc_vec3(1, 1.5F, 1));
        assign(level, (ScKey){SC_KIND_BRUSH, box}, "material=1");
    }
    bake(level);
    return level;
}

char *fresh_text(const ScLevel *level)
{
    g_autoptr(ScLevel) baked = baked_copy(level, (ScBakeOptions){0});
    return level_text(baked);
}
