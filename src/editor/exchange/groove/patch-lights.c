/* The list of lights. What only the bake reads, such as shadows, is in the vertex colours. */
#include "editor/exchange/groove/conventions.h"
#include "editor/exchange/groove/writer.h"

#include <glib/gi18n.h>
#include <string.h>

/* What rounds to a byte. */
#define MIN_BYTE (-0.5F)
#define MAX_BYTE 255.5F
#define STRENGTH_STEPS 1000

static uint8_t type_of(const ScGrooveWriter *writer, const ScLight *light)
{
    if (light->type == SC_LIGHT_DIRECTIONAL)
        return SC_GROOVE_DIRECTIONAL;
    if (light->type == SC_LIGHT_NEGATIVE)
        return SC_GROOVE_NEGATIVE;
    if (light->type != SC_LIGHT_POINT) {
        sc_patch_refuse(writer->patch, &light->record,
                        _("a WAD has only point, negative and directional lights"));
        ((ScLight *)sc_patch_fit(writer->patch, &light->record))->type = SC_LIGHT_POINT;
    }
    return SC_GROOVE_POINT;
}

/* With its strength and temperature in it. */
static ScColor color_of(const ScGrooveWriter *writer, const ScLight *light)
{
    ScLight plain = *light;
    plain.off = false;
    plain.blend = SC_LIGHT_ADD;
    vec3s doubled = sc_light_emission(&plain);
    const bool negative = light->type == SC_LIGHT_NEGATIVE;
    if (negative)
        doubled = glms_vec3_subs(glms_vec3_scale(doubled, -2), 1);
    const vec3s bytes = glms_vec3_scale(doubled, UINT8_MAX / 2.0F);
    if (glms_vec3_max(bytes) >= MAX_BYTE || glms_vec3_min(bytes) <= MIN_BYTE) {
        sc_patch_refuse(writer->patch, &light->record,
                        _("its colour times its strength is outside the 0 to 255 of a WAD"));
        const float most = light->strength * UINT8_MAX / glms_vec3_max(bytes);
        ((ScLight *)sc_patch_fit(writer->patch, &light->record))->strength =
            negative ? 1 : floorf(most * STRENGTH_STEPS) / STRENGTH_STEPS;
    }
    return sc_color_from_doubled(doubled);
}

static float unless_same(float stored, float now)
{
    return sc_groove_differs(now, stored) ? now : stored;
}

static void encode_directional(const ScGrooveWriter *writer, const ScLight *light, bool was_one,
                               ScGrooveLight *stored)
{
    static const char *const held[] = {"flicker", "dome", NULL};
    sc_groove_hold(writer, &light->record, sc_record_defaults(SC_KIND_LIGHT), held);
    const vec3s now = sc_groove_mirror(sc_direction_from_angles(light->azimuth, light->elevation));
    const vec3s old = sc_vec3(stored->place.x, stored->place.y, stored->place.z);
    if (!was_one ||
        sc_groove_differs(glms_vec3_distance(now, glms_vec3_divs(old, glms_vec3_norm(old))), 0))
        stored->place = (ScGrooveVector){now.x, now.y, now.z};
}

static void encode_local(const ScGrooveWriter *writer, const ScLight *light, ScGrooveLight *stored)
{
    static const char *const held[] = {"falloff", NULL};
    sc_groove_hold(writer, &light->record, sc_record_defaults(SC_KIND_LIGHT), held);
    const vec3s now = sc_groove_mirror(light->position);
    stored->place =
        (ScGrooveVector){unless_same(stored->place.x, now.x), unless_same(stored->place.y, now.y),
                         unless_same(stored->place.z, now.z)};
    stored->full_radius = unless_same(stored->full_radius, light->full_radius);
    stored->falloff_radius = unless_same(stored->falloff_radius, light->falloff_radius);
    if (light->flicker != (stored->flicker == 1))
        stored->flicker = light->flicker;
}

static ScGrooveLightEntry encode(const ScGrooveWriter *writer, const ScLight *light,
                                 ScGrooveLight stored)
{
    static const char *const held[] = {"blend", "off", NULL};
    sc_groove_hold(writer, &light->record, sc_record_defaults(SC_KIND_LIGHT), held);
    const bool was_directional = stored.type == SC_GROOVE_DIRECTIONAL;
    stored.type = type_of(writer, light);
    sc_groove_set_color(SC_GROOVE_LIGHT_COLOR, stored.color, color_of(writer, light));
    if (stored.type == SC_GROOVE_DIRECTIONAL)
        encode_directional(writer, light, was_directional, &stored);
    else
        encode_local(writer, light, &stored);
    return (ScGrooveLightEntry){stored, sc_groove_light_size(stored.type)};
}

static void append(GString *list, const ScGrooveLightEntry *entry)
{
    g_string_append_len(list, (const char *)&entry->light, (gssize)entry->size);
    ((ScGrooveWord *)list->str)->value++;
}

GString *sc_groove_light_list(const ScGrooveWriter *writer)
{
    const ScGrooveFile *file = writer->groove->file;
    g_auto(ScGroovePairs) pairs = sc_groove_pair(writer, SC_KIND_LIGHT, file->lights->len);
    GString *list = g_string_new_len((const char *)&(ScGrooveWord){0}, sizeof(ScGrooveWord));
    for (guint i = 0; i < file->lights->len; i++) {
        const ScGrooveLightEntry *old = &g_array_index(file->lights, ScGrooveLightEntry, i);
        const ScLight *light = sc_light_cast(pairs.kept[i]);
        if (light == NULL && sc_groove_base(writer, SC_KIND_LIGHT, i) != NULL) {
            writer->patch->changes++;
            continue;
        }
        const ScGrooveLightEntry entry = light != NULL ? encode(writer, light, old->light) : *old;
        writer->patch->changes += memcmp(&entry.light, &old->light, entry.size) != 0;
        append(list, &entry);
    }
    for (guint i = 0; i < pairs.added->len; i++) {
        const ScLight *light = pairs.added->pdata[i];
        const ScGrooveLightEntry entry = encode(writer, light, (ScGrooveLight){0});
        if (file->light_chunk == NULL)
            sc_patch_refuse(writer->patch, &light->record, _("this WAD has no list of lights"));
        writer->patch->changes++;
        append(list, &entry);
    }
    return list;
}
