/* Drops the outer faces of a sealed map, or says where it leaks. */
#include "editor/exchange/map/conversion.h"
#include "editor/exchange/map/outside.h"

#include <glib/gi18n.h>

typedef struct {
    const ScMapEntity *entity;
    ScPoint origin;
} Occupant;

static GArray *occupants_of(const ScConversion *conversion)
{
    GArray *occupants = g_array_new(FALSE, FALSE, sizeof(Occupant));
    for (guint i = 0; i < conversion->entities->len; i++) {
        Occupant occupant = {conversion->entities->pdata[i]};
        if (occupant.entity->brushes->len == 0 &&
            sc_map_numbers(sc_map_value(occupant.entity, "origin"), occupant.origin.raw, 3) == 3)
            g_array_append_val(occupants, occupant);
    }
    return occupants;
}

static char *place_text(ScPoint point)
{
    return g_strdup_printf("%ld %ld %ld", lround(point.x), lround(point.y), lround(point.z));
}

static void note_leak(ScNotes *notes, const ScOutside *outside, const Occupant *occupant)
{
    const char *class_name = sc_map_value(occupant->entity, "classname");
    const guint line = occupant->entity->line;
    ScPoint gap = {0};
    const bool enclosed = sc_outside_find_gap(outside, occupant->origin, &gap);
    g_autofree char *place = place_text(enclosed ? gap : occupant->origin);
    g_autofree char *text =
        enclosed ? g_strdup_printf(_("“%s” from line %u reaches the outside through a gap at (%s)"),
                                   class_name, line, place)
                 : g_strdup_printf(_("“%s” from line %u stands in the open at (%s)"), class_name,
                                   line, place);
    sc_notes_name(notes, SC_NOTE_LEAK, text);
}

static void drop_outer(GPtrArray *polygons, const ScOutside *outside, GHashTable *outer_sides)
{
    guint kept = 0;
    for (guint i = 0; i < polygons->len; i++) {
        ScPolygon *polygon = g_steal_pointer(&polygons->pdata[i]);
        if (sc_outside_holds(outside, polygon, sc_map_side_of(polygon)->face->plane.normal)) {
            g_hash_table_add(outer_sides, (gpointer)polygon->source);
            g_free(polygon);
        } else {
            polygons->pdata[kept++] = polygon;
        }
    }
    for (guint i = 0; i < kept; i++)
        g_hash_table_remove(outer_sides, sc_map_side_of(polygons->pdata[i]));
    g_ptr_array_set_size(polygons, (int)kept);
}

void sc_sealing_apply(ScConversion *conversion)
{
    g_autoptr(GArray) occupants = occupants_of(conversion);
    g_autoptr(ScBsp) bsp = occupants->len > 0 ? sc_solids_bsp(conversion->solids) : NULL;
    if (bsp == NULL)
        return;
    g_autoptr(ScOutside) outside = sc_outside_new(bsp);
    const Occupant *nearest = NULL;
    double minimum = INFINITY;
    bool occupied = false;
    for (guint i = 0; i < occupants->len; i++) {
        const Occupant *occupant = &g_array_index(occupants, Occupant, i);
        const double cost = sc_outside_cost(outside, occupant->origin);
        occupied |= sc_bsp_leaf_at(bsp, occupant->origin) != SC_LEAF_SOLID;
        if (cost < minimum) {
            nearest = occupant;
            minimum = cost;
        }
    }
    if (nearest != NULL) {
        note_leak(conversion->notes, outside, nearest);
    } else if (occupied) {
        /* Caulk faces now have to block light and the player in place of the outer faces. */
        g_ptr_array_extend_and_steal(
            conversion->invisible,
            sc_solids_surface(conversion->solids, SC_MAP_LAYER_BIT(SC_MAP_LAYER_CAULK)));
        drop_outer(conversion->surface, outside, conversion->outer_sides);
        drop_outer(conversion->invisible, outside, conversion->outer_sides);
    }
}
