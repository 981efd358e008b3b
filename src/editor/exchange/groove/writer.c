#include "editor/exchange/groove/writer.h"

#include "editor/exchange/groove/conventions.h"

#include <glib/gi18n.h>
#include <string.h>

#define ROUNDING 1e-5F

const ScRecord *sc_groove_base(const ScGrooveWriter *writer, ScKind kind, guint index)
{
    return sc_level_find(writer->base, (ScKey){kind, index + 1});
}

ScGroovePairs sc_groove_pair(const ScGrooveWriter *writer, ScKind kind, guint count)
{
    const ScGroovePairs pairs = {g_new0(const ScRecord *, count), g_ptr_array_new()};
    /* Copies come after what they were made of, since they have higher ids. */
    for (ScWalk walk = sc_level_walk(writer->level, SC_KIND_BIT(kind)); sc_walk_next(&walk);) {
        const ScId id = sc_groove_identity(walk.record);
        if (walk.record->excluded)
            continue;
        if (id != SC_NO_ID && sc_groove_base(writer, kind, id - 1) && pairs.kept[id - 1] == NULL)
            pairs.kept[id - 1] = walk.record;
        else
            g_ptr_array_add(pairs.added, SC_RECORD(walk.record));
    }
    return pairs;
}

void sc_groove_pairs_clear(ScGroovePairs *pairs)
{
    g_free(pairs->kept);
    g_ptr_array_unref(pairs->added);
}

size_t sc_groove_offset(const ScGrooveWriter *writer, const void *field)
{
    return (const char *)field - (const char *)g_bytes_get_data(writer->groove->file->bytes, NULL);
}

bool sc_groove_write(const ScGrooveWriter *writer, const void *field, const void *value,
                     size_t size)
{
    memcpy(writer->copy->str + sc_groove_offset(writer, field), value, size);
    return memcmp(field, value, size) != 0;
}

bool sc_groove_hold(const ScGrooveWriter *writer, const ScRecord *record, const ScRecord *base,
                    const char *const *keys)
{
    bool same = true;
    for (; *keys != NULL; keys++) {
        const ScProperty *property = sc_record_property(record->kind, *keys);
        if (sc_property_nearly_equal(property, record, base))
            continue;
        same = false;
        sc_patch_refuse(writer->patch, record, _("a WAD cannot take a change of “%s”"),
                        _(property->label));
        /* The base's ids need not mean the same in the level. */
        if (property->type != SC_VALUE_REFERENCE || sc_property_is_empty(property, base))
            sc_property_copy(property, base, sc_patch_fit(writer->patch, record));
    }
    return same;
}

bool sc_groove_differs(float now, float base)
{
    return fabsf(now - base) > ROUNDING * MAX(fabsf(base), 1);
}

static int32_t moved(const ScGrooveWriter *writer, const ScRecord *record, int32_t stored,
                     float now, float base)
{
    const double steps = round((double)now * SC_GROOVE_STEPS);
    if (now == base)
        return stored;
    if (steps >= INT32_MIN && steps <= INT32_MAX)
        return (int32_t)steps;
    sc_patch_refuse(writer->patch, record, _("a WAD holds no position beyond %d cells"),
                    INT32_MAX / SC_GROOVE_STEPS);
    return stored;
}

void sc_groove_move(const ScGrooveWriter *writer, const ScRecord *record, ScGroovePoint *point,
                    vec3s now, vec3s base)
{
    now = sc_groove_mirror(now);
    base = sc_groove_mirror(base);
    point->x = moved(writer, record, point->x, now.x, base.x);
    point->y = moved(writer, record, point->y, now.y, base.y);
    point->z = moved(writer, record, point->z, now.z, base.z);
}

static int32_t steps_of(float degrees)
{
    return (int32_t)((uint32_t)lround((double)degrees * SC_GROOVE_STEPS / 360) % SC_GROOVE_STEPS);
}

ScGroovePoint sc_groove_turns(vec3s rotation)
{
    rotation = sc_groove_mirror_turns(rotation);
    return (ScGroovePoint){steps_of(rotation.x), steps_of(rotation.y), steps_of(rotation.z)};
}
