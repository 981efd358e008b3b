/* The icons that stand for what has no shape of its own: local lights, zones, and objects with
 * neither a mesh nor a sprite. The renderer draws them and tools pick them. */
#pragma once

#include "model/display/view.h"
#include "model/level/level.h"

#define SC_MARKED_KINDS                                                                            \
    (SC_KIND_BIT(SC_KIND_OBJECT) | SC_KIND_BIT(SC_KIND_LIGHT) | SC_KIND_BIT(SC_KIND_ZONE))

typedef enum {
    SC_ICON_LIGHT,
    SC_ICON_NEGATIVE_LIGHT,
    SC_ICON_ZONE,
    SC_ICON_OBJECT,
    SC_ICON_COUNT,
} ScIcon;

typedef struct {
    ScIcon icon;
    ScColor color;
    /* A little nearer to the eye than the thing is, so that a lamp does not hide its own light. */
    vec3s centre;
    float radius; /* in cells; it stays within a range of sizes on the screen */
} ScMarker;

/* False when the record has no marker, or that is behind the eye. */
bool sc_marker_of(const ScLevel *level, const ScRecord *record, const ScView *view,
                  ScMarker *marker);

/* The colour by which the editor tells the kinds of zone apart. */
ScColor sc_zone_marker_color(const ScZone *zone);
