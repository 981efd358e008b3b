#include "model/display/region-style.h"

#include "model/level/level-query.h"

#define LIGHT_LUMA 0.55F

/* In pixels of the user interface. */
#define DIGIT_WIDTH 6.0F
#define DIGIT_HEIGHT 11.0F
#define DIGIT_PITCH 10.0F
#define STROKE_WIDTH 2.0F
#define PLATE_MARGIN 5.0F
#define PLATE_RIM 1.5F

/* Eight hues, each vivid, dark, pale and muted. */
static const ScColor colors[SC_REGION_COUNT] = {
    {230, 45, 45},   {40, 190, 70},   {50, 100, 255},  {255, 220, 30},  {225, 50, 220},
    {20, 215, 225},  {255, 135, 20},  {135, 60, 240},  {15, 95, 40},    {135, 15, 30},
    {135, 125, 0},   {20, 35, 135},   {0, 115, 125},   {120, 15, 115},  {60, 20, 90},
    {125, 65, 10},   {165, 195, 255}, {255, 250, 175}, {255, 165, 165}, {165, 245, 165},
    {255, 205, 140}, {205, 165, 255}, {255, 140, 215}, {190, 250, 245}, {170, 230, 20},
    {100, 120, 160}, {105, 150, 105}, {185, 100, 110}, {240, 240, 240}, {55, 55, 55},
    {185, 155, 95},  {160, 160, 160},
};

ScColor sc_region_color(int region)
{
    return colors[region];
}

ScColor sc_region_text_color(int region)
{
    const float luma = glms_vec3_dot(sc_color_unit(colors[region]), sc_vec3(0.3F, 0.59F, 0.11F));
    return luma > LIGHT_LUMA ? (ScColor){0, 0, 0} : (ScColor){UINT8_MAX, UINT8_MAX, UINT8_MAX};
}

ScRegionLabels sc_region_labels_place(const ScGrid *grid, const uint8_t *cells)
{
    /* The side of the largest square of one region that has its south-east corner in each cell. */
    g_autofree int *sides = g_new(int, (size_t)2 * grid->width);
    int largest[SC_REGION_COUNT] = {0};
    ScRegionLabels labels = {0};
    for (int row = 0; row < grid->height; row++) {
        int *now = sides + (size_t)(row % 2) * grid->width;
        const int *above = sides + (size_t)(1 - row % 2) * grid->width;
        for (int i = 0; i < grid->width; i++) {
            const uint8_t *cell = cells + (size_t)row * grid->width + i;
            const bool inside = row > 0 && i > 0 && cell[-1] == *cell &&
                                cell[-grid->width] == *cell && cell[-grid->width - 1] == *cell;
            now[i] = inside ? 1 + MIN(now[i - 1], MIN(above[i], above[i - 1])) : 1;
            if (now[i] <= largest[*cell])
                continue;
            largest[*cell] = now[i];
            labels.used |= sc_region_bit(*cell);
            labels.places[*cell] = sc_vec3(grid->origin[0] + i + 1 - now[i] / 2.0F, 0,
                                           grid->origin[1] + row + 1 - now[i] / 2.0F);
        }
    }
    return labels;
}

void sc_region_labels_lift(ScRegionLabels *labels, const ScLevel *level)
{
    float nearest[SC_REGION_COUNT];
    for (int region = 0; region < SC_REGION_COUNT; region++)
        nearest[region] = INFINITY;
    for (ScWalk walk = sc_level_walk(level, SC_TILE_KINDS); sc_walk_next(&walk);) {
        const ScBounds bounds = sc_level_bounds_of(level, walk.record);
        const vec3s centre = sc_bounds_center(bounds);
        const int region = sc_region_at(level, centre);
        if (region == SC_NO_REGION || !sc_tile_or_brush(walk.record)->visible)
            continue;
        vec3s *place = &labels->places[region];
        const float distance = hypotf(centre.x - place->x, centre.z - place->z);
        if (distance < nearest[region]) {
            nearest[region] = distance;
            place->y = bounds.max.y;
        }
    }
}

/* A label's middle, and one pixel of the user interface to the right and up from there. */
typedef struct {
    vec3s middle, right, up;
} Plate;

static vec3s on_plate(const Plate *plate, float x, float y)
{
    return sc_vec3_step(sc_vec3_step(plate->middle, plate->right, x), plate->up, y);
}

static void fill_box(ScOverlay *overlay, const Plate *plate, vec2s centre, vec2s half,
                     ScColor color)
{
    const vec3s corners[] = {on_plate(plate, centre.x - half.x, centre.y - half.y),
                             on_plate(plate, centre.x + half.x, centre.y - half.y),
                             on_plate(plate, centre.x + half.x, centre.y + half.y),
                             on_plate(plate, centre.x - half.x, centre.y + half.y)};
    sc_overlay_quad(overlay, corners,
                    (ScPen){{color.r, color.g, color.b, UINT8_MAX}, 0, SC_DEPTH_ON_TOP});
}

/* In seven segments, as on a clock: top, the right two, bottom, the left two, middle. */
static void draw_digit(ScOverlay *overlay, const Plate *plate, int digit, float x, ScColor ink)
{
    static const uint8_t lit[] = {0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f};
    static const vec2s centres[] = {{{0, 0.5F}},  {{0.5F, 0.25F}},   {{0.5F, -0.25F}},
                                    {{0, -0.5F}}, {{-0.5F, -0.25F}}, {{-0.5F, 0.25F}},
                                    {{0, 0}}};
    if (digit == 1)
        x -= DIGIT_WIDTH / 2;
    for (size_t i = 0; i < G_N_ELEMENTS(centres); i++) {
        const bool level = centres[i].x == 0;
        const vec2s centre = {{x + centres[i].x * DIGIT_WIDTH, centres[i].y * DIGIT_HEIGHT}};
        const vec2s half = {{(STROKE_WIDTH + (level ? DIGIT_WIDTH : 0)) / 2,
                             (STROKE_WIDTH + (level ? 0 : DIGIT_HEIGHT / 2)) / 2}};
        if (lit[digit] & (1U << i))
            fill_box(overlay, plate, centre, half, ink);
    }
}

void sc_region_labels_draw(const ScRegionLabels *labels, ScRegionSet shown, const ScView *view,
                           ScOverlay *overlay)
{
    for (int region = 0; region < SC_REGION_COUNT; region++) {
        const vec3s place = labels->places[region];
        vec2s pixel;
        if (!(labels->used & shown & sc_region_bit(region)) ||
            !sc_view_project(view, place, &pixel))
            continue;
        const float unit = view->scale * sc_view_cells_per_pixel(view, place);
        const Plate plate = {place, glms_vec3_scale(view->right, unit),
                             glms_vec3_scale(view->up, unit)};
        const float last = region >= 10 ? DIGIT_PITCH / 2 : 0;
        const vec2s half = {
            {last + DIGIT_WIDTH / 2 + PLATE_MARGIN, DIGIT_HEIGHT / 2 + PLATE_MARGIN}};
        const ScColor ink = sc_region_text_color(region);
        fill_box(overlay, &plate, glms_vec2_zero(), half, ink);
        fill_box(overlay, &plate, glms_vec2_zero(), glms_vec2_subs(half, PLATE_RIM),
                 colors[region]);
        draw_digit(overlay, &plate, region % 10, last, ink);
        if (region >= 10)
            draw_digit(overlay, &plate, region / 10, -last, ink);
    }
}
