/* Choosing the lights of every object, as a frame of walk mode does. */
#include "bench.h"
#include "model/game/object-light.h"
#include "put.h"

#include <stdio.h>

#define MAX_LIGHTS 20000
#define LIGHTS_IN_A_ROW 250

static vec3s place_of(int number)
{
    const int row = number / LIGHTS_IN_A_ROW;
    return sc_vec3(2 * (number % LIGHTS_IN_A_ROW), 0, 2 * row);
}

void time_object_lights(void)
{
    for (int count = MAX_LIGHTS / 4; count <= MAX_LIGHTS; count *= 2) {
        g_autoptr(ScLevel) level = sc_level_new();
        for (int i = 0; i < count; i++) {
            ScLight *lamp = sc_light_new();
            lamp->position = glms_vec3_adds(place_of(i), 1);
            put(level, SC_RECORD(lamp));
        }
        const double start = thread_time();
        g_autoptr(ScLightIndex) lights = sc_light_index_new();
        sc_light_index_update(lights, level);
        const double built = thread_time();
        for (int i = 0; i < count; i++) {
            const ScLightRig rig =
                sc_light_rig(lights, (ScColor){0}, &(ScFog){0}, SC_STEADY_FRAME, place_of(i));
            g_assert_cmpuint(rig.count, ==, SC_MAX_OBJECT_LIGHTS);
        }
        printf("%d objects under as many lights: index %.1f ms, choosing lights %.1f ms\n", count,
               built - start, thread_time() - built);
    }
}
