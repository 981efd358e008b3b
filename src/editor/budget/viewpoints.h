/* The places from which a budget counts: a sample of where a player can stand. */
#pragma once

#include "editor/threads/progress.h"
#include "model/game/culling.h"

/* Each viewpoint has so many level views, clockwise from north. */
#define SC_HEADINGS 8
/* Half of a view's height and width at a distance of one: 50 degrees high, on a screen of 4:3. */
#define SC_VIEW_HALF_HEIGHT 0.46630766F
#define SC_VIEW_HALF_WIDTH (SC_VIEW_HALF_HEIGHT * 4 / 3)

typedef struct {
    vec3s eye;
    guint weight;      /* the floor samples that it stands for */
    ScRegionSet drawn; /* by its region's mask */
    ScId zone;         /* whose sky it has */
    float fog_end;     /* of the thinnest fog that can be there; INFINITY for none */
} ScViewpoint;

/* A square of a heat map, which lies on the floor. */
typedef struct {
    vec3s corners[4];
    guint viewpoint;
} ScFloorSquare;

/* How far away the surface is that one ray of a view meets. */
typedef struct {
    guint viewpoint;
    float distance; /* INFINITY for none */
} ScSightLine;

typedef struct {
    GArray *list;        /* ScViewpoint; at least one */
    GArray *squares;     /* ScFloorSquare */
    GArray *sight_lines; /* ScSightLine */
} ScViewpoints;

/* They depend on neither the light nor what the profile says of consoles. */
ScViewpoints *sc_viewpoints_new(const ScLevel *whole, ScProgress *progress, GError **error);
ScViewpoints *sc_viewpoints_ref(ScViewpoints *viewpoints);
void sc_viewpoints_unref(ScViewpoints *viewpoints);

static inline const ScViewpoint *sc_viewpoint_at(const ScViewpoints *viewpoints, guint index)
{
    return &g_array_index(viewpoints->list, ScViewpoint, index);
}

static inline vec3s sc_heading_direction(int heading)
{
    return sc_direction_from_angles(360.0F * (float)heading / SC_HEADINGS, 0);
}

/* How far a console draws from there. `draw_distance` is as the profile has it. */
static inline float sc_viewpoint_reach(const ScViewpoint *viewpoint, float draw_distance)
{
    return draw_distance > 0 ? fminf(draw_distance, viewpoint->fog_end) : viewpoint->fog_end;
}

/* The share of the pictures that shows something within `before` and beyond `after`, which are
 * draw distances as the profile has them. */
float sc_viewpoints_share_lost(const ScViewpoints *viewpoints, float before, float after);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScViewpoints, sc_viewpoints_unref)
