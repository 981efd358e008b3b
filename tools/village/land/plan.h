/* The map of the island. The streets are at y = 0, and the square is a little west of the origin.
 *
 * The ground's shape uses no function of libm whose last bit may vary between machines (sqrt is
 * exact), so that it has the same triangles everywhere. */
#pragma once

#include "shape.h"

#define MAP_HALF_WIDTH 42
#define MAP_HALF_DEPTH 36
#define SEA_LEVEL (-1.4F)
#define CAVE_FLOOR 0.0F
#define SQUARE_CENTRE V(-6, 0, 5)
#define SQUARE_RADIUS 5.8F

/* A hill with a flat top, around a line on the map. */
typedef struct {
    vec2s from, to;
    float radius, top;
    float run;      /* how far its side spreads for each cell that it drops */
    float foot;     /* the height below which that side is a cliff */
    float rounding; /* of its rim, in cells */
} Mound;

/* A point of a path, a river or a tunnel. A radius of 0 ends one and starts the next. */
typedef struct {
    vec3s at;
    float radius;
} Knot;

typedef struct {
    const Knot *knots;
    int count;
} Course;

/* The level ground under a building: a rectangle inside its walls, or a point for a tower. */
typedef struct {
    vec3s centre;
    int half_width, half_depth; /* before it is turned */
    int yaw;                    /* a multiple of 90 */
    float wall;                 /* how far the walls reach beyond that */
} Plot;

typedef enum {
    PLOT_INN,
    PLOT_BAKERY,
    PLOT_WEAVER,
    PLOT_COTTAGE,
    PLOT_FARM,
    PLOT_FISHER,
    PLOT_CHAPEL,
    PLOT_BELL_TOWER,
    PLOT_WINDMILL,
    PLOT_LIGHTHOUSE,
    PLOT_WELL,
    PLOT_COUNT,
} PlotId;

extern const Mound mounds[];
extern const int mound_count;
extern const Plot plots[PLOT_COUNT];
extern const Course paths;
extern const Course brook_bed; /* on the mountain, above the falls */
extern const Course river;
extern const Course tunnels;

/* How far outside a plot's walls a point is on the map, and which way leads further out. */
float plot_distance(const Plot *plot, vec3s point, vec3s *outwards);
/* How far outside the course a point is on the map, whatever its height. */
float course_distance(Course course, vec3s point);
/* The point between two knots that is nearest on the map, with the radius there. */
Knot knot_between(Knot from, Knot to, vec3s point);
float map_distance(vec3s a, vec3s b);
