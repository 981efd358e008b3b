/* The list of zones. */
#include "editor/exchange/groove/conventions.h"
#include "editor/exchange/groove/writer.h"
#include "model/game/zones.h"

#include <glib/gi18n.h>
#include <string.h>

/* The lowest of the bits that count. */
#define TARGET_STEP (SC_GROOVE_TARGET_BITS & -SC_GROOVE_TARGET_BITS)
#define HEADING_STEP (SC_GROOVE_HEADING_BITS & -SC_GROOVE_HEADING_BITS)
/* In cells. */
#define SAME_FOG 0.01F

typedef struct {
    const ScGrooveWriter *writer;
    const ScZone *zone, *base;
    ScGrooveZone stored;
} Encoding;

static uint32_t with_bits(uint32_t word, uint32_t mask, uint32_t bits)
{
    return (word & ~mask) | (bits & mask);
}

static int32_t target_axis(const Encoding *encoding, int32_t stored, float now)
{
    const double steps = round((double)now * SC_GROOVE_STEPS / TARGET_STEP) * TARGET_STEP;
    if (steps >= 0 && steps <= SC_GROOVE_TARGET_BITS)
        return (int32_t)with_bits((uint32_t)stored, SC_GROOVE_TARGET_BITS, (uint32_t)steps);
    sc_patch_refuse(encoding->writer->patch, &encoding->zone->record,
                    _("a WAD holds a target only from 0 to %d cells east, up and north of the "
                      "origin"),
                    SC_GROOVE_TARGET_BITS / SC_GROOVE_STEPS);
    return stored;
}

static void encode_arrival(Encoding *encoding)
{
    const ScZone *zone = encoding->zone;
    ScGrooveZone *stored = &encoding->stored;
    const vec3s target = sc_groove_mirror(zone->target);
    stored->target = (ScGroovePoint){target_axis(encoding, stored->target.x, target.x),
                                     target_axis(encoding, stored->target.y, target.y),
                                     target_axis(encoding, stored->target.z, target.z)};
    const int32_t heading = sc_groove_turns(sc_vec3(0, -zone->facing, 0)).y;
    stored->heading =
        with_bits(stored->heading, SC_GROOVE_HEADING_BITS, (uint32_t)heading + HEADING_STEP / 2);
}

static void encode_step(Encoding *encoding)
{
    const ScZone *zone = encoding->zone;
    ScPatch *patch = encoding->writer->patch;
    const long step = lroundf(zone->step_forward * SC_GROOVE_STEPS);
    const bool omitted = encoding->stored.heading & SC_GROOVE_TEST_LOWER;
    if (omitted && step != 0) {
        sc_patch_refuse(patch, &zone->record,
                        _("the game omits the step forward of a zone whose height test is -1"));
        ((ScZone *)sc_patch_fit(patch, &zone->record))->step_forward = 0;
    } else if (step > INT16_MAX) {
        sc_patch_refuse(patch, &zone->record, _("a WAD holds only a step forward below %d cells"),
                        (INT16_MAX + 1) / SC_GROOVE_STEPS);
    } else if (!omitted && step != MAX(encoding->stored.step, 0)) {
        encoding->stored.step = (int16_t)step;
    }
}

static void encode_trigger(Encoding *encoding)
{
    const ScZone *zone = encoding->zone;
    const ScZone *base = encoding->base;
    ScGrooveZone *stored = &encoding->stored;
    if (zone->trigger[0] != base->trigger[0])
        stored->trigger.x = zone->trigger[0];
    if (zone->trigger[1] != base->trigger[1])
        stored->trigger.y = zone->trigger[1];
    if (zone->trigger[2] != base->trigger[2])
        stored->trigger.z = (int32_t)sc_groove_mirror_row(zone->trigger[2]);
    if (zone->height_test != base->height_test)
        stored->heading = with_bits(stored->heading, SC_GROOVE_TEST_HIGHER | SC_GROOVE_TEST_LOWER,
                                    (zone->height_test > 0 ? SC_GROOVE_TEST_HIGHER : 0) |
                                        (zone->height_test < 0 ? SC_GROOVE_TEST_LOWER : 0));
    stored->flags =
        with_bits(stored->flags, SC_GROOVE_START | SC_GROOVE_STAYS,
                  (zone->start ? SC_GROOVE_START : 0) | (zone->moves_player ? 0 : SC_GROOVE_STAYS));
    if (sc_zone_is_volume(zone))
        sc_patch_refuse(encoding->writer->patch, &zone->record,
                        _("a zone of a WAD has a trigger cell, and no size"));
}

/* The game works the fog at Min out from that at Max. */
static void check_fog_at_min(const Encoding *encoding)
{
    const ScZone *zone = encoding->zone;
    ScPatch *patch = encoding->writer->patch;
    bool follows = true;
    bool edited = false;
    for (int i = 0; i < 2; i++) {
        follows &=
            fabsf(zone->fog_min[i] - SC_GROOVE_MIN_DETAIL_SHARE * zone->fog_max[i]) < SAME_FOG;
        edited |= zone->fog_min[i] != encoding->base->fog_min[i];
    }
    if (follows)
        return;
    if (edited)
        sc_patch_refuse(patch, &zone->record,
                        _("a WAD holds only the fog at Max, and the game halves that for Min"));
    else
        sc_patch_remark(patch, &zone->record,
                        _("the game’s fog at Min will be half of that at Max"));
    ScZone *fitted = (ScZone *)sc_patch_fit(patch, &zone->record);
    for (int i = 0; i < 2; i++)
        fitted->fog_min[i] = SC_GROOVE_MIN_DETAIL_SHARE * zone->fog_max[i];
}

static void encode_fog(Encoding *encoding)
{
    const ScZone *zone = encoding->zone;
    const ScZone *base = encoding->base;
    if (zone->fog_mode != base->fog_mode)
        encoding->stored.fog_mode = sc_groove_fog_number(zone->fog_mode);
    check_fog_at_min(encoding);
    if (zone->fog_max[0] == base->fog_max[0] && zone->fog_max[1] == base->fog_max[1])
        return;
    const double start = round((double)zone->fog_max[0] * SC_GROOVE_STEPS);
    const double end = round((double)zone->fog_max[1] * SC_GROOVE_STEPS);
    if (start < end && end <= INT32_MAX)
        sc_groove_set_fog(&encoding->stored, (ScGrooveFog){(int32_t)start, (int32_t)end});
    else
        sc_patch_refuse(encoding->writer->patch, &zone->record,
                        _("in a WAD fog must start before it ends, and end within %d cells"),
                        INT32_MAX / SC_GROOVE_STEPS);
}

static void encode_music(Encoding *encoding)
{
    const char *music = sc_text(encoding->zone->music);
    guint64 track = 0;
    if (music[0] == '\0' || (g_str_has_prefix(music, SC_GROOVE_TRACK) &&
                             g_ascii_string_to_unsigned(music + strlen(SC_GROOVE_TRACK), 10, 0,
                                                        UINT32_MAX, &track, NULL)))
        encoding->stored.music = (uint32_t)track;
    else
        sc_patch_refuse(encoding->writer->patch, &encoding->zone->record,
                        _("a WAD has music only by number, as in “%s1”"), SC_GROOVE_TRACK);
}

static ScGrooveZone encode(const ScGrooveWriter *writer, const ScZone *zone, ScGrooveZone stored)
{
    static const char *const held[] = {"sky", "sky_yaw", NULL};
    g_autoptr(ScZone) base = sc_groove_zone_record(&stored);
    Encoding encoding = {writer, zone, base, stored};
    sc_groove_hold(writer, &zone->record, &base->record, held);
    encode_trigger(&encoding);
    /* In a zone that does not move the player, those bytes may name another level. */
    if (zone->moves_player)
        encode_arrival(&encoding);
    encode_step(&encoding);
    encode_fog(&encoding);
    encode_music(&encoding);
    sc_groove_set_color(SC_GROOVE_ZONE_COLOR, encoding.stored.ambient, zone->ambient);
    sc_groove_set_color(SC_GROOVE_ZONE_COLOR, encoding.stored.fog_color, zone->fog_color);
    return encoding.stored;
}

/* A copy has what Sconce does not show from its model. A new zone has the start zone's sky and
 * sound, as it has its fog. */
static ScGrooveZone model_of(const ScGrooveWriter *writer, const ScRecord *added)
{
    const ScGrooveFile *file = writer->groove->file;
    const ScId id = sc_groove_identity(added);
    if (id != SC_NO_ID && id <= file->zone_count)
        return file->zones[id - 1];
    const ScZone *start = sc_level_start_zone(writer->base);
    ScGrooveZone model = start != NULL ? file->zones[start->record.id - 1] : (ScGrooveZone){0};
    model.target = (ScGroovePoint){0};
    model.level_kind = model.heading = model.flags = 0;
    model.step = 0;
    return model;
}

static guint count_starts(const ScGrooveZone *zones, guint count)
{
    guint starts = 0;
    for (guint i = 0; i < count; i++)
        starts += (zones[i].flags & SC_GROOVE_START) != 0;
    return starts;
}

static void append(GString *list, const ScGrooveZone *zone)
{
    g_string_append_len(list, (const char *)zone, sizeof *zone);
    ((ScGrooveWord *)list->str)->value++;
}

GString *sc_groove_zone_list(const ScGrooveWriter *writer)
{
    const ScGrooveFile *file = writer->groove->file;
    g_auto(ScGroovePairs) pairs = sc_groove_pair(writer, SC_KIND_ZONE, file->zone_count);
    GString *list = g_string_new_len((const char *)&(ScGrooveWord){0}, sizeof(ScGrooveWord));
    for (guint i = 0; i < file->zone_count; i++) {
        const ScZone *kept = sc_zone_cast(pairs.kept[i]);
        if (kept == NULL) {
            writer->patch->changes++;
            continue;
        }
        const ScGrooveZone zone = encode(writer, kept, file->zones[i]);
        writer->patch->changes += memcmp(&zone, &file->zones[i], sizeof zone) != 0;
        append(list, &zone);
    }
    for (guint i = 0; i < pairs.added->len; i++) {
        const ScZone *added = pairs.added->pdata[i];
        const ScGrooveZone zone = encode(writer, added, model_of(writer, &added->record));
        writer->patch->changes++;
        append(list, &zone);
    }
    const ScGrooveWord *count = (const ScGrooveWord *)list->str;
    const guint starts = count_starts((const ScGrooveZone *)(count + 1), count->value);
    if (starts != 1 && starts != count_starts(file->zones, file->zone_count))
        sc_patch_refuse(writer->patch, NULL, _("A WAD needs exactly one start zone"));
    return list;
}
