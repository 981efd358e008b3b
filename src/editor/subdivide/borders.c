#include "editor/subdivide/borders.h"

#include "model/geometry/split-edges.h"

/* In cells, and square cells. */
#define AREA_PER_SAMPLE 0.08F
#define EDGE_SPACING 0.3F
#define INSET 0.003F
#define MIN_SAMPLES 24
#define MAX_SAMPLES 2048
#define MIN_EDGE_STEPS 4
#define MAX_EDGE_STEPS 64
/* In bytes: a change that stays this large over a short way is a border. */
#define BORDER_STEP 12.0F

/* The R2 sequence, folded into the triangle. */
static vec3s weights_of_sample(int index)
{
    float across = (float)fmod(0.5 + index * 0.7548776662466927, 1);
    float along = (float)fmod(0.5 + index * 0.5698402909980532, 1);
    if (across + along > 1) {
        across = 1 - across;
        along = 1 - along;
    }
    return sc_vec3(1 - across - along, across, along);
}

static vec3s bytes_of(ScColor color)
{
    return sc_vec3(color.r, color.g, color.b);
}

static float difference(vec3s a, vec3s b)
{
    return glms_vec3_max(glms_vec3_abs(glms_vec3_sub(a, b)));
}

/* A little inside the face, since its edge may lie in a wall. */
static vec3s light_on_edge(const ScLightMeter *meter, const ScMeasuredFace *face, int from, int to,
                           float share)
{
    vec3s weights = glms_vec3_zero();
    weights.raw[to] = share;
    weights.raw[from] = 1 - share;
    const vec3s middle = glms_vec3_fill(1.0F / 3);
    const float distance =
        glms_vec3_distance(sc_face_point(face, weights), sc_face_point(face, middle));
    return bytes_of(sc_face_light_at(
        meter, face, glms_vec3_lerp(weights, middle, INSET / MAX(distance, 2 * INSET))));
}

ScBorder sc_border_find(const ScLightMeter *meter, const ScMeasuredFace *face, int from, int to,
                        float precision)
{
    const float length = glms_vec3_distance(face->facet.corners[from], face->facet.corners[to]);
    const int steps = (int)glm_clamp(length / EDGE_SPACING, MIN_EDGE_STEPS, MAX_EDGE_STEPS);
    ScBorder border = {0};
    vec3s last = light_on_edge(meter, face, from, to, 0);
    for (int i = 0; i < steps; i++) {
        float shares[] = {(float)i / (float)steps, (float)(i + 1) / (float)steps};
        vec3s lights[] = {last, light_on_edge(meter, face, from, to, shares[1])};
        last = lights[1];
        while (difference(lights[0], lights[1]) > BORDER_STEP &&
               shares[1] - shares[0] > MAX(precision / length, SC_SPLIT_SHARE_STEP)) {
            const float middle = (shares[0] + shares[1]) / 2;
            const vec3s light = light_on_edge(meter, face, from, to, middle);
            const int side = difference(light, lights[0]) > difference(light, lights[1]);
            shares[side] = middle;
            lights[side] = light;
        }
        if (difference(lights[0], lights[1]) <= BORDER_STEP)
            continue;
        if (border.found)
            return (ScBorder){0};
        border = (ScBorder){true, (shares[0] + shares[1]) / 2, lights[0], lights[1]};
    }
    return border;
}

bool sc_border_is_brighter_after(const ScBorder *border)
{
    return glms_vec3_hadd(border->after) > glms_vec3_hadd(border->before);
}

/* What a triangle would show. */
typedef struct {
    vec3s corners[3];
    int lone;            /* the corner that a cut parts from the others; -1 without a cut */
    ScBorder borders[2]; /* from there to the next corner, and to the one after that */
    float margin;        /* as a share of that corner's distance from the cut */
} Picture;

/* False within the margin of the cut, which is as good as it gets. */
static bool shown_at(const Picture *picture, vec3s weights, vec3s *shown)
{
    const vec3s *corners = picture->corners;
    if (picture->lone < 0) {
        *shown = glms_mat3_mulv((mat3s){.col = {corners[0], corners[1], corners[2]}}, weights);
        return true;
    }
    const ScBorder *borders = picture->borders;
    const int others[] = {(picture->lone + 1) % 3, (picture->lone + 2) % 3};
    const float second = weights.raw[others[1]] / borders[1].share;
    /* From 0 at the lone corner to 1 at the cut. */
    const float depth = MAX(weights.raw[others[0]] / borders[0].share + second, FLT_EPSILON);
    if (depth < 1) {
        *shown = glms_vec3_lerp(
            corners[picture->lone],
            glms_vec3_lerp(borders[0].before, borders[1].before, second / depth), depth);
    } else {
        const float away = 1 - weights.raw[picture->lone];
        *shown = glms_vec3_lerp(
            glms_vec3_lerp(borders[0].after, borders[1].after, second / depth),
            glms_vec3_lerp(corners[others[0]], corners[others[1]], weights.raw[others[1]] / away),
            (away - away / depth) / MAX(1 - away / depth, FLT_EPSILON));
    }
    return fabsf(depth - 1) > picture->margin;
}

static float error_of(const ScLightMeter *meter, const ScMeasuredFace *face, Picture picture)
{
    for (int i = 0; i < 3; i++)
        picture.corners[i] = light_on_edge(meter, face, i, (i + 1) % 3, 0);
    const float area = glms_vec3_norm(sc_facet_cross(&face->facet)) / 2;
    const int count = (int)glm_clamp(
        MAX(area / AREA_PER_SAMPLE, sc_facet_longest_edge(&face->facet) / EDGE_SPACING),
        MIN_SAMPLES, MAX_SAMPLES);
    float squares = 0;
    float worst = 0;
    for (int i = 0; i < count; i++) {
        const vec3s weights = weights_of_sample(i);
        vec3s shown;
        if (!shown_at(&picture, weights, &shown))
            continue;
        const float miss = difference(bytes_of(sc_face_light_at(meter, face, weights)), shown);
        squares += miss * miss;
        worst = MAX(worst, miss);
    }
    return worst > SC_LIGHT_TOLERANCE ? area * squares / (float)count : 0;
}

float sc_face_error(const ScLightMeter *meter, const ScMeasuredFace *face)
{
    return error_of(meter, face, (Picture){.lone = -1});
}

static Picture cut_picture(const ScMeasuredFace *face, const ScBorder borders[3], int lone,
                           float margin)
{
    const ScBorder *back = &borders[(lone + 2) % 3];
    Picture picture = {
        .lone = lone,
        .borders = {borders[lone], {true, 1 - back->share, back->after, back->before}}};
    ScFacet tip = {{face->facet.corners[lone]}};
    for (int i = 0; i < 2; i++)
        tip.corners[i + 1] = glms_vec3_lerp(tip.corners[0], face->facet.corners[(lone + 1 + i) % 3],
                                            picture.borders[i].share);
    picture.margin = margin * glms_vec3_distance(tip.corners[1], tip.corners[2]) /
                     MAX(glms_vec3_norm(sc_facet_cross(&tip)), FLT_MIN);
    return picture;
}

ScFaceError sc_face_error_after_cut(const ScLightMeter *meter, const ScMeasuredFace *face,
                                    float margin)
{
    ScFaceError result = {sc_face_error(meter, face)};
    if (result.error == 0)
        return result;
    ScBorder borders[3];
    for (int i = 0; i < 3; i++) {
        borders[i] = sc_border_find(meter, face, i, (i + 1) % 3, margin / 2);
        result.crossed |= (guint)borders[i].found << i;
        result.cut_cost += 2 * borders[i].found;
    }
    for (int lone = 0; lone < 3; lone++) {
        if (!borders[lone].found || !borders[(lone + 2) % 3].found || borders[(lone + 1) % 3].found)
            continue;
        result.error = error_of(meter, face, cut_picture(face, borders, lone, margin));
        /* If the dark side has two corners, the second cut crosses its diagonal too. */
        result.cut_cost += sc_border_is_brighter_after(&borders[lone]) ? 0 : 2;
    }
    return result;
}
