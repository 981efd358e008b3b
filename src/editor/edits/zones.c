#include "editor/edits/zones.h"

#include "editor/edits/commands.h"
#include "editor/edits/zone-ends.h"
#include "model/game/zones.h"

#include <glib/gi18n.h>
#include <string.h>

ScZone *sc_zone_new_at(const ScLevel *level, vec3s place)
{
    static const char *const environment[] = {"fog_mode", "fog_min", "fog_max", "fog_color",
                                              "ambient",  "music",   "sky",     "sky_yaw"};
    const ScZone *start = sc_level_zone_or_start(level, SC_NO_ID);
    ScZone *zone = sc_zone_new();
    for (size_t i = 0; i < G_N_ELEMENTS(environment); i++)
        sc_property_copy(sc_record_property(SC_KIND_ZONE, environment[i]), &start->record,
                         &zone->record);
    sc_zone_set_trigger(zone, place);
    zone->target = place;
    return zone;
}

const ScZone *sc_selected_zone(const ScDocument *document)
{
    const ScSelection *selection = sc_document_selection(document);
    if (sc_selection_count(selection) != 1)
        return NULL;
    return sc_zone_cast(sc_level_find(sc_document_level(document), *sc_selection_keys(selection)));
}

static int compare_columns(gconstpointer a, gconstpointer b)
{
    const int32_t *first = a;
    const int32_t *second = b;
    return first[0] != second[0] ? first[0] - second[0] : first[2] - second[2];
}

static bool is_any_taken(GArray *taken, const GArray *ends, vec3s offset)
{
    for (guint i = 0; i < ends->len; i++) {
        const ScZoneEnd *end = &g_array_index(ends, ScZoneEnd, i);
        const vec3s point = glms_vec3_add(end->point, offset);
        int32_t cell[3];
        sc_cell_of(point, cell);
        /* Cells stop at the limit, so the search must too. */
        if (end->is_trigger && MAX(point.x, point.z) < SC_MAX_COORDINATE &&
            g_array_binary_search(taken, cell, compare_columns, NULL))
            return true;
    }
    return false;
}

int sc_steps_to_free_cells(const ScLevel *level, const GArray *ends, vec3s offset, vec3s step)
{
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(int32_t[3]));
    for (ScWalk walk = sc_level_walk(level, SC_KIND_BIT(SC_KIND_ZONE)); sc_walk_next(&walk);) {
        if (!sc_zone_cast(walk.record)->start && !sc_zone_is_volume(sc_zone_cast(walk.record)))
            g_array_append_vals(taken, sc_zone_cast(walk.record)->trigger, 1);
    }
    g_array_sort(taken, compare_columns);
    int steps = 0;
    while (is_any_taken(taken, ends, sc_vec3_step(offset, step, (float)steps)))
        steps++;
    return steps;
}

bool sc_add_environment_zone(ScDocument *document, vec3s place, GError **error)
{
    ScZone *zone = sc_zone_new_at(sc_document_level(document), place);
    zone->moves_player = false;
    zone->target = sc_zone_arrival(sc_document_level(document), zone).position;
    return sc_add_and_select(document, _("Add Environment Zone"), SC_RECORD(zone), error);
}

bool sc_duplicate_zone(ScDocument *document, const ScZone *zone, GError **error)
{
    ScZone *copy = (ScZone *)sc_record_copy(&zone->record);
    if (zone->start) {
        copy->start = false;
        copy->target = sc_zone_arrival(sc_document_level(document), zone).position;
        sc_zone_set_trigger(copy, copy->target);
    }
    if (sc_zone_is_volume(zone))
        copy->target.x += zone->size.x;
    copy->trigger[0]++;
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(ScZoneEnd));
    const ScZoneEnd trigger = sc_zone_end_of(copy, true);
    g_array_append_val(ends, trigger);
    copy->trigger[0] += sc_steps_to_free_cells(sc_document_level(document), ends, glms_vec3_zero(),
                                               sc_vec3(1, 0, 0));
    copy->hidden = false;
    copy->locked = false;
    return sc_add_and_select(document, _("Duplicate Zone"), SC_RECORD(copy), error);
}

/* A start zone needs no trigger or target, so one that has had none takes over its successor's
 * trigger, and leads to where the player starts. */
static void step_down(ScEdit *edit, const ScZone *start, const ScZone *successor)
{
    const ScZone *unset = (const ScZone *)sc_record_defaults(SC_KIND_ZONE);
    ScZone *zone = SC_EDIT(ScZone, edit, start);
    zone->start = false;
    if (memcmp(start->trigger, unset->trigger, sizeof start->trigger) == 0)
        memcpy(zone->trigger, successor->trigger, sizeof zone->trigger);
    if (glms_vec3_eqv(start->target, unset->target))
        zone->target = sc_zone_arrival(sc_edit_level(edit), start).position;
}

bool sc_make_start_zone(ScDocument *document, const ScZone *zone, GError **error)
{
    ScEdit *edit = sc_document_edit(document, _("Make Start Zone"));
    for (ScWalk walk = sc_level_walk(sc_document_level(document), SC_KIND_BIT(SC_KIND_ZONE));
         sc_walk_next(&walk);) {
        const ScZone *other = sc_zone_cast(walk.record);
        if (other->start && other != zone)
            step_down(edit, other, zone);
    }
    SC_EDIT(ScZone, edit, zone)->start = true;
    return sc_document_apply(document, edit, error);
}
