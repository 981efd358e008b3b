#include "editor/exchange/engines/n64-triangles.h"

#include "model/geometry/mesh-builder.h"

/* All in texels. Coordinates end at ±1,024, and the converter takes half a texel off. */
#define MAX_COORDINATE 1023.0F
#define MAX_EDGE 1024.0F
/* A whole number of repeats of any texture, mirrored or not. */
#define SHIFT_STEP 512.0F

typedef struct {
    const ScDrawBatch *source;
    vec2s size;
    GPtrArray *fitted;
    GHashTable *slots; /* of the last of those: an ScVertex, as GBytes, to its index + 1 */
} Fitting;

static bool is_clamped(const ScMaterial *material, int axis)
{
    return (axis == 0 ? material->wrap_u : material->wrap_v) == SC_WRAP_CLAMP;
}

static vec3s texels_along(const vec2s uvs[3], vec2s size, int axis)
{
    return glms_vec3_scale(sc_vec3(uvs[0].raw[axis], uvs[1].raw[axis], uvs[2].raw[axis]),
                           size.raw[axis]);
}

static bool is_in_range(vec3s texels)
{
    return glms_vec3_max(glms_vec3_abs(texels)) <= MAX_COORDINATE;
}

float sc_n64_added_triangles(const vec2s uvs[3], const ScMaterial *material, vec2s size)
{
    float pieces = 1; /* of its longest edge */
    for (int axis = 0; axis < 2; axis++) {
        const vec3s texels = texels_along(uvs, size, axis);
        /* Further out, a float no longer tells texels apart, and halving would not end. */
        const bool precise = glms_vec3_max(glms_vec3_abs(texels)) < 1 / FLT_EPSILON;
        if (!precise || (is_clamped(material, axis) && !is_in_range(texels)))
            return INFINITY;
        pieces = MAX(pieces, ceilf((glms_vec3_max(texels) - glms_vec3_min(texels)) / MAX_EDGE));
    }
    return pieces * pieces - 1;
}

static void add_corner(const Fitting *fitting, ScDrawBatch *draw_batch, const ScVertex *vertex)
{
    g_autoptr(GBytes) key = g_bytes_new(vertex, sizeof *vertex);
    if (!g_hash_table_contains(fitting->slots, key)) {
        g_array_append_val(draw_batch->positions, vertex->position);
        g_array_append_val(draw_batch->normals, vertex->normal);
        g_array_append_val(draw_batch->uvs, vertex->uv);
        g_array_append_val(draw_batch->frames->pdata[0], vertex->color);
        g_hash_table_insert(fitting->slots, g_bytes_ref(key),
                            GUINT_TO_POINTER(draw_batch->positions->len));
    }
    const uint16_t index = GPOINTER_TO_UINT(g_hash_table_lookup(fitting->slots, key)) - 1;
    g_array_append_val(draw_batch->indices, index);
}

static ScDrawBatch *batch_with_room(const Fitting *fitting)
{
    GPtrArray *fitted = fitting->fitted;
    ScDrawBatch *last = fitted->len > 0 ? fitted->pdata[fitted->len - 1] : NULL;
    if (last != NULL && last->positions->len + 3 <= UINT16_MAX &&
        last->indices->len / 3 < UINT16_MAX)
        return last;
    g_hash_table_remove_all(fitting->slots);
    last = sc_draw_batch_new(fitting->source->material, 1);
    g_ptr_array_add(fitted, last);
    return last;
}

static void add_shifted(const Fitting *fitting, const ScVertex corners[3])
{
    const vec2s uvs[] = {corners[0].uv, corners[1].uv, corners[2].uv};
    vec2s shift = glms_vec2_zero();
    for (int axis = 0; axis < 2; axis++) {
        const vec3s texels = texels_along(uvs, fitting->size, axis);
        const float middle = (glms_vec3_min(texels) + glms_vec3_max(texels)) / 2;
        if (!is_in_range(texels))
            shift.raw[axis] = roundf(middle / SHIFT_STEP) * SHIFT_STEP / fitting->size.raw[axis];
    }
    ScDrawBatch *draw_batch = batch_with_room(fitting);
    for (int i = 0; i < 3; i++) {
        ScVertex corner = corners[i];
        /* The converter scales them even without a texture. */
        corner.uv = fitting->size.x > 0 ? glms_vec2_sub(corner.uv, shift) : glms_vec2_zero();
        add_corner(fitting, draw_batch, &corner);
    }
}

static uint8_t byte_between(uint8_t a, uint8_t b, float share)
{
    return sc_byte_round(glm_lerp(a, b, share));
}

static ScVertex between(const ScVertex *a, const ScVertex *b, float share)
{
    const vec3s normal = glms_vec3_lerp(a->normal, b->normal, share);
    return (ScVertex){
        glms_vec3_lerp(a->position, b->position, share),
        glms_vec3_norm(normal) > 0.1F ? glms_vec3_normalize(normal) : a->normal,
        glms_vec2_lerp(a->uv, b->uv, share),
        {byte_between(a->color.r, b->color.r, share), byte_between(a->color.g, b->color.g, share),
         byte_between(a->color.b, b->color.b, share), byte_between(a->color.a, b->color.a, share)}};
}

/* Whether an edge is halved depends on that edge alone, so both of its triangles agree. */
void sc_n64_halve_triangle(const ScVertex corners[3], vec2s size, GArray *pieces)
{
    int first = -1;
    float longest = 0;
    for (int i = 0; i < 3; i++) {
        const vec2s edge =
            glms_vec2_mul(glms_vec2_sub(corners[(i + 1) % 3].uv, corners[i].uv), size);
        if (MAX(fabsf(edge.x), fabsf(edge.y)) > MAX_EDGE && glms_vec2_norm(edge) > longest) {
            longest = glms_vec2_norm(edge);
            first = i;
        }
    }
    if (first < 0) {
        g_array_append_vals(pieces, corners, 3);
        return;
    }
    const ScVertex *next = &corners[(first + 1) % 3];
    const ScVertex *opposite = &corners[(first + 2) % 3];
    const ScVertex middle = between(&corners[first], next, 0.5F);
    sc_n64_halve_triangle((const ScVertex[]){corners[first], middle, *opposite}, size, pieces);
    sc_n64_halve_triangle((const ScVertex[]){middle, *next, *opposite}, size, pieces);
}

static void add_selected(const Fitting *fitting, const ScVertex corners[3],
                         ScAlphaSelection selection)
{
    const float mean = (float)(corners[0].color.a + corners[1].color.a + corners[2].color.a) / 3;
    if (mean < selection.from || mean >= selection.to)
        return;
    ScVertex kept[4];
    int count = 0;
    for (int i = 0; i < 3; i++) {
        const ScVertex *next = &corners[(i + 1) % 3];
        const ScVertex *high = corners[i].color.a > next->color.a ? &corners[i] : next;
        const ScVertex *low = high == next ? &corners[i] : next;
        if (corners[i].color.a >= selection.cut)
            kept[count++] = corners[i];
        if (high->color.a > selection.cut && low->color.a < selection.cut)
            kept[count++] = between(
                high, low, (high->color.a - selection.cut) / (float)(high->color.a - low->color.a));
    }
    for (int i = 0; i < count; i++)
        kept[i].color.a = UINT8_MAX;
    for (int i = 2; i < count; i++)
        add_shifted(fitting, (const ScVertex[]){kept[0], kept[i - 1], kept[i]});
}

GPtrArray *sc_n64_fit_triangles(const ScDrawBatch *draw_batch, vec2s size,
                                const ScAlphaSelection *selection)
{
    g_autoptr(GHashTable) slots =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    const Fitting fitting = {draw_batch, size,
                             g_ptr_array_new_with_free_func((GDestroyNotify)sc_draw_batch_free),
                             slots};
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(ScVertex));
    for (guint first = 0; first < draw_batch->indices->len; first += 3) {
        ScVertex corners[3];
        for (guint i = 0; i < 3; i++) {
            const uint16_t index = g_array_index(draw_batch->indices, uint16_t, first + i);
            corners[i] = (ScVertex){g_array_index(draw_batch->positions, vec3s, index),
                                    g_array_index(draw_batch->normals, vec3s, index),
                                    g_array_index(draw_batch->uvs, vec2s, index),
                                    sc_draw_batch_colors(draw_batch, 0)[index]};
        }
        sc_n64_halve_triangle(corners, size, g_array_set_size(pieces, 0));
        for (guint i = 0; i < pieces->len; i += 3) {
            if (selection != NULL)
                add_selected(&fitting, &g_array_index(pieces, ScVertex, i), *selection);
            else
                add_shifted(&fitting, &g_array_index(pieces, ScVertex, i));
        }
    }
    return fitting.fitted;
}
